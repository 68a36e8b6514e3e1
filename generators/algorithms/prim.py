"""Prim: grow the maze by a random cell from its frontier."""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.steps import passes, random_slot


@kernel
def prim(graph: Graph, rng: Rng, weights: Ints) -> Ints:
    opened = np.empty(graph.cells - 1, np.int32)
    in_maze = np.zeros(graph.cells, np.bool_)
    seen = np.zeros(graph.cells, np.bool_)
    frontier = np.empty(graph.cells, np.int32)
    cell, size = below(graph.cells, rng), 0
    for count in range(len(opened)):
        in_maze[cell] = seen[cell] = True
        for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
            neighbour = graph.neighbours[slot]
            if not seen[neighbour]:
                seen[neighbour] = True
                frontier[size] = neighbour
                size += 1
        while True:
            place = below(size, rng)
            cell = frontier[place]
            opened[count] = graph.edge_ids[random_slot(graph, weights, cell, in_maze, True, rng)]
            if passes(weights, opened[count], rng):
                break
        size -= 1
        frontier[place] = frontier[size]
    return opened
