"""Choosing the cells that go round a form, or over the whole of it."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.options.groups import given
from mazesmith.core.randomness import Stream, stream
from mazesmith.export.solid.forms.form import Form
from mazesmith.export.solid.panel import Panel
from mazesmith.generators.finishing.ends import EndOptions, SameEndsError
from mazesmith.making import MAZE_OPTIONS, existing_maze, new_maze
from mazesmith.shapes.options import LayoutOptions
from mazesmith.shapes.surfaces.closed import cube_net, torus
from mazesmith.shapes.tilings.table import wrapping_layouts
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

FEWER_CELLS = "Give a larger --cell-size or a smaller --grid."


def maze_options(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in given(options, *MAZE_OPTIONS)}


def wrapping_cells(form: Form, options: Mapping[str, Any]) -> tuple[str, tuple[int, int] | None]:
    """The layout's name, and its grid if that is given."""
    if options.get("wrap") is False:
        raise OptionError("This maze always wraps. Leave out wrap=False.")
    for name in ("rings", "sectors", "sides"):
        if options.get(name) is not None:
            raise OptionError(f"--{name} is for round layouts, which can't go round. Use --grid.")
    for name in ("grid", "maze"):
        if form.cell_size and options.get(name) is not None:
            raise OptionError(f"--cell-size and --{name} both set the cells. Give only one.")
    cells, tilings = LayoutOptions.pick(options), wrapping_layouts()
    if not isinstance(cells.layout, str) or cells.layout not in tilings:
        which = f"--layout {cells.layout}" if isinstance(cells.layout, str) else "Your own layout"
        raise OptionError(f"{which} can't go round a solid. These can: {', '.join(tilings)}.")
    return cells.layout, cells.grid


def wrapped_maze(form: Form, options: Mapping[str, Any]) -> Maze:
    name, grid = wrapping_cells(form, options)
    panel = form.panel()
    assert panel
    if maze := existing_maze(options):
        if not maze.layout.period:
            raise OptionError(
                "That maze does not wrap, so it can't go round. Make one with --wrap."
            )
        return maze
    columns, rows = grid or _grid_for(panel, wrapping_layouts()[name], form.cell_size)
    limits.check_cells(columns * rows, limits.SOLID_CELLS, FEWER_CELLS)
    recipe, ends = maze_options(options), EndOptions.pick(options)
    if ends.start is None and ends.goal is None:
        recipe |= {"start": "bottom", "goal": "centre" if options.get("room") else "top"}
    try:
        return new_maze(recipe | {"grid": (columns, rows), "wrap": True})
    except SameEndsError:
        if ends.start or ends.goal:
            raise
        raise OptionError(
            f"{columns}x{rows} cells are too few for a maze. Give more "
            f"{panel.height_option.flag}, or smaller cells."
        ) from None


def _grid_for(panel: Panel, tiling: GridTiling, cell_size: float | None) -> tuple[int, int]:
    """Whole rows that fill the height, then the columns that keep the cells in shape.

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
    is_tight = columns - step > 1 and panel.width / columns / tiling.pitch[0] < least
    return columns - step * is_tight, rows


def torus_layout(
    panel: Panel, form: Form, name: str, grid: tuple[int, int] | None
) -> tuple[Layout, tuple[int, int]]:
    tiling = wrapping_layouts()[name]
    columns, rows = grid or _grid_for(panel, replace(tiling, overhang=(0, 0)), form.cell_size)
    limits.check_cells(columns * rows, limits.SOLID_CELLS, FEWER_CELLS)
    step = tiling.wrap_step or 1
    for size in ((columns, rows), (max(4, columns - columns % step), max(2, rows - rows % 2))):
        flat = tiling.build(Grid(*size, True, stream(0, Stream.LAYOUT)))
        if min(size) > 1 and (closed := torus(flat, np.multiply(size, tiling.pitch))):
            if grid and size != grid:
                raise OptionError(
                    f"That --grid does not close round a torus. Use {size[0]}x{size[1]}."
                )
            return closed, size
    raise OptionError(f"--layout {name} can't close round a torus, since its rows don't repeat.")


def cube_layout(
    panel: Panel, form: Form, name: str, grid: tuple[int, int] | None
) -> tuple[Layout, tuple[int, int]]:
    if name != "square":
        raise OptionError(f"--layout {name} can't cover six faces. Use --layout square.")
    if grid and grid[0] != grid[1]:
        raise OptionError(f"--grid gives the cells on one face, such as {grid[0]}x{grid[0]}.")
    cell = form.cell_size or panel.wall_width + panel.corridor
    count = grid[0] if grid else max(1, math.floor(panel.width / cell + 0.5))
    count -= not grid and count > 1 and panel.width / count < min(cell, panel.least_cell)
    limits.check_cells(6 * count**2, limits.SOLID_CELLS, FEWER_CELLS)
    return cube_net(count), (count, count)
