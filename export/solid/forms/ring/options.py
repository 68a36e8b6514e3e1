"""A finger ring's options, and the sizes that follow from them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self

from mazesmith.core.errors import OptionError
from mazesmith.core.options import Kind, excludes, kinds, needs, option, shared
from mazesmith.core.options.common import FONT
from mazesmith.core.options.kinds import parse_length
from mazesmith.export.solid.face import Face
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.forms.ring import spinner
from mazesmith.export.solid.forms.ring.signet import Signet
from mazesmith.export.solid.forms.ring.sizes import RING_SIZE, inner_diameter
from mazesmith.export.solid.forms.tube.dimensions import (
    BORDER_OF_ENGRAVING,
    Tube,
    curves,
    engraved_depth,
    softening,
)
from mazesmith.export.solid.materials import MATERIALS
from mazesmith.export.solid.mesh.struts import LEAST_WALL_IN_WIRES
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.process import rounded_down, rounded_up

_USUAL_MATERIALS = ("pla", "silver", "gold")

# In mm.
_USUAL_WIDTH = 9.0
_WIDE_BAND = 12.0  # for a spinner, or openwork
_SIGNETS_WIDTH = 4.5  # at the back
_SLIM = 5.0  # under which raised walls leave too few rows, so that a band is engraved
_WIDEST = 22.0  # that is chosen for the user: a finger has room for no more
_USUAL_FACE = 16.0
_LARGEST_FACE = 20.0  # that is chosen for the user
_THINNEST_BASE = 1.0
_THICKEST = 2.28  # that is chosen for a band, since more rubs on the next finger
_WALL_HEIGHT = 0.8
_MOST_FLARE = 0.2
_MOST_DOME = 0.38
_FINE_GROOVE = 0.4  # of a slim band
_SHALLOW_GROOVE = 0.6  # likewise
_CLEARANCE = 0.3

_ROWS = 4  # that a band should have, if the process allows


def _parse_shrinkage(value: object) -> float:
    value = kinds.with_a_point(value)
    number = kinds.parse_number(value.rstrip("% ") if isinstance(value, str) else value)
    if number is None or not (number == 0 or 0.2 <= number <= 25):
        raise ValueError("give a percentage from 0.2 to 25, such as 2.")
    return number


def _parse_polish(value: object) -> float:
    mm = parse_length(value, least=0)
    if mm > 0.5:
        raise ValueError("give at most 0.5 mm, such as 0.1.")
    return mm


@dataclass(frozen=True)
class RingOptions(form.TubeForm):
    heading = "Ring"
    summary = "Make a finger ring with a maze around it, or a signet."
    examples = (
        "--ring-size US7 --layout hex --seed 7 -o ring.stl -o ring.svg",
        "--ring-size UK-N --profile comfort --process cast --inscription Ada -o ring.3mf",
        "--layout polar --process cast --material gold -o signet.stl -o signet.png",
    )
    main_options = (
        "ring_size",
        "band_width",
        "profile",
        "relief",
        "inscription",
        "material",
        "layout",
        "signet",
        "outline",
        "text",
    )
    has_a_small_face = True
    size_options = ("band_width", "band_width")
    usually: ClassVar = {
        "base_thickness": "1, or more to hold an inscription",
        "wall_width": "0.8, or 0.6 in resin; less if engraved, more in openwork",
        "wall_height": "0.8; less to keep it slim, more under a spinner",
        "band_width": "9; 12 for a spinner or openwork, 4.5 for a signet; more for a puzzle",
        "profile": "flat, or court for a signet",
        "relief": "raised, or engraved on a signet or a band under 5 mm",
        "inscription_size": "about 2",
        "clearance": "0.3",
    }

    ring_size: str = option(
        "US7", RING_SIZE, "US7, US7.5, EU54, UK-N, JP13, or an inner diameter such as 17.3mm."
    )
    band_width: float | None = shared(None, form.BAND_WIDTH)
    signet: bool = option(
        False,
        kinds.SWITCH,
        "Put a flat maze on a face. A round layout or a shape does so too.",
        excludes("wrap", "spinner", "relief=openwork"),
    )
    face_size: float | None = option(
        None,
        kinds.LENGTH,
        "Across a signet's face.",
        excludes("wrap", "spinner", "relief=openwork"),
        usual="16, or up to 20 for a puzzle",
        span=(10, 24),
    )
    profile: str | None = shared(None, form.PROFILE)
    relief: str | None = shared(None, form.RELIEF)
    inscription: str | None = shared(
        None,
        form.INSCRIPTION._replace(kind=kinds.LINE),
        excludes("relief=openwork", why="Openwork has no inside to engrave. Leave out {}."),
    )
    inscription_size: float | None = shared(None, form.INSCRIPTION_SIZE)
    font: Path | None = shared(None, FONT)
    wall_height: float | None = shared(None, form.WALL_HEIGHT)
    mirror: bool = shared(False, form.MIRROR)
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

    # The planner fills this in: how much of a spinner's width its maze can't have.
    beside_a_wide_band: float = 0.0

    @property
    def ground(self) -> form.Ground:
        return form.Ground.SPINNER if self.spinner else form.Ground.TUBE

    @property
    def has_doors(self) -> bool:
        # On a stepped edge, a door would stand out as a tab.
        is_stepped = not self.signet and self._has_stepped_edges
        return not (self.no_doors or self.spinner or is_stepped)

    @property
    def gap(self) -> float:
        return self.clearance or _CLEARANCE

    @property
    def is_mirrored(self) -> bool:
        return self.mirror

    @property
    def width(self) -> float:
        if self.band_width:
            return self.band_width
        if self.signet:
            return _SIGNETS_WIDTH
        return _WIDE_BAND if self.spinner or self.relief == "openwork" else _USUAL_WIDTH

    @property
    def room_options(self) -> dict[str, form.Room]:
        if self.signet:
            return {"face_size": form.Room(self.face_size or _USUAL_FACE, _LARGEST_FACE)}
        return {"band_width": form.Room(self.width, _WIDEST)}

    @property
    def settled(self) -> dict[str, float]:
        return self.signet_sizes().settled if self.signet else self.tube().settled

    @property
    def enlargement(self) -> float:
        return 1 / (1 - (self.shrinkage or 0) / 100)

    @property
    def asks_for_a_face(self) -> bool:
        return self.signet or bool(self.face_size)

    def with_finer_walls(self) -> Iterator[Self]:
        if self.relief == "openwork" and not self.wall_width:
            usual = self.tube().wall_width
            yield from (self.changed(wall_width=rounded_up(share * usual)) for share in form.FINER)

    def with_a_face(self) -> Self:
        if self.spinner or self.relief == "openwork":
            what = "--spinner" if self.spinner else "--relief=openwork"
            raise OptionError.about(
                f"{what} is for a maze that goes round the band, and this one is flat. Leave it "
                "out, or give --layout=square and no shape."
            )
        return self.changed(signet=True)

    def face(self) -> Face:
        return self.signet_sizes().face

    def signet_sizes(self) -> Signet:
        return Signet(
            self.limits,
            self.usual,
            bore_radius=inner_diameter(self.ring_size) / 2,
            face_size=self.face_size or _USUAL_FACE,
            band_width=self.width,
            profile=self.profile or "court",
            is_engraved=self.relief != "raised",
            given_wall=self.wall_width,
            given_depth=self.wall_height,
            given_base=self.base_thickness,
            has_inscription=bool(self.inscription),
            polish=self.polish or 0.0,
            enlargement=self.enlargement,
            fit=self.fit,
        )

    @property
    def _band_relief(self) -> str:
        if self.relief:
            return self.relief
        return "engraved" if self.width < _SLIM and not self.spinner else "raised"

    @property
    def _has_stepped_edges(self) -> bool:
        """Whether an engraved band is too slim for both plain borders and rows enough."""
        wall = self.wall_width or self.usual.groove + 0.2
        needed = 2 * BORDER_OF_ENGRAVING + wall + _ROWS * (wall + self.usual.wall)
        return self._band_relief == "engraved" and self.width < needed

    def _usual_wall(self, radius: float, under_the_walls: float) -> float:
        usual = self.usual
        if self._band_relief == "openwork":  # whose wires narrow towards the bore
            wire = usual.wall * (radius + under_the_walls) / radius
            return rounded_up(LEAST_WALL_IN_WIRES * wire)
        if self._band_relief == "raised":
            return usual.wall
        return _FINE_GROOVE if self._has_stepped_edges else usual.groove + 0.2

    def _usual_height(self, rest: float) -> float:
        """Return the height of walls on a band that is otherwise so thick."""
        if self.spinner:
            return spinner.wall_height(self.gap)
        height = _SHALLOW_GROOVE if self._has_stepped_edges else _WALL_HEIGHT
        if self.base_thickness:
            return height
        return max(min(height, rounded_down(_THICKEST - rest)), self.usual.relief)

    def tube(self) -> Tube:
        """Work out the band's sizes, with what polishing will take off added on."""
        usual, relief = self.usual, self._band_relief
        radius = inner_diameter(self.ring_size) / 2
        polish = self.polish or 0.0
        flare, dome = curves(self.profile or "flat", self.width, _MOST_FLARE, _MOST_DOME)
        cuts = engraved_depth(usual, bool(self.inscription), self.spinner, flare)
        base = self.base_thickness or max(_THINNEST_BASE, rounded_up(usual.wall + cuts))
        wall = self.wall_width or self._usual_wall(radius, base + flare)
        height = self.wall_height or self._usual_height(base + flare + dome)
        corridor = max(wall, 1.0 if relief == "engraved" else 0.6)
        if relief != "openwork":
            corridor = min(corridor, (self.width - wall) / _ROWS - wall)
        tube = Tube(
            "ring",
            self.limits,
            bore_radius=radius - polish,
            height=self.width + 2 * polish,
            base_thickness=base + polish,
            wall_width=wall,
            wall_height=height if self.spinner else height + polish,
            corridor=corridor,
            height_option="band_width",
            relief=relief,
            has_stepped_edges=self._has_stepped_edges,
            softening=softening(wall, height),
            flare=flare,
            dome=dome,
            inscription=self.inscription,
            font=self.font,
            inscription_size=self.inscription_size,
            margin=polish,
            polish=polish,
            enlargement=self.enlargement,
        )
        return spinner.with_flanges(tube, self.gap) if self.spinner else tube

    def panel(self) -> Panel:
        panel = self.tube().panel
        return replace(panel, height=panel.height - self.beside_a_wide_band)

    def weights(self, volume: float) -> dict[str, float]:
        """Return the weights in grams as cast, before any polishing."""
        volume /= self.enlargement**3
        names = [self.material] if self.material else _USUAL_MATERIALS
        return {name: volume * MATERIALS[name].density / 1000 for name in names}
