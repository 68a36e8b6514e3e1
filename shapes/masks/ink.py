"""A shape as a raster of ink, whatever it was read from, and cleaning that raster up."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mazesmith.core.arrays import Flags, Floats, spread
from mazesmith.core.graph import pieces

# What a mask with no given size aims for, in cells.
_COVERED = 600
_STROKE_WIDTH = 3.2
_LARGEST_BOX = 12_000
_HAIRLINE_BOX = 4_000  # lines that must be widened anyway gain nothing from more cells
_DUST_SHARE = 0.002  # of the largest piece


@dataclass(frozen=True, eq=False)
class Ink:
    pixels: Flags  # (height, width), with no blank margin
    name: str  # for messages
    given_scale: float | None = None  # cells to a pixel, where the source says
    notes: tuple[str, ...] = ()
    is_lettering: bool = False
    letters: tuple[list[Floats], ...] = ()  # the contours of each, in reading order and in pixels
    region: Any = None  # polygons in pixels, if cells are to be cut exactly to them

    @property
    def size(self) -> Floats:
        return np.array(self.pixels.shape[::-1], np.float64)

    @cached_property
    def stroke(self) -> float:
        """The usual width of its lines, in pixels."""
        padded = np.pad(self.pixels, 1)
        perimeter = sum(np.count_nonzero(np.diff(padded, axis=axis)) for axis in (0, 1))
        return float(2 * np.count_nonzero(self.pixels) / perimeter)

    @cached_property
    def natural_scale(self) -> float:
        """Cells to a pixel, such that the shape is recognisable and its strokes hold passages."""
        if self.given_scale:
            return self.given_scale
        finest = math.sqrt(_LARGEST_BOX / self.pixels.size)
        if self.stroke * finest < 1 and not self.is_lettering:
            return math.sqrt(_HAIRLINE_BOX / self.pixels.size)
        area = np.count_nonzero(self.pixels)
        wanted = max(math.sqrt(_COVERED / area), _STROKE_WIDTH / self.stroke)
        return wanted if self.is_lettering else min(wanted, finest)

    @property
    def natural_size(self) -> tuple[float, float]:
        width, height = self.size * self.natural_scale
        return float(width), float(height)

    @cached_property
    def radius(self) -> float:
        """How far the ink reaches from the middle of the raster, in pixels."""
        height, width = self.pixels.shape
        rows = np.flatnonzero(self.pixels.any(axis=1))
        margin = np.minimum(self.pixels.argmax(axis=1), self.pixels[:, ::-1].argmax(axis=1))[rows]
        return float(np.hypot(width / 2 - margin, np.abs(rows + 0.5 - height / 2) + 0.5).max())

    @property
    def edge(self) -> Floats:
        """(n, 2): the middle of each side that a pixel of ink shares with a blank one."""
        padded = np.pad(self.pixels, 1)
        across, down = (np.argwhere(np.diff(padded, axis=axis))[:, ::-1] for axis in (1, 0))
        return np.vstack((across - (0, 0.5), down - (0.5, 0)))

    def coverage(self, middles: Floats, side: float) -> Floats:
        """The share of ink in the square of this side about each of the (n, 2) points."""
        summed = np.pad(self.pixels.cumsum(axis=0, dtype=np.int32).cumsum(axis=1), (1, 1))

        def ink_up_to(across: float, down: float) -> Floats:
            corner = np.clip(middles + np.array([across, down]) * side / 2, 0, self.size)
            (x, y), (right, lower) = corner.astype(np.int32).T, (corner % 1).T
            above = summed[y, x] * (1 - right) + summed[y, x + 1] * right
            below = summed[y + 1, x] * (1 - right) + summed[y + 1, x + 1] * right
            return np.asarray(above * (1 - lower) + below * lower)

        inside = ink_up_to(1, 1) - ink_up_to(-1, 1) - ink_up_to(1, -1) + ink_up_to(-1, -1)
        return np.round(inside / side**2, 6)


def cropped(pixels: Flags) -> Flags:
    rows, columns = np.flatnonzero(pixels.any(axis=1)), np.flatnonzero(pixels.any(axis=0))
    return pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def without_dust(pixels: Flags) -> tuple[Flags, int]:
    """Remove stray specks, which would spoil cropping. Returns the pixels and the speck count.

    It works on runs of pixels, which are far fewer than the pixels.
    """
    padded = np.pad(pixels, ((0, 0), (1, 1)))
    flat, stride = padded.ravel(), padded.shape[1]
    changes = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    starts, ends = changes[0::2], changes[1::2]
    # Runs in the next row that touch each run, corners included.
    first = np.searchsorted(ends, starts + stride)
    last = np.searchsorted(starts, ends + stride, side="right")
    run, step = spread(last - first)
    piece = pieces(len(starts), np.column_stack((run, first[run] + step)))
    areas = np.bincount(piece, ends - starts)
    is_dust = areas < _DUST_SHARE * areas.max()
    dusty = is_dust[piece]
    run, step = spread((ends - starts)[dusty])
    flat[starts[dusty][run] + step] = False
    return flat.reshape(padded.shape)[:, 1:-1], int(is_dust.sum())
