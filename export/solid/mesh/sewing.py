"""Joining open meshes along the edges that they share."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import MeshError
from mazesmith.core.meshes.topology import half_edges
from mazesmith.core.meshes.triangles import Mesh

_BIN = 1e-4  # mm: vertices in one cube of this side are merged. No real feature is so small.
_BIN_OFFSET = 0.318  # bins: any odd number keeps round coordinates away from their edges
_WIDEST_SLIT = 0.06  # mm: on a curved surface a slit is as wide as the chord error


def sewn_up(mesh: Mesh) -> Mesh:
    """Close the seams by merging the coincident vertices of open edges.

    One side may have a vertex in the middle of the other's edge. That leaves a slit, which
    is filled. A wider gap raises MeshError.
    """
    seam_vertices = np.flatnonzero(np.bincount(_open_edges(mesh)[:, 0]))
    faces = _merge_coincident(mesh, seam_vertices)

    # Only the faces at a seam need searching again. Their other open edges are not real ones.
    faces_at_seam = faces[np.isin(faces, seam_vertices).any(axis=1)]
    edges = _open_edges(Mesh(mesh.vertices, faces_at_seam))
    slit_edges = edges[np.isin(edges, seam_vertices).all(axis=1)]
    fillings = [_fill_slit(mesh.vertices, loop) for loop in _loops(slit_edges)]
    return Mesh(mesh.vertices, np.vstack([faces, *fillings]))


def _open_edges(mesh: Mesh) -> Ints:
    """Return the (n, 2) tails and heads of the half-edges that have no reverse."""
    tails, heads = half_edges(mesh.faces)
    keys = tails * len(mesh.vertices) + heads
    reverse_keys = np.sort(heads * len(mesh.vertices) + tails)
    nearest = np.minimum(np.searchsorted(reverse_keys, keys), len(reverse_keys) - 1)
    is_open = reverse_keys[nearest] != keys
    return np.column_stack((tails[is_open], heads[is_open]))


def _merge_coincident(mesh: Mesh, candidates: Ints) -> Ints:
    """Return the faces, with each candidate vertex replaced by the first that is in its place."""
    bins = np.floor(mesh.vertices[candidates] / _BIN + _BIN_OFFSET)
    _, first_in_bin, bin_of = np.unique(bins, axis=0, return_index=True, return_inverse=True)
    replacement = np.arange(len(mesh.vertices))
    replacement[candidates] = candidates[first_in_bin][bin_of.ravel()]
    return replacement[mesh.faces]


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
                loop_start = walk.index(vertex)
                yield walk[loop_start:]
                del walk[loop_start:]
            walk.append(vertex)


def _fill_slit(vertices: Floats, loop: list[int]) -> Ints:
    """Return a fan of faces that closes a loop of open edges, if it is narrow enough for a slit."""
    fan = np.array([(loop[0], head, tail) for tail, head in pairwise(loop[1:])])
    length = np.ptp(vertices[loop], axis=0).max()
    if 2 * Mesh(vertices, fan).area > _WIDEST_SLIT * length:
        raise MeshError("The two sides of a seam don't match. Please report the command.")
    return fan
