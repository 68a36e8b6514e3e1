"""Choosing where the stairs between a layout's levels lie."""

import math
from dataclasses import dataclass, replace

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout
from mazesmith.core.options import Options, kinds, needs, option, shared
from mazesmith.core.options.common import LEVELS, ON_LEVELS
from mazesmith.core.randomness import Rng

_USUAL_COUNTS = (4, 8)  # between two levels. Down, up and down again takes three.
_DENSEST = 3  # cells for each stair, which leaves a third of a middle level plain
_ROOMY = 0.8  # of the median cell's clearance
_CHOICES, _MOST_SPREAD = 4, 200


@dataclass(frozen=True)
class LevelOptions(Options):
    heading = "Levels"

    levels: int | None = shared(None, LEVELS)
    stairs: float | None = option(
        None,
        kinds.SHARE,
        "How often it changes level: 0 is one stair between two levels, 1 a stair to three cells.",
        needs(ON_LEVELS),
        usual="4 to 8 between two levels",
    )

    @property
    def count(self) -> int:
        return self.levels or 1


def stair_count(cells: int, share: float | None) -> int:
    """Between two levels of so many cells each."""
    most = max(cells // _DENSEST, 1)
    if share is None:
        return min(int(np.clip(round(math.sqrt(cells) / 3), *_USUAL_COUNTS)), most)
    return round(math.pow(most, share))


def with_stairs(layout: Layout, share: float | None, reserved: list[int], rng: Rng) -> Layout:
    """Give a stacked layout its stairs, in cells that have room for a mark or a hole.

    Unless the cells are too few, none has two stairs. So a ball that passes a hole in the floor
    always has a ceiling to roll on.
    """
    plan, count = layout.plan, stair_count(layout.plan.cells, share)
    clearances = plan.clearances()
    # What a cell has against it: that it is taken counts for more than that it is tight.
    drawbacks = np.tile((clearances < _ROOMY * np.median(clearances)) * 1, (layout.level_count, 1))
    drawbacks.ravel()[reserved] = 2
    drawbacks[:, [] if plan.hub is None else plan.hub] = 2
    stairs, above = [], np.zeros(0, np.int64)
    for level in range(layout.level_count - 1):
        both = drawbacks[level : level + 2].max(axis=0)
        cells = np.flatnonzero(both <= min(np.sort(both)[count - 1], max(both.min(), 1)))
        cells = cells[np.argsort(rng.random(len(cells)), kind="stable")]
        above = np.sort(_spread_out(cells, count, plan.centres, above))
        drawbacks[level + 1, above] = 3
        stairs.append(above[:, None] + plan.cells * np.array([level, level + 1]))
    return replace(layout, stairs=np.vstack(stairs))


def _spread_out(shuffled: Ints, count: int, centres: Floats, others: Ints) -> Ints:
    """Choose cells, each the farthest of a few from those chosen so far and from `others`."""
    if count > _MOST_SPREAD or count >= len(shuffled):
        return shuffled[:count]
    chosen: list[int] = []
    for few in np.array_split(shuffled[: _CHOICES * count], count):
        apart = norms(centres[few, None] - centres[[*others, *chosen]]).min(axis=1, initial=1e9)
        chosen.append(few[np.argmax(np.round(apart, 6))])
    return np.array(chosen)
