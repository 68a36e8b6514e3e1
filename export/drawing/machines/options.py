"""The options of paths for a laser, a plotter or a router."""

from dataclasses import dataclass

from mazesmith.core.messages import Message, Named
from mazesmith.core.options import Condition, Options, excludes, kinds, needs, option, shared
from mazesmith.core.options.rules import Breach, Rule
from mazesmith.export.options import BALL, LID

_USUAL_DOWEL = 3.0  # mm
_FOR_THE_EYE = (
    "wall_colour",
    "background",
    "solution_colour",
    "start_picture",
    "goal_picture",
    "ink",
    "heatmap",
    "animate",
)
_NOT_PLAIN = Condition("style", lambda values: values["style"] != "lines")
_ON_A_LASER = needs("machine=laser")


def _takes_only(machine: str, name: str, choices: tuple[str, ...]) -> Rule:
    why = f"A {machine} takes only --{name} {' or '.join(choices)}."
    is_another = Condition(name, lambda values: values[name] not in choices)
    return excludes(is_another, when=machine, why=why)


def _means_nothing(breach: Breach) -> str:
    other, machine = Named(breach.others[0].name), breach.values["machine"]
    return Message("{} means nothing to a {}. Leave it out.", other, machine)


@dataclass(frozen=True)
class MachineOptions(Options):
    heading = "Machine"
    bears_on = "paths"

    machine: str | None = option(
        None,
        kinds.choice(("laser", "plotter", "router")),
        "Make paths for this machine.",
        excludes(*_FOR_THE_EYE, why=_means_nothing),
        _takes_only("laser", "style", ("lines", "rounded", "organic")),
        _takes_only("laser", "marks", ("dots", "none")),
        _takes_only("router", "style", ("lines", "rounded", "corridors")),
        _takes_only("router", "marks", ("none",)),
        excludes(
            "wall_width",
            when="router",
            why="The router's bit sets the width of the walls. Leave out --wall-width.",
        ),
    )
    layers: bool = option(
        False,
        kinds.SWITCH,
        "Put what each pen draws on an Inkscape layer.",
        needs("machine=plotter"),
        label="A layer for each pen",
    )
    pen_width: float | None = option(
        None,
        kinds.LENGTH,
        "The width of the pen's line. Walls that are much wider take several strokes.",
        needs("machine=plotter"),
        usual="that of the walls",
        span=(0.1, 2),
    )
    kerf: float | None = option(
        None,
        kinds.GAP,
        "The width that the laser burns away.",
        _ON_A_LASER,
        usual="0",
        label="Width of the cut",
        span=(0, 0.5),
    )
    ball: float | None = shared(
        None,
        BALL,
        _ON_A_LASER,
        excludes(_NOT_PLAIN, why="A maze for a {} has plain walls. Leave out {}."),
    )
    sheet_thickness: float | None = option(
        None,
        kinds.LENGTH,
        "To count the layers of walls for a ball.",
        _ON_A_LASER,
        needs("ball"),
        usual="3",
        span=(1, 10),
    )
    lid: bool = shared(False, LID, _ON_A_LASER, needs("ball"))
    dowel: float | None = option(
        None,
        kinds.GAP,
        "The diameter of the dowels that line up the layers, and of the lid's bolts; 0 for none.",
        _ON_A_LASER,
        needs("ball"),
        usual="3",
        label="Dowels' diameter",
        span=(0, 8),
    )

    @property
    def pin(self) -> float:
        """The diameter of the dowels, or 0 if there are none."""
        if not self.ball:
            return 0.0
        return _USUAL_DOWEL if self.dowel is None else self.dowel
