"""The `solve` command."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

from mazesmith.cli import answers as reports
from mazesmith.cli import traced
from mazesmith.cli.answers import Answer, Question, answers_to
from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, progress, say_notes, show
from mazesmith.cli.terminal import refuse_undrawn
from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.disk import read_bytes, refuse_overwriting, write_files
from mazesmith.core.files.text import decode
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.network import Network
from mazesmith.core.options import Options, OptionSet, excludes, kinds, option
from mazesmith.core.places import PLACE
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.race import NOT_IN_A_RACE
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.mazes.loading import LOAD_OPTIONS, open_puzzles
from mazesmith.output.files import Targets, plan_files, rendered, writable
from mazesmith.output.product import Product, Race
from mazesmith.readers.puzzle import Puzzle, ReadingOptions
from mazesmith.readers.text.moving_ai import read_scenarios
from mazesmith.recipes.recipe import OutputOptions
from mazesmith.solvers.table import SOLVER, SolverOptions


@dataclass(frozen=True)
class TaskOptions(Options):
    heading = "Instead of one answer"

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
        excludes("start", "goal"),
    )


def _parse_solvers(listed: str) -> list[str]:
    return list(dict.fromkeys(map(SOLVER.parse, listed.split(","))))


_OPTIONS = (
    OptionSet(SolverOptions, EndOptions, ReadingOptions, TaskOptions, Look)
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
    task, reading = TaskOptions.of(values), ReadingOptions.of(values)
    rules = SolverOptions(None, bool(values.get("diagonal") or task.scenarios), values.get("order"))
    solvers = values.get("solver", None if task.compare else [rules.name])
    if solvers and task.compare != (len(solvers) > 1):
        raise OptionError("Two or more solvers go with --compare: --compare --solver bfs,dfs.")
    question = Question(values.get("start"), values.get("goal"), solvers, rules)
    output = OutputOptions.of({name: it for name, it in values.items() if name in Look.declared()})
    targets = _targets(call.outputs, output, task)
    refuse_overwriting(targets, [call.file])

    with progress("Reading"):
        puzzles = open_puzzles(call.file, reading, _places(question))
    if not isinstance(subject := puzzles[0].subject, Maze | Network):
        source = puzzles[0].source
        assert source
        LOAD_OPTIONS.read({"start": question.start, "goal": question.goal})
        traced.refuse_idle(values)
        write_files(traced.overlays(source, targets, output.look.style.solution_colour))
        say_notes(puzzles[0].notes)
        return traced.report(subject, source, puzzles[0].notes, call.as_json)
    with progress("Solving"):
        if task.scenarios:
            puzzles = [_with_scenarios(puzzles, task.scenarios, reading.encoding)]
        if question.start is not None and question.goal is not None:
            puzzles = [replace(puzzle, queries=()) for puzzle in puzzles]
        notes: list[str] = []
        results = [list(answers_to(it, question, notes)) for it in puzzles]
        answers = [answer for result in results for answer in result]
        files = dict(
            _drawings(answers, targets, replace(output, solver=rules), task.compare, notes)
        )
        refuse_overwriting(files, [call.file, *_OPTIONS.files(values)])
        write_files(files)
    say_notes(notes)
    if call.as_json:
        parts = [reports.as_json(*it, task.compare) for it in zip(puzzles, results, strict=True)]
        whole: dict[str, Any] = parts[0] if len(parts) == 1 else {"mazes": parts}
        print_json(whole | {"notes": list(dict.fromkeys(notes))})
    else:
        _print(results, task)
    return 0 if all(it.is_right for it in answers if it.solver == answers[0].solver) else 1


def _places(question: Question) -> EndOptions:
    """The ends, as far as they are places. In a graph they are nodes, which may be anything."""
    places: dict[str, Any] = {}
    for end, text in (("start", question.start), ("goal", question.goal)):
        with suppress(OptionError):
            places |= LOAD_OPTIONS.read({end: text})
    return EndOptions.of(places)


def _with_scenarios(puzzles: list[Puzzle], file: Path, encoding: str | None) -> Puzzle:
    maze = puzzles[0].subject
    if len(puzzles) > 1 or not isinstance(maze, Maze) or maze.blocks is None:
        raise InputError("--scenarios needs one grid of blocks, such as a Moving AI .map.")
    text, notes = decode(read_bytes(file), str(file), encoding)
    queries = read_scenarios(text or "", maze.blocks.shape, str(file))
    return replace(puzzles[0].noted(*notes), queries=queries)


def _print(results: list[list[Answer]], task: TaskOptions) -> None:
    lines = reports.comparison_lines if task.compare else reports.plain_lines
    lines = reports.scenario_lines if task.scenarios else lines
    for number, answers in enumerate(results, start=1):
        show("\n".join([f"Maze {number}"] * (len(results) > 1) + list(lines(answers))))


def _targets(paths: list[Path], output: OutputOptions, task: TaskOptions) -> Targets:
    if not paths:
        refuse_undrawn(output)
        return {}
    if task.scenarios:
        raise OptionError("--scenarios and --output don't go together. Give one.")
    targets = writable(plan_files(paths, output, solid=False))
    for path, format in targets.items():
        if task.compare and "ink" not in format.aspects:
            raise OptionError(f"A comparison is a picture, so it can't be {path}. Try .svg.")
    return targets


def _drawings(
    answers: list[Answer], targets: Targets, output: OutputOptions, compare: bool, notes: list[str]
) -> Iterator[tuple[Path, bytes]]:
    """Draw the answers, in numbered files if there are several queries. Adds to `notes`."""
    firsts = [at for at, it in enumerate(answers) if targets and it.solver == answers[0].solver]
    for number, (first, beyond) in enumerate(pairwise([*firsts, len(answers)]), start=1):
        answer = answers[first]
        if answer.maze is None:
            raise OptionError("An adjacency list has no walls to draw. Leave out -o.")
        if compare:
            searches = {it.solver: cast(Solution, it.found) for it in answers[first:beyond]}
            product: Product = Race(answer.maze, None, output, searches=searches)
        else:
            shows_way = answer.found.moves is not None and not output.look.show.key
            own = output.changed(solution=shows_way, solver=answer.solver)
            product = Product(answer.maze, None, own)
        ending = f"-{number}" if len(firsts) > 1 else ""
        numbered = {path.with_stem(path.stem + ending): it for path, it in targets.items()}
        yield from rendered(product, numbered).items()
        notes += product.drawing_notes


COMMAND = Command(
    "solve",
    "Solve a saved maze, a text maze, a picture of one, or an adjacency list.",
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
