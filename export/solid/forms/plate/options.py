"""A flat maze on a base, to trace with a finger or to roll a ball through. Its dimensions."""

from dataclasses import dataclass

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import option
from mazesmith.export.geometry.balls import least_wall_height, shut_in
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.process import rounded_up

# In diameters of the ball.
CUP_DEPTH, POCKET_DEPTH = 0.3, 0.08

SKIRT, LID_RIM, LID_PLAY = 0.6, 1.6, 0.2  # mm


@dataclass(frozen=True)
class PlateOptions(form.Form):
    heading = "Plate"

    width: float | None = option(None, kinds.LENGTH, "The plate's width, instead of --cell-size.")
    ball: float | None = option(None, kinds.LENGTH, "Size the maze for a ball of this diameter.")
    lid: bool = option(False, kinds.SWITCH, "Add a seat for a clear sheet, and write x-lid.svg.")
    lid_thickness: float | None = option(None, kinds.LENGTH, "Of that sheet. Default: 2.")
    base_thickness: float | None = form.base_thickness("1.6, and the depth of the goal's cup")
    wall_width: float | None = form.wall_width("1.2, or more for a large ball")
    wall_height: float | None = form.wall_height("3, or to suit the ball")
    verify: bool = form.verify("the ball can roll to the goal, and nowhere else")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.width and self.cell_size:
            raise OptionError("--cell-size and --width both set the size. Give only one.")
        if self.lid_thickness and not self.lid:
            raise OptionError("--lid-thickness goes with --lid.")
        if self.verify and not self.ball:
            raise OptionError("--verify rolls a ball through the maze. Give --ball.")
        self.limits.check_wall("--wall-width", self.wall)
        self.limits.check_wall("--base-thickness", self.base, taken=CUP_DEPTH * (self.ball or 0))
        self.limits.check_relief(self.height)
        if self.ball and self.height < (least := least_wall_height(self.ball, self.lid)) - 1e-9:
            why = "the lid would press on it" if self.lid else "it would hop over them"
            raise OptionError(
                f"--wall-height {self.height:g} is too low for this ball: {why}. "
                f"Give {rounded_up(least):g} or more."
            )

    @property
    def edge(self) -> float:
        """By how much the plate is wider than its layout."""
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

    def build(self, maze: Maze, solution: Solution) -> Solid:
        from mazesmith.export.solid.forms.plate.mesh import plate_solid

        form.refuse_tunnels(maze)
        if len(maze.layout.seams):
            raise OptionError("A plate can't carry a maze that wraps. Use `mazesmith cylinder`.")
        return plate_solid(self, shut_in(maze) if self.ball or self.lid else maze)
