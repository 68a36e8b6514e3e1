"""Round labyrinths in quadrants, of which that at Chartres is one.

Circuits count from 1 at the outside. Five half axes divide them: 0 and 4 are the two sides of the
wall at the entrance, and 1 to 3 lie between, clockwise. The path runs along a circuit from one axis
to another, changes circuit there, and turns back.
"""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

from mazesmith.core.layout import Layout
from mazesmith.shapes.labyrinths.lane import Lane, Side

_QUARTER = math.pi / 2
_SMALLEST_CENTRE = 1.5  # cell sizes in radius, which leaves the innermost circuit room to turn
_CIRCUITS_TO_A_CENTRE = 3  # so that the centre takes a quarter of the width, as at Chartres

# By the number of circuits, each arc as its circuit and its length in quarters. That of 11 is
# Chartres. The others were found by a search for paths that turn often, and evenly on each axis.
_PATTERNS = {
    1: "1:4",
    3: "1:1 2:1 3:2 2:1 1:2 2:1 3:2 2:1 1:1",
    4: "1:1 2:1 3:2 2:1 1:3 4:1 3:1 2:2 3:1 4:3",
    5: "5:2 4:2 3:1 2:1 1:2 2:1 3:2 4:1 5:2 4:1 3:1 2:2 1:2",
    6: "3:1 2:1 1:2 2:1 3:2 2:1 1:2 2:1 3:1 4:1 5:1 6:2 5:1 4:2 5:1 6:2 5:1 4:1",
    7: "7:2 6:2 5:1 4:1 3:1 2:1 1:2 2:1 3:2 4:2 5:2 6:1 7:2 6:1 5:1 4:1 3:1 2:2 1:2",
    11: "5:1 6:1 11:2 10:2 9:1 8:1 7:2 8:1 9:2 10:1 11:2 10:1 9:1 8:2 7:1 6:2 5:1 4:2 3:1 2:1 "
    "1:2 2:1 3:2 4:1 5:2 4:1 3:1 2:2 1:2 6:1 7:1",
}


class _Turn(NamedTuple):
    """A change of circuit at an axis. Circuit 0 is the outside, and the last the centre."""

    axis: int
    before: int
    after: int
    heading: int  # 1 if the path comes to it clockwise, and else -1

    def encloses(self, other: "_Turn") -> bool:
        low, high = sorted((self.before, self.after))
        return self.axis == other.axis and low < other.before < high


def width_of(circuits: int) -> float:
    """Return the width of a labyrinth, in cell sizes."""
    return 2 * (circuits + _centre_radius(circuits))


def _centre_radius(circuits: int) -> float:
    return max(_SMALLEST_CENTRE, circuits / _CIRCUITS_TO_A_CENTRE)


def arcs_of(circuits: int) -> list[tuple[int, int]]:
    """List the circuit and the quarters of each arc. Patterns nest to make up any number."""
    if circuits in _PATTERNS:
        pairs = (arc.split(":") for arc in _PATTERNS[circuits].split())
        return [(int(circuit), int(quarters)) for circuit, quarters in pairs]
    outer = next((size for size in (11, 7, 6, 5) if circuits - size not in range(-11, 3)), 1)
    inner = [(outer + circuit, quarters) for circuit, quarters in arcs_of(circuits - outer)]
    return arcs_of(outer) + inner


def _turns_of(circuits: int) -> list[_Turn]:
    arcs = [(0, 0), *arcs_of(circuits), (circuits + 1, 0)]
    turns, axis, heading = [], 0, -1
    for (before, quarters), (after, _) in pairwise(arcs):
        axis += heading * quarters
        turns.append(_Turn(axis, before, after, heading))
        heading = -heading
    return turns


def medieval(circuits: int, room: int | None = None) -> Layout:
    """Lay out so many circuits, entered from below, round a centre that may be `room` across."""
    centre = max(_SMALLEST_CENTRE, room / 2) if room else _centre_radius(circuits)
    rim = centre + circuits
    turns = _turns_of(circuits)
    post = _beside(turns[0], rim, 1)
    # The door lies in the rim, unless the path turns at once about its post.
    lane = Lane(post, post + 1 if turns[0].after == 1 else _beside(turns[0], rim, 0))
    for turn in turns:
        # It pivots on the ends of the first and the last wall that it passes.
        offset = 1 + sum(other.encloses(turn) for other in turns)
        is_inward = turn.after > turn.before
        first = _beside(turn, rim - turn.before + (not is_inward), offset)
        last = _beside(turn, rim - turn.after + is_inward, offset)
        towards_axis = _direction(turn.axis) * 1j * turn.heading

        if turn.before:
            sweep = cmath.phase(first / lane.middle) * turn.heading % math.tau
            lane.turn(0, sweep * turn.heading)
            lane.turn(first, cmath.phase(towards_axis / (lane.middle - first)))
        is_pivot_on_the_right = (turn.heading == 1) == is_inward
        far_post = last + towards_axis
        if turn.after > circuits and turn.before < circuits:
            far_post = _beside(turn, centre, 0)
        lane.straight_to(*((far_post, last) if is_pivot_on_the_right else (last, far_post)))
        if turn.after <= circuits:
            lane.turn(last, cmath.phase((-last if is_inward else last) / (lane.middle - last)))
    return lane.ended_in(_round_the_centre(lane, centre), 0)


def _direction(axis: int) -> complex:
    return 1j * cmath.exp(1j * _QUARTER * axis)


def _beside(turn: _Turn, radius: float, offset: float) -> complex:
    """Return the point of a circle that is so far short of a turn's axis."""
    return (
        radius * _direction(turn.axis) * cmath.exp(-1j * turn.heading * math.asin(offset / radius))
    )


def _round_the_centre(lane: Lane, radius: float) -> list[Side]:
    """Return the outline of the centre, from the left post of the last gate to its right."""
    left, right = lane.gates[-1]
    first, last = (
        complex(post.real, math.sqrt(radius**2 - post.real**2)) for post in (left, right)
    )
    step = cmath.exp(1j * (cmath.phase(last / first) % math.tau) / 4)
    corners = [first * step**count for count in range(5)]
    return [Side(left, first), *(Side(*ends, 0) for ends in pairwise(corners)), Side(last, right)]
