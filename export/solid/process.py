"""The limits of each manufacturing process, from vendors' design guides. In mm."""

import math
from dataclasses import dataclass

from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.messages import Message, flag

BED = 220  # mm each way, on the commonest printers


@dataclass(frozen=True)
class Process:
    """A way to make a solid, and the finest features that it can make."""

    name: str
    wall: float  # the thinnest
    groove: float  # the narrowest
    relief: float  # the least height of walls
    engraving: float  # the depth of an inscription
    clearance: float  # for parts that slide
    needs_slopes: bool = False  # under walls that stand out sideways
    is_cast: bool = False
    slenderest: float = math.inf  # the depth of a groove, in widths

    @property
    def is_named(self) -> bool:
        """Whether the user chose it."""
        return self != ANY_PROCESS

    def check_wall(self, option: str, value: float, share: float = 1.0, taken: float = 0.0) -> None:
        """Refuse the value of an option if it makes a wall too thin.

        At its thinnest the wall measures `value * share - taken`.
        """
        left = value * share - taken
        if left < self.wall - 1e-9:
            thinnest = f"leaves {max(left, 0):.2g} mm at the thinnest"
            cause = Message(
                f"{flag(option)}={value:g} {thinnest}, and {self.name} needs {self.wall:g}."
            )
            raise UnfitError.because(cause, [Cure.at_least(option, (self.wall + taken) / share)])

    def check_groove(self, width: float) -> None:
        """Refuse engraved walls that are too narrow."""
        if width < self.groove:
            cause = Message(f"--wall-width={width:g} is too narrow to engrave in {self.name}.")
            raise UnfitError.because(cause, [Cure.at_least("wall_width", self.groove)])

    def check_relief(self, height: float) -> None:
        """Refuse walls that are too low to show."""
        if height < self.relief:
            cause = Message(f"--wall-height={height:g} is too low to show in {self.name}.")
            raise UnfitError.because(cause, [Cure.at_least("wall_height", self.relief)])


PROCESSES = {
    "fdm": Process(
        "FDM", wall=0.8, groove=0.4, relief=0.3, engraving=0.3, clearance=0.4, needs_slopes=True
    ),
    "resin": Process("resin", wall=0.6, groove=0.4, relief=0.3, engraving=0.3, clearance=0.3),
    "cast": Process(
        "casting",
        wall=0.8,
        groove=0.3,
        relief=0.5,
        engraving=0.5,
        clearance=0.4,
        is_cast=True,
        slenderest=0.5 / 0.3,  # its engraving's depth, in its narrowest groove
    ),
}
# With no process named, the defaults are FDM's, and only what none can make is refused.
ANY_PROCESS = Process(
    "any process", wall=0.6, groove=0.3, relief=0.3, engraving=0.3, clearance=0.4, needs_slopes=True
)


def rounded_up(mm: float) -> float:
    """Round a length up to a hundredth of a mm, unless it is over only by floating-point noise."""
    return math.ceil(mm * 100 - 1e-6) / 100


def rounded_down(mm: float) -> float:
    """Round a length down to a hundredth of a mm, as `rounded_up` rounds up."""
    return -rounded_up(-mm)
