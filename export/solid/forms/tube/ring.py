"""A finger ring, sized by its bore. Sizes follow the rules at en.wikipedia.org/wiki/Ring_size."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, NamedTuple

from mazesmith.core.maze import Maze, Solution
from mazesmith.core.options import Kind, excludes, kinds, needs, option, shared
from mazesmith.core.options.common import FONT
from mazesmith.core.options.kinds import MM_PER_UNIT, parse_length
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.forms.tube import spinner
from mazesmith.export.solid.forms.tube.dimensions import Tube, curves, engraved_depth, softening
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
# In mm.
_SMALLEST_BORE = 8
_LARGEST_BORE = 40
_USUAL_WIDTH = 9.0
_SPINNER_WIDTH = 12.0
_WIDEST = 22.0  # that is chosen for the user: a finger has room for no more
_THINNEST_BASE = 1.0
_WALL_HEIGHT = 0.8
_CLEARANCE = 0.3
_VIEW_OF_AN_INSCRIPTION = (34, 90)  # the elevation and turn, in degrees


class _System(NamedTuple):
    """A system of ring sizes. The UK's letters count from A as 0."""

    smallest: float
    largest: float
    step: float
    diameter: Callable[[float], float]


_SYSTEMS = {
    "US": _System(0, 16, 0.25, lambda size: 11.63 + 0.8128 * size),
    "EU": _System(36, 80, 0.25, lambda size: size / math.pi),
    "UK": _System(0, 31, 0.5, lambda letter: (37.5 + 1.25 * letter) / math.pi),
    "JP": _System(1, 35, 0.5, lambda size: (size + 38) / 3),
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
    mm = parse_length(value, least=0)
    if mm > 0.5:
        raise ValueError("give at most 0.5 mm, such as 0.1.")
    return mm


_RING_SIZE = Kind(
    "SIZE", _parse_size, examples=tuple(f"US{halves / 2:g}" for halves in range(6, 29))
)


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
        "band_width": "9, or 12 for a spinner; more if a puzzle needs it",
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
            "relief=engraved",
            "relief=openwork",
            "profile=domed",
            "profile=court",
            why="The band of a {} runs on raised walls of one height. Leave out {}.",
        ),
        excludes(
            "outline",
            "mask",
            "text",
            "plaque",
            why="A {}'s maze goes all the way round. Leave out {}.",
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
        return self.clearance or _CLEARANCE

    @property
    def width(self) -> float:
        return self.band_width or (_SPINNER_WIDTH if self.spinner else _USUAL_WIDTH)

    @property
    def room_options(self) -> dict[str, form.Room]:
        return {"band_width": form.Room(self.width, _WIDEST)}

    @property
    def settled(self) -> dict[str, float]:
        return self.tube().settled

    def tube(self) -> Tube:
        """Work out the ring's sizes, with what polishing will take off added on."""
        usual = self.usual
        radius = inner_diameter(self.ring_size) / 2
        polish = self.polish or 0.0
        cuts = engraved_depth(usual, bool(self.inscription), self.spinner)
        base = self.base_thickness or max(_THINNEST_BASE, usual.wall + cuts)
        flare, dome = curves(self.profile, self.width)
        widths = {
            "raised": usual.wall,
            "engraved": usual.groove + 0.2,
            "openwork": rounded_up(usual.wall * (radius + base + flare) / radius + 0.05),
        }
        wall = self.wall_width or widths[self.relief]
        height = self.wall_height or (
            spinner.wall_height(self.gap) if self.spinner else _WALL_HEIGHT
        )
        tube = Tube(
            "ring",
            self.limits,
            bore_radius=radius - polish,
            height=self.width + 2 * polish,
            base_thickness=base + polish,
            wall_width=wall,
            wall_height=height if self.spinner else height + polish,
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
        """Return the weights in grams as cast, before any polishing."""
        volume /= self.tube().enlargement ** 3
        names = [self.material] if self.material else _USUAL_MATERIALS
        return {name: volume * MATERIALS[name].density / 1000 for name in names}


def ring_solid(ring: RingOptions, maze: Maze, solution: Solution) -> Solid:
    tube = ring.tube()
    solid, roll = built(tube, maze)
    if ring.spinner:
        solid = spinner.with_band(solid, roll, ring.gap, solution, ring.verify)
    sizes = {"band_width" if key == "height" else key: mm for key, mm in solid.dimensions.items()}
    if ring.shrinkage or ring.polish:
        sizes["modelled_inner_diameter"] = sizes["inner_diameter"] * tube.enlargement
        # The others are those of the finished ring.
        sizes["inner_diameter"] = inner_diameter(ring.ring_size)
        sizes["band_width"] = ring.width
        if not ring.spinner:
            sizes["diameter"] -= 2 * tube.polish
    if ring.inscription:
        words = letters(tube)
        _, top, _, bottom = words.bounds
        notes = lettering_notes(tube.process, words, how_to_enlarge(tube, words))
        solid = replace(solid, notes=(*solid.notes, *notes), inscription=unrolled(tube))
        sizes["inscription_height"] = bottom - top
    return replace(
        solid, dimensions=sizes, view=_VIEW_OF_AN_INSCRIPTION if ring.inscription else solid.view
    )


def inner_diameter(size: object) -> float:
    """Convert a ring size, or a length with its unit, to a diameter in mm."""
    text = str(size).strip().upper()
    if text.lower().endswith(tuple(MM_PER_UNIT)):
        diameter = parse_length(text)
        if not _SMALLEST_BORE <= diameter <= _LARGEST_BORE:
            raise ValueError(
                f"a ring's inner diameter is from {_SMALLEST_BORE} to {_LARGEST_BORE} mm. "
                "For other tubes, make a cylinder."
            )
        return diameter
    name, number = _system_and_number(text)
    system = _SYSTEMS[name]
    if not system.smallest <= number <= system.largest or number % system.step:
        span = "A to Z+6" if name == "UK" else f"{system.smallest} to {system.largest}"
        raise ValueError(
            f"{name} sizes run from {span} in steps of {system.step}. "
            "Or give a diameter, such as 17.3mm."
        )
    return float(system.diameter(number))


def _system_and_number(text: str) -> tuple[str, float]:
    for fraction, decimals in _FRACTIONS.items():
        text = re.sub(rf"[ -]?{fraction}$", decimals, text)
    if match := re.fullmatch(r"UK[ _-]?([A-Z])(?:(?<=Z) ?\+? ?([0-9]))?(\.[0-9]+)?", text):
        letter, past_z, part = match.groups()
        return "UK", ord(letter) - ord("A") + int(past_z or 0) + float(part or 0)
    if match := re.fullmatch(r"(US|EU|JP)[ _-]?([0-9]+(?:\.[0-9]+)?)", text):
        return match[1], float(match[2])
    raise ValueError(f"not a ring size with its system or unit. {_FORMS}")
