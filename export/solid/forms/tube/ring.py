"""A finger ring, sized by its bore."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from mazesmith.core.maze import Maze, Solution
from mazesmith.core.options import excludes, kinds, option, shared
from mazesmith.core.options.common import FONT
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.forms.tube.inscription import letters, unrolled
from mazesmith.export.solid.forms.tube.mesh import tube_solid
from mazesmith.export.solid.forms.tube.ring_sizes import RING_SIZE, inner_diameter
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.process import rounded_up

DENSITIES = {"pla": 1.24, "silver": 10.36, "gold": 15.6}  # g/cm³


@dataclass(frozen=True)
class RingOptions(form.Form):
    heading = "Ring"
    summary = "Make a finger ring with a maze around it."
    examples = (
        "--ring-size US7 --layout hex --seed 7 -o ring.stl -o ring.svg",
        "--ring-size UK-N --profile comfort --process cast --inscription Ada -o ring.3mf",
    )
    main_options = ("ring_size", "band_width", "profile", "relief", "inscription", "layout")
    usually: ClassVar = {
        "base_thickness": "1, or more to hold an inscription",
        "wall_width": "0.8, or 0.6 in resin",
        "wall_height": "0.8",
    }

    ring_size: str = option(
        "US7", RING_SIZE, "US7, US7.5, EU54, UK-N, JP13, or an inner diameter such as 17.3mm."
    )
    band_width: float = shared(9.0, form.BAND_WIDTH)
    profile: str = option(
        "flat",
        kinds.choice(("flat", "comfort", "domed")),
        "Comfort is curved inside, domed outside.",
    )
    relief: str = shared("raised", form.RELIEF)
    inscription: str | None = option(
        None,
        kinds.LINE,
        "Words to engrave inside.",
        excludes("relief=openwork", why="Openwork has no inside to engrave. Leave out {}."),
    )
    font: Path | None = shared(None, FONT)
    wall_height: float | None = shared(None, form.WALL_HEIGHT)

    def tube(self) -> Tube:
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
            height_option="band_width",
            relief=self.relief,
            softening=min(0.29, 0.37 * wall, 0.37 * height),
            flare=flare,
            dome=min(0.1 * self.band_width, 1.2) if self.profile == "domed" else 0.0,
            inscription=self.inscription,
            font=self.font,
        )

    def panel(self) -> Panel:
        return self.tube().panel


def ring_solid(ring: RingOptions, maze: Maze, solution: Solution) -> Solid:
    solid = tube_solid(tube := ring.tube(), maze)
    weights = {name: solid.mesh.volume * it / 1000 for name, it in DENSITIES.items()}
    sizes = {"band_width" if key == "height" else key: mm for key, mm in solid.dimensions.items()}
    if ring.inscription:
        _, top, _, bottom = letters(tube).bounds
        sizes["inscription_height"] = bottom - top
    inscription = unrolled(tube) if ring.inscription else None
    return replace(solid, weights=weights, dimensions=sizes, inscription=inscription)
