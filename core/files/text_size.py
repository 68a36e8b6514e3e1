"""Judging a text by its head, so that one that is far too large is refused before it is parsed."""

import re

from mazesmith.core import limits
from mazesmith.core.errors import InputError

_SAMPLE = 100_000  # characters
_TOO_DEEP = re.compile(rf"""(?:[\[{{]\s*(?:"[^"\n]{{0,40}}"\s*:\s*)?){{{limits.NESTING + 1}}}""")


def check_text_size(text: str, name: str) -> None:
    head = text[:_SAMPLE]
    if _TOO_DEEP.search(head):
        raise InputError(
            f"{name} nests more than {limits.NESTING} levels deep, which no maze does."
        )
    if len(text) > limits.FLAT_CELLS and not re.search(r"""["']\s*:""", head):
        # A tenth is allowed for, and the reader counts exactly later.
        cells = round(_cells_in(head) * len(text) / len(head))
        if cells > 1.1 * limits.FLAT_CELLS:
            limits.check_cells(cells, limits.FLAT_CELLS, f"Make {name} smaller.")


def _cells_in(head: str) -> int:
    if re.search(r"[+o][-=]+[+o]", head):
        return head.count("+") + head.count("o")
    if (separators := sum(map(head.count, ",;\t"))) > len(head) / 30:
        return separators
    if head.count(" ") > 0.45 * len(head) or re.search(r"\d\.\d", head):
        return len(head.split())
    return len(head) // (2 if "\N{FULL BLOCK}" in head else 1) - head.count("\n")
