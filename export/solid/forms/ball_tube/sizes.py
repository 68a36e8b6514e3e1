r"""The sizes of a ball maze round a cylinder, in mm.

  |  ____________
  |<|            |     a catch on the sleeve, in the top collar
  | \            |
  |   \__        |
  :  O   |       |     the ball, behind a slot
  |    __|       |     a wall, with its wedge
  |    \_        |
  | ______|      |
 _||             |     the bottom collar
|________________|     the foot
"""

import math
from dataclasses import dataclass

from mazesmith.export.geometry.balls import play

SLOPE = 1.03  # of every ceiling: a little steeper than 45 degrees
FOOT = 2.4
COLLAR = 4.6  # the least height of the top one, which has the dents for the catches

# In diameters of the ball.
_WALL_HEIGHT = 0.6  # above its middle. The sleeve stops it from climbing over.
_WALL_WIDTH = 0.14
_SLEEVE = 0.11
CUP_DEPTH = 0.22
POCKET_DEPTH = 0.08

_HEADROOM = 0.2  # over the ball, with the sleeve pushed towards it
_THINNEST = 1.6  # wall or sleeve
_UNDER_THE_CUP = 1.3


@dataclass(frozen=True)
class BallTube:
    ball: float  # its diameter
    gap: float  # between the collars and the sleeve

    @property
    def wall_width(self) -> float:
        return max(_THINNEST, round(_WALL_WIDTH * self.ball, 1))

    @property
    def wall_height(self) -> float:
        return round(_WALL_HEIGHT * self.ball, 2)

    @property
    def base(self) -> float:
        return round(_UNDER_THE_CUP + CUP_DEPTH * self.ball, 1)

    @property
    def depth(self) -> float:
        """From the floor to the sleeve."""
        return self.ball + _HEADROOM + self.gap

    @property
    def sleeve(self) -> float:
        """Its thickness."""
        return max(_THINNEST, round(_SLEEVE * self.ball, 1))

    @property
    def under_a_wedge(self) -> float:
        """How much further the ball keeps from a wall above it than from any other."""
        radius = self.ball / 2
        return radius * (math.hypot(1, SLOPE) - 1) + SLOPE * (self.wall_height - radius)

    @property
    def passage(self) -> float:
        """The least width between the tops of two walls."""
        return self.ball + self.under_a_wedge + play(self.ball)

    @property
    def collars_rise(self) -> float:
        """The height of the slope from the top wall out to its collar."""
        return SLOPE * (self.depth - self.gap - self.wall_height)

    @property
    def margin(self) -> float:
        """The height that each end takes, beyond the maze's outer wall."""
        return self.collars_rise + COLLAR - self.wall_width
