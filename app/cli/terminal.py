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

_DOTS_PER_CELL = (4.0, 8.0)  # the least that can be followed, and what looks best
_PIPE_WIDTH = 1000
_LEGEND = "Stairs join the same place on two levels: v leads down, and ^ up.\n"


def refuse_undrawn(output: OutputOptions) -> None:
    """Without a file, only the options that bear on the way can be honoured."""
    for name in unhonoured(output, [FORMATS["txt"]]):
        raise OptionError.about("{} needs a file to draw in, such as -o maze.svg.", Named(name))


def terminal_picture(product: Product) -> str:
    """Draw squares as text that reads back, if that fits, and all else in braille dots."""
    if not product.maze.layout.repeats:
        return _picture(product, product.maze, 0)
    paged, levels = product.with_output(level_per_page=True), enumerate(levels_of(product.maze))
    return "".join(f"Level {at + 1}\n{_picture(paged, it, at)}\n" for at, it in levels) + _LEGEND


def _picture(product: Product, maze: Maze, page: int) -> str:
    on_screen, solution = is_terminal(sys.stdout), product.solution
    columns = shutil.get_terminal_size().columns if on_screen else _PIPE_WIDTH
    if is_plain_squares(maze):
        text = maze_text(maze, solution and part_on(maze, solution))
        if not on_screen or text.index("\n") <= columns:
            return text
    drawing, cell = list(product.sheets.values())[page], CELL_SIZE
    dots = min(_DOTS_PER_CELL[1], 2 * (columns - 1) * cell / drawing.width)
    if dots < _DOTS_PER_CELL[0]:
        raise OptionError("This maze is too wide for the terminal. Draw it with -o maze.svg.")
    picture = braille(drawing, dots / cell, colour=on_screen and not os.environ.get("NO_COLOR"))
    stairs = (  # their letters are too fine for dots
        f"{'v' if it.leads_down else '^'} {place_text(maze.layout.positions[it.cell])}"
        for it in maze.level.landings
    )
    return picture + "".join(f"{it}\n" for it in ["   ".join(stairs)] if it)
