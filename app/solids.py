"""Fitting a maze to a form, and building the solid."""

from collections.abc import Mapping
from typing import Any

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.options import given, refuse_unknown
from mazesmith.export.solid.cylinder import CylinderOptions
from mazesmith.export.solid.form import TubeForm
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.ring import RingOptions
from mazesmith.export.solid.tube import EASY_GROOVE, Tube
from mazesmith.generators.ends import EndOptions
from mazesmith.making import MAZE_OPTIONS, existing_maze, new_maze
from mazesmith.shapes.options import LayoutOptions
from mazesmith.shapes.table import wrapping_layouts
from mazesmith.shapes.tiling import GridTiling

_FEWER_CELLS = "Give a larger --cell-size or a smaller --grid."


def ring(**options: Any) -> Solid:
    """A finger ring with a maze around it. The keywords are the flags of `mazesmith ring`."""
    return _tubular(RingOptions, options)


def cylinder(**options: Any) -> Solid:
    """A tube with a maze around it. The keywords are the flags of `mazesmith cylinder`."""
    return _tubular(CylinderOptions, options)


def _tubular(form: type[TubeForm], options: Mapping[str, Any]) -> Solid:
    refuse_unknown(options, form, *MAZE_OPTIONS)
    tube = form.pick(options).tube()
    if options.get("wrap") is False:
        raise OptionError("A maze on a tube always wraps. Leave out wrap=False.")
    for name in ("rings", "sectors", "sides"):
        if options.get(name) is not None:
            raise OptionError(
                f"--{name} is for round layouts, which can't go round a tube. Use --grid."
            )
    for name in ("grid", "maze"):
        if tube.cell_size and options.get(name) is not None:
            raise OptionError(f"--cell-size and --{name} both set the cells. Give only one.")
    maze = existing_maze(options) or _maze_for(tube, options)
    if not maze.layout.period:
        raise OptionError("That maze does not wrap, so it can't go round. Make one with --wrap.")
    limits.check_cells(maze.cells, limits.SOLID_CELLS, _FEWER_CELLS)
    return tube.build(maze)


def _maze_for(tube: Tube, options: Mapping[str, Any]) -> Maze:
    shape, ends = LayoutOptions.pick(options), EndOptions.pick(options)
    tilings = wrapping_layouts()
    if not isinstance(shape.layout, str) or shape.layout not in tilings:
        which = f"--layout {shape.layout}" if isinstance(shape.layout, str) else "Your own layout"
        raise OptionError(f"{which} can't go round a tube. These can: {', '.join(tilings)}.")
    columns, rows = shape.grid or _grid_for(tube, tilings[shape.layout])
    limits.check_cells(columns * rows, limits.SOLID_CELLS, _FEWER_CELLS)
    recipe = {name: options[name] for name in given(options, *MAZE_OPTIONS)}
    if ends.start is None and ends.goal is None:
        recipe |= {"start": "bottom", "goal": "centre" if options.get("room") else "top"}
    return new_maze(recipe | {"grid": (columns, rows), "wrap": True})


def _grid_for(tube: Tube, tiling: GridTiling) -> tuple[int, int]:
    """Whole rows that fill the height, then the columns that keep the cells in shape."""
    width, height = tube.panel
    least = (tube.wall_width + EASY_GROOVE) / tiling.narrowest
    cell = tube.cell_size or max(tube.wall_width + tube.corridor, least)
    rows = tiling.grid_for(width / cell, height / cell, wrap=True)[1]

    def cell_with(rows: int) -> float:
        return height / (rows * tiling.pitch[1] + tiling.overhang[1])

    if not tube.cell_size and rows > 1 and cell_with(rows) < least:
        rows -= 1
    return tiling.grid_for(width / cell_with(rows), 1, wrap=True)[0], rows
