"""Mazes drawn with posts and thin walls, such as `+---+` and `o---o`."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazesmith.core.errors import InputError
from mazesmith.core.squares import WallGrid
from mazesmith.readers.lines import Lines
from mazesmith.readers.puzzle import Position, Puzzle
from mazesmith.readers.queries import with_queries
from mazesmith.readers.sketch import Markers, thin_puzzle
from mazesmith.readers.symbols import MARKERS, marker_symbols

_POST_LINE = re.compile(r"\s*[+oO][-=.+oO SGEsge*]*[+oO]\s*")
_WALL = re.compile(r"[+oO][-=]+[+oO]")


def has_thin_walls(text: str) -> bool:
    """Pac-Man and other block grids use 'o' and '-' too, but have no '|' or '+'."""
    lines = [line for line in text.split("\n", 400)[:400] if _POST_LINE.fullmatch(line)]
    return (
        bool(lines)
        and ("|" in text or "+" in lines[0])
        and (bool(_WALL.search(text)) or "|" in text)
    )


def read_thin_walls(text: str, name: str) -> list[Puzzle]:
    lines = [line.rstrip() for line in text.expandtabs(4).split("\n")]
    posts = [number for number, line in enumerate(lines) if _POST_LINE.fullmatch(line)]
    groups: list[list[int]] = [[]]
    for number in posts:
        is_inside = len(groups[-1]) > 1 and number != posts[-1]
        if is_inside and _parts_mazes(lines[groups[-1][-1] : number + 1]):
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


def _parts_mazes(lines: list[str]) -> bool:
    """Whether two lines of posts are borders, with a blank or a title between them and no cells."""
    between = "".join(lines[1:-1]).upper()
    is_cells = "|" in between or (between and set(between) <= set(MARKERS + " .*#"))
    gaps = (len(re.findall(r"[+oO][^-=+oO]+(?=[+oO])", lines[at])) for at in (0, -1))
    return len(lines) > 2 and not is_cells and max(gaps) <= 1


def _one_maze(lines: list[str], posts: list[int], name: str) -> Puzzle:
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

    def padded(number: int) -> str:
        return lines[number][indent : indent + width].ljust(width)  # without a remark beside it

    columns = range(0, width - 1, pitch)
    # Dots inside cells are a trail, and then so are those between cells.
    inside = map(padded, set(range(posts[0], posts[-1])) - set(posts))
    if any("." in line[at + 1 : at + pitch] for line in inside for at in columns):
        lines = [line.replace(".", "*") for line in lines]
    across = [[_stands(line[at + 1 : at + pitch]) for at in columns] for line in map(padded, posts)]
    notes = []
    for row, number in enumerate(posts):
        if (kept := (len(lines[number]) - indent - 1) // pitch) < len(columns):
            across[row][kept:] = [True] * (len(columns) - kept)
            notes.append(f"Line {number + 1} is short; the missing walls are taken as standing.")
    upright, cells = [], []
    for above, below in pairwise(posts):
        between = [number for number in range(above + 1, below) if lines[number]]
        for number in between:
            _check_row(lines[number], indent, pitch, width, f"line {number + 1} of {name}")
        texts = [padded(number) for number in between] or [" " * width]
        if len({text[::pitch] for text in texts}) > 1 or (not between and below == above + 1):
            raise InputError(f"{name} has lost a line between lines {above + 1} and {below + 1}.")
        upright.append([_stands(mark) for mark in texts[0][::pitch]])
        cells.append(
            ["".join(text[at + 1 : at + pitch] for text in texts).upper() for at in columns]
        )

    present = np.array([["#" not in cell for cell in row] for row in cells])
    # A marker may also stand in a gap of the border.
    for column, at in enumerate(columns):
        cells[0][column] += padded(posts[0])[at + 1 : at + pitch].upper()
        cells[-1][column] += padded(posts[-1])[at + 1 : at + pitch].upper()
    for row, above in enumerate(posts[:-1]):
        cells[row][0] += padded(above + 1)[0].upper()
        cells[row][-1] += padded(above + 1)[width - 1].upper()
    start, goal = marker_symbols({mark for row in cells for mark in "".join(row)} & set(MARKERS))

    def marked(symbol: str | None) -> list[Position]:
        found = np.array([[bool(symbol and symbol in cell) for cell in row] for row in cells])
        return [(row, column) for row, column in np.argwhere(found & present).tolist()]

    walls = WallGrid(np.array(across), np.array(upright))
    puzzle = thin_puzzle(walls, present, Markers(marked(start), marked(goal)), name)
    return replace(puzzle, notes=(*notes[:1], *puzzle.notes))


def _stands(marks: str) -> bool:
    """A dot is a wall that a micromouse has not explored, and counts as closed."""
    return bool(re.search(r"[-=|.]", marks))


def _check_row(line: str, indent: int, pitch: int, width: int, where: str) -> None:
    bars = [match.start() - indent for match in re.finditer(r"\|", line)]
    if any(at % pitch or not 0 <= at < width for at in bars) or re.search(r"\+|--", line):
        raise InputError(f"The walls on {where} are not in line with the posts. Check its spaces.")
