"""The ground that a flat maze and its walls cover, as polygons in mm."""

import numpy as np
import shapely

from mazesmith.core.layout import OUTSIDE, Layout, Scale
from mazesmith.core.maze import Maze
from mazesmith.export.geometry.joining import joined
from mazesmith.export.geometry.strokes import Strokes
from mazesmith.export.geometry.widen import as_lines, filled, widened

CLEANING = 0.004  # mm: vertices that stand out less than this are rounding noise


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
