"""The kinds of value that options take: names, counts, lengths, grids and files.

Use a constant such as `LENGTH`, or make a kind with `choice`, `whole` or `several`. A new kind is a
`Kind` with a function that parses it.
"""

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

_LONGEST_ECHO = 60  # characters of a bad value that its error repeats, to keep to about a line
_MOST_WHOLES = 4  # read from a sequence, which may be endless. No place or grid has so many.


class Kind(NamedTuple):
    """A kind of value: how it is parsed, and how help, Python and the studio present it.

    `parse` takes text or a Python value. For a bad one it raises ValueError with advice, which
    starts in lower case, since it follows the option: "--rings 0: give a whole number, 1 or more."
    """

    metavar: str  # what stands for the value in help, such as MM
    parse: Callable[[Any], Any]
    choices: Iterable[str] = ()  # the names that it may be
    annotation: str = "str"  # the type that a keyword of this kind takes
    repeats: bool = False  # its flag may be given again, and its value is a list
    examples: tuple[str, ...] = ()  # common values, which the studio lists

    @property
    def is_file(self) -> bool:
        return self.metavar == "FILE"


def parse_option(name: str, kind: Kind, value: object) -> Any:
    """Parse the value of an option, or raise an OptionError that names both."""
    try:
        return kind.parse(value)
    except ValueError as error:
        if kind.repeats and isinstance(value, list):
            value = "; ".join(map(str, value))
        shown = str(value)
        if len(shown) >= _LONGEST_ECHO:
            shown = shown[: _LONGEST_ECHO - len("...")] + "..."
        raise OptionError.about("{}: {}", Named(name, shown), error.args[0]) from None


def parse_name(value: object, names: Collection[str], aliases: Mapping[str, str] = {}) -> str:
    """Parse one of `names`, in any case, and with spaces or underscores for its hyphens."""
    name = re.sub(r"[ _]", "-", str(value).strip().lower())
    name = aliases.get(name, name)
    if name in names:
        return name
    if "," in name and not re.search(r"\d", name):
        raise ValueError(f"give only one name, from {', '.join(names)}.")
    raise ValueError(f"unknown name. {suggest(name, names)}Choose from {', '.join(names)}.")


def choice(names: Collection[str]) -> Kind:
    """Make the kind that is one of `names`. They may be a table that plugins add to later."""
    return Kind("NAME", lambda value: parse_name(value, names), names)


def parse_whole(value: object) -> int | None:
    """Return a whole number, from text or from Python, or None if the value is not one."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,40}\s*", value):
        return int(value)
    return None


def whole(least: int, most: int | None = None) -> Kind:
    """Make the kind that is a whole number from `least` to `most`, both included."""

    def parse(value: object) -> int:
        number = parse_whole(value)
        if number is None or number < least or (most is not None and number > most):
            span = f"{least} or more" if most is None else f"from {least} to {most:,}"
            raise ValueError(f"give a whole number, {span}.")
        return number

    return Kind("N", parse, annotation="SupportsIndex | str")


def parse_number(value: object) -> float | None:
    """Return a finite number, from text or from Python, or None if the value is not one."""
    if isinstance(value, bool) or not isinstance(value, str | Real):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def with_a_point(value: object) -> object:
    """Replace a decimal comma, as in "7,5". One that may part thousands stays."""
    return re.sub(r"(?<=\d),(?=\d\d?(?![\d,]))", ".", value) if isinstance(value, str) else value


def parse_length(value: object, least: float = limits.SHORTEST_MM) -> float:
    """Parse a length into mm, from a number or from text with an optional unit."""
    factor = 1.0
    if isinstance(value, str):
        text = value.strip()
        unit = text[-2:].lower()
        if unit in MM_PER_UNIT:
            value = text[:-2]
            factor = MM_PER_UNIT[unit]
    number = parse_number(with_a_point(value))
    if number is None:
        raise ValueError("not a length. Give mm, such as 2.5, or add a unit: cm, in or pt.")
    if not least <= number * factor <= limits.LONGEST_MM:
        raise ValueError(f"give a length from {least} to {limits.LONGEST_MM:,} mm.")
    return number * factor


def parse_wholes(value: Any, separators: str) -> tuple[int, ...]:
    """Return a few whole numbers, from a sequence or from text such as "3,4"; or else ()."""
    if isinstance(value, str):
        value = re.split(f"[{separators}]", value.strip(" ()[]"))
    try:
        items = list(islice(value, _MOST_WHOLES))
    except TypeError:  # it is no sequence
        return ()
    numbers = []
    for item in items:
        number = parse_whole(item)
        if number is None:
            return ()
        numbers.append(number)
    return tuple(numbers)


def parse_pair(value: Any, separators: str) -> tuple[int, int] | None:
    """Return exactly two whole numbers, as `parse_wholes` reads them, or else None."""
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
    """Parse the name of a file, in which ~ is the home folder. The file need not exist."""
    if not isinstance(value, str | os.PathLike) or not str(value) or "\0" in str(value):
        raise ValueError("give the name of a file.")
    return Path(os.path.expanduser(value))  # noqa: PTH111 (Path's own raises on an unknown user)


def _parse_share(value: object) -> float:
    number = parse_number(with_a_point(value))
    if number is None or not 0 <= number <= 1:
        raise ValueError("give a share from 0 to 1, such as 0.5.")
    return number


def _parse_text(value: object) -> str:
    if not isinstance(value, str) or not value.strip() or len(value) > limits.TEXT_LENGTH:
        raise ValueError(f"give some text, of at most {limits.TEXT_LENGTH} characters.")
    return value


def _parse_line(value: object) -> str:
    """Parse text into one line, with single spaces and composed accents."""
    return unicodedata.normalize("NFC", " ".join(_parse_text(value).split()))


def _parse_encoding(value: object) -> str:
    try:
        "a".encode(str(value))
    except (LookupError, ValueError):
        raise ValueError("unknown encoding. Give one such as utf-16-le, cp1251 or cp932.") from None
    return str(value)


def parse_colour(value: object) -> str:
    """Parse a CSS name or hex digits into #rrggbb. The # is optional, since shells dislike it."""
    text = str(value).strip().lower().replace(" ", "")
    digits = text.removeprefix("#")
    if re.fullmatch("[0-9a-f]{6}", digits):
        return "#" + digits
    if re.fullmatch("[0-9a-f]{3}", digits):
        return "#" + "".join(digit + digit for digit in digits)
    from PIL import ImageColor

    if text not in ImageColor.colormap:
        close = suggest(text, ImageColor.colormap)
        raise ValueError(f"not a colour. {close}Give a CSS name, or digits such as 1d3557.")
    return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(text))


COLOUR = Kind("COLOUR", parse_colour)
ENCODING = Kind("CODEC", _parse_encoding)
FILE = Kind("FILE", parse_path, annotation="FilePath")
GRID = Kind("COLSxROWS", _parse_grid, annotation="Sequence[int] | str")
LENGTH = Kind("MM", parse_length, annotation="float | str")
GAP = LENGTH._replace(parse=lambda value: parse_length(value, least=0))  # a length that may be 0
SHARE = Kind("0..1", _parse_share, annotation="float | str")
SWITCH = Kind("", _parse_switch, annotation="bool")  # a flag that takes no value
TEXT = Kind("TEXT", _parse_text)  # kept as it is typed
LINE = Kind("TEXT", _parse_line)  # tidied into one line


def several(kind: Kind, commas: bool = False) -> Kind:
    """Make the kind that is a tuple of another, from a list or a repeated flag.

    With `commas`, text is also split at its commas, unless it is the name of a file.
    """

    def parse(value: object) -> tuple[Any, ...]:
        items = value if isinstance(value, list | tuple) else [value]
        if not items:
            raise ValueError("give at least one.")
        return tuple(kind.parse(part) for item in items for part in split(item))

    def split(item: object) -> Iterable[object]:
        if commas and isinstance(item, str) and not os.path.lexists(item):
            return item.split(",")
        return [item]

    return kind._replace(
        parse=parse, annotation=f"Sequence[{kind.annotation}] | {kind.annotation}", repeats=True
    )
