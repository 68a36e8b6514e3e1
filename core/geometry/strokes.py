"""Strokes: lines of straight and curved segments, in flat arrays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints, blocks, offsets_of, spread
from mazesmith.core.geometry import arcs
from mazesmith.core.layout import Scale

# Differences below these are taken for rounding errors.
_SAME_POINT = 1e-9
_SAME_HEADING = 2e-7  # radians
_SAME_CURVATURE = 1e-7

# Arcs are merged only within a sector of headings. That keeps them far below a half circle, near
# which rounding their ends would move them.
_SECTOR = math.tau / 6
_SECTOR_SLACK = 1e-6  # of a sector, so that a heading just on a border falls to one side


@dataclass(frozen=True, eq=False)
class Strokes:
    """Lines of straight and curved segments. Stroke n is `points[offsets[n]:offsets[n + 1]]`."""

    points: Floats  # (points, 2)
    curvature: Floats  # (points,): of the segment that arrives at each point
    offsets: Ints  # (strokes + 1,)

    @classmethod
    def straight(cls, lines: Sequence[Floats]) -> "Strokes":
        """Make strokes of polylines, each (points, 2)."""
        points = np.concatenate([np.empty((0, 2)), *lines])
        counts = np.array([len(line) for line in lines], np.int64)
        return cls(points, np.zeros(len(points)), offsets_of(counts))

    @classmethod
    def together(cls, parts: Sequence["Strokes"]) -> "Strokes":
        """Gather the strokes of all the parts, in order."""
        parts = [cls.straight([]), *parts]  # numpy can't concatenate nothing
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
        return np.asarray(arcs.norms(first - last) < _SAME_POINT)

    def placed(self, scale: Scale, shift: Floats | Scale = (0.0, 0.0)) -> "Strokes":
        """Scale the strokes, then shift them. Those with arcs must be scaled the same both ways."""
        points = self.points * scale
        points += shift
        curvature = self.curvature / scale[0] if self.curvature.any() else self.curvature
        return replace(self, points=points, curvature=curvature)

    def between(self, first: int, beyond: int) -> "Strokes":
        """Return the strokes from `first` up to, but not including, `beyond`."""
        offsets = self.offsets[first : beyond + 1]
        span = slice(offsets[0], offsets[-1])
        return Strokes(self.points[span], self.curvature[span], offsets - offsets[0])

    def simplified(self) -> "Strokes":
        """Drop the points in the middle of a straight line or an arc."""
        if len(self.points) < 3:
            return self
        kept = self.begins
        kept[self.offsets[1:] - 1] = True
        for block in blocks(len(self.points) - 2):
            around = slice(block.start, block.stop + 2)
            inner = slice(block.start + 1, block.stop + 1)
            kept[inner] |= ~_carries_on(self.points[around], self.curvature[around][1:])
        points = self.points.compress(kept, axis=0)
        return Strokes(points, self.curvature[kept], offsets_of(kept)[self.offsets])

    def densified(self, spacing: float) -> "Strokes":
        """Cut every segment into straight steps of at most about `spacing`."""
        lengths = arcs.norms(self._arriving_chords())
        return self._subdivided(np.ceil(lengths * ~self.begins / spacing))

    def smoothed(self, rounds: int) -> "Strokes":
        """Draw every point but the ends towards its neighbours, by Laplacian smoothing."""
        points = self.points.copy()
        is_last = np.roll(self.begins, -1)
        inner = np.flatnonzero(~self.begins & ~is_last)
        for _ in range(rounds):
            points[inner] = (points[inner - 1] + 2 * points[inner] + points[inner + 1]) / 4
        return replace(self, points=points)

    def flattened(self, tolerance: float) -> "Strokes":
        """Replace each arc by chords that stray from it by at most the tolerance."""
        curvature = np.where(self.begins, 0, self.curvature)
        half_sweeps = arcs.half_sweeps(self._arriving_chords(), curvature)
        # A chord with the half sweep h strays by radius * (1 - cos h). The clip keeps h above 0.
        widest = np.arccos(np.clip(1 - tolerance * np.abs(curvature), 0, 1 - 1e-12))
        return self._subdivided(np.ceil(np.abs(half_sweeps) / widest))

    def _arriving_chords(self) -> Floats:
        """Return the step to each point from the one before, even if that is another stroke's."""
        return np.diff(self.points, axis=0, prepend=self.points[:1])

    def _subdivided(self, parts: Floats) -> "Strokes":
        """Cut the segment that arrives at each point into so many chords, and at least one."""
        curvature = np.where(self.begins, 0, self.curvature)
        counts = parts.clip(1).astype(np.int64)
        segment, index = spread(counts)
        ends = self.points[segment]
        starts = ends - self._arriving_chords()[segment]
        shares = (index + 1) / counts[segment]
        points = arcs.part_way(starts, ends, curvature[segment], shares)
        points[shares == 1] = ends[shares == 1]  # exactly, so that strokes still meet
        return Strokes(points, np.zeros(len(points)), offsets_of(counts)[self.offsets])


def _carries_on(points: Floats, curvature: Floats) -> Flags:
    """Tell for each inner point whether the same line or arc continues through it."""
    leaves, arrives = arcs.headings(np.diff(points, axis=0), curvature)
    turns = np.abs(leaves[1:] - arrives[:-1])
    carries_on = np.minimum(turns, np.abs(turns - math.tau)) < _SAME_HEADING
    if curvature.any():
        sectors = np.floor(leaves % math.tau / _SECTOR + _SECTOR_SLACK)
        carries_on &= np.abs(np.diff(curvature)) < _SAME_CURVATURE
        carries_on &= (curvature[1:] == 0) | (np.diff(sectors) == 0)
    return np.asarray(carries_on)
