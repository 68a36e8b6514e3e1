"""How much room there is along the ways through a layout, whichever walls are opened."""

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.plain import cell_polygons, wall_curves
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


def passes_every_way(layout: Layout, radius: float) -> bool:
    """Tell whether a disc can pass through any wall that opens, while all the others stand."""
    import shapely

    is_tight = way_clearances(layout, radius)[layout.edge_walls] < radius
    if not is_tight.any():
        return True
    # It may still get by, off the straight way: from the inside of one cell to that of the other.
    cells = np.array(cell_polygons(layout))
    insides = shapely.buffer(cells, -radius)
    for wall in layout.edge_walls[is_tight]:
        pair = layout.sides[wall]
        if (shapely.get_num_geometries(insides[pair]) != 1).any() or shapely.is_empty(
            insides[pair]
        ).any():
            return False
        others = np.flatnonzero(np.isin(layout.sides, pair).any(axis=1))
        walls = shapely.multilinestrings(wall_curves(layout, others[others != wall]))
        free = shapely.union_all(shapely.buffer(cells[pair], 1e-3)).difference(walls.buffer(radius))
        gate = shapely.Point(layout.midpoints(np.array([wall]))[0])
        ends = shapely.multipoints([gate, *shapely.point_on_surface(insides[pair])])
        if not shapely.contains(shapely.get_parts(free), ends).any():
            return False
    return True
