"""Raising a region of a mesh: cut the faces along its edge, move it out, and fill in its sides.

No boolean is needed, so the genus can't change. A region is where a field is below 0.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.meshes.topology import UNSPLIT, edge_keys, half_edges, split, sums, unit
from mazesmith.core.meshes.triangles import Mesh

Field = Callable[[Floats, Floats], Floats]  # of points and the outward direction at each, in mm
Longest = Callable[[Floats], Floats]  # the longest edge that may lie at each of these points

_MOST_HALVINGS, _ROOT_STEPS = 12, 2
_OFF_A_VERTEX = 0.06  # of an edge, so that a cut leaves no sliver


class Hide(NamedTuple):
    """A mesh with an outward direction at each vertex, and a region for each face."""

    points: Floats
    outward: Floats
    faces: Ints
    regions: Ints

    def cut(self, field: Field, longest: Longest, region: int) -> "Hide":
        """Give the faces within the field's edge this region.

        Edges near it are first halved until none is longer than it allows. That must be less than
        the width of the thinnest stroke, or an edge could pass over one unnoticed.
        """
        hide, values = self, field(self.points, self.outward)
        for _ in range(_MOST_HALVINGS):
            tails, heads = half_edges(hide.faces)
            lengths = norms(hide.points[heads] - hide.points[tails])
            chosen = np.flatnonzero(np.abs(values[tails]) + np.abs(values[heads]) < 1.2 * lengths)
            middles = (hide.points[tails[chosen]] + hide.points[heads[chosen]]) / 2
            if not len(chosen := chosen[lengths[chosen] > longest(middles)]):
                break
            hide = hide._split(chosen, lambda tails, _: np.full(len(tails), 0.5))
            new = slice(len(values), None)
            values = np.append(values, field(hide.points[new], hide.outward[new]))

        def roots(tails: Ints, heads: Ints) -> Floats:
            """By false position."""
            shares = np.array([np.zeros(len(tails)), np.ones(len(tails))])
            ends, steps = values[[tails, heads]], hide.points[heads] - hide.points[tails]
            for step in range(_ROOT_STEPS + 1):
                share = shares[0] + (shares[1] - shares[0]) * ends[0] / (ends[0] - ends[1])
                if step < _ROOT_STEPS:
                    value = field(hide.points[tails] + share[:, None] * steps, hide.outward[tails])
                    same = ((value < 0) != (ends[0] < 0)) * 1, np.arange(len(tails))
                    shares[same], ends[same] = share, value
            return np.asarray(share.clip(_OFF_A_VERTEX, 1 - _OFF_A_VERTEX))

        tails, heads = half_edges(hide.faces)
        whole = hide._split(np.flatnonzero((values[tails] < 0) != (values[heads] < 0)), roots)
        is_in = np.append(values < 0, np.zeros(len(whole.points) - len(values), np.bool_))
        return whole._replace(regions=np.where(is_in[whole.faces].any(1), region, whole.regions))

    def _split(self, chosen: Ints, shares: Callable[[Ints, Ints], Floats]) -> "Hide":
        """Both half-edges of an edge must be chosen."""
        _, first, edge = np.unique(
            edge_keys(self.faces)[chosen], return_index=True, return_inverse=True
        )
        tails, heads = (it[chosen[first]] for it in half_edges(self.faces))
        share, middles = shares(tails, heads)[:, None], np.full(self.faces.size, UNSPLIT)
        middles[chosen] = len(self.points) + edge
        points, outward = (
            np.vstack((it, it[tails] + share * (it[heads] - it[tails])))
            for it in (self.points, self.outward)
        )
        faces, parents = split(points, self.faces, middles)
        return Hide(points, unit(outward), faces, self.regions[parents])

    def ironed(self, strengths: Floats, rounds: int) -> "Hide":
        """Draw each vertex to the middle of its neighbours, by its strength from 0 to 1."""
        tails, heads = half_edges(self.faces)
        tails, heads = (it[strengths[tails] > 0] for it in (tails, heads))
        moved, group, counts = np.unique(tails, return_inverse=True, return_counts=True)
        points, rates = self.points.copy(), (0.7 * strengths[moved] / counts)[:, None]
        for _ in range(rounds):
            points[moved] += rates * sums(group, points[heads] - points[tails])
        return self._replace(points=points)

    def embossed(self, is_moved: Flags, tops: Floats) -> Mesh:
        """The whole, with the vertices of these faces moved to `tops`."""
        return self._joined(is_moved, self.points, tops, self.faces[~is_moved])

    def slab(self, is_own: Flags, bottoms: Floats, tops: Floats) -> Mesh:
        """Just these faces, as a solid between two places for their vertices."""
        return self._joined(is_own, bottoms, tops, self.faces[is_own, ::-1])

    def _joined(self, is_own: Flags, low: Floats, high: Floats, rest: Ints) -> Mesh:
        count, own = len(low), self.faces[is_own]
        is_shared = np.zeros(count, np.bool_)
        is_shared[self.faces[~is_own]] = True
        tails, heads = half_edges(own)
        on_edge = np.flatnonzero(is_shared[tails] & is_shared[heads])
        a, b = tails[on_edge], heads[on_edge]
        sides = [np.column_stack(it) for it in ((a, b, b + count), (a, b + count, a + count))]
        used, faces = np.unique(np.vstack((rest, own + count, *sides)), return_inverse=True)
        return Mesh(np.vstack((low, high))[used], faces.reshape(-1, 3))
