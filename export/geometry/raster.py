"""Seeing a mesh: the camera, and the nearest face at each pixel."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Floats, Ints, blocks, spread
from mazesmith.core.meshes.triangles import Mesh

_FARTHEST = 2**31 - 1
_BATCH = 50_000  # rows or pixels that are drawn at once


def camera(elevation: float, turn: float) -> Floats:
    """The view matrix. Its rows point right, up, and towards the eye."""
    up, around = math.radians(elevation), math.radians(turn)
    return looking(np.array([math.sin(around), -math.cos(around), math.tan(up)]), (0, 0, 1))


def looking(towards: Floats, up: tuple[int, int, int]) -> Floats:
    right = np.cross(up, towards)
    rows = np.array([right, np.cross(towards, right), towards])
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def rasterise(mesh: Mesh, pixels: int) -> tuple[Ints, Floats]:
    """For each pixel the nearest face, or -1, and its z. Each face is filled row by row."""
    # Depth and face are the halves of one number, so that one minimum settles both.
    nearest = np.full(pixels * pixels, _FARTHEST << 32 | 0xFFFFFFFF, "<i8")
    normals, corners = mesh.normals, mesh.corners
    front = np.flatnonzero(normals[:, 2] > 1e-9)
    first, last = (
        np.clip(np.ceil(it - 0.5), 0, pixels).astype(np.int64)
        for it in (corners[:, front, 1].min(axis=0), corners[:, front, 1].max(axis=0))
    )
    for some in _batches(last - first):
        owner, row = spread(last[some] - first[some])
        faces, row = front[some][owner], row + first[some][owner]
        left, widths, z, slopes = _spans(corners[:, faces], normals[faces], row + 0.5, pixels)
        for own in _batches(widths):
            span, step = spread(widths[own])
            depths = (4 * pixels - z[own][span] - slopes[own][span] * step) * 256
            packed = depths.astype(np.int64) << 32 | faces[own][span]
            np.minimum.at(nearest, (row[own] * pixels + left[own])[span] + step, packed)
    face, depth = np.moveaxis(nearest.view("<i4").reshape(pixels, pixels, 2), 2, 0)
    z = depth.view("<f4")  # written over the depths, to save memory
    for rows in blocks(pixels, 64):
        z[rows] = np.where(face[rows] < 0, -pixels, 4 * pixels - depth[rows] / 256)
    return face, z


def _batches(sizes: Ints) -> Iterator[slice]:
    """Runs of items whose sizes come to about a batch."""
    ends = np.flatnonzero(np.diff(np.cumsum(sizes) // _BATCH)) + 1
    return (slice(*it) for it in pairwise((0, *ends, len(sizes))))


def _spans(
    corners: Floats, normals: Floats, y: Floats, pixels: int
) -> tuple[Ints, Ints, Floats, Floats]:
    """Where each face meets its row: the first pixel, how many, the z there, and its slope."""
    (ax, ay, az), (bx, by, _) = (np.moveaxis(it, 2, 0) for it in (corners, corners[[2, 0, 1]]))
    crosses = (ay <= y) != (by <= y)
    xs = ax + (bx - ax) * (y - ay) / np.where(crosses, by - ay, 1)
    ends = (np.where(crosses, xs, pixels).min(axis=0), np.where(crosses, xs, 0).max(axis=0))
    left, right = (np.clip(np.ceil(it - 0.5), 0, pixels).astype(np.int64) for it in ends)
    across, down = -normals[:, :2].T / normals[:, 2]
    z = az[0] + across * (left + 0.5 - ax[0]) + down * (y - ay[0])
    return left, np.maximum(right - left, 0), z, across
