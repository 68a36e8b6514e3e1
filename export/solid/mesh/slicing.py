"""Cutting a mesh's faces along parallel planes, so that it can be bent at them."""

import numpy as np

from mazesmith.core.arrays import Ints, offsets_of, spread
from mazesmith.core.meshes.triangles import Mesh


def sliced(mesh: Mesh, axis: int, snap: float) -> Mesh:
    """Cut the faces along every plane at which the coordinate `axis` is a whole number.

    Vertices within `snap` of a plane move onto it, so that no sliver is cut off beside them.
    With a face's corners a, b, c in rising order, each strip of it lies between the long edge
    and the two short ones, and is cut into up to three triangles:

                      b
                 .  / | \\ .
              a     |    |     c
                ----|----|----
    """
    vertices = mesh.vertices.copy()
    along = vertices[:, axis]
    is_near = np.abs(along - np.round(along)) < snap
    along[is_near] = np.round(along[is_near])

    order = np.lexsort((mesh.faces, along[mesh.faces]))
    a, b, c = np.take_along_axis(mesh.faces, order, axis=1).T
    keeps_winding = (order[:, 0] + 1) % 3 == order[:, 1]

    keys, edge_of = np.unique(
        np.concatenate([low * len(along) + high for low, high in ((a, b), (b, c), (a, c))]),
        return_inverse=True,
    )
    low, high = np.divmod(keys, len(along))
    first_plane = np.floor(along[low]).astype(np.int64) + 1
    crossings = np.maximum(np.ceil(along[high]).astype(np.int64) - first_plane, 0)
    first_new = len(along) + offsets_of(crossings)[:-1]
    edge, step = spread(crossings)
    plane = first_plane[edge] + step
    share = (plane - along[low[edge]]) / (along[high[edge]] - along[low[edge]])
    new = vertices[low[edge]] + share[:, None] * (vertices[high[edge]] - vertices[low[edge]])
    new[:, axis] = plane

    def on_edge(edges: Ints, planes: Ints) -> Ints:
        """The vertex where each edge meets its plane, or else the end that is nearer to it."""
        steps = planes - first_plane[edges]
        inside = np.where(steps < crossings[edges], first_new[edges] + steps, high[edges])
        return np.where(steps < 0, low[edges], inside)

    first_strip = np.floor(along[a]).astype(np.int64)
    face, step = spread(np.maximum(np.ceil(along[c]).astype(np.int64) - first_strip, 1))
    left = first_strip[face] + step
    right = left + 1
    ab, bc, ac = edge_of.reshape(3, -1)[:, face]
    b = b[face]
    long_left, long_right = on_edge(ac, left), on_edge(ac, right)
    short_left = on_edge(np.where(left < along[b], ab, bc), left)
    short_right = on_edge(np.where(right <= along[b], ab, bc), right)
    apex = np.where((left < along[b]) & (along[b] < right), b, short_right)
    faces = np.stack(
        (
            np.column_stack((long_left, apex, long_right)),
            np.column_stack((long_right, apex, short_right)),
            np.column_stack((long_left, short_left, apex)),
        )
    )
    faces = np.where(keeps_winding[face, None], faces, faces[..., ::-1]).reshape(-1, 3)
    return Mesh(np.vstack((vertices, new)), faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)])
