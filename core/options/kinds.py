"""The sorts of value that options take: names, counts, lengths, grids and files."""

import math
import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import islice
from numbers import Integral, Real
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.core import limits
from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.messages import Named

MM_PER_UNIT = {"mm": 1.0, "cm": 10.0, "in": 25.4, "pt": 25.4 / 72}


class Kind(NamedTuple):
    """A sort of value. `parse` takes text or a Python value, and raises ValueError with advice."""

    metavar: str
    parse: Callable[[Any], Any]
    choices: Iterable[str] = ()
    annotation: str = "str"  # what a keyword of this kind takes
    repeats: bool = False  # its flag may be given again, and its value is a list
    examples: tuple[str, ...] = ()  # common values, which the studio lists

    @property
    def is_file(self) -> bool:
        return self.metavar == "FILE"


def parse_option(name: str, kind: Kind, value: object) -> Any:
    try:
        return kind.parse(value)
    except ValueError as error:
        if kind.repeats and isinstance(value, list):
            value = "; ".join(map(str, value))
        shown = str(value) if len(str(value)) < 60 else f"{value!s:.57}..."
        raise OptionError.about("{}: {}", Named(name, shown), error.args[0]) from None


def parse_name(value: object, names: Collection[str], aliases: Mapping[str, str] = {}) -> str:
    name = re.sub(r"[ _]", "-", str(value).strip().lower())
    name = aliases.get(name, name)
    if name not in names and "," in name and not re.search(r"\d", name):
        raise ValueError(f"give only one name, from {', '.join(names)}.")
    if name not in names:
        raise ValueError(f"unknown name. {suggest(name, names)}Choose from {', '.join(names)}.")
    return name


def choice(names: Collection[str]) -> Kind:
    """One of `names`, which may be a table that grows later."""
    return Kind("NAME", lambda value: parse_name(value, names), names)


def parse_whole(value: object) -> int | None:
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,40}\s*", value):
        return int(value)
    return None


def whole(least: int, most: int | None = None) -> Kind:
    def parse(value: object) -> int:
        number = parse_whole(value)
        if number is None or number < least or (most is not None and number > most):
            span = f"{least} or more" if most is None else f"from {least} to {most:,}"
            raise ValueError(f"give a whole number, {span}.")
        return number

    return Kind("N", parse, (), "SupportsIndex | str")


def parse_number(value: object) -> float | None:
    """A finite number, from text or from Python."""
    if isinstance(value, bool) or not isinstance(value, str | Real):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def parse_length(value: object, least: float = limits.SHORTEST_MM) -> float:
    """Millimetres, from a number or from text with an optional unit."""
    factor = 1.0
    if isinstance(value, str) and (unit := value.strip().lower()[-2:]) in MM_PER_UNIT:
        value, factor = value.strip()[:-2], MM_PER_UNIT[unit]
    number = parse_number(value)
    if number is None:
        raise ValueError("not a length. Give mm, such as 2.5, or add a unit: cm, in or pt.")
    if not least <= number * factor <= limits.LONGEST_MM:
        raise ValueError(f"give a length from {least} to {limits.LONGEST_MM:,} mm.")
    return number * factor


def parse_wholes(value: Any, separators: str) -> tuple[int, ...]:
    """Whole numbers, from a sequence or from text with one of the separators; or else none."""
    if isinstance(value, str):
        value = re.split(f"[{separators}]", value.strip(" ()[]"))
    try:
        numbers = [parse_whole(it) for it in islice(value, 4)]
    except TypeError:
        return ()
    return () if None in numbers else tuple(it or 0 for it in numbers)


def parse_pair(value: Any, separators: str) -> tuple[int, int] | None:
    numbers = parse_wholes(value, separators)
    return (numbers[0], numbers[1]) if len(numbers) == 2 else None


def _parse_grid(value: object) -> tuple[int, int]:
    grid = parse_pair(value, "xX\N{MULTIPLICATION SIGN}")
    if grid is None:
        raise ValueError("give columns and rows, such as 20x15.")
    if min(grid) < 1:
        raise ValueError("a grid needs at least 1 column and 1 row.")
    return grid


def _parse_switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("give True or False.")
    return value


def parse_path(value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or not str(value) or "\0" in str(value):
        raise ValueError("give the name of a file.")
    return Path(os.path.expanduser(value))  # noqa: PTH111 (Path's own raises on an unknown user)


def _parse_share(value: object) -> float:
    number = parse_number(value)
    if number is None or not 0 <= number <= 1:
        raise ValueError("give a share from 0 to 1, such as 0.5.")
    return number


def _parse_text(value: object) -> str:
    if not isinstance(value, str) or not value.strip() or len(value) > limits.TEXT_LENGTH:
        raise ValueError(f"give some text, of at most {limits.TEXT_LENGTH} characters.")
    return value


def _parse_line(value: object) -> str:
    return unicodedata.normalize("NFC", " ".join(_parse_text(value).split()))


def _parse_encoding(value: object) -> str:
    try:
        "a".encode(str(value))
    except (LookupError, ValueError):
        raise ValueError("unknown encoding. Give one such as utf-16-le, cp1251 or cp932.") from None
    return str(value)


def parse_colour(value: object) -> str:
    """A CSS name or hex digits, as #rrggbb. The # may be left out, since shells dislike it."""
    text = str(value).strip().lower().replace(" ", "")
    if digits := re.fullmatch("#?([0-9a-f]{3}|[0-9a-f]{6})", text):
        return "#" + (digits[1] if len(digits[1]) == 6 else "".join(2 * it for it in digits[1]))
    from PIL import ImageColor

    if text not in ImageColor.colormap:
        close = suggest(text, ImageColor.colormap)
        raise ValueError(f"not a colour. {close}Give a CSS name, or digits such as 1d3557.")
    return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(text))


COLOUR = Kind("COLOUR", parse_colour)
ENCODING = Kind("CODEC", _parse_encoding)
FILE = Kind("FILE", parse_path, (), "FilePath")
GAP = Kind("MM", lambda value: parse_length(value, least=0), (), "float | str")
GRID = Kind("COLSxROWS", _parse_grid, (), "Sequence[int] | str")
LENGTH = Kind("MM", parse_length, (), "float | str")
LINE = Kind("TEXT", _parse_line)
SHARE = Kind("0..1", _parse_share, (), "float | str")
SWITCH = Kind("", _parse_switch, (), "bool")
TEXT = Kind("TEXT", _parse_text)


def several(kind: Kind, commas: bool = False) -> Kind:
    """A tuple of this kind: from a list, a repeated flag, or perhaps text with commas in it."""

    def parse(value: object) -> tuple[Any, ...]:
        given = value if isinstance(value, list | tuple) else [value]
        if not given:
            raise ValueError("give at least one.")
        return tuple(kind.parse(it) for own in given for it in parts(own))

    def parts(value: object) -> Iterable[object]:
        is_list = commas and isinstance(value, str) and not os.path.lexists(value)
        return str(value).split(",") if is_list else [value]

    return kind._replace(
        parse=parse, annotation=f"Sequence[{kind.annotation}] | {kind.annotation}", repeats=True
    )
