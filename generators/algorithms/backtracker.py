"""Recursive backtracker: carve by a depth-first search in random order.

1. Put a random cell on a stack.
2. Choose a random unvisited neighbour of the cell on top.
3. If there is one, open the wall to it and push it. If not, pop the stack.
4. Repeat from 2 until every cell is visited.
"""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.steps import NOWHERE, unvisited_neighbour


@kernel
def backtracker(graph: Graph, rng: Rng, weights: Ints) -> Ints:
    """Carve by depth-first search. Return the opened edges."""
    opened = np.empty(graph.cells - 1, np.int32)
    visited = np.zeros(graph.cells, np.bool_)
    stack = np.empty(graph.cells, np.uint32)
    stack[0] = below(graph.cells, rng)  # 1. Start.
    visited[stack[0]] = True
    top = 0
    count = 0
    while count < len(opened):
        # 2. Choose a neighbour.
        neighbour, edge = unvisited_neighbour(graph, weights, stack[top], visited, rng)
        if neighbour != NOWHERE:  # 3. Carve and push, or else pop.
            opened[count] = edge
            count += 1
            visited[neighbour] = True
            top += 1
            stack[top] = neighbour
        else:
            top -= 1
    return opened
