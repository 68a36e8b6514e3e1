"""Breadth-first search: reach every cell one move away, then two, and so on."""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import by_item, kernel
from mazesmith.core.maze import Solution
from mazesmith.solvers.problem import Problem

UNREACHED = -1


def bfs(problem: Problem) -> Solution:
    """Find a way of the fewest moves."""
    visited, _, came_by = _flood(problem.graph, np.array([problem.start]), problem.is_goal)
    return problem.solution(visited, came_by)


def distances(graph: Graph, starts: int | Ints) -> Ints:
    """Count the fewest moves to each cell from the nearest of the starts, or UNREACHED."""
    return _flood(graph, np.array(starts, np.int64, ndmin=1), np.zeros(graph.cells, np.bool_))[1]


@kernel
def _flood(graph: Graph, starts: Ints, is_goal: Flags) -> tuple[Ints, Ints, Ints]:
    """Return the cells visited in order, the moves to each cell, and the edge into each."""
    moves = np.full(graph.cells, UNREACHED, np.int32)
    came_by = np.empty(graph.cells, np.int32)
    queue = np.empty(graph.cells, np.int32)
    head, tail = 0, len(starts)
    queue[:tail], moves[starts] = starts, 0
    moves, came_by, queue = by_item(moves), by_item(came_by), by_item(queue)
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
    return np.asarray(queue)[:head], np.asarray(moves), np.asarray(came_by)
