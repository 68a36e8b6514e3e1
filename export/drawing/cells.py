"""Cells as areas to fill: blocks, heat maps, and the steps of an animation."""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.export.geometry.segments import joined
from mazesmith.export.geometry.strokes import Strokes

# From near to far. It darkens steadily, and stays light enough for black walls and a red line.
_RAMP = np.array(
    [(255, 251, 214), (205, 235, 170), (124, 205, 190), (98, 165, 222), (143, 130, 214)]
)


def ramp(share: float) -> str:
    stops = np.linspace(0, 1, len(_RAMP))
    return "#" + "".join(f"{round(np.interp(share, stops, channel)):02x}" for channel in _RAMP.T)


def areas(layout: Layout, groups: Ints, count: int) -> list[Strokes]:
    """For each group from 0 to count - 1, the outlines of its cells. Others are left out."""
    group_of = np.append(groups, OUTSIDE)[layout.sides]
    wall, side = np.nonzero((group_of >= 0) & (group_of < count))
    order = np.argsort(group_of[wall, side], kind="stable")
    cuts = np.searchsorted(group_of[wall, side][order], np.arange(1, count))
    outlines = []
    for members in np.split(order, cuts):
        walls, cells = wall[members], layout.sides[wall[members], side[members]]
        # Each cell gets vertices of its own, so that its walls join into one closed stroke.
        keys = cells[:, None].astype(np.int64) * len(layout.vertices) + layout.walls[walls]
        corners, segments = np.unique(keys, return_inverse=True)
        vertices = layout.vertices[corners % len(layout.vertices)]
        outlines.append(
            joined(vertices, segments.reshape(-1, 2).astype(np.int32), layout.curvature[walls])
        )
    return outlines


def block_outlines(blocks: Flags) -> Strokes:
    """A rectangle for each run of blocks in a row."""
    row, edges = np.nonzero(np.diff(blocks, prepend=False, append=False))
    left, right, top = edges[0::2], edges[1::2], row[0::2]
    x = np.column_stack((left, right, right, left, left)).ravel()
    y = np.column_stack((top, top, top + 1, top + 1, top)).ravel()
    return Strokes(
        np.column_stack((x, y)).astype(np.float64), np.zeros(len(x)), np.arange(0, len(x) + 1, 5)
    )
