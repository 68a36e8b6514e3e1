"""Maps and scenario files of the Moving AI Lab's pathfinding benchmarks."""

import re

from mazesmith.core import limits
from mazesmith.core.errors import InputError
from mazesmith.core.options.kinds import parse_number, parse_whole
from mazesmith.readers.puzzle import Puzzle, Query
from mazesmith.readers.text.symbols import grid_puzzle

_HEADER = re.compile(
    r"^\s*type\s+\w+\s+(height|width)\s+(\d{1,12})\s+(height|width)\s+(\d{1,12})\s+map\s*$",
    re.IGNORECASE | re.MULTILINE,
)
# Characters within which a map's type comes, and within which its whole header does.
_TYPE_WITHIN = 1000
_HEADER_WITHIN = 2000
_SCENARIO_FIELDS = 9
# G is ground and S is swamp here, not markers.
_TERRAIN = str.maketrans("GSgs@OTWotw", "....#######")


def is_map(text: str) -> bool:
    return bool(re.search(r"(?im)^\s*type\s+octile", text[:_TYPE_WITHIN]))


def is_scenario_file(text: str) -> bool:
    return bool(re.match(r"(?i)\s*version\s+[\d.]+\s+\d+\s+\S+\.map\s", text))


def read_map(text: str, wall_chars: str | None, name: str) -> Puzzle:
    """Read a map: its type, its height and width in either order, the word "map", and its rows."""
    header = _HEADER.search(text[:_HEADER_WITHIN])
    if header is None or header[1].lower() == header[3].lower():
        raise InputError(f"{name} needs the lines 'height N', 'width N' and 'map' after its type.")
    size = {header[1].lower(): int(header[2]), header[3].lower(): int(header[4])}
    height, width = size["height"], size["width"]
    limits.check_cells(height * width, limits.FLAT_CELLS, f"{name} asks for that.")
    terrain = _TERRAIN
    if wall_chars:
        terrain = {
            ord(mark): ord("#" if mark in wall_chars else ".") for mark in set(text) if mark.strip()
        }
    rows = text[header.end() :].translate(terrain).split()
    longest = max(map(len, rows), default=0)
    if not rows or (len(rows), longest) != (height, width):
        raise InputError(
            f"{name} should have {height} rows of {width}, but has {len(rows)} "
            f"of up to {longest}. It may be cut short."
        )
    return grid_puzzle(rows, None, name)


def read_scenarios(text: str, shape: tuple[int, ...], name: str) -> tuple[Query, ...]:
    """Parse lines of: bucket, map, width, height, start x and y, goal x and y, length."""
    queries = []
    for number, line in enumerate(text.split("\n"), start=1):
        words = line.split()
        if not words or words[0].lower() == "version":
            continue
        # Counted from the end, since the map's name may have spaces in it.
        wholes = [whole for whole in map(parse_whole, words[-7:-1]) if whole is not None]
        length = parse_number(words[-1])
        if len(words) < _SCENARIO_FIELDS or len(wholes) != 6 or length is None:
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
