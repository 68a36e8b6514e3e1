"""Irregular cells: the Voronoi regions of seeded points, evened out by Lloyd's relaxation."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Floats, Ints, blocks
from mazesmith.core.layout import SHORTEST_OPENING, Layout
from mazesmith.shapes.assemble import from_polygons, grid_positions
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

_RELAXATIONS = 2
_REACH = 4  # cell sizes: points further apart than this are never neighbours
_BAND, _LEAST_BAND = 64, 20_000  # rows, and cells

Regions = NDArray[Any]


def voronoi(grid: Grid) -> Layout:
    import shapely

    def centroids(regions: Regions) -> tuple[Floats]:
        return (shapely.get_coordinates(shapely.centroid(regions)),)

    def corners(regions: Regions) -> tuple[Floats, Ints]:
        clockwise = shapely.orient_polygons(regions)
        return shapely.get_coordinates(clockwise), shapely.get_num_coordinates(clockwise)

    positions = grid_positions(grid.columns, grid.rows)
    points = positions[:, ::-1] + grid.rng.random(positions.shape)
    points[:, 0] += (positions[:, 0] % 2 - 0.5) * 0.4 * (grid.columns > 1)
    if not grid.wrap:
        points[:, 0] = np.clip(points[:, 0], 0.01, grid.columns - 0.01)
    for _ in range(_RELAXATIONS):
        # Rounded, so that the last digits of one GEOS release can't grow into another maze.
        points = np.round(_by_bands(centroids, points, grid)[0], 4)
    points, counts = _by_bands(corners, points, grid)
    return from_polygons(points, counts, positions)


def _by_bands(measure: Callable[[Regions], tuple[Any, ...]], points: Floats, grid: Grid) -> Any:
    """Measure the regions of some rows at a time, which is faster and takes every core."""
    from concurrent.futures import ThreadPoolExecutor

    reach = (_REACH + 1) * grid.columns

    def band(own: slice) -> tuple[Any, ...]:
        first = max(own.start - reach, 0)
        kept = slice(own.start - first, own.stop - first)
        return measure(_regions(points[first : own.stop + reach], kept, grid))

    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as threads:
        bands = threads.map(band, blocks(len(points), max(_BAND * grid.columns, _LEAST_BAND)))
        return [np.concatenate(it) for it in zip(*bands, strict=True)]


def _regions(points: Floats, kept: slice, grid: Grid) -> Regions:
    """Some points' Voronoi regions, clipped to the grid, but not at the sides if it wraps."""
    import shapely

    x, period = points[:, 0], np.array([grid.columns, 0])
    copies = [points[x < _REACH] + period, points[x > grid.columns - _REACH] - period]
    sites = np.vstack([points, *copies]) if grid.wrap else points
    spill = 2 * _REACH * grid.wrap
    frame = shapely.box(-spill, 0, grid.columns + spill, grid.rows)
    if len(sites) == 1:
        return np.array([frame])
    # Through a line, which is far quicker to make than so many points.
    line = shapely.linestrings(sites)
    diagram = shapely.voronoi_polygons(line, extend_to=frame, ordered=True)
    regions = shapely.get_parts(diagram)[kept]
    bounds, (low, high) = shapely.bounds(regions), np.reshape(frame.bounds, (2, 2))
    sticks_out = ((bounds[:, :2] < low) | (bounds[:, 2:] > high)).any(axis=1)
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
