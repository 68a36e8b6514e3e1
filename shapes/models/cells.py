"""Sharing a model's faces out among cells. Each face gets the number of its cell, or PLAIN."""

from typing import NamedTuple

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

# Shares of the whole job of making a maze on a model, for the progress bar.
PROGRESS_BEFORE = 0.1
_PROGRESS_DURING = 0.2

# Lloyd's relaxation. Lengths are in cell sizes, and costs in their squares.
_ROUNDS = 24  # more make the cells more even, and take longer
_RIVALS = 4  # the nearest seeds, which compete for a point
_OVERSHOOT = 1.5  # times the way to its cell's centroid that a seed moves, to settle sooner
_HANDICAP_KEPT = 0.9  # from one round to the next, which damps any swinging
_HANDICAP_GAIN = 0.2  # for each cell area that a cell has too much
_MOST_HANDICAP = 0.3  # either way, so that a cell stays about its seed
_OPPOSED = -0.2  # the cosine between two normals, below which they are on different sides
_OPPOSED_COST = 4  # for each unit below that: enough to keep a cell from reaching through a shell
_PLAIN_SPECK = 0.15  # square grains. A smaller plain patch is given to the cells about it.

_COPLANAR = 0.99995  # the cosine of 0.6 degrees, which allows for rounded coordinates
_MOSTLY_QUADS = 0.7  # the share of faces that seem halves of quads, which chance would not give


class _Seeds(NamedTuple):
    """The sites of a weighted Voronoi diagram."""

    points: Floats  # (cells, 3)
    facing: Floats  # (cells, 3): the mean normal of each one's cell
    handicaps: Floats  # (cells,): added to the squared distance, so that a large cell shrinks


def voronoi_cells(surface: Surface, is_fit: Flags, size: float, rng: Rng) -> Ints:
    """Share the faces that are fit among cells of about this size, by Lloyd's relaxation."""
    labels = np.full(len(is_fit), PLAIN)
    # The relaxation works on patches, which are fewer than the faces and more even.
    fit_areas = surface.by_patch(is_fit) * surface.patches.areas
    is_used = fit_areas > 0
    points = surface.patches.points[is_used] / size
    normals = surface.patches.normals[is_used]
    areas = fit_areas[is_used] / size**2
    count = round(areas.sum())
    if count < _RIVALS:
        return labels

    chosen = _scattered(points, areas, count, rng)
    seeds = _Seeds(points[chosen], normals[chosen], np.zeros(count))
    for number in range(_ROUNDS):
        seeds = _relaxed(seeds, points, normals, areas)
        report_progress(PROGRESS_BEFORE + _PROGRESS_DURING * number / _ROUNDS)

    face_normals = surface.outward[surface.mesh.faces[is_fit, 0]]
    labels[is_fit] = _owners(seeds, surface.middles[is_fit] / size, face_normals)
    return _without_strays(surface, labels)


def _scattered(points: Floats, areas: Floats, count: int, rng: Rng) -> Ints:
    """Choose so many of the points, evenly over the area, by stratified sampling."""
    # A tree keeps near points together, so equal steps along its order spread the seeds evenly.
    order = tree_of(points).indices
    steps = (np.arange(count) + rng.random(count)) * areas.sum() / count
    places = np.searchsorted(np.cumsum(areas[order]), steps)
    return np.asarray(order[places.clip(max=len(order) - 1)])


def _relaxed(seeds: _Seeds, points: Floats, normals: Floats, areas: Floats) -> _Seeds:
    """Take one round: move each seed towards its cell's centroid, and handicap it by its area."""
    count = len(seeds.points)
    owners = _owners(seeds, points, normals)
    cell_areas = np.bincount(owners, areas, count)
    centroids = sums(owners, points * areas[:, None], count) / cell_areas.clip(min=1e-9)[:, None]
    moved = seeds.points + _OVERSHOOT * (centroids - seeds.points)
    handicaps = _HANDICAP_KEPT * seeds.handicaps + _HANDICAP_GAIN * (cell_areas - 1)
    return _Seeds(
        points=np.where(cell_areas[:, None] > 0, moved, seeds.points),
        facing=unit(sums(owners, normals * areas[:, None], count)),
        handicaps=handicaps.clip(-_MOST_HANDICAP, _MOST_HANDICAP),
    )


def _owners(seeds: _Seeds, points: Floats, normals: Floats) -> Ints:
    """Find each point's nearest seed, unless that faces the other way and so is on another side."""
    distances, rivals = tree_of(seeds.points).query(points, _RIVALS, workers=-1)
    cosines = np.einsum("nkj,nj->nk", seeds.facing[rivals], normals)
    opposition = np.maximum(_OPPOSED - cosines, 0)
    costs = distances**2 + seeds.handicaps[rivals] + _OPPOSED_COST * opposition
    return np.asarray(rivals[np.arange(len(rivals)), costs.argmin(axis=1)])


def _without_strays(surface: Surface, labels: Ints) -> Ints:
    """Give what is cut off from the main part of its cell, or is a plain speck, to neighbours."""
    pairs = _face_pairs(twins(surface.mesh.faces))
    piece = pieces(len(labels), pairs[labels[pairs[:, 0]] == labels[pairs[:, 1]]])
    piece_areas = np.bincount(piece, surface.areas)[piece]  # for each face
    area_to_stay = np.zeros(labels.max() + 2)  # for each cell, and last for PLAIN
    np.maximum.at(area_to_stay, labels, piece_areas)
    area_to_stay[PLAIN] = _PLAIN_SPECK * surface.grain**2
    is_stray = piece_areas < area_to_stay[labels]

    # The strays are taken over from their edges inwards, a ring of faces at a time.
    neighbours = pairs[:, 1].reshape(-1, 3)
    while is_stray.any():
        strays = np.flatnonzero(is_stray)
        is_settled = ~is_stray[neighbours[strays]]
        is_ready = is_settled.any(axis=1)
        if not is_ready.any():
            return np.where(is_stray, PLAIN, labels)
        settled_neighbours = neighbours[strays, is_settled.argmax(axis=1)]
        labels[strays[is_ready]] = labels[settled_neighbours[is_ready]]
        is_stray[strays[is_ready]] = False
    return labels


def _face_pairs(twin_edges: Ints) -> Ints:
    """Return, for each half-edge, its own face and the face beyond it."""
    return np.column_stack((np.arange(len(twin_edges)), twin_edges)) // 3


def polygon_cells(model: Mesh) -> Ints:
    """Join triangles into the polygons that the model was made of, and give each face its number.

    They are the quads of a mesh that has mostly those, and else faces that lie in one plane.
    """
    twin_edges = twins(model.faces)
    pairs = _face_pairs(twin_edges)
    # A quad that was read as two triangles has its diagonal as the last edge of both.
    is_last = np.arange(len(twin_edges)) % 3 == 2
    is_diagonal = is_last & is_last[twin_edges]
    if 3 * is_diagonal.mean() <= _MOSTLY_QUADS:
        is_diagonal[:] = False
    face_is_in_quad = is_diagonal[is_last]
    borders_a_quad = face_is_in_quad[pairs].any(axis=1)

    normals = model.unit_normals
    is_flat = (normals[pairs[:, 0]] * normals[pairs[:, 1]]).sum(axis=1) > _COPLANAR
    return pieces(len(model.faces), pairs[is_diagonal | (is_flat & ~borders_a_quad)])


def polygon_size(model: Mesh) -> float:
    """Return the width of the model's median polygon, with each weighted by its area."""
    areas = np.sort(np.bincount(polygon_cells(model), norms(model.normals) / 2))
    return float(np.sqrt(areas[np.searchsorted(np.cumsum(areas), areas.sum() / 2)]))
