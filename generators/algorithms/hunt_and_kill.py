"""Hunt-and-kill: carve a random walk until it is stuck, then hunt for a cell to go on from.

1. Start at a random cell.
2. Kill: open the wall to a random unvisited neighbour, and move there.
3. Hunt, if there is no such neighbour: move to the first unvisited cell that is beside the maze,
   and open the wall to a random visited neighbour.
4. Repeat from 2 until every cell is visited.
"""

import heapq

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import array_helper, kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.steps import NOWHERE, unvisited_neighbour, visited_neighbour

Heap = list[np.int64]


@kernel
def hunt_and_kill(graph: Graph, rng: Rng, weights: Ints) -> Ints:
    """Carve by random walks that never cross the maze. Return the opened edges."""
    opened = np.empty(graph.cells - 1, np.int32)
    visited = np.zeros(graph.cells, np.bool_)
    beside_maze = np.zeros(graph.cells, np.bool_)
    cell = below(graph.cells, rng)  # 1. Start.
    walk = [cell]  # the cells visited since the last hunt
    passed = [np.int64(cell)]  # see _hunt. It holds a cell because numba can't type an empty list.
    scanned = 0
    for count in range(len(opened)):
        visited[cell] = True
        cell, edge = unvisited_neighbour(graph, weights, cell, visited, rng)  # 2. Kill.
        if cell == NOWHERE:  # 3. Hunt.
            cell, scanned = _hunt(graph, walk, visited, beside_maze, passed, scanned)
            _, edge = visited_neighbour(graph, weights, cell, visited, rng)
        opened[count] = edge
        walk.append(cell)
    return opened


@array_helper
def _hunt(
    graph: Graph, walk: list[int], visited: Flags, beside_maze: Flags, passed: Heap, scanned: int
) -> tuple[int, int]:
    """Return the first unvisited cell beside the maze, and how many cells have been scanned.

    Scanning from cell 0 each time would be slow, so the scan resumes where it stopped. Cells that
    it passed before the maze reached them go into the heap `passed`, and come first.
    """
    for cell in walk:  # Note what the maze has reached since the last hunt.
        for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
            neighbour = graph.neighbours[slot]
            if neighbour < scanned and not (beside_maze[neighbour] or visited[neighbour]):
                heapq.heappush(passed, np.int64(neighbour))
            beside_maze[neighbour] = True
    walk.clear()
    while passed:
        cell = int(heapq.heappop(passed))
        if not visited[cell]:
            return cell, scanned
    while visited[scanned] or not beside_maze[scanned]:
        scanned += 1
    return scanned, scanned + 1
