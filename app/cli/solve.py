"""The `solve` command."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

from mazesmith.cli import reports
from mazesmith.cli.answering import answers_to, with_scenarios
from mazesmith.cli.answers import Answer
from mazesmith.cli.command import Command
from mazesmith.cli.console import print_json, progress, say_notes, show
from mazesmith.core.errors import OptionError
from mazesmith.core.files.disk import refuse_overwriting, write_files
from mazesmith.core.maze import Solution
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import Options, files_named, flag, given, option, parse_option
from mazesmith.export.drawing.options import ShowOptions
from mazesmith.export.drawing.race import NOT_IN_A_RACE
from mazesmith.formats import DRAWING_OPTIONS, Format
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.loading import open_puzzles
from mazesmith.readers.puzzle import ReadingOptions
from mazesmith.saving import rendered
from mazesmith.solvers.table import SolverOptions
from mazesmith.subjects import Race, Subject
from mazesmith.targets import plan_files, refuse_undrawn


@dataclass(frozen=True)
class TaskOptions(Options):
    heading = "Instead of one answer"

    compare: bool = option(
        False, kinds.SWITCH, "Run every solver, or those of --solver A,B. With -o, side by side."
    )
    scenarios: Path | None = option(
        None, kinds.FILE, "Run and check a Moving AI scenario file on this map."
    )


def _run(values: dict[str, Any]) -> int:
    file, task = parse_option("file", kinds.FILE, values["file"]), TaskOptions.pick(values)
    looks = {name: values[name] for name in given(values, *DRAWING_OPTIONS)}
    _refuse_clashes(values, task, looks)
    targets = _targets(values.get("output", []), looks, task)
    refuse_overwriting(targets, [file])
    diagonal = bool(values.get("diagonal") or task.scenarios)
    rules = SolverOptions(None, diagonal, values.get("order"))
    names = _solvers(values.get("solver"), task.compare, rules)

    with progress("Solving"):
        puzzles = open_puzzles(file, ReadingOptions.pick(values))
        if task.scenarios:
            puzzles = [with_scenarios(puzzles, task.scenarios)]
        if "start" in values and "goal" in values:
            puzzles = [replace(puzzle, queries=()) for puzzle in puzzles]
        notes: list[str] = []
        results = [list(answers_to(it, values, names, rules, notes)) for it in puzzles]
        answers = [answer for result in results for answer in result]
        files = dict(_drawings(answers, targets, looks | rules.recipe(), task.compare, notes))
        refuse_overwriting(files, [file, *files_named(looks, *DRAWING_OPTIONS)])
        write_files(files)
    say_notes(notes)
    if values.get("json"):
        parts = [reports.as_json(*it, task.compare) for it in zip(puzzles, results, strict=True)]
        whole = parts[0] if len(parts) == 1 else {"mazes": parts}
        print_json(whole | {"notes": list(dict.fromkeys(notes))})
    else:
        _print(results, task)
    return 0 if all(it.is_right for it in answers if it.solver == answers[0].solver) else 1


def _print(results: list[list[Answer]], task: TaskOptions) -> None:
    lines = reports.comparison_lines if task.compare else reports.plain_lines
    lines = reports.scenario_lines if task.scenarios else lines
    for number, answers in enumerate(results, start=1):
        show("\n".join([f"Maze {number}"] * (len(results) > 1) + list(lines(answers))))


def _solvers(listed: str | None, compare: bool, rules: SolverOptions) -> list[str] | None:
    """None stands for all that can take the puzzle."""
    if listed is None:
        return None if compare else [rules.name]
    names = list(dict.fromkeys(SolverOptions(name).name for name in listed.split(",")))
    if compare != (len(names) > 1):
        raise OptionError("Two or more solvers go with --compare: --compare --solver bfs,dfs.")
    return names


def _refuse_clashes(values: dict[str, Any], task: TaskOptions, looks: dict[str, Any]) -> None:
    clashes = {"compare": ("scenarios", *NOT_IN_A_RACE), "scenarios": ("start", "goal", "output")}
    for name, others in clashes.items():
        for other in others:
            if getattr(task, name) and other in values:
                raise OptionError(f"{flag(name)} and {flag(other)} don't go together. Give one.")
    if "output" not in values:
        refuse_undrawn(looks)


def _targets(paths: list[str], looks: dict[str, Any], task: TaskOptions) -> dict[Path, Format]:
    if task.compare and ShowOptions.pick(looks).animate == "carve":
        raise OptionError("--compare shows searches. Give --animate solve.")
    targets = plan_files(paths, _solved(looks), solid=False) if paths else {}
    for path, format in targets.items():
        if task.compare and "wall_colour" not in format.honours:
            raise OptionError(f"A comparison is a picture, so it can't be {path}. Try .svg.")
    return targets


def _solved(looks: dict[str, Any]) -> dict[str, Any]:
    """The way is always drawn, so the options that steer its line need no --solution."""
    steers_line = "smooth" in looks or "solution_colour" in looks
    return looks | {"solution": True} if steers_line and "key" not in looks else looks


def _drawings(
    answers: list[Answer],
    targets: dict[Path, Format],
    looks: dict[str, Any],
    compare: bool,
    notes: list[str],
) -> Iterator[tuple[Path, bytes]]:
    """The answers to several queries go to numbered files. Adds to `notes`."""
    firsts = [at for at, it in enumerate(answers) if targets and it.solver == answers[0].solver]
    for number, (first, beyond) in enumerate(pairwise([*firsts, len(answers)]), start=1):
        answer = answers[first]
        if answer.maze is None:
            raise OptionError("An adjacency list has no walls to draw. Leave out -o.")
        if compare:
            searches = {it.solver: cast(Solution, it.found) for it in answers[first:beyond]}
            subject: Subject = Race(answer.maze, None, looks, searches=searches)
        else:
            shows_way = answer.found.moves is not None and "key" not in looks
            own = {"solution": shows_way, "solver": answer.solver}
            subject = Subject(answer.maze, None, looks | own)
        ending = f"-{number}" if len(firsts) > 1 else ""
        numbered = {path.with_stem(path.stem + ending): it for path, it in targets.items()}
        yield from rendered(subject, numbered).items()
        notes += subject.notes


COMMAND = Command(
    "solve",
    "Solve a saved maze, a text maze, a picture of one, or an adjacency list.",
    (
        "maze.json --compare",
        "maze.txt --start 0,0 --goal bottom-right -o answer.svg",
        "maze.txt --compare --solver bfs,dfs --animate solve -o race.gif",
    ),
    _run,
    groups=(SolverOptions, EndOptions, ReadingOptions, TaskOptions, *DRAWING_OPTIONS),
    reads="The maze, or - for standard input. Its content tells what it is.",
    writes="Draw the answer, or save the maze, to this file. May be repeated.",
    hidden=("solution",),
)
