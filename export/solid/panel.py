"""The area that a form has for its maze, which must wrap round it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout, Scale
from mazesmith.core.messages import Message, flag
from mazesmith.export.solid.process import PROCESSES, rounded_up


class HeightOption(NamedTuple):
    """The option that makes a panel taller."""

    name: str
    value: float
    share: float = 1.0  # the least that the panel gains for each mm added


@dataclass(frozen=True)
class Panel:
    """The rectangle that a form's maze fills, unrolled."""

    width: float  # mm, once round
    height: float  # mm, from the middle of one rim wall to that of the other
    wall_width: float
    corridor: float  # the clear width to aim for, if no cell size is asked for
    groove: float  # the least clear width
    height_option: HeightOption
    squeeze: float = 1.0  # the factor by which widths shrink where the surface is tightest
    girths: tuple[float, ...] = ()  # of a vase, from the top down, as shares of `width`

    def girth_at(self, shares: Floats) -> Floats:
        """Return the girths at these shares of the way down."""
        return np.asarray(np.interp(shares, np.linspace(0, 1, len(self.girths)), self.girths))

    @property
    def least_cell(self) -> float:
        """The least size of the narrowest opening, from wall centre to wall centre."""
        return self.wall_width + self.groove / self.squeeze

    @property
    def least_default_cell(self) -> float:
        """As `least_cell`, but also large enough for FDM to print."""
        return max(self.least_cell, self.wall_width + PROCESSES["fdm"].groove / self.squeeze)

    def scale_for(self, layout: Layout) -> Scale:
        """Return the mm to a cell size, across and down, at which a wrapped layout fills it."""
        return self.width / layout.period, self.height / (layout.rims[1] - layout.rims[0])

    def clear_width(self, layout: Layout, scale: Scale, narrowest: float = 0.0) -> float:
        """Return the clear width of the narrowest passage, or refuse it as too narrow."""
        narrowest = narrowest or layout.narrowest(scale)
        clear = (narrowest - self.wall_width) * self.squeeze
        if clear < self.groove - 0.01:
            raise OptionError.about(
                f"Walls of {self.wall_width:g} mm would close the passages to {max(clear, 0):.2f} "
                f"mm, and they need {self.groove:g}. Give {{}}, or thinner walls.",
                self._advice(layout),
            )
        return clear

    def _advice(self, layout: Layout) -> str:
        """Say how to get cells that are large enough."""
        cell = self.least_cell / layout.narrowest((1, 1))
        name, value, share = self.height_option
        if layout.period and np.ptp(layout.positions[:, 0]) == 0:  # there can't be fewer rows
            short = cell * (layout.rims[1] - layout.rims[0]) - self.height
            if short > 0:
                enough = math.ceil(10 * (value + short / share)) / 10
                return Message(f"{flag(name)}={enough:g} or more")
        cell /= min(self.girths, default=1)
        cells = f"cells of {rounded_up(cell):g} mm or more (--cell-size, or a smaller --grid)"
        return Message(f"{cells}, more {flag(name)}")
