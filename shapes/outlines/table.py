"""Named outlines, as polygons about the origin with y pointing down."""

import math

import numpy as np

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.geometry.arcs import cross, nearest, norms
from mazesmith.core.geometry.heart import HEART
from mazesmith.core.layout import Layout
from mazesmith.shapes.outlines.animals import ANIMALS

_COVERED = 450  # cell areas in an outline of no given size


def regular(corners: int, turn: float = 0.0) -> Floats:
    """A regular polygon of radius 1 with a corner at the top, rotated by `turn` of a side."""
    angles = (np.arange(corners) + turn) * math.tau / corners
    return np.column_stack((np.sin(angles), -np.cos(angles)))


OUTLINES = {
    "hexagon": regular(6, 0.5),
    "triangle": regular(3),
    "diamond": regular(4),
    "circle": regular(360),
    "heart": HEART,
    "star": regular(10) * np.tile([1, 0.5], 5)[:, None],
    **ANIMALS,
}


def natural_size(name: str) -> tuple[float, float]:
    width, height = np.ptp(OUTLINES[name], axis=0) * _natural_scale(name)
    return float(width), float(height)


def natural_radius(name: str) -> float:
    return float(norms(OUTLINES[name]).max()) * _natural_scale(name)


def _natural_scale(name: str) -> float:
    corners = OUTLINES[name]
    return math.sqrt(2 * _COVERED / cross(corners, np.roll(corners, -1, axis=0)).sum())


def usual_width(corners: Floats) -> float:
    """Twice the area over the perimeter: the width of a long strip, or the radius of a disc."""
    following = np.roll(corners, -1, axis=0)
    return float(abs(cross(corners, following).sum()) / norms(following - corners).sum())


def fitted(name: str, layout: Layout) -> Floats:
    """The outline, as large as it can be inside the layout."""
    corners = OUTLINES[name]
    if layout.ringed:
        normals = layout.normals(layout.boundary)
        room = (normals * layout.midpoints(layout.boundary)).sum(axis=1)
        return np.asarray(corners * (room / (normals @ corners.T).max(axis=1)).min())
    low, high = layout.bounds
    scale = np.min((high - low) / np.ptp(corners, axis=0))
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    return np.asarray((corners - middle) * scale + (low + high) / 2)


def cells_within(layout: Layout, corners: Floats, inset: float = 0.0) -> Flags:
    """The cells whose centres are in the polygon, and always the one nearest its middle."""
    import shapely

    # Grown by a hair, so that centres on the line count the same on both sides of the shape.
    inside = shapely.contains_xy(shapely.Polygon(corners).buffer(1e-6 - inset), *layout.centres.T)
    inside[nearest(layout.centres, corners.mean(axis=0))] = True
    return np.asarray(inside)


def edge_on(layout: Layout, name: str) -> Floats:
    """Points along the outline, as it lies over the layout."""
    import shapely

    ring = shapely.LinearRing(fitted(name, layout))
    return np.asarray(shapely.get_coordinates(ring.segmentize(0.03)))
