"""Keeping the cells of a layout that a mask's ink covers."""

import numpy as np

from mazesmith.core.arcs import norms
from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.shapes.masks.ink import Ink
from mazesmith.shapes.masks.islands import in_one_piece
from mazesmith.shapes.regroup import keep_cells


def cut_to_ink(layout: Layout, ink: Ink) -> tuple[Layout, tuple[str, ...]]:
    """Lay the ink over the layout, centred and as large as fits. Also returns notes."""
    middle, cell = _fit(layout, ink)
    coverage = ink.coverage((layout.centres - middle) * cell + ink.size / 2, cell)
    if not coverage.any():
        raise OptionError(f"The mask {ink.name} covers no cell. Give a larger --grid or --rings.")
    kept = coverage >= 0.5
    notes: tuple[str, ...] = ()
    if coverage[kept].sum() < coverage.sum() / 2:
        kept = coverage >= np.median(coverage[coverage > 0]) / 4
        notes = ("The mask's lines are thinner than a cell, so they were widened.",)
    kept, more_notes = in_one_piece(layout.graph, kept)
    return keep_cells(layout, kept), notes + more_notes


def _fit(layout: Layout, ink: Ink) -> tuple[Floats, float]:
    """Where the ink's middle goes, and the size of a cell in pixels."""
    if layout.hub is None:
        low, high = layout.bounds
        return (low + high) / 2, float(np.max(ink.size / (high - low)))
    middle = layout.centres[layout.hub]
    return middle, ink.radius / float(norms(layout.midpoints(layout.boundary) - middle).min())
