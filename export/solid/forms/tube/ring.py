"""A finger ring, sized by its bore. Sizes follow the rules at en.wikipedia.org/wiki/Ring_size."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from mazesmith.core.maze import Maze, Solution
from mazesmith.core.options import Kind, excludes, kinds, option, shared
from mazesmith.core.options.common import FONT
from mazesmith.core.options.kinds import MM_PER_UNIT, parse_length
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.forms.tube.inscription import how_to_enlarge, letters, unrolled
from mazesmith.export.solid.forms.tube.mesh import tube_solid
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.printability import lettering_notes
from mazesmith.export.solid.process import rounded_up

DENSITIES = {"pla": 1.24, "silver": 10.36, "gold": 15.6}  # g/cm³

_FORMS = "Give US7, US7.5, EU54, UK-N, UK-N.5, JP13, or an inner diameter such as 17.3mm."
_FRACTIONS = {"¼": ".25", "1/4": ".25", "½": ".5", "1/2": ".5", "¾": ".75", "3/4": ".75"}
_DIAMETERS = (8, 40)

# For each system: the smallest and largest size, the step between sizes, and the diameter.
_SYSTEMS: dict[str, tuple[float, float, float, Callable[[float], float]]] = {
    "US": (0, 16, 0.25, lambda size: 11.63 + 0.8128 * size),
    "EU": (36, 80, 0.25, lambda size: size / math.pi),
    "UK": (0, 31, 0.5, lambda letter: (37.5 + 1.25 * letter) / math.pi),
    "JP": (1, 35, 0.5, lambda size: (size + 38) / 3),
}


def _parse_size(size: object) -> str:
    inner_diameter(size)
    return str(size).strip()


_RING_SIZE = Kind("SIZE", _parse_size)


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
        "US7", _RING_SIZE, "US7, US7.5, EU54, UK-N, JP13, or an inner diameter such as 17.3mm."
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
        _, top, _, bottom = (words := letters(tube)).bounds
        notes = lettering_notes(tube.process, words, how_to_enlarge(tube, words))
        solid = replace(solid, notes=(*solid.notes, *notes))
        sizes["inscription_height"] = bottom - top
    inscription = unrolled(tube) if ring.inscription else None
    return replace(solid, weights=weights, dimensions=sizes, inscription=inscription)


def inner_diameter(size: object) -> float:
    text = str(size).strip().upper()
    if text.lower().endswith(tuple(MM_PER_UNIT)):
        diameter = parse_length(text)
        if not _DIAMETERS[0] <= diameter <= _DIAMETERS[1]:
            raise ValueError(
                "a ring's inner diameter is from {} to {} mm. ".format(*_DIAMETERS)
                + "For other tubes use `mazesmith cylinder`."
            )
        return diameter
    for fraction, decimals in _FRACTIONS.items():
        text = re.sub(rf"[ -]?{fraction}$", decimals, text)
    if match := re.fullmatch(r"UK[ _-]?([A-Z])(?:(?<=Z) ?\+? ?([0-9]))?(\.[0-9]+)?", text):
        system, number = "UK", ord(match[1]) - ord("A") + int(match[2] or 0) + float(match[3] or 0)
    elif match := re.fullmatch(r"(US|EU|JP)[ _-]?([0-9]+(?:\.[0-9]+)?)", text):
        system, number = match[1], float(match[2])
    else:
        raise ValueError(f"not a ring size with its system or unit. {_FORMS}")
    least, most, step, rule = _SYSTEMS[system]
    if not least <= number <= most or number % step:
        span = "A to Z+6" if system == "UK" else f"{least} to {most}"
        raise ValueError(
            f"{system} sizes run from {span} in steps of {step}. "
            "Or give a diameter, such as 17.3mm."
        )
    return float(rule(number))
