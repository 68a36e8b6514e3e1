"""The classical labyrinth, as it is drawn from a seed: a cross, with a dot in each quarter.

The seed is a square whose top runs along y = 0, with its corners at the dots. Above it the circuits
are half circles. Below, they wind about the dots, and cross each quarter of the seed.
"""

import cmath
import math

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.shapes.labyrinths.lane import Lane, Side
from mazesmith.shapes.regroup import regrouped

_QUARTER = math.pi / 2
_TOP = 0.5  # the centre of the half circles, just right of the cross
FEWEST_CIRCUITS = 3
STEP = 4  # circuits that each further angle in the seed adds


def width_of(circuits: int) -> float:
    """Return the width, in cell sizes."""
    return 2 * circuits + 1


def classical(circuits: int) -> Layout:
    """Lay out 3, 7, 11 or more circuits, entered from below."""
    half = (circuits + 1) // STEP  # the seed's side
    lane = Lane(complex(-1, 2 * half), complex(0, 2 * half))
    _cross_a_quarter(lane, complex(-half, 2 * half), half)
    while True:
        _to_the_top(lane, half)
        if abs(lane.middle - _TOP) < 0.25:
            break
        lane.turn(_TOP, math.pi if lane.middle.real < _TOP else -math.pi)
        _from_the_top(lane, half)
    left, right = lane.gates[-1]
    tip = _TOP - 0.5j
    layout = lane.ended_in([Side(left, tip, _TOP), Side(tip, right, _TOP)], _TOP)
    becomes = np.arange(layout.cells)
    becomes[-2] = becomes[-1]  # as the half circle alone has no room for a mark
    return regrouped(layout, becomes)


def _to_the_top(lane: Lane, half: int) -> None:
    """From the edge of the seed, go up to y = 0, unless the lane is there already."""
    dot = math.copysign(half, lane.middle.real)
    if lane.middle.imag > 2 * half - 0.25:  # it leaves by the bottom
        _turn_a_quarter(lane, complex(dot, 2 * half))
    if lane.middle.imag > 0.25:
        _turn_a_quarter(lane, dot)


def _from_the_top(lane: Lane, half: int) -> None:
    """From y = 0, go down to the seed, and through one of its quarters."""
    dot = math.copysign(half, lane.middle.real)
    if abs(lane.middle.real) > half:
        _turn_a_quarter(lane, dot)
    if lane.middle.imag > 2 * half:
        _turn_a_quarter(lane, complex(dot, 2 * half))
    _cross_a_quarter(lane, complex(dot, 0 if lane.middle.imag < half else 2 * half), half)


def _way_round(lane: Lane, about: complex) -> float:
    """Return the quarter turn about a point that takes the lane forward."""
    left, right = lane.gates[-1]
    return _QUARTER if abs(right - about) < abs(left - about) else -_QUARTER


def _turn_a_quarter(lane: Lane, about: complex) -> None:
    lane.turn(about, _way_round(lane, about))


def _cross_a_quarter(lane: Lane, dot: complex, half: int) -> None:
    """Turn about a dot within the seed. The lane that is furthest from it follows the cross."""
    if abs(lane.middle - dot) < half - 1:
        _turn_a_quarter(lane, dot)
        return
    angle = _way_round(lane, dot)
    count = 2 * math.ceil(half * 0.7)
    start = (lane.middle - dot) / abs(lane.middle - dot)
    for step in range(1, count + 1):
        ray = start * cmath.exp(1j * angle * step / count)
        inner = dot + (half - 1) * ray
        outer = dot + half * ray / max(abs(ray.real), abs(ray.imag))
        centre = (lane.middle + (inner + outer) / 2) / 2
        if angle > 0:
            lane.add(outer, inner, centre, (None, dot))
        else:
            lane.add(inner, outer, centre, (dot, None))
