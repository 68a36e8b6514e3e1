"""Circular rings about a central cell. Cells count clockwise from the top."""

import math
from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Floats, Ints, offsets_of, spread
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import from_corners
from mazesmith.shapes.tilings.tiling import RoundTiling

# A ring splits its cells in two when they would be this wide at their inner wall.
_SPLIT_WIDTH = 1.5
# With fixed sectors the centre grows until the innermost cells are this wide.
_NARROWEST_SECTOR = 0.7


def polar(rings: int, sectors: int | None = None) -> Layout:
    if sectors is None:
        layout = _ringed(_ring_counts(rings), 1.0)
    else:
        hub_radius = max(1.0, sectors * _NARROWEST_SECTOR / math.tau)
        layout = _ringed(np.full(rings, sectors), hub_radius)
    # Each wall between rings belongs first to the inner cell, so it runs clockwise.
    radii = norms(layout.vertices)[layout.walls]
    is_arc = np.abs(radii[:, 0] - radii[:, 1]) < 0.5
    return replace(layout, curvature=np.where(is_arc, 1 / np.round(radii[:, 0], 9), 0.0))


def _ring_counts(rings: int) -> Ints:
    counts = [6]
    for radius in range(2, rings + 1):
        counts.append(counts[-1] * (2 if math.tau * radius / counts[-1] >= _SPLIT_WIDTH else 1))
    return np.array(counts)


def _ringed(counts: Ints, hub_radius: float) -> Layout:
    # Circle n is the inner wall of ring n + 1, with a vertex for each of that ring's cells.
    on_circle = np.append(counts, counts[-1])
    first = offsets_of(on_circle)
    circle, index = spread(on_circle)
    vertices = _on_circle(hub_radius + circle, index / on_circle[circle])

    ring, index = spread(counts)
    inner, outer = on_circle[ring], on_circle[ring + 1]
    splits = outer > inner
    out = index * (1 + splits)
    corners = np.column_stack(
        (
            first[ring] + (index + 1) % inner,
            first[ring] + index,
            first[ring + 1] + out,
            first[ring + 1] + (out + 1) % outer,
            first[ring + 1] + (out + 2) % outer,
        )
    )
    used = np.ones(corners.shape, np.bool_)
    used[:, 4] = splits
    layout = from_corners(
        vertices,
        np.concatenate((np.arange(counts[0]), corners[used])),
        np.vstack(([0.0, 0.0], _on_circle(hub_radius + ring + 0.5, (index + 0.5) / inner))),
        np.vstack(([0, 0], np.column_stack((ring + 1, index)))),
        offsets_of(np.append(counts[0], 4 + splits)),
    )
    return replace(layout, hub=0, ringed=True)


def _on_circle(radius: Floats, turn: Floats) -> Floats:
    return np.column_stack((radius * np.sin(turn * math.tau), -radius * np.cos(turn * math.tau)))


def _cells(rings: int, sectors: int | None = None) -> int:
    return rings * sectors if sectors else 3 * rings**2


POLAR = RoundTiling(
    "circular rings about a central cell", polar, _cells, takes=("rings", "sectors")
)
