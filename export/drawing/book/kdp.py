"""Amazon KDP's rules for the inside of a paperback, from its help pages."""

import math
from collections.abc import Iterable, Iterator

from mazesmith.core.errors import OptionError
from mazesmith.export.drawing.model import PAPER, Drawing, Point

INCH = 25.4
THINNEST_LINE, SMALLEST_TEXT = 0.75 * INCH / 72, 7 * INCH / 72

SPINES = {"white": 0.002252, "cream": 0.0025, "colour": 0.002347}  # inches for each page

_FEWEST_PAGES, _OUTER_MARGIN = 24, 0.25 * INCH
_INNER_MARGINS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}  # up to so many pages
# In black on white paper, for a page up to so many inches wide. Cream paper takes fewer.
_MOST_PAGES = {8: 828, 8.25: 800, 8.27: 780, 8.5: 590}
_MOST_ON_CREAM = {828: 776, 800: 750, 780: 730, 590: 550}
_LEAST_DPI = 300
_WIDTHS, _HEIGHTS = (4, 8.5), (6, 11.7)


def inner_margin(paper: Point, margin: float, pages: int) -> float:
    """Check the book's size, and return KDP's gutter plus the outer margin's excess."""
    width, height = (round(mm / INCH, 2) for mm in paper)
    if not (_WIDTHS[0] <= width <= _WIDTHS[1] and _HEIGHTS[0] <= height <= _HEIGHTS[1]):
        raise OptionError.about(
            f"KDP prints from 4 by 6 to 8.5 by 11.69 in, and this paper is {width:g} by "
            f"{height:g}. Give --paper=8.5x11in or 6x9in."
        )
    if margin < _OUTER_MARGIN - 1e-9:
        raise OptionError.about(
            f"KDP needs margins of 0.25 in. Give --margin={_OUTER_MARGIN:g} or more."
        )
    if pages < _FEWEST_PAGES:
        raise OptionError.about(
            f"KDP needs at least {_FEWEST_PAGES} pages, and this book has {pages}. Give a larger "
            "--count or fewer --per-page."
        )
    if pages > (most := _most_pages(paper)):
        raise OptionError.about(
            f"KDP binds at most {most} pages of this size, and this book has {pages:,}. Give a "
            "smaller --count or more --per-page."
        )
    inches = next(it for most, it in _INNER_MARGINS.items() if pages <= most)
    return inches * INCH + margin - _OUTER_MARGIN


def _most_pages(paper: Point) -> int:
    return next(it for width, it in _MOST_PAGES.items() if round(paper[0] / INCH, 2) <= width)


def paper_notes(paper: Point, pages: int) -> Iterator[str]:
    if pages > (most := _MOST_ON_CREAM[_most_pages(paper)]):
        yield f"On cream paper KDP binds at most {most} pages of this size. Choose white."


def check_pages(pages: Iterable[Drawing]) -> None:
    for number, page in enumerate(pages, start=1):
        if page.background not in (None, PAPER):
            raise OptionError.about("A --background would need a bleed, which --kdp does not make.")
        if any(it.width is not None and it.width < THINNEST_LINE - 1e-9 for it in page.layers):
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
    for picture in page.pictures:
        needed = math.ceil(max(picture.size) / INCH * _LEAST_DPI)
        if max(picture.pixels) < needed:
            raise OptionError.about(
                f"KDP needs pictures of {_LEAST_DPI} dpi. On {where}, {{}} has "
                f"{max(picture.pixels):.0f} pixels across its {max(picture.size):.0f} mm and "
                f"needs {needed}. Give a larger picture, or an SVG of shapes.",
                picture.name,
            )
