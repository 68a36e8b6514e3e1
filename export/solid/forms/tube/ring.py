"""A finger ring, sized by its bore."""

from dataclasses import dataclass, replace
from pathlib import Path

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import option
from mazesmith.export.drawing.options import LINE
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.forms.tube.ring_sizes import RING_SIZE, inner_diameter
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.process import rounded_up

DENSITIES = {"pla": 1.24, "silver": 10.36, "gold": 15.6}  # g/cm³


@dataclass(frozen=True)
class RingOptions(form.Form):
    heading = "Ring"

    ring_size: str = option(
        "US7", RING_SIZE, "US7, US7.5, EU54, UK-N, JP13, or an inner diameter such as 17.3mm."
    )
    band_width: float = option(9.0, kinds.LENGTH, "The ring's length along the finger.")
    profile: str = option(
        "flat",
        kinds.choice(("flat", "comfort", "domed")),
        "Comfort is curved inside, domed outside.",
    )
    relief: str = form.relief()
    inscription: str | None = option(None, LINE, "Words to engrave inside.")
    font: Path | None = option(None, kinds.FILE, "A TrueType or OpenType font for any words.")
    base_thickness: float | None = form.base_thickness("1, or more to hold an inscription")
    wall_width: float | None = form.wall_width("0.8, or 0.6 in resin")
    wall_height: float | None = form.wall_height("0.8")

    def tube(self) -> Tube:
        if self.inscription and self.relief == "openwork":
            raise OptionError("Openwork has no inside to engrave. Leave out --inscription.")
        usual, radius = self.usual, inner_diameter(self.ring_size) / 2
        base = self.base_thickness or max(
            1.0, usual.wall + usual.engraving * bool(self.inscription)
        )
        flare = min(0.035 * self.band_width, 0.35) if self.profile == "comfort" else 0.0
        widths = {
            "raised": usual.wall,
            "engraved": usual.groove + 0.2,
            "openwork": rounded_up(usual.wall * (radius + base + flare) / radius + 0.05),
        }
        wall, height = self.wall_width or widths[self.relief], self.wall_height or 0.8
        return Tube(
            "ring",
            self.limits,
            bore_radius=radius,
            height=self.band_width,
            base_thickness=base,
            wall_width=wall,
            wall_height=height,
            corridor=max(wall, 1.0 if self.relief == "engraved" else 0.6),
            height_flag="--band-width",
            relief=self.relief,
            softening=min(0.29, 0.37 * wall, 0.37 * height),
            flare=flare,
            dome=min(0.1 * self.band_width, 1.2) if self.profile == "domed" else 0.0,
            inscription=self.inscription,
            font=self.font,
        )

    def panel(self) -> Panel:
        return self.tube().panel

    def build(self, maze: Maze, solution: Solution) -> Solid:
        tube = self.tube()
        solid = tube.build(maze)
        weights = {name: solid.mesh.volume * it / 1000 for name, it in DENSITIES.items()}
        sizes = {
            "band_width" if key == "height" else key: mm for key, mm in solid.dimensions.items()
        }
        solid = replace(solid, weights=weights, dimensions=sizes)
        if not self.inscription:
            return solid
        from mazesmith.export.solid.forms.tube.inscription import letters, unrolled

        _, top, _, bottom = letters(tube).bounds
        sizes = sizes | {"inscription_height": bottom - top}
        return replace(solid, dimensions=sizes, inscription=unrolled(tube))
