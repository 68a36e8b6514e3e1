"""Step 3: rating each room by how much it is like the floor of a maze.

The floor runs along every wall, and meets the outside only at its doors. The gaps between winding
paths lie wide open, and the core of a hollow wall is narrow and shut. So a room's merit is the
length of wall beside it, with penalties for those. Its width comes from its area and perimeter.
"""

import numpy as np

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.pictures.filters import Pieces, depth

_HALF_DOOR = 1.3  # passages: the closing's radius, which shuts gaps up to twice as wide
_CLOSING_SLACK = 0.01  # pixels: so that rounding leaves no sliver outside the outer wall

# Length to a side of a pixel. Sides overstate a slanting edge, by up to the square root of 2.
_SIDE_LENGTH = 0.85
# A strip's width is twice its area over its perimeter. A little more allows for its ends.
_WIDTH_FACTOR = 2.2
# Merit grows as this power of width, so that the wider wins of two rooms along the same walls.
_WIDTH_WEIGHT = 0.35
# Widths. A room that is open to the outside along more than this has no mere doors.
_WIDEST_MOUTH = 6
# The merit that is left to a room without doors, since a floor may be shut all the same.
_DOORLESS_MERIT = 0.6
# The merit that is left to the core of a hollow wall.
_CORE_MERIT = 0.05
# Of the shut rooms' area, from the widest. The room at this share gives the "broad" width.
_BROAD_SHARE = 0.4
# Broad widths. A narrower shut room is a core; the second holds where bridges cut up the floor.
_WIDEST_CORE = 0.6
_WIDEST_WOVEN_CORE = 0.8
# Square broad widths. A larger shut room that is too wide for a core is a stretch of floor.
_SMALLEST_STRETCH = 4
# With more such stretches, bridges are taken to have cut up the floor.
_MOST_STRETCHES = 3


def rate_rooms(rooms: Pieces, walls: Flags, rim: Flags) -> tuple[Floats, Floats]:
    """Return each room's merit as a floor, and its mean width. `rim` is where it meets outside."""
    beside_walls = [np.roll(walls, step, axis) for step in (1, -1) for axis in (0, 1)]
    lengths = _SIDE_LENGTH * np.sum([rooms.counts(side) for side in beside_walls], axis=0)
    widths = _WIDTH_FACTOR * rooms.sizes / lengths.clip(1)
    mouths = rooms.counts(rim)
    is_shut = mouths == 0
    is_doorless = is_shut | (mouths > _WIDEST_MOUTH * widths)
    merits = lengths * widths**_WIDTH_WEIGHT
    merits[is_doorless] *= _DOORLESS_MERIT
    merits[_are_cores(rooms, widths, is_shut)] *= _CORE_MERIT
    return merits, widths


def _are_cores(rooms: Pieces, widths: Floats, is_shut: Flags) -> Flags:
    """Flag the rooms that are narrow enough to be the cores of hollow walls."""
    shut_sizes = np.where(is_shut, rooms.sizes, 0)
    widest_first = np.argsort(-widths)
    rank = np.searchsorted(np.cumsum(shut_sizes[widest_first]), _BROAD_SHARE * shut_sizes.sum())
    broad = widths[widest_first[rank]]
    is_stretch = (shut_sizes > _SMALLEST_STRETCH * broad**2) & (widths > _WIDEST_WOVEN_CORE * broad)
    if is_stretch.sum() > _MOST_STRETCHES:
        return np.asarray(widths < _WIDEST_WOVEN_CORE * broad)
    return np.asarray(is_shut & (widths < _WIDEST_CORE * broad))


def inside_of(walls: Flags, passage: float) -> Flags:
    """Return all that a disc can't cover as it rolls about outside the walls."""
    radius = _HALF_DOOR * passage
    blank = Pieces(depth(~walls) > radius)
    outside = blank.labels == blank.labels[0, 0]
    return depth(~outside) > radius + _CLOSING_SLACK
