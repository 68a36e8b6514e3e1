"""The options of a plate: a flat maze on a base, to trace or to roll a ball through."""

from dataclasses import dataclass
from typing import ClassVar

from mazesmith.core.errors import OptionError
from mazesmith.core.options import kinds, needs, option, shared
from mazesmith.export.geometry.balls import least_wall_height
from mazesmith.export.options import BALL, LID, WIDTH
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.process import rounded_up

# In diameters of the ball.
CUP_DEPTH, POCKET_DEPTH = 0.3, 0.08

SKIRT, LID_RIM, LID_PLAY = 0.6, 1.6, 0.2  # mm


@dataclass(frozen=True)
class PlateOptions(form.Form):
    heading = "Plate"
    summary = "Make a flat maze as a solid, or a ball maze."
    examples = (
        "--layout polar --rings 5 --ball 6 --lid --verify -o plate.stl",
        "--maze maze.json --multi-material black,gold --solution -o plate.3mf",
    )
    main_options = ("layout", "grid", "rings", "outline", "text", "mask", "ball", "lid")
    wraps = False
    usually: ClassVar = {
        "base_thickness": "1.6, and the depth of the goal's cup",
        "wall_width": "1.2, or more for a large ball",
        "wall_height": "3, or to suit the ball",
    }

    width: float | None = shared(None, WIDTH)
    ball: float | None = shared(None, BALL)
    lid: bool = shared(False, LID)
    lid_thickness: float | None = option(
        None, kinds.LENGTH, "Of that sheet.", needs("lid"), usual="2"
    )
    wall_height: float | None = shared(None, form.WALL_HEIGHT)
    verify: bool = shared(False, form.VERIFY)

    def __post_init__(self) -> None:
        self.limits.check_wall("wall_width", self.wall)
        self.limits.check_wall("base_thickness", self.base, taken=CUP_DEPTH * (self.ball or 0))
        self.limits.check_relief(self.height)
        if self.ball and self.height < (least := least_wall_height(self.ball, self.lid)) - 1e-9:
            why = "the lid would press on it" if self.lid else "it would hop over them"
            raise OptionError.about(
                f"--wall-height={self.height:g} is too low for this ball: {why}. Give "
                f"{rounded_up(least):g} or more."
            )

    @property
    def ball_room(self) -> form.BallRoom | None:
        if not (self.ball and self.width):
            return None
        return form.BallRoom(self.width - self.edge, self.wall, self.ball)

    @property
    def edge(self) -> float:
        """How much wider the plate is than its layout."""
        return self.wall + 2 * SKIRT + 2 * (LID_PLAY + LID_RIM) * self.lid

    @property
    def wall(self) -> float:
        return self.wall_width or max(1.2, round(0.12 * (self.ball or 0), 1))

    @property
    def base(self) -> float:
        return self.base_thickness or round(1.6 + CUP_DEPTH * (self.ball or 0), 1)

    @property
    def height(self) -> float:
        if self.wall_height or not self.ball:
            return self.wall_height or 3.0
        return round(self.ball + 0.6 if self.lid else max(0.8 * self.ball, 1), 1)
