"""What the characters of a grid mean. docs/reading.md has the table."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from mazesmith.core import limits
from mazesmith.core.errors import InputError, counted
from mazesmith.core.messages import Message
from mazesmith.readers.puzzle import Position, Puzzle
from mazesmith.readers.sketch import Markers, block_puzzle
from mazesmith.readers.text.rows import is_sealed

WALLS = "#WX%@*1\N{FULL BLOCK}\N{DARK SHADE}\N{BLACK SQUARE}\N{BLACK LARGE SQUARE}"
FLOORS = " .0O_-\N{MIDDLE DOT}\N{LIGHT SHADE}\N{WHITE SQUARE}\N{WHITE LARGE SQUARE}"
# Each start marker with the goal markers that go with it. The first that is present wins.
_PAIRS = {"S": "GEF", "P": ".", "A": "B"}
MARKERS = "SGEFPAB"

EMOJI = {
    "S": "\N{LARGE GREEN SQUARE}\N{LARGE GREEN CIRCLE}\N{MOUSE FACE}\N{PEDESTRIAN}",
    "G": "\N{LARGE RED SQUARE}\N{LARGE RED CIRCLE}\N{CHEESE WEDGE}\N{CHEQUERED FLAG}",
}
_LIKE_A_START, _LIKE_A_GOAL = "SPA@IM" + EMOJI["S"], "GEFBTXZ*$!" + EMOJI["G"]
_NO_MARKERS = FLOORS.replace("O", "")
FULL_WIDTH = {0x3000: 0x20} | {code + 0xFEE0: code for code in range(0x21, 0x7F)}

_MISSING = "\0"


def grid_puzzle(
    rows: Sequence[str], wall_chars: str | None, name: str, width: int | None = None
) -> Puzzle:
    """Read rows of one character a cell as a maze of blocks. Short rows are padded with wall."""
    rows = [row.upper() if len(row.upper()) == len(row) else row for row in rows]
    width = width or max(map(len, rows))
    limits.check_cells(width * len(rows), limits.FLAT_CELLS, f"Make {name} smaller.")
    counts = Counter("".join(rows))
    notes = _short_rows(rows, width, " " in counts, name)
    chars = np.array(rows, f"U{width}").view(np.uint32).reshape(len(rows), width)

    def places(symbol: str) -> list[Position]:
        return [(row, column) for row, column in np.argwhere(chars == ord(symbol)).tolist()]

    walls = set(wall_chars.upper()) if wall_chars else {s for s in counts if s in WALLS}
    if wall_chars and not walls & set(counts):
        raise InputError.about("{} has none of the --wall-chars {!r}.", name, wall_chars)
    if pair := _lone_pair(counts, walls, bool(wall_chars), places):
        walls -= set(pair)
        notes += ("Took {!r} as the start and {!r} as the goal.".format(*pair),)
    if not wall_chars and (doubtful := [it for it in _doubtful(counts, walls) if it not in pair]):
        main = max(sorted(walls - set(doubtful)), key=counts.__getitem__, default="")
        (row, column), others = places(doubtful[0])[0], "".join(doubtful[1:9])
        others += "-" * ("-" in counts and bool(set(doubtful) & set("+|")))
        raise InputError.about(
            "Can't tell what {!r} at {},{} of {} is{}. Name every wall: {}--wall-chars {!r}{}.",
            *(doubtful[0], row, column, name, f", nor {others!r}" * bool(others)),
            Message("--wall-chars {!r} if that is the only one, or ", main) if main else "",
            *(main + doubtful[0] + others, " if they all are" * bool(main)),
        )
    if not walls and len(floors := sorted(set(counts) & set(FLOORS))) > 1:
        which = " or ".join(map(repr, floors))
        notes += (Message("Found no wall in {}. If {} is one, give --wall-chars.", name, which),)
    if not wall_chars and set(counts) - {"S", "G", "E"} == {"0", "1"} and _may_be_inverted(rows):
        notes += (Message("Took 1 in {} as wall. If 1 is open, give --wall-chars=0.", name),)
    start, goal = pair or marker_symbols(set(counts) - walls)
    if ignored := sorted((set(counts) - walls) & set(MARKERS) - {start, goal}):
        notes += (f"Took {' and '.join(map(repr, ignored))} in {name} as open floor.",)
    markers = Markers(places(start) if start else (), places(goal) if goal else ())
    blocks = np.isin(chars, [ord(symbol) for symbol in (*walls, _MISSING)])
    return block_puzzle(blocks, markers, name).noted_first(*notes)


def _may_be_inverted(rows: Sequence[str]) -> bool:
    """Whether 1 may mean floor: the first and last corners are 1, and the border is not closed.

    Exercises run from corner to corner, so those two cells should be open. A marker should have an
    open cell beside it.
    """
    marked = [
        (y, x)
        for y, row in enumerate(rows)
        if row.strip("01")
        for x, it in enumerate(row)
        if it not in "01"
    ]
    for y, x in marked:
        beside = rows[y][max(x - 1, 0) : x + 2] + "".join(
            it[x : x + 1] for it in rows[max(y - 1, 0) : y + 2]
        )
        if "0" not in beside and len(marked) > 1:
            return True
    return rows[0][0] == rows[-1][-1] == "1" and not (
        is_sealed(rows[0], "1") and is_sealed(rows[-1], "1")
    )


def marker_symbols(present: set[str]) -> tuple[str | None, str | None]:
    """Choose the start and goal symbols. Dots are Pac-Man's food only if there is other floor."""
    if not present & set(FLOORS) - {"."}:
        present = present - {"."}
    start = next((symbol for symbol in _PAIRS if symbol in present), None)
    wanted = _PAIRS[start] + "GEF" if start else "GEFB"
    return start, next((symbol for symbol in wanted if symbol in present), None)


def _lone_pair(
    counts: Counter[str], walls: set[str], are_named: bool, places: Callable[[str], list[Position]]
) -> tuple[str, ...]:
    """The start and the goal, if just two symbols stand once each and are no usual pair."""
    sure = walls if are_named else {max(sorted(walls), key=counts.__getitem__, default="")}
    lone = [it for it in counts if counts[it] == 1 and it not in sure and it not in _NO_MARKERS]
    if len(lone) != 2 or all(marker_symbols(set(counts) - walls)):
        return ()

    def order(symbol: str) -> tuple[object, ...]:
        sense = (symbol in _LIKE_A_GOAL) - (symbol in _LIKE_A_START)
        return sense, symbol * all(map(str.isdigit, lone)), places(symbol)

    return tuple(sorted(lone, key=order))


def _doubtful(counts: Counter[str], walls: set[str]) -> list[str]:
    """The symbols with no known meaning, and any second kind of wall, which may be a trail."""
    unknown = [symbol for symbol in counts if symbol not in WALLS + FLOORS + MARKERS]
    return unknown + sorted(walls, key=lambda symbol: (-counts[symbol], symbol))[1:]


def _short_rows(rows: Sequence[str], width: int, ragged: bool, name: str) -> tuple[str, ...]:
    """Note rows that are a little short, and refuse those that are far too short.

    Where spaces are floor (`ragged`), any length passes, since editors strip trailing spaces.
    """
    short = [number for number, row in enumerate(rows) if len(row) < width]
    if not short:
        return ()
    worst = min(short, key=lambda number: len(rows[number]))
    is_a_little = width - len(rows[worst]) <= max(2, width // 4) and 2 * len(short) <= len(rows)
    if not ragged and not is_a_little:
        longest = max(range(len(rows)), key=lambda number: len(rows[number]))
        raise InputError(
            f"The rows of {name} differ too much: row {worst} has "
            f"{counted(len(rows[worst]), 'cell')} and row {longest} has {len(rows[longest])}. "
            "Make them the same length."
        )
    which = (
        f"Row {short[0]} is" if len(short) == 1 else f"{len(short)} rows, from row {short[0]}, are"
    )
    return (f"{which} short of {width} cells; the missing cells are taken as wall.",)
