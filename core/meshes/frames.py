"""Finding the nearest point in a triangle, for many points and triangles at once."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.meshes.triangles import Mesh

_TINY = 1e-30  # in place of a divisor of 0, in a face with no area


class Frames(NamedTuple):
    """Each face as a corner a, and its sides u and v from there to b and to c.

    Vectors are (3, faces), as whole rows are the quickest to work on.
    """

    a: Floats
    u: Floats
    v: Floats

    @classmethod
    def of(cls, mesh: Mesh) -> "Frames":
        a, b, c = (np.ascontiguousarray(corner.T) for corner in mesh.corners)
        return cls(a, b - a, c - a)

    def nearest_in(self, faces: Ints, points: Floats) -> tuple[Floats, Floats]:
        """Find about the nearest point to each of (n, 3) points, in each of its (n, k) faces.

        Return its barycentric weights, as (3, n, k), and its squared distance, as (n, k).
        """
        a, u, v = (vectors.take(faces, axis=1) for vectors in self)
        p = points.T[:, :, None] - a
        uu, uv, vv, pu, pv = _dot(u, u), _dot(u, v), _dot(v, v), _dot(p, u), _dot(p, v)

        # In the face's plane, a corner's weight is the signed area opposite it.
        whole = uu * vv - uv**2
        area_b, area_c = vv * pu - uv * pv, uu * pv - uv * pu
        area_a = whole - area_b - area_c
        least = np.minimum(np.minimum(area_a, area_b), area_c)

        # Outside the face, take the nearest point of the side opposite the lightest corner.
        on_ab, on_ac = _share(pu, uu), _share(pv, vv)
        on_bc = _share(pv - pu + uu - uv, uu + vv - 2 * uv)
        cases = [least > 0, least == area_a, least == area_b]
        b = np.select(cases, [_share(area_b, whole), 1 - on_bc, 0], on_ab)
        c = np.select(cases, [_share(area_c, whole), on_bc, on_ac], 0)
        apart = p - b * u - c * v
        return np.stack((1 - b - c, b, c)), _dot(apart, apart)


def _dot(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.einsum("i...,i...->...", first, second))


def _share(part: Floats, whole: Floats) -> Floats:
    return np.asarray((part / np.maximum(whole, _TINY)).clip(0, 1))
