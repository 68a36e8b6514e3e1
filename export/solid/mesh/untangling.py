"""Mending the slight cuts that bending leaves in a mesh.

Bending moves only vertices. A triangle that is thinner than the sag of its sides can turn over, and
then passes through its neighbours by a few hundredths of a millimetre.
"""

from itertools import product

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.graph import pieces
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.mesh.crossings import (
    crossing_faces,
    cut_lengths,
    face_corners,
    least_cut,
)

_FEW = 40  # faces, and one in 2,000. More crossings are no slight fault, and would take long.
_WAYS = np.array([it for it in product((-1, 0, 1), repeat=3) if any(it)])
_NUDGES = np.vstack([(0, 0, 0), *(_WAYS * mm for mm in (0.002, 0.008, 0.025))])
_ROUNDS = 6


def with_few_untangled(mesh: Mesh) -> Mesh | None:
    """Work only on the faces about the crossings, which is quicker. None if they are too many."""
    crossing, corners = crossing_faces(mesh), face_corners(mesh)
    if len(crossing) > _FEW + len(mesh.faces) // 2000:
        return None
    if not len(crossing):
        return mesh
    low, high = corners.min(axis=1).T.copy() - 0.1, corners.max(axis=1).T.copy() + 0.1
    vertices, piece = (
        mesh.vertices,
        pieces(len(mesh.vertices), mesh.faces[crossing][:, [0, 1, 1, 2]].reshape(-1, 2)),
    )
    for number in np.unique(piece[mesh.faces[crossing, 0]]):
        own = np.flatnonzero((piece[mesh.faces] == number).any(axis=1))
        near = np.unique(_pairs_with(own, low, high))
        vertices = untangled(Mesh(vertices, mesh.faces[near])).vertices
    return Mesh(vertices, mesh.faces)


def untangled(mesh: Mesh) -> Mesh:
    """Nudge the corners of faces that cross, each to where it leaves the shortest cuts."""
    mesh, least = Mesh(mesh.vertices.copy(), mesh.faces), least_cut(mesh) / 2
    bed = mesh.vertices[:, 2].min()
    for _ in range(_ROUNDS):
        if not len(crossing := crossing_faces(mesh)):
            break
        corners = face_corners(mesh)
        low, high = corners.min(axis=1).T.copy() - 0.1, corners.max(axis=1).T.copy() + 0.1
        for vertex in np.unique(mesh.faces[crossing]):
            own = np.flatnonzero(mesh.faces.ravel() == vertex) // 3
            pairs = _pairs_with(own, low, high)
            places = (mesh.vertices[vertex] + _NUDGES).astype(mesh.vertices.dtype)
            places[:, 2] = places[:, 2].clip(bed)
            mesh.vertices[vertex] = _best_place(mesh, vertex, places, mesh.faces[pairs], least)
    return mesh


def _pairs_with(own: Ints, low: Floats, high: Floats) -> Ints:
    """(n, 2): each of these faces with each whose box meets its own. Boxes are (3, faces)."""

    def meet(faces: Ints | slice, lows: Floats, highs: Floats) -> Flags:
        is_met = (low[:, None, faces] <= highs[..., None]) & (
            high[:, None, faces] >= lows[..., None]
        )
        return np.asarray(is_met.all(axis=0))

    around = low[:, own].min(axis=1, keepdims=True), high[:, own].max(axis=1, keepdims=True)
    near = np.flatnonzero(meet(slice(None), *around))
    first, second = np.nonzero(meet(near, low[:, own], high[:, own]))
    return np.column_stack((own[first], near[second]))


def _best_place(mesh: Mesh, vertex: int, places: Floats, pairs: Ints, least: float) -> Floats:
    """The first of the places at which the vertex gives these pairs of faces the shortest cuts."""

    def totalcut_lengths(tried: Floats) -> Floats:
        corners = np.where(
            (pairs == vertex)[..., None], tried[:, None, None, None], mesh.vertices[pairs]
        )
        one, other = corners.astype(np.float64).reshape(-1, 2, 3, 3).swapaxes(0, 1)
        return np.asarray(
            cut_lengths(one, other, np.full(len(one), least)).reshape(len(tried), -1).sum(1)
        )

    return np.asarray(
        places[totalcut_lengths(places).argmin() if totalcut_lengths(places[:1]) else 0]
    )
