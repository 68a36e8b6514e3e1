"""Masks typed as text, one character to a cell."""

import re

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Flags
from mazesmith.core.errors import InputError, counted
from mazesmith.core.messages import Message

# Marks that stand for blank paper in art that has no spaces.
_PAPER = ".0-_\N{MIDDLE DOT}\N{LIGHT SHADE}"


def grid_ink(text: str, name: str) -> tuple[Flags, tuple[str, ...]]:
    """Read a text mask. Returns which cells are on, and notes on any guess."""
    if re.match(r'\s*\{\s*"', text):
        raise InputError.about("{} is JSON, not a mask. To draw a saved maze, use --maze.", name)
    lines, notes = _grid_lines(text, name)
    if not (width := max(map(len, lines))):
        raise InputError(f"The mask {name} holds no grid. Draw the shape with '#' on spaces.")
    limits.check_cells(width * len(lines), limits.FLAT_CELLS, f"Make {name} smaller.")
    chars = np.array([line.ljust(width) for line in lines]).view("U1").reshape(len(lines), width)
    marks = set("".join(lines).upper())
    short = sum(len(line) < width for line in lines)

    plain_rows = [line for line in lines if re.fullmatch(r"[.Xx]+", line.strip())]
    is_dots_and_crosses = 2 * len(plain_rows) >= len(lines) and {".", "X"} <= marks
    if is_dots_and_crosses or (marks == {"X"} and not short):
        _refuse_strays(lines, name)
        ink = chars == "."
    elif " " in marks or len(marks) == 1 or len(paper := marks & set(_PAPER)) != 1:
        return chars != " ", notes
    else:
        (blank,) = paper
        note = "Read {!r} in {} as blank and the rest as the maze; --invert swaps them."
        notes += (Message(note, blank, name),)
        ink = (chars != blank) & (chars != " ")
    if short:
        notes += (f"{counted(short, 'row')} of {name} ended early; the missing cells are off.",)
    return ink, notes


def _refuse_strays(lines: list[str], name: str) -> None:
    for row, line in enumerate(lines):
        if stray := re.search(r"[^.Xx]", line):
            raise InputError(
                f"The mask {name} has {stray[0]!r} at {row},{stray.start()} of its grid. "
                "Use only '.' for a cell and 'X' for none, or draw the shape with '#' on spaces."
            )


def _grid_lines(text: str, name: str) -> tuple[list[str], tuple[str, ...]]:
    """Extract the grid's rows, without titles, separators, indent or blank lines around them."""
    lines = text.split("\n")
    filled = [index for index, line in enumerate(lines) if line.strip(' \t,;"')]
    if all(_is_sentence(lines[index]) for index in filled):
        raise InputError(f"The mask {name} holds no grid. Draw the shape with '#' on spaces.")
    middle = filled[len(filled) // 2 :][: max(1, len(filled) // 4)]
    marks = set("".join(lines[index] for index in middle).upper()) | set(".X")
    rows = [index for index in filled if not _is_caption(lines[index], marks)]
    skipped = sum(not rows[0] <= index <= rows[-1] for index in filled)
    notes = (f"Skipped {counted(skipped, 'line')} of words in {name}.",) if skipped else ()
    lines = _without_separators(lines[rows[0] : rows[-1] + 1])
    lines = [line.expandtabs().rstrip() for line in lines]
    indent = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    return [line[indent:] for line in lines], notes


def _is_sentence(line: str) -> bool:
    return bool(re.search(r"[a-z]{2} (?:[a-z] )?[a-z]{2}", line)) and len(set(line)) > 8


def _is_caption(line: str, marks: set[str]) -> bool:
    """Whether a line is a title or a size: mostly letters or digits not in the grid's `marks`."""
    foreign = [mark for mark in line.upper() if mark.isalnum() and mark not in marks]
    is_size = bool(foreign and re.fullmatch(r"\s*\d+[\s,;x]+\d+\s*", line))
    return is_size or (len(set(foreign)) > 1 and 2 * len(foreign) > len("".join(line.split())))


def _without_separators(lines: list[str]) -> list[str]:
    """Remove the commas, semicolons, tabs or spaces between cells."""
    for separator in ",;\t":
        rows = [[cell.strip(' "') for cell in line.split(separator)] for line in lines]
        if all(len(row) > 1 and max(map(len, row)) <= 1 for row in rows if row != [""]):
            return ["".join(cell or " " for cell in row) for row in rows]
    marks = set("".join(lines).upper()) - {" "}
    spaced = all(re.fullmatch(r"\s*(\S( \S)*)?\s*", line) for line in lines)
    if spaced and marks in ({".", "X"}, {"0", "1"}, {".", "#"}):
        return [line.replace(" ", "") for line in lines]
    return lines
