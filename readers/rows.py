"""From the lines of one grid to rows of one character a cell: separators, indents, doubling."""

import re

from mazesmith.core.errors import InputError

_WORDS = {
    "true": "1",
    "false": "0",
    "1.0": "1",
    "0.0": "0",
    "1.": "1",
    "0.": "0",
    "1,0": "1",
    "0,0": "0",
}
_BLOCK = "\N{FULL BLOCK}"


def cell_symbol(token: str) -> str:
    """A cell as spreadsheets and programs write it. An empty one is a space."""
    if len(token) == 1:
        return token
    token = token.strip().strip("'\"").strip()
    return _WORDS.get(token.lower(), token) or " "


def separated(line: str) -> list[str] | None:
    """The cells of a line that has tabs, semicolons or commas between them."""
    separator = next((mark for mark in ";,\t" if mark in line.strip()), None)
    if separator is None:
        return None
    if re.search("[01]", line):
        line = line.strip()  # in a row of numbers, a tab at either end is not a cell
    return [cell_symbol(token) for token in line.split(separator)]


def joined_cells(rows: list[list[str]], name: str) -> list[str]:
    for number, row in enumerate(rows):
        if len("".join(row)) != len(row):
            column = next(column for column, cell in enumerate(row) if len(cell) != 1)
            raise InputError(
                f"{name} has {row[column][:20]!r} at {number},{column}. "
                "A cell is one character, such as 1 for a wall and 0 for floor."
            )
    lines = ["".join(row) for row in rows]
    if not any("0" in line for line in lines):
        return lines
    # Among noughts and ones an empty cell is missing, not open.
    indent = min(len(line) - len(line.lstrip()) for line in lines)
    lines = [line[indent:].rstrip() for line in lines]
    for number, line in enumerate(lines):
        if " " in line:
            raise InputError(f"{name} has no value at {number},{line.index(' ')}. Give 0 or 1.")
    return lines


def grid_rows(
    lines: list[str], walls: str, width: int | None, name: str
) -> tuple[list[str], tuple[str, ...]]:
    """The rows, and notes. `width` is the header's, if there is one."""
    filled = [line for line in lines if line.strip()]
    if 2 * sum(separated(line) is not None for line in filled) > len(filled):
        rows = [separated(line) or [cell_symbol(line)] for line in filled]
        if any(len(cell) > 1 and " " in cell for row in rows for cell in row):
            rows = [
                [cell_symbol(it) for it in re.split(r"[\s,;]+", line.strip())] for line in filled
            ]
        return joined_cells(rows, name), ()
    text = "".join(filled)
    words = [[cell_symbol(word) for word in line.split()] for line in filled]
    has_other_floor = re.search(r"[0.]", text) and not re.search("[Pp]", text)
    if has_other_floor or not set(text) - set(" 01SGEsge\t"):
        if all(len(word) == 1 for row in words for word in row) and (
            has_other_floor or _is_even(words)
        ):
            return ["".join(row) for row in words], ()
        if all(len(row) == 1 for row in words):
            return [line.strip() for line in filled], ()
    return _spaced_rows([line.expandtabs(4) for line in lines], walls, width)


def _is_even(rows: list[list[str]]) -> bool:
    return len({len(row) for row in rows}) == 1


def _spaced_rows(
    lines: list[str], walls: str, width: int | None
) -> tuple[list[str], tuple[str, ...]]:
    """Rows in which a space is floor."""
    filled = [line.rstrip() for line in lines if line.strip()]
    indent, end = min(len(line) - len(line.lstrip()) for line in filled), max(map(len, filled))
    notes: tuple[str, ...] = ()
    if indent:
        # Spaces before a closed left side are an indent; before an open one they are floor.
        gaps = sum(line[indent].upper() not in walls for line in filled)
        sealed = gaps <= min(2, len(filled) // 3)
        if end - indent == width or (end != width and (sealed or indent > 1)):
            notes = (f"Took the first {indent} of every row's spaces as an indent.",)
        else:
            indent, notes = 0, ("Took the space that begins every row as floor.",)
    end = max(end, indent + (width or 0))
    # A line of spaces is an open row if it spans the grid, and else a blank line.
    rows = [line[indent:end] for line in lines if line.strip() or len(line) >= end > 2]
    if end - indent > 4 and end - indent != width and not any(row[1::2].strip() for row in rows):
        return [row[::2].rstrip() if width else row[::2] for row in rows], notes
    pairs = [[row[at : at + 2] for at in range(0, len(row), 2)] for row in rows]
    counts = {pair.count(_BLOCK) for row in pairs for pair in row}
    if 2 in counts and 1 not in counts and end - indent != width:
        notes += (f"Read each {_BLOCK * 2} as one block.",)
        rows = ["".join(pair.strip()[:1] or " " for pair in row) for row in pairs]
    return rows, notes
