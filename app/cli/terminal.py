"""Showing a maze in the terminal."""

import os
import shutil
import sys

from mazesmith.cli.console import is_terminal
from mazesmith.core.errors import OptionError
from mazesmith.core.levels import levels_of, part_on
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Named
from mazesmith.core.places import place_text
from mazesmith.export.drawing.formats.braille import braille
from mazesmith.export.drawing.options import CELL_SIZE
from mazesmith.export.text import is_plain_squares, maze_text
from mazesmith.output.formats import FORMATS, unhonoured
from mazesmith.output.product import Product
from mazesmith.recipes.recipe import OutputOptions

_FEWEST_DOTS = 4.0  # across a cell, for it to be followed
_USUAL_DOTS = 8.0
_PIPE_WIDTH = 1000
_LEGEND = "Stairs join the same place on two levels: v leads down, and ^ up.\n"


def refuse_undrawn(output: OutputOptions) -> None:
    """Refuse the options that need a file. Only those that bear on the way don't."""
    if names := unhonoured(output, [FORMATS["txt"]]):
        raise OptionError.about("{} needs a file to draw in, such as -o maze.svg.", Named(names[0]))


def terminal_picture(product: Product) -> str:
    """Draw squares as text that reads back, if that fits, and all else in braille dots."""
    if not product.maze.layout.repeats:
        return _picture(product, product.maze, 0)
    paged = product.with_output(level_per_page=True)
    text = ""
    for page, level in enumerate(levels_of(product.maze)):
        text += f"Level {page + 1}\n{_picture(paged, level, page)}\n"
    return text + _LEGEND


def _picture(product: Product, maze: Maze, page: int) -> str:
    on_screen, solution = is_terminal(sys.stdout), product.solution
    columns = shutil.get_terminal_size().columns if on_screen else _PIPE_WIDTH
    if is_plain_squares(maze):
        text = maze_text(maze, solution and part_on(maze, solution))
        if not on_screen or text.index("\n") <= columns:
            return text
    drawing = list(product.sheets.values())[page]
    cell = product.maze.cell_size or CELL_SIZE
    dots = min(_USUAL_DOTS, 2 * (columns - 1) * cell / drawing.width)
    if dots < _FEWEST_DOTS:
        raise OptionError("This maze is too wide for the terminal. Draw it with -o maze.svg.")
    colour = on_screen and not os.environ.get("NO_COLOR")
    return braille(drawing, dots / cell, colour) + _stairs_line(maze)


def _stairs_line(level: Maze) -> str:
    """List the places of a level's stairs, whose letters are too fine for dots."""
    stairs = [
        f"{'v' if landing.leads_down else '^'} {place_text(level.layout.positions[landing.cell])}"
        for landing in level.level.landings
    ]
    return "   ".join(stairs) + "\n" if stairs else ""
