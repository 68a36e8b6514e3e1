"""Putting each query of a puzzle to each solver."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mazesmith.cli.answers import Answer
from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.disk import decode_text, read_bytes
from mazesmith.core.maze import Maze
from mazesmith.core.network import Network
from mazesmith.core.options.groups import flag
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.loading import ends_of, posed
from mazesmith.readers.puzzle import Puzzle, Query
from mazesmith.readers.text.moving_ai import read_scenarios
from mazesmith.solvers.bfs import bfs
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.table import SOLVERS, SolverOptions
from mazesmith.solving import find_node, solve_network


def with_scenarios(puzzles: list[Puzzle], file: Path) -> Puzzle:
    maze = puzzles[0].subject
    if len(puzzles) > 1 or not isinstance(maze, Maze) or maze.blocks is None:
        raise InputError("--scenarios needs one grid of blocks, such as a Moving AI .map.")
    text = decode_text(read_bytes(file)) or ""
    return replace(puzzles[0], queries=read_scenarios(text, maze.blocks.shape, str(file)))


def answers_to(
    puzzle: Puzzle,
    values: dict[str, Any],
    names: list[str] | None,
    rules: SolverOptions,
    notes: list[str],
) -> Iterator[Answer]:
    """For each query, one by each solver that is named, or by all that can. Adds to `notes`."""
    if isinstance(network := puzzle.subject, Network):
        notes += _network_notes(network, values, names or list(SOLVERS))
        yield from _each_solver(
            names, lambda name: _network_answer(network, values, replace(rules, solver=name))
        )
        return
    ends, problem = EndOptions.pick(values), None
    queries: tuple[Query | None, ...] = puzzle.queries or (None,)
    for number, query in enumerate(queries, start=1):
        try:
            maze = posed(puzzle, ends_of(query, ends) if query else ends)
        except OptionError as error:
            if query is None:
                raise
            raise InputError(f"Query {number}: {str(error).removeprefix('--')}") from None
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
    found = SOLVERS[solver].solve(problem)
    start, *goals = maze.layout.positions[[maze.start, *maze.goals]].tolist()
    unit = "cells" if maze.blocks is None else "blocks"
    exists = found.circled and bfs(problem).moves is not None
    return Answer(
        solver, unit, start, goals, found, maze, query.expected if query else None, exists
    )


def _network_answer(network: Network, values: dict[str, Any], solver: SolverOptions) -> Answer:
    found = solve_network(network, values.get("start"), values.get("goal"), solver)
    start, *goals = (
        network.labels[find_node(network, flag(end), values.get(end))]
        for end in ("start", "goal")
        if end == "start" or end in values
    )
    return Answer(solver.name, "edges", start, goals, found)


def _network_notes(network: Network, values: dict[str, Any], solvers: list[str]) -> Iterator[str]:
    if "start" not in values:
        yield f"No --start is given, so it is the first node: {network.labels[0]}."
    if count := network.one_way_edges:
        yield f"Edges are followed only as listed, and {count:,} of them are listed one way."
    if network.weights is not None and not {"dijkstra", "astar"} & set(solvers):
        yield f"{solvers[0]} does not weigh edges. For the least length, give --solver dijkstra."
