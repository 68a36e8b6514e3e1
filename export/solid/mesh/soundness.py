"""Checking that a mesh is closed and nowhere cuts itself, as a program reading its file sees it.

A reader gets float32 coordinates, and merges the vertices that are equal. A mesh that is sound in
memory may not be so after that, and therefore it is the rounded mesh that is checked.

A form passes each part through `checked`, as `relief.finished` does, and says what genus it
expects. The genus is the number of holes through a body: 0 for a plate or a cup, 1 for a ring, and
one more for each window. A wrong genus shows that a wall has come loose or a hole has closed.
Where a build can fail by bad luck, as in the place of a seam, `first_sound` tries others.
"""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple, TypeVar

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import MeshError
from mazesmith.core.graph import pieces
from mazesmith.core.meshes.topology import half_edges
from mazesmith.core.meshes.triangles import Mesh, as_read
from mazesmith.export.solid.mesh.crossings import crossing_faces
from mazesmith.export.solid.mesh.untangling import untangled

Choice = TypeVar("Choice")
Built = TypeVar("Built")

_CUTS_ITSELF = "it cuts itself"
_MOST_CAVITIES = 32  # only the largest are judged, since each takes a pass over the mesh
_LEAST_WINDING = 0.25  # the winding number is 0 outside a body, 0.5 on it and 1 within


class Survey(NamedTuple):
    """A mesh's topology, and what is wrong with it."""

    watertight: bool
    bodies: int
    genus: int | None  # of all bodies together, if it is watertight and not pinched
    faults: list[str]  # each a clause for the user, such as "it is not closed"


def checked(mesh: Mesh, genus: int | None) -> Mesh:
    """Return the mesh as a reader will see it, with slight crossings mended, or raise MeshError.

    `genus` is as for `faults`.
    """
    found = faults(mesh, genus)
    if found and found[0].startswith(_CUTS_ITSELF):
        mesh = untangled(as_read(mesh))
        found = faults(mesh, genus)
    if found:
        raise MeshError.about(
            f"The mesh failed its check ({'; '.join(found)}), so nothing was written. This is a "
            "fault in mazesmith: please report the command, and try another --seed."
        )
    return as_read(mesh)


def first_sound(build: Callable[[Choice], Built], choices: Iterable[Choice]) -> Built:
    """Call `build` with each choice, and return the first result that raises no MeshError.

    If all fail, the last error is raised. The user is not told which choice was taken, so all
    must give the same shape.
    """
    *others, last = choices
    for choice in others:
        with suppress(MeshError):
            return build(choice)
    return build(last)


def faults(mesh: Mesh, genus: int | None) -> list[str]:
    """List what keeps a mesh, as read, from being one closed, outward body of this genus.

    With a genus of None it may be any number of bodies, of any genus.
    """
    if not len(mesh.faces) or not np.isfinite(mesh.vertices).all():
        return ["it is empty or has coordinates that are not numbers"]
    found = survey(as_read(mesh))
    if genus is None or found.faults:
        return found.faults
    if found.bodies != 1:
        return [f"it is in {found.bodies} pieces"]
    if found.genus != genus:
        return [f"its genus is {found.genus}, not {genus}"]
    return []


def survey(mesh: Mesh) -> Survey:
    """Find a mesh's topology and faults. Faces are joined only by shared vertex indices."""
    found = _edge_faults(mesh)
    body_of_face = _body_of_each_face(mesh, is_watertight=not found)
    bodies = int(body_of_face.max()) + 1
    if found:
        return Survey(watertight=False, bodies=bodies, genus=None, faults=found)

    genus = _genus(mesh, bodies)
    if genus is None:
        found.append("it is pinched at a vertex, so it has no genus")
    if _is_inside_out(mesh, body_of_face):
        found.append("it is inside out")
    crossing = crossing_faces(mesh, body_of_face)
    if len(crossing):
        spot = mesh.vertices[mesh.faces[crossing[0]]].mean(axis=0)
        near = ", ".join(f"{coordinate:.1f}" for coordinate in spot)
        found.append(f"{_CUTS_ITSELF}: {len(crossing):,} faces pass through others, as at {near}")
    return Survey(watertight=True, bodies=bodies, genus=genus, faults=found)


def _edge_faults(mesh: Mesh) -> list[str]:
    """List what keeps a mesh from being watertight.

    Each face has three half-edges, which run round it from tail to head. In a watertight mesh
    each occurs once, and so does its reverse, in the face beside it.
    """
    tails, heads = half_edges(mesh.faces)
    forward = np.sort(tails * len(mesh.vertices) + heads)
    backward = np.sort(heads * len(mesh.vertices) + tails)
    found = []
    if (tails == heads).any():
        found.append("some faces collapse")
    if (forward[1:] == forward[:-1]).any():
        found.append("some edges have more than two faces, or faces that disagree on the outside")
    elif not np.array_equal(forward, backward):
        found.append("it is not closed")
    return found


def _body_of_each_face(mesh: Mesh, is_watertight: bool) -> Ints:
    """Number the connected bodies from 0, and return the number of each face's body."""
    tails, heads = half_edges(mesh.faces)
    edges = np.column_stack((tails, heads))
    if is_watertight:
        edges = edges[tails < heads]  # each is there both ways, and one is enough
    piece_of_vertex = pieces(len(mesh.vertices), edges)
    # A vertex that no face uses is a piece, but no body.
    _, body_of_face = np.unique(piece_of_vertex[mesh.faces[:, 0]], return_inverse=True)
    return body_of_face


def _genus(mesh: Mesh, bodies: int) -> int | None:
    """Return a watertight mesh's genus, by Euler's formula, or None if it is pinched."""
    vertices = np.count_nonzero(np.bincount(mesh.faces.ravel()))
    if _count_fans(mesh) > vertices:
        return None
    faces = len(mesh.faces)
    edges = 3 * faces // 2
    euler_characteristic = vertices - edges + faces
    return int(bodies - euler_characteristic // 2)


def _count_fans(mesh: Mesh) -> int:
    """Count the rings of faces about the vertices of a watertight mesh.

    A vertex has one, unless it is a pinch, as where two cones meet at their tips.
    """
    tails, heads = half_edges(mesh.faces)
    # Sorted so, the two lists pair each half-edge with its reverse.
    edges = np.argsort(tails * len(mesh.vertices) + heads)
    twins = np.argsort(heads * len(mesh.vertices) + tails)
    # Half-edge 3f + k is side k of face f. The side after the twin leaves the same vertex as the
    # half-edge does, one face further round it.
    face, side = np.divmod(twins, 3)
    next_in_fan = 3 * face + (side + 1) % 3
    return int(pieces(len(tails), np.column_stack((edges, next_in_fan))).max()) + 1


def _is_inside_out(mesh: Mesh, body_of_face: Ints) -> bool:
    """Tell whether some body has negative volume without being a cavity inside the others."""
    corners = mesh.corners
    volumes = np.bincount(body_of_face, (corners[0] * mesh.normals).sum(axis=1))  # times six
    hollow_count = min(np.count_nonzero(volumes <= 0), _MOST_CAVITIES)
    for hollow in np.argsort(volumes)[:hollow_count]:
        is_own = body_of_face == hollow
        point_on_it = corners[:, np.argmax(is_own)].mean(axis=0)
        if _winding_number(corners[:, ~is_own] - point_on_it) < _LEAST_WINDING:
            return True
    return False


def _winding_number(corners: Floats) -> float:
    """Return how many times triangles, (3, faces, 3), enclose the origin.

    That is their solid angle in whole spheres, by Van Oosterom and Strackee's formula.
    """
    lengths = np.linalg.norm(corners, axis=2)
    dots_of_the_others = (np.roll(corners, 1, axis=0) * np.roll(corners, 2, axis=0)).sum(axis=2)
    numerators = (corners[0] * np.cross(corners[1], corners[2])).sum(axis=1)
    denominators = lengths.prod(axis=0) + (dots_of_the_others * lengths).sum(axis=0)
    half_angles = np.arctan2(numerators, denominators)
    return float(half_angles.sum() / math.tau)
