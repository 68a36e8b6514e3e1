"""Choosing the start and the goal of a carved maze, and their doors."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import nearest, norms
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Named
from mazesmith.core.options import Options, option
from mazesmith.core.pictures.source import projected
from mazesmith.core.places import PLACE, Pixel, Place, place_text
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.finishing.places import Candidates, Places, find_place
from mazesmith.solvers.bfs import distances
from mazesmith.solvers.trees import Tree

DistancesFrom = Callable[[int], Ints | Floats]  # gives how far every cell is from one

# Width over height. A wider maze runs from left to right, and any other from top to bottom.
WIDE = 1.6
# Cell sizes from the nearest cell's centre. A pixel just outside a door still means that cell.
_MOST_PIXEL_DISTANCE = 3.0

# Shares of the greatest straight distance. They keep the ends visibly apart, while leaving enough
# candidates to find a long way among.
# From the other end, for an end that the user left open, on the rim.
_FAR_ON_RIM = 0.7
# The same on a layout that has no rim.
_FAR_IN_VIEW = 0.65
# From the higher tip of a layout that has no rim, for its start.
_NEAR_TIP = 0.35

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


class Ends(NamedTuple):
    """A maze's start, its goals and their doors, named as in Maze."""

    start: int
    goals: tuple[int, ...]
    doors: tuple[int | None, ...]


def choose_ends(maze: Maze, options: EndOptions, rng: Rng) -> Ends:
    """Choose the start, the goal and their doors, preferring cells with a long path between."""
    starts, goals = end_candidates(Places(maze.layout), options)
    distances_from: DistancesFrom
    if len(maze.passages) == maze.cells - 1:  # it is in one piece, and so has no loop
        distances_from = Tree.of(maze.cells, maze.passages).distances
    else:
        distances_from = partial(distances, maze.graph)
    return farthest_pair(maze.layout, distances_from, starts, goals, rng)


def end_candidates(places: Places, options: EndOptions) -> tuple[Candidates, Candidates]:
    """Return the cells that may be the start, and those that may be the goal."""
    layout = places.whole
    if not layout.takes_doors:
        return _candidates_in_view(places, options)

    start, goal = options.start, options.goal
    if not len(layout.boundary):  # a closed surface
        start = start or "farthest"
        goal = goal or "farthest"
    if start is None and goal is None and layout.hub is None:
        width, height = layout.bounds[1] - layout.bounds[0]
        is_wide = width > WIDE * height and not len(layout.seams)
        start = "left" if is_wide else "top"

    if start is None:
        goal = goal or "centre"
        goals = find_place(places, "goal", goal)
        return _across_from(places, goal, goals), goals

    starts = find_place(places, "start", start)
    if goal is None and layout.hub is not None and list(starts.cells) != [layout.hub]:
        goal = "centre"
    if goal is None:
        return starts, _across_from(places, start, starts)
    return starts, find_place(places, "goal", goal)


def farthest_pair(
    layout: Layout, distances_from: DistancesFrom, starts: Candidates, goals: Candidates, rng: Rng
) -> Ends:
    """Choose a start and a goal that are far apart, by a double sweep.

    From a random start it takes the farthest goal, and from that goal the farthest start.
    """
    any_start = int(starts.cells[below(len(starts.cells), rng)])
    goal_index = _farthest(distances_from, any_start, goals)
    goal = int(goals.cells[goal_index])
    start_index = _farthest(distances_from, goal, starts)
    start = int(starts.cells[start_index])
    if start == goal and layout.cells > 1:
        place = place_text(layout.places([start])[0])
        raise OptionError.about(
            f"The start and the goal are the same cell, {place}. Give another --start or --goal."
        )
    return Ends(start, (goal,), (starts.door(start_index), goals.door(goal_index)))


def _farthest(distances_from: DistancesFrom, origin: int, candidates: Candidates) -> int:
    """Return the index of the candidate that is farthest from `origin`."""
    if len(candidates.cells) == 1:
        return 0
    return int(np.argmax(distances_from(origin)[candidates.cells]))


def _across_from(places: Places, place: Place, other: Candidates) -> Candidates:
    """Return candidates for one end that lie far from the `other`, which is at `place`."""
    other_level = other.cells[0] // places.plan.cells
    last_level = places.whole.level_count - 1
    far_level = 0 if other_level > last_level / 2 else last_level
    other_cells = other.cells % places.plan.cells
    return places.on_level(far_level, _opposite(places, place, other_cells))


def _opposite(places: Places, place: Place, cells: Ints) -> Candidates:
    """Return the candidates on the plan that lie opposite a place, whose own cells are these."""
    if isinstance(place, str) and place in _OPPOSITE:
        opposite = places.find(_OPPOSITE[place])
        is_same_cell = np.ptp(np.append(opposite.cells, cells)) == 0
        if is_same_cell and places.plan.cells > 1:
            return places.find("farthest")
        return opposite
    sides = places.all_sides()
    if len(cells) > 1:
        return sides
    return _far_from(places.plan, sides, cells, _FAR_ON_RIM)


def _far_from(layout: Layout, candidates: Candidates, cells: Ints, share: float) -> Candidates:
    """Keep the candidates whose distance from these cells is at least this share of the most."""
    apart = norms(layout.centres[candidates.cells] - layout.centres[cells].mean(axis=0))
    return candidates.only(np.flatnonzero(apart >= share * apart.max()))


def _candidates_in_view(places: Places, options: EndOptions) -> tuple[Candidates, Candidates]:
    """Choose among the cells in view. An end that is left open lies far from the other."""
    layout = places.whole
    in_view = places.find("farthest")
    if options.start:
        starts = find_place(places, "start", options.start)
    elif options.goal:
        goals = find_place(places, "goal", options.goal)
        starts = _far_from(layout, in_view, goals.cells, _FAR_IN_VIEW)
    else:
        starts = _near_higher_tip(layout, in_view)
    if options.goal:
        return starts, find_place(places, "goal", options.goal)
    return starts, _far_from(layout, in_view, starts.cells, _FAR_IN_VIEW)


def _near_higher_tip(layout: Layout, candidates: Candidates) -> Candidates:
    """Keep the candidates near the higher of the layout's two tips, found by a double sweep."""
    points = layout.centres[candidates.cells]
    first_tip = points[np.argmax(norms(points - points.mean(axis=0)))]
    second_tip = points[np.argmax(norms(points - first_tip))]
    tips = np.array([first_tip, second_tip])
    _, down = layout.view_axes
    from_higher = norms(points - tips[np.argmin(tips @ down)])
    return candidates.only(np.flatnonzero(from_higher <= _NEAR_TIP * from_higher.max()))


def moved_ends(maze: Maze, options: EndOptions) -> Maze:
    """Move the start or the goal to where the options say. An unmoved end keeps its door."""
    if options.start is None and options.goal is None:
        return maze
    places = Places(maze.layout)
    start, *goals = maze.ends  # each is a cell and its door

    # A name such as "farthest" is measured from the other end, so that one is settled first.
    if options.start is not None and not isinstance(options.start, str):
        start = _new_end(maze, places, "start", options.start, away_from=goals[0][0])
    if options.goal is not None:
        goals = [_new_end(maze, places, "goal", options.goal, away_from=start[0])]
    if isinstance(options.start, str):
        start = _new_end(maze, places, "start", options.start, away_from=goals[0][0])

    cells, doors = zip(start, *goals, strict=True)
    recipe = {**maze.recipe, **options.as_json()} if maze.traits.is_carved else {}
    return maze.changed(start=cells[0], goals=cells[1:], doors=doors, recipe=recipe, via=())


def _new_end(
    maze: Maze, places: Places, end: str, place: Place, away_from: int
) -> tuple[int, int | None]:
    """Return the cell of a place that is the most moves from the other end, and its door."""
    candidates = _open_cells(maze, places, end, place)
    index = _farthest(partial(distances, maze.graph), away_from, candidates)
    cell = int(candidates.cells[index])
    old_doors = dict(maze.ends)
    return cell, old_doors.get(cell, candidates.door(index))


def _open_cells(maze: Maze, places: Places, end: str, place: Place) -> Candidates:
    """Find a place's open cells. If a named place is all blocks, take the nearest open cell."""
    on_grid = _place_at_pixel(maze, end, place) if isinstance(place, Pixel) else place
    found = find_place(places, end, on_grid)
    if maze.blocks is None:
        return found
    is_open = ~maze.blocks.ravel()
    if is_open[found.cells].any():
        return found.only(np.flatnonzero(is_open[found.cells]))
    if not isinstance(place, str):
        hint = "" if isinstance(place, Pixel) else " Rows and columns count from 0."
        raise OptionError.about("{} is inside a wall.{}", Named(end, place_text(place)), hint)
    centres = maze.layout.centres
    open_cells = np.flatnonzero(is_open)
    cell = open_cells[nearest(centres[open_cells], centres[found.cells].mean(axis=0))]
    return Candidates.without_doors([cell])


def _place_at_pixel(maze: Maze, end: str, pixel: Pixel) -> Place:
    """Return the row and column at a pixel of the picture that the maze was read from."""
    if not maze.source:
        return pixel  # which find_place refuses
    pixel_centre = np.add([pixel], 0.5)
    point = projected(np.linalg.inv(maze.source.matrix), pixel_centre)[0]
    cell = nearest(maze.layout.centres, point)
    if norms(maze.layout.centres[cell] - point) > _MOST_PIXEL_DISTANCE:
        raise OptionError.about("{} is outside the maze.", Named(end, place_text(pixel)))
    return tuple(maze.layout.positions[cell].tolist())
