"""Breadth-first search: reach every cell one move away, then two, and so on."""

from collections.abc import Sequence

import numpy as np

from mazesmith.core.arrays import Flags, Ints, no_ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.maze import Solution

UNREACHED = -1


def bfs(graph: Graph, start: int, goals: Sequence[int]) -> Solution:
    """The fewest moves from the start to the nearest goal."""
    is_goal = np.zeros(graph.cells, np.bool_)
    is_goal[list(goals)] = True
    visited, moves, came_by = _flood(graph, start, is_goal)
    last = int(visited[-1])
    if not is_goal[last]:
        return Solution(no_ints(), no_ints(), visited)
    return Solution(*_trace_back(graph, came_by, last, int(moves[last])), visited)


def distances(graph: Graph, start: int) -> Ints:
    """The fewest moves from the start to each cell, or UNREACHED."""
    return _flood(graph, start, np.zeros(graph.cells, np.bool_))[1]


@kernel
def _flood(graph: Graph, start: int, is_goal: Flags) -> tuple[Ints, Ints, Ints]:
    moves = np.full(graph.cells, UNREACHED, np.int32)
    came_by = np.empty(graph.cells, np.int32)
    queue = np.empty(graph.cells, np.int32)
    queue[0], moves[start] = start, 0
    head, tail = 0, 1
    while head < tail:
        cell = queue[head]
        head += 1
        if is_goal[cell]:
            break
        for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
            neighbour = graph.neighbours[slot]
            if moves[neighbour] == UNREACHED:
                moves[neighbour] = moves[cell] + 1
                came_by[neighbour] = graph.edge_ids[slot]
                queue[tail] = neighbour
                tail += 1
    return queue[:head], moves, came_by


@kernel
def _trace_back(graph: Graph, came_by: Ints, goal: int, moves: int) -> tuple[Ints, Ints]:
    path = np.full(moves + 1, goal, np.int32)
    edges = np.empty(moves, np.int32)
    for move in range(moves - 1, -1, -1):
        edge = edges[move] = came_by[path[move + 1]]
        path[move] = graph.edges[edge, 0] + graph.edges[edge, 1] - path[move + 1]
    return path, edges
