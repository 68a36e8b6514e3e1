"""What a book is made from: its own options, and chapters that each have a recipe."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.core import kinds, limits
from mazesmith.core.errors import OptionError
from mazesmith.core.options import Kind, Options, given, option, refuse_unknown
from mazesmith.core.recipe_files import as_options, blamed_on, read_toml, tables
from mazesmith.export.drawing.book_pages import KEYS_PER_PAGE
from mazesmith.export.drawing.options import LINE, PageOptions, StyleOptions
from mazesmith.making import RECIPE_OPTIONS
from mazesmith.workers import WorkerOptions

DEFAULT_COUNT = 50


def _parse_per_page(value: object) -> int:
    count = kinds.parse_whole(value)
    if count not in KEYS_PER_PAGE:
        raise ValueError("give 1, 2, 4 or 6.")
    return count


@dataclass(frozen=True)
class BookOptions(PageOptions):
    heading = "Book"

    subtitle: str | None = option(None, LINE, "Below the title. Default: the count and the levels.")
    author: str | None = option(None, LINE, "For the title page.")
    kdp: bool = option(False, kinds.SWITCH, "Follow Amazon KDP's rules for interiors.")


@dataclass(frozen=True)
class ChapterOptions(Options):
    heading = "Puzzles"

    count: int | None = option(
        None, kinds.whole(1, limits.BOOK_PUZZLES), f"How many. Default: {DEFAULT_COUNT}."
    )
    per_page: int = option(1, Kind("N", _parse_per_page), "1, 2, 4 or 6.")
    cell_size: float | None = option(
        None, kinds.LENGTH, "The size of cells. Default: smaller as the puzzles get harder."
    )
    wall_width: float | None = option(None, kinds.LENGTH, "Default: a share of the cell size.")


@dataclass(frozen=True)
class _Heading(Options):
    title: str | None = option(None, LINE, "")


CHAPTER_OPTIONS = (ChapterOptions, *RECIPE_OPTIONS, StyleOptions)
BOOK_OPTIONS = (BookOptions, *CHAPTER_OPTIONS, WorkerOptions)


class Chapter(NamedTuple):
    title: str | None
    options: Mapping[str, Any]
    where: str | None  # in the file, for messages


def read_book(file: Path | None, flags: Mapping[str, Any]) -> tuple[dict[str, Any], list[Chapter]]:
    """Flags win over the head of the file, and a chapter's own keys over both."""
    refuse_unknown(flags, *BOOK_OPTIONS)
    values, listed = dict(flags), []
    if file:
        document = read_toml(file)
        listed = tables(document, "chapter", file)
        with blamed_on(str(file)):
            head = {key: it for key, it in document.items() if key != "chapter"}
            head = as_options(head, file.parent, *BOOK_OPTIONS)
            refuse_unknown(head, *BOOK_OPTIONS, also=["chapter"])
            BookOptions.pick(head)
        values = head | values
    shared = {name: values[name] for name in given(values, *CHAPTER_OPTIONS) if name != "seed"}
    chapters = []
    for number, table in enumerate(listed, start=1):
        assert file
        with blamed_on(where := f"{file}, chapter {number}"):
            own = as_options(table, file.parent, *CHAPTER_OPTIONS)
            refuse_unknown(own, _Heading, *CHAPTER_OPTIONS)
            title = _Heading(own.pop("title", None)).title
            chapters.append(
                _checked(Chapter(title, _shared_out(shared, listed, number) | own, where))
            )
    if listed and "count" in shared and all("count" in table for table in listed):
        total = sum(ChapterOptions.pick(chapter.options).count or 0 for chapter in chapters)
        if total != ChapterOptions.pick(shared).count:
            raise OptionError(
                f"The count is {shared['count']}, but the chapters add up to {total}."
            )
    return values, chapters or [_checked(Chapter(None, shared, None))]


def _shared_out(
    shared: Mapping[str, Any], listed: list[dict[str, Any]], number: int
) -> dict[str, Any]:
    """The book's count is shared evenly among the chapters that give none of their own."""
    if "count" in listed[number - 1]:
        return dict(shared)
    total = ChapterOptions.pick(shared).count or DEFAULT_COUNT
    rest = total - sum(kinds.parse_whole(table.get("count")) or 0 for table in listed)
    open_ones = [at for at, table in enumerate(listed, start=1) if "count" not in table]
    if rest < len(open_ones):
        raise OptionError(f"it has no count, and the book's {total} leave it none. Give it one.")
    count = rest // len(open_ones) + (open_ones.index(number) < rest % len(open_ones))
    return {**shared, "count": count}


def _checked(chapter: Chapter) -> Chapter:
    """A font that sets only the book's titles is not the mazes' concern."""
    options = {
        name: value
        for name, value in chapter.options.items()
        if name != "font" or "text" in chapter.options
    }
    for group in (ChapterOptions, StyleOptions):
        group.pick(options)
    return chapter._replace(options=options)
