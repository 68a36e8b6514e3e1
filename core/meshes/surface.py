"""The surface of a closed mesh, measured at the scale of a cell. In mm."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints, blocks
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.meshes.topology import sums, unit
from mazesmith.core.meshes.triangles import Mesh

# In grains.
_EDGE, _PATCH, _REACH = 0.24, 0.26, 0.62
_NEIGHBOURS, _NEAREST_FACES = 32, 6
_OPPOSED = -0.5  # the cosine beyond which a patch belongs to the other side of something


class Patches(NamedTuple):
    """Small pieces of about one size, so that nothing depends on how a model was triangulated."""

    of_face: Ints
    points: Floats
    normals: Floats
    areas: Floats


def tree_of(points: Floats) -> Any:
    from scipy.spatial import KDTree

    return KDTree(points, balanced_tree=False)


class Surface:
    """`mesh` is the model in small faces. Detail under a `grain` across is averaged away."""

    def __init__(self, model: Mesh, grain: float) -> None:
        from manifold3d import Manifold, Mesh64

        self.grain = grain
        self.solid = Manifold(Mesh64(np.array(model.vertices), model.faces.astype(np.uint64)))
        fine = self.solid.refine_to_length(_EDGE * grain).to_mesh64()
        self.mesh = Mesh(np.array(fine.vert_properties[:, :3]), fine.tri_verts.astype(np.int64))
        self.areas = norms(self.mesh.normals) / 2
        self.middles = self.mesh.corners.mean(axis=0)

    @cached_property
    def patches(self) -> Patches:
        """The faces in one box of a grid that look much the same way."""
        normals = self.mesh.normals
        axis = np.abs(normals).argmax(axis=1)
        side = 2 * axis + (normals[np.arange(len(axis)), axis] > 0)
        boxes = ((self.middles - self.middles.min(axis=0)) / (_PATCH * self.grain)).astype(np.int64)
        of_face = np.unique(boxes @ (1 << 43, 1 << 23, 8) + side, return_inverse=True)[1]
        weights = self.areas + 1e-12
        areas = np.bincount(of_face, weights).astype(np.float64)
        points = sums(of_face, self.middles * weights[:, None]) / areas[:, None]
        return Patches(of_face, points, unit(sums(of_face, normals)), areas)

    @cached_property
    def _blur(self) -> Any:
        """A matrix that averages the patches about each vertex, on its own side of the model."""
        from scipy.sparse import csr_array, vstack

        (vertices, faces), patches = self.mesh, self.patches
        own = unit(sums(faces.ravel(), self.mesh.normals.repeat(3, axis=0)))
        tree, count, rows = tree_of(patches.points), min(_NEIGHBOURS, len(patches.areas)), []
        for block in blocks(len(vertices)):
            apart, near = tree.query(vertices[block], count, workers=-1)
            reach = np.maximum(np.minimum(_REACH * self.grain, apart[:, -1:]), 1.1 * apart[:, :1])
            weights = np.maximum(1 - (apart / reach.clip(1e-9)) ** 2, 0) ** 2 * patches.areas[near]
            is_own = np.einsum("nkj,nj->nk", patches.normals[near], own[block]) > _OPPOSED
            weights = weights * is_own + 1e-12
            weights /= weights.sum(axis=1, keepdims=True)
            slots = (weights.ravel(), near.ravel(), np.arange(len(near) + 1) * count)
            rows.append(csr_array(slots, (len(near), len(patches.areas))))
        return vstack(rows)

    def blurred(self, of_vertices: Any) -> Floats:
        """Average values over the surface about each vertex."""
        return np.asarray(self._blur @ self.by_patch(of_vertices[self.mesh.faces].mean(axis=1)))

    def by_patch(self, of_faces: Any) -> Floats:
        return np.bincount(self.patches.of_face, of_faces * self.areas) / self.patches.areas

    @cached_property
    def mean_normals(self) -> Floats:
        """At each vertex. They are the shorter, the more the surface curves there."""
        return np.asarray(self._blur @ self.patches.normals)

    @cached_property
    def outward(self) -> Floats:
        """The way in which walls rise from each vertex. It turns smoothly over sharp edges."""
        return unit(self.mean_normals)

    @cached_property
    def _faces(self) -> Any:
        return tree_of(self.middles)

    def nearest(self, points: Floats) -> tuple[Floats, Floats]:
        """The nearest points of the surface, and the outward direction at each."""
        flat = points.reshape(-1, 3)
        found, outward = np.empty((2, *flat.shape))
        for block in blocks(len(flat)):
            near = self._faces.query(flat[block], _NEAREST_FACES, workers=-1)[1]
            corners = self.mesh.faces[near]
            shares = _nearest_shares(self.mesh.vertices[corners] - flat[block, None, None])
            tried = np.einsum("nki,nkij->nkj", shares, self.mesh.vertices[corners])
            best = np.arange(len(near)), norms(tried - flat[block, None]).argmin(axis=1)
            found[block] = tried[best]
            outward[block] = np.einsum("ni,nij->nj", shares[best], self.outward[corners[best]])
        return found.reshape(points.shape), unit(outward).reshape(points.shape)

    def nearest_facing(self, points: Floats, facing: Floats) -> tuple[Floats, Floats]:
        """The same, but on the side of a thin shell that faces about this way."""
        (found, outward), facing = self.nearest(points), np.broadcast_to(facing, points.shape)
        is_behind = (outward * facing).sum(axis=-1) < _OPPOSED
        lifted = points[is_behind] + 0.3 * self.grain * facing[is_behind]
        found[is_behind], outward[is_behind] = self.nearest(lifted)
        return found, outward

    def between(self, ends: Floats, halvings: int) -> Floats:
        """Lines of points on the surface, (n, points, 3), with each step halved so many times."""
        for _ in range(halvings):
            middles = self.nearest((ends[:, :-1] + ends[:, 1:]) / 2)[0]
            ends = np.insert(ends, np.arange(1, ends.shape[1]), middles, axis=1)
        return ends


def _nearest_shares(corners: Floats) -> Floats:
    """The barycentric coordinates of about the nearest point to 0 in each triangle."""
    crosses = np.cross(np.roll(corners, -1, axis=-2), np.roll(corners, -2, axis=-2))
    shares = np.einsum("...ij,...j->...i", crosses, crosses.sum(axis=-2))
    # Beyond a side, it is the nearest point of that side.
    side = shares.argmin(axis=-1)[..., None]
    tail, head = (np.take_along_axis(corners, (side[..., None] + it) % 3, -2) for it in (1, 2))
    along = (tail * (tail - head)).sum(axis=-1) / ((tail - head) ** 2).sum(axis=-1).clip(1e-30)
    along, turn = along.clip(0, 1), (np.arange(3) - side) % 3
    on_side = (turn == 1) * (1 - along) + (turn == 2) * along
    is_within = shares.min(axis=-1, keepdims=True) > 1e-20
    within = shares / shares.sum(axis=-1, keepdims=True).clip(1e-30)
    return np.asarray(np.where(is_within, within, on_side))
