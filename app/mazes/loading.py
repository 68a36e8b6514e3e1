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

_END_OPTIONS = OptionSet(EndOptions)
_NO_ENDS = EndOptions()
_FIRST_QUERY_NOTE = "The start and goal are those of the file's first query."


def with_nodes_as_ends(options: OptionSet) -> OptionSet:
    """Leave the start and the goal unparsed, since in a graph they are nodes and not places."""
    as_given = PLACE._replace(parse=lambda value: value, annotation="Any")
    return options.amend("start", kind=as_given).amend("goal", kind=as_given)


LOAD_OPTIONS = with_nodes_as_ends(OptionSet(GraphReadingOptions, EndOptions))


def existing_maze(source: SourceOptions, ends: EndOptions) -> Maze | None:
    """Open the maze that the `maze` option names, if there is one."""
    if source.maze is None:
        return None
    if not isinstance(source.maze, Maze):
        puzzle = only_puzzle(open_puzzles(source.maze, source, ends), source.maze)
        return _maze_of_first_query(puzzle, ends)
    reading_options = source.given - {"maze"}
    if reading_options:
        name = Named(min(reading_options))
        raise OptionError.about("{} is for a file, and this maze is open already.", name)
    return moved_ends(source.maze, ends)


def load_any(source: Any, options: ReadingOptions, start: Any, goal: Any) -> Maze | Network:
    """Return the maze or graph in a file, an open file or an object, with these ends."""
    if not isinstance(source, Maze | Network):
        puzzles = open_puzzles(source, options, as_places(start, goal))
        return subject_with_ends(only_puzzle(puzzles, source), start, goal)
    if options.given:
        name = Named(min(options.given))
        raise OptionError.about("{} is for a file, and this is open already.", name)
    if isinstance(source, Network):
        return source.with_ends(start, goal)
    return moved_ends(source, ends_at(start, goal))


def open_puzzles(source: Any, options: ReadingOptions, ends: EndOptions = _NO_ENDS) -> list[Puzzle]:
    """Read all that a file, an open file or an object holds. The path "-" is standard input."""
    places = (ends.start, ends.goal)
    name = _name_of(source)
    if isinstance(source, Path):
        if str(source) != "-":
            return read_puzzles(read_bytes(source), options, name, places)
        source = sys.stdin.buffer if sys.stdin else io.BytesIO()
    if hasattr(source, "read"):
        return read_puzzles(read_stream(source, name), options, name, places)
    return [read_object(source, options, places)]


def only_puzzle(puzzles: list[Puzzle], source: object) -> Puzzle:
    """Return the one puzzle that was read from `source`, and refuse several."""
    if len(puzzles) > 1:
        raise InputError(
            f"{_name_of(source)} holds {len(puzzles)} mazes. Put the one you want in its own file."
        )
    return puzzles[0]


def _name_of(source: object) -> str:
    """Return what messages call a file or an open file."""
    name = str(source) if isinstance(source, Path) else getattr(source, "name", None)
    if not isinstance(name, str) or name == "-":
        return "the input"
    return name


def ends_at(start: object, goal: object) -> EndOptions:
    """Parse the ends as places in a maze."""
    return EndOptions.of(_END_OPTIONS.read({"start": start, "goal": goal}))


def as_places(start: object, goal: object) -> EndOptions:
    """Parse those of the ends that are places. The others may yet be nodes of a graph."""
    places: dict[str, Any] = {}
    for end, given in (("start", start), ("goal", goal)):
        with suppress(OptionError):
            places |= _END_OPTIONS.read({end: given})
    return EndOptions.of(places)


def ends_of(query: Query, given: EndOptions) -> EndOptions:
    """Return the ends that were given, and the query's for any that was not."""
    return EndOptions(given.start or query.start, given.goal or query.goal)


def subject_with_ends(puzzle: Puzzle, start: Any, goal: Any) -> Maze | Network:
    """Return the puzzle's maze or graph, with these ends and with the reader's notes."""
    if not isinstance(puzzle.subject, Network):
        return _maze_of_first_query(puzzle, ends_at(start, goal))
    with explained_by(puzzle.notes):
        return replace(puzzle.subject, notes=puzzle.notes).with_ends(start, goal)


def _maze_of_first_query(puzzle: Puzzle, ends: EndOptions) -> Maze:
    """Return the puzzle's maze. An end that is not given comes from its first query, if any."""
    if not puzzle.queries or (ends.start and ends.goal):
        return maze_with_ends(puzzle, ends)
    maze = maze_with_ends(puzzle, ends_of(puzzle.queries[0], ends))
    if len(puzzle.queries) == 1:
        return maze
    return maze.changed(notes=(*maze.notes, _FIRST_QUERY_NOTE))


def maze_with_ends(puzzle: Puzzle, ends: EndOptions) -> Maze:
    """Give the puzzle's maze these ends, with a note for each end that had to be guessed."""
    if isinstance(puzzle.subject, Network):
        raise OptionError("A graph has no walls. `mazesmith solve` can draw it, with -o.")
    if not isinstance(puzzle.subject, Maze):  # a tracing, which was given its ends as it was read
        from mazesmith.readers.pictures.mazes.traced_maze import traced_maze

        assert puzzle.source
        maze = traced_maze(puzzle.subject, puzzle.source)
        return maze.changed(notes=maze.notes + puzzle.notes)
    if puzzle.doubt and ends.start is None:
        raise InputError(puzzle.doubt)

    maze = puzzle.subject
    if puzzle.source:
        maze = replace(maze, source=puzzle.source)
    named_start, named_goal = puzzle.named
    maze = moved_ends(maze, EndOptions(ends.start or named_start, ends.goal or named_goal))

    start_guess, goal_guess = puzzle.guesses
    notes = list(puzzle.notes)
    if ends.start is None and (named_start or start_guess):
        notes.append(_end_note(maze, "start", maze.start, None if named_start else start_guess))
    if ends.goal is None and (named_goal or goal_guess):
        notes.append(_end_note(maze, "goal", maze.goals[0], None if named_goal else goal_guess))
    return maze.changed(notes=tuple(notes))


def _end_note(maze: Maze, end: str, cell: int, guess: str | None) -> Message:
    """Say how the start or the goal was chosen: by this guess, or else by text beside the maze."""
    guess = guess or "where the text puts it"
    place = place_text(maze.layout.places([cell])[0])
    if "mark" in guess:
        template = "The {} is {}, at {}. {} moves it."
    else:
        template = "No {} is marked, so it is {}: {}. {} moves it."
    return Message(template, end, guess, place, Named(end))
