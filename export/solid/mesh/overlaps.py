"""Finding bodies that share space though no faces cross: one within another, or flush with it."""

import numpy as np

from mazesmith.core.graph import pieces
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.mesh.crossings import BETWEEN_BODIES, overlapping_boxes
from mazesmith.export.solid.mesh.relief import to_manifold

_CRUMB = 1e-3  # mm³


def shared_volume(mesh: Mesh) -> float:
    """The volume that a watertight mesh encloses twice. A body in another's cavity shares none."""
    piece = pieces(len(mesh.vertices), np.vstack((mesh.faces[:, :2], mesh.faces[:, 1:])))
    order = np.argsort(owners := piece[mesh.faces[:, 0]], kind="stable")
    solids, signs = [], []
    for faces in np.split(mesh.faces[order], np.flatnonzero(np.diff(owners[order])) + 1):
        used, own = np.unique(faces, return_inverse=True)
        body = Mesh(mesh.vertices[used], own.reshape(-1, 3))
        signs.append(sign := 1 if body.volume > 0 else -1)
        solids.append(to_manifold(body._replace(faces=body.faces[:, ::sign])))
    # Each cavity lies in one body more than it lies in cavities, and that much cancels.
    whole = sum(it.volume() for it, sign in zip(solids, signs, strict=True) if sign < 0)
    shared, boxes = whole, np.array([it.bounding_box() for it in solids])
    for firsts, seconds in overlapping_boxes(boxes[:, :3], boxes[:, 3:]):
        for one, other in zip(firsts, seconds, strict=True):
            common, sign = solids[one] ^ solids[other], signs[one] * signs[other]
            is_thick = 2 * common.volume() > BETWEEN_BODIES * common.surface_area()
            if is_thick or min(signs[one], signs[other]) < 0:
                shared += sign * common.volume()
    return float(shared) if shared > _CRUMB + 1e-4 * whole else 0.0
