"""What makes a maze a puzzle, and the refusal of a size that can't hold one."""

from collections.abc import Iterable

import numpy as np

from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.build import Built
from mazesmith.solvers.bfs import bfs
from mazesmith.solvers.figures import FEWEST_CHOICES, choices
from mazesmith.solvers.problem import Problem

FEWEST_CELLS = 24
_FEWEST_ON_A_LEVEL = 12
_FEWEST_SPARE_WALLS = 5  # that stay shut in any maze: with fewer, the cells are all but a chain
_MOST_CELLS_TO_JUDGE = 2_000  # in a larger maze, chance always leaves choices enough

# Cells across the stroke of a letter, as `Ink.stroke` measures it.
AMPLE_IN_A_STROKE = 2.2  # it holds passages side by side
FEWEST_IN_A_STROKE = 1.5  # it can still be read, and has forks


def holds_a_puzzle(built: Built) -> bool:
    """Tell whether a maze carved in these cells can be a puzzle, and any words can be read."""
    return has_room_for_choices(built.layout) and built.cells_in_a_stroke >= FEWEST_IN_A_STROKE


def has_room_for_choices(layout: Layout) -> bool:
    """Tell whether there are cells enough, and more ways than one to join them."""
    if layout.cells < FEWEST_CELLS or layout.plan.cells < _FEWEST_ON_A_LEVEL:
        return False
    if layout.is_one_lane:
        return True
    spare_walls = len(layout.edge_walls) + len(layout.stairs) - (layout.cells - 1)
    return spare_walls >= _FEWEST_SPARE_WALLS


def is_ample(built: Built) -> bool:
    """Tell whether more cells would do nothing for its shape or its words."""
    return not built.is_lost and built.cells_in_a_stroke >= 0.97 * AMPLE_IN_A_STROKE


def must_have_choices(recipe: MazeRecipe) -> bool:
    """Tell whether we answer for the forks on the way, as we do unless the user fixed it."""
    start, goal = recipe.ends.start, recipe.ends.goal
    has_fixed_ends = isinstance(start, tuple) and isinstance(goal, tuple)
    return not (recipe.is_sized or has_fixed_ends or recipe.route.is_one_path)


def has_choices(maze: Maze) -> bool:
    """Tell whether the way has forks enough."""
    if maze.cells > _MOST_CELLS_TO_JUDGE:
        return True
    return choices(maze.graph, np.asarray(bfs(Problem.of(maze)).path)) >= FEWEST_CHOICES


def no_room(recipe: MazeRecipe, cures: Iterable[Cure], where: str = "") -> UnfitError:
    """Return the refusal of sizes that can't hold a puzzle, with the cures that any maze has.

    `where` ends its sentence, as in " for this age".
    """
    shape, cures = recipe.shape, list(cures)
    cause = "That leaves no room for a maze"
    if shape.text:
        cause = "At that size the letters are too thin to hold a maze"
        if not shape.invert:
            cures.insert(0, Cure("plaque", shape.text, instead_of="text"))
    elif shape.plaque:
        cause = "That leaves no room for a maze round the words"
    elif recipe.route.reveal or recipe.route.reveal_text:
        cause = "That leaves too few cells for the solution to draw it"
    tiling = recipe.cells.tiling
    if tiling and "grid" in tiling.takes and not tiling.square_cells:
        cures.append(Cure("layout", "square"))  # whose passages are the widest for its size
    return UnfitError.because(f"{cause}{where}.", cures)
