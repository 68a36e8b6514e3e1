"""Loose segments: joining them into as few strokes as possible, and rounding their corners.

Segment s has the ends 2s and 2s + 1. So `end >> 1` is an end's segment, `end & 1` tells whether it
is the second, and `end ^ 1` is the other end of the same segment.
"""

import math
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints, blocks
from mazesmith.core.geometry import arcs
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.kernel import by_item, kernel

_NO_END = -1

# Headings are whole hundredths of a degree, so that ties break alike on every processor.
_HALF_TURN = 18_000
_FULL_TURN = 36_000

_LEAST_CORNER = 0.01  # radians: two segments that turn by less are taken to run straight on
_DEEPEST_CUT = 0.495  # of a segment's length, so that the cuts from its two ends never meet


class Segments(NamedTuple):
    """Lines before they are joined into strokes."""

    vertices: Floats  # (vertices, 2)
    ends: Ints  # (segments, 2): the vertex at each end
    curvature: Floats  # (segments,)


def joined(vertices: Floats, segments: Ints, curvature: Floats) -> Strokes:
    """Join (n, 2) segments end to end, going as straight as possible through each junction."""
    vertex_of_end = segments.ravel()
    headings = _end_headings(vertices, segments, curvature)
    partners = _pair_ends(len(vertices), vertex_of_end, headings)
    stroke_ends, offsets = _trace_strokes(partners)
    is_curved = curvature.any()
    parts = []
    for block in blocks(len(offsets) - 1):
        block_offsets = offsets[block.start : block.stop + 1]
        ends = stroke_ends[block_offsets[0] : block_offsets[-1]]
        bends: Floats = np.zeros(len(ends))
        if is_curved:
            # A segment that is drawn towards its first end turns the other way.
            bends = curvature[ends >> 1] * (2 * (ends & 1) - 1)
        points = vertices.take(vertex_of_end[ends], axis=0)
        parts.append(Strokes(points, bends, block_offsets - block_offsets[0]).simplified())
    return Strokes.together(parts)


def _end_headings(vertices: Floats, segments: Ints, curvature: Floats) -> Ints:
    """Return the heading from each end into its segment, in hundredths of a degree."""
    headings = np.empty(segments.shape, np.int32)
    for block in blocks(len(segments)):
        first, last = vertices.take(segments[block].T, axis=0)
        radians = _inward_headings(last - first, curvature[block])
        headings[block] = np.round(radians * (_HALF_TURN / np.pi))
    return headings.ravel()


def _inward_headings(chords: Floats, curvature: Floats) -> Floats:
    """Return the headings from both ends into each segment, in radians: (segments, 2)."""
    leaves, arrives = arcs.headings(chords, curvature)
    return np.column_stack((leaves, arrives + np.pi))


@kernel
def _pair_ends(vertex_count: int, vertex_of_end: Ints, headings: Ints) -> Ints:
    """Pair off the ends that meet at each vertex, greedily, the most nearly opposite first.

    Returns each end's partner, or _NO_END.
    """
    vertex_of_end = by_item(vertex_of_end)
    headings = by_item(headings)
    # The ends at each vertex, as a linked list.
    first_end = by_item(np.full(vertex_count, _NO_END, np.int32))
    next_end = by_item(np.empty(len(vertex_of_end), np.int32))
    for end in range(len(vertex_of_end)):
        vertex = vertex_of_end[end]
        next_end[end] = first_end[vertex]
        first_end[vertex] = end

    partners = by_item(np.full(len(vertex_of_end), _NO_END, np.int32))
    for vertex in range(vertex_count):
        while True:
            # Try every two ends that are still unpaired.
            least_bend = _FULL_TURN
            best_one = best_other = _NO_END
            one = first_end[vertex]
            while one != _NO_END:
                other = next_end[one]
                while other != _NO_END and partners[one] == _NO_END:
                    bend = abs((headings[one] - headings[other]) % _FULL_TURN - _HALF_TURN)
                    if partners[other] == _NO_END and bend < least_bend:
                        least_bend = bend
                        best_one, best_other = one, other
                    other = next_end[other]
                one = next_end[one]
            if best_one == _NO_END:
                break
            partners[best_one] = best_other
            partners[best_other] = best_one
    return np.asarray(partners)


@kernel
def _trace_strokes(partners: Ints) -> tuple[Ints, Ints]:
    """List the ends along each stroke: open strokes from their loose ends, then closed ones.

    Returns the ends of all the strokes in one array, and the offset at which each stroke starts.
    """
    partners = by_item(partners)
    stroke_ends = np.empty(len(partners), np.int32)
    offsets = np.zeros(len(partners) // 2 + 1, np.int32)
    is_drawn = np.zeros(len(partners) // 2, np.bool_)
    count = 0
    strokes = 0
    for takes_closed in (False, True):
        for first in range(len(partners)):
            if is_drawn[first >> 1] or not (takes_closed or partners[first] == _NO_END):
                continue
            stroke_ends[count] = first
            count += 1
            end = first
            while end != _NO_END and not is_drawn[end >> 1]:
                is_drawn[end >> 1] = True
                stroke_ends[count] = end ^ 1
                count += 1
                end = partners[end ^ 1]
            strokes += 1
            offsets[strokes] = count
    return stroke_ends[:count], offsets[: strokes + 1]


def rounded(lines: Segments, reach: float, sharp: Ints | tuple[()] = ()) -> Segments:
    """Fillet the corners: where just two segments meet, cut both back and join them by an arc.

    Each is cut back by `reach`, or by less if either is short. Junctions stay as they are, so that
    nothing comes loose, and so do the `sharp` vertices.
    """
    vertices, curvature = lines.vertices, lines.curvature
    starts, stops = vertices[lines.ends[:, 0]], vertices[lines.ends[:, 1]]
    lengths = arcs.norms(stops - starts)
    corners, turns = _find_corners(lines, stops - starts, sharp)

    # The arrays from here on have an entry for each end that is cut: two for each corner.
    shorter = lengths[corners >> 1].min(axis=1, initial=np.inf)
    cuts = np.minimum(reach, _DEEPEST_CUT * shorter).repeat(2)
    segment, is_second_end = np.divmod(corners.ravel(), 2)
    shares = np.abs(is_second_end - cuts / lengths[segment])
    cut_points = arcs.part_way(starts[segment], stops[segment], curvature[segment], shares)

    # A curved segment has turned a little by the point where it is cut.
    turned = (cuts * curvature[segment] * (1 - 2 * is_second_end)).reshape(-1, 2)
    turns += turned[:, 1] - turned[:, 0]
    fillet_curvature = 2 * np.sin(turns / 2) / arcs.norms(cut_points[1::2] - cut_points[0::2])

    ends = lines.ends.ravel().copy()
    fillet_ends = len(vertices) + np.arange(len(cut_points), dtype=ends.dtype)
    ends[corners.ravel()] = fillet_ends
    return Segments(
        np.vstack((vertices, cut_points)),
        np.append(ends, fillet_ends).reshape(-1, 2),
        np.append(curvature, fillet_curvature),
    )


def _find_corners(lines: Segments, chords: Floats, sharp: Ints | tuple[()]) -> tuple[Ints, Floats]:
    """Find where just two ends meet at an angle. Return them, (corners, 2), and each turn."""
    vertex_of_end = lines.ends.ravel()
    headings = _inward_headings(chords, lines.curvature).ravel()
    has_one_partner = np.bincount(vertex_of_end)[vertex_of_end] == 2
    paired = np.flatnonzero(has_one_partner & ~np.isin(vertex_of_end, sharp))
    pairs = paired[np.argsort(vertex_of_end[paired], kind="stable")].reshape(-1, 2)
    turns = (headings[pairs[:, 1]] - headings[pairs[:, 0]]) % math.tau - math.pi
    # No arc fits where a line turns straight back on itself.
    is_corner = (np.abs(turns) > _LEAST_CORNER) & (np.abs(turns) < math.pi - _LEAST_CORNER)
    return pairs[is_corner], turns[is_corner]
