"""Aldous-Broder: carve along a random walk, wherever it enters a cell for the first time.

1. Start at a random cell.
2. Move to a random neighbour, visited or not.
3. If it was unvisited, open the wall just crossed. Repeat from 2 until every cell is visited.
"""

import math

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import Pulse, beat, kernel, new_pulse
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.steps import random_exit


def aldous_broder(graph: Graph, rng: Rng, weights: Ints) -> Ints:
    """Carve by a random walk. Return the opened edges."""
    expected_steps = graph.cells * math.log(graph.cells) ** 2 / 2
    return _walk(graph, rng, weights, new_pulse(graph.cells, expected_steps))


@kernel
def _walk(graph: Graph, rng: Rng, weights: Ints, pulse: Pulse) -> Ints:
    opened = np.empty(graph.cells - 1, np.int32)
    visited = np.zeros(graph.cells, np.bool_)
    cell = below(graph.cells, rng)  # 1. Start.
    visited[cell] = True
    count = 0
    while count < len(opened) and beat(pulse, count):
        slot = random_exit(graph, weights, cell, rng)  # 2. Move.
        cell = graph.neighbours[slot]
        if not visited[cell]:  # 3. Open the way into a new cell.
            visited[cell] = True
            opened[count] = graph.edge_ids[slot]
            count += 1
    return opened
