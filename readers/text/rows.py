"""Normalising a grid's lines to one character a cell: separators, indents and doubling."""

import re
from collections.abc import Sequence
from itertools import pairwise

from mazesmith.core.errors import InputError

_WORDS = {"true": "1", "false": "0"}
_DECIMAL = re.compile(r"([01])(?:[.,]0*)?(?:[eE]\+0+)?")
_ROW_NUMBER = re.compile(r"\s*([0-9]{1,6})[,;:|\t ]?")
EMPTY = ' \t,;"'  # all that a row of empty cells consists of
_BLOCK = "\N{FULL BLOCK}"


def cell_symbol(token: str) -> str:
    """Normalise a cell such as `1.0` or `true` to its symbol. An empty cell becomes a space."""
    if len(token) == 1:
        return token
    token = token.strip().strip("'\"").strip()
    if decimal := _DECIMAL.fullmatch(token):
        return decimal[1]
    return _WORDS.get(token.lower(), token) or " "


def separated(line: str) -> list[str] | None:
    """Split a line at its tabs, semicolons or commas. None if it has no such separator."""
    separator = next((mark for mark in ";,\t" if mark in line.strip()), None)
    cells = [cell_symbol(token) for token in line.split(separator or "\t")]
    # Tabs that are only at the ends of a line may be an indent.
    return cells if separator or 1 < len(cells) == len("".join(cells)) else None


def is_sealed(side: Sequence[str], walls: str) -> bool:
    """Whether a side of a grid is all wall, except perhaps for an entrance and an exit."""
    return sum(cell.upper() not in walls for cell in side) <= min(2, len(side) // 3)


def _has_explicit_floor(text: str) -> bool:
    """Whether floor is written as 0 or a dot, so a blank is no cell. Pac-Man's dots are food."""
    return bool(re.search(r"[0.]", text)) and not re.search("[Pp]", text)


def joined_cells(rows: list[list[str]], name: str) -> list[str]:
    for number, row in enumerate(rows):
        if len("".join(row)) != len(row):
            column = next(column for column, cell in enumerate(row) if len(cell) != 1)
            raise InputError(
                f"{name} has {row[column][:20]!r} at {number},{column}. "
                "A cell is one character, such as 1 for a wall and 0 for floor."
            )
    lines = ["".join(row) for row in rows]
    filled = [line for line in lines if line.strip()]
    shapes = {tuple(cell == " " for cell in line.rstrip()) for line in filled}
    is_dotted = (
        len(shapes) == 1 and " " not in filled[0].strip() and _has_explicit_floor("".join(lines))
    )
    if not is_dotted and not any("0" in line for line in lines):
        return lines
    # Where floor is written out, an empty cell is missing or outside the grid, and not open.
    indent = min(len(line) - len(line.lstrip()) for line in filled)
    lines = [line[indent:].rstrip() for line in filled]
    for number, line in enumerate(lines):
        if " " in line:
            raise InputError(f"{name} has no value at {number},{line.index(' ')}. Give 0 or 1.")
    return lines


def grid_rows(
    lines: list[str], walls: str, width: int | None, name: str
) -> tuple[list[str], tuple[str, ...]]:
    """Normalise a grid's lines. Returns rows and notes. `width` is from the header, if any."""
    numbers = [_ROW_NUMBER.match(line) for line in lines if line.strip(EMPTY)]
    if len(numbers) > 2 and _is_counting([int(it[1]) if it else -1 for it in numbers]):
        lines = [_ROW_NUMBER.sub("", line, count=1) for line in lines]
        grid, notes = grid_rows(lines, walls, width, name)
        return grid, ("Took the first column as the rows' numbers.", *notes)
    filled = [line for line in lines if line.strip(EMPTY)]
    if 2 * sum(separated(line) is not None for line in filled) > len(filled):
        rows = [separated(line) or [cell_symbol(line)] for line in lines if line.strip(" ")]
        if any(len(cell) > 1 and " " in cell for row in rows for cell in row):
            rows = [
                [cell_symbol(it) for it in re.split(r"[\s,;]+", line.strip())] for line in filled
            ]
        grid = joined_cells(rows, name)
        return grid if width else _without_margins(grid, walls), ()
    text = "".join(filled)
    words = [[cell_symbol(word) for word in line.split()] for line in filled]
    has_explicit_floor = _has_explicit_floor(text)
    if has_explicit_floor or not set(text) - set(" 01SGEsge\t"):
        is_even = len({len(row) for row in words}) == 1
        if (has_explicit_floor or is_even) and all(len(word) == 1 for row in words for word in row):
            return ["".join(row) for row in words], ()
        if all(len(row) == 1 for row in words):
            return [line.strip() for line in filled], ()
    lines = [line.expandtabs(4) for line in lines if line.strip(EMPTY) or not line.strip(" ")]
    return _spaced_rows(lines, walls, width)


def _is_counting(numbers: list[int]) -> bool:
    return numbers[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(numbers))


def _without_margins(rows: list[str], walls: str) -> list[str]:
    """Drop a spreadsheet's empty rows and columns where they lie outside a closed side."""
    used = [number for number, row in enumerate(rows) if row.strip()]
    if not used:
        return rows
    inner = rows[used[0] : used[-1] + 1]
    first = min(len(rows[at]) - len(rows[at].lstrip()) for at in used)
    end = max(len(row.rstrip()) for row in inner)
    inner = [row.ljust(end)[first:end] for row in inner]
    top, bottom = (is_sealed(inner[at], walls) for at in (0, -1))
    left, right = (is_sealed([row[at] for row in inner], walls) for at in (0, -1))
    rows = rows[used[0] if top else 0 : used[-1] + 1 if bottom else None]
    return [row[first if left else 0 : end if right else None] for row in rows]


def _spaced_rows(
    lines: list[str], walls: str, width: int | None
) -> tuple[list[str], tuple[str, ...]]:
    """Normalise rows in which a space is floor: remove indents, spacing and doubled blocks."""
    filled = [line.rstrip() for line in lines if line.strip()]
    indent, end = min(len(line) - len(line.lstrip()) for line in filled), max(map(len, filled))
    notes: tuple[str, ...] = ()
    if indent:
        # Spaces before a closed left side are an indent; before an open one they are floor.
        sealed = is_sealed([line[indent] for line in filled], walls)
        if end - indent == width or (end != width and (sealed or indent > 1)):
            notes = (f"Took the first {indent} of every row's spaces as an indent.",)
        else:
            indent, notes = 0, ("Took the space that begins every row as floor.",)
    end = max(end, indent + (width or 0))
    # A line of spaces is an open row if it spans the grid, and else a blank line.
    rows = [line[indent:end] for line in lines if line.strip() or len(line) >= end > 2]
    if end - indent > 4 and end - indent != width and not any(row[1::2].strip() for row in rows):
        notes += ("Took every second column, which is blank, as spacing.",)
        return [row[::2].rstrip() if width else row[::2] for row in rows], notes
    pairs = [[row[at : at + 2] for at in range(0, len(row), 2)] for row in rows]
    counts = {pair.count(_BLOCK) for row in pairs for pair in row}
    if 2 in counts and 1 not in counts and end - indent != width:
        notes += (f"Read each {_BLOCK * 2} as one block.",)
        rows = ["".join(pair.strip()[:1] or " " for pair in row) for row in pairs]
    return rows, notes
