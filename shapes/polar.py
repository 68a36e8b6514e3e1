"""Circular rings about a central cell. Cells count clockwise from the top."""

import math
from dataclasses import replace

import numpy as np

from mazesmith.core.arcs import norms
from mazesmith.core.arrays import Floats
from mazesmith.core.layout import Layout
from mazesmith.shapes.rings import ring_counts, ringed
from mazesmith.shapes.tiling import RoundTiling

# With fixed sectors the centre grows until the innermost cells are this wide.
_NARROWEST_SECTOR = 0.7


def polar(rings: int, sectors: int | None = None) -> Layout:
    if sectors is None:
        layout = ringed(ring_counts(6, math.tau * np.arange(1.0, rings + 1)), 1.0, _on_circle)
    else:
        hub_radius = max(1.0, sectors * _NARROWEST_SECTOR / math.tau)
        layout = ringed(np.full(rings, sectors), hub_radius, _on_circle)
    # Each wall between rings belongs first to the inner cell, so it runs clockwise.
    radii = norms(layout.vertices)[layout.walls]
    is_arc = np.abs(radii[:, 0] - radii[:, 1]) < 0.5
    return replace(layout, curvature=np.where(is_arc, 1 / np.round(radii[:, 0], 9), 0.0))


def _on_circle(radius: Floats, turn: Floats) -> Floats:
    return np.column_stack((radius * np.sin(turn * math.tau), -radius * np.cos(turn * math.tau)))


def _cells(rings: int, sectors: int | None = None) -> float:
    return rings * sectors if sectors else 3 * rings**2


POLAR = RoundTiling("circular rings about a central cell", polar, _cells, takes=("sectors",))
