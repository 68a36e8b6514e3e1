"""Text files of block grids: titles, size headers, several grids, and queries after each."""

import math
import re

from mazesmith.core import limits
from mazesmith.core.errors import InputError, counted
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.text.lines import Lines, is_query, marks_of, numbers_in
from mazesmith.readers.text.queries import with_queries
from mazesmith.readers.text.rows import EMPTY, grid_rows, is_sealed, separated
from mazesmith.readers.text.symbols import MARKERS, WALLS, grid_puzzle

_SAMPLED_ROWS = 50  # whose symbols a title is compared with: enough to show them all, as a rule
_FEWEST_WALLED_ROWS = 3  # of a grid with a border above and below


class GridReader(Lines):
    """A cursor that reads the grids of a text from top to bottom."""

    def puzzles(self) -> list[Puzzle]:
        """Read every grid, each with any queries that follow it. Other lines are skipped."""
        found: list[Puzzle] = []
        skipped = []
        while self.at < len(self.filled):
            if self.is_header():
                found.append(with_queries(self._read_grid_with_header(), self))
            elif self.is_count() or (found and numbers_in(self.line()) == [0, 0]):
                self.at += 1  # contest files begin with a count, or end with an empty header
            elif self.is_row(self.line()) and not self._is_stray() and not self._is_title():
                found.append(with_queries(self._read_bare_grid(), self))
            else:
                skipped.append(self.index() + 1)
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
        """Tell whether this is a lone row with no marker, such as an expected output of 10."""
        has_marker = set(marks_of(self.line())) & set(MARKERS)
        return len(self.filled) > 1 and not has_marker and not self.is_row(self.line(1))

    def _is_title(self) -> bool:
        """Tell whether this is a title like `Ex. 1`, unlike the grid below in symbols and width."""
        title = self.line().strip(EMPTY)
        below = self.line(1).strip(EMPTY)
        if len(title) == len(below) or separated(title) or self.wall_chars:
            return False
        rows_below = self._joined_lines(1, self._count_rows(_SAMPLED_ROWS), separator=" ")
        used_below = set(marks_of(rows_below))
        only_in_title = set(marks_of(title)) - used_below - set(MARKERS)
        is_phrase = " " in title or not used_below & set(title.upper())
        has_own_letters = any(symbol.isalnum() for symbol in only_in_title)
        return is_phrase and has_own_letters and bool(used_below & set(WALLS))

    def _read_grid_with_header(self) -> Puzzle:
        """Read a header and its grid. It may give the rows or the columns first."""
        header = f"The header on line {self.index() + 1} of {self.name}"
        first, second = numbers_in(self.line())
        limits.check_cells(first * second, limits.FLAT_CELLS, f"{header} asks for that many.")
        self.at += 1
        for height, width in ((first, second), (second, first)):
            count = self._count_rows(height)
            rows, notes = self._normalise(count, width)
            fits = len(rows) == height and max(map(len, rows)) == width
            if fits and not self._goes_on_after(count):
                if height != first:
                    notes += (f"{header} gives the columns first.",)
                return self._take_puzzle(rows, notes, count, width)
        count = self._count_rows()
        if count < first and self.line(first - 1) and not self.is_header(count):
            raise self._unreadable_row(count)  # there are lines enough, so the header may be right
        rows, _ = self._normalise(count, None)
        raise InputError(
            f"{header} says {first} rows of {second}, but {counted(len(rows), 'row')} of up to "
            f"{max(map(len, rows))} follow. Correct the header or remove it."
        )

    def _goes_on_after(self, count: int) -> bool:
        """Tell whether another row follows so many, and could not be a header or a query."""
        return self._count_rows(count + 1) > count and len(numbers_in(self.line(count))) < 2

    def _read_bare_grid(self) -> Puzzle:
        """Read a grid that has no header to say where it ends."""
        count, notes = self._find_end_of_grid()
        self._refuse_damaged_row(count)
        rows, more_notes = self._normalise(count, None)
        return self._take_puzzle(rows, notes + more_notes, count, None)

    def _find_end_of_grid(self) -> tuple[int, tuple[str, ...]]:
        """Count the rows up to any blank line that parts two grids. Note one that does not."""
        count = self._count_rows()
        notes: tuple[str, ...] = ()
        for ahead in range(2, count - 1):
            after_previous = self.index(ahead - 1) + 1
            follows_a_blank = self.index(ahead) > after_previous
            if follows_a_blank and self._starts_new_grid(ahead, count):
                return ahead, notes
            if self.has_gap(ahead) and not self.lines[after_previous]:
                notes = (
                    f"Ignored the blank line {after_previous + 1}. If it parts two grids, "
                    "give each a 'rows columns' header.",
                )
        return count, notes

    def _starts_new_grid(self, ahead: int, count: int) -> bool:
        """Tell whether two borders meet before this row, or the rows on each side have a start."""
        previous = self.index(ahead - 1)
        is_row_of_spaces = len(self.lines[previous + 1]) >= len(self.lines[previous].rstrip())
        are_borders = self.is_border(ahead - 1) and self.is_border(ahead)
        are_both_grids = min(ahead, count - ahead) >= _FEWEST_WALLED_ROWS
        if are_borders and are_both_grids and not is_row_of_spaces:
            return True
        return (
            self.has_gap(ahead)
            and "S" in self._joined_lines(0, ahead).upper()
            and "S" in self._joined_lines(ahead, count).upper()
        )

    def _refuse_damaged_row(self, count: int) -> None:
        """Refuse an unreadable line just after so many rows, if more rows follow it.

        It is a damaged row, unless it is a header, a count, or a title between two borders.
        """
        if not self.is_row(self.line(count + 1)) or self.index(count) != self.index(count - 1) + 1:
            return
        is_title = self.is_border(count - 1) and self.is_border(count + 1) and self.is_label(count)
        if not (is_title or self.is_header(count) or self.is_count(count)):
            raise self._unreadable_row(count)

    def _unreadable_row(self, ahead: int) -> InputError:
        return InputError.about(
            "Can't read line {} of {} as a row: {!r}. If it is one, give --wall-chars.",
            self.index(ahead) + 1,
            self.name,
            self.line(ahead).strip()[:30],
        )

    def _count_rows(self, most: float = math.inf) -> int:
        """Count the rows of the grid that begins here, up to `most`. The result is at least 1."""
        count = 0
        while count < most and self.is_row(self.line(count)):
            if count > 0 and self._is_past_grid(count):
                break
            count += 1
        return max(count, 1)

    def _is_past_grid(self, ahead: int) -> bool:
        """Tell whether a line is a count, header or query, whose 0s and 1s can look like a row."""
        line = self.line(ahead)
        first_row = self.line()
        cells = separated(line) or []
        first_cells = separated(first_row) or []
        if (
            len(cells) == len(first_cells) > 2
            and "0" not in first_cells
            and set(cells) <= set("1 ")
        ):
            return False  # a spreadsheet whose floor is blank
        if is_query(line) and not is_query(first_row):
            if first_cells:
                is_written_otherwise = not cells
            else:
                is_spaced_bits = re.search("[01]", first_row) and " " in first_row.strip()
                is_written_otherwise = not is_spaced_bits
            if is_written_otherwise or self.has_gap(ahead):
                return True
        return self.is_count(ahead) or (self.is_header(ahead) and line != self.line(ahead - 1))

    def _joined_lines(self, first: int, beyond: int, separator: str = "") -> str:
        return separator.join(self.line(ahead) for ahead in range(first, beyond))

    def _normalise(self, count: int, width: int | None) -> tuple[list[str], tuple[str, ...]]:
        """Return the next `count` rows with one character a cell, and notes. The cursor stays."""
        first = self.index()
        last = self.index(count - 1)
        if width is None:
            if self._is_open_row(first - 1, beside=first):
                first -= 1
            if self._is_open_row(last + 1, beside=last):
                last += 1
        return grid_rows(self.lines[first : last + 1], self.walls, width, self.name)

    def _is_open_row(self, index: int, beside: int) -> bool:
        """Tell whether a line is a row of empty cells, beside an open side of the grid."""
        if not 0 <= index < len(self.lines) or self.lines[index].strip(EMPTY):
            return False
        cells = separated(self.lines[index]) or self.lines[index]
        side = separated(self.lines[beside]) or self.lines[beside]
        return len(cells) == len(side) and not is_sealed(side, self.walls)

    def _take_puzzle(
        self, rows: list[str], notes: tuple[str, ...], count: int, width: int | None
    ) -> Puzzle:
        """Make a puzzle of the rows, and move the cursor past their `count` lines."""
        self.at += count
        if empty := [number for number, row in enumerate(rows) if not row.strip()]:
            notes += (f"Row {empty[0]} is empty, and is taken as floor.",)
        return grid_puzzle(rows, self.wall_chars, self.name, width).noted_first(*notes)
