"""Mazes drawn with posts and thin walls, such as `+---+` and `o---o`.

Lines of posts, with the walls that run across, alternate with lines of cells, which have the
upright walls. The pitch is the number of characters from one post to the next.
"""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import InputError
from mazesmith.core.geometry.squares import WallGrid
from mazesmith.readers.puzzle import Position, Puzzle
from mazesmith.readers.sketch import Markers, thin_puzzle
from mazesmith.readers.text.lines import Lines
from mazesmith.readers.text.queries import with_queries
from mazesmith.readers.text.symbols import MARKERS, marker_symbols

_POST_LINE = re.compile(r"\s*[+oO][-=.+oO SGEsge*]*[+oO]\s*")
_WITH_ITEMS = re.compile(r"\s*\+[^|]*\+\s*")  # a line of posts, if it is beside a line of cells
_WALL = re.compile(r"[+oO][-=]+[+oO]")
_GAP = re.compile(r"[+oO][^-=+oO]+(?=[+oO])")
_SEARCHED_LINES = 400  # for a line of posts: room for any preamble, without reading a large grid


def has_thin_walls(text: str) -> bool:
    """Tell whether a text has posts and walls. Pac-Man's have 'o' and '-', but no '|' or '+'."""
    head = text.split("\n", _SEARCHED_LINES)[:_SEARCHED_LINES]
    post_lines = [line for line in head if _POST_LINE.fullmatch(line)]
    if not post_lines:
        return False
    return "|" in text or ("+" in post_lines[0] and bool(_WALL.search(text)))


def read_thin_walls(text: str, name: str) -> list[Puzzle]:
    """Read every maze in a text, each with any queries that follow it."""
    lines = [line.rstrip() for line in text.expandtabs(4).split("\n")]
    mazes = _post_lines_by_maze(lines)
    ends = [post_lines[0] for post_lines in mazes[1:]] + [len(lines)]
    puzzles = []
    for post_lines, end in zip(mazes, ends, strict=True):
        puzzle = _read_maze(lines, post_lines, name)
        # The lines above are blanked and not dropped, so that messages keep the file's numbers.
        after = post_lines[-1] + 1
        rest = Lines([""] * after + lines[after:end], None, name)
        puzzles.append(with_queries(puzzle, rest))
    return puzzles


def _post_lines_by_maze(lines: list[str]) -> list[list[int]]:
    """List the numbers of the lines of posts, in a group for each maze."""
    post_lines = [number for number in range(len(lines)) if _is_post_line(lines, number)]
    mazes: list[list[int]] = [[]]
    for number in post_lines:
        current = mazes[-1]
        may_start_a_maze = len(current) > 1 and number != post_lines[-1]  # each needs two lines
        if may_start_a_maze and _separates_mazes(lines[current[-1] : number + 1]):
            mazes.append([number])
        else:
            current.append(number)
    return mazes


def _is_post_line(lines: list[str], number: int) -> bool:
    if _POST_LINE.fullmatch(lines[number]):
        return True
    beside = "".join(lines[max(number - 1, 0) : number + 2])
    return bool(_WITH_ITEMS.fullmatch(lines[number])) and "|" in beside


def _separates_mazes(lines: list[str]) -> bool:
    """Tell whether the first and last lines are borders, with a blank or a title between them."""
    between = "".join(lines[1:-1]).upper()
    holds_cells = "|" in between or (between and set(between) <= set(MARKERS + " .*#"))
    are_borders = all(len(_GAP.findall(line)) <= 1 for line in (lines[0], lines[-1]))
    return len(lines) > 2 and not holds_cells and are_borders


class _Sheet(NamedTuple):
    """The lines of a text, and where one maze lies in them."""

    lines: list[str]
    post_lines: list[int]  # their numbers, from 0
    indent: int
    width: int  # in characters, without the indent
    pitch: int

    def padded(self, number: int) -> str:
        """Return a line cut or padded to the maze's width, without its indent or a remark."""
        return self.lines[number][self.indent : self.indent + self.width].ljust(self.width)

    def between_posts(self, number: int) -> list[str]:
        """Return what a line holds in each column of cells."""
        line = self.padded(number)
        return [line[post + 1 : post + self.pitch] for post in range(0, self.width - 1, self.pitch)]


def _read_maze(lines: list[str], post_lines: list[int], name: str) -> Puzzle:
    sheet = _measure(lines, post_lines, name)
    # Dots inside cells are a trail, and then so are those between cells.
    cell_lines = set(range(post_lines[0], post_lines[-1])) - set(post_lines)
    if any("." in cell for number in cell_lines for cell in sheet.between_posts(number)):
        sheet = sheet._replace(lines=[line.replace(".", "*") for line in lines])
    across, notes = _read_post_lines(sheet)
    upright, cells = _read_cell_lines(sheet, name)
    present = np.array([["#" not in cell for cell in row] for row in cells])
    markers = _find_markers(sheet, cells, present)
    puzzle = thin_puzzle(WallGrid(np.array(across), np.array(upright)), present, markers, name)
    return puzzle.noted_first(*notes[:1], *_item_notes(sheet))


def _item_notes(sheet: _Sheet) -> list[str]:
    """Note what lies between posts and is no wall, in case it was meant as one."""
    gaps = {gap for number in sheet.post_lines for gap in sheet.between_posts(number)}
    items = set("".join(gap for gap in gaps if not _stands(gap))) - set(" *SGEsge")
    if not items:
        return []
    return [f"Took {''.join(sorted(items))!r} between posts as things that lie in open passages."]


def _measure(lines: list[str], post_lines: list[int], name: str) -> _Sheet:
    """Find a maze's indent, width and pitch. Refuse it if it is out of line or cut short."""
    own_lines = [lines[number] for number in post_lines]
    indent = min(len(line) - len(line.lstrip()) for line in own_lines)
    width = max(map(len, own_lines)) - indent
    # Among posts of +, an o is a thing that lies between them.
    is_plus = all(line.lstrip().startswith("+") for line in own_lines)
    symbol = re.compile(r"\+" if is_plus else "[+oO]")
    posts = {post.start() - indent for line in own_lines for post in symbol.finditer(line)}
    pitch = int(np.gcd.reduce(list(posts)))
    if len(post_lines) < 2 or pitch < 2:
        raise InputError(f"The posts in {name} don't line up. Check its spaces, or for lost lines.")
    for number in (post_lines[0] - 1, post_lines[-1] + 1):
        if 0 <= number < len(lines) and lines[number].lstrip().startswith("|"):
            raise InputError(
                f"{name} is cut short: line {number + 1} has no line of posts beyond it."
            )
    return _Sheet(lines, post_lines, indent, width, pitch)


def _read_post_lines(sheet: _Sheet) -> tuple[list[list[bool]], list[str]]:
    """Return the walls that run across, and a note for each line that is short."""
    across = []
    notes = []
    for number in sheet.post_lines:
        row = [_stands(marks) for marks in sheet.between_posts(number)]
        drawn = (len(sheet.lines[number]) - sheet.indent - 1) // sheet.pitch
        if drawn < len(row):
            row[drawn:] = [True] * (len(row) - drawn)
            notes.append(f"Line {number + 1} is short; the missing walls are taken as standing.")
        across.append(row)
    return across, notes


def _read_cell_lines(sheet: _Sheet, name: str) -> tuple[list[list[bool]], list[list[str]]]:
    """Return each row's upright walls, and what is written in its cells.

    A row may be several lines high, and all of them must show the same walls.
    """
    upright = []
    cells = []
    for above, below in pairwise(sheet.post_lines):
        between = range(above + 1, below)
        written = [number for number in between if sheet.lines[number]]
        for number in written:
            _check_alignment(sheet, number, name)
        bars = {sheet.padded(number)[:: sheet.pitch] for number in written or between}
        if len(bars) != 1:
            raise InputError(f"{name} has lost a line between lines {above + 1} and {below + 1}.")
        upright.append([_stands(mark) for mark in bars.pop()])
        lines_by_cell = zip(*map(sheet.between_posts, between), strict=True)
        cells.append(["".join(cell_lines).upper() for cell_lines in lines_by_cell])
    return upright, cells


def _find_markers(sheet: _Sheet, cells: list[list[str]], present: Flags) -> Markers:
    """Find the start and goal markers. One between posts is added to the cell beside it."""
    within = set("".join(map("".join, cells)))
    for row, number in enumerate(sheet.post_lines):
        for column, gap in enumerate(sheet.between_posts(number)):
            cells[max(row - 1, 0)][column] += "".join(set(gap.upper()) - within)
    for row, above in enumerate(sheet.post_lines[:-1]):
        line = sheet.padded(above + 1)
        cells[row][0] += line[0].upper()
        cells[row][-1] += line[-1].upper()

    def cells_with(symbol: str | None) -> list[Position]:
        if symbol is None:
            return []
        is_marked = np.array([[symbol in cell for cell in row] for row in cells])
        return [(row, column) for row, column in np.argwhere(is_marked & present).tolist()]

    written = {mark for row in cells for mark in "".join(row)}
    start, goal = marker_symbols(written & set(MARKERS))
    return Markers(cells_with(start), cells_with(goal))


def _stands(marks: str) -> bool:
    """Tell whether marks draw a wall. A dot, a micromouse's unexplored wall, counts as one."""
    return bool(re.search(r"[-=|._#]", marks))


def _check_alignment(sheet: _Sheet, number: int, name: str) -> None:
    """Refuse a line of cells whose bars are not under posts, or that has posts of its own."""
    line = sheet.lines[number]
    bars = [match.start() - sheet.indent for match in re.finditer(r"\|", line)]
    is_astray = any(bar % sheet.pitch or not 0 <= bar < sheet.width for bar in bars)
    if is_astray or re.search(r"\+|--", line):
        raise InputError(
            f"The walls on line {number + 1} of {name} are not in line with the posts. "
            "Check its spaces."
        )
