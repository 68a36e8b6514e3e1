"""Choosing what goes on a book's cover."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mazesmith.books.front import Front
from mazesmith.books.puzzles import Puzzle, make_puzzle
from mazesmith.books.recipe import BookRecipe
from mazesmith.core.messages import Remark
from mazesmith.export.drawing.book import kdp
from mazesmith.export.drawing.book.cover import Cover
from mazesmith.export.drawing.model import Drawing, Picture, Point
from mazesmith.export.drawing.stickers import sticker
from mazesmith.export.drawing.walls.styles import wall_lines
from mazesmith.mazes.carving import new_maze
from mazesmith.recipes.recipe import MazeRecipe

# Colours, by age, among which the seed chooses.
_CHILDRENS_GROUNDS = {
    "4-6": ("#18a0d8", "#2fa66a", "#e86a92", "#ef7f1a"),
    "6-8": ("#e4513d", "#1789a8", "#7a52c7", "#2b8f4e"),
    "9-12": ("#5b3fa8", "#0f6f78", "#b03050", "#2456b0"),
}
_USUAL_GROUNDS = ("#17324d", "#4a1c2c", "#173d30", "#2e2a4a")
_PATTERN_CELLS = 14  # across the front: coarse, so that the pattern is not taken for a puzzle
_SAMPLES = 4  # puzzles: one for the front, and a row of three for the back


def draw_cover(
    book: BookRecipe, puzzles: Sequence[Puzzle], difficulties: Sequence[str | None], page_count: int
) -> Drawing:
    """Draw the back, the spine and the front, for an interior of so many pages."""
    options = book.options
    page_count = kdp.in_whole_leaves(page_count)
    cover = _cover_layout(book, page_count)
    page = _patterned_page(cover, book.seed)

    samples = _samples(puzzles)
    notes: tuple[str, ...] = ()
    if file := book.cover.cover_picture:
        picture, notes = _picture_from_file(file, book.cover.encoding, cover.picture_room)
    else:
        picture = samples[0].fitted(cover.picture_room)
    author = options.author or ""
    subtitle = Front(book).subtitle(difficulties)
    page = cover.with_front(page, options.name, subtitle, author, _age_badge(book), picture)

    blurb = book.cover.blurb or options.say("blurb")
    page = cover.with_back(page, options.name, blurb, samples[1:] or samples)

    if page_count >= kdp.FEWEST_FOR_SPINE_TEXT:
        page = cover.with_spine(page, options.name, author)
        notes += page.notes
    else:
        notes += (
            Remark("The spine is blank: words fit on it from {} pages.", kdp.FEWEST_FOR_SPINE_TEXT),
        )
    if options.kdp:
        kdp.check_pictures(page, "the cover")
    # Words in the small pictures would be under the least size that a press takes.
    labels = tuple(label for label in page.labels if label.size >= kdp.SMALLEST_TEXT)
    return replace(page, labels=labels, title=options.name, notes=notes)


def _childrens_ages(book: BookRecipe) -> list[str]:
    """List the age of each chapter that is for children, such as "6-8"."""
    ages = (chapter.look.style.age for chapter in book.chapters)
    return [age for age in ages if age and age in _CHILDRENS_GROUNDS]


def _cover_layout(book: BookRecipe, page_count: int) -> Cover:
    ages = _childrens_ages(book)
    grounds = _CHILDRENS_GROUNDS[ages[0]] if ages else _USUAL_GROUNDS
    usual_ground = grounds[book.seed % len(grounds)]
    return Cover(
        trim=book.options.page_size,
        spine=kdp.spine_width(page_count, book.cover.paper_stock),
        ground=book.cover.cover_colour or usual_ground,
        voice=book.options,
        is_playful=bool(ages),
    )


def _patterned_page(cover: Cover, seed: int) -> Drawing:
    """Return the bare cover, with a faint maze that runs off all its edges."""
    cell = cover.trim[0] / _PATTERN_CELLS
    grid = tuple(math.ceil(length / cell) + 1 for length in cover.size)
    maze = new_maze(MazeRecipe().changed(grid=grid, seed=seed))
    walls = wall_lines(maze, "rounded")[0]
    return cover.blank(walls.placed((cell, cell), (-cell / 2, -cell / 2)), wall_width=cell / 4)


def _age_badge(book: BookRecipe) -> str:
    """Return words such as "Ages 4 to 8" that span all the chapters, or "" for adults."""
    years = [int(year) for age in _childrens_ages(book) for year in age.split("-")]
    if not years:
        return ""
    return book.options.say("ages", first=min(years), last=max(years))


def _samples(puzzles: Sequence[Puzzle]) -> list[Drawing]:
    """Pick a few puzzles from the middle of the book, where mazes are neither bare nor crowded."""
    middle = len(puzzles) // 2
    from_the_middle = [*puzzles[middle:], *puzzles[:middle]]
    return [_in_colour(puzzle).drawings[0] for puzzle in from_the_middle[:_SAMPLES]]


def _in_colour(puzzle: Puzzle) -> Puzzle:
    """Draw a puzzle again if it is in black ink, as a cover never is."""
    chapter = puzzle.order.chapter
    if chapter.look.style.ink != "black":
        return puzzle
    coloured = chapter._replace(look=chapter.look.changed(ink="colour"))
    return make_puzzle(replace(puzzle.order, chapter=coloured))


def _picture_from_file(
    file: Path, encoding: str | None, room: Point
) -> tuple[Drawing, tuple[str, ...]]:
    """Return the user's picture, fitted to the room, and any notes from reading it."""
    png, pixels, notes = sticker(file, encoding, max(room))
    picture = Picture(png, pixels, str(file), corner=(0, 0), size=pixels)
    width, height = pixels
    return Drawing(width, height, None, pictures=(picture,)).fitted(room), notes
