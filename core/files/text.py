"""Turning the bytes of a file into text."""

from typing import NamedTuple

from mazesmith.core import limits
from mazesmith.core.errors import InputError
from mazesmith.core.messages import Message

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Western and Cyrillic. Offered more, chardet misreads mazes: it takes a floor of dots for DOS.
_CODE_PAGES = ("cp1252", "latin-1", "cp1251")

_BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"  # Ctrl-Z


class Decoded(NamedTuple):
    """The text of a file, and notes on how it was read."""

    text: str | None  # None if the data is not text
    notes: tuple[str, ...] = ()


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """Decode a file into text with plain newlines and spaces.

    Without an `encoding`, chardet chooses one. If that is a code page, a note names it.
    """
    chosen = encoding or _detect_encoding(data)
    if chosen is None:
        return Decoded(None)
    try:
        text = _normalise(data.decode(chosen))
    except UnicodeError:
        raise InputError.about("{} is not in {}. Name its --encoding.", name, chosen) from None
    if encoding or chosen.startswith("utf") or data.isascii():
        return Decoded(text)
    note = Message(
        "{} is not Unicode, and was read as {}. If that is wrong, give --encoding.", name, chosen
    )
    return Decoded(text, (note,))


def _detect_encoding(data: bytes) -> str | None:
    """Return the name of the likeliest codec, or None if the data looks binary."""
    import chardet

    return chardet.detect(
        data,
        max_bytes=limits.INPUT_BYTES,  # the only accent may be on the last line
        include_encodings=_UNICODE + _CODE_PAGES,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]


def _normalise(text: str) -> str:
    """Drop the marks of a file's start and end, and make its newlines and spaces plain."""
    text = text.lstrip(_BYTE_ORDER_MARK).rstrip(_DOS_END_OF_FILE)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")
