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
from mazesmith.core.errors import OptionError, blamed_on
from mazesmith.core.maze import Maze
from mazesmith.core.randomness import Rng, Stream, below, stream
from mazesmith.export.drawing.book.figures import answer_figures, book_figures
from mazesmith.export.drawing.model import Drawing
from mazesmith.generators.routes.difficulty import decisions_for
from mazesmith.generators.routes.options import RouteOptions
from mazesmith.mazes.carving import new_maze, new_mazes
from mazesmith.mazes.solving import solve_maze
from mazesmith.planning.paper import sized_for_room
from mazesmith.solvers.figures import Stats, effort, measure

_TRIES, _ROUNDS = 3, 4
_NEAR_ENOUGH = 0.15  # as a share of the effort that is aimed for
_USUAL_EFFORT = 0.75  # for each cell
_TOUR_EFFORT = {"easy": 0.75, "medium": 0.9, "hard": 1.05, "extreme": 1.05}
_ATTEMPTS = 25  # at a maze that is unlike all before it


class Puzzle(NamedTuple):
    recipe: Mapping[str, Any]
    stats: Stats
    fingerprint: bytes
    drawings: list[Drawing]  # one, or one for each level
    keys: list[Drawing]

    @property
    def is_tour(self) -> bool:
        return self.recipe.get("route") == "tour"

    @property
    def hardness(self) -> tuple[int, int]:
        """What a chapter is sorted by."""
        return (self.stats.real_decisions or 0) * self.is_tour, self.stats.effort or 0

    @property
    def misses_level(self) -> bool:
        if not self.is_tour or "difficulty" not in self.recipe:
            return False
        wanted = decisions_for(self.recipe["difficulty"], self.stats.cells)
        return not wanted.least <= (self.stats.real_decisions or 0) <= wanted.most


def made(order: Order) -> Puzzle:
    with blamed_on(order.chapter.where):
        maze = _carved(order)[0]
        look = order.chapter.look.suited_to(maze)
        first, *more = book_figures(maze, look, order.room)
        keys = answer_figures(maze, look, order.key_room, solve_maze(maze))
    shape = np.sort(np.sort(maze.passages) @ (maze.cells, 1)).tobytes()
    # Counts of bridging cells differ with each size, and would bury the notes that matter.
    notes = (
        *first.notes,
        *(it for it in maze.notes if not re.search(r"\d (cell|real|dead)|speck", it)),
    )
    fingerprint = hashlib.sha256(shape).digest()
    return Puzzle(
        maze.recipe, measure(maze), fingerprint, [replace(first, notes=notes), *more], keys
    )


def _carved(order: Order) -> tuple[Maze, int]:
    """Carve a few mazes. Return the one whose effort is nearest to the aim, and that effort.

    A round maze or a shape takes less than a square one, so its cells shrink until it is as hard.
    """
    rng = stream(order.seed, Stream.BOOK, 1 + order.number + (order.attempt << 20))
    if order.recipe.route.route == "tour" and order.effort:
        return _tour(order, order.effort, rng)
    if order.attempt or order.recipe.difficulty.difficulty:
        return next(_candidates(order, order.cells[0], rng))
    tried: list[tuple[Maze, int]] = []
    cell, finest = order.cells
    candidates = _candidates(order, cell, rng)
    for _ in range(_ROUNDS):
        for maze, needed in islice(candidates, _TRIES):
            aim = order.effort or _USUAL_EFFORT * maze.cells
            if abs(needed - aim) <= _NEAR_ENOUGH * aim:
                return maze, needed
            tried.append((maze, needed))
        share = max(needed for _, needed in tried[-_TRIES:]) / aim
        if share < 1 and cell > finest:
            cell = max(finest, cell * math.sqrt(max(share, 0.4)))
            candidates = _candidates(order, cell, rng)
    return min(tried, key=lambda it: abs(it[1] - aim))


def _tour(order: Order, aim: float, rng: Rng) -> tuple[Maze, int]:
    """A tour's level scales with its cells, so every shape is first given as many."""
    (cell, finest), plain = order.cells, replace(order.recipe, route=RouteOptions())
    plain = plain.changed(difficulty=None, seed=0)
    cells = new_maze(sized_for_room(plain, order.chapter.look, order.room, cell)).cells
    wanted = aim / _TOUR_EFFORT[order.recipe.difficulty.difficulty or "hard"]
    if not order.recipe.shape.text:
        cell = max(finest, cell * math.sqrt(cells / wanted))
    tried = []
    for maze, needed in islice(_candidates(order, cell, rng), 2 * _TRIES):
        miss = abs(needed * wanted / maze.cells - aim)
        tried.append((miss, maze, needed))
        if miss <= _NEAR_ENOUGH * aim:
            break
    return min(tried, key=lambda it: it[0])[1:]


def _candidates(order: Order, cell: float, rng: Rng) -> Iterator[tuple[Maze, int]]:
    recipe = sized_for_room(order.recipe, order.chapter.look, order.room, cell)
    for maze in new_mazes(recipe, (below(10**9, rng) for _ in count())):
        yield maze, effort(maze)


def all_different(planned: list[Order], puzzles: list[Puzzle]) -> list[Puzzle]:
    seen = set()
    for index, order in enumerate(planned):
        while puzzles[index].fingerprint in seen:
            if order.attempt == _ATTEMPTS:
                raise OptionError.about(
                    f"Mazes of that size and algorithm are too few for {len(planned)} different "
                    "ones. Give more cells or a smaller --count."
                )
            order = replace(order, attempt=order.attempt + 1)
            puzzles[index] = made(order)
        seen.add(puzzles[index].fingerprint)
    return puzzles
