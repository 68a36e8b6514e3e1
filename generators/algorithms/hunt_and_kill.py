"""Hunt-and-kill: walk until stuck, then go on from the first unvisited cell beside the maze.

The hunt never starts over. It resumes where it stopped, and a cell that it passed waits in a heap
from when the maze reaches it.
"""

import heapq

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.steps import NOWHERE, random_slot


@kernel
def hunt_and_kill(graph: Graph, rng: Rng, weights: Ints) -> Ints:
    opened = np.empty(graph.cells - 1, np.int32)
    visited = np.zeros(graph.cells, np.bool_)
    beside_maze = np.zeros(graph.cells, np.bool_)
    cell, hunted = below(graph.cells, rng), 0
    passed = [np.int64(cell)]  # a visited cell, since numba can't type an empty list
    for count in range(len(opened)):
        visited[cell] = True
        for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
            neighbour = graph.neighbours[slot]
            if neighbour < hunted and not beside_maze[neighbour]:
                heapq.heappush(passed, np.int64(neighbour))
            beside_maze[neighbour] = True
        slot = random_slot(graph, weights, cell, visited, False, rng)
        if slot != NOWHERE:
            cell = graph.neighbours[slot]
        else:
            while visited[cell] or not beside_maze[cell]:
                if passed:
                    cell = int(heapq.heappop(passed))
                else:
                    cell = hunted
                    hunted += 1
            slot = random_slot(graph, weights, cell, visited, True, rng)
        opened[count] = graph.edge_ids[slot]
    return opened
