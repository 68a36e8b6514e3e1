"""Reading a book's recipe, from flags, a TOML file and a class list."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mazesmith.books.binding import to_fill
from mazesmith.books.chapters import chapters_of, with_pictures_in_order
from mazesmith.books.options import BOOK_OPTIONS, BookOptions, CoverOptions
from mazesmith.books.recipe import BookRecipe, Chapter
from mazesmith.books.tables import (
    ChapterTable,
    read_document,
    tables_from_python,
    tables_in_file,
    with_head_of_file,
)
from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.options import OptionSet, Values
from mazesmith.export.drawing.options import StyleOptions
from mazesmith.generators.table import CarvingOptions
from mazesmith.readers.names import read_names

_WHOLE_BOOK_OPTIONS = OptionSet(BookOptions, CoverOptions, StyleOptions).amend("encoding", rules=())


def read_book(file: Path | None, flags: Values, own_chapters: Sequence[Values] = ()) -> BookRecipe:
    """Parse and check a book's options. `own_chapters` come from Python, and follow the file's.

    Flags win over the head of the file, and a chapter's own keys over both.
    """
    values = BOOK_OPTIONS.parse(flags)
    chapter_tables: list[ChapterTable] = []
    notes: tuple[str, ...] = ()
    encoding = values.get("encoding")
    if file:
        document, notes = read_document(file, values.pop("encoding", None))
        values = with_head_of_file(values, flags, document, file)
        chapter_tables += tables_in_file(document, file)
    chapter_tables += tables_from_python(own_chapters)
    _refuse_what_the_book_decides(values)
    _WHOLE_BOOK_OPTIONS.check(
        {name: value for name, value in values.items() if name in _WHOLE_BOOK_OPTIONS.options}
    )

    seed = CarvingOptions.of(values).drawn_seed()
    names: tuple[str, ...] = ()
    if "names" in values:
        if chapter_tables:
            raise OptionError.about("--names makes one set of sheets. Leave out the chapters.")
        names, more_notes = read_names(values["names"], values.get("names_column"), encoding)
        notes += more_notes
        values = _for_a_class(values, names)

    def with_count(count: int | None) -> BookRecipe:
        chapters, chapter_notes = chapters_of(
            values | ({"count": count} if count else {}), chapter_tables
        )
        chapters = with_pictures_in_order(chapters, seed)
        return BookRecipe(
            options=BookOptions.of(values),
            cover=CoverOptions.of(values),
            style=StyleOptions.of(values),
            chapters=[chapter._replace(names=names) for chapter in chapters],
            seed=seed,
            jobs=values.get("jobs"),
            notes=notes + chapter_notes,
            inputs=_input_files(file, values, chapters),
        )

    if "pages" in values:
        return to_fill(values["pages"], with_count, _possible_counts(chapter_tables))
    return with_count(len(names))


def _for_a_class(values: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    """Give every sheet the same kind of maze, and drop an encoding that was only the list's."""
    if not values.keys() & {"mask", "start_picture", "goal_picture"}:
        values = {name: value for name, value in values.items() if name != "encoding"}
    return {"layout": ("square",), "algorithm": "backtracker", "plaque": names[0]} | values


def _possible_counts(chapter_tables: list[ChapterTable]) -> range:
    """Return the numbers of puzzles that these chapters allow."""
    fewest = sum(table.values.get("count", 1) for table in chapter_tables) or 1
    if chapter_tables and all("count" in table.values for table in chapter_tables):
        return range(fewest, fewest + 1)
    return range(fewest, limits.BOOK_PUZZLES + 1)


def _refuse_what_the_book_decides(values: Values) -> None:
    """Check the book's options that rule out some of a chapter's."""
    for breach in BOOK_OPTIONS.breaches(values):
        if breach.option in ("names", "pages"):
            raise OptionError(breach.message)


def _input_files(file: Path | None, values: Values, chapters: list[Chapter]) -> list[Path]:
    """List every file that the book is made from."""
    given: list[object] = [file, values.get("cover_picture"), values.get("names")]
    for chapter in chapters:
        for options in (chapter.maze.values(), chapter.look.values(), *chapter.shapes):
            given += options.values()
    return [value for value in given if isinstance(value, Path)]
