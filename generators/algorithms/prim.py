"""Prim: grow the maze from one cell by adding random cells from its frontier.

1. Put a random cell in the maze.
2. Add the new cell's neighbours to the frontier: the cells outside the maze that touch it.
3. Choose a random frontier cell, and open the wall to a random neighbour that is in the maze.
4. Move that cell from the frontier to the maze. Repeat from 2 until every cell is in the maze.
"""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import helper, kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.steps import bias_accepts, visited_neighbour


@kernel
def prim(graph: Graph, rng: Rng, weights: Ints) -> Ints:
    """Carve by growing from a random frontier. Return the opened edges."""
    opened = np.empty(graph.cells - 1, np.int32)
    in_maze = np.zeros(graph.cells, np.bool_)
    seen = np.zeros(graph.cells, np.bool_)  # in the maze or on the frontier
    frontier = np.empty(graph.cells, np.uint32)
    size = 0  # of the frontier
    cell = below(graph.cells, rng)  # 1. Start.
    in_maze[cell] = seen[cell] = True
    for count in range(len(opened)):
        size = _extend_frontier(graph, cell, frontier, size, seen)  # 2. Add its neighbours.
        # 3. Choose a frontier cell and open a wall.
        place, edge = _choose_from_frontier(graph, weights, frontier, size, in_maze, rng)
        opened[count] = edge
        cell = frontier[place]
        in_maze[cell] = True  # 4. Move it to the maze.
        size -= 1
        frontier[place] = frontier[size]
    return opened


@helper
def _extend_frontier(graph: Graph, cell: int, frontier: Ints, size: int, seen: Flags) -> int:
    """Add the cell's unseen neighbours to the frontier. Return its new size."""
    for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
        neighbour = graph.neighbours[slot]
        if not seen[neighbour]:
            seen[neighbour] = True
            frontier[size] = neighbour
            size += 1
    return size


@helper
def _choose_from_frontier(
    graph: Graph, weights: Ints, frontier: Ints, size: int, in_maze: Flags, rng: Rng
) -> tuple[int, int]:
    """Choose a random place in the frontier, and an edge from the cell there into the maze."""
    while True:
        place = below(size, rng)
        _, edge = visited_neighbour(graph, weights, frontier[place], in_maze, rng)
        if bias_accepts(weights, edge, rng):
            return place, edge
