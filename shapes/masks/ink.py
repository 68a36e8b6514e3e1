"""A shape as a raster of ink, whatever it was read from, and cleaning that raster up."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints, spread
from mazesmith.core.graph import pieces

# What a mask with no given size aims for, in cells.
_USUAL_CELLS = 600  # under the ink: enough to show a shape
_USUAL_STROKE = 3.2  # across a line, so that passages can branch in it
_LARGEST_BOX = 12_000  # in the box about the ink, however fine its lines
_HAIRLINE_BOX = 4_000  # lines that must be widened anyway gain nothing from more cells

_DUST_SHARE = 0.002  # of the area of the largest piece. A smaller piece is a speck.


@dataclass(frozen=True, eq=False)
class Ink:
    """A shape as pixels, with what is known of where it came from."""

    pixels: Flags  # (height, width), with no blank margin
    name: str  # for messages
    given_scale: float | None = None  # cells to a pixel, where the source says
    notes: tuple[str, ...] = ()
    is_lettering: bool = False
    letters: tuple[list[Floats], ...] = ()  # the contours of each, in reading order and in pixels
    region: Any = None  # polygons in pixels, if cells are to be cut exactly to them
    # In a font of cells, each letter's rows and columns, in the order that the way passes them.
    spelling: tuple[Ints, ...] = ()

    @property
    def is_a_grid(self) -> bool:
        """Whether each pixel was meant as one cell, as in a text grid."""
        return self.given_scale == 1

    @property
    def size(self) -> Floats:
        """Its width and height, in pixels."""
        return np.array(self.pixels.shape[::-1], np.float64)

    @cached_property
    def stroke(self) -> float:
        """The usual width of its lines, in pixels."""
        return stroke_width(self.pixels)

    @cached_property
    def natural_scale(self) -> float:
        """Cells to a pixel, such that the shape is recognisable and its strokes hold passages."""
        if self.given_scale:
            return self.given_scale
        finest = math.sqrt(_LARGEST_BOX / self.pixels.size)
        if self.stroke * finest < 1 and not self.is_lettering:
            return math.sqrt(_HAIRLINE_BOX / self.pixels.size)
        area = np.count_nonzero(self.pixels)
        wanted = max(math.sqrt(_USUAL_CELLS / area), _USUAL_STROKE / self.stroke)
        return wanted if self.is_lettering else min(wanted, finest)

    @property
    def natural_size(self) -> tuple[float, float]:
        """Its width and height at the natural scale, in cells."""
        width, height = self.size * self.natural_scale
        return float(width), float(height)

    @cached_property
    def radius(self) -> float:
        """How far the ink reaches from the middle of the raster, in pixels."""
        height, width = self.pixels.shape
        rows = np.flatnonzero(self.pixels.any(axis=1))
        left_margins = self.pixels.argmax(axis=1)[rows]
        right_margins = self.pixels[:, ::-1].argmax(axis=1)[rows]
        across = width / 2 - np.minimum(left_margins, right_margins)
        down = np.abs(rows + 0.5 - height / 2) + 0.5
        return float(np.hypot(across, down).max())

    @property
    def edge(self) -> Floats:
        """The middle of each side that a pixel of ink shares with a blank one, as (n, 2)."""
        padded = np.pad(self.pixels, 1)
        upright_sides = np.argwhere(np.diff(padded, axis=1))[:, ::-1] - (0, 0.5)
        flat_sides = np.argwhere(np.diff(padded, axis=0))[:, ::-1] - (0.5, 0)
        return np.vstack((upright_sides, flat_sides))

    @cached_property
    def _summed(self) -> Ints:
        return np.pad(self.pixels.cumsum(axis=0, dtype=np.int32).cumsum(axis=1), (1, 1))

    def coverage(self, middles: Floats, side: float) -> Floats:
        """Return the share of ink in the square of this side about each of the (n, 2) points.

        It is read from a summed-area table, with bilinear interpolation between pixels.
        """
        summed = self._summed

        def ink_up_to(across: float, down: float) -> Floats:
            """Return the ink above and to the left of one corner of each square."""
            corner = np.clip(middles + np.array([across, down]) * side / 2, 0, self.size)
            x, y = corner.astype(np.int32).T
            x_rest, y_rest = (corner % 1).T
            above = summed[y, x] * (1 - x_rest) + summed[y, x + 1] * x_rest
            below = summed[y + 1, x] * (1 - x_rest) + summed[y + 1, x + 1] * x_rest
            return np.asarray(above * (1 - y_rest) + below * y_rest)

        inside = ink_up_to(1, 1) - ink_up_to(-1, 1) - ink_up_to(1, -1) + ink_up_to(-1, -1)
        return np.round(inside / side**2, 6)


def stroke_width(pixels: Flags) -> float:
    """Return the usual width of the ink's lines, in pixels: twice its area over its perimeter."""
    padded = np.pad(pixels, 1)
    perimeter = sum(np.count_nonzero(np.diff(padded, axis=axis)) for axis in (0, 1))
    return float(2 * np.count_nonzero(pixels) / perimeter)


def ink_box(pixels: Flags) -> tuple[int, int, int, int]:
    """Return the left, top, right and bottom of the box about the ink, as Pillow gives boxes."""
    columns = np.flatnonzero(pixels.any(axis=0))
    rows = np.flatnonzero(pixels.any(axis=1))
    return int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1


def cropped(pixels: Flags) -> Flags:
    """Cut off the blank margin."""
    left, top, right, bottom = ink_box(pixels)
    return pixels[top:bottom, left:right]


def without_dust(pixels: Flags, share: float = _DUST_SHARE) -> tuple[Flags, int]:
    """Remove stray specks, which would spoil cropping. Return the pixels and the speck count.

    It finds the connected pieces from runs of pixels, which are far fewer than the pixels. That
    also saves importing SciPy.
    """
    # The rows are laid end to end, with blanks between them so that no run goes on to the next.
    padded = np.pad(pixels, ((0, 0), (1, 1)))
    row_length = padded.shape[1]
    flat = padded.ravel()
    changes = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    starts, ends = changes[0::2], changes[1::2]
    lengths = ends - starts

    # Runs in the next row that touch each run, corners included.
    first_below = np.searchsorted(ends, starts + row_length)
    beyond_last = np.searchsorted(starts, ends + row_length, side="right")
    run, step = spread(beyond_last - first_below)
    piece_of_run = pieces(len(starts), np.column_stack((run, first_below[run] + step)))

    areas = np.bincount(piece_of_run, lengths)
    is_speck = areas < share * areas.max()
    in_speck = is_speck[piece_of_run]
    run, step = spread(lengths[in_speck])
    flat[starts[in_speck][run] + step] = False
    return flat.reshape(padded.shape)[:, 1:-1], int(is_speck.sum())
