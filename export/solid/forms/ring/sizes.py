"""Ring sizes, by the rules at en.wikipedia.org/wiki/Ring_size."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from mazesmith.core.options import Kind
from mazesmith.core.options.kinds import MM_PER_UNIT, parse_length, with_a_point

_FORMS = "Give US7, US7.5, EU54, UK-N, UK-N.5, JP13, or an inner diameter such as 17.3mm."
_FRACTIONS = {"¼": ".25", "1/4": ".25", "½": ".5", "1/2": ".5", "¾": ".75", "3/4": ".75"}
# In mm.
_SMALLEST_BORE = 8
_LARGEST_BORE = 40


class _System(NamedTuple):
    """A system of ring sizes. The UK's letters count from A as 0."""

    smallest: float
    largest: float
    step: float
    diameter: Callable[[float], float]


_SYSTEMS = {
    "US": _System(0, 16, 0.25, lambda size: 11.63 + 0.8128 * size),
    "EU": _System(36, 80, 0.25, lambda size: size / math.pi),
    "UK": _System(0, 31, 0.5, lambda letter: (37.5 + 1.25 * letter) / math.pi),
    "JP": _System(1, 35, 0.5, lambda size: (size + 38) / 3),
}


def inner_diameter(size: object) -> float:
    """Convert a ring size, or a length with its unit, to a diameter in mm."""
    text = str(size).strip().upper()
    if text.lower().endswith(tuple(MM_PER_UNIT)):
        diameter = parse_length(text)
        if not _SMALLEST_BORE <= diameter <= _LARGEST_BORE:
            raise ValueError(
                f"a ring's inner diameter is from {_SMALLEST_BORE} to {_LARGEST_BORE} mm. "
                "For other tubes, make a cylinder."
            )
        return diameter
    name, number = _system_and_number(text)
    system = _SYSTEMS[name]
    if not system.smallest <= number <= system.largest or number % system.step:
        span = "A to Z+6" if name == "UK" else f"{system.smallest} to {system.largest}"
        raise ValueError(
            f"{name} sizes run from {span} in steps of {system.step}. "
            "Or give a diameter, such as 17.3mm."
        )
    return float(system.diameter(number))


def _system_and_number(text: str) -> tuple[str, float]:
    text = str(with_a_point(text))
    for fraction, decimals in _FRACTIONS.items():
        text = re.sub(rf"[ -]?{fraction}$", decimals, text)
    if match := re.fullmatch(r"UK[ _-]?([A-Z])(?:(?<=Z) ?\+? ?([0-9]))?(\.[0-9]+)?", text):
        letter, past_z, part = match.groups()
        return "UK", ord(letter) - ord("A") + int(past_z or 0) + float(part or 0)
    if match := re.fullmatch(r"(US|EU|JP)[ _-]?([0-9]+(?:\.[0-9]+)?)", text):
        return match[1], float(match[2])
    raise ValueError(f"not a ring size with its system or unit. {_FORMS}")


def _parse_size(size: object) -> str:
    inner_diameter(size)
    return str(size).strip()


RING_SIZE = Kind(
    "SIZE", _parse_size, examples=tuple(f"US{halves / 2:g}" for halves in range(6, 29))
)
