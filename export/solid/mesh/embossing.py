"""Raising a region of a mesh: cut the faces along its edge, move it out, and fill in its sides.

No boolean is needed, so the genus can't change. A region is given by a field, which is a signed
distance: below 0 within the region, and 0 on its edge.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.meshes.topology import UNSPLIT, edge_keys, half_edges, split, sums, unit
from mazesmith.core.meshes.triangles import Mesh

Field = Callable[[Floats, Floats], Floats]  # of points and the outward direction at each, in mm
Longest = Callable[[Floats], Floats]  # the longest edge that may lie at each of these points
_Shares = Callable[[Ints, Ints], Floats]  # how far from its tail to its head to split each edge

_MOST_HALVINGS = 12  # a bound on the work; it shortens an edge 4,096 times
_NEAR = 1.2  # edge lengths: 1 would do for an exact distance, and the rest is a margin
_ROOT_STEPS = 2  # each costs a call of the field, which is nearly linear along a short edge
_OFF_A_VERTEX = 0.06  # of an edge, so that a cut leaves no sliver
_SMOOTHING_RATE = 0.7  # of the way to the neighbours' middle in a round; at 1 it can oscillate


class Hide(NamedTuple):
    """The skin of a model: a closed mesh whose faces are sorted into numbered regions."""

    points: Floats  # (vertices, 3)
    outward: Floats  # (vertices, 3): the unit direction in which each vertex is raised
    faces: Ints  # (faces, 3)
    regions: Ints  # (faces,)

    def cut(self, field: Field, longest: Longest, region: int) -> "Hide":
        """Cut the faces along the line where the field is 0, and put those within it in `region`.

        Edges near that line are first halved until none is longer than `longest` allows. That must
        be less than the width of the thinnest stroke, or an edge could pass over one unnoticed.
        """
        fine, values = self._refine(field, longest)
        is_inside = values < 0
        tails, heads = half_edges(fine.faces)
        crossing = np.flatnonzero(is_inside[tails] != is_inside[heads])
        result = fine._split(crossing, partial(fine._find_roots, field, values))

        # The new vertices lie on the line itself, so the old ones tell a face's side.
        is_inside = np.pad(is_inside, (0, len(result.points) - len(fine.points)))
        is_face_inside = is_inside[result.faces].any(axis=1)
        return result._replace(regions=np.where(is_face_inside, region, result.regions))

    def _refine(self, field: Field, longest: Longest) -> tuple["Hide", Floats]:
        """Halve the long edges near the field's 0. Return the result, and its vertices' values."""
        hide = self
        values = field(hide.points, hide.outward)
        done_faces, done_regions = [], []  # those with no edge to halve, which stay as they are
        for _ in range(_MOST_HALVINGS):
            is_too_long = hide._has_long_edges(values, longest)
            is_done = ~is_too_long.any(axis=1)
            if is_done.all():
                break
            done_faces.append(hide.faces[is_done])
            done_regions.append(hide.regions[is_done])
            hide = hide._replace(faces=hide.faces[~is_done], regions=hide.regions[~is_done])
            hide = hide._split(np.flatnonzero(is_too_long[~is_done]), _halves)
            new = slice(len(values), None)
            values = np.append(values, field(hide.points[new], hide.outward[new]))
        faces = np.vstack((*done_faces, hide.faces))
        regions = np.concatenate((*done_regions, hide.regions))
        return hide._replace(faces=faces, regions=regions), values

    def _has_long_edges(self, values: Floats, longest: Longest) -> Flags:
        """Flag the edges that are too long for being near the field's 0, as (faces, 3)."""
        tails, heads = half_edges(self.faces)
        starts, ends = self.points.take(tails, axis=0), self.points.take(heads, axis=0)
        lengths = norms(ends - starts)
        # An edge can reach the line only if it is as long as its ends are far from it.
        is_chosen = np.abs(values[tails]) + np.abs(values[heads]) < _NEAR * lengths
        middles = (starts + ends).compress(is_chosen, axis=0) / 2
        is_chosen[is_chosen] = lengths[is_chosen] > longest(middles)
        return np.asarray(is_chosen.reshape(-1, 3))

    def _find_roots(self, field: Field, values: Floats, tails: Ints, heads: Ints) -> Floats:
        """Return how far along each edge the field is 0, from 0 to 1, by false position."""
        starts = self.points[tails]
        spans = self.points[heads] - starts
        # Each root lies between a share on the tail's side of it and one on the head's.
        low, low_value = np.zeros(len(tails)), values[tails]
        high, high_value = np.ones(len(tails)), values[heads]

        def estimate() -> Floats:
            return np.asarray(low + (high - low) * low_value / (low_value - high_value))

        for _ in range(_ROOT_STEPS):
            share = estimate()
            value = field(starts + share[:, None] * spans, self.outward[tails])
            is_tail_side = (value < 0) == (low_value < 0)
            low = np.where(is_tail_side, share, low)
            low_value = np.where(is_tail_side, value, low_value)
            high = np.where(is_tail_side, high, share)
            high_value = np.where(is_tail_side, high_value, value)
        return estimate().clip(_OFF_A_VERTEX, 1 - _OFF_A_VERTEX)

    def _split(self, chosen: Ints, shares: _Shares) -> "Hide":
        """Put a new vertex on each chosen half-edge. Both halves of an edge must be chosen."""
        _, first_half, edge_of_half = np.unique(
            edge_keys(self.faces)[chosen], return_index=True, return_inverse=True
        )
        all_tails, all_heads = half_edges(self.faces)
        tails, heads = all_tails[chosen[first_half]], all_heads[chosen[first_half]]
        share = shares(tails, heads)[:, None]

        def with_new_rows(rows: Floats) -> Floats:
            return np.vstack((rows, rows[tails] + share * (rows[heads] - rows[tails])))

        points = with_new_rows(self.points)
        outward = unit(with_new_rows(self.outward))
        new_vertex_on = np.full(self.faces.size, UNSPLIT)
        new_vertex_on[chosen] = len(self.points) + edge_of_half
        faces, parents = split(points, self.faces, new_vertex_on)
        return Hide(points, outward, faces, self.regions[parents])

    def ironed(self, strengths: Floats, rounds: int) -> "Hide":
        """Flatten creases by Laplacian smoothing, with a strength from 0 to 1 for each vertex."""
        tails, heads = half_edges(self.faces)
        is_active = strengths[tails] > 0
        tails, heads = tails[is_active], heads[is_active]
        moved, group, neighbour_counts = np.unique(tails, return_inverse=True, return_counts=True)
        rates = (_SMOOTHING_RATE * strengths[moved] / neighbour_counts)[:, None]
        points = self.points.copy()
        for _ in range(rounds):
            points[moved] += rates * sums(group, points[heads] - points[tails])
        return self._replace(points=points)

    def embossed(self, is_moved: Flags, tops: Floats) -> Mesh:
        """Return the whole mesh, with some faces raised or sunk and sides built up to them.

        `is_moved` flags those faces, and `tops` has a place for every vertex.
        """
        return self._extrude(is_moved, self.points, tops, low_faces=self.faces[~is_moved])

    def slab(self, is_own: Flags, bottoms: Floats, tops: Floats) -> Mesh:
        """Return a solid of just the flagged faces, between two places for every vertex."""
        return self._extrude(is_own, bottoms, tops, low_faces=self.faces[is_own, ::-1])

    def _extrude(self, is_own: Flags, low: Floats, high: Floats, low_faces: Ints) -> Mesh:
        """Join the flagged faces at their `high` places to `low_faces` at their `low` ones."""
        to_high = len(low)  # what is added to a vertex's number for its high copy
        own_faces = self.faces[is_own]
        touches_others = np.zeros(len(low), np.bool_)
        touches_others[self.faces[~is_own]] = True
        tails, heads = half_edges(own_faces)
        is_on_border = touches_others[tails] & touches_others[heads]
        tails, heads = tails[is_on_border], heads[is_on_border]
        faces = np.vstack(
            (
                low_faces,
                own_faces + to_high,
                np.column_stack((tails, heads, heads + to_high)),
                np.column_stack((tails, heads + to_high, tails + to_high)),
            )
        )
        used, renumbered = np.unique(faces, return_inverse=True)
        return Mesh(np.vstack((low, high))[used], renumbered.reshape(-1, 3))


def _halves(tails: Ints, heads: Ints) -> Floats:
    return np.full(len(tails), 0.5)
