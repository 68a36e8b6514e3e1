"""Equilateral triangles that point up and down by turns. The top left one points up."""

import math

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Rng
from mazesmith.shapes.assemble import from_corners, grid_positions, lattice
from mazesmith.shapes.tiling import GridTiling

# A row of triangles is a corridor, so their height is the cell size.
HALF_SIDE = 1 / math.sqrt(3)


def triangles(columns: int, rows: int, rng: Rng) -> Layout:
    if columns == 1 and rows > 2:
        raise OptionError(
            f"--grid 1x{rows}: triangles in a single column touch only at their tips. "
            f"The nearest grid that works is 2x{rows}."
        )
    # Only every other point of this lattice is a corner.
    vertices = lattice(np.arange(columns + 2) * HALF_SIDE, np.arange(rows + 1.0))
    positions = grid_positions(columns, rows)
    row, column = positions.T
    points_down, down = (row + column) % 2, columns + 2
    clockwise = np.array([[1, down + 2, down], [0, 2, down + 1]], np.int32)
    corners = (row * down + column)[:, None] + clockwise.take(points_down, axis=0)
    centres = np.column_stack(((column + 1) * HALF_SIDE, row + (2 - points_down) / 3))
    return from_corners(vertices.reshape(-1, 2), corners, centres, positions)


TRIANGLE = GridTiling(
    "triangles that point up and down",
    triangles,
    pitch=(HALF_SIDE, 1.0),
    overhang=(HALF_SIDE, 0.0),
    wrap_step=2,
    narrowest=2 / 3,
)
