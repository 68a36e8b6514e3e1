"""Flat-topped hexagons in staggered columns: odd columns stand half a cell lower."""

import math
from dataclasses import replace

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import banded_positions, from_corners, grid_positions, lattice
from mazesmith.shapes.outlines.table import cells_within, regular
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

SIDE = 1 / math.sqrt(3)  # so that a hexagon is one cell size high
COLUMN = 1.5 * SIDE  # from one column to the next


def hexagons(grid: Grid) -> Layout:
    """Build the tiling on a lattice of vertices, which has a line of them every half cell down."""
    columns, rows = grid.columns, grid.rows
    # Shifting every other vertex makes the zigzag that runs down between each two columns.
    vertices = lattice(np.arange(columns + 1) * COLUMN, np.arange(2 * rows + 2) / 2)
    vertices[0::2, 0::2, 0] += SIDE / 2
    vertices[1::2, 1::2, 0] += SIDE / 2

    positions = grid_positions(columns, rows)
    row, column = positions.T
    top_line = 2 * row + column % 2
    down = columns + 1  # from the number of a vertex to that of the one below it
    top_left = top_line * down + column
    clockwise = np.array([0, 1, down + 1, 2 * down + 1, 2 * down, down], np.int32)
    centres = np.column_stack((column * COLUMN + SIDE, (top_line + 1) / 2))
    return from_corners(vertices.reshape(-1, 2), top_left[:, None] + clockwise, centres, positions)


def _exact_outline(name: str, grid: Grid) -> Layout | None:
    """Cut a hexagon or a triangle whose sides are straight lines of cells."""
    count = min(grid.columns, grid.rows)
    square = grid._replace(columns=count, rows=count)
    if name == "hexagon":
        return _cut_hexagon(hexagons(square), count)
    if name == "triangle":
        return _cut_triangle(hexagons(square), count)
    return None


def _cut_hexagon(layout: Layout, count: int) -> Layout:
    """Keep the largest hexagon in a layout of `count` columns and rows."""
    radius = (count - 1) // 2
    middle = layout.centres[radius * count + radius]
    corners = middle + regular(6) * (radius + 0.2)  # a little beyond the outermost centres
    return keep_cells(layout, cells_within(layout, corners))


def _cut_triangle(layout: Layout, count: int) -> Layout:
    """Keep the largest triangle in a layout of `count` columns and rows."""
    column = layout.positions[:, 1]
    from_middle = np.abs(layout.centres[:, 1] - count / 2)
    layout = keep_cells(layout, from_middle < (count - column) / 2)
    # Columns of cells make a triangle that points right, so it is turned to stand upright.
    vertices = layout.vertices[:, ::-1] * (1, -1)
    centres = layout.centres[:, ::-1] * (1, -1)
    positions = banded_positions(centres, COLUMN)
    return replace(layout, vertices=vertices, centres=centres, positions=positions)


HEX = GridTiling(
    "hexagons in staggered columns",
    hexagons,
    pitch=(COLUMN, 1.0),
    overhang=(SIDE / 2, 0.5),
    wrap_step=2,
    narrowest=SIDE,
    exact_outline=_exact_outline,
)
