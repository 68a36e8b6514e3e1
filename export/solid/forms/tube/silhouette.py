"""The curved side of a vase, through a list of diameters."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from mazesmith.core.arrays import Floats

if TYPE_CHECKING:
    from scipy.interpolate import PchipInterpolator

# The side is made of straight bands, as tall as keeps them so near to the curve. In mm.
_STRAYING = 0.02
_LOWEST_BAND, _TALLEST_BAND = 2.0, 5.0


@dataclass(frozen=True)
class Silhouette:
    diameters: tuple[float, ...]  # evenly spaced, from the foot to the rim
    height: float

    @cached_property
    def _curve(self) -> "PchipInterpolator":
        """By height, how much the radius exceeds the foot's. It never overshoots."""
        from scipy.interpolate import PchipInterpolator

        given = np.linspace(0, self.height, len(self.diameters))
        return PchipInterpolator(given, np.subtract(self.diameters, self.diameters[0]) / 2)

    @cached_property
    def heights(self) -> Floats:
        spans = len(self.diameters) - 1
        curvature = float(np.abs(self._curve(np.linspace(0, self.height, 50 * spans), 2)).max())
        band = max(math.sqrt(8 * _STRAYING / (curvature + 1e-9)), _LOWEST_BAND)
        bands = spans * math.ceil(self.height / spans / min(band, _TALLEST_BAND))
        return np.linspace(0, self.height, bands + 1)

    @cached_property
    def swells(self) -> Floats:
        """At each height, how much the radius exceeds the foot's."""
        return np.asarray(np.round(self._curve(self.heights), 9))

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
