"""What holds a tube together when it has no base."""

from typing import NamedTuple

import numpy as np
import shapely

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze
from mazesmith.export.geometry.polygons import grown
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.mesh.footprint import repeated
from mazesmith.export.solid.mesh.struts import LARGEST_WINDOW, strutted


class Supports(NamedTuple):
    """What lies low between the walls, well under their tops. In mm, with y down."""

    struts: Floats  # (n, 2, 2): wires across some passages
    rims: Floats  # (2, 2, 2): both are whole, doors or not
    floors: shapely.Geometry  # outside the cells, and under an end that has no door
    windows: int


def supports(maze: Maze, scale: Scale, tube: Tube, walls: shapely.Geometry) -> Supports:
    """Choose the wires, rims and floors that join these walls into one piece."""
    layout, period = maze.layout, tube.panel.width
    # In few columns a window would reach most of the way round.
    closed, floored, windows = strutted(maze, min(LARGEST_WINDOW, max(1, int(layout.period / 3))))
    struts = layout.vertices[layout.walls[closed]] * scale
    top, bottom = np.multiply(layout.rims, scale[1])
    rims = np.array([[(0, y), (period, y)] for y in (top, bottom)])

    shifts = np.array([(turn * period, 0) for turn in range(-2, 3)])
    lines = shapely.linestrings(np.vstack((struts, rims)))
    frame = shapely.union_all(grown(lines, tube.strut_width / 2))
    everything = repeated(shapely.union(frame, walls), shifts.tolist())
    gaps = shapely.get_parts(shapely.box(-period, top, 2 * period, bottom).difference(everything))
    centres = np.delete(layout.centres, floored, axis=0) * scale + shifts[:, None]
    tree = shapely.STRtree(shapely.points(centres.reshape(-1, 2)))
    holding_a_cell, _ = tree.query(gaps, "contains")
    is_window = np.isin(np.arange(len(gaps)), holding_a_cell)
    floors = shapely.union_all(grown(gaps[~is_window], 0.45 * tube.strut_width))
    middle = shapely.box(-0.1 * period, top - 1, 1.1 * period, bottom + 1)
    return Supports(struts, rims, shapely.intersection(floors, middle), windows)
