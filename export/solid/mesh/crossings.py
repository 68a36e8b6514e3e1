"""Finding where a mesh cuts itself: faces that pass through each other."""

from collections.abc import Iterator

import numpy as np

from mazesmith.core.arrays import Floats, Ints, no_ints
from mazesmith.core.meshes.triangles import Mesh

# In mm: faces that cross by less only touch. Bodies that fit together are rounded one by one.
_WITHIN_A_BODY, BETWEEN_BODIES = 1e-4, 0.1
_BATCH = 1 << 15  # pairs, so that the work stays in the cache


def crossing_faces(mesh: Mesh, body: Ints | None = None) -> Ints:
    """The faces that pass through another. `body` has the number of each face's body."""
    corners, least = face_corners(mesh), least_cut(mesh)
    found: list[Ints] = [no_ints()]
    for one, other in overlapping_boxes(corners.min(axis=1), corners.max(axis=1)):
        are_apart = np.zeros(len(one), np.bool_) if body is None else body[one] != body[other]
        cuts = cut_lengths(corners[one], corners[other], np.where(are_apart, BETWEEN_BODIES, least))
        found += [one[cuts > 0], other[cuts > 0]]
    return np.unique(np.concatenate(found))


def face_corners(mesh: Mesh) -> Floats:
    return mesh.vertices.astype(np.float64)[mesh.faces]


def least_cut(mesh: Mesh) -> float:
    rounding = np.spacing(np.abs(mesh.vertices).max().astype(np.float32))
    return max(_WITHIN_A_BODY, 4 * float(rounding))


def cut_lengths(one: Floats, other: Floats, least: Floats) -> Floats:
    """For pairs of triangles, (n, 3, 3) each, the length along which they cross, or 0."""
    cuts, pairs = np.zeros(len(one)), np.arange(len(one))
    # Each must have corners on both sides of the other's plane.
    for _ in range(2):
        above = _heights(one, other)
        kept = np.minimum(above.max(axis=1), -above.min(axis=1)) > least[pairs]
        one, other, pairs = other[kept], one[kept], pairs[kept]
    # Each then covers a stretch of the line where the planes meet. They cross where those overlap.
    line = _unit(np.cross(_normals(one), _normals(other)))
    (begin, end), (other_begin, other_end) = (
        _stretch(a, _heights(a, b), line) for a, b in ((one, other), (other, one))
    )
    cuts[pairs] = np.minimum(end, other_end) - np.maximum(begin, other_begin)
    return np.where(cuts > least, cuts, 0)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(
        vectors / np.sqrt(np.einsum("nj,nj->n", vectors, vectors)).clip(1e-30)[:, None]
    )


def _normals(corners: Floats) -> Floats:
    return _unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))


def _heights(corners: Floats, over: Floats) -> Floats:
    return np.asarray(np.einsum("nij,nj->ni", corners - over[:, :1], _normals(over)))


def _stretch(corners: Floats, heights: Floats, line: Floats) -> tuple[Floats, Floats]:
    """Where each triangle, at height 0, begins and ends along its line."""
    along = np.einsum("nij,nj->ni", corners, line)
    next_along, next_heights = np.roll(along, -1, axis=1), np.roll(heights, -1, axis=1)
    passes = (heights > 0) != (next_heights > 0)
    at = along + (next_along - along) * heights / np.where(passes, heights - next_heights, 1)
    return at.min(axis=1, where=passes, initial=np.inf), at.max(
        axis=1, where=passes, initial=-np.inf
    )


def overlapping_boxes(low: Floats, high: Floats) -> Iterator[tuple[Ints, Ints]]:
    """Yield batches of pairs of boxes that overlap, from a binary tree of boxes round boxes."""
    order = _in_space_order((low + high) / 2)
    # A box is its low corner and its negated high corner, so that one minimum unites two.
    levels = [np.vstack((low[order].T, -high[order].T)).astype(np.float32)]
    while (boxes := levels[-1]).shape[1] > 1:
        if boxes.shape[1] % 2:
            boxes = levels[-1] = np.pad(boxes, ((0, 0), (0, 1)), constant_values=np.inf)
        levels.append(np.minimum(boxes[:, ::2], boxes[:, 1::2]))
    for top, boxes in enumerate(levels[:-1]):
        # Any two boxes part company at one node. Begin with the two halves of each node.
        waiting = [(top, np.arange(0, boxes.shape[1], 2), np.arange(1, boxes.shape[1], 2))]
        while waiting:
            level, first, second = waiting.pop()
            for axis in range(3):
                lows, highs = levels[level][axis], levels[level][axis + 3]
                kept = (lows[first] + highs[second] < 0) & (lows[second] + highs[first] < 0)
                first, second = first[kept], second[kept]
            if not level:
                yield order[first], order[second]
                continue
            first = (2 * first[:, None] + (0, 0, 1, 1)).ravel()
            second = (2 * second[:, None] + (0, 1, 0, 1)).ravel()
            for at in range(0, len(first), _BATCH):
                waiting.append((level - 1, first[at : at + _BATCH], second[at : at + _BATCH]))


def _in_space_order(points: Floats) -> Ints:
    """Sort points along a Morton curve, so that those near in the order are near in space."""
    cells = (points - points.min(axis=0)) / max(np.ptp(points, axis=0).max(), 1e-30) * 0xFFFF
    cells = cells.astype(np.int64)
    codes = sum((cells >> bit & 1) @ (1, 2, 4) << 3 * bit for bit in range(16))
    return np.argsort(codes, kind="stable")
