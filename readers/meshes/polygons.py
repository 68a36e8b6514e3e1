"""Cutting faces of more than three corners into triangles, within their outlines."""

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints


def are_concave(vertices: Floats, faces: Ints) -> Flags:
    """Tell for each of (n, corners) faces whether a fan from its first corner would leave it."""
    fans = _fans(vertices[faces])
    return np.asarray((np.einsum("nkj,nj->nk", fans, fans.sum(axis=1)) < 0).any(axis=1))


def triangles_within(corners: Floats) -> Ints:
    """Triangulate one face, given its (n, 3) corners. The result holds their numbers."""
    from manifold3d import triangulate
    from trimesh.geometry import align_vectors

    normal = _fans(corners[None])[0].sum(axis=0)
    flat = corners @ align_vectors(normal, (0, 0, 1))[:2, :3].T
    return np.asarray(triangulate([flat]))


def triangulated(vertices: Floats, faces: Ints) -> Ints:
    """Cut (n, corners) faces into triangles."""
    is_concave = are_concave(vertices, faces)
    fan = [(0, corner, corner + 1) for corner in range(1, faces.shape[1] - 1)]
    convex = faces[~is_concave][:, fan].reshape(-1, 3)
    concave = [face[triangles_within(vertices[face])] for face in faces[is_concave]]
    return np.vstack((convex, *concave))


def _fans(corners: Floats) -> Floats:
    """Return twice the area, as a vector, of each triangle from a face's first corner."""
    spokes = corners - corners[:, :1]
    return np.asarray(np.cross(spokes, np.roll(spokes, -1, axis=1)))
