"""The planner of a maze that goes round a band: a ring, a cylinder or a Möbius strip."""

import math
from dataclasses import replace

import numpy as np

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.export.solid.forms.form import BandForm
from mazesmith.export.solid.panel import Panel
from mazesmith.generators.finishing.ends import end_candidates
from mazesmith.generators.finishing.places import Places
from mazesmith.mazes.loading import existing_maze
from mazesmith.planning.growth import grown_to_a_puzzle, refusal
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.planning.puzzle import must_have_choices
from mazesmith.planning.search import search
from mazesmith.planning.solids import FEWER_CELLS, can_make_plaque, check_plaque, solid_plan
from mazesmith.planning.words import with_lines_for
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.surfaces.courses import courses
from mazesmith.shapes.tilings.table import wrapping_layouts
from mazesmith.shapes.tilings.tiling import GridTiling

Size = tuple[int, int]  # columns and rows

_EVEN = 1.25  # the most by which a vase's girth may vary, and its rows still be alike
_FINEST_CORRIDOR = 0.6  # of the usual one


def plan_band(band: BandForm, recipe: MazeRecipe) -> Plan:
    """Choose the cells that fill the band's panel, and enlarge the band if they are too few."""
    if brought := existing_maze(recipe.source, recipe.ends):
        return brought_band(band, recipe, brought)
    return grown_to_a_puzzle(band, recipe, lambda larger: band_plan(larger, recipe))


def band_plan(band: BandForm, recipe: MazeRecipe) -> Plan | None:
    """Plan a band of just this size, or return None if it holds no puzzle."""
    maze = maze_round(band, recipe)
    if maze is None:
        return None
    # A vase's rows follow from its cell size. Any other band's are given by the grid.
    plan = solid_plan(band, recipe, maze, settled=[] if maze.fits_a_vase else ["cell_size"])
    return replace(plan, needs_choices=must_have_choices(recipe))


def brought_band(band: BandForm, recipe: MazeRecipe, maze: Maze) -> Plan:
    """Check that the user's maze can go round, and shut its doors if the band has none."""
    if maze.layout.level_count > 1 or not maze.layout.is_flat:
        raise OptionError("Only a flat maze of one level can go round this.")
    if not maze.layout.period:
        raise OptionError.about(
            "That maze does not wrap, so it can't go round. Make one with --wrap."
        )
    if not band.has_doors:
        maze = maze.changed(doors=(None,) * len(maze.doors))
    return solid_plan(band, recipe, maze, settled=["cell_size"])


def maze_round(band: BandForm, recipe: MazeRecipe) -> MazePlan | None:
    """Plan one new maze round the band. Return None if cells that we choose make no puzzle."""
    panel, name = band.panel(), str(recipe.cells.layout)
    tiling = wrapping_layouts()[name]
    recipe = _with_ends(band, recipe)
    is_uneven = max(panel.girths, default=1) >= _EVEN * min(panel.girths, default=1)
    fits_a_vase = is_uneven and tiling.square_cells and not recipe.cells.grid

    def with_grid(columns: int, rows: int) -> MazeRecipe:
        limits.check_cells(columns * rows, limits.SOLID_CELLS, FEWER_CELLS)
        if fits_a_vase:
            return recipe.changed(layout=_vase_layout(panel, rows))
        return recipe.changed(grid=(columns, rows), wrap=True)

    if recipe.cells.grid:
        maze = MazePlan.of(with_grid(*recipe.cells.grid))
        _check_ends_differ(maze.layout, recipe)
        cell = min(panel.scale_for(maze.layout))
        check_plaque(band, maze.layout, cell, refusal(band, recipe).cures)
    else:
        recipe = with_lines_for(recipe, [(panel.width, panel.height)])
        usual, finest = _cell_range(panel, tiling, band.cell_size)

        def trial(scale: float) -> MazeRecipe:
            cell = band.cell_size if scale == 1 else usual / scale
            return with_grid(*grid_for(panel, tiling, cell, finest if scale > 1 else None))

        def will_do(layout: Layout) -> bool:
            return can_make_plaque(band, layout, min(panel.scale_for(layout)))

        found = search(trial, most_scale=usual / finest, will_do=will_do)
        if found is None:
            return None
        maze = found.maze

    if fits_a_vase:
        maze = replace(maze, keywords={**maze.keywords, "layout": name}, fits_a_vase=True)
    else:
        panel.clear_width(maze.layout, panel.scale_for(maze.layout))
    return replace(maze, has_doors=band.has_doors)


def _cell_range(panel: Panel, tiling: GridTiling, given: float | None) -> tuple[float, float]:
    """Return the cell size that is wanted, and the finest to which it may shrink for a puzzle."""
    if given:
        return given, given
    least = panel.least_default_cell / tiling.narrowest
    usual = max(panel.wall_width + panel.corridor, least)
    return usual, max(panel.wall_width + _FINEST_CORRIDOR * panel.corridor, least)


def _check_ends_differ(layout: Layout, recipe: MazeRecipe) -> None:
    """Refuse a grid in which one and the same cell is the only place for both ends."""
    if recipe.ends.given or layout.cells == 1:
        return
    starts, goals = end_candidates(Places(layout), recipe.ends)
    if len(np.union1d(starts.cells, goals.cells)) == 1:
        raise OptionError.about("Those cells are too few for a maze. Give a larger --grid.")


def _with_ends(band: BandForm, recipe: MazeRecipe) -> MazeRecipe:
    """Fill in the ends: from rim to rim, or as far apart as can be if there are no doors."""
    start, goal = recipe.ends.start, recipe.ends.goal
    if not band.has_doors:
        return recipe.changed(start=start or "farthest", goal=goal or "farthest")
    if start or goal:
        return recipe
    return recipe.changed(start="bottom", goal="centre" if recipe.shape.room else "top")


def _vase_layout(panel: Panel, rows: int) -> Layout:
    """Lay rows of more and fewer squares, so that they are alike at the belly and the neck."""
    period = round(panel.width / (panel.height / rows), 6)  # the same on every processor
    middles_of_rows = (np.arange(rows) + 0.5) / rows
    return courses(period * panel.girth_at(middles_of_rows), period)


def grid_for(
    panel: Panel, tiling: GridTiling, cell_size: float | None, least: float | None = None
) -> Size:
    """Choose whole rows that fill the height, then the columns that keep the cells in shape.

    Rounding never makes the cells too small for their passages, or smaller than `least`.
    """
    wanted, _ = _cell_range(panel, tiling, cell_size)
    if not least and cell_size:
        least = min(panel.least_cell / tiling.narrowest, cell_size)
    least = least or panel.least_default_cell / tiling.narrowest

    def cell_with(rows: int) -> float:
        return panel.height / (rows * tiling.pitch[1] + tiling.overhang[1])

    _, rows = tiling.grid_for(width=1, height=panel.height / wanted, wrap=True)
    if rows > 1 and cell_with(rows) < least - 1e-9:
        rows -= 1

    columns, _ = tiling.grid_for(width=panel.width / cell_with(rows), height=1, wrap=True)
    # The cells are narrowest at a vase's neck. Columns come and go in whole repeats.
    step = tiling.wrap_step or 1
    columns_round_the_neck = panel.width * min(panel.girths, default=1) / (tiling.pitch[0] * least)
    most_repeats = max(math.floor(columns_round_the_neck / step + 1e-9), math.ceil(2 / step))
    return min(columns, most_repeats * step), rows
