"""Trying to tip a box's sleeve off: a search of all its tilts, lifts and sideways shifts.

The sleeve rocks in one upright plane. Both parts are sliced parallel to that plane, near the
axis and through each nub, and stay in those slices as it moves. Where the slices collide, so do the
parts. The container is taken a little smaller than it is, so that the search's steps can't miss a
narrow way, and since plastic gives.

A point of a slice is a complex number, x + iy with y up, so that a tilt is a multiplication. A pose
of the sleeve is three whole numbers of steps: sideways, up, and of tilt about its first nub.
"""

import math

import numpy as np
import shapely
from manifold3d import Manifold
from PIL import Image, ImageDraw

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.export.solid.mesh import relief

_STEP = 0.12  # mm that one step moves any point at most. The work grows as its inverse cube.
_GIVE = 0.08  # mm by which the container is shrunk: over half a step
_PIXEL = 0.04  # mm: half of that give
_PROBES_APART = 0.6  # mm along the sleeve's edge; closer is stricter, and slower
_BESIDE_THE_AXIS = (-3.3, -2.2, 0, 2.6, 3.8)  # mm, unevenly, so that not all run along a groove
_LOWEST = 1.5  # mm that the nub may sink; deeper in, the sleeve only holds better
_MARGIN = 1  # mm round the part of a slice that is looked at
_MOVES = np.vstack((np.eye(3), -np.eye(3))).astype(np.int64)  # from a pose to its six neighbours


def tips_off(container: Manifold, sleeve: Manifold, nubs: Floats, heading: float) -> bool:
    """Tell whether rocking the sleeve can lift a nub over the rim. Both stand about the z axis.

    `nubs` are (n, 3) points within the nubs. `heading` is that of the plane, in radians.
    """
    # Turn everything so that x lies in the plane, y points up, and z is across the plane.
    cos, sin = math.cos(heading), math.sin(heading)
    turn = np.array([[cos, sin, 0, 0], [0, 0, 1, 0], [sin, -cos, 0, 0]])
    container = container.transform(turn)
    sleeve = sleeve.transform(turn)
    nubs = nubs @ turn[:, :3].T

    depths = np.unique(np.round([*_BESIDE_THE_AXIS, *nubs[:, 2]], 3))
    slices = [_Slice(container, sleeve, z) for z in depths]
    _, _, _, radius, rim, _ = container.bounding_box()
    nub_points = _as_complex(nubs[:, :2])
    pivot = complex(nub_points[0])

    def moved(points: Floats, poses: Ints) -> Floats:
        """Return where points of the sleeve are in each pose, as (poses, points)."""
        shifts = poses[:, :2] @ (_STEP, _STEP * 1j)
        tilts = np.exp(1j * poses[:, 2] * _STEP / (2 * radius))  # a step at the far side
        return np.asarray(np.outer(tilts, np.subtract(points, pivot)) + (pivot + shifts)[:, None])

    # A breadth-first search, which takes all the poses of its frontier at once.
    seen = {(0, 0, 0)}
    frontier = np.zeros((1, 3), np.int64)
    while len(frontier):
        nub_heights = moved(nub_points, frontier).imag
        if (nub_heights > rim).any():
            return True
        frontier = frontier[nub_heights.min(axis=1) > pivot.imag - _LOWEST]
        neighbours = (frontier[:, None] + _MOVES).reshape(-1, 3)
        unseen = set(map(tuple, neighbours.tolist())) - seen
        seen |= unseen
        frontier = np.array(list(unseen), np.int64).reshape(-1, 3)
        for section in slices:
            collides = section.is_solid(moved(section.probes, frontier)).any(axis=1)
            frontier = frontier[~collides]
    return False


class _Slice:
    """A slice of both parts: the container's as pixels, and probes along the sleeve's edge."""

    def __init__(self, container: Manifold, sleeve: Manifold, z: float) -> None:
        left, _, _, right, rim, _ = container.bounding_box()
        _, mouth, *_ = sleeve.bounding_box()
        # Only what is near the rim can come into it, and of the sleeve only the inside.
        travel = 2 * _LOWEST + (right - left) / 4
        left -= _MARGIN
        right += _MARGIN

        edge = relief.to_shapely(sleeve.slice(z)).boundary
        edge = shapely.clip_by_rect(edge, left, mouth - _MARGIN, right, rim + travel)
        edge = shapely.segmentize(shapely.simplify(edge, _PIXEL / 2), _PROBES_APART)
        self.probes = _as_complex(shapely.get_coordinates(edge))

        window = shapely.box(left, mouth - travel, right, rim + _MARGIN)
        shrunk = relief.to_shapely(container.slice(z)).buffer(-_GIVE)
        self._corner = complex(*window.bounds[:2])
        # The empty border stands for everything beyond the window.
        self._pixels = np.pad(_rasterise(shrunk, window), 1)

    def is_solid(self, points: Floats) -> Flags:
        """Tell which points, in an array of any shape, lie within the container."""
        in_pixels = (points - self._corner) / _PIXEL + (1 + 1j)  # past the border
        height, width = self._pixels.shape
        rows = in_pixels.imag.clip(0, height - 1).astype(np.intp)
        columns = in_pixels.real.clip(0, width - 1).astype(np.intp)
        return np.asarray(self._pixels[rows, columns])


def _as_complex(points: Floats) -> Floats:
    return np.asarray(points @ (1, 1j))


def _rasterise(area: shapely.Geometry, window: shapely.Geometry) -> Flags:
    """Return the pixels of a rectangular window that an area covers, with row 0 at its least y."""
    low, high = np.reshape(window.bounds, (2, 2))
    size = np.ceil((high - low) / _PIXEL).astype(int)
    picture = Image.new("1", size.tolist())
    for piece in shapely.get_parts(shapely.intersection(area, window)):
        outline = (shapely.get_coordinates(piece.exterior) - low) / _PIXEL
        ImageDraw.Draw(picture).polygon(outline.ravel().tolist(), 1)
    return np.asarray(picture)
