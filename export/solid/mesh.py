"""Triangle meshes, and the check that each must pass before it is written."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import MeshError
from mazesmith.core.graph import pieces


class Mesh(NamedTuple):
    vertices: Floats  # (vertices, 3), in mm
    faces: Ints  # (faces, 3), anticlockwise seen from outside

    @property
    def volume(self) -> float:
        a, b, c = self.vertices.astype(np.float64)[self.faces.T]
        return float(np.sum(a * np.cross(b, c)) / 6)

    @property
    def size(self) -> Floats:
        return np.asarray(np.ptp(self.vertices, axis=0), np.float64)


def as_read(mesh: Mesh) -> Mesh:
    """The mesh as a reader of its file will see it: float32, with equal vertices merged."""
    used = np.flatnonzero(np.bincount(mesh.faces.ravel()))
    rounded = mesh.vertices[used].astype(np.float32) + np.float32(0)  # -0.0 becomes 0.0
    order = np.lexsort(rounded.T)
    is_new = np.append(True, np.diff(rounded[order], axis=0).any(axis=1))
    number = np.empty(len(mesh.vertices), np.int64)
    number[used[order]] = np.cumsum(is_new) - 1
    return Mesh(rounded[order][is_new], number[mesh.faces])


def faults(mesh: Mesh, genus: int) -> list[str]:
    """What keeps a mesh, as read, from being one closed, outward body with `genus` handles."""
    if not len(mesh.faces) or not np.isfinite(mesh.vertices).all():
        return ["it is empty or has coordinates that are not numbers"]
    mesh = as_read(mesh)
    count = len(mesh.vertices)
    tails, heads = mesh.faces.ravel(), np.roll(mesh.faces, -1, axis=1).ravel()
    if (tails == heads).any():
        return ["some faces collapse"]
    forth, back = np.sort(tails * count + heads), np.sort(heads * count + tails)
    if (forth[1:] == forth[:-1]).any():
        return ["some edges have more than two faces, or faces that disagree on the outside"]
    if (forth != back).any():
        return ["it is not closed"]
    found = []
    bodies = int(pieces(count, np.column_stack((tails, heads))[tails < heads]).max()) + 1
    handles = bodies - (count - len(mesh.faces) / 2) / 2
    if bodies != 1:
        found.append(f"it is in {bodies} pieces")
    if handles != genus:
        found.append(f"its genus is {handles:g}, not {genus}")
    if mesh.volume <= 0:
        found.append("it is inside out")
    return found


def checked(mesh: Mesh, genus: int) -> Mesh:
    if found := faults(mesh, genus):
        raise MeshError(
            f"The mesh failed its check ({'; '.join(found)}), so nothing was written. "
            "This is a fault in mazesmith: please report the command, and try another --seed."
        )
    return as_read(mesh)
