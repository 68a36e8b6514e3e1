"""Choosing the passages that get a strut, where the walls alone would be weak or loose.

Openwork has no floor. A strut is a low wire across a passage, and a window is a group of cells that
no wall or strut divides: one hole through the solid.
"""

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.graph import leader_of
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message

# A wall is so many times as wide as a wire, so that even in a shadow the two are told apart.
LEAST_WALL_IN_WIRES = 2.0
AMPLE_WALL_IN_WIRES = 3.0

_LARGEST_WINDOW = 16  # cells: larger windows take fewer struts, but leave longer walls unheld


def wire_notes(wire: float, wall: float) -> list[str]:
    """Return the notes on openwork whose wires and walls are so wide."""
    notes = ["Wires lie low across some passages, to hold it together. They are not walls."]
    if wall < 0.95 * LEAST_WALL_IN_WIRES * wire:
        advice = "In a shadow the wires will look like walls. Give --wall-width={:.1f} or more."
        notes.append(Message(advice, LEAST_WALL_IN_WIRES * wire + 0.05))
    return notes


def wire_lines(layout: Layout, walls: Ints) -> Floats:
    """Return the start, the middle and the end of each of these walls, as (walls, 3, 2)."""
    ends = layout.vertices[layout.walls[walls]]
    return np.stack((ends[:, 0], layout.midpoints(walls), ends[:, 1]), axis=1)


def strutted(maze: Maze) -> tuple[Ints, list[int], int]:
    """Return the open walls that get a strut, the cells that get a floor, and the windows' count.

    Each door gets a strut. An end with no door, or a stop on the way, gets a floor for its mark.
    """
    largest = _LARGEST_WINDOW
    if maze.layout.period:  # in few columns a window would reach most of the way round
        largest = min(largest, max(1, int(maze.layout.period / 2)))
    ends = (maze.start, *maze.goals)
    marked_ends = [cell for cell, door in zip(ends, maze.doors, strict=True) if door is None]
    floored = sorted({*marked_ends, *maze.via})

    has_strut = needs_strut(maze, largest, floored)
    doors = [door for door in maze.doors if door is not None]
    strut_walls = np.append(maze.passage_walls[has_strut, 0], doors).astype(np.int32)

    # Each passage with no strut makes one window of two.
    windows = maze.cells - len(floored) - int(np.sum(~has_strut))
    return strut_walls, floored, windows


def needs_strut(maze: Maze, largest: int, alone: list[int]) -> Flags:
    """Tell, for each passage, whether it gets a strut.

    Windows are merged by union-find, so that none has more than `largest` cells or goes round a
    wall. The cells in `alone` are merged with none.
    """
    leaders = np.arange(maze.cells, dtype=np.int32)
    sizes = np.ones(maze.cells, np.int32)
    sizes[alone] = largest
    has_strut = np.ones(len(maze.passages), np.bool_)
    for passage, (cell, neighbour) in enumerate(maze.passages.tolist()):
        window = leader_of(leaders, cell)
        other = leader_of(leaders, neighbour)
        if window != other and sizes[window] + sizes[other] <= largest:
            leaders[other] = window
            sizes[window] += sizes[other]
            has_strut[passage] = False
    return has_strut
