"""A set of worksheets for a class: each bears a pupil's name, and all are equally hard."""

from dataclasses import replace
from statistics import median_low

from mazesmith.books.plan import Order
from mazesmith.books.puzzles import make_puzzle
from mazesmith.core.kernel import repeated
from mazesmith.planning.paper import cell_for_words, finest_cells
from mazesmith.planning.words import with_lines_for

_SAMPLES = 5  # puzzles whose ways set the length for all
_MOST_UNLIKE = 1.5  # the longest name over the shortest, for their letters to make like mazes


def for_a_class(orders: list[Order]) -> list[Order]:
    """Give each order its name: as the maze's shape if every name can be, and else on a plaque."""
    names = orders[0].chapter.names
    named = [_lettered(order, name) for order, name in zip(orders, names, strict=True)]
    lengths = list(map(len, names))
    if max(lengths) > _MOST_UNLIKE * min(lengths) or not all(map(_has_room_for_letters, named)):
        named = [
            replace(order, recipe=order.recipe.changed(plaque=name))
            for order, name in zip(orders, names, strict=True)
        ]
    samples = named[:: max(len(named) // _SAMPLES, 1)][:_SAMPLES]
    with repeated(_SAMPLES * len(named)):
        moves = median_low(make_puzzle(order).stats.solution_moves or 0 for order in samples)
    return [replace(order, moves=moves) for order in named]


def _lettered(order: Order, name: str) -> Order:
    recipe = order.recipe.changed(plaque=None, text=name, route="tour")
    if "start" not in recipe.given:
        recipe = recipe.changed(start=None)
    recipe = with_lines_for(recipe, [order.room])
    return replace(order, recipe=recipe, cell=min(order.cell, cell_for_words(recipe, order.room)))


def _has_room_for_letters(order: Order) -> bool:
    chapter = order.chapter
    if chapter.maze.is_sized or chapter.maze.shape.is_cut or chapter.puzzles.cell_size:
        return False
    wanted, _ = finest_cells(order.recipe, chapter.look)
    return order.cell >= wanted
