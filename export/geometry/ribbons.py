"""Strokes whose width changes along them: as outlines to fill, or as the passes of a pen."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, offsets_of, spread
from mazesmith.core.geometry.strokes import Strokes

_CAP = np.exp(1j * np.pi * np.arange(1, 5) / 5)
_OVERLAP = 0.85  # of a pen's width, from one pass to the next


class Ribbons(NamedTuple):
    lines: Strokes  # in short straight steps
    widths: Floats  # at each point

    def _sideways(self) -> Floats:
        """At each point, as a complex number, the offset of an edge that is one unit away."""
        points, begins = self.lines.points @ (1, 1j), self.lines.begins
        steps = np.diff(points, prepend=points[:1])
        steps /= np.abs(steps).clip(1e-12)
        before = np.where(begins, np.roll(steps, -1), steps)
        halfway = before + np.where(np.roll(begins, -1), steps, np.roll(steps, -1))
        return np.asarray(2j * halfway / np.maximum(np.abs(halfway) ** 2, 1.9))

    def outlines(self) -> Strokes:
        """With round ends. All run the same way round, so they fill as their union."""
        points, out = self.lines.points @ (1, 1j), self._sideways() * self.widths / 2
        firsts, counts = self.lines.offsets[:-1], np.diff(self.lines.offsets)
        line, step = spread(counts)
        offsets = offsets_of(2 * counts + 2 * len(_CAP) + 1)
        ring = np.empty(offsets[-1], np.complex128)
        ring[offsets[line] + step] = points - out
        ring[offsets[line] + 2 * counts[line] + len(_CAP) - 1 - step] = points + out
        for tips, at, side in (
            (firsts + counts - 1, counts, -1),
            (firsts, 2 * counts + len(_CAP), 1),
        ):
            cap = points[tips, None] + side * out[tips, None] * _CAP
            ring[(offsets[:-1] + at)[:, None] + np.arange(len(_CAP))] = cap
        ring[offsets[1:] - 1] = ring[offsets[:-1]]
        return Strokes(np.column_stack((ring.real, ring.imag)), np.zeros(len(ring)), offsets)

    def passes(self, pen: float) -> Strokes:
        """One down the middle, and then pairs beside it wherever the line is wider still."""
        spare, sideways = (self.widths - pen) / 2, self._sideways()
        passes = [self.lines.simplified()]
        for number in range(int(np.ceil(spare.max(initial=0) / pen / _OVERLAP))):
            is_needed = spare > (number + 0.1) * _OVERLAP * pen
            out = sideways * np.minimum(spare, (number + 1) * _OVERLAP * pen)
            passes += [
                self._runs(self.lines.points @ (1, 1j) + it, is_needed) for it in (out, -out)
            ]
        return Strokes.together(passes)

    def _runs(self, points: Floats, is_kept: Flags) -> Strokes:
        follows = is_kept & np.roll(is_kept, 1) & ~self.lines.begins
        is_kept = follows | np.roll(follows, -1)
        kept, begins = points[is_kept], np.flatnonzero(~follows[is_kept])
        offsets = np.append(begins, len(kept))
        return Strokes(np.column_stack((kept.real, kept.imag)), np.zeros(len(kept)), offsets)
