"""The room that a ring or a cylinder has for a flat maze: a signet's face, or a label. In mm."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import Layout

_ROUNDING = 1e-4
_WORTH_TURNING = 1.3  # the factor by which words must gain, to run up the side and not round it


class Place(NamedTuple):
    """A rectangle within which the middle lines of a maze's outer walls must keep."""

    width: float
    height: float
    middle: float = 0.0  # how far up the side of a cylinder its middle is
    is_turned: bool = False  # the maze's left is at the foot

    def turned(self) -> "Place":
        return Place(self.height, self.width, self.middle, is_turned=True)


class Fit(NamedTuple):
    """Where a maze lies on a face, and how large."""

    place: Place
    cell: float  # the size of a cell
    opening: float  # the tightest, from wall centre to wall centre


@dataclass(frozen=True)
class Face:
    """The places that a flat maze may take, and the pitches of a wall and a passage together."""

    places: tuple[Place, ...]  # the best first, where several would do as well
    usual_places: tuple[Place, ...]  # smaller ones, which do better where the cells allow
    usual_pitch: float
    finest_pitch: float  # that is chosen for the user
    least_pitch: float  # that the process can make
    turns_words: bool = False

    def as_usual(self) -> "Face":
        """Return the face with only its usual places, and words that lie level."""
        return replace(self, places=self.usual_places, turns_words=False)

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of the place that holds the largest square."""
        place = max(self.places, key=lambda place: min(place.width, place.height))
        return place.width, place.height

    def fit(self, layout: Layout, is_lettering: bool) -> Fit:
        """Place a layout as large as is usual, or larger if its cells would then be fine."""
        span, narrowest = np.ptp(layout.bounds, axis=0), layout.narrowest((1, 1))
        wanted = (self.finest_pitch if is_lettering else self.usual_pitch) / narrowest
        place, cell = self.as_usual().largest(span, is_lettering)
        if cell < wanted - _ROUNDING:
            place, cell = self.largest(span, is_lettering)
            cell = cell if place.is_turned else min(cell, wanted)
        return Fit(place, cell, cell * narrowest)

    def largest(self, span: Floats, is_lettering: bool) -> tuple[Place, float]:
        """Return the place that holds a rectangle at the largest scale, and that scale."""

        def scale_in(place: Place) -> float:
            return round(float(min(place.width / span[0], place.height / span[1])), 6)

        best = max(self.places, key=scale_in)
        if is_lettering and self.turns_words:
            turned = max((place.turned() for place in self.places), key=scale_in)
            if scale_in(turned) > _WORTH_TURNING * scale_in(best):
                best = turned
        return best, scale_in(best)
