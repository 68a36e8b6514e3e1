"""How a mesh's faces meet, and splitting them along their edges.

Half-edge `3 * face + n` runs from the face's corner n to its next, and has the face on its left.
"""

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms

UNSPLIT = -1


def half_edges(faces: Ints) -> tuple[Ints, Ints]:
    """The tail and the head of each."""
    return faces.ravel(), np.roll(faces, -1, axis=1).ravel()


def edge_keys(faces: Ints) -> Ints:
    """For each half-edge, a number that is the same for all between its two vertices."""
    tails, heads = half_edges(faces)
    return np.asarray(np.minimum(tails, heads).astype(np.int64) << 32 | np.maximum(tails, heads))


def twins(faces: Ints) -> Ints:
    """For each half-edge of a closed mesh, the other along its edge."""
    pairs = np.argsort(edge_keys(faces)).reshape(-1, 2)
    others = np.empty(faces.size, np.int64)
    others[pairs] = pairs[:, ::-1]
    return others


def sums(groups: Ints, values: Floats, count: int = 0) -> Floats:
    """Add up the rows of `values` in each group."""
    return np.column_stack([np.bincount(groups, it, count) for it in values.T])


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / norms(vectors).clip(1e-30)[..., None])


def split(points: Floats, faces: Ints, middles: Ints) -> tuple[Ints, Ints]:
    """Split faces at new vertices on their edges. Returns the faces, and the parent of each.

    `middles` has the vertex on each half-edge, or UNSPLIT. A face is turned so that it has one
    on ab, as m, or one on bc too, as n; a third on ca is o.
    """
    middles = middles.reshape(-1, 3)
    is_split = middles != UNSPLIT
    counts = is_split.sum(axis=1)
    turned = (np.argmax(is_split & ~np.roll(is_split, 1, axis=1), axis=1)[:, None] + (0, 1, 2)) % 3
    (a, b, c), (m, n, o) = (np.take_along_axis(it, turned, axis=1).T for it in (faces, middles))
    by_a = norms(points[a] - points[n]) < norms(points[m] - points[c])  # the shorter diagonal
    cases = (
        (counts == 0, [(a, b, c)]),
        (counts == 1, [(a, m, c), (m, b, c)]),
        ((counts == 2) & by_a, [(m, b, n), (a, m, n), (a, n, c)]),
        ((counts == 2) & ~by_a, [(m, b, n), (a, m, c), (m, n, c)]),
        (counts == 3, [(a, m, o), (m, b, n), (n, c, o), (m, n, o)]),
    )
    parts = [(np.flatnonzero(holds), it) for holds, triangles in cases for it in triangles]
    children = [np.column_stack([it[own] for it in corners]) for own, corners in parts]
    return np.vstack(children), np.concatenate([own for own, _ in parts])
