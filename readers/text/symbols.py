"""What the characters of a grid mean. docs/reading.md has the table."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Flags
from mazesmith.core.errors import InputError, counted
from mazesmith.core.messages import Message
from mazesmith.readers.puzzle import Position, Puzzle
from mazesmith.readers.sketch import Markers, block_puzzle
from mazesmith.readers.text.rows import is_sealed

WALLS = "#WX%@*1\N{FULL BLOCK}\N{DARK SHADE}\N{BLACK SQUARE}\N{BLACK LARGE SQUARE}"
FLOORS = " .0O_-\N{MIDDLE DOT}\N{LIGHT SHADE}\N{WHITE SQUARE}\N{WHITE LARGE SQUARE}"
# Each start marker with the goal markers that go with it. The first that is present wins.
_GOALS_BY_START = {"S": "GEF", "P": ".", "A": "B"}
MARKERS = "SGEFPAB"

# By the marker that they stand for.
EMOJI = {
    "S": "\N{LARGE GREEN SQUARE}\N{LARGE GREEN CIRCLE}\N{MOUSE FACE}\N{PEDESTRIAN}",
    "G": "\N{LARGE RED SQUARE}\N{LARGE RED CIRCLE}\N{CHEESE WEDGE}\N{CHEQUERED FLAG}",
}
# Where two symbols stand once each, these tell which is which.
_LIKE_A_START = "SPA@IM" + EMOJI["S"]
_LIKE_A_GOAL = "GEFBTXZ*$!" + EMOJI["G"]
_NEVER_MARKERS = FLOORS.replace("O", "")

# For `str.translate`: the full-width space, letters and signs of East Asian text, to ASCII.
FULL_WIDTH = {0x3000: 0x20} | {code + 0xFEE0: code for code in range(0x21, 0x7F)}

_LINES = "|+=/\\"  # which look too much like walls to be taken for floor
_PADDING = "\0"  # with which numpy fills out a short row
_MORE_SYMBOLS_SHOWN = 8  # after the first unknown one, which keeps its error short
# A row is only a little short if it lacks no more than either of these. It is likelier a slip than
# a line of something else.
_LITTLE_SHORT_CELLS = 2
_LITTLE_SHORT_SHARE = 0.25


class _Grid:
    """Rows of one symbol a cell, and where each symbol stands."""

    def __init__(self, rows: Sequence[str], width: int) -> None:
        self.counts = Counter("".join(rows))
        self.symbols = set(self.counts)
        self.codes = np.array(rows, f"U{width}").view(np.uint32).reshape(len(rows), width)

    def places(self, symbol: str | None) -> list[Position]:
        """List the cells that hold a symbol, in reading order."""
        if symbol is None:
            return []
        return [(row, column) for row, column in np.argwhere(self.codes == ord(symbol)).tolist()]

    def commonest(self, symbols: set[str]) -> str:
        """Return the commonest of these symbols, or "" if there are none."""
        return max(sorted(symbols), key=self.counts.__getitem__, default="")


def grid_puzzle(
    rows: Sequence[str], wall_chars: str | None, name: str, width: int | None = None
) -> Puzzle:
    """Read rows of one character a cell as a maze of blocks. Short rows are padded with wall."""
    rows = [_upper_case(row) for row in rows]
    width = width or max(map(len, rows))
    limits.check_cells(width * len(rows), limits.FLAT_CELLS, f"Make {name} smaller.")
    notes = _check_row_lengths(rows, width, name)
    grid = _Grid(rows, width)

    walls = set(wall_chars.upper()) if wall_chars else grid.symbols & set(WALLS)
    if wall_chars and not walls & grid.symbols:
        raise InputError.about("{} has none of the --wall-chars {!r}.", name, wall_chars)
    lone_pair = _find_lone_pair(grid, walls, are_walls_given=bool(wall_chars))
    if lone_pair:
        walls -= set(lone_pair)
        notes.append(f"Took {lone_pair[0]!r} as the start and {lone_pair[1]!r} as the goal.")
    if not wall_chars and (doubtful := _doubtful_symbols(grid, walls, lone_pair)):
        if len(doubtful) > 1 or not _lies_on_the_floor(grid, doubtful[0], walls, lone_pair):
            raise _cannot_tell(grid, walls, doubtful, name)
        walls -= {doubtful[0]}
        both = grid.commonest(walls) + doubtful[0]
        note = "Took {!r} as floor. If it is a wall, give --wall-chars {!r}."
        notes.append(Message(note, doubtful[0], both))

    floors = sorted(grid.symbols & set(FLOORS))
    if not walls and len(floors) > 1:
        which = " or ".join(map(repr, floors))
        notes.append(Message("Found no wall in {}. If {} is one, give --wall-chars.", name, which))
    is_binary = grid.symbols - set("SGE") == {"0", "1"}
    if not wall_chars and is_binary and _may_be_inverted(rows):
        notes.append(Message("Took 1 in {} as wall. If 1 is open, give --wall-chars=0.", name))

    open_symbols = grid.symbols - walls
    start, goal = lone_pair or marker_symbols(open_symbols)
    if ignored := sorted((open_symbols & set(MARKERS)) - {start, goal}):
        notes.append(f"Took {' and '.join(map(repr, ignored))} in {name} as open floor.")
    markers = Markers(grid.places(start), grid.places(goal))
    blocks = np.isin(grid.codes, [ord(symbol) for symbol in (*walls, _PADDING)])
    return block_puzzle(blocks, markers, name).noted_first(*notes)


def marker_symbols(present: set[str]) -> tuple[str | None, str | None]:
    """Choose the start and goal symbols. Dots are Pac-Man's food only if there is other floor."""
    other_floors = set(FLOORS) - {"."}
    if not present & other_floors:
        present = present - {"."}
    start = next((symbol for symbol in _GOALS_BY_START if symbol in present), None)
    goals = _GOALS_BY_START[start] + "GEF" if start else "GEFB"
    goal = next((symbol for symbol in goals if symbol in present), None)
    return start, goal


def _upper_case(row: str) -> str:
    """Put a row in upper case, unless that changes its length, as a German sharp s would."""
    upper = row.upper()
    return upper if len(upper) == len(row) else row


def _find_lone_pair(grid: _Grid, walls: set[str], are_walls_given: bool) -> tuple[str, ...]:
    """Return the start and the goal if just two symbols stand once each, and are no usual pair."""
    # A lone X or @ is a marker, unless the user says that it is a wall.
    sure_walls = walls if are_walls_given else {grid.commonest(walls)}
    lone = [
        symbol
        for symbol, count in grid.counts.items()
        if count == 1 and symbol not in sure_walls and symbol not in _NEVER_MARKERS
    ]
    has_usual_pair = all(marker_symbols(grid.symbols - walls))
    if len(lone) != 2 or has_usual_pair:
        return ()
    if all(symbol.isdigit() for symbol in lone):
        return tuple(sorted(lone))
    return tuple(sorted(lone, key=lambda symbol: (_end_rank(symbol), grid.places(symbol))))


def _end_rank(symbol: str) -> int:
    """Rank a symbol that looks like a start first, and one that looks like a goal last."""
    if symbol in _LIKE_A_START:
        return 0
    if symbol in _LIKE_A_GOAL:
        return 2
    return 1


def _doubtful_symbols(grid: _Grid, walls: set[str], markers: tuple[str, ...]) -> list[str]:
    """List symbols with no known meaning, and any second kind of wall, which may be a trail."""
    unknown = [symbol for symbol in grid.counts if symbol not in WALLS + FLOORS + MARKERS]
    rarer_walls = sorted(walls, key=lambda symbol: (-grid.counts[symbol], symbol))[1:]
    return [symbol for symbol in unknown + rarer_walls if symbol not in markers]


def _lies_on_the_floor(grid: _Grid, odd: str, walls: set[str], markers: tuple[str, ...]) -> bool:
    """Tell whether the one odd symbol in a grid can only be floor, or a thing that lies on it."""
    from scipy import ndimage

    walls = walls - {odd}
    is_odd = grid.codes == ord(odd)
    is_wall = np.isin(grid.codes, [ord(symbol) for symbol in walls])
    if not walls or odd in _LINES:
        return False
    if not grid.symbols & set(FLOORS):
        return odd not in WALLS  # it is the only floor there is
    # In a closed side it would open a door, where a slip of the hand is likelier.
    sides = (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1])
    if any(is_odd[side].any() and (is_wall | is_odd)[side].all() for side in sides):
        return False
    if grid.counts[odd] == 1:
        return True

    # Many may be water, say. They are floor if they are all that keeps the start from the goal.
    start, goal = markers or marker_symbols(grid.symbols - walls)

    def has_way(is_solid: Flags) -> bool:
        rooms, _ = ndimage.label(~is_solid)
        at_start, at_goal = ({rooms[place] for place in grid.places(end)} for end in (start, goal))
        return bool(at_start & at_goal)

    return odd not in WALLS and has_way(is_wall) and not has_way(is_wall | is_odd)


def _cannot_tell(grid: _Grid, walls: set[str], doubtful: list[str], name: str) -> InputError:
    """Return the error for doubtful symbols, with the ways to say what they are."""
    first, *rest = doubtful
    others = "".join(rest[:_MORE_SYMBOLS_SHOWN])
    if "-" in grid.symbols and ("+" in doubtful or "|" in doubtful):
        others += "-"  # it is floor as a rule, but beside those it is likely a wall

    row, column = grid.places(first)[0]
    problem = f"Can't tell what {first!r} at {row},{column} of {name} is"
    if others:
        problem += f", nor {others!r}"
    main_wall = grid.commonest(walls)
    if main_wall:
        advice = Message(
            "--wall-chars {!r} if that is the only one, or --wall-chars {!r} if they all are",
            main_wall,
            main_wall + first + others,
        )
    else:
        advice = Message("--wall-chars {!r}", first + others)
    return InputError.about("{}. Name every wall: {}.", problem, advice)


def _may_be_inverted(rows: Sequence[str]) -> bool:
    """Tell whether 1 may mean floor, in a grid of 0, 1 and perhaps markers.

    A marker should have an open cell beside it. Exercises run from corner to corner, so those two
    cells should be open too, unless the border is closed.
    """
    markers = [
        (y, x)
        for y, row in enumerate(rows)
        if row.strip("01")  # a quick way past the rows that have none
        for x, symbol in enumerate(row)
        if symbol not in "01"
    ]
    if len(markers) > 1 and any("0" not in _symbols_around(rows, y, x) for y, x in markers):
        return True
    has_closed_border = is_sealed(rows[0], "1") and is_sealed(rows[-1], "1")
    return rows[0][0] == rows[-1][-1] == "1" and not has_closed_border


def _symbols_around(rows: Sequence[str], y: int, x: int) -> str:
    """Return the symbols of a cell and its four neighbours."""
    across = rows[y][max(x - 1, 0) : x + 2]
    down = "".join(row[x : x + 1] for row in rows[max(y - 1, 0) : y + 2])
    return across + down


def _check_row_lengths(rows: Sequence[str], width: int, name: str) -> list[str]:
    """Return a note on rows that are a little short, and refuse those that are far too short.

    Where spaces are floor, any length passes, since editors strip trailing spaces.
    """
    lengths = [len(row) for row in rows]
    short = [number for number, length in enumerate(lengths) if length < width]
    if not short:
        return []
    shortest, longest = min(lengths), max(lengths)
    allowance = max(_LITTLE_SHORT_CELLS, _LITTLE_SHORT_SHARE * width)
    is_slight = width - shortest <= allowance and 2 * len(short) <= len(rows)
    if not is_slight and not any(" " in row for row in rows):
        raise InputError(
            f"The rows of {name} differ too much: row {lengths.index(shortest)} has "
            f"{counted(shortest, 'cell')} and row {lengths.index(longest)} has {longest}. "
            "Make them the same length."
        )
    if len(short) == 1:
        which = f"Row {short[0]} is"
    else:
        which = f"{len(short)} rows, from row {short[0]}, are"
    return [f"{which} short of {width} cells; the missing cells are taken as wall."]
