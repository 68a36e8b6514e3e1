"""Turning the bytes of a file into text."""

import re
from typing import NamedTuple

from mazesmith.core.errors import InputError
from mazesmith.core.messages import Message

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A short text is easily mistaken, so chardet is offered only the likely code pages.
_WESTERN, _CYRILLIC, _DOS = ("cp1252", "latin-1"), ("cp1251",), ("cp437",)
_WORD_WITHOUT_ASCII = re.compile(rb"([\xc0-\xff])(?!\1)([\xc0-\xff])(?!\1|\2)[\xc0-\xff]{2}")
_DOS_BLOCK = b"\xdb"
_CONTROLS = re.compile(rb"[\x01-\x08\x0e-\x1f]")  # which chardet takes for binary data


class Decoded(NamedTuple):
    text: str | None  # None if the data is not text
    notes: tuple[str, ...] = ()


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """Decode with plain newlines and spaces. A note names any encoding that had to be guessed."""
    import chardet

    code_pages = _CYRILLIC if _WORD_WITHOUT_ASCII.search(data) else _WESTERN
    taken = (
        encoding
        or chardet.detect(
            _CONTROLS.sub(b" ", data),
            max_bytes=len(data) + 1,
            include_encodings=_UNICODE + code_pages + _DOS * (_DOS_BLOCK in data),
            prefer_superset=not data.isascii(),
            compat_names=False,
            no_match_encoding=code_pages[-1],
        )["encoding"]
    )
    if taken is None:
        return Decoded(None)
    try:
        text = data.decode(taken).lstrip("\ufeff").rstrip("\x1a")  # DOS ends with Ctrl-Z
    except UnicodeError:
        raise InputError.about("{} is not in {}. Name its --encoding.", name, taken) from None
    note = Message(
        "{} is not Unicode, and was read as {}. If that is wrong, give --encoding.", name, taken
    )
    is_guess = not (encoding or taken.startswith("utf") or data.isascii())
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return Decoded(None if "\0" in text else text, (note,) * is_guess)
