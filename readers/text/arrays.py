"""Grids pasted as array literals from JSON, Python, Java or C. Nothing is evaluated."""

import re

from mazesmith.core import limits
from mazesmith.core.errors import InputError
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.text.rows import cell_symbol, joined_cells
from mazesmith.readers.text.symbols import grid_puzzle

_ESCAPING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
# Quotes may be escaped, unless the backslash was only the last cell of a row.
_STRING = rf"""(?:{_ESCAPING})(?=\s*[:,\]}})])|"[^"\n]*"|'[^'\n]*'"""
# Possessive, or a run of # could be split into comments in countless ways.
_COMMENT = r"//[^\n]*+|#[^\n]*+|(?>/\*.*?\*/)"
_TOKEN = re.compile(rf"{_STRING}|{_COMMENT}|[\[\]{{}}()]|[^\s,\[\]{{}}()\"'#/]+", re.DOTALL)
# A brace that opens on a key, perhaps after comments.
DICT = re.compile(rf"\{{\s*(?:(?:#|//)[^\n]*\n\s*)*(?:{_STRING}|[\w.-]+|\([^()\n]*\))\s*:")
# A bracket that opens on a row: on another bracket, or on a string.
_OPENING = re.compile(
    rf"""[\[{{(](?!\s*{DICT.pattern})(?=\s*(?:(?:{_COMMENT})\s*)*(?:[\[{{(]\s*[\w'"-]|['"]))"""
)
_LITERAL = re.compile(f"{DICT.pattern}|{_OPENING.pattern}")
# Code that only converts what it holds.
_WRAPPER = re.compile(
    rf"\b(?:list|set)\(({_STRING}|\[[^\[\]]*\])\)|\.toCharArray\(\)|\bnew\s+\w+\s*\[\](?=\s*\{{)"
)
_LONE_ROW = re.compile(r"""\s*(\[[^\[\]]+\]|\{[^{}:]+\}|"[^",;]{2,}"|'[^',;]{2,}'),?\s*""")


def is_array(text: str) -> bool:
    return bool(_OPENING.match(text))


def literals(text: str) -> list[tuple[int, str]]:
    """The outermost arrays and dicts, each with the number of its first line."""
    text = _WRAPPER.sub(r"\1", text)
    lines = [line for line in text.split("\n") if line.strip()]
    rows = [row[1] for line in lines if (row := _LONE_ROW.fullmatch(line))]
    rest = "".join(line for line in lines if not _LONE_ROW.fullmatch(line))
    if len(rows) > max(1, len(lines) / 2) and not re.search(r"[\[{]|\(\s*$|=\s*\(", rest):
        return [(1, f"[{','.join(rows)}]")]  # printed a row at a time
    found, at, counted, line = [], 0, 0, 1
    while opening := _LITERAL.search(text, at):
        begin = opening.start()
        line, counted = line + text.count("\n", counted, begin), begin
        if re.compile(r"\s*(#|//)").match(text, text.rfind("\n", 0, begin) + 1, begin):
            at = begin + 1
        else:
            at = _end(text, begin)
            found.append((line, text[begin:at]))
    return found


def _end(text: str, begin: int) -> int:
    depth = 0
    for match in _TOKEN.finditer(text, begin):
        depth += (match[0] in "[{(") - (match[0] in "]})")
        if not depth:
            return match.end()
    return len(text)


def read_array(text: str, wall_chars: str | None, name: str) -> Puzzle:
    rows: list[list[str]] = []
    depth = 0
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), text)
    for match in _TOKEN.finditer(text):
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
            cell = cell_symbol(token)
            rows[-1] += token[1:-1] if token[0] in "'\"" and len(cell) > 1 else [cell]
        elif token[0] in "'\"":
            rows.append(list(token[1:-1]))
        else:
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
    has_floor = any(cell in ("0", ".") for row in rows for cell in row)
    if has_floor and len(rows[0]) > 4 and all(set(row[1::2]) <= {" "} for row in rows):
        rows = [row[::2] for row in rows]  # spread out with spaces
    return grid_puzzle(joined_cells(rows, name), wall_chars, name)
