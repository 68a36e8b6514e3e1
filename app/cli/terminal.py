"""Showing a maze in the terminal."""

import os
import shutil
import sys
from collections.abc import Mapping
from typing import Any

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.export.drawing.formats.braille import braille
from mazesmith.export.drawing.options import CELL_SIZE
from mazesmith.export.text import is_plain_squares, maze_text
from mazesmith.formats import SOLVED
from mazesmith.subjects import Subject
from mazesmith.targets import check_looks, refuse_undrawn

_DOTS_PER_CELL = (4.0, 8.0)  # the least that can be followed, and what looks best
_PIPE_WIDTH = 1000


def check_terminal_looks(looks: Mapping[str, Any]) -> None:
    check_looks(looks, solid=False)
    refuse_undrawn(name for name in looks if name not in SOLVED)


def terminal_picture(maze: Maze, looks: Mapping[str, Any]) -> str:
    """Squares are text that reads back, if that fits. All else is drawn in braille dots."""
    subject, on_screen = Subject(maze, None, looks), sys.stdout.isatty()
    columns = shutil.get_terminal_size().columns if on_screen else _PIPE_WIDTH
    if is_plain_squares(maze):
        text = maze_text(maze, subject.solution)
        if not on_screen or text.index("\n") <= columns:
            return text
    drawing, cell = subject.sheets[""], CELL_SIZE
    dots = min(_DOTS_PER_CELL[1], 2 * (columns - 1) * cell / drawing.width)
    if dots < _DOTS_PER_CELL[0]:
        raise OptionError("This maze is too wide for the terminal. Draw it with -o maze.svg.")
    return braille(drawing, dots / cell, colour=on_screen and not os.environ.get("NO_COLOR"))
