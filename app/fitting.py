"""Choosing as many cells as fit in a room on the page."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.export.drawing.marks import mark_size, reach
from mazesmith.export.drawing.model import Point
from mazesmith.export.drawing.options import CELL_SIZE, Look
from mazesmith.export.drawing.sheet import room_on_paper
from mazesmith.generators.ends import WIDE
from mazesmith.shapes.options import LayoutOptions
from mazesmith.shapes.table import LAYOUTS
from mazesmith.shapes.tiling import RoundTiling

SIZED_BY = ("grid", "rings", "maze")

_MOVES_DOORS = ("start", "goal", "outline", "mask", "text", "room")


def size_for_paper(options: Mapping[str, Any], look: Look) -> dict[str, Any]:
    """The `grid` or `rings` that fills the paper, if there is paper and the size is left open."""
    room = room_on_paper(look)
    if room is None or any(options.get(name) is not None for name in SIZED_BY):
        return {}
    if look.size.width:
        room = (min(room[0], look.size.width), room[1])
    return size_for_room(options, look, room, look.size.cell_size or CELL_SIZE)


def size_for_room(
    options: Mapping[str, Any], look: Look, room: Point, cell: float
) -> dict[str, Any]:
    cells = LayoutOptions.pick(options)
    if isinstance(cells.layout, Layout):
        return {}
    tiling, span = LAYOUTS[cells.layout], np.array(room) / cell
    wall = ((look.size.wall_width or 0) + 2 * (look.tool.kerf or 0)) / cell + 0.4
    edges = np.full(2, 2 * reach(look.style) * mark_size(float(span.max()), 1))
    is_plain = not any(options.get(name) for name in _MOVES_DOORS) and span[0] < WIDE * (
        span[1] - edges[1] - 1.5
    )
    if cells.layout == "square" and is_plain and look.style.style != "corridors":
        edges[0] = 0  # its doors are in the top and the bottom
    width, height = (span - np.maximum(edges, wall)).tolist()

    if isinstance(tiling, RoundTiling):
        extras = {name: getattr(cells, name) for name in tiling.takes if getattr(cells, name)}
        one, two = (np.ptp(tiling.build(rings, **extras).bounds, axis=0) for rings in (1, 2))
        return {"rings": max(1, math.floor(np.min(((width, height) - one) / (two - one))) + 1)}
    columns, rows = (
        math.floor((length - beyond) / pitch)
        for length, beyond, pitch in zip(
            (width, height), tiling.overhang, tiling.pitch, strict=True
        )
    )
    step = (tiling.wrap_step or 1) if cells.wrap else 1
    return {"grid": (max(2, step, columns - columns % step), max(1, rows))}
