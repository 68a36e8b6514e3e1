"""Choosing where the stairs between a layout's levels lie."""

import math
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout
from mazesmith.core.options import Options, kinds, needs, option, shared
from mazesmith.core.options.common import LEVELS, ON_LEVELS
from mazesmith.core.randomness import Rng

# Stairs between two levels, by default. A way that goes down, up and down again takes three.
_FEWEST_USUAL = 4
_MOST_USUAL = 8
_CELLS_ACROSS_PER_STAIR = 3  # between those two, the default grows with the width of a level
_DENSEST = 3  # cells for each stair, which leaves a third of a middle level plain
_ROOMY = 0.8  # of the median cell's clearance. A tighter cell would cramp a mark or a hole.
_CANDIDATES = 4  # for each stair. More would spread them more evenly, and less at random.
_MOST_SPREAD = 200  # stairs. Spreading them takes quadratic time, so more are left at random.


class _Drawback(IntEnum):
    """What a cell has against holding a stair, from the least to the worst."""

    NONE = 0
    TIGHT = 1
    RESERVED = 2  # an end of the way, or the hub
    HAS_STAIR = 3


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


def stair_count(cells: int, share: float | None, to_mislead: bool = False) -> int:
    """Return the number of stairs between two levels of so many cells each.

    If they are `to_mislead`, there are enough by default for most to be off the way.
    """
    most = max(cells // _DENSEST, 1)
    if share is not None:
        return round(math.pow(most, share))
    usual = round(math.sqrt(cells) / _CELLS_ACROSS_PER_STAIR)
    if to_mislead:
        usual = _MOST_USUAL
    return min(max(usual, _FEWEST_USUAL), _MOST_USUAL, most)


def with_stairs(layout: Layout, count: int, reserved: list[int], rng: Rng) -> Layout:
    """Put so many stairs between each two levels, in cells with room for a mark or a hole.

    Unless the cells are too few, none has two stairs. So a ball that passes a hole in the floor
    always has a ceiling to roll on.
    """
    plan = layout.plan
    drawbacks = _drawbacks(layout, reserved)
    stairs = []
    chosen = np.zeros(0, np.int64)  # cells of the plan
    for level in range(layout.level_count - 1):
        worse_of_both = np.maximum(drawbacks[level], drawbacks[level + 1])
        cells = _best_cells(worse_of_both, count)
        shuffled = cells[np.argsort(rng.random(len(cells)), kind="stable")]
        chosen = np.sort(_spread_out(shuffled, count, plan.centres, avoided=chosen))
        drawbacks[level + 1, chosen] = _Drawback.HAS_STAIR
        upper = chosen + level * plan.cells
        stairs.append(np.column_stack((upper, upper + plan.cells)))
    return replace(layout, stairs=np.vstack(stairs))


def _drawbacks(layout: Layout, reserved: list[int]) -> Ints:
    """Return each cell's `_Drawback` before any stair is laid, as (levels, cells of the plan)."""
    plan = layout.plan
    clearances = plan.clearances()
    drawbacks = np.full((layout.level_count, plan.cells), _Drawback.NONE)
    drawbacks[:, clearances < _ROOMY * np.median(clearances)] = _Drawback.TIGHT
    drawbacks.ravel()[reserved] = _Drawback.RESERVED
    if plan.hub is not None:
        drawbacks[:, plan.hub] = _Drawback.RESERVED
    return drawbacks


def _best_cells(drawbacks: Ints, count: int) -> Ints:
    """Find the cells to choose `count` stairs from.

    Tight cells are taken to make up the number. Worse ones are taken only if there are no others.
    """
    enough_cells = np.sort(drawbacks)[count - 1]
    worst_allowed = max(drawbacks.min(), _Drawback.TIGHT)
    return np.flatnonzero(drawbacks <= min(enough_cells, worst_allowed))


def _spread_out(shuffled: Ints, count: int, centres: Floats, avoided: Ints) -> Ints:
    """Choose cells that lie far from each other and from `avoided`, by best-candidate sampling."""
    if count > _MOST_SPREAD or count >= len(shuffled):
        return shuffled[:count]
    chosen: list[int] = []
    for candidates in np.array_split(shuffled[: _CANDIDATES * count], count):
        taken = centres[[*avoided, *chosen]]
        gaps = norms(centres[candidates, None] - taken).min(axis=1, initial=np.inf)
        chosen.append(candidates[np.argmax(np.round(gaps, 6))])
    return np.array(chosen)
