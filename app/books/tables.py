"""Parsing a book's TOML file, and the chapters that Python gives."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.books.options import BOOK_OPTIONS, CHAPTER_OPTIONS
from mazesmith.core.errors import InputError, blamed_on
from mazesmith.core.files.toml import read_toml, tables, with_option_names
from mazesmith.core.options import OptionSet, Values


class ChapterTable(NamedTuple):
    """A chapter as the user wrote it."""

    keys: set[str]  # all that it names, even a switch that it turns off, which has no value
    values: dict[str, Any]  # parsed
    where: str | None  # for messages


def read_document(file: Path, encoding: str | None) -> tuple[dict[str, Any], tuple[str, ...]]:
    """Return the file's keys, spelt as options are, and any notes on its encoding."""
    document, notes = read_toml(file, encoding)
    if not document:
        raise InputError(f"{file} is empty. Give it options, or leave it out.")
    with blamed_on(str(file)):
        document = with_option_names(document)
        BOOK_OPTIONS.refuse_unknown(document, also=["chapter"])
    return document, notes


def with_head_of_file(
    values: dict[str, Any], flags: Values, document: Values, file: Path
) -> dict[str, Any]:
    """Add to the values of the flags those keys above the file's chapters that no flag names."""
    head = {
        name: value for name, value in document.items() if name != "chapter" and name not in flags
    }
    with blamed_on(str(file)):
        if "words" in values:  # a flag replaces only its own word
            words_in_file = BOOK_OPTIONS.parse({"words": document.get("words")}).get("words", {})
            values = values | {"words": words_in_file | values["words"]}
        return values | _parse_table(BOOK_OPTIONS, head, file.parent)


def tables_in_file(document: dict[str, Any], file: Path) -> Iterator[ChapterTable]:
    for number, table in enumerate(tables(document, "chapter", file), start=1):
        where = f"{file}, chapter {number}"
        with blamed_on(where):
            typed = with_option_names(table)
            values = _parse_table(CHAPTER_OPTIONS, typed, file.parent)
        yield ChapterTable(set(typed), values, where)


def tables_from_python(chapters: Sequence[Values]) -> Iterator[ChapterTable]:
    for number, typed in enumerate(map(dict, chapters), start=1):
        where = f"Chapter {number}"
        with blamed_on(where):
            values = CHAPTER_OPTIONS.parse(typed)
        yield ChapterTable(set(typed), values, where)


def _parse_table(options: OptionSet, table: Values, folder: Path) -> dict[str, Any]:
    """Parse a table of the TOML file, whose paths start from the file's own folder."""

    def from_folder(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(from_folder, value))
        if isinstance(value, Path):
            return folder / str(value).replace("\\", "/")
        return value

    return {name: from_folder(value) for name, value in options.parse(table).items()}
