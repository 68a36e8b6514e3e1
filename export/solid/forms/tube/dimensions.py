"""The dimensions of a ring or a cylinder: a tube with a maze round its outside."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.messages import flag
from mazesmith.export.solid.panel import HeightOption, Panel
from mazesmith.export.solid.printability import Relief
from mazesmith.export.solid.process import Process, rounded_up

_CELL_MARGIN = 0.02  # mm more than the narrowest groove, for cells of automatic size


@dataclass(frozen=True)
class Tube:
    name: str
    process: Process
    bore_radius: float  # at the bottom
    height: float
    base_thickness: float
    wall_width: float
    wall_height: float
    corridor: float
    height_option: str
    relief: str = "raised"
    lean: float = 0.0  # how much the radius grows for each mm of height
    slope: float = 0.0  # the height of the wedge under a wall, for each mm of its depth
    floor: bool = False
    softening: float = 0.0  # the radius of the edges
    flare: float = 0.0  # how much wider the bore is at its ends; the base is that much thicker
    dome: float = 0.0  # how much further out the maze lies in the middle
    inscription: str | None = None
    font: Path | None = None

    def __post_init__(self) -> None:
        taken = self.process.engraving if self.inscription else 0.0
        self.process.check_wall("base_thickness", self.base_thickness, self._lean_cosine, taken)
        self.process.check_relief(self.wall_height)
        if self.relief != "engraved":
            self.process.check_wall("wall_width", self.wall_width, self._squeeze)
        elif self.wall_width < self.process.groove:
            raise OptionError.about(
                f"--wall-width={self.wall_width:g} is too narrow to engrave in "
                f"{self.process.name}. Give {self.process.groove:g} or more."
            )
        rims = 2 * (self.wall_width + self.border)
        if self.height < (least := rounded_up(rims + self._least_clear / self._squeeze)):
            raise OptionError.about(
                f"{flag(self.height_option)}={self.height:g} leaves no room between the rims. "
                f"Give at least {least:g}, or a thinner --wall-width."
            )

    @property
    def _lean_cosine(self) -> float:
        return math.cos(math.atan(self.lean))

    @property
    def _squeeze(self) -> float:
        """The factor by which walls narrow at the bore, which only openwork walls reach."""
        if self.relief != "openwork":
            return 1.0
        return 1 - (self.base_thickness + self.flare) / self.narrow_radius

    @property
    def _least_clear(self) -> float:
        """The least passage width. Between engraved lines, a passage is a wall of material."""
        return self.process.wall if self.relief == "engraved" else self.process.groove

    @property
    def border(self) -> float:
        """The plain band between each rim and an engraved maze."""
        return max(0.8, 2 * self.softening + 0.3) if self.relief == "engraved" else 0.0

    @property
    def floor_radius(self) -> float:
        return self.bore_radius + self.base_thickness + self.flare

    @property
    def narrow_radius(self) -> float:
        """The floor's radius at the narrower end, where widths are true to size."""
        return self.floor_radius + min(self.lean, 0) * self.height

    @property
    def outer_radius(self) -> float:
        return self.floor_radius + self.wall_height + self.dome + max(self.lean, 0) * self.height

    @property
    def panel(self) -> Panel:
        height = self.height - self.wall_width - 2 * self.border
        corridor = max(self.corridor, self._least_clear + _CELL_MARGIN)
        width, least = math.tau * self.narrow_radius, self._least_clear
        option = HeightOption(self.height_option, self.height)
        return Panel(width, height, self.wall_width, corridor, least, option, self._squeeze)

    def finest(self, clear: float) -> Relief:
        wall, groove = self.wall_width * self._squeeze, clear
        if self.relief == "engraved":
            wall, groove = groove + 0.01, wall
        ledge = 0 if self.slope else self.wall_height
        return Relief(min(wall, self.base_thickness), groove, self.wall_height, ledge)

    def notes(self, maze: Maze) -> Iterator[str]:
        if self.relief == "openwork":
            yield (
                "Thin struts cross some passages below the wall tops, to hold the openwork "
                "together. They are not walls."
            )
            if None in maze.doors:
                yield "Only the drawing (-o x.svg) shows where an end without a door is."
