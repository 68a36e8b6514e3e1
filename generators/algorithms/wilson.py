"""Wilson: add loop-erased random walks to the maze until it holds every cell.

1. Put a random cell in the maze.
2. From a cell outside the maze, walk at random until the maze is met, erasing any loops.
3. Add the path that is left to the maze. Repeat from 2 until no cell is outside.
"""

import math

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import Pulse, beat, kernel, new_pulse
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.steps import random_exit


def wilson(graph: Graph, rng: Rng, weights: Ints) -> Ints:
    """Carve by loop-erased random walks. Return the opened edges."""
    expected_steps = graph.cells * math.log(graph.cells)
    return _walk(graph, rng, weights, new_pulse(graph.cells, expected_steps))


@kernel
def _walk(graph: Graph, rng: Rng, weights: Ints, pulse: Pulse) -> Ints:
    opened = np.empty(graph.cells - 1, np.int32)
    in_maze = np.zeros(graph.cells, np.bool_)
    in_maze[below(graph.cells, rng)] = True  # 1. Start.
    # Keeping only the last exit from each cell is what erases the loops.
    last_exit = np.empty(graph.cells, np.int32)
    count = 0
    for origin in range(graph.cells):
        cell = origin
        while not in_maze[cell]:  # 2. Walk.
            if not beat(pulse, count):
                return opened
            last_exit[cell] = random_exit(graph, weights, cell, rng)
            cell = graph.neighbours[last_exit[cell]]
        cell = origin
        while not in_maze[cell]:  # 3. Add the path.
            in_maze[cell] = True
            opened[count] = graph.edge_ids[last_exit[cell]]
            count += 1
            cell = graph.neighbours[last_exit[cell]]
    return opened
