"""Aldous-Broder: walk at random, and open the way into each cell when it is first entered."""

import math

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import Pulse, beat, kernel, new_pulse
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.steps import any_slot


def aldous_broder(graph: Graph, rng: Rng, weights: Ints) -> Ints:
    steps = graph.cells * math.log(graph.cells) ** 2 / 2
    return _walk(graph, rng, weights, new_pulse(graph.cells, steps))


@kernel
def _walk(graph: Graph, rng: Rng, weights: Ints, pulse: Pulse) -> Ints:
    opened = np.empty(graph.cells - 1, np.int32)
    visited = np.zeros(graph.cells, np.bool_)
    cell, count = below(graph.cells, rng), 0
    visited[cell] = True
    while count < len(opened) and beat(pulse, count):
        slot = any_slot(graph, weights, cell, rng)
        cell = graph.neighbours[slot]
        if not visited[cell]:
            visited[cell] = True
            opened[count] = graph.edge_ids[slot]
            count += 1
    return opened
