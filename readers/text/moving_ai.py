"""Maps and scenario files of the Moving AI Lab's pathfinding benchmarks."""

import re

from mazesmith.core import limits
from mazesmith.core.errors import InputError
from mazesmith.core.options.kinds import parse_number, parse_whole
from mazesmith.readers.puzzle import Puzzle, Query
from mazesmith.readers.text.symbols import grid_puzzle

_HEADER = re.compile(
    r"^\s*type\s+\w+\s+(height|width)\s+(\d{1,12})\s+(height|width)\s+(\d{1,12})\s+map\s*$",
    re.I | re.M,
)
# G is ground and S is swamp here, not markers.
_TERRAIN = str.maketrans("GSgs@OTWotw", "....#######")


def is_map(text: str) -> bool:
    return bool(re.search(r"^\s*type\s+octile", text[:1000], re.I | re.M))


def is_scenario_file(text: str) -> bool:
    return bool(re.match(r"\s*version\s+[\d.]+\s+\d+\s+\S+\.map\s", text, re.I))


def read_map(text: str, wall_chars: str | None, name: str) -> Puzzle:
    header = _HEADER.search(text[:2000])
    size = {header[1].lower(): int(header[2]), header[3].lower(): int(header[4])} if header else {}
    if header is None or len(size) != 2:
        raise InputError(f"{name} needs the lines 'height N', 'width N' and 'map' after its type.")
    limits.check_cells(size["height"] * size["width"], limits.FLAT_CELLS, f"{name} asks for that.")
    terrain = _TERRAIN
    if wall_chars:
        terrain = {
            ord(mark): ord("#" if mark in wall_chars else ".") for mark in set(text) if mark.strip()
        }
    rows = text[header.end() :].translate(terrain).split()
    if not rows or (len(rows), max(map(len, rows))) != (size["height"], size["width"]):
        raise InputError(
            f"{name} should have {size['height']} rows of {size['width']}, but has {len(rows)} "
            f"of up to {max(map(len, rows), default=0)}. It may be cut short."
        )
    return grid_puzzle(rows, None, name)


def read_scenarios(text: str, shape: tuple[int, ...], name: str) -> tuple[Query, ...]:
    """Parse lines of: bucket, map, width, height, start x and y, goal x and y, length."""
    queries = []
    for number, line in enumerate(text.split("\n"), start=1):
        words = line.split()
        if not words or words[0].lower() == "version":
            continue
        wholes = [whole for word in words[-7:-1] if (whole := parse_whole(word)) is not None]
        length = parse_number(words[-1])
        if len(words) < 9 or len(wholes) != 6 or length is None:
            raise InputError(f"Line {number} of {name} is not a scenario, which has nine fields.")
        width, height, x, y, goal_x, goal_y = wholes
        if (height, width) != shape:
            raise InputError(
                f"Line {number} of {name} is for a map of {width}x{height}, and this one is "
                f"{shape[1]}x{shape[0]}. Give the map that it names, {words[1]}."
            )
        queries.append(Query((y, x), (goal_y, goal_x), length))
    if not queries:
        raise InputError(f"{name} holds no scenarios.")
    return tuple(queries)
