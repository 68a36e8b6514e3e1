"""Recursive division: split the area with walls that each have one gap.

1. Cut the region in two, along a random row or column.
2. Cut each half in the same way, until no region can be cut.
3. Build a wall along each cut.
4. Open one random gap in each wall, or more if the outline splits a half into pieces.

The cuts are made on a plain lattice laid over the cells, so that they suit any layout.
"""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng, below, shuffled
from mazesmith.generators.steps import NOWHERE, join

# The last index of `cuts`: which of the two cuts beside a point of the lattice is meant.
_BELOW = 0
_RIGHT = 1


class Lattice(NamedTuple):
    """Rows and columns laid over the cells."""

    points: Ints  # (cells, 2): the row and column at which each cell lies
    column_widths: Floats  # (rows,): in row heights; rings narrow towards the centre


def division(graph: Graph, rng: Rng, lattice: Lattice, stretch: float) -> Ints:
    """Carve by division. Return the opened edges.

    The odds of a cut along the rows are multiplied by `stretch`.
    """
    rows, columns = (int(count) for count in lattice.points.max(axis=0) + 1)
    cuts = np.zeros((rows, columns, 2), np.int32)
    _divide(cuts, lattice.column_widths / stretch, rng)  # 1 and 2. Cut, and cut the halves.
    cut_of = _cut_of_edges(graph, lattice.points, cuts)  # 3. Build the walls.
    return _open_gaps(graph, cut_of, rows * columns, rng)  # 4. Open the gaps.


@kernel
def _divide(cuts: Ints, column_widths: Floats, rng: Rng) -> None:
    """Cut the lattice up, and fill `cuts` with the number of the cut beside each point."""
    regions = [(0, 0, cuts.shape[0], cuts.shape[1])]
    number = 0
    while regions:
        top, left, bottom, right = regions.pop()
        height = bottom - top - 1
        width = (right - left - 1) * column_widths[(top + bottom) // 2]
        if height + width == 0:
            continue
        if rng.random() * (height + width) < height:  # the longer side is the likelier to be cut
            row = top + 1 + below(bottom - top - 1, rng)
            cuts[row - 1, left:right, _BELOW] = number
            regions.append((row, left, bottom, right))
            regions.append((top, left, row, right))
        else:
            column = left + 1 + below(right - left - 1, rng)
            cuts[top:bottom, column - 1, _RIGHT] = number
            regions.append((top, column, bottom, right))
            regions.append((top, left, bottom, column))
        number += 1


@kernel
def _cut_of_edges(graph: Graph, points: Ints, cuts: Ints) -> Ints:
    """Find for each edge the first cut that separates its two cells."""
    after_every_cut = cuts.shape[0] * cuts.shape[1] - 1  # for two cells at one point
    cut_of = np.full(len(graph.edges), after_every_cut, np.int32)
    for edge in range(len(graph.edges)):
        a, b = graph.edges[edge, 0], graph.edges[edge, 1]
        row_a, column_a = points[a, 0], points[a, 1]
        row_b, column_b = points[b, 0], points[b, 1]
        for row in range(min(row_a, row_b), max(row_a, row_b)):
            cut_of[edge] = min(cut_of[edge], cuts[row, column_a, _BELOW])
        for column in range(min(column_a, column_b), max(column_a, column_b)):
            cut_of[edge] = min(cut_of[edge], cuts[row_b, column, _RIGHT])
    return cut_of


@kernel
def _open_gaps(graph: Graph, cut_of: Ints, cut_count: int, rng: Rng) -> Ints:
    """Open random edges of each cut, from the last cut to the first, until its sides are joined."""
    # The edges of each cut, as linked lists in random order.
    first = np.full(cut_count, NOWHERE, np.int32)
    following = np.empty(len(cut_of), np.int32)
    for edge in shuffled(len(cut_of), rng):
        following[edge] = first[cut_of[edge]]
        first[cut_of[edge]] = edge

    opened = np.empty(graph.cells - 1, np.int32)
    leaders = np.arange(graph.cells, dtype=np.int32)
    count = 0
    for cut in range(cut_count - 1, -1, -1):
        edge = first[cut]
        while edge != NOWHERE:
            count = join(graph, leaders, opened, count, edge)
            edge = following[edge]
    return opened[::-1].copy()  # in the order of the cuts
