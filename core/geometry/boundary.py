"""Tracing a layout's boundary, and telling its outer edge from its holes."""

import math
from collections import defaultdict

import numpy as np

from mazesmith.core.arrays import Floats, Ints, no_ints
from mazesmith.core.geometry import arcs
from mazesmith.core.layout import Layout


def outer_walls(layout: Layout) -> Ints:
    """Find the boundary walls that can hold a door: not round a hole, and unsealed if any are."""
    if not len(layout.boundary):
        return no_ints()
    loops = [loop for loop in boundary_loops(layout) if not _is_hole(layout, loop)]
    outer = np.sort(np.concatenate([no_ints(), *loops]))
    unsealed = outer[~np.isin(outer, layout.sealed, kind="table")]
    return unsealed if len(unsealed) else outer


def boundary_loops(layout: Layout) -> list[Ints]:
    """Trace the boundary's walls in walking order, in one loop for each empty region."""
    successors = _successors(layout)
    loops = []
    seen = set()
    for first in range(len(successors)):
        loop = []
        index = first
        while index not in seen:
            seen.add(index)
            loop.append(index)
            index = successors[index]
        if loop:
            loops.append(layout.boundary[loop])
    return loops


def _successors(layout: Layout) -> list[int]:
    """Find the wall that follows each of the boundary. Both are indices into `layout.boundary`."""
    # The two copies of a vertex on a seam count as one.
    glued = np.arange(len(layout.vertices), dtype=np.int32)
    glued[layout.walls[layout.seams[:, 1], ::-1]] = layout.walls[layout.seams[:, 0]]
    ends = glued[layout.walls[layout.boundary]].tolist()
    chords = layout.chords(layout.boundary)
    headings = np.arctan2(chords[:, 1], chords[:, 0]).tolist()
    leaving = defaultdict(list)
    for index, (start, _) in enumerate(ends):
        leaving[start].append(index)

    successors = []
    for index, (_, end) in enumerate(ends):
        if len(leaving[end]) == 1:
            successors.append(leaving[end][0])
            continue
        # Where cells touch at a corner, the leftmost turn stays with the same empty region.
        turns = {
            onward: math.remainder(headings[onward] - headings[index], math.tau)
            for onward in leaving[end]
        }
        successors.append(min(turns, key=turns.__getitem__, default=index))
    return successors


def unrolled(layout: Layout, loop: Ints) -> Floats:
    """Return a loop's corners as a path, which carries on across a seam without a jump."""
    start = layout.vertices[layout.walls[loop[:1], 0]]
    return np.cumsum(np.concatenate((start, layout.chords(loop))), axis=0)


def _is_hole(layout: Layout, loop: Ints) -> bool:
    """Tell whether a loop runs anticlockwise, by the sign of its area (the shoelace formula)."""
    corners = unrolled(layout, loop)
    if layout.period and abs(corners[-1, 0] - corners[0, 0]) > layout.period / 2:
        return False  # it is a rim, and goes all the way round a wrapped layout
    return bool(arcs.cross(corners[:-1], corners[1:]).sum() < 0)
