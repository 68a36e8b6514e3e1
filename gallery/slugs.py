"""The addresses of items: file names that are safe on every system, each from its own title."""

import re
import unicodedata
import zlib
from collections.abc import Sequence

_LONGEST = 60


def slug_of(title: str) -> str:
    """Where the plain form loses letters, a digest of the title stands for them."""
    folded = unicodedata.normalize("NFKD", title).casefold()
    whole = "-".join(re.findall("[a-z0-9]+", folded.encode("ascii", "ignore").decode()))
    stem = whole[:_LONGEST].strip("-")
    is_lost = any(not it.isascii() and unicodedata.category(it)[0] in "LNS" for it in folded)
    if is_lost or stem != whole or not stem:
        return f"{stem or 'maze'}-{zlib.crc32(folded.encode()):08x}"
    return stem + "-maze" * bool(re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem))


def distinct(slugs: Sequence[str]) -> list[str]:
    """Number those that come again."""
    taken, result = set(slugs), dict[str, None]()
    for own in slugs:
        slug, count = own, 1
        while slug in result or (slug != own and slug in taken):
            count += 1
            slug = f"{own}-{count}"
        result[slug] = None
    return list(result)
