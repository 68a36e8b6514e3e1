"""Eller: carve one row at a time, keeping track of which cells are already connected.

1. Put each cell in a set of its own. Then do 2 to 4 for each row, from the top.
2. At random, join neighbours in the row that are in different sets.
3. Choose one way down for each set. A set that has none, as in the last row, joins its neighbour.
4. Open the chosen ways down, and some others at random.
5. Join any regions that are still apart. A plain rectangle has none.
"""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph, leader_of
from mazesmith.core.kernel import array_helper, helper, kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.rows import DOWN, Rows, edge_going, join_leftovers
from mazesmith.generators.steps import HEAVIEST, NOWHERE, join


@kernel
def eller(graph: Graph, rng: Rng, weights: Ints, rows: Rows) -> Ints:
    """Carve row by row, with a union-find forest of the sets. Return the opened edges."""
    opened = np.empty(graph.cells - 1, np.int32)
    leaders = np.arange(graph.cells, dtype=np.int32)  # 1. One set for each cell.
    down = np.empty(graph.cells, np.int32)  # each cell's way down
    chosen = np.empty(graph.cells, np.int32)  # each set's way down, kept at its leader
    tally = np.empty(graph.cells, np.int32)  # working space for _choose_ways_down
    count = 0
    for index in range(len(rows.offsets) - 1):
        row = rows.order[rows.offsets[index] : rows.offsets[index + 1]]
        for cell in row:  # 2. Join neighbours at random.
            down[cell] = edge_going(graph, rows, cell, DOWN, rng)
            if rows.onward[cell] != NOWHERE and _toss(weights, rows.onward[cell], rng):
                count = join(graph, leaders, opened, count, rows.onward[cell])
        _choose_ways_down(row, leaders, down, chosen, tally, rng)  # 3. A way down for each set.
        for place in range(len(row) - 1):  # A set with none joins its neighbour.
            onward = rows.onward[row[place]]
            left = leader_of(leaders, row[place])
            right = leader_of(leaders, row[place + 1])
            if onward != NOWHERE and NOWHERE in (chosen[left], chosen[right]):
                count = join(graph, leaders, opened, count, onward)
                way_down = max(chosen[left], chosen[right])  # whichever is not NOWHERE
                chosen[left] = chosen[right] = way_down
        for cell in _cells_going_down(row, leaders, down, chosen, weights, rng):  # 4. Go down.
            count = join(graph, leaders, opened, count, down[cell])
    return join_leftovers(graph, rows, leaders, opened, count)  # 5. Join the rest.


@helper
def _choose_ways_down(
    row: Ints, leaders: Ints, down: Ints, chosen: Ints, tally: Ints, rng: Rng
) -> None:
    """Set `chosen` to a random way down for each set in the row, or to NOWHERE if it has none."""
    for cell in row:
        leader = leader_of(leaders, cell)
        chosen[leader] = NOWHERE
        tally[leader] = 0
    for cell in row:
        if down[cell] != NOWHERE:
            leader = leader_of(leaders, cell)
            tally[leader] += 1
            if below(tally[leader], rng) == 0:  # reservoir sampling: the nth wins once in n times
                chosen[leader] = down[cell]


@array_helper
def _cells_going_down(
    row: Ints, leaders: Ints, down: Ints, chosen: Ints, weights: Ints, rng: Rng
) -> Ints:
    """Return the cells whose way down was chosen, and about a quarter of the others with one."""
    goes_down = np.zeros(len(row), np.bool_)
    for place, cell in enumerate(row):
        if down[cell] != NOWHERE:
            is_chosen = down[cell] == chosen[leader_of(leaders, cell)]
            goes_down[place] = is_chosen or (_toss(weights, down[cell], rng) and below(2, rng) == 0)
    return row[goes_down]


@helper
def _toss(weights: Ints, edge: int, rng: Rng) -> bool:
    """Toss a coin for whether to open an edge. A bias loads the coin."""
    if len(weights) == 0:
        return below(2, rng) == 0
    return bool(below(HEAVIEST + 1, rng) < weights[edge])
