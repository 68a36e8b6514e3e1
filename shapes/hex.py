"""Flat-topped hexagons in staggered columns: odd columns stand half a cell lower."""

import math

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Rng
from mazesmith.shapes.assemble import from_corners, grid_positions, lattice
from mazesmith.shapes.tiling import GridTiling

SIDE = 1 / math.sqrt(3)
COLUMN = 1.5 * SIDE


def hexagons(columns: int, rows: int, rng: Rng) -> Layout:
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


HEX = GridTiling(
    "hexagons in staggered columns",
    hexagons,
    pitch=(COLUMN, 1.0),
    overhang=(SIDE / 2, 0.5),
    wrap_step=2,
    narrowest=SIDE,
)
