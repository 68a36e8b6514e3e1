"""Square cells."""

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import from_corners, grid_positions, lattice
from mazesmith.shapes.tilings.tiling import GridTiling


def square_grid(columns: int, rows: int) -> Layout:
    vertices = lattice(np.arange(columns + 1.0), np.arange(rows + 1.0))
    at = np.arange((rows + 1) * (columns + 1), dtype=np.int32).reshape(rows + 1, -1)
    corners = np.stack((at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[1:, :-1]), axis=-1)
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
