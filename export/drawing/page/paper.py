"""Sizes of paper, and the largest pages that formats hold."""

import re

from mazesmith.core import limits
from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.options import Kind
from mazesmith.core.options.kinds import MM_PER_UNIT, parse_length
from mazesmith.export.drawing.model import Point

PAPERS = {
    "a0": (841.0, 1189.0),
    "a1": (594.0, 841.0),
    "a2": (420.0, 594.0),
    "a3": (297.0, 420.0),
    "a4": (210.0, 297.0),
    "a5": (148.0, 210.0),
    "a6": (105.0, 148.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
_SMALLEST = 40.0  # mm
_LARGEST_PDF = 5080  # mm: the 200 inches that PDF readers take


def paper_size(paper: object, landscape: bool = False, portrait: bool = False) -> Point:
    """Return the width and height in mm of a paper, given by its name or its sides."""
    text = "x".join(map(str, paper)) if isinstance(paper, tuple | list) else str(paper)
    text = text.strip().lower()
    width, height = PAPERS.get(text) or _typed_size(text)
    short, long = sorted((width, height))
    if landscape:
        return long, short
    return (short, long) if portrait else (width, height)


def is_named(paper: object) -> bool:
    """Tell whether a paper is given by a name, which says nothing of which way up it lies."""
    return str(paper).strip().lower() in PAPERS


def larger_papers(paper: object) -> list[str]:
    """List the named papers that are larger than this one, the nearest of its own kind first."""
    width, height = paper_size(paper)
    names = ["a5", "a4", "a3", "a2", "a1", "a0"]
    if str(paper).strip().lower() in ("letter", "legal"):
        names.insert(0, "tabloid")
    return [name for name in names if PAPERS[name][0] * PAPERS[name][1] > 1.2 * width * height]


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


def check_pdf_page(size: Point) -> None:
    """Refuse a page that is too large for a PDF."""
    if max(size) > _LARGEST_PDF:
        raise OptionError.about(
            f"A PDF page is at most {_LARGEST_PDF:,} mm each way. Give a smaller --cell-size."
        )


def fitting_dpi(size: Point, usual: int) -> int:
    """Return the usual resolution, or the highest at which the picture is within the limit."""
    most = int(25.4 * (limits.PICTURE_PIXELS / max(size[0] * size[1], 1)) ** 0.5 * 0.999)
    return max(min(usual, most), 10)


def pixel_size(size: Point, dpi: float) -> tuple[int, int]:
    """Return the pixels across and down for a size in mm, or refuse too many."""
    width, height = (max(1, round(mm / 25.4 * dpi)) for mm in size)
    if width * height > limits.PICTURE_PIXELS:
        fits = width * height * (10 / dpi) ** 2 < limits.PICTURE_PIXELS
        cure = "Leave out --dpi to get the most that fits" if fits else "Give a smaller --cell-size"
        raise OptionError.about(
            f"That PNG would be about {width:,} by {height:,} pixels; the limit is "
            f"{limits.PICTURE_PIXELS:,} in all. {cure}."
        )
    return width, height


def _parse(paper: object) -> object:
    paper_size(paper)
    return paper


PAPER_SIZE = Kind(
    "SIZE",
    _parse,
    (),
    "Sequence[float | str] | str",
    examples=(
        "a4",
        "letter",
        "a5",
        "a3",
        "legal",
        "tabloid",
        "6x9in",
        "8.5x11in",
        "a6",
        "a2",
        "a1",
        "a0",
    ),
)
