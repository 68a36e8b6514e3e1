"""Building layouts from their cells' corners or polygons, and gluing them into a wrap."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Floats, Ints, offsets_of, spread
from mazesmith.core.geometry.arcs import cross, norms
from mazesmith.core.kernel import by_item, kernel
from mazesmith.core.layout import OUTSIDE, SHORTEST_OPENING, Layout


def from_corners(
    vertices: Floats, corners: Ints, centres: Floats, positions: Ints, offsets: Ints | None = None
) -> Layout:
    """The layout whose cells have these vertices as corners, listed clockwise on the page.

    `corners` is (cells, k), or else flat with `offsets` to say where each cell's run starts. A cell
    must list every vertex on its outline, those where two neighbours meet included.
    """
    if offsets is None:
        offsets = np.arange(0, corners.size + 1, corners.shape[1])
    walls, sides = _pair_sides(
        len(vertices), corners.astype(np.int32, copy=False).ravel(), offsets.astype(np.int32)
    )
    return Layout(vertices, walls, sides, np.zeros(len(walls)), centres, positions)


def grid_positions(columns: int, rows: int) -> Ints:
    """(cells, 2): the row and column of each cell, row by row."""
    positions = np.empty((rows, columns, 2), np.int32)
    positions[..., 0] = np.arange(rows)[:, None]
    positions[..., 1] = np.arange(columns)
    return positions.reshape(-1, 2)


def lattice(xs: Floats, ys: Floats) -> Floats:
    """(len(ys), len(xs), 2): the point at every x and y."""
    return np.stack(np.meshgrid(xs, ys, copy=False), axis=-1)


def point_keys(points: Floats, size: float) -> NDArray[np.complex128]:
    """Keys that are equal for points that differ only by rounding, and sort by y, then x."""
    # The odd offset keeps round coordinates away from the edges of the bins.
    x, y = np.floor(points / size + 0.318).T
    return np.asarray(y + 1j * x)


def wrapped(layout: Layout, period: float) -> Layout:
    """Glue each outer wall to the one that lies `period` to its right."""
    walls = layout.boundary
    middles = layout.midpoints(walls)

    keys, shifted_keys = (point_keys(middles + np.array([x, 0]), 1e-5) for x in (0, period))
    wall_at = dict(zip(keys.tolist(), walls.tolist(), strict=True))
    shifted = zip(walls.tolist(), shifted_keys.tolist(), strict=True)
    seams = [(wall, wall_at[key]) for wall, key in shifted if key in wall_at]
    top, bottom = layout.bounds[:, 1].tolist()
    return replace(
        layout, seams=np.array(seams, np.int32).reshape(-1, 2), period=period, rims=(top, bottom)
    )


@kernel
def _pair_sides(vertices: int, corners: Ints, offsets: Ints) -> tuple[Ints, Ints]:
    """Build the walls and their sides: a cell's side a-b shares the wall of an earlier b-a."""
    corners, offsets = by_item(corners), by_item(offsets)
    walls = by_item(np.empty((len(corners), 2), np.int32))
    sides = by_item(np.empty((len(corners), 2), np.int32))
    # The walls that start at each vertex, as linked lists.
    newest = by_item(np.full(vertices, -1, np.int32))
    older = by_item(np.empty(len(corners), np.int32))
    count = 0
    for cell in range(len(offsets) - 1):
        a = corners[offsets[cell + 1] - 1]
        for corner in range(offsets[cell], offsets[cell + 1]):
            b = corners[corner]
            wall = newest[b]
            while wall >= 0 and walls[wall, 1] != a:
                wall = older[wall]
            if wall >= 0:
                sides[wall, 1] = cell
            else:
                walls[count, 0], walls[count, 1] = a, b
                sides[count, 0], sides[count, 1] = cell, OUTSIDE
                older[count], newest[a] = newest[a], count
                count += 1
            a = b
    return np.asarray(walls)[:count], np.asarray(sides)[:count]


def from_polygons(points: Floats, counts: Ints, positions: Ints | None = None) -> Layout:
    """Build a layout whose cell n has the next `counts[n]` points as corners, clockwise.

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
    """Build a layout from a (cells, corners, 2) array of polygons, clockwise on the page."""
    counts = np.full(len(polygons), polygons.shape[1])
    return from_polygons(polygons.reshape(-1, 2), counts, positions)


def banded_positions(centres: Floats, band: float = 1.0) -> Ints:
    """Give cells rows and columns: rows are bands of this height, numbered from the left."""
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
