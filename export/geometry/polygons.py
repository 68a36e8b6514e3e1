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

ARC_TOLERANCE = 0.01  # mm by which straight steps may stray from an arc: finer than machines work
CLEANING = 0.004  # mm: vertices that stand out less than this are rounding noise

_MANY_STROKES = 1000  # beyond which one buffer of them all is several times quicker than a union
_CORNER_TOLERANCE = 1.5 * ARC_TOLERANCE  # mm, for rounded corners, which are many and small
_LEAST_CORNER_STEPS = 3  # to a quarter turn, so that even a tiny corner looks round

_FIRST_REACH = 0.03  # of the size of artwork, by which its loose parts are first grown
_WEB = 0.7  # of that growth is taken back


def widened(
    strokes: Strokes, width: float, sharp: bool, areas: Sequence[shapely.Geometry] = ()
) -> shapely.Geometry:
    """Buffer the strokes to `width`, and unite them with `areas` buffered by as much."""
    lines = as_lines(strokes)
    if len(strokes) > _MANY_STROKES and not len(areas):
        return grown(shapely.multilinestrings(lines), width / 2, sharp)
    parts = np.array([*lines, *areas], object)
    return shapely.union_all(grown(parts, width / 2, sharp))


def as_lines(strokes: Strokes) -> NDArray[Any]:
    """Convert strokes to an array of shapely's lines, with any arcs in short straight steps."""
    flat = strokes.flattened(ARC_TOLERANCE)
    stroke_of_point, _ = spread(np.diff(flat.offsets))
    return np.asarray(shapely.linestrings(flat.points, indices=stroke_of_point))


def grown(ground: shapely.Geometry, by: float, sharp: bool = False) -> shapely.Geometry:
    """Buffer a geometry outwards, or inwards if `by` is negative. Corners are round or `sharp`."""
    radius = abs(by) or 1
    half_step_angle = math.acos(1 / (1 + _CORNER_TOLERANCE / radius))
    steps = max(_LEAST_CORNER_STEPS, math.ceil(math.pi / 4 / half_step_angle))
    cap, join = ("square", "mitre") if sharp else ("round", "round")
    return shapely.buffer(ground, by, quad_segs=steps, cap_style=cap, join_style=join)


def outlines(ground: shapely.Geometry) -> Strokes:
    """Convert the polygons' rings to strokes. Holes come first, as a piece cut free may shift."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(ground)))
    is_exterior = shapely.is_ccw(rings)
    rings = rings[np.argsort(is_exterior, kind="stable")]
    points = shapely.get_coordinates(rings)
    return Strokes(points, np.zeros(len(points)), offsets_of(shapely.get_num_coordinates(rings)))


def filled(ground: shapely.Geometry) -> shapely.Geometry:
    """Fill the polygons' holes."""
    exteriors = shapely.get_exterior_ring(shapely.get_parts(ground))
    return shapely.union_all(shapely.polygons(exteriors))


def floor_plan(layout: Layout, scale: Scale) -> shapely.Geometry:
    """Return the area inside the centre line of the outer wall."""
    return filled(shapely.polygonize(_rim_lines(layout, scale)))


def cell_area(layout: Layout, scale: Scale) -> shapely.Geometry:
    """Return the floor plan without its holes, such as that of an O."""
    faces = shapely.get_parts(shapely.polygonize(_rim_lines(layout, scale)))
    has_cells = shapely.intersects(faces, shapely.multipoints(layout.centres * scale))
    return shapely.union_all(faces[has_cells])


def _rim_lines(layout: Layout, scale: Scale) -> NDArray[Any]:
    """Return the centre lines of the outer walls, split wherever they meet."""
    outer = np.flatnonzero(layout.sides[:, 1] == OUTSIDE)
    rim = joined(layout.vertices, layout.walls[outer], layout.curvature[outer])
    return np.asarray(shapely.get_parts(shapely.union_all(as_lines(rim.placed(scale)))))


def whole_plan(layout: Layout, scale: Scale) -> shapely.Geometry:
    """Return the floor plan, together with the silhouette of any artwork."""
    plan = floor_plan(layout, scale)
    if not layout.artwork:
        return plan
    whole = joined_up = filled(plan.union(placed(layout.artwork.silhouette, scale[0])))
    reach = _FIRST_REACH * float(np.sqrt(whole.area))
    while shapely.get_num_geometries(joined_up) > 1:  # loose parts are joined by a web
        joined_up = filled(whole.buffer(reach).buffer(-_WEB * reach))
        reach *= 1.5
    return joined_up


def wall_ground(
    maze: Maze, walls: Strokes, scale: Scale, wall_width: float, sharp: bool
) -> shapely.Geometry:
    """Return the area covered by the walls and any solid blocks. `walls` is in cell sizes."""
    blocks = []
    if maze.blocks is not None:
        corners = maze.layout.centres[maze.blocks.ravel()] - 0.5
        left, top = (corners * scale).T
        right, bottom = ((corners + 1) * scale).T
        blocks = shapely.box(left, top, right, bottom)
    return shapely.simplify(widened(walls.placed(scale), wall_width, sharp, blocks), CLEANING)
