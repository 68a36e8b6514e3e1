"""The size that a drawing with no paper will have, worked out before it is carved."""

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import Layout
from mazesmith.export.drawing.frame import TITLE_TAB, border_of
from mazesmith.export.drawing.levels import Spread
from mazesmith.export.drawing.marks import WORD_BESIDE, mark_size
from mazesmith.export.drawing.options import CELL_SIZE, SHADED_CELL, Look
from mazesmith.export.drawing.page.sheet import head_of
from mazesmith.recipes.recipe import MazeRecipe

# In mm: what both A4 and Letter hold, within the margins of an office printer.
USUAL_PAGE = (198.0, 267.0)

_WALL_SHARE = 0.3  # of a cell, in the thickest style
_PRIZE_BESIDE = 0.12  # of an artwork's longest side: as far as its prize is seen to stick out
_REFINEMENTS = 4  # words and rims don't shrink with the cells, so the size is found in steps


def default_cell(recipe: MazeRecipe, look: Look) -> float:
    """Return the cell size in mm at which a maze is drawn if it has none of its own."""
    if look.age:
        return look.age.cell
    return SHADED_CELL if recipe.shape.shade else CELL_SIZE


def cell_on_the_usual_page(layout: Layout, recipe: MazeRecipe, look: Look) -> float:
    """Return the largest cell at which the whole drawing fits the usual page, either way up."""
    look = look.suited_to_its_age()
    pages = np.array([USUAL_PAGE, USUAL_PAGE[::-1]])
    cell = CELL_SIZE
    for _ in range(_REFINEMENTS):
        cell *= float((pages / _extent(layout, recipe, look, cell)).min(axis=1).max())
    return cell


def _extent(layout: Layout, recipe: MazeRecipe, look: Look, cell: float) -> Floats:
    """Return the width and height of the drawing in mm, with its marks, levels and title."""
    maze = np.ptp(layout.bounds, axis=0) * cell
    mark = mark_size(float(maze.max()), cell)
    level = maze + 2 * border_of(look, mark, look.wall_width or _WALL_SHARE * cell)
    if layout.artwork:
        level = np.maximum(level, maze + mark + 2 * _PRIZE_BESIDE * maze.max())
    elif look.style.marks == "words" and recipe.ends.start != "top":
        level[0] += 2 * WORD_BESIDE * mark
    if look.tool.machine == "laser" and look.sheet.title:
        level[1] += TITLE_TAB * maze[0]

    spread = Spread.unbounded((maze[0], maze[1]), layout.level_count, look)
    width, height = spread.whole((level[0], level[1]))
    margins = 2 * (look.sheet.margin or 0)
    return np.array([width + margins, height + head_of(look, width) + margins])
