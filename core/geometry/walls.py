"""A maze's standing walls, as segments."""

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry import arcs
from mazesmith.core.geometry.segments import Segments
from mazesmith.core.layout import Layout

# In cell sizes. A longer arc would look broken if it were left out whole, so it gets a doorway.
_WIDEST_GAP = 2.2


def standing_walls(layout: Layout, standing: Flags, left_out: Flags | None = None) -> Segments:
    """Return the walls that stand and are not `left_out`, and the stubs of long arcs that don't."""
    shown = standing if left_out is None else standing & ~left_out
    walls = layout.walls.compress(shown, axis=0)
    if not layout.curvature.any():
        return Segments(layout.vertices, walls, np.zeros(len(walls)))

    # A long arc that is opened leaves two stubs:  start ---- jamb    jamb ---- end
    opened = np.flatnonzero(~standing & (layout.curvature != 0))
    wide = opened[arcs.norms(layout.chords(opened)) > _WIDEST_GAP]
    first_jambs = len(layout.vertices) + np.arange(len(wide))
    second_jambs = first_jambs + len(wide)
    starts, ends = layout.walls[wide].T
    stubs = np.column_stack((starts, first_jambs, second_jambs, ends)).reshape(-1, 2)
    return Segments(
        np.vstack((layout.vertices, *_jambs(layout, wide))),
        np.vstack((walls, stubs)),
        np.append(layout.curvature[shown], layout.curvature[wide].repeat(2)),
    )


def _jambs(layout: Layout, walls: Ints) -> tuple[Floats, Floats]:
    """Return the points on each curved wall that are half a cell before and after its middle."""
    curvature = layout.curvature[walls, None]
    normals = layout.normals(walls)
    angle = curvature / 2  # through which half a cell of the arc turns
    between = layout.midpoints(walls) - normals * (1 - np.cos(angle)) / curvature
    along = normals[:, ::-1] * (-1, 1) * np.sin(angle) / curvature
    return between - along, between + along
