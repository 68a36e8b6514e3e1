"""Ring sizes as inner diameters, by the rules at en.wikipedia.org/wiki/Ring_size."""

import math
import re
from collections.abc import Callable

from mazesmith.core.options import Kind
from mazesmith.core.options.kinds import MM_PER_UNIT, parse_length

_FORMS = "Give US7, US7.5, EU54, UK-N, UK-N.5, JP13, or an inner diameter such as 17.3mm."
_FRACTIONS = {"¼": ".25", "1/4": ".25", "½": ".5", "1/2": ".5", "¾": ".75", "3/4": ".75"}
_DIAMETERS = (8, 40)

# For each system: the smallest and largest size, the step between sizes, and the diameter.
_SYSTEMS: dict[str, tuple[float, float, float, Callable[[float], float]]] = {
    "US": (0, 16, 0.25, lambda size: 11.63 + 0.8128 * size),
    "EU": (36, 80, 0.25, lambda size: size / math.pi),
    "UK": (0, 25.5, 0.5, lambda letter: (37.5 + 1.25 * letter) / math.pi),
    "JP": (1, 35, 0.5, lambda size: (size + 38) / 3),
}


def inner_diameter(size: object) -> float:
    text = str(size).strip().upper()
    if text.lower().endswith(tuple(MM_PER_UNIT)):
        diameter = parse_length(text)
        if not _DIAMETERS[0] <= diameter <= _DIAMETERS[1]:
            raise ValueError(
                "a ring's inner diameter is from {} to {} mm. ".format(*_DIAMETERS)
                + "For other tubes use `mazesmith cylinder`."
            )
        return diameter
    for fraction, decimals in _FRACTIONS.items():
        text = re.sub(rf"[ -]?{fraction}$", decimals, text)
    if match := re.fullmatch(r"UK[ _-]?([A-Z])(\.[0-9]+)?", text):
        system, number = "UK", ord(match[1]) - ord("A") + float(match[2] or 0)
    elif match := re.fullmatch(r"(US|EU|JP)[ _-]?([0-9]+(?:\.[0-9]+)?)", text):
        system, number = match[1], float(match[2])
    else:
        raise ValueError(f"not a ring size with its system or unit. {_FORMS}")
    least, most, step, rule = _SYSTEMS[system]
    if not least <= number <= most or number % step:
        span = "A to Z" if system == "UK" else f"{least} to {most}"
        raise ValueError(
            f"{system} sizes run from {span} in steps of {step}. "
            "Or give a diameter, such as 17.3mm."
        )
    return float(rule(number))


def _parse(size: object) -> str:
    inner_diameter(size)
    return str(size).strip()


RING_SIZE = Kind("SIZE", _parse)
