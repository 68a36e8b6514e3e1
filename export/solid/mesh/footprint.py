"""The areas that a maze's walls, marks and solution cover, as polygons in mm with y down."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import shapely

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.boundary import boundary_loops, unrolled
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.marks import marks, room_in
from mazesmith.export.drawing.options import Look
from mazesmith.export.geometry.centre_lines import route
from mazesmith.export.geometry.polygons import CLEANING, as_lines, widened

_WIDEST_NOTCH = 3.0  # cell sizes


def footprint(maze: Maze, scale: Scale, wall_width: float, fill_rims: bool) -> shapely.Geometry:
    notches = [shapely.Polygon(it * scale) for it in (rim_notches(maze) if fill_rims else [])]
    strokes = maze.wall_strokes().placed(scale)
    return widened(strokes, wall_width, maze.layout.is_rectilinear, notches)


def studs(maze: Maze, scale: Scale, wall_width: float) -> shapely.Geometry:
    """A dot and a star, for a start and a goal that have no door, and a diamond at each stop."""
    lines = as_lines(marks(maze.changed(via=()), scale, wall_width, Look()).outlines)
    shapes = [
        shapely.Polygon(line) for line, door in zip(lines, maze.doors, strict=True) if door is None
    ]
    for cell in maze.via:
        radius = 0.3 * (min(room_in(maze.layout, cell, scale), 3 * min(scale)) - wall_width)
        shapes.append(shapely.Point(maze.layout.centres[cell] * scale).buffer(radius, quad_segs=1))
    return shapely.union_all(shapes)


def trail(maze: Maze, solution: Solution, scale: Scale, clear: float) -> shapely.Geometry:
    """A strip along the way through, in passages with this clear width."""
    return widened(route(maze, solution, 0, cut_across=False).placed(scale), 0.55 * clear, False)


def repeated(ground: shapely.Geometry, shifts: Iterable[tuple[float, float]]) -> shapely.Geometry:
    """The union of shifted copies. The ground is simplified first, so that all are the same."""
    ground = shapely.simplify(ground, CLEANING)
    copies = [shapely.transform(ground, lambda xy, by=by: np.add(xy, by)) for by in shifts]
    return shapely.simplify(shapely.union_all(copies), 1e-6)


def upright(ground: shapely.Geometry, origin: tuple[float, float]) -> shapely.Geometry:
    """Move `origin` to 0, and flip y to point up."""
    return shapely.transform(ground, lambda xy: (xy - origin) * (1, -1))


def rim_notches(maze: Maze) -> list[Floats]:
    """The gaps between a zigzag edge and the straight rim, except those with a door."""
    layout = maze.layout
    notches = []
    for loop in boundary_loops(layout) if layout.period else []:
        for rim in layout.rims:
            on_rim = np.abs(layout.vertices[layout.walls[loop, 0], 1] - rim) < 1e-6
            turned = np.roll(loop, -on_rim.argmax())
            corners = unrolled(layout, turned)
            for first, last in pairwise(np.flatnonzero(np.abs(corners[:, 1] - rim) < 1e-6)):
                notch = corners[first : last + 1]
                is_small = len(notch) > 2 and np.ptp(notch, axis=0).max() < _WIDEST_NOTCH
                if is_small and maze.standing[turned[first:last]].all() and _is_gap(notch):
                    notches.append(notch - (notch[0, 0] // layout.period * layout.period, 0))
    return notches


def _is_gap(corners: Floats) -> bool:
    """Cells are outlined clockwise on the page, which is y down; gaps the other way."""
    return not shapely.LinearRing(corners).is_ccw
