"""How a mesh's faces meet, and splitting them along their edges.

Half-edge `3 * face + n` runs from the face's corner n to its next, and has the face on its left.
"""

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms

UNSPLIT = -1


def half_edges(faces: Ints) -> tuple[Ints, Ints]:
    """Return the vertex at the tail of each half-edge, and the one at its head."""
    return faces.ravel(), np.roll(faces, -1, axis=1).ravel()


def edge_keys(faces: Ints) -> Ints:
    """Return a number for each half-edge, the same for all that join the same two vertices."""
    tails, heads = half_edges(faces)
    return np.asarray(np.minimum(tails, heads).astype(np.int64) << 32 | np.maximum(tails, heads))


def twins(faces: Ints) -> Ints:
    """Find the twin of each half-edge of a closed mesh: the other one along its edge."""
    pairs = np.argsort(edge_keys(faces)).reshape(-1, 2)
    others = np.empty(faces.size, np.int64)
    others[pairs] = pairs[:, ::-1]
    return others


def sums(groups: Ints, values: Floats, count: int = 0) -> Floats:
    """Add up the rows of `values` in each group. The result has at least `count` rows."""
    return np.column_stack([np.bincount(groups, column, count) for column in values.T])


def unit(vectors: Floats) -> Floats:
    """Scale vectors to a length of 1. One of no length stays as it is."""
    return np.asarray(vectors / norms(vectors).clip(1e-30)[..., None])


def split(points: Floats, faces: Ints, middles: Ints) -> tuple[Ints, Ints]:
    """Split faces at new vertices on their edges. Return the new faces, and the parent of each.

    `middles` has the vertex on each half-edge, or UNSPLIT. Each face's corners are named so that
    its new vertices are m; or m and n; or m, n and o:

            c
          o   n
        a   m   b
    """
    middles = middles.reshape(-1, 3)
    is_split = middles != UNSPLIT
    counts = is_split.sum(axis=1)
    # Side ab is one that is split, after one that is not.
    first_side = np.argmax(is_split & ~np.roll(is_split, 1, axis=1), axis=1)
    rotation = (first_side[:, None] + (0, 1, 2)) % 3
    a, b, c = np.take_along_axis(faces, rotation, axis=1).T
    m, n, o = np.take_along_axis(middles, rotation, axis=1).T
    # Two new vertices leave the quadrilateral amnc, which is cut along its shorter diagonal.
    is_an_shorter = norms(points[a] - points[n]) < norms(points[m] - points[c])
    cases = (
        (counts == 0, [(a, b, c)]),
        (counts == 1, [(a, m, c), (m, b, c)]),
        ((counts == 2) & is_an_shorter, [(m, b, n), (a, m, n), (a, n, c)]),
        ((counts == 2) & ~is_an_shorter, [(m, b, n), (a, m, c), (m, n, c)]),
        (counts == 3, [(a, m, o), (m, b, n), (n, c, o), (m, n, o)]),
    )
    children = []
    parents = []
    for applies, triangles in cases:
        chosen = np.flatnonzero(applies)
        for corners in triangles:
            children.append(np.column_stack([corner[chosen] for corner in corners]))
            parents.append(chosen)
    return np.vstack(children), np.concatenate(parents)
