"""Building a layout from the outlines of its cells, given as coordinates."""

from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Floats, Ints, offsets_of, spread
from mazesmith.core.geometry.arcs import cross, norms
from mazesmith.core.layout import SHORTEST_OPENING, Layout
from mazesmith.shapes.assemble import from_corners, point_keys


def from_polygons(points: Floats, counts: Ints, positions: Ints | None = None) -> Layout:
    """Cell n has the next `counts[n]` of the points as its corners, clockwise on the page.

    Corners that coincide become one vertex. Without positions, the rows are bands of centres.
    """
    _, first, corners = np.unique(point_keys(points, 1e-6), return_index=True, return_inverse=True)
    cell = spread(counts)[0]
    is_distinct = corners != corners[_following(counts)]
    corners, cell = corners[is_distinct], cell[is_distinct]
    counts = np.bincount(cell)
    # Begin each cell at its lowest vertex, so that the walls' order depends on geometry alone.
    starts = offsets_of(counts)[:-1]
    lowest = np.flatnonzero(corners == np.minimum.reduceat(corners, starts)[cell])
    corners = corners[starts[cell] + (spread(counts)[1] + (lowest - starts)[cell]) % counts[cell]]

    vertices = points[first]
    centres = _centroids(vertices[corners], counts)
    positions = banded_positions(centres) if positions is None else positions
    layout = from_corners(vertices, corners, centres, positions, offsets_of(counts))
    lengths = norms(layout.chords(np.arange(len(layout.walls))))
    return replace(layout, sealed=np.flatnonzero(np.round(lengths, 6) < SHORTEST_OPENING))


def from_equal_polygons(polygons: Floats, positions: Ints | None = None) -> Layout:
    """The same, for (cells, corners, 2)."""
    counts = np.full(len(polygons), polygons.shape[1])
    return from_polygons(polygons.reshape(-1, 2), counts, positions)


def banded_positions(centres: Floats, band: float = 1.0) -> Ints:
    """Rows for a layout that has none: bands of this height, each numbered from the left."""
    x, y = np.round(centres - centres.min(axis=0), 6).T
    row = np.unique(np.floor(y / band + 0.2501), return_inverse=True)[1]
    column = np.empty(len(row), np.int32)
    column[np.lexsort((y, x, row))] = spread(np.bincount(row))[1]
    return np.column_stack((row, column))


def _following(counts: Ints) -> Ints:
    """For each corner, the next corner of its cell."""
    cell, place = spread(counts)
    return offsets_of(counts)[cell] + (place + 1) % counts[cell]


def _centroids(points: Floats, counts: Ints) -> Floats:
    starts = offsets_of(counts)[:-1]
    local = points - np.repeat(points[starts], counts, axis=0)
    onward = local[_following(counts)]
    areas = cross(local, onward)[:, None]
    moments = np.add.reduceat((local + onward) * areas, starts)
    return np.asarray(points[starts] + moments / (3 * np.add.reduceat(areas, starts)))
