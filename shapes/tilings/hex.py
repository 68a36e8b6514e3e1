"""Flat-topped hexagons in staggered columns: odd columns stand half a cell lower."""

import math
from dataclasses import replace

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import banded_positions, from_corners, grid_positions, lattice
from mazesmith.shapes.outlines.table import cells_within, regular
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

SIDE = 1 / math.sqrt(3)
COLUMN = 1.5 * SIDE


def hexagons(grid: Grid) -> Layout:
    columns, rows = grid.columns, grid.rows
    # A zigzag of vertices runs down between each two columns, with one every half cell.
    vertices = lattice(np.arange(columns + 1) * COLUMN, np.arange(2 * rows + 2) / 2)
    vertices[0::2, 0::2, 0] += SIDE / 2
    vertices[1::2, 1::2, 0] += SIDE / 2
    positions = grid_positions(columns, rows)
    row, column = positions.T
    level, down = 2 * row + column % 2, columns + 1
    clockwise = np.array([0, 1, down + 1, 2 * down + 1, 2 * down, down], np.int32)
    corners = (level * down + column)[:, None] + clockwise
    centres = np.column_stack((column * COLUMN + SIDE, (level + 1) / 2))
    return from_corners(vertices.reshape(-1, 2), corners, centres, positions)


def _exact_outline(name: str, grid: Grid) -> Layout | None:
    """Cut a hexagon or a triangle whose sides are straight lines of cells."""
    count = min(grid.columns, grid.rows)
    if name == "hexagon":
        radius = (count - 1) // 2
        layout = hexagons(grid._replace(columns=count, rows=count))
        corners = layout.centres[radius * count + radius] + regular(6) * (radius + 0.2)
        return keep_cells(layout, cells_within(layout, corners))
    if name == "triangle":
        # Columns of cells make a triangle that points right, so it is turned to stand upright.
        layout = hexagons(grid._replace(columns=count, rows=count))
        column, y = layout.positions[:, 1], layout.centres[:, 1]
        layout = keep_cells(layout, np.abs(y - count / 2) < (count - column) / 2)
        vertices, centres = (xy[:, ::-1] * (1, -1) for xy in (layout.vertices, layout.centres))
        positions = banded_positions(centres, COLUMN)
        return replace(layout, vertices=vertices, centres=centres, positions=positions)
    return None


HEX = GridTiling(
    "hexagons in staggered columns",
    hexagons,
    pitch=(COLUMN, 1.0),
    overhang=(SIDE / 2, 0.5),
    wrap_step=2,
    narrowest=SIDE,
    exact_outline=_exact_outline,
)
