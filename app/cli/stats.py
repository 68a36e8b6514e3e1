"""The `stats` command."""

from dataclasses import asdict
from typing import Any

from mazesmith.cli.command import Command
from mazesmith.cli.console import print_json, progress, say_notes, show
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.loading import load
from mazesmith.readers.puzzle import ReadingOptions
from mazesmith.solving import stats


def _run(values: dict[str, Any]) -> int:
    file, as_json = values.pop("file"), values.pop("json", False)
    with progress("Measuring"):
        maze = load(file, **values)
        figures = asdict(stats(maze))
    say_notes(maze.notes)
    if as_json:
        print_json(figures | {"notes": maze.notes})
        return 0
    for name, value in figures.items():
        if value is not None:
            show(f"{name.replace('_', ' ').capitalize():<22}{value:>10,}")
    if figures["effort"] is None:
        show("There is no path from the start to a goal.")
    return 0


COMMAND = Command(
    "stats",
    "Measure a maze: dead ends, loops, decisions, false branches and effort.",
    ("maze.json", "maze.txt --json"),
    _run,
    groups=(EndOptions, ReadingOptions),
    reads="The maze, or - for standard input: anything with walls that `solve` reads.",
)
