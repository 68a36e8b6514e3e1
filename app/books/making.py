"""Putting a book together."""

import os
from typing import Any, NamedTuple

from mazesmith.books.binding import Binding
from mazesmith.books.chapters import BookRecipe
from mazesmith.books.cover import cover_of
from mazesmith.books.files import Targets, check_cover, loose_pictures
from mazesmith.books.levels import levels_of
from mazesmith.books.plan import Order, orders
from mazesmith.books.puzzles import Puzzle, all_different, made
from mazesmith.core import limits
from mazesmith.core.errors import OptionError, blamed_on
from mazesmith.core.files.disk import refuse_overwriting, write_files
from mazesmith.export.drawing.model import Drawing
from mazesmith.workers import results


class Book(NamedTuple):
    files: list[str]
    pages: int
    seed: int
    puzzles: list[dict[str, Any]]
    notes: list[str]


class Bound(NamedTuple):
    """A book before it is written."""

    sheets: list[Drawing]
    cover: Drawing | None
    puzzles: list[Puzzle]
    levels: list[str | None]
    notes: list[str]


def bound_book(recipe: BookRecipe, jobs: int) -> Bound:
    options, chapters, seed = recipe.options, recipe.chapters, recipe.seed
    if (total := sum(chapter.size for chapter in chapters)) > limits.BOOK_PUZZLES:
        raise OptionError(f"That is {total:,} puzzles; the limit is {limits.BOOK_PUZZLES:,}.")
    binding = Binding(recipe)
    binding.front_pages([])  # first, since a title may be refused

    planned: list[Order] = []
    for chapter, numbers in zip(chapters, binding.numbers, strict=True):
        with blamed_on(chapter.where):
            planned += orders(chapter, binding.pages, seed, numbers, total, options.worksheets)
    puzzles = all_different(planned, list(results(made, planned, jobs)))
    for chapter, numbers in zip(chapters, binding.numbers, strict=True):
        own = slice(numbers.start, numbers.stop)
        if not chapter.keeps_order:
            puzzles[own] = sorted(puzzles[own], key=lambda puzzle: puzzle.hardness)

    named = [order.chapter.difficulty for order in planned]
    levels, level_notes = levels_of(puzzles, named, by_rank=not options.worksheets)
    # One level on every page of a small child's book would say nothing.
    is_bare = options.no_labels or (
        all(it.look.age for it in chapters) and len({*levels} - {None}) < 2
    )
    printed, level_notes = ([None] * total, []) if is_bare else (levels, level_notes)
    sheets = binding.all_pages(binding.front_pages(printed), puzzles, printed)
    notes = [*(note for sheet in sheets for note in sheet.notes), *level_notes]
    has_artwork = any(it.maze.shape.artwork for it in chapters)
    if options.kdp and has_artwork and recipe.cover.paper_stock != "colour":
        notes.append("The artwork is in colour. With black ink, KDP prints it in greys.")
    cover = cover_of(recipe, puzzles, printed, len(sheets)) if recipe.cover.cover else None
    notes = [*recipe.notes, *notes, *(cover.notes if cover else ())]
    return Bound(sheets, cover, puzzles, levels, list(dict.fromkeys(notes)))


def write_book(recipe: BookRecipe, targets: Targets, usual_jobs: int) -> Book:
    from mazesmith.export.drawing.formats.pdf import pdf_bytes

    check_cover(recipe, targets)
    sheets, cover, puzzles, levels, notes = bound_book(recipe, jobs := recipe.jobs or usual_jobs)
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
    inside = pdf_bytes(sheets, recipe.options.kdp) if targets.pdfs else b""
    files = dict.fromkeys(targets.pdfs, inside)
    if cover and recipe.cover.cover:
        files[recipe.cover.cover] = pdf_bytes([cover], for_press=True)
    names = [*map(str, files), *(f"{it}{os.sep}" for it in targets.folders)]
    loose = loose_pictures(puzzles, jobs) if targets.folders else {}
    files |= {folder / name: it for folder in targets.folders for name, it in loose.items()}
    refuse_overwriting(files, recipe.inputs)
    for folder in targets.folders:
        folder.mkdir(exist_ok=True)
    write_files(files)
    return Book(names, len(sheets), recipe.seed, figures, notes)
