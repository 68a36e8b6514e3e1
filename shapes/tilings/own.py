"""A layout from a user's own polygons."""

from dataclasses import replace
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.arcs import cross
from mazesmith.core.graph import pieces
from mazesmith.core.layout import OUTSIDE, SHORTEST_OPENING, Layout
from mazesmith.shapes.assemble import from_polygons

_SNAP = 1e-3  # cell sizes: corners this near to each other, or to a side, are taken to meet
_LEAST_ROOM = 0.2  # cell sizes: a centroid that is nearer than this to a side is not the centre


def cell_size_of(polygons: Any) -> float:
    """Return the side of a square that is as large as the median polygon."""
    return float(np.sqrt(np.median(shapely.area(_polygons(polygons)))))


def own_layout(polygons: Any, cell_size: float | None = None, period: float = 0.0) -> Layout:
    """Build a layout from shapely polygons or sequences of (x, y), with y down.

    Raises ValueError with advice. With a `period`, in cell sizes, the left and right sides are
    split alike, ready to be glued.
    """
    cells = _polygons(polygons)
    size = cell_size or cell_size_of(cells)
    origin = shapely.total_bounds(cells)[:2]
    cells = shapely.transform(cells, lambda points: (points - origin) / size)
    cells = _snapped_together(cells, period)
    _refuse_overlaps(cells)

    rings = shapely.get_exterior_ring(shapely.orient_polygons(cells))
    layout = from_polygons(shapely.get_coordinates(rings), shapely.get_num_coordinates(rings))
    _refuse_unreachable(layout, SHORTEST_OPENING * size)
    layout = replace(layout, centres=_centres_within(cells, layout.centres))
    _refuse_bent(layout)
    return layout


def _refuse_overlaps(cells: NDArray[Any]) -> None:
    shrunk = shapely.buffer(cells, -2 * _SNAP)  # so that neighbours don't count
    pairs = shapely.STRtree(cells).query(shrunk, "intersects").T
    overlaps = pairs[pairs[:, 0] != pairs[:, 1]]
    if len(overlaps):
        first, second = overlaps[0]
        raise ValueError(f"polygons {first} and {second} overlap.")


def _refuse_unreachable(layout: Layout, shortest_opening: float) -> None:
    """Refuse a layout that is in pieces or has no place for a door. The length is for advice."""
    piece = pieces(layout.cells, layout.graph.edges)
    if piece.any():
        raise ValueError(
            f"polygon {np.argmax(piece > 0)} can't be reached from polygon 0. Neighbours must "
            f"share a side at least {shortest_opening:.3g} long."
        )
    if not len(np.setdiff1d(layout.boundary, layout.sealed)):
        raise ValueError(f"a door needs an outer side at least {shortest_opening:.3g} long.")


def _centres_within(cells: NDArray[Any], centroids: Floats) -> Floats:
    """Return the centroids, but for a bent cell the middle of the largest circle in it."""
    centres = centroids.copy()
    is_astray = ~shapely.contains_xy(shapely.buffer(cells, -_LEAST_ROOM), *centres.T)
    radii = shapely.maximum_inscribed_circle(cells[is_astray])  # lines from the middle outwards
    centres[is_astray] = shapely.get_coordinates(shapely.get_point(radii, 0))
    return centres


def _refuse_bent(layout: Layout) -> None:
    """Refuse a cell whose centre can't see all its sides: the solution's line would leave it."""
    ends = layout.vertices[layout.walls]
    chords = ends[:, 1] - ends[:, 0]
    # The first cell of a wall should lie to its right, and the second to its left.
    for side, sign in ((0, 1), (1, -1)):
        cells = layout.sides[:, side]
        is_behind = sign * cross(chords, layout.centres[cells] - ends[:, 0]) <= 0
        bent = cells[is_behind & (cells != OUTSIDE)]
        if len(bent):
            raise ValueError(
                f"polygon {bent[0]} is too bent: its middle can't see all its sides. Split it."
            )


def _polygons(polygons: Any) -> NDArray[Any]:
    """Check what the user gave, and return it as an array of shapely polygons."""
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


def _snapped_together(cells: NDArray[Any], period: float) -> NDArray[Any]:
    """Merge corners that nearly meet, and split each side where another cell's corner is on it."""
    points = shapely.points(shapely.get_coordinates(cells))
    near = shapely.STRtree(points).query(points, "dwithin", _SNAP)
    group = pieces(len(points), near.T)
    _, first_of_group = np.unique(group, return_index=True)
    corners = points[first_of_group]
    cells = shapely.set_coordinates(cells, shapely.get_coordinates(corners[group]))
    if period:
        # Round a wrap, the corners on one side split the walls on the other.
        own = shapely.get_coordinates(corners)
        copies = shapely.points(np.vstack((own - (period, 0), own + (period, 0))))
        duplicates, _ = shapely.STRtree(corners).query(copies, "dwithin", _SNAP)
        corners = np.append(corners, np.delete(copies, duplicates))
    cell, corner = shapely.STRtree(corners).query(cells, "dwithin", _SNAP)
    corners_on_each = shapely.multipoints(corners[corner], indices=cell)
    return np.asarray(shapely.snap(cells, corners_on_each, _SNAP))
