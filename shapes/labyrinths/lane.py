"""Laying out one lane of cells, a cell size wide, by sweeping a gate along it.

A point is a complex number, x + iy. As y points down, a positive angle turns clockwise.
"""

import cmath
import math
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.arcs import midpoints
from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import from_polygons, point_keys

_TOUCHING = 1e-7  # cell sizes
_SAME_WALL = 1e-5
_WIDEST_STEP = math.pi / 4  # through which one cell turns


class Side(NamedTuple):
    """One side of a cell, running clockwise about it."""

    start: complex
    end: complex
    about: complex | None = None  # its centre, if it is an arc

    @property
    def curvature(self) -> float:
        if self.about is None:
            return 0.0
        radius = self.start - self.about
        return math.copysign(1 / abs(radius), cmath.phase((self.end - self.about) / radius))

    def split_at(self, points: np.ndarray) -> list["Side"]:
        """Divide it at those of the points that lie on it."""
        if self.about is None:
            local = (points - self.start) / (self.end - self.start)
            shares, offsets = local.real, local.imag
        else:
            radius = self.start - self.about
            sweep = cmath.phase((self.end - self.about) / radius)
            shares = np.angle((points - self.about) / radius) / sweep
            offsets = abs(points - self.about) - abs(radius)
        is_on = (abs(offsets) < _TOUCHING) & (abs(shares - 0.5) < 0.5 - _TOUCHING)
        inner = points[is_on][np.argsort(shares[is_on])].tolist()
        return [Side(*ends, self.about) for ends in pairwise([self.start, *inner, self.end])]


class Lane:
    """The cells so far, and the gate at which they end. Left and right are the walker's."""

    def __init__(self, left: complex, right: complex) -> None:
        self.gates = [(left, right)]
        self.cells: list[list[Side]] = []
        self.centres: list[complex] = []

    @property
    def middle(self) -> complex:
        return sum(self.gates[-1]) / 2

    def add(
        self,
        left: complex,
        right: complex,
        centre: complex,
        about: tuple[complex | None, complex | None] = (None, None),
    ) -> None:
        """Add one cell that ends at this gate. Its left and right may be arcs `about` points."""
        last_left, last_right = self.gates[-1]
        sides = [
            Side(last_left, left, about[0]),
            Side(left, right),
            Side(right, last_right, about[1]),
            Side(last_right, last_left),
        ]
        self.gates.append((left, right))
        self.cells.append([side for side in sides if abs(side.end - side.start) > _TOUCHING])
        self.centres.append(centre)

    def straight_to(self, left: complex, right: complex) -> None:
        """Go on to this gate, unless the lane is there already."""
        first, last = np.array(self.gates[-1]), np.array([left, right])
        count = round(abs((last - first).mean()))
        for before, after in pairwise(np.linspace(first, last, count + 1)):
            self.add(complex(after[0]), complex(after[1]), complex((before + after).mean() / 2))

    def turn(self, about: complex, angle: float) -> None:
        """Sweep the gate round a point that is in line with it."""
        length = abs(angle * (self.middle - about))
        count = max(round(length), math.ceil(abs(angle) / _WIDEST_STEP - 0.5), 1)
        half_step = cmath.exp(0.5j * angle / count)
        for _ in range(count):
            left, right = (about + (post - about) * half_step**2 for post in self.gates[-1])
            self.add(left, right, about + (self.middle - about) * half_step, (about, about))

    def ended_in(self, outline: list[Side], centre: complex) -> Layout:
        """Return the layout of the lane and a last cell, whose outline runs from left to right."""
        left, right = self.gates[-1]
        sides = [side for side in outline if abs(side.end - side.start) > _TOUCHING]
        cells = _with_shared_corners([*self.cells, [*sides, Side(right, left)]])
        pieces = [side for cell in cells for side in cell]
        starts = _as_rows([side.start for side in pieces])
        layout = from_polygons(starts, np.array([len(cell) for cell in cells]))

        # A wall is one of those sides, and is known by the point two thirds of the way along it.
        ends = _as_rows([side.end for side in pieces])
        keys = _keys((starts + 2 * ends) / 3)
        curvature_at = dict(zip(keys, (side.curvature for side in pieces), strict=True))
        tails, heads = layout.vertices[layout.walls.T]
        curvature = np.array([curvature_at[key] for key in _keys((tails + 2 * heads) / 3)])
        gates = set(_keys(_as_rows([sum(gate) / 2 for gate in self.gates])))
        is_gate = np.array([key in gates for key in _keys(midpoints(tails, heads, curvature))])
        return replace(
            layout,
            curvature=curvature,
            centres=_as_rows([*self.centres, centre]),
            sealed=np.flatnonzero(~is_gate),
            hub=len(self.cells),
        )


def _with_shared_corners(cells: list[list[Side]]) -> list[list[Side]]:
    """Divide each side wherever a corner of another cell lies on it."""
    from scipy.spatial import KDTree

    corners = np.array([side.start for cell in cells for side in cell])
    _, firsts = np.unique(point_keys(_as_rows(corners.tolist()), _SAME_WALL), return_index=True)
    corners = corners[firsts]
    tree = KDTree(_as_rows(corners.tolist()))

    def divided(side: Side) -> list[Side]:
        middle = (side.start + side.end) / 2
        near = tree.query_ball_point((middle.real, middle.imag), abs(side.end - middle))
        return side.split_at(corners[near])

    return [[piece for side in cell for piece in divided(side)] for cell in cells]


def _as_rows(points: list[complex]) -> Floats:
    return np.column_stack((np.real(points), np.imag(points)))


def _keys(points: Floats) -> list[complex]:
    return list(point_keys(points, _SAME_WALL).tolist())
