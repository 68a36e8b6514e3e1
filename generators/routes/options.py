"""The options that have the way designed, instead of left to the algorithm."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

from mazesmith.core import limits
from mazesmith.core.options import Condition, Kind, Options, excludes, kinds, option, shared
from mazesmith.core.options.common import ENCODING, FONT, INVERT, ON_LEVELS
from mazesmith.core.options.rules import ANY_VALUE, Values
from mazesmith.core.places import NAMES, Place, parse_place

_STOPS = tuple(name for name in NAMES if name != "farthest")
_ONE_PATH = ("labyrinth", "classical")
_CHANGE_A_PATTERN: tuple[str | Condition, ...] = (
    Condition("layout", lambda values: values["layout"] != "polar"),
    ON_LEVELS,
    Condition("start", lambda values: values["start"] not in ("top", "bottom", "left", "right")),
    Condition("goal", lambda values: values["goal"] != "centre"),
    *[
        "grid",
        "spinner",
        "sectors",
        "wrap",
        "outline",
        "mask",
        "artwork",
        "shade",
        "text",
        "plaque",
        "room",
        "via",
    ],
)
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


def _has_unclassical_rings(values: Values) -> bool:
    return bool(values["rings"] != ANY_VALUE and values["rings"] % 4 != 3)


@dataclass(frozen=True)
class RouteOptions(Options):
    heading = "Route"
    route: str | None = option(
        None,
        kinds.choice(("tour", "labyrinth", "classical")),
        "Design the way: a tour of the whole shape, a labyrinth of one path, or the classical one.",
        excludes("reveal", "reveal_text", why=_ONE_WAY),
        excludes(
            "difficulty",
            _above_zero("braid"),
            _above_zero("weave"),
            when=lambda route: route in _ONE_PATH,
            why="A labyrinth from {} is one path with no choices, so leave out {}.",
        ),
        excludes(
            *_CHANGE_A_PATTERN,
            when="classical",
            why="{} classical has a form of its own, so leave out {}. --route=labyrinth takes any.",
        ),
        excludes(
            Condition("rings", _has_unclassical_rings),
            when="classical",
            why="{} classical has 3, 7, 11 or 15 circuits, and so on in fours. Give those as {}.",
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

    @property
    def is_one_path(self) -> bool:
        """Whether it asks for a labyrinth, of any kind."""
        return self.route in _ONE_PATH
