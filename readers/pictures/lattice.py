"""Fitting a grid to a picture's ink, and reading blocks or thin walls from it."""

import numpy as np

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.geometry.squares import WallGrid
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.sketch import Markers, block_puzzle, thin_puzzle

UNCLEAR = (0.3, 0.7)  # a patch with a share of ink between these is neither wall nor floor


def read_lattice(ink: Flags, name: str) -> Puzzle | None:
    wall, passage = usual_run(ink), usual_run(~ink)
    size = min(wall, passage)
    is_even = abs(wall - passage) <= max(0.25 * max(wall, passage), 1.0 if size >= 3 else 0.0)
    if not is_even and wall < passage and (walls := _thin_walls(ink, wall, passage)):
        present = np.ones((len(walls.upright), walls.across.shape[1]), np.bool_)
        note = f"Read the picture as {present.shape[1]}x{len(present)} cells with thin walls."
        return thin_puzzle(walls, present, Markers(), name).noted_first(note)
    # Any picture can be read as one block to a pixel, so do that only if walls and passages
    # are both a pixel or two wide.
    if size > 1.2 or (max(wall, passage) < 2.5 and not _repeats_lines(ink)):
        blocks = ink if size <= 1.2 else _blocks(ink, (wall + passage) / 2 if is_even else size)
        if blocks is not None and (is_even or wall < passage or size <= 1.2):
            note = f"Read the picture as {blocks.shape[1]}x{len(blocks)} blocks."
            return block_puzzle(blocks, Markers(), name).noted_first(note)
    return None


def _repeats_lines(ink: Flags) -> bool:
    """Whether many rows and columns are doubled, as in a picture enlarged by less than two."""
    shares = [
        (lines[1:] == lines[:-1]).all(axis=1).mean() for lines in (ink, ink.T) if len(lines) > 12
    ]
    return len(shares) == 2 and min(shares) > 0.15 and ink.mean() > 0.4


def _step_count(changes: Floats, span: float, pitch: float) -> int:
    """The number of steps, about `pitch` apart, that best lines up with where the ink changes."""
    at = np.flatnonzero(changes)
    counts = np.arange(max(1, int(span / pitch * 0.78)), int(span / pitch * 1.28) + 2)
    fits = [abs(changes[at] @ np.exp(2j * np.pi * at * count / span)) for count in counts.tolist()]
    return int(counts[np.argmax(fits)])


def _ink_shares(ink: Flags, ys: Floats, height: float, xs: Floats, width: float) -> Floats:
    """The share of ink in a patch of this size about each of the rows and columns."""
    shares = ink.astype(np.float32)
    for middles, size in ((ys, height), (xs, width)):
        low = np.clip(np.floor(middles - size / 2 + 0.5), 0, len(shares) - 1).astype(np.int64)
        high = np.clip(np.floor(middles + size / 2 + 0.5), low + 1, len(shares)).astype(np.int64)
        sums = np.pad(shares.cumsum(axis=0), ((1, 0), (0, 0)))
        shares = ((sums[high] - sums[low]) / (high - low)[:, None]).T
    return shares


def _is_clear(shares: Floats) -> bool:
    return not ((shares > UNCLEAR[0]) & (shares < UNCLEAR[1])).any()


def _blocks(ink: Flags, size: float) -> Flags | None:
    middles = []
    for lines in (ink, ink.T):
        count = _step_count((lines[1:] != lines[:-1]).sum(axis=1), len(lines), size)
        middles.append((np.arange(count) + 0.5) * len(lines) / count)
    shares = _ink_shares(ink, middles[0], 0.6 * size, middles[1], 0.6 * size)
    return shares > 0.5 if _is_clear(shares) else None


def _thin_walls(ink: Flags, wall: float, passage: float) -> WallGrid | None:
    lines, middles = [], []
    for pixels in (ink, ink.T):
        span = len(pixels) - wall
        count = _step_count((pixels[:-1] & ~pixels[1:]).sum(axis=1), max(span, 1), wall + passage)
        lines.append(wall / 2 + np.arange(count + 1) * span / count)
        middles.append((lines[-1][1:] + lines[-1][:-1]) / 2)
    # A wall may lie a pixel to either side of where the lattice has it.
    shifts = (-1, 0, 1) if passage >= 4 else (0,)
    stretch = 0.7 * passage
    across, upright = (
        np.max([_ink_shares(pixels, at + shift, 1, along, stretch) for shift in shifts], axis=0)
        for pixels, at, along in ((ink, lines[0], middles[1]), (ink.T, lines[1], middles[0]))
    )
    floors = _ink_shares(ink, middles[0], stretch, middles[1], stretch)
    border = np.concatenate((across[[0, -1]].ravel(), upright[[0, -1]].ravel()))
    is_clear = _is_clear(across) and _is_clear(upright)
    if not is_clear or np.sum(floors > 0.1) > 4 or border.mean() < 0.45:
        return None
    return WallGrid(across > 0.5, upright.T > 0.5)


def usual_run(pixels: Flags, ways: int = 2) -> float:
    """The shortest common run length of set pixels, which measures a wall or a passage.

    Runs are taken along the rows, and if `ways` is 2 down the columns too.
    """
    runs = []
    for lines in (pixels, pixels.T)[:ways]:
        flat = np.pad(lines[:: max(1, len(lines) // 400)], ((0, 0), (1, 1))).ravel()
        runs.append(np.diff(np.flatnonzero(flat[1:] != flat[:-1]))[::2])
    lengths = np.concatenate(runs)
    if not len(lengths):
        return 1.0
    short = float(np.percentile(lengths, 12, method="lower"))
    slack = max(1 if short > 2 else 0, 0.15 * short)
    return float(lengths[np.abs(lengths - short) <= slack].mean())
