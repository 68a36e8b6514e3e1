"""Cells and walls in the forms that other programs take: shapely's, and a grid of blocks."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Flags, Ints, spread
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.geometry.segments import joined
from mazesmith.core.geometry.squares import wall_places
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.geometry.walls import standing_walls
from mazesmith.core.layout import OUTSIDE, Layout

if TYPE_CHECKING:
    from shapely import MultiLineString, Polygon

_ARC_TOLERANCE = 0.002  # cell sizes


def wall_lines(layout: Layout, standing: Flags) -> "MultiLineString":
    import shapely

    if layout.drape:
        return shapely.MultiLineString(list(layout.drape.curves[standing]))
    flat = joined(*standing_walls(layout, standing)).flattened(_ARC_TOLERANCE)
    lines = shapely.linestrings(flat.points, indices=spread(np.diff(flat.offsets))[0])
    return shapely.MultiLineString(list(lines))


def cell_polygons(layout: Layout) -> "list[Polygon]":
    import shapely

    if not layout.is_flat:
        raise OptionError("Cells on a model are not flat. Use centres and walls().")
    ends, count = layout.vertices[layout.walls].reshape(-1, 2), len(layout.walls)
    each = Strokes(ends, layout.curvature.repeat(2), 2 * np.arange(count + 1))
    flat = each.flattened(_ARC_TOLERANCE)
    lines = shapely.linestrings(flat.points, indices=spread(np.diff(flat.offsets))[0])
    sides = layout.sides.ravel()
    order = np.argsort(sides, kind="stable")[np.sum(sides == OUTSIDE) :]
    return list(
        shapely.build_area(shapely.multilinestrings(lines[order // 2], indices=sides[order]))
    )


def block_grid(layout: Layout, standing: Flags) -> NDArray[np.uint8] | None:
    """A block for each cell, wall and corner, with 1 for solid. None if cells aren't squares."""
    is_unit = np.allclose(norms(layout.chords(np.arange(len(layout.walls)))), 1)
    if not (layout.is_rectilinear and is_unit):
        return None
    is_upright, row, column = wall_places(layout)
    y, x = 2 * row + is_upright, 2 * column + ~is_upright
    columns, rows = np.rint(np.ptp(layout.bounds, axis=0)).astype(int)
    # Along a row, each outer wall leads into the shape or out of it.
    is_rim = is_upright & (layout.sides[:, 1] == OUTSIDE)
    crossed: Ints = np.zeros((rows, columns + 1), np.int32)
    np.add.at(crossed, (row[is_rim], column[is_rim]), 1)
    is_inside = crossed.cumsum(axis=1)[:, :-1] % 2 == 1
    grid = np.ones((2 * rows + 1, 2 * columns + 1), np.uint8)
    grid[1:, 1:] = ~is_inside.repeat(2, axis=0).repeat(2, axis=1)
    grid[2 * row, 2 * column] = grid[y + is_upright, x + ~is_upright] = 1
    grid[y, x] = standing
    return grid
