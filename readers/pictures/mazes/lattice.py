"""Step 7: fitting a grid of blocks or of thin walls, where one explains all that a picture shows.

The grid's pitch and phase come from the Fourier transform of where the walls' edges lie, along each
axis. A grid fits only if every block or wall of it is plainly there or plainly not.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.squares import WallGrid
from mazesmith.core.pictures.filters import band_means, usual_run

_MOST_STRETCH = 2  # times as wide as high, or the reverse: a longer cell is a misfit

# Blocks.
ONE_PIXEL = 1.2  # pixels: a usual run up to this means a pixel to a block
_ALIKE = 0.25  # of the wider: a wall and a passage that differ by no more are blocks of one size
_ROUNDED_WIDTH = 3  # pixels: from this width, a difference of one may be only rounding
_FEWEST_BLOCKS = 0.78  # of the count that their rough size gives: the search starts here
_MOST_BLOCKS = 1.28  # of that count: it ends here, well short of twice as many
_BLOCK_CORE = 0.6  # of a block's side that is looked at, which leaves out its blurred edges
_EMPTY_BLOCK = 0.2  # of that core: with no more ink, a block is plainly floor
_FULL_BLOCK = 0.8  # of that core: with no less ink, a block is plainly wall

# Thin walls.
_OVERSAMPLING = 64  # times the picture's length, so that the pitch holds from end to end
_THINNEST_WALL = 0.5  # pixels by which the pitch is more than a passage
_WIDEST_PITCH = 5  # passages
_STRONG_PEAK = 0.75  # of the strongest: a weaker peak of the spectrum is not tried
_MOST_PEAKS = 8  # that are tried along each axis, for speed
_MOST_GRIDS = 4  # pairs of them that are tried, for speed
_FLOOR_WIDTH = (0.65, 2)  # passages: a peak that gives another width is a harmonic
_FLOOR_INK = 0.15  # of the middle of a cell: with more ink, the grid runs through a wall
_OPEN_MIDDLE = 0.45  # of a floor's width: an opening is clear over this, though posts may narrow it
_ALL = 0.999  # of a band of pixels: all of it, but for rounding
_NONE = 0.001  # none of it, likewise
_OUTER_WALL = 0.6  # of the border: with less standing, the grid has missed the outer wall


class Lattice(NamedTuple):
    """A grid that fits a picture. Lengths are in pixels."""

    found: Flags | WallGrid  # (rows, columns) blocks, or thin walls
    corner: Floats  # of the first cell, from the picture's own corner
    pitch: Floats  # from one cell to the next, across and down
    passage: float  # its clear width

    @property
    def shape(self) -> tuple[int, ...]:
        """The numbers of rows and of columns."""
        if isinstance(self.found, WallGrid):
            return len(self.found.upright), self.found.across.shape[1]
        return self.found.shape


class _Widths(NamedTuple):
    """The usual widths along one axis, in pixels."""

    wall: float
    passage: float

    @classmethod
    def along_rows(cls, solid: Flags) -> "_Widths":
        # Only a gap with a wall on either hand counts, unlike the slivers beside a ragged border.
        wall_before = np.logical_or.accumulate(solid, axis=1)
        wall_after = np.logical_or.accumulate(solid[:, ::-1], axis=1)[:, ::-1]
        return cls(usual_run(solid), usual_run(~solid & wall_before & wall_after))

    @property
    def are_alike(self) -> bool:
        slack = _ALIKE * max(self)
        if min(self) >= _ROUNDED_WIDTH:
            slack = max(slack, 1.0)
        return abs(self.wall - self.passage) <= slack

    @property
    def block(self) -> float:
        """The rough size of a block, if the maze is made of them."""
        return (self.wall + self.passage) / 2 if self.are_alike else min(self)


class _Bands(NamedTuple):
    """The columns of cells, or the rows."""

    middles: Floats
    pitch: float
    width: float  # of the floor


def fit_lattice(solid: Flags, may_be_blocks: bool, passage: float = 0.0) -> Lattice | None:
    """Fit a grid to an area of walls, or return None. `passage` is its width, if that is known."""
    if not solid.any():
        return None
    solid, corner = trimmed(solid)
    across = _Widths.along_rows(solid)
    down = _Widths.along_rows(solid.T)
    if may_be_blocks and across.are_alike and down.are_alike:
        lattice = _fit_blocks(solid, across.block, down.block)
    else:
        lattice = _fit_thin_walls(solid, passage or min(across.passage, down.passage))
        if not lattice and may_be_blocks:
            block = min(across.block, down.block)
            lattice = _fit_blocks(solid, block, block)
    return lattice._replace(corner=lattice.corner + corner) if lattice else None


def trimmed(solid: Flags) -> tuple[Flags, Floats]:
    """Cut off the blank margin, unless walls reach the edge both ways. Also return the corner."""
    reaches_edges = solid[[0, -1]].any() and solid[:, [0, -1]].any()
    if reaches_edges or not solid.any():
        return solid, np.zeros(2)
    top, bottom = np.flatnonzero(solid.any(axis=1))[[0, -1]]
    left, right = np.flatnonzero(solid.any(axis=0))[[0, -1]]
    return solid[top : bottom + 1, left : right + 1], np.array([left, top], np.float64)


def _fit_blocks(solid: Flags, width: float, height: float) -> Lattice | None:
    """Fit a grid of blocks of roughly this width and height."""
    if max(width, height) <= ONE_PIXEL:
        return Lattice(solid, np.zeros(2), np.ones(2), 1)
    columns = _rows_of_blocks(solid.T, width)
    rows = _rows_of_blocks(solid, height)
    by_column = band_means(solid.T, columns.middles, _BLOCK_CORE * columns.pitch)
    ink = band_means(by_column.T, rows.middles, _BLOCK_CORE * rows.pitch)
    is_unclear = (ink > _EMPTY_BLOCK) & (ink < _FULL_BLOCK)
    if is_unclear.any() or not _are_squarish(columns, rows):
        return None
    pitch = np.array([columns.pitch, rows.pitch])
    return Lattice(ink > 0.5, np.zeros(2), pitch, min(columns.pitch, rows.pitch))


def _rows_of_blocks(solid: Flags, height: float) -> _Bands:
    """Divide an area into the whole number of rows that its edges keep best in step with."""
    length = len(solid)
    changes = (solid[1:] != solid[:-1]).sum(axis=1)
    edges = np.flatnonzero(changes)
    rough = length / height
    counts = np.arange(max(1, int(rough * _FEWEST_BLOCKS)), int(rough * _MOST_BLOCKS) + 2)
    amplitudes = [
        abs(changes[edges] @ np.exp(2j * np.pi * edges * count / length)) for count in counts
    ]
    best = counts[np.argmax(amplitudes)]
    pitch = length / best
    return _Bands((np.arange(best) + 0.5) * pitch, pitch, pitch)


def _are_squarish(columns: _Bands, rows: _Bands) -> bool:
    return 1 / _MOST_STRETCH < columns.pitch / rows.pitch < _MOST_STRETCH


def _fit_thin_walls(solid: Flags, passage: float) -> Lattice | None:
    """Fit a grid of cells with thin walls. Those with the squarest cells are tried first."""

    def stretch(grid: tuple[_Bands, _Bands]) -> float:
        # It is rounded, so that among grids that are about as square the strongest comes first.
        columns, rows = grid
        return float(round(abs(np.log(columns.pitch / rows.pitch)), 1))

    grids = product(_likely_columns(solid, passage), _likely_columns(solid.T, passage))
    for columns, rows in sorted(grids, key=stretch)[:_MOST_GRIDS]:
        if walls := _read_walls(solid, columns, rows):
            pitch = np.array([columns.pitch, rows.pitch])
            corner = (columns.middles[0], rows.middles[0]) - pitch / 2
            return Lattice(walls, corner, pitch, min(columns.width, rows.width))
    return None


def _likely_columns(solid: Flags, passage: float) -> Iterator[_Bands]:
    """Yield the ways to divide an area into columns, the best first.

    Along the rows, floors begin at even steps and end at even steps. A peak in the spectra of those
    places gives the pitch, and its two phases give the floor's left and right.
    """
    steps = np.diff(np.pad(solid, ((0, 0), (1, 1)), "edge").view(np.int8), axis=1)
    length = 1 << (_OVERSAMPLING * steps.shape[1]).bit_length()
    begins = np.fft.rfft((steps == -1).sum(axis=0), length)
    ends = np.fft.rfft((steps == 1).sum(axis=0), length)
    pitches = length / np.arange(len(begins)).clip(1)
    amplitudes = np.abs(begins) + np.abs(ends)
    amplitudes[(pitches < passage + _THINNEST_WALL) | (pitches > _WIDEST_PITCH * passage)] = 0
    is_peak = (amplitudes >= np.roll(amplitudes, 1)) & (amplitudes > np.roll(amplitudes, -1))
    is_peak &= amplitudes > _STRONG_PEAK * amplitudes.max()
    peaks = sorted(np.flatnonzero(is_peak).tolist(), key=lambda peak: -amplitudes[peak])

    narrowest, widest = _FLOOR_WIDTH
    for peak in peaks[:_MOST_PEAKS]:
        pitch = pitches[peak]
        left, right = -np.angle([begins[peak], ends[peak]]) / (2 * np.pi) * pitch
        width = (right - left) % pitch
        middles = np.arange((left + width / 2) % pitch, solid.shape[1], pitch)
        if len(middles) > 1 and narrowest < width / passage < widest:
            yield _Bands(middles, pitch, width)


def _read_walls(solid: Flags, columns: _Bands, rows: _Bands) -> WallGrid | None:
    """Read which walls of a grid stand. Return None if the grid does not explain the area."""
    by_row = band_means(solid, rows.middles, rows.width / 2)
    ink_in_cells = band_means(by_row.T, columns.middles, columns.width / 2)
    if ink_in_cells.max() > _FLOOR_INK or not _are_squarish(columns, rows):
        return None
    upright = _upright_walls(solid, columns, rows)
    across = _upright_walls(solid.T, rows, columns)
    if upright is None or across is None:
        return None
    border = np.append(upright[:, [0, -1]], across[:, [0, -1]])
    return WallGrid(across.T, upright) if border.mean() > _OUTER_WALL else None


def _upright_walls(solid: Flags, columns: _Bands, rows: _Bands) -> Flags | None:
    """Return which upright walls stand, (rows, columns + 1), or None if any is in doubt.

    Each must bar the whole of its row, or leave the middle of it clear.
    """
    stops: Ints = np.r_[0, columns.middles, solid.shape[1]].astype(np.int64)
    ink_before = np.pad(solid.cumsum(axis=1, dtype=np.int32), ((0, 0), (1, 0)))[:, stops]
    is_barred = np.diff(ink_before, axis=1) > 0  # for each row of pixels, from middle to middle
    stands = band_means(is_barred, rows.middles, rows.width) > _ALL
    is_open = band_means(is_barred, rows.middles, _OPEN_MIDDLE * rows.width) < _NONE
    return stands if (stands | is_open).all() else None
