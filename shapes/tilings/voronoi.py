"""Irregular cells: the Voronoi regions of seeded points, evened out by Lloyd's relaxation."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Floats, blocks
from mazesmith.core.layout import SHORTEST_OPENING, Layout
from mazesmith.shapes.assemble import from_polygons, grid_positions
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

_RELAXATIONS = 2  # more rounds make the cells more even, and more like hexagons
_STAGGER = 0.4  # cell sizes by which odd rows are set off from even ones, as bricks are
_INSET = 0.01  # cell sizes: staggered points are kept this far inside the grid
_REACH = 4  # cell sizes: points further apart than this are never neighbours
# A band has at least so many rows and cells, so that its overlap with the next costs little.
_BAND_ROWS = 64
_BAND_CELLS = 20_000
_MOST_THREADS = 4

Regions = NDArray[Any]  # of shapely polygons
Measures = tuple[NDArray[Any], ...]


def voronoi(grid: Grid) -> Layout:
    """Build the tiling from one random point in each square of the grid."""
    positions = grid_positions(grid.columns, grid.rows)
    points = positions[:, ::-1] + grid.rng.random(positions.shape)
    if grid.columns > 1:
        points[:, 0] += (positions[:, 0] % 2 - 0.5) * _STAGGER
    if not grid.wrap:
        points[:, 0] = np.clip(points[:, 0], _INSET, grid.columns - _INSET)
    for _ in range(_RELAXATIONS):
        (centroids,) = _measure_regions(_centroids, points, grid)
        # Rounded, so that the last digits of one GEOS release can't grow into another maze.
        points = np.asarray(np.round(centroids, 4), np.float64)
    corners, counts = _measure_regions(_corners_and_counts, points, grid)
    return from_polygons(corners, counts, positions)


def _centroids(regions: Regions) -> Measures:
    import shapely

    return (shapely.get_coordinates(shapely.centroid(regions)),)


def _corners_and_counts(regions: Regions) -> Measures:
    import shapely

    clockwise = shapely.orient_polygons(regions)
    return shapely.get_coordinates(clockwise), shapely.get_num_coordinates(clockwise)


def _measure_regions(
    measure: Callable[[Regions], Measures], points: Floats, grid: Grid
) -> Measures:
    """Measure the points' regions in bands of rows, which is faster and takes every core."""
    from concurrent.futures import ThreadPoolExecutor

    overlap = (_REACH + 1) * grid.columns  # the points of the rows that can touch a band

    def measure_band(band: slice) -> Measures:
        first = max(band.start - overlap, 0)
        with_overlap = points[first : band.stop + overlap]
        return measure(_regions(with_overlap, slice(band.start - first, band.stop - first), grid))

    bands = blocks(len(points), max(_BAND_ROWS * grid.columns, _BAND_CELLS))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
        results = threads.map(measure_band, bands)
        return tuple(np.concatenate(parts) for parts in zip(*results, strict=True))


def _regions(points: Floats, wanted: slice, grid: Grid) -> Regions:
    """Return some points' Voronoi regions, cut to the grid, but not at the sides if it wraps."""
    import shapely

    if grid.wrap:
        # Copies of the points near each side stand beyond the other, so that the sides match.
        period = np.array([grid.columns, 0])
        near_left = points[points[:, 0] < _REACH]
        near_right = points[points[:, 0] > grid.columns - _REACH]
        sites = np.vstack((points, near_left + period, near_right - period))
        frame = shapely.box(-2 * _REACH, 0, grid.columns + 2 * _REACH, grid.rows)
    else:
        sites = points
        frame = shapely.box(0, 0, grid.columns, grid.rows)
    if len(sites) == 1:
        return np.array([frame])
    # Through a line, which is far quicker to make than so many points.
    line = shapely.linestrings(sites)
    diagram = shapely.voronoi_polygons(line, extend_to=frame, ordered=True)
    regions = shapely.get_parts(diagram)[wanted]
    bounds = shapely.bounds(regions)
    low, high = np.reshape(frame.bounds, (2, 2))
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
