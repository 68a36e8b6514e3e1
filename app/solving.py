"""Finding the way through a maze or a graph, and measuring a maze."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, overload

from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.network import GraphSolution, Network
from mazesmith.core.options.groups import refuse_unknown
from mazesmith.export.solid.model import Solid
from mazesmith.generators.finishing.ends import EndOptions, moved_ends
from mazesmith.readers.text.adjacency import network_of
from mazesmith.solvers import lazy
from mazesmith.solvers.figures import Stats, measure
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.table import SOLVERS, SolverOptions

AnyGraph = Mapping[Any, Any] | Callable[[Any], Iterable[Any]]


@overload
def solve(subject: Maze | Solid, /, **options: Any) -> Solution: ...
@overload
def solve(subject: AnyGraph, /, **options: Any) -> GraphSolution: ...
def solve(subject: Maze | Solid | AnyGraph, /, **options: Any) -> Solution | GraphSolution:
    """The way through a maze, an adjacency dict, or the graph of a `neighbours(node)` function.

    The keywords are `solver`, `diagonal`, `order`, `start` and `goal`, as on `mazesmith solve`. In
    a graph the ends are nodes, and with no goal the answer is the order of visits.
    """
    refuse_unknown(options, SolverOptions, EndOptions)
    solver, start, goal = SolverOptions.pick(options), options.get("start"), options.get("goal")
    if isinstance(subject, Mapping):
        return solve_network(network_of(subject, "the graph"), start, goal, solver)
    if callable(subject):
        if start is None or solver.diagonal or solver.order:
            raise OptionError("A function is searched from start=NODE, with no diagonal or order.")
        return lazy.search(subject, start, goal, solver.name)
    maze = moved_ends(maze_of(subject), EndOptions.pick(options))
    return SOLVERS[solver.name].solve(Problem.of(maze, solver.diagonal, solver.order))


def stats(maze: Maze | Solid) -> Stats:
    """The figures that `mazesmith stats` prints."""
    return measure(maze_of(maze))


def maze_of(item: object) -> Maze:
    if not isinstance(item, Maze | Solid):
        raise OptionError(f"Give a maze or a solid, not {type(item).__name__}.")
    return item.maze if isinstance(item, Solid) else item


def solve_network(
    network: Network, start: Hashable, goal: Hashable, solver: SolverOptions
) -> GraphSolution:
    if solver.diagonal:
        raise OptionError("--diagonal needs a grid of blocks, not an adjacency list.")
    if solver.order:
        raise OptionError("An adjacency list has its own order. Leave out --order.")
    first = find_node(network, "--start", start)
    goals = () if goal is None else (find_node(network, "--goal", goal),)
    found = SOLVERS[solver.name].solve(Problem(network.graph, first, goals, network.weights))
    path, visited = (
        [network.labels[at] for at in it.tolist()] for it in (found.path, found.visited)
    )
    return GraphSolution(path, visited, found.length)


def find_node(network: Network, flag: str, wanted: Hashable) -> int:
    """A node, or its name as typed on a command line. None is the first node."""
    if wanted is None:
        return 0
    if wanted in network.labels:
        return network.labels.index(wanted)
    names = [str(label) for label in network.labels]
    for index, name in enumerate(names):
        if "".join(name.strip("()").split()) == "".join(str(wanted).strip("()").split()):
            return index
    close = suggest(str(wanted), names) or "".join(
        f"Did you mean {name}? " for name in names if name.lower() == str(wanted).lower()
    )
    raise OptionError(f"{flag} {wanted}: the graph has no such node. {close}".strip())
