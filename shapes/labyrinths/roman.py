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


def roman(across: int, room: int | None = None) -> Layout:
    """Lay out a square of so many cells, entered from below, with a centre of at least `room`."""
    circuits = max((across - max(room or 0, _SMALLEST_CENTRE)) // 2, 1)
    circuits -= 1 - circuits % 2  # an odd number ends at the next quarter
    path = [row * across + column for row, column in _path(across, circuits)]

    positions = grid_positions(across, across)
    squares = positions[:, None, ::-1] + np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)])
    grid = from_equal_polygons(squares, positions)
    hub = across // 2 * (across + 1)
    beyond = path[-1] - across
    wanted = {frozenset(pair) for pair in pairwise([OUTSIDE, *path, beyond])}
    is_sealed = [frozenset(sides) not in wanted for sides in grid.sides.tolist()]

    centres = grid.centres.copy()
    centres[hub] = across / 2
    becomes = np.full(grid.cells, hub)
    becomes[path] = path
    return regrouped(
        replace(grid, centres=centres, hub=hub, sealed=np.flatnonzero(is_sealed)), becomes
    )


def _path(across: int, circuits: int) -> list[_Place]:
    rings = [_ring(across, depth) for depth in range(circuits)]
    path = []
    for quarter in range(4):
        arcs = [ring[quarter * len(ring) // 4 : (quarter + 1) * len(ring) // 4] for ring in rings]
        path += [arc[0] for arc in arcs]
        for count, arc in enumerate(reversed(arcs)):
            own = arc[1:-1] if quarter == 3 else arc[1:]
            path += own[::-1] if count % 2 else own
    return path + [ring[-1] for ring in rings]


def _ring(across: int, depth: int) -> list[_Place]:
    """List the cells so far in from the rim, clockwise from the lane at the bottom."""
    last = across - 1 - depth
    side = [(last, column) for column in range(last, depth, -1)]
    cells = []
    for _ in range(4):
        cells += side
        side = [(column, across - 1 - row) for row, column in side]
    first = cells.index((last, (across - 1) // 2))
    return cells[first:] + cells[:first]
