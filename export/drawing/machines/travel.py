"""Ordering strokes so that a pen travels little while it is lifted.

Stroke n has the ends 2n and 2n + 1, so `end ^ 1` is the other end of the same stroke. A tour lists
the end at which each stroke is begun, in the order of drawing. Places are complex numbers, x + iy.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Ints, offsets_of, spread
from mazesmith.core.geometry.strokes import Strokes

_BATCH = 1200  # strokes that are ordered together: the work grows with the square of this
_MOST_PASSES = 6  # of 2-opt over a batch: a bound on the time, since each gains less
_DECIMALS = 6  # of a mm: lengths are rounded, so that noise does not choose between equal ones

Places = NDArray[np.complexfloating[Any, Any]]


def in_short_order(strokes: Strokes) -> Strokes:
    """Reorder and reverse strokes to shorten the travel: nearest neighbour, then 2-opt."""
    if not len(strokes):
        return strokes
    first_points = strokes.offsets[:-1]
    last_points = strokes.offsets[1:] - 1
    end_points = np.column_stack((first_points, last_points)).ravel()
    places = np.round(strokes.points[end_points], _DECIMALS) @ (1, 1j)

    pen = complex(places.real.min(), places.imag.min())
    tours = []
    for batch in _batches(places[::2]):
        ends = np.column_stack((2 * batch, 2 * batch + 1)).ravel()
        rough_tour = _nearest_neighbour(places[ends], pen)
        tour = ends[_two_opt(places[ends], rough_tour)]
        tours.append(tour)
        pen = places[tour[-1] ^ 1]
    return _reorder(strokes, np.concatenate(tours))


def _batches(starts: Places) -> list[Ints]:
    """Group the strokes into patches of the page, by where they start, in serpentine order."""
    side = int(np.ceil(np.sqrt(len(starts) / _BATCH)))  # patches along each side of the page
    bands = np.array_split(np.argsort(starts.imag, kind="stable"), side)
    batches: list[Ints] = []
    for number, band in enumerate(bands):
        along = starts.real[band]
        if number % 2:
            along = -along
        batches += np.array_split(band[np.argsort(along, kind="stable")], side)
    return batches


def _nearest_neighbour(places: Places, pen: complex) -> Ints:
    """Return the tour that always goes on to the nearest end of a stroke that is not yet drawn."""
    penalties = np.zeros(len(places))  # infinite once a stroke is drawn
    tour = np.empty(len(places) // 2, np.int64)
    for step in range(len(tour)):
        end = np.argmin(np.round(np.abs(places - pen), _DECIMALS) + penalties)
        tour[step] = end
        penalties[[end, end ^ 1]] = np.inf
        pen = places[end ^ 1]
    return tour


def _two_opt(places: Places, tour: Ints) -> Ints:
    """Improve a tour in place: draw a run backwards wherever that shortens the hops around it."""
    for _ in range(_MOST_PASSES):
        has_improved = False
        for first in range(1, len(tour)):
            pen = places[tour[first - 1] ^ 1]
            begins = places[tour[first:]]
            lifts = places[tour[first:] ^ 1]
            # For each stroke at which the run might end: what is saved on the hop into the run,
            # and then on the hop out of it. There is no hop after the last stroke.
            saved = np.abs(begins[0] - pen) - np.abs(lifts - pen)
            saved[:-1] += np.abs(begins[1:] - lifts[:-1]) - np.abs(begins[1:] - begins[0])
            best = int(np.argmax(np.round(saved, _DECIMALS)))
            if saved[best] > 10**-_DECIMALS:
                run = slice(first, first + best + 1)
                tour[run] = tour[run][::-1] ^ 1
                has_improved = True
        if not has_improved:
            break
    return tour


def _reorder(strokes: Strokes, tour: Ints) -> Strokes:
    """Return the strokes in a tour's order, each running from the end at which it is begun."""
    order, first_end = np.divmod(tour, 2)
    counts = np.diff(strokes.offsets)[order]
    # From here on, each array has an entry for each point of the result.
    stroke, step = spread(counts)
    is_backwards = first_end[stroke] == 1
    step = np.where(is_backwards, counts[stroke] - 1 - step, step)
    source = strokes.offsets[order][stroke] + step
    # Drawn backwards, a segment arrives at its other end, and bends the other way.
    reversed_curvature = -np.roll(strokes.curvature, -1)
    curvature = np.where(is_backwards, reversed_curvature[source], strokes.curvature[source])
    return Strokes(strokes.points[source], curvature, offsets_of(counts))
