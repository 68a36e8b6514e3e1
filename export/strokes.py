"""Strokes, and the joining of a maze's standing walls into as few of them as there can be."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from mazesmith.core import arcs
from mazesmith.core.arrays import Flags, Floats, Ints, blocks, offsets_of, spread
from mazesmith.core.kernel import kernel
from mazesmith.core.layout import Layout, Scale
from mazesmith.core.maze import Maze

_LOOSE = -1
# A longer arc is not left out whole, which would look broken: it gets a gap of one cell size.
_WIDEST_GAP = 2.2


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

    def only(self, kept: Flags) -> "Strokes":
        return Strokes(
            self.points.compress(kept, axis=0), self.curvature[kept], offsets_of(kept)[self.offsets]
        )

    def simplified(self) -> "Strokes":
        """Without the points at which a line or an arc merely carries on."""
        if len(self.points) < 3:
            return self
        kept = self.begins
        kept[self.offsets[1:] - 1] = True
        for block in blocks(len(self.points) - 2):
            around = slice(block.start, block.stop + 2)
            kept[1:][block] |= ~_carries_on(self.points[around], self.curvature[around][1:])
        return self.only(kept)

    def flattened(self, tolerance: float) -> "Strokes":
        """With each arc as chords that stray from it by at most the tolerance."""
        curvature = np.where(self.begins, 0, self.curvature)
        chords = np.diff(self.points, axis=0, prepend=self.points[:1])
        half = arcs.half_sweeps(chords, curvature)
        step = np.arccos(np.clip(1 - tolerance * np.abs(curvature), 0, 1 - 1e-12))
        counts = np.maximum(1, np.ceil(np.abs(half) / step)).astype(np.int64)
        segment, index = spread(counts)
        ends, shares = self.points[segment], (index + 1) / counts[segment]
        points = arcs.part_way(ends - chords[segment], ends, curvature[segment], shares)
        points[shares == 1] = ends[shares == 1]
        return Strokes(points, np.zeros(len(points)), offsets_of(counts)[self.offsets])


def _carries_on(points: Floats, curvature: Floats) -> Flags:
    """For each point but the first and the last."""
    leaves, arrives = arcs.headings(np.diff(points, axis=0), curvature)
    turns = np.abs(leaves[1:] - arrives[:-1])
    carries_on = np.minimum(turns, np.abs(turns - math.tau)) < 2e-7
    if curvature.any():
        # Arcs stay far below a half circle, near which rounding their ends would move them.
        sixth = np.floor(leaves % math.tau / (math.tau / 6) + 1e-6)
        carries_on &= np.abs(np.diff(curvature)) < 1e-7
        carries_on &= (curvature[1:] == 0) | (np.diff(sixth) == 0)
    return np.asarray(carries_on)


class Segments(NamedTuple):
    """Lines before they are joined into strokes."""

    vertices: Floats
    ends: Ints  # (segments, 2)
    curvature: Floats


def wall_strokes(maze: Maze) -> Strokes:
    return joined(*standing_walls(maze))


def standing_walls(maze: Maze) -> Segments:
    layout = maze.layout
    vertices, walls = layout.vertices, layout.walls.compress(maze.standing, axis=0)
    curvature: Floats = np.zeros(len(walls))
    if layout.curvature.any():
        curvature = layout.curvature[maze.standing]
        opened = np.flatnonzero(~maze.standing & (layout.curvature != 0))
        wide = opened[arcs.norms(layout.chords(opened)) > _WIDEST_GAP]
        jambs = len(vertices) + np.arange(2 * len(wide)).reshape(2, -1)
        stubs = np.column_stack((layout.walls[wide, 0], *jambs, layout.walls[wide, 1]))
        vertices = np.vstack((vertices, *_jambs(layout, wide)))
        walls = np.vstack((walls, stubs.reshape(-1, 2)))
        curvature = np.append(curvature, layout.curvature[wide].repeat(2))
    return Segments(vertices, walls, curvature)


def _jambs(layout: Layout, walls: Ints) -> tuple[Floats, Floats]:
    """The points on each curved wall that are half a cell before and after its middle."""
    bend, normals = layout.curvature[walls, None], layout.normals(walls)
    level = layout.midpoints(walls) - normals * (1 - np.cos(bend / 2)) / bend
    along = normals[:, ::-1] * (-1, 1) * np.sin(bend / 2) / bend
    return level - along, level + along


def joined(vertices: Floats, segments: Ints, curvature: Floats) -> Strokes:
    """Join (n, 2) segments end to end, going as straight as possible through each junction.

    Segment s has the ends 2s and 2s + 1, so `end ^ 1` is the other end of the same segment.
    """
    ends = segments.ravel()
    reached, offsets = _follow(
        _pair_ends(len(vertices), ends, _headings(vertices, segments, curvature))
    )
    parts, is_curved = [], curvature.any()
    for block in blocks(len(offsets) - 1):
        own = offsets[block.start : block.stop + 1]
        at = reached[own[0] : own[-1]]
        bends = curvature[at >> 1] * (2 * (at & 1) - 1) if is_curved else np.zeros(len(at))
        parts.append(Strokes(vertices.take(ends[at], axis=0), bends, own - own[0]).simplified())
    return Strokes.together(parts)


def _headings(vertices: Floats, segments: Ints, curvature: Floats) -> Ints:
    """Of each end, in whole hundredths of a degree, so that ties fall alike on every processor."""
    headings = np.empty(segments.shape, np.int32)
    for block in blocks(len(segments)):
        first, last = vertices.take(segments[block].T, axis=0)
        leaves, arrives = arcs.headings(last - first, curvature[block])
        headings[block] = np.round(np.column_stack((leaves, arrives + np.pi)) * (18000 / np.pi))
    return headings.ravel()


@kernel
def _pair_ends(vertices: int, ends: Ints, headings: Ints) -> Ints:
    """At each vertex, pair off the ends that meet there, the most nearly opposite first."""
    newest = np.full(vertices, _LOOSE, np.int32)
    older = np.empty(len(ends), np.int32)
    for end in range(len(ends)):
        older[end], newest[ends[end]] = newest[ends[end]], end
    partners = np.full(len(ends), _LOOSE, np.int32)
    for vertex in range(vertices):
        while True:
            least_bend, first, second = 36000, _LOOSE, _LOOSE
            a = newest[vertex]
            while a != _LOOSE:
                b = older[a]
                while b != _LOOSE and partners[a] == _LOOSE:
                    bend = abs((headings[a] - headings[b]) % 36000 - 18000)
                    if partners[b] == _LOOSE and bend < least_bend:
                        least_bend, first, second = bend, a, b
                    b = older[b]
                a = older[a]
            if first == _LOOSE:
                break
            partners[first], partners[second] = second, first
    return partners


@kernel
def _follow(partners: Ints) -> tuple[Ints, Ints]:
    """The ends along each stroke: open strokes from their loose ends first, then closed ones."""
    reached = np.empty(len(partners), np.int32)
    offsets = np.zeros(len(partners) // 2 + 1, np.int32)
    drawn = np.zeros(len(partners) // 2, np.bool_)
    count = strokes = 0
    for closed in (False, True):
        for first in range(len(partners)):
            if drawn[first >> 1] or not (closed or partners[first] == _LOOSE):
                continue
            end = reached[count] = first
            count += 1
            while end != _LOOSE and not drawn[end >> 1]:
                drawn[end >> 1] = True
                reached[count] = end ^ 1
                count += 1
                end = partners[end ^ 1]
            strokes += 1
            offsets[strokes] = count
    return reached[:count], offsets[: strokes + 1]
