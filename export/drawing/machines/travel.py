"""Ordering strokes so that a pen travels little while it is lifted."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Ints, offsets_of, spread
from mazesmith.core.geometry.strokes import Strokes

_BATCH = 1200  # strokes that are ordered together: the work grows with the square of this
_PASSES = 6

Places = NDArray[np.complexfloating[Any, Any]]


def in_short_order(strokes: Strokes) -> Strokes:
    """Reorder and reverse strokes to shorten the travel: nearest neighbour, then 2-opt.

    Stroke n has the ends 2n and 2n + 1. A tour lists the end at which each stroke is begun.
    """
    if not len(strokes):
        return strokes
    tips = np.column_stack((strokes.offsets[:-1], strokes.offsets[1:] - 1)).ravel()
    ends = np.round(strokes.points[tips], 6) @ (1, 1j)
    tours, pen = [], complex(ends.real.min(), ends.imag.min())
    for batch in _batches(ends[::2]):
        own = (2 * batch[:, None] + (0, 1)).ravel()
        tours.append(own[_two_opt(ends[own], _nearest_first(ends[own], pen))])
        pen = ends[tours[-1][-1] ^ 1]
    return _along(strokes, np.concatenate(tours))


def _batches(places: Places) -> list[Ints]:
    """Group the strokes into patches of the page, in serpentine order."""
    side = int(np.ceil(np.sqrt(len(places) / _BATCH)))
    batches: list[Ints] = []
    for number, band in enumerate(np.array_split(np.argsort(places.imag, kind="stable"), side)):
        band = band[np.argsort(places.real[band] * (-1) ** number, kind="stable")]
        batches += np.array_split(band, side)
    return batches


def _nearest_first(ends: Places, pen: complex) -> Ints:
    done, tour = np.zeros(len(ends)), np.empty(len(ends) // 2, np.int64)
    for step in range(len(tour)):
        tour[step] = end = np.argmin(np.round(np.abs(ends - pen), 6) + done)
        done[[end, end ^ 1]], pen = np.inf, ends[end ^ 1]
    return tour


def _two_opt(ends: Places, tour: Ints) -> Ints:
    """2-opt: draw a run of strokes backwards wherever that shortens the two hops around it."""
    for _ in range(_PASSES):
        before = tour.copy()
        for first in range(1, len(tour)):
            pen = ends[tour[first - 1] ^ 1]
            begins, lifts = ends[tour[first:]], ends[tour[first:] ^ 1]
            saved = np.abs(begins[0] - pen) - np.abs(lifts - pen)
            saved[:-1] += np.abs(begins[1:] - lifts[:-1]) - np.abs(begins[1:] - begins[0])
            best = int(np.argmax(np.round(saved, 6)))
            if saved[best] > 1e-6:
                tour[first : first + best + 1] = tour[first : first + best + 1][::-1] ^ 1
        if np.array_equal(before, tour):
            break
    return tour


def _along(strokes: Strokes, tour: Ints) -> Strokes:
    counts = np.diff(strokes.offsets)[tour >> 1]
    stroke, step = spread(counts)
    backwards = (tour & 1)[stroke] == 1
    step = np.where(backwards, counts[stroke] - 1 - step, step)
    index = strokes.offsets[tour >> 1][stroke] + step
    # Drawn backwards, a segment arrives at its other end, and bends the other way.
    bends = np.where(backwards, -np.roll(strokes.curvature, -1)[index], strokes.curvature[index])
    return Strokes(strokes.points[index], bends, offsets_of(counts))
