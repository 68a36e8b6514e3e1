"""Grids in which each number is the cost of a step onto its cell."""

import math
import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

import numpy as np

from mazesmith.core import limits
from mazesmith.core.errors import InputError, counted
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.sketch import Markers, block_puzzle
from mazesmith.readers.text.symbols import marker_symbols

_NUMBER = re.compile(r"[-+]?[0-9]{1,12}(\.[0-9]*)?(E[-+]?[0-9]{1,2})?")
_WALLS = {"#", "X", "W", "INF", "INFINITY", "\N{INFINITY}"}
_PLAIN = {"S", "G", "E", "F", "."}  # onto which a step costs 1
_TELLING = re.compile(
    r"[2-9\N{INFINITY}]|-1|\b10+\b(?!\.)|(?i:inf)"
)  # no grid of 0 and 1 has these

_FEWEST_DEAR_CELLS = 3  # one or two numbers over 1 are likelier to be markers, or slips
_MOST_BITS = 0.7  # of the numbers. With more 0s and 1s, those are its floor and its walls.


def read_costs(text: str, wall_chars: str | None, name: str) -> Puzzle | None:
    """Read the largest grid of costs in a text, or return None if it has none."""
    if not _TELLING.search(text):
        return None
    lines = [line for line in text.split("\n") if line.strip(" \t,;")]
    by_width = groupby(map(_cells_in, lines), len)
    grids = [list(rows) for width, rows in by_width if width > 1]
    rows = max(grids, key=lambda rows: len(rows) * len(rows[0]), default=[])
    skipped = len(lines) - len(rows)
    settings = sum(bool(re.search(r"[:=]|---", line)) for line in lines)
    if not rows or skipped - settings >= len(rows) + len(grids) - 1:
        return None
    # Another line of cells, but for a header, is a row that is too long or too short.
    others = [grid for grid in grids if grid is not rows and (len(grid) > 1 or len(grid[0]) > 2)]
    if others:
        is_wide = min(len(grid[0]) for grid in (rows, *others)) > 2 and len(rows[0]) > 3
        if is_wide and not wall_chars and cost_puzzle(rows, wall_chars, name):
            odd = next((len(grid[0]) for grid in others if len(grid[0]) != len(rows[0])), None)
            if odd is None:  # there are several grids
                return None
            raise InputError(
                f"{name} looks like a grid of costs, but some rows have {len(rows[0])} cells and "
                f"some {odd}. Make them the same length."
            )
        return None
    puzzle = cost_puzzle(rows, wall_chars, name)
    if puzzle and skipped:
        _refuse_a_damaged_row(text, len(rows[0]), name)
        return puzzle.noted_first(f"Skipped {counted(skipped, 'line')} of text.")
    return puzzle


def cost_puzzle(rows: list[list[str]], wall_chars: str | None, name: str) -> Puzzle | None:
    """Make a maze of blocks with costs. Return None unless the cells are such a grid."""
    counts = Counter(cell for row in rows for cell in row)
    is_rectangle = len(rows) > 1 and len({len(row) for row in rows}) == 1
    if not is_rectangle or not all(_is_cell(cell.upper()) for cell in counts):
        return None
    numbers = {cell: float(cell) for cell in counts if _NUMBER.fullmatch(cell.upper())}
    # With walls of # and no other floor, 1 is a step too.
    is_walled = bool(counts.keys() & _WALLS) and "1" in counts and not counts.keys() & {"0", "."}
    names_blocks = wall_chars and "-" not in wall_chars and all(len(cell) == 1 for cell in counts)
    if not (is_walled and len(numbers) > 1) and (names_blocks or not _are_costs(numbers, counts)):
        return None
    limits.check_cells(counts.total(), limits.FLAT_CELLS, f"Make {name} smaller.")

    walls = {cell for cell in counts if cell.upper() in _WALLS or numbers.get(cell, 0) < 0}
    walls |= {cell for cell in counts if cell in list(wall_chars or "")}
    notes: list[str] = ["Read each number as the cost of a step onto its cell."]
    zeros = {cell for cell in numbers if numbers[cell] == 0}
    if zeros and not walls and not wall_chars:
        walls = zeros
        notes.append(Message("Took 0 as wall. If it is a free step, give --wall-chars=-."))
    elif walls:
        notes.append(f"Took {' and '.join(sorted(walls)[:3])} as wall.")

    cells = np.array(rows)
    blocks = np.isin(cells, list(walls))
    costs = np.array([[numbers.get(cell, 1.0) for cell in row] for row in rows])
    start, goal = (
        [(row, column) for row, column in np.argwhere(np.char.upper(cells) == symbol).tolist()]
        for symbol in (each or "" for each in marker_symbols({cell.upper() for cell in counts}))
    )
    puzzle = block_puzzle(blocks, Markers(start, goal), name)
    assert isinstance(puzzle.subject, Maze)
    if not costs[~blocks].any():  # only 0 and its walls
        return puzzle.noted_first(*notes[1:])
    maze = replace(puzzle.subject, costs=np.where(blocks, 0, costs).ravel())
    return replace(puzzle, subject=maze).noted_first(*notes)


def _words_in(line: str) -> list[str]:
    """Split a line at its separators, or else its spaces. An empty cell stays."""
    line = line.upper().replace('"', "").replace("'", "").strip().rstrip(",;")
    words = re.split(r"\s*[,;]\s*|\s+", line)
    return list(words[0]) if len(words) == 1 else words


def _cells_in(line: str) -> list[str]:
    """Return the cells of a line, which may be packed digits. Any other line gives []."""
    cells = _words_in(line)
    return cells if all(map(_is_cell, set(cells))) else []


def _refuse_a_damaged_row(text: str, width: int, name: str) -> None:
    """Refuse a line that is a row but for a cell, and would be skipped as a title."""
    for number, line in enumerate(text.split("\n"), start=1):
        words = _words_in(line)
        odd = [word for word in words if not _is_cell(word)]
        if len(odd) == 1 and len(words) in (width, width + 1) and not re.search("[:=]", line):
            what = repr(odd[0][:20]) if odd[0] else "an empty cell"
            raise InputError(f"Line {number} of {name} has {what}. Give a cost, or -1 for a wall.")


def _is_cell(word: str) -> bool:
    return word in _WALLS or word in _PLAIN or bool(_NUMBER.fullmatch(word))


def _are_costs(numbers: dict[str, float], counts: Counter[str]) -> bool:
    """Tell costs from the 0s and 1s of a plain grid, which may have a few other numbers."""

    def count(least: float, most: float) -> int:
        return sum(counts[cell] for cell in numbers if least <= numbers[cell] <= most)

    zeros, ones, all_numbers = count(0, 0), count(1, 1), count(-math.inf, math.inf)
    has_walls = count(-math.inf, -1) or any(len(cell) > 1 for cell in counts.keys() - numbers)
    if zeros and ones and zeros + ones > _MOST_BITS * all_numbers:
        return False
    return bool(has_walls or count(0, math.inf) - zeros - ones >= _FEWEST_DEAR_CELLS)
