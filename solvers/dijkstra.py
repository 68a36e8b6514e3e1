"""Dijkstra: always settle the waiting cell that is nearest the start, by the edges' lengths."""

import heapq

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.maze import Solution
from mazesmith.solvers.problem import Problem


def dijkstra(problem: Problem) -> Solution:
    """Find a way of the least length."""
    return best_first(problem, no_estimates(problem))


def no_estimates(problem: Problem) -> Floats:
    return np.zeros(problem.graph.cells)


def best_first(problem: Problem, still_to_go: Floats) -> Solution:
    """Settle cells in the order of their distance so far plus an estimate of the rest."""
    lengths = np.ones(len(problem.graph.edges)) if problem.lengths is None else problem.lengths
    found = _settle(problem.graph, lengths, still_to_go, problem.start, problem.is_goal)
    return problem.solution(*found)


@kernel
def _settle(
    graph: Graph, lengths: Floats, still_to_go: Floats, start: int, is_goal: Flags
) -> tuple[Ints, Ints]:
    """Return the cells in the order in which they are settled, and the edge into each."""
    visited = np.empty(graph.cells, np.int32)
    settled = np.zeros(graph.cells, np.bool_)
    came_by = np.empty(graph.cells, np.int32)
    so_far = np.full(graph.cells, np.inf)
    so_far[start], count = 0, 0
    # Of two equal totals, the cell that is nearer the goal comes first.
    waiting = [(still_to_go[start], still_to_go[start], np.int64(start))]
    while waiting:
        cell = heapq.heappop(waiting)[2]
        if settled[cell]:
            continue
        settled[cell], visited[count] = True, cell
        count += 1
        if is_goal[cell]:
            break
        for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
            neighbour, edge = np.int64(graph.neighbours[slot]), graph.edge_ids[slot]
            if not settled[neighbour] and so_far[cell] + lengths[edge] < so_far[neighbour]:
                so_far[neighbour], came_by[neighbour] = so_far[cell] + lengths[edge], edge
                rest = still_to_go[neighbour]
                heapq.heappush(waiting, (so_far[neighbour] + rest, rest, neighbour))
    return visited[:count], came_by
