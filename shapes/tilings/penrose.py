"""Penrose's thick and thin rhombs, by de Bruijn's pentagrid.

Five families of parallel lines cross the plane. Each crossing is one rhomb, whose corners are
sums of the five directions, counted by how many lines of each family lie before the crossing.
"""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import cross, nearest
from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import banded_positions, from_equal_polygons
from mazesmith.shapes.masks.islands import bridged
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

SIDE = 1.11  # makes the mean area of a rhomb 1

_ANGLES = np.arange(5) * math.tau / 5
_DIRECTIONS = np.column_stack((np.sin(_ANGLES), -np.cos(_ANGLES)))
_SHIFT = 0.2  # the same for each family, which gives five-fold symmetry about the middle
_SIDES_PER_UNIT = 2.5  # how much larger the tiling is than its pentagrid
_MARGIN = 4.0  # cell sizes of spare rhombs about the grid, from which bridges can be taken
_PARALLEL = 1e-9  # stands in for a step of 0, to save dividing by it


def penrose(grid: Grid) -> Layout:
    """Build a patch about the origin, of the rhombs whose centres lie within the grid."""
    half_size = np.array([grid.columns, grid.rows]) / 2
    reach = (half_size + _MARGIN) / (_SIDES_PER_UNIT * SIDE)
    rhombs = [_rhombs(j, k, reach) for j, k in combinations(range(5), 2)]
    patch = from_equal_polygons(np.concatenate(rhombs))
    inside = (np.abs(np.round(patch.centres, 6)) <= half_size).all(axis=1)
    inside[nearest(patch.centres, np.zeros(2))] = True  # however small the grid
    layout = keep_cells(patch, bridged(patch.graph, inside))
    return replace(layout, positions=banded_positions(layout.centres))


def _rhombs(j: int, k: int, reach: Floats) -> Floats:
    """Return the (n, 4, 2) rhombs where families j and k cross, within `reach` across and down."""
    if cross(_DIRECTIONS[j], _DIRECTIONS[k]) < 0:
        j, k = k, j  # so that the corners come out clockwise
    to_point = np.linalg.inv(_DIRECTIONS[[j, k]])  # from the numbers of two lines to their crossing
    crossings = _crossings(_DIRECTIONS[j], to_point, reach)
    points = (crossings - _SHIFT) @ to_point.T
    lines_before = np.ceil(points @ _DIRECTIONS.T + _SHIFT)  # (n, 5)
    lines_before[:, [j, k]] = crossings  # on the lines themselves, rounding could go either way
    first_corners = lines_before @ _DIRECTIONS
    rhomb = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) @ _DIRECTIONS[[j, k]]
    return np.asarray(SIDE * (first_corners[:, None] + rhomb))


def _crossings(direction: Floats, to_point: Floats, reach: Floats) -> Ints:
    """Find the (n, 2) numbers of the lines of two families that cross within `reach`.

    `direction` is that of the first family. Each of its lines is clipped to the box.
    """
    step = to_point[:, 1]  # from one crossing to the next along such a line
    step = np.where(np.abs(step) < _PARALLEL, _PARALLEL, step)
    outermost = math.ceil(np.abs(direction) @ reach)
    crossings = []
    for line in range(-outermost, outermost + 1):
        origin = to_point @ (line - _SHIFT, -_SHIFT)
        steps_to_sides = (np.array([-reach, reach]) - origin) / step
        enters = steps_to_sides.min(axis=0).max()
        leaves = steps_to_sides.max(axis=0).min()
        if enters < leaves:
            others = np.arange(math.ceil(enters), math.floor(leaves) + 1)
            crossings.append(np.column_stack((np.full(len(others), line), others)))
    return np.concatenate(crossings)


PENROSE = GridTiling(
    "rhombs in a pattern that never repeats",
    penrose,
    pitch=(1.0, 1.0),
    overhang=(2.2, 2.2),  # at most: half a thin rhomb on each side
    narrowest=SIDE * math.sin(math.pi / 5),
    ragged=0.8,
)
