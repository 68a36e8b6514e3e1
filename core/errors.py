"""Errors whose text is meant for the user: each names the cause and the cure."""

from collections.abc import Iterable


class MazeError(Exception):
    """The base of every error that mazesmith raises on purpose."""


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


def suggest(word: str, names: Iterable[str]) -> str:
    """A question that offers the name nearest to `word`, with a space after it, or nothing."""
    from difflib import get_close_matches

    names = list(names)
    word = word.lower()
    related = [name for name in names if len(word) > 2 and (name in word or word in name)]
    close = get_close_matches(word, names, n=1) or sorted(related, key=len, reverse=True)
    return f"Did you mean {close[0]}? " if close else ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
