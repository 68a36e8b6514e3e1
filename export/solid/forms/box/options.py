"""A box's options, and the sizes of its parts and stages.

The parts are cups that face each other in turn. Each but the last has a grip at its closed end. A
stage is two neighbouring parts, of which one has the maze and the other the nubs.

    ┌───────────┐
    │ ┌───────┐ │   part 1, the sleeve
    │ │ ╷   ╷ │ │
    ╵ ▒ │   │ ▒ ╵   part 0, the container, with the maze outside
    ▓▓▓ └───┘ ▓▓▓   its grip
"""

import math
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import ClassVar, NamedTuple

from mazesmith.core.arrays import Flags
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.messages import Message
from mazesmith.core.options import Kind, excludes, idle_with, kinds, option, shared
from mazesmith.core.options.common import ENCODING, FONT
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.panel import HeightOption, Panel
from mazesmith.export.solid.process import rounded_up

# Lengths are in mm.
USUAL_DEPTH = 1.6  # of a groove, in a box of up to the usual diameter
END = 1.6  # the thickness of each closed end
ENGRAVING = 0.5

_TALLEST, _WIDEST = 200.0, 90.0  # of the space inside, where it is chosen for the user
_USUAL_BASE = 1.2
_USUAL_LAND = 0.9
_PLAIN_WALL = 1.6  # of a part that has no maze
_CLICKS = {"none": 0.0, "light": 0.1, "normal": 0.2, "firm": 0.3}
_FIRMEST_CLICK = 0.4
_TOP_BORDER = 0.8
_BESIDE_A_NUB = 0.8  # to the sleeve's mouth
_USUAL_DIAMETER = 30.0
_SHALLOWEST, _DEEPEST = 1.0, 4.0
_DEEPENING = 0.027  # of a groove, for each mm of diameter beyond the usual
_LEAST_HOLD = 0.55  # how far a nub must reach into its groove, with the sleeve pushed aside
# The overlap that stops a sleeve from tipping, over that for two smooth tubes. It is more, since
# the sleeve's edge sinks into grooves.
_AGAINST_TIPPING = 1.7
_GIVE = 0.2  # of the plastic
_FEWEST_ROWS = 2
_FEWEST_COLUMNS = 4  # for each nub
_GRIP_SHARE = 0.15  # of the height
_SHORTEST_GRIP = 5
_LONGEST_GRIP = 12
_TRIAL_HEIGHT = 19.0
_TRIAL_GROWTH = 7.2  # for each mm by which its grooves are deeper: two rows and the park
_TRIAL_GRIP = 2.5
_NOT_ON_A_TRIAL = excludes("fit_test", why="{} is not for a {}, which is two plain rings.")


def _parse_click(value: object) -> float:
    mm = _CLICKS.get(str(value).strip().lower(), kinds.parse_number(value))
    if mm is None or not 0 <= mm <= _FIRMEST_CLICK:
        raise ValueError(f"give {', '.join(_CLICKS)}, or from 0 to {_FIRMEST_CLICK} mm.")
    return mm


def _parse_outside(value: object) -> str | int:
    sides = kinds.parse_whole(value)
    if sides is not None and 3 <= sides <= 24:
        return sides
    name = str(value).strip().lower()
    if name in ("round", "fluted"):
        return name
    raise ValueError("give round, fluted, or a number of sides from 3 to 24.")


def _parse_depth(value: object) -> float:
    mm = kinds.parse_length(value)
    if not _SHALLOWEST <= mm <= _DEEPEST:
        raise ValueError(f"give from {_SHALLOWEST:g} to {_DEEPEST:g} mm.")
    return mm


class Groove(NamedTuple):
    """The section of a groove. All have the same shape, and so do the nubs that fit them."""

    depth: float

    @property
    def mouth(self) -> float:
        """Its half width at the surface."""
        return round(1.1875 * self.depth, 9)

    @property
    def floor(self) -> float:
        """Its half width at the floor."""
        return self.mouth / 2

    @property
    def drop(self) -> float:
        """How much lower its floor lies than its mouth, so that its ceiling can be printed."""
        return 1.04 * self.depth - (self.mouth - self.floor)


class Cup(NamedTuple):
    """One part, standing on its closed end."""

    bore: float  # a radius
    radius: float
    length: float
    whole: float  # its length with the parts that are shut within it
    grip: float  # a height
    floor: float


@dataclass(frozen=True)
class BoxOptions(form.BandForm):
    heading = "Box"
    summary = "Make a puzzle box, whose sleeve comes off only by way of the maze."
    examples = (
        "--inner-diameter 30 --inner-height 50 --difficulty hard -o box.stl",
        "--parts 3 --outside 6 --inscription Ada -o nest.3mf -o gift.pdf --key",
        "--fit-test --clearance 0.3 --verify -o trial.stl",
    )
    main_options = ("inner_diameter", "inner_height", "parts", "inside", "outside", "inscription")
    size_options = ("inner_diameter", "inner_height")
    takes_no_shape = "a box, whose maze must go all the way round"
    usually: ClassVar = {"base_thickness": "1.2", "wall_width": "0.9 between grooves"}

    inner_diameter: float = shared(_USUAL_DIAMETER, form.INNER_DIAMETER)
    inner_height: float = option(
        50.0,
        kinds.LENGTH,
        "Of the space inside.",
        idle_with("fit_test", because="that has one height"),
        span=(20, 120),
    )
    parts: int = option(
        2,
        kinds.whole(2, 5),
        "Nest this many, with a maze between each two.",
        excludes(
            "fit_test", "maze", when=lambda parts: parts != 2, why="Over 2 {} don't go with {}."
        ),
        span=(2, 5),
    )
    inside: bool = option(
        False,
        kinds.SWITCH,
        "Put the maze within the sleeve, out of sight.",
        _NOT_ON_A_TRIAL,
        label="Hide the maze",
    )
    outside: str | int | None = option(
        None,
        Kind("SHAPE", _parse_outside, (), "int | str", examples=("round", "fluted", "6", "8")),
        "The shape of the outside: round, fluted, or a number of sides.",
        usual="fluted",
    )
    inscription: str | None = shared(None, form.INSCRIPTION, _NOT_ON_A_TRIAL)
    side_text: str | None = option(
        None, kinds.TEXT, "Words round the side.", _NOT_ON_A_TRIAL, label="Words round the side"
    )
    emblem: Path | None = option(
        None, kinds.FILE, "A picture or SVG whose ink goes on the end.", _NOT_ON_A_TRIAL
    )
    font: Path | None = shared(None, FONT)
    encoding: str | None = shared(None, ENCODING)
    nubs: int = option(2, kinds.whole(1, 3), "The maze goes round this many times.", span=(1, 4))
    groove_depth: float | None = option(
        None,
        Kind("MM", _parse_depth, (), "float | str"),
        "Deeper grooves have larger nubs, and are harder to force.",
        usual="1.6, and more for an inner diameter over 30",
        span=(_SHALLOWEST, _DEEPEST),
    )
    click: float | None = option(
        None,
        Kind(
            "STRENGTH",
            _parse_click,
            (),
            "float | str",
            examples=("none", "light", "normal", "firm"),
        ),
        "How firmly it stays shut: none, light, normal, firm, or the ridge's height in mm.",
        usual="normal, which is 0.2",
        label="Stays shut",
    )
    clearance: float | None = shared(None, form.CLEARANCE)
    assembled: bool = shared(False, form.ASSEMBLED)
    fit_test: bool = option(False, kinds.SWITCH, "Make a short open piece, to try the clearance.")
    verify: bool = shared(False, form.VERIFY)

    # The planner fills these in.
    stage: int = 0  # the one whose `panel` it gives, from the innermost
    ink: Flags | None = field(default=None, compare=False, repr=False)  # the emblem's pixels

    def check(self) -> None:
        self.limits.check_wall("base_thickness", self.base)
        self.limits.check_wall("wall_width", self.land)
        form.check_clearance(self.gap, 0.15, "the sleeve would bind or its nubs slip")
        least = self.gap + self.sway + _LEAST_HOLD
        if self.groove.depth < least - 1e-9:
            cures = [Cure.at_least("groove_depth", least), Cure.at_most("clearance", self.gap)]
            raise UnfitError.because("The nubs would slip out of grooves so shallow.", cures)
        stages = [Stage(self, index) for index in range(self.parts - 1)]
        short = _FEWEST_ROWS * self.pitch - min(stage.maze_height for stage in stages)
        if short > 0:
            cause = Message(f"--inner-height={self.inner_height:g} leaves no room for a maze.")
            raise UnfitError.because(
                cause, [Cure.at_least("inner_height", self.inner_height + short)]
            )
        short = _FEWEST_COLUMNS * self.pitch * self.nubs / math.tau - stages[0].radius
        if short > 0:
            cause = Message(f"--inner-diameter={self.inner_diameter:g} leaves no room for a maze.")
            cure = Cure.at_least("inner_diameter", self.inner_diameter + 2 * short)
            raise UnfitError.because(cause, [cure])

    @property
    def room_options(self) -> dict[str, form.Room]:
        return {
            "inner_height": form.Room(self.inner_height, _TALLEST),
            "inner_diameter": form.Room(self.inner_diameter, _WIDEST),
        }

    @property
    def ground(self) -> form.Ground:
        return form.Ground.BOX

    @property
    def base(self) -> float:
        return self.base_thickness or _USUAL_BASE

    @property
    def settled(self) -> dict[str, float]:
        return {"base_thickness": self.base, "groove_depth": self.groove.depth}

    @property
    def groove(self) -> Groove:
        return Groove(self.groove_depth or self._least_depth)

    @property
    def _least_depth(self) -> float:
        return max(USUAL_DEPTH, rounded_up(self.gap + self.sway + _LEAST_HOLD))

    @property
    def deeper_grooves(self) -> list[float]:
        """The depths that a wide box would be better for, the best first, for its planner."""
        wanted = min(USUAL_DEPTH + _DEEPENING * (self.inner_diameter - _USUAL_DIAMETER), _DEEPEST)
        tenths = range(round(10 * wanted), round(10 * self._least_depth), -2)
        return [] if self.groove_depth else [depth / 10 for depth in tenths]

    @property
    def nub_from_mouth(self) -> float:
        return self.groove.mouth + _BESIDE_A_NUB

    @property
    def land(self) -> float:
        """The width of the surface that is left between two grooves."""
        return self.wall_width or _USUAL_LAND

    @property
    def gap(self) -> float:
        return self.clearance or self.usual.clearance

    @property
    def ridge(self) -> float:
        """How far the click stands in a nub's way."""
        return _CLICKS["normal"] if self.click is None else self.click

    @property
    def sway(self) -> float:
        """How far a part can shift to draw all its nubs back at once."""
        return self.gap if self.nubs == 1 else 0.0

    @property
    def pitch(self) -> float:
        """The least distance between the middles of two grooves."""
        return 2 * self.groove.mouth + self.land

    def skirt(self, radius: float) -> float:
        """Return how much further two parts overlap, so that one can't tip off a single nub.

        A sleeve that covers less than sqrt(2 * diameter * play) has room to turn over.
        """
        if self.nubs > 1:
            return 0.0
        play = 2 * self.gap + _GIVE
        covered = _AGAINST_TIPPING * math.sqrt(2 * 2 * radius * play) + 1
        in_the_top_row = self.nub_from_mouth + self.groove.mouth + _TOP_BORDER
        return round(max(covered - in_the_top_row, 0), 1)

    def has_maze(self, part: int) -> bool:
        return part > 0 if self.inside else part < self.parts - 1

    @cached_property
    def cups(self) -> list[Cup]:
        """The sizes of the parts, from the container outwards."""
        cups = [self._container()]
        for part in range(1, self.parts):
            within = cups[-1]
            bore = within.radius + self.gap
            whole = within.whole + self.gap + END
            length = whole - within.grip - self.gap
            grip = 0.0 if part == self.parts - 1 else self._grip(length)
            cups.append(Cup(bore, self._radius(part, bore), length, whole, grip, END))
        return cups

    def _container(self) -> Cup:
        bore = self.inner_diameter / 2
        radius = self._radius(0, bore)
        plain = END + self.inner_height
        if self.fit_test:
            plain = (
                _TRIAL_HEIGHT + 2 * self.land + _TRIAL_GROWTH * (self.groove.depth - USUAL_DEPTH)
            )
        skirt = self.skirt(radius)  # by which the floor rises, with the maze
        return Cup(bore, radius, skirt + plain, skirt + plain, self._grip(plain), END + skirt)

    def _radius(self, part: int, bore: float) -> float:
        radius = bore + self.base + self.groove.depth if self.has_maze(part) else bore + _PLAIN_WALL
        if self.inside and self.side_text and part == self.parts - 1:
            radius += ENGRAVING  # so that the words don't break into the grooves
        return radius

    def _grip(self, length: float) -> float:
        if self.fit_test:
            return _TRIAL_GRIP
        return min(max(_GRIP_SHARE * length, _SHORTEST_GRIP), _LONGEST_GRIP)

    def panel(self) -> Panel:
        return Stage(self, self.stage).panel


@dataclass(frozen=True)
class Stage:
    """Two neighbouring parts. Heights are from the closed end of the one that has the maze."""

    box: BoxOptions
    index: int

    @property
    def maze_part(self) -> int:
        return self.index + 1 if self.box.inside else self.index

    @property
    def nub_part(self) -> int:
        return self.index if self.box.inside else self.index + 1

    @property
    def outward(self) -> int:
        """1 if the maze faces away from the axis, and else -1."""
        return -1 if self.box.inside else 1

    @property
    def radius(self) -> float:
        """The radius of the surface in which the maze is cut."""
        cup = self.box.cups[self.maze_part]
        return cup.bore if self.box.inside else cup.radius

    @property
    def height(self) -> float:
        return self.box.cups[self.maze_part].length

    @property
    def park_height(self) -> float:
        """The height of the nubs while the box is shut."""
        box, inner = self.box, self.box.cups[self.index]
        mouth = END + inner.whole - inner.length if box.inside else inner.grip
        return mouth + box.gap + box.skirt(inner.radius) + box.nub_from_mouth

    @property
    def maze_bottom(self) -> float:
        return self.park_height + self.box.pitch / 2

    @property
    def maze_height(self) -> float:
        return round(self.height - _TOP_BORDER - self.maze_bottom, 9)

    @property
    def panel(self) -> Panel:
        box, groove = self.box, 2 * self.box.groove.mouth
        taller = HeightOption("inner_height", box.inner_height)
        width = math.tau * self.radius / box.nubs
        return Panel(width, self.maze_height, box.land, groove, groove, taller)
