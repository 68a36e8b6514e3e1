"""Step 7: a board of blocks that has its ends marked, with a rim or none."""

import numpy as np
from PIL import Image

from mazesmith.core.arrays import Floats
from mazesmith.core.pictures.bitmaps import border_pixels
from mazesmith.core.pictures.filters import band_means
from mazesmith.readers.pictures.mazes.lattice import Lattice
from mazesmith.readers.sketch import Markers

_SIDE = 800  # pixels, to which a larger picture is reduced
_SMALLEST_BLOCK = 5  # pixels
_FEWEST_BLOCKS = 3
_EDGE = 30  # grey levels from one pixel to the next. Less is noise.
_IN_STEP = 0.6  # of the edges, net, which lie where blocks meet
_CORE = 0.6  # of a block's side, which leaves out its blur and any line round it
_EVEN = 12  # grey levels: the mean distance of a core's pixels from its tone
_ONE_TONE = 0.2  # of the contrast, within which a block is plainly wall or floor
_LEAST_CONTRAST = 40  # grey levels
_COLOURED = 60  # grey levels by which a mark's channel exceeds the others
_MARKED = 0.2  # of a core


def read_board(picture: Image.Image, invert: bool) -> tuple[Lattice, Markers] | None:
    """Fit blocks of two tones, with one green and one red. Return None if they don't fit."""
    box = _within_margin(picture, invert)
    small = picture.crop(box)
    size = small.size
    small.thumbnail((_SIDE, _SIDE))
    red, green, blue = (np.asarray(channel, np.float32) for channel in small.split())
    marks = [
        own - np.maximum(other, blue) > _COLOURED for own, other in ((green, red), (red, green))
    ]
    if not all(mark.any() for mark in marks):
        return None
    grey = np.asarray(small.convert("L"), np.float32)
    rows, columns = _blocks_down(grey), _blocks_down(grey.T)
    if not rows or not columns:
        return None
    height, width = np.divide(grey.shape, (rows, columns))

    def in_cores(field: np.ndarray) -> Floats:
        by_row = band_means(field, (np.arange(rows) + 0.5) * height, _CORE * height)
        return band_means(by_row.T, (np.arange(columns) + 0.5) * width, _CORE * width).T

    starts, goals = (np.argwhere(in_cores(mark) > _MARKED).tolist() for mark in marks)
    if len(starts) != 1 or len(goals) != 1:
        return None
    is_plain = np.ones((rows, columns), np.bool_)
    is_plain[tuple(starts[0])] = is_plain[tuple(goals[0])] = False
    tones = in_cores(grey)
    spread = np.sqrt((in_cores(grey**2) - tones**2).clip(0))
    low, high = tones[is_plain].min(), tones[is_plain].max()
    is_between = np.minimum(tones - low, high - tones) > _ONE_TONE * (high - low)
    if high - low < _LEAST_CONTRAST or (is_plain & (is_between | (spread > _EVEN))).any():
        return None
    blocks = is_plain & ((tones < (low + high) / 2) != invert)
    pitch = np.divide(size, (columns, rows))
    markers = Markers(
        [(row, column) for row, column in starts], [(row, column) for row, column in goals]
    )
    return Lattice(blocks, np.array(box[:2], np.float64), pitch, float(pitch.min())), markers


def _within_margin(picture: Image.Image, invert: bool) -> tuple[int, int, int, int]:
    """Return the box within any blank margin, through which no way may go."""
    grey = picture.convert("L")
    rim = border_pixels(np.asarray(grey))
    paper = int(np.median(rim))
    is_margin = np.ptp(rim) < _EDGE and (paper > 127) != invert
    box = grey.point(lambda tone: abs(tone - paper) > _EDGE).getbbox() if is_margin else None
    return box or (0, 0, *picture.size)


def _blocks_down(grey: np.ndarray) -> int | None:
    """Return the fewest rows that the picture's edges keep in step with, or None."""
    changes = (np.abs(np.diff(grey, axis=0)) > _EDGE).sum(axis=1)
    in_step = np.fft.rfft(np.append(0, changes)).real[: len(grey) // _SMALLEST_BLOCK + 1]
    counts = np.flatnonzero(in_step > _IN_STEP * changes.sum())
    return next((int(count) for count in counts if count >= _FEWEST_BLOCKS), None)
