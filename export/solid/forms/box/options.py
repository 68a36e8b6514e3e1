"""A puzzle box: a container with the maze cut in it, and a sleeve whose nubs must travel that.

Unrolled, with y up the container. The first move is a twist, over the click:

    top rim     ───┤ ├────────────
                │     the maze    │
                ─────────┤ ├──────
    park            ●─^───┘
    grip        ▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒
"""

import math
from dataclasses import dataclass
from typing import ClassVar

from mazesmith.core.errors import OptionError
from mazesmith.core.options import kinds, option, shared
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.panel import HeightOption, Panel

# A groove's half width at the surface and at its floor, and its depth. Its floor lies lower than
# its mouth, so that its ceiling is steep enough to print.
MOUTH, FLOOR, DEPTH = 1.9, 0.95, 1.6
DROP = 1.04 * DEPTH - (MOUTH - FLOOR)
CLICK = 0.2  # how far the ridge stands in the nub's way
END = 1.6  # the thickness of the bottom, and of the sleeve's top

_CLEARANCES = (0.15, 0.6)
_TRIAL_HEIGHT = 19.0
_TOP_BORDER = 0.8
_GRIP_SHARE = 0.15  # of the height


@dataclass(frozen=True)
class BoxOptions(form.Form):
    heading = "Box"
    summary = "Make a puzzle box, whose sleeve comes off only by way of the maze."
    examples = (
        "--inner-diameter 30 --inner-height 50 --difficulty hard -o box.stl",
        "--fit-test --clearance 0.3 --verify -o trial.stl",
    )
    main_options = ("inner_diameter", "inner_height", "nubs", "clearance", "assembled", "layout")
    takes_no_shape = "a box, whose maze must go all the way round"
    usually: ClassVar = {"base_thickness": "1.2", "wall_width": "0.9 between grooves"}

    inner_diameter: float = option(30.0, kinds.LENGTH, "Of the space inside.")
    inner_height: float = option(50.0, kinds.LENGTH, "Of the space inside.")
    nubs: int = option(2, kinds.whole(1, 3), "The maze goes round this many times.")
    clearance: float | None = option(
        None, kinds.LENGTH, "The gap between the parts.", usual="0.4, or 0.3 in resin"
    )
    assembled: bool = option(
        False, kinds.SWITCH, "Shut the box, instead of laying it out to print."
    )
    fit_test: bool = option(False, kinds.SWITCH, "Make a short open piece, to try the clearance.")
    verify: bool = shared(False, form.VERIFY)

    def __post_init__(self) -> None:
        self.limits.check_wall("base_thickness", self.base)
        self.limits.check_wall("wall_width", self.land)
        if not _CLEARANCES[0] <= self.gap <= _CLEARANCES[1]:
            raise OptionError.about(
                f"With --clearance={self.gap:g} the sleeve would bind or its nubs slip. "
                f"Give from {_CLEARANCES[0]} to {_CLEARANCES[1]}."
            )
        if (short := 2 * self.pitch - self._maze_height) > 0:
            raise OptionError.about(
                f"--inner-height={self.inner_height:g} leaves no room for a maze. Give "
                f"{math.ceil(self.inner_height + short) + 1} or more."
            )
        if (short := 4 * self.pitch * self.nubs / math.tau - self.radius) > 0:
            raise OptionError.about(
                f"--inner-diameter={self.inner_diameter:g} leaves no room for a maze. Give "
                f"{math.ceil(self.inner_diameter + 2 * short)} or more, or fewer --nubs."
            )

    @property
    def base(self) -> float:
        return self.base_thickness or 1.2

    @property
    def land(self) -> float:
        return self.wall_width or 0.9

    @property
    def gap(self) -> float:
        return self.clearance or self.usual.clearance

    @property
    def sway(self) -> float:
        """How far the sleeve can shift to draw all its nubs back at once."""
        return self.gap if self.nubs == 1 else 0.0

    @property
    def pitch(self) -> float:
        return 2 * MOUTH + self.land

    @property
    def radius(self) -> float:
        """The container's outer radius."""
        return self.inner_diameter / 2 + self.base + DEPTH

    @property
    def height(self) -> float:
        """The container's height."""
        return _TRIAL_HEIGHT + 2 * self.land if self.fit_test else END + self.inner_height

    @property
    def grip_height(self) -> float:
        return 2.5 if self.fit_test else min(max(_GRIP_SHARE * self.height, 5), 12)

    @property
    def park_height(self) -> float:
        return self.grip_height + self.gap + MOUTH + 0.8

    @property
    def maze_bottom(self) -> float:
        return self.park_height + self.pitch / 2

    @property
    def _maze_height(self) -> float:
        return self.height - _TOP_BORDER - self.maze_bottom

    def panel(self) -> Panel:
        width, groove = math.tau * self.radius / self.nubs, 2 * MOUTH
        taller = HeightOption("inner_height", self.inner_height, 1 - _GRIP_SHARE)
        return Panel(width, self._maze_height, self.land, groove, groove, taller)
