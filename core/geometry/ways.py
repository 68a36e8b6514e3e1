"""How much room there is along the ways through a layout, whichever walls are opened."""

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import OUTSIDE, Layout


def way_clearances(layout: Layout, most: float) -> Floats:
    """Return how far the way through each wall keeps from all other walls, up to `most`.

    The way runs from one centre through the wall's middle to the other, or ends in an outer wall.
    """
    import shapely

    middles = layout.midpoints(np.arange(len(layout.walls)))
    is_outer = layout.sides[:, 1] == OUTSIDE
    near_centres, far_centres = layout.centres[layout.sides.T]
    far_ends = np.where(is_outer[:, None], middles, far_centres)
    ways = shapely.linestrings(np.stack((near_centres, middles, far_ends), axis=1))
    tails, heads = layout.vertices[layout.walls.T]
    lines = shapely.linestrings(np.stack((tails, middles, heads), axis=1))

    near_pairs = shapely.STRtree(lines).query(ways, "dwithin", most)
    way, other_wall = near_pairs[:, near_pairs[0] != near_pairs[1]]
    clearances = np.full(len(layout.walls), most)
    np.minimum.at(clearances, way, np.round(shapely.distance(ways[way], lines[other_wall]), 6))
    return clearances


def least_way_clearance(layout: Layout) -> float:
    """Return the least clearance of any way between two cells, up to half a cell size."""
    return float(way_clearances(layout, 0.5)[layout.edge_walls].min(initial=0.5))
