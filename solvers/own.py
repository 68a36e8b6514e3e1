"""Running a solver that a user wrote, and checking what it returns."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Solution
from mazesmith.core.options.kinds import parse_pair
from mazesmith.core.own_code import extras
from mazesmith.solvers.problem import Problem


def solve_with(solver: Callable[..., Iterable[Any]], problem: Problem) -> Solution:
    """Run a solver that yields moves, each from a cell that it has reached to a neighbour."""
    wanted = extras(solver, centres=problem.maze and problem.maze.centres, length=problem.length)
    came_by = {problem.start: 0}
    moves = solver(problem.graph, problem.start, problem.goals, **wanted)
    if problem.start in problem.goals:
        moves = ()
    for count, move in enumerate(moves):
        cell, onward = parse_pair(move, ",") or (-1, -1)
        if cell not in came_by or (edge := problem.edge(cell, onward)) is None:
            raise OptionError(
                f"Your solver gave {move!r}, not a cell that it has reached and then a neighbour."
            )
        came_by.setdefault(onward, edge)
        if onward in problem.goals:
            break
        if count > limits.SEARCHED_NODES + 2 * len(problem.graph.edges):
            raise OptionError(f"Your solver made {count:,} moves and reached no goal.")
    edges = np.zeros(problem.graph.cells, np.int32)
    edges[list(came_by)] = list(came_by.values())
    return problem.solution(np.array(list(came_by), np.int32), edges)
