"""Choosing the cells that go on a form: a plate, a band, a torus or a cube."""

import math
from dataclasses import replace

import numpy as np

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message
from mazesmith.core.randomness import Stream, stream
from mazesmith.export.solid.forms.form import Form
from mazesmith.export.solid.panel import Panel
from mazesmith.mazes.carving import layout_of
from mazesmith.planning.ball import sized_across, sized_for_ball
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.build import shape_ink
from mazesmith.shapes.options import LayoutOptions
from mazesmith.shapes.surfaces.closed import cube_net, torus
from mazesmith.shapes.surfaces.courses import courses
from mazesmith.shapes.tilings.table import wrapping_layouts
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

Size = tuple[int, int]  # columns and rows

FEWER_CELLS = Message("Give a larger --cell-size or a smaller --grid.")
_FEWEST_IN_A_STROKE = 1.7
_EVEN = 1.25  # the most by which a vase's girth may vary, and its rows still be alike


def sized_for_plate(form: Form, recipe: MazeRecipe) -> MazeRecipe:
    if room := form.ball_room:
        return sized_for_ball(recipe, room.width, None, room.wall_width, room.ball)
    tiling, trial = recipe.cells.tiling, recipe
    usual = form.usual_cells(recipe.shape.is_cut, bool(tiling and tiling.square_cells))
    if usual and not recipe.is_sized and not recipe.shape.text:
        trial = sized_across(recipe, usual, None)
    if recipe.is_sized or "width" not in form.given:
        return trial
    seed = recipe.carving.drawn_seed()  # the fit holds for one seed
    recipe, trial, across = recipe.changed(seed=seed), trial.changed(seed=seed), math.inf
    words = shape_ink(recipe.shape, bool(recipe.route.route)) if recipe.shape.text else None
    # In words, each stroke needs room for a passage that branches.
    fewest = _FEWEST_IN_A_STROKE * float(words.size[0]) / words.stroke if words else 4
    while True:
        layout = layout_of(trial, seed).layout
        if (crowding := form.crowding(layout, bool(recipe.shape.text))) <= 1:
            return trial
        span = float(np.ptp(layout.bounds[:, 0]))
        across = min(across - 1, max(math.ceil(span / crowding) + 1, 0.8 * span), span - 0.5)
        if across < fewest:
            wider = math.ceil(form.values()["width"] * crowding * fewest / span) + 2
            raise OptionError.about(
                f"That leaves no room for a maze. Give --width={wider} or more."
            )
        is_strip = isinstance(tiling, GridTiling)
        down = across * float(words.size[1] / words.size[0]) + 2 if words and is_strip else None
        trial = sized_across(recipe, across, down)


def band_grid(form: Form, cells: LayoutOptions) -> Size:
    panel, tiling = form.panel(), wrapping_layouts()[str(cells.layout)]
    columns, rows = cells.grid or _grid_for(panel, tiling, form.cell_size)
    limits.check_cells(columns * rows, limits.SOLID_CELLS, FEWER_CELLS)
    return columns, rows


def vase_layout(form: Form, cells: LayoutOptions) -> Layout | None:
    """Rows of more and fewer squares, if the form's girth varies and no grid is given."""
    panel = form.panel()
    is_even = max(panel.girths, default=1) < _EVEN * min(panel.girths, default=1)
    if is_even or cells.grid or not wrapping_layouts()[str(cells.layout)].square_cells:
        return None
    rows = band_grid(form, cells)[1]
    period = round(panel.width / (panel.height / rows), 6)
    return courses(period * panel.girth_at((np.arange(rows) + 0.5) / rows), period)


def closed_layout(form: Form, cells: LayoutOptions) -> tuple[Layout, Size]:
    """Build the layout of a torus or a cube, and say what grid it has."""
    return (_torus if form.closure == "torus" else _cube)(form, str(cells.layout), cells.grid)


def _grid_for(panel: Panel, tiling: GridTiling, cell_size: float | None) -> Size:
    """Choose whole rows that fill the height, then the columns that keep the cells in shape.

    Rounding never makes the cells too small for their passages.
    """
    least = (panel.least_cell if cell_size else panel.least_default_cell) / tiling.narrowest
    least = min(least, cell_size or least)
    cell = cell_size or max(panel.wall_width + panel.corridor, least)

    def cell_with(rows: int) -> float:
        return panel.height / (rows * tiling.pitch[1] + tiling.overhang[1])

    rows = tiling.grid_for(1, panel.height / cell, wrap=True)[1]
    rows -= rows > 1 and cell_with(rows) < least
    columns = tiling.grid_for(panel.width / cell_with(rows), 1, wrap=True)[0]
    step = tiling.wrap_step or 1
    neck = panel.width * min(panel.girths, default=1)
    columns = (
        min(columns, max(math.ceil(neck / tiling.pitch[0] / least / step), 2) * step)
        if panel.girths
        else columns
    )
    is_tight = columns - step > 1 and neck / columns / tiling.pitch[0] < least
    return columns - step * is_tight, rows


def _torus(form: Form, name: str, grid: Size | None) -> tuple[Layout, Size]:
    panel, tiling = form.panel(), wrapping_layouts()[name]
    columns, rows = grid or _grid_for(panel, replace(tiling, overhang=(0, 0)), form.cell_size)
    limits.check_cells(columns * rows, limits.SOLID_CELLS, FEWER_CELLS)
    step = tiling.wrap_step or 1
    for size in ((columns, rows), (max(4, columns - columns % step), max(2, rows - rows % 2))):
        flat = tiling.build(Grid(*size, True, stream(0, Stream.LAYOUT)))
        if min(size) > 1 and (closed := torus(flat, np.multiply(size, tiling.pitch))):
            if grid and size != grid:
                raise OptionError.about(
                    f"That --grid does not close round a torus. Use {size[0]}x{size[1]}."
                )
            return closed, size
    raise OptionError.about(
        "--layout={} can't close round a torus, since its rows don't repeat.", name
    )


def _cube(form: Form, name: str, grid: Size | None) -> tuple[Layout, Size]:
    panel = form.panel()
    if not wrapping_layouts()[name].square_cells:
        raise OptionError.about("--layout={} can't cover six faces. Use --layout=square.", name)
    if grid and grid[0] != grid[1]:
        raise OptionError.about(f"--grid gives the cells on one face, such as {grid[0]}x{grid[0]}.")
    cell = form.cell_size or panel.wall_width + panel.corridor
    count = grid[0] if grid else max(1, math.floor(panel.width / cell + 0.5))
    count -= not grid and count > 1 and panel.width / count < min(cell, panel.least_cell)
    limits.check_cells(6 * count**2, limits.SOLID_CELLS, FEWER_CELLS)
    return cube_net(count), (count, count)
