"""Sidewinder: cut each row into runs, and open the way up from one random cell of each run."""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.rows import Rows, edge_across, join_leftovers
from mazesmith.generators.steps import NOWHERE, join, prefers


@kernel
def sidewinder(graph: Graph, rng: Rng, weights: Ints, rows: Rows) -> Ints:
    opened = np.empty(graph.cells - 1, np.int32)
    leaders = np.arange(graph.cells, dtype=np.int32)
    count = ways_up = 0
    way_up = NOWHERE
    for cell in rows.order:
        onward, up = rows.onward[cell], edge_across(graph, rows, cell, -1, rng)
        if up != NOWHERE:
            ways_up += 1
            if below(ways_up, rng) == 0:
                way_up = up
        # A run that has no way up yet can't end, which is why the top row is open.
        if onward != NOWHERE and (ways_up == 0 or prefers(weights, onward, way_up, rng)):
            count = join(graph, leaders, opened, count, onward)
        elif ways_up:
            count = join(graph, leaders, opened, count, way_up)
            ways_up = 0
    return join_leftovers(graph, rows, leaders, opened, count)
