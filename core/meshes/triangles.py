"""Triangle meshes: their measures, and the merging of their vertices."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints, offsets_of

_STEEPEST = math.sin(math.radians(45.5))  # half a degree is allowed for rounding
_ON_THE_BED, _HAIR = 0.01, 4e-4  # mm


class Mesh(NamedTuple):
    vertices: Floats  # (vertices, 3), in mm
    faces: Ints  # (faces, 3), anticlockwise seen from outside

    @property
    def corners(self) -> Floats:
        """(3, faces, 3)"""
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
        return float(np.sum(self.corners[0] * self.normals) / 6)

    @property
    def area(self) -> float:
        return float(np.linalg.norm(self.normals, axis=1).sum() / 2)

    @property
    def size(self) -> Floats:
        return np.asarray(np.ptp(self.vertices, axis=0), np.float64)

    def moved(self, pose: Floats) -> "Mesh":
        """`pose` is a (4, 4) matrix that turns and shifts."""
        return Mesh(self.vertices @ pose[:3, :3].T + pose[:3, 3], self.faces)

    def overhang(self, bed: float) -> float:
        """The area that faces down by more than 45 degrees from vertical, and is off the bed."""
        normals = self.normals
        doubled = np.linalg.norm(normals, axis=1)
        is_off_bed = self.corners[..., 2].max(axis=0) > bed + _ON_THE_BED
        return float(doubled[is_off_bed & (-normals[:, 2] > _STEEPEST * doubled)].sum() / 2)


def together(meshes: Sequence[Mesh]) -> Mesh:
    firsts = offsets_of(np.array([len(mesh.vertices) for mesh in meshes]))
    faces = [mesh.faces + first for mesh, first in zip(meshes, firsts, strict=False)]
    return Mesh(np.vstack([mesh.vertices for mesh in meshes]), np.vstack(faces))


def as_read(mesh: Mesh) -> Mesh:
    """The mesh as a reader of its file will see it: float32, with equal vertices merged."""
    used = np.flatnonzero(np.bincount(mesh.faces.ravel()))
    rounded = mesh.vertices[used].astype(np.float32) + np.float32(0)  # -0.0 becomes 0.0
    order = np.lexsort(rounded.T)
    is_new = np.append(True, np.diff(rounded[order], axis=0).any(axis=1))
    number = np.empty(len(mesh.vertices), np.int64)
    number[used[order]] = np.cumsum(is_new) - 1
    return Mesh(rounded[order][is_new], number[mesh.faces])


def unstuck(mesh: Mesh) -> Mesh:
    """Move vertices slightly apart where two sheets touch at a point or along an edge.

    A reader would otherwise merge them into a pinch.
    """
    vertices = mesh.vertices.copy()
    for attempt in range(1, 5):
        # Near neighbours first, and then only those that float32 still confuses.
        bins = (
            np.floor(vertices / _HAIR * 4 + 0.318) if attempt == 1 else vertices.astype(np.float32)
        )
        order = np.lexsort(bins.T)
        is_same = ~np.diff(bins[order], axis=0).any(axis=1)
        stuck = order[np.append(is_same, False) | np.append(False, is_same)]
        if not len(stuck):
            if attempt > 1:
                break
            continue
        tails, heads = mesh.faces.ravel(), np.roll(mesh.faces, -1, axis=1).ravel()
        edges = vertices[heads] - vertices[tails]
        edges /= np.maximum(np.linalg.norm(edges, axis=1, keepdims=True), _HAIR)
        pull = np.column_stack([np.bincount(tails, axis, len(vertices)) for axis in edges.T])[stuck]
        pull += 0.1 * np.sin(stuck[:, None] * attempt + np.arange(3))  # separates equal pulls
        vertices[stuck] += attempt * _HAIR * pull / np.linalg.norm(pull, axis=1, keepdims=True)
        vertices[stuck, 2] = np.maximum(vertices[stuck, 2], mesh.vertices[:, 2].min())
    return Mesh(vertices, mesh.faces)
