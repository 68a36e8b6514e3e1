"""The `solve` command."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from mazesmith.cli.answers import Answer
from mazesmith.cli.command import Command
from mazesmith.cli.console import print_json, progress, say_notes, show
from mazesmith.core import kinds
from mazesmith.core.errors import InputError, OptionError, counted
from mazesmith.core.files import decode_text, read_bytes, refuse_overwriting, write_files
from mazesmith.core.maze import Maze
from mazesmith.core.network import Network
from mazesmith.core.options import Options, files_named, flag, given, option, parse_option
from mazesmith.formats import DRAWING_OPTIONS, Format, Subject
from mazesmith.generators.ends import EndOptions
from mazesmith.loading import ends_of, open_puzzles, posed
from mazesmith.readers.moving_ai import read_scenarios
from mazesmith.readers.puzzle import Puzzle, Query, ReadingOptions
from mazesmith.saving import plan_files, rendered
from mazesmith.solvers.bfs import bfs
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.table import SOLVERS, SolverOptions
from mazesmith.solving import find_node, solve_network


@dataclass(frozen=True)
class TaskOptions(Options):
    heading = "Instead of one answer"

    compare: bool = option(False, kinds.SWITCH, "Run every solver, and list moves and visits.")
    scenarios: Path | None = option(
        None, kinds.FILE, "Run and check a Moving AI scenario file on this map."
    )


def _run(values: dict[str, Any]) -> int:
    file, task = parse_option("file", kinds.FILE, values["file"]), TaskOptions.pick(values)
    looks = {name: values[name] for name in given(values, *DRAWING_OPTIONS)}
    _refuse_clashes(values, task, looks)
    targets = (
        plan_files(values["output"], _solved(looks), solid=False) if "output" in values else {}
    )
    refuse_overwriting(targets, [file])
    solver = SolverOptions.pick(values | ({"diagonal": True} if task.scenarios else {}))

    with progress("Solving"):
        puzzles = open_puzzles(file, ReadingOptions.pick(values))
        if task.scenarios:
            puzzles = [_with_scenarios(puzzles, task.scenarios)]
        if "start" in values and "goal" in values:
            puzzles = [replace(puzzle, queries=()) for puzzle in puzzles]
        notes: list[str] = []
        results = [list(_answers(it, values, solver, task.compare, notes)) for it in puzzles]
        answers = [answer for result in results for answer in result]
        files = dict(_drawings(answers, targets, looks | solver.recipe(), notes))
        refuse_overwriting(files, [file, *files_named(looks, *DRAWING_OPTIONS)])
        write_files(files)
    say_notes(notes)
    if values.get("json"):
        parts = [_json(it, result, task) for it, result in zip(puzzles, results, strict=True)]
        print_json(
            (parts[0] if len(parts) == 1 else {"mazes": parts})
            | {"notes": list(dict.fromkeys(notes))}
        )
    else:
        for number, result in enumerate(results, start=1):
            show("\n".join([f"Maze {number}"] * (len(results) > 1) + list(_lines(result, task))))
    deciding = [answer for answer in answers if not task.compare or answer.solver == "bfs"]
    return 0 if all(answer.is_right for answer in deciding) else 1


def _refuse_clashes(values: dict[str, Any], task: TaskOptions, looks: dict[str, Any]) -> None:
    clashes = {
        "compare": ("solver", "output", "scenarios"),
        "scenarios": ("start", "goal", "output"),
    }
    for name, others in clashes.items():
        for other in others:
            if getattr(task, name) and other in values:
                raise OptionError(f"{flag(name)} and {flag(other)} don't go together. Give one.")
    if looks and "output" not in values:
        raise OptionError(
            f"{flag(next(iter(looks)))} needs a file to draw in, such as -o maze.svg."
        )


def _with_scenarios(puzzles: list[Puzzle], file: Path) -> Puzzle:
    maze = puzzles[0].subject
    if len(puzzles) > 1 or not isinstance(maze, Maze) or maze.blocks is None:
        raise InputError("--scenarios needs one grid of blocks, such as a Moving AI .map.")
    text = decode_text(read_bytes(file)) or ""
    return replace(puzzles[0], queries=read_scenarios(text, maze.blocks.shape, str(file)))


def _answers(
    puzzle: Puzzle, values: dict[str, Any], solver: SolverOptions, compare: bool, notes: list[str]
) -> Iterator[Answer]:
    """One for each query, or for each solver. Adds to `notes`."""
    names = list(SOLVERS) if compare else [solver.name]
    if isinstance(network := puzzle.subject, Network):
        notes += _network_notes(network, values, names)
        yield from _each_solver(
            names, lambda name: _network_answer(network, values, replace(solver, solver=name))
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
        problem = problem or Problem.of(maze, solver.diagonal)
        problem = replace(problem, start=maze.start, goals=maze.goals, maze=maze)
        yield from _each_solver(names, partial(_maze_answer, maze, problem, query))


def _each_solver(names: list[str], answer: Callable[[str], Answer]) -> Iterator[Answer]:
    """In a comparison, solvers that can't take this puzzle are left out."""
    for name in names:
        try:
            yield answer(name)
        except OptionError:
            if name == names[0]:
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


def _solved(looks: dict[str, Any]) -> dict[str, Any]:
    """The way is always drawn, so the options that steer its line need no --solution."""
    steers_line = "smooth" in looks or "solution_colour" in looks
    return looks | {"solution": True} if steers_line and "key" not in looks else looks


def _drawings(
    answers: list[Answer], targets: dict[Path, Format], looks: dict[str, Any], notes: list[str]
) -> Iterator[tuple[Path, bytes]]:
    """Several answers go to numbered files. Adds to `notes`."""
    for number, answer in enumerate(answers if targets else [], start=1):
        if answer.maze is None:
            raise OptionError("An adjacency list has no walls to draw. Leave out -o.")
        shows_way = answer.found.moves is not None and "key" not in looks
        subject = Subject(answer.maze, None, looks | {"solution": shows_way})
        ending = f"-{number}" if len(answers) > 1 else ""
        numbered = {path.with_stem(path.stem + ending): it for path, it in targets.items()}
        yield from rendered(subject, numbered).items()
        notes += subject.notes


def _json(puzzle: Puzzle, answers: list[Answer], task: TaskOptions) -> dict[str, Any]:
    entries: list[dict[str, Any]] = []
    for answer in answers:
        if not task.compare or answer.solver == "bfs":
            entries.append(answer.as_json(in_full=not task.scenarios))
        if task.compare:
            row = answer.as_json(in_full=False) | {"cells_visited": len(answer.found.visited)}
            entries[-1].setdefault("solvers", []).append(row)
    return {"queries": entries} if puzzle.queries else entries[0]


def _lines(answers: list[Answer], task: TaskOptions) -> Iterator[str]:
    for number, answer in enumerate(answers, start=1):
        found = answer.found
        if task.scenarios:
            if not answer.is_right:
                yield f"Scenario {number} should have length {answer.expected}: {answer.headline()}"
        elif task.compare:
            has_length = answers[0].found.length is not None
            if answer.solver == "bfs":
                yield answer.headline()
                yield f"{'solver':<18}{'moves':>9}{'visited':>10}" + f"{'length':>11}" * has_length
            moves = (
                "circled" if answer.exists else "-" if found.moves is None else f"{found.moves:,}"
            )
            length = "" if found.length is None else f"{found.length:>11.6g}"
            yield f"{answer.solver:<18}{moves:>9}{len(found.visited):>10,}{length}"
        else:
            yield answer.headline()
            yield from filter(None, [answer.trail()])
    if task.scenarios:
        right = sum(answer.is_right for answer in answers)
        yield f"{right:,} of {counted(len(answers), 'scenario')} have the expected length."


COMMAND = Command(
    "solve",
    "Solve a saved maze, a text maze, a picture of one, or an adjacency list.",
    (
        "maze.json --compare",
        "maze.txt --start 0,0 --goal bottom-right -o answer.svg",
        "maze.txt --solver dfs --animate solve -o search.gif",
    ),
    _run,
    groups=(SolverOptions, EndOptions, ReadingOptions, TaskOptions, *DRAWING_OPTIONS),
    reads="The maze, or - for standard input. Its content tells what it is.",
    writes="Draw the answer, or save the maze, to this file. May be repeated.",
    hidden=("solution",),
)
