"""Carving and drawing a book's puzzles."""

import hashlib
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from mazesmith.books.plan import Order
from mazesmith.core.cures import Cure
from mazesmith.core.errors import OptionError, blamed_on
from mazesmith.core.kernel import repeated
from mazesmith.core.maze import Maze
from mazesmith.core.randomness import Rng, Stream, below, stream
from mazesmith.export.drawing.book.figures import answer_figures, book_figures
from mazesmith.export.drawing.model import Drawing
from mazesmith.generators.routes.difficulty import DIFFICULTIES, borne_out
from mazesmith.mazes.carving import new_mazes
from mazesmith.mazes.solving import solve_maze
from mazesmith.planning.paper import fill_room, finest_cells
from mazesmith.planning.plan import MazePlan
from mazesmith.planning.puzzle import has_choices, has_room_for_choices, must_have_choices, no_room
from mazesmith.solvers.figures import Stats, measure

_TRIES = 6  # at a maze that is as hard as was asked
_TRIES_AT_A_LENGTH = 16
_ALIKE = 0.08  # the share by which the ways of one class may differ from their usual length
_FEWEST_TO_TRY_AGAIN = 60  # cells: in fewer, it is the size that makes a maze too easy
_MOST_ATTEMPTS = 25  # at a maze unlike all before it, until such mazes are taken to have run out
_NUMBER_BITS = 20  # in the index of a puzzle's random stream; the bits above hold its attempt
_SEED_LIMIT = 10**9

# Notes that count cells, traps or specks differ with each size, and would bury the others.
_COUNTING_NOTE = re.compile(r"\d (cell|trap|wrong|dead)|speck")


class Puzzle(NamedTuple):
    """One maze of a book, measured and drawn."""

    maze: Maze
    difficulty: str | None  # that its figures bear out. A labyrinth has none.
    stats: Stats
    fingerprint: bytes  # the same for mazes with the same passages
    drawings: list[Drawing]  # one, or one for each level
    answers: list[Drawing]  # one for each drawing
    order: Order

    @property
    def hardness(self) -> tuple[int, int, int]:
        """The key that a chapter is sorted by. Easy mazes differ only in the length of the way."""
        grade = list(DIFFICULTIES).index(self.difficulty) if self.difficulty else 0
        return grade, self.stats.wrong_moves or 0, self.stats.solution_moves or 0


def make_puzzle(order: Order) -> Puzzle:
    """Carve the maze of one order, and draw it and its answer."""
    with blamed_on(order.chapter.where):
        maze = _carve(order)
        look = order.chapter.look.suited_to(maze)
        drawings = book_figures(maze, look, order.room)
        answers = answer_figures(maze, look, order.answer_room, solve_maze(maze))
    maze_notes = tuple(note for note in maze.notes if not _COUNTING_NOTE.search(note))
    drawings[0] = replace(drawings[0], notes=drawings[0].notes + maze_notes)
    stats = measure(maze)
    return Puzzle(
        maze=maze,
        difficulty=_difficulty(order, stats),
        stats=stats,
        fingerprint=_fingerprint(maze),
        drawings=drawings,
        answers=answers,
        order=order,
    )


def replace_repeats(orders: list[Order], puzzles: list[Puzzle]) -> list[Puzzle]:
    """Return the puzzles, with each that repeats an earlier one made anew from its order."""
    different: dict[bytes, Puzzle] = {}
    for order, puzzle in zip(orders, puzzles, strict=True):
        attempt = 0
        while puzzle.fingerprint in different:
            if attempt == _MOST_ATTEMPTS:
                raise OptionError.about(
                    f"Mazes of that size and algorithm are too few for {len(orders)} different "
                    "ones. Give more cells or a smaller --count."
                )
            attempt += 1
            puzzle = make_puzzle(replace(order, attempt=attempt))
        different[puzzle.fingerprint] = puzzle
    return list(different.values())


def _fingerprint(maze: Maze) -> bytes:
    """Hash the pairs of cells that passages join, whatever the order of their carving."""
    pairs = np.sort(maze.passages)  # (passages, 2), the lower cell first
    codes = pairs @ (maze.cells, 1)  # one number for each pair
    return hashlib.sha256(np.sort(codes).tobytes()).digest()


def _difficulty(order: Order, stats: Stats) -> str | None:
    asked = order.recipe.difficulty.difficulty
    return asked and borne_out(asked, stats.cells, stats.traps or 0, stats.wrong_moves or 0)


def _carve(order: Order) -> Maze:
    """Return the first of a few mazes that is as hard as was asked, or else the last."""
    rng = stream(order.seed, Stream.BOOK, 1 + order.number + (order.attempt << _NUMBER_BITS))
    candidates = _candidates(order, _cell_size(order), rng)
    if order.moves:
        with repeated(_TRIES_AT_A_LENGTH * order.chapter.size):
            return _most_alike(order, order.moves, candidates)
    for maze in islice(candidates, _TRIES):
        is_as_asked = _difficulty(order, measure(maze)) == order.recipe.difficulty.difficulty
        if is_as_asked or maze.cells < _FEWEST_TO_TRY_AGAIN:
            break
    return maze


def _most_alike(order: Order, moves: int, candidates: Iterator[Maze]) -> Maze:
    """Return the first maze that is as hard as was asked in about so many moves, or the nearest."""
    tried = []
    for maze in islice(candidates, _TRIES_AT_A_LENGTH):
        stats = measure(maze)
        is_too_easy = _difficulty(order, stats) != order.recipe.difficulty.difficulty
        tried.append((is_too_easy + abs((stats.solution_moves or 0) / moves - 1), maze))
        if tried[-1][0] <= _ALIKE:
            break
    return min(tried, key=itemgetter(0))[1]


def _cell_size(order: Order) -> float:
    """Return the size at which an order has the cells that it should, whatever its shape.

    Wrong moves grow with the cells, so a heart with half as many as a square would be half as hard.
    """
    if order.sizing is None or order.recipe.shape.text:  # letters decide the size of their cells
        return order.cell
    cells, finest, coarsest = order.sizing
    found = _filled(order, order.cell).layout.cells
    return min(max(order.cell * math.sqrt(found / cells), finest), coarsest)


def _candidates(order: Order, cell: float, rng: Rng) -> Iterator[Maze]:
    """Yield puzzles without end that fill the order's room with cells of about this size."""
    seeds = (below(_SEED_LIMIT, rng) for _ in count())
    if order.recipe.is_sized:
        yield from new_mazes(order.recipe, seeds)
        return
    blank = _filled(order, cell).blank
    flat = blank.built if order.recipe.stack.count == 1 else None
    misses = 0
    for maze in new_mazes(blank.recipe, seeds, flat):
        lacks_choices = must_have_choices(order.recipe) and not has_choices(maze)
        misses = misses + 1 if lacks_choices or not has_room_for_choices(maze.layout) else 0
        if not 0 < misses < _MOST_ATTEMPTS:
            yield maze


def _filled(order: Order, cell: float) -> MazePlan:
    """Lay out the order's room, with finer cells if they must be for a puzzle."""
    chapter, recipe = order.chapter, order.recipe.changed(seed=order.seed)
    _, finest = finest_cells(recipe, chapter.look)
    finest = chapter.puzzles.cell_size or min(finest, cell)
    if maze := fill_room(recipe, chapter.look, order.room, cell, finest):
        return maze
    cures = [Cure.at_least("paper", 1)]
    if chapter.puzzles.per_page > 1:
        cures.append(Cure.at_most("per_page", 1))
    if chapter.puzzles.cell_size:
        cures.append(Cure.at_most("cell_size", cell))
    raise no_room(recipe, cures, " for this age" if chapter.look.age else "")
