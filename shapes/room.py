"""Clearing a room in the middle of a layout, to be the goal."""

from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.core.cures import TooFewCellsError
from mazesmith.core.geometry.arcs import nearest, norms
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.shapes.masks.islands import pieces_of
from mazesmith.shapes.regroup import regrouped

# Cell sizes. A square room of an even width has no middle cell, so it is shifted right and down by
# less than half a cell, which takes in the extra column and row on those sides.
_EVEN_SHIFT = 0.25


def with_room(layout: Layout, across: int) -> Layout:
    """Merge the central cells into one room, `across` cells wide, which becomes the hub."""
    on_edge = np.zeros(layout.cells, np.bool_)
    on_edge[layout.sides[layout.sides[:, 1] == OUTSIDE, 0]] = True
    middle = np.zeros(2) if layout.ringed else layout.bounds.mean(axis=0)
    hub = nearest(layout.centres, middle)
    in_room = _room_about(layout, hub, across)
    if on_edge[in_room].any() and not layout.ringed:
        # The middle of the shape is narrow or hollow.
        hub = _deepest_cell(layout, on_edge)
        in_room = _room_about(layout, hub, across)
    if on_edge[in_room].any():
        raise TooFewCellsError.about(
            f"--room={across} would reach the outer wall. Give a smaller room or a larger maze."
        )
    centres = layout.centres.copy()
    centres[hub] = 0 if hub == layout.hub else layout.centres[in_room].mean(axis=0)
    becomes = np.where(in_room, hub, np.arange(layout.cells))
    return regrouped(replace(layout, centres=centres, hub=hub), becomes)


def _room_about(layout: Layout, hub: int, across: int) -> Flags:
    """Find the cells of a room about this one: whole rings, a square or a disc, in one piece."""
    offsets = layout.centres - layout.centres[hub]
    if layout.ringed and hub == layout.hub:
        inside = layout.positions[:, 0] <= across // 2
    elif layout.is_rectilinear:
        inside = (np.abs(offsets - _EVEN_SHIFT) < across / 2).all(axis=1)
    else:
        inside = np.round(norms(offsets), 6) <= across / 2
    piece = pieces_of(layout.graph, inside)
    return np.asarray(piece == piece[hub])


def _deepest_cell(layout: Layout, on_edge: Flags) -> int:
    """Find the cell that is furthest from the edge."""
    import shapely

    edge = shapely.STRtree(shapely.points(layout.centres[on_edge]))
    _, depths = edge.query_nearest(
        shapely.points(layout.centres), return_distance=True, all_matches=False
    )
    return int(np.argmax(np.round(depths, 6)))
