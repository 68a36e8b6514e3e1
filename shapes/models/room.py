"""Finding where a model has room for walls, and where they would be seen."""

import math
from typing import Any, NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.meshes.drape import tangents
from mazesmith.core.meshes.surface import Surface, tree_of

_VIEWS, _FEWEST_VIEWS, _FEWEST_FROM_ABOVE = 48, 4, 5
_TIGHTEST, _NEARLY_FLAT = 0.55, 0.95  # the length of a mean normal; at a cube's edge it is 0.71
_MOSTLY, _UNDERCUT = 0.8, 0.01  # shares of the surface about a vertex
_LIMB = 4.0  # mm. What is round and thinner is a limb, however small the model.
_SHELL = 0.8  # mm that must be left under a groove


class Needs(NamedTuple):
    """In mm."""

    cell: float
    wall: float
    height: float  # below 0 if the walls are engraved
    passage: float  # the least clear width
    stands: bool
    cramped: list[Floats]  # spots at which an earlier try failed

    @property
    def foot(self) -> float:
        """The height up to which a model that stands has no walls."""
        return self.wall / 2 + 0.7 * max(self.height, 0) + 0.3 if self.stands else -math.inf


class Room(NamedTuple):
    """For each vertex of the surface."""

    is_foot: Flags
    is_hidden: Flags
    is_tight: Flags
    is_on_show: Flags  # flat, and well seen from the side or from above

    @property
    def is_fit(self) -> Flags:
        return ~(self.is_foot | self.is_hidden | self.is_tight)


def room_on(surface: Surface, needs: Needs) -> Room:
    views, from_above = _views(surface)
    # What does not stand is turned about in the hand.
    is_hidden = (surface.blurred(views >= _FEWEST_VIEWS) < 0.6) & needs.stands
    points = surface.mesh.vertices
    is_foot = points[:, 2] < needs.foot
    is_tight = surface.blurred(~_is_tight(surface, needs, ~is_hidden & ~is_foot)) < _MOSTLY
    is_tight |= _is_undercut(surface)
    for tries, spots in enumerate(needs.cramped):
        reach = (0.5 + 0.25 * tries) * min(needs.cell, 2 * surface.grain)
        is_tight |= tree_of(spots).query(points, distance_upper_bound=reach)[0] < reach
    is_on_show = from_above >= max(_FEWEST_FROM_ABOVE, 0.85 * float(np.median(from_above)))
    return Room(is_foot, is_hidden, is_tight, is_on_show & (norms(surface.mean_normals) > 0.96))


def _is_tight(surface: Surface, needs: Needs, is_seen: Flags) -> Flags:
    """Where the model is too thin, curves too sharply, or faces itself across too small a gap."""
    points, outward = surface.mesh.vertices, surface.outward
    tree = tree_of(points)

    def is_near(depth: float, among: Any) -> Flags:
        """Whether the surface comes much nearer to a point at this depth than it is deep."""
        within = 0.48 * abs(depth)
        apart = among.query(points - depth * outward, distance_upper_bound=within, workers=-1)[0]
        return np.asarray(np.isfinite(apart))

    def is_crowded(depth: float) -> Flags:
        windings = (
            surface.solid.winding_number(points - it * outward) for it in (depth / 2, depth)
        )
        is_astray = [(np.array(it) > 0) != (depth > 0) for it in windings]
        return np.asarray(is_astray[0] | is_astray[1] | is_near(depth, tree))

    flatness, depth = norms(surface.mean_normals), max(-needs.height, 0)
    limb = max(surface.grain, min(needs.cell, _LIMB))
    is_limb = ((1 - flatness) * (limb / surface.grain) ** 2 > 1 - _NEARLY_FLAT) & is_crowded(
        0.62 * limb
    )
    is_thin = is_crowded(depth + _SHELL if depth else 0.62 * _SHELL)
    if depth:  # the other side may have its own grooves
        is_thin |= is_near(0.7 * (2 * depth + 1.5 * _SHELL), tree_of(points[is_seen]))
    is_faced = is_crowded(-2 * max(needs.height, 0.4) - needs.passage)
    return np.asarray((flatness < _TIGHTEST) | is_limb | is_thin | is_faced)


def _is_undercut(surface: Surface) -> Flags:
    """Near faces that look away from where their walls would rise, as under a lip."""
    faces = surface.mesh.faces
    slants = np.einsum("nj,nij->ni", surface.mesh.unit_normals, surface.outward[faces])
    shares = np.bincount(faces.ravel(), (slants < 0.05).ravel()) / np.bincount(faces.ravel())
    return surface.blurred(shares) > _UNDERCUT


def _views(surface: Surface) -> tuple[Floats, Floats]:
    """From how many directions each vertex is seen, and how many of those are not from below."""
    points, pixel = surface.mesh.vertices, 0.5 * surface.grain
    steps = np.arange(_VIEWS)
    heights, turns = 1 - (2 * steps + 1) / _VIEWS, steps * math.pi * (3 - math.sqrt(5))
    around = np.sqrt(1 - heights**2) * np.exp(1j * turns)
    counts = np.zeros((2, len(points)))
    for towards in np.column_stack((around.real, around.imag, heights)):
        x, y, near = (np.array([*tangents(towards), towards]) @ points.T) / pixel
        column, row = (x - x.min()).astype(np.int64), (y - y.min()).astype(np.int64)
        at = row * (column.max() + 1) + column
        nearest = np.full(at.max() + 1, -np.inf)
        np.maximum.at(nearest, at, near)
        slant = surface.outward @ towards
        is_seen = (slant > 0.3) & (near > nearest[at] - 1.6 / slant.clip(0.3))
        counts[: 1 + int(towards[2] > -0.1)] += is_seen
    return counts[0], counts[1]
