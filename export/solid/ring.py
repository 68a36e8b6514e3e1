"""A finger ring, sized by its bore."""

from dataclasses import dataclass

from mazesmith.core import kinds
from mazesmith.core.options import option
from mazesmith.export.solid import form
from mazesmith.export.solid.ring_sizes import RING_SIZE, inner_diameter
from mazesmith.export.solid.tube import Tube


@dataclass(frozen=True)
class RingOptions(form.TubeForm):
    heading = "Ring"

    ring_size: str = option(
        "US7", RING_SIZE, "US7, US7.5, EU54, UK-N, JP13, or an inner diameter such as 17.3mm."
    )
    band_width: float = option(9.0, kinds.LENGTH, "The ring's length along the finger.")
    base_thickness: float = form.base_thickness(1.0)
    wall_width: float = form.wall_width(0.8)
    wall_height: float = form.wall_height(0.8)
    cell_size: float | None = form.cell_size()

    def tube(self) -> Tube:
        return Tube(
            bore_radius=inner_diameter(self.ring_size) / 2,
            height=self.band_width,
            base_thickness=self.base_thickness,
            wall_width=self.wall_width,
            wall_height=self.wall_height,
            cell_size=self.cell_size,
            corridor=max(self.wall_width, 0.6),
            height_flag="--band-width",
        )
