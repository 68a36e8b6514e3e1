"""Finding bodies that share space though no faces cross: one within another, or flush with it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold

from mazesmith.core.graph import pieces
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.mesh.crossings import BETWEEN_BODIES, overlapping_boxes
from mazesmith.export.solid.mesh.relief import to_manifold

# An overlap of less than these two together is put down to rounding.
_CRUMB = 1e-3  # mm³
_CAVITY_ROUNDING = 1e-4  # of the cavities' volume, which is added and then taken away


class _Shell(NamedTuple):
    """One connected, closed surface of a mesh."""

    enclosed: Manifold  # the space within it
    is_cavity: bool  # its faces look inward


def shared_volume(mesh: Mesh) -> float:
    """Return the volume that a watertight mesh encloses twice, in mm³.

    A body that lies loose in another's cavity shares none.
    """
    shells = list(_shells(mesh))
    # What two shells have in common is added, or taken away if just one is a cavity. Each cavity
    # lies in one body more than it lies in cavities, so start with that much to cancel.
    cavities = sum(shell.enclosed.volume() for shell in shells if shell.is_cavity)
    shared = cavities
    boxes = np.array([shell.enclosed.bounding_box() for shell in shells])
    for firsts, seconds in overlapping_boxes(boxes[:, :3], boxes[:, 3:]):
        for first, second in zip(firsts, seconds, strict=True):
            shared += _signed_overlap(shells[first], shells[second])
    return float(shared) if shared > _CRUMB + _CAVITY_ROUNDING * cavities else 0.0


def _shells(mesh: Mesh) -> Iterator[_Shell]:
    """Split a watertight mesh into its connected surfaces."""
    edges = np.vstack((mesh.faces[:, :2], mesh.faces[:, 1:]))
    piece_of_face = pieces(len(mesh.vertices), edges)[mesh.faces[:, 0]]
    order = np.argsort(piece_of_face, kind="stable")
    starts = np.flatnonzero(np.diff(piece_of_face[order])) + 1
    for faces in np.split(mesh.faces[order], starts):
        used, renumbered = np.unique(faces, return_inverse=True)
        shell = Mesh(mesh.vertices[used], renumbered.reshape(-1, 3))
        is_cavity = shell.volume <= 0
        if is_cavity:
            shell = Mesh(shell.vertices, shell.faces[:, ::-1])
        yield _Shell(to_manifold(shell), is_cavity)


def _signed_overlap(one: _Shell, other: _Shell) -> float:
    """Return the volume within both shells: negative if just one is a cavity, 0 if they touch."""
    common = one.enclosed ^ other.enclosed
    volume = float(common.volume())
    if one.is_cavity != other.is_cavity:
        return -volume
    # A thin sheet's thickness is twice its volume over its area.
    is_thick = 2 * volume > BETWEEN_BODIES * common.surface_area()
    return volume if is_thick or one.is_cavity else 0.0
