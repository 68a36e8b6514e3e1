"""Masks typed as text, one character to a cell."""

import re

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Flags
from mazesmith.core.errors import InputError, counted
from mazesmith.core.messages import Message

# Marks that stand for blank paper in art that has no spaces.
_PAPER = ".0-_\N{MIDDLE DOT}\N{LIGHT SHADE}"
# The pairs of marks that are read as a grid even with spaces between them.
_SPACED_MARKS = ({".", "X"}, {"0", "1"}, {".", "#"})
_MOST_MARKS_IN_A_ROW = 8  # different characters. A line of words that has more is a sentence.


def grid_ink(text: str, name: str) -> tuple[Flags, tuple[str, ...]]:
    """Read a text mask. Return which cells are on, and notes on any guess.

    It may have '.' for a cell and 'X' for none, or any marks on spaces, or any marks on one of the
    marks that stand for paper.
    """
    if re.match(r'\s*\{\s*"', text):
        raise InputError.about("{} is JSON, not a mask. To draw a saved maze, use --maze.", name)
    lines, notes = _grid_lines(text, name)
    width = max(map(len, lines))
    if not width:
        raise _no_grid(name)
    limits.check_cells(width * len(lines), limits.FLAT_CELLS, f"Make {name} smaller.")
    chars = np.array([line.ljust(width) for line in lines]).view("U1").reshape(len(lines), width)
    marks = set("".join(lines).upper())
    short_rows = sum(len(line) < width for line in lines)

    if _is_dots_and_crosses(lines, marks) or (marks == {"X"} and not short_rows):
        _refuse_strays(lines, name)
        ink = chars == "."
    elif paper := _paper_mark(marks):
        note = "Read {!r} in {} as blank and the rest as the maze; --invert swaps them."
        notes += (Message(note, paper, name),)
        ink = (chars != paper) & (chars != " ")
    else:
        return chars != " ", notes  # on spaces, rows are expected to end early
    if short_rows:
        notes += (
            f"{counted(short_rows, 'row')} of {name} ended early; the missing cells are off.",
        )
    return ink, notes


def _no_grid(name: str) -> InputError:
    return InputError(f"The mask {name} holds no grid. Draw the shape with '#' on spaces.")


def _is_dots_and_crosses(lines: list[str], marks: set[str]) -> bool:
    """Return whether it has both '.' and 'X', and at least half of its rows have nothing else."""
    plain_rows = [line for line in lines if re.fullmatch(r"[.Xx]+", line.strip())]
    return 2 * len(plain_rows) >= len(lines) and {".", "X"} <= marks


def _paper_mark(marks: set[str]) -> str | None:
    """Return the one mark that stands for blank paper, in art of several marks and no spaces."""
    candidates = marks & set(_PAPER)
    if " " in marks or len(marks) == 1 or len(candidates) != 1:
        return None
    return candidates.pop()


def _refuse_strays(lines: list[str], name: str) -> None:
    """Refuse a grid of '.' and 'X' that has any other character."""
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
        raise _no_grid(name)

    # Captions stand at the top or the bottom, so lines from the middle show the grid's own marks.
    sample = filled[len(filled) // 2 :][: max(1, len(filled) // 4)]
    marks = set("".join(lines[index] for index in sample).upper()) | set(".X")
    rows = [index for index in filled if not _is_caption(lines[index], marks)]
    first, last = rows[0], rows[-1]
    skipped = sum(not first <= index <= last for index in filled)
    notes = (f"Skipped {counted(skipped, 'line')} of words in {name}.",) if skipped else ()

    lines = _without_separators(lines[first : last + 1])
    lines = [line.expandtabs().rstrip() for line in lines]
    indent = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    return [line[indent:] for line in lines], notes


def _is_sentence(line: str) -> bool:
    has_words = re.search(r"[a-z]{2} (?:[a-z] )?[a-z]{2}", line) is not None
    return has_words and len(set(line)) > _MOST_MARKS_IN_A_ROW


def _is_caption(line: str, marks: set[str]) -> bool:
    """Return whether a line is a title or a size: mostly letters or digits that the grid lacks."""
    foreign = [mark for mark in line.upper() if mark.isalnum() and mark not in marks]
    is_size = bool(foreign and re.fullmatch(r"\s*\d+[\s,;x]+\d+\s*", line))
    printed = "".join(line.split())
    is_title = len(set(foreign)) > 1 and 2 * len(foreign) > len(printed)
    return is_size or is_title


def _without_separators(lines: list[str]) -> list[str]:
    """Remove the commas, semicolons, tabs or spaces between cells."""
    for separator in ",;\t":
        rows = [[cell.strip(' "') for cell in line.split(separator)] for line in lines]
        is_table = all(len(row) > 1 and max(map(len, row)) <= 1 for row in rows if row != [""])
        if is_table:
            return ["".join(cell or " " for cell in row) for row in rows]
    marks = set("".join(lines).upper()) - {" "}
    is_spaced = all(re.fullmatch(r"\s*(\S( \S)*)?\s*", line) for line in lines)
    if is_spaced and marks in _SPACED_MARKS:
        return [line.replace(" ", "") for line in lines]
    return lines
