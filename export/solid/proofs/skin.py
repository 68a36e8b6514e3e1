"""The skin of a mesh, in which the depth of a point is quick to look up. In mm.

Space is cut into small cubes, and each cube near the surface names its nearest face. A point's
depth is then its distance behind that face's plane. Near an edge a cube also names the face beyond
that. Cubes are kept in blocks, and only the blocks near the surface take any memory.
"""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints, blocks, spread
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.kernel import helper
from mazesmith.core.meshes.topology import half_edges, twins
from mazesmith.core.meshes.triangles import Mesh

CUBE = 0.18
NO_FACE = 0

_BITS = 3  # a block is 2 ** _BITS cubes each way
_LOW_BITS = 2**_BITS - 1
_SAMPLES_APART = 0.75 * CUBE  # so that hardly a cube is missed
# How far outside the surface cubes are marked. The nearest come last, and so overwrite the others.
_LAYERS = (-0.42, 0.28, -0.28, 0.14, -0.14, 0.0)
_FACES_AT_ONCE = 2000
_SHARP = 0.97  # the cosine between two faces under which their edge is a corner, and no facet


class Skin(NamedTuple):
    corner: Floats  # (3,): the low corner of the first cube
    block_at: Ints  # (x, y, z): each block's place in `faces`. The first is empty, and shared.
    faces: Ints  # (blocks * 512, 2): for each cube, its rows of `planes`
    planes: Floats  # (faces + 1, 7): the outward normal, its product with the middle, and that


def skin_of(mesh: Mesh, is_used: Flags) -> Skin:
    """Mark the cubes about those faces of a mesh that are used."""
    corners = mesh.vertices.astype(np.float64)[mesh.faces[is_used]]
    normals = mesh.unit_normals[is_used].astype(np.float64)
    middles = corners.mean(axis=1)
    planes = np.column_stack((normals, (normals * middles).sum(axis=1), middles))
    planes = np.vstack((np.zeros(7), planes))
    low = corners.min(axis=(0, 1)) - 1
    shape = (np.ptp(corners, axis=(0, 1)) + 2) // (CUBE * 2**_BITS) + 1
    block_at = np.zeros(shape.astype(np.int64), np.int32)

    batches = [
        (batch.start, *_samples((corners[batch] - low) / CUBE, _SAMPLES_APART / CUBE))
        for batch in blocks(len(corners), _FACES_AT_ONCE)
    ]
    face = np.concatenate([first + faces for first, faces, _ in batches]).astype(np.int32)
    points = np.vstack([points for _, _, points in batches]).T.copy()
    outward = (normals / CUBE).astype(np.float32).T[:, face]

    def cubes(layer: float) -> tuple[Ints, Ints]:
        x, y, z = (points + np.float32(layer) * outward).astype(np.int32)
        _, depth, height = block_at.shape
        block = ((x >> _BITS) * depth + (y >> _BITS)) * height + (z >> _BITS)
        return block, (x & _LOW_BITS) << 2 * _BITS | (y & _LOW_BITS) << _BITS | z & _LOW_BITS

    layers = [cubes(layer) for layer in _LAYERS]
    places = block_at.reshape(-1)
    for block, _ in layers:
        places[block] = 1
    places *= np.cumsum(places, dtype=np.int32)
    marked = [places[block] << 3 * _BITS | cube for block, cube in layers]
    faces = np.full(((places.max() + 1) << 3 * _BITS, 2), NO_FACE, np.int32)
    for cube in marked:
        faces[cube, 0] = face + 1
    for cube in marked:
        others = np.flatnonzero(faces[cube, 0] != face + 1)
        nearest = planes[faces[cube[others], 0], :3]
        others = others[np.einsum("nj,nj->n", nearest, normals[face[others]]) < _SHARP]
        faces[cube[others], 1] = face[others] + 1
    return Skin(low, block_at, faces, planes)


@helper
def depth_at(skin: Skin, x: float, y: float, z: float) -> tuple[float, int]:
    """Return how far a point is within the part, and the row of `planes` by which it gets out.

    Outside the depth is negative. Far from the surface, on either side, the row is NO_FACE.
    """
    i = int((x - skin.corner[0]) / CUBE)
    j = int((y - skin.corner[1]) / CUBE)
    k = int((z - skin.corner[2]) / CUBE)
    width, length, height = skin.block_at.shape
    if min(i, j, k) < 0 or i >> _BITS >= width or j >> _BITS >= length or k >> _BITS >= height:
        return -1.0, NO_FACE
    block = skin.block_at[i >> _BITS, j >> _BITS, k >> _BITS]
    cube = (
        block << 3 * _BITS | (i & _LOW_BITS) << 2 * _BITS | (j & _LOW_BITS) << _BITS | k & _LOW_BITS
    )
    face, other = int(skin.faces[cube, 0]), int(skin.faces[cube, 1])
    if face == NO_FACE:
        return -1.0, NO_FACE
    depth = _behind(skin, face, x, y, z)
    if other != NO_FACE:
        # At an outer edge the part is what lies behind both faces, and at an inner one either.
        middle = skin.planes[other]
        is_outer = _behind(skin, face, middle[4], middle[5], middle[6]) > 0
        other_depth = _behind(skin, other, x, y, z)
        if (other_depth < depth) == is_outer:
            return other_depth, other
    return depth, face


@helper
def _behind(skin: Skin, face: int, x: float, y: float, z: float) -> float:
    planes = skin.planes
    return float(planes[face, 3] - planes[face, 0] * x - planes[face, 1] * y - planes[face, 2] * z)


def _samples(triangles: Floats, spacing: float) -> tuple[Ints, Floats]:
    """Cover triangles with rows of points along their longest sides. Return each one's triangle."""
    sides = norms(np.roll(triangles, -1, axis=1) - triangles)
    order = (sides.argmax(axis=1)[:, None] + np.arange(3)) % 3
    a, b, c = np.take_along_axis(triangles, order[..., None], axis=1).transpose(1, 0, 2)
    longest = sides.max(axis=1)
    heights = norms(np.cross(b - a, c - a)) / longest.clip(1e-9)

    row_counts = np.ceil(heights / spacing).astype(np.int64).clip(min=1)
    triangle, place = spread(row_counts)
    up = ((place + 0.5) / row_counts[triangle])[:, None]
    lefts = a[triangle] + up * (c - a)[triangle]
    spans = (1 - up) * (b - a)[triangle]

    counts = np.ceil(norms(spans) / spacing).astype(np.int64).clip(min=1)
    row, place = spread(counts)
    along = ((place + 0.5) / counts[row]).astype(np.float32)[:, None]
    return triangle[row], lefts.astype(np.float32)[row] + along * spans.astype(np.float32)[row]


def edge_points(mesh: Mesh, is_used: Flags, spacing: float) -> Floats:
    """Return points along the sharp outer edges of the faces that are used, about so far apart.

    Where two polyhedra first touch, such an edge of one of them does.
    """
    tails, heads = half_edges(mesh.faces)
    twin = twins(mesh.faces)
    own, other = np.arange(len(twin)) // 3, twin // 3
    normals, vertices = mesh.unit_normals, mesh.vertices.astype(np.float64)
    steps = vertices[heads] - vertices[tails]
    is_sharp = (normals[own] * normals[other]).sum(axis=1) < _SHARP
    is_convex = (np.cross(normals[own], normals[other]) * steps).sum(axis=1) > 0
    edges = np.flatnonzero((tails < heads) & is_sharp & is_convex & (is_used[own] | is_used[other]))

    counts = np.ceil(norms(steps[edges]) / spacing).astype(np.int64) + 1
    edge, place = spread(counts)
    shares = place / (counts[edge] - 1).clip(min=1)
    points = vertices[tails[edges]][edge] + shares[:, None] * steps[edges][edge]
    _, firsts = np.unique(np.floor(points / spacing), axis=0, return_index=True)
    return np.asarray(points[firsts])
