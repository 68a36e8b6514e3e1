"""The addresses of items: file names that are safe on every system, each from its own title."""

import re
import unicodedata
import zlib
from collections.abc import Sequence

_LONGEST = 60  # characters: a slug comes twice in a path, and Windows allows 260 in all
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def slug_of(title: str) -> str:
    """Return a title in lower-case ASCII letters and digits, with hyphens between its words.

    Where that loses part of the title, a digest of the whole is added, to keep titles apart.
    """
    folded = unicodedata.normalize("NFKD", title).casefold()  # accents become separate marks
    words = re.findall("[a-z0-9]+", folded.encode("ascii", "ignore").decode())
    whole = "-".join(words)
    stem = whole[:_LONGEST].strip("-")
    if not stem or stem != whole or any(map(_is_lost_in_ascii, folded)):
        return f"{stem or 'maze'}-{zlib.crc32(folded.encode()):08x}"
    if _RESERVED_ON_WINDOWS.fullmatch(stem):
        return f"{stem}-maze"
    return stem


def number_repeats(slugs: Sequence[str]) -> list[str]:
    """Return the slugs, each that comes again with the lowest number from 2 that no other has."""
    taken = set(slugs)
    seen = set()
    distinct = []
    for slug in slugs:
        if slug in seen:
            number = 2
            while f"{slug}-{number}" in taken:
                number += 1
            slug = f"{slug}-{number}"
            taken.add(slug)
        seen.add(slug)
        distinct.append(slug)
    return distinct


def _is_lost_in_ascii(character: str) -> bool:
    """Tell whether it is a letter, a number or a symbol that ASCII lacks."""
    return not character.isascii() and unicodedata.category(character)[0] in "LNS"
