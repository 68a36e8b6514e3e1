"""Step 7: making a maze of the grid that a picture shows.

A crisp picture of two tones is thresholded and fitted at once, without tracing or SciPy. Any other
is fitted after tracing, which has found its walls, ends and bridges.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.squares import WallGrid
from mazesmith.core.graph import pieces
from mazesmith.core.maze import Maze
from mazesmith.core.pictures.filters import grown, points_of, usual_run
from mazesmith.core.pictures.source import Source, projected
from mazesmith.readers.pictures.mazes.boards import read_board
from mazesmith.readers.pictures.mazes.lattice import ONE_PIXEL, Lattice, fit_lattice, trimmed
from mazesmith.readers.puzzle import Position, Puzzle
from mazesmith.readers.sketch import GAP, Markers, block_puzzle, thin_puzzle

if TYPE_CHECKING:
    from mazesmith.readers.pictures.floors.floor import Floor
    from mazesmith.readers.pictures.tracing import Tracing

GREEN_TO_RED = ("the green mark", "the red mark")

# Crisp pictures.
_COLOURED = 90  # grey levels between two channels: separates marks from JPEG's tints
_MOST_COLOURED = 0.25  # of the picture: more colour is that of the walls or the paper
_MARK_PIXELS = 100  # of each colour that are looked at, for speed
_LEAST_CONTRAST = 40  # grey levels between the two tones: with less, tracing is surer
_TINY = 4  # pixels across a passage, which leave no room for a faint wall beside JPEG's noise
_PALEST_INK = 0.3  # of the way from ink to paper: a paler pixel is blur or a faint wall
_DARKEST_PAPER = 0.9  # of that way: a paler pixel is paper
_DARKEST_TINY_PAPER = 0.7  # likewise among tiny passages, which JPEG darkens more

# A pixel to a block.
_WIDEST_PIXEL_RUN = 2.5  # pixels: wider walls or passages show that the pixels are no blocks
_FEWEST_LINES = 13  # rows or columns: fewer may repeat by chance
_DOUBLED_SHARE = 0.15  # of the rows and of the columns: with more repeated, it was enlarged
_BLOCKS_INK = 0.4  # of the picture: blocks have about half, and thin walls less

_SMALLEST_BLOCK = 0.28  # passages: any picture fits blocks that are small enough
_WHOLE = 0.85  # of the cells, which are joined in a true grid but not in one of hollow walls


def crisp_grid(picture: Image.Image, invert: bool, name: str) -> Puzzle | None:
    """Read a picture that has two tones and nothing but a grid, or else return None.

    This is the quick way, and the only one that reads a pixel to a block.
    """
    if board := read_board(picture, invert):
        return replace(_puzzle(picture, *board, name), guesses=GREEN_TO_RED)
    grey = np.asarray(picture.convert("L"))
    if invert:
        grey = 255 - grey
    red, green, blue = (np.asarray(channel, np.int16) for channel in picture.split())
    is_coloured = np.maximum(np.abs(red - green), np.abs(green - blue)) > _COLOURED
    has_marks = 0 < is_coloured.mean() < _MOST_COLOURED  # or a trail, on walls of grey or black
    tones = grey[~is_coloured] if has_marks else grey
    ink = grey < (int(tones.min()) + int(tones.max())) / 2
    if has_marks:
        ink &= ~is_coloured

    inner, _ = trimmed(ink)
    wall = min(usual_run(inner), usual_run(inner.T))
    passage = min(usual_run(~inner), usual_run(~inner.T))
    is_tiny = passage <= _TINY
    # Tracing reads marks better, where there is room for it.
    if not _are_two_tones(tones, is_tiny) or (has_marks and not is_tiny):
        return None
    lattice = fit_lattice(ink, _may_be_blocks(inner, wall, passage))
    if not lattice:
        return None

    if has_marks:
        starts = _cells_under(lattice, green - red > _COLOURED)
        goals = _cells_under(lattice, red - green > _COLOURED)
        if len(starts) == len(goals) == 1:
            puzzle = _puzzle(picture, lattice, Markers(starts, goals), name)
            return replace(puzzle, guesses=GREEN_TO_RED)
    return _puzzle(picture, lattice, Markers(), name)


def _are_two_tones(tones: Ints, is_tiny: bool) -> bool:
    """Tell whether grey levels are all plainly ink or plainly paper."""
    low, high = int(tones.min()), int(tones.max())
    contrast = high - low
    darkest_paper = _DARKEST_TINY_PAPER if is_tiny else _DARKEST_PAPER
    is_between = (tones > low + _PALEST_INK * contrast) & (tones < low + darkest_paper * contrast)
    return contrast >= _LEAST_CONTRAST and not is_between.any()


def _may_be_blocks(ink: Flags, wall: float, passage: float) -> bool:
    """Tell whether to try blocks. Any picture fits a pixel to a block, so that needs evidence."""
    if min(wall, passage) > ONE_PIXEL:
        return True
    return max(wall, passage) < _WIDEST_PIXEL_RUN and not _is_slightly_enlarged(ink)


def _is_slightly_enlarged(ink: Flags) -> bool:
    """Tell whether many rows and columns are doubled, as in blocks enlarged by less than two."""
    if min(ink.shape) < _FEWEST_LINES:
        return False
    doubled_rows = (ink[1:] == ink[:-1]).all(axis=1).mean()
    doubled_columns = (ink[:, 1:] == ink[:, :-1]).all(axis=0).mean()
    return bool(min(doubled_rows, doubled_columns) > _DOUBLED_SHARE and ink.mean() > _BLOCKS_INK)


def _cells_under(lattice: Lattice, mark: Flags) -> list[Position]:
    """Return the cells that an area lies in, each once."""
    return list(set(_cells_at(lattice, points_of(mark)[:_MARK_PIXELS])))


def traced_grid(picture: Image.Image, tracing: "Tracing", name: str) -> Puzzle | None:
    """Make a maze of the grid that fits a tracing, with its ends and tunnels, or return None."""
    floor = tracing.floor
    lattice = _traced_blocks(floor) if tracing.is_blocks else None
    if not lattice:
        # All that the ends don't lead to may be the body of a hollow wall.
        solid = floor.solid_but_for(tracing.reached)
        lattice = fit_lattice(solid, may_be_blocks=False, passage=floor.passage)
    is_doubtful = not lattice
    if not lattice:
        lattice = fit_lattice(floor.walls, may_be_blocks=False, passage=floor.passage)
    if not lattice:  # a caption or a drawing may touch the outer wall
        by_the_floor = grown(floor.rooms.only(tracing.reached), floor.scan.wall + 1)
        lattice = fit_lattice(floor.walls & by_the_floor, False, floor.passage)
    if not lattice:
        lattice = _traced_blocks(floor)
    to_upright: Floats = np.eye(3)
    if not lattice and not tracing.lines.bridges:
        lattice, to_upright = _upright_lattice(floor)
    if not lattice:
        return None

    start, goal = _cells_at(lattice, projected(to_upright, tracing.ends_on_floor))
    if start == goal or _is_block(lattice, start) or _is_block(lattice, goal):
        return None
    markers = Markers() if tracing.is_guessed else Markers([start], [goal])
    puzzle = _puzzle(picture, lattice, markers, name).noted(*tracing.notes)
    assert puzzle.source
    from_corners = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]])
    matrix = floor.to_source @ np.linalg.inv(to_upright) @ from_corners @ puzzle.source.matrix
    puzzle = replace(puzzle, source=Source(picture, matrix, lattice.passage / floor.scan.scale[0]))
    if is_doubtful and not is_whole(puzzle):
        return None
    assert isinstance(puzzle.subject, Maze)
    maze = _with_tunnels(puzzle.subject, lattice, tracing)
    if not maze or _has_way(maze) != tracing.has_way:
        return None
    puzzle = replace(puzzle, subject=maze)
    if tracing.is_guessed:
        return puzzle
    return replace(puzzle, guesses=_guesses(tracing))


def _guesses(tracing: "Tracing") -> tuple[str | None, str | None]:
    """Say how each end was chosen, with a door in the words that the readers of text use."""
    from mazesmith.readers.pictures.clues import Clue

    start, goal = (
        GAP if end.clue is Clue.DOOR else end.what for end in (tracing.start, tracing.goal)
    )
    return start, goal


def _traced_blocks(floor: "Floor") -> Lattice | None:
    """Fit a grid of blocks that are near a passage in size."""
    lattice = fit_lattice(floor.sharp_walls, may_be_blocks=True)
    if not lattice or isinstance(lattice.found, WallGrid):
        return None
    return lattice if lattice.passage > _SMALLEST_BLOCK * floor.passage else None


def _is_block(lattice: Lattice, cell: Position) -> bool:
    """Tell whether a cell is a block of wall."""
    return not isinstance(lattice.found, WallGrid) and bool(lattice.found[cell])


def _upright_lattice(floor: "Floor") -> tuple[Lattice | None, Floats]:
    """Fit thin walls to a tilted or slanted maze. Also return the matrix that sets it upright."""
    from mazesmith.readers.pictures.mazes.upright import upright_walls

    for walls, matrix in upright_walls(floor):
        if lattice := fit_lattice(walls, may_be_blocks=False, passage=floor.passage):
            return lattice, matrix
    return None, np.eye(3)


def _has_way(maze: Maze) -> bool:
    piece_of = pieces(maze.cells, maze.passages)
    return bool(piece_of[maze.start] == piece_of[maze.goals[0]])


def is_whole(grid: Puzzle) -> bool:
    """Tell whether most cells are joined. Hollow walls fit a finer grid, with many shut off."""
    maze = grid.subject
    assert isinstance(maze, Maze)
    if maze.blocks is not None:
        return True
    largest = np.bincount(pieces(maze.cells, maze.passages)).max()
    return bool(largest > _WHOLE * maze.cells)


def _cells_at(lattice: Lattice, points: Floats | Ints) -> list[Position]:
    """Return the row and column of the cell that holds each point, or else is nearest to it."""
    from_corner = points + 0.5 - lattice.corner  # a whole point is the middle of its pixel
    cells = np.floor(from_corner / lattice.pitch).astype(np.int64)[:, ::-1]
    return [(row, column) for row, column in cells.clip(0, np.subtract(lattice.shape, 1)).tolist()]


def _puzzle(picture: Image.Image, lattice: Lattice, markers: Markers, name: str) -> Puzzle:
    """Make the maze of a lattice, which remembers where it lies in the picture."""
    rows, columns = lattice.shape
    if isinstance(lattice.found, WallGrid):
        puzzle = thin_puzzle(lattice.found, np.ones((rows, columns), np.bool_), markers, name)
        kind = "cells with thin walls"
    else:
        puzzle = block_puzzle(lattice.found, markers, name)
        kind = "blocks"
    left, top = lattice.corner
    across, down = lattice.pitch
    to_pixels = np.array([[across, 0, left], [0, down, top], [0, 0, 1]])
    puzzle = replace(puzzle, source=Source(picture, to_pixels, lattice.passage))
    return puzzle.noted_first(f"Read the picture as {columns}x{rows} {kind}.")


def _with_tunnels(maze: Maze, lattice: Lattice, tracing: "Tracing") -> Maze | None:
    """Add the tunnels that the ends lead to. Return None unless each passes under two walls."""
    lines = tracing.lines
    is_reached = tracing.reached[lines.rooms[lines.tunnels[:, 0]]]
    mouths = lines.points[lines.tunnels[is_reached]]  # (tunnels, 2, 2)
    if not len(mouths):
        return maze
    # A tunnel of ours passes under one cell, where a picture's may pass under several.
    if maze.blocks is not None or lines.is_between_bridges[lines.tunnels[is_reached]].any():
        return None

    edges = {frozenset(pair): edge for edge, pair in enumerate(maze.layout.graph.edges.tolist())}
    _, columns = lattice.shape
    bridges = _cells_at(lattice, mouths.mean(axis=1))
    tunnels = []
    for (row, column), (width, height) in zip(bridges, np.ptp(mouths, axis=1), strict=True):
        bridge = row * columns + column
        step = columns if height >= width else 1
        sides = [edges.get(frozenset((bridge, other))) for other in (bridge - step, bridge + step)]
        if any(edge is None or edge in maze.opened for edge in sides):
            return None
        tunnels.append(sides)
    return replace(maze, tunnels=np.unique(np.array(tunnels), axis=0))
