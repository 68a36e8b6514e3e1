"""Whirls of concentric passages that share a rectangle, and flow into each other.

Each whirl takes the points that are nearest to its eye. Two neighbours' circles of one radius
therefore meet on the line between them, at a cusp, and their passages join.

1. Scatter the eyes, so that no two circles nearly touch.
2. Draw each whirl's circles and cross walls, as far as they lie in its share.
3. Where two whirls first share a passage, put a cross wall from one to the other.
4. Take the faces between those lines as cells, and cut them to the rectangle.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Floats
from mazesmith.core.graph import pieces, unite
from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Rng
from mazesmith.shapes.assemble import banded_positions, from_polygons, point_keys
from mazesmith.shapes.tilings.square import SQUARE
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

# In cell sizes.
_CELL_LENGTH = 1.7  # along its inner wall, at which a ring splits its cells in two
_SHORTEST_CELL = 0.7
_NARROWEST_NECK = 0.85  # between two whirls
_NARROWEST_OPENING = 0.6
_LEAST_ROOM = 0.36  # the radius of a circle that each cell holds
_OVERHANG = 3.0  # of the whirls beyond the rectangle, before they are cut
_NARROWEST_WHIRL = 3  # a narrower grid is left as squares
_TOUCHING = 1e-6

_CROSSINGS_KEPT = 0.3  # the share of the walls between rings that may open
_FIRST_RING = 6  # cells
_SIDE_FOR_A_WHIRL = (
    6.0  # cell sizes along a square maze for each whirl: more cells enlarge them too
)
_MOST_WHIRLS = 14
_CANDIDATES = 300  # places that are tried for each eye
_EDGE_REPULSION = 2.2  # an eye keeps from the edge as from another eye this many times as far


class _Line(NamedTuple):
    """A wall, which runs clockwise if it is an arc. A point is x + iy."""

    start: complex
    end: complex
    curvature: float = 0.0


def vortex(grid: Grid) -> Layout:
    """Build the tiling within a rectangle of so many cell sizes."""
    import shapely

    from mazesmith.shapes.clipping import Terms, clipped

    if min(grid.columns, grid.rows) < _NARROWEST_WHIRL:
        return replace(SQUARE.build(grid), whirled=True)
    size = complex(grid.columns, grid.rows)
    eyes = _scattered_eyes(size, grid.rng)  # 1. Scatter the eyes.
    frame = shapely.box(0, 0, grid.columns, grid.rows)
    whirls = [_Whirl(eye, eyes, size, grid.rng) for eye in eyes]
    necks = list(_necks(eyes))  # 3. Their ends are also corners of 2.
    lines = [line for whirl in whirls for line in whirl.lines(necks)]
    whole = _cells_between([*lines, *necks])  # 4. Take the faces, and cut them.
    cut = clipped(whole, frame, Terms(room=_LEAST_ROOM, opening=_NARROWEST_OPENING))
    assert cut
    layout, _ = cut
    return replace(layout, positions=banded_positions(layout.centres), whirled=True)


def _scattered_eyes(size: complex, rng: Rng) -> list[complex]:
    """Place each eye at the best of many candidates: the furthest from the others and the edge."""
    wanted = round(math.sqrt(size.real * size.imag) / _SIDE_FOR_A_WHIRL)
    long_side, short_side = sorted((size.real, size.imag), reverse=True)
    count = max(min(wanted, _MOST_WHIRLS), round(long_side / max(short_side, 8)), 1)
    spacing = math.sqrt(size.real * size.imag / count)
    eyes: list[complex] = []
    for _ in range(count):
        x, y = np.round(rng.random((2, _CANDIDATES)) * [[size.real], [size.imag]], 3)
        places = x + 1j * y
        to_the_edge = np.min([x, y, size.real - x, size.imag - y], axis=0)
        apart = np.abs(places[:, None] - np.array(eyes))
        room = np.minimum(apart.min(axis=1, initial=spacing), _EDGE_REPULSION * to_the_edge)
        necks = apart % 2  # as each whirl's circles are a whole number of cell sizes in radius
        is_pinched = (apart < 2 * spacing) & ((necks < _NARROWEST_NECK) | (necks > 1.8))
        room[is_pinched.any(axis=1)] = 0
        if not eyes or room.max() > spacing / 2:
            eyes.append(complex(places[np.argmax(room)]))
    return eyes


def _is_in_share(point: complex, eye: complex, eyes: list[complex]) -> bool:
    return all(abs(point - eye) < abs(point - other) + _TOUCHING for other in eyes)


def _necks(eyes: list[complex]) -> Iterator[_Line]:
    """Yield a cross wall between the last whole circles of each two neighbours."""
    for first, second in combinations(eyes, 2):
        if _is_in_share((first + second) / 2, first, eyes):
            reach = math.floor(abs(second - first) / 2) * (second - first) / abs(second - first)
            yield _Line(first + reach, second - reach)


class _Whirl:
    """The walls about one eye. Angles are in turns, from a direction of its own."""

    def __init__(self, eye: complex, eyes: list[complex], size: complex, rng: Rng) -> None:
        self.eye = eye
        self.eyes = eyes
        self.size = size
        self.zero = np.exp(1j * math.tau * round(rng.random(), 3))

    def point(self, radius: int, turn: float) -> complex:
        return complex(self.eye + radius * self.zero * np.exp(1j * math.tau * turn))

    def turn_of(self, point: complex) -> float:
        return float(np.angle((point - self.eye) / self.zero) / math.tau % 1)

    def is_own(self, radius: int, turn: float) -> bool:
        """Tell whether a point is in its share, and near enough to the rectangle to matter."""
        point = self.point(radius, turn)
        inside = complex(
            min(max(point.real, 0), self.size.real), min(max(point.imag, 0), self.size.imag)
        )
        return abs(point - inside) < _OVERHANG and _is_in_share(point, self.eye, self.eyes)

    def cusps(self, radius: int) -> list[float]:
        """Return the turns at which a circle meets that of another whirl."""
        turns = []
        for other in self.eyes:
            if 0 < abs(other - self.eye) < 2 * radius:
                half = math.acos(abs(other - self.eye) / 2 / radius) / math.tau
                turns += [(self.turn_of(other) + side * half) % 1 for side in (-1, 1)]
        return [turn for turn in turns if self.is_own(radius, turn)]

    def lines(self, necks: list[_Line]) -> Iterator[_Line]:
        """Yield each circle's arcs, and the cross walls of the ring outside it."""
        posts = [post for neck in necks for post in neck[:2]]
        count, from_within, radius = _FIRST_RING, list[float](), 1
        while radius == 1 or from_within:
            if math.tau * radius / count >= _CELL_LENGTH:
                count *= 2
            at_necks = [
                self.turn_of(post)
                for post in map(complex, posts)
                if abs(abs(post - self.eye) - radius) < _TOUCHING
            ]
            cuts = self._cuts(radius, count, at_necks)
            yield from (_Line(self.point(radius, cut), self.point(radius + 1, cut)) for cut in cuts)
            yield from self._arcs(radius, [*from_within, *cuts, *at_necks, *self.cusps(radius)])
            from_within, radius = cuts, radius + 1

    def _cuts(self, radius: int, count: int, at_necks: list[float]) -> list[float]:
        """Return the turns of a ring's cross walls: at its cusps, and evenly between."""
        cuts: list[float] = []
        for turn in [*self.cusps(radius + 1), *(np.arange(count) / count).tolist()]:
            gaps = [abs((turn - other + 0.5) % 1 - 0.5) for other in cuts + at_necks]
            has_room = min(gaps, default=1) * math.tau * radius > _SHORTEST_CELL
            if has_room and self.is_own(radius + 1, turn):
                cuts.append(turn)
        return cuts

    def _arcs(self, radius: int, turns: list[float]) -> Iterator[_Line]:
        turns = sorted(set(turns))
        for first, last in pairwise([*turns, *(turn + 1 for turn in turns[:1])]):
            steps = math.ceil(max(4, radius * math.tau / _CELL_LENGTH / 1.5) * (last - first))
            for start, end in pairwise(np.linspace(first, last, steps + 1).tolist()):
                if self.is_own(radius, (start + end) / 2):
                    yield _Line(self.point(radius, start), self.point(radius, end), 1 / radius)


def _cells_between(lines: list[_Line]) -> Layout:
    """Make a cell of each face between the lines that has room to be one."""
    import shapely

    from mazesmith.shapes.fragments import largest_circles

    points = np.array([line[:2] for line in lines]).view(np.float64).reshape(-1, 2)
    _, firsts, numbers = np.unique(point_keys(points, _TOUCHING), True, True)
    ends = points[firsts][numbers].reshape(-1, 2, 2)
    faces = shapely.get_parts(shapely.polygonize(shapely.linestrings(ends)))
    middles, radii = largest_circles(faces)
    centroids = shapely.centroid(faces)
    is_central = shapely.contains(shapely.buffer(faces, -0.8 * radii), centroids)
    centres = np.where(is_central[:, None], shapely.get_coordinates(centroids), middles).round(3)
    order = np.lexsort(centres.T)
    order = order[radii[order] > _LEAST_ROOM]

    outlines = shapely.get_exterior_ring(shapely.orient_polygons(faces[order]))
    layout = from_polygons(shapely.get_coordinates(outlines), shapely.get_num_coordinates(outlines))
    curvature_of: dict[tuple[complex, complex], float] = {}
    for (start, end), line in zip(_as_points(ends), lines, strict=True):
        curvature_of |= {(start, end): line.curvature, (end, start): 0 - line.curvature}
    curvature = [
        curvature_of[start, end] for start, end in _as_points(layout.vertices[layout.walls])
    ]
    return replace(layout, centres=centres[order], curvature=np.array(curvature))


def _as_points(pairs: Floats) -> list[list[complex]]:
    return list((pairs @ (1, 1j)).tolist())


def _with_few_crossings(layout: Layout, rng: Rng) -> Layout:
    """Seal most walls between one ring and the next, so that any algorithm keeps to the whirls.

    Cells at the rim keep theirs, as a thin part of a shape has none to spare.
    """
    walls, pairs = layout.edge_walls, layout.graph.edges
    is_at_the_rim = np.isin(pairs, layout.sides[layout.boundary, 0]).any(axis=1)
    is_spare = (layout.curvature[walls] != 0) & ~is_at_the_rim
    is_spare &= rng.random(len(walls)) > _CROSSINGS_KEPT
    piece = pieces(layout.cells, pairs[~is_spare])
    leaders = np.arange(layout.cells, dtype=np.int32)
    sealed = [
        wall
        for wall, pair in zip(walls[is_spare], piece[pairs[is_spare]].tolist(), strict=True)
        if not unite(leaders, *pair)
    ]
    return replace(layout, sealed=np.union1d(layout.sealed, sealed).astype(np.int32))


VORTEX = GridTiling(
    "whirls of passages that flow into each other",
    vortex,
    pitch=(1.0, 1.0),
    narrowest=_NARROWEST_OPENING,
    most_cells=limits.CLIPPED_CELLS,
    is_random=True,
    with_a_grain=_with_few_crossings,
)
