"""How a net of six unit squares folds into the cube from -1 to 1.

top
front  right  back  left
bottom
"""

import numpy as np

from mazesmith.core.arrays import Floats

# By each face's column and row: its right, its up and its outward direction.
NET = {
    (0, 0): ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    (0, 1): ((1, 0, 0), (0, 0, 1), (0, -1, 0)),
    (1, 1): ((0, 1, 0), (0, 0, 1), (1, 0, 0)),
    (2, 1): ((-1, 0, 0), (0, 0, 1), (0, 1, 0)),
    (3, 1): ((0, -1, 0), (0, 0, 1), (-1, 0, 0)),
    (0, 2): ((1, 0, 0), (0, -1, 0), (0, 0, -1)),
}


def on_cube(points: Floats, inside: Floats) -> Floats:
    """Fold points of the net onto the cube. For each, `inside` is a point within its face."""
    corners = np.floor(inside).astype(np.int64)
    axes = np.array([NET[column, row] for column, row in corners.tolist()])
    right_and_up = (2 * (points - corners) - 1) * (1, -1)  # from the middle of the face
    local = np.column_stack((right_and_up, np.ones(len(points))))
    return np.asarray(np.einsum("nk,nkj->nj", local, axes))
