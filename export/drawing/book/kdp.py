"""Amazon KDP's rules for a paperback, from its help pages."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mazesmith.core.errors import OptionError
from mazesmith.export.drawing.model import PAPER, Drawing, Point

INCH = 25.4  # mm

THINNEST_LINE = 0.75 * INCH / 72  # mm: 0.75 pt
SMALLEST_TEXT = 7 * INCH / 72  # mm: 7 pt
LEAST_DPI = 300  # of a picture
_ROUNDING = 1e-9  # mm, so that a length that is exactly at a limit passes

# The cover.
BLEED = 0.125 * INCH  # mm beyond the trim
SAFE_MARGIN = 0.25 * INCH  # mm within the trim, where no words go
FOLD_MARGIN = 0.0625 * INCH  # mm between the spine's words and each fold
BARCODE = (2 * INCH, 1.2 * INCH)  # mm that are kept clear on the back
FEWEST_FOR_SPINE_TEXT = 80  # pages
# In inches, by paper stock. KDP calls "colour" premium colour.
PAGE_THICKNESS = {
    "white": 0.002252,
    "cream": 0.0025,
    "colour": 0.002347,
    "standard-colour": 0.002252,
}
COLOUR_STOCKS = ("colour", "standard-colour")
_PAGES_IN_STANDARD_COLOUR = range(72, 601)

# The interior.
_NARROWEST = 4  # inches
_WIDEST = 8.5
_SHORTEST = 6
_TALLEST = 11.7
_FEWEST_PAGES = 24
_OUTER_MARGIN = 0.25 * INCH  # mm, at least
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}  # inches, up to so many pages


class _PageLimit(NamedTuple):
    """The most pages that KDP binds in black ink, for a trim up to some width."""

    width: float  # inches
    on_white: int
    on_cream: int


_PAGE_LIMITS = (
    _PageLimit(8, 828, 776),
    _PageLimit(8.25, 800, 750),
    _PageLimit(8.27, 780, 730),
    _PageLimit(8.5, 590, 550),
)


def in_whole_leaves(pages: int) -> int:
    """Round a count of pages up to an even number, since a leaf has two."""
    return pages + pages % 2


def spine_width(pages: int, paper_stock: str) -> float:
    """Return the thickness of a book, in mm."""
    return pages * PAGE_THICKNESS[paper_stock] * INCH


def check_stock(paper_stock: str, pages: int) -> None:
    """Refuse a book that is too thin or too thick for its paper."""
    allowed = _PAGES_IN_STANDARD_COLOUR
    if paper_stock == "standard-colour" and pages not in allowed:
        raise OptionError.about(
            f"KDP prints {allowed[0]} to {allowed[-1]} pages in standard colour, and this book has "
            f"{pages}. Give --pages within those, or --paper-stock=colour for premium colour."
        )


def inner_margin(paper: Point, margin: float, pages: int) -> float:
    """Return the margin at the binding, in mm, or refuse a book that KDP would not print.

    It is KDP's gutter, plus as much as `margin` exceeds the least outer margin.
    """
    _check_trim(paper)
    if margin < _OUTER_MARGIN - _ROUNDING:
        raise OptionError.about(
            f"KDP needs margins of 0.25 in. Give --margin={_OUTER_MARGIN:g} or more."
        )
    _check_page_count(paper, pages)
    gutter = next(inches for most_pages, inches in _GUTTERS.items() if pages <= most_pages)
    return gutter * INCH + margin - _OUTER_MARGIN


def paper_notes(paper: Point, pages: int) -> Iterator[str]:
    """Yield a note if the book is too thick for cream paper."""
    most = _page_limit(paper).on_cream
    if pages > most:
        yield f"On cream paper KDP binds at most {most} pages of this size. Choose white."


def has_thin_lines(drawing: Drawing) -> bool:
    """Tell whether any line of a drawing is too thin for the press."""
    widths = (layer.width for layer in drawing.layers if layer.width is not None)
    return any(width < THINNEST_LINE - _ROUNDING for width in widths)


def check_pages(pages: Iterable[Drawing]) -> None:
    """Refuse a background, and any line, picture or text that is too fine for the press."""
    for number, page in enumerate(pages, start=1):
        if page.background not in (None, PAPER):
            raise OptionError.about("A --background would need a bleed, which --kdp does not make.")
        if has_thin_lines(page):
            raise OptionError.about(
                f"KDP needs lines of 0.75 pt ({THINNEST_LINE:.3f} mm), and page {number} has "
                "thinner ones. Give a larger --wall-width, fewer cells, or fewer --per-page."
            )
        check_pictures(page, f"page {number}")
        for label in page.labels:
            if label.size < SMALLEST_TEXT:
                raise OptionError(
                    f"KDP needs 7 pt text, and {label.text[:30]!r} is too long for it."
                )


def check_pictures(page: Drawing, where: str) -> None:
    """Refuse a picture with too few pixels for its size. `where` names the page in the message."""
    for picture in page.pictures:
        needed = math.ceil(max(picture.size) / INCH * LEAST_DPI)
        if max(picture.pixels) < needed:
            raise OptionError.about(
                f"KDP needs pictures of {LEAST_DPI} dpi. On {where}, {{}} has "
                f"{max(picture.pixels):.0f} pixels across its {max(picture.size):.0f} mm and "
                f"needs {needed}. Give a larger picture, or an SVG of shapes.",
                picture.name,
            )


def _check_trim(paper: Point) -> None:
    width, height = map(_in_inches, paper)
    if not (_NARROWEST <= width <= _WIDEST and _SHORTEST <= height <= _TALLEST):
        raise OptionError.about(
            f"KDP prints from 4 by 6 to 8.5 by 11.69 in, and this paper is {width:g} by "
            f"{height:g}. Give --paper=8.5x11in or 6x9in."
        )


def _check_page_count(paper: Point, pages: int) -> None:
    if pages < _FEWEST_PAGES:
        raise OptionError.about(
            f"KDP needs at least {_FEWEST_PAGES} pages, and this book has {pages}. Give a larger "
            f"--count, or --pages={_FEWEST_PAGES} in its place."
        )
    most = _page_limit(paper).on_white
    if pages > most:
        raise OptionError.about(
            f"KDP binds at most {most} pages of this size, and this book has {pages:,}. Give a "
            "smaller --count or more --per-page."
        )


def _page_limit(paper: Point) -> _PageLimit:
    return next(limit for limit in _PAGE_LIMITS if _in_inches(paper[0]) <= limit.width)


def _in_inches(mm: float) -> float:
    """Convert a length to inches, rounded to hundredths as KDP gives its trims."""
    return round(mm / INCH, 2)
