"""Eller: row by row, join some neighbours in different sets, then take every set down a row."""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph, leader_of
from mazesmith.core.kernel import helper, kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.rows import Rows, edge_across, join_leftovers
from mazesmith.generators.steps import HEAVIEST, NOWHERE, join


@kernel
def eller(graph: Graph, rng: Rng, weights: Ints, rows: Rows) -> Ints:
    opened = np.empty(graph.cells - 1, np.int32)
    leaders = np.arange(graph.cells, dtype=np.int32)
    down = np.empty(graph.cells, np.int32)
    # For each set, at its leader: how many ways down it has in this row, and a random one of them.
    ways_down = np.zeros(graph.cells, np.int32)
    sure_way = np.empty(graph.cells, np.int32)
    count = 0
    for index in range(len(rows.offsets) - 1):
        row = rows.order[rows.offsets[index] : rows.offsets[index + 1]]
        for cell in row:
            down[cell] = edge_across(graph, rows, cell, 1, rng)
            if rows.onward[cell] != NOWHERE and _toss(weights, rows.onward[cell], rng):
                count = join(graph, leaders, opened, count, rows.onward[cell])
        _count_ways_down(row, leaders, down, ways_down, sure_way, rng)

        # A set with no way down must join its neighbour. In the last row that is all of them.
        for place in range(len(row) - 1):
            a, b = leader_of(leaders, row[place]), leader_of(leaders, row[place + 1])
            if rows.onward[row[place]] != NOWHERE and min(ways_down[a], ways_down[b]) == 0:
                count = join(graph, leaders, opened, count, rows.onward[row[place]])
                luckier = a if ways_down[a] else b
                ways_down[min(a, b)], sure_way[min(a, b)] = ways_down[luckier], sure_way[luckier]

        goes_down = np.zeros(len(row), np.bool_)
        for place, cell in enumerate(row):
            if down[cell] != NOWHERE:
                is_sure = down[cell] == sure_way[leader_of(leaders, cell)]
                goes_down[place] = is_sure or (
                    _toss(weights, down[cell], rng) and below(2, rng) == 0
                )
        for cell in row[goes_down]:
            count = join(graph, leaders, opened, count, down[cell])
    return join_leftovers(graph, rows, leaders, opened, count)


@helper
def _count_ways_down(
    row: Ints, leaders: Ints, down: Ints, ways_down: Ints, sure_way: Ints, rng: Rng
) -> None:
    for cell in row:
        ways_down[leader_of(leaders, cell)] = 0
    for cell in row:
        if down[cell] != NOWHERE:
            leader = leader_of(leaders, cell)
            ways_down[leader] += 1
            if below(ways_down[leader], rng) == 0:
                sure_way[leader] = down[cell]


@helper
def _toss(weights: Ints, edge: int, rng: Rng) -> bool:
    """Even odds, unless there is a bias."""
    return bool(below(HEAVIEST + 1, rng) < weights[edge]) if len(weights) else below(2, rng) == 0
