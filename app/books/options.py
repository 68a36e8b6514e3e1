"""The options of a book, and of the puzzles in it."""

from collections.abc import Collection
from dataclasses import dataclass

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import Kind, Options, flag, option
from mazesmith.export.drawing.book.pages import COLUMNS_AND_ROWS
from mazesmith.export.drawing.options import LINE, PageOptions, StyleOptions
from mazesmith.export.drawing.paper import PAPER_SIZE
from mazesmith.making import RECIPE_OPTIONS
from mazesmith.workers import WorkerOptions

DEFAULT_COUNT, DEFAULT_PAPER, DEFAULT_MARGIN = 50, "a4", 14.0
ANSWERS_PER_PAGE = {1: 4, 2: 6, 4: 9, 6: 12}  # by the puzzles on a page


def _one_of(counts: Collection[int]) -> Kind:
    def parse(value: object) -> int:
        if (count := kinds.parse_whole(value)) is None or count not in counts:
            *most, last = map(str, counts)
            raise ValueError(f"give {', '.join(most)} or {last}.")
        return count

    return Kind("N", parse)


@dataclass(frozen=True)
class BookOptions(PageOptions):
    heading = "Book"

    paper: str | None = option(
        None,
        PAPER_SIZE,
        f"a3, a4, a5, letter, legal, or WxH such as 6x9in. Default: {DEFAULT_PAPER}.",
    )
    margin: float | None = option(None, kinds.GAP, f"The blank edge. Default: {DEFAULT_MARGIN:g}.")
    title: str | None = option(None, LINE, "For the title page and each foot, or each worksheet.")
    subtitle: str | None = option(
        None, LINE, "Below the title. Default: the count and levels, or an instruction."
    )
    author: str | None = option(None, LINE, "For the title page.")
    notice: str | None = option(
        None, kinds.TEXT, "Lines for the back of the title page, such as a copyright and an ISBN."
    )
    kdp: bool = option(False, kinds.SWITCH, "Follow Amazon KDP's rules for interiors.")
    worksheets: bool = option(
        False, kinds.SWITCH, "Loose sheets of one size, each with the title and a line for a name."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("author", "notice", "kdp") if self.worksheets else ():
            if getattr(self, name):
                raise OptionError(
                    f"{flag(name)} is for a bound book. Leave out it or --worksheets."
                )


@dataclass(frozen=True)
class ChapterOptions(Options):
    heading = "Puzzles"

    count: int | None = option(
        None, kinds.whole(1, limits.BOOK_PUZZLES), f"How many. Default: {DEFAULT_COUNT}."
    )
    per_page: int = option(1, _one_of(ANSWERS_PER_PAGE), "1, 2, 4 or 6.")
    answers_per_page: int | None = option(
        None, _one_of(COLUMNS_AND_ROWS), "1, 2, 4, 6, 9 or 12. Default: 4 or more, by --per-page."
    )
    cell_size: float | None = option(
        None,
        kinds.LENGTH,
        "From wall centre to wall centre. Default: smaller as the puzzles get harder.",
    )
    wall_width: float | None = option(
        None, kinds.LENGTH, "The width of the walls. Default: a share of the cell size."
    )


CHAPTER_OPTIONS = (ChapterOptions, *RECIPE_OPTIONS, StyleOptions)
BOOK_OPTIONS = (BookOptions, *CHAPTER_OPTIONS, WorkerOptions)
