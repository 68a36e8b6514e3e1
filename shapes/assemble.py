"""Building a layout from the outlines of its cells, and gluing its sides into a wrap.

A tiling only says where each cell's corners are. These functions find the walls that cells share.

    from_equal_polygons   every cell has as many corners. Start here.
    from_polygons         cells have different numbers of corners.
    from_corners          the corners are numbered already, which is fastest.

All take corners clockwise on the page, where y points down, and lengths in cell sizes. A cell must
list every vertex on its outline, even one in the middle of a straight side:

    +-------+-------+
    |   A   |   B   |      C has five corners, for A and B meet on its upper side.
    +-------o-------+
    |       C       |
    +---------------+
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Floats, Ints, offsets_of, spread
from mazesmith.core.geometry.arcs import cross, norms
from mazesmith.core.kernel import by_item, kernel
from mazesmith.core.layout import NO_WALL, OUTSIDE, SHORTEST_OPENING, Layout

_SAME_CORNER = 1e-6  # cell sizes, within which corners differ only by rounding
_SAME_WALL = 1e-5  # cell sizes, within which the middles of two walls are glued
# Shares of a bin and of a row's height. Tilings are full of round coordinates, and these odd
# offsets keep those away from where a rounding error would decide the bin or the row.
_BIN_OFFSET = 0.318
_ROW_OFFSET = 0.2501


def from_equal_polygons(polygons: Floats, positions: Ints | None = None) -> Layout:
    """Build a layout from a (cells, corners, 2) array of polygons, as `from_polygons` does."""
    counts = np.full(len(polygons), polygons.shape[1])
    return from_polygons(polygons.reshape(-1, 2), counts, positions)


def from_polygons(points: Floats, counts: Ints, positions: Ints | None = None) -> Layout:
    """Build a layout whose cell n has the next `counts[n]` of the (x, y) points as corners.

    Two cells are neighbours only if both list both ends of their wall, so a brick has six corners.
    Corners that coincide become one vertex, so a cell may list a corner twice in a row. Its centre
    is its centroid, and walls that are too short for a passage are sealed. `positions` is
    (cells, 2): the row and column by which users name each cell, by default `banded_positions`.
    """
    keys = point_keys(points, _SAME_CORNER)
    _, first_point, vertex_of_point = np.unique(keys, return_index=True, return_inverse=True)
    vertices = points[first_point]
    corners, counts = _without_repeats(vertex_of_point, counts)
    corners = _from_lowest_vertex(corners, counts)

    centres = _centroids(vertices[corners], counts)
    if positions is None:
        positions = banded_positions(centres)
    layout = from_corners(vertices, corners, centres, positions, offsets_of(counts))
    lengths = norms(layout.chords(np.arange(len(layout.walls))))
    return replace(layout, sealed=np.flatnonzero(np.round(lengths, 6) < SHORTEST_OPENING))


def from_corners(
    vertices: Floats, corners: Ints, centres: Floats, positions: Ints, offsets: Ints | None = None
) -> Layout:
    """Build a layout whose cells' corners are given as numbers of the (vertices, 2) points.

    `corners` is (cells, k), or else flat with `offsets` to say where each cell's run starts.
    """
    if offsets is None:
        offsets = np.arange(0, corners.size + 1, corners.shape[1])
    walls, sides = _pair_sides(
        len(vertices), corners.astype(np.int32, copy=False).ravel(), offsets.astype(np.int32)
    )
    return Layout(vertices, walls, sides, np.zeros(len(walls)), centres, positions)


def wrapped(layout: Layout, period: float) -> Layout:
    """Glue each outer wall to the one that lies `period` to its right."""
    walls = layout.boundary.tolist()
    middles = layout.midpoints(layout.boundary)
    keys = point_keys(middles, _SAME_WALL).tolist()
    keys_to_the_right = point_keys(middles + np.array([period, 0]), _SAME_WALL).tolist()
    wall_at = dict(zip(keys, walls, strict=True))
    seams = [
        (wall, wall_at[key])
        for wall, key in zip(walls, keys_to_the_right, strict=True)
        if key in wall_at
    ]
    top, bottom = layout.bounds[:, 1].tolist()
    return replace(
        layout, seams=np.array(seams, np.int32).reshape(-1, 2), period=period, rims=(top, bottom)
    )


def grid_positions(columns: int, rows: int) -> Ints:
    """Return the row and column of each cell of a grid, row by row, as (cells, 2)."""
    positions = np.empty((rows, columns, 2), np.int32)
    positions[..., 0] = np.arange(rows)[:, None]
    positions[..., 1] = np.arange(columns)
    return positions.reshape(-1, 2)


def banded_positions(centres: Floats, band: float = 1.0) -> Ints:
    """Give irregular cells rows and columns: a row is a band so high, numbered from the left."""
    x, y = np.round(centres - centres.min(axis=0), 6).T
    _, row = np.unique(np.floor(y / band + _ROW_OFFSET), return_inverse=True)
    _, place_in_row = spread(np.bincount(row))
    column = np.empty(len(row), np.int32)
    column[np.lexsort((y, x, row))] = place_in_row
    return np.column_stack((row, column))


def lattice(xs: Floats, ys: Floats) -> Floats:
    """Return the point at every x and y, as (len(ys), len(xs), 2)."""
    return np.stack(np.meshgrid(xs, ys, copy=False), axis=-1)


def point_keys(points: Floats, tolerance: float) -> NDArray[np.complex128]:
    """Return keys that are equal for points that differ only by rounding.

    A complex number holds both coordinates, and numpy sorts these by y, then x.
    """
    x, y = np.floor(points / tolerance + _BIN_OFFSET).T
    return np.asarray(y + 1j * x)


@kernel
def _pair_sides(vertices: int, corners: Ints, offsets: Ints) -> tuple[Ints, Ints]:
    """Return the walls, and the cells on their two sides.

    All cells go round the same way, so two neighbours run along their wall in opposite directions.
    A side from a to b therefore joins an earlier wall from b to a, or else makes a new one.
    """
    corners = by_item(corners)
    offsets = by_item(offsets)
    walls = by_item(np.empty((len(corners), 2), np.int32))
    sides = by_item(np.empty((len(corners), 2), np.int32))
    # The walls that start at each vertex, as linked lists.
    newest = by_item(np.full(vertices, NO_WALL, np.int32))
    older = by_item(np.empty(len(corners), np.int32))
    count = 0
    for cell in range(len(offsets) - 1):
        a = corners[offsets[cell + 1] - 1]
        for corner in range(offsets[cell], offsets[cell + 1]):
            b = corners[corner]
            wall = newest[b]
            while wall != NO_WALL and walls[wall, 1] != a:
                wall = older[wall]
            if wall != NO_WALL:
                sides[wall, 1] = cell
            else:
                walls[count, 0], walls[count, 1] = a, b
                sides[count, 0], sides[count, 1] = cell, OUTSIDE
                older[count] = newest[a]
                newest[a] = count
                count += 1
            a = b
    return np.asarray(walls)[:count], np.asarray(sides)[:count]


def _without_repeats(corners: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Drop each corner that is the same as the next. Return the rest, and each cell's count."""
    cell, _ = spread(counts)
    is_distinct = corners != corners[_next_corners(counts)]
    return corners[is_distinct], np.bincount(cell[is_distinct])


def _from_lowest_vertex(corners: Ints, counts: Ints) -> Ints:
    """Begin each cell at its lowest vertex, so that the walls' order depends on geometry alone."""
    cell, place = spread(counts)
    starts = offsets_of(counts)[:-1]
    is_lowest = corners == np.minimum.reduceat(corners, starts)[cell]
    place_of_lowest = place[is_lowest]
    return np.asarray(corners[starts[cell] + (place + place_of_lowest[cell]) % counts[cell]])


def _next_corners(counts: Ints) -> Ints:
    """Return, for each corner, the index of the next corner of its cell."""
    cell, place = spread(counts)
    return offsets_of(counts)[cell] + (place + 1) % counts[cell]


def _centroids(points: Floats, counts: Ints) -> Floats:
    """Return each polygon's centroid, by the shoelace formula about its first corner."""
    starts = offsets_of(counts)[:-1]
    local = points - np.repeat(points[starts], counts, axis=0)
    following = local[_next_corners(counts)]
    double_areas = cross(local, following)[:, None]
    moments = np.add.reduceat((local + following) * double_areas, starts)
    return np.asarray(points[starts] + moments / (3 * np.add.reduceat(double_areas, starts)))
