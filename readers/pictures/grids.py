"""Making a maze of the grid that a picture shows."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.squares import WallGrid
from mazesmith.core.graph import pieces
from mazesmith.core.maze import Maze
from mazesmith.core.pictures.source import Source
from mazesmith.readers.pictures.lattice import Lattice, lattice_of, trimmed, usual_run
from mazesmith.readers.puzzle import Position, Puzzle
from mazesmith.readers.sketch import GAP, Markers, block_puzzle, thin_puzzle

if TYPE_CHECKING:
    from mazesmith.readers.pictures.floor import Floor
    from mazesmith.readers.pictures.tracing import Tracing

_TINY = 4  # pixels across a passage, which leave no room for a faint wall beside JPEG's noise


def crisp_grid(picture: Image.Image, invert: bool, name: str) -> Puzzle | None:
    """The quick way, for two tones and nothing but the maze. It alone reads a pixel to a block."""
    grey = np.asarray(picture.convert("L"))
    grey = ~grey if invert else grey
    red, green, blue = (np.asarray(it, np.int16) for it in picture.split())
    is_coloured = np.maximum(np.abs(red - green), np.abs(green - blue)) > 90
    has_marks = 0 < is_coloured.mean() < 0.25  # or a trail, on walls of grey or black
    tones = grey[~is_coloured] if has_marks else grey
    low, high = int(tones.min()), int(tones.max())
    ink = (grey < (low + high) / 2) & ~(is_coloured & has_marks)
    inner = trimmed(ink)[0]
    wall, passage = (min(usual_run(it), usual_run(it.T)) for it in (inner, ~inner))
    palest = low + (0.7 if passage <= _TINY else 0.9) * (high - low)
    is_soft = ((tones > low + 0.3 * (high - low)) & (tones < palest)).any()
    if is_soft or high - low < 40 or (has_marks and passage > _TINY):
        return None
    # Any picture is a grid of one pixel to a block, so its walls and passages must be as narrow.
    may_be_blocks = min(wall, passage) > 1.2 or (
        max(wall, passage) < 2.5 and not _repeats_lines(inner)
    )
    if not (lattice := lattice_of(ink, may_be_blocks)):
        return None
    spots = (
        np.argwhere(is_coloured & (it > 90))[:, ::-1] + 0.5 for it in (green - red, red - green)
    )
    starts, goals = ({*_positions(lattice, it[:100])} if has_marks else set() for it in spots)
    markers = Markers([*starts], [*goals]) if len(starts) == len(goals) == 1 else Markers()
    puzzle = _puzzle(picture, lattice, markers, name)
    return puzzle.noted(
        *["The start is the green mark, and the goal the red."] * len(markers.starts)
    )


def _repeats_lines(ink: Flags) -> bool:
    """Whether many rows and columns are doubled, as in a picture enlarged by less than two."""
    shares = [
        (lines[1:] == lines[:-1]).all(axis=1).mean() for lines in (ink, ink.T) if len(lines) > 12
    ]
    return len(shares) == 2 and min(shares) > 0.15 and ink.mean() > 0.4


def traced_grid(picture: Image.Image, tracing: "Tracing", name: str) -> Puzzle | None:
    floor, lines = tracing.floor, tracing.lines
    # All that the ends don't lead to may be the body of a hollow wall.
    lattice = _blocks(floor) if floor.scan.wall > 0.55 * floor.passage else None
    lattice = lattice or lattice_of(floor.all_but(tracing.reached), False, floor.passage)
    is_doubtful = not lattice
    if not (lattice := lattice or lattice_of(floor.walls, False, floor.passage) or _blocks(floor)):
        return None
    ends = (tracing.start, tracing.goal)
    cells = _positions(lattice, np.array([it.at for it in ends]) + 0.5)
    if cells[0] == cells[1] or (
        not isinstance(lattice.found, WallGrid) and any(lattice.found[it] for it in cells)
    ):
        return None
    tunnels = lines.points[lines.tunnels[tracing.reached[lines.halls[lines.tunnels[:, 0]]]]]
    bridges = np.array(_positions(lattice, tunnels.mean(axis=1) + 0.5)).reshape(-1, 2)
    corner = floor.to_picture(lattice.corner - 0.5) + 0.5
    lattice = Lattice(
        lattice.found,
        corner,
        lattice.pitch / floor.scan.scale,
        lattice.passage / floor.scan.scale[0],
    )
    markers = Markers() if tracing.is_guessed else Markers(cells[:1], cells[1:])
    puzzle = _puzzle(picture, lattice, markers, name).noted(*tracing.notes)
    if is_doubtful and not is_whole(puzzle):
        return None
    if len(tunnels) and isinstance(puzzle.subject, Maze):
        steps = np.eye(2, dtype=np.int32)[np.ptp(tunnels, axis=1).argmin(axis=1)]
        if not (woven := _with_tunnels(puzzle.subject, lattice.shape, bridges, steps)):
            return None
        puzzle = replace(puzzle, subject=woven)
    if tracing.is_guessed:
        return puzzle
    first, second = (GAP if it.what == "a door" else it.what for it in ends)
    return replace(puzzle, guesses=(first, second))


def _blocks(floor: "Floor") -> Lattice | None:
    """Any picture fits blocks that are small enough, so they must be near a passage in size."""
    lattice = lattice_of(floor.even_walls, True)
    is_blocks = lattice and not isinstance(lattice.found, WallGrid)
    return lattice if lattice and is_blocks and lattice.passage > 0.28 * floor.passage else None


def is_whole(grid: Puzzle) -> bool:
    """Hollow walls also fit a grid, a finer one, in which many cells are shut off."""
    assert isinstance(grid.subject, Maze)
    maze = grid.subject
    largest = np.bincount(pieces(maze.cells, maze.passages)).max()
    return bool(maze.blocks is not None or largest > 0.85 * maze.cells)


def _positions(lattice: Lattice, points: Floats) -> list[Position]:
    cells = np.floor((points - lattice.corner) / lattice.pitch).astype(np.int64)[:, ::-1]
    return [(row, column) for row, column in cells.clip(0, np.subtract(lattice.shape, 1)).tolist()]


def _puzzle(picture: Image.Image, lattice: Lattice, markers: Markers, name: str) -> Puzzle:
    (rows, columns), (x, y), (across, down) = lattice.shape, lattice.corner, lattice.pitch
    if isinstance(lattice.found, WallGrid):
        puzzle = thin_puzzle(lattice.found, np.ones((rows, columns), np.bool_), markers, name)
        kind = "cells with thin walls"
    else:
        puzzle, kind = block_puzzle(lattice.found, markers, name), "blocks"
    source = Source(picture, np.array([[across, 0, x], [0, down, y], [0, 0, 1]]), lattice.passage)
    return replace(puzzle, source=source).noted_first(
        f"Read the picture as {columns}x{rows} {kind}."
    )


def _with_tunnels(maze: Maze, shape: tuple[int, ...], bridges: Ints, steps: Ints) -> Maze | None:
    """`steps` lead from each bridge's row and column to one end of the tunnel under it."""
    before, under, after = ((bridges + it * steps) @ (shape[1], 1) for it in (-1, 0, 1))
    edges = {frozenset(it): edge for edge, it in enumerate(maze.layout.graph.edges.tolist())}
    shut = {pair: edge for pair, edge in edges.items() if edge not in maze.opened}
    pairs = np.column_stack((before, under, under, after)).reshape(-1, 2).tolist()
    tunnels = [shut.get(frozenset(it)) for it in pairs]
    if None in tunnels or maze.blocks is not None:
        return None
    return replace(maze, tunnels=np.unique(np.reshape(np.array(tunnels), (-1, 2)), axis=0))
