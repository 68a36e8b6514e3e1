"""Checking that a mesh is closed and nowhere cuts itself, as a program reading its file sees it."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple, TypeVar

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import MeshError
from mazesmith.core.graph import pieces
from mazesmith.core.meshes.triangles import Mesh, as_read
from mazesmith.export.solid.mesh.crossings import crossing_faces
from mazesmith.export.solid.mesh.untangling import untangled

Choice = TypeVar("Choice")
Built = TypeVar("Built")
_CUTS_ITSELF = "it cuts itself"
_MOST_CAVITIES = 32  # only the largest are judged, since each takes a pass over the mesh


class Survey(NamedTuple):
    watertight: bool
    bodies: int
    genus: int | None  # of all bodies together, if it is watertight
    faults: list[str]


def survey(mesh: Mesh) -> Survey:
    """Find a mesh's topology and faults. Faces are joined only by shared vertex indices."""
    count = len(mesh.vertices)
    tails, heads = mesh.faces.ravel(), np.roll(mesh.faces, -1, axis=1).ravel()
    forth, back = np.sort(tails * count + heads), np.sort(heads * count + tails)
    is_closed, found = np.array_equal(forth, back), []
    if (tails == heads).any():
        found.append("some faces collapse")
    if (forth[1:] == forth[:-1]).any():
        found.append("some edges have more than two faces, or faces that disagree on the outside")
    elif not is_closed:
        found.append("it is not closed")
    edges = np.column_stack((tails, heads))
    piece = pieces(count, edges[tails < heads] if is_closed else edges)
    body = np.unique(piece[mesh.faces[:, 0]], return_inverse=True)[1]
    bodies = int(body.max()) + 1
    if found:
        return Survey(False, bodies, None, found)
    used = np.count_nonzero(np.bincount(tails))
    euler, is_pinched = used - len(mesh.faces) // 2, _fans(tails, heads, count) > used
    if is_pinched:
        found.append("it is pinched at a vertex, so it has no genus")
    if _is_inside_out(mesh, body):
        found.append("it is inside out")
    if len(crossing := crossing_faces(mesh, body)):
        near = ", ".join(f"{it:.1f}" for it in mesh.vertices[mesh.faces[crossing[0]]].mean(axis=0))
        found.append(f"{_CUTS_ITSELF}: {len(crossing):,} faces pass through others, as at {near}")
    return Survey(True, bodies, None if is_pinched else int(bodies - euler // 2), found)


def _fans(tails: Ints, heads: Ints, count: int) -> int:
    """The number of rings of faces about vertices, in a closed mesh. A pinch has two or more."""
    edges, twins = np.argsort(tails * count + heads), np.argsort(heads * count + tails)
    following = twins - twins % 3 + (twins + 1) % 3  # leaves the vertex that its edge leaves
    return int(pieces(len(tails), np.column_stack((edges, following))).max()) + 1


def _is_inside_out(mesh: Mesh, body: Ints) -> bool:
    """Whether some body has negative volume without being a cavity inside the others."""
    corners = mesh.corners
    volumes = np.bincount(body, (corners[0] * mesh.normals).sum(axis=1))
    hollows = np.argsort(volumes)[: min(np.count_nonzero(volumes <= 0), _MOST_CAVITIES)]
    return any(
        _winding(corners[:, body != it] - corners[:, np.argmax(body == it)].mean(axis=0)) < 0.25
        for it in hollows
    )


def _winding(corners: Floats) -> float:
    """How many times these faces enclose the origin: their solid angle, in whole spheres."""
    lengths = np.linalg.norm(corners, axis=2)
    dots = (np.roll(corners, 1, axis=0) * np.roll(corners, 2, axis=0)).sum(axis=2)
    above = (corners[0] * np.cross(corners[1], corners[2])).sum(axis=1)
    below = lengths.prod(axis=0) + (dots * lengths).sum(axis=0)
    return float(np.arctan2(above, below).sum() / math.tau)


def faults(mesh: Mesh, genus: int | None) -> list[str]:
    """What keeps a mesh, as read, from being one closed, outward body with `genus` handles.

    With no genus it may be any number of bodies.
    """
    if not len(mesh.faces) or not np.isfinite(mesh.vertices).all():
        return ["it is empty or has coordinates that are not numbers"]
    found = survey(as_read(mesh))
    if genus is None or found.faults:
        return found.faults
    if found.bodies != 1:
        return [f"it is in {found.bodies} pieces"]
    return [] if found.genus == genus else [f"its genus is {found.genus}, not {genus}"]


def checked(mesh: Mesh, genus: int | None) -> Mesh:
    """Return the mesh as a reader will see it, with slight crossings mended, or raise MeshError."""
    if (found := faults(mesh, genus)) and found[0].startswith(_CUTS_ITSELF):
        found = faults(mesh := untangled(as_read(mesh)), genus)
    if found:
        raise MeshError.about(
            f"The mesh failed its check ({'; '.join(found)}), so nothing was written. This is a "
            "fault in mazesmith: please report the command, and try another --seed."
        )
    return as_read(mesh)


def first_sound(build: Callable[[Choice], Built], choices: Iterable[Choice]) -> Built:
    """Build with each choice until one gives a sound mesh. All must give the same shape."""
    *others, last = choices
    for choice in others:
        with suppress(MeshError):
            return build(choice)
    return build(last)
