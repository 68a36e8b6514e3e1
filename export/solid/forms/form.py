"""What every form declares, and the options that several of them have."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple, Self

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message, Named
from mazesmith.core.options import Option, kinds, needs, option
from mazesmith.export.options import ScaleOptions
from mazesmith.export.solid.materials import MATERIALS
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.process import ANY_PROCESS, PROCESSES, Process

BAND_WIDTH = Option(
    kinds.LENGTH, "Across a ring's band, a torus's tube or a Möbius strip.", span=(4, 20)
)
DIAMETER = Option(kinds.LENGTH, "Over the wall tops. For a cube, its side.", span=(20, 150))
RELIEF = Option(
    kinds.choice(("raised", "engraved", "openwork")),
    "Walls that stand out, are cut in, or have no base.",
    label="Walls",
)
VERIFY = Option(
    kinds.SWITCH,
    "Prove on the finished mesh that the way leads through, and that the walls hold.",
    (needs("ball", "spinner", why="{} has nothing to move through the maze. Give {}."),),
    label="Test the puzzle",
)
PROFILE = Option(
    kinds.choice(("flat", "comfort", "domed", "court")),
    "Comfort is curved inside, domed outside, and court both.",
)
INSCRIPTION = Option(
    kinds.TEXT, "Words to engrave: in a ring, on a plate's back or cover, or a box's end."
)
INNER_DIAMETER = Option(kinds.LENGTH, "Of the space inside.", span=(15, 120))
CLEARANCE = Option(
    kinds.LENGTH,
    "The gap between the parts.",
    usual="0.4, or 0.3 in resin",
    label="Gap between parts",
    span=(0.1, 1),
)
ASSEMBLED = Option(
    kinds.SWITCH,
    "Put the parts together, instead of laying them out to print.",
    label="Put the parts together in the file",
)
WALL_HEIGHT = Option(kinds.LENGTH, "How far the walls stand out.", span=(0.4, 12))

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
    is_solved_blind: ClassVar[bool] = False  # so a level means nothing unless it is designed
    size_options: ClassVar[tuple[str, str]] = ("diameter", "diameter")  # across, and up
    takes_no_shape: ClassVar[str | None] = None  # its name in the refusal, if it takes no shape
    own_layouts: ClassVar[tuple[str, ...]] = ()  # that no other command has

    process: str | None = option(
        None,
        kinds.choice(PROCESSES),
        "Sets defaults and limits. The defaults are otherwise FDM's.",
        label="Made by",
    )
    material: str | None = option(
        None, kinds.choice(MATERIALS), "Gives the weight, and the look of the picture."
    )
    base_thickness: float | None = option(
        None, kinds.LENGTH, "The thickness under the walls.", needs("shape=mobius"), span=(0.5, 5)
    )

    ink: Flags | None = field(default=None, compare=False, repr=False)  # of `picture`, once read

    @property
    def picture(self) -> Path | None:
        """A file whose ink it needs."""
        return None

    @property
    def settled(self) -> dict[str, float]:
        """What its lengths come to, by option, where their defaults follow from others."""
        return {}

    @property
    def limits(self) -> Process:
        return PROCESSES[self.process] if self.process else ANY_PROCESS

    @property
    def usual(self) -> Process:
        return PROCESSES[self.process or "fdm"]

    @property
    def has_doors(self) -> bool:
        return True

    def smaller(self, size: Floats, bed: float) -> str:
        """Advice for a part of this size, which is more than the bed holds."""
        return Message("Give a smaller {}.", Named(self.size_options[bool(size[:2].max() <= bed)]))

    @property
    def hangs(self) -> bool:
        """Whether it has a loop at the top, which the doors should keep away from."""
        return False

    def weights(self, volume: float) -> dict[str, float]:
        """In grams, by material, of a mesh of so many mm³."""
        return {it: volume * MATERIALS[it].density / 1000 for it in [self.material] if it}

    @property
    def closure(self) -> Closure:
        return "band" if self.wraps else "flat"

    def usual_cells(self, is_cut: bool, has_squares: bool) -> float | None:
        """Across a flat form whose size is left open. None leaves that to its shape."""
        return None if is_cut else 12  # so many fit on a printer's bed

    @property
    def ball_room(self) -> BallRoom | None:
        """The space on a flat form, if its cells are to be fitted to a ball."""
        return None

    def crowding(self, layout: Layout, is_lettering: bool) -> float:
        """Over 1, by how much a flat form of a given width has too many cells across."""
        return 0.0

    def fitted_to(self, layout: Layout) -> Self:
        """With walls and a base that suit these cells, which were left to it to choose."""
        return self

    def further_stages(self, cell_size: float) -> list[Self]:
        """A form for each further maze that it bears, given the size of the first one's cells."""
        return []

    def panel(self) -> Panel:
        """The area available for the maze, on a form that wraps."""
        raise NotImplementedError
