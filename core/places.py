"""Places in a maze, as users give them: by name, number, row and column, or a picture's pixel."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from mazesmith.core.options import Kind, kinds

Place = str | tuple[int, ...]  # a name; (cell,); a row and a column, after any level; or a Pixel

SIDES = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}
CORNERS = {"top-left": (0, 0), "top-right": (1, 0), "bottom-left": (0, 1), "bottom-right": (1, 1)}
NAMES = (*SIDES, *CORNERS, "centre", "farthest")


class Pixel(NamedTuple):
    x: int
    y: int


def parse_place(value: object, names: Collection[str] = NAMES) -> Place:
    if isinstance(value, Pixel):
        return value
    if isinstance(value, str) and value.strip().lower().endswith("px"):
        if pair := kinds.parse_pair(value.lower().replace("px", ""), ","):
            return Pixel(*pair)
        raise ValueError("give a pixel as X,Ypx, in whole numbers from the top left.")
    if (cell := kinds.parse_whole(value)) is not None:
        return (cell,)
    if len(position := kinds.parse_wholes(value, ",")) in (1, 2, 3):
        return position
    try:
        return kinds.parse_name(value, names, {"center": "centre"})
    except ValueError as error:
        raise ValueError(f"{error} Or give a position as ROW,COL or LEVEL,ROW,COL.") from None


def place_text(place: str | Iterable[int]) -> str:
    if isinstance(place, str):
        return place
    return ",".join(map(str, place)) + "px" * isinstance(place, Pixel)


PLACE = Kind("PLACE", parse_place, NAMES, "Place")


def _parse_way(value: object) -> tuple[object, ...]:
    """Text is parted as `solve` prints it."""
    if isinstance(value, str):
        value = re.split(r"\s*(?:->|;)\s*" if re.search("->|;", value) else r"\s+", value.strip())
    way = tuple(value) if isinstance(value, Iterable) else ()
    if not way or (isinstance(way[0], str) and not way[0]):
        raise ValueError("give the cells or nodes of a way, in order.")
    return way


WAY = Kind("PLACES", _parse_way, (), "Iterable[Any] | str")
