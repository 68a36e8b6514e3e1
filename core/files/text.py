"""Turning the bytes of a file into text."""

from typing import NamedTuple

from mazesmith.core.errors import InputError
from mazesmith.core.messages import Message

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Each one more makes a short text likelier to be mistaken. DOS's is only for mazes of its blocks.
_CODE_PAGES, _DOS, _DOS_BLOCK = ("cp1252", "latin-1", "cp1251"), ("cp437",), b"\xdb"


class Decoded(NamedTuple):
    text: str | None  # None if the data is not text
    notes: tuple[str, ...] = ()


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """Decode with plain newlines and spaces. A note names any encoding that had to be guessed."""
    import chardet

    taken = (
        encoding
        or chardet.detect(
            data.rstrip(b"\x1a"),  # DOS ends files with Ctrl-Z
            max_bytes=len(data) + 1,
            include_encodings=_UNICODE + _CODE_PAGES + _DOS * (_DOS_BLOCK in data),
            prefer_superset=not data.isascii(),
            compat_names=False,
        )["encoding"]
    )
    if taken is None:
        return Decoded(None)
    try:
        text = data.decode(taken).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeError:
        raise InputError.about("{} is not in {}. Name its --encoding.", name, taken) from None
    note = Message(
        "{} is not Unicode, and was read as {}. If that is wrong, give --encoding.", name, taken
    )
    is_guess = not (encoding or taken.startswith("utf") or data.isascii())
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return Decoded(None if "\0" in text else text, (note,) * is_guess)
