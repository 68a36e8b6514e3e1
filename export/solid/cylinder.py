"""An open tube, sized by its outside."""

from dataclasses import dataclass

from mazesmith.core import kinds
from mazesmith.core.errors import OptionError
from mazesmith.core.options import option
from mazesmith.export.solid import form
from mazesmith.export.solid.tube import Tube

_SMALLEST_BORE = 2.0


@dataclass(frozen=True)
class CylinderOptions(form.TubeForm):
    heading = "Cylinder"

    diameter: float = option(60.0, kinds.LENGTH, "The diameter over the wall tops.")
    height: float = option(80.0, kinds.LENGTH, "From the bottom rim to the top rim.")
    base_thickness: float = form.base_thickness(1.6)
    wall_width: float = form.wall_width(1.2)
    wall_height: float = form.wall_height(1.2)
    cell_size: float | None = form.cell_size()

    def tube(self) -> Tube:
        shell = 2 * (self.wall_height + self.base_thickness)
        if self.diameter < shell + _SMALLEST_BORE:
            raise OptionError(
                f"--diameter {self.diameter:g} leaves no bore inside the walls and the base. Give "
                f"at least {shell + _SMALLEST_BORE:g}, or less --wall-height or --base-thickness."
            )
        return Tube(
            bore_radius=(self.diameter - shell) / 2,
            height=self.height,
            base_thickness=self.base_thickness,
            wall_width=self.wall_width,
            wall_height=self.wall_height,
            cell_size=self.cell_size,
            corridor=max(2.5 * self.wall_width, 1.5),
            height_flag="--height",
        )
