"""A layout from a user's own polygons."""

from dataclasses import replace
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from mazesmith.core.geometry.arcs import cross
from mazesmith.core.graph import pieces
from mazesmith.core.layout import OUTSIDE, SHORTEST_OPENING, Layout
from mazesmith.shapes.assemble import from_polygons

_SNAP = 1e-3  # cell sizes: corners this near to each other, or to a side, are taken to meet


def cell_size_of(polygons: Any) -> float:
    return float(np.sqrt(np.median(shapely.area(_polygons(polygons)))))


def own_layout(polygons: Any, cell_size: float | None = None, period: float = 0.0) -> Layout:
    """Build a layout from shapely polygons or sequences of (x, y), with y down.

    Raises ValueError with advice. With a `period`, in cell sizes, the left and right sides are
    split alike, ready to be glued.
    """
    cells = _polygons(polygons)
    size, origin = cell_size or cell_size_of(cells), shapely.total_bounds(cells)[:2]
    cells = _meeting_exactly(shapely.transform(cells, lambda xy: (xy - origin) / size), period)
    a, b = shapely.STRtree(cells).query(shapely.buffer(cells, -2 * _SNAP), "intersects")
    if (a != b).any():
        raise ValueError(f"polygons {a[a != b][0]} and {b[a != b][0]} overlap.")

    rings = shapely.get_exterior_ring(shapely.orient_polygons(cells))
    layout = from_polygons(shapely.get_coordinates(rings), shapely.get_num_coordinates(rings))
    piece = pieces(layout.cells, layout.graph.edges)
    if piece.any():
        raise ValueError(
            f"polygon {np.argmax(piece > 0)} can't be reached from polygon 0. Neighbours must "
            f"share a side at least {SHORTEST_OPENING * size:.3g} long."
        )
    if not len(np.setdiff1d(layout.boundary, layout.sealed)):
        raise ValueError(f"a door needs an outer side at least {SHORTEST_OPENING * size:.3g} long.")
    # A bent cell's centroid may lie outside it.
    centres = layout.centres.copy()
    astray = ~shapely.contains_xy(shapely.buffer(cells, -0.2), *centres.T)
    circles = shapely.maximum_inscribed_circle(cells[astray])
    centres[astray] = shapely.get_coordinates(shapely.get_point(circles, 0))
    layout = replace(layout, centres=centres)
    _refuse_bent(layout)
    return layout


def _refuse_bent(layout: Layout) -> None:
    """Refuse a cell whose centre can't see all its sides: the solution's line would leave it."""
    ends = layout.vertices[layout.walls]
    chords = ends[:, 1] - ends[:, 0]
    for side, turn in ((0, 1), (1, -1)):
        cells = layout.sides[:, side]
        is_hidden = turn * cross(chords, layout.centres[cells] - ends[:, 0]) <= 0
        if len(bent := cells[is_hidden & (cells != OUTSIDE)]):
            raise ValueError(
                f"polygon {bent[0]} is too bent: its middle can't see all its sides. Split it."
            )


def _polygons(polygons: Any) -> NDArray[Any]:
    cells = [_polygon(number, corners) for number, corners in enumerate(polygons)]
    if not cells:
        raise ValueError("give at least one polygon.")
    return np.array(cells, object)


def _polygon(number: int, corners: Any) -> shapely.Polygon:
    try:
        with np.errstate(invalid="ignore"):
            polygon = shapely.Polygon(corners)
    except (TypeError, ValueError, shapely.GEOSException):
        raise ValueError(f"polygon {number} is not a list of three or more (x, y).") from None
    if not polygon.is_valid or not polygon.area or polygon.interiors:
        raise ValueError(f"polygon {number} crosses itself, has a hole, or has no area.")
    return polygon


def _meeting_exactly(cells: NDArray[Any], period: float) -> NDArray[Any]:
    """Merge corners that nearly meet, and split each side where another cell's corner is on it."""
    points = shapely.points(shapely.get_coordinates(cells))
    near = shapely.STRtree(points).query(points, "dwithin", _SNAP)
    group = pieces(len(points), near.T)
    corners = points[np.unique(group, return_index=True)[1]]
    cells = shapely.set_coordinates(cells, shapely.get_coordinates(corners[group]))
    if period:
        own = shapely.get_coordinates(corners)
        copies = shapely.points(np.vstack((own - (period, 0), own + (period, 0))))
        is_there = shapely.STRtree(corners).query(copies, "dwithin", _SNAP)[0]
        corners = np.append(corners, np.delete(copies, is_there))
    cell, corner = shapely.STRtree(corners).query(cells, "dwithin", _SNAP)
    return np.asarray(
        shapely.snap(cells, shapely.multipoints(corners[corner], indices=cell), _SNAP)
    )
