"""The ground that a maze's walls cover, as polygons in mm."""

from itertools import pairwise

import numpy as np
import shapely

from mazesmith.core.arrays import Floats
from mazesmith.core.boundary import boundary_loops, unrolled
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze
from mazesmith.export.ground import CLEANING
from mazesmith.export.strokes import wall_strokes
from mazesmith.export.widen import widened

_WIDEST_NOTCH = 3.0  # cell sizes


def footprint(maze: Maze, scale: Scale, wall_width: float) -> shapely.Geometry:
    """For a maze that wraps, this also covers a period to the left and to the right."""
    notches = [shapely.Polygon(corners * scale) for corners in _rim_notches(maze)]
    strokes = wall_strokes(maze).placed(scale)
    ground = widened(strokes, wall_width, maze.layout.is_rectilinear, notches)
    if period := maze.layout.period * scale[0]:
        copies = [
            shapely.transform(ground, lambda xy, x=x: np.add(xy, (x, 0))) for x in (-period, period)
        ]
        ground = shapely.union_all([ground, *copies])
    return shapely.simplify(ground, CLEANING)


def _rim_notches(maze: Maze) -> list[Floats]:
    """The gaps between a zigzag edge and the straight rim, but for those that a door opens on."""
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
