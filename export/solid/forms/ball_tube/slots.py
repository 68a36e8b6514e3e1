"""The slots in the sleeve, through which the ball is seen. In mm on the sleeve, unrolled.

They stand side by side like the gaps in a fence, and stop at every wall, so that what is left of
the sleeve draws the maze. Each has a pointed roof, which prints without support.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely

from mazesmith.core.arrays import Floats

# In diameters of the ball.
_WIDEST = 0.7
_LONGEST = 7.0  # beyond which the bars between would be weak

_ROOF = 1.1  # its slope
_SHORTEST = 0.8  # times its width


def columns(girth: float, cells_round: int, first: float, ball: float, bar: float) -> Floats:
    """Return the middles of the columns of slots, so spaced that one lies on each upright wall."""
    cell = girth / cells_round
    in_a_cell = max(2, math.ceil(cell / (_WIDEST * ball + bar)))
    return np.asarray((first + np.arange(cells_round * in_a_cell) * cell / in_a_cell) % girth)


def slots(
    xs: Floats,
    width: float,
    span: tuple[float, float],
    solid: shapely.Geometry,
    ball: float,
    bar: float,
) -> Iterator[shapely.Geometry]:
    """Yield the slots of each column between two heights, wherever it need not be solid."""
    half = width / 2
    for x in xs.tolist():
        line = shapely.LineString([(x, span[0]), (x, span[1])])
        for free in shapely.get_parts(line.difference(solid)):
            if free.length < _SHORTEST * width:
                continue
            _, low, _, high = free.bounds
            count = math.ceil((high - low) / (_LONGEST * ball))
            for sill, next_sill in pairwise(np.linspace(low, high + bar, count + 1)):
                apex = next_sill - bar
                eaves = apex - _ROOF * half
                yield shapely.Polygon(
                    [
                        (x - half, sill),
                        (x + half, sill),
                        (x + half, eaves),
                        (x, apex),
                        (x - half, eaves),
                    ]
                )
