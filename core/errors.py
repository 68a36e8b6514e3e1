"""Errors whose text is meant for the user: each names the cause and the cure."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Self

from mazesmith.core.messages import Message, Named, as_keyword, spelt


class MazeError(Exception):
    """The base of every error that mazesmith raises on purpose."""

    def __init__(self, *args: object) -> None:
        # `str(error)` spells options as Python's keywords.
        super().__init__(*(spelt(arg, as_keyword) if isinstance(arg, str) else arg for arg in args))
        # The command line and the studio spell this in their own ways.
        self.message = Message("{}", args[0] if len(args) == 1 else str(self))

    @classmethod
    def about(cls, template: str, *values: object) -> Self:
        """Make an error that names options. The arguments are those of `Message`."""
        return cls(Message(template, *values))

    @property
    def options(self) -> tuple[str, ...]:
        """The keywords that the message names, in its order."""
        named = (part.option for part in self.message.parts if isinstance(part, Named))
        return tuple(dict.fromkeys(named))


class OptionError(MazeError, ValueError):
    """An option has a value that can't be honoured."""


class InputError(MazeError):
    """A file can't be read, or does not hold what it should."""


class OutputError(MazeError):
    """A file can't be written."""


class MeshError(MazeError):
    """A mesh failed its check, so it was not written."""


class ProofError(MeshError):
    """A puzzle could not be played on its mesh, so it was not written."""


@contextmanager
def blamed_on(where: str | None) -> Iterator[None]:
    """Put `where`, such as a file and a chapter, before the message of any error."""
    try:
        yield
    except MazeError as error:
        if not where:
            raise
        raise error.about("{}: {}", where, error.message) from None


@contextmanager
def explained_by(notes: Iterable[str]) -> Iterator[None]:
    """Add notes on a guess to the message of any error, since the guess may be its cause."""
    try:
        yield
    except MazeError as error:
        for note in notes:
            error = error.about("{} {}", error.message, note)
        raise error from None


def suggest(word: str, names: Iterable[str]) -> str:
    """Return "Did you mean X? " for the name nearest to `word`, or "" if none is near."""
    from difflib import get_close_matches

    names = list(names)
    word = word.lower()
    by_lower_case = {name.lower(): name for name in names}
    if close := get_close_matches(word, by_lower_case, n=1):
        return f"Did you mean {by_lower_case[close[0]]}? "
    # A word of one or two letters is part of too many names.
    overlapping = [name for name in names if name in word or word in name]
    if overlapping and len(word) > 2:
        return f"Did you mean {max(overlapping, key=len)}? "
    return ""


def counted(count: int, noun: str) -> str:
    """Write a count with its noun: "1 cell", or "1,200 cells"."""
    ending = "" if count == 1 else "s"
    return f"{count:,} {noun}{ending}"
