"""Making one layout from another by dropping and merging cells."""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.layout import OUTSIDE, Layout


def keep_cells(layout: Layout, kept: Flags) -> Layout:
    """Return the layout with only these cells, in the same order."""
    return regrouped(layout, np.where(kept, np.arange(layout.cells), OUTSIDE))


def regrouped(layout: Layout, becomes: Ints) -> Layout:
    """Drop and merge cells. `becomes` maps each to itself, a cell that stays, or OUTSIDE."""
    stays = becomes == np.arange(layout.cells)
    # The extra last entry is the one that OUTSIDE, being -1, looks up.
    number_if_staying = np.append(_renumbered(stays), OUTSIDE)
    cell_number = np.append(number_if_staying[becomes], OUTSIDE)

    # A wall remains if it still parts two cells, or a cell from the outside.
    sides = cell_number[layout.sides]
    remains = sides[:, 0] != sides[:, 1]
    sides = sides[remains]
    walls = layout.walls[remains]
    curvature = layout.curvature[remains]
    wall_number = _renumbered(remains)

    # The first side of a wall must be a cell, so turn round those that have lost it.
    is_turned = sides[:, 0] == OUTSIDE
    sides[is_turned] = sides[is_turned, ::-1]
    walls[is_turned] = walls[is_turned, ::-1]
    curvature[is_turned] = 0 - curvature[is_turned]  # a bare minus would make -0.0 of 0.0

    in_use = np.zeros(len(layout.vertices), np.bool_)
    in_use[walls] = True
    positions = layout.positions[stays]
    if not layout.ringed:
        positions = positions - positions.min(axis=0)
    hub = None
    if layout.hub is not None and cell_number[layout.hub] != OUTSIDE:
        hub = int(cell_number[layout.hub])
    return Layout(
        vertices=layout.vertices[in_use],
        walls=_renumbered(in_use)[walls],
        sides=sides,
        curvature=curvature,
        centres=layout.centres[stays],
        positions=positions,
        seams=wall_number[layout.seams[remains[layout.seams].all(axis=1)]],
        period=layout.period,
        rims=layout.rims,
        sealed=wall_number[layout.sealed[remains[layout.sealed]]],
        hub=hub,
        ringed=layout.ringed,
        whirled=layout.whirled,
        artwork=layout.artwork,
    )


def _renumbered(is_kept: Flags) -> Ints:
    """Return the number that each kept item has once the others are gone."""
    return np.cumsum(is_kept) - 1
