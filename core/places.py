"""Places in a maze, as users give them: by name, number, row and column, or a picture's pixel."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from mazesmith.core.options import Kind, kinds

# A name, (cell,), (row, column), (level, row, column), or a Pixel.
Place = str | tuple[int, ...]

# Each side's outward direction, and each corner's share of the width and height. y points down.
SIDES = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}
CORNERS = {"top-left": (0, 0), "top-right": (1, 0), "bottom-left": (0, 1), "bottom-right": (1, 1)}
NAMES = (*SIDES, *CORNERS, "centre", "farthest")


class Pixel(NamedTuple):
    """A place in a picture, from its top left."""

    x: int
    y: int


def parse_place(value: object, names: Collection[str] = NAMES) -> Place:
    """Parse a place such as "top", 17, "3,4" or "120,80px". Raise ValueError with advice."""
    if isinstance(value, Pixel):
        return value
    if isinstance(value, str) and value.strip().lower().endswith("px"):
        if pair := kinds.parse_pair(value.lower().replace("px", ""), ","):
            return Pixel(*pair)
        raise ValueError("give a pixel as X,Ypx, in whole numbers from the top left.")
    cell = kinds.parse_whole(value)
    if cell is not None:
        return (cell,)
    position = kinds.parse_wholes(value, ",")
    if 1 <= len(position) <= 3:
        return position
    try:
        return kinds.parse_name(value, names, {"center": "centre"})
    except ValueError as error:
        raise ValueError(f"{error} Or give a position as ROW,COL or LEVEL,ROW,COL.") from None


def place_text(place: str | Iterable[int]) -> str:
    """Write a place as a user would type it."""
    if isinstance(place, str):
        return place
    numbers = ",".join(map(str, place))
    return f"{numbers}px" if isinstance(place, Pixel) else numbers


def _parse_way(value: object) -> tuple[object, ...]:
    """Split a way into its places. Text is parted by arrows or semicolons, or else by spaces."""
    if isinstance(value, str):
        separator = r"\s*(?:->|;)\s*" if re.search("->|;", value) else r"\s+"
        value = re.split(separator, value.strip())
    way = tuple(value) if isinstance(value, Iterable) else ()
    if not way or (isinstance(way[0], str) and not way[0]):
        raise ValueError("give the cells or nodes of a way, in order.")
    return way


PLACE = Kind("PLACE", parse_place, choices=NAMES, annotation="Place")
WAY = Kind("PLACES", _parse_way, annotation="Iterable[Any] | str")
