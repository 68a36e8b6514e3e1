"""Putting a book together."""

from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.books.binding import Binding
from mazesmith.books.chapters import BookRecipe
from mazesmith.books.levels import levels_of
from mazesmith.books.plan import Order, orders
from mazesmith.books.puzzles import all_different, made
from mazesmith.core import limits
from mazesmith.core.errors import OptionError, blamed_on
from mazesmith.core.files.disk import check_writable
from mazesmith.core.options import kinds
from mazesmith.workers import results


class Book(NamedTuple):
    pdf: bytes
    pages: int
    seed: int
    puzzles: list[dict[str, Any]]
    notes: list[str]


def book_target(path: object) -> Path:
    target: Path = kinds.parse_option("output", kinds.FILE, path)
    if target.suffix.lower() != ".pdf":
        raise OptionError(f"A book is a PDF, so it can't be {target}. End the name in .pdf.")
    check_writable(target)
    return target


def make_book(recipe: BookRecipe, usual_jobs: int) -> Book:
    from mazesmith.export.drawing.formats.pdf import pdf_bytes

    options, chapters, seed = recipe.options, recipe.chapters, recipe.seed
    if (total := sum(chapter.size for chapter in chapters)) > limits.BOOK_PUZZLES:
        raise OptionError(f"That is {total:,} puzzles; the limit is {limits.BOOK_PUZZLES:,}.")
    binding = Binding(options, recipe.style, chapters, seed)
    binding.front_pages([])  # first, since a title may be refused

    planned: list[Order] = []
    for chapter, numbers in zip(chapters, binding.numbers, strict=True):
        with blamed_on(chapter.where):
            planned += orders(chapter, binding.pages, seed, numbers, total, options.worksheets)
    jobs = recipe.jobs or usual_jobs
    puzzles = all_different(planned, list(results(made, planned, jobs)))
    for numbers in binding.numbers:
        own = slice(numbers.start, numbers.stop)
        puzzles[own] = sorted(puzzles[own], key=lambda puzzle: puzzle.hardness)

    named = [order.chapter.difficulty for order in planned]
    levels, level_notes = levels_of(puzzles, named, by_rank=not options.worksheets)
    sheets = binding.all_pages(binding.front_pages(levels), puzzles, levels)
    notes = [*(note for sheet in sheets for note in sheet.notes), *level_notes]
    figures = [
        {
            "number": number,
            "difficulty": level,
            "effort": puzzle.stats.effort,
            "real_decisions": puzzle.stats.real_decisions,
            "recipe": puzzle.recipe,
        }
        for number, (puzzle, level) in enumerate(zip(puzzles, levels, strict=True), start=1)
    ]
    pdf = pdf_bytes(sheets, for_press=options.kdp)
    return Book(pdf, len(sheets), seed, figures, list(dict.fromkeys((*recipe.notes, *notes))))
