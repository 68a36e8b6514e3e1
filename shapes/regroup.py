"""Making one layout from another by dropping and merging cells."""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.layout import OUTSIDE, Layout


def keep_cells(layout: Layout, kept: Flags) -> Layout:
    """The layout with only these cells, in the same order."""
    return regrouped(layout, np.where(kept, np.arange(layout.cells), OUTSIDE))


def regrouped(layout: Layout, becomes: Ints) -> Layout:
    """Drop and merge cells. `becomes` maps each to itself, a cell that stays, or OUTSIDE."""
    stays = becomes == np.arange(layout.cells)
    # The extra last entry is the one that OUTSIDE, being -1, looks up.
    number = np.append(np.cumsum(stays) - 1, OUTSIDE)
    number = np.append(number[becomes], OUTSIDE)

    sides = number[layout.sides]
    remains = sides[:, 0] != sides[:, 1]
    sides, walls, curvature = sides[remains], layout.walls[remains], layout.curvature[remains]
    turned = sides[:, 0] == OUTSIDE
    sides[turned], walls[turned] = sides[turned, ::-1], walls[turned, ::-1]
    curvature[turned] = 0 - curvature[turned]

    wall_number = np.cumsum(remains) - 1
    in_use = np.zeros(len(layout.vertices), np.bool_)
    in_use[walls] = True
    positions = layout.positions[stays]
    hub = OUTSIDE if layout.hub is None else int(number[layout.hub])
    return Layout(
        vertices=layout.vertices[in_use],
        walls=(np.cumsum(in_use) - 1)[walls],
        sides=sides,
        curvature=curvature,
        centres=layout.centres[stays],
        positions=positions if layout.ringed else positions - positions.min(axis=0),
        seams=wall_number[layout.seams[remains[layout.seams].all(axis=1)]],
        period=layout.period,
        rims=layout.rims,
        sealed=wall_number[layout.sealed[remains[layout.sealed]]],
        hub=None if hub == OUTSIDE else hub,
        ringed=layout.ringed,
        artwork=layout.artwork,
    )
