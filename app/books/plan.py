"""Planning a book's puzzles: for each a recipe, a cell size, and the effort that it should take."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from mazesmith.books.chapters import Chapter
from mazesmith.books.mix import FEWEST_FOR_AN_OUTLINE, mixed
from mazesmith.export.drawing.ages import Age
from mazesmith.export.drawing.book.kdp import THINNEST_LINE
from mazesmith.export.drawing.book.pages import Pages
from mazesmith.export.drawing.model import Point
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.woven import THICKNESS
from mazesmith.generators.routes.difficulty import LEVELS
from mazesmith.planning.paper import (
    FINEST_FOR_STAIRS,
    cell_for_words,
    for_an_age,
    room_of_a_level,
    usual_cell,
)
from mazesmith.recipes.recipe import MazeRecipe

_CELLS_ACROSS, _FINEST_CELL = 12, 3.6  # the easiest puzzle; and the hardest, in mm
_WALLS_TO_A_CELL = 4
_FEWEST_ACROSS = (7, 11)  # cells of a plain maze, and of a shape
_EFFORT_PER_CELL = 0.6  # of a square maze that fills the page


@dataclass(frozen=True)
class Order:
    """All that a worker needs to make one puzzle."""

    chapter: Chapter
    recipe: MazeRecipe  # without the size, unless the user gave one
    seed: int
    number: int
    room: Point
    key_room: Point
    cells: tuple[float, float]  # the cell size to try first, and the smallest that it may shrink to
    effort: float | None  # to aim for; with none, what is usual for its size
    attempt: int = 0


def orders(
    chapter: Chapter, pages: Pages, seed: int, numbers: range, total: int, is_even: bool
) -> Iterator[Order]:
    """Effort rises steadily through the book, or through one level if the chapter names one."""
    pages = replace(pages, has_captions=chapter.has_captions)
    room, key_room = pages.room(chapter.puzzles.per_page), pages.key_room(chapter.answers_per_page)
    asked, own_cell = chapter.maze, chapter.puzzles.cell_size
    own_seed = seed if asked.carving.seed is None else asked.carving.seed
    if age := chapter.look.age:
        for place, number in enumerate(numbers):
            share = 0.5 if is_even else place / max(len(numbers) - 1, 1)
            recipe, cell = _for_an_age(chapter, age, place, share, room)
            yield Order(chapter, recipe, own_seed, number, room, key_room, (cell, cell), None)
        return
    each, key_each = (room_of_a_level(asked, chapter.look, it) for it in (room, key_room))
    if is_even and not chapter.difficulty and not asked.shape.text:
        own_cell = own_cell or usual_cell(asked, each)
    coarsest, finest = _cell_sizes(asked, chapter.look, each, key_each)
    is_free = not own_cell and not asked.is_sized
    is_tour = asked.route.route == "tour"
    if is_free and not is_tour:
        asked = asked.changed(difficulty=None)
    may_shrink = is_free and not is_even
    for number in numbers:
        share = _share(chapter, number, numbers, total, is_even)
        level = chapter.difficulty
        if is_tour and not is_even:
            level, share = _within_level(share)
        cell = own_cell or coarsest * (finest / coarsest) ** share
        area = each[0] * each[1] * asked.stack.count
        effort = _EFFORT_PER_CELL * area / cell**2 if may_shrink else None
        recipe = asked.changed(difficulty=level) if is_tour else asked
        recipe = mixed(recipe, 0 if is_even else number, min(each) / cell, may_shrink)
        if is_free and asked.shape.is_cut:
            cell = max(finest, min(cell, min(each) / FEWEST_FOR_AN_OUTLINE))
        cells = (cell, min(cell, finest) if may_shrink else cell)
        recipe = _in_turn(chapter, recipe, numbers.index(number))
        yield Order(chapter, recipe, own_seed, number, room, key_room, cells, effort)


def _in_turn(chapter: Chapter, recipe: MazeRecipe, place: int) -> MazeRecipe:
    return (
        recipe.changed(**chapter.shapes[place % len(chapter.shapes)]) if chapter.shapes else recipe
    )


def _for_an_age(
    chapter: Chapter, age: Age, place: int, share: float, room: Point
) -> tuple[MazeRecipe, float]:
    """Through a chapter the cells shrink, and the difficulty rises, as far as suits the age."""
    asked, level = chapter.maze, age.levels[min(int(share * len(age.levels)), len(age.levels) - 1)]
    each = room_of_a_level(asked, chapter.look, room)
    cell = age.cells[0] * (age.cells[1] / age.cells[0]) ** share
    # A small page has smaller cells, since a maze needs a few of them.
    cell *= min(1, min(each) / age.cells[0] / _FEWEST_ACROSS[asked.shape.is_cut])
    cell = chapter.puzzles.cell_size or min(cell, cell_for_words(asked, each))
    turn = place + place // max(len(chapter.shapes), 1) * bool(chapter.shapes)
    recipe = mixed(for_an_age(asked, level), turn, min(each) / cell, True, age.is_young)
    is_fiddly = (
        not getattr(recipe.cells.tiling, "square_cells", False)
        and age.is_young
        and not chapter.puzzles.cell_size
    )
    return _in_turn(chapter, recipe, place), cell * (1.2 if is_fiddly else 1)


def _share(chapter: Chapter, number: int, numbers: range, total: int, is_even: bool) -> float:
    """From 0 for the easiest puzzle that a book can have to 1 for the hardest."""
    if not chapter.difficulty:
        return 0.0 if is_even else number / max(total - 1, 1)
    within = 0.5 if is_even else (numbers.index(number) + 0.5) / len(numbers)
    return (list(LEVELS).index(chapter.difficulty) + within) / len(LEVELS)


def _within_level(share: float) -> tuple[str, float]:
    """The level at this share, and a share nearer its middle, which leaves gaps between levels."""
    level = min(int(share * len(LEVELS)), len(LEVELS) - 1)
    middle = (level + 0.5) / len(LEVELS)
    return list(LEVELS)[level], middle + 0.4 * (share - middle)


def _cell_sizes(asked: MazeRecipe, look: Look, room: Point, key_room: Point) -> Point:
    """The cell sizes of the easiest puzzle and of the hardest."""
    if asked.shape.shade:
        return usual_cell(asked, room), usual_cell(asked, room)
    finest = max(_FINEST_CELL, min(room) / 46) * (1.25 if look.style.style != "lines" else 1)
    finest = max(finest, _WALLS_TO_A_CELL * (look.size.wall_width or 0))
    finest = max(finest, FINEST_FOR_STAIRS * (asked.stack.count > 1))
    if asked.texture.weave:  # the answer too must show its crossings between printable lines
        shrinking = max(whole / part for whole, part in zip(room, key_room, strict=True))
        finest = max(finest, 2.2 * THINNEST_LINE / THICKNESS * shrinking)
    across = _CELLS_ACROSS / asked.stack.count**0.4
    coarsest = max(min(room) / across, 1.5 * _FINEST_CELL)
    return max(min(coarsest, cell_for_words(asked, room)), finest), finest
