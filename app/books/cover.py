"""Choosing what goes on a book's cover."""

import math
from collections.abc import Sequence
from dataclasses import replace

from mazesmith.books.chapters import BookRecipe
from mazesmith.books.front import Front
from mazesmith.books.puzzles import Puzzle
from mazesmith.export.drawing.book import kdp
from mazesmith.export.drawing.book.cover import FEWEST_FOR_SPINE_TEXT, Cover
from mazesmith.export.drawing.model import Drawing, Picture
from mazesmith.export.drawing.paper import paper_size
from mazesmith.export.drawing.stickers import sticker
from mazesmith.export.drawing.styles import wall_lines
from mazesmith.mazes.carving import new_maze
from mazesmith.recipes.recipe import MazeRecipe

_GROUNDS = {"4-6": "#18a0d8", "6-8": "#e4513d", "9-12": "#5b3fa8"}
_USUAL_GROUND = "#17324d"
_PATTERN_CELLS = 14  # across the front


def cover_of(
    book: BookRecipe, puzzles: Sequence[Puzzle], levels: Sequence[str | None], pages: int
) -> Drawing:
    options, asked, front = book.options, book.cover, Front(book)
    ages = [it.look.style.age for it in book.chapters if it.look.style.age in _GROUNDS]
    ground = asked.cover_colour or _GROUNDS.get(ages[0] if ages else "", _USUAL_GROUND)
    pages += pages % 2
    spine, trim = (
        pages * kdp.SPINES[asked.paper_stock] * kdp.INCH,
        paper_size(options.paper, options.landscape),
    )
    cover = Cover(trim, spine, ground, options, bool(ages))

    cell = trim[0] / _PATTERN_CELLS
    grid = tuple(math.ceil(it / cell) + 1 for it in cover.size)
    walls = wall_lines(new_maze(MazeRecipe().changed(grid=grid, seed=book.seed)), "rounded")[0]
    page = cover.blank(walls.placed((cell, cell), (-cell / 2, -cell / 2)), cell / 4)

    years = sorted(int(year) for it in ages for year in str(it).split("-"))
    badge = options.say("ages", first=years[0], last=years[-1]) if years else ""
    # The figures are from the middle of the book, whose mazes are neither bare nor crowded.
    shown = [puzzles[(len(puzzles) // 2 + it) % len(puzzles)] for it in range(min(4, len(puzzles)))]
    picture, notes = _picture(book, cover) or (shown[0].drawings[0].fitted(cover.picture_room), ())
    author = options.author or ""
    page = cover.with_front(page, options.name, front.subtitle(levels), author, badge, picture)
    samples = [it.drawings[0] for it in shown[1:] or shown]
    page = cover.with_back(page, options.name, asked.blurb or options.say("blurb"), samples)
    if pages >= FEWEST_FOR_SPINE_TEXT:
        page = cover.with_spine(page, options.name, author)
        notes += page.notes
    else:
        notes += (f"The spine is blank: words fit on it from {FEWEST_FOR_SPINE_TEXT} pages.",)
    if options.kdp:
        kdp.check_pictures(page, "the cover")
    # Words in the small pictures would be under the least size that a press takes.
    labels = tuple(it for it in page.labels if it.size >= kdp.SMALLEST_TEXT)
    return replace(page, labels=labels, title=options.name, notes=notes)


def _picture(book: BookRecipe, cover: Cover) -> tuple[Drawing, tuple[str, ...]] | None:
    if not (file := book.cover.cover_picture):
        return None
    png, pixels, notes = sticker(file, book.cover.encoding, max(cover.picture_room))
    whole = Drawing(*pixels, None, pictures=(Picture(png, pixels, str(file), (0, 0), pixels),))
    return whole.fitted(cover.picture_room), notes
