"""Penrose's thick and thin rhombs, by de Bruijn's pentagrid.

Five families of parallel lines cross the plane. Each crossing is one rhomb, whose corners are
sums of the five directions, counted by how many lines of each family lie before the crossing.
"""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.arcs import cross, norms
from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import banded_positions, from_equal_polygons
from mazesmith.shapes.masks.islands import bridged
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

SIDE = 1.11  # makes the mean area of a rhomb 1

_ANGLES = np.arange(5) * math.tau / 5
_DIRECTIONS = np.column_stack((np.sin(_ANGLES), -np.cos(_ANGLES)))
_SHIFT = 0.2  # the same for each family, which gives five-fold symmetry about the middle
_MARGIN = 4.0


def penrose(grid: Grid) -> Layout:
    half = np.array([grid.columns, grid.rows]) / 2
    # The tiling is 2.5 sides for each unit of the pentagrid.
    reach = (half + _MARGIN) / (2.5 * SIDE)
    patch = from_equal_polygons(
        np.concatenate([_rhombs(j, k, reach) for j, k in combinations(range(5), 2)])
    )
    inside = (np.abs(np.round(patch.centres, 6)) <= half).all(axis=1)
    inside[np.argmin(np.round(norms(patch.centres), 6))] = True
    layout = keep_cells(patch, bridged(patch.graph, inside))
    return replace(layout, positions=banded_positions(layout.centres))


def _rhombs(j: int, k: int, reach: Floats) -> Floats:
    """(n, 4, 2): the rhombs where families j and k cross, within `reach` each way."""
    if cross(_DIRECTIONS[j], _DIRECTIONS[k]) < 0:
        j, k = k, j
    to_point = np.linalg.inv(_DIRECTIONS[[j, k]])
    along = to_point[:, 1]  # from one crossing to the next, on a line of family j
    most = math.ceil(np.abs(_DIRECTIONS[j]) @ reach)
    lines = []
    for line in range(-most, most + 1):
        origin = to_point @ (line - _SHIFT, -_SHIFT)
        limits = (np.array([-reach, reach]) - origin) / np.where(np.abs(along) < 1e-9, 1e-9, along)
        first, last = limits.min(axis=0).max(), limits.max(axis=0).min()
        if first < last:
            steps = np.arange(math.ceil(first), math.floor(last) + 1)
            lines.append(np.column_stack((np.full(len(steps), line), steps)))
    crossings = np.concatenate(lines)
    before = np.ceil((crossings - _SHIFT) @ to_point.T @ _DIRECTIONS.T + _SHIFT)
    before[:, [j, k]] = crossings
    sides = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) @ _DIRECTIONS[[j, k]]
    return np.asarray(SIDE * ((before @ _DIRECTIONS)[:, None] + sides))


PENROSE = GridTiling(
    "rhombs in a pattern that never repeats",
    penrose,
    pitch=(1.0, 1.0),
    overhang=(2.2, 2.2),  # at most: half a thin rhomb on each side
    narrowest=SIDE * math.sin(math.pi / 5),
    ragged=0.8,
)
