"""Classifying the lines of a text as grid rows, headers, counts, queries or prose."""

import re
from string import ascii_uppercase, digits

from mazesmith.readers.text.rows import EMPTY, is_sealed, separated
from mazesmith.readers.text.symbols import FLOORS, MARKERS, WALLS

QUERY_NUMBERS = 4  # row column row column

# A ruled line such as `-----`, and one with a title in it, such as `=== Maze 2 ===`.
_RULE = re.compile(r"\s*([-_=~*\N{BOX DRAWINGS LIGHT HORIZONTAL}])\1{2,}\s*")
_TITLED_RULE = re.compile(r"\s*([-_=~*#])\1+ +(?=.*[A-Za-z]{3})\w[\w .:,]{0,80} \1{2,}\s*")
# A line such as `width: 7`, or `#: wall` in a legend. A numbered row is not one.
_KEY_AND_VALUE = re.compile(r"\s*(?:[^\W\d][\w -]{0,30}[:=]\s*\S.*|\S ?[:=] *[A-Za-z]{3}.*)")
_PROSE = re.compile("[A-Za-z]{2}|[-:=]")
_WORD = re.compile("[A-Za-z]{3}")
_COLUMN_NUMBERS = digits * 10  # as they are written above a grid, one digit each
_SHORTEST_BORDER = 5  # cells; a shorter row is often all wall within a maze


def marks_of(line: str) -> str:
    """Return the symbols of a line, in upper case, without separators or spaces."""
    return "".join(separated(line) or line).upper().replace(" ", "")


def numbers_in(line: str) -> list[int]:
    """Parse a line of up to four whole numbers, such as `5x7` or `(0, 1) (4, 5)`; or return []."""
    words = re.split(r"[\s,;()]+|(?<=\d)[xX](?=\d)", line.strip(" \t,;()").replace('"', ""))
    if len(words) > QUERY_NUMBERS or not all(
        re.fullmatch(r"-?[0-9]{1,12}", word) for word in words
    ):
        return []
    return [int(word) for word in words]


def is_query(line: str) -> bool:
    """Tell whether a line has a query's four numbers. A narrow row of 0 and 1 has them too."""
    return len(numbers_in(line)) == QUERY_NUMBERS


class Lines:
    """A cursor over the lines of a text that are neither blank nor ruled.

    Methods look at the line under the cursor, or at the one that is `ahead` of it by so many.
    """

    def __init__(self, lines: list[str], wall_chars: str | None, name: str) -> None:
        self.lines = lines  # all of them
        self.filled = [number for number, line in enumerate(lines) if line.strip(EMPTY)]
        self.at = 0  # the cursor, as an index into `filled`
        self.wall_chars = wall_chars
        self.walls = (wall_chars or WALLS).upper()
        self.name = name
        self._is_row: dict[str, bool] = {}  # by the line's text

        filled_lines = [lines[number] for number in self.filled]
        self._pass_over_settings(filled_lines)
        self._blank_out_rules([self.lines[number] for number in self.filled])
        self._accept_rows_by_neighbours(filled_lines)

    def line(self, ahead: int = 0) -> str:
        """Return a line, or "" beyond the last."""
        index = self.at + ahead
        return self.lines[self.filled[index]] if index < len(self.filled) else ""

    def index(self, ahead: int = 0) -> int:
        """Return a line's index in `lines`. Its number for the user is one more."""
        return self.filled[self.at + ahead]

    def is_row(self, line: str) -> bool:
        """Tell whether a line could be a row of a grid."""
        if line not in self._is_row:
            self._is_row[line] = self._is_mostly_cells(line)
        return self._is_row[line]

    def has_gap(self, ahead: int = 0) -> bool:
        """Tell whether more blank lines come before a line than before the previous one."""
        index = self.at + ahead
        if not 2 <= index < len(self.filled):
            return False
        earlier, previous, current = self.filled[index - 2 : index + 1]
        return current - previous > previous - earlier

    def is_header(self, ahead: int = 0) -> bool:
        """Tell whether a line gives the rows and columns of a grid below it."""
        line = self.line(ahead)
        below = self.line(ahead + 1)
        size = numbers_in(line)
        if len(size) != 2 or min(size) < 1 or not self.is_row(below):
            return False
        # `1 1` is a row of two walls, unless a single cell follows.
        could_be_a_row = set(line) <= set("01" + EMPTY) and max(size) == 1
        return not could_be_a_row or len(below.strip(" ")) == 1

    def is_count(self, ahead: int = 0) -> bool:
        """Tell whether a line is a lone number: how many grids or queries follow, or a side."""
        line = self.line(ahead).strip()
        is_packed_row = len(line) > 2 and self.is_row(line)  # such as 101
        if len(numbers_in(line)) != 1 or is_packed_row:
            return False
        return self.is_header(ahead + 1) or is_query(self.line(ahead + 1)) or self.is_side(ahead)

    def is_side(self, ahead: int = 0) -> bool:
        """Tell whether a line is a lone number that gives the side of the square grid below."""
        below = self.line(ahead + 1)
        if not self.is_row(below) or is_query(below):
            return False
        width = len(marks_of(below))
        return width > 2 and numbers_in(self.line(ahead)) == [width]

    def is_border(self, ahead: int) -> bool:
        """Tell whether a line is a row of walls, with at most one door."""
        line = self.line(ahead)
        marks = "".join(separated(line) or line.strip()).upper()
        doors = sum(mark not in self.walls for mark in marks)
        return len(marks) >= _SHORTEST_BORDER and doors <= 1

    def is_label(self, ahead: int = 0) -> bool:
        """Tell whether a line is words, such as "Maze 2" or "Queries:"."""
        line = self.line(ahead)
        return not self.is_row(line) and bool(_WORD.search(line))

    def _is_mostly_cells(self, line: str) -> bool:
        """Tell whether a line is mostly walls and floor. A title or a query is not."""
        marks = marks_of(line)
        cells = sum(marks.count(symbol) for symbol in set(self.walls + WALLS + FLOORS))
        markers = sum(marks.count(symbol) for symbol in set(MARKERS) - set(self.walls))
        if cells + markers == len(marks):
            return cells > 0 or 1 <= markers <= 2  # more markers alone spell a word, such as PAGE
        if numbers_in(line) and not self.wall_chars:
            return False
        return 2 * cells > len(marks)

    def _pass_over_settings(self, lines: list[str]) -> None:
        """Take no line of `key: value` for a row, nor the rule under one."""
        rules = set()
        for at, line in enumerate(lines):
            if not _KEY_AND_VALUE.fullmatch(line) or set(":=") & set(self.walls):
                continue
            self._is_row[line] = False
            rule, below = [*lines[at + 1 : at + 3], "", ""][:2]
            if _RULE.fullmatch(rule) and rule.strip()[0] not in self.walls:
                is_as_wide = len(rule.strip()) == len(below.strip())
                if not is_as_wide or is_sealed(below.strip(), self.walls):
                    rules.add(self.filled[at + 1])
        self.filled = [number for number in self.filled if number not in rules]
        self.lines = ["" if number in rules else line for number, line in enumerate(self.lines)]

    def _blank_out_rules(self, lines: list[str]) -> None:
        """Make blank lines of the ruled ones, which could pass for rows of floor or of wall."""
        for line in lines:
            if _TITLED_RULE.fullmatch(line):
                self._is_row[line] = False
        candidates = {line for line in lines if _RULE.fullmatch(line)}
        rows = (line for line in lines if line not in candidates and self.is_row(line))
        used = set("".join(rows))
        rules = {line for line in candidates if self._is_foreign(line.strip()[0], used)}
        for above, line, below in zip(lines, lines[1:], lines[2:], strict=False):
            if line in rules and self._is_row_of_floor(above, line, below, lines):
                rules.remove(line)
        self.filled = [number for number in self.filled if self.lines[number] not in rules]
        self.lines = ["" if line in rules else line for line in self.lines]

    def _is_foreign(self, symbol: str, used: set[str]) -> bool:
        """Tell whether the rows, which use these symbols, have no need of this one."""
        if symbol in used or not used & set(FLOORS):
            return False
        return symbol not in self.walls or bool(used & set(self.walls))

    def _is_row_of_floor(self, above: str, line: str, below: str, lines: list[str]) -> bool:
        """Tell whether a ruled line is the only one, within a single grid and just as wide."""
        if line[0] not in FLOORS or not len(above) == len(line) == len(below):
            return False
        if lines.count(line) > 1:
            return False
        parts_two_borders = is_sealed(above, self.walls) and is_sealed(below, self.walls)
        has_two_starts = "".join(lines).upper().count("S") >= 2
        return not parts_two_borders and not has_two_starts

    def _accept_rows_by_neighbours(self, lines: list[str]) -> None:
        """Take a line of mostly unknown symbols as a row, if it is as wide as a row beside it."""
        for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
            if self.is_row(line) or _PROSE.search(line):
                continue
            marks = marks_of(line)
            numbers_columns = marks in _COLUMN_NUMBERS or marks in ascii_uppercase
            is_a_query = is_query(line) and (self.is_row(above) or numbers_in(above))
            is_a_size = len(numbers_in(line)) in (1, 2)
            if len(marks) <= 2 or numbers_columns or is_a_query or is_a_size:
                continue
            has_a_known_symbol = bool(set(marks) & set(WALLS + FLOORS + MARKERS))
            self._is_row[line] = has_a_known_symbol and any(
                self.is_row(other) and len(marks_of(other)) == len(marks)
                for other in (above, below)
            )
