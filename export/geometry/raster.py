"""Seeing a mesh: the camera, and a z-buffer that finds the nearest face at each pixel.

Faces are filled by scanlines: each is cut into spans, one to a row, and each span into pixels.
A pixel of the buffer is one 64-bit number, with a depth in its high half and a face in its low
half, so that one minimum settles both.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints, blocks, spread
from mazesmith.core.meshes.triangles import Mesh

# A pixel that no face covers: the greatest depth, and face -1.
_EMPTY = (2**31 - 1) << 32 | 0xFFFFFFFF
# The z from which depths are measured, in widths of the picture: in front of any mesh in view.
_NEAR_PLANE = 4
# Steps of depth to a pixel's width. More part faces that nearly touch, but must fit in 31 bits.
_DEPTH_STEPS = 256
# Spans or pixels that are drawn at once. More take more memory, and fewer more calls of numpy.
_BATCH = 50_000
# The same, in rows of the picture that are unpacked at once.
_ROWS_AT_ONCE = 64


class _Spans(NamedTuple):
    """Runs of pixels, each where one face meets one row."""

    faces: Ints
    starts: Ints  # the first pixel, counted row by row through the whole picture
    widths: Ints  # how many pixels
    z: Floats  # at the first pixel
    slopes: Floats  # the change in z from one pixel to the next


def camera(elevation: float, turn: float) -> Floats:
    """Return the view matrix of an eye so many degrees above the ground, and round the z axis."""
    up, around = math.radians(elevation), math.radians(turn)
    towards_eye = np.array([math.sin(around), -math.cos(around), math.tan(up)])
    return looking(towards_eye, up=(0, 0, 1))


def looking(towards: Floats, up: tuple[int, int, int]) -> Floats:
    """Return the view matrix whose rows point right, about `up`, and `towards` the eye."""
    right = np.cross(up, towards)
    rows = np.array([right, np.cross(towards, right), towards])
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def rasterise(mesh: Mesh, pixels: int) -> tuple[Ints, Floats]:
    """Find the nearest face, or -1, and its z at each pixel. Both are (pixels, pixels).

    The mesh is measured in pixels, with z towards the eye. Faces that are turned away are skipped.
    """
    buffer = np.full(pixels * pixels, _EMPTY, "<i8")
    normals, corners = mesh.normals, mesh.corners
    front_faces = np.flatnonzero(normals[:, 2] > 1e-9)
    corner_y = corners[:, front_faces, 1]
    first_rows = _first_pixel_from(corner_y.min(axis=0), pixels)
    row_counts = _first_pixel_from(corner_y.max(axis=0), pixels) - first_rows
    for batch in _batches(row_counts):
        owners, steps = spread(row_counts[batch])
        faces = front_faces[batch][owners]
        rows = first_rows[batch][owners] + steps
        _draw_spans(buffer, _scan(faces, corners[:, faces], normals[faces], rows, pixels), pixels)
    return _unpack(buffer, pixels)


def _first_pixel_from(coordinates: Floats, pixels: int) -> Ints:
    """Return the first row or column whose centre is at or beyond each coordinate."""
    return np.asarray(np.clip(np.ceil(coordinates - 0.5), 0, pixels).astype(np.int64))


def _batches(sizes: Ints) -> Iterator[slice]:
    """Yield runs of items whose sizes come to about a batch."""
    batch_numbers = np.cumsum(sizes) // _BATCH
    breaks = np.flatnonzero(np.diff(batch_numbers)) + 1
    for first, beyond in pairwise((0, *breaks, len(sizes))):
        yield slice(first, beyond)


def _scan(faces: Ints, corners: Floats, normals: Floats, rows: Ints, pixels: int) -> _Spans:
    """Find where each of n faces meets its row. `corners` is (3, n, 3), and `normals` (n, 3)."""
    y = rows + 0.5
    # The three sides of each face run from a to b. Each of these is (3, n).
    ax, ay, az = np.moveaxis(corners, 2, 0)
    bx, by, _ = np.moveaxis(corners[[2, 0, 1]], 2, 0)
    crosses_row = (ay <= y) != (by <= y)
    crossing_x = ax + (bx - ax) * (y - ay) / np.where(crosses_row, by - ay, 1)
    left = _first_pixel_from(np.where(crosses_row, crossing_x, pixels).min(axis=0), pixels)
    right = _first_pixel_from(np.where(crosses_row, crossing_x, 0).max(axis=0), pixels)

    # The face's plane gives z, from its first corner.
    x_slopes, y_slopes = -normals[:, :2].T / normals[:, 2]
    z = az[0] + x_slopes * (left + 0.5 - ax[0]) + y_slopes * (y - ay[0])
    return _Spans(faces, rows * pixels + left, np.maximum(right - left, 0), z, x_slopes)


def _draw_spans(buffer: Ints, spans: _Spans, pixels: int) -> None:
    """Write each pixel of the spans into the buffer, unless that holds a nearer one."""
    for batch in _batches(spans.widths):
        faces, starts, widths = spans.faces[batch], spans.starts[batch], spans.widths[batch]
        z, slopes = spans.z[batch], spans.slopes[batch]
        span, step = spread(widths)  # for each pixel
        depths = (_NEAR_PLANE * pixels - z[span] - slopes[span] * step) * _DEPTH_STEPS
        np.minimum.at(buffer, starts[span] + step, depths.astype(np.int64) << 32 | faces[span])


def _unpack(buffer: Ints, pixels: int) -> tuple[Ints, Floats]:
    """Split the buffer into faces and z, in place to save memory. An empty pixel lies far back."""
    faces, depths = np.moveaxis(buffer.view("<i4").reshape(pixels, pixels, 2), 2, 0)
    z = depths.view("<f4")
    for rows in blocks(pixels, _ROWS_AT_ONCE):
        face_z = _NEAR_PLANE * pixels - depths[rows] / _DEPTH_STEPS
        z[rows] = np.where(faces[rows] < 0, -pixels, face_z)
    return faces, z
