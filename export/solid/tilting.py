"""Trying to tip a box's sleeve off: a search of all its tilts, lifts and sideways shifts.

The sleeve rocks in one upright plane. Both parts are sliced parallel to that plane, near the
axis and through each nub, and stay in those slices as it moves. Where the slices collide, so do the
parts. The container is taken a little smaller than it is, so that the search's steps can't miss a
narrow way, and since plastic gives.
"""

import math

import numpy as np
import shapely
from manifold3d import Manifold
from PIL import Image, ImageDraw

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.export.solid.mesh import relief

_STEP, _GIVE, _PIXEL = 0.12, 0.08, 0.04  # mm
_PROBES_APART = 0.6  # mm along the sleeve
_BESIDE_THE_AXIS = (-3.3, -2.2, 0, 2.6, 3.8)  # mm, so that not all run along a groove
_LOWEST = 1.5  # mm that the nub may sink; deeper in, the sleeve only holds better
_MOVES = np.vstack((np.eye(3), -np.eye(3))).astype(np.int64)


def tips_off(container: Manifold, sleeve: Manifold, nubs: Floats, heading: float) -> bool:
    """Whether rocking the sleeve can lift a nub over the rim. Both stand about the z axis.

    `nubs` are (n, 3) points within them. `heading` is that of the plane, in radians.
    """
    cos, sin = math.cos(heading), math.sin(heading)
    # x lies in the plane and y points up. z is across the plane.
    turn = np.array([[cos, sin, 0, 0], [0, 0, 1, 0], [sin, -cos, 0, 0]])
    container, sleeve, nubs = (
        container.transform(turn),
        sleeve.transform(turn),
        nubs @ turn[:, :3].T,
    )
    rim, pivot = container.bounding_box()[4], complex(*nubs[0, :2])
    slices = [
        _Slice(container, sleeve, z)
        for z in np.unique(np.round([*_BESIDE_THE_AXIS, *nubs[:, 2]], 3))
    ]
    reach = 2 * container.bounding_box()[3]  # one step of tilt moves no point by more than a step

    def moved(points: Floats, poses: Ints) -> Floats:
        shifts, turns = poses[:, :2] @ (_STEP, _STEP * 1j), np.exp(1j * poses[:, 2] * _STEP / reach)
        return np.asarray(np.outer(turns, np.subtract(points, pivot)) + (pivot + shifts)[:, None])

    seen, poses = {(0, 0, 0)}, np.zeros((1, 3), np.int64)
    while len(poses):
        heights = moved(nubs[:, :2] @ (1, 1j), poses).imag
        if (heights > rim).any():
            return True
        poses = poses[heights.min(axis=1) > pivot.imag - _LOWEST]
        fresh = set(map(tuple, (poses[:, None] + _MOVES).reshape(-1, 3).tolist())) - seen
        seen |= fresh
        poses = np.array(list(fresh), np.int64).reshape(-1, 3)
        for it in slices:
            poses = poses[~it.is_solid(moved(it.probes, poses)).any(axis=1)]
    return False


class _Slice:
    """The container's slice as pixels, and points along the edge of the sleeve's."""

    def __init__(self, container: Manifold, sleeve: Manifold, z: float) -> None:
        fixed, moving = (relief.to_shapely(it.slice(z)) for it in (container, sleeve))
        (left, _, _, right, rim, _), mouth = container.bounding_box(), sleeve.bounding_box()[1]
        # Only what is near the rim can come into it, and of the sleeve only the inside.
        travel = 2 * _LOWEST + (right - left) / 4
        window = shapely.box(left - 1, mouth - travel, right + 1, rim + 1)
        fixed = shapely.intersection(fixed.buffer(-_GIVE), window)
        edge = shapely.clip_by_rect(moving.boundary, left - 1, mouth - 1, right + 1, rim + travel)
        edge = shapely.segmentize(shapely.simplify(edge, _PIXEL / 2), _PROBES_APART)
        self.probes = shapely.get_coordinates(edge) @ (1, 1j)
        self.corner = complex(*window.bounds[:2])
        picture = Image.new(
            "1", np.ceil(np.ptp(np.reshape(window.bounds, (2, 2)), 0) / _PIXEL).astype(int).tolist()
        )
        for piece in shapely.get_parts(fixed):
            outline = (shapely.get_coordinates(piece.exterior) - window.bounds[:2]) / _PIXEL
            ImageDraw.Draw(picture).polygon(outline.ravel().tolist(), 1)
        self.pixels = np.pad(np.asarray(picture), 1)

    def is_solid(self, points: Floats) -> Flags:
        at = (points - self.corner) / _PIXEL + (1 + 1j)
        rows, columns = (
            it.clip(0, size - 1).astype(np.intp)
            for it, size in zip((at.imag, at.real), self.pixels.shape, strict=True)
        )
        return np.asarray(self.pixels[rows, columns])
