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

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import option
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.panel import HeightOption, Panel

# A groove's half width at the surface and at its floor, and its depth. Its floor lies lower than
# its mouth, so that its ceiling is steep enough to print.
MOUTH, FLOOR, DEPTH = 1.9, 0.95, 1.6
DROP = 1.04 * DEPTH - (MOUTH - FLOOR)
CLICK = 0.2  # by which the ridge stands in the nub's way
END = 1.6  # the thickness of the bottom, and of the sleeve's top

_CLEARANCES = (0.15, 0.6)
_TRIAL_HEIGHT = 19.0
_TOP_BORDER = 0.8
_GRIP_SHARE = 0.15  # of the height


@dataclass(frozen=True)
class BoxOptions(form.Form):
    heading = "Box"

    inner_diameter: float = option(30.0, kinds.LENGTH, "Of the space inside.")
    inner_height: float = option(50.0, kinds.LENGTH, "Of the space inside.")
    nubs: int = option(2, kinds.whole(1, 3), "The maze goes round this many times.")
    clearance: float | None = option(
        None, kinds.LENGTH, "The gap between the parts. Default: 0.4, or 0.3 in resin."
    )
    assembled: bool = option(
        False, kinds.SWITCH, "Shut the box, instead of laying it out to print."
    )
    fit_test: bool = option(False, kinds.SWITCH, "Make a short open piece, to try the clearance.")
    base_thickness: float | None = form.base_thickness("1.2")
    wall_width: float | None = form.wall_width("0.9 between grooves")
    verify: bool = form.verify("the sleeve comes off by the solution, and in no other way")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.limits.check_wall("--base-thickness", self.base)
        self.limits.check_wall("--wall-width", self.land)
        if not _CLEARANCES[0] <= self.gap <= _CLEARANCES[1]:
            raise OptionError(
                f"With --clearance {self.gap:g} the sleeve would bind or its nubs slip. "
                "Give from {} to {}.".format(*_CLEARANCES)
            )
        if (short := 2 * self.pitch - self._maze_height) > 0:
            raise OptionError(
                f"--inner-height {self.inner_height:g} leaves no room for a maze. "
                f"Give {math.ceil(self.inner_height + short) + 1} or more."
            )
        if (short := 4 * self.pitch * self.nubs / math.tau - self.radius) > 0:
            raise OptionError(
                f"--inner-diameter {self.inner_diameter:g} leaves no room for a maze. Give "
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
        """Of the container, over the walls."""
        return self.inner_diameter / 2 + self.base + DEPTH

    @property
    def height(self) -> float:
        """Of the container."""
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
        taller = HeightOption("--inner-height", self.inner_height, 1 - _GRIP_SHARE)
        return Panel(width, self._maze_height, self.land, groove, groove, taller)

    def build(self, maze: Maze, solution: Solution) -> Solid:
        from mazesmith.export.solid.forms.box.mesh import box_solid

        form.refuse_tunnels(maze)
        if solution.moves is None:
            raise OptionError("That maze has no way through, so the box would never open.")
        layout, scale = maze.layout, self.panel().scale_for(maze.layout)
        if self.fit_test and layout.narrowest(scale) < self.pitch - 0.01:
            raise OptionError(
                "A --fit-test is too short for these cells. Make it with --layout square and "
                "cells of the default size: the fit is the same."
            )
        self.panel().clear_width(layout, scale)
        for door, rim in zip(maze.doors, layout.rims[::-1], strict=False):
            ys = None if door is None else layout.vertices[layout.walls[door], 1]
            if ys is None or abs(ys.mean() - rim) > 0.4 or len(maze.goals) > 1:
                raise OptionError(
                    "A box's maze runs from a door in the bottom rim to one in the top rim. "
                    "Give --start bottom --goal top."
                )
        return box_solid(self, maze, solution, scale)
