"""Finding where a model has room for walls, and where they would be seen."""

import math
from typing import Any, NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.meshes.drape import tangents
from mazesmith.core.meshes.surface import Surface, tree_of

# Views are directions, spread evenly over the sphere, from which the model is looked at.
_VIEWS = 48  # more find narrower openings, and take longer
_FEWEST_VIEWS = 4  # what is seen in fewer is hidden
_FEWEST_FROM_ABOVE = 5  # for a place to be on show
_USUAL_FROM_ABOVE = 0.85  # it must also have this share of the median place's views from above
_LOWEST_EYE = -0.1  # the z of the lowest direction that counts as from above
_GLANCING = 0.3  # the cosine to the normal, below which a view shows nothing of a maze
_PIXEL = 0.5  # grains: large enough that the vertices leave no gaps in the z-buffer
_DEPTH_BIAS = 1.6  # pixels, so that a surface does not hide itself

# Flatness is the length of a mean normal: 1 on a plane, and 0.71 at the edge of a cube.
_TIGHTEST = 0.55  # the least that takes walls
_NEARLY_FLAT = 0.95  # what is flatter is no limb
_FLAT_FOR_A_MARK = 0.96

# The flat places about a round one, by which an edge is known.
_FLATS_NEAR = 40
_EDGE_REACH = 1.0  # grains
_SHARPEST_EDGE, _BLUNTEST_EDGE = -0.55, 0.8  # cosines between its sides
_ON_THE_SAME_SIDE = -0.2  # a cosine: the inside of a thin shell faces further away

# Shares of the surface about a vertex. Judging by these evens out the edge of the maze.
_MOSTLY_SEEN = 0.6
_MOSTLY_ROOMY = 0.8
_MOST_UNDERCUT = 0.01
_OVERHANG = 0.05  # the cosine between a face and its walls, below which it is undercut

# In mm.
_LIMB = 4.0  # what is round and thinner is a limb, however small the model
_SHELL = 0.8  # must be left under a groove
_SHELL_BETWEEN_GROOVES = 1.5 * _SHELL
_LEAST_RISE = 0.4  # that is allowed for over the surface, even with grooves
_FOOT_MARGIN = 0.3  # between the table and the lowest wall
_FOOT_RISE = 1.2  # of its height, by which its wedge reaches down, or it dips on a slanting side

# A probe is a point at some depth under a vertex, with a ball about it that must be empty.
_PROBE_RADIUS = 0.48  # of its depth: small enough to fit under an edge
_PROBE_DEPTH = 0.62  # of a thickness, which the ball then reaches nearly through
_GROOVE_PROBE_DEPTH = 0.7  # the same, but a little more strict

# In cell sizes: the radius that is left plain about a cramped spot, and more at each later try.
_CRAMPED_RADIUS = 0.5
_CRAMPED_GROWTH = 0.25


class Needs(NamedTuple):
    """What a maze asks of the surface that it lies on. Lengths are in mm."""

    cell: float  # from wall to wall
    wall: float  # the width of one
    height: float  # of the walls, and below 0 if they are engraved
    passage: float  # the least clear width
    stands: bool  # on a table, and is not turned about in the hand
    cramped: list[Floats]  # for each earlier try, the (n, 3) spots at which it failed

    @property
    def corridor(self) -> float:
        """The least distance between the middles of two walls, for a passage to run between."""
        return self.wall + self.passage

    @property
    def foot(self) -> float:
        """The height up to which a model that stands has no walls."""
        if not self.stands:
            return -math.inf
        return self.wall / 2 + _FOOT_RISE * max(self.height, 0) + _FOOT_MARGIN


class Room(NamedTuple):
    """What is known of each vertex of the surface."""

    is_foot: Flags
    is_hidden: Flags
    is_tight: Flags  # too thin, too curved or too cramped for walls
    is_on_show: Flags  # flat, and well seen from the side or from above

    @property
    def is_fit(self) -> Flags:
        """Whether it can have walls."""
        return ~(self.is_foot | self.is_hidden | self.is_tight)


def room_on(surface: Surface, needs: Needs) -> Room:
    """Find where the surface can have walls, and where a mark would be well seen."""
    views, views_from_above = _count_views(surface)
    is_foot = surface.mesh.vertices[:, 2] < needs.foot
    if needs.stands:
        is_hidden = surface.blurred(views >= _FEWEST_VIEWS) < _MOSTLY_SEEN
    else:
        is_hidden = np.zeros(len(views), np.bool_)

    is_roomy = _is_roomy(surface, needs, is_seen=~is_hidden & ~is_foot)
    is_tight = surface.blurred(is_roomy) < _MOSTLY_ROOMY
    is_tight |= _is_undercut(surface) | _is_near_cramped_spot(surface, needs)

    enough_views = max(_FEWEST_FROM_ABOVE, _USUAL_FROM_ABOVE * float(np.median(views_from_above)))
    is_flat = norms(surface.mean_normals) > _FLAT_FOR_A_MARK
    return Room(is_foot, is_hidden, is_tight, (views_from_above >= enough_views) & is_flat)


def _is_roomy(surface: Surface, needs: Needs, is_seen: Flags) -> Flags:
    """Find where the model is thick enough, curves gently, and has free space before it."""
    points = surface.mesh.vertices
    tree = tree_of(points)
    flatness = norms(surface.mean_normals)

    # Flatness is measured over a grain, and falls off with the square of that distance.
    limb = max(surface.grain, min(needs.cell, _LIMB))
    is_round = (1 - flatness) * (limb / surface.grain) ** 2 > 1 - _NEARLY_FLAT
    is_limb = is_round & _is_blocked(surface, tree, _PROBE_DEPTH * limb)
    is_limb[is_limb] = ~_is_on_an_edge(surface, is_limb, ~is_round)

    if needs.height < 0:
        groove = -needs.height
        is_thin = _is_blocked(surface, tree, groove + _SHELL)
        # The other side may have its own grooves.
        depth = _GROOVE_PROBE_DEPTH * (2 * groove + _SHELL_BETWEEN_GROOVES)
        is_thin |= _probe_touches(surface, tree_of(points[is_seen]), depth)
    else:
        is_thin = _is_blocked(surface, tree, _PROBE_DEPTH * _SHELL)

    # Where the model faces itself, the gap must hold the walls of both sides and a passage.
    gap = 2 * max(needs.height, _LEAST_RISE) + needs.passage
    faces_itself = _is_blocked(surface, tree, -gap)
    return np.asarray(~((flatness < _TIGHTEST) | is_limb | is_thin | faces_itself))


def _is_on_an_edge(surface: Surface, is_asked: Flags, is_flat: Flags) -> Flags:
    """Tell which of some round places lie between two flat sides, as a thin pot's corners do.

    A limb has no flat side near it, and at a lip the two sides face away from each other.
    """
    points, outward = surface.mesh.vertices, surface.outward
    _, one_of_each_patch = np.unique(
        np.floor(points[is_flat] / surface.grain * 3), axis=0, return_index=True
    )
    flats = np.flatnonzero(is_flat)[one_of_each_patch]
    if len(flats) < _FLATS_NEAR:
        return np.zeros(np.count_nonzero(is_asked), np.bool_)
    distances, near = tree_of(points[flats]).query(points[is_asked], _FLATS_NEAR, workers=-1)
    normals = outward[flats[near]]
    is_a_side = np.einsum("nkj,nj->nk", normals, outward[is_asked]) > _ON_THE_SAME_SIDE
    is_a_side &= distances < _EDGE_REACH * surface.grain
    nearest_side = normals[np.arange(len(normals)), is_a_side.argmax(axis=1)]
    cosines = np.einsum("nkj,nj->nk", normals, nearest_side)
    is_another_side = is_a_side & (cosines > _SHARPEST_EDGE) & (cosines < _BLUNTEST_EDGE)
    edges = points[is_asked][is_another_side.sum(axis=1) >= _FLATS_NEAR // 10]
    if not len(edges):
        return np.zeros(np.count_nonzero(is_asked), np.bool_)
    distances, _ = tree_of(edges).query(points[is_asked], workers=-1)
    return np.asarray(distances < _EDGE_REACH * surface.grain / 2)


def _is_blocked(surface: Surface, tree: Any, depth: float) -> Flags:
    """Find the vertices under which the model is not solid to this depth.

    For a depth below 0, find those over which it is not empty. `tree` holds all the vertices.
    """
    is_blocked = _probe_touches(surface, tree, depth)
    should_be_inside = depth > 0
    for step in (depth / 2, depth):
        probes = surface.mesh.vertices - step * surface.outward
        is_inside = np.array(surface.solid.winding_number(probes)) > 0
        is_blocked |= is_inside != should_be_inside
    return is_blocked


def _probe_touches(surface: Surface, tree: Any, depth: float) -> Flags:
    """Find the vertices whose probe at this depth has a point of the k-d tree in its ball."""
    probes = surface.mesh.vertices - depth * surface.outward
    radius = _PROBE_RADIUS * abs(depth)
    distances, _ = tree.query(probes, distance_upper_bound=radius, workers=-1)
    return np.asarray(np.isfinite(distances))


def _is_undercut(surface: Surface) -> Flags:
    """Find the vertices near faces that look away from where their walls rise, as under a lip."""
    faces = surface.mesh.faces
    cosines = np.einsum("nj,nij->ni", surface.mesh.unit_normals, surface.outward[faces])
    overhanging = np.bincount(faces.ravel(), (cosines < _OVERHANG).ravel())
    return surface.blurred(overhanging / np.bincount(faces.ravel())) > _MOST_UNDERCUT


def _is_near_cramped_spot(surface: Surface, needs: Needs) -> Flags:
    """Find the vertices about the spots at which earlier tries failed."""
    points = surface.mesh.vertices
    cell = min(needs.cell, 2 * surface.grain)
    is_near = np.zeros(len(points), np.bool_)
    for tries_before, spots in enumerate(needs.cramped):
        radius = (_CRAMPED_RADIUS + _CRAMPED_GROWTH * tries_before) * cell
        distances, _ = tree_of(spots).query(points, distance_upper_bound=radius)
        is_near |= distances < radius
    return is_near


def _count_views(surface: Surface) -> tuple[Floats, Floats]:
    """Count the views in which each vertex is seen, and those of them that are not from below."""
    views = np.zeros(len(surface.mesh.vertices))
    views_from_above = np.zeros(len(views))
    for direction in _fibonacci_sphere(_VIEWS):
        is_seen = _is_seen_from(surface, direction)
        views += is_seen
        if direction[2] > _LOWEST_EYE:
            views_from_above += is_seen
    return views, views_from_above


def _fibonacci_sphere(count: int) -> Floats:
    """Return (count, 3) directions that are spread evenly, along a spiral by the golden angle."""
    steps = np.arange(count)
    heights = 1 - (2 * steps + 1) / count
    angles = steps * math.pi * (3 - math.sqrt(5))
    around = np.sqrt(1 - heights**2) * np.exp(1j * angles)
    return np.column_stack((around.real, around.imag, heights))


def _is_seen_from(surface: Surface, direction: Floats) -> Flags:
    """Find the vertices that an eye far off in this direction sees, with a z-buffer of points."""
    axes = np.array([*tangents(direction), direction])
    x, y, nearness = (axes @ surface.mesh.vertices.T) / (_PIXEL * surface.grain)
    column = (x - x.min()).astype(np.int64)
    row = (y - y.min()).astype(np.int64)
    pixel = row * (column.max() + 1) + column
    z_buffer = np.full(pixel.max() + 1, -np.inf)
    np.maximum.at(z_buffer, pixel, nearness)
    # The more a surface slants, the more its depth varies within one pixel.
    cosines = surface.outward @ direction
    bias = _DEPTH_BIAS / cosines.clip(min=_GLANCING)
    return np.asarray((cosines > _GLANCING) & (nearness > z_buffer[pixel] - bias))
