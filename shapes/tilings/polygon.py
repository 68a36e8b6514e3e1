"""The polar layout drawn as a regular polygon that stands on one side.

Cross walls stand square to the sides, and the cell at each corner bends round it. A place on a
ring is its number of sides from the first corner, clockwise.
"""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from mazesmith.core.arrays import Floats, Ints, no_ints, spread
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.shapes.assemble import from_polygons
from mazesmith.shapes.tilings.tiling import RoundTiling

DEFAULT_SIDES = 6

# In cell sizes.
_CELL_WIDTH = 1.25  # aimed for along a ring's inner wall; a side holds a whole number of cells
_LEAST_HUB_RADIUS = 0.8
_LEAST_HALF_SIDE = 0.5  # of the hub, so that each of its sides has room for a passage
_TIP_MARGIN = 0.1  # a wall whose middle is this near to a sharp corner's tip counts as part of it

_SHARP_SLOPE = 0.7  # takes in the corners of a pentagon, at 0.73, but not of a hexagon, at 0.58


class _Rings:
    """The geometry of the rings, which count from 0. Wall n is the inner wall of ring n.

    A radius here is the distance to the middle of a side, so that rings are one cell deep.
    """

    def __init__(self, count: int, sides: int) -> None:
        self.count = count
        self.sides = sides
        self.slope = math.tan(math.pi / sides)  # half a side, for each unit of radius
        hub_radius = max(_LEAST_HUB_RADIUS, _LEAST_HALF_SIDE / self.slope)
        self.radii = hub_radius + np.arange(count + 1)  # of each wall
        # To stand on a side, a polygon has a corner at the top if its sides are odd in number, and
        # is else turned back by half a side.
        half_sides = 2 * np.arange(sides)
        if sides % 2 == 0:
            half_sides -= 1
        angles = half_sides * math.pi / sides
        # At radius 1, as x + iy so that np.interp takes both coordinates at once.
        self.corners = (np.sin(angles) - 1j * np.cos(angles)) / math.cos(math.pi / sides)

    def points(self, radius: Floats | float, places: Floats) -> Floats:
        """Return the (x, y) of places on the polygon of this radius."""
        found = radius * np.interp(places, np.arange(self.sides), self.corners, period=self.sides)
        return np.column_stack((found.real, found.imag))

    def cross_walls(self, ring: int, radius: float) -> Floats:
        """Return the places at which a ring's cross walls meet the polygon of this radius."""
        per_side = max(1, round(2 * self.radii[ring] * self.slope / _CELL_WIDTH))
        from_middle = ((np.arange(per_side) + 0.5) / per_side - 0.5) * self.radii[ring] / radius
        return np.ravel(np.arange(self.sides)[:, None] + 0.5 + from_middle)

    def vertices(self, wall: int) -> Floats:
        """Return the places of a wall's vertices, in order: its corners, and any cross walls."""
        beside = [ring for ring in (wall - 1, wall) if 0 <= ring < self.count]
        crossings = [self.cross_walls(ring, self.radii[wall]) for ring in beside]
        return np.unique(np.concatenate((np.arange(self.sides), *crossings)))

    def along_wall(self, ring: int, wall: int) -> tuple[Ints, Floats]:
        """List each cell's vertices on a ring's inner or outer wall, as cells and (x, y)."""
        # The first cell bends round the first corner, so the last side is listed before it too.
        places = self.vertices(wall)
        places = np.concatenate((places[places >= self.sides - 1] - self.sides, places))
        limits = self._cell_limits(ring, self.radii[wall])
        first_vertex = np.searchsorted(places, limits - 1e-12)
        cell, step = spread(np.diff(first_vertex) + 1)
        return cell, self.points(self.radii[wall], places[first_vertex[cell] + step])

    def cell_corners(self, ring: int) -> tuple[Floats, Ints]:
        """Return the corners of a ring's cells, clockwise, and how many each cell has."""
        outer_cells, outer_points = self.along_wall(ring, ring + 1)
        inner_cells, inner_points = self.along_wall(ring, ring)
        # A cell's outline runs on along the outer wall, and back along the inner.
        cells = np.concatenate((outer_cells, inner_cells[::-1]))
        points = np.concatenate((outer_points, inner_points[::-1]))
        return points[np.argsort(cells, kind="stable")], np.bincount(cells)

    def centres(self, ring: int) -> Floats:
        """Return the points half way along a ring's cells. A bent cell's centroid would not do."""
        radius = self.radii[ring] + 0.5
        limits = self._cell_limits(ring, radius)
        return self.points(radius, (limits[:-1] + limits[1:]) / 2)

    def _cell_limits(self, ring: int, radius: float) -> Floats:
        """Return the place at which each cell of a ring begins, and then where the last ends."""
        ends = self.cross_walls(ring, radius)
        return np.append(ends[-1] - self.sides, ends)


class _AlignedRings(_Rings):
    """Rings whose cross walls are in line, a cell size apart. Corner cells take what is left."""

    def __init__(self, count: int, sides: int) -> None:
        super().__init__(count, sides)
        # The first ring has a square on each side, and corner cells that are as wide.
        self.radii = max(1 / self.slope - 0.5 + 1e-6, _LEAST_HUB_RADIUS) + np.arange(count + 1)

    def cross_walls(self, ring: int, radius: float) -> Floats:
        inner = self.radii[ring]
        furthest = min((inner + 0.5) * self.slope - 0.5, inner * self.slope - _TIP_MARGIN)
        each_way = max(1, math.floor(furthest + 0.5))
        from_middle = (np.arange(-each_way, each_way) + 0.5) / (2 * radius * self.slope)
        return np.ravel(np.arange(self.sides)[:, None] + 0.5 + from_middle)


def polygon(rings: int, sides: int = DEFAULT_SIDES) -> Layout:
    return _tiled(_Rings(rings, sides))


@lru_cache(maxsize=8)  # a planner knows a size that it has tried by the layout's identity
def _with_wide_cells(rings: int, sides: int = DEFAULT_SIDES) -> Layout:
    """Build the tiling with no opening narrower than a ring is deep."""
    layout = _tiled(_AlignedRings(rings, sides))
    is_short = norms(layout.chords(np.arange(len(layout.walls)))) < 1 - 1e-6
    return replace(layout, sealed=np.union1d(layout.sealed, np.flatnonzero(is_short)))


def _tiled(geometry: _Rings) -> Layout:
    """Build the tiling: the hub, and then each ring outwards."""
    hub = geometry.points(geometry.radii[0], geometry.vertices(0))
    corners = [hub]
    corner_counts: list[Ints] = [np.array([len(hub)])]
    centres: list[Floats] = [np.zeros((1, 2))]
    for ring in range(geometry.count):
        points, counts = geometry.cell_corners(ring)
        corners.append(points)
        corner_counts.append(counts)
        centres.append(geometry.centres(ring))

    cells_in_rings = np.array([len(counts) for counts in corner_counts])
    positions = np.column_stack(spread(cells_in_rings))
    layout = from_polygons(np.concatenate(corners), np.concatenate(corner_counts), positions)
    sealed = np.union1d(layout.sealed, _walls_at_tips(layout, geometry))
    return replace(layout, centres=np.concatenate(centres), sealed=sealed, hub=0, ringed=True)


def _walls_at_tips(layout: Layout, geometry: _Rings) -> Ints:
    """Find the walls at sharp corners, where a gap would take the tip off or lead into a wedge."""
    if geometry.slope < _SHARP_SLOPE:
        return no_ints()
    # Rows count the hub as 0, so a row's number is also that of its outer wall.
    row, row_beyond = layout.positions[layout.sides.T, 0]
    is_outward = (layout.sides[:, 1] == OUTSIDE) | (row_beyond > row)
    middles = layout.midpoints(np.arange(len(layout.walls)))
    from_side_middle = np.sqrt(np.maximum(norms(middles) ** 2 - geometry.radii[row] ** 2, 0))
    # The tip is what lies beyond the end of the cell's inner wall.
    inner_half_side = geometry.radii[row - 1] * geometry.slope
    is_at_tip = from_side_middle > inner_half_side - _TIP_MARGIN
    return np.flatnonzero(is_outward & (row > 1) & is_at_tip)


def _estimate_cells(rings: int, sides: int = DEFAULT_SIDES) -> int:
    return 3 * rings**2 + sides * rings


POLYGON = RoundTiling(
    "polar rings with straight sides",
    polygon,
    _estimate_cells,
    takes=("rings", "sides"),
    with_wide_cells=_with_wide_cells,
)
