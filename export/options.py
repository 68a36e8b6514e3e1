"""Options that drawings and solids both have."""

from dataclasses import dataclass

from mazesmith.core.cures import Cure
from mazesmith.core.options import Option, Options, excludes, kinds, option

_SMALLEST_BALL = 3.0  # mm

WIDTH = Option(kinds.LENGTH, "The width over all, instead of --cell-size.", span=(20, 300))
BALL = Option(
    kinds.LENGTH,
    "Make a closed maze for a ball or marble of this diameter.",
    label="Ball's diameter",
    span=(3, 16),
)
LID = Option(
    kinds.SWITCH,
    "Make it take a lid, and write x-lid.svg to cut that from a clear sheet.",
    label="Lid of clear sheet",
)


@dataclass(frozen=True)
class ScaleOptions(Options):
    """The size of the cells and of the walls between them."""

    cell_size: float | None = option(
        None,
        kinds.LENGTH,
        "From wall centre to wall centre.",
        excludes("width", why="{} and {} both set the size. Give only one."),
        span=(2, 20),
    )
    wall_width: float | None = option(
        None,
        kinds.LENGTH,
        "The width of the walls.",
        usual="a share of the cell size",
        span=(0.2, 4),
    )


def smaller_ball(ball: float) -> Cure:
    """Return the cure of a smaller ball, down to the smallest that is commonly sold."""
    return Cure.at_most("ball", ball, least=_SMALLEST_BALL)
