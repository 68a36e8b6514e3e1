"""Mazes on several levels: stacking a flat layout, and seeing one level as a flat maze.

Level 0 is the top. Users count levels from 1, as they are numbered on a page.
"""

from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.layout import NO_WALL, OUTSIDE, Layout
from mazesmith.core.maze import ELSEWHERE, Landing, Level, Maze, Solution
from mazesmith.core.messages import Message

ONE_DIRECTION = Message(
    "The way does not go both up and down. Give a larger --grid, or smaller cells."
)
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # none that looks like a digit


def stacked(plan: Layout, count: int) -> Layout:
    """Stack copies of a flat layout, each numbered on from the last, with no stairs yet."""

    def numbered_on(numbers: Ints, step: int) -> Ints:
        is_outside = numbers == OUTSIDE
        copies = [np.where(is_outside, OUTSIDE, numbers + level * step) for level in range(count)]
        return np.concatenate(copies)

    return replace(
        plan,
        vertices=np.tile(plan.vertices, (count, 1)),
        walls=numbered_on(plan.walls, len(plan.vertices)),
        sides=numbered_on(plan.sides, plan.cells),
        curvature=np.tile(plan.curvature, count),
        centres=np.tile(plan.centres, (count, 1)),
        positions=np.tile(plan.positions, (count, 1)),
        seams=numbered_on(plan.seams, len(plan.walls)),
        sealed=numbered_on(plan.sealed, len(plan.walls)),
        hub=None if plan.hub is None else plan.hub + (count - 1) * plan.cells,
        repeats=plan,
    )


def stair_letter(number: int) -> str:
    """Name a stair: A to Z, then AA to ZZ, and then over again."""
    first, second = divmod(number % (len(_LETTERS) * (len(_LETTERS) + 1)), len(_LETTERS))
    return _LETTERS[first - 1] + _LETTERS[second] if first else _LETTERS[second]


def levels_of(maze: Maze) -> list[Maze]:
    """Return each level as a flat maze, from the top."""
    count = maze.layout.level_count
    return [maze] if count == 1 else [_level(maze, index) for index in range(count)]


def _level(maze: Maze, index: int) -> Maze:
    layout, plan = maze.layout, maze.layout.plan

    def own(number: int, count: int = plan.cells) -> int:
        """Renumber a cell or a wall of the whole for this level, which has `count` of them."""
        return number % count if number // count == index else ELSEWHERE

    def own_edges(edges: Ints) -> Ints:
        edge_at = np.full(len(plan.walls), NO_WALL)
        edge_at[plan.edge_walls] = np.arange(len(plan.edge_walls))
        return edge_at[layout.edge_walls[edges] % len(plan.walls)]

    is_own = _is_within(maze, index)
    doors = (ELSEWHERE if door is None else own(door, len(plan.walls)) for door in maze.doors)
    landings = (
        Landing(own(cell), cell == upper, number)
        for number, (upper, lower) in enumerate(maze.stairs.tolist())
        for cell in (upper, lower)
    )
    return Maze(
        plan,
        own_edges(maze.opened[is_own[: len(maze.opened)]]),
        own(maze.start),
        tuple(map(own, maze.goals)),
        tuple(None if door == ELSEWHERE else door for door in doors),
        own_edges(maze.tunnels[is_own[len(maze.opened) :]]),
        maze.recipe,
        via=tuple(map(own, maze.via)),
        traits=maze.traits,
        part_of=Level(maze, index, tuple(end for end in landings if end.cell != ELSEWHERE)),
    )


def _is_within(maze: Maze, level: int) -> Flags:
    """Tell for each passage whether both of its cells are on this level."""
    return np.asarray((maze.layout.levels[maze.passages] == level).all(axis=1))


def part_on(maze: Maze, solution: Solution) -> Solution:
    """Return what one level shows of a way through the whole. Other cells become ELSEWHERE."""
    if not (level := maze.part_of):
        return solution
    is_own = _is_within(level.whole, level.index)
    path = solution.path - level.index * maze.cells
    return replace(
        solution,
        path=np.where((path >= 0) & (path < maze.cells), path, ELSEWHERE),
        edges=(np.cumsum(is_own) - 1)[solution.edges[is_own[solution.edges]]],
    )


def goes_both_ways(layout: Layout, way: Ints | list[int]) -> bool:
    """Tell whether a way takes a stair up, and a stair down."""
    steps = np.diff(layout.levels[way])
    return bool((steps > 0).any() and (steps < 0).any())
