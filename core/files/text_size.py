"""Judging a text by its head, so that one that is far too large is refused before it is parsed."""

import re

from mazesmith.core import limits
from mazesmith.core.errors import InputError

_HEAD_LENGTH = 100_000  # characters: many rows of a grid, yet quick to search
_MARGIN = 1.1  # times the limit, since this is an estimate and the reader counts exactly later
_WIDEST_CELL = 30  # characters to a separator; with fewer separators, the text is no table
_SPACED_SHARE = 0.45  # of all characters: a space after every cell makes nearly half

# More opening brackets in a row than the limit, each perhaps followed by a JSON key.
_TOO_DEEP = re.compile(rf"""(?:[\[{{]\s*(?:"[^"\n]{{0,40}}"\s*:\s*)?){{{limits.NESTING + 1}}}""")
_QUOTED_KEY = re.compile(r"""["']\s*:""")
_THIN_WALL = re.compile(r"[+o][-=]+[+o]")
_DECIMAL = re.compile(r"\d\.\d")


def check_text_size(text: str, name: str) -> None:
    """Refuse a text that nests too deeply, or is a grid of far too many cells."""
    head = text[:_HEAD_LENGTH]
    if _TOO_DEEP.search(head):
        raise InputError(
            f"{name} nests more than {limits.NESTING} levels deep, which no maze does."
        )
    # The length of a dict, such as a saved maze, says little about its cells.
    if len(text) <= limits.FLAT_CELLS or _QUOTED_KEY.search(head):
        return
    cells = round(_estimate_cells(head) * len(text) / len(head))
    if cells > _MARGIN * limits.FLAT_CELLS:
        limits.check_cells(cells, limits.FLAT_CELLS, f"Make {name} smaller.")


def _estimate_cells(head: str) -> int:
    """Estimate the cells in part of a grid, from its posts, separators, words or characters."""
    if _THIN_WALL.search(head):
        return head.count("+") + head.count("o")
    separators = sum(head.count(separator) for separator in ",;\t")
    if separators > len(head) / _WIDEST_CELL:
        return separators
    if head.count(" ") > _SPACED_SHARE * len(head) or _DECIMAL.search(head):
        return len(head.split())
    characters_per_cell = 2 if "\N{FULL BLOCK}" in head else 1  # blocks are often doubled
    return len(head) // characters_per_cell - head.count("\n")
