"""Mazes drawn with posts and thin walls, such as `+---+` and `o---o`."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import InputError
from mazesmith.core.geometry.squares import WallGrid
from mazesmith.readers.puzzle import Position, Puzzle
from mazesmith.readers.sketch import Markers, thin_puzzle
from mazesmith.readers.text.lines import Lines, with_queries
from mazesmith.readers.text.symbols import MARKERS, marker_symbols

_POST_LINE = re.compile(r"\s*[+oO][-=.+oO SGEsge*]*[+oO]\s*")
_WALL = re.compile(r"[+oO][-=]+[+oO]")


def has_thin_walls(text: str) -> bool:
    """Whether the text has posts and walls. Pac-Man grids have 'o' and '-', but no '|' or '+'."""
    lines = [line for line in text.split("\n", 400)[:400] if _POST_LINE.fullmatch(line)]
    return bool(lines) and ("|" in text or ("+" in lines[0] and bool(_WALL.search(text))))


def read_thin_walls(text: str, name: str) -> list[Puzzle]:
    lines = [line.rstrip() for line in text.expandtabs(4).split("\n")]
    posts = [number for number, line in enumerate(lines) if _POST_LINE.fullmatch(line)]
    groups: list[list[int]] = [[]]
    for number in posts:
        is_inside = len(groups[-1]) > 1 and number != posts[-1]
        if is_inside and _separates_mazes(lines[groups[-1][-1] : number + 1]):
            groups.append([])
        groups[-1].append(number)
    ends = [group[0] for group in groups[1:]] + [len(lines)]
    return [
        with_queries(
            _one_maze(lines, group, name),
            Lines([""] * (group[-1] + 1) + lines[group[-1] + 1 : end], None, name),
        )
        for group, end in zip(groups, ends, strict=True)
    ]


def _separates_mazes(lines: list[str]) -> bool:
    """Whether two lines of posts are borders, with a blank or a title between them and no cells."""
    between = "".join(lines[1:-1]).upper()
    is_cells = "|" in between or (between and set(between) <= set(MARKERS + " .*#"))
    gaps = (len(re.findall(r"[+oO][^-=+oO]+(?=[+oO])", lines[at])) for at in (0, -1))
    return len(lines) > 2 and not is_cells and max(gaps) <= 1


class _Sheet(NamedTuple):
    """The lines of one maze, and the positions of its posts."""

    lines: list[str]
    posts: list[int]  # the numbers of the lines that have them
    indent: int
    width: int
    pitch: int

    def padded(self, number: int) -> str:
        """A line cut or padded to the maze's width, without its indent or a remark beside it."""
        return self.lines[number][self.indent : self.indent + self.width].ljust(self.width)

    def between_posts(self, number: int) -> list[str]:
        line = self.padded(number)
        return [line[at + 1 : at + self.pitch] for at in range(0, self.width - 1, self.pitch)]


def _one_maze(lines: list[str], posts: list[int], name: str) -> Puzzle:
    sheet = _measured(lines, posts, name)
    # Dots inside cells are a trail, and then so are those between cells.
    inside = set(range(posts[0], posts[-1])) - set(posts)
    if any("." in cell for number in inside for cell in sheet.between_posts(number)):
        sheet = sheet._replace(lines=[line.replace(".", "*") for line in lines])
    across, notes = _walls_across(sheet)
    upright, cells = _rows(sheet, name)
    present = np.array([["#" not in cell for cell in row] for row in cells])
    markers = _markers(sheet, cells, present)
    puzzle = thin_puzzle(WallGrid(np.array(across), np.array(upright)), present, markers, name)
    return puzzle.noted_first(*notes[:1])


def _measured(lines: list[str], posts: list[int], name: str) -> _Sheet:
    indent = min(len(lines[number]) - len(lines[number].lstrip()) for number in posts)
    width = max(len(lines[number]) for number in posts) - indent
    places = {it.start() - indent for number in posts for it in re.finditer("[+oO]", lines[number])}
    pitch = int(np.gcd.reduce(list(places)))
    if len(posts) < 2 or pitch < 2:
        raise InputError(f"The posts in {name} don't line up. Check its spaces, or for lost lines.")
    for number in (posts[0] - 1, posts[-1] + 1):
        if 0 <= number < len(lines) and lines[number].lstrip().startswith("|"):
            raise InputError(
                f"{name} is cut short: line {number + 1} has no line of posts beyond it."
            )
    return _Sheet(lines, posts, indent, width, pitch)


def _walls_across(sheet: _Sheet) -> tuple[list[list[bool]], list[str]]:
    across, notes = [], []
    for number in sheet.posts:
        row = list(map(_stands, sheet.between_posts(number)))
        if (kept := (len(sheet.lines[number]) - sheet.indent - 1) // sheet.pitch) < len(row):
            row[kept:] = [True] * (len(row) - kept)
            notes.append(f"Line {number + 1} is short; the missing walls are taken as standing.")
        across.append(row)
    return across, notes


def _rows(sheet: _Sheet, name: str) -> tuple[list[list[bool]], list[list[str]]]:
    """For each row, its upright walls, and what is written in each cell."""
    upright, cells = [], []
    for above, below in pairwise(sheet.posts):
        between = range(above + 1, below)
        written = [number for number in between if sheet.lines[number]]
        for number in written:
            _check_row(sheet, number, name)
        bars = {sheet.padded(number)[:: sheet.pitch] for number in written or between}
        if len(bars) != 1:
            raise InputError(f"{name} has lost a line between lines {above + 1} and {below + 1}.")
        upright.append(list(map(_stands, bars.pop())))
        parts = zip(*map(sheet.between_posts, between), strict=True)
        cells.append(["".join(cell).upper() for cell in parts])
    return upright, cells


def _markers(sheet: _Sheet, cells: list[list[str]], present: Flags) -> Markers:
    """Find the start and goal markers, in cells or in gaps of the border."""
    for row, number in ((0, sheet.posts[0]), (-1, sheet.posts[-1])):
        for column, gap in enumerate(sheet.between_posts(number)):
            cells[row][column] += gap.upper()
    for row, above in enumerate(sheet.posts[:-1]):
        for side in (0, -1):
            cells[row][side] += sheet.padded(above + 1)[side].upper()

    def marked(symbol: str | None) -> list[Position]:
        found = np.array([[bool(symbol and symbol in cell) for cell in row] for row in cells])
        return [(row, column) for row, column in np.argwhere(found & present).tolist()]

    written = {mark for row in cells for mark in "".join(row)}
    return Markers(*map(marked, marker_symbols(written & set(MARKERS))))


def _stands(marks: str) -> bool:
    """Whether the marks draw a wall. A dot, a micromouse's unexplored wall, counts as one."""
    return bool(re.search(r"[-=|.]", marks))


def _check_row(sheet: _Sheet, number: int, name: str) -> None:
    line = sheet.lines[number]
    bars = [match.start() - sheet.indent for match in re.finditer(r"\|", line)]
    is_astray = any(at % sheet.pitch or not 0 <= at < sheet.width for at in bars)
    if is_astray or re.search(r"\+|--", line):
        raise InputError(
            f"The walls on line {number + 1} of {name} are not in line with the posts. "
            "Check its spaces."
        )
