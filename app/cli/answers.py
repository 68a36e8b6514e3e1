"""Putting each query of a puzzle to each solver, and wording the answers as JSON or as lines."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from mazesmith.core.arrays import Ints
from mazesmith.core.errors import InputError, OptionError, counted, explained_by
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.network import Network
from mazesmith.mazes.loading import ends_at, ends_of, posed
from mazesmith.mazes.solving import problem_of, with_pixels
from mazesmith.readers.puzzle import Puzzle, Query
from mazesmith.solvers.bfs import bfs
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.table import SOLVERS, SolverOptions

_TOLERANCE = 1e-4  # scenario files round their lengths


class Question(NamedTuple):
    start: str | None  # as typed: a place in a maze, or a node
    goal: str | None
    solvers: list[str] | None  # None stands for all that can take the puzzle
    rules: SolverOptions
    is_directed: bool


@dataclass(frozen=True)
class Answer:
    solver: str
    subject: Maze | Network
    problem: Problem
    found: Solution
    expected: float | None = None
    exists: bool = False  # there is a way, though this solver found none

    @property
    def unit(self) -> str:
        if isinstance(self.subject, Network):
            return "edges"
        return "cells" if self.subject.blocks is None else "blocks"

    @property
    def goals(self) -> list[int]:
        return list(self.subject.goals)

    @property
    def is_right(self) -> bool:
        if self.expected is None:
            return self.found.moves is not None or not self.goals
        length = self.found.length
        return length is not None and abs(length - self.expected) <= _TOLERANCE * max(
            1, length / 100
        )

    def as_json(self, in_full: bool = True) -> dict[str, Any]:
        found, names = self.found, self.subject.names
        start, *goals = names([self.subject.start, *self.goals])
        result = {"solver": self.solver, "start": start, "goals": goals}
        result |= {"moves": found.moves, "unit": self.unit}
        if found.length is not None:
            result["length"] = found.length
        if self.expected is not None:
            result |= {"expected": self.expected, "matches": self.is_right}
        if found.circled:
            result["circled"] = True
        if in_full:
            result |= {"path": names(found.path), "visited": names(found.visited)}
        if in_full and found.pixels is not None:
            result["pixels"] = found.pixels.tolist()
        return result

    def headline(self) -> str:
        found, start = self.found, self.words([self.subject.start])
        if not self.goals:
            return f"{counted(len(found.visited), 'node')} visited from {start} by {self.solver}."
        if found.moves is None:
            goal = self.words(self.goals) if len(self.goals) == 1 else "any goal"
            if self.exists:
                return f"The wall follower went round in a circle, though there is a way to {goal}."
            return f"There is no path from {start} to {goal}."
        goal = self.words(found.path[-1:])
        length = "" if found.length is None else f", length {round(found.length, 4):.12g}"
        return (
            f"{counted(found.moves, 'move')} from {start} to {goal}{length}, counting {self.unit} "
            f"({self.solver} visited {len(found.visited):,})."
        )

    def trail(self) -> str:
        """The path, or with no goal the order of visits."""
        return self.words(self.found.path if self.goals else self.found.visited)

    def words(self, cells: Ints | list[int], between: str = " -> ") -> str:
        """Parted by spaces; or by `between`, if a name in the graph has a space of its own."""
        if isinstance(self.subject, Network):
            return (between if self._has_spaces else " ").join(map(str, self.subject.names(cells)))
        places = self.subject.layout.places(cells)
        form = ",".join(["%d"] * places.shape[1])
        return " ".join([form] * len(cells)) % tuple(places.ravel().tolist())

    @cached_property
    def _has_spaces(self) -> bool:
        return isinstance(self.subject, Network) and any(
            " " in str(it) for it in self.subject.nodes
        )


def answers_to(puzzle: Puzzle, question: Question, notes: list[str]) -> Iterator[list[Answer]]:
    """For each query, the answer of each solver. Adds to `notes`."""
    start, goal, names, rules, _ = question
    if isinstance(network := puzzle.subject, Network):
        notes += (
            *puzzle.notes,
            *_network_notes(network, start, names or list(SOLVERS), question.is_directed),
        )
        with explained_by(puzzle.notes):
            network = network.with_ends(start, goal)
        yield list(_each_solver(names, partial(_answer, network, problem_of(network, rules), None)))
        return
    ends, problem = ends_at(start, goal), None
    queries: tuple[Query | None, ...] = puzzle.queries or (None,)
    for number, query in enumerate(queries, start=1):
        try:
            maze = posed(puzzle, ends_of(query, ends) if query else ends)
        except OptionError as error:
            if query is None:
                raise
            raise InputError(f"Query {number}: {error.message.removeprefix('--')}") from None
        notes += maze.notes
        problem = problem or Problem.of(maze, rules.diagonal, rules.order)
        problem = replace(problem, start=maze.start, goals=maze.goals, maze=maze)
        yield list(_each_solver(names, partial(_answer, maze, problem, query)))


def _each_solver(names: list[str] | None, answer: Callable[[str], Answer]) -> Iterator[Answer]:
    for name in names or SOLVERS:
        try:
            yield answer(name)
        except OptionError:
            if names or name == "bfs":
                raise


def _answer(subject: Maze | Network, problem: Problem, query: Query | None, solver: str) -> Answer:
    found = with_pixels(subject, SOLVERS[solver].solve(problem))
    exists = found.circled and bfs(problem).moves is not None
    return Answer(solver, subject, problem, found, query.expected if query else None, exists)


def _network_notes(
    network: Network, start: str | None, solvers: list[str], is_told: bool
) -> Iterator[str]:
    if start is None:
        yield f"No --start is given, so it is the first node: {network.nodes[0]}."
    if (count := network.one_way_edges) and not is_told:
        yield f"Edges are followed only as listed, and {count:,} of them are listed one way."
    if network.weights is not None and not any(SOLVERS[it].weighs for it in solvers):
        yield f"{solvers[0]} does not weigh edges. For the least length, give --solver dijkstra."


def as_json(answers: list[Answer], compare: bool) -> dict[str, Any]:
    entry = answers[0].as_json(in_full=answers[0].expected is None)
    rows = [it.as_json(in_full=False) | {"cells_visited": len(it.found.visited)} for it in answers]
    return entry | ({"solvers": rows} if compare else {})


def plain_lines(answers: list[Answer]) -> Iterator[str]:
    for answer in answers:
        yield answer.headline()
        yield from filter(None, [answer.trail()])


def comparison_lines(answers: list[Answer]) -> Iterator[str]:
    has_length = answers[0].found.length is not None
    yield answers[0].headline()
    yield f"{'solver':<18}{'moves':>9}{'visited':>10}" + f"{'length':>11}" * has_length
    for answer in answers:
        found = answer.found
        moves = "circled" if answer.exists else "-" if found.moves is None else f"{found.moves:,}"
        length = "" if found.length is None else f"{found.length:>11.6g}"
        yield f"{answer.solver:<18}{moves:>9}{len(found.visited):>10,}{length}"


def scenario_lines(answers: list[Answer]) -> Iterator[str]:
    for number, answer in enumerate(answers, start=1):
        if not answer.is_right:
            yield f"Scenario {number} should have length {answer.expected}: {answer.headline()}"
    right = sum(answer.is_right for answer in answers)
    yield f"{right:,} of {counted(len(answers), 'scenario')} have the expected length."
