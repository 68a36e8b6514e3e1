"""Mending the slight cuts that bending leaves in a mesh.

Bending moves only vertices. A triangle that is thinner than the sag of its sides can turn over, and
then passes through its neighbours by a few hundredths of a millimetre.
"""

from itertools import product
from typing import NamedTuple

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

# More crossing faces than these two allow together are no slight fault, and would take long.
_FEW_CROSSINGS = 40
_FACES_PER_FURTHER_CROSSING = 2000

_NUDGE_SIZES = (0.002, 0.008, 0.025)  # mm along each axis, all too small to show in a print
_BOX_MARGIN = 0.1  # mm round a face: more than a nudge, so that its box holds for a whole round
_ROUNDS = 6  # each costs a search of the whole mesh

_DIRECTIONS = np.array([step for step in product((-1, 0, 1), repeat=3) if any(step)])
_NUDGES = np.vstack([(0, 0, 0), *(_DIRECTIONS * size for size in _NUDGE_SIZES)])  # least first


class _Boxes(NamedTuple):
    """Bounding boxes, by their opposite corners. Each is (3, boxes), which is quick to search."""

    low: Floats
    high: Floats

    @classmethod
    def round_faces(cls, mesh: Mesh) -> "_Boxes":
        corners = face_corners(mesh)
        low = np.ascontiguousarray(corners.min(axis=1).T)
        high = np.ascontiguousarray(corners.max(axis=1).T)
        return cls(low - _BOX_MARGIN, high + _BOX_MARGIN)

    def pairs_with(self, chosen: Ints) -> Ints:
        """Pair each chosen box with every box that meets it, and return the (n, 2) indices."""
        own = self._only(chosen)
        # One box round them all rules out most of the mesh at once.
        around = _Boxes(own.low.min(axis=1, keepdims=True), own.high.max(axis=1, keepdims=True))
        near = np.flatnonzero(around._meet(self))
        first, second = np.nonzero(own._meet(self._only(near)))
        return np.column_stack((chosen[first], near[second]))

    def _only(self, chosen: Ints) -> "_Boxes":
        return _Boxes(self.low[:, chosen], self.high[:, chosen])

    def _meet(self, others: "_Boxes") -> Flags:
        """Tell, as (these, others), which boxes meet."""
        begin_in_time = others.low[:, None, :] <= self.high[:, :, None]
        end_late_enough = others.high[:, None, :] >= self.low[:, :, None]
        return np.asarray((begin_in_time & end_late_enough).all(axis=0))


def untangled(mesh: Mesh) -> Mesh:
    """Nudge the corners of faces that cross, each to where it leaves the shortest cuts.

    Some crossings may be left, so check the result.
    """
    tolerance = least_cut(mesh) / 2  # stricter than the check that is to be passed
    bed = mesh.vertices[:, 2].min()
    mesh = Mesh(mesh.vertices.copy(), mesh.faces)
    for _ in range(_ROUNDS):
        crossing = crossing_faces(mesh)
        if not len(crossing):
            break
        boxes = _Boxes.round_faces(mesh)
        for vertex in np.unique(mesh.faces[crossing]):
            own_faces = np.flatnonzero(mesh.faces.ravel() == vertex) // 3
            pairs = mesh.faces[boxes.pairs_with(own_faces)]
            places = (mesh.vertices[vertex] + _NUDGES).astype(mesh.vertices.dtype)
            places[:, 2] = places[:, 2].clip(min=bed)
            is_still_cut = _total_cuts(mesh, pairs, vertex, places[:1], tolerance)[0] > 0
            if is_still_cut:
                best = _total_cuts(mesh, pairs, vertex, places, tolerance).argmin()
                mesh.vertices[vertex] = places[best]
            else:
                mesh.vertices[vertex] = places[0]
    return mesh


def with_few_untangled(mesh: Mesh) -> Mesh | None:
    """Untangle a large mesh that has few crossings, or return None if it has many.

    Only the faces about each cluster of crossings are worked on, which is quicker than `untangled`.
    """
    crossing = crossing_faces(mesh)
    if len(crossing) > _FEW_CROSSINGS + len(mesh.faces) // _FACES_PER_FURTHER_CROSSING:
        return None
    if not len(crossing):
        return mesh
    boxes = _Boxes.round_faces(mesh)
    tangled = mesh.faces[crossing]
    cluster_of_vertex = pieces(len(mesh.vertices), np.vstack((tangled[:, :2], tangled[:, 1:])))
    vertices = mesh.vertices
    for cluster in np.unique(cluster_of_vertex[tangled[:, 0]]):
        own_faces = np.flatnonzero((cluster_of_vertex[mesh.faces] == cluster).any(axis=1))
        near_faces = np.unique(boxes.pairs_with(own_faces))
        vertices = untangled(Mesh(vertices, mesh.faces[near_faces])).vertices
    return Mesh(vertices, mesh.faces)


def _total_cuts(mesh: Mesh, pairs: Ints, vertex: int, places: Floats, tolerance: float) -> Floats:
    """Return the total length of the cuts between pairs of faces, for each place of one vertex.

    `pairs` is (pairs, 2, 3) vertex indices, and `places` is (places, 3).
    """
    is_moved = (pairs == vertex)[..., None]
    corners = np.where(is_moved, places[:, None, None, None], mesh.vertices[pairs])
    triangles = corners.astype(np.float64).reshape(-1, 2, 3, 3)  # every pair at every place
    lengths = cut_lengths(triangles[:, 0], triangles[:, 1], np.full(len(triangles), tolerance))
    return np.asarray(lengths.reshape(len(places), -1).sum(axis=1))
