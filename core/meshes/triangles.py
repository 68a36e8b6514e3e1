"""Triangle meshes: their measures, and the merging of their vertices."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints, offsets_of
from mazesmith.core.meshes.topology import half_edges, sums

_STEEPEST = math.sin(math.radians(45.5))  # of an overhang; half a degree is allowed for rounding
_ON_THE_BED = 0.01  # mm: a face that is no higher rests on the bed

# Parting vertices that touch.
_NUDGE = 4e-4  # mm: enough for float32 to tell apart, and far too little for a printer to show
_NUDGE_ATTEMPTS = 4  # each nudges further than the last
_BINS_PER_NUDGE = 4  # vertices in one bin count as touching
_BIN_OFFSET = 0.318  # of a bin, so that round coordinates don't lie on the bins' borders
_JITTER = 0.1  # of one edge's pull, to part vertices that are pulled the same way


class Mesh(NamedTuple):
    """A mesh of triangles."""

    vertices: Floats  # (vertices, 3), in mm
    faces: Ints  # (faces, 3), anticlockwise seen from outside

    @property
    def corners(self) -> Floats:
        """The first, second and third corner of every face: (3, faces, 3)."""
        return self.vertices.astype(np.float64)[self.faces.T]

    @property
    def normals(self) -> Floats:
        """Face normals, each as long as twice its face's area."""
        a, b, c = self.corners
        return np.cross(b - a, c - a)

    @property
    def unit_normals(self) -> Floats:
        normals = self.normals
        return np.asarray(normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30))

    @property
    def volume(self) -> float:
        """The volume within a closed mesh. It is negative if the mesh is inside out."""
        return float(np.sum(self.corners[0] * self.normals) / 6)

    @property
    def area(self) -> float:
        return float(np.linalg.norm(self.normals, axis=1).sum() / 2)

    @property
    def size(self) -> Floats:
        """The width, depth and height of its bounding box."""
        return np.asarray(np.ptp(self.vertices, axis=0), np.float64)

    def moved(self, pose: Floats) -> "Mesh":
        """Turn and shift the mesh by a (4, 4) matrix."""
        return Mesh(self.vertices @ pose[:3, :3].T + pose[:3, 3], self.faces)

    def overhang(self, bed: float) -> float:
        """Measure the area that leans out by more than 45 degrees, above a bed at this height."""
        normals = self.normals
        double_areas = np.linalg.norm(normals, axis=1)
        is_off_bed = self.corners[..., 2].max(axis=0) > bed + _ON_THE_BED
        faces_down = -normals[:, 2] > _STEEPEST * double_areas
        return float(double_areas[is_off_bed & faces_down].sum() / 2)


def together(meshes: Sequence[Mesh]) -> Mesh:
    """Gather meshes into one, without merging any vertices."""
    firsts = offsets_of(np.array([len(mesh.vertices) for mesh in meshes]))[:-1]
    faces = [mesh.faces + first for mesh, first in zip(meshes, firsts, strict=True)]
    return Mesh(np.vstack([mesh.vertices for mesh in meshes]), np.vstack(faces))


def as_read(mesh: Mesh) -> Mesh:
    """Return the mesh as a reader of its file will see it: float32, with equal vertices merged."""
    used = np.flatnonzero(np.bincount(mesh.faces.ravel()))
    rounded = mesh.vertices[used].astype(np.float32) + np.float32(0)  # -0.0 becomes 0.0
    order = np.lexsort(rounded.T)
    is_new = np.append(True, np.diff(rounded[order], axis=0).any(axis=1))
    new_number = np.empty(len(mesh.vertices), np.int64)
    new_number[used[order]] = np.cumsum(is_new) - 1
    return Mesh(rounded[order][is_new], new_number[mesh.faces])


def unstuck(mesh: Mesh) -> Mesh:
    """Move vertices slightly apart where two sheets touch at a point or along an edge.

    A reader would otherwise merge them into a pinch.
    """
    vertices = mesh.vertices.copy()
    # Near neighbours first, and then only those that float32 still confuses.
    bins = np.floor(vertices / _NUDGE * _BINS_PER_NUDGE + _BIN_OFFSET)
    _nudge(vertices, _repeated_rows(bins), mesh, attempt=1)
    for attempt in range(2, _NUDGE_ATTEMPTS + 1):
        stuck = _repeated_rows(vertices.astype(np.float32))
        if not len(stuck):
            break
        _nudge(vertices, stuck, mesh, attempt)
    return Mesh(vertices, mesh.faces)


def _repeated_rows(rows: Floats) -> Ints:
    """Return the indices of all the rows that equal another."""
    order = np.lexsort(rows.T)
    equals_next = ~np.diff(rows[order], axis=0).any(axis=1)
    return np.asarray(order[np.append(equals_next, False) | np.append(False, equals_next)])


def _nudge(vertices: Floats, stuck: Ints, original: Mesh, attempt: int) -> None:
    """Move the stuck vertices, in place, towards their own neighbours, but not below the bed."""
    if not len(stuck):
        return
    tails, heads = half_edges(original.faces)
    edges = vertices[heads] - vertices[tails]
    edges /= np.maximum(np.linalg.norm(edges, axis=1, keepdims=True), _NUDGE)
    pull = sums(tails, edges, len(vertices))[stuck]
    pull += _JITTER * np.sin(stuck[:, None] * attempt + np.arange(3))
    vertices[stuck] += attempt * _NUDGE * pull / np.linalg.norm(pull, axis=1, keepdims=True)
    vertices[stuck, 2] = np.maximum(vertices[stuck, 2], original.vertices[:, 2].min())
