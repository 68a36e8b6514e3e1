"""Putting each query of a puzzle to each solver, and wording the answers as JSON or as lines."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from mazesmith.core.errors import InputError, OptionError, counted, explained_by
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.network import GraphSolution, Network
from mazesmith.core.places import place_text
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.mazes.loading import LOAD_OPTIONS, ends_of, posed
from mazesmith.mazes.solving import find_node, solve_network, with_pixels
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


@dataclass(frozen=True)
class Answer:
    """Places are [row, column] in a maze, after any level, and nodes in a graph."""

    solver: str
    unit: str
    start: Any
    goals: list[Any]
    found: Solution | GraphSolution
    maze: Maze | None = None
    expected: float | None = None
    exists: bool = False  # there is a way, though this solver found none

    @property
    def is_right(self) -> bool:
        if self.expected is None:
            return self.found.moves is not None or not self.goals
        length = self.found.length
        return length is not None and abs(length - self.expected) <= _TOLERANCE * max(
            1, length / 100
        )

    def places(self, cells: Any) -> list[Any]:
        return list(self.maze.layout.places(cells).tolist() if self.maze else cells)

    def as_json(self, in_full: bool = True) -> dict[str, Any]:
        found = self.found
        result = {"solver": self.solver, "start": self.start, "goals": self.goals}
        result |= {"moves": found.moves, "unit": self.unit}
        if found.length is not None:
            result["length"] = found.length
        if self.expected is not None:
            result |= {"expected": self.expected, "matches": self.is_right}
        if isinstance(found, Solution) and found.circled:
            result["circled"] = True
        if in_full:
            result |= {"path": self.places(found.path), "visited": self.places(found.visited)}
        if in_full and isinstance(found, Solution) and found.pixels is not None:
            result["pixels"] = found.pixels.tolist()
        return result

    def headline(self) -> str:
        found, start = self.found, self._named(self.start)
        if not self.goals:
            return f"{counted(len(found.visited), 'node')} visited from {start} by {self.solver}."
        if found.moves is None:
            goal = self._named(self.goals[0]) if len(self.goals) == 1 else "any goal"
            if self.exists:
                return f"The wall follower went round in a circle, though there is a way to {goal}."
            return f"There is no path from {start} to {goal}."
        goal = self._named(self.places(found.path[-1:])[0])
        length = "" if found.length is None else f", length {round(found.length, 4):.12g}"
        return (
            f"{counted(found.moves, 'move')} from {start} to {goal}{length}, counting {self.unit} "
            f"({self.solver} visited {len(found.visited):,})."
        )

    def trail(self) -> str:
        """The path, or with no goal the order of visits."""
        cells = self.found.path if self.goals else self.found.visited
        if self.maze is None:
            return " ".join(map(str, cells))
        places = self.maze.layout.places(cells)
        form = ",".join(["%d"] * places.shape[1])
        return " ".join([form] * len(cells)) % tuple(places.ravel().tolist())

    def _named(self, place: Any) -> str:
        return place_text(place) if self.maze else str(place)


def answers_to(puzzle: Puzzle, question: Question, notes: list[str]) -> Iterator[Answer]:
    """Answer each query with each solver. Adds to `notes`."""
    start, goal, names, rules = question
    if isinstance(network := puzzle.subject, Network):
        notes += (*puzzle.notes, *_network_notes(network, start, names or list(SOLVERS)))
        with explained_by(puzzle.notes):
            yield from _each_solver(names, partial(_network_answer, network, question))
        return
    ends, problem = EndOptions.of(LOAD_OPTIONS.read({"start": start, "goal": goal})), None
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
        yield from _each_solver(names, partial(_maze_answer, maze, problem, query))


def _each_solver(names: list[str] | None, answer: Callable[[str], Answer]) -> Iterator[Answer]:
    for name in names or SOLVERS:
        try:
            yield answer(name)
        except OptionError:
            if names or name == "bfs":
                raise


def _maze_answer(maze: Maze, problem: Problem, query: Query | None, solver: str) -> Answer:
    found = with_pixels(maze, SOLVERS[solver].solve(problem))
    start, *goals = maze.layout.places([maze.start, *maze.goals]).tolist()
    unit = "cells" if maze.blocks is None else "blocks"
    exists = found.circled and bfs(problem).moves is not None
    return Answer(
        solver, unit, start, goals, found, maze, query.expected if query else None, exists
    )


def _network_answer(network: Network, question: Question, solver: str) -> Answer:
    found = solve_network(
        network, question.start, question.goal, replace(question.rules, solver=solver)
    )
    start, goal = (network.labels[find_node(network, "", it)] for it in question[:2])
    return Answer(solver, "edges", start, [goal] * (question.goal is not None), found)


def _network_notes(network: Network, start: str | None, solvers: list[str]) -> Iterator[str]:
    if start is None:
        yield f"No --start is given, so it is the first node: {network.labels[0]}."
    if count := network.one_way_edges:
        yield f"Edges are followed only as listed, and {count:,} of them are listed one way."
    if network.weights is not None and not {"dijkstra", "astar"} & set(solvers):
        yield f"{solvers[0]} does not weigh edges. For the least length, give --solver dijkstra."


def as_json(puzzle: Puzzle, answers: list[Answer], compare: bool) -> dict[str, Any]:
    entries: list[dict[str, Any]] = []
    for answer in answers:
        if answer.solver == answers[0].solver:
            entries.append(answer.as_json(in_full=answer.expected is None))
        if compare:
            row = answer.as_json(in_full=False) | {"cells_visited": len(answer.found.visited)}
            entries[-1].setdefault("solvers", []).append(row)
    return {"queries": entries} if puzzle.queries else entries[0]


def plain_lines(answers: list[Answer]) -> Iterator[str]:
    for answer in answers:
        yield answer.headline()
        yield from filter(None, [answer.trail()])


def comparison_lines(answers: list[Answer]) -> Iterator[str]:
    has_length = answers[0].found.length is not None
    for answer in answers:
        found = answer.found
        if answer.solver == answers[0].solver:
            yield answer.headline()
            yield f"{'solver':<18}{'moves':>9}{'visited':>10}" + f"{'length':>11}" * has_length
        moves = "circled" if answer.exists else "-" if found.moves is None else f"{found.moves:,}"
        length = "" if found.length is None else f"{found.length:>11.6g}"
        yield f"{answer.solver:<18}{moves:>9}{len(found.visited):>10,}{length}"


def scenario_lines(answers: list[Answer]) -> Iterator[str]:
    for number, answer in enumerate(answers, start=1):
        if not answer.is_right:
            yield f"Scenario {number} should have length {answer.expected}: {answer.headline()}"
    right = sum(answer.is_right for answer in answers)
    yield f"{right:,} of {counted(len(answers), 'scenario')} have the expected length."
