"""Choosing the passages that get a strut, where the walls alone would be weak or loose.

Openwork has no floor. A strut is a low wire across a passage, and a window is a group of cells that
no wall or strut divides: one hole through the solid.
"""

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message

# A wall is so many times as wide as a wire, so that even in a shadow the two are told apart.
LEAST_WALL_IN_WIRES = 2.0
AMPLE_WALL_IN_WIRES = 3.0

_LARGEST_WINDOW = 20  # cells: larger windows take fewer struts, but leave longer walls unheld
_ALONG_THE_WAY = 2  # times as many, so that light shows the way with few breaks or none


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
        largest = min(largest, max(1, int(0.8 * maze.layout.period)))
    ends = (maze.start, *maze.goals)
    marked_ends = [cell for cell, door in zip(ends, maze.doors, strict=True) if door is None]
    floored = sorted({*marked_ends, *maze.via})

    has_strut = needs_strut(maze, largest, _ALONG_THE_WAY * largest, floored)
    doors = [door for door in maze.doors if door is not None]
    strut_walls = np.append(maze.passage_walls[has_strut, 0], doors).astype(np.int32)

    # Each passage with no strut makes one window of two.
    windows = maze.cells - len(floored) - int(np.sum(~has_strut))
    return strut_walls, floored, windows


def needs_strut(maze: Maze, largest: int, largest_on_the_way: int, alone: list[int]) -> Flags:
    """Tell, for each passage, whether it gets a strut.

    The maze is taken as a tree from its start, and a passage that closes a loop gets a strut. From
    the leaves inward, each cell joins the windows beyond it, the smallest first, while they stay
    within `largest` cells. The way to the goal is joined last, and has its own limit. The cells in
    `alone` join none.
    """
    tree = _tree_from_the_start(maze)
    way = {maze.goals[0]}
    for cell, branches in reversed(tree.items()):
        if any(branch in way for branch, _ in branches):
            way.add(cell)

    has_strut = np.ones(len(maze.passages), np.bool_)
    sizes = dict.fromkeys(tree, 1)
    for cell, branches in reversed(tree.items()):
        for branch, passage in sorted(branches, key=lambda each: (each[0] in way, sizes[each[0]])):
            most = largest_on_the_way if branch in way else largest
            if sizes[cell] + sizes[branch] <= most and cell not in alone and branch not in alone:
                sizes[cell] += sizes[branch]
                has_strut[passage] = False
    return has_strut


def _tree_from_the_start(maze: Maze) -> dict[int, list[tuple[int, int]]]:
    """List each cell's branches, as their cells and passages. A cell comes before its branches."""
    beside: list[list[tuple[int, int]]] = [[] for _ in range(maze.cells)]
    for passage, (one, other) in enumerate(maze.passages.tolist()):
        beside[one].append((other, passage))
        beside[other].append((one, passage))
    tree: dict[int, list[tuple[int, int]]] = {}
    for root in (maze.start, *range(maze.cells)):  # a maze that was brought may be in pieces
        waiting = [] if root in tree else [root]
        tree.setdefault(root, [])
        for cell in waiting:
            for neighbour, passage in beside[cell]:
                if neighbour not in tree:
                    tree[cell].append((neighbour, passage))
                    tree[neighbour] = []
                    waiting.append(neighbour)
    return tree
