"""Normalising a grid's lines to one character a cell: separators, indents and doubling."""

import re
from collections.abc import Sequence
from itertools import pairwise

from mazesmith.core.errors import InputError

EMPTY = ' \t,;"'  # all that a row of empty cells consists of
FEWEST_SPACED_COLUMNS = 5  # in a narrower grid, every second column may be blank by chance

_WORDS = {"true": "1", "false": "0"}
_DECIMAL = re.compile(r"([01])(?:[.,]0*)?(?:[eE]\+0+)?")  # 1.0, 1,0 or 1.000e+00
_ROW_NUMBER = re.compile(r"\s*([0-9]{1,6})[,;:|\t ]?")
_FEWEST_NUMBERED_ROWS = 3  # two rows may begin with 0 and 1 as their cells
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
    if separator:
        return cells
    # Tabs that are only at the ends of a line are an indent, unless they leave a single symbol.
    if len(cells) > 1 and all(len(cell) == 1 for cell in cells):
        return cells
    return None


def is_sealed(side: Sequence[str], walls: str) -> bool:
    """Tell whether a side of a grid is all wall, except perhaps for an entrance and an exit."""
    openings = sum(cell.upper() not in walls for cell in side)
    return openings <= min(2, len(side) // 3)  # a short side must still be mostly wall


def joined_cells(rows: list[list[str]], name: str) -> list[str]:
    """Join each row's cells into a string. Refuse a long cell, or a missing one."""
    _check_single_characters(rows, name)
    lines = ["".join(row) for row in rows]
    if _blanks_are_floor(lines):
        return lines
    # Where floor is written out, an empty cell is missing or outside the grid, and not open.
    filled = [line for line in lines if line.strip()]
    indent = _shared_indent(filled)
    lines = [line[indent:].rstrip() for line in filled]
    for number, line in enumerate(lines):
        if " " in line:
            raise InputError(f"{name} has no value at {number},{line.index(' ')}. Give 0 or 1.")
    return lines


def grid_rows(
    lines: list[str], walls: str, width: int | None, name: str
) -> tuple[list[str], tuple[str, ...]]:
    """Normalise a grid's lines. Return its rows, and notes. `width` is from the header, if any."""
    filled = [line for line in lines if line.strip(EMPTY)]
    if _are_numbered(filled):
        unnumbered = [_ROW_NUMBER.sub("", line, count=1) for line in lines]
        rows, notes = grid_rows(unnumbered, walls, width, name)
        return rows, ("Took the first column as the rows' numbers.", *notes)
    with_separators = [line for line in filled if separated(line) is not None]
    if 2 * len(with_separators) > len(filled):
        rows = _spreadsheet_rows(lines, name)
        if not width:
            rows = _without_margins(rows, walls)
        return rows, ()
    packed = _rows_without_spaces(filled)
    if packed is not None:
        return packed, ()
    # Lines of only separators go. Those of only spaces stay, since they may be floor.
    lines = [line.expandtabs(4) for line in lines if line.strip(EMPTY) or not line.strip(" ")]
    return _rows_with_spaces(lines, walls, width)


def _check_single_characters(rows: list[list[str]], name: str) -> None:
    for number, row in enumerate(rows):
        if len("".join(row)) != len(row):
            column = next(column for column, cell in enumerate(row) if len(cell) != 1)
            raise InputError(
                f"{name} has {row[column][:20]!r} at {number},{column}. "
                "A cell is one character, such as 1 for a wall and 0 for floor."
            )


def _has_explicit_floor(text: str) -> bool:
    """Tell whether floor is written as 0 or a dot. Pac-Man's dots are food, and don't count."""
    return bool(re.search(r"[0.]", text)) and not re.search("[Pp]", text)


def _blanks_are_floor(lines: list[str]) -> bool:
    """Tell whether empty cells are floor. They aren't beside a 0, or round a full grid of dots."""
    if any("0" in line for line in lines):
        return False
    filled = [line for line in lines if line.strip()]
    blank_patterns = {tuple(cell == " " for cell in line.rstrip()) for line in filled}
    is_full_rectangle = len(blank_patterns) == 1 and " " not in filled[0].strip()
    return not (is_full_rectangle and _has_explicit_floor("".join(lines)))


def _shared_indent(lines: list[str]) -> int:
    return min(len(line) - len(line.lstrip()) for line in lines)


def _are_numbered(lines: list[str]) -> bool:
    """Tell whether the lines begin with numbers that count up from 0 or 1."""
    numbers = [int(match[1]) for match in map(_ROW_NUMBER.match, lines) if match]
    if len(numbers) != len(lines) or len(numbers) < _FEWEST_NUMBERED_ROWS:
        return False
    return numbers[0] in (0, 1) and all(after == before + 1 for before, after in pairwise(numbers))


def _spreadsheet_rows(lines: list[str], name: str) -> list[str]:
    """Normalise lines whose cells are parted by commas, semicolons or tabs."""
    rows = [separated(line) or [cell_symbol(line)] for line in lines if line.strip(" ")]
    # Some cells may be parted by spaces instead, as in MATLAB's `1 0 1;`.
    if any(len(cell) > 1 and " " in cell for row in rows for cell in row):
        rows = [
            [cell_symbol(word) for word in re.split(r"[\s,;]+", line.strip())]
            for line in lines
            if line.strip(EMPTY)
        ]
    return joined_cells(rows, name)


def _without_margins(rows: list[str], walls: str) -> list[str]:
    """Drop a spreadsheet's empty rows and columns where they lie outside a closed side."""
    used = [number for number, row in enumerate(rows) if row.strip()]
    if not used:
        return rows
    # The box round all the cells that are filled.
    top, bottom = used[0], used[-1] + 1
    left = _shared_indent([rows[number] for number in used])
    right = max(len(row.rstrip()) for row in rows)
    box = [row.ljust(right)[left:right] for row in rows[top:bottom]]
    if is_sealed(box[-1], walls):
        rows = rows[:bottom]
    if is_sealed(box[0], walls):
        rows = rows[top:]
    if is_sealed([row[-1] for row in box], walls):
        rows = [row[:right] for row in rows]
    if is_sealed([row[0] for row in box], walls):
        rows = [row[left:] for row in rows]
    return rows


def _rows_without_spaces(lines: list[str]) -> list[str] | None:
    """Normalise lines in which spaces only part cells or pad rows. None if they may be floor."""
    text = "".join(lines)
    has_explicit_floor = _has_explicit_floor(text)
    is_ones_and_markers = set(text) <= set(" 01SGEsge\t")
    if not has_explicit_floor and not is_ones_and_markers:
        return None
    rows = [[cell_symbol(word) for word in line.split()] for line in lines]
    is_rectangle = len({len(row) for row in rows}) == 1
    each_word_is_a_cell = all(len(word) == 1 for row in rows for word in row)
    if each_word_is_a_cell and (has_explicit_floor or is_rectangle):
        return ["".join(row) for row in rows]
    if all(len(row) == 1 for row in rows):  # each line is one packed word
        return [line.strip() for line in lines]
    return None


def _rows_with_spaces(
    lines: list[str], walls: str, width: int | None
) -> tuple[list[str], tuple[str, ...]]:
    """Normalise lines in which a space is floor: remove indents, spacing and doubled blocks."""
    filled = [line.rstrip() for line in lines if line.strip()]
    indent, notes = _judge_indent(filled, walls, width)
    end = max(max(map(len, filled)), indent + (width or 0))
    # A line of spaces is an open row if it spans the grid, and else a blank line.
    rows = [line[indent:end] for line in lines if line.strip() or len(line) >= end > 2]
    columns = end - indent
    if columns == width:
        return rows, notes

    if columns >= FEWEST_SPACED_COLUMNS and not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]
        if width:
            rows = [row.rstrip() for row in rows]
        return rows, (*notes, "Took every second column, which is blank, as spacing.")
    halved = _halve_doubled_blocks(rows)
    if halved is not None:
        return halved, (*notes, f"Read each {_BLOCK * 2} as one block.")
    return rows, notes


def _judge_indent(lines: list[str], walls: str, width: int | None) -> tuple[int, tuple[str, ...]]:
    """Decide whether the spaces that begin every line are an indent. Return it, and any note."""
    indent = _shared_indent(lines)
    if not indent:
        return 0, ()
    longest = max(map(len, lines))
    if width in (longest, longest - indent):
        is_indent = width != longest  # the header settles it
    else:
        # One space before a closed left side is an indent; before an open one it is floor.
        is_indent = indent > 1 or is_sealed([line[indent] for line in lines], walls)
    if is_indent:
        return indent, (f"Took the first {indent} of every row's spaces as an indent.",)
    return 0, ("Took the space that begins every row as floor.",)


def _halve_doubled_blocks(rows: list[str]) -> list[str] | None:
    """Read two characters as one cell, if full blocks come only in pairs. Otherwise return None."""
    pairs = [[row[start : start + 2] for start in range(0, len(row), 2)] for row in rows]
    blocks_in_a_pair = {pair.count(_BLOCK) for row in pairs for pair in row}
    if 2 not in blocks_in_a_pair or 1 in blocks_in_a_pair:
        return None
    return ["".join(pair.strip()[:1] or " " for pair in row) for row in pairs]
