"""Joining segments into as few strokes as possible."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints, blocks
from mazesmith.core.geometry import arcs
from mazesmith.core.kernel import kernel
from mazesmith.export.geometry.strokes import Strokes

_LOOSE = -1


class Segments(NamedTuple):
    """Lines before they are joined into strokes."""

    vertices: Floats
    ends: Ints  # (segments, 2)
    curvature: Floats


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
    """Each end's direction, in whole hundredths of a degree so that ties break alike anywhere."""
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
    """List the ends along each stroke: open strokes from their loose ends, then closed ones."""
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
