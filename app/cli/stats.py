"""The `stats` command."""

from dataclasses import asdict

from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, progress, say_notes, show
from mazesmith.mazes.loading import LOAD_OPTIONS, load_any
from mazesmith.readers.puzzle import GraphReadingOptions
from mazesmith.solvers.figures import measure


def _run(call: Call) -> int:
    assert call.file
    values = LOAD_OPTIONS.read(call.typed)
    with progress("Measuring"):
        maze = load_any(
            call.file, GraphReadingOptions.of(values), values.get("start"), values.get("goal")
        )
        figures = asdict(measure(maze))
    say_notes(maze.notes)
    if call.as_json:
        print_json(figures | {"notes": maze.notes})
        return 0
    for name, value in figures.items():
        if value is not None:
            show(f"{name.replace('_', ' ').capitalize():<22}{value:>10,}")
    if figures["solution_moves"] is None and maze.goals:
        show("There is no path from the start to a goal.")
    return 0


COMMAND = Command(
    "stats",
    "Measure a maze: dead ends, loops, false branches, traps and wrong moves.",
    ("maze.json", "maze.txt --json"),
    _run,
    LOAD_OPTIONS,
    reads="The maze, or - for standard input: anything that `solve` reads.",
)
