"""Grids pasted as array literals from JSON, Python, Java or C. Nothing is evaluated."""

import re
from typing import NamedTuple

from mazesmith.core import limits
from mazesmith.core.errors import InputError
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.text.costs import cost_puzzle
from mazesmith.readers.text.rows import FEWEST_SPACED_COLUMNS, cell_symbol, joined_cells
from mazesmith.readers.text.symbols import grid_puzzle

_OPENERS = ("[", "{", "(")
_CLOSERS = ("]", "}", ")")
_QUOTES = ("'", '"')
_AMONG_CELLS = 2  # brackets that are open there: the array's and the row's

_STRING_WITH_ESCAPES = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
# Quotes may be escaped, unless the backslash was only the last cell of a row.
_STRING = rf"""(?:{_STRING_WITH_ESCAPES})(?=\s*[:,\]}})])|"[^"\n]*"|'[^'\n]*'"""
# Possessive, or a run of # could be split into comments in countless ways.
_COMMENT = r"//[^\n]*+|#[^\n]*+|(?>/\*.*?\*/)"
_COMMENT_LINE = re.compile(r"\s*(#|//)")
# A string, a comment, a bracket or a bare word. Commas and spaces are passed over.
_TOKEN = re.compile(rf"{_STRING}|{_COMMENT}|[\[\]{{}}()]|[^\s,\[\]{{}}()\"'#/]+", re.DOTALL)
# A brace that opens on a key, perhaps after comments.
DICT = re.compile(rf"\{{\s*(?:(?:#|//)[^\n]*\n\s*)*(?:{_STRING}|[\w.-]+|\([^()\n]*\))\s*:")
# A bracket that opens on a row: on another bracket, or on a string.
_OPENING = re.compile(
    rf"""[\[{{(](?!\s*{DICT.pattern})(?=\s*(?:(?:{_COMMENT})\s*)*(?:[\[{{(]\s*[\w'"-]|['"]))"""
)
_LITERAL = re.compile(f"{DICT.pattern}|{_OPENING.pattern}")
# Code that only converts what it holds: list("..."), "...".toCharArray() or new int[] {...}.
_WRAPPER = re.compile(
    rf"\b(?:list|set)\(({_STRING}|\[[^\[\]]*\])\)|\.toCharArray\(\)|\bnew\s+\w+\s*\[\](?=\s*\{{)"
)
# A line that is one list, or one string.
_LONE_ROW = re.compile(r"""\s*(\[[^\[\]]+\]|\{[^{}:]+\}|"[^",;]{2,}"|'[^',;]{2,}'),?\s*""")
_OUTER_BRACKET = re.compile(r"[\[{]|\(\s*$|=\s*\(")
_UNICODE_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")


class FoundLiteral(NamedTuple):
    """An array or a dict within a text."""

    line: int  # on which it begins, from 1
    text: str


def is_array(text: str) -> bool:
    """Tell whether the text begins with a list of rows."""
    return bool(_OPENING.match(text))


def find_literals(text: str) -> list[FoundLiteral]:
    """Find the outermost arrays and dicts in a text, other than those in lines of comment."""
    text = _WRAPPER.sub(r"\1", text)
    if array := _gather_printed_rows(text):
        return [FoundLiteral(1, array)]
    found = []
    position = 0
    line = 1
    counted_to = 0  # `line` counts the newlines before this position
    while opening := _LITERAL.search(text, position):
        begin = opening.start()
        line += text.count("\n", counted_to, begin)
        counted_to = begin
        line_start = text.rfind("\n", 0, begin) + 1
        if _COMMENT_LINE.match(text, line_start, begin):
            position = begin + 1
        else:
            position = _end_of_literal(text, begin)
            found.append(FoundLiteral(line, text[begin:position]))
    return found


def _gather_printed_rows(text: str) -> str | None:
    """Make one array of a text that is mostly rows, one to a line with nothing round them."""
    rows = []
    other_lines = []
    for line in text.split("\n"):
        if row := _LONE_ROW.fullmatch(line):
            rows.append(row[1])
        elif line.strip():
            other_lines.append(line)
    if len(rows) <= max(1, len(other_lines)) or _OUTER_BRACKET.search("".join(other_lines)):
        return None
    return f"[{','.join(rows)}]"


def _end_of_literal(text: str, begin: int) -> int:
    """Find where the bracket at `begin` is closed, or else the end of the text."""
    depth = 0
    for token in _TOKEN.finditer(text, begin):
        if token[0] in _OPENERS:
            depth += 1
        elif token[0] in _CLOSERS:
            depth -= 1
        if depth == 0:
            return token.end()
    return len(text)


def read_array(text: str, wall_chars: str | None, name: str) -> Puzzle:
    """Read the array that begins the text. Each row is a string, or a list of cells."""
    text = _UNICODE_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    rows = [row for row in _parse_rows(text, name) if row]
    if not rows:
        raise InputError(f"The array in {name} has no cells.")
    limits.check_cells(sum(map(len, rows)), limits.FLAT_CELLS, f"Make {name} smaller.")
    if puzzle := cost_puzzle(rows, wall_chars, name):
        return puzzle
    if _is_spaced_out(rows):
        rows = [row[::2] for row in rows]
    return grid_puzzle(joined_cells(rows, name), wall_chars, name)


def _parse_rows(text: str, name: str) -> list[list[str]]:
    rows: list[list[str]] = []
    depth = 0
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token in _OPENERS:
            depth += 1
            if depth == _AMONG_CELLS:
                rows.append([])
        elif token in _CLOSERS:
            depth -= 1
        elif token.startswith(("#", "/")):
            continue
        elif depth == _AMONG_CELLS:
            rows[-1] += _cells_in(token)
        elif token.startswith(_QUOTES):
            rows.append(list(token[1:-1]))
        else:
            raise InputError(f"The array in {name} has {token[:20]!r} where a row should be.")
        if depth > _AMONG_CELLS:
            raise InputError(f"The array in {name} nests too deep. Give one list of rows.")
        if depth == 0:
            break
    if depth:
        raise InputError(f"The array in {name} is cut short: a bracket is never closed.")
    return rows


def _cells_in(token: str) -> list[str]:
    """Return the cell that an item of a row is, or the several that a longer string holds."""
    cell = cell_symbol(token)
    if len(cell) > 1 and token.startswith(_QUOTES):
        return list(token[1:-1])
    return [cell]


def _is_spaced_out(rows: list[list[str]]) -> bool:
    """Tell whether every second cell is a space, while floor is written as something else."""
    has_floor = any(cell in ("0", ".") for row in rows for cell in row)
    is_wide = len(rows[0]) >= FEWEST_SPACED_COLUMNS
    return has_floor and is_wide and all(set(row[1::2]) <= {" "} for row in rows)
