"""Opening a file of mazes, and settling where each starts and ends."""

import sys
from dataclasses import replace
from pathlib import Path

from mazesmith.core import limits
from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message, Named
from mazesmith.core.network import Network
from mazesmith.core.options import OptionSet
from mazesmith.core.places import place_text
from mazesmith.generators.finishing.ends import EndOptions, moved_ends
from mazesmith.readers.puzzle import Puzzle, Query, ReadingOptions
from mazesmith.readers.recognise import read_puzzles
from mazesmith.recipes.recipe import SourceOptions

LOAD_OPTIONS = OptionSet(ReadingOptions, EndOptions)
_OPEN = EndOptions()


def existing_maze(source: SourceOptions, ends: EndOptions) -> Maze | None:
    """Open the maze that the `maze` option names, if there is one."""
    if not isinstance(source.maze, Maze):
        return load_maze(source.maze, source, ends) if source.maze else None
    for name in sorted(source.given - {"maze"}):
        raise OptionError.about("{} is for a file, and this maze is open already.", Named(name))
    return moved_ends(source.maze, ends)


def load_maze(file: Path, options: ReadingOptions, ends: EndOptions) -> Maze:
    puzzles = open_puzzles(file, options, ends)
    if len(puzzles) > 1:
        raise InputError(
            f"{file} holds {len(puzzles)} mazes. Put the one you want in its own file."
        )
    queries = puzzles[0].queries
    if queries and not (ends.start and ends.goal):
        maze = posed(puzzles[0], ends_of(queries[0], ends))
        note = ("The start and goal are those of the file's first query.",) * (len(queries) > 1)
        return replace(maze, notes=maze.notes + note)
    return posed(puzzles[0], ends)


def open_puzzles(file: Path, options: ReadingOptions, ends: EndOptions = _OPEN) -> list[Puzzle]:
    if str(file) != "-":
        return read_puzzles(read_bytes(file), options, str(file), (ends.start, ends.goal))
    data = sys.stdin.buffer.read(limits.INPUT_BYTES + 1) if sys.stdin else b""
    if len(data) > limits.INPUT_BYTES:
        raise InputError(f"The input is larger than the limit of {limits.INPUT_BYTES:,} bytes.")
    return read_puzzles(data, options, "the input", (ends.start, ends.goal))


def ends_of(query: Query, given: EndOptions) -> EndOptions:
    return EndOptions(given.start or query.start, given.goal or query.goal)


def posed(puzzle: Puzzle, ends: EndOptions) -> Maze:
    """Give the puzzle's maze these ends, with a note for each end that had to be guessed."""
    if isinstance(puzzle.subject, Network):
        raise OptionError("An adjacency list has no walls, so it can only be solved.")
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
