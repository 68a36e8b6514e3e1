"""Places in a maze, as users give them: by name, by row and column, or by a picture's pixel."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from mazesmith.core.options import Kind, kinds

Place = str | tuple[int, ...]  # a name; a row and a column, after any level; or a Pixel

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
    if len(position := kinds.parse_wholes(value, ",")) in (2, 3):
        return position
    try:
        return kinds.parse_name(value, names, {"center": "centre"})
    except ValueError as error:
        raise ValueError(f"{error} Or give a position as ROW,COL or LEVEL,ROW,COL.") from None


def place_text(place: str | Iterable[int]) -> str:
    if isinstance(place, str):
        return place
    return ",".join(map(str, place)) + "px" * isinstance(place, Pixel)


PLACE = Kind("PLACE", parse_place, NAMES, "Sequence[int] | str")
