"""Equilateral triangles that point up and down by turns. The top left one points up."""

import math

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import from_corners, grid_positions, lattice
from mazesmith.shapes.outlines.table import cells_within
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

# A row of triangles is a corridor, so their height is the cell size.
HALF_SIDE = 1 / math.sqrt(3)


def triangles(grid: Grid) -> Layout:
    columns, rows = grid.columns, grid.rows
    # Only every other point of this lattice is a corner.
    vertices = lattice(np.arange(columns + 2) * HALF_SIDE, np.arange(rows + 1.0))
    positions = grid_positions(columns, rows)
    row, column = positions.T
    points_down, down = (row + column) % 2, columns + 2
    clockwise = np.array([[1, down + 2, down], [0, 2, down + 1]], np.int32)
    corners = (row * down + column)[:, None] + clockwise.take(points_down, axis=0)
    centres = np.column_stack(((column + 1) * HALF_SIDE, row + (2 - points_down) / 3))
    return from_corners(vertices.reshape(-1, 2), corners, centres, positions)


def _exact_outline(name: str, grid: Grid) -> Layout | None:
    """Cut a triangle or a hexagon with its corners on vertices, which may take an extra column."""
    if name == "triangle":
        side = min(grid.rows, (grid.columns + 1) // 2)
        corners = np.array([(0, 0), (side, side), (-side, side)]) + np.array([side | 1, 0])
    elif name == "hexagon" and (side := min(grid.rows // 2, (grid.columns + 1) // 4)):
        unit = np.array([(-1, 0), (1, 0), (2, 1), (1, 2), (-1, 2), (-2, 1)])
        corners = unit * side + np.array([side + (side | 1), 0])
    else:
        return None
    layout = triangles(grid._replace(columns=grid.columns + 1))
    return keep_cells(layout, cells_within(layout, corners * (HALF_SIDE, 1)))


TRIANGLE = GridTiling(
    "triangles that point up and down",
    triangles,
    pitch=(HALF_SIDE, 1.0),
    overhang=(HALF_SIDE, 0.0),
    wrap_step=2,
    narrowest=2 / 3,
    exact_outline=_exact_outline,
)
