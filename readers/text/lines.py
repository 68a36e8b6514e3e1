"""Classifying the lines of a text as grid rows, headers, counts, queries or prose."""

import re
from dataclasses import replace
from itertools import pairwise
from string import ascii_uppercase, digits

from mazesmith.core.errors import InputError
from mazesmith.readers.puzzle import Puzzle, Query
from mazesmith.readers.text.rows import EMPTY, is_sealed, separated
from mazesmith.readers.text.symbols import FLOORS, MARKERS, WALLS

_RULE = re.compile(r"\s*([-_=~*\N{BOX DRAWINGS LIGHT HORIZONTAL}])\1{2,}\s*")
_TITLED_RULE = re.compile(r"\s*([-_=~*#])\1+ +(?=.*[A-Za-z]{3})\w[\w .:,]{0,80} \1{2,}\s*")


def marks_of(line: str) -> str:
    """The symbols of a line, in upper case, without separators or spaces."""
    return "".join(separated(line) or line).upper().replace(" ", "")


def numbers_in(line: str) -> list[int]:
    """Parse a line of up to four whole numbers. Any other line gives an empty list."""
    words = re.split(r"[\s,;()]+|(?<=\d)[xX](?=\d)", line.strip(" \t,;()").replace('"', ""))
    is_numbers = len(words) <= 4 and all(re.fullmatch(r"-?[0-9]{1,12}", word) for word in words)
    return [int(word) for word in words] if is_numbers else []


class Lines:
    """A cursor over the non-blank lines. `at` is its position, and `ahead` an offset from it."""

    def __init__(self, lines: list[str], wall_chars: str | None, name: str) -> None:
        self.lines, self.wall_chars, self.name = lines, wall_chars, name
        self.walls = (wall_chars or WALLS).upper()
        self.filled = [number for number, line in enumerate(lines) if line.strip(EMPTY)]
        self.verdicts: dict[str, bool] = {}  # whether a line is a row
        self._judge_by_neighbours()
        self.at = 0  # in `filled`

    def line(self, ahead: int = 0) -> str:
        at = self.at + ahead
        return self.lines[self.filled[at]] if at < len(self.filled) else ""

    def _judge_by_neighbours(self) -> None:
        """Use context to drop ruled lines that look like rows, and keep text-like rows."""
        lines = [self.lines[number] for number in self.filled]
        self.verdicts |= {line: False for line in lines if _TITLED_RULE.fullmatch(line)}
        rules = {line for line in lines if _RULE.fullmatch(line)}
        used = set("".join(line for line in lines if line not in rules and self.is_row(line)))
        rules = {line for line in rules if used & set(FLOORS) and line.strip()[0] not in used}
        rules = {it for it in rules if it.strip()[0] not in self.walls or used & set(self.walls)}
        # One that stands alone within a grid, and is just as wide, is a row of floor.
        rules -= {
            line
            for above, line, below in zip(lines, lines[1:], lines[2:], strict=False)
            if line in rules and line[0] in FLOORS and len(above) == len(line) == len(below)
            if lines.count(line) == 1
            and not (is_sealed(above, self.walls) and is_sealed(below, self.walls))
            if "".join(lines).upper().count("S") < 2
        }
        self.filled = [number for number in self.filled if self.lines[number] not in rules]
        self.lines = ["" if line in rules else line for line in self.lines]
        for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
            if self.is_row(line) or re.search("[A-Za-z]{2}|[-:=]", line):
                continue
            marks = marks_of(line)
            is_ruler = marks in 10 * digits or marks in ascii_uppercase
            is_query = len(numbers_in(line)) == 4 and (self.is_row(above) or numbers_in(above))
            is_size = len(numbers_in(line)) in (1, 2)
            if len(marks) > 2 and not (is_ruler or is_query or is_size):
                self.verdicts[line] = bool(set(marks) & set(WALLS + FLOORS + MARKERS)) and any(
                    self.is_row(it) and len(marks_of(it)) == len(marks) for it in (above, below)
                )

    def is_row(self, line: str) -> bool:
        if line not in self.verdicts:
            self.verdicts[line] = self._is_mostly_cells(line)
        return self.verdicts[line]

    def _is_mostly_cells(self, line: str) -> bool:
        """Whether a line is mostly walls and floor. A title or a query is not."""
        marks = marks_of(line)
        known = sum(marks.count(symbol) for symbol in set(self.walls + WALLS + FLOORS))
        markers = sum(marks.count(symbol) for symbol in set(MARKERS) - set(self.walls))
        is_numbers = bool(numbers_in(line)) and not self.wall_chars
        if known + markers == len(marks):
            return bool(marks) and (known > 0 or markers <= 2)
        return not is_numbers and 2 * known > len(marks)

    def has_gap(self, ahead: int = 0) -> bool:
        """Whether more blank lines come before this line than before the previous one."""
        at = self.at + ahead
        gaps = [b - a for a, b in pairwise(self.filled[max(at - 2, 0) : at + 1])]
        return len(gaps) == 2 and gaps[1] > gaps[0]

    def is_header(self, ahead: int = 0) -> bool:
        size, below = numbers_in(self.line(ahead)), self.line(ahead + 1)
        if len(size) != 2 or min(size) < 1 or not self.is_row(below):
            return False
        is_row_of_bits = set(self.line(ahead)) <= set('01 \t,;"') and max(size) == 1
        return not is_row_of_bits or len(below.strip(" ")) == 1

    def is_count(self) -> bool:
        """Whether this is a lone number: how many grids or queries follow, or a grid's side."""
        line = self.line().strip()
        if len(numbers_in(line)) != 1 or (len(line) > 2 and self.is_row(line)):
            return False
        return self.is_header(1) or len(numbers_in(self.line(1))) == 4 or self.is_side()

    def is_side(self) -> bool:
        """Whether this line is a single number that gives the side of the square grid below."""
        below = self.line(1)
        is_row = self.is_row(below) and len(numbers_in(below)) != 4
        width = len(marks_of(below))
        return is_row and width > 2 and numbers_in(self.line()) == [width]

    def is_border(self, ahead: int) -> bool:
        marks = "".join(separated(self.line(ahead)) or self.line(ahead).strip()).upper()
        return len(marks) > 4 and sum(mark not in self.walls for mark in marks) <= 1

    def is_label(self) -> bool:
        return not self.is_row(self.line()) and bool(re.search("[A-Za-z]{3}", self.line()))


def with_queries(puzzle: Puzzle, text: Lines) -> Puzzle:
    """Read the queries that follow a maze in a contest's input, and add them to the puzzle.

    They are an optional count, then `row column row column` for each, on one line or two.
    """
    if text.is_label() and any(
        len(numbers_in(text.line(ahead))) == 4 and not text.is_row(text.line(ahead))
        for ahead in (1, 1 + (len(numbers_in(text.line(1))) == 1))
    ):
        text.at += 1
    promised = None
    if len(numbers_in(text.line())) == 1 and not text.is_header(1) and not text.is_side():
        (promised,), text.at = numbers_in(text.line()), text.at + 1
    queries: list[Query] = []
    while True:
        numbers, lines = numbers_in(text.line()), 1
        if len(numbers) == 2 and not text.is_header() and not text.is_header(1):
            numbers, lines = numbers + numbers_in(text.line(1)), 2
        if len(numbers) == 3 and queries:
            raise InputError(
                f"The query on line {text.filled[text.at] + 1} of {text.name} has three "
                "numbers. Give: row column row column."
            )
        if len(numbers) != 4:
            break
        queries.append(Query((numbers[0], numbers[1]), (numbers[2], numbers[3])))
        text.at += lines
    if promised not in (None, len(queries)):
        raise InputError(
            f"{text.name} promises {promised} queries after its grid, but has {len(queries)}. "
            "Each is a line of: row column row column."
        )
    return replace(puzzle, queries=tuple(queries))
