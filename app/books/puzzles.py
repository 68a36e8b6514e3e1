"""Carving and drawing a book's puzzles."""

import hashlib
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, islice
from typing import Any, NamedTuple

import numpy as np

from mazesmith.books.plan import Order
from mazesmith.core.cures import Cure
from mazesmith.core.errors import OptionError, blamed_on
from mazesmith.core.maze import Maze
from mazesmith.core.randomness import Rng, Stream, below, stream
from mazesmith.export.drawing.book.figures import answer_figures, book_figures
from mazesmith.export.drawing.model import Drawing
from mazesmith.generators.routes.difficulty import decisions_for
from mazesmith.mazes.carving import new_mazes
from mazesmith.mazes.solving import solve_maze
from mazesmith.planning.paper import fill_room, finest_cells
from mazesmith.planning.plan import MazePlan
from mazesmith.planning.puzzle import has_choices, has_room_for_choices, must_have_choices, no_room
from mazesmith.solvers.figures import Stats, effort, measure

# The search for a maze of the right effort. These trade time for an even rise through the book.
_ROUNDS = 4  # after each, the cells may shrink
_TRIES_PER_ROUND = 3
_TOUR_TRIES = 6
_NEAR_ENOUGH = 0.15  # of the effort that is aimed for: a maze this near ends the search
_LEAST_AREA_KEPT = 0.4  # of a cell, in one shrinking, so that an unlucky round does not overshoot

_USUAL_EFFORT = 0.75  # moves for each cell: the aim where the size is fixed
_TOUR_EFFORT = {"easy": 0.75, "medium": 0.9, "hard": 1.05, "extreme": 1.05}  # moves for each cell

_MOST_ATTEMPTS = 25  # at a maze unlike all before it, until such mazes are taken to have run out
_NUMBER_BITS = 20  # in the index of a puzzle's random stream; the bits above hold its attempt
_SEED_LIMIT = 10**9

# Notes that count cells, decisions or specks differ with each size, and would bury the others.
_COUNTING_NOTE = re.compile(r"\d (cell|real|dead)|speck")


class Puzzle(NamedTuple):
    """One maze of a book, measured and drawn."""

    recipe: Mapping[str, Any]  # the keywords that make it again, to show to the user
    route: str | None  # "tour" or "labyrinth", if its way was designed as one
    difficulty: str | None  # that it was carved to have
    stats: Stats
    fingerprint: bytes  # the same for mazes with the same passages
    drawings: list[Drawing]  # one, or one for each level
    answers: list[Drawing]  # one for each drawing

    @property
    def is_tour(self) -> bool:
        return self.route == "tour"

    @property
    def hardness(self) -> tuple[int, int]:
        """The key that a chapter is sorted by: a tour's real decisions, and then effort."""
        real_decisions = self.stats.real_decisions if self.is_tour else 0
        return real_decisions or 0, self.stats.effort or 0

    @property
    def misses_difficulty(self) -> bool:
        """Whether it is a tour with too few or too many real decisions for its difficulty."""
        if not self.is_tour or not self.difficulty:
            return False
        wanted = decisions_for(self.difficulty, self.stats.cells)
        return not wanted.least <= (self.stats.real_decisions or 0) <= wanted.most


def make_puzzle(order: Order) -> Puzzle:
    """Carve the maze of one order, and draw it and its answer."""
    with blamed_on(order.chapter.where):
        maze = _carve(order)
        look = order.chapter.look.suited_to(maze)
        drawings = book_figures(maze, look, order.room)
        answers = answer_figures(maze, look, order.answer_room, solve_maze(maze))
    maze_notes = tuple(note for note in maze.notes if not _COUNTING_NOTE.search(note))
    drawings[0] = replace(drawings[0], notes=drawings[0].notes + maze_notes)
    return Puzzle(
        recipe=maze.recipe,
        route=order.recipe.route.route,
        difficulty=order.recipe.difficulty.difficulty,
        stats=measure(maze),
        fingerprint=_fingerprint(maze),
        drawings=drawings,
        answers=answers,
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


def _carve(order: Order) -> Maze:
    rng = stream(order.seed, Stream.BOOK, 1 + order.number + (order.attempt << _NUMBER_BITS))
    if order.recipe.route.route == "tour" and order.effort:
        return _tour_near_its_effort(order, order.effort, rng)
    if order.attempt or order.recipe.difficulty.difficulty:
        # Either any new maze will do, or the carving itself sees to the difficulty.
        return next(_candidates(order, order.cell, rng))
    return _maze_near_its_effort(order, rng)


def _maze_near_its_effort(order: Order, rng: Rng) -> Maze:
    """Carve a few mazes, and return the one whose effort is nearest to the order's aim.

    A round maze or a shape takes less than a square one, so its cells shrink until it is as hard.
    """
    cell = order.cell
    candidates = _candidates(order, cell, rng)
    efforts: dict[Maze, int] = {}
    for _ in range(_ROUNDS):
        most_in_round = 0
        for maze in islice(candidates, _TRIES_PER_ROUND):
            aim = order.effort or _USUAL_EFFORT * maze.cells
            efforts[maze] = effort(maze)
            if abs(efforts[maze] - aim) <= _NEAR_ENOUGH * aim:
                return maze
            most_in_round = max(most_in_round, efforts[maze])
        share_of_aim = most_in_round / aim
        if share_of_aim < 1 and cell > order.finest_cell:
            # Effort grows with the number of cells, so a cell's area shrinks by this share.
            smaller = cell * math.sqrt(max(share_of_aim, _LEAST_AREA_KEPT))
            cell = max(order.finest_cell, smaller)
            candidates = _candidates(order, cell, rng)
    return min(efforts, key=lambda maze: abs(efforts[maze] - aim))


def _tour_near_its_effort(order: Order, aim: float, rng: Rng) -> Maze:
    """Design a few tours, and return the one whose effort for its size is nearest to the aim.

    A tour's difficulty scales with its cells, so every shape is first given as many.
    """
    wanted_cells = aim / _TOUR_EFFORT[order.recipe.difficulty.difficulty or "hard"]
    planned_cells = _count_cells(order)
    cell = order.cell
    if not order.recipe.shape.text:  # the letters decide the size of their cells
        cell = max(order.finest_cell, cell * math.sqrt(planned_cells / wanted_cells))
    misses: dict[Maze, float] = {}
    for maze in islice(_candidates(order, cell, rng), _TOUR_TRIES):
        misses[maze] = abs(effort(maze) * wanted_cells / maze.cells - aim)
        if misses[maze] <= _NEAR_ENOUGH * aim:
            break
    return min(misses, key=lambda maze: misses[maze])


def _count_cells(order: Order) -> int:
    """Count the cells that an order has at its planned size."""
    return _filled(order, order.cell).layout.cells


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
