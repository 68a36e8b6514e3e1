"""Clearing a room in the middle of a layout, to be the goal."""

from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import nearest, norms
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.shapes.masks.islands import pieces_of
from mazesmith.shapes.regroup import regrouped


def with_room(layout: Layout, across: int) -> Layout:
    """Merge the central cells into one room, `across` cells wide, which becomes the hub."""
    on_edge = np.zeros(layout.cells, np.bool_)
    on_edge[layout.sides[layout.sides[:, 1] == OUTSIDE, 0]] = True
    centre = nearest(layout.centres, np.zeros(2) if layout.ringed else layout.bounds.mean(axis=0))
    inside = _room_at(layout, centre, across)
    if on_edge[inside].any() and not layout.ringed:
        centre = _deepest(layout, on_edge)
        inside = _room_at(layout, centre, across)
    if on_edge[inside].any():
        raise OptionError.about(
            f"--room={across} would reach the outer wall. Give a smaller room or a larger maze."
        )
    centres = layout.centres.copy()
    centres[centre] = 0 if centre == layout.hub else layout.centres[inside].mean(axis=0)
    becomes = np.where(inside, centre, np.arange(layout.cells))
    return regrouped(replace(layout, centres=centres, hub=centre), becomes)


def _room_at(layout: Layout, centre: int, across: int) -> Flags:
    offsets = layout.centres - layout.centres[centre]
    if layout.ringed and centre == layout.hub:
        inside = layout.positions[:, 0] <= across // 2
    elif layout.is_rectilinear:
        inside = (np.abs(offsets - 0.25) < across / 2).all(axis=1)
    else:
        inside = np.round(norms(offsets), 6) <= across / 2
    piece = pieces_of(layout.graph, inside)
    return np.asarray(piece == piece[centre])


def _deepest(layout: Layout, on_edge: Flags) -> int:
    """The cell that is furthest from the edge, for shapes whose middle is narrow or hollow."""
    import shapely

    edge = shapely.STRtree(shapely.points(layout.centres[on_edge]))
    _, depths = edge.query_nearest(
        shapely.points(layout.centres), return_distance=True, all_matches=False
    )
    return int(np.argmax(np.round(depths, 6)))
