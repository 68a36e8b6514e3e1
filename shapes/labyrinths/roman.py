"""The square labyrinth of Roman mosaics, which fills its four quarters one after another.

Each quarter has a lane that leads inward, and from there winds back out to the rim. The last leaves
a column free for the lane to the centre.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.shapes.assemble import from_equal_polygons, grid_positions
from mazesmith.shapes.regroup import regrouped

SMALLEST = 8  # cells across, which hold three circuits
_SMALLEST_CENTRE = 2

_Place = tuple[int, int]  # row and column


def roman(columns: int, rows: int, room: int | None = None) -> Layout:
    """Lay out a grid that is entered from below, with a centre of at least `room` cells across."""
    circuits = max((min(columns, rows) - max(room or 0, _SMALLEST_CENTRE)) // 2, 1)
    circuits -= 1 - circuits % 2  # an odd number ends at the next quarter
    path = [row * columns + column for row, column in _path(columns, rows, circuits)]

    positions = grid_positions(columns, rows)
    squares = positions[:, None, ::-1] + np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)])
    grid = from_equal_polygons(squares, positions)
    hub = rows // 2 * columns + columns // 2
    beyond = path[-1] - columns
    wanted = {frozenset(pair) for pair in pairwise([OUTSIDE, *path, beyond])}
    sealed = np.flatnonzero([frozenset(sides) not in wanted for sides in grid.sides.tolist()])

    centres = grid.centres.copy()
    centres[hub] = columns / 2, rows / 2
    becomes = np.full(grid.cells, hub)
    becomes[path] = path
    return regrouped(replace(grid, centres=centres, hub=hub, sealed=sealed), becomes)


def _path(columns: int, rows: int, circuits: int) -> list[_Place]:
    rings = [_quarters(columns, rows, depth) for depth in range(circuits)]
    path = []
    for quarter, arcs in enumerate(zip(*rings, strict=True)):
        path += [arc[0] for arc in arcs]
        for count, arc in enumerate(reversed(arcs)):
            own = arc[1:-1] if quarter == 3 else arc[1:]
            path += own[::-1] if count % 2 else own
    return path + [ring[-1][-1] for ring in rings]


def _quarters(columns: int, rows: int, depth: int) -> list[list[_Place]]:
    """List the cells so far in from the rim, clockwise from the bottom. Each begins at its lane."""
    bottom, right = rows - 1 - depth, columns - 1 - depth
    ring = [(bottom, column) for column in range(right, depth, -1)]
    ring += [(row, depth) for row in range(bottom, depth, -1)]
    ring += [(depth, column) for column in range(depth, right)]
    ring += [(row, right) for row in range(depth, bottom)]
    lanes = (
        (bottom, (columns - 1) // 2),
        ((rows - 1) // 2, depth),
        (depth, columns // 2),
        (rows // 2, right),
    )
    starts = [ring.index(lane) for lane in lanes]
    return [(ring + ring)[first:last] for first, last in pairwise([*starts, starts[0] + len(ring)])]
