"""Octagons and small squares, alternating like a chessboard."""

import math

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import from_equal_polygons, grid_positions
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

SIDE = 2 - math.sqrt(2)

_NEAR, _FAR = SIDE / 2, 1 - SIDE / 2
_QUARTER = np.array([[-_NEAR - 1j * _FAR, _NEAR - 1j * _FAR], [_NEAR - 1j * _NEAR] * 2])
# An octagon, and a square with every corner given twice.
_OUTLINES = np.hstack([_QUARTER * 1j**turn for turn in range(4)])


def octagons(grid: Grid) -> Layout:
    positions = grid_positions(grid.columns, grid.rows)
    row, column = positions.T
    corners = (column + 1j * row)[:, None] + _OUTLINES[(row + column) % 2]
    return from_equal_polygons(np.stack((corners.real, corners.imag), axis=2), positions)


OCTAGON = GridTiling(
    "octagons and squares",
    octagons,
    pitch=(1.0, 1.0),
    overhang=(1 - SIDE, 1 - SIDE),
    wrap_step=2,
    narrowest=SIDE,
)
