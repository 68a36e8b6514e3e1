"""What the planners of all solids share: the checks, and the keywords that make a solid again."""

from collections.abc import Collection, Sequence
from pathlib import Path

from mazesmith.core import limits
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.memory import check_memory
from mazesmith.core.messages import Message
from mazesmith.export.solid.forms.form import Form
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.masks.own import OwnMask

FEWER_CELLS = Message("Give a larger --cell-size or a smaller --grid.")
ONLY_ON_A_SURFACE = "A maze on a model goes with `mazesmith surface`, and no other does."

# Of the thinnest wall. A font's stems are a third wider than its mean stroke.
_FINEST_STROKE = 0.65

# Measured. Round corners, and bending, each make several times as many faces.
_BYTES_TO_START = 100e6
_BYTES_FOR_A_SQUARE = 20e3
_BYTES_FOR_ANOTHER_CELL = 90e3
_TIMES_IF_BENT = 1.8


def solid_plan(
    form: Form, recipe: MazeRecipe, maze: MazePlan | Maze, settled: Collection[str] = ()
) -> Plan:
    """Check that the form can carry the maze, and write down the keywords of the whole.

    `settled` names options of the form that the maze's own keywords make needless. A cell size
    that only chose the grid is one: the two can't be given together.
    """
    is_woven = maze.is_woven if isinstance(maze, Maze) else bool(recipe.texture.weave)
    _check_carries(form, maze.layout, is_woven)

    keywords = {name: value for name, value in form.as_json().items() if name not in settled}
    if isinstance(recipe.source.maze, Path):
        keywords |= recipe.source.as_json() | recipe.ends.as_json()
        return Plan(maze, form=form, keywords=keywords)
    if isinstance(maze, Maze) or (_has_own_parts(recipe) and form.takes_a_flat_maze):
        return Plan(maze, form=form, keywords=keywords, reports_its_maze=True)
    keywords |= {**maze.keywords, "algorithm": recipe.carving.algorithm}
    return Plan(maze, form=form, keywords=keywords)


def check_plaque(form: Form, layout: Layout, cell: float, cures: Sequence[Cure]) -> None:
    """Refuse a plaque whose letters, in cells of so many mm, are too fine for the process."""
    if not can_make_plaque(form, layout, cell):
        raise UnfitError.because("At that size the words would be too fine to make.", cures)


def can_make_plaque(form: Form, layout: Layout, cell: float) -> bool:
    return not layout.plaque or layout.plaque.stroke * cell >= _FINEST_STROKE * form.usual.wall


def _has_own_parts(recipe: MazeRecipe) -> bool:
    """Tell whether the recipe has a function, polygons or a mask that are no file and no name."""
    return (
        callable(recipe.carving.algorithm)
        or recipe.cells.tiling is None
        or isinstance(recipe.shape.mask, OwnMask)
    )


def _check_carries(form: Form, layout: Layout, is_woven: bool) -> None:
    limits.check_cells(layout.cells, limits.SOLID_CELLS, FEWER_CELLS)
    if is_woven:
        raise OptionError.about(
            "A solid can't carry the tunnels of a woven maze. Leave out --weave."
        )
    if layout.tone:
        raise OptionError.about(
            "A solid can't carry the tones of a maze that was made with --shade."
        )
    per_cell = _BYTES_FOR_A_SQUARE if layout.is_rectilinear else _BYTES_FOR_ANOTHER_CELL
    if form.wraps:
        per_cell *= _TIMES_IF_BENT
    check_memory(_BYTES_TO_START + per_cell * layout.cells, FEWER_CELLS)
