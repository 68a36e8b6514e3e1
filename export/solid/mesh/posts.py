"""Walls made by sweeping a post along their centre lines, which gives them shaped tops and ends.

A post is the corners of a convex solid that stands on x = y = 0. A straight piece of wall is the
convex hull of two of them.
"""

import math
from collections.abc import Sequence

import numpy as np

from mazesmith.core.arrays import Floats

_ARC_MIDDLE = 0.3  # radii from a square corner to the middle of its rounding: about 1 - cos 45°


def post(sides: int, levels: Sequence[tuple[float, float]]) -> Floats:
    """Return the (n, 3) corners of a post: a regular polygon for each half width and height.

    The half width is to the middle of a side. With a multiple of four sides, a side faces each way
    along x and along y.
    """
    directions = np.exp(1j * (np.arange(sides) + 0.5) * math.tau / sides)  # as x + iy
    unit_corners = directions / math.cos(math.pi / sides)
    polygons = [
        np.column_stack((unit_corners.real * half, unit_corners.imag * half, np.full(sides, z)))
        for half, z in levels
    ]
    return np.round(np.vstack(polygons), 9)  # so that corners in line are exactly so


def shoulder(half: float, end: float, radius: float) -> list[tuple[float, float]]:
    """Return the half widths and heights that round off a post's top at z = `end`, for `post`.

    A negative radius rounds off its foot instead, and 0 leaves the end square.
    """
    if not radius:
        return [(half, end)]
    inset = abs(radius)
    return [
        (half, end - radius),
        (half - _ARC_MIDDLE * inset, end - _ARC_MIDDLE * radius),
        (half - inset, end),
    ]
