"""The functions that solve and measure mazes and graphs."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import Any, Unpack, overload

from mazesmith.api import keywords
from mazesmith.api.keywords import Place
from mazesmith.api.signatures import takes
from mazesmith.api.subjects import AnyFile, AnyGraph, AnyMaze, opened_aloud, warn
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.network import GraphSolution, Network
from mazesmith.core.options import OptionSet
from mazesmith.core.steps import Step
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.generators.replay import carving_steps
from mazesmith.mazes.solving import every_route, problem_of, with_pixels
from mazesmith.solvers import lazy
from mazesmith.solvers.all_paths import PathOptions
from mazesmith.solvers.figures import Stats, measure
from mazesmith.solvers.table import SOLVERS, SolverOptions

Neighbours = Callable[[Any], Iterable[Any]]

_STEPS = OptionSet(SolverOptions, EndOptions)
_SOLVE = OptionSet(SolverOptions, EndOptions, PathOptions)


@overload
def solve(
    subject: AnyMaze,
    /,
    *,
    start: Place | None = None,
    goal: Place | None = None,
    **options: Unpack[keywords.SolveKeywords],
) -> Solution: ...
@overload
def solve(
    subject: AnyGraph | Neighbours,
    /,
    *,
    start: Hashable = None,
    goal: Hashable = None,
    **options: Unpack[keywords.SolveKeywords],
) -> GraphSolution: ...
@overload
def solve(
    subject: AnyFile,
    /,
    *,
    start: Any = None,
    goal: Any = None,
    **options: Unpack[keywords.SolveKeywords],
) -> Solution | GraphSolution: ...
@takes(_SOLVE)
def solve(subject: Any, /, *, start: Any = None, goal: Any = None, **options: Any) -> Any:
    """Find the way through anything that `load` takes, or the graph of a `neighbours` function.

    In a graph the ends are nodes, and with no goal the answer is the order of visits.
    """
    values = _SOLVE.read(options)
    solver, paths = SolverOptions.of(values), PathOptions.of(values)
    if callable(subject):
        _check_lazy(start, values)
        return lazy.search(subject, start, goal, solver.name)
    posed = opened_aloud(subject, start, goal)
    problem = problem_of(posed, solver)
    found = with_pixels(posed, SOLVERS[solver.name].solve(problem))
    if paths.all_paths:
        routes, notes = every_route(problem, solver.name, paths)
        found = replace(found, paths=[it.path for it in routes])
        warn(notes)
    if isinstance(posed, Maze):
        return found
    listed = None if found.paths is None else [posed.names(it) for it in found.paths]
    return GraphSolution(posed.names(found.path), posed.names(found.visited), found.length, listed)


@takes(_STEPS)
def steps(
    subject: AnyMaze | AnyGraph | AnyFile | Neighbours,
    /,
    *,
    start: Any = None,
    goal: Any = None,
    carving: bool = False,
    **options: Unpack[keywords.StepsKeywords],
) -> Iterator[Step]:
    """Yield each step of the search that `solve` makes; or with `carving`, of a maze's carver."""
    values = _STEPS.read(options)
    solver = SolverOptions.of(values)
    if callable(subject) and not carving:
        _check_lazy(start, values)
        visits = lazy.visits(subject, start, goal, solver.name, {})
        return (Step(node, tuple(waiting)) for node, waiting in visits)
    posed = opened_aloud(subject, start, goal)
    if carving:
        if values or isinstance(posed, Network) or not posed.traits.is_carved:
            raise OptionError("`carving` takes a maze that was carved here, and no solver.")
        return (step() for step in carving_steps(posed))
    problem, chosen = problem_of(posed, solver), SOLVERS[solver.name]
    made = (step() for step in chosen.replay(problem, chosen.solve(problem).visited.tolist()))
    return made if isinstance(posed, Maze) else (_with_nodes(it, posed) for it in made)


def stats(maze: AnyMaze | AnyGraph | AnyFile, *, start: Any = None, goal: Any = None) -> Stats:
    """Measure anything that `load` takes: the figures that `mazesmith stats` prints."""
    return measure(opened_aloud(maze, start, goal))


def _with_nodes(step: Step, network: Network) -> Step:
    cell, *waiting = network.names([step.cell, *step.waiting])
    return replace(step, cell=cell, waiting=tuple(waiting))


def _check_lazy(start: object, values: Iterable[str]) -> None:
    if start is None or set(values) - {"solver"}:
        raise OptionError("A function is searched from start=NODE, with only goal= and solver=.")
