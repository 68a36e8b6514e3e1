"""Windows in a stack of trays, which show where the ball is and are too small for it.

Peepholes through every floor line up, so the one that is dark shows the ball's place. Notches in
the rims show its level.
"""

import numpy as np
import shapely

from mazesmith.export.geometry.polygons import grown
from mazesmith.export.solid.forms.plate.flat import FlatMaze

# In diameters of the ball, which sinks by a twentieth of one in a peephole.
_PEEPHOLE = 0.42
_NOTCH = 0.5
_BESIDE = 1.0  # mm that is left round a window


def peepholes(level: FlatMaze, kept_clear: shapely.Geometry) -> shapely.Geometry:
    """Return a hole in the middle of each cell, but for those that would come near this area."""
    radius = _PEEPHOLE * (level.plate.ball or 0) / 2
    layout = level.maze.layout
    is_roomy = layout.clearances() * level.cell > level.plate.wall + 2 * radius + _BESIDE
    middles = shapely.points(level.points(layout.centres[is_roomy]))
    is_clear = ~shapely.dwithin(middles, kept_clear, radius + _BESIDE)
    return shapely.multipolygons(shapely.buffer(middles[is_clear], radius, quad_segs=4))


def notches(
    level: FlatMaze, outline: shapely.Geometry, kept_clear: shapely.Geometry
) -> shapely.Geometry:
    """Return a strip through the rim at each outer wall, where that leads straight outside."""
    layout, plate = level.maze.layout, level.plate
    half = _NOTCH * (plate.ball or 0) / 2
    lengths = np.hypot(*layout.chords(layout.boundary).T) * level.cell
    walls = layout.boundary[lengths > 2 * (half + _BESIDE)]
    middles, outward = level.points(layout.midpoints(walls)), layout.normals(walls) * (1, -1)
    ends = np.stack((middles - plate.wall * outward, middles + 1.5 * plate.rim * outward), axis=1)
    ends = ends[~shapely.contains_xy(outline, *ends[:, 1].T)]

    chosen, taken = [], grown(kept_clear, _BESIDE)
    for strip in shapely.buffer(shapely.linestrings(ends), half, cap_style="flat"):
        if not strip.intersects(taken):
            chosen.append(strip)
            taken = taken.union(grown(strip.intersection(outline), _BESIDE))
    return shapely.union_all(chosen)
