"""The options that have the way designed, instead of left to the algorithm."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

from mazesmith.core import limits
from mazesmith.core.options import Condition, Kind, Options, excludes, kinds, option, shared
from mazesmith.core.options.common import ENCODING, FONT, INVERT
from mazesmith.core.places import NAMES, Place, parse_place

_STOPS = tuple(name for name in NAMES if name != "farthest")
_ONE_WAY = "{} and {} each decide the whole way. Give only one."


def parse_via(value: object) -> tuple[Place, ...]:
    """Parse one place, a list of places, or text with semicolons between places."""
    given = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    items: list[object] = []
    for item in given:
        if isinstance(item, str):
            items.extend(item.split(";"))
        else:
            items.append(item)
    if not items:
        raise ValueError(f"give ROW,COL or one of {', '.join(_STOPS)}.")
    if all(isinstance(item, Integral) for item in items):
        items = [items]  # (3, 4) is one place: a row and a column
    places = tuple(parse_place(item, _STOPS) for item in items)
    if len(places) > limits.STOPS:
        raise ValueError(f"give at most {limits.STOPS} places.")
    return places


def _above_zero(name: str) -> Condition:
    """Return the condition that an option is given, and is not 0."""
    return Condition(name, lambda values: values[name])


_NO_TUNNELS = excludes(_above_zero("weave"), why="Tunnels would leave holes in {}. Leave out {}.")


@dataclass(frozen=True)
class RouteOptions(Options):
    heading = "Route"
    route: str | None = option(
        None,
        kinds.choice(("tour", "labyrinth")),
        "Design the way: a tour of the whole shape, or one path with no choices.",
        excludes("reveal", "reveal_text", why=_ONE_WAY),
        excludes(
            "difficulty",
            _above_zero("braid"),
            _above_zero("weave"),
            when="labyrinth",
            why="{} labyrinth is one path with no choices, so leave out {}.",
        ),
        usual="as the algorithm leaves it",
    )
    via: tuple[Place, ...] | None = option(
        None,
        Kind("PLACE", parse_via, _STOPS, "Iterable[Any] | str", repeats=True),
        "A place that the way must pass: [LEVEL,]ROW,COL or a name. Repeat it, or put ; between.",
        label="Places to pass",
    )
    reveal: Path | None = option(
        None,
        kinds.FILE,
        "A picture, SVG or text grid that the solution draws.",
        excludes("reveal_text", why=_ONE_WAY),
        _NO_TUNNELS,
        label="Hidden picture",
    )
    reveal_text: str | None = option(
        None, kinds.TEXT, "Words that the solution spells.", _NO_TUNNELS, label="Hidden message"
    )
    font: Path | None = shared(None, FONT)
    invert: bool = shared(False, INVERT)
    encoding: str | None = shared(None, ENCODING)

    @property
    def is_designed(self) -> bool:
        """Whether any of these options asks for the way to be designed."""
        return bool(self.route or self.via or self.reveal or self.reveal_text)
