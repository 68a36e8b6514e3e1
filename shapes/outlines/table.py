"""Named outlines, as polygons about the origin with y pointing down."""

import math

import numpy as np

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.geometry.arcs import cross, nearest, norms
from mazesmith.core.geometry.heart import HEART
from mazesmith.core.layout import Layout
from mazesmith.core.pictures.names import SUBJECTS
from mazesmith.shapes.outlines.side_views import ANIMALS, FINER

_USUAL_AREA = 450  # cell areas in an outline of no given size: about as many as a plain maze has
_EDGE_SPACING = 0.03  # cell sizes between the points that a smooth border is pulled to


def regular(corners: int, turn: float = 0.0) -> Floats:
    """Return a regular polygon of radius 1 with a corner at the top, turned by `turn` of a side."""
    angles = (np.arange(corners) + turn) * math.tau / corners
    return np.column_stack((np.sin(angles), -np.cos(angles)))


_DRAWN: dict[str, Floats] = {
    "hexagon": regular(6, 0.5),
    "triangle": regular(3),
    "diamond": regular(4),
    "circle": regular(360),
    "heart": HEART,
    "star": regular(10) * np.tile([1, 0.5], 5)[:, None],  # every other corner is half way in
    **ANIMALS,
    **FINER,
}
OUTLINES = (*_DRAWN, *(name for name in SUBJECTS if name not in _DRAWN))


def is_detailed(name: str) -> bool:
    """Tell whether an outline is that of a picture, and was not drawn for cells to follow."""
    return name in SUBJECTS and name not in ANIMALS


def corners_of(name: str) -> Floats:
    if name in _DRAWN:
        return _DRAWN[name]
    from mazesmith.core.pictures.built_in import outline

    return outline(name)


def natural_size(name: str) -> tuple[float, float]:
    """Return the outline's width and height, in cell sizes, when no size is given."""
    width, height = np.ptp(corners_of(name), axis=0) * _natural_scale(name)
    return float(width), float(height)


def natural_radius(name: str) -> float:
    """Return how far the outline then reaches from the origin."""
    return float(norms(corners_of(name)).max()) * _natural_scale(name)


def _natural_scale(name: str) -> float:
    """Return the scale that gives the outline its usual area."""
    corners = corners_of(name)
    area = cross(corners, np.roll(corners, -1, axis=0)).sum() / 2
    return math.sqrt(_USUAL_AREA / area)


def fitted(name: str, layout: Layout) -> Floats:
    """Return the outline's corners, scaled and moved to be as large as fits in the layout."""
    corners = corners_of(name)
    if layout.ringed:
        # Towards each outer wall: how far away that is, and how far the outline reaches.
        normals = layout.normals(layout.boundary)
        room = (normals * layout.midpoints(layout.boundary)).sum(axis=1)
        reach = (normals @ corners.T).max(axis=1)
        return np.asarray(corners * (room / reach).min())
    low, high = layout.bounds
    scale = np.min((high - low) / np.ptp(corners, axis=0))
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    return np.asarray((corners - middle) * scale + (low + high) / 2)


def cells_within(layout: Layout, corners: Floats, inset: float = 0.0) -> Flags:
    """Find the cells whose centres are so deep in the polygon, and the one nearest its middle."""
    import shapely

    # Grown by a hair, so that centres on the line count the same on both sides of the shape.
    polygon = shapely.Polygon(corners).buffer(1e-6 - inset)
    inside = shapely.contains_xy(polygon, *layout.centres.T)
    inside[nearest(layout.centres, corners.mean(axis=0))] = True
    return np.asarray(inside)


def edge_on(layout: Layout, name: str) -> Floats:
    """Return points along the outline, as it lies over the layout."""
    import shapely

    ring = shapely.LinearRing(fitted(name, layout))
    return np.asarray(shapely.get_coordinates(ring.segmentize(_EDGE_SPACING)))
