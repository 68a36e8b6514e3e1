"""Strokes: lines of straight and curved segments, in flat arrays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints, blocks, offsets_of, spread
from mazesmith.core.geometry import arcs
from mazesmith.core.layout import Scale


@dataclass(frozen=True, eq=False)
class Strokes:
    """Lines of straight and curved segments. Stroke n is `points[offsets[n]:offsets[n + 1]]`."""

    points: Floats  # (points, 2)
    curvature: Floats  # (points,): of the segment that arrives at each point
    offsets: Ints

    @classmethod
    def straight(cls, lines: Sequence[Floats]) -> "Strokes":
        points = np.concatenate([np.empty((0, 2)), *lines])
        counts = np.array([len(line) for line in lines], np.int64)
        return cls(points, np.zeros(len(points)), offsets_of(counts))

    @classmethod
    def together(cls, parts: Sequence["Strokes"]) -> "Strokes":
        parts = [cls.straight([]), *parts]
        return cls(
            np.concatenate([part.points for part in parts]),
            np.concatenate([part.curvature for part in parts]),
            offsets_of(np.concatenate([np.diff(part.offsets) for part in parts])),
        )

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def begins(self) -> Flags:
        """For each point, whether it is the first of a stroke."""
        begins = np.zeros(len(self.points), np.bool_)
        begins[self.offsets[:-1]] = True
        return begins

    @property
    def closed(self) -> Flags:
        """For each stroke, whether it ends where it begins."""
        first, last = self.points[self.offsets[:-1]], self.points[self.offsets[1:] - 1]
        return np.asarray(arcs.norms(first - last) < 1e-9)

    def placed(self, scale: Scale, shift: Floats | Scale = (0.0, 0.0)) -> "Strokes":
        """Scaled, then shifted. Strokes with arcs must be scaled the same both ways."""
        points = self.points * scale
        points += shift
        curvature = self.curvature / scale[0] if self.curvature.any() else self.curvature
        return replace(self, points=points, curvature=curvature)

    def between(self, first: int, beyond: int) -> "Strokes":
        offsets = self.offsets[first : beyond + 1]
        own = slice(offsets[0], offsets[-1])
        return Strokes(self.points[own], self.curvature[own], offsets - offsets[0])

    def simplified(self) -> "Strokes":
        """Drop the points in the middle of a straight line or an arc."""
        if len(self.points) < 3:
            return self
        kept = self.begins
        kept[self.offsets[1:] - 1] = True
        for block in blocks(len(self.points) - 2):
            around = slice(block.start, block.stop + 2)
            kept[1:][block] |= ~_carries_on(self.points[around], self.curvature[around][1:])
        points = self.points.compress(kept, axis=0)
        return Strokes(points, self.curvature[kept], offsets_of(kept)[self.offsets])

    def densified(self, spacing: float) -> "Strokes":
        """In straight steps that are no longer than this."""
        lengths = arcs.norms(np.diff(self.points, axis=0, prepend=self.points[:1]))
        return self._divided(np.ceil(lengths * ~self.begins / spacing))

    def smoothed(self, rounds: int) -> "Strokes":
        """Each round draws every point but the ends towards its neighbours."""
        points, inner = self.points.copy(), np.flatnonzero(~self.begins & ~np.roll(self.begins, -1))
        for _ in range(rounds):
            points[inner] = (points[inner - 1] + 2 * points[inner] + points[inner + 1]) / 4
        return replace(self, points=points)

    def flattened(self, tolerance: float) -> "Strokes":
        """Replace each arc by chords that stray from it by at most the tolerance."""
        curvature = np.where(self.begins, 0, self.curvature)
        chords = np.diff(self.points, axis=0, prepend=self.points[:1])
        half = arcs.half_sweeps(chords, curvature)
        step = np.arccos(np.clip(1 - tolerance * np.abs(curvature), 0, 1 - 1e-12))
        return self._divided(np.ceil(np.abs(half) / step))

    def _divided(self, parts: Floats) -> "Strokes":
        """The segment that arrives at each point, in so many chords."""
        curvature, counts = np.where(self.begins, 0, self.curvature), parts.clip(1).astype(np.int64)
        chords = np.diff(self.points, axis=0, prepend=self.points[:1])
        segment, index = spread(counts)
        ends, shares = self.points[segment], (index + 1) / counts[segment]
        points = arcs.part_way(ends - chords[segment], ends, curvature[segment], shares)
        points[shares == 1] = ends[shares == 1]
        return Strokes(points, np.zeros(len(points)), offsets_of(counts)[self.offsets])


def _carries_on(points: Floats, curvature: Floats) -> Flags:
    """For each inner point, whether the same line or arc continues through it."""
    leaves, arrives = arcs.headings(np.diff(points, axis=0), curvature)
    turns = np.abs(leaves[1:] - arrives[:-1])
    carries_on = np.minimum(turns, np.abs(turns - math.tau)) < 2e-7
    if curvature.any():
        # Arcs stay far below a half circle, near which rounding their ends would move them.
        sixth = np.floor(leaves % math.tau / (math.tau / 6) + 1e-6)
        carries_on &= np.abs(np.diff(curvature)) < 1e-7
        carries_on &= (curvature[1:] == 0) | (np.diff(sixth) == 0)
    return np.asarray(carries_on)
