"""The way through a stack of trays in words, for someone who holds it and can't see in."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from mazesmith.core.errors import counted
from mazesmith.core.maze import Maze, Solution

HOW = (
    "The front is the side that the arrow on the cover points to. Begin with it towards you.",
    "Always turn the puzzle over forwards, so that left and right stay as they were.",
    "With the cover down, the front is then away from you.",
)
_UP_OR_DOWN = {True: "up", False: "down"}
_DIRECTIONS = (
    *("right", "to the front right", "to the front", "to the front left"),
    *("left", "to the back left", "to the back", "to the back right"),
)


class _Roll(NamedTuple):
    direction: str


def steps(maze: Maze, solution: Solution) -> tuple[str, ...]:
    """Tell each move, and each time that the puzzle must be turned over."""
    said = ["Drop the ball in through the cover."]
    for move, repeats in groupby(_moves(maze, solution.path.tolist())):
        if isinstance(move, _Roll):
            said.append(f"Roll {counted(len(list(repeats)), 'cell')} {move.direction}.")
        else:
            said.append(move)
    return (*said, "It drops out.")


def _moves(maze: Maze, path: list[int]) -> Iterator[_Roll | str]:
    """Yield each roll into the next cell, and a sentence for anything else.

    The ball falls through any hole that is under it. So it passes a hole in the floor with the
    cover down, and one in the ceiling with the cover up.
    """
    layout = maze.layout
    has_a_hole_below = {*maze.stairs[:, 0].tolist(), *maze.goals}
    has_a_hole_above = {*maze.stairs[:, 1].tolist(), maze.start}
    is_cover_up = True

    def turned(wanted: bool) -> Iterator[str]:
        nonlocal is_cover_up
        if wanted != is_cover_up:
            is_cover_up = wanted
            yield f"Turn the cube cover {_UP_OR_DOWN[wanted]}."

    for place, (cell, onward) in enumerate(pairwise(path), start=1):
        level = int(layout.levels[onward])
        if level != layout.levels[cell]:
            yield from turned(bool(level > layout.levels[cell]))
            yield f"The ball falls to level {level + 1}."
            continue

        # Where this cell and the next need it different ways up, it is turned between the two.
        is_last = place + 1 == len(path)
        takes_the_hole = is_last or layout.levels[path[place + 1]] != level
        wanted = is_cover_up
        if onward in has_a_hole_below or onward in has_a_hole_above:
            wanted = (onward in has_a_hole_below) == bool(takes_the_hole)
        is_at_a_hole = cell in has_a_hole_below or cell in has_a_hole_above
        x, y = layout.centres[onward] - layout.centres[cell]
        direction = _DIRECTIONS[round(float(np.arctan2(y, x)) / (np.pi / 4)) % len(_DIRECTIONS)]
        if is_at_a_hole and wanted != is_cover_up and not takes_the_hole:
            is_cover_up = wanted
            yield f"Roll 1 cell {direction} as you turn the cube cover {_UP_OR_DOWN[wanted]}."
            continue
        if not is_at_a_hole:
            yield from turned(wanted)
        yield _Roll(direction)
    yield from turned(True)
