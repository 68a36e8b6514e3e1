"""A plate's options, and the sizes that follow from them."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from mazesmith.core.arrays import Floats
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message
from mazesmith.core.options import excludes, kinds, needs, option, shared
from mazesmith.core.options.common import FONT, LEVELS, ON_LEVELS, is_several
from mazesmith.export.geometry.balls import least_wall_height
from mazesmith.export.options import BALL, LID, WIDTH
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.mesh.struts import AMPLE_WALL_IN_WIRES
from mazesmith.export.solid.process import rounded_up

# In diameters of the ball.
CUP_DEPTH = 0.3  # at the goal, which holds it
POCKET_DEPTH = 0.08  # at the start, which it rolls out of
_WALL_WIDTH_FOR_A_BALL = 0.12
_WALL_HEIGHT_FOR_A_BALL = 0.8

# In mm.
_CELL_SIZE = 6.0
_WALL = 1.2
SKIRT = 0.6  # of the base, beyond the walls
LID_RIM = 1.6
LID_PLAY = 0.2
DENT = 0.72  # in the plate's side, for the catch of a printed lid
PIN = 1.5  # the radius of a tray's pins
COVER = 2.4  # the thickness of a stack's cover
_BESIDE_A_SOCKET = 1.2
_LOWEST_TRAY = 5.0
_GAP = 0.2  # round a pin
_HEIGHT = 3.0  # of raised walls
_LOW_RELIEF = 1.2  # engraved or openwork
_HEADROOM = 0.6  # over a ball


@dataclass(frozen=True)
class PlateOptions(form.Form):
    heading = "Plate"
    summary = "Make a flat maze as a solid: a pendant, a keyring, a coaster or a ball maze."
    examples = (
        "--layout polar --width 30 --process cast --hole 3 -o pendant.stl",
        "--layout polar --rings 5 --ball 6 --printed-lid --verify -o plate.stl",
        "--levels 4 --ball 6 --grid 6x6 --verify -o cube.3mf",
        "--maze maze.json --multi-material black,gold --solution -o plate.3mf",
    )
    main_options = ("layout", "grid", "rings", "outline", "text", "plaque", "width", "hole", "ball")
    wraps = False
    usual_base: ClassVar = 1.6  # mm
    usually: ClassVar = {
        "base_thickness": "1.6, and the depth of the goal's cup; less if it is small",
        "wall_width": "1.2; more for a large ball or openwork, less if it is small",
        "wall_height": "3, or to suit the ball or a small width",
    }

    width: float | None = shared(None, WIDTH)
    relief: str = shared(
        "raised",
        form.RELIEF,
        excludes(
            "ball",
            "lid",
            when=lambda relief: relief != "raised",
            why="A ball and a lid need walls on a base. Leave out {} or {}.",
        ),
    )
    hole: float | None = option(
        None,
        kinds.LENGTH,
        "Add a loop at the top, with this hole.",
        label="Hole to hang it",
        span=(2, 10),
    )
    inscription: str | None = shared(
        None,
        form.INSCRIPTION,
        excludes("relief=openwork", why="Openwork has no back to engrave. Leave out {}."),
    )
    font: Path | None = shared(None, FONT)
    mirror: bool = shared(False, form.MIRROR, excludes("artwork", "ball"))
    ball: float | None = shared(None, BALL)
    lid: bool = shared(False, LID)
    lid_thickness: float | None = option(
        None, kinds.LENGTH, "Of that sheet.", needs("lid"), usual="2", span=(1, 6)
    )
    printed_lid: bool = option(
        False,
        kinds.SWITCH,
        "Add a lid that snaps on, with slots through which the ball is seen.",
        needs("ball"),
        excludes("lid"),
    )
    levels: int | None = shared(
        None,
        LEVELS,
        needs("ball", when=is_several, why="A plate with {} is a ball puzzle. Give {}."),
        excludes(
            "lid",
            "printed_lid",
            "hole",
            when=is_several,
            why="With {} the trays have a cover. Leave out {}.",
        ),
    )
    clearance: float | None = shared(
        None,
        form.CLEARANCE._replace(usual=f"{_GAP}"),
        needs(ON_LEVELS, "maze"),
    )
    assembled: bool = shared(False, form.ASSEMBLED, needs(ON_LEVELS, "printed_lid", "maze"))
    wall_height: float | None = shared(None, form.WALL_HEIGHT)
    verify: bool = shared(False, form.VERIFY)

    def check(self) -> None:
        limits = self.limits
        if self.relief == "engraved":
            limits.check_groove(self.wall)
        else:
            limits.check_wall("wall_width", self.wall)
        limits.check_wall("base_thickness", self.base, taken=self.cut_from_base)
        limits.check_relief(self.height)
        if self.hole and not 1 <= self.hole <= 25:
            raise OptionError.about(
                "--hole={:g} is no size for a loop. Give from 1 to 25.", self.hole
            )
        form.check_clearance(self.gap, 0.05, "the pins would jam or rattle")
        if self.is_stack and self.height < self._lowest_wall - 1e-9:
            cause = Message(
                f"--wall-height={self.height:g} leaves no room for the ball and the pins."
            )
            raise UnfitError.because(cause, [Cure.at_least("wall_height", self._lowest_wall)])
        if self.ball:
            self._check_holds(self.ball)

    def _check_holds(self, ball: float) -> None:
        least = least_wall_height(ball, self.has_lid)
        if self.height < least - 1e-9:
            why = "the lid would press on it" if self.has_lid else "it would hop over them"
            cause = Message(f"--wall-height={self.height:g} is too low for this ball: {why}.")
            raise UnfitError.because(cause, [Cure.at_least("wall_height", least)])

    def usual_cell(self, layout: Layout) -> float:
        """Return the size of its cells in mm, if it has no size and no ball."""
        return max(_CELL_SIZE, (self.wall + self.least_passage) / layout.narrowest((1, 1)) + 1)

    @property
    def ground(self) -> form.Ground:
        return form.Ground.PLATE

    @property
    def has_lid(self) -> bool:
        return self.lid or self.printed_lid

    @property
    def is_stack(self) -> bool:
        return is_several(self.levels)

    @property
    def gap(self) -> float:
        return self.clearance or _GAP

    @property
    def slack(self) -> float:
        """The width that passages need besides the ball's, since a tray may shift on its pins."""
        return 2 * self.gap if self.is_stack else 0.0

    @property
    def rim(self) -> float:
        """The width of a tray's outer wall."""
        return max(2 * (PIN + self.gap + _BESIDE_A_SOCKET), self.wall + 2 * PIN)

    @property
    def _lowest_wall(self) -> float:
        return max(least_wall_height(self.ball or 0, True), _LOWEST_TRAY - self.base)

    @property
    def skirt(self) -> float:
        """How far the base stands out from the walls."""
        if self.printed_lid:  # the side must keep a wall's thickness behind a dent
            return max(SKIRT, DENT + self.usual.wall - self.wall)
        return {"raised": SKIRT, "engraved": self.usual.wall + 0.4, "openwork": 0.0}[self.relief]

    @property
    def edge(self) -> float:
        """How much wider the plate is than its layout."""
        if self.is_stack:
            return 2 * self.rim - self.wall
        edge = self.wall + 2 * self.skirt
        if self.has_lid:
            edge += 2 * (LID_PLAY + LID_RIM)
        return edge

    @property
    def usual_wall(self) -> float:
        if self.relief == "openwork":
            return round(AMPLE_WALL_IN_WIRES * self.usual.wall, 2)
        return _WALL

    @property
    def is_mirrored(self) -> bool:
        return self.mirror

    @property
    def wall(self) -> float:
        for_the_ball = round(_WALL_WIDTH_FOR_A_BALL * (self.ball or 0), 1)
        return self.wall_width or max(self.usual_wall, for_the_ball)

    @property
    def least_passage(self) -> float:
        """The narrowest passage. Between engraved lines, that is a wall of material."""
        return self.limits.wall if self.relief == "engraved" else self.limits.groove

    @property
    def cut_from_base(self) -> float:
        """How much of the base's thickness the goal's cup and an inscription take."""
        if self.is_stack:
            return 0.0
        cut = CUP_DEPTH * (self.ball or 0)
        if self.inscription:
            cut += self.usual.engraving
        return cut

    @property
    def base(self) -> float:
        return self.base_thickness or round(self.usual_base + self.cut_from_base, 1)

    @property
    def settled(self) -> dict[str, float]:
        return {"base_thickness": self.base, "wall_height": self.height}

    @property
    def height(self) -> float:
        if self.wall_height:
            return self.wall_height
        if not self.ball:
            return _HEIGHT if self.relief == "raised" else _LOW_RELIEF
        if self.is_stack:
            return rounded_up(max(self.ball + _HEADROOM, self._lowest_wall))
        if self.has_lid:
            return round(self.ball + _HEADROOM, 1)
        return round(max(_WALL_HEIGHT_FOR_A_BALL * self.ball, 1), 1)

    def smaller(self, size: Floats, bed: float) -> str:
        if self.width and "width" in self.given:
            return Message("Give a smaller --width.")
        if self.ball:
            return Message("Give a smaller --ball or fewer cells, or any --text as --plaque.")
        if self.cell_size:
            return Message("Give a smaller --cell-size.")
        return Message("Give fewer cells or letters, or the words as --plaque.")
