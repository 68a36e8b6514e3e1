"""Octagons and small squares, alternating like a chessboard."""

import math

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import from_equal_polygons, grid_positions
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

SIDE = 2 - math.sqrt(2)  # of both shapes, so that neighbours' centres are one cell size apart

# Corners as (x, y) from a cell's centre, clockwise from the top left.
_NEAR = SIDE / 2
_FAR = 1 - SIDE / 2
_OCTAGON = np.array(
    [
        (-_NEAR, -_FAR),
        (_NEAR, -_FAR),
        (_FAR, -_NEAR),
        (_FAR, _NEAR),
        (_NEAR, _FAR),
        (-_NEAR, _FAR),
        (-_FAR, _NEAR),
        (-_FAR, -_NEAR),
    ]
)
_SQUARE = np.array([(-_NEAR, -_NEAR), (_NEAR, -_NEAR), (_NEAR, _NEAR), (-_NEAR, _NEAR)])
# The square gives every corner twice, so that both shapes fit one array.
_SHAPES = np.array([_OCTAGON, _SQUARE.repeat(2, axis=0)])


def octagons(grid: Grid) -> Layout:
    """Build the tiling, with an octagon at the top left."""
    positions = grid_positions(grid.columns, grid.rows)
    row, column = positions.T
    centres = np.column_stack((column, row))
    return from_equal_polygons(centres[:, None] + _SHAPES[(row + column) % 2], positions)


OCTAGON = GridTiling(
    "octagons and squares",
    octagons,
    pitch=(1.0, 1.0),
    overhang=(1 - SIDE, 1 - SIDE),
    wrap_step=2,
    narrowest=SIDE,
)
