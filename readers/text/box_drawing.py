"""Mazes in box-drawing characters, redrawn with `+`, `-` and `|`."""

import math
import re
import unicodedata
from enum import Flag, auto
from functools import cache

from mazesmith.core.errors import InputError

_BOX = "[\u2500-\u2570\u2574-\u257f]"  # all of Unicode's box drawing but the diagonals
# Two or more lines with box characters. Those after the first may hold only spaces and markers.
_DRAWING = re.compile(rf"(?m)^.*{_BOX}.*(?:\n(?:.*{_BOX}.*|[ \tSGEsge]+$))+")


class _Arms(Flag):
    """The ways in which lines leave a box character, named as in the character's Unicode name."""

    NONE = 0
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    VERTICAL = UP | DOWN
    HORIZONTAL = LEFT | RIGHT


def as_thin_walls(text: str) -> str:
    """Redraw every box drawing in a text. A mere frame or a ruled table gives up its contents."""
    if not re.search(_BOX, text):
        return text
    return _DRAWING.sub(lambda drawing: _redraw(drawing[0]), text)


@cache
def _arms_of(character: str) -> _Arms:
    arms = _Arms.NONE
    if re.match(_BOX, character):
        for word in unicodedata.name(character).split():
            arms |= _Arms.__members__.get(word, _Arms.NONE)
    return arms


def _redraw(drawing: str) -> str:
    lines = drawing.expandtabs(4).rstrip().split("\n")
    width = max(map(len, lines))
    arms = [[_arms_of(character) for character in line.ljust(width)] for line in lines]
    posts = _post_columns(arms)
    if len(posts) < 2 or not _has_horizontal_line(arms[0]):
        return drawing  # a rule, or bars beside a grid
    if len(posts) == 2 and not any(map(_has_horizontal_line, arms[1:-1])):
        return "\n".join(line[posts[0] + 1 : posts[1]] for line in lines[1:-1])  # only a frame
    pitch = math.gcd(*(post - posts[0] for post in posts))
    columns = range(posts[0], posts[-1] + 1, pitch)

    if _has_lines_of_cells(arms):
        post_rows = arms[::2]
        bar_rows = arms[1::2]
        cell_lines = lines[1::2]
    else:  # every line is one of posts, whose downward arms are the upright walls
        post_rows = arms
        bar_rows = arms[:-1]
        cell_lines = [""] * len(bar_rows)
    across = [_walls_across(row, columns) for row in post_rows]
    upright = [[_Arms.DOWN in row[post] for post in columns] for row in bar_rows]
    # What is written right of each post. The last of a row is outside the maze.
    cells = [[line[post + 1 : post + pitch].strip() for post in columns] for line in cell_lines]

    if all(all(row) for row in upright + across):
        return "\n".join(",".join(row[:-1]) for row in cells)  # a ruled table
    if any(len(cell) > 1 or cell in ("#", "X", "1") for row in cells for cell in row):
        raise InputError("The box drawing has both walls and blocks, or words. Keep to one kind.")
    return _draw_thin_walls(across, upright, cells)


def _post_columns(arms: list[list[_Arms]]) -> list[int]:
    """List the columns that have any box character but a plain horizontal line."""
    no_posts = (_Arms.NONE, _Arms.HORIZONTAL)
    return sorted({column for row in arms for column, own in enumerate(row) if own not in no_posts})


def _has_horizontal_line(row: list[_Arms]) -> bool:
    return any(arms & _Arms.HORIZONTAL for arms in row)


def _has_lines_of_cells(arms: list[list[_Arms]]) -> bool:
    """Tell whether every second line has only upright bars, as lies between two lines of posts."""
    bars = (_Arms.NONE, _Arms.VERTICAL)
    return len(arms) % 2 == 1 and all(own in bars for row in arms[1::2] for own in row)


def _walls_across(row: list[_Arms], columns: range) -> list[bool]:
    """Tell whether a wall stands between each two posts. A partly drawn wall is refused."""
    walls = []
    for post in columns[:-1]:
        # Where posts are side by side, the wall is the post's own arm.
        pieces = row[post + 1 : post + columns.step] or [row[post]]
        are_drawn = [_Arms.RIGHT in piece for piece in pieces]
        if any(are_drawn) and not all(are_drawn):
            raise InputError("A wall of the box drawing ends between two posts. Check its spaces.")
        walls.append(all(are_drawn))
    return walls


def _draw_thin_walls(
    across: list[list[bool]], upright: list[list[bool]], cells: list[list[str]]
) -> str:
    def line_of_posts(walls: list[bool]) -> str:
        return "+" + "".join("---+" if stands else "   +" for stands in walls)

    def line_of_cells(walls: list[bool], contents: list[str]) -> str:
        bars = ("|" if stands else " " for stands in walls)
        return "".join(f"{bar}{cell:^3}" for bar, cell in zip(bars, contents, strict=True))

    lines = [line_of_posts(across[0])]
    for bars, contents, below in zip(upright, cells, across[1:], strict=True):
        lines += [line_of_cells(bars, contents), line_of_posts(below)]
    return "\n".join(lines)
