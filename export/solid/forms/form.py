"""What every form declares, and the options that several of them have."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Self

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.messages import Message, Named
from mazesmith.core.options import Option, kinds, needs, option
from mazesmith.export.options import ScaleOptions
from mazesmith.export.solid.face import Face, Fit
from mazesmith.export.solid.materials import MATERIALS
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.process import ANY_PROCESS, PROCESSES, Process

BAND_WIDTH = Option(
    kinds.LENGTH, "Across a ring's band, a torus's tube or a Möbius strip.", span=(4, 20)
)
DIAMETER = Option(kinds.LENGTH, "Over the wall tops. For a cube, its side.", span=(20, 150))
RELIEF = Option(
    kinds.choice(("raised", "engraved", "openwork")),
    "Walls that stand out, are cut in, or have no base; on a cylinder, also lit from within.",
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
    kinds.TEXT, "Words to engrave: inside, or else on the back, the underside or the end."
)
INSCRIPTION_SIZE = Option(
    kinds.LENGTH, "The height of the words.", (needs("inscription"),), span=(1, 10)
)
MIRROR = Option(
    kinds.SWITCH,
    "Reverse the maze and its words, so that their print in clay or wax reads rightly.",
    label="Mirror image",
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

FINER = (0.85, 0.7, 0.55, 0.45, 0.36)  # shares of a bold wall, to try for cells that were given

_LOOSEST = 0.6  # mm between parts that fit together


def check_clearance(gap: float, tightest: float, or_else: str) -> None:
    """Refuse a gap between parts that is too tight or too loose, and say what would happen."""
    if not tightest <= gap <= _LOOSEST:
        raise OptionError.about(
            f"With --clearance={gap:g} {or_else}. Give from {tightest} to {_LOOSEST}."
        )


class Ground(Enum):
    """What a maze is laid on. Each kind has a planner, which chooses the cells that suit it."""

    SHEET = auto()  # a drawing, which has no form
    PLATE = auto()
    BAND = auto()  # whose left side joins its right
    TUBE = auto()  # a band, or a face on it for a maze that is flat
    SPINNER = auto()  # a band, with a loose one over it that must not sink into its rows
    BOX = auto()  # bands within one another
    CLOSED = auto()  # a torus, or the six faces of a cube
    MODEL = auto()  # any mesh


class Room(NamedTuple):
    """A length of a form that gives its maze more room, in mm."""

    size: float  # as it stands
    most: float  # to which a planner may enlarge it


@dataclass(frozen=True)
class Form(ScaleOptions):
    """The options of one command that makes a solid, and the sizes that follow from them."""

    summary: ClassVar[str]  # of its command
    examples: ClassVar[tuple[str, ...]]  # for its help, without the command's name
    main_options: ClassVar[tuple[str, ...]]  # which the studio shows first
    argument: ClassVar[str | None] = None  # the option that may be typed without its flag
    # The options that make it narrower and lower, if it is too large for a printer.
    size_options: ClassVar[tuple[str, str]] = ("diameter", "diameter")

    # What it can carry. The options that ask for anything else are refused.
    wraps: ClassVar[bool] = True
    has_a_face: ClassVar[bool] = False  # for a maze that does not wrap, beside its band
    takes_a_flat_maze: ClassVar[bool] = True  # as --maze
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

    @property
    def ground(self) -> Ground:
        raise NotImplementedError

    @property
    def grows_for_difficulty(self) -> bool:
        """Whether its cells are so large that its usual size holds only an easy maze."""
        return False

    @property
    def is_mirrored(self) -> bool:
        """Whether it bears the mirror image of its maze."""
        return False

    def check(self) -> None:
        """Refuse sizes that don't go together, or that its process can't make."""

    @property
    def room_options(self) -> dict[str, Room]:
        """The options that make more room for a maze, by name."""
        return {}

    @property
    def settled(self) -> dict[str, float]:
        """What its lengths come to, by option, where their defaults follow from others."""
        return {}

    @property
    def limits(self) -> Process:
        """The process whose limits it must keep: with none named, the laxest of each."""
        return PROCESSES[self.process] if self.process else ANY_PROCESS

    @property
    def usual(self) -> Process:
        """The process that its defaults suit."""
        return PROCESSES[self.process or "fdm"]

    def smaller(self, size: Floats, bed: float) -> str:
        """Advise on a part of this size in mm, which is more than the printer holds."""
        across, up = self.size_options
        is_too_wide = size[:2].max() > bed
        return Message("Give a smaller {}.", Named(across if is_too_wide else up))

    def weights(self, volume: float) -> dict[str, float]:
        """Return the weight in grams of so many mm³, by material."""
        if not self.material:
            return {}
        return {self.material: volume * MATERIALS[self.material].density / 1000}


@dataclass(frozen=True)
class BandForm(Form):
    """A form with a maze that goes round it."""

    @property
    def ground(self) -> Ground:
        return Ground.BAND

    @property
    def has_doors(self) -> bool:
        """Whether the way runs from a door in one rim to a door in the other."""
        return True

    def panel(self) -> Panel:
        """Return the area that it has for the maze, unrolled."""
        raise NotImplementedError


@dataclass(frozen=True)
class TubeForm(BandForm):
    """A form with a band for a maze that wraps, and a face for one that is flat."""

    has_a_face = True
    # It can grow but little, so it takes wide cells, and words that don't fit become a plaque.
    has_a_small_face: ClassVar[bool] = False

    fit: Fit | None = field(default=None, kw_only=True)  # of a flat maze, once that is planned

    @property
    def ground(self) -> Ground:
        return Ground.TUBE

    @property
    def asks_for_a_face(self) -> bool:
        """Whether its own options call for a flat maze, whatever the layout."""
        raise NotImplementedError

    def with_finer_walls(self) -> Iterator[Self]:
        """Yield the form with ever finer walls, where bold ones were only its own choice."""
        raise NotImplementedError

    def with_a_face(self) -> Self:
        """Return the form as it is for a flat maze, or refuse options that don't suit one."""
        raise NotImplementedError

    def face(self) -> Face:
        """Return the room that it has for a flat maze."""
        raise NotImplementedError
