"""Cutting a mesh's faces along parallel planes, so that it can be bent at them."""

import numpy as np

from mazesmith.core.arrays import Floats, Ints, offsets_of, spread
from mazesmith.core.meshes.triangles import Mesh


def sliced(mesh: Mesh, axis: int, snap: float) -> Mesh:
    r"""Cut the faces along every plane at which the coordinate `axis` is a whole number.

    Vertices within `snap` of a plane move onto it, so that no sliver is cut off beside them.
    With a face's corners a, b, c in rising order, each strip of it lies between the long edge
    and the two short ones, and is cut into up to three triangles:

                      b
                 .  / | \ .
              a     |    |     c
                ----|----|----
    """
    vertices = _snap_to_planes(mesh.vertices, axis, snap)
    along = vertices[:, axis]

    # Name each face's corners a, b and c, and find where the planes cut the edges between them.
    order = np.lexsort((mesh.faces, along[mesh.faces]))
    a, b, c = np.take_along_axis(mesh.faces, order, axis=1).T
    keeps_winding = (order[:, 0] + 1) % 3 == order[:, 1]
    keys = np.concatenate([low * len(vertices) + high for low, high in ((a, b), (b, c), (a, c))])
    edge_keys, edges_of_faces = np.unique(keys, return_inverse=True)
    lows, highs = np.divmod(edge_keys, len(vertices))
    cuts = _EdgeCuts(vertices, axis, lows, highs)

    # List the strips of all faces. A face that lies in a plane still has one.
    first_plane = np.floor(along[a]).astype(np.int64)
    last_plane = np.ceil(along[c]).astype(np.int64)
    face, place_in_face = spread(np.maximum(last_plane - first_plane, 1))
    left = first_plane[face] + place_in_face
    right = left + 1

    # A strip has two corners on the long edge and two on the short ones, and b if it holds that.
    ab, bc, ac = edges_of_faces.reshape(3, -1)[:, face]
    b_along = along[b[face]]
    long_left = cuts.vertex_at(ac, left)
    long_right = cuts.vertex_at(ac, right)
    short_left = cuts.vertex_at(np.where(left < b_along, ab, bc), left)
    short_right = cuts.vertex_at(np.where(right <= b_along, ab, bc), right)
    apex = np.where((left < b_along) & (b_along < right), b[face], short_right)
    faces = np.stack(
        (
            np.column_stack((long_left, apex, long_right)),
            np.column_stack((long_right, apex, short_right)),
            np.column_stack((long_left, short_left, apex)),
        )
    )
    faces = np.where(keeps_winding[face, None], faces, faces[..., ::-1]).reshape(-1, 3)

    # Where a strip has fewer than five corners, some of its triangles have collapsed.
    is_proper = (faces != np.roll(faces, 1, axis=1)).all(axis=1)
    return Mesh(np.vstack((vertices, cuts.new_vertices)), faces[is_proper])


def _snap_to_planes(vertices: Floats, axis: int, snap: float) -> Floats:
    """Return a copy of the vertices, with those near a plane moved onto it."""
    planes = np.round(vertices[:, axis])
    is_near = np.abs(vertices[:, axis] - planes) < snap
    snapped = vertices.copy()
    snapped[is_near, axis] = planes[is_near]
    return snapped


class _EdgeCuts:
    """The new vertices at which the planes cut edges. They are numbered on from the old ones.

    Each edge runs from its vertex in `lows` to its vertex in `highs`, rising along the axis.
    """

    def __init__(self, vertices: Floats, axis: int, lows: Ints, highs: Ints) -> None:
        along = vertices[:, axis]
        self._lows = lows
        self._highs = highs
        self._first_plane = np.floor(along[lows]).astype(np.int64) + 1
        self._counts = np.maximum(np.ceil(along[highs]).astype(np.int64) - self._first_plane, 0)
        self._first_vertex = len(vertices) + offsets_of(self._counts)[:-1]

        edge, place_on_edge = spread(self._counts)
        plane = self._first_plane[edge] + place_on_edge
        low, high = lows[edge], highs[edge]
        share = (plane - along[low]) / (along[high] - along[low])
        self.new_vertices = vertices[low] + share[:, None] * (vertices[high] - vertices[low])
        self.new_vertices[:, axis] = plane

    def vertex_at(self, edges: Ints, planes: Ints) -> Ints:
        """Return the vertex where each edge meets its plane, or else the end that is nearer."""
        place_on_edge = planes - self._first_plane[edges]
        vertex = self._first_vertex[edges] + place_on_edge
        vertex = np.where(place_on_edge >= self._counts[edges], self._highs[edges], vertex)
        return np.where(place_on_edge < 0, self._lows[edges], vertex)
