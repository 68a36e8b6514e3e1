"""Joining open meshes along the edges that they share."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.errors import MeshError
from mazesmith.core.meshes.triangles import Mesh

_SAME = 1e-4  # mm
_WIDEST_SLIT = 0.06  # mm: on a curved surface a slit is as wide as the chord error


def sewn_up(mesh: Mesh) -> Mesh:
    """Close the seams by merging the coincident vertices of open edges.

    One side may have a vertex in the middle of the other's edge. That leaves a slit, which
    is filled.
    """
    vertices = mesh.vertices
    loose = np.flatnonzero(np.bincount(_open_edges(mesh)[:, 0]))
    # The odd offset keeps round coordinates away from the edges of the bins.
    bins = np.floor(vertices[loose] / _SAME + 0.318)
    _, first, same = np.unique(bins, axis=0, return_index=True, return_inverse=True)
    number = np.arange(len(vertices))
    number[loose] = loose[first][same.ravel()]
    faces = number[mesh.faces]
    at_seam = faces[np.isin(faces, loose).any(axis=1)]
    edges = _open_edges(Mesh(vertices, at_seam))
    fillings = [faces]
    for loop in _loops(edges[np.isin(edges, loose).all(axis=1)]):
        fan = np.array([(loop[0], c, b) for b, c in pairwise(loop[1:])])
        area = np.linalg.norm(Mesh(vertices, fan).normals, axis=1).sum()
        if area > _WIDEST_SLIT * np.ptp(vertices[loop], axis=0).max():
            raise MeshError("The two sides of a seam don't match. Please report the command.")
        fillings.append(fan)
    return Mesh(vertices, np.vstack(fillings))


def _open_edges(mesh: Mesh) -> Ints:
    count = len(mesh.vertices)
    tails, heads = mesh.faces.ravel(), np.roll(mesh.faces, -1, axis=1).ravel()
    forth, back = tails * count + heads, np.sort(heads * count + tails)
    is_open = back[np.minimum(np.searchsorted(back, forth), len(back) - 1)] != forth
    return np.column_stack((tails[is_open], heads[is_open]))


def _loops(edges: Ints) -> Iterator[list[int]]:
    """Chain directed edges into loops. Loops that touch at a vertex come out separately."""
    onward: dict[int, list[int]] = {}
    for tail, head in edges.tolist():
        onward.setdefault(tail, []).append(head)
    for first in list(onward):
        walk = [first]
        while onward.get(walk[-1]):
            vertex = onward[walk[-1]].pop()
            if vertex in walk:
                yield walk[walk.index(vertex) :]
                del walk[walk.index(vertex) :]
            walk.append(vertex)
