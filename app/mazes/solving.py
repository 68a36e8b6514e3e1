"""Finding the way through a maze or a graph."""

from collections.abc import Hashable
from dataclasses import replace

from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Named
from mazesmith.core.network import GraphSolution, Network
from mazesmith.export.drawing.on_picture import way_in_picture
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.table import SOLVERS, SolverOptions


def solve_maze(maze: Maze, solver: SolverOptions = SolverOptions()) -> Solution:  # noqa: B008
    return SOLVERS[solver.name].solve(Problem.of(maze, solver.diagonal, solver.order))


def with_pixels(maze: Maze, solution: Solution) -> Solution:
    if not maze.source:
        return solution
    return replace(solution, pixels=maze.source.whole_pixels(way_in_picture(maze, solution)))


def solve_network(
    network: Network, start: Hashable, goal: Hashable, solver: SolverOptions
) -> GraphSolution:
    if solver.diagonal:
        raise OptionError.about("--diagonal needs a grid of blocks, not an adjacency list.")
    if solver.order:
        raise OptionError.about("An adjacency list has its own order. Leave out --order.")
    first = find_node(network, "start", start)
    goals = () if goal is None else (find_node(network, "goal", goal),)
    found = SOLVERS[solver.name].solve(Problem(network.graph, first, goals, network.weights))
    path, visited = (
        [network.labels[at] for at in it.tolist()] for it in (found.path, found.visited)
    )
    return GraphSolution(path, visited, found.length)


def find_node(network: Network, end: str, wanted: Hashable) -> int:
    """Find a node by itself, or by its name as typed on a command line. None is the first."""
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
    raise OptionError.about(
        "{}: the graph has no such node.{}", Named(end, str(wanted)), f" {close}".rstrip()
    )
