"""The functions that solve and measure mazes and graphs."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal, Unpack, overload

from mazesmith.api import keywords
from mazesmith.api.keywords import Place
from mazesmith.api.signatures import takes
from mazesmith.api.subjects import (
    AnyFile,
    AnyGraph,
    AnyMaze,
    as_source,
    is_open,
    open_and_warn,
    source_or_alias,
    warn,
)
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Solution
from mazesmith.core.network import GraphSolution, Network
from mazesmith.core.options import Values
from mazesmith.core.steps import Step
from mazesmith.generators.replay import carving_steps
from mazesmith.mazes.answers import Answer, answer_question
from mazesmith.mazes.loading import LOAD_OPTIONS
from mazesmith.mazes.pictures import UncutPicture
from mazesmith.mazes.questions import CompareOptions, Question, question_options
from mazesmith.readers.puzzle import GraphReadingOptions
from mazesmith.solvers import lazy
from mazesmith.solvers.all_paths import PathOptions
from mazesmith.solvers.figures import Stats, measure
from mazesmith.solvers.table import SOLVERS

Neighbours = Callable[[Any], Iterable[Any]]

_STEPS_OPTIONS = question_options()
_SOLVE_OPTIONS = question_options(CompareOptions, PathOptions)


@overload
def solve(
    source: AnyMaze,
    *,
    start: Place | None = None,
    goal: Place | None = None,
    compare: Literal[False] | None = None,
    **options: Unpack[keywords.SolveKeywords],
) -> Solution: ...
@overload
def solve(
    source: AnyGraph | Neighbours,
    *,
    start: Hashable = None,
    goal: Hashable = None,
    compare: Literal[False] | None = None,
    **options: Unpack[keywords.SolveKeywords],
) -> GraphSolution: ...
@overload
def solve(
    source: AnyFile,
    *,
    start: Any = None,
    goal: Any = None,
    compare: Literal[False] | None = None,
    **options: Unpack[keywords.SolveKeywords],
) -> Solution | GraphSolution: ...
@overload
def solve(
    source: AnyMaze,
    *,
    start: Place | None = None,
    goal: Place | None = None,
    compare: Literal[True],
    **options: Unpack[keywords.SolveKeywords],
) -> dict[str, Solution]: ...
@overload
def solve(
    source: AnyGraph,
    *,
    start: Hashable = None,
    goal: Hashable = None,
    compare: Literal[True],
    **options: Unpack[keywords.SolveKeywords],
) -> dict[str, GraphSolution]: ...
@overload
def solve(
    source: AnyFile,
    *,
    start: Any = None,
    goal: Any = None,
    compare: Literal[True],
    **options: Unpack[keywords.SolveKeywords],
) -> dict[str, Solution | GraphSolution]: ...
@overload
def solve(
    source: AnyMaze | AnyGraph | AnyFile,
    *,
    start: Any = None,
    goal: Any = None,
    compare: bool,
    **options: Unpack[keywords.SolveKeywords],
) -> Any: ...
@takes(_SOLVE_OPTIONS)
def solve(
    source: Any, *, start: Any = None, goal: Any = None, compare: Any = False, **options: Any
) -> Any:
    """Find the way through anything that `load` takes, or the graph of a `neighbours` function.

    In a graph the ends are nodes, and with no goal the answer is the order of visits.
    With `compare`, return a dict of each solver's solution by its name.
    """
    values = _SOLVE_OPTIONS.read(options | {"compare": compare})
    question = Question.of(values | {"start": start, "goal": goal})
    if callable(source):
        return lazy.search(source, start, goal, _solver_for_a_function(question, values))
    answer = _ask(source, question)
    solutions = {search.solver: _as_returned(answer, search.found) for search in answer.searches}
    return solutions if compare else solutions[answer.searches[0].solver]


@takes(_STEPS_OPTIONS)
def steps(
    source: AnyMaze | AnyGraph | AnyFile | Neighbours,
    *,
    start: Any = None,
    goal: Any = None,
    carving: bool = False,
    **options: Unpack[keywords.StepsKeywords],
) -> Iterator[Step]:
    """Yield each step of the search that `solve` makes; or with `carving`, of a maze's carver."""
    values = _STEPS_OPTIONS.read(options)
    if len(values.get("solver", ())) > 1:
        raise OptionError.about("steps() follows one search. Give one name as --solver.")
    question = Question.of(values | {"start": start, "goal": goal})
    if carving:
        maze = open_and_warn(source, start, goal, question.reading)
        has_solver_options = bool(values.keys() - question.reading.given)
        if has_solver_options or isinstance(maze, Network) or not maze.traits.is_carved:
            raise OptionError("`carving` takes a maze that was carved here, and no solver.")
        return (make_step() for make_step in carving_steps(maze))
    if callable(source):
        visits = lazy.visits(source, start, goal, _solver_for_a_function(question, values), {})
        return (Step(node, tuple(waiting)) for node, waiting in visits)
    return _steps_of(_ask(source, question))


@overload
def stats(
    source: AnyMaze | AnyGraph | AnyFile,
    start: Any = None,
    goal: Any = None,
    **options: Unpack[keywords.StatsKeywords],
) -> Stats: ...
@overload
def stats(
    *,
    maze: AnyMaze | AnyGraph | AnyFile,
    start: Any = None,
    goal: Any = None,
    **options: Unpack[keywords.StatsKeywords],
) -> Stats: ...
@takes(LOAD_OPTIONS)
def stats(source: Any = None, start: Any = None, goal: Any = None, **options: Any) -> Stats:
    """Measure anything that `load` takes: the figures that `mazesmith stats` prints."""
    source = source_or_alias(source, options, "maze")
    reading = GraphReadingOptions.of(LOAD_OPTIONS.read(options))
    return measure(open_and_warn(source, start, goal, reading))


def _ask(source: object, question: Question) -> Answer:
    """Return the one answer to the question, and give its notes as warnings."""
    answer = answer_question(as_source(source), question, only_one=True)[0][0]
    if not is_open(source):
        warn(answer.subject.notes, depth=2)
    warn(answer.notes, depth=2)
    return answer


def _as_returned(answer: Answer, found: Solution) -> Solution | GraphSolution:
    """Add any routes to a solution, and in a graph put the nodes in place of their numbers."""
    paths = None if answer.routes is None else [route.path for route in answer.routes]
    if not isinstance(answer.subject, Network):
        return replace(found, paths=paths)
    names = answer.subject.names
    named_paths = None if paths is None else [names(path) for path in paths]
    return GraphSolution(names(found.path), names(found.visited), found.length, named_paths)


def _steps_of(answer: Answer) -> Iterator[Step]:
    subject, search = answer.subject, answer.searches[0]
    if isinstance(subject, UncutPicture):
        raise subject.refusal("steps()")
    assert search.problem
    numbered = SOLVERS[search.solver].steps(search.problem, search.found)
    if isinstance(subject, Network):
        return (_with_nodes(step, subject) for step in numbered)
    return numbered


def _with_nodes(step: Step, network: Network) -> Step:
    cell, *waiting = network.names([step.cell, *step.waiting])
    return replace(step, cell=cell, waiting=tuple(waiting))


def _solver_for_a_function(question: Question, values: Values) -> str:
    """Return the solver's name, and refuse the options that a `neighbours` function can't take."""
    if question.start is None or values.keys() - {"solver"}:
        raise OptionError("A function is searched from start=NODE, with only goal= and solver=.")
    return question.searches[0].name_for(None)
