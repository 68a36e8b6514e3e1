"""Settling each chapter's options: its own, those that it inherits, and its shapes."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mazesmith.books.mix import implied_options
from mazesmith.books.options import CHAPTER_OPTIONS, SHAPE_OPTIONS, PuzzleOptions
from mazesmith.books.recipe import Chapter
from mazesmith.books.tables import ChapterTable
from mazesmith.core.errors import InputError, OptionError, blamed_on
from mazesmith.core.messages import Message, Named
from mazesmith.core.options import Values
from mazesmith.core.pictures.names import PICTURE_ENDINGS, SUBJECTS
from mazesmith.core.randomness import Stream, shuffled, stream
from mazesmith.export.drawing.ages import AGES
from mazesmith.export.drawing.book.kdp import LEAST_DPI
from mazesmith.export.drawing.options import Look
from mazesmith.recipes.recipe import MazeRecipe

_KDP_SOLUTION_COLOUR = "#000000"  # in black and white, red would print as grey as an answer's walls
_NOT_INHERITED = {"seed", "title"}  # a chapter has these only if it gives its own
_OF_A_LAYOUT = {"layout", "algorithm"}  # what may differ where layouts take turns
_VOICE = {"font", "language", "words"}  # how the book writes, in every chapter alike
_SHAPE_ENDINGS = (*PICTURE_ENDINGS, ".txt")
# A young child's book has the built-in pictures, unless one of these asks for another sort of maze.
_INSTEAD_OF_PICTURES = {
    "plaque",
    "artwork",
    "layout",
    "grid",
    "rings",
    "sectors",
    "sides",
    "levels",
    "room",
    "reveal",
    "reveal_text",
}


def chapters_of(
    values: Values, chapter_tables: list[ChapterTable]
) -> tuple[list[Chapter], tuple[str, ...]]:
    """Make the chapters, or the one that a book without any has. Also return any notes."""
    shared = _shared_values(values)
    voice = {name: values[name] for name in values.keys() & _VOICE}
    if values.get("kdp"):
        voice["least_dpi"] = LEAST_DPI
    notes: tuple[str, ...] = ()
    if chapter_tables:
        counted = [table._replace(values=dict(table.values)) for table in chapter_tables]
        _share_out_count(values.get("count"), counted)
        chapters = [_chapter(table, shared, voice) for table in counted]
        notes = _unused_option_notes(shared, counted)
    else:
        chapters = [_chapter(ChapterTable(set(), {}, None), shared, voice)]
    return chapters, (*notes, *(note for chapter in chapters for note in chapter.look.idle_notes()))


def with_pictures_in_order(chapters: list[Chapter], seed: int) -> list[Chapter]:
    """Shuffle the built-in pictures. Each chapter that has them all goes on from the last."""
    every = tuple({"artwork": name} for name in SUBJECTS)
    order = [every[index] for index in shuffled(len(every), stream(seed, Stream.BOOK))]
    in_order = []
    for chapter in chapters:
        if chapter.shapes == every:
            chapter = chapter._replace(shapes=tuple(order))
            used = chapter.size % len(order)
            order = order[used:] + order[:used]
        in_order.append(chapter)
    return in_order


def _shared_values(values: Values) -> dict[str, Any]:
    """Return those of the book's values that every chapter inherits."""
    inheritable = CHAPTER_OPTIONS.options.keys() - _NOT_INHERITED
    shared = {name: values[name] for name in values.keys() & inheritable}
    if values.get("kdp"):
        shared.setdefault("solution_colour", _KDP_SOLUTION_COLOUR)
    return shared


def _share_out_count(count: int | None, chapter_tables: list[ChapterTable]) -> None:
    """Share the book's count evenly among the chapters that give none of their own."""
    taken = sum(table.values.get("count", 0) for table in chapter_tables)
    uncounted = [table for table in chapter_tables if "count" not in table.values]
    if not uncounted:
        if count is not None and count != taken:
            raise OptionError(f"The count is {count}, but the chapters add up to {taken}.")
        return
    total = count or PuzzleOptions.count
    each, spare = divmod(total - taken, len(uncounted))
    if each < 1:
        raise OptionError(
            f"{uncounted[0].where}: it has no count, and the book's {total} leave none. "
            "Give it one."
        )
    for place, table in enumerate(uncounted):
        table.values["count"] = each + 1 if place < spare else each


def _unused_option_notes(shared: Values, chapter_tables: list[ChapterTable]) -> tuple[str, ...]:
    """Name each option of the book that every chapter rules out by other options of its own."""
    ruled_out = [
        CHAPTER_OPTIONS.overruled(of_book, table.values) - table.keys
        for each in chapter_tables
        for table, of_book in _with_one_layout(each, shared)
    ]
    return tuple(
        Message("{} is not used: every chapter has options that rule it out.", Named(name))
        for name in sorted(set.intersection(*ruled_out))
    )


def _chapter(table: ChapterTable, shared: Values, voice: Values) -> Chapter:
    """Check one chapter's options, and group them. `voice` is the font, language and words."""
    in_turn = [_chapter_values(*each) for each in _with_one_layout(table, shared)]
    values = in_turn[0]
    layouts = [{name: each[name] for name in each.keys() & _OF_A_LAYOUT} for each in in_turn]
    with blamed_on(table.where):
        for each in in_turn:
            CHAPTER_OPTIONS.check(
                {name: each[name] for name in CHAPTER_OPTIONS.options if name in each}
            )
        shapes = [
            {name: shape}
            for name in SHAPE_OPTIONS
            for shape in _expand_folders(values.get(name, ()))
        ]
    title = values.pop("title", None)
    if shapes:
        values |= shapes[0]
    puzzles = PuzzleOptions.of(values)
    values["caption"] = None  # the page sets it, so the maze's own drawing must not
    return Chapter(
        title=title,
        font=values.get("font"),
        puzzles=puzzles,
        maze=MazeRecipe.of(values),
        look=Look.of(values).changed(**voice),
        where=table.where,
        shapes=tuple(shapes) if len(shapes) > 1 else (),
        layouts=tuple(layouts) if len(layouts) > 1 else (),
    )


def _with_one_layout(table: ChapterTable, shared: Values) -> list[tuple[ChapterTable, Values]]:
    """Return the chapter's table and the book's values once for each layout that they name."""
    if own := table.values.get("layout"):
        shared = {name: value for name, value in shared.items() if name != "layout"}
        return [(table._replace(values=table.values | {"layout": name}), shared) for name in own]
    if of_book := shared.get("layout"):
        return [(table, {**shared, "layout": name}) for name in of_book]
    return [(table, shared)]


def _chapter_values(table: ChapterTable, shared: Values) -> dict[str, Any]:
    """Join a chapter's own values, those of the book that go with them, and what they imply."""
    replaced = table.keys | CHAPTER_OPTIONS.overruled(shared, table.values)
    values = {name: value for name, value in shared.items() if name not in replaced}
    values |= table.values
    if _gets_pictures(values):
        values["artwork"] = SUBJECTS
    values = implied_options(values) | values

    # The book's font also sets its own title, and its encoding may be for another chapter's mask.
    # So it is no mistake if this chapter has no use for them.
    may_be_idle = {"font", "encoding"} if table.where else {"font"}
    in_breach = {breach.option for breach in CHAPTER_OPTIONS.breaches(values)}
    for name in (may_be_idle - table.keys) & in_breach:
        del values[name]
    return values


def _gets_pictures(values: Values) -> bool:
    """Tell whether a chapter is for a young child, and leaves room for the built-in pictures."""
    age = AGES.get(values.get("age", ""))
    if not age or not age.is_young or values.keys() & _INSTEAD_OF_PICTURES:
        return False
    return not CHAPTER_OPTIONS.overruled({"artwork": SUBJECTS}, values)


def _expand_folders(shapes: tuple[str | Path, ...]) -> Iterator[str | Path]:
    """Yield the shapes, with each folder replaced by its pictures and text grids."""
    for shape in shapes:
        if not isinstance(shape, Path) or not shape.is_dir():
            yield shape
            continue
        files = [file for file in shape.glob("[!.]*") if file.suffix.lower() in _SHAPE_ENDINGS]
        if not files:
            raise InputError(f"The folder {shape} holds no picture, SVG or .txt grid.")
        yield from sorted(files, key=_natural_sort_key)


def _natural_sort_key(file: Path) -> str:
    """Pad the numbers in a file's name with zeros, so that 2 sorts before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), file.name.casefold())
