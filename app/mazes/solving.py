"""Running one solver on a maze or a graph, for an answer or for a drawing."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.network import Network
from mazesmith.core.places import place_text
from mazesmith.core.steps import Film, last_of_each_frame
from mazesmith.generators.finishing.places import cells_at
from mazesmith.mazes.pictures import passages_on_trace
from mazesmith.solvers.bfs import bfs
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.table import SOLVERS, SolverOptions

_USUAL_SOLVER = SolverOptions()


def problem_of(subject: Maze | Network, solver: SolverOptions) -> Problem:
    """Return the graph and the ends, with any diagonal steps or order of neighbours."""
    if isinstance(subject, Maze):
        return Problem.of(subject, solver.diagonal, solver.order)
    if solver.diagonal:
        raise OptionError.about("--diagonal needs a grid of blocks, not a graph.")
    if solver.order:
        raise OptionError.about("A graph has its own order. Leave out --order.")
    return Problem.on(subject)


def problem_to_search(problem: Problem, solver: SolverOptions) -> Problem:
    """Return the problem as it is, or else narrowed to the way that was traced in its picture.

    Traced cells differ in size, so round a loop the fewest moves may be the longer way. Whoever
    names no solver gets the shorter.
    """
    if solver.solver or not problem.maze:
        return problem
    passed = passages_on_trace(problem.maze)
    if passed is None or passed[bfs(problem).edges].all():
        return problem
    narrowed = problem.with_edges(passed)
    return problem if bfs(narrowed).moves is None else narrowed


def solve_maze(maze: Maze | Network, solver: SolverOptions = _USUAL_SOLVER) -> Solution:
    problem = problem_to_search(problem_of(maze, solver), solver)
    return SOLVERS[solver.name_for(maze)].solve(problem)


def search_film(problem: Problem, solver: str, search: Solution, pace: int) -> Film:
    """Return the frames that animate a search. `pace` steps would fill the whole animation."""
    visited = search.visited.tolist()
    replay = SOLVERS[solver].replay(problem, visited)
    return Film(SOLVERS[solver].holder, last_of_each_frame(replay, len(visited), pace))


def own_way(subject: Maze | Network, places: Sequence[Any], solver: SolverOptions) -> Solution:
    """Check and return the user's way. It may wander or stop short, but not cross a wall."""
    if isinstance(subject, Network):
        cells = [subject.number_of(place, "path") for place in places]
    else:
        cells = cells_at(subject.layout, "path", places)
    problem = problem_of(subject, solver)
    for index, (cell, next_cell) in enumerate(pairwise(cells)):
        if problem.edge(cell, next_cell) is None:
            raise OptionError.about(
                "--path: there is no move from {} to {}.",
                _as_typed(places[index]),
                _as_typed(places[index + 1]),
            )
    return problem.along(cells)


def _as_typed(place: Any) -> str:
    return place if isinstance(place, str) else place_text(np.ravel(place))
