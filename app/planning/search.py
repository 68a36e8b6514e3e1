"""The search that every planner makes: for cells that are a puzzle, and that fit.

A planner gives a trial for each scale, where 1 is the size that it would like and 2 has twice as
many cells across. The search first adds cells until they make a puzzle, and then takes cells away
until they are large enough.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazesmith.core.cures import TooFewCellsError
from mazesmith.core.layout import Layout
from mazesmith.planning.plan import MazePlan
from mazesmith.planning.puzzle import holds_a_puzzle, is_ample
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.outlines.table import is_detailed
from mazesmith.shapes.tilings.square import square_grid
from mazesmith.shapes.tilings.tiling import GridTiling

Trial = Callable[[float], MazeRecipe]  # gives a recipe with its size filled in
# The size that a layout's cells can have, over the size that they need. Under 1 they don't fit.
Roominess = Callable[[Layout], float]

_MOST_SCALE = 12.0
# Factors on the scale from one try to the next.
_GROWTH = 1.07
_LEAST_THINNING, _MOST_THINNING = 0.97, 0.72
_CAUTION = 1.03  # stops short of the size that seems to fit, since cells don't shrink evenly
_MOST_MISSES = 3  # sizes in a row that are no puzzle, after which no smaller one is tried
_GUESSES = 4
_MOST_CELLS_TO_GUESS = 50_000  # words that need more won't fit a page in any case
_LEAST_SCALE = 0.01
_FEW_FOR_STEPS = 120  # cells: with fewer, steps of a whole cell blunt any shape
_TALLEST_SHAPE = 2  # times its width


class Found(NamedTuple):
    """The best cells that a search met. If none fitted, they are the fewest that still do well."""

    maze: MazePlan
    fits: bool


def search(
    trial: Trial,
    roominess: Roominess | None = None,
    most_scale: float = _MOST_SCALE,
    will_do: Callable[[Layout], bool] = lambda _: True,
    guess: float | None = None,
) -> Found | None:
    """Find the puzzle that is nearest to scale 1, and fits. Return None if no scale gives one.

    A layout that the planner says will not do is taken as no puzzle. A `guess` at the scale that
    just fits is tried first.
    """
    puzzle_at = _Puzzles(trial, will_do).at
    if guess and roominess:
        maze = puzzle_at(guess)
        if maze and not maze.blank.built.is_lost and roominess(maze.layout) >= 1:
            return Found(maze, fits=True)

    scale = 1.0
    maze = puzzle_at(scale)
    while not (maze and is_ample(maze.blank.built)) and scale < most_scale:
        scale = min(scale * _GROWTH, most_scale)
        maze = puzzle_at(scale) or maze
    if maze is None:
        return None
    if roominess is None:
        return Found(maze, fits=True)

    fewest_ample, misses = maze, 0
    while misses < _MOST_MISSES and scale > _LEAST_SCALE:
        if maze is None:
            misses += 1
            scale *= _LEAST_THINNING**2
        else:
            room = roominess(maze.layout)
            if room >= 1:
                return Found(maze, fits=True)
            if is_ample(maze.blank.built):
                fewest_ample = maze
            misses = 0
            scale *= min(max(_CAUTION * room, _MOST_THINNING), _LEAST_THINNING)
        maze = puzzle_at(scale)
    return Found(fewest_ample, fits=False)


class _Puzzles:
    """The layouts of a trial's sizes. Many scales give one size, which is laid out only once."""

    def __init__(self, trial: Trial, will_do: Callable[[Layout], bool]) -> None:
        self.trial = trial
        self.will_do = will_do
        self.known: dict[object, MazePlan | None] = {}

    def at(self, scale: float) -> MazePlan | None:
        recipe = self.trial(scale)
        if recipe.cells not in self.known:
            maze = _puzzle(recipe)
            self.known[recipe.cells] = maze if maze and self.will_do(maze.layout) else None
        return self.known[recipe.cells]


def _puzzle(recipe: MazeRecipe) -> MazePlan | None:
    """Lay out the cells, with the shape's own border if steps would lose it. None is no puzzle."""
    try:
        maze = MazePlan.of(recipe)
        is_coarse = maze.layout.cells < _FEW_FOR_STEPS and not recipe.shape.text
        is_cut_already = recipe.shape.outline and is_detailed(recipe.shape.outline)
        is_coarse = is_coarse and not is_cut_already
        if (maze.blank.built.is_lost or is_coarse) and recipe.may_have_an_exact_border:
            maze = MazePlan.of(recipe.changed(border="exact"))
    except TooFewCellsError:
        return None
    return maze if holds_a_puzzle(maze.blank.built) else None


def guess_for_words(trial: Trial, roominess: Roominess) -> float | None:
    """Find the scale at which the uncut grid fits. Words fill their grid, and are slow to cut."""
    scale = 1.0
    for _ in range(_GUESSES):
        recipe = trial(scale)
        tiling, grid = recipe.cells.tiling, recipe.cells.grid
        if not (recipe.shape.text and isinstance(tiling, GridTiling) and grid):
            return None
        columns, rows = np.ceil(np.multiply(grid, tiling.pitch) + tiling.overhang).astype(int)
        if columns * rows > _MOST_CELLS_TO_GUESS or recipe.stack.count > 1:
            return None
        room = roominess(square_grid(int(columns), int(rows)))
        if room >= 1:
            return scale
        scale *= min(room, _LEAST_THINNING)
    return None


def sized_across(recipe: MazeRecipe, width: float, height: float | None = None) -> MazeRecipe:
    """Make it about so many cell sizes. With no height, only a shape is taller than wide."""
    tiling = recipe.cells.tiling
    if not isinstance(tiling, GridTiling):
        return recipe.changed(rings=max(1, round(min(width, height or width) / 2)))
    if not height:
        height = _TALLEST_SHAPE * width if recipe.shape.is_cut else width
    return _with_grid(recipe, tiling, width, height)


def scaled_from(sized: MazeRecipe) -> Trial:
    """Return the trial whose scale 1 is this recipe's size, and whose others keep its shape."""
    cells, tiling = sized.cells, sized.cells.tiling

    def trial(scale: float) -> MazeRecipe:
        if scale == 1:
            return sized
        if not isinstance(tiling, GridTiling) or not cells.grid:
            return sized.changed(rings=max(1, math.floor(scale * (cells.rings or 1) + 0.5)))
        width, height = (
            scale * (count * pitch + overhang)
            for count, pitch, overhang in zip(
                cells.grid, tiling.pitch, tiling.overhang, strict=True
            )
        )
        return _with_grid(sized, tiling, width, height)

    return trial


def _with_grid(recipe: MazeRecipe, tiling: GridTiling, width: float, height: float) -> MazeRecipe:
    columns, rows = tiling.grid_for(width, height, recipe.cells.wrap)
    return recipe.changed(grid=(max(columns, 2), rows))  # a single column may fall apart
