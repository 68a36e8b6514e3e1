"""A cylinder's options, and the sizes that follow from them."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.messages import Message, Named, flag
from mazesmith.core.options import Condition, Kind, excludes, kinds, needs, option, shared
from mazesmith.core.options.common import FONT
from mazesmith.export.options import BALL
from mazesmith.export.solid.face import Face
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.forms.ball_tube.sizes import CUP_DEPTH, BallTube
from mazesmith.export.solid.forms.cylinder.label import face_on, with_label
from mazesmith.export.solid.forms.tube.dimensions import MARGIN_ON_CURVES, Tube, curves, softening
from mazesmith.export.solid.forms.tube.silhouette import Silhouette
from mazesmith.export.solid.mesh.struts import AMPLE_WALL_IN_WIRES
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.process import PROCESSES, rounded_down, rounded_up

# In mm.
_USUAL_DIAMETER = 60.0
_LARGEST = 210.0  # that is chosen for the user, so that it fits a printer
_MOST_FLARE = 0.35
_MOST_DOME = 1.2
_SLEEVES_GAP = 0.3
_ROLLERS_WALL = 0.8  # at its top
_ROLLERS_PASSAGE = 1.6  # at its floor
_LEAST_CORRIDOR = 1.5
_FLOOR_BESIDE_A_WEDGE = 1.0
_SMALLEST_BORE = 2.0
_LEAST_LEDGE = 1.0  # round a hole in the floor

# Leans are in mm outward for each mm up.
_MOST_LEAN = math.tan(math.radians(25))
_MOST_CURVED_LEAN = math.tan(math.radians(40))
_MOST_LEAN_FOR_WEDGES = 0.3  # beyond which a vase's walls are lowered instead
_LEAN_OF_A_DOME = 4.4  # at its rim, times its rise over its height: a parabola's 4, and a tenth
_UNSURE_LEAN = 0.1  # allows for a foot whose diameter is not yet known
_SLOPE = 1.03  # a little steeper than 45 degrees
_DRAFT = 0.35  # the taper of a roller's walls where no slope is needed, so that clay lets go

_CORRIDOR_OF_A_BANGLE = 1.5  # widths of a wall, at most

_CURVED = Condition("profile", lambda values: values["profile"] != "flat")
_THICK_ALREADY = Condition("base_thickness", lambda values: values["diameter"])
_NOT_RAISED = Condition("relief", lambda values: values["relief"] != "raised")
_TWO_DIAMETERS = Condition("inner_diameter", lambda values: values["diameter"])


class _Usual(NamedTuple):
    """The usual sizes of a kind of relief, in mm."""

    base: float
    wall_width: float
    wall_height: float
    corridor: float  # in widths of a wall


_RELIEFS = {
    "raised": _Usual(1.6, 1.2, 1.2, corridor=2.5),
    "engraved": _Usual(1.6, 1.2, 0.8, corridor=2.5),
    # A wire is a little wider than the thinnest wall, since it narrows towards the bore.
    "openwork": _Usual(1.6, round(AMPLE_WALL_IN_WIRES * PROCESSES["fdm"].wall + 0.2, 1), 1.2, 1.5),
    # The skin is two perimeters of a 0.4 mm nozzle.
    "translucent": _Usual(0.85, 1.0, 1.8, corridor=3.0),
}


def _parse_silhouette(value: object) -> tuple[float, ...]:
    if isinstance(value, str):
        value = re.split(r"\s*[,;]\s*|\s+(?=\d)", value.strip(" ()[]"))
    diameters = list(value) if isinstance(value, Iterable) else []
    if not 2 <= len(diameters) <= 50:
        raise ValueError("give from 2 to 50 diameters, such as 50,80,70,40,55.")
    return tuple(map(kinds.parse_length, diameters))


@dataclass(frozen=True)
class CylinderOptions(form.TubeForm):
    heading = "Cylinder"
    summary = "Make a tube, a pot, a vase or a bangle with a maze on it."
    examples = (
        "--diameter 60 --height 80 --layout triangle -o tube.stl",
        "--diameter 40 --top-diameter 2in --height 40 --floor -o cup.stl -o cup.png",
        "--silhouette 34,50,44,30 --height 60 --floor -o vase.stl",
        "--inner-diameter 65 --height 16 --profile court -o bangle.stl",
        "--diameter 80 --height 95 --floor --text EMMA -o pot.stl",
        "--diameter 110 --height 140 --relief translucent -o shade.stl -o shade.png",
        "--ball 6 --difficulty hard --verify -o toy.3mf",
    )
    main_options = (
        "diameter",
        "height",
        "top_diameter",
        "relief",
        "floor",
        "floor_hole",
        "layout",
        "outline",
        "text",
        "plaque",
        "ball",
    )
    size_options = ("diameter", "height")
    usually: ClassVar = {
        "diameter": "60",
        "base_thickness": "1.6, or 0.85 if translucent",
        "wall_width": "1.2; less in a fine label, more in openwork",
        "wall_height": "1.2; 0.8 if engraved, 1.8 if translucent",
        "inscription_size": "2 or more inside, and what fits underneath",
    }

    diameter: float | None = shared(None, form.DIAMETER)
    inner_diameter: float | None = shared(
        None,
        form.INNER_DIAMETER,
        excludes(_THICK_ALREADY, why="With {} and --diameter, {} is settled. Leave one out."),
    )
    top_diameter: float | None = option(
        None, kinds.LENGTH, "At the top, for a cup.", span=(20, 150)
    )
    silhouette: tuple[float, ...] | None = option(
        None,
        Kind("MM,MM,...", _parse_silhouette, (), "Sequence[float | str] | str"),
        "Diameters at even steps from foot to rim, for a curved vase or lampshade.",
        excludes(
            "diameter",
            "inner_diameter",
            "top_diameter",
            _CURVED,
            why="{} gives the whole shape. Leave out {}.",
        ),
        label="Diameters from foot to rim",
    )
    height: float = option(
        80.0, kinds.LENGTH, "From the bottom rim to the top rim.", span=(10, 200)
    )
    profile: str = shared("flat", form.PROFILE)
    floor: bool = option(False, kinds.SWITCH, "Close the bottom, as a pot.", label="Closed bottom")
    floor_hole: float | None = option(
        None,
        kinds.LENGTH,
        "Give it a floor with a hole of this diameter, for a drain or a lamp.",
        span=(2, 50),
    )
    relief: str = shared("raised", form.RELIEF._replace(kind=kinds.choice(_RELIEFS)))
    wall_height: float | None = shared(None, form.WALL_HEIGHT)
    repeat: int | None = option(
        None,
        kinds.whole(1, 24),
        "Stand so many copies of a flat maze round it.",
        excludes("wrap"),
        label="Copies of the shape",
        span=(1, 8),
    )
    mirror: bool = shared(False, form.MIRROR)
    inscription: str | None = shared(None, form.INSCRIPTION)
    inscription_size: float | None = shared(None, form.INSCRIPTION_SIZE)
    font: Path | None = shared(None, FONT)
    ball: float | None = shared(
        None,
        BALL,
        excludes(
            *("top_diameter", "silhouette", _CURVED, _NOT_RAISED, "wall_height", "mirror"),
            *("repeat", "outline", "mask", "text", "plaque", "room", "route=classical"),
            why="A {} runs in raised walls all round a straight core. Leave out {}.",
        ),
        excludes(_TWO_DIAMETERS, why="A {} settles the thickness. Leave out {} or --diameter."),
    )
    clearance: float | None = shared(
        None, form.CLEARANCE._replace(usual=f"{_SLEEVES_GAP}"), needs("ball")
    )
    assembled: bool = shared(False, form.ASSEMBLED, needs("ball"))
    verify: bool = shared(False, form.VERIFY)

    @property
    def toy(self) -> BallTube | None:
        return BallTube(self.ball, self.clearance or _SLEEVES_GAP) if self.ball else None

    def check(self) -> None:
        if self.clearance:
            form.check_clearance(self.clearance, 0.15, "the sleeve would bind or rattle")
        if self.inscription and not self._has_floor and self.relief in ("openwork", "translucent"):
            raise OptionError.about(
                "With --relief={} the side is too thin for an --inscription. Add --floor, to have "
                "it underneath.",
                self.relief,
            )

    @property
    def grows_for_difficulty(self) -> bool:
        return bool(self.ball)

    @property
    def is_mirrored(self) -> bool:
        return self.mirror

    @property
    def asks_for_a_face(self) -> bool:
        return bool(self.repeat)

    def with_finer_walls(self) -> Iterator[Self]:
        tube = self.tube()
        for share in form.FINER:
            if tube.taper and not self.wall_height:
                yield self.changed(wall_height=rounded_up(share * tube.wall_height))
            elif self.relief == "openwork" and not self.wall_width:
                yield self.changed(wall_width=rounded_up(share * tube.wall_width))

    def with_a_face(self) -> Self:
        if self.ball:
            raise OptionError.about(
                "A --ball needs a maze that goes all round. Give --layout=square."
            )
        return self

    def face(self) -> Face:
        return face_on(self._plain_tube(), self.usual, bool(self.wall_width))

    @property
    def _has_floor(self) -> bool:
        return self.floor or bool(self.floor_hole)

    @property
    def _is_a_roller(self) -> bool:
        is_thick = self.inner_diameter and self.diameter and not self._has_floor
        return self.mirror or bool(is_thick and self.profile == "flat")

    @property
    def settled(self) -> dict[str, float]:
        return self.tube().settled

    @property
    def room_options(self) -> dict[str, form.Room]:
        rooms = {"height": form.Room(self.height, _LARGEST)}
        if self.inner_diameter:
            rooms["inner_diameter"] = form.Room(self.inner_diameter, _LARGEST)
        elif not self.silhouette:
            rooms["diameter"] = form.Room(self.diameter or _USUAL_DIAMETER, _LARGEST)
        return rooms

    def tube(self) -> Tube:
        """Work out the cylinder's sizes."""
        if self.toy:
            return self._core(self.toy)
        if self.fit:
            return with_label(self._plain_tube(), self.fit, self.usual, bool(self.wall_width))
        return self._plain_tube()

    def _core(self, toy: BallTube) -> Tube:
        """Work out the sizes of the core of a ball maze. The diameter is that of its sleeve."""
        base, bore = self._base_and_bore(toy.depth + toy.sleeve, toy.base)
        self.limits.check_wall("base_thickness", base, taken=CUP_DEPTH * toy.ball)
        return Tube(
            "core",
            self.limits,
            bore_radius=bore / 2,
            height=self.height,
            base_thickness=base,
            wall_width=self.wall_width or toy.wall_width,
            wall_height=toy.wall_height,
            corridor=toy.passage,
            height_option="height",
            slope=_SLOPE,
            has_marks=False,
            floor=self._has_floor,
            floor_hole=self.floor_hole or 0.0,
            inscription=self.inscription,
            font=self.font,
            inscription_size=self.inscription_size,
            margin=toy.margin,
            least_passage=toy.passage,
        )

    def _plain_tube(self) -> Tube:
        """Work out the sizes that it has under a maze that goes all round."""
        usual = _RELIEFS[self.relief]
        has_a_rollers_walls = self._is_a_roller and self.relief != "openwork"
        is_tapered = has_a_rollers_walls or self.relief == "translucent"
        wall = self.wall_width or (_ROLLERS_WALL if has_a_rollers_walls else usual.wall_width)
        height = self.wall_height or usual.wall_height
        flare, dome = curves(self.profile, self.height, _MOST_FLARE, _MOST_DOME)
        silhouette = self._silhouette()
        base, bore = self._base_and_bore(height + flare + dome, self._usual_base(silhouette))
        lean = self._lean(foot=bore + 2 * (base + height + flare + dome))
        slope = self._slope(lean, dome, silhouette)
        slope *= 1 + dome / (base + height)  # a dome also heightens the walls
        is_worn = self.profile != "flat"
        in_walls = min(usual.corridor, _CORRIDOR_OF_A_BANGLE) if is_worn else usual.corridor
        corridor = max(wall * in_walls, slope * height + _FLOOR_BESIDE_A_WEDGE)
        if has_a_rollers_walls:
            corridor = _ROLLERS_PASSAGE
        return Tube(
            "cylinder",
            self.limits,
            bore_radius=bore / 2,
            height=self.height,
            base_thickness=base,
            wall_width=wall,
            wall_height=height,
            corridor=max(corridor, _LEAST_CORRIDOR),
            height_option="height",
            relief=self.relief,
            lean=lean,
            slope=slope,
            taper=max(slope, _DRAFT) if is_tapered else 0.0,
            copies=self.repeat or 1,
            floor=self._has_floor,
            softening=softening(wall, height) if is_worn else 0.0,
            inscription=self.inscription,
            font=self.font,
            inscription_size=self.inscription_size,
            flare=flare,
            dome=dome,
            silhouette=silhouette,
            floor_hole=self._floor_hole(bore),
        )

    def _lean(self, foot: float) -> float:
        """Return how far the side leans out, from a foot of this diameter. Refuse too much."""
        lean = ((self.top_diameter or foot) - foot) / 2 / self.height
        if abs(lean) <= _MOST_LEAN:
            return lean
        most = math.floor(2 * _MOST_LEAN * self.height)
        nearer = Cure.at_most("top_diameter", foot + most)
        if lean < 0:
            nearer = Cure.at_least("top_diameter", foot - most)
        taller = Cure.at_least("height", self.height * abs(lean) / _MOST_LEAN)
        cause = f"--top-diameter={self.top_diameter:g} makes the side lean by more than 25°."
        raise UnfitError.because(Message(cause), [nearer, taller])

    def _floor_hole(self, bore: float) -> float:
        """Return the diameter of the hole in the floor, or 0. Refuse one that leaves no ledge."""
        hole = self.floor_hole or 0.0
        most = rounded_down(bore - 2 * _LEAST_LEDGE)
        if hole > most:
            cause = Message(f"--floor-hole={hole:g} leaves no floor.")
            raise UnfitError.because(cause, [Cure.at_most("floor_hole", max(most, 0.1))])
        return hole

    def _slope(self, lean: float, dome: float, silhouette: Silhouette | None) -> float:
        """Return the slope of the wedges under the walls. A side that leans out needs more."""
        if not self.limits.needs_slopes or self.relief == "openwork":
            return 0.0
        if silhouette:
            steepest = float(silhouette.leans.max().clip(0, _MOST_LEAN_FOR_WEDGES))
            outward = 1 - (1 - steepest) * _SLOPE / MARGIN_ON_CURVES
        else:
            outward = max(lean, 0) + _LEAN_OF_A_DOME * dome / self.height
        return _SLOPE / (1 - outward)

    def _usual_base(self, silhouette: Silhouette | None) -> float:
        """Return the usual base, or more where a leaning side would leave it too thin."""
        lean = 0.0
        if silhouette:
            lean = float(np.abs(silhouette.leans).max())
        elif self.top_diameter:
            foot = self.diameter or self.inner_diameter or _USUAL_DIAMETER
            lean = min(abs(self.top_diameter - foot) / 2 / self.height + _UNSURE_LEAN, _MOST_LEAN)
        return max(_RELIEFS[self.relief].base, rounded_up(self.usual.wall * math.hypot(1, lean)))

    def _base_and_bore(self, relief: float, usual_base: float) -> tuple[float, float]:
        """Return the base's thickness and the bore's diameter at the foot, under this relief."""
        base = self.base_thickness or usual_base
        if self.inner_diameter and self.diameter:
            base = (self.diameter - self.inner_diameter) / 2 - relief
            if base < self.limits.wall:
                least = rounded_up(self.inner_diameter + 2 * (relief + self.limits.wall))
                cure = Cure.at_least("diameter", least)
                raise UnfitError.because("That leaves no base under the walls.", [cure])
        shell = 2 * (relief + base)
        if self.silhouette:
            foot = self.silhouette[0]
            _check_bore("silhouette", min(self.silhouette), shell)
        else:
            foot = self.diameter or _USUAL_DIAMETER
            if self.inner_diameter:
                foot = self.inner_diameter + shell
            _check_bore("diameter", foot, shell)
        if self.top_diameter:
            _check_bore("top_diameter", self.top_diameter, shell)
        return base, foot - shell

    def _silhouette(self) -> Silhouette | None:
        if not self.silhouette:
            return None
        curve = Silhouette(self.silhouette, self.height)
        excess = np.abs(curve.leans).max() / _MOST_CURVED_LEAN
        if excess > 1:
            cause = Message("That --silhouette leans by more than 40°, which would need supports.")
            raise UnfitError.because(cause, [Cure.at_least("height", 1.01 * excess * self.height)])
        return curve

    def smaller(self, size: Floats, bed: float) -> str:
        widening = ("silhouette", "top_diameter", "inner_diameter")
        given = [name for name in widening if getattr(self, name)]
        if given and size[:2].max() > bed:
            return Message("Give a smaller {}.", Named(given[0]))
        return super().smaller(size, bed)

    def panel(self) -> Panel:
        return self.tube().panel


def _check_bore(name: str, diameter: float, shell: float) -> None:
    least = rounded_up(shell + _SMALLEST_BORE)
    if diameter < least - 0.01:
        cause = Message(f"{flag(name)}={diameter:g} leaves no bore inside the walls and the base.")
        if name == "silhouette":
            raise OptionError.about("{} Make its narrowest part wider.", cause)
        raise UnfitError.because(cause, [Cure.at_least(name, least)])
