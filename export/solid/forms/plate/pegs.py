r"""The pegs that snap a stack of trays together. In mm.

Each goes down through a slot in every rim, and its two prongs spring out under the lowest tray.
Their barbs slope both ways, so a firm push from below frees it. It prints lying flat.

    \______/    the head, sunk in the cover
     |      |
     |  __  |
     | |  | |    prongs
    <_/    \_>   barbs
"""

from dataclasses import dataclass

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.export.solid.forms.springs import most_deflection, spring_length
from mazesmith.export.solid.mesh import relief

HALF_WIDTH = 2.1  # along the rim
THICKNESS = 2.4  # across it
REACH = 3.4  # from its middle to the end of the hollow for its head

_PLAY = 0.15  # in its slot
_LENGTHWISE_PLAY = 0.06
_HEAD = 1.0  # how far it flares
_PRONG = 1.1  # its thickness
_GRIP = 0.55  # of a barb, and so how far its prong bends
_BARB_FROM_THE_TIP = 1.3
_LEAST_SHANK = 3.0  # above the prongs
_SLOPE = 1.05


@dataclass(frozen=True)
class Peg:
    """In its own plane x runs along the rim, and y up from the bottom of the stack."""

    length: float  # the stack's height

    @property
    def _prong_length(self) -> float:
        """From the barb to the root."""
        return min(spring_length(_PRONG, _GRIP), self.length - _BARB_FROM_THE_TIP - _LEAST_SHANK)

    @property
    def grip(self) -> float:
        return min(_GRIP, most_deflection(_PRONG, self._prong_length))

    def flat(self) -> Manifold:
        """Build it lying on z = 0."""
        barb = _PLAY + self.grip
        side = [
            (HALF_WIDTH - 0.3, 2 * _LENGTHWISE_PLAY),
            (HALF_WIDTH + barb, _BARB_FROM_THE_TIP),
            (HALF_WIDTH, _BARB_FROM_THE_TIP + _SLOPE * barb),
            (HALF_WIDTH, self.length - 0.3 - _HEAD),
            (HALF_WIDTH + _HEAD, self.length - 0.3),
            (HALF_WIDTH + _HEAD, self.length - _LENGTHWISE_PLAY),
        ]
        half_gap = HALF_WIDTH - _PRONG
        root = _BARB_FROM_THE_TIP + self._prong_length
        between = shapely.LineString([(0, -1), (0, root - half_gap / 2)]).buffer(half_gap, 4)
        return relief.raised(_symmetric(side).difference(between), 0, THICKNESS)

    def slot(self) -> Manifold:
        """Build the hollow that it needs, where it lies."""
        half, play = HALF_WIDTH + _PLAY, _LENGTHWISE_PLAY
        # Both ramps lie a little off the peg's own.
        over_the_barb = _BARB_FROM_THE_TIP + _SLOPE * self.grip + play
        under_the_head = self.length - 0.3 - _HEAD + _PLAY - play
        wide = self.grip + _PLAY
        side = [
            (half + wide, -1),
            (half + wide, over_the_barb - _SLOPE * wide),
            (half, over_the_barb),
            (half, under_the_head),
            (half + _HEAD, under_the_head + _HEAD),
            (half + _HEAD, self.length + 1),
        ]
        return relief.raised(_symmetric(side), -_PLAY, THICKNESS + _PLAY)


def stood(at: Floats, along: Floats) -> Floats:
    """Return the (4, 4) move of a peg from where it lies to a point of a rim that runs so."""
    (x, y), across = along, np.array([along[1], -along[0]])
    origin = at - across * THICKNESS / 2
    return np.array([[x, 0, y, origin[0]], [y, 0, -x, origin[1]], [0, 1, 0, 0], [0, 0, 0, 1]])


def _symmetric(side: list[tuple[float, float]]) -> shapely.Geometry:
    return shapely.Polygon([*side, *((-x, y) for x, y in reversed(side))])
