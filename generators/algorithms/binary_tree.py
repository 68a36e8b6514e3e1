"""Binary tree: from each cell, open the way either up or onward along its row."""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng
from mazesmith.generators.rows import Rows, edge_across, join_leftovers
from mazesmith.generators.steps import NOWHERE, join, prefers


@kernel
def binary_tree(graph: Graph, rng: Rng, weights: Ints, rows: Rows) -> Ints:
    opened = np.empty(graph.cells - 1, np.int32)
    leaders = np.arange(graph.cells, dtype=np.int32)
    count = 0
    for cell in rows.order:
        edge, up = rows.onward[cell], edge_across(graph, rows, cell, -1, rng)
        if edge == NOWHERE or (up != NOWHERE and prefers(weights, up, edge, rng)):
            edge = up
        if edge != NOWHERE:
            count = join(graph, leaders, opened, count, edge)
    return join_leftovers(graph, rows, leaders, opened, count)
