"""The curved side of a vase, through a list of diameters."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazesmith.core.arrays import Floats

_BAND = 2.0  # mm of height that are straight


@dataclass(frozen=True)
class Silhouette:
    diameters: tuple[float, ...]  # evenly spaced, from the foot to the rim
    height: float

    @cached_property
    def heights(self) -> Floats:
        spans = len(self.diameters) - 1
        return np.linspace(0, self.height, spans * math.ceil(self.height / spans / _BAND) + 1)

    @cached_property
    def swells(self) -> Floats:
        """At each height, how much the radius exceeds the foot's. The curve never overshoots."""
        from scipy.interpolate import PchipInterpolator

        given = np.linspace(0, self.height, len(self.diameters))
        curve = PchipInterpolator(given, np.subtract(self.diameters, self.diameters[0]) / 2)
        return np.asarray(np.round(curve(self.heights), 9))

    @cached_property
    def leans(self) -> Floats:
        """For each band, how much the radius grows in one mm of height."""
        return np.asarray(np.diff(self.swells) / np.diff(self.heights))

    @cached_property
    def lengths(self) -> Floats:
        """At each height, the distance from the foot along the side."""
        return np.append(0, np.cumsum(np.hypot(np.diff(self.heights), np.diff(self.swells))))

    def swell(self, y: Floats) -> Floats:
        return np.asarray(np.interp(y, self.heights, self.swells))

    def lean(self, y: Floats) -> Floats:
        middles = (self.heights[1:] + self.heights[:-1]) / 2
        return np.asarray(np.interp(y, middles, self.leans))

    def height_at(self, along: Floats) -> Floats:
        """Return the height of each point that is so far along the side, or past its ends."""
        beyond = along - np.clip(along, 0, self.lengths[-1])
        return np.asarray(np.interp(along, self.lengths, self.heights) + beyond)
