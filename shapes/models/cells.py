"""Sharing a model's faces out among cells. Each face gets the number of its cell, or PLAIN."""

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import pieces
from mazesmith.core.kernel import report_progress
from mazesmith.core.layout import OUTSIDE as PLAIN
from mazesmith.core.meshes.surface import Surface, tree_of
from mazesmith.core.meshes.topology import sums, twins, unit
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.randomness import Rng

_ROUNDS, _RIVALS = 24, 4
_COPLANAR = 0.99995  # the cosine of 0.6 degrees, which allows for rounded coordinates
_MOSTLY_QUADS = 0.7


def voronoi_cells(surface: Surface, is_fit: Flags, size: float, rng: Rng) -> Ints:
    """Lloyd's relaxation, with a handicap for each cell that evens out their areas."""
    areas = surface.by_patch(is_fit) * surface.patches.areas
    points, normals = surface.patches.points[areas > 0] / size, surface.patches.normals[areas > 0]
    areas, labels = areas[areas > 0] / size**2, np.full(len(is_fit), PLAIN)
    if (count := round(areas.sum())) < _RIVALS:
        return labels
    # A tree keeps near points together, so equal steps along its order spread the seeds evenly.
    order = tree_of(points).indices
    steps = (np.arange(count) + rng.random(count)) * areas.sum() / count
    chosen = order[np.searchsorted(np.cumsum(areas[order]), steps).clip(max=len(order) - 1)]
    seeds, facing, handicaps = points[chosen], normals[chosen], np.zeros(count)
    for number in range(_ROUNDS):
        owners = _owners(points, normals, seeds, facing, handicaps)
        held = np.bincount(owners, areas, count)[:, None]
        middles = sums(owners, points * areas[:, None], count) / held.clip(1e-9)
        seeds = np.where(held > 0, seeds + 1.5 * (middles - seeds), seeds)
        facing = unit(sums(owners, normals * areas[:, None], count))
        handicaps = (0.9 * handicaps + 0.2 * (held[:, 0] - 1)).clip(-0.3, 0.3)
        report_progress(0.1 + 0.2 * number / _ROUNDS)
    normals = surface.outward[surface.mesh.faces[is_fit, 0]]
    labels[is_fit] = _owners(surface.middles[is_fit] / size, normals, seeds, facing, handicaps)
    return _without_strays(surface, labels)


def _owners(
    points: Floats, normals: Floats, seeds: Floats, facing: Floats, handicaps: Floats
) -> Ints:
    """The nearest seed, unless that faces the other way and so lies on another side."""
    apart, near = tree_of(seeds).query(points, _RIVALS, workers=-1)
    opposed = np.maximum(-0.2 - np.einsum("nkj,nj->nk", facing[near], normals), 0)
    costs = apart**2 + handicaps[near] + 4 * opposed
    return np.asarray(near[np.arange(len(near)), costs.argmin(axis=1)])


def _without_strays(surface: Surface, labels: Ints) -> Ints:
    """Give what is cut off from the main part of its cell, or is a plain speck, to neighbours."""
    beyond = twins(surface.mesh.faces) // 3
    pairs = np.column_stack((np.arange(len(beyond)) // 3, beyond))
    piece = pieces(len(labels), pairs[labels[pairs[:, 0]] == labels[beyond]])
    areas, largest = np.bincount(piece, surface.areas)[piece], np.zeros(labels.max() + 2)
    np.maximum.at(largest, labels, areas)
    largest[PLAIN] = 0.15 * surface.grain**2
    is_stray, beyond = areas < largest[labels], beyond.reshape(-1, 3)
    while len(strays := np.flatnonzero(is_stray)):
        is_settled = ~is_stray[beyond[strays]]
        if not (ready := is_settled.any(axis=1)).any():
            return np.where(is_stray, PLAIN, labels)
        labels[strays[ready]] = labels[beyond[strays, is_settled.argmax(axis=1)][ready]]
        is_stray[strays[ready]] = False
    return labels


def polygon_cells(model: Mesh) -> Ints:
    """The quads of a mesh that has mostly those; and else faces that lie in one plane, joined.

    A quad that was read as two triangles has its diagonal as the last edge of both.
    """
    others = twins(model.faces)
    pairs = np.column_stack((np.arange(len(others)) // 3, others // 3))
    is_diagonal = (np.arange(len(others)) % 3 == 2) & (others % 3 == 2)
    is_diagonal &= 3 * is_diagonal.mean() > _MOSTLY_QUADS
    normals, in_quad = model.unit_normals, is_diagonal[2::3][pairs].any(axis=1)
    is_flat = (normals[pairs[:, 0]] * normals[pairs[:, 1]]).sum(axis=1) > _COPLANAR
    return pieces(len(model.faces), pairs[is_diagonal | (is_flat & ~in_quad)])


def polygon_size(model: Mesh) -> float:
    """The width of the polygon that the middle of the model's area lies in, by size."""
    areas = np.sort(np.bincount(polygon_cells(model), norms(model.normals) / 2))
    return float(np.sqrt(areas[np.searchsorted(np.cumsum(areas), areas.sum() / 2)]))
