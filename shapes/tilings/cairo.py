r"""The Cairo tiling: pairs of pentagons that lie across and upright by turns.

Think of a chessboard whose squares each hold a pair of cells. On half of the squares one cell lies
above the other, and on the rest they stand side by side. Each cell's peak pokes into the next
square, where it fills the notch between that pair:

          1
        /   \
      0       2         the upper cell of a pair, with its corners in clockwise order
       \     /
        4---3           the middle of the square is half way from 4 to 3
       /     \
      +       +         the lower cell
        \   /
          +
"""

import math

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import from_equal_polygons, grid_positions
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

_SQUARE = math.sqrt(2)  # cell sizes: the side of a square, so that each of its two cells has area 1
_PEAK = 0.25  # of that side: how far a peak sticks out of its square, and a notch goes in

# Corners as (x, y) from the middle of a square of side 1, with y pointing down.
_UPPER = np.array(
    [(-0.5, -0.5), (0, -0.5 - _PEAK), (0.5, -0.5), (0.5 - _PEAK, 0), (_PEAK - 0.5, 0)]
)
_LOWER = -_UPPER  # a half turn
_LEFT = _UPPER[:, ::-1] * (1, -1)  # a quarter turn anticlockwise: (x, y) goes to (y, -x)
_RIGHT = -_LEFT
_PAIRS = np.array([[_LEFT, _RIGHT], [_UPPER, _LOWER]])  # by the square's colour, then by the cell


def pentagons(grid: Grid) -> Layout:
    """Build the tiling. Each square takes two columns of the grid, one for each of its cells."""
    positions = grid_positions(grid.columns, grid.rows)
    row, column = positions.T
    square_in_row, cell_in_pair = np.divmod(column, 2)
    colour = (row + square_in_row) % 2
    middles = np.column_stack((square_in_row, row))
    corners = middles[:, None] + _PAIRS[colour, cell_in_pair]  # (cells, 5, 2)
    return from_equal_polygons(_SQUARE * corners, positions)


CAIRO = GridTiling(
    summary="pentagons in pairs",
    build=pentagons,
    pitch=(_SQUARE / 2, _SQUARE),  # two columns to a square, and one row
    overhang=(2 * _PEAK * _SQUARE, 2 * _PEAK * _SQUARE),  # a peak on either side
    wrap_step=4,  # the pattern repeats after two squares
    narrowest=(1 - 2 * _PEAK) * _SQUARE,  # the wall within a pair
)
