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
    """Build the tiling on a lattice half a side apart, of which every other point is a corner."""
    columns, rows = grid.columns, grid.rows
    vertices = lattice(np.arange(columns + 2) * HALF_SIDE, np.arange(rows + 1.0))
    positions = grid_positions(columns, rows)
    row, column = positions.T
    points_down = (row + column) % 2
    down = columns + 2  # from the number of a point to that of the one below it
    top_left = row * down + column  # of the box about the triangle
    upward = [1, down + 2, down]
    downward = [0, 2, down + 1]
    corners = top_left[:, None] + np.array([upward, downward], np.int32).take(points_down, axis=0)
    # A centre lies a third of the way from the base to the tip.
    centres = np.column_stack(((column + 1) * HALF_SIDE, row + (2 - points_down) / 3))
    return from_corners(vertices.reshape(-1, 2), corners, centres, positions)


def _exact_outline(name: str, grid: Grid) -> Layout | None:
    """Cut a triangle or a hexagon with its corners on vertices, which may take an extra column.

    Here x counts half sides. Along the top only an odd x is a vertex, which `| 1` rounds up to.
    """
    if name == "triangle":
        side = min(grid.rows, (grid.columns + 1) // 2)
        unit = np.array([(0, 0), (1, 1), (-1, 1)])
        middle = side | 1
    elif name == "hexagon":
        side = min(grid.rows // 2, (grid.columns + 1) // 4)
        unit = np.array([(-1, 0), (1, 0), (2, 1), (1, 2), (-1, 2), (-2, 1)])
        middle = side + (side | 1)
    else:
        return None
    if side == 0:
        return None
    corners = unit * side + np.array([middle, 0])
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
