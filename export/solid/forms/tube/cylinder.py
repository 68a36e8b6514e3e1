"""A tube, a pot or a cup, sized by its outside."""

import math
from dataclasses import dataclass
from typing import ClassVar

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import flag
from mazesmith.core.options import kinds, option, shared
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.forms.tube.mesh import tube_solid
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.process import rounded_up

_SMALLEST_BORE = 2.0
_MOST_LEAN = math.tan(math.radians(25))
_SLOPE = 1.03  # a little steeper than 45 degrees


@dataclass(frozen=True)
class CylinderOptions(form.Form):
    heading = "Cylinder"
    summary = "Make a tube, a pot or a cup with a maze around it."
    examples = (
        "--diameter 60 --height 80 --layout triangle -o tube.stl",
        "--diameter 40 --top-diameter 2in --height 40 --floor -o cup.stl -o cup.png",
    )
    main_options = ("diameter", "height", "top_diameter", "relief", "floor", "layout")
    usually: ClassVar = {
        "base_thickness": "1.6",
        "wall_width": "1.2",
        "wall_height": "1.2, or 0.8 if engraved",
    }

    diameter: float = shared(60.0, form.DIAMETER)
    top_diameter: float | None = option(None, kinds.LENGTH, "At the top, for a cup or a vase.")
    height: float = option(80.0, kinds.LENGTH, "From the bottom rim to the top rim.")
    floor: bool = option(False, kinds.SWITCH, "Close the bottom, as a pot.")
    relief: str = shared("raised", form.RELIEF)
    wall_height: float | None = shared(None, form.WALL_HEIGHT)

    def tube(self) -> Tube:
        base, wall = self.base_thickness or 1.6, self.wall_width or 1.2
        height = self.wall_height or (0.8 if self.relief == "engraved" else 1.2)
        top, shell = self.top_diameter or self.diameter, 2 * (height + base)
        for name, diameter in (("diameter", self.diameter), ("top_diameter", top)):
            if diameter < (least := rounded_up(shell + _SMALLEST_BORE)):
                raise OptionError.about(
                    f"{flag(name)}={diameter:g} leaves no bore inside the walls and the base. Give "
                    f"at least {least:g}, or less --wall-height or --base-thickness."
                )
        lean = (top - self.diameter) / 2 / self.height
        if abs(lean) > _MOST_LEAN:
            most = math.floor(2 * _MOST_LEAN * self.height)
            raise OptionError.about(
                f"--top-diameter={top:g} makes the side lean by more than 25°. Keep it within "
                f"{most} mm of --diameter, or give more --height."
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
            height_option="height",
            relief=self.relief,
            lean=lean,
            slope=slope,
            floor=self.floor,
        )

    def panel(self) -> Panel:
        return self.tube().panel


def cylinder_solid(cylinder: CylinderOptions, maze: Maze, solution: Solution) -> Solid:
    return tube_solid(cylinder.tube(), maze)
