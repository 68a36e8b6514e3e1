"""The recursive backtracker: walk to unvisited cells at random, and back up when there are none."""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.steps import NOWHERE, random_slot


@kernel
def backtracker(graph: Graph, rng: Rng, weights: Ints) -> Ints:
    opened = np.empty(graph.cells - 1, np.int32)
    visited = np.zeros(graph.cells, np.bool_)
    trail = np.empty(graph.cells, np.int32)
    trail[0] = below(graph.cells, rng)
    visited[trail[0]] = True
    depth = count = 0
    while count < len(opened):
        slot = random_slot(graph, weights, trail[depth], visited, False, rng)
        if slot == NOWHERE:
            depth -= 1
            continue
        opened[count] = graph.edge_ids[slot]
        count += 1
        depth += 1
        trail[depth] = graph.neighbours[slot]
        visited[trail[depth]] = True
    return opened
