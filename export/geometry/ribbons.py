"""Strokes whose width changes along them: as outlines to fill, or as the passes of a pen.

Points and directions are complex numbers here, so that multiplying by one turns another.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Flags, Floats, Ints, offsets_of, spread
from mazesmith.core.geometry.strokes import Strokes

Points = NDArray[np.complex128]

# The turns to the points of a round end, which is half a circle in five steps.
_CAP_TURNS = np.exp(1j * np.pi * np.arange(1, 5) / 5)
# Pen widths from one pass to the next: under 1, so that no paper shows between them.
_PASS_SPACING = 0.85
# The share of that spacing that must be left to fill, for another pass to be worth its time.
_LEAST_NEW_INK = 0.1
# The least squared length of the sum of a corner's two directions: 4 if straight, and 2 at a right
# angle. It acts as a mitre limit, so that no sharper corner grows a spike.
_MITRE_LIMIT = 1.9


class Ribbons(NamedTuple):
    """Lines with a width at each of their points."""

    lines: Strokes  # in short straight steps
    widths: Floats  # (points,)

    def outlines(self) -> Strokes:
        """Return a ring round each line, with round ends.

        All run the same way round, so they fill as their union.
        """
        points = self._points
        to_edge = self._mitres() * self.widths / 2
        counts = np.diff(self.lines.offsets)
        firsts = self.lines.offsets[:-1]
        lasts = firsts + counts - 1

        # A ring runs out along one edge, round the end, back along the other, and round the start.
        cap_steps = np.arange(len(_CAP_TURNS))
        offsets = offsets_of(2 * (counts + len(cap_steps)) + 1)
        edge_out = offsets[:-1]  # where each part of each ring begins
        end_cap = edge_out + counts
        edge_back = end_cap + len(cap_steps)
        start_cap = edge_back + counts

        line, step = spread(counts)
        ring = np.empty(offsets[-1], np.complex128)
        ring[edge_out[line] + step] = points - to_edge
        ring[end_cap[:, None] + cap_steps] = _cap(points[lasts], -to_edge[lasts])
        ring[start_cap[line] - 1 - step] = points + to_edge
        ring[start_cap[:, None] + cap_steps] = _cap(points[firsts], to_edge[firsts])
        ring[offsets[1:] - 1] = ring[edge_out]  # which closes it
        return _as_strokes(ring, offsets)

    def passes(self, pen: float) -> Strokes:
        """Return the strokes by which a pen of this width fills the ribbons.

        One runs down the middle, and pairs run beside it wherever the line is wider still.
        """
        points, mitres = self._points, self._mitres()
        unfilled = (self.widths - pen) / 2  # on either side of the middle pass
        pairs = int(np.ceil(unfilled.max(initial=0) / pen / _PASS_SPACING))
        passes = [self.lines.simplified()]
        for pair in range(pairs):
            is_needed = unfilled > (pair + _LEAST_NEW_INK) * _PASS_SPACING * pen
            shifts = mitres * np.minimum(unfilled, (pair + 1) * _PASS_SPACING * pen)
            passes.append(self._runs(points + shifts, is_needed))
            passes.append(self._runs(points - shifts, is_needed))
        return Strokes.together(passes)

    @property
    def _points(self) -> Points:
        return np.asarray(self.lines.points @ (1, 1j))

    def _mitres(self) -> Points:
        """Return the offset from each point to an edge that runs one unit beside the line."""
        points = self._points
        steps = np.diff(points, prepend=points[:1])  # the direction in which each point is reached
        steps /= np.abs(steps).clip(1e-12)
        next_steps = np.roll(steps, -1)
        is_first = self.lines.begins
        is_last = np.roll(is_first, -1)
        arriving = np.where(is_first, next_steps, steps)
        leaving = np.where(is_last, steps, next_steps)
        bisectors = arriving + leaving
        return np.asarray(2j * bisectors / np.maximum(np.abs(bisectors) ** 2, _MITRE_LIMIT))

    def _runs(self, points: Points, is_needed: Flags) -> Strokes:
        """Return a stroke for each run of two or more needed points within one line."""
        continues_run = is_needed & np.roll(is_needed, 1) & ~self.lines.begins
        is_in_run = continues_run | np.roll(continues_run, -1)
        run_starts = np.flatnonzero(~continues_run[is_in_run])
        kept = points[is_in_run]
        return _as_strokes(kept, np.append(run_starts, len(kept)))


def _cap(tips: Points, to_edge: Points) -> Points:
    """Return the (tips, 4) points of a half circle round each tip, from one edge to the other."""
    return np.asarray(tips[:, None] + to_edge[:, None] * _CAP_TURNS)


def _as_strokes(points: Points, offsets: Ints) -> Strokes:
    return Strokes(np.column_stack((points.real, points.imag)), np.zeros(len(points)), offsets)
