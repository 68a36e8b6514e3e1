"""Planning a book's puzzles: for each a recipe with its difficulty, and a size.

A puzzle's "progress" runs from 0 for the easiest that a book can have to 1 for the hardest. Cells
shrink geometrically with it. Worksheets make no progress: all have cells of one size.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from mazesmith.books.mix import FEWEST_FOR_AN_OUTLINE, links_in_turn, vary
from mazesmith.books.recipe import BookRecipe, Chapter
from mazesmith.export.drawing.ages import Age
from mazesmith.export.drawing.book.kdp import THINNEST_LINE
from mazesmith.export.drawing.book.pages import Pages
from mazesmith.export.drawing.model import Point
from mazesmith.export.drawing.walls.woven import THICKNESS
from mazesmith.generators.routes.difficulty import DIFFICULTIES
from mazesmith.planning.paper import (
    FINEST_FOR_STAIRS,
    cell_for_words,
    for_an_age,
    room_of_a_level,
    usual_cell,
)
from mazesmith.planning.words import with_lines_for
from mazesmith.recipes.recipe import MazeRecipe

_DIFFICULTIES = list(DIFFICULTIES)

# The range of cell sizes. It trades a wide spread of difficulty against room for a pencil.
_EASIEST_CELLS_ACROSS = 12  # on the shorter side of the room
_HARDEST_CELLS_ACROSS = 46
_FINEST_CELL = 3.6  # mm, however small the room
_FINEST_EASY_CELL = 1.5 * _FINEST_CELL  # mm, so that cells can shrink even in a small room
_LEVELS_EXPONENT = 0.4  # n levels have n ** this times fewer cells across; 0.5 would keep the total
_STYLED_CELL_FACTOR = 1.25  # walls in any style but lines take more of a cell
_WALLS_TO_A_CELL = 4  # the least cell, in widths of a wall that the user gave
_CROSSING_LINES = 2.2  # thinnest lines across a hollow wall: one on each side, and a gap

# For children.
_FEWEST_ACROSS = 7  # cells, for a plain maze to be a puzzle
_FEWEST_ACROSS_A_SHAPE = 11  # cells: more, since a shape fills only part of its room
_FIDDLY_CELL_FACTOR = 1.2  # cells that are not square are harder for a young child to follow

_ROOM_FILLED = 0.65  # the share of its room that sets a puzzle's cells: about what a circle fills
_ROOM_FILLED_BY_SHAPES = 0.3  # where several take turns: about what a star fills
_OF_WORKSHEETS = "medium"


class Sizing(NamedTuple):
    """The number of cells that a puzzle should have, and the sizes that they may take for that."""

    cells: float
    finest: float  # mm
    coarsest: float  # mm


@dataclass(frozen=True)
class Order:
    """All that a worker needs to make one puzzle."""

    chapter: Chapter
    recipe: MazeRecipe  # without the size, unless the user gave one
    seed: int
    number: int  # in the book, from 0
    room: Point  # mm, for the puzzle
    answer_room: Point  # mm
    cell: float  # mm: the size to try first
    sizing: Sizing | None  # with none, the cells keep that size
    moves: int | None = None  # that its way should have, to be as hard as its fellows
    attempt: int = 0  # rises each time that the maze repeats an earlier one


class _Plan(NamedTuple):
    """The part of an order that differs within a chapter."""

    recipe: MazeRecipe
    cell: float
    sizing: Sizing | None


def plan_chapter(
    book: BookRecipe, chapter: Chapter, pages: Pages, numbers: range
) -> Iterator[Order]:
    """Yield an order for each of a chapter's puzzles, which have these numbers in the book."""
    pages = replace(pages, has_captions=chapter.has_captions)
    room = pages.room(chapter.puzzles.per_page)
    answer_room = pages.answer_room(chapter.answers_per_page)
    chapter = chapter._replace(maze=with_lines_for(chapter.maze, [room]))
    seed = chapter.maze.carving.seed
    if seed is None:
        seed = book.seed
    if age := chapter.look.age:
        plans = _plan_by_age(chapter, age, room, answer_room, book.options.worksheets)
    else:
        plans = _plan_by_difficulty(book, chapter, numbers, room, answer_room)

    for place, plan in enumerate(plans):
        recipe = plan.recipe
        if chapter.shapes:
            recipe = with_lines_for(recipe.changed(**chapter.shape(place)), [room])
        yield Order(
            chapter=chapter,
            recipe=recipe,
            seed=seed,
            number=numbers[place],
            room=room,
            answer_room=answer_room,
            cell=plan.cell,
            sizing=plan.sizing,
        )


def _plan_by_age(
    chapter: Chapter, age: Age, room: Point, answer_room: Point, are_worksheets: bool
) -> Iterator[_Plan]:
    """Shrink the cells and raise the difficulty through a chapter, as far as suits the age."""
    asked = chapter.maze
    given_cell = chapter.puzzles.cell_size
    level_room = room_of_a_level(asked, chapter.look, room)
    first_cell, last_cell = age.cells
    # A small page has smaller cells, as far as the age allows, since a maze needs a few of them.
    fewest_across = _FEWEST_ACROSS_A_SHAPE if asked.shape.is_cut else _FEWEST_ACROSS
    page_scale = min(1, min(level_room) / first_cell / fewest_across)

    for place in range(chapter.size):
        progress = 0.5 if are_worksheets else place / max(chapter.size - 1, 1)
        difficulty = age.difficulties[_band_at(progress, len(age.difficulties))]
        usual = _cell_at(progress, first_cell, last_cell) * page_scale
        cell = given_cell or max(min(usual, cell_for_words(asked, level_room)), age.finest_cell)
        turn = place
        if chapter.shapes:  # skip a turn after each round, so that a shape meets other layouts
            turn += place // len(chapter.shapes)
        in_turn = asked.changed(**chapter.shape(place), **chapter.layout(place))
        recipe = vary(
            for_an_age(in_turn, difficulty),
            turn,
            cells_across=min(level_room) / cell,
            may_shrink=True,
            is_young=age.is_young,
        )
        has_square_cells = getattr(recipe.cells.tiling, "square_cells", False)
        if age.is_young and not has_square_cells and not given_cell:
            cell *= _FIDDLY_CELL_FACTOR
        if age.is_young or given_cell or are_worksheets:
            yield _Plan(recipe, cell, None)
            continue
        finest = age.finest_cell
        if links := links_in_turn(chapter, place, are_worksheets):
            recipe = recipe.changed(**links)
            finest = max(finest, _finest_for_links(recipe, room, answer_room))
        cells = _cells_wanted(chapter, level_room, cell)
        yield _Plan(recipe, max(cell, finest), Sizing(cells, finest, max(first_cell, finest)))


def _plan_by_difficulty(
    book: BookRecipe, chapter: Chapter, numbers: range, room: Point, answer_room: Point
) -> Iterator[_Plan]:
    """Raise the difficulty and the cells through the book, or the cells within one difficulty."""
    asked = chapter.maze
    are_worksheets = book.options.worksheets
    level_room = room_of_a_level(asked, chapter.look, room)
    answer_level_room = room_of_a_level(asked, chapter.look, answer_room)
    coarsest, finest = _cell_range(chapter, level_room, answer_level_room)

    fixed_cell = chapter.puzzles.cell_size
    if not fixed_cell and are_worksheets and not chapter.difficulty and not asked.shape.text:
        fixed_cell = usual_cell(asked, level_room)
    is_size_open = not fixed_cell and not asked.is_sized
    may_shrink = is_size_open and not are_worksheets

    for place, number in enumerate(numbers):
        progress = _progress(book, chapter, numbers, number)
        recipe = asked.changed(**chapter.layout(place))
        if not asked.route.is_one_path:
            in_turn = _DIFFICULTIES[_band_at(progress, len(_DIFFICULTIES))]
            usual = _OF_WORKSHEETS if are_worksheets else in_turn
            recipe = recipe.changed(difficulty=chapter.difficulty or usual)
        cell = fixed_cell or _cell_at(progress, coarsest, finest)
        cells = _cells_wanted(chapter, level_room, cell)
        turn = 0 if are_worksheets else number
        recipe = vary(recipe, turn, min(level_room) / cell, may_shrink)
        largest = cell if asked.shape.shade else math.inf
        if is_size_open and asked.shape.is_cut:
            largest = max(finest, min(largest, min(level_room) / FEWEST_FOR_AN_OUTLINE))
        sizing = Sizing(cells, finest, min(largest, coarsest)) if may_shrink else None
        yield _Plan(recipe, min(cell, largest), sizing)


def _cells_wanted(chapter: Chapter, level_room: Point, cell: float) -> float:
    """Return as many cells as the leanest of the chapter's shapes is likely to hold."""
    share = _ROOM_FILLED_BY_SHAPES if chapter.shapes else _ROOM_FILLED
    return share * level_room[0] * level_room[1] * chapter.maze.stack.count / cell**2


def _progress(book: BookRecipe, chapter: Chapter, numbers: range, number: int) -> float:
    """Return a puzzle's progress: through the book, or through its chapter's one difficulty."""
    are_worksheets = book.options.worksheets
    if not chapter.difficulty:
        return 0.0 if are_worksheets else number / max(book.size - 1, 1)
    within = 0.5 if are_worksheets else (numbers.index(number) + 0.5) / len(numbers)
    return (_DIFFICULTIES.index(chapter.difficulty) + within) / len(_DIFFICULTIES)


def _band_at(progress: float, bands: int) -> int:
    """Cut the range of progress into equal bands, and return the index of the one it lies in."""
    return min(int(progress * bands), bands - 1)


def _cell_at(progress: float, first: float, last: float) -> float:
    """Interpolate geometrically between two cell sizes."""
    return float(first * (last / first) ** progress)


def _cell_range(chapter: Chapter, room: Point, answer_room: Point) -> tuple[float, float]:
    """Return the cell sizes of the easiest puzzle and the hardest. The rooms are for one level."""
    asked = chapter.maze
    if asked.shape.shade:  # a photograph needs the same detail in every puzzle
        cell = usual_cell(asked, room)
        return cell, cell
    finest = _finest_cell(chapter, room, answer_room)
    across = _EASIEST_CELLS_ACROSS / asked.stack.count**_LEVELS_EXPONENT
    coarsest = max(min(room) / across, _FINEST_EASY_CELL)
    coarsest = min(coarsest, cell_for_words(asked, room))
    return max(coarsest, finest), finest


def _finest_cell(chapter: Chapter, room: Point, answer_room: Point) -> float:
    """Return the smallest cell in which the chapter's walls, stairs and bridges can be printed."""
    finest = max(_FINEST_CELL, min(room) / _HARDEST_CELLS_ACROSS)
    if chapter.look.style.style != "lines":
        finest *= _STYLED_CELL_FACTOR
    if wall_width := chapter.look.size.wall_width:
        finest = max(finest, _WALLS_TO_A_CELL * wall_width)
    return max(finest, _finest_for_links(chapter.maze, room, answer_room))


def _finest_for_links(recipe: MazeRecipe, room: Point, answer_room: Point) -> float:
    """Return the smallest cell in which any stairs and bridges can be printed, or else 0."""
    finest = FINEST_FOR_STAIRS if recipe.stack.count > 1 else 0.0
    if recipe.texture.weave:  # the answer too must show its crossings between printable lines
        reduction = max(room[0] / answer_room[0], room[1] / answer_room[1])
        finest = max(finest, _CROSSING_LINES * THINNEST_LINE / THICKNESS * reduction)
    return finest
