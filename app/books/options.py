"""The options of a book, and of the puzzles in it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

from mazesmith.core import limits
from mazesmith.core.options import (
    Condition,
    Kind,
    OptionSet,
    excludes,
    kinds,
    needs,
    option,
    shared,
)
from mazesmith.core.options.common import ON_LEVELS
from mazesmith.export.drawing.book.pages import COLUMNS_AND_ROWS
from mazesmith.export.drawing.options import LEVEL_PER_PAGE, PageOptions, StyleOptions
from mazesmith.export.options import ScaleOptions
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.recipes.recipe import CARVING_GROUPS
from mazesmith.workers import WorkerOptions

ANSWERS_PER_PAGE = {1: 4, 2: 6, 4: 9, 6: 12}  # by the puzzles on a page


def _one_of(counts: Collection[int]) -> Kind:
    def parse(value: object) -> int:
        if (count := kinds.parse_whole(value)) is None or count not in counts:
            *most, last = map(str, counts)
            raise ValueError(f"give {', '.join(most)} or {last}.")
        return count

    return Kind("N", parse, (), "int | str")


_PAGE = PageOptions.declared()


@dataclass(frozen=True)
class BookOptions(PageOptions):
    heading = "Book"

    paper: str = shared("a4", _PAGE["paper"])
    margin: float = shared(14.0, _PAGE["margin"]._replace(usual=""))
    title: str = shared("Mazes", _PAGE["title"])
    subtitle: str | None = option(
        None, kinds.LINE, "Below the title.", usual="the count and levels, or an instruction"
    )
    author: str | None = option(None, kinds.LINE, "For the title page.")
    notice: str | None = option(
        None, kinds.TEXT, "Lines for the back of the title page, such as a copyright and an ISBN."
    )
    kdp: bool = option(False, kinds.SWITCH, "Follow Amazon KDP's rules for interiors.")
    worksheets: bool = option(
        False,
        kinds.SWITCH,
        "Loose sheets of one size, each with the title and a line for a name.",
        excludes("author", "notice", "kdp", why="With {}, leave out {}: it is for a bound book."),
    )


@dataclass(frozen=True)
class PuzzleOptions(ScaleOptions):
    heading = "Puzzles"
    usually: ClassVar = {"cell_size": "smaller as the puzzles get harder"}

    count: int = option(50, kinds.whole(1, limits.BOOK_PUZZLES), "How many.")
    per_page: int = option(1, _one_of(ANSWERS_PER_PAGE), "1, 2, 4 or 6.")
    answers_per_page: int | None = option(
        None, _one_of(COLUMNS_AND_ROWS), "1, 2, 4, 6, 9 or 12.", usual="4 or more, by --per-page"
    )
    level_per_page: bool = shared(
        False,
        LEVEL_PER_PAGE,
        needs(ON_LEVELS),
        excludes(Condition("per_page", lambda values: values["per_page"] != 1)),
    )


_OF_A_CHAPTER = (PuzzleOptions, *CARVING_GROUPS, EndOptions, StyleOptions)
CHAPTER_OPTIONS = OptionSet(*_OF_A_CHAPTER)
CHAPTER_OPTIONS.options["title"] = _PAGE["title"]
BOOK_OPTIONS = (
    OptionSet(BookOptions, *_OF_A_CHAPTER, WorkerOptions)
    .amend("layout", usual="a mix, but square on worksheets")
    .amend("algorithm", usual="a mix")
    .amend("difficulty", usual="all in turn")
)
