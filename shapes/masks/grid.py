"""Masks typed as text, one character to a cell."""

import re

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Flags
from mazesmith.core.errors import InputError, counted

# Marks that stand for blank paper in art that has no spaces.
_PAPER = ".0-_\N{MIDDLE DOT}\N{LIGHT SHADE}"
_WORD = re.compile(r"[^\W\d_]{4,}")


def grid_ink(text: str, name: str) -> tuple[Flags, tuple[str, ...]]:
    """Which cells are on, and notes on any reading that was not the plain one."""
    lines, notes = _grid_lines(text, name)
    width = max(map(len, lines))
    limits.check_cells(width * len(lines), limits.FLAT_CELLS, f"Make {name} smaller.")
    chars = np.array([line.ljust(width) for line in lines]).view("U1").reshape(len(lines), width)
    marks = set("".join(lines).upper())
    short = sum(len(line) < width for line in lines)
    if " " in marks or (len(marks) == 1 and (short or marks != {"X"})):
        return chars != " ", notes

    if short:
        notes += (f"{counted(short, 'row')} of {name} ended early; the missing cells are off.",)
    if marks <= {".", "X"}:
        return chars == ".", notes
    paper = marks & set(_PAPER)
    if len(marks) == 2 and len(paper) == 1:
        (off,), (on,) = paper, marks - paper
        notes += (f"Read {on!r} in {name} as the maze and {off!r} as blank; --invert swaps them.",)
        return (chars != off) & (chars != " "), notes
    if marks >= {".", "X"}:
        row, column = np.argwhere(~np.isin(chars, list(".Xx ")))[0]
        raise InputError(
            f"The mask {name} has {str(chars[row, column])!r} at {row},{column} of its grid. "
            "Use only '.' for a cell and 'X' for none, or draw the shape on spaces."
        )
    return chars != " ", notes


def _grid_lines(text: str, name: str) -> tuple[list[str], tuple[str, ...]]:
    """The rows alone: no titles, separators, shared indent or blank lines around them."""
    lines = text.split("\n")
    is_row = [bool(line.strip(' \t,;"')) and not _is_prose(line) for line in lines]
    if not any(is_row):
        raise InputError(f"The mask {name} holds no grid. Draw the shape with '#' on spaces.")
    first, last = is_row.index(True), len(lines) - is_row[::-1].index(True)
    skipped = [line.strip() for line in lines[:first] + lines[last:] if _is_prose(line)]
    notes = (f"Skipped {counted(len(skipped), 'line')} of words in {name}.",) if skipped else ()
    lines = [line.expandtabs().rstrip() for line in _without_separators(lines[first:last])]
    indent = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    return [line[indent:] for line in lines], notes


def _is_prose(line: str) -> bool:
    """Art repeats its letters, and words vary them."""
    return any(len(set(word.lower())) >= max(4, len(word) / 2) for word in _WORD.findall(line))


def _without_separators(lines: list[str]) -> list[str]:
    """Spreadsheets put a comma, semicolon or tab between cells, and typists a space."""
    for separator in ",;\t":
        rows = [[cell.strip(' "') for cell in line.split(separator)] for line in lines]
        if all(len(row) > 1 and max(map(len, row)) <= 1 for row in rows if row != [""]):
            return ["".join(cell or " " for cell in row) for row in rows]
    marks = set("".join(lines).upper()) - {" "}
    spaced = all(re.fullmatch(r"\s*(\S( \S)*)?\s*", line) for line in lines)
    if spaced and marks in ({".", "X"}, {"0", "1"}, {".", "#"}):
        return [line.replace(" ", "") for line in lines]
    return lines
