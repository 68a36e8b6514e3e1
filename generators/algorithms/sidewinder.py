"""Sidewinder: split each row into runs of cells, and open one way up from each run.

1. Go along each row, adding each cell to the current run.
2. Toss a coin. On heads, open the wall onward, so that the run goes on.
3. On tails, or at the row's end, open the wall above a random cell of the run, and start a new run.
4. Join any regions that are still apart. A plain rectangle has none.
"""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.rows import UP, Rows, edge_going, join_leftovers
from mazesmith.generators.steps import NOWHERE, join, wins_toss


@kernel
def sidewinder(graph: Graph, rng: Rng, weights: Ints, rows: Rows) -> Ints:
    """Carve runs along the rows, each with one way up. Return the opened edges."""
    opened = np.empty(graph.cells - 1, np.int32)
    leaders = np.arange(graph.cells, dtype=np.int32)
    count = 0
    ways_up = 0  # how many the current run has
    way_up = NOWHERE  # a random one of them, by reservoir sampling
    for cell in rows.order:
        up = edge_going(graph, rows, cell, UP, rng)  # 1. Add the cell to the run.
        if up != NOWHERE:
            ways_up += 1
            if below(ways_up, rng) == 0:
                way_up = up
        # 2. Go on. A run that has no way up yet can't end, which is why the top row is open.
        onward = rows.onward[cell]
        if onward != NOWHERE and (ways_up == 0 or wins_toss(weights, onward, way_up, rng)):
            count = join(graph, leaders, opened, count, onward)
        elif ways_up:  # 3. End the run.
            count = join(graph, leaders, opened, count, way_up)
            ways_up = 0
    return join_leftovers(graph, rows, leaders, opened, count)  # 4. Join the rest.
