"""Sizes of paper."""

import re

from mazesmith.core.errors import suggest
from mazesmith.core.kinds import MM_PER_UNIT, parse_length
from mazesmith.core.options import Kind
from mazesmith.export.drawing.model import Point

PAPERS = {
    "a3": (297.0, 420.0),
    "a4": (210.0, 297.0),
    "a5": (148.0, 210.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
}
_SMALLEST = 40.0


def paper_size(paper: object, landscape: bool = False) -> Point:
    text = "x".join(map(str, paper)) if isinstance(paper, tuple | list) else str(paper)
    text = text.strip().lower()
    width, height = PAPERS.get(text) or _typed_size(text)
    return (max(width, height), min(width, height)) if landscape else (width, height)


def _typed_size(text: str) -> Point:
    sides = [side.strip() for side in re.split("[x\N{MULTIPLICATION SIGN}]", text)]
    if len(sides) != 2:
        raise ValueError(
            f"unknown paper. {suggest(text, PAPERS)}Give {', '.join(PAPERS)}, "
            "or a size such as 150x200 or 8.5x11in."
        )
    if sides[1][-2:] in MM_PER_UNIT and sides[0][-2:] not in MM_PER_UNIT:
        sides[0] += sides[1][-2:]
    width, height = map(parse_length, sides)
    if min(width, height) < _SMALLEST:
        raise ValueError(f"paper is at least {_SMALLEST:g} mm each way. For inches, add: in.")
    return width, height


def _parse(paper: object) -> object:
    paper_size(paper)
    return paper


PAPER_SIZE = Kind("SIZE", _parse)
