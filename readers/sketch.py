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

GAP = "a gap in the border"  # one of a puzzle's `guesses`

_MOST_OPEN_SHARE = 1 / 3  # of a border. With more, the grid is an open field and has no doors.


@dataclass(frozen=True)
class Markers:
    """The cells that a file marks as starts and as goals."""

    starts: Sequence[Position] = ()
    goals: Sequence[Position] = ()


def block_puzzle(blocks: Flags, markers: Markers, name: str) -> Puzzle:
    """Build a puzzle from a grid, (rows, columns), that is True where a cell is solid."""
    if blocks.all():
        raise InputError.about("{} is all wall. If that is a misreading, give --wall-chars.", name)
    layout = _square_layout(blocks, name)
    is_free = ~blocks.ravel()
    edges = layout.graph.edges
    opened = np.flatnonzero(is_free[edges[:, 0]] & is_free[edges[:, 1]])
    maze = _maze_without_ends(layout, opened, blocks)
    return _with_ends(maze, _block_gaps(layout, blocks), np.flatnonzero(is_free), markers)


def thin_puzzle(walls: WallGrid, present: Flags, markers: Markers, name: str) -> Puzzle:
    """Build a puzzle from thin walls. `present` is False for cells outside the maze's shape."""
    if not present.any():
        raise InputError(f"{name} has no open cell.")
    layout = _square_layout(present, name)
    top, left = np.argwhere(present).min(axis=0).tolist()
    if not present.all():
        # The cropped layout counts rows and columns from its own corner.
        layout = keep_cells(layout, present.ravel())
        markers = Markers(
            starts=[(row - top, column - left) for row, column in markers.starts],
            goals=[(row - top, column - left) for row, column in markers.goals],
        )
    is_upright, rows, columns = wall_places(layout)
    stands = np.empty(len(rows), np.bool_)
    for grid, which in ((walls.upright, is_upright), (walls.across, ~is_upright)):
        stands[which] = grid[rows[which] + top, columns[which] + left]
    maze = _maze_without_ends(layout, np.flatnonzero(~stands[layout.edge_walls]))
    gaps = layout.boundary[~stands[layout.boundary]]
    return _with_ends(maze, gaps.tolist(), np.arange(layout.cells), markers)


def _square_layout(cells: Flags, name: str) -> Layout:
    """Make a grid of squares with the shape of this array."""
    limits.check_cells(cells.size, limits.FLAT_CELLS, f"Make {name} smaller.")
    rows, columns = cells.shape
    return square_grid(columns, rows)


def _maze_without_ends(layout: Layout, opened: Ints, blocks: Flags | None = None) -> Maze:
    """Make a maze whose start and goal are placeholders, for `_with_ends` to replace."""
    return Maze(layout, opened, 0, (0,), (None, None), blocks=blocks)


def _block_gaps(layout: Layout, blocks: Flags) -> list[int]:
    """Find the middle outer wall of each gap in the border, if the border is mostly wall."""
    x, y = (layout.midpoints(layout.boundary) - layout.bounds.mean(axis=0)).T
    border = layout.boundary[np.argsort(np.arctan2(y, x))]  # in order round the grid
    is_open = ~blocks.ravel()[layout.sides[border, 0]]
    if is_open.mean() > _MOST_OPEN_SHARE:
        return []
    # Start at a block, so that no gap is split between the two ends of the array.
    first_block = is_open.argmin()
    border = np.roll(border, -first_block)
    is_open = np.roll(is_open, -first_block)
    changes = np.flatnonzero(np.diff(is_open, append=False)) + 1
    firsts, lasts = changes[0::2], changes[1::2] - 1
    return sorted(border[(firsts + lasts) // 2].tolist())


def _with_ends(maze: Maze, gaps: list[int], free: Ints, markers: Markers) -> Puzzle:
    """Take the ends from the markers, else border gaps, else the first and last open cells.

    `gaps` are the outer walls that are open, and `free` the open cells in reading order.
    """
    layout = maze.layout
    gaps = sorted(gaps, key=lambda wall: int(layout.sides[wall, 0]))
    starts = _cells_at(layout, markers.starts)
    goals = _cells_at(layout, markers.goals)

    # Gaps stand in for the missing markers only if there is exactly one for each.
    gap_cells = [cell for cell in layout.sides[gaps, 0].tolist() if cell not in starts + goals]
    missing = [ends for ends in (starts, goals) if not ends]
    uses_gaps = len(gap_cells) == len(missing)
    start_guess = goal_guess = None
    if not starts:
        candidates = gap_cells if uses_gaps else _outermost_cells(free, taken=goals)
        starts = [candidates[0]]
        start_guess = GAP if uses_gaps else "the first open cell"
    if not goals:
        candidates = gap_cells if uses_gaps else _outermost_cells(free, taken=starts)
        goals = [candidates[-1]]
        goal_guess = GAP if uses_gaps else "the last open cell"

    doors = _doors_of(layout, [starts[0], *goals], gaps)
    notes = []
    if maze.blocks is None and set(gaps) - set(doors):
        notes.append("Gaps in the border that are neither start nor goal are taken as closed.")
    if len(gaps) > 2 and missing:
        notes.append(f"The border has {len(gaps)} doors.")
    return Puzzle(
        replace(maze, start=starts[0], goals=tuple(goals), doors=doors),
        notes=tuple(notes),
        guesses=(start_guess, goal_guess),
        doubt=_doubt_about_start(markers.starts),
    )


def _outermost_cells(free: Ints, taken: list[int]) -> list[int]:
    """List those of the first two and last two open cells that are not taken; or else `taken`."""
    outermost = [*free[:2].tolist(), *free[-2:].tolist()]
    return [cell for cell in outermost if cell not in taken] or taken


def _doors_of(layout: Layout, cells: list[int], gaps: list[int]) -> tuple[int | None, ...]:
    """Give each cell a gap in its own outer walls, if one is left."""
    doors: list[int | None] = []
    for cell in cells:
        unused = (wall for wall in gaps if layout.sides[wall, 0] == cell and wall not in doors)
        doors.append(next(unused, None))
    return tuple(doors)


def _doubt_about_start(starts: Sequence[Position]) -> Message | None:
    if len(starts) <= 1:
        return None
    places = " and ".join(f"{row},{column}" for row, column in starts[:2])
    return Message(f"There are {len(starts)} start markers, such as at {places}. Give --start.")


def _cells_at(layout: Layout, positions: Sequence[Position]) -> list[int]:
    """Find the cell at each position, by binary search: the cells are in reading order."""
    if not positions:
        return []
    key = np.array([1 << 32, 1])  # packs a row and a column into one number
    return list(np.searchsorted(layout.positions @ key, np.array(positions) @ key).tolist())
