"""Text files of block grids: titles, size headers, several grids, and queries after each."""

import re
from dataclasses import replace

from mazesmith.core import limits
from mazesmith.core.errors import InputError, counted
from mazesmith.readers.puzzle import Puzzle, Query
from mazesmith.readers.rows import grid_rows, separated
from mazesmith.readers.symbols import FLOORS, MARKERS, WALLS, grid_puzzle


def read_grids(text: str, wall_chars: str | None, name: str) -> list[Puzzle]:
    return _Reader(text.split("\n"), wall_chars, name).puzzles()


def _numbers(line: str) -> list[int]:
    """The whole numbers that a short line consists of, or none."""
    words = re.split(r"[\s,;()]+|(?<=\d)[xX](?=\d)", line.strip(" \t,;()").replace('"', ""))
    is_numbers = len(words) <= 4 and all(re.fullmatch(r"-?[0-9]{1,12}", word) for word in words)
    return [int(word) for word in words] if is_numbers else []


class _Reader:
    def __init__(self, lines: list[str], wall_chars: str | None, name: str) -> None:
        self.lines, self.wall_chars, self.name = lines, wall_chars, name
        self.walls = (wall_chars or WALLS).upper()
        self.filled = [number for number, line in enumerate(lines) if line.strip(' \t,;"')]
        self.at = 0  # in `filled`
        self.skipped: list[int] = []

    def puzzles(self) -> list[Puzzle]:
        found = []
        while self.at < len(self.filled):
            if self._is_header():
                found.append(self._with_queries(self._sized_grid()))
            elif self._is_count() or (found and _numbers(self._line()) == [0, 0]):
                self.at += 1  # contest files begin with a count, or end with an empty header
            elif self._is_row(self._line()):
                found.append(self._with_queries(self._bare_grid()))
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

    def _is_row(self, line: str) -> bool:
        """Whether a line is mostly walls and floor. A title or a query is not."""
        marks = "".join(separated(line) or line).upper().replace(" ", "")
        known = sum(marks.count(symbol) for symbol in set(self.walls + WALLS + FLOORS))
        markers = sum(marks.count(symbol) for symbol in set(MARKERS) - set(self.walls))
        is_numbers = bool(_numbers(line)) and not self.wall_chars
        if known + markers == len(marks):
            return bool(marks) and (known > 0 or markers <= 2)
        return not is_numbers and 2 * known > len(marks)

    def _is_header(self, ahead: int = 0) -> bool:
        size, below = _numbers(self._line(ahead)), self._line(ahead + 1)
        if len(size) != 2 or min(size) < 1 or not self._is_row(below):
            return False
        is_row_of_bits = set(self._line(ahead)) <= set('01 \t,;"') and max(size) == 1
        return not is_row_of_bits or len(below.strip()) == 1

    def _is_count(self) -> bool:
        """A lone number before a header or a query says how many follow."""
        line = self._line().strip()
        if len(_numbers(line)) != 1 or (len(line) > 2 and self._is_row(line)):
            return False
        return self._is_header(1) or len(_numbers(self._line(1))) == 4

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
        for ahead in range(2, count - 1):
            has_gap = self.filled[self.at + ahead] > self.filled[self.at + ahead - 1] + 1
            if has_gap and self._is_border(ahead - 1) and self._is_border(ahead):
                count = ahead
                break
        # A line that can't be read, with rows on both sides, is a damaged row and not a title.
        end = self.at + count
        if self._is_row(self._line(count + 1)) and self.filled[end] == self.filled[end - 1] + 1:
            self.at += count
            if not self._is_header() and not self._is_count():
                raise InputError(
                    f"Can't read line {self.filled[end] + 1} of {self.name} as a row: "
                    f"{self._line().strip()[:30]!r}. If it is one, give --wall-chars."
                )
            self.at -= count
        return self._puzzle(*self._rows(count, None), count, None)

    def _is_border(self, ahead: int) -> bool:
        marks = "".join(separated(self._line(ahead)) or self._line(ahead).strip()).upper()
        return len(marks) > 4 and sum(mark not in self.walls for mark in marks) <= 1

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
        is_query = len(_numbers(self._line())) == 4 and len(_numbers(above)) != 4
        is_other_kind = not re.search("[01]", above) or " " not in above.strip()
        return (
            (is_query and is_other_kind and separated(above) is None)
            or self._is_count()
            or (self._is_header() and self._line() != self._line(-1))
        )

    def _rows(self, count: int, width: int | None) -> tuple[list[str], tuple[str, ...]]:
        lines = self.lines[self.filled[self.at] : self.filled[self.at + count - 1] + 1]
        lines = [line for line in lines if line.strip(' \t,;"') or not line.strip(" ")]
        return grid_rows(lines, self.walls, width, self.name)

    def _puzzle(
        self, rows: list[str], notes: tuple[str, ...], count: int, width: int | None
    ) -> Puzzle:
        self.at += count
        puzzle = grid_puzzle(rows, self.wall_chars, self.name, width)
        return replace(puzzle, notes=notes + puzzle.notes)

    def _with_queries(self, puzzle: Puzzle) -> Puzzle:
        """An optional count, then `row column row column`, on one line or on two."""
        promised = None
        if len(_numbers(self._line())) == 1 and not self._is_header(1):
            (promised,), self.at = _numbers(self._line()), self.at + 1
        queries = []
        while True:
            numbers, lines = _numbers(self._line()), 1
            if len(numbers) == 2 and not self._is_header() and not self._is_header(1):
                numbers, lines = numbers + _numbers(self._line(1)), 2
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
