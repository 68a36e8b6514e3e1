"""The area that a form has for its maze, which must wrap round it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.layout import Layout, Scale
from mazesmith.export.solid.process import PROCESSES


class HeightOption(NamedTuple):
    """The option that makes a panel taller."""

    name: str
    value: float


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
    chosen_groove: float = PROCESSES["fdm"].groove  # the least clear width that is chosen

    def girth_at(self, shares: Floats) -> Floats:
        """Return the girths at these shares of the way down."""
        return np.asarray(np.interp(shares, np.linspace(0, 1, len(self.girths)), self.girths))

    @property
    def least_cell(self) -> float:
        """The least size of the narrowest opening, from wall centre to wall centre."""
        return self.wall_width + self.groove / self.squeeze

    @property
    def least_default_cell(self) -> float:
        """As `least_cell`, but for cells that are chosen for the user."""
        return max(self.least_cell, self.wall_width + self.chosen_groove / self.squeeze)

    def scale_for(self, layout: Layout) -> Scale:
        """Return the mm to a cell size, across and down, at which a wrapped layout fills it."""
        return self.width / layout.period, self.height / (layout.rims[1] - layout.rims[0])

    def clear_width(self, layout: Layout, scale: Scale, narrowest: float = 0.0) -> float:
        """Return the clear width of the narrowest passage, or refuse it as too narrow."""
        narrowest = narrowest or layout.narrowest(scale)
        clear = (narrowest - self.wall_width) * self.squeeze
        if clear < self.groove - 0.01:
            raise UnfitError.because(
                f"Walls of {self.wall_width:g} mm would close the passages to {max(clear, 0):.2f} "
                f"mm, and they need {self.groove:g}.",
                self._cures(layout),
            )
        return clear

    def _cures(self, layout: Layout) -> list[Cure]:
        """List the ways to wider passages: fewer cells, a taller panel or thinner walls."""
        cell = self.least_cell / layout.narrowest((1, 1)) / min(self.girths, default=1)
        return [
            Cure.at_least("cell_size", cell),
            Cure("grid", None),
            Cure.at_least(self.height_option.name, self.height_option.value),
            Cure.at_most("wall_width", self.wall_width),
            Cure("layout", "square"),
        ]
