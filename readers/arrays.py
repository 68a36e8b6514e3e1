"""Grids pasted as array literals from JSON, Python, Java or C. Nothing is evaluated."""

import re
from dataclasses import replace

from mazesmith.core import limits
from mazesmith.core.errors import InputError
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.rows import cell_symbol, joined_cells
from mazesmith.readers.symbols import grid_puzzle

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_COMMENT = r"//[^\n]*|#[^\n]*|/\*.*?\*/"
_TOKEN = re.compile(rf"{_STRING}|{_COMMENT}|[\[\]{{}}()]|[^\s,\[\]{{}}()\"'#/]+", re.DOTALL)
# A bracket that opens on a row: on another bracket, or on a string.
_OPENING = re.compile(
    rf"""[\[{{(](?=\s*(?:(?:{_COMMENT})\s*)*(?:new\s+\w+\s*\[\]\s*)?(?:[\[{{(]\s*[\w'"-]|['"]))"""
)


def find_array(text: str) -> int | None:
    """Where the first array of rows begins."""
    for opening in _OPENING.finditer(text):
        line = text[text.rfind("\n", 0, opening.start()) + 1 : opening.start()]
        if not re.match(r"\s*(#|//)", line):
            return opening.start()
    return None


def read_array(text: str, begin: int, wall_chars: str | None, name: str) -> Puzzle:
    rows: list[list[str]] = []
    depth = 0
    for match in _TOKEN.finditer(re.sub(r"new\s+\w+\s*\[\]", "", text[begin:])):
        token = match[0]
        if token in "[{(":
            depth += 1
            if depth == 2:
                rows.append([])
        elif token in "]})":
            depth -= 1
        elif token.startswith(("#", "/")):
            continue
        elif depth == 2:
            rows[-1] += (
                token[1:-1] if token[0] in "'\"" and len(token) > 2 else [cell_symbol(token)]
            )
        elif token[0] in "'\"":
            rows.append(list(token[1:-1]))
        elif not re.fullmatch(r"\.toCharArray|list", token):
            raise InputError(f"The array in {name} has {token[:20]!r} where a row should be.")
        if depth > 2:
            raise InputError(f"The array in {name} nests too deep. Give one list of rows.")
        if depth == 0:
            break
    if depth:
        raise InputError(f"The array in {name} is cut short: a bracket is never closed.")
    rows = [row for row in rows if row]
    if not rows:
        raise InputError(f"The array in {name} has no cells.")
    limits.check_cells(sum(map(len, rows)), limits.FLAT_CELLS, f"Make {name} smaller.")
    puzzle = grid_puzzle(joined_cells(rows, name), wall_chars, name)
    if re.search(r"(?i)\b(start|goal|end|source|target)\b\W{0,3}[=:]", text):
        note = f"Only the array in {name} is read. Give its start and goal as --start and --goal."
        return replace(puzzle, notes=(*puzzle.notes, note))
    return puzzle
