"""Tracing a layout's boundary, and telling its outer edge from its holes."""

import math
from collections import defaultdict

import numpy as np

from mazesmith.core.arrays import Floats, Ints, no_ints
from mazesmith.core.geometry import arcs
from mazesmith.core.layout import Layout


def outer_walls(layout: Layout) -> Ints:
    """The boundary walls that can hold a door: not around a hole, and unsealed if any are."""
    if not len(layout.boundary):
        return no_ints()
    loops = [loop for loop in boundary_loops(layout) if not _is_hole(layout, loop)]
    outer = np.sort(np.concatenate([no_ints(), *loops]))
    roomy = outer[~np.isin(outer, layout.sealed, kind="table")]
    return roomy if len(roomy) else outer


def boundary_loops(layout: Layout) -> list[Ints]:
    """The boundary's walls in walking order, one array for each empty region that they face."""
    glued = np.arange(len(layout.vertices), dtype=np.int32)
    glued[layout.walls[layout.seams[:, 1], ::-1]] = layout.walls[layout.seams[:, 0]]
    ends = glued[layout.walls[layout.boundary]].tolist()
    chords = layout.chords(layout.boundary)
    heading = np.arctan2(chords[:, 1], chords[:, 0]).tolist()
    leaving = defaultdict(list)
    for index, (start, _) in enumerate(ends):
        leaving[start].append(index)

    def after(index: int) -> int:
        # Where cells touch at a corner, the leftmost turn stays with the same empty region.
        turns = {
            onward: math.remainder(heading[onward] - heading[index], math.tau)
            for onward in leaving[ends[index][1]]
        }
        return min(turns, key=turns.__getitem__, default=index)

    loops, seen = [], set()
    for index in range(len(ends)):
        loop = []
        while index not in seen:
            seen.add(index)
            loop.append(index)
            index = after(index)
        if loop:
            loops.append(layout.boundary[loop])
    return loops


def unrolled(layout: Layout, loop: Ints) -> Floats:
    """A loop's corners as a closed path, which carries on across a seam without a jump."""
    start = layout.vertices[layout.walls[loop[:1], 0]]
    return np.cumsum(np.concatenate((start, layout.chords(loop))), axis=0)


def _is_hole(layout: Layout, loop: Ints) -> bool:
    corners = unrolled(layout, loop)
    goes_round = layout.period and abs(corners[-1, 0] - corners[0, 0]) > layout.period / 2
    return not goes_round and bool(arcs.cross(corners[:-1], corners[1:]).sum() < 0)
