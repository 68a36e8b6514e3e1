"""What every form declares, and the options that several of them have."""

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from mazesmith.core.options import Option, kinds, needs, option
from mazesmith.export.options import ScaleOptions
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.process import ANY_PROCESS, PROCESSES, Process

BAND_WIDTH = Option(kinds.LENGTH, "Across a ring's band, a torus's tube or a Möbius strip.")
DIAMETER = Option(kinds.LENGTH, "Over the wall tops. For a cube, its side.")
RELIEF = Option(
    kinds.choice(("raised", "engraved", "openwork")),
    "Walls that stand out, are cut in, or have no base.",
)
VERIFY = Option(
    kinds.SWITCH,
    "Prove on the finished mesh that the ball or sleeve gets through, and only by the passages.",
    (needs("ball", why="--verify rolls a ball through the maze. Give --ball."),),
)
WALL_HEIGHT = Option(kinds.LENGTH, "How far the walls stand out.")

# How a maze's cells join up: not at all, left to right, both ways, or over six faces.
Closure = Literal["flat", "band", "torus", "cube"]


class BallRoom(NamedTuple):
    width: float  # between the middles of the outer walls
    wall_width: float
    ball: float


@dataclass(frozen=True)
class Form(ScaleOptions):
    summary: ClassVar[str]  # of its command
    examples: ClassVar[tuple[str, ...]]
    main_options: ClassVar[tuple[str, ...]]  # which the studio shows first
    argument: ClassVar[str | None] = None  # the option that may be typed without its flag
    wraps: ClassVar[bool] = True
    has_doors: ClassVar[bool] = True
    is_solved_blind: ClassVar[bool] = False  # so a level means nothing unless it is designed
    takes_no_shape: ClassVar[str | None] = None  # its name in the refusal, if it takes no shape
    takes_a_maze: ClassVar[bool] = True  # whether it accepts a maze that is already carved

    process: str | None = option(
        None, kinds.choice(PROCESSES), "Sets defaults and limits. The defaults are otherwise FDM's."
    )
    base_thickness: float | None = option(
        None, kinds.LENGTH, "The thickness under the walls.", needs("shape=mobius")
    )

    @property
    def limits(self) -> Process:
        return PROCESSES[self.process] if self.process else ANY_PROCESS

    @property
    def usual(self) -> Process:
        return PROCESSES[self.process or "fdm"]

    @property
    def closure(self) -> Closure:
        return "band" if self.wraps else "flat"

    @property
    def ball_room(self) -> BallRoom | None:
        """The space on a flat form, if its cells are to be fitted to a ball."""
        return None

    def panel(self) -> Panel:
        """The area available for the maze, on a form that wraps."""
        raise NotImplementedError
