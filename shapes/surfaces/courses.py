"""Square cells round a vase: where it is wider, a row has more of them, as courses of bricks do."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Floats, spread
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.shapes.assemble import from_polygons, wrapped

_DRIFT = 1.11  # by which cells may grow or shrink before a row takes another count
_LEAST_OVERLAP = 0.7  # of the narrower of two cells, for a passage between rows
_SNAP = 0.12  # of a cell: walls of two rows that come nearer than this are made to meet


def courses(girths: Floats, period: float) -> Layout:
    """`girths` are the lengths round each row, in cell sizes, from the top. All span `period`."""
    counts = [max(3, round(girths[0]))]
    for girth in girths[1:]:
        fits = 1 / _DRIFT < girth / counts[-1] < _DRIFT
        counts.append(counts[-1] if fits else max(3, round(girth)))
    cuts = [np.linspace(0, period, counts[0] + 1)]
    for above, count in pairwise(counts):
        own = np.linspace(0, period, count + 1)
        nearest = cuts[-1][np.abs(own[:, None] - cuts[-1]).argmin(axis=1)]
        meets = np.abs(nearest - own) < _SNAP * period / max(above, count)
        cuts.append(cuts[-1] if count == above else np.where(meets, nearest, own))
    polygons = []
    for row, own in enumerate(cuts):
        top, bottom = (
            np.union1d(own, it) for it in (cuts[max(row - 1, 0)], cuts[row : row + 2][-1])
        )
        for left, right in pairwise(own):
            upper, lower = (it[(it >= left) & (it <= right)] for it in (top, bottom))
            polygons.append([*((x, row) for x in upper), *((x, row + 1) for x in lower[::-1])])
    positions = np.column_stack(spread(np.array(counts)))
    sizes = np.array([len(it) for it in polygons])
    layout = from_polygons(np.vstack(polygons), sizes, positions)
    widths = np.append(np.concatenate([np.diff(it) for it in cuts]), np.inf)
    across = np.abs(layout.chords(np.arange(len(layout.walls)))[:, 0])
    is_inner = (across > 0) & (layout.sides[:, 1] != OUTSIDE)
    is_short = is_inner & (across < _LEAST_OVERLAP * widths[layout.sides].min(axis=1))
    return wrapped(replace(layout, sealed=np.flatnonzero(is_short)), period)
