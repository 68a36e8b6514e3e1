"""Text files of block grids: titles, size headers, several grids, and queries after each."""

import re

from mazesmith.core import limits
from mazesmith.core.errors import InputError, counted
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.text.lines import Lines, marks_of, numbers_in, with_queries
from mazesmith.readers.text.rows import EMPTY, grid_rows, is_sealed, separated
from mazesmith.readers.text.symbols import MARKERS, WALLS, grid_puzzle


class GridReader(Lines):
    def puzzles(self) -> list[Puzzle]:
        found: list[Puzzle] = []
        skipped = []
        while self.at < len(self.filled):
            if self.is_header():
                found.append(with_queries(self._sized_grid(), self))
            elif self.is_count() or (found and numbers_in(self.line()) == [0, 0]):
                self.at += 1  # contest files begin with a count, or end with an empty header
            elif self.is_row(self.line()) and not self._is_stray() and not self._is_title():
                found.append(with_queries(self._bare_grid(), self))
            else:
                skipped.append(self.filled[self.at] + 1)
                self.at += 1
        if not found:
            raise InputError.about(
                "Found no maze in {}. If it is a grid, name its walls with --wall-chars.", self.name
            )
        if skipped:
            which = f"{counted(len(skipped), 'line')} of text, from line {skipped[0]}"
            found[0] = found[0].noted_first(f"Skipped {which}.")
        return found

    def _is_stray(self) -> bool:
        """Whether this is a lone row with no marker, such as an expected output of 10."""
        is_marked = set(marks_of(self.line())) & set(MARKERS)
        return len(self.filled) > 1 and not is_marked and not self.is_row(self.line(1))

    def _is_title(self) -> bool:
        """Whether this is a title like `Ex. 1`, unlike the grid below in symbols and width."""
        title, below = self.line().strip(EMPTY), self.line(1).strip(EMPTY)
        if len(title) == len(below) or separated(title) or self.wall_chars:
            return False
        used = set(marks_of(" ".join(map(self.line, range(1, self._rows_ahead(50))))))
        own = set(marks_of(title)) - used - set(MARKERS)
        is_phrase = " " in title or not used & set(title.upper())
        return is_phrase and any(map(str.isalnum, own)) and bool(used & set(WALLS))

    def _sized_grid(self) -> Puzzle:
        where = f"The header on line {self.filled[self.at] + 1} of {self.name}"
        height, width = numbers_in(self.line())
        limits.check_cells(height * width, limits.FLAT_CELLS, f"{where} asks for that many.")
        self.at += 1
        for rows, columns in ((height, width), (width, height)):
            count = self._rows_ahead(rows)
            grid, notes = self._rows(count, columns)
            widths = [len(row) for row in grid]
            goes_on = self._rows_ahead(count + 1) > count and not numbers_in(self.line(count))[1:]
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
            if below > above + 1 and self._starts_new_grid(ahead, count):
                count = ahead
                break
            if self.has_gap(ahead) and not self.lines[above + 1]:
                notes = (
                    f"Ignored the blank line {above + 2}. If it parts two grids, "
                    "give each a 'rows columns' header.",
                )
        # A line that can't be read, with rows on both sides, is a damaged row and not a title.
        end = self.at + count
        if self.is_row(self.line(count + 1)) and self.filled[end] == self.filled[end - 1] + 1:
            self.at += count
            is_title = self.is_border(-1) and self.is_border(1) and self.is_label()
            if not self.is_header() and not self.is_count() and not is_title:
                raise InputError.about(
                    "Can't read line {} of {} as a row: {!r}. If it is one, give --wall-chars.",
                    self.filled[end] + 1,
                    self.name,
                    self.line().strip()[:30],
                )
            self.at -= count
        rows, more = self._rows(count, None)
        return self._puzzle(rows, notes + more, count, None)

    def _starts_new_grid(self, ahead: int, count: int) -> bool:
        """Whether two borders meet before this row, or the rows on each side have a start."""
        sides = ("".join(map(self.line, it)).upper() for it in (range(ahead), range(ahead, count)))
        above = self.filled[self.at + ahead - 1]
        is_floor = len(self.lines[above + 1]) >= len(self.lines[above].rstrip())  # a row of spaces
        are_borders = self.is_border(ahead - 1) and self.is_border(ahead)
        return (are_borders and not is_floor and min(ahead, count - ahead) > 2) or (
            self.has_gap(ahead) and all("S" in side for side in sides)
        )

    def _rows_ahead(self, most: int) -> int:
        start = self.at
        while self.at - start < most and self.is_row(self.line()):
            if self.at > start and self._is_past_grid(self.at - start):
                break
            self.at += 1
        count, self.at = self.at - start, start
        return max(count, 1)

    def _is_past_grid(self, rows: int) -> bool:
        """Whether this line is a count, header or query, whose 0s and 1s can look like a row."""
        above = self.line(-rows)
        cells, others = separated(self.line()) or [], separated(above) or []
        if len(cells) == len(others) > 2 and "0" not in others and set(cells) <= set("1 "):
            return False  # a spreadsheet whose floor is blank
        is_query = len(numbers_in(self.line())) == 4 and len(numbers_in(above)) != 4
        is_spaced = re.search("[01]", above) and " " in above.strip()
        is_other_kind = (
            separated(self.line()) is None if separated(above) else not is_spaced
        ) or self.has_gap()
        return (
            (is_query and is_other_kind)
            or self.is_count()
            or (self.is_header() and self.line() != self.line(-1))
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
        return grid_puzzle(rows, self.wall_chars, self.name, width).noted_first(*notes)
