"""Cells and walls in the forms that other programs take: shapely's, and a grid of blocks."""

from typing import TYPE_CHECKING, Any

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

_ARC_TOLERANCE = 0.002  # cell sizes by which a chord may stray: less is smoother, with more points


def wall_lines(layout: Layout, standing: Flags) -> "MultiLineString":
    """Return the standing walls, joined into as few lines as possible."""
    import shapely

    if layout.drape:
        return shapely.MultiLineString(list(layout.drape.curves[standing]))
    strokes = joined(*standing_walls(layout, standing))
    return shapely.MultiLineString(list(_line_strings(strokes)))


def cell_polygons(layout: Layout) -> "list[Polygon]":
    """Return a polygon for each cell."""
    import shapely

    if not layout.is_flat:
        raise OptionError("Cells on a model are not flat. Use centres and walls().")
    lines = wall_curves(layout, np.arange(len(layout.walls)))
    # Wall w has the sides 2w and 2w + 1. Sorted by their cell, those outside come first.
    cells = layout.sides.ravel()
    sides = np.argsort(cells, kind="stable")[np.sum(cells == OUTSIDE) :]
    outlines = shapely.multilinestrings(lines[sides // 2], indices=cells[sides])
    return list(shapely.build_area(outlines))


def wall_curves(layout: Layout, walls: Ints) -> Any:
    """Return an array of shapely's lines, one for each of these walls."""
    strokes = Strokes(
        points=layout.vertices[layout.walls[walls]].reshape(-1, 2),
        curvature=layout.curvature[walls].repeat(2),
        offsets=2 * np.arange(len(walls) + 1),
    )
    return _line_strings(strokes)


def _line_strings(strokes: Strokes) -> Any:
    """Return an array of shapely's lines, one for each stroke, with chords for its arcs."""
    import shapely

    flat = strokes.flattened(_ARC_TOLERANCE)
    stroke_of_point, _ = spread(np.diff(flat.offsets))
    return shapely.linestrings(flat.points, indices=stroke_of_point)


def block_grid(layout: Layout, standing: Flags) -> NDArray[np.uint8] | None:
    """Draw a maze as blocks, with 1 for solid. Return None if its cells are not unit squares.

    There is a block for each cell, wall and corner: the shape is (2 * rows + 1, 2 * columns + 1).
    """
    is_unit = np.allclose(norms(layout.chords(np.arange(len(layout.walls)))), 1)
    if not (layout.is_rectilinear and is_unit):
        return None
    is_upright, row, column = wall_places(layout)
    columns, rows = np.rint(np.ptp(layout.bounds, axis=0)).astype(int)

    # The even-odd rule: along a row, each outer wall leads into the shape or out of it.
    is_rim = is_upright & (layout.sides[:, 1] == OUTSIDE)
    crossings: Ints = np.zeros((rows, columns + 1), np.int32)
    np.add.at(crossings, (row[is_rim], column[is_rim]), 1)
    is_inside = crossings.cumsum(axis=1)[:, :-1] % 2 == 1
    grid = np.ones((2 * rows + 1, 2 * columns + 1), np.uint8)
    grid[1:, 1:] = ~is_inside.repeat(2, axis=0).repeat(2, axis=1)

    # A wall is three blocks in a line: a corner, the wall itself, and another corner.
    y, x = 2 * row, 2 * column
    down = is_upright.astype(np.int32)
    right = 1 - down
    grid[y, x] = 1
    grid[y + down, x + right] = standing
    grid[y + 2 * down, x + 2 * right] = 1
    return grid
