"""Putting a book together."""

import math
import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.books.options import (
    DEFAULT_MARGIN,
    DEFAULT_PAPER,
    BookOptions,
    Chapter,
    ChapterOptions,
    read_book,
)
from mazesmith.books.puzzles import Order, Puzzle, count_of, figure, made, orders
from mazesmith.core import kinds, limits
from mazesmith.core.errors import OptionError, counted
from mazesmith.core.files import check_writable, write_files
from mazesmith.core.options import parse_option
from mazesmith.core.randomness import fresh_seed
from mazesmith.core.recipe_files import blamed_on
from mazesmith.export.drawing import kdp
from mazesmith.export.drawing.book_pages import KEYS_PER_PAGE, LEVEL_NAMES, Entry, Pages
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.options import Look, StyleOptions
from mazesmith.export.drawing.paper import paper_size
from mazesmith.generators.difficulty import DifficultyOptions
from mazesmith.generators.table import CarvingOptions
from mazesmith.making import make
from mazesmith.workers import WorkerOptions, results

_ATTEMPTS = 25  # at a maze that is unlike all before it


class Book(NamedTuple):
    pdf: bytes
    pages: int
    seed: int
    puzzles: list[dict[str, Any]]
    notes: list[str]


class _Section(NamedTuple):
    chapter: Chapter
    puzzles: list[Entry]
    keys: list[Entry]


def book(
    path: str | os.PathLike[str], chapters: str | os.PathLike[str] | None = None, **options: Any
) -> Path:
    """Write a puzzle book as PDF. The keywords are the flags of `mazesmith book`.

    `chapters` is a TOML file. With `jobs` above 1, call this under `if __name__ == "__main__":`.
    """
    target = book_target(path)
    result = make_book(parse_option("file", kinds.FILE, chapters) if chapters else None, options, 1)
    write_files({target: result.pdf})
    for note in result.notes:
        warnings.warn(note, stacklevel=2)
    return target


def book_target(path: object) -> Path:
    target: Path = parse_option("output", kinds.FILE, path)
    if target.suffix.lower() != ".pdf":
        raise OptionError(f"A book is a PDF, so it can't be {target}. End the name in .pdf.")
    check_writable(target)
    return target


def make_book(file: Path | None, flags: Mapping[str, Any], usual_jobs: int) -> Book:
    from mazesmith.export.drawing.pdf import pdf_bytes

    values, chapters = read_book(file, flags)
    options, seed = BookOptions.pick(values), CarvingOptions(seed=values.get("seed")).seed
    seed = fresh_seed() if seed is None else seed
    total = sum(map(count_of, chapters))
    if total > limits.BOOK_PUZZLES:
        raise OptionError(f"That is {total:,} puzzles; the limit is {limits.BOOK_PUZZLES:,}.")
    style = StyleOptions.pick(values)
    pages = _pages(options, style, chapters)
    title_page = _title_page(options, pages, style, chapters, seed)
    if options.kdp:
        kdp.check_pages([title_page])

    planned: list[Order] = []
    for chapter in chapters:
        with blamed_on(chapter.where):
            planned += orders(chapter, pages, seed, len(planned), total)
    jobs = WorkerOptions.pick(values).jobs or usual_jobs
    puzzles = _all_different(planned, list(results(made, planned, jobs)))

    sections, figures = [], list[dict[str, Any]]()
    for chapter in chapters:
        own = puzzles[len(figures) : len(figures) + count_of(chapter)]
        section = _Section(chapter, [], [])
        for puzzle in sorted(own, key=lambda puzzle: puzzle.effort):
            number, level = len(figures) + 1, _level(chapter, len(figures), total)
            section.puzzles.append(Entry(number, puzzle.drawing, level))
            section.keys.append(Entry(number, puzzle.key))
            figures.append(
                {"number": number, "level": level, "effort": puzzle.effort, "recipe": puzzle.recipe}
            )
        sections.append(section)

    title = options.title or "Mazes"
    sheets = [replace(title_page, title=title), pages.notice_page(2, _notice(seed))]
    _add_sections(sheets, pages, sections, title)
    if options.kdp:
        sheets += [pages.blank_page()] * (len(sheets) % 2)
        kdp.check_pages(sheets)
    notes = list(dict.fromkeys(note for sheet in sheets for note in sheet.notes))
    return Book(pdf_bytes(sheets, for_press=options.kdp), len(sheets), seed, figures, notes)


def _per_page(chapter: Chapter) -> int:
    return ChapterOptions.pick(chapter.options).per_page


def _pages(options: BookOptions, style: StyleOptions, chapters: Sequence[Chapter]) -> Pages:
    paper = paper_size(options.paper or DEFAULT_PAPER, options.landscape)
    margin = inner = DEFAULT_MARGIN if options.margin is None else options.margin
    if options.kdp:
        count = 3  # the title page, its back, and the page that opens the answers
        for chapter in chapters:
            shares = (_per_page(chapter), KEYS_PER_PAGE[_per_page(chapter)])
            count += bool(chapter.title) + sum(math.ceil(count_of(chapter) / it) for it in shares)
        inner = kdp.inner_margin(paper, margin, count + count % 2)
    pages = Pages(paper, margin, inner, style.paper_colour, style.wall_colour, options.font)
    for chapter in chapters:
        if min(pages.room(KEYS_PER_PAGE[_per_page(chapter)])) < 18:
            raise OptionError(
                "The answers would be too small to read. "
                "Give a larger --paper, a smaller --margin or fewer --per-page."
            )
    return pages


def _level(chapter: Chapter, index: int, total: int) -> str:
    named = DifficultyOptions.pick(chapter.options).difficulty
    return named or LEVEL_NAMES[min(index * 4 // max(total - 1, 1), 3)]


def _title_page(
    options: BookOptions, pages: Pages, style: StyleOptions, chapters: list[Chapter], seed: int
) -> Drawing:
    total = sum(map(count_of, chapters))
    first, last = _level(chapters[0], 0, total), _level(chapters[-1], total - 1, total)
    levels = f", from {first} to {last}" if first != last else ""
    lines = (options.subtitle or f"{counted(total, 'puzzle')}{levels}", options.author or "")
    look = Look.pick(
        {
            "style": "rounded",
            "marks": "none",
            "wall_colour": style.wall_colour,
            "background": style.background,
        }
    )
    ornament = figure(make(layout="polar", rings=8, seed=seed), look, pages.ornament_room)
    return pages.title_page(options.title or "Mazes", lines, replace(ornament, notes=()))


def _notice(seed: int) -> list[str]:
    return [
        "Find the way from the start to the goal.",
        "The answers are at the back.",
        f"Made with mazesmith, seed {seed}.",
    ]


def _all_different(planned: list[Order], puzzles: list[Puzzle]) -> list[Puzzle]:
    seen = set()
    for index, order in enumerate(planned):
        while puzzles[index].fingerprint in seen:
            if order.attempt == _ATTEMPTS:
                raise OptionError(
                    f"Mazes of that size and algorithm are too few for {len(planned)} different "
                    "ones. Give more cells or a smaller --count."
                )
            order = replace(order, attempt=order.attempt + 1)
            puzzles[index] = made(order)
        seen.add(puzzles[index].fingerprint)
    return puzzles


def _add_sections(
    sheets: list[Drawing], pages: Pages, sections: list[_Section], title: str
) -> None:
    def add(pages: Pages, entries: list[Entry], per_page: int, foot: str) -> None:
        for first in range(0, len(entries), per_page):
            on_page = entries[first : first + per_page]
            sheets.append(pages.maze_page(len(sheets) + 1, on_page, per_page, foot))

    for chapter, puzzles, _ in sections:
        own = replace(pages, font=chapter.font) if chapter.title else pages
        if chapter.title:
            numbers = range(puzzles[0].number, puzzles[-1].number + 1)
            with blamed_on(chapter.where):
                sheets.append(own.opener(len(sheets) + 1, chapter.title, numbers))
        add(own, puzzles, _per_page(chapter), chapter.title or title)
    pages = replace(pages, font=None)
    sheets.append(pages.opener(len(sheets) + 1, "Answers", range(1, puzzles[-1].number + 1)))
    for chapter, _, keys in sections:
        add(pages, keys, KEYS_PER_PAGE[_per_page(chapter)], "Answers")
