"""Square cells round a vase: where it is wider, a row has more of them, as courses of bricks do."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Floats, Ints, spread
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.shapes.assemble import from_polygons, wrapped

_FEWEST_IN_A_ROW = 3  # cells
# The factor by which cells may grow or shrink before a row takes another count. A larger one keeps
# more rows in line, and makes the cells less even.
_DRIFT = 1.11
_LEAST_OVERLAP = 0.7  # of the narrower of two cells, for a passage between rows
_SNAP = 0.12  # of a cell: walls of two rows that come nearer than this are made to meet


def courses(girths: Floats, period: float) -> Layout:
    """Build a wrapped layout with a row for each of the `girths`, from the top.

    A girth is the length round its row on the vase, in cell sizes. Laid flat, all span `period`.
    """
    counts = _cells_in_rows(girths)
    cuts = _cuts_in_rows(counts, period)
    polygons = [polygon for row in range(len(cuts)) for polygon in _row_polygons(cuts, row)]
    corner_counts = np.array([len(polygon) for polygon in polygons])
    positions = np.column_stack(spread(np.array(counts)))
    layout = from_polygons(np.vstack(polygons), corner_counts, positions)
    return wrapped(replace(layout, sealed=_short_overlaps(layout, cuts)), period)


def _cells_in_rows(girths: Floats) -> list[int]:
    """Count each row's cells: as many as in the row above, while they stay about square."""
    counts = [max(_FEWEST_IN_A_ROW, round(girths[0]))]
    for girth in girths[1:]:
        if 1 / _DRIFT < girth / counts[-1] < _DRIFT:
            counts.append(counts[-1])
        else:
            counts.append(max(_FEWEST_IN_A_ROW, round(girth)))
    return counts


def _cuts_in_rows(counts: list[int], period: float) -> list[Floats]:
    """Return, for each row, the x of its upright walls from 0 to `period`."""
    cuts: list[Floats] = [np.linspace(0, period, counts[0] + 1)]
    for count_above, count in pairwise(counts):
        above = cuts[-1]
        if count == count_above:
            cuts.append(above)
            continue
        even = np.linspace(0, period, count + 1)
        nearest = above[np.abs(even[:, None] - above).argmin(axis=1)]
        meets = np.abs(nearest - even) < _SNAP * period / max(count_above, count)
        cuts.append(np.where(meets, nearest, even))
    return cuts


def _row_polygons(cuts: list[Floats], row: int) -> list[list[tuple[float, int]]]:
    """Return a row's cells, each with a corner wherever a wall above or below meets it."""
    own = cuts[row]
    top = np.union1d(own, cuts[max(row - 1, 0)])
    bottom = np.union1d(own, cuts[min(row + 1, len(cuts) - 1)])
    polygons = []
    for left, right in pairwise(own):
        upper = top[(top >= left) & (top <= right)]
        lower = bottom[(bottom >= left) & (bottom <= right)]
        polygons.append([(x, row) for x in upper] + [(x, row + 1) for x in reversed(lower)])
    return polygons


def _short_overlaps(layout: Layout, cuts: list[Floats]) -> Ints:
    """Find the walls between rows where two cells overlap too little for a passage."""
    cell_widths = np.concatenate([np.diff(row) for row in cuts])
    narrower = np.append(cell_widths, np.inf)[layout.sides].min(axis=1)  # the last is for OUTSIDE
    overlaps = np.abs(layout.chords(np.arange(len(layout.walls)))[:, 0])
    is_between_rows = (overlaps > 0) & (layout.sides[:, 1] != OUTSIDE)
    return np.flatnonzero(is_between_rows & (overlaps < _LEAST_OVERLAP * narrower))
