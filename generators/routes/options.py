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
    """One place, a list of them, or text with semicolons between them."""
    given = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    items = [part for it in given for part in (it.split(";") if isinstance(it, str) else [it])]
    if not items:
        raise ValueError(f"give ROW,COL or one of {', '.join(_STOPS)}.")
    is_one = all(isinstance(it, Integral) for it in items)  # (3, 4) is a row and a column
    places = tuple(parse_place(it, _STOPS) for it in ([items] if is_one else items))
    if len(places) > limits.STOPS:
        raise ValueError(f"give at most {limits.STOPS} places.")
    return places


def _any(name: str) -> Condition:
    return Condition(name, lambda values: values[name])


_NO_TUNNELS = excludes(_any("weave"), why="Tunnels would leave holes in {}. Leave out {}.")


@dataclass(frozen=True)
class RouteOptions(Options):
    heading = "Route"
    route: str | None = option(
        None,
        kinds.choice(("tour", "labyrinth")),
        "Design the way: a tour of the whole shape, or one path with no choices.",
        excludes("reveal", "reveal_text", why=_ONE_WAY),
        excludes(
            *("difficulty", _any("braid"), _any("weave")),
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
        return bool(self.route or self.via or self.reveal or self.reveal_text)
