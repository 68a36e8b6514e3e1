"""Dead-end filling: wall up dead ends until none is left. What remains holds the way through."""

from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.maze import Solution
from mazesmith.solvers.bfs import bfs
from mazesmith.solvers.problem import Problem


def dead_end_filling(problem: Problem) -> Solution:
    """Fill the dead ends, then search the rest by BFS. Filled cells count as visited first."""
    graph = problem.graph
    if problem.maze is None:
        pairs = sorted(map(tuple, graph.edges.tolist()))
        if not problem.goals or pairs != sorted(pair[::-1] for pair in pairs):
            raise OptionError.about(
                "Dead-end filling needs a --goal, and edges that lead both ways."
            )
    is_end = problem.is_goal
    is_end[problem.start] = True
    filled = fill(graph, is_end)
    is_left = np.ones(graph.cells, np.bool_)
    is_left[filled] = False
    solution = bfs(problem.with_slots(is_left[graph.neighbours]))
    return replace(solution, visited=np.concatenate((filled, solution.visited)))


@kernel
def fill(graph: Graph, is_end: Flags) -> Ints:
    """Return the cells that are filled, in order. Starts and goals are never filled."""
    openings = np.diff(graph.offsets)
    is_filled = np.zeros(graph.cells, np.bool_)
    queue = np.empty(graph.cells, np.int32)
    head = tail = 0
    for dead_end in range(graph.cells):
        if openings[dead_end] == 1 and not is_end[dead_end]:
            is_filled[dead_end], queue[tail] = True, dead_end
            tail += 1
    while head < tail:
        for slot in range(graph.offsets[queue[head]], graph.offsets[queue[head] + 1]):
            cell = graph.neighbours[slot]
            openings[cell] -= 1
            if openings[cell] <= 1 and not is_end[cell] and not is_filled[cell]:
                is_filled[cell], queue[tail] = True, cell
                tail += 1
        head += 1
    return queue[:tail]
