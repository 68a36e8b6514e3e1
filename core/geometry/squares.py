"""Mazes of square cells, seen as arrays of rows and columns."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.layout import Layout


class WallGrid(NamedTuple):
    """Whether each wall stands, those of the border included."""

    across: Flags  # (rows + 1, columns): the wall above each cell, then the bottom
    upright: Flags  # (rows, columns + 1): the wall left of each cell, then the right side


def wall_places(layout: Layout) -> tuple[Flags, Ints, Ints]:
    """Place each wall of a layout of unit squares in a `WallGrid`.

    Returns whether it is upright, its row, and its column.
    """
    first = layout.vertices.take(layout.walls[:, 0], axis=0)
    second = layout.vertices.take(layout.walls[:, 1], axis=0)
    column, row = np.rint(np.minimum(first, second) - layout.bounds[0]).astype(np.int32).T
    is_upright = np.abs(first[:, 0] - second[:, 0]) < 0.5
    return is_upright, row, column
