"""Opening a file of mazes, and settling where each starts and ends."""

import io
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazesmith.core.errors import InputError, OptionError, explained_by
from mazesmith.core.files.disk import read_bytes, read_stream
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message, Named
from mazesmith.core.network import Network
from mazesmith.core.options import OptionSet
from mazesmith.core.places import PLACE, place_text
from mazesmith.generators.finishing.ends import EndOptions, moved_ends
from mazesmith.readers.objects import read_object
from mazesmith.readers.puzzle import GraphReadingOptions, Puzzle, Query, ReadingOptions
from mazesmith.readers.recognise import read_puzzles
from mazesmith.recipes.recipe import SourceOptions

_AS_GIVEN = PLACE._replace(parse=lambda it: it, annotation="Any")  # in a graph, an end is a node
LOAD_OPTIONS = (
    OptionSet(GraphReadingOptions, EndOptions)
    .amend("start", kind=_AS_GIVEN)
    .amend("goal", kind=_AS_GIVEN)
)
_ENDS, _OPEN = OptionSet(EndOptions), EndOptions()


def existing_maze(source: SourceOptions, ends: EndOptions) -> Maze | None:
    """Open the maze that the `maze` option names, if there is one."""
    if not isinstance(source.maze, Maze):
        return load_maze(source.maze, source, ends) if source.maze else None
    for name in sorted(source.given - {"maze"}):
        raise OptionError.about("{} is for a file, and this maze is open already.", Named(name))
    return moved_ends(source.maze, ends)


def load_maze(file: Path, options: ReadingOptions, ends: EndOptions) -> Maze:
    return _first_posed(_only(open_puzzles(file, options, ends), file), ends)


def load_any(source: Any, options: ReadingOptions, start: Any, goal: Any) -> Maze | Network:
    """The maze or graph in a file, an open file or an object. In a graph the ends are nodes."""
    if not isinstance(source, Maze | Network):
        puzzle = _only(open_puzzles(source, options, as_places(start, goal)), source)
        if not isinstance(puzzle.subject, Network):
            return _first_posed(puzzle, ends_at(start, goal))
        with explained_by(puzzle.notes):
            return replace(puzzle.subject, notes=puzzle.notes).with_ends(start, goal)
    for name in sorted(options.given):
        raise OptionError.about("{} is for a file, and this is open already.", Named(name))
    if isinstance(source, Network):
        return source.with_ends(start, goal)
    return moved_ends(source, ends_at(start, goal))


def ends_at(start: object, goal: object) -> EndOptions:
    return EndOptions.of(_ENDS.read({"start": start, "goal": goal}))


def as_places(start: object, goal: object) -> EndOptions:
    """The ends, as far as they are places. In a graph they are nodes, which may be anything."""
    places: dict[str, Any] = {}
    for end, given in (("start", start), ("goal", goal)):
        with suppress(OptionError):
            places |= _ENDS.read({end: given})
    return EndOptions.of(places)


def _only(puzzles: list[Puzzle], source: object) -> Puzzle:
    if len(puzzles) > 1:
        raise InputError(
            f"{_name_of(source)} holds {len(puzzles)} mazes. Put the one you want in its own file."
        )
    return puzzles[0]


def _first_posed(puzzle: Puzzle, ends: EndOptions) -> Maze:
    queries = puzzle.queries
    if queries and not (ends.start and ends.goal):
        maze = posed(puzzle, ends_of(queries[0], ends))
        note = ("The start and goal are those of the file's first query.",) * (len(queries) > 1)
        return replace(maze, notes=maze.notes + note)
    return posed(puzzle, ends)


def open_puzzles(source: Any, options: ReadingOptions, ends: EndOptions = _OPEN) -> list[Puzzle]:
    places, name = (ends.start, ends.goal), _name_of(source)
    if isinstance(source, Path) and str(source) != "-":
        return read_puzzles(read_bytes(source), options, name, places)
    if isinstance(source, Path):
        source = sys.stdin.buffer if sys.stdin else io.BytesIO()
    if not hasattr(source, "read"):
        return [read_object(source, options, places)]
    return read_puzzles(read_stream(source, name), options, name, places)


def _name_of(source: object) -> str:
    name = str(source) if isinstance(source, Path) else getattr(source, "name", "-")
    return name if isinstance(name, str) and name != "-" else "the input"


def ends_of(query: Query, given: EndOptions) -> EndOptions:
    return EndOptions(given.start or query.start, given.goal or query.goal)


def posed(puzzle: Puzzle, ends: EndOptions) -> Maze:
    """Give the puzzle's maze these ends, with a note for each end that had to be guessed."""
    if isinstance(puzzle.subject, Network):
        raise OptionError("A graph has no walls. `mazesmith solve` can draw it, with -o.")
    if not isinstance(puzzle.subject, Maze):  # a tracing, which was given its ends as it was read
        from mazesmith.readers.pictures.traced_maze import traced_maze

        assert puzzle.source
        maze = traced_maze(puzzle.subject, puzzle.source)
        return maze.changed(notes=maze.notes + puzzle.notes)
    if puzzle.doubt and ends.start is None:
        raise InputError(puzzle.doubt)
    start, goal = puzzle.named
    maze = replace(puzzle.subject, source=puzzle.source) if puzzle.source else puzzle.subject
    maze = moved_ends(maze, EndOptions(ends.start or start, ends.goal or goal))
    notes = list(puzzle.notes)
    cells = (maze.start, maze.goals[0])
    guesses = (
        "where the text puts it" if named else guess
        for named, guess in zip(puzzle.named, puzzle.guesses, strict=True)
    )
    for end, guess, cell in zip(("start", "goal"), guesses, cells, strict=True):
        if guess and getattr(ends, end) is None:
            place = place_text(maze.layout.places([cell])[0])
            told = (
                "The {0} is {1}, at {2}."
                if "mark" in guess
                else "No {0} is marked, so it is {1}: {2}."
            )
            notes.append(
                Message(told.format(end, "{}", place) + " {} moves it.", guess, Named(end))
            )
    return maze.changed(notes=tuple(notes))
