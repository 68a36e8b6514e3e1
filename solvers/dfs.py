"""Depth-first search: take the first unvisited neighbour, and back up when there is none."""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.maze import Solution
from mazesmith.solvers.problem import Problem


def dfs(problem: Problem) -> Solution:
    """Find a way, which need not be the shortest."""
    visited, came_by, _ = dive(problem.graph, problem.start, problem.is_goal)
    return problem.solution(visited, came_by)


@kernel
def dive(graph: Graph, start: int, is_goal: Flags) -> tuple[Ints, Ints, int]:
    """Return the cells visited, the edge into each, and the moves made, counting backtracks."""
    visited = np.empty(graph.cells, np.int32)
    seen = np.zeros(graph.cells, np.bool_)
    came_by = np.empty(graph.cells, np.int32)
    untried = np.asarray(graph.offsets)[:-1].copy()
    trail = np.empty(graph.cells, np.int32)
    visited[0] = trail[0] = start
    seen[start] = True
    depth, count, walked = 0, 1, 0
    while depth >= 0 and not is_goal[trail[depth]]:
        cell = trail[depth]
        slot = untried[cell]
        if slot == graph.offsets[cell + 1]:
            depth -= 1
            walked += 1
            continue
        untried[cell] += 1
        neighbour = graph.neighbours[slot]
        if not seen[neighbour]:
            depth += 1
            visited[count] = trail[depth] = neighbour
            seen[neighbour], came_by[neighbour] = True, graph.edge_ids[slot]
            count += 1
            walked += 1
    return visited[:count], came_by, walked
