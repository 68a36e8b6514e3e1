"""Planning a book's puzzles: for each a recipe, a cell size, and the effort that it should take.

A puzzle's "progress" runs from 0 for the easiest that a book can have to 1 for the hardest. Cells
shrink geometrically with it. Worksheets make no progress: all have cells of one size.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from mazesmith.books.mix import FEWEST_FOR_AN_OUTLINE, vary
from mazesmith.books.recipe import BookRecipe, Chapter
from mazesmith.export.drawing.ages import Age
from mazesmith.export.drawing.book.kdp import THINNEST_LINE
from mazesmith.export.drawing.book.pages import Pages
from mazesmith.export.drawing.model import Point
from mazesmith.export.drawing.walls.woven import THICKNESS
from mazesmith.generators.routes.difficulty import LEVELS
from mazesmith.planning.paper import (
    FINEST_FOR_STAIRS,
    cell_for_words,
    for_an_age,
    room_of_a_level,
    usual_cell,
)
from mazesmith.planning.words import with_lines_for
from mazesmith.recipes.recipe import MazeRecipe

_DIFFICULTIES = list(LEVELS)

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

_EFFORT_PER_CELL = 0.6  # moves, as aimed for in a square maze that fills its room
_SPREAD_WITHIN_A_DIFFICULTY = 0.4  # of its range of progress; the rest is a gap to its neighbours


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
    finest_cell: float  # mm: the smallest that it may shrink to
    effort: float | None  # to aim for; with none, what is usual for its size
    attempt: int = 0  # rises each time that the maze repeats an earlier one


class _Plan(NamedTuple):
    """The part of an order that differs within a chapter."""

    recipe: MazeRecipe
    cell: float
    finest_cell: float
    effort: float | None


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
        plans = _plan_by_age(chapter, age, room, book.options.worksheets)
    else:
        plans = _plan_by_effort(book, chapter, numbers, room, answer_room)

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
            finest_cell=plan.finest_cell,
            effort=plan.effort,
        )


def _plan_by_age(chapter: Chapter, age: Age, room: Point, are_worksheets: bool) -> Iterator[_Plan]:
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
        recipe = vary(
            for_an_age(asked.changed(**chapter.shape(place)), difficulty),
            turn,
            cells_across=min(level_room) / cell,
            may_shrink=True,
            is_young=age.is_young,
        )
        has_square_cells = getattr(recipe.cells.tiling, "square_cells", False)
        if age.is_young and not has_square_cells and not given_cell:
            cell *= _FIDDLY_CELL_FACTOR
        yield _Plan(recipe, cell, finest_cell=cell, effort=None)


def _plan_by_effort(
    book: BookRecipe, chapter: Chapter, numbers: range, room: Point, answer_room: Point
) -> Iterator[_Plan]:
    """Raise the effort steadily through the book, or through the difficulty of the chapter."""
    asked = chapter.maze
    are_worksheets = book.options.worksheets
    level_room = room_of_a_level(asked, chapter.look, room)
    answer_level_room = room_of_a_level(asked, chapter.look, answer_room)
    area = level_room[0] * level_room[1] * asked.stack.count
    coarsest, finest = _cell_range(chapter, level_room, answer_level_room)

    fixed_cell = chapter.puzzles.cell_size
    if not fixed_cell and are_worksheets and not chapter.difficulty and not asked.shape.text:
        fixed_cell = usual_cell(asked, level_room)
    is_size_open = not fixed_cell and not asked.is_sized
    may_shrink = is_size_open and not are_worksheets
    is_tour = asked.route.route == "tour"
    if is_size_open and not is_tour:
        asked = asked.changed(difficulty=None)  # the size of its cells makes it that hard

    for number in numbers:
        progress = _progress(book, chapter, numbers, number)
        recipe = asked
        if is_tour:
            difficulty = chapter.difficulty
            if not are_worksheets:
                difficulty, progress = _snap_to_a_difficulty(progress)
            recipe = asked.changed(difficulty=difficulty)
        cell = fixed_cell or _cell_at(progress, coarsest, finest)
        effort = _EFFORT_PER_CELL * area / cell**2 if may_shrink else None
        turn = 0 if are_worksheets else number
        recipe = vary(recipe, turn, min(level_room) / cell, may_shrink)
        if is_size_open and asked.shape.is_cut:
            cell = max(finest, min(cell, min(level_room) / FEWEST_FOR_AN_OUTLINE))
        finest_cell = min(cell, finest) if may_shrink else cell
        yield _Plan(recipe, cell, finest_cell, effort)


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


def _snap_to_a_difficulty(progress: float) -> tuple[str, float]:
    """Return the difficulty at this progress, and a progress nearer that difficulty's middle."""
    band = _band_at(progress, len(_DIFFICULTIES))
    middle = (band + 0.5) / len(_DIFFICULTIES)
    return _DIFFICULTIES[band], middle + _SPREAD_WITHIN_A_DIFFICULTY * (progress - middle)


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
    if chapter.maze.stack.count > 1:
        finest = max(finest, FINEST_FOR_STAIRS)
    if chapter.maze.texture.weave:  # the answer too must show its crossings between printable lines
        reduction = max(room[0] / answer_room[0], room[1] / answer_room[1])
        finest = max(finest, _CROSSING_LINES * THINNEST_LINE / THICKNESS * reduction)
    return finest
