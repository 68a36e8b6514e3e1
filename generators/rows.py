"""Rows for the algorithms that work row by row. Rings are rows, and so are bands of cells."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import array_helper, helper, kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.steps import NOWHERE, join

# The sign of a step from one row to another.
UP = -1
DOWN = 1


class Rows(NamedTuple):
    """A layout's cells, sorted into rows."""

    row: Ints  # (cells,): the row of each cell
    order: Ints  # the cells, row by row from the top, each row from left to right
    offsets: Ints  # where each row starts in `order`
    onward: Ints  # (cells,): the edge to the next cell in the row, or NOWHERE


def rows_of(graph: Graph, positions: Ints, rng: Rng) -> Rows:
    """Sort the cells into rows. A closed row is cut at a random place, so that no seam shows."""
    row = positions[:, 0].copy()
    row_then_column = row.astype(np.int64) << 32 | positions[:, 1]
    order = np.argsort(row_then_column, kind="stable").astype(np.int32)
    offsets = np.flatnonzero(np.diff(row[order], prepend=-1, append=-1))
    return Rows(row, order, offsets, _link_rows(graph, order, offsets, rng))


@kernel
def _link_rows(graph: Graph, order: Ints, offsets: Ints, rng: Rng) -> Ints:
    """Find each cell's onward edge, and rotate closed rows in `order` to begin after their cut."""
    onward = np.full(graph.cells, NOWHERE, np.int32)
    for index in range(len(offsets) - 1):
        cells = order[offsets[index] : offsets[index + 1]]
        gap = NOWHERE  # the last place in the row that has no edge onward
        for place in range(len(cells)):
            cell = cells[place]
            following = cells[(place + 1) % len(cells)]
            for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
                edge = graph.edge_ids[slot]
                # In a row of two cells, one edge must not lead onward from both.
                if graph.neighbours[slot] == following and edge != onward[following]:
                    onward[cell] = edge
            if onward[cell] == NOWHERE:
                gap = place
        if gap == NOWHERE:  # the row is closed
            gap = below(len(cells), rng)
            onward[cells[gap]] = NOWHERE
        cells[:] = np.concatenate((cells[gap + 1 :], cells[: gap + 1]))
    return onward


@helper
def edge_going(graph: Graph, rows: Rows, cell: int, direction: int, rng: Rng) -> int:
    """Choose a random edge from the cell that goes UP or DOWN to another row, or NOWHERE."""
    chosen = NOWHERE
    count = 0
    for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
        if (rows.row[graph.neighbours[slot]] - rows.row[cell]) * direction > 0:
            count += 1
            if count == 1 or below(count, rng) == 0:  # reservoir sampling
                chosen = graph.edge_ids[slot]
    return chosen


@array_helper
def join_leftovers(graph: Graph, rows: Rows, leaders: Ints, opened: Ints, count: int) -> Ints:
    """Link the regions that a row-by-row rule leaves apart, such as the two lobes of a heart.

    They are joined as high up as they meet, which keeps the maze's flow towards the top.
    """
    for cell in rows.order:
        if count == len(opened):
            break
        for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
            if rows.row[graph.neighbours[slot]] <= rows.row[cell]:
                count = join(graph, leaders, opened, count, graph.edge_ids[slot])
    return opened
