"""Square cells."""

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import from_corners, grid_positions, lattice
from mazesmith.shapes.tilings.tiling import GridTiling


def square_grid(columns: int, rows: int) -> Layout:
    """Build a rectangle of unit squares, numbered row by row from the top left."""
    vertices = lattice(np.arange(columns + 1.0), np.arange(rows + 1.0))
    numbers = np.arange((rows + 1) * (columns + 1), dtype=np.int32).reshape(rows + 1, -1)
    top, bottom = numbers[:-1], numbers[1:]
    corners = np.stack((top[:, :-1], top[:, 1:], bottom[:, 1:], bottom[:, :-1]), axis=-1)
    centres = vertices[:-1, :-1] + 0.5
    return from_corners(
        vertices.reshape(-1, 2),
        corners.reshape(-1, 4),
        centres.reshape(-1, 2),
        grid_positions(columns, rows),
    )


SQUARE = GridTiling(
    "square cells",
    lambda grid: square_grid(grid.columns, grid.rows),
    pitch=(1.0, 1.0),
    wrap_step=1,
    square_cells=True,
)
