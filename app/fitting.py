"""Choosing as many cells as fit in a room on the page."""

import math
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.export.drawing.frame import PLAQUE
from mazesmith.export.drawing.look import Look
from mazesmith.export.drawing.marks import mark_size, reach
from mazesmith.export.drawing.model import Point
from mazesmith.export.drawing.options import CELL_SIZE, DPI
from mazesmith.export.drawing.paper import check_pdf_page, pixel_size
from mazesmith.export.drawing.sheet import room_on_paper
from mazesmith.generators.finishing.ends import WIDE
from mazesmith.shapes.options import LayoutOptions, ShapeOptions
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.shapes.tilings.tiling import RoundTiling

_MOVES_DOORS = ("start", "goal", "outline", "mask", "text", "room")
_CELLS_IN_A_STROKE, _FINEST_FOR_WORDS = 2.2, 3.2  # the second in mm
_TALLEST_SHAPE = 2  # times its width
_RAGGED = {"penrose": 0.8}  # cell sizes by which a layout may be narrower than its grid


def is_sized(options: Mapping[str, Any]) -> bool:
    """Whether the number of cells is settled."""
    is_own = isinstance(LayoutOptions.pick(options).layout, Layout)
    return is_own or any(options.get(name) is not None for name in ("grid", "rings", "maze"))


def size_across(options: Mapping[str, Any], width: float, height: float | None) -> dict[str, Any]:
    """The `grid` or `rings` of about so many cell sizes. With no height, only a shape is tall."""
    tiling = LAYOUTS[str(LayoutOptions.pick(options).layout)]
    if isinstance(tiling, RoundTiling):
        return {"rings": max(1, round(min(width, height or width) / 2))}
    height = height or width * (_TALLEST_SHAPE if is_shaped(options) else 1)
    return {"grid": tiling.grid_for(width, height, wrap=False)}


def is_shaped(options: Mapping[str, Any]) -> bool:
    return any(options.get(name) for name in ("outline", "mask", "text"))


def room_for_maze(look: Look) -> Point | None:
    """On the paper, if there is any, less the tab that carries a laser's title."""
    room = room_on_paper(look)
    if room and look.tool.machine == "laser" and look.sheet.title:
        return room[0], room[1] - PLAQUE * min(look.size.width or room[0], room[0])
    return room


def size_for_paper(options: Mapping[str, Any], look: Look) -> dict[str, Any]:
    """The `grid` or `rings` that fills the paper, if there is paper and the size is left open."""
    room = room_for_maze(look)
    if room is None or is_sized(options):
        return {}
    for_words = cell_for_words(options, (look.size.width or room[0], room[1]))
    cell = look.size.cell_size or min(CELL_SIZE, max(for_words, _FINEST_FOR_WORDS))
    return size_for_room(options, look, room, cell)


def cell_for_words(options: Mapping[str, Any], room: Point) -> float:
    """The largest cell at which the `text`, if there is any, reads well."""
    if not options.get("text"):
        return math.inf
    from mazesmith.shapes.masks.lettering import text_ink

    shape = ShapeOptions.pick(options)
    ink = text_ink(shape.text or "", shape.font, shape.invert)
    return float(np.min(room / ink.size)) * ink.stroke / _CELLS_IN_A_STROKE


def size_for_room(
    options: Mapping[str, Any], look: Look, room: Point, cell: float
) -> dict[str, Any]:
    cells = LayoutOptions.pick(options)
    if isinstance(cells.layout, Layout):
        return {}
    tiling, (width, height) = LAYOUTS[cells.layout], _span(options, look, room, cell)
    if look.size.width:
        width = min(look.size.width, room[0]) / cell

    if isinstance(tiling, RoundTiling):
        extras = {name: getattr(cells, name) for name in tiling.takes if getattr(cells, name)}
        one, two = (np.ptp(tiling.build(rings, **extras).bounds, axis=0) for rings in (1, 2))
        return {"rings": max(1, math.floor(np.min(((width, height) - one) / (two - one))) + 1)}
    columns = math.floor((width - tiling.overhang[0]) / tiling.pitch[0])
    step = (tiling.wrap_step or 1) if cells.wrap else 1
    columns = max(2, step, columns - columns % step)
    if look.size.width:  # the columns are stretched to it, and the rows grow with them
        across = columns * tiling.pitch[0] + tiling.overhang[0] - _RAGGED.get(cells.layout, 0)
        height = _span(options, look, room, look.size.width / across)[1]
    return {"grid": (columns, max(1, math.floor((height - tiling.overhang[1]) / tiling.pitch[1])))}


def _span(options: Mapping[str, Any], look: Look, room: Point, cell: float) -> list[float]:
    """The width and height that the walls and marks leave, in cell sizes."""
    span = np.array(room) / cell
    wall = ((look.size.wall_width or 0) + 2 * (look.tool.kerf or 0)) / cell + 0.4
    edges = np.full(2, 2 * reach(look.style) * mark_size(float(span.max()), 1))
    is_plain = not any(options.get(name) for name in _MOVES_DOORS) and span[0] < WIDE * (
        span[1] - edges[1] - 1.5
    )
    is_square = LayoutOptions.pick(options).layout == "square"
    if is_square and is_plain and look.style.style != "corridors":
        edges[0] = 0  # its doors are in the top and the bottom
    return [float(it) for it in span - np.maximum(edges, wall)]


def check_page(options: Mapping[str, Any], look: Look, extensions: Collection[str]) -> None:
    """Refuse a page that a format can't hold, as far as that shows before the maze is made."""
    cells = LayoutOptions.pick(options)
    if (
        look.sheet.paper
        or look.size.width
        or is_shaped(options)
        or not isinstance(cells.layout, str)
    ):
        return
    tiling, cell = LAYOUTS[cells.layout], look.size.cell_size or CELL_SIZE
    if isinstance(tiling, RoundTiling):
        width = height = 2.0 * (cells.rings or 1)
    else:
        width, height = np.multiply(cells.grid or (1, 1), tiling.pitch).tolist()
    if ".pdf" in extensions:
        check_pdf_page((width * cell, height * cell))
    if ".png" in extensions:
        pixel_size((width * cell, height * cell), look.sheet.dpi or DPI)
