"""A maze's standing walls, as segments."""

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry import arcs
from mazesmith.core.geometry.segments import Segments
from mazesmith.core.layout import Layout

# A longer arc is not left out whole, which would look broken: it gets a gap of one cell size.
_WIDEST_GAP = 2.2


def standing_walls(layout: Layout, standing: Flags, left_out: Flags | None = None) -> Segments:
    shown = standing if left_out is None else standing & ~left_out
    vertices, walls = layout.vertices, layout.walls.compress(shown, axis=0)
    curvature: Floats = np.zeros(len(walls))
    if layout.curvature.any():
        curvature = layout.curvature[shown]
        opened = np.flatnonzero(~standing & (layout.curvature != 0))
        wide = opened[arcs.norms(layout.chords(opened)) > _WIDEST_GAP]
        jambs = len(vertices) + np.arange(2 * len(wide)).reshape(2, -1)
        stubs = np.column_stack((layout.walls[wide, 0], *jambs, layout.walls[wide, 1]))
        vertices = np.vstack((vertices, *_jambs(layout, wide)))
        walls = np.vstack((walls, stubs.reshape(-1, 2)))
        curvature = np.append(curvature, layout.curvature[wide].repeat(2))
    return Segments(vertices, walls, curvature)


def _jambs(layout: Layout, walls: Ints) -> tuple[Floats, Floats]:
    """The points on each curved wall that are half a cell before and after its middle."""
    bend, normals = layout.curvature[walls, None], layout.normals(walls)
    level = layout.midpoints(walls) - normals * (1 - np.cos(bend / 2)) / bend
    along = normals[:, ::-1] * (-1, 1) * np.sin(bend / 2) / bend
    return level - along, level + along
