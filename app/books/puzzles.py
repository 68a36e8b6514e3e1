"""A book's puzzles: planning their mix and their growth, then carving and drawing each."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from mazesmith.books.options import DEFAULT_COUNT, Chapter, ChapterOptions
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.options import given
from mazesmith.core.randomness import Stream, below, stream
from mazesmith.core.recipe_files import blamed_on
from mazesmith.export.drawing.book_pages import KEYS_PER_PAGE, LEVEL_NAMES, Pages
from mazesmith.export.drawing.draw import Findings, draw
from mazesmith.export.drawing.frame import framed, pen_for
from mazesmith.export.drawing.kdp import THINNEST_LINE
from mazesmith.export.drawing.model import Drawing, Point
from mazesmith.export.drawing.options import Look, StyleOptions
from mazesmith.export.drawing.sheet import check_room, pencil_notes
from mazesmith.export.drawing.styles import HOLLOW_CORE, clear_width
from mazesmith.export.drawing.woven import THICKNESS
from mazesmith.fitting import cell_for_words, size_for_room
from mazesmith.generators.difficulty import DifficultyOptions
from mazesmith.making import RECIPE_OPTIONS, make
from mazesmith.solvers.figures import effort
from mazesmith.solving import solve

# Layouts and outlines that look well together, in an order in which neighbours differ. Other
# algorithms leave too direct a way to the middle of a polygon.
_MIX: tuple[dict[str, Any], ...] = (
    {"layout": "square"},
    {"layout": "polar"},
    {"layout": "hex"},
    {"layout": "square", "outline": "heart"},
    {"layout": "triangle"},
    {"layout": "polygon", "sides": 6, "algorithm": "backtracker"},
    {"layout": "cairo"},
    {"layout": "hex", "outline": "star"},
    {"layout": "square"},
    {"layout": "triangle", "outline": "hexagon"},
    {"layout": "octagon"},
    {"layout": "polygon", "sides": 8, "algorithm": "backtracker"},
    {"layout": "voronoi"},
    {"layout": "square", "outline": "diamond"},
    {"layout": "hex", "outline": "heart"},
    {"layout": "penrose", "outline": "circle"},
)
_ALGORITHMS = ("backtracker", "hunt-and-kill", "growing-tree")
_IMPLIED_LAYOUTS = {
    "sides": "polygon",
    "sectors": "polar",
    "rings": "polar",
    "weave": "square",
    "wrap": "square",
    "bias": "square",
}

_CELLS_ACROSS, _FINEST_CELL = 12, 3.6  # the easiest puzzle; and the hardest, in mm
_FEWEST_FOR_AN_OUTLINE = 17  # cells across
_WALLS_TO_A_CELL = 4
_TRIES = 4


@dataclass(frozen=True)
class Order:
    """All that a worker needs to make one puzzle."""

    chapter: Chapter
    recipe: Mapping[str, Any]
    seed: int
    number: int
    room: Point
    key_room: Point
    attempt: int = 0


class Puzzle(NamedTuple):
    recipe: Mapping[str, Any]
    effort: int
    fingerprint: bytes
    drawing: Drawing
    key: Drawing


def count_of(chapter: Chapter) -> int:
    return ChapterOptions.pick(chapter.options).count or DEFAULT_COUNT


def orders(chapter: Chapter, pages: Pages, seed: int, first: int, total: int) -> Iterator[Order]:
    """Cells shrink steadily through the book, or through one level if the chapter names one."""
    own, count = ChapterOptions.pick(chapter.options), count_of(chapter)
    room, key_room = pages.room(own.per_page), pages.room(KEYS_PER_PAGE[own.per_page])
    level, look = DifficultyOptions.pick(chapter.options).difficulty, _look(chapter)
    asked = {name: chapter.options[name] for name in given(chapter.options, *RECIPE_OPTIONS)}
    coarsest, finest = _cell_sizes(asked, look, room, key_room)
    for index in range(count):
        share = (first + index) / max(total - 1, 1)
        if level:
            share = (LEVEL_NAMES.index(level) + index / max(count - 1, 1)) / len(LEVEL_NAMES)
        cell = own.cell_size or coarsest * (finest / coarsest) ** share
        recipe = _mixed(asked, first + index, min(room) / cell)
        if not own.cell_size and {"mask", "outline"} & set(asked):
            cell = max(finest, min(cell * 0.7, min(room) / _FEWEST_FOR_AN_OUTLINE))
        if not {"grid", "rings"} & set(recipe):
            recipe |= size_for_room(recipe, look, room, cell)
        yield Order(chapter, recipe, asked.get("seed", seed), first + index, room, key_room)


def _cell_sizes(asked: Mapping[str, Any], look: Look, room: Point, key_room: Point) -> Point:
    """Of the easiest puzzle and of the hardest."""
    finest = max(_FINEST_CELL, min(room) / 46) * (1.25 if look.style.style != "lines" else 1)
    finest = max(finest, _WALLS_TO_A_CELL * (look.size.wall_width or 0))
    if asked.get("weave"):  # the answer too must show its crossings between printable lines
        shrinking = max(whole / part for whole, part in zip(room, key_room, strict=True))
        finest = max(finest, 2.2 * THINNEST_LINE / THICKNESS * shrinking)
    coarsest = max(min(room) / _CELLS_ACROSS, 1.5 * _FINEST_CELL)
    return max(min(coarsest, cell_for_words(asked, room)), finest), finest


def _mixed(asked: Mapping[str, Any], number: int, across: float) -> dict[str, Any]:
    """Whatever the user left open is varied."""
    recipe = {"algorithm": _ALGORITHMS[number % 3]}
    if "mix" in asked:
        asked = {"algorithm": "growing-tree", **asked}
    implied = [layout for name, layout in _IMPLIED_LAYOUTS.items() if name in asked]
    if "layout" in asked or implied:
        is_round = asked.get("bias") in ("around", "outward")
        return recipe | {"layout": "polar" if is_round else next(iter(implied), None)} | dict(asked)
    mix = _MIX
    if {"mask", "text", "outline", "grid", "start", "goal", "room"} & set(asked):
        mix = tuple({"layout": name} for name in ("square", "hex", "square", "triangle"))
    chosen = dict(mix[number % len(mix)])
    if across < _FEWEST_FOR_AN_OUTLINE and chosen.get("outline") not in ("hexagon", "circle"):
        chosen.pop("outline", None)
    return recipe | chosen | dict(asked)


def made(order: Order) -> Puzzle:
    with blamed_on(order.chapter.where):
        maze, look = _typical(order), _look(order.chapter)
        drawing = figure(maze, look, order.room)
        plain = StyleOptions(
            wall_colour=look.style.wall_colour,
            background=look.style.background,
            solution_colour=look.style.solution_colour,
            smooth=look.style.smooth,
            marks="none" if look.style.marks == "none" else "arrows",
        )
        key = figure(maze, Look.pick({})._replace(style=plain), order.key_room, solve(maze))
    shape = np.sort(np.sort(maze.passages) @ (maze.cells, 1)).tobytes()
    drawing = replace(
        drawing, notes=(*drawing.notes, *(it for it in maze.notes if "cell" not in it))
    )
    return Puzzle(maze.recipe, effort(maze), hashlib.sha256(shape).digest(), drawing, key)


def _typical(order: Order) -> Maze:
    """Of a few mazes, the one whose effort best suits its size, so that none is a walkover."""
    rng = stream(order.seed, Stream.BOOK, 1 + order.number + (order.attempt << 20))
    tries = 1 if order.attempt or "difficulty" in order.recipe else _TRIES
    mazes = [make(**{**order.recipe, "seed": below(10**9, rng)}) for _ in range(tries)]
    return min(mazes, key=lambda maze: abs(effort(maze) - maze.cells))


def _look(chapter: Chapter) -> Look:
    return Look.pick({name: it for name, it in chapter.options.items() if name != "font"})


def figure(maze: Maze, look: Look, room: Point, solution: Solution | None = None) -> Drawing:
    """No line is thinner than a press can hold, unless it was asked for or there is no room."""
    pen = pen_for(maze, look, room)
    if not look.size.wall_width and pen.wall_width < THINNEST_LINE:
        bolder = look._replace(size=replace(look.size, wall_width=THINNEST_LINE))
        with suppress(OptionError):
            clear_width(maze, wider := pen_for(maze, bolder, room), look.style.style)
            look, pen = bolder, wider
    drawn = framed(draw(maze, pen, look, Findings(solution)), maze, pen, look, tight=True)
    check_room(drawn, room)
    # An answer is small, and may be printed in grey.
    bold = min(0.34 * pen.cell, 0.6 * (maze.layout.narrowest(pen.scale) - pen.wall_width))
    # The lines of a hollow wall are what its core leaves of it.
    core = max(pen.wall_width - 2 * THINNEST_LINE, pen.wall_width / 3)
    widths = {
        "solution": max(bold, THINNEST_LINE),
        "wall-cores": min(core, HOLLOW_CORE * pen.wall_width),
    }
    layers = tuple(replace(it, width=widths.get(it.name, it.width)) for it in drawn.layers)
    return replace(drawn, layers=layers, notes=() if solution else pencil_notes(pen))
