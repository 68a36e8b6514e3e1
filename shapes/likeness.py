"""Judging whether a layout's cells still show the shape that they were cut to."""

from collections.abc import Callable

import numpy as np

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.core.messages import Message

MOST_CELLS_JUDGED = 400  # more than these show any shape that is not made of hairlines
_SAMPLES = 120  # along each side

# These were set by looking at a house and five outlines, each on eight small layouts.
_LEAST_OVERLAP = 0.855  # intersection over union
_NOTABLE_HOLLOWS = 0.04  # of the convex hull: with less, a shape is as good as convex
_MOST_HOLLOWS_FILLED = 0.45


def is_lost(layout: Layout, is_in_shape: Callable[[Floats], Flags], bounds: Floats) -> bool:
    """Tell whether the cells overlap the shape too little, or fill its bays and holes.

    `is_in_shape` takes (n, 2) points of the layout, and `bounds` is the box round the shape.
    """
    import shapely

    low = np.minimum(layout.bounds[0], bounds[0])
    high = np.maximum(layout.bounds[1], bounds[1])
    shares = (np.arange(_SAMPLES) + 0.5) / _SAMPLES
    points = low + np.stack(np.meshgrid(shares, shares), axis=2).reshape(-1, 2) * (high - low)

    outer = np.flatnonzero(layout.sides[:, 1] == OUTSIDE)
    tails, heads = layout.vertices[layout.walls[outer].T]
    rim = shapely.linestrings(np.stack((tails, layout.midpoints(outer), heads), axis=1))
    in_cells = shapely.contains_xy(shapely.build_area(shapely.multilinestrings(rim)), *points.T)
    in_shape = is_in_shape(points)
    if np.sum(in_cells & in_shape) < _LEAST_OVERLAP * np.sum(in_cells | in_shape):
        return True

    in_hull = shapely.contains_xy(shapely.multipoints(points[in_shape]).convex_hull, *points.T)
    in_hollow = in_hull & ~in_shape
    if in_hollow.sum() <= _NOTABLE_HOLLOWS * in_hull.sum():
        return False
    return bool(in_cells[in_hollow].mean() > _MOST_HOLLOWS_FILLED)


def lost_note(name: str, may_be_exact: bool) -> str:
    """Return the note for a shape that is lost."""
    cure = "Give more, or --border=exact." if may_be_exact else "Give more, or a larger size."
    return Message(f"The shape of {{}} is lost in so few cells. {cure}", name)
