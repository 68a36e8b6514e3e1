"""The polar layout drawn as a regular polygon that stands on one side.

Cross walls stand square to the sides, and the cell at each corner bends round it. A place on a
ring is its number of sides from the first corner, clockwise.
"""

import math
from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Floats, Ints, no_ints, spread
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.shapes.assemble import from_polygons
from mazesmith.shapes.tilings.tiling import RoundTiling

DEFAULT_SIDES = 6

_CELL_WIDTH = 1.25


def polygon(rings: int, sides: int = DEFAULT_SIDES) -> Layout:
    slope = math.tan(math.pi / sides)  # half a side, for each unit of radius
    # A radius here is the distance to the middle of a side, so that rings are one cell deep.
    radii = max(0.8, 0.5 / slope) + np.arange(rings + 1)
    angles = (2 * np.arange(sides) - (sides + 1) % 2) * math.pi / sides
    corners = (np.sin(angles) - 1j * np.cos(angles)) / math.cos(math.pi / sides)

    def points(radius: Floats | float, places: Floats) -> Floats:
        found = radius * np.interp(places, np.arange(sides), corners, period=sides)
        return np.column_stack((found.real, found.imag))

    def cross_walls(ring: int, radius: float) -> Floats:
        """Where the cross walls of a ring meet its inner or outer wall."""
        count = max(1, round(2 * radii[ring] * slope / _CELL_WIDTH))
        from_middle = ((np.arange(count) + 0.5) / count - 0.5) * radii[ring] / radius
        return np.ravel(np.arange(sides)[:, None] + 0.5 + from_middle)

    def stops(wall: int) -> Floats:
        """Every vertex on the wall inside ring `wall`, beginning one side early."""
        beside = [cross_walls(ring, radii[wall]) for ring in (wall - 1, wall) if 0 <= ring < rings]
        places = np.unique(np.concatenate((np.arange(sides), *beside)))
        return np.concatenate((places[places >= sides - 1] - sides, places))

    hub = stops(0)[stops(0) >= 0]
    outlines, counts = [points(radii[0], hub)], [np.array([len(hub)])]
    centres: list[Floats] = [np.zeros((1, 2))]
    for ring in range(rings):
        cells, places, on_wall = [], [], []
        for wall, direction in ((ring + 1, 1), (ring, -1)):
            cell, place = _between(stops(wall), cross_walls(ring, radii[wall]), sides)
            cells.append(cell[::direction])
            places.append(place[::direction])
            on_wall.append(np.full(len(cell), radii[wall]))
        order = np.argsort(np.concatenate(cells), kind="stable")
        outlines.append(points(np.concatenate(on_wall), np.concatenate(places))[order])
        counts.append(np.bincount(np.concatenate(cells)))
        ends = cross_walls(ring, radii[ring] + 0.5)
        centres.append(
            points(radii[ring] + 0.5, (np.append(ends[-1] - sides, ends[:-1]) + ends) / 2)
        )

    positions = np.column_stack(spread(np.array([len(ring) for ring in counts])))
    layout = from_polygons(np.concatenate(outlines), np.concatenate(counts), positions)
    sealed = np.union1d(layout.sealed, _at_tips(layout, radii, slope))
    return replace(layout, centres=np.concatenate(centres), sealed=sealed, hub=0, ringed=True)


def _at_tips(layout: Layout, radii: Floats, slope: float) -> Ints:
    """The walls at sharp corners, where a gap would take the tip off or lead into a wedge."""
    if slope < 0.7:
        return no_ints()
    ring = layout.positions[layout.sides[:, 0], 0]
    middles = layout.midpoints(np.arange(len(layout.walls)))
    from_side_middle = np.sqrt(np.maximum(norms(middles) ** 2 - radii[ring] ** 2, 0))
    is_outward = (layout.sides[:, 1] == OUTSIDE) | (layout.positions[layout.sides[:, 1], 0] > ring)
    return np.flatnonzero(
        is_outward & (ring > 1) & (from_side_middle > radii[ring - 1] * slope - 0.1)
    )


def _between(stops: Floats, ends: Floats, sides: int) -> tuple[Ints, Floats]:
    """List the stops from each cell's first cross wall to its last, as (cells, stops)."""
    bounds = np.searchsorted(stops, np.append(ends[-1] - sides, ends) - 1e-12)
    cell, step = spread(np.diff(bounds) + 1)
    return cell, stops[bounds[cell] + step]


def _cells(rings: int, sides: int = DEFAULT_SIDES) -> int:
    return 3 * rings**2 + sides * rings


POLYGON = RoundTiling("polar rings with straight sides", polygon, _cells, takes=("rings", "sides"))
