"""Finding the cells of a layout that a mask's ink covers."""

import numpy as np

from mazesmith.core.arcs import norms
from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.shapes.masks.ink import Ink


def cells_under(layout: Layout, ink: Ink) -> tuple[Flags, tuple[str, ...]]:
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
    return kept, notes


def _fit(layout: Layout, ink: Ink) -> tuple[Floats, float]:
    """Where the ink's middle goes, and the size of a cell in pixels."""
    if not layout.ringed:
        low, high = layout.bounds
        return (low + high) / 2, float(np.max(ink.size / (high - low)))
    middle = np.zeros(2)
    return middle, ink.radius / float(norms(layout.midpoints(layout.boundary)).min())
