"""Every route from the start to a goal that enters no cell twice, shortest first."""

from dataclasses import dataclass
from itertools import pairwise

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
_FEWEST = 20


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
    """By Yen's algorithm, which finds them in order. Returns the routes, and a note if cut short.

    They are ordered by length if it `weighs`, and else by moves, with ties broken by the other.
    """
    if not problem.goals:
        raise OptionError.about("--all-paths needs a --goal.")
    if problem.start in problem.goals:
        return [problem.along([problem.start])], False
    corridors = _corridors(problem)
    junctions = len({it[0] for it in corridors})
    if junctions * (most or _FEWEST) > 10 * _WORK or junctions * _FEWEST > _WORK:
        cure = (
            "Give a smaller --max-paths." if junctions * _FEWEST <= _WORK else "Try a smaller one."
        )
        raise OptionError.about(f"This has {junctions:,} junctions, too many for that. {cure}")
    most = most or min(_USUAL_MOST, _WORK // max(junctions, 1))
    routes = [problem.along(it) for it in _shortest(problem, corridors, most + 1, weighs)]
    return routes[:most], len(routes) > most


def _corridors(problem: Problem) -> list[list[int]]:
    """The runs of cells from junction to junction, leaving out all that leads to a dead end."""
    graph, is_end = problem.graph, problem.is_goal
    is_end[problem.start] = True
    is_left: Flags = np.ones(graph.cells, np.bool_)
    if problem.maze:
        is_left[fill(graph, is_end)] = False
    arcs = np.column_stack((spread(np.diff(graph.offsets))[0], graph.neighbours))
    onward: dict[int, list[int]] = {}
    for cell, neighbour in np.unique(arcs[is_left[arcs].all(axis=1)], axis=0).tolist():
        onward.setdefault(cell, []).append(neighbour)
    within = {it for it in onward if problem.maze and len(onward[it]) == 2 and not is_end[it]}
    corridors = []
    for junction in sorted(onward.keys() - within - set(problem.goals)):
        for neighbour in onward[junction]:
            run = [junction, neighbour]
            while run[-1] in within:
                run.append(sum(onward[run[-1]]) - run[-2])
            corridors += [run] * (run[-1] != junction)
    return corridors


def _shortest(
    problem: Problem, corridors: list[list[int]], count: int, weighs: bool
) -> list[list[int]]:
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import yen

    moves = np.array([len(it) - 1.0 for it in corridors])
    lengths = np.array([sum(problem.length(*step) for step in pairwise(it)) for it in corridors])
    costs = lengths + 1e-9 * moves if weighs else moves + lengths / (1 + 2 * lengths.sum())
    # Node 0 lies beyond every goal. A second corridor between two junctions gets a node half way.
    nodes: dict[object, int] = {None: 0, problem.start: 1}
    arcs: dict[tuple[int, int], tuple[float, list[int]]] = {}

    def node(key: object) -> int:
        return nodes.setdefault(key, len(nodes))

    for cost, run in zip(costs.tolist(), corridors, strict=True):
        first, last = node(run[0]), node(run[-1])
        if (first, last) in arcs:
            middle = node(tuple(run))
            arcs[first, middle], arcs[middle, last] = (cost / 2, []), (cost / 2, run[1:])
        else:
            arcs[first, last] = cost, run[1:]
    arcs |= {(node(it), 0): (1.0, []) for it in problem.goals}
    ends = np.array(list(arcs), np.int32).T
    matrix = csr_array(([it[0] for it in arcs.values()], ends), (len(nodes),) * 2)
    routes = []
    for before in yen(matrix, 1, 0, count, return_predecessors=True)[1].tolist():
        way = [0]
        while way[-1] != 1:
            way.append(before[way[-1]])
        routes.append([problem.start, *(it for arc in pairwise(way[::-1]) for it in arcs[arc][1])])
    return routes
