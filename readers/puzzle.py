"""What a reader found, and the options that override its guesses."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.network import Network
from mazesmith.core.options import Options, kinds, needs, option, shared
from mazesmith.core.options.common import ENCODING, INVERT
from mazesmith.core.pictures.source import Source

if TYPE_CHECKING:
    from mazesmith.readers.pictures.tracing import Tracing

Position = tuple[int, int]  # a row and a column


@dataclass(frozen=True)
class Query:
    """A way that the file itself asks for."""

    start: Position
    goal: Position
    expected: float | None = None  # the length that a scenario file gives


@dataclass(frozen=True)
class Puzzle:
    """A maze or graph as read. Where it had no markers, `guesses` says how its ends were chosen."""

    subject: "Maze | Network | Tracing"
    queries: tuple[Query, ...] = ()
    notes: tuple[str, ...] = ()
    guesses: tuple[str | None, str | None] = (None, None)  # for the start and the goal
    doubt: str | None = None  # why the start must be given
    named: tuple[Position | None, Position | None] = (None, None)  # ends given in nearby text
    source: Source | None = None  # the picture that it was read from

    def noted(self, *notes: str) -> "Puzzle":
        """Return a copy with these notes after its own."""
        return replace(self, notes=(*self.notes, *notes))

    def noted_first(self, *notes: str) -> "Puzzle":
        """Return a copy with these notes before its own."""
        return replace(self, notes=(*notes, *self.notes))


@dataclass(frozen=True)
class ReadingOptions(Options):
    """How to read a maze, where the readers would otherwise guess."""

    heading = "Reading"

    wall_chars: str | None = option(
        None,
        kinds.TEXT,
        "The characters that are walls in a grid; all others are open.",
        needs("maze"),
        label="Characters that are walls",
    )
    page: int | None = option(
        None, kinds.whole(1), "The page of a PDF that has the maze.", needs("maze"), usual="1"
    )
    invert: bool = shared(False, INVERT)
    encoding: str | None = shared(None, ENCODING)
    directed: bool = False  # an option only where a graph will do

    def refuse_wall_chars(self, reason: str) -> None:
        """Refuse --wall-chars, if it is given. `reason` says what the file is instead of a grid."""
        if self.wall_chars:
            raise OptionError.about("--wall-chars is for grids of characters, and {}.", reason)


@dataclass(frozen=True)
class GraphReadingOptions(ReadingOptions):
    """The same, for commands that also take a graph."""

    directed: bool = option(
        False,
        kinds.SWITCH,
        "In a list of edges, each leads only from its first node to its second.",
    )
