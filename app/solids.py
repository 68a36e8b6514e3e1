"""Fitting a maze to a form, and building the solid."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from mazesmith.ball_fitting import size_for_ball
from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.options import flag, given, refuse_unknown
from mazesmith.core.randomness import Stream, stream
from mazesmith.export.solid.box import BoxOptions
from mazesmith.export.solid.cylinder import CylinderOptions
from mazesmith.export.solid.form import Form
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.plate import PlateOptions
from mazesmith.export.solid.ring import RingOptions
from mazesmith.export.solid.surface import SurfaceOptions
from mazesmith.fitting import is_shaped, is_sized, size_across
from mazesmith.generators.ends import EndOptions, SameEndsError
from mazesmith.making import MAZE_OPTIONS, existing_maze, make, new_maze
from mazesmith.shapes.closed import cube_net, torus
from mazesmith.shapes.options import LayoutOptions, ShapeOptions
from mazesmith.shapes.table import wrapping_layouts
from mazesmith.shapes.tiling import Grid, GridTiling
from mazesmith.solving import solve

FormT = TypeVar("FormT", bound=Form)

_FEWER_CELLS = "Give a larger --cell-size or a smaller --grid."
_PLATE_CELLS = 12  # each way, so that it fits on a printer's bed


def ring(**options: Any) -> Solid:
    """A finger ring with a maze around it. The keywords are the flags of `mazesmith ring`."""
    form = _form(RingOptions, options)
    if form.inscription and not options.get("text"):
        options.pop("font", None)
    return _built(form, _wrapped_maze(form, options))


def cylinder(**options: Any) -> Solid:
    """A tube with a maze around it. The keywords are the flags of `mazesmith cylinder`."""
    form = _form(CylinderOptions, options)
    return _built(form, _wrapped_maze(form, options))


def box(**options: Any) -> Solid:
    """A puzzle box in two parts. The keywords are the flags of `mazesmith box`."""
    form = _form(BoxOptions, options)
    _refuse(given(options, ShapeOptions), "a box, whose maze must go all the way round")
    return _built(form, _wrapped_maze(form, options))


def plate(**options: Any) -> Solid:
    """A flat maze on a base. The keywords are the flags of `mazesmith plate`."""
    form, recipe = _form(PlateOptions, options), _recipe(options)
    with limits.at_most(limits.SOLID_CELLS):
        if form.ball and form.width:
            recipe |= size_for_ball(recipe, form.width - form.edge, form.wall, form.ball)
        elif not is_sized(recipe) and not is_shaped(recipe):
            recipe |= size_across(recipe, _PLATE_CELLS)
        return _built(form, make(**recipe))


def surface(shape: str | None = None, **options: Any) -> Solid:
    """A torus, mobius, cube or sphere. The keywords are the flags of `mazesmith surface`."""
    form = _form(SurfaceOptions, options | {"shape": shape})
    _refuse([*given(options, ShapeOptions), *({"maze"} & set(_recipe(options)))], "a whole surface")
    if form.shape == "mobius":
        ends = {end: options.get(end) or "farthest" for end in ("start", "goal")}
        return _built(form, _wrapped_maze(form, options | ends).changed(doors=(None, None)))
    name, grid = _wrapping_cells(form, options)
    layout, grid = (_torus if form.shape == "torus" else _cube)(form.panel(), form, name, grid)
    maze = new_maze(_recipe(options) | {"layout": layout, "grid": None, "wrap": None})
    recipe = {"shape": form.shape, **maze.recipe, "layout": name, "grid": list(grid)}
    return _built(form, replace(maze, recipe=recipe))


def _form(form: type[FormT], options: Mapping[str, Any]) -> FormT:
    refuse_unknown(options, form, *MAZE_OPTIONS)
    return form.pick(options)


def _recipe(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in given(options, *MAZE_OPTIONS)}


def _refuse(names: list[str], what: str) -> None:
    if names:
        raise OptionError(f"{flag(names[0])} can't be used on {what}. Leave it out.")


def _built(form: Form, maze: Maze) -> Solid:
    limits.check_cells(maze.cells, limits.SOLID_CELLS, _FEWER_CELLS)
    return form.build(maze, solve(maze))


def _wrapping_cells(form: Form, options: Mapping[str, Any]) -> tuple[str, tuple[int, int] | None]:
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


def _wrapped_maze(form: Form, options: Mapping[str, Any]) -> Maze:
    name, grid = _wrapping_cells(form, options)
    panel = form.panel()
    assert panel
    if maze := existing_maze(options):
        if not maze.layout.period:
            raise OptionError(
                "That maze does not wrap, so it can't go round. Make one with --wrap."
            )
        return maze
    columns, rows = grid or _grid_for(panel, wrapping_layouts()[name], form.cell_size)
    limits.check_cells(columns * rows, limits.SOLID_CELLS, _FEWER_CELLS)
    recipe, ends = _recipe(options), EndOptions.pick(options)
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


def _torus(
    panel: Panel, form: Form, name: str, grid: tuple[int, int] | None
) -> tuple[Layout, tuple[int, int]]:
    tiling = wrapping_layouts()[name]
    columns, rows = grid or _grid_for(panel, replace(tiling, overhang=(0, 0)), form.cell_size)
    limits.check_cells(columns * rows, limits.SOLID_CELLS, _FEWER_CELLS)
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


def _cube(
    panel: Panel, form: Form, name: str, grid: tuple[int, int] | None
) -> tuple[Layout, tuple[int, int]]:
    if name != "square":
        raise OptionError(f"--layout {name} can't cover six faces. Use --layout square.")
    if grid and grid[0] != grid[1]:
        raise OptionError(f"--grid gives the cells on one face, such as {grid[0]}x{grid[0]}.")
    cell = form.cell_size or panel.wall_width + panel.corridor
    count = grid[0] if grid else max(1, math.floor(panel.width / cell + 0.5))
    count -= not grid and count > 1 and panel.width / count < min(cell, panel.least_cell)
    limits.check_cells(6 * count**2, limits.SOLID_CELLS, _FEWER_CELLS)
    return cube_net(count), (count, count)


FORMS: dict[str, tuple[type[Form], Callable[..., Solid]]] = {
    "ring": (RingOptions, ring),
    "cylinder": (CylinderOptions, cylinder),
    "plate": (PlateOptions, plate),
    "box": (BoxOptions, box),
    "surface": (SurfaceOptions, surface),
}
