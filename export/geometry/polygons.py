"""Converting between strokes and polygons, and the areas that a flat maze covers. In mm."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from mazesmith.core.arrays import offsets_of, spread
from mazesmith.core.geometry.segments import joined
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.layout import OUTSIDE, Layout, Scale
from mazesmith.core.maze import Maze
from mazesmith.core.pictures.artwork import placed

ARC_TOLERANCE = 0.01

CLEANING = 0.004  # mm: vertices that stand out less than this are rounding noise
_MANY_STROKES = 1000  # beyond which one buffer of them all is several times quicker than a union


def widened(
    strokes: Strokes, width: float, sharp: bool, areas: Sequence[shapely.Geometry] = ()
) -> shapely.Geometry:
    """Buffer the strokes to `width`, and unite them with `areas` buffered by as much."""
    if len(strokes) > _MANY_STROKES and not len(areas):
        return grown(shapely.multilinestrings(as_lines(strokes)), width / 2, sharp)
    parts = np.array([*as_lines(strokes), *areas], object)
    return shapely.union_all(grown(parts, width / 2, sharp))


def as_lines(strokes: Strokes) -> NDArray[Any]:
    flat = strokes.flattened(ARC_TOLERANCE)
    return np.asarray(shapely.linestrings(flat.points, indices=spread(np.diff(flat.offsets))[0]))


def grown(ground: shapely.Geometry, by: float, sharp: bool = False) -> shapely.Geometry:
    cap, join = ("square", "mitre") if sharp else ("round", "round")
    steps = max(3, math.ceil(math.pi / 4 / math.acos(1 / (1 + 1.5 * ARC_TOLERANCE / abs(by or 1)))))
    return shapely.buffer(ground, by, quad_segs=steps, cap_style=cap, join_style=join)


def outlines(ground: shapely.Geometry) -> Strokes:
    """The polygons' rings as strokes. Holes come first, since a piece cut free may shift."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(ground)))
    rings = rings[np.argsort(shapely.is_ccw(rings), kind="stable")]
    points = shapely.get_coordinates(rings)
    return Strokes(points, np.zeros(len(points)), offsets_of(shapely.get_num_coordinates(rings)))


def whole_plan(layout: Layout, scale: Scale) -> shapely.Geometry:
    """The floor plan, and the silhouette of any artwork."""
    plan = floor_plan(layout, scale)
    return (
        filled(plan.union(placed(layout.artwork.silhouette, scale[0]))) if layout.artwork else plan
    )


def filled(ground: shapely.Geometry) -> shapely.Geometry:
    """Fill the polygons' holes."""
    return shapely.union_all(shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(ground))))


def wall_ground(
    maze: Maze, walls: Strokes, scale: Scale, wall_width: float, sharp: bool
) -> shapely.Geometry:
    """The area covered by the walls and any solid blocks. `walls` is in cell sizes."""
    blocks = []
    if maze.blocks is not None:
        corners = maze.layout.centres[maze.blocks.ravel()] - 0.5
        blocks = shapely.box(*(corners * scale).T, *((corners + 1) * scale).T)
    return shapely.simplify(widened(walls.placed(scale), wall_width, sharp, blocks), CLEANING)


def floor_plan(layout: Layout, scale: Scale) -> shapely.Geometry:
    """The area inside the centre line of the outer wall."""
    edge = np.flatnonzero(layout.sides[:, 1] == OUTSIDE)
    rim = joined(layout.vertices, layout.walls[edge], layout.curvature[edge])
    lines = as_lines(rim.placed(scale))
    return filled(shapely.polygonize(shapely.get_parts(shapely.union_all(lines))))
