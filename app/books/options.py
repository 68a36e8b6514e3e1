"""The options of a book, and of the puzzles in it."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from mazesmith.core import limits
from mazesmith.core.options import (
    Condition,
    Kind,
    Options,
    OptionSet,
    excludes,
    kinds,
    needs,
    option,
    shared,
)
from mazesmith.core.options.common import ENCODING, ON_LEVELS
from mazesmith.export.drawing.book.kdp import PAGE_THICKNESS
from mazesmith.export.drawing.book.pages import COLUMNS_AND_ROWS
from mazesmith.export.drawing.options import StyleOptions
from mazesmith.export.drawing.page.options import CAPTION, LEVEL_PER_PAGE, PageOptions
from mazesmith.export.options import ScaleOptions
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.recipes.recipe import CARVING_GROUPS
from mazesmith.workers import WorkerOptions

ANSWERS_PER_PAGE = {1: 4, 2: 6, 4: 9, 6: 12}  # the default, by the number of puzzles on a page
SHAPE_OPTIONS = ("outline", "mask", "artwork")  # in a book each may name several, which take turns

# What each option that takes several values usually is.
_TAKEN_IN_TURN = {
    "layout": "a mix, but square on worksheets. Several are taken in turn",
    "outline": "none. Several are taken in turn",
    "mask": "none. Several or a folder are taken in turn",
    "artwork": "none. Several or a folder are taken in turn",
}
_PAGE_OPTIONS = PageOptions.declared()
_NEEDS_COVER = needs("cover")


def _one_of(counts: Collection[int]) -> Kind:
    """Return the kind of an option that takes only these whole numbers."""

    def parse(value: object) -> int:
        count = kinds.parse_whole(value)
        if count is None or count not in counts:
            *others, last = map(str, counts)
            raise ValueError(f"give {', '.join(others)} or {last}.")
        return count

    return Kind("N", parse, (), "int | str", examples=tuple(map(str, counts)))


@dataclass(frozen=True)
class BookOptions(PageOptions):
    heading = "Book"

    paper: str = shared("a4", _PAGE_OPTIONS["paper"])
    margin: float = shared(14.0, _PAGE_OPTIONS["margin"]._replace(usual=""))
    title: str = shared("Mazes", _PAGE_OPTIONS["title"])
    subtitle: str | None = option(
        None, kinds.LINE, "Below the title.", usual="the count and levels, or an instruction"
    )
    author: str | None = option(None, kinds.LINE, "For the title page.")
    notice: str | None = option(
        None,
        kinds.TEXT,
        "Lines for the back of the title page, such as a copyright and an ISBN.",
        label="Copyright notice",
    )
    kdp: bool = option(
        False, kinds.SWITCH, "Follow Amazon KDP's rules for interiors.", label="For Amazon KDP"
    )
    worksheets: bool = option(
        False,
        kinds.SWITCH,
        "Loose sheets of one size, each with the title and a line for a name.",
        excludes(
            "author",
            "notice",
            "kdp",
            "belongs_to",
            "cover",
            why="With {}, leave out {}: it is for a bound book.",
        ),
        label="Loose worksheets",
    )
    names: Path | None = option(
        None,
        kinds.FILE,
        "Make a sheet for each name in this text file or CSV, all equally hard.",
        needs("worksheets"),
        excludes("count", "pages", "text", "plaque", "artwork", "reveal", "reveal_text", "room"),
        label="Class list",
    )
    names_column: str | None = option(
        None,
        kinds.LINE,
        "The heading or number of the column that holds the names.",
        needs("names"),
        usual="that of first names",
        label="Column of the names",
    )
    pages: int | None = option(
        None,
        kinds.whole(2, limits.BOOK_PUZZLES),
        "Make as many puzzles as fill so many pages, with the front pages and the answers.",
        excludes("count"),
        span=(24, 200),
    )
    belongs_to: bool = option(
        False,
        kinds.SWITCH,
        "Add a page for the owner's name. A book for a child's --age has one.",
        label="Page for the owner's name",
    )
    no_labels: bool = option(
        False, kinds.SWITCH, "Leave the difficulty off each puzzle.", label="No difficulty labels"
    )

    @property
    def name(self) -> str:
        """The title: the user's, or the usual one in the book's language."""
        return self.title if "title" in self.given else self.say("title")


@dataclass(frozen=True)
class CoverOptions(Options):
    heading = "Cover"

    cover: Path | None = option(
        None,
        kinds.FILE,
        "Also write this PDF: the back, the spine and the front, as KDP takes them.",
        label="Add a cover",
    )
    paper_stock: str = option(
        "white",
        kinds.choice(PAGE_THICKNESS),
        "The paper inside, which sets the spine's width. colour is KDP's premium colour.",
        needs("cover", "kdp"),
        label="Paper inside",
    )
    blurb: str | None = option(
        None, kinds.TEXT, "Words for the back.", _NEEDS_COVER, label="Words on the back"
    )
    cover_picture: Path | None = option(
        None,
        kinds.FILE,
        "A picture or SVG for the front.",
        _NEEDS_COVER,
        usual="a maze from the book",
    )
    cover_colour: str | None = option(
        None, kinds.COLOUR, "Its ground.", _NEEDS_COVER, usual="by --age and --seed"
    )
    encoding: str | None = shared(None, ENCODING)


@dataclass(frozen=True)
class PuzzleOptions(ScaleOptions):
    heading = "Puzzles"
    usually: ClassVar = {"cell_size": "smaller as the puzzles get harder"}

    count: int = option(
        50, kinds.whole(1, limits.BOOK_PUZZLES), "How many.", label="Puzzles", span=(1, 100)
    )
    per_page: int = option(1, _one_of(ANSWERS_PER_PAGE), "1, 2, 4 or 6.", label="Puzzles on a page")
    answers_per_page: int | None = option(
        None,
        _one_of(COLUMNS_AND_ROWS),
        "1, 2, 4, 6, 9 or 12.",
        usual="4 or more, by --per-page",
        label="Answers on a page",
    )
    caption: tuple[str, ...] | None = shared(None, CAPTION._replace(kind=kinds.several(kinds.LINE)))
    level_per_page: bool = shared(
        False,
        LEVEL_PER_PAGE,
        needs(ON_LEVELS),
        excludes(Condition("per_page", lambda values: values["per_page"] != 1)),
    )


def _allow_turns(options: OptionSet) -> None:
    """Let the layout and each shape option take a list, with commas between its items."""
    for name, usual in _TAKEN_IN_TURN.items():
        kind = kinds.several(options.options[name].kind, commas=True)
        options.amend(name, kind=kind, usual=usual)


_CHAPTER_GROUPS = (PuzzleOptions, *CARVING_GROUPS, EndOptions, StyleOptions)

CHAPTER_OPTIONS = OptionSet(*_CHAPTER_GROUPS)
CHAPTER_OPTIONS.options["title"] = _PAGE_OPTIONS["title"]
_allow_turns(CHAPTER_OPTIONS)

BOOK_OPTIONS = (
    OptionSet(BookOptions, CoverOptions, *_CHAPTER_GROUPS, WorkerOptions)
    .amend("algorithm", usual="a mix")
    .amend("difficulty", usual="all in turn, but medium on worksheets")
)
_allow_turns(BOOK_OPTIONS)
