"""Loose segments: joining them into as few strokes as possible, and rounding their corners."""

import math
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints, blocks
from mazesmith.core.geometry import arcs
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.kernel import by_item, kernel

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
    ends, headings = by_item(ends), by_item(headings)
    newest = by_item(np.full(vertices, _LOOSE, np.int32))
    older = by_item(np.empty(len(ends), np.int32))
    for end in range(len(ends)):
        older[end], newest[ends[end]] = newest[ends[end]], end
    partners = by_item(np.full(len(ends), _LOOSE, np.int32))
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
    return np.asarray(partners)


@kernel
def _follow(partners: Ints) -> tuple[Ints, Ints]:
    """List the ends along each stroke: open strokes from their loose ends, then closed ones."""
    partners = by_item(partners)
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


def rounded(lines: Segments, reach: float, sharp: Ints | tuple[()] = ()) -> Segments:
    """Where just two segments meet at an angle, cut both back and join them by an arc.

    Junctions stay as they are, so that nothing comes loose, and so do the `sharp` vertices.
    """
    vertices, ends, curvature = lines.vertices, lines.ends.ravel().copy(), lines.curvature
    starts, stops = vertices[lines.ends[:, 0]], vertices[lines.ends[:, 1]]
    lengths = arcs.norms(stops - starts)
    leaves, arrives = arcs.headings(stops - starts, curvature)
    outward = np.column_stack((leaves, arrives + math.pi)).ravel()

    paired = np.flatnonzero((np.bincount(ends)[ends] == 2) & ~np.isin(ends, sharp))
    corners = paired[np.argsort(ends[paired], kind="stable")].reshape(-1, 2)
    turns = (outward[corners[:, 1]] - outward[corners[:, 0]]) % math.tau - math.pi
    corners, turns = corners[np.abs(turns) > 0.01], turns[np.abs(turns) > 0.01]

    cut = np.minimum(reach, 0.495 * lengths[corners >> 1].min(axis=1, initial=np.inf)).repeat(2)
    segment, is_last = np.divmod(corners.ravel(), 2)
    shares = np.abs(is_last - cut / lengths[segment])
    points = arcs.part_way(starts[segment], stops[segment], curvature[segment], shares)
    # A curved segment has turned a little by the point where it is cut.
    turned = (cut * curvature[segment] * (1 - 2 * is_last)).reshape(-1, 2)
    turns += turned[:, 1] - turned[:, 0]
    bends = 2 * np.sin(turns / 2) / arcs.norms(points[1::2] - points[0::2])
    fillets = len(vertices) + np.arange(len(points), dtype=ends.dtype)
    ends[corners.ravel()] = fillets
    return Segments(
        np.vstack((vertices, points)),
        np.append(ends, fillets).reshape(-1, 2),
        np.append(curvature, bends),
    )
