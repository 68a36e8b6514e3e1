"""The planner of a maze that goes round a band: a ring, a cylinder or a Möbius strip."""

import math
from dataclasses import replace

import numpy as np

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Named
from mazesmith.export.solid.forms.form import BandForm
from mazesmith.export.solid.panel import Panel
from mazesmith.generators.finishing.ends import end_candidates
from mazesmith.generators.finishing.places import Places
from mazesmith.mazes.loading import existing_maze
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.planning.solids import FEWER_CELLS, solid_plan
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.surfaces.courses import courses
from mazesmith.shapes.tilings.table import wrapping_layouts
from mazesmith.shapes.tilings.tiling import GridTiling

Size = tuple[int, int]  # columns and rows

_EVEN = 1.25  # the most by which a vase's girth may vary, and its rows still be alike


def plan_band(band: BandForm, recipe: MazeRecipe) -> Plan:
    """Choose the cells that fill the band's panel, and ends on its rims or within it."""
    if brought := existing_maze(recipe.source, recipe.ends):
        return solid_plan(band, recipe, _brought_round(band, brought), settled=["cell_size"])
    maze = maze_round(band, recipe)
    # A vase's rows follow from its cell size. Any other band's are given by the grid.
    return solid_plan(band, recipe, maze, settled=[] if maze.fits_a_vase else ["cell_size"])


def _brought_round(band: BandForm, maze: Maze) -> Maze:
    """Check that the user's maze can go round, and shut its doors if the band has none."""
    if maze.layout.repeats or not maze.layout.is_flat:
        raise OptionError("Only a flat maze of one level can go round this.")
    if not maze.layout.period:
        raise OptionError.about(
            "That maze does not wrap, so it can't go round. Make one with --wrap."
        )
    if band.has_doors:
        return maze
    return maze.changed(doors=(None,) * len(maze.doors))


def maze_round(band: BandForm, recipe: MazeRecipe) -> MazePlan:
    """Plan one new maze round the band."""
    panel = band.panel()
    name = str(recipe.cells.layout)
    tiling = wrapping_layouts()[name]
    columns, rows = recipe.cells.grid or grid_for(panel, tiling, band.cell_size)
    limits.check_cells(columns * rows, limits.SOLID_CELLS, FEWER_CELLS)

    recipe = _with_ends(band, recipe)
    is_vase = max(panel.girths, default=1) >= _EVEN * min(panel.girths, default=1)
    if is_vase and tiling.square_cells and not recipe.cells.grid:
        maze = MazePlan.of(recipe.changed(layout=_vase_layout(panel, rows)))
        maze = replace(maze, keywords={**maze.keywords, "layout": name}, fits_a_vase=True)
    else:
        maze = MazePlan.of(recipe.changed(grid=(columns, rows), wrap=True))

    if not recipe.ends.given and _ends_coincide(maze.layout, recipe):
        raise OptionError.about(
            "{}x{} cells are too few for a maze. Give more {}, or smaller cells.",
            columns,
            rows,
            Named(panel.height_option.name),
        )
    return replace(maze, has_doors=band.has_doors)


def _with_ends(band: BandForm, recipe: MazeRecipe) -> MazeRecipe:
    """Fill in the ends: from rim to rim, or as far apart as can be if there are no doors."""
    start, goal = recipe.ends.start, recipe.ends.goal
    if not band.has_doors:
        return recipe.changed(start=start or "farthest", goal=goal or "farthest")
    if start or goal:
        return recipe
    return recipe.changed(start="bottom", goal="centre" if recipe.shape.room else "top")


def _ends_coincide(layout: Layout, recipe: MazeRecipe) -> bool:
    """Tell whether one and the same cell is the only place for the start and for the goal."""
    starts, goals = end_candidates(Places(layout), recipe.ends)
    return layout.cells > 1 and len(np.union1d(starts.cells, goals.cells)) == 1


def _vase_layout(panel: Panel, rows: int) -> Layout:
    """Lay rows of more and fewer squares, so that they are alike at the belly and the neck."""
    period = round(panel.width / (panel.height / rows), 6)
    middles_of_rows = (np.arange(rows) + 0.5) / rows
    return courses(period * panel.girth_at(middles_of_rows), period)


def grid_for(panel: Panel, tiling: GridTiling, cell_size: float | None) -> Size:
    """Choose whole rows that fill the height, then the columns that keep the cells in shape.

    Rounding never makes the cells too small for their passages.
    """
    if cell_size:
        least = min(panel.least_cell / tiling.narrowest, cell_size)
        wanted = cell_size
    else:
        least = panel.least_default_cell / tiling.narrowest
        wanted = max(panel.wall_width + panel.corridor, least)

    def cell_with(rows: int) -> float:
        return panel.height / (rows * tiling.pitch[1] + tiling.overhang[1])

    _, rows = tiling.grid_for(1, panel.height / wanted, wrap=True)
    if rows > 1 and cell_with(rows) < least:
        rows -= 1

    columns, _ = tiling.grid_for(panel.width / cell_with(rows), 1, wrap=True)
    step = tiling.wrap_step or 1
    neck = panel.width * min(panel.girths, default=1)
    if panel.girths:
        steps_round_the_neck = max(math.ceil(neck / tiling.pitch[0] / least / step), 2)
        columns = min(columns, steps_round_the_neck * step)
    if columns - step > 1 and neck / columns / tiling.pitch[0] < least:
        columns -= step
    return columns, rows
