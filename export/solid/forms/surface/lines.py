"""Strokes on the surface of a model, as dense points."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.meshes.drape import Drape, tangents
from mazesmith.core.meshes.surface import tree_of
from mazesmith.export.geometry.draped_lines import Mark

_OPPOSED = -0.6  # the cosine beyond which a point is on the other side of a thin shell
_RIVALS = 32  # the nearest points of a line, among which to find one on this side


def dense(drape: Drape, lines: Floats, spacing: float) -> Floats:
    """Return points on the surface along the lines, about so far apart at most."""
    steps = np.stack((lines[:, :-1], lines[:, 1:]), axis=2).reshape(-1, 2, 3)
    points = [lines.reshape(-1, 3)]
    for _ in range(max(math.ceil(math.log2(drape.cell_size / spacing)), 1)):
        steps = drape.surface.between(steps[norms(steps[:, 1] - steps[:, 0]) > spacing], 1)
        points.append(steps[:, 1])
        steps = np.vstack((steps[:, :2], steps[:, 1:]))
    return np.vstack(points)


class Line(NamedTuple):
    """Points along strokes on the surface."""

    tree: Any
    outward: Floats

    @classmethod
    def along(cls, drape: Drape, points: Floats) -> "Line":
        return cls(tree_of(points), drape.surface.nearest(points)[1])

    @classmethod
    def joined(cls, lines: Sequence["Line"]) -> "Line":
        points = np.vstack([line.tree.data for line in lines])
        return cls(tree_of(points), np.vstack([line.outward for line in lines]))

    def moved_to(self, points: Floats) -> "Line":
        return Line(tree_of(points), self.outward)

    def field(self, width: float, points: Floats, outward: Floats) -> Floats:
        """Return each point's distance from the edge of a stroke so wide, negative within it.

        A stroke does not show through on the other side of a thin shell.
        """
        apart, near = self.tree.query(points, eps=0.01, workers=-1)
        behind = np.flatnonzero(
            ((self.outward[near] * outward).sum(axis=1) < _OPPOSED) & (apart < width)
        )
        others, near = self.tree.query(points[behind], min(_RIVALS, self.tree.n))
        is_own = np.einsum("nkj,nj->nk", self.outward[near], outward[behind]) >= _OPPOSED
        apart[behind] = others.min(axis=1, where=is_own, initial=width)
        return np.asarray(apart - width / 2)


def wall_field(
    line: Line, width: float, marks: list[Mark], points: Floats, outward: Floats
) -> Floats:
    """Return a field that is negative within the walls and the marks."""
    return np.minimum(line.field(width, points, outward), mark_field(marks, points, outward))


def mark_field(marks: list[Mark], points: Floats, outward: Floats) -> Floats:
    """Return a field that is negative within the marks, and infinite far from them."""
    values = np.full(len(points), np.inf)
    for mark in marks:
        near = np.flatnonzero(np.abs(points[:, 0] - mark.centre[0]) < 4 * mark.radius)
        near = near[outward[near] @ mark.facing > 0]
        offsets = points[near] - mark.centre
        right, up = tangents(mark.facing)
        beyond = norms(offsets) - mark.reach(np.arctan2(offsets @ right, offsets @ up))
        values[near] = np.minimum(values[near], 0.6 * beyond)
    return values
