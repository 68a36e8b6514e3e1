"""Finding the way through a maze or a graph."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.network import Network
from mazesmith.core.places import place_text
from mazesmith.core.steps import Film, last_of_each_frame
from mazesmith.export.drawing.on_picture import way_in_picture
from mazesmith.generators.finishing.places import cells_at
from mazesmith.solvers.all_paths import PathOptions, all_paths
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.table import SOLVERS, SolverOptions


def problem_of(subject: Maze | Network, solver: SolverOptions) -> Problem:
    if isinstance(subject, Maze):
        return Problem.of(subject, solver.diagonal, solver.order)
    if solver.diagonal:
        raise OptionError.about("--diagonal needs a grid of blocks, not a graph.")
    if solver.order:
        raise OptionError.about("A graph has its own order. Leave out --order.")
    return Problem.on(subject)


def solve_maze(maze: Maze | Network, solver: SolverOptions = SolverOptions()) -> Solution:  # noqa: B008
    return SOLVERS[solver.name].solve(problem_of(maze, solver))


def with_pixels(maze: Maze | Network, solution: Solution) -> Solution:
    if isinstance(maze, Network) or not maze.source:
        return solution
    return replace(solution, pixels=maze.source.whole_pixels(way_in_picture(maze, solution)))


def every_route(
    problem: Problem, solver: str, options: PathOptions
) -> tuple[list[Solution], list[str]]:
    return all_paths(problem, options.max_paths, SOLVERS[solver].weighs)


def search_film(problem: Problem, solver: str, search: Solution, pace: int = 0) -> Film:
    chosen, visited = SOLVERS[solver], search.visited.tolist()
    replay = chosen.replay(problem, visited)
    return Film(chosen.holder, last_of_each_frame(replay, len(visited), pace or len(visited)))


def own_way(subject: Maze | Network, places: Sequence[Any], solver: SolverOptions) -> Solution:
    """The user's way, which may wander and may stop short, but must keep to the passages."""
    if isinstance(subject, Network):
        cells = [subject.number_of(it, "path") for it in places]
    else:
        cells = cells_at(subject.layout, "path", places)
    problem = problem_of(subject, solver)
    for at, step in enumerate(pairwise(cells)):
        if problem.edge(*step) is None:
            names = (it if isinstance(it, str) else place_text(np.ravel(it)) for it in places[at:])
            raise OptionError.about("--path: there is no move from {} to {}.", *islice(names, 2))
    return problem.along(cells)
