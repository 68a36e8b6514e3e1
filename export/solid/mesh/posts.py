"""Walls made by sweeping a post along their centre lines, which gives them shaped tops and ends.

A post is the corners of a convex solid that stands on 0, 0. A wall is the hull of two of them.
"""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.export.solid.mesh import relief

Placer = Callable[[Floats, Floats], Floats]  # a point of a line and a post give its corners there


def post(sides: int, levels: Sequence[tuple[float, float]]) -> Floats:
    """(corners, 3): for each half width and height, a polygon with flats across and upright."""
    unit = np.exp(1j * (np.arange(sides) + 0.5) * math.tau / sides) / math.cos(math.pi / sides)
    rings = [np.column_stack((unit.real * it, unit.imag * it, [z] * sides)) for it, z in levels]
    return np.round(np.vstack(rings), 9)


def shoulder(half: float, end: float, radius: float) -> list[tuple[float, float]]:
    """The levels that round a post's top; with a negative radius, its foot."""
    if not radius:
        return [(half, end)]
    inset = abs(radius)
    return [(half, end - radius), (half - 0.3 * inset, end - 0.3 * radius), (half - inset, end)]


def swept(lines: Iterable[Floats], corners: Floats, placed: Placer) -> Manifold:
    posts = ([placed(point, corners) for point in line] for line in lines)
    return relief.union(
        Manifold.hull_points(np.vstack(each[at : at + 2]))
        for each in posts
        for at in range(len(each) - 1)
    )
