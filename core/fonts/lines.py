"""Breaking words into lines at their spaces and hyphens, so that they fill a room."""

import re
from collections.abc import Iterable
from itertools import combinations, pairwise

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.fonts.glyphs import Font

# Each with the space or the hyphen that ends it.
_WORD = re.compile(r".+?(?: |$)")
_PART_OF_A_WORD = re.compile(r".+?(?: |(?<=\w\w)-(?=\w\w)|$)")
_MOST_LINES = 5
_MOST_WORDS = 24  # with more, the ways to break them are too many to try
# The factor by which another line must enlarge the letters, or else fewer lines read better.
_WORTH_A_LINE = 1.15


def breakings(text: str, font: Font, at_hyphens: bool = False) -> list[str]:
    """Return the text in one line, two lines and so on, each as narrow as it can be.

    A text that has line breaks already is left as it is.
    """
    words = (_PART_OF_A_WORD if at_hyphens else _WORD).findall(" ".join(text.split()))
    if len(text.strip().splitlines()) > 1 or len(words) > _MOST_WORDS:
        return [text]
    ends = np.cumsum([0, *(font.width(word) for word in words)])
    found = [text]
    for lines in range(2, min(len(words), _MOST_LINES) + 1):
        cuts = [(0, *inner, len(words)) for inner in combinations(range(1, len(words)), lines - 1)]
        narrowest = cuts[int(np.diff(ends[np.array(cuts)]).max(axis=1).argmin())]
        spans = pairwise(narrowest)
        found.append("\n".join("".join(words[first:last]).strip() for first, last in spans))
    return found


def size_in_ems(text: str, font: Font) -> Floats:
    """Return the width and height of the text's ink."""
    return np.asarray(np.ptp(np.concatenate(font.contours(text)), axis=0))


def best_breaking(texts: Iterable[tuple[str, float]]) -> str:
    """Choose among breakings, fewest lines first, each with the size that its letters can have."""
    best, best_size = "", -1.0
    for text, size in texts:
        if size > _WORTH_A_LINE * best_size:
            best, best_size = text, size
    return best
