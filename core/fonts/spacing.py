"""Spacing out the letters of a line, so that a tool can pass between them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Floats

_TOUCHING = 1e-3  # ems: letters that are nearer than this are joined by their script


def shifts_apart(letters: NDArray[Any], least_gap: float) -> Floats:
    """Return how far each letter moves to the right. Those that a script joins stay together.

    The letters are shapely polygons, and lengths are in ems.
    """
    import shapely

    lefts, _, rights, _ = shapely.bounds(letters).T
    order = np.argsort(lefts, kind="stable")
    shifts = np.zeros(len(letters))
    for place in range(1, len(order)):
        letter = order[place]
        earlier = order[:place]
        gap = shapely.distance(letters[letter], letters[earlier]).min()
        is_joined = gap < _TOUCHING or rights[letter] < rights[earlier].max()
        shifts[letter] = shifts[earlier[-1]]
        if not is_joined:
            shifts[letter] += max(least_gap - gap, 0)
    return shifts
