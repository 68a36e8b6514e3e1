"""Text files of block grids: titles, size headers, several grids, and queries after each."""

import re
from dataclasses import replace
from itertools import pairwise
from string import ascii_uppercase, digits

from mazesmith.core import limits
from mazesmith.core.errors import InputError, counted
from mazesmith.readers.puzzle import Puzzle, Query
from mazesmith.readers.rows import EMPTY, grid_rows, is_sealed, separated
from mazesmith.readers.symbols import FLOORS, MARKERS, WALLS, grid_puzzle


def read_grids(text: str, wall_chars: str | None, name: str) -> list[Puzzle]:
    return _Reader(text.split("\n"), wall_chars, name).puzzles()


def with_queries(puzzle: Puzzle, lines: list[str], name: str) -> Puzzle:
    """For a maze of another kind, and the lines that follow it."""
    return _Reader(lines, None, name).with_queries(puzzle)


def _marks(line: str) -> str:
    """The symbols of a line, without whatever is between them."""
    return "".join(separated(line) or line).upper().replace(" ", "")


def _numbers(line: str) -> list[int]:
    """The whole numbers that a short line consists of, or none."""
    words = re.split(r"[\s,;()]+|(?<=\d)[xX](?=\d)", line.strip(" \t,;()").replace('"', ""))
    is_numbers = len(words) <= 4 and all(re.fullmatch(r"-?[0-9]{1,12}", word) for word in words)
    return [int(word) for word in words] if is_numbers else []


class _Reader:
    def __init__(self, lines: list[str], wall_chars: str | None, name: str) -> None:
        self.lines, self.wall_chars, self.name = lines, wall_chars, name
        self.walls = (wall_chars or WALLS).upper()
        self.filled = [number for number, line in enumerate(lines) if line.strip(EMPTY)]
        self.verdicts: dict[str, bool] = {}  # whether a line is a row
        self._judge_by_neighbours()
        self.at = 0  # in `filled`
        self.skipped: list[int] = []

    def puzzles(self) -> list[Puzzle]:
        found = []
        while self.at < len(self.filled):
            if self._is_header():
                found.append(self.with_queries(self._sized_grid()))
            elif self._is_count() or (found and _numbers(self._line()) == [0, 0]):
                self.at += 1  # contest files begin with a count, or end with an empty header
            elif self._is_row(self._line()) and not self._is_stray() and not self._is_title():
                found.append(self.with_queries(self._bare_grid()))
            else:
                self.skipped.append(self.filled[self.at] + 1)
                self.at += 1
        if not found:
            raise InputError(
                f"Found no maze in {self.name}. If it is a grid, name its walls with --wall-chars."
            )
        if self.skipped:
            which = f"{counted(len(self.skipped), 'line')} of text, from line {self.skipped[0]}"
            found[0] = replace(found[0], notes=(f"Skipped {which}.", *found[0].notes))
        return found

    def _line(self, ahead: int = 0) -> str:
        at = self.at + ahead
        return self.lines[self.filled[at]] if at < len(self.filled) else ""

    def _judge_by_neighbours(self) -> None:
        """Find the rules that look like rows, and the rows that look like text."""
        lines = [self.lines[number] for number in self.filled]
        rules = {line for line in lines if re.fullmatch(r"\s*(-{3,}|_{3,})\s*", line)}
        used = set("".join(line for line in lines if line not in rules and self._is_row(line)))
        rules = {line for line in rules if used & set(FLOORS) and line.strip()[0] not in used}
        self.filled = [number for number in self.filled if self.lines[number] not in rules]
        self.lines = ["" if line in rules else line for line in self.lines]
        for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
            if self._is_row(line) or re.search("[A-Za-z]{2}|[-:=]", line):
                continue
            marks = _marks(line)
            is_ruler = marks in 10 * digits or marks in ascii_uppercase
            is_query = len(_numbers(line)) == 4 and (self._is_row(above) or _numbers(above))
            is_size = len(_numbers(line)) in (1, 2)
            if len(marks) > 2 and not (is_ruler or is_query or is_size):
                self.verdicts[line] = bool(set(marks) & set(WALLS + FLOORS + MARKERS)) and any(
                    self._is_row(it) and len(_marks(it)) == len(marks) for it in (above, below)
                )

    def _is_row(self, line: str) -> bool:
        if line not in self.verdicts:
            self.verdicts[line] = self._is_mostly_cells(line)
        return self.verdicts[line]

    def _is_mostly_cells(self, line: str) -> bool:
        """Whether a line is mostly walls and floor. A title or a query is not."""
        marks = _marks(line)
        known = sum(marks.count(symbol) for symbol in set(self.walls + WALLS + FLOORS))
        markers = sum(marks.count(symbol) for symbol in set(MARKERS) - set(self.walls))
        is_numbers = bool(_numbers(line)) and not self.wall_chars
        if known + markers == len(marks):
            return bool(marks) and (known > 0 or markers <= 2)
        return not is_numbers and 2 * known > len(marks)

    def _is_stray(self) -> bool:
        """One unmarked line among others, such as an expected output of 10, is no maze."""
        is_marked = set(_marks(self._line())) & set(MARKERS)
        return len(self.filled) > 1 and not is_marked and not self._is_row(self._line(1))

    def _is_title(self) -> bool:
        """A title such as `Ex. 1` has signs that the grid below lacks, and another width."""
        title, below = self._line().strip(EMPTY), self._line(1).strip(EMPTY)
        if len(title) == len(below) or separated(title) or self.wall_chars:
            return False
        used = set(_marks(" ".join(map(self._line, range(1, self._rows_ahead(50))))))
        own = set(_marks(title)) - used - set(MARKERS)
        is_phrase = " " in title or not used & set(title.upper())
        return is_phrase and any(map(str.isalnum, own)) and bool(used & set(WALLS))

    def _has_gap(self, ahead: int = 0) -> bool:
        """Whether more blank lines come before this line than before the last."""
        at = self.at + ahead
        gaps = [b - a for a, b in pairwise(self.filled[max(at - 2, 0) : at + 1])]
        return len(gaps) == 2 and gaps[1] > gaps[0]

    def _is_header(self, ahead: int = 0) -> bool:
        size, below = _numbers(self._line(ahead)), self._line(ahead + 1)
        if len(size) != 2 or min(size) < 1 or not self._is_row(below):
            return False
        is_row_of_bits = set(self._line(ahead)) <= set('01 \t,;"') and max(size) == 1
        return not is_row_of_bits or len(below.strip(" ")) == 1

    def _is_count(self) -> bool:
        """A lone number before a header or a query says how many follow."""
        line = self._line().strip()
        if len(_numbers(line)) != 1 or (len(line) > 2 and self._is_row(line)):
            return False
        return self._is_header(1) or len(_numbers(self._line(1))) == 4 or self._is_side()

    def _is_side(self) -> bool:
        """A square grid may have a header of one number."""
        below = self._line(1)
        is_row = self._is_row(below) and len(_numbers(below)) != 4
        return is_row and _numbers(self._line()) == [len(_marks(below))] and len(_marks(below)) > 2

    def _sized_grid(self) -> Puzzle:
        where = f"The header on line {self.filled[self.at] + 1} of {self.name}"
        height, width = _numbers(self._line())
        limits.check_cells(height * width, limits.FLAT_CELLS, f"{where} asks for that many.")
        self.at += 1
        for rows, columns in ((height, width), (width, height)):
            count = self._rows_ahead(rows)
            grid, notes = self._rows(count, columns)
            widths = [len(row) for row in grid]
            goes_on = self._rows_ahead(count + 1) > count and not _numbers(self._line(count))[1:]
            if len(grid) == rows and max(widths) == columns and not goes_on:
                if rows != height:
                    notes += (f"{where} gives the columns first.",)
                return self._puzzle(grid, notes, count, columns)
        grid = self._rows(self._rows_ahead(len(self.filled)), None)[0]
        raise InputError(
            f"{where} says {height} rows of {width}, but {counted(len(grid), 'row')} of up to "
            f"{max(map(len, grid))} follow. Correct the header or remove it."
        )

    def _bare_grid(self) -> Puzzle:
        count = self._rows_ahead(len(self.filled))
        notes: tuple[str, ...] = ()
        for ahead in range(2, count - 1):
            above, below = self.filled[self.at + ahead - 1 : self.at + ahead + 1]
            if below > above + 1 and self._parts_grids(ahead, count):
                count = ahead
                break
            if self._has_gap(ahead) and not self.lines[above + 1]:
                notes = (
                    f"Ignored the blank line {above + 2}. If it parts two grids, "
                    "give each a 'rows columns' header.",
                )
        # A line that can't be read, with rows on both sides, is a damaged row and not a title.
        end = self.at + count
        if self._is_row(self._line(count + 1)) and self.filled[end] == self.filled[end - 1] + 1:
            self.at += count
            is_title = self._is_border(-1) and self._is_border(1) and self._is_label()
            if not self._is_header() and not self._is_count() and not is_title:
                raise InputError(
                    f"Can't read line {self.filled[end] + 1} of {self.name} as a row: "
                    f"{self._line().strip()[:30]!r}. If it is one, give --wall-chars."
                )
            self.at -= count
        rows, more = self._rows(count, None)
        return self._puzzle(rows, notes + more, count, None)

    def _parts_grids(self, ahead: int, count: int) -> bool:
        """Whether two borders meet before this row, or the rows on each side have a start."""
        sides = ("".join(map(self._line, it)).upper() for it in (range(ahead), range(ahead, count)))
        return (self._is_border(ahead - 1) and self._is_border(ahead)) or (
            self._has_gap(ahead) and all("S" in side for side in sides)
        )

    def _is_border(self, ahead: int) -> bool:
        marks = "".join(separated(self._line(ahead)) or self._line(ahead).strip()).upper()
        return len(marks) > 4 and sum(mark not in self.walls for mark in marks) <= 1

    def _is_label(self) -> bool:
        return not self._is_row(self._line()) and bool(re.search("[A-Za-z]{3}", self._line()))

    def _rows_ahead(self, most: int) -> int:
        start = self.at
        while self.at - start < most and self._is_row(self._line()):
            if self.at > start and self._follows_grid(self.at - start):
                break
            self.at += 1
        count, self.at = self.at - start, start
        return max(count, 1)

    def _follows_grid(self, rows: int) -> bool:
        """A count, a header or a query can be all noughts and ones, and so look like a row."""
        above = self._line(-rows)
        cells, others = separated(self._line()) or [], separated(above) or []
        if len(cells) == len(others) > 2 and "0" not in others and set(cells) <= set("1 "):
            return False  # a spreadsheet whose floor is blank
        is_query = len(_numbers(self._line())) == 4 and len(_numbers(above)) != 4
        is_spaced = re.search("[01]", above) and " " in above.strip()
        is_other_kind = (
            separated(self._line()) is None if separated(above) else not is_spaced
        ) or self._has_gap()
        return (
            (is_query and is_other_kind)
            or self._is_count()
            or (self._is_header() and self._line() != self._line(-1))
        )

    def _rows(self, count: int, width: int | None) -> tuple[list[str], tuple[str, ...]]:
        first, last = self.filled[self.at], self.filled[self.at + count - 1]
        if width is None:
            first, last = first - self._has_open_row(first, -1), last + self._has_open_row(last, 1)
        return grid_rows(self.lines[first : last + 1], self.walls, width, self.name)

    def _has_open_row(self, edge: int, step: int) -> bool:
        """Whether a row of empty cells lies beyond an open side of the grid."""
        if not 0 <= edge + step < len(self.lines) or self.lines[edge + step].strip(EMPTY):
            return False
        side, beyond = (separated(self.lines[at]) or self.lines[at] for at in (edge, edge + step))
        return len(side) == len(beyond) and not is_sealed(side, self.walls)

    def _puzzle(
        self, rows: list[str], notes: tuple[str, ...], count: int, width: int | None
    ) -> Puzzle:
        self.at += count
        if empty := [number for number, row in enumerate(rows) if not row.strip()]:
            notes += (f"Row {empty[0]} is empty, and is taken as floor.",)
        puzzle = grid_puzzle(rows, self.wall_chars, self.name, width)
        return replace(puzzle, notes=notes + puzzle.notes)

    def with_queries(self, puzzle: Puzzle) -> Puzzle:
        """An optional count, then `row column row column`, on one line or on two."""
        if self._is_label() and any(
            len(_numbers(self._line(ahead))) == 4 and not self._is_row(self._line(ahead))
            for ahead in (1, 1 + (len(_numbers(self._line(1))) == 1))
        ):
            self.at += 1
        promised = None
        if len(_numbers(self._line())) == 1 and not self._is_header(1) and not self._is_side():
            (promised,), self.at = _numbers(self._line()), self.at + 1
        queries: list[Query] = []
        while True:
            numbers, lines = _numbers(self._line()), 1
            if len(numbers) == 2 and not self._is_header() and not self._is_header(1):
                numbers, lines = numbers + _numbers(self._line(1)), 2
            if len(numbers) == 3 and queries:
                raise InputError(
                    f"The query on line {self.filled[self.at] + 1} of {self.name} has three "
                    "numbers. Give: row column row column."
                )
            if len(numbers) != 4:
                break
            queries.append(Query((numbers[0], numbers[1]), (numbers[2], numbers[3])))
            self.at += lines
        if promised not in (None, len(queries)):
            raise InputError(
                f"{self.name} promises {promised} queries after its grid, but has {len(queries)}. "
                "Each is a line of: row column row column."
            )
        return replace(puzzle, queries=tuple(queries))
