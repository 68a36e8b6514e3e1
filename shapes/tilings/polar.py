"""Circular rings about a central cell. Cells count clockwise from the top."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from mazesmith.core.arrays import Floats, Ints, offsets_of, spread
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import from_corners
from mazesmith.shapes.tilings.tiling import RoundTiling

_FIRST_RING = 6  # cells, which makes each about as wide as it is deep
# Cell sizes. A ring splits its cells in two when they would be this wide at their inner wall, which
# keeps them between 0.75 and 1.5.
_SPLIT_WIDTH = 1.5
_LATE_SPLIT_WIDTH = 2.05  # which leaves the chord of each half a whole cell size
# Cell sizes. With fixed sectors the centre grows until the innermost cells are this wide.
_NARROWEST_SECTOR = 0.7


def polar(rings: int, sectors: int | None = None) -> Layout:
    """Build the tiling. Every ring has `sectors` cells, or by default outer ones have more."""
    if sectors is None:
        layout = _with_straight_walls(_ring_counts(rings, _SPLIT_WIDTH), hub_radius=1.0)
    else:
        hub_radius = max(1.0, sectors * _NARROWEST_SECTOR / math.tau)
        layout = _with_straight_walls(np.full(rings, sectors), hub_radius)
    return _with_arcs(layout)


@lru_cache(maxsize=8)  # a planner knows a size that it has tried by the layout's identity
def _with_wide_cells(rings: int) -> Layout:
    """Build the tiling with rings that split later, so that no cell is narrower than deep."""
    return _with_arcs(_with_straight_walls(_ring_counts(rings, _LATE_SPLIT_WIDTH), hub_radius=1.0))


def _with_arcs(layout: Layout) -> Layout:
    """Bend the walls that run round the hub."""
    # A wall with both ends on one circle is an arc. It belongs first to the inner cell, so it runs
    # clockwise, and its curvature is positive.
    radii = norms(layout.vertices)[layout.walls]
    is_arc = np.abs(radii[:, 0] - radii[:, 1]) < 0.5
    return replace(layout, curvature=np.where(is_arc, 1 / np.round(radii[:, 0], 9), 0.0))


def _ring_counts(rings: int, split_width: float) -> Ints:
    """Count the cells of each ring, from the innermost."""
    counts = [_FIRST_RING]
    for radius in range(2, rings + 1):
        count = counts[-1]
        if math.tau * radius / count >= split_width:
            count *= 2
        counts.append(count)
    return np.array(counts)


def _with_straight_walls(counts: Ints, hub_radius: float) -> Layout:
    """Build a hub, and rings of so many cells. A ring has as many as the last, or twice as many."""
    # Circle n is the inner wall of ring n, with a vertex for each of that ring's cells. One more
    # circle is the outer wall. Rings count from 0 here, but from 1 in positions.
    on_circle = np.append(counts, counts[-1])
    first_vertex = offsets_of(on_circle)
    circle, place = spread(on_circle)
    vertices = _on_circle(hub_radius + circle, place / on_circle[circle])

    # A cell has two corners on its inner circle. On its outer one it has three if the next ring
    # splits, and else two.
    ring, place = spread(counts)
    on_inner, on_outer = on_circle[ring], on_circle[ring + 1]
    splits = on_outer > on_inner
    outer_place = np.where(splits, 2 * place, place)
    corners = np.column_stack(
        (
            first_vertex[ring] + (place + 1) % on_inner,
            first_vertex[ring] + place,
            first_vertex[ring + 1] + outer_place,
            first_vertex[ring + 1] + (outer_place + 1) % on_outer,
            first_vertex[ring + 1] + (outer_place + 2) % on_outer,
        )
    )
    is_used = np.ones(corners.shape, np.bool_)
    is_used[:, 4] = splits
    centres = _on_circle(hub_radius + ring + 0.5, (place + 0.5) / on_inner)

    # The hub comes first, and its corners are the whole of circle 0.
    layout = from_corners(
        vertices,
        corners=np.concatenate((np.arange(counts[0]), corners[is_used])),
        centres=np.vstack(([0.0, 0.0], centres)),
        positions=np.vstack(([0, 0], np.column_stack((ring + 1, place)))),
        offsets=offsets_of(np.append(counts[0], np.where(splits, 5, 4))),
    )
    return replace(layout, hub=0, ringed=True)


def _on_circle(radius: Floats, turn: Floats) -> Floats:
    """Return the points at these radii, and these shares of a turn clockwise from the top."""
    return np.column_stack((radius * np.sin(turn * math.tau), -radius * np.cos(turn * math.tau)))


def _estimate_cells(rings: int, sectors: int | None = None) -> int:
    return rings * sectors if sectors else 3 * rings**2


POLAR = RoundTiling(
    "circular rings about a central cell",
    polar,
    _estimate_cells,
    takes=("rings", "sectors"),
    with_wide_cells=_with_wide_cells,
)
