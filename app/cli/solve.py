"""The `solve` command."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, progress, say_notes, show
from mazesmith.cli.solve_json import answers_json
from mazesmith.cli.solve_text import answer_lines, scenario_lines
from mazesmith.cli.terminal import refuse_undrawn
from mazesmith.core.errors import OptionError
from mazesmith.core.files.disk import refuse_overwriting, write_files
from mazesmith.core.messages import Named
from mazesmith.core.network import Network
from mazesmith.core.pictures.source import Source
from mazesmith.export.drawing.options import Look
from mazesmith.mazes.answers import Answer, answer_question
from mazesmith.mazes.pictures import UncutPicture, is_traced
from mazesmith.mazes.questions import Question, TaskOptions, question_options
from mazesmith.output.drawn import Chart, Drawn, Overlay, Race
from mazesmith.output.files import Targets, plan_files, rendered, writable
from mazesmith.output.product import Product
from mazesmith.readers.pictures.errors import UnsureError
from mazesmith.recipes.recipe import OutputOptions
from mazesmith.solvers.all_paths import PathOptions
from mazesmith.solvers.table import SOLVERS

_OPTIONS = (
    question_options(TaskOptions, PathOptions, Look)
    .amend("solution", default=True)  # the way is always drawn
    .amend("encoding", rules=())  # it is for the maze's own file, so it needs no other
)
_OPTIONS.hidden.add("solution")

# The drawing options that leave a picture as it is, and only draw the way on it.
_OVERLAY_OPTIONS = {"overlay", "solution", "solution_colour", "smooth", "encoding"}


def _run(call: Call) -> int:
    assert call.file
    values = _OPTIONS.read(call.typed)
    question = Question.of(values)
    output = OutputOptions.of({name: values[name] for name in values if name in Look.declared()})
    targets = _targets(call.outputs, output, question)
    refuse_overwriting(targets, [call.file])

    with progress("Solving"):
        try:
            mazes = answer_question(call.file, question)
        except UnsureError as doubt:
            _show_what_was_understood(doubt, targets, output)
            raise
        answers = [answer for maze_answers in mazes for answer in maze_answers]
        files, drawing_notes = _draw(answers, question, targets, output)
        refuse_overwriting(files, [call.file, *_OPTIONS.files(values)])
        write_files(files)

    notes = list(dict.fromkeys([*_notes(answers, question), *drawing_notes]))
    say_notes(notes)
    if call.as_json:
        print_json(answers_json(mazes, question.task.compare) | {"notes": notes})
    else:
        _print(mazes, question)
    return 0 if all(answer.is_success for answer in answers) else 1


def _show_what_was_understood(doubt: UnsureError, targets: Targets, output: OutputOptions) -> None:
    """Write the reading of a picture that is refused, if an overlay was asked for."""
    pictures = {path: targets[path] for path in targets if "ink" in targets[path].aspects}
    if "overlay" not in output.given or not pictures or not doubt.painter or not doubt.picture:
        return
    source = Source(doubt.painter(doubt.picture), np.eye(3), 1, np.zeros((0, 2)))
    write_files(rendered(Overlay(source, output=output), pictures))
    say_notes(
        [f"{next(iter(pictures))} shows what was understood: walls in blue, floor in yellow."]
    )


def _targets(paths: list[Path], output: OutputOptions, question: Question) -> Targets:
    """Check the files to write, before any work is done."""
    if not paths:
        refuse_undrawn(output)
        return {}
    if question.task.scenarios:
        raise OptionError("--scenarios and --output don't go together. Give one.")
    return writable(plan_files(paths, output, solid=False))


def _notes(answers: list[Answer], question: Question) -> Iterator[str]:
    for answer in answers:
        yield from answer.subject.notes
        if isinstance(answer.subject, Network):
            yield from _graph_hints(answer.subject, answer, question)
        yield from answer.notes


def _graph_hints(network: Network, answer: Answer, question: Question) -> Iterator[str]:
    """Point out the defaults that may surprise someone who solves a graph."""
    if question.start is None:
        yield f"No --start is given, so it is the first node: {network.nodes[0]}."
    one_way = network.one_way_edges
    if one_way and not question.reading.directed:
        yield f"Edges are followed only as listed, and {one_way:,} of them are listed one way."
    solvers = [search.solver for search in answer.searches]
    if network.weights is not None and not any(SOLVERS[name].weighs for name in solvers):
        yield f"{solvers[0]} does not weigh edges. For the least length, give --solver dijkstra."


def _print(mazes: list[list[Answer]], question: Question) -> None:
    for number, answers in enumerate(mazes, start=1):
        lines = [f"Maze {number}"] if len(mazes) > 1 else []
        if question.task.scenarios:
            lines += scenario_lines(answers)
        else:
            for answer in answers:
                lines += answer_lines(answer, question.task.compare)
        show("\n".join(lines))


def _draw(
    answers: list[Answer], question: Question, targets: Targets, output: OutputOptions
) -> tuple[dict[Path, bytes], list[str]]:
    """Return the files, numbered if there are several answers, and the notes on drawing them."""
    files: dict[Path, bytes] = {}
    notes: list[str] = []
    for number, answer in enumerate(answers, start=1):
        if isinstance(answer.subject, UncutPicture):
            _refuse_redrawing(answer.subject, targets, output)
        if not targets:
            continue
        ending = f"-{number}" if len(answers) > 1 else ""
        numbered = {path.with_stem(path.stem + ending): targets[path] for path in targets}
        drawn = _drawn(answer, question, output)
        files |= rendered(drawn, numbered)
        notes += drawn.drawing_notes
    return files, notes


def _refuse_redrawing(picture: UncutPicture, targets: Targets, output: OutputOptions) -> None:
    """Refuse any option or file but those of an overlay."""
    redrawing = output.given - _OVERLAY_OPTIONS
    if redrawing:
        raise picture.refusal(Named(min(redrawing)))
    not_pictures = [path for path in targets if "ink" not in targets[path].aspects]
    if not_pictures:
        raise picture.refusal(str(not_pictures[0]))


def _drawn(answer: Answer, question: Question, output: OutputOptions) -> Drawn:
    """Choose how to draw an answer: on its picture, as a graph, as a race, or as a maze."""
    subject = answer.subject
    if isinstance(subject, UncutPicture):
        return Overlay(subject.source, output=output)

    has_way = answer.searches[0].found.moves is not None
    output = replace(output, solver=question.searches[0])
    output = output.changed(solution=has_way and not output.look.show.key)
    searches = None
    if len(answer.searches) > 1:
        searches = {search.solver: search.found for search in answer.searches}

    if isinstance(subject, Network):
        return Chart(subject, searches, output=output)
    if searches:
        return Race(subject, searches, output=output)
    if is_traced(subject) and output.given <= _OVERLAY_OPTIONS:
        output = output.changed(overlay=True)  # the picture looks better than its tracing
    return Product(subject, None, output=output)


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
    main_options=(
        "start",
        "goal",
        "solver",
        "compare",
        "trace",
        "all_paths",
        "overlay",
        "page",
        "wall_chars",
        "invert",
        "diagonal",
        "directed",
        "animate",
    ),
)
