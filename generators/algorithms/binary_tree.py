"""Binary tree: open the wall either above each cell or onward along its row.

1. For each cell, find the way up and the way onward.
2. Open one of them: by a coin toss if it has both, or else the one it has.
3. Join any regions that are still apart. A plain rectangle has none.
"""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng
from mazesmith.generators.rows import UP, Rows, edge_going, join_leftovers
from mazesmith.generators.steps import NOWHERE, join, wins_toss


@kernel
def binary_tree(graph: Graph, rng: Rng, weights: Ints, rows: Rows) -> Ints:
    """Carve up or onward from each cell. Return the opened edges."""
    opened = np.empty(graph.cells - 1, np.int32)
    leaders = np.arange(graph.cells, dtype=np.int32)
    count = 0
    for cell in rows.order:
        up = edge_going(graph, rows, cell, UP, rng)  # 1. Find the two ways.
        onward = rows.onward[cell]
        # 2. Open one of them.
        if up != NOWHERE and (onward == NOWHERE or wins_toss(weights, up, onward, rng)):
            count = join(graph, leaders, opened, count, up)
        elif onward != NOWHERE:
            count = join(graph, leaders, opened, count, onward)
    return join_leftovers(graph, rows, leaders, opened, count)  # 3. Join the rest.
