"""A book's chapters, each with its recipe, from flags and a TOML file."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.books.options import (
    ANSWERS_PER_PAGE,
    BOOK_OPTIONS,
    CHAPTER_OPTIONS,
    DEFAULT_COUNT,
    BookOptions,
    ChapterOptions,
)
from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.toml import as_options, blamed_on, read_toml, tables
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import Options, given, option, refuse_unknown
from mazesmith.export.drawing.look import Look
from mazesmith.export.drawing.options import LINE, StyleOptions
from mazesmith.generators.routes.difficulty import DifficultyOptions
from mazesmith.generators.table import CarvingOptions

_GREY = "#8c8c8c"  # red prints nearly as dark as the walls in a black and white interior
# A chapter that gives one of these options is rid of the book's that would clash with it.
_DISPLACES = {
    "grid": ("rings", "sectors", "sides"),
    "rings": ("grid",),
    "outline": ("mask", "text", "invert", "islands"),
    "mask": ("outline", "text"),
    "text": ("outline", "mask"),
}


@dataclass(frozen=True)
class _Heading(Options):
    title: str | None = option(None, LINE, "")
    font: Path | None = option(None, kinds.FILE, "")


class Chapter(NamedTuple):
    title: str | None
    options: Mapping[str, Any]
    where: str | None  # in the file, for messages
    font: Path | None = None  # of its title

    @property
    def size(self) -> int:
        return ChapterOptions.pick(self.options).count or DEFAULT_COUNT

    @property
    def per_page(self) -> int:
        return ChapterOptions.pick(self.options).per_page

    @property
    def answers_per_page(self) -> int:
        own = ChapterOptions.pick(self.options)
        return own.answers_per_page or ANSWERS_PER_PAGE[own.per_page]

    @property
    def difficulty(self) -> str | None:
        return DifficultyOptions.pick(self.options).difficulty

    @property
    def look(self) -> Look:
        return Look.pick({name: it for name, it in self.options.items() if name != "font"})


def read_book(file: Path | None, flags: Mapping[str, Any]) -> tuple[dict[str, Any], list[Chapter]]:
    """Flags win over the head of the file, and a chapter's own keys over both."""
    refuse_unknown(flags, *BOOK_OPTIONS)
    values, listed = dict(flags), list[dict[str, Any]]()
    if file:
        if not (document := read_toml(file)):
            raise InputError(f"{file} is empty. Give it options, or leave it out.")
        with blamed_on(str(file)):
            head = as_options(document, file.parent, *BOOK_OPTIONS)
            refuse_unknown(head, *BOOK_OPTIONS, also=["chapter"])
            BookOptions.pick(head)
        for number, table in enumerate(tables(head, "chapter", file), start=1):
            with blamed_on(f"{file}, chapter {number}"):
                listed.append(as_options(table, file.parent, *CHAPTER_OPTIONS))
                refuse_unknown(listed[-1], _Heading, *CHAPTER_OPTIONS)
        head.pop("chapter", None)
        values = head | values
    shared = {name: values[name] for name in given(values, *CHAPTER_OPTIONS) if name != "seed"}
    if BookOptions.pick(values).kdp:
        shared.setdefault("solution_colour", _GREY)
    chapters = []
    for number, own in enumerate(listed, start=1):
        with blamed_on(where := f"{file}, chapter {number}"):
            chapters.append(_chapter(own, _shared_out(shared, listed, number), where))
    if listed and "count" in shared and all("count" in table for table in listed):
        total = sum(ChapterOptions.pick(chapter.options).count or 0 for chapter in chapters)
        if total != ChapterOptions.pick(shared).count:
            raise OptionError(
                f"The count is {shared['count']}, but the chapters add up to {total}."
            )
    return values, chapters or [_chapter({}, shared, None)]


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


def _chapter(own: Mapping[str, Any], shared: Mapping[str, Any], where: str | None) -> Chapter:
    displaced = {name for mine in own for name in _DISPLACES.get(mine, ())}
    options = {name: it for name, it in shared.items() if name not in displaced} | dict(own)
    heading = _Heading.pick(options)
    if "font" in own and not (heading.title or "text" in options):
        raise OptionError("A chapter's font goes with its title or text.")
    options.pop("title", None)
    if "text" not in options:  # a font that sets only titles is not the mazes' concern
        options.pop("font", None)
    if "seed" in options:
        options["seed"] = CarvingOptions(seed=options["seed"]).seed
    for group in (ChapterOptions, StyleOptions):
        group.pick(options)
    return Chapter(heading.title, options, where, heading.font)
