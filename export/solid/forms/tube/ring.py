"""A finger ring, sized by its bore. Sizes follow the rules at en.wikipedia.org/wiki/Ring_size."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from mazesmith.core.maze import Maze, Solution
from mazesmith.core.options import Kind, excludes, kinds, needs, option, shared
from mazesmith.core.options.common import FONT
from mazesmith.core.options.kinds import MM_PER_UNIT, parse_length
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.forms.tube import spinner
from mazesmith.export.solid.forms.tube.dimensions import Tube, curves, softening
from mazesmith.export.solid.forms.tube.inscription import how_to_enlarge, letters, unrolled
from mazesmith.export.solid.forms.tube.mesh import built
from mazesmith.export.solid.materials import MATERIALS
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.printability import lettering_notes
from mazesmith.export.solid.process import rounded_up

_USUAL_MATERIALS = ("pla", "silver", "gold")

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


def _parse_shrinkage(value: object) -> float:
    number = kinds.parse_number(value.rstrip("% ") if isinstance(value, str) else value)
    if number is None or not (number == 0 or 0.2 <= number <= 25):
        raise ValueError("give a percentage from 0.2 to 25, such as 2.")
    return number


def _parse_polish(value: object) -> float:
    if (mm := parse_length(value, least=0)) > 0.5:
        raise ValueError("give at most 0.5 mm, such as 0.1.")
    return mm


_RING_SIZE = Kind("SIZE", _parse_size, examples=tuple(f"US{it / 2:g}" for it in range(6, 29)))


@dataclass(frozen=True)
class RingOptions(form.BandForm):
    heading = "Ring"
    summary = "Make a finger ring with a maze around it."
    examples = (
        "--ring-size US7 --layout hex --seed 7 -o ring.stl -o ring.svg",
        "--ring-size UK-N --profile comfort --process cast --inscription Ada -o ring.3mf",
    )
    main_options = ("ring_size", "band_width", "profile", "relief", "inscription", "layout")
    size_options = ("band_width", "band_width")
    usually: ClassVar = {
        "base_thickness": "1, or more to hold an inscription",
        "wall_width": "0.8, or 0.6 in resin",
        "wall_height": "0.8, or more under a spinner",
        "band_width": "9, or 12 for a spinner",
        "clearance": "0.3",
    }

    ring_size: str = option(
        "US7", _RING_SIZE, "US7, US7.5, EU54, UK-N, JP13, or an inner diameter such as 17.3mm."
    )
    band_width: float | None = shared(None, form.BAND_WIDTH)
    profile: str = shared("flat", form.PROFILE)
    relief: str = shared("raised", form.RELIEF)
    inscription: str | None = shared(
        None,
        form.INSCRIPTION._replace(kind=kinds.LINE),
        excludes("relief=openwork", why="Openwork has no inside to engrave. Leave out {}."),
    )
    inscription_size: float | None = option(
        None,
        kinds.LENGTH,
        "The height of the words.",
        needs("inscription"),
        usual="what fits",
        span=(1, 10),
    )
    font: Path | None = shared(None, FONT)
    wall_height: float | None = shared(None, form.WALL_HEIGHT)
    no_doors: bool = option(
        False, kinds.SWITCH, "Keep both rims whole, and mark the ends within the maze."
    )
    shrinkage: float | None = option(
        None,
        Kind("PERCENT", _parse_shrinkage, (), "float | str"),
        "What it shrinks by when cast.",
        label="Shrinkage (%)",
        span=(0, 5),
    )
    polish: float | None = option(
        None,
        Kind("MM", _parse_polish, (), "float | str"),
        "What finishing takes off each face.",
        span=(0, 0.5),
    )
    spinner: bool = option(
        False,
        kinds.SWITCH,
        "Add a loose band, whose nub travels the maze.",
        excludes(
            *("relief=engraved", "relief=openwork", "profile=domed", "profile=court"),
            why="The band of a {} runs on raised walls of one height. Leave out {}.",
        ),
        excludes(
            "outline", "mask", "text", why="A {}'s maze goes all the way round. Leave out {}."
        ),
        label="Spinning band",
    )
    clearance: float | None = shared(None, form.CLEARANCE, needs("spinner"))
    verify: bool = shared(False, form.VERIFY)

    @property
    def has_doors(self) -> bool:
        return not (self.no_doors or self.spinner)

    @property
    def gap(self) -> float:
        return self.clearance or 0.3

    @property
    def width(self) -> float:
        return self.band_width or (12.0 if self.spinner else 9.0)

    @property
    def settled(self) -> dict[str, float]:
        return self.tube().settled

    def tube(self) -> Tube:
        usual, radius, polish = self.usual, inner_diameter(self.ring_size) / 2, self.polish or 0.0
        cuts = usual.engraving * (bool(self.inscription) + self.spinner)
        base = self.base_thickness or max(1.0, usual.wall + cuts)
        flare, dome = curves(self.profile, self.width)
        widths = {
            "raised": usual.wall,
            "engraved": usual.groove + 0.2,
            "openwork": rounded_up(usual.wall * (radius + base + flare) / radius + 0.05),
        }
        wall = self.wall_width or widths[self.relief]
        height = self.wall_height or (spinner.wall_height(self.gap) if self.spinner else 0.8)
        tube = Tube(
            "ring",
            self.limits,
            bore_radius=radius - polish,
            height=self.width + 2 * polish,
            base_thickness=base + polish,
            wall_width=wall,
            wall_height=height + polish * (not self.spinner),
            corridor=max(wall, 1.0 if self.relief == "engraved" else 0.6),
            height_option="band_width",
            relief=self.relief,
            softening=softening(wall, height),
            flare=flare,
            dome=dome,
            inscription=self.inscription,
            font=self.font,
            inscription_size=self.inscription_size,
            margin=polish,
            polish=polish,
            enlargement=1 / (1 - (self.shrinkage or 0) / 100),
        )
        return spinner.with_flanges(tube, self.gap) if self.spinner else tube

    def panel(self) -> Panel:
        return self.tube().panel

    def weights(self, volume: float) -> dict[str, float]:
        """As cast, before any polishing."""
        volume /= self.tube().enlargement ** 3
        names = [self.material] if self.material else _USUAL_MATERIALS
        return {it: volume * MATERIALS[it].density / 1000 for it in names}


def ring_solid(ring: RingOptions, maze: Maze, solution: Solution) -> Solid:
    solid, roll = built(tube := ring.tube(), maze)
    if ring.spinner:
        solid = spinner.with_band(solid, roll, ring.gap, solution, ring.verify)
    sizes = {"band_width" if key == "height" else key: mm for key, mm in solid.dimensions.items()}
    if ring.shrinkage or ring.polish:
        sizes["modelled_inner_diameter"] = sizes["inner_diameter"] * tube.enlargement
        sizes["inner_diameter"], sizes["band_width"] = inner_diameter(ring.ring_size), ring.width
        sizes["diameter"] -= 2 * tube.polish * (not ring.spinner)
    if ring.inscription:
        _, top, _, bottom = (words := letters(tube)).bounds
        notes = lettering_notes(tube.process, words, how_to_enlarge(tube, words))
        solid = replace(solid, notes=(*solid.notes, *notes), inscription=unrolled(tube))
        sizes["inscription_height"] = bottom - top
    return replace(solid, dimensions=sizes, view=(34, 90) if ring.inscription else None)


def inner_diameter(size: object) -> float:
    text = str(size).strip().upper()
    if text.lower().endswith(tuple(MM_PER_UNIT)):
        diameter = parse_length(text)
        if not _DIAMETERS[0] <= diameter <= _DIAMETERS[1]:
            raise ValueError(
                "a ring's inner diameter is from {} to {} mm. ".format(*_DIAMETERS)
                + "For other tubes, make a cylinder."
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
