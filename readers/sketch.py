"""Building a maze, with a start and goals, from blocks or thin walls and any markers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.errors import InputError
from mazesmith.core.geometry.squares import WallGrid, wall_places
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.readers.puzzle import Position, Puzzle
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.tilings.square import square_grid

GAP = "a gap in the border"


@dataclass(frozen=True)
class Markers:
    starts: Sequence[Position] = ()
    goals: Sequence[Position] = ()


def block_puzzle(blocks: Flags, markers: Markers, name: str) -> Puzzle:
    if blocks.all():
        raise InputError.about("{} is all wall. If that is a misreading, give --wall-chars.", name)
    layout = _grid(blocks, name)
    is_free, edges = ~blocks.ravel(), layout.graph.edges
    opened = np.flatnonzero(is_free[edges[:, 0]] & is_free[edges[:, 1]])
    maze = Maze(layout, opened, 0, (0,), (None, None), blocks=blocks)
    return _with_ends(maze, _block_gaps(layout, blocks), np.flatnonzero(is_free), markers)


def thin_puzzle(walls: WallGrid, present: Flags, markers: Markers, name: str) -> Puzzle:
    """Build a puzzle from thin walls. `present` is False for cells outside the maze's shape."""
    if not present.any():
        raise InputError(f"{name} has no open cell.")
    layout = _grid(present, name)
    top, left = np.argwhere(present).min(axis=0).tolist()
    if not present.all():
        layout = keep_cells(layout, present.ravel())
        ends = ([(r - top, c - left) for r, c in it] for it in (markers.starts, markers.goals))
        markers = Markers(*ends)
    is_upright, row, column = wall_places(layout)
    stands = np.empty(len(row), np.bool_)
    for grid, which in ((walls.upright, is_upright), (walls.across, ~is_upright)):
        stands[which] = grid[row[which] + top, column[which] + left]
    maze = Maze(layout, np.flatnonzero(~stands[layout.edge_walls]), 0, (0,), (None, None))
    gaps = layout.boundary[~stands[layout.boundary]]
    return _with_ends(maze, gaps.tolist(), np.arange(layout.cells), markers)


def _grid(cells: Flags, name: str) -> Layout:
    limits.check_cells(cells.size, limits.FLAT_CELLS, f"Make {name} smaller.")
    return square_grid(cells.shape[1], cells.shape[0])


def _block_gaps(layout: Layout, blocks: Flags) -> list[int]:
    """Find the middle outer wall of each gap in the border, if the border is mostly wall."""
    x, y = (layout.midpoints(layout.boundary) - layout.bounds.mean(axis=0)).T
    border = layout.boundary[np.argsort(np.arctan2(y, x))]
    is_open = ~blocks.ravel()[layout.sides[border, 0]]
    if is_open.mean() > 1 / 3:
        return []
    border, is_open = (np.roll(it, -is_open.argmin()) for it in (border, is_open))
    changes = np.flatnonzero(np.diff(is_open, append=False)) + 1
    return sorted(border[(changes[0::2] + changes[1::2] - 1) // 2].tolist())


def _with_ends(maze: Maze, gaps: list[int], free: Ints, markers: Markers) -> Puzzle:
    """Take the ends from the markers, else border gaps, else the first and last open cells."""
    layout = maze.layout
    gaps = sorted(gaps, key=lambda wall: int(layout.sides[wall, 0]))
    gap_cells = layout.sides[gaps, 0].tolist()
    starts, goals = (_cells_at(layout, it) for it in (markers.starts, markers.goals))
    doubt = None
    if len(starts) > 1:
        places = " and ".join(f"{row},{column}" for row, column in markers.starts[:2])
        doubt = Message(
            f"There are {len(starts)} start markers, such as at {places}. Give --start."
        )

    guesses: list[str | None] = [None, None]
    spare = [cell for cell in gap_cells if cell not in starts + goals]
    uses_gaps = len(spare) == (not starts) + (not goals)
    for index, (ends, word) in enumerate(((starts, "first"), (goals, "last"))):
        if not ends:
            taken = starts + goals
            first_and_last = free[[0, 1 % len(free), -2 % len(free), -1]].tolist()
            others = [cell for cell in first_and_last if cell not in taken]
            ends.append((spare if uses_gaps else others or taken)[-index])
            guesses[index] = GAP if uses_gaps else f"the {word} open cell"

    doors: list[int | None] = []
    for cell in (starts[0], *goals):
        own = [wall for wall in gaps if layout.sides[wall, 0] == cell and wall not in doors]
        doors.append(own[0] if own else None)
    notes: tuple[str, ...] = ()
    if maze.blocks is None and set(gaps) - set(doors):
        notes = ("Gaps in the border that are neither start nor goal are taken as closed.",)
    if len(gaps) > 2 and any(guesses):
        notes += (f"The border has {len(gaps)} doors.",)
    maze = replace(maze, start=starts[0], goals=tuple(goals), doors=tuple(doors))
    return Puzzle(maze, notes=notes, guesses=(guesses[0], guesses[1]), doubt=doubt)


def _cells_at(layout: Layout, positions: Sequence[Position]) -> list[int]:
    """The cell at each position, by binary search: the cells are in reading order."""
    if not positions:
        return []
    key = np.array([1 << 32, 1])
    return list(np.searchsorted(layout.positions @ key, np.array(positions) @ key).tolist())
