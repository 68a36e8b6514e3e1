"""Answering a question about a puzzle. Each interface only puts the result into its own form."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mazesmith.core import limits
from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.files.text import decode
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Message, Named
from mazesmith.core.network import Network
from mazesmith.core.steps import Step
from mazesmith.mazes import loading
from mazesmith.mazes.pictures import PIXEL_SOLVER, UncutPicture, cut_into_cells, with_pixels
from mazesmith.mazes.questions import Question
from mazesmith.mazes.solving import problem_of, problem_to_search
from mazesmith.readers.puzzle import Puzzle, Query
from mazesmith.readers.text.moving_ai import read_scenarios
from mazesmith.solvers.all_paths import all_paths
from mazesmith.solvers.bfs import bfs
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.table import SOLVERS, SolverOptions

# Scenario files round their lengths. So one may be off by this much, or by this share of itself.
_LENGTH_TOLERANCE = 1e-4
_RELATIVE_LENGTH_TOLERANCE = 1e-6

_KEPT_TO_TRACE = Message(
    "Of several ways, this is the shortest in the picture. --solver=bfs finds the fewest moves."
)


@dataclass(frozen=True)
class Search:
    """What one solver found."""

    solver: str
    found: Solution
    problem: Problem | None = None  # what it searched; None in a picture with no cells
    missed_a_way: bool = False  # the wall follower circled, though there is a way
    steps: list[Step] | None = None  # if a trace was asked for

    @property
    def has_lengths(self) -> bool:
        """Whether moves differ in length, by weights or by diagonals."""
        return self.problem is not None and self.problem.lengths is not None


@dataclass(frozen=True)
class Answer:
    """All that was found for one start and goal."""

    subject: Maze | Network | UncutPicture  # with those ends, and the notes on how it was read
    searches: list[Search]  # one, unless solvers are compared
    query: Query | None = None  # if a file gave the ends
    routes: list[Solution] | None = None  # if every route was asked for
    has_more_routes: bool = False
    notes: tuple[str, ...] = ()  # on the search

    @property
    def unit(self) -> str:
        """What a move is counted in."""
        if isinstance(self.subject, UncutPicture):
            return "pixels"
        if isinstance(self.subject, Network):
            return "edges"
        return "cells" if self.subject.blocks is None else "blocks"

    @property
    def expected_length(self) -> float | None:
        """The length that a scenario file gives."""
        return self.query.expected if self.query else None

    @property
    def is_success(self) -> bool:
        """Whether the first solver did what was asked."""
        found = self.searches[0].found
        if self.expected_length is None:
            return found.moves is not None or not self.subject.goals
        if found.length is None:
            return False
        tolerance = max(_LENGTH_TOLERANCE, _RELATIVE_LENGTH_TOLERANCE * found.length)
        return abs(found.length - self.expected_length) <= tolerance


def answer_question(source: Any, question: Question, only_one: bool = False) -> list[list[Answer]]:
    """Read a file, an open file or an object, and return each maze's answer to each query.

    With `only_one`, a file of several mazes is refused, and the first query stands for all.
    """
    start, goal = question.start, question.goal
    if isinstance(source, Maze | Network):
        subject = loading.load_any(source, question.reading, start, goal)
        return [[_answer(subject, problem_of(subject, question.rules), question)]]

    puzzles = loading.open_puzzles(source, question.reading, loading.as_places(start, goal))
    if only_one:
        puzzles = [loading.only_puzzle(puzzles, source)]
    if question.task.scenarios:
        puzzles = [_with_scenarios(puzzles, question.task.scenarios, question.reading.encoding)]
    return [_answer_puzzle(puzzle, question, only_one) for puzzle in puzzles]


def _with_scenarios(puzzles: list[Puzzle], file: Path, encoding: str | None) -> Puzzle:
    """Return the only puzzle, with the scenarios in the file as its queries."""
    maze = puzzles[0].subject
    if len(puzzles) > 1 or not isinstance(maze, Maze) or maze.blocks is None:
        raise InputError("--scenarios needs one grid of blocks, such as a Moving AI .map.")
    text, notes = decode(read_bytes(file), str(file), encoding)
    queries = read_scenarios(text or "", maze.blocks.shape, str(file))
    return replace(puzzles[0].noted(*notes), queries=queries)


def _answer_puzzle(puzzle: Puzzle, question: Question, only_one: bool) -> list[Answer]:
    start, goal = question.start, question.goal
    has_both_ends = start is not None and goal is not None
    if puzzle.queries and not has_both_ends and not only_one:
        return _answer_queries(puzzle, question)

    subject: Maze | Network | UncutPicture
    if isinstance(puzzle.subject, Maze | Network):
        subject = loading.subject_with_ends(puzzle, start, goal)
    else:  # a picture that fits no grid
        subject = cut_into_cells(puzzle, loading.ends_at(start, goal))
    if isinstance(subject, UncutPicture):
        return [_answer_in_pixels(subject, question)]
    return [_answer(subject, problem_of(subject, question.rules), question)]


def _answer_queries(puzzle: Puzzle, question: Question) -> list[Answer]:
    given_ends = loading.ends_at(question.start, question.goal)
    problem: Problem | None = None
    answers = []
    for number, query in enumerate(puzzle.queries, start=1):
        try:
            maze = loading.maze_with_ends(puzzle, loading.ends_of(query, given_ends))
        except OptionError as error:
            raise InputError(f"Query {number}: {error.message.removeprefix('--')}") from None
        # A graph with diagonals is slow to build, so all the queries share the first one's.
        problem = problem or problem_of(maze, question.rules)
        problem = replace(problem, start=maze.start, goals=maze.goals, maze=maze)
        answers.append(replace(_answer(maze, problem, question), query=query))
    return answers


def _answer_in_pixels(picture: UncutPicture, question: Question) -> Answer:
    """Answer with the way that was traced, and refuse any option that needs cells."""
    is_asked = {
        "compare": question.task.compare,
        "solver": question.named_solvers not in ((), (PIXEL_SOLVER,)),
        "diagonal": question.rules.diagonal,
        "order": question.rules.order,
        "all_paths": question.routes.all_paths,
        "trace": question.task.trace,
    }
    refused = [name for name in is_asked if is_asked[name]]
    if refused:
        raise picture.refusal(Named(refused[0]))
    return Answer(picture, [Search(PIXEL_SOLVER, picture.solution)])


def _answer(subject: Maze | Network, problem: Problem, question: Question) -> Answer:
    searches = _run_solvers(subject, problem, question)
    notes: list[str] = []
    if searches[0].problem is not problem:
        notes.append(_KEPT_TO_TRACE)

    routes = None
    has_more_routes = False
    if question.routes.all_paths:
        by_length = SOLVERS[searches[0].solver].weighs
        routes, has_more_routes = all_paths(problem, question.routes.max_paths, by_length)
        if has_more_routes:
            template = "There are more routes than the limit of {:,}. --max-paths raises it."
            notes.append(Message(template, len(routes)))

    if question.task.trace:
        searches = [_with_steps(search) for search in searches]
    return Answer(subject, searches, None, routes, has_more_routes, tuple(notes))


def _run_solvers(subject: Maze | Network, problem: Problem, question: Question) -> list[Search]:
    """Run each solver. A comparison of all of them leaves out those that refuse the puzzle."""
    may_skip = question.task.compare and not question.named_solvers
    searches = []
    for options in question.searches:
        try:
            searches.append(_run_solver(subject, problem, options))
        except OptionError:
            if not may_skip or not searches:
                raise
    return searches


def _run_solver(subject: Maze | Network, problem: Problem, options: SolverOptions) -> Search:
    problem = problem_to_search(problem, options)
    name = options.name_for(subject)
    found = SOLVERS[name].solve(problem)
    if isinstance(subject, Maze) and subject.source:
        found = with_pixels(subject, found)
    missed_a_way = found.circled and bfs(problem).moves is not None
    return Search(name, found, problem, missed_a_way)


def _with_steps(search: Search) -> Search:
    assert search.problem
    count = len(search.found.visited)
    if count > limits.TRACED_STEPS:
        raise OptionError.about(
            "--trace shows at most {:,} steps, and {} takes {:,}. "
            "Give a smaller maze, or a nearer --goal.",
            limits.TRACED_STEPS,
            search.solver,
            count,
        )
    return replace(search, steps=list(SOLVERS[search.solver].steps(search.problem, search.found)))
