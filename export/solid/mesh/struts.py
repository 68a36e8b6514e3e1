"""Choosing the passages that get a strut, where the walls alone would be weak or loose.

Openwork has no floor. A strut is a low wire across a passage, and a window is a group of cells that
no wall or strut divides: one hole through the solid.
"""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import leader_of
from mazesmith.core.maze import Maze

LARGEST_WINDOW = 7  # cells: larger windows take fewer struts, but leave longer walls unheld
WIRES_NOTE = "Wires lie low across some passages, to hold it together. They are not walls."


def strutted(maze: Maze, largest: int) -> tuple[Ints, list[int], int]:
    """Return the open walls that get a strut, the cells that get a floor, and the windows' count.

    No window has more than `largest` cells. Each door gets a strut. An end with no door, or a stop
    on the way, gets a floor to bear its mark.
    """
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
