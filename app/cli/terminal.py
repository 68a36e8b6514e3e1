"""Showing a maze in the terminal."""

import os
import shutil
import sys

from mazesmith.cli.console import is_terminal
from mazesmith.core.errors import OptionError
from mazesmith.core.messages import Named
from mazesmith.export.drawing.formats.braille import braille
from mazesmith.export.drawing.options import CELL_SIZE
from mazesmith.export.text import is_plain_squares, maze_text
from mazesmith.output.formats import FORMATS, unhonoured
from mazesmith.output.product import Product
from mazesmith.recipes.recipe import OutputOptions

_DOTS_PER_CELL = (4.0, 8.0)  # the least that can be followed, and what looks best
_PIPE_WIDTH = 1000


def refuse_undrawn(output: OutputOptions) -> None:
    """Without a file, only the options that bear on the way can be honoured."""
    for name in unhonoured(output, [FORMATS["txt"]]):
        raise OptionError.about("{} needs a file to draw in, such as -o maze.svg.", Named(name))


def terminal_picture(product: Product) -> str:
    """Draw squares as text that reads back, if that fits, and all else in braille dots."""
    maze, on_screen = product.maze, is_terminal(sys.stdout)
    columns = shutil.get_terminal_size().columns if on_screen else _PIPE_WIDTH
    if is_plain_squares(maze):
        text = maze_text(maze, product.solution)
        if not on_screen or text.index("\n") <= columns:
            return text
    drawing, cell = product.sheets[""], CELL_SIZE
    dots = min(_DOTS_PER_CELL[1], 2 * (columns - 1) * cell / drawing.width)
    if dots < _DOTS_PER_CELL[0]:
        raise OptionError("This maze is too wide for the terminal. Draw it with -o maze.svg.")
    return braille(drawing, dots / cell, colour=on_screen and not os.environ.get("NO_COLOR"))
