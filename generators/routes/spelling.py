"""Laying a way that spells words: the path through each letter, and lines between those."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.paths import cheapest_path
from mazesmith.core.randomness import Rng
from mazesmith.generators.routes.ground import Ground, Way

# In moves, for each cell of a line.
_BESIDE_INK_COST = 6.0  # a line that ran along a stroke would thicken it
_BESIDE_A_ROW_COST = 4.0  # times the cells by which it is too near: there it would read as a 1
_UNDER_THE_FEET_GAIN = 0.5
_TIE_BREAK = 0.01
_WRONG_SIDE = 1e3
_SHUT = 1e6

_CLEAR_OF_A_ROW = 7  # cells


class _Row(NamedTuple):
    """A row of letters: the box about their cells' centres."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def about(cls, points: Floats) -> "_Row":
        return cls(*points.min(axis=0), *points.max(axis=0))

    def is_level_with(self, y: Floats) -> Flags:
        return np.asarray((y >= self.top) & (y <= self.bottom))


def spelt(ground: Ground, letters: tuple[Ints, ...], start: int, goal: int, rng: Rng) -> Way:
    """Return a way through the letters in order. It is empty if these ends leave none."""
    is_ink = ground.mask(np.concatenate(letters))
    if is_ink[start] or is_ink[goal]:
        return []
    x, y = ground.carved.centres.T
    rows = _rows_of(letters, ground.carved.centres)
    is_beside_ink = ground.mask(ground.graph.edges[is_ink[ground.graph.edges].any(axis=1)].ravel())
    tolls = _tolls_beside(set(rows), x, y)

    is_taken = is_ink | ground.mask([start, goal])
    way = [start]
    for place, cells in enumerate([*(letter.tolist() for letter in letters), [goal]]):
        # A line may run under the letters' feet, and else keeps clear of them.
        is_under_the_feet = np.isin(y - 1, y[[way[-1], cells[0]]])
        costs = 1 + tolls + _SHUT * is_taken + _TIE_BREAK * rng.random(ground.cells)
        costs += np.where(
            is_under_the_feet, -_UNDER_THE_FEET_GAIN, _BESIDE_INK_COST * is_beside_ink
        )
        is_new_row = place < len(rows) and rows[place] not in rows[:place]
        if is_new_row:
            from_the_left = len(set(rows[:place])) % 2 == 0
            costs += _WRONG_SIDE * _is_on_the_wrong_side(rows[place], from_the_left, x, y)
        line = cheapest_path(
            ground.graph, costs[ground.graph.neighbours], np.array(way[-1:]), np.array(cells[:1])
        )
        if not line or is_taken[line[1:-1]].any():
            return []
        is_taken[line] = True
        way += line[1:-1] + cells
    return way


def _rows_of(letters: tuple[Ints, ...], centres: Floats) -> list[_Row]:
    """Return the row that each letter stands in."""
    rows = []
    for _, group in groupby(letters, key=lambda letter: centres[letter, 1].max()):
        of_row = list(group)
        rows += [_Row.about(centres[np.concatenate(of_row)])] * len(of_row)
    return rows


def _tolls_beside(rows: set[_Row], x: Floats, y: Floats) -> Floats:
    """Charge for being level with a row of letters, and more the nearer to it."""
    tolls = np.zeros(len(x))
    for row in rows:
        apart = np.maximum(row.left - x, x - row.right).clip(min=0)
        tolls += _BESIDE_A_ROW_COST * (_CLEAR_OF_A_ROW - apart).clip(min=0) * row.is_level_with(y)
    return tolls


def _is_on_the_wrong_side(row: _Row, from_the_left: bool, x: Floats, y: Floats) -> Flags:
    """Flag the cells by which a line would reach a row's far end, and shut off its way out."""
    is_beyond = x > row.left if from_the_left else x < row.right
    return np.asarray(is_beyond & row.is_level_with(y))
