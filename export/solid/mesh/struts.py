"""Choosing the passages that get a strut, where the walls alone would be weak or loose."""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import leader_of
from mazesmith.core.maze import Maze

LARGEST_WINDOW = 7  # cells
WIRES_NOTE = "Wires lie low across some passages, to hold it together. They are not walls."


def strutted(maze: Maze, largest: int) -> tuple[Ints, list[int], int]:
    """The open walls that get a strut, the cells that get a floor, and the windows that are left.

    Each door gets a strut, and an end with no door a floor to bear its mark.
    """
    ends = list(zip((maze.start, *maze.goals), maze.doors, strict=True))
    floored = sorted({*(cell for cell, door in ends if door is None), *maze.via})
    has_strut = needs_strut(maze, largest, floored)
    doors = [door for _, door in ends if door is not None]
    closed = np.append(maze.passage_walls[has_strut, 0], doors).astype(np.int32)
    return closed, floored, maze.cells - int(np.sum(~has_strut)) - len(floored)


def needs_strut(maze: Maze, largest: int, alone: list[int]) -> Flags:
    """For each passage, whether it gets one. No window is then large, or goes round a wall."""
    leaders, sizes = np.arange(maze.cells, dtype=np.int32), np.ones(maze.cells, np.int32)
    sizes[alone] = largest
    is_closed = np.ones(len(maze.passages), np.bool_)
    for passage, cells in enumerate(maze.passages.tolist()):
        a, b = (leader_of(leaders, cell) for cell in cells)
        if a != b and sizes[a] + sizes[b] <= largest:
            leaders[b], sizes[a], is_closed[passage] = a, sizes[a] + sizes[b], False
    return is_closed
