"""A tube, a pot or a cup, sized by its outside."""

import math
from dataclasses import dataclass

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import option
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.process import rounded_up

_SMALLEST_BORE = 2.0
_MOST_LEAN = math.tan(math.radians(25))
_SLOPE = 1.03  # a little steeper than 45 degrees


@dataclass(frozen=True)
class CylinderOptions(form.Form):
    heading = "Cylinder"

    diameter: float = option(60.0, kinds.LENGTH, "The diameter over the wall tops.")
    top_diameter: float | None = option(None, kinds.LENGTH, "At the top, for a cup or a vase.")
    height: float = option(80.0, kinds.LENGTH, "From the bottom rim to the top rim.")
    floor: bool = option(False, kinds.SWITCH, "Close the bottom, as a pot.")
    relief: str = form.relief()
    base_thickness: float | None = form.base_thickness("1.6")
    wall_width: float | None = form.wall_width("1.2")
    wall_height: float | None = form.wall_height("1.2, or 0.8 if engraved")

    def tube(self) -> Tube:
        base, wall = self.base_thickness or 1.6, self.wall_width or 1.2
        height = self.wall_height or (0.8 if self.relief == "engraved" else 1.2)
        top, shell = self.top_diameter or self.diameter, 2 * (height + base)
        for flag, diameter in (("--diameter", self.diameter), ("--top-diameter", top)):
            if diameter < (least := rounded_up(shell + _SMALLEST_BORE)):
                raise OptionError(
                    f"{flag} {diameter:g} leaves no bore inside the walls and the base. Give at "
                    f"least {least:g}, or less --wall-height or --base-thickness."
                )
        lean = (top - self.diameter) / 2 / self.height
        if abs(lean) > _MOST_LEAN:
            most = math.floor(2 * _MOST_LEAN * self.height)
            raise OptionError(
                f"--top-diameter {top:g} makes the side lean by more than 25°. "
                f"Keep it within {most} mm of --diameter, or give more --height."
            )
        has_slopes = self.limits.needs_slopes and self.relief != "openwork"
        slope = _SLOPE / (1 - max(lean, 0)) if has_slopes else 0.0
        return Tube(
            "cylinder",
            self.limits,
            bore_radius=(self.diameter - shell) / 2,
            height=self.height,
            base_thickness=base,
            wall_width=wall,
            wall_height=height,
            corridor=max(2.5 * wall, 1.5, slope * height + 1),
            height_flag="--height",
            relief=self.relief,
            lean=lean,
            slope=slope,
            floor=self.floor,
        )

    def panel(self) -> Panel:
        return self.tube().panel

    def build(self, maze: Maze, solution: Solution) -> Solid:
        return self.tube().build(maze)
