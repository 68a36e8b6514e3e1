"""The surface of a closed mesh, measured at the scale of a cell. In mm."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints, blocks
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.meshes.frames import Frames
from mazesmith.core.meshes.topology import sums, unit
from mazesmith.core.meshes.triangles import Mesh

# In grains. Smaller faces and patches follow the model more closely, and take longer.
_LONGEST_EDGE = 0.24
_PATCH_WIDTH = 0.26
_BLUR_RADIUS = 0.62  # a wider blur gives smoother walls, which follow the model less
_SHELL_LIFT = 0.3  # by which a point is moved to bring it to the near side of a thin shell

_BLUR_PATCHES = 32  # at most so many are averaged at a vertex, which bounds the memory
_LEAST_BLUR_RADIUS = 1.1  # times the distance to the nearest patch, so that it always counts
_CANDIDATE_FACES = 6  # with the nearest middles, among which the nearest point is sought
_BATCH = 1 << 13  # points, so that the work on their candidates stays in the cache
_OPPOSED = -0.5  # the cosine (120 degrees) beyond which a normal belongs to the other side
_TINY_WEIGHT = 1e-12  # added to weights, so that no sum of them is 0

# Packs a box's x, y and z into one number, and leaves three bits for the six ways to face.
_BOX_KEY = (1 << 43, 1 << 23, 1 << 3)


class Patches(NamedTuple):
    """Small pieces of about one size, so that nothing depends on how a model was triangulated."""

    of_face: Ints  # (faces,): the patch of each
    points: Floats  # (patches, 3): centroids
    normals: Floats  # (patches, 3): unit vectors
    areas: Floats  # (patches,)


def tree_of(points: Floats) -> Any:
    """Build SciPy's k-d tree of the points."""
    from scipy.spatial import KDTree

    return KDTree(points, balanced_tree=False)


class Surface:
    """A model cut into small faces, with detail under one `grain` across averaged away."""

    def __init__(self, model: Mesh, grain: float) -> None:
        from manifold3d import Manifold, Mesh64

        self.grain = grain
        self.solid = Manifold(Mesh64(np.array(model.vertices), model.faces.astype(np.uint64)))
        fine = self.solid.refine_to_length(_LONGEST_EDGE * grain).to_mesh64()
        # The model in small faces, and the area and centroid of each.
        self.mesh = Mesh(np.array(fine.vert_properties[:, :3]), fine.tri_verts.astype(np.int64))
        self.areas = norms(self.mesh.normals) / 2
        self.middles = self.mesh.corners.mean(axis=0)

    @cached_property
    def patches(self) -> Patches:
        """The faces, grouped by their box in a grid and by the axis that they face most nearly."""
        normals = self.mesh.normals
        axis = np.abs(normals).argmax(axis=1)
        facing = 2 * axis + (normals[np.arange(len(axis)), axis] > 0)  # from 0 to 5
        from_corner = self.middles - self.middles.min(axis=0)
        boxes = (from_corner / (_PATCH_WIDTH * self.grain)).astype(np.int64)
        _, of_face = np.unique(boxes @ _BOX_KEY + facing, return_inverse=True)
        weights = self.areas + _TINY_WEIGHT
        areas = np.bincount(of_face, weights).astype(np.float64)
        points = sums(of_face, self.middles * weights[:, None]) / areas[:, None]
        return Patches(of_face, points, unit(sums(of_face, normals)), areas)

    @cached_property
    def _blur(self) -> Any:
        """A sparse matrix, (vertices, patches), that averages the patches about each vertex."""
        from scipy.sparse import csr_array, vstack

        vertices, faces = self.mesh
        vertex_normals = unit(sums(faces.ravel(), self.mesh.normals.repeat(3, axis=0)))
        patch_count = len(self.patches.areas)
        per_vertex = min(_BLUR_PATCHES, patch_count)
        tree = tree_of(self.patches.points)
        parts = []
        for block in blocks(len(vertices)):
            distances, near = tree.query(vertices[block], per_vertex, workers=-1)
            weights = self._blur_weights(distances, near, vertex_normals[block])
            offsets = np.arange(len(near) + 1) * per_vertex
            shape = (len(near), patch_count)
            parts.append(csr_array((weights.ravel(), near.ravel(), offsets), shape))
        return vstack(parts)

    def _blur_weights(self, distances: Floats, near: Ints, vertex_normals: Floats) -> Floats:
        """Weigh the patches near each vertex by area and a quartic kernel. Each row adds up to 1.

        `distances` and `near` are (vertices, patches), nearest first. Patches on the other side of
        the model count for nothing.
        """
        radius = np.minimum(_BLUR_RADIUS * self.grain, distances[:, -1:])
        radius = np.maximum(radius, _LEAST_BLUR_RADIUS * distances[:, :1])
        falloff = np.maximum(1 - (distances / radius.clip(1e-9)) ** 2, 0) ** 2
        cosines = np.einsum("nkj,nj->nk", self.patches.normals[near], vertex_normals)
        weights = falloff * self.patches.areas[near] * (cosines > _OPPOSED) + _TINY_WEIGHT
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def blurred(self, of_vertices: Any) -> Floats:
        """Average a value of each vertex over the surface about it."""
        of_faces = of_vertices[self.mesh.faces].mean(axis=1)
        return np.asarray(self._blur @ self.by_patch(of_faces))

    def by_patch(self, of_faces: Any) -> Floats:
        """Average a value of each face over each patch, by area."""
        return np.bincount(self.patches.of_face, of_faces * self.areas) / self.patches.areas

    @cached_property
    def mean_normals(self) -> Floats:
        """The blurred normal at each vertex. The more the surface curves, the shorter it is."""
        return np.asarray(self._blur @ self.patches.normals)

    @cached_property
    def outward(self) -> Floats:
        """The way in which walls rise from each vertex. It turns smoothly over sharp edges."""
        return unit(self.mean_normals)

    @cached_property
    def _face_tree(self) -> Any:
        return tree_of(self.middles)

    @cached_property
    def _frames(self) -> Frames:
        return Frames.of(self.mesh)

    def nearest(self, points: Floats) -> tuple[Floats, Floats]:
        """Project points, (..., 3), onto the surface. Return those, and the way outward at each."""
        flat = points.reshape(-1, 3)
        found = np.empty(flat.shape)
        outward = np.empty(flat.shape)
        for block in blocks(len(flat), _BATCH):
            _, faces = self._face_tree.query(flat[block], _CANDIDATE_FACES, workers=-1)
            weights, distances = self._frames.nearest_in(faces, flat[block])
            best = (np.arange(len(faces)), distances.argmin(axis=1))
            corners = self.mesh.faces[faces[best]]
            weights = weights[:, best[0], best[1]]
            found[block] = np.einsum("in,nij->nj", weights, self.mesh.vertices[corners])
            outward[block] = np.einsum("in,nij->nj", weights, self.outward[corners])
        return found.reshape(points.shape), unit(outward).reshape(points.shape)

    def nearest_facing(self, points: Floats, facing: Floats) -> tuple[Floats, Floats]:
        """Project as `nearest` does, but onto the side of a thin shell that faces this way."""
        found, outward = self.nearest(points)
        facing = np.broadcast_to(facing, points.shape)
        is_behind = (outward * facing).sum(axis=-1) < _OPPOSED
        lifted = points[is_behind] + _SHELL_LIFT * self.grain * facing[is_behind]
        found[is_behind], outward[is_behind] = self.nearest(lifted)
        return found, outward

    def between(self, ends: Floats, halvings: int) -> Floats:
        """Halve each step of some lines, (lines, points, 3), so many times, along the surface."""
        lines = ends
        for _ in range(halvings):
            middles = self.nearest((lines[:, :-1] + lines[:, 1:]) / 2)[0]
            lines = np.insert(lines, np.arange(1, lines.shape[1]), middles, axis=1)
        return lines
