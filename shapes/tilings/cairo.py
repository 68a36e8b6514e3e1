"""The Cairo tiling: pairs of pentagons that lie across and upright by turns."""

import math

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import from_equal_polygons, grid_positions
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

PAIR = math.sqrt(2)  # the side of the square that holds two cells

_PEAK = 0.25
_UPPER = np.array([-0.5 - 0.5j, -(0.5 + _PEAK) * 1j, 0.5 - 0.5j, 0.5 - _PEAK, _PEAK - 0.5])
# Upper and lower; left and right.
_PAIRS = np.array([[_UPPER, -_UPPER], [-1j * _UPPER, 1j * _UPPER]])


def pentagons(grid: Grid) -> Layout:
    positions = grid_positions(grid.columns, grid.rows)
    row, (pair, half) = positions[:, 0], np.divmod(positions[:, 1], 2)
    corners = PAIR * ((pair + 1j * row)[:, None] + _PAIRS[(row + pair + 1) % 2, half])
    return from_equal_polygons(np.stack((corners.real, corners.imag), axis=2), positions)


CAIRO = GridTiling(
    "pentagons in pairs",
    pentagons,
    pitch=(PAIR / 2, PAIR),
    overhang=(2 * _PEAK * PAIR, 2 * _PEAK * PAIR),
    wrap_step=4,
    narrowest=(1 - 2 * _PEAK) * PAIR,
)
