"""Finding where a mesh cuts itself: faces that pass through each other.

A bounding volume hierarchy finds the pairs of faces that are near each other, and Möller's
interval test then measures how far each pair crosses.
"""

from collections.abc import Iterator

import numpy as np

from mazesmith.core.arrays import Floats, Ints, blocks, no_ints
from mazesmith.core.meshes.triangles import Mesh

# Faces that cross by less than these only touch.
_WITHIN_A_BODY = 1e-4  # mm
BETWEEN_BODIES = 0.1  # mm: far more, since bodies that fit together are rounded one by one

_BATCH = 1 << 15  # pairs of boxes, so that the work stays in the cache
_MORTON_BITS = 12  # for each axis
# Each number of so many bits, with two zeros put between its bits.
_SPREAD_BITS: Ints = np.sum(
    [(np.arange(1 << _MORTON_BITS) >> bit & 1) << 3 * bit for bit in range(_MORTON_BITS)], axis=0
)


def crossing_faces(mesh: Mesh, body: Ints | None = None) -> Ints:
    """Return the faces that pass through another. `body` has the number of each face's body."""
    corners = face_corners(mesh)
    tolerance = least_cut(mesh)
    found: list[Ints] = [no_ints()]
    a, b, c = np.ascontiguousarray(corners.transpose(1, 0, 2))
    low, high = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)
    normals = _normals(corners)
    for one, other in overlapping_boxes(low, high):
        # Most pairs are neighbours, which this sifts out at less cost than the whole test.
        heights = np.einsum("nij,nj->in", corners.take(one, axis=0), normals.take(other, axis=0))
        plane = np.einsum("nj,nj->n", a.take(other, axis=0), normals.take(other, axis=0))
        heights = np.ascontiguousarray(heights) - plane
        may_cross = np.minimum(heights.max(axis=0), -heights.min(axis=0)) > tolerance / 2
        one, other = one[may_cross], other[may_cross]

        tolerances = np.full(len(one), tolerance)
        if body is not None:
            tolerances[body[one] != body[other]] = BETWEEN_BODIES
        do_cross = cut_lengths(corners[one], corners[other], tolerances) > 0
        found += [one[do_cross], other[do_cross]]
    return np.unique(np.concatenate(found))


def face_corners(mesh: Mesh) -> Floats:
    """Return the corners of each face, (faces, 3 corners, 3 axes), in float64."""
    return mesh.vertices.astype(np.float64)[mesh.faces]


def least_cut(mesh: Mesh) -> float:
    """Return the shortest crossing, in mm, that rounding this mesh to float32 can't explain."""
    rounding = np.spacing(np.abs(mesh.vertices).max().astype(np.float32))
    return max(_WITHIN_A_BODY, 4 * float(rounding))


def cut_lengths(one: Floats, other: Floats, tolerances: Floats) -> Floats:
    """Return the length along which each pair of triangles crosses, or 0 if within its tolerance.

    `one` and `other` are (pairs, 3, 3).
    """
    lengths = np.zeros(len(one))

    # Each triangle must have corners on both sides of the other's plane. Few pairs do.
    pairs = np.flatnonzero(_reach_through(one, other) > tolerances)
    pairs = pairs[_reach_through(other[pairs], one[pairs]) > tolerances[pairs]]
    one, other = one[pairs], other[pairs]

    # Each then covers an interval of the line where the planes meet, and those may overlap.
    line = _unit(np.cross(_normals(one), _normals(other)))
    begin, end = _interval(one, _heights(one, over=other), line)
    other_begin, other_end = _interval(other, _heights(other, over=one), line)
    lengths[pairs] = np.minimum(end, other_end) - np.maximum(begin, other_begin)
    return np.where(lengths > tolerances, lengths, 0)


def _unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("nj,nj->n", vectors, vectors))
    return np.asarray(vectors / lengths.clip(1e-30)[:, None])


def _normals(triangles: Floats) -> Floats:
    return _unit(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]))


def _heights(triangles: Floats, over: Floats) -> Floats:
    """Return the signed distances, (n, 3), of each triangle's corners from its partner's plane."""
    return np.asarray(np.einsum("nij,nj->ni", triangles - over[:, :1], _normals(over)))


def _reach_through(triangles: Floats, partners: Floats) -> Floats:
    """Return how far each triangle pokes through its partner's plane; negative if it does not."""
    heights = _heights(triangles, over=partners)
    return np.asarray(np.minimum(heights.max(axis=1), -heights.min(axis=1)))


def _interval(triangles: Floats, heights: Floats, line: Floats) -> tuple[Floats, Floats]:
    """Return where each triangle's cut at height 0 begins and ends, measured along its line."""
    along = np.einsum("nij,nj->ni", triangles, line)
    next_along = np.roll(along, -1, axis=1)
    next_heights = np.roll(heights, -1, axis=1)
    is_side_cut = (heights > 0) != (next_heights > 0)
    drops = np.where(is_side_cut, heights - next_heights, 1)
    cut_at = along + (next_along - along) * heights / drops
    begin = cut_at.min(axis=1, where=is_side_cut, initial=np.inf)
    end = cut_at.max(axis=1, where=is_side_cut, initial=-np.inf)
    return begin, end


def overlapping_boxes(low: Floats, high: Floats) -> Iterator[tuple[Ints, Ints]]:
    """Yield the pairs of boxes that overlap, in batches, each as two arrays of their indices.

    `low` and `high` are the boxes' opposite corners, (n, 3) each.
    """
    order = _morton_order((low + high) / 2)
    tiers = _box_tree(low[order], high[order])
    # Any two leaves part company at exactly one node. So compare the two children of each node,
    # and wherever a pair overlaps, go on to the four pairs of their children.
    for top, boxes in enumerate(tiers[:-1]):
        count = boxes.shape[1]
        waiting: list[tuple[int, Ints, Ints]] = [
            (top, np.arange(0, count, 2), np.arange(1, count, 2))
        ]
        while waiting:
            tier, first, second = waiting.pop()
            first, second = _keep_overlapping(tiers[tier], first, second)
            if tier == 0:
                yield order[first], order[second]
                continue
            first = (2 * first[:, None] + (0, 0, 1, 1)).ravel()
            second = (2 * second[:, None] + (0, 1, 0, 1)).ravel()
            for batch in blocks(len(first), _BATCH):
                waiting.append((tier - 1, first[batch], second[batch]))


def _box_tree(low: Floats, high: Floats) -> list[Floats]:
    """Build a binary tree of boxes round boxes, and return its tiers from the leaves up.

    A tier is (6, boxes), and its box n holds the boxes 2n and 2n + 1 of the tier before. A box is
    its low corner and its negated high corner, so that one minimum unites two.
    """
    # `take` would copy the whole of a row that is not contiguous, for every batch.
    boxes = np.vstack((low.T, -high.T)).astype(np.float32, order="C")
    tiers: list[Floats] = []
    while boxes.shape[1] > 1:
        if boxes.shape[1] % 2:
            boxes = np.pad(boxes, ((0, 0), (0, 1)), constant_values=np.inf)  # an empty box
        tiers.append(boxes)
        boxes = np.minimum(boxes[:, ::2], boxes[:, 1::2])
    return [*tiers, boxes]


def _keep_overlapping(boxes: Floats, first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """Return those of these pairs of a tier's boxes that overlap on all three axes."""
    for lows, negated_highs in zip(boxes[:3], boxes[3:], strict=True):
        first_begins_in_time = lows.take(first) + negated_highs.take(second) < 0
        second_begins_in_time = lows.take(second) + negated_highs.take(first) < 0
        overlapping = np.flatnonzero(first_begins_in_time & second_begins_in_time)
        first, second = first.take(overlapping), second.take(overlapping)
    return first, second


def _morton_order(points: Floats) -> Ints:
    """Return the order of points along a Morton curve: those near in it are near in space."""
    span = max(np.ptp(points, axis=0).max(), 1e-30)
    cells = ((points - points.min(axis=0)) / span * (2**_MORTON_BITS - 1)).astype(np.int64)
    x, y, z = _SPREAD_BITS[cells.T]
    return np.argsort(x | y << 1 | z << 2, kind="stable")
