"""The `solve` command."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mazesmith.cli import answers as reports
from mazesmith.cli import traced
from mazesmith.cli.answers import Answer, Question, answers_to
from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, progress, say_notes, show
from mazesmith.cli.lesson import Lesson
from mazesmith.cli.terminal import refuse_undrawn
from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.disk import read_bytes, refuse_overwriting, write_files
from mazesmith.core.files.text import decode
from mazesmith.core.maze import Maze
from mazesmith.core.network import Network
from mazesmith.core.options import Options, OptionSet, excludes, kinds, option
from mazesmith.core.places import PLACE
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.race import NOT_IN_A_RACE
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.mazes.loading import as_places, ends_at, open_puzzles
from mazesmith.output.drawn import Chart, Drawn, Overlay, Race
from mazesmith.output.files import Targets, plan_files, rendered, writable
from mazesmith.output.product import Product
from mazesmith.readers.puzzle import GraphReadingOptions, Puzzle
from mazesmith.readers.text.moving_ai import read_scenarios
from mazesmith.recipes.recipe import OutputOptions
from mazesmith.solvers.all_paths import PathOptions
from mazesmith.solvers.table import SOLVER, SolverOptions


@dataclass(frozen=True)
class TaskOptions(Options):
    heading = "More than one answer"

    compare: bool = option(
        False,
        kinds.SWITCH,
        "Run every solver, or those of --solver A,B. With -o, side by side.",
        excludes("scenarios", *NOT_IN_A_RACE),
        excludes("animate=carve", why="--compare shows searches. Give --animate=solve."),
    )
    scenarios: Path | None = option(
        None,
        kinds.FILE,
        "Run and check a Moving AI scenario file on this map.",
        excludes("start", "goal", "all_paths", "trace"),
    )
    trace: bool = option(
        False, kinds.SWITCH, "Print each step: the cell taken, and the queue or stack after it."
    )


def _parse_solvers(listed: str) -> list[str]:
    return list(dict.fromkeys(map(SOLVER.parse, listed.split(","))))


_OPTIONS = (
    OptionSet(SolverOptions, EndOptions, GraphReadingOptions, TaskOptions, PathOptions, Look)
    .amend("solver", kind=SOLVER._replace(parse=_parse_solvers))
    .amend("start", kind=PLACE._replace(parse=str))  # in a graph, it is a node
    .amend("goal", kind=PLACE._replace(parse=str))
    .amend("solution", default=True)  # the way is always drawn
    .amend("encoding", rules=())
)
_OPTIONS.hidden.add("solution")


def _run(call: Call) -> int:
    assert call.file
    values = _OPTIONS.read(call.typed)
    task, reading = TaskOptions.of(values), GraphReadingOptions.of(values)
    rules = SolverOptions(None, bool(values.get("diagonal") or task.scenarios), values.get("order"))
    solvers = values.get("solver", None if task.compare else [rules.name])
    if solvers and task.compare != (len(solvers) > 1):
        raise OptionError("Two or more solvers go with --compare: --compare --solver bfs,dfs.")
    question = Question(values.get("start"), values.get("goal"), solvers, rules, reading.directed)
    output = OutputOptions.of({name: it for name, it in values.items() if name in Look.declared()})
    targets = _targets(call.outputs, output, task)
    refuse_overwriting(targets, [call.file])

    with progress("Reading"):
        puzzles = open_puzzles(call.file, reading, as_places(question.start, question.goal))
    if not isinstance(subject := puzzles[0].subject, Maze | Network):
        source = puzzles[0].source
        assert source
        ends_at(question.start, question.goal)
        traced.refuse_idle(values)
        traced.refuse_cut(targets)
        write_files(rendered(Overlay(source, output=output), targets))
        say_notes(puzzles[0].notes)
        return traced.report(subject, source, puzzles[0].notes, call.as_json)
    with progress("Solving"):
        if task.scenarios:
            puzzles = [_with_scenarios(puzzles, task.scenarios, reading.encoding)]
        if question.start is not None and question.goal is not None:
            puzzles = [replace(puzzle, queries=()) for puzzle in puzzles]
        notes: list[str] = []
        results = [_lessons(it, question, task, PathOptions.of(values), notes) for it in puzzles]
        lessons = [lesson for result in results for lesson in result]
        files = dict(_drawings(lessons, targets, replace(output, solver=rules), notes))
        refuse_overwriting(files, [call.file, *_OPTIONS.files(values)])
        write_files(files)
    say_notes(notes)
    if call.as_json:
        parts = [_as_json(*it, task.compare) for it in zip(puzzles, results, strict=True)]
        whole: dict[str, Any] = parts[0] if len(parts) == 1 else {"mazes": parts}
        print_json(whole | {"notes": list(dict.fromkeys(notes))})
    else:
        _print(results, task)
    return 0 if all(it.answers[0].is_right for it in lessons) else 1


def _lessons(
    puzzle: Puzzle, question: Question, task: TaskOptions, paths: PathOptions, notes: list[str]
) -> list[Lesson]:
    """One for each query. Adds to `notes`."""
    lessons = [Lesson.of(it, task.trace, paths) for it in answers_to(puzzle, question, notes)]
    notes += (note for it in lessons for note in it.notes)
    return lessons


def _as_json(puzzle: Puzzle, lessons: list[Lesson], compare: bool) -> dict[str, Any]:
    entries = [reports.as_json(it.answers, compare) for it in lessons]
    for lesson, entry in zip(lessons, entries, strict=True):
        lesson.add_to(entry)
    return {"queries": entries} if puzzle.queries else entries[0]


def _with_scenarios(puzzles: list[Puzzle], file: Path, encoding: str | None) -> Puzzle:
    maze = puzzles[0].subject
    if len(puzzles) > 1 or not isinstance(maze, Maze) or maze.blocks is None:
        raise InputError("--scenarios needs one grid of blocks, such as a Moving AI .map.")
    text, notes = decode(read_bytes(file), str(file), encoding)
    queries = read_scenarios(text or "", maze.blocks.shape, str(file))
    return replace(puzzles[0].noted(*notes), queries=queries)


def _print(results: list[list[Lesson]], task: TaskOptions) -> None:
    worded = reports.comparison_lines if task.compare else reports.plain_lines
    for number, lessons in enumerate(results, start=1):
        if task.scenarios:
            lines = list(reports.scenario_lines([it.answers[0] for it in lessons]))
        else:
            lines = [line for it in lessons for line in (*worded(it.answers), *it.lines())]
        show("\n".join([f"Maze {number}"] * (len(results) > 1) + lines))


def _targets(paths: list[Path], output: OutputOptions, task: TaskOptions) -> Targets:
    if not paths:
        refuse_undrawn(output)
        return {}
    if task.scenarios:
        raise OptionError("--scenarios and --output don't go together. Give one.")
    return writable(plan_files(paths, output, solid=False))


def _drawings(
    lessons: list[Lesson], targets: Targets, output: OutputOptions, notes: list[str]
) -> Iterator[tuple[Path, bytes]]:
    """Draw the answers, in numbered files if there are several queries. Adds to `notes`."""
    for number, lesson in enumerate(lessons * bool(targets), start=1):
        drawn, ending = _drawn(lesson.answers, output), f"-{number}" * (len(lessons) > 1)
        numbered = {path.with_stem(path.stem + ending): it for path, it in targets.items()}
        yield from rendered(drawn, numbered).items()
        notes += drawn.drawing_notes


def _drawn(answers: list[Answer], output: OutputOptions) -> Drawn:
    first, searches = answers[0], {it.solver: it.found for it in answers} if answers[1:] else None
    shows_way = first.found.moves is not None and not output.look.show.key
    output = output.changed(solution=shows_way, solver=first.solver)
    if isinstance(first.subject, Network):
        return Chart(first.subject, searches, output=output)
    if searches:
        return Race(first.subject, searches, output=output)
    return Product(first.subject, None, output=output)


COMMAND = Command(
    "solve",
    "Solve a saved maze, a text maze, a picture of one, or a graph.",
    (
        "maze.json --compare",
        "maze.txt --start 0,0 --goal bottom-right -o answer.svg",
        "maze.txt --compare --solver bfs,dfs --animate solve -o race.gif",
    ),
    _run,
    _OPTIONS,
    reads="The maze, or - for standard input. Its content tells what it is.",
    writes="Draw the answer, or save the maze, to this file. May be repeated.",
)
