"""Choosing the start and the goal of a carved maze, and their doors."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import nearest, norms
from mazesmith.core.graph import Graph
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Named
from mazesmith.core.options import Options, option
from mazesmith.core.pictures.source import projected
from mazesmith.core.places import PLACE, Pixel, Place, place_text
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.finishing.places import NO_DOOR, Candidates, Places, find_place
from mazesmith.solvers.bfs import distances

DistancesFrom = Callable[[int], Ints | Floats]  # how far every cell is from one

_BEFORE_A_DOOR = 3.0  # cell sizes
WIDE = 1.6  # a maze this many times as wide as tall runs from left to right

_OPPOSITE = {
    "top": "bottom",
    "left": "right",
    "top-left": "bottom-right",
    "top-right": "bottom-left",
}
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}


@dataclass(frozen=True)
class EndOptions(Options):
    heading = "Start and goal"

    start: Place | None = option(
        None,
        PLACE,
        "Where the way begins: [LEVEL,]ROW,COL, a name, a cell's number, or in a picture X,Ypx.",
    )
    goal: Place | None = option(
        None,
        PLACE,
        "Where the way ends: [LEVEL,]ROW,COL, a name, a cell's number, or in a picture X,Ypx.",
    )


class SameEndsError(OptionError):
    """The start and the goal are the same cell."""


class Ends(NamedTuple):
    start: int
    goals: tuple[int, ...]
    doors: tuple[int | None, ...]


def choose_ends(layout: Layout, passages: Graph, options: EndOptions, rng: Rng) -> Ends:
    """Choose the start, the goal and their doors, preferring cells with a long path between."""
    starts, goals = end_candidates(Places(layout), options)
    return farthest_pair(layout, partial(distances, passages), starts, goals, rng)


def end_candidates(places: Places, options: EndOptions) -> tuple[Candidates, Candidates]:
    """The cells that may be the start, and those that may be the goal."""
    layout = places.whole
    start, goal = options.start, options.goal
    if not layout.takes_doors:
        return _in_view(places, options)
    if not len(layout.boundary):
        start, goal = start or "farthest", goal or "farthest"
    if start is None and goal is None and layout.hub is None:
        width, height = layout.bounds[1] - layout.bounds[0]
        start = "left" if width > WIDE * height and not len(layout.seams) else "top"
    if start is None:
        goal = goal or "centre"
        goals = find_place(places, "goal", goal)
        starts = _across_from(places, goal, goals)
    else:
        starts = find_place(places, "start", start)
        if goal is None and layout.hub is not None and list(starts.cells) != [layout.hub]:
            goal = "centre"
        goals = find_place(places, "goal", goal) if goal else _across_from(places, start, starts)

    return starts, goals


def _in_view(places: Places, options: EndOptions) -> tuple[Candidates, Candidates]:
    """Choose among the cells in view. An end that is left open lies far from the other."""
    layout = places.whole
    every = places.find("farthest")

    def far_from(cells: Ints, share: float = 0.65) -> Candidates:
        apart = norms(layout.centres[every.cells] - layout.centres[cells].mean(axis=0))
        return every.only(np.flatnonzero(apart >= share * apart.max()))

    if options.start:
        starts = find_place(places, "start", options.start)
    elif options.goal:
        starts = far_from(find_place(places, "goal", options.goal).cells)
    else:
        one = far_from(every.cells, 1).cells[:1]
        pair = np.append(one, far_from(one, 1).cells[0])
        down = layout.view_axes[1]
        higher = layout.centres[pair[np.argmin(layout.centres[pair] @ down)]]
        apart = norms(layout.centres[every.cells] - higher)
        starts = every.only(np.flatnonzero(apart <= 0.35 * apart.max()))
    return starts, find_place(places, "goal", options.goal) if options.goal else far_from(
        starts.cells
    )


def farthest_pair(
    layout: Layout, apart: DistancesFrom, starts: Candidates, goals: Candidates, rng: Rng
) -> Ends:
    first = below(len(starts.cells), rng)
    last = _farthest(apart, int(starts.cells[first]), goals)
    first = _farthest(apart, int(goals.cells[last]), starts)
    if starts.cells[first] == goals.cells[last] and layout.cells > 1:
        place = place_text(layout.places(starts.cells)[first])
        raise SameEndsError.about(
            f"The start and the goal are the same cell, {place}. Give another --start or --goal."
        )
    doors = (int(starts.doors[first]), int(goals.doors[last]))
    return Ends(
        int(starts.cells[first]),
        (int(goals.cells[last]),),
        tuple(None if door == NO_DOOR else door for door in doors),
    )


def moved_ends(maze: Maze, options: EndOptions) -> Maze:
    """Move the start or the goal to where the options say. An unmoved end keeps its door."""
    if options.start is None and options.goal is None:
        return maze
    places = Places(maze.layout)
    ends = [([maze.start], list(maze.doors[:1])), (list(maze.goals), list(maze.doors[1:]))]
    old_doors = dict(zip((maze.start, *maze.goals), maze.doors, strict=True))
    given = [(0, "start", options.start), (1, "goal", options.goal)]
    # "farthest" is measured from the other end, so that one is settled first.
    for index, end, place in given[:: -1 if isinstance(options.start, str) else 1]:
        if place is not None:
            found = _open_cells(maze, places, end, place)
            best = _farthest(partial(distances, maze.graph), ends[1 - index][0][0], found)
            cell, door = int(found.cells[best]), int(found.doors[best])
            ends[index] = [cell], [old_doors.get(cell, None if door == NO_DOOR else door)]
    ((start,), start_doors), (goals, goal_doors) = ends
    recipe = {**maze.recipe, **options.as_json()} if maze.traits.is_carved else {}
    doors = (*start_doors, *goal_doors)
    return maze.changed(start=start, goals=tuple(goals), doors=doors, recipe=recipe, via=())


def _open_cells(maze: Maze, places: Places, end: str, place: Place) -> Candidates:
    """Find a place's open cells. If a named place is all blocks, take the nearest open cell."""
    found = find_place(places, end, _under(maze, end, place) if isinstance(place, Pixel) else place)
    if maze.blocks is None:
        return found
    is_open, centres = ~maze.blocks.ravel(), maze.layout.centres
    if is_open[found.cells].any():
        return found.only(np.flatnonzero(is_open[found.cells]))
    if not isinstance(place, str):
        raise OptionError.about(
            "{} is inside a wall.{}",
            Named(end, place_text(place)),
            " Rows and columns count from 0." * (not isinstance(place, Pixel)),
        )
    free = np.flatnonzero(is_open)
    cell = free[nearest(centres[free], centres[found.cells].mean(axis=0))]
    return Candidates(np.array([cell]), np.array([NO_DOOR]))


def _under(maze: Maze, end: str, pixel: Pixel) -> Place:
    """The cell at a pixel of the picture that the maze was read from."""
    if not maze.source:
        return pixel
    point = projected(np.linalg.inv(maze.source.matrix), np.add([pixel], 0.5))[0]
    cell = nearest(maze.layout.centres, point)
    if norms(maze.layout.centres[cell] - point) > _BEFORE_A_DOOR:
        raise OptionError.about("{} is outside the maze.", Named(end, place_text(pixel)))
    return tuple(maze.layout.positions[cell].tolist())


def _across_from(places: Places, place: Place, other: Candidates) -> Candidates:
    """Candidates for one end that lie far from the other, which is at `place`."""
    last, level = places.whole.level_count - 1, other.cells[0] // places.layout.cells
    on_plan = Candidates(other.cells % places.layout.cells, other.doors)
    return places.on_level(0 if 2 * level > last else last, _opposite(places, place, on_plan))


def _opposite(places: Places, place: Place, other: Candidates) -> Candidates:
    if isinstance(place, str) and place in _OPPOSITE:
        opposite = places.find(_OPPOSITE[place])
        if np.ptp(np.append(opposite.cells, other.cells)) or places.layout.cells == 1:
            return opposite
        return places.find("farthest")
    sides = places.all_sides()
    if len(other.cells) > 1:
        return sides
    centres = places.layout.centres
    apart = norms(centres[sides.cells] - centres[other.cells[0]])
    return sides.only(np.flatnonzero(apart >= 0.7 * apart.max()))


def _farthest(apart: DistancesFrom, origin: int, candidates: Candidates) -> int:
    """The index of the candidate that is farthest from `origin`."""
    if len(candidates.cells) == 1:
        return 0
    return int(np.argmax(apart(origin)[candidates.cells]))
