"""Every route from the start to a goal that enters no cell twice, shortest first."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Flags, spread
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Solution
from mazesmith.core.options import Options, kinds, needs, option
from mazesmith.solvers.dead_end_filling import fill
from mazesmith.solvers.problem import Problem

_USUAL_MOST = 1_000
_WORK = 1_000_000  # routes times junctions, which takes some seconds
_FEWEST = 20  # routes: a maze too large for so many is refused
_FINISH, _START = 0, 1  # nodes of the graph of junctions. The finish lies beyond every goal.


class _Arc(NamedTuple):
    cost: float
    cells: list[int]  # that it enters


@dataclass(frozen=True)
class PathOptions(Options):
    heading = "Every route"

    all_paths: bool = option(
        False, kinds.SWITCH, "List every route that enters no cell twice, shortest first."
    )
    max_paths: int | None = option(
        None,
        kinds.whole(1, limits.PATHS),
        "List no more routes than this.",
        needs("all_paths"),
        usual=f"{_USUAL_MOST:,}, or fewer in a large maze",
    )


def all_paths(problem: Problem, most: int | None, weighs: bool) -> tuple[list[Solution], bool]:
    """List routes in order by Yen's algorithm. Also tell whether there are more than `most`.

    They are ordered by length if it `weighs`, and else by moves, with ties broken by the other.
    """
    if not problem.goals:
        raise OptionError.about("--all-paths needs a --goal.")
    if problem.start in problem.goals:
        return [problem.along([problem.start])], False
    corridors = _corridors(problem)
    junctions = len({corridor[0] for corridor in corridors})
    too_many = f"This has {junctions:,} junctions, too many for that."
    if junctions * _FEWEST > _WORK:
        raise OptionError.about(f"{too_many} Try a smaller one.")
    if most and junctions * most > 10 * _WORK:
        raise OptionError.about(f"{too_many} Give a smaller --max-paths.")
    most = most or min(_USUAL_MOST, _WORK // max(junctions, 1))
    routes = [problem.along(cells) for cells in _shortest(problem, corridors, most + 1, weighs)]
    return routes[:most], len(routes) > most


def _corridors(problem: Problem) -> list[list[int]]:
    """Find the runs of cells from junction to junction, leaving out all that ends blind."""
    graph, is_end = problem.graph, problem.is_goal
    is_end[problem.start] = True
    is_left: Flags = np.ones(graph.cells, np.bool_)
    if problem.maze:
        is_left[fill(graph, is_end)] = False
    arcs = np.column_stack((spread(np.diff(graph.offsets))[0], graph.neighbours))
    onward: dict[int, list[int]] = {}
    for cell, neighbour in np.unique(arcs[is_left[arcs].all(axis=1)], axis=0).tolist():
        onward.setdefault(cell, []).append(neighbour)

    # A graph's edges may lead one way, so each of its nodes counts as a junction.
    within: set[int] = set()
    if problem.maze:
        within = {cell for cell in onward if len(onward[cell]) == 2 and not is_end[cell]}
    corridors = []
    for junction in sorted(onward.keys() - within - set(problem.goals)):
        for neighbour in onward[junction]:
            run = [junction, neighbour]
            while run[-1] in within:
                first, second = onward[run[-1]]
                run.append(second if first == run[-2] else first)
            if run[-1] != junction:
                corridors.append(run)
    return corridors


def _shortest(
    problem: Problem, corridors: list[list[int]], count: int, weighs: bool
) -> list[list[int]]:
    """Return the cells of the shortest routes, found on a graph with an arc for each corridor."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import yen

    moves = np.array([len(run) - 1.0 for run in corridors])
    lengths = np.array([sum(problem.length(*step) for step in pairwise(run)) for run in corridors])
    costs = lengths + 1e-9 * moves if weighs else moves + lengths / (1 + 2 * lengths.sum())
    nodes: dict[object, int] = {None: _FINISH, problem.start: _START}
    arcs: dict[tuple[int, int], _Arc] = {}

    def node(key: object) -> int:
        return nodes.setdefault(key, len(nodes))

    for cost, run in zip(costs.tolist(), corridors, strict=True):
        first, last = node(run[0]), node(run[-1])
        if (first, last) in arcs:  # a second corridor between two junctions gets a node half way
            middle = node(tuple(run))
            arcs[first, middle] = _Arc(cost / 2, [])
            arcs[middle, last] = _Arc(cost / 2, run[1:])
        else:
            arcs[first, last] = _Arc(cost, run[1:])
    for goal in problem.goals:
        arcs[node(goal), _FINISH] = _Arc(1.0, [])

    ends = np.array(list(arcs), np.int32).T
    matrix = csr_array(([arc.cost for arc in arcs.values()], ends), (len(nodes), len(nodes)))
    routes = []
    for before in yen(matrix, _START, _FINISH, count, return_predecessors=True)[1].tolist():
        backwards = [_FINISH]
        while backwards[-1] != _START:
            backwards.append(before[backwards[-1]])
        cells = [problem.start]
        for step in pairwise(reversed(backwards)):
            cells += arcs[step].cells
        routes.append(cells)
    return routes
