"""Irregular cells: the Voronoi regions of seeded points, evened out by Lloyd's relaxation."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import SHORTEST_OPENING, Layout
from mazesmith.shapes.assemble import from_polygons, grid_positions
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

_RELAXATIONS = 2
_REACH = 4  # cell sizes: points further apart than this are never neighbours


def voronoi(grid: Grid) -> Layout:
    import shapely

    positions = grid_positions(grid.columns, grid.rows)
    points = positions[:, ::-1] + grid.rng.random(positions.shape)
    points[:, 0] += (positions[:, 0] % 2 - 0.5) * 0.4 * (grid.columns > 1)
    if not grid.wrap:
        points[:, 0] = np.clip(points[:, 0], 0.01, grid.columns - 0.01)
    for _ in range(_RELAXATIONS):
        # Rounded, so that the last digits of one GEOS release can't grow into another maze.
        points = np.round(shapely.get_coordinates(shapely.centroid(_regions(points, grid))), 4)
    rings = shapely.get_exterior_ring(shapely.orient_polygons(_regions(points, grid)))
    corners = shapely.get_coordinates(rings)
    return from_polygons(corners, shapely.get_num_coordinates(rings), positions)


def _regions(points: Floats, grid: Grid) -> NDArray[Any]:
    """The points' Voronoi regions, clipped to the grid, but not at the sides if it wraps."""
    import shapely

    x, period = points[:, 0], np.array([grid.columns, 0])
    copies = [points[x < _REACH] + period, points[x > grid.columns - _REACH] - period]
    sites = np.vstack([points, *copies]) if grid.wrap else points
    spill = 2 * _REACH * grid.wrap
    frame = shapely.box(-spill, 0, grid.columns + spill, grid.rows)
    if len(sites) == 1:
        return np.array([frame])
    diagram = shapely.voronoi_polygons(shapely.multipoints(sites), extend_to=frame, ordered=True)
    regions = shapely.get_parts(diagram)[: len(points)]
    shapely.prepare(frame)
    sticks_out = ~shapely.contains(frame, regions)
    regions[sticks_out] = shapely.intersection(regions[sticks_out], frame)
    return np.asarray(regions)


VORONOI = GridTiling(
    "irregular cells, different for each seed",
    voronoi,
    pitch=(1.0, 1.0),
    wrap_step=1,
    narrowest=SHORTEST_OPENING,
    most_cells=1_000_000,
    is_random=True,
)
