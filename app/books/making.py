"""Putting a book together: its puzzles, their difficulties, its pages, its cover and its files."""

import os
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.books.binding import Binding
from mazesmith.books.classes import for_a_class
from mazesmith.books.cover import draw_cover
from mazesmith.books.files import Targets, check_pdf_names, loose_files
from mazesmith.books.plan import Order, plan_chapter
from mazesmith.books.puzzles import Puzzle, make_puzzle, replace_repeats
from mazesmith.books.recipe import BookRecipe
from mazesmith.core import limits
from mazesmith.core.errors import OptionError, blamed_on, counted
from mazesmith.core.files.disk import refuse_overwriting, write_files
from mazesmith.core.messages import Message
from mazesmith.export.drawing.book.kdp import COLOUR_STOCKS
from mazesmith.export.drawing.model import Drawing
from mazesmith.workers import results


class Book(NamedTuple):
    """The report on a book that was written. Its fields are the keys of `book --json`."""

    files: list[str]
    pages: int
    seed: int
    puzzles: list[dict[str, Any]]
    notes: list[str]


class BoundBook(NamedTuple):
    """A book that is drawn, and not yet written."""

    sheets: list[Drawing]
    cover: Drawing | None
    puzzles: list[Puzzle]
    difficulties: list[str | None]  # of each puzzle, whether or not they are printed
    notes: list[str]


def write_book(recipe: BookRecipe, targets: Targets, usual_jobs: int) -> Book:
    """Make the book and write its files, in `usual_jobs` processes unless the recipe says."""
    check_pdf_names(recipe, targets)
    jobs = recipe.jobs or usual_jobs
    book = bind_book(recipe, jobs)

    files = _pdf_files(recipe, book, targets)
    names = [str(path) for path in files] + [f"{folder}{os.sep}" for folder in targets.folders]
    if targets.folders:
        loose = loose_files(book.puzzles, jobs)
        for folder in targets.folders:
            files |= {folder / name: data for name, data in loose.items()}
    refuse_overwriting(files, recipe.inputs)
    for folder in targets.folders:
        folder.mkdir(exist_ok=True)
    write_files(files)
    return Book(names, len(book.sheets), recipe.seed, _puzzle_reports(book), book.notes)


def bind_book(recipe: BookRecipe, jobs: int) -> BoundBook:
    """Carve the puzzles in so many processes, and draw the pages and any cover."""
    if recipe.size > limits.BOOK_PUZZLES:
        raise OptionError(f"That is {recipe.size:,} puzzles; the limit is {limits.BOOK_PUZZLES:,}.")
    binding = Binding(recipe)
    binding.front_pages([])  # a title may be refused, which should not wait for all the carving
    puzzles = _make_puzzles(binding, jobs)

    difficulties = [puzzle.difficulty for puzzle in puzzles]
    printed = difficulties if _prints_difficulties(recipe, difficulties) else [None] * len(puzzles)

    sheets = binding.all_pages(puzzles, printed)
    notes = list(recipe.notes)
    notes += [note for sheet in sheets for note in sheet.notes]
    notes += _easier_than_asked(binding, difficulties)
    if _loses_colour(recipe):
        notes.append(
            Message("KDP prints coloured artwork in greys. --ink=black draws it as lines.")
        )
    cover = None
    if recipe.cover.cover:
        cover = draw_cover(recipe, puzzles, printed, len(sheets))
        notes += cover.notes
    return BoundBook(sheets, cover, puzzles, difficulties, list(dict.fromkeys(notes)))


def _make_puzzles(binding: Binding, jobs: int) -> list[Puzzle]:
    """Plan and make every puzzle. Return them in the order in which they are printed."""
    chapters = list(zip(binding.chapters, binding.numbers, strict=True))
    orders: list[Order] = []
    for chapter, numbers in chapters:
        with blamed_on(chapter.where):
            planned = list(plan_chapter(binding.book, chapter, binding.pages, numbers))
            orders += for_a_class(planned) if chapter.names else planned
    puzzles = replace_repeats(orders, list(results(make_puzzle, orders, jobs)))

    in_order = []
    for chapter, numbers in chapters:
        of_chapter = puzzles[numbers.start : numbers.stop]
        # Only puzzles whose turn is the same change places.
        step = chapter.round_size
        for turn in range(step):
            of_chapter[turn::step] = sorted(of_chapter[turn::step], key=attrgetter("hardness"))
        in_order += of_chapter
    return in_order


def _easier_than_asked(binding: Binding, difficulties: list[str | None]) -> list[str]:
    """Return a note on any puzzles that fall short of the difficulty that the user gave."""
    short = sum(
        difficulties[number] != chapter.difficulty
        for chapter, numbers in zip(binding.chapters, binding.numbers, strict=True)
        if chapter.difficulty
        for number in numbers
    )
    if not short:
        return []
    note = "An easier label is on {}, with no room for enough traps. Give more cells."
    return [Message(note, counted(short, "puzzle"))]


def _prints_difficulties(recipe: BookRecipe, difficulties: list[str | None]) -> bool:
    if recipe.options.no_labels:
        return False
    if all(chapter.look.age and chapter.look.age.is_young for chapter in recipe.chapters):
        # The same word on every page of a small child's book would say nothing.
        return len(set(difficulties) - {None}) > 1
    return True


def _loses_colour(recipe: BookRecipe) -> bool:
    """Tell whether KDP would print this book's coloured artwork in black ink."""
    has_colour = any(
        chapter.maze.shape.artwork and chapter.look.style.ink != "black"
        for chapter in recipe.chapters
    )
    return recipe.options.kdp and has_colour and recipe.cover.paper_stock not in COLOUR_STOCKS


def _pdf_files(recipe: BookRecipe, book: BoundBook, targets: Targets) -> dict[Path, bytes]:
    from mazesmith.export.drawing.formats.pdf import pdf_bytes

    files = {}
    if targets.pdfs:
        interior = pdf_bytes(book.sheets, for_press=recipe.options.kdp)
        files = dict.fromkeys(targets.pdfs, interior)
    if book.cover and recipe.cover.cover:
        files[recipe.cover.cover] = pdf_bytes([book.cover], for_press=True)
    return files


def _puzzle_reports(book: BoundBook) -> list[dict[str, Any]]:
    return [
        {
            "number": index + 1,
            "difficulty": book.difficulties[index],
            "traps": puzzle.stats.traps,
            "wrong_moves": puzzle.stats.wrong_moves,
            "effort": puzzle.stats.effort,
            "real_decisions": puzzle.stats.real_decisions,
            "recipe": puzzle.maze.recipe,
        }
        for index, puzzle in enumerate(book.puzzles)
    ]
