"""Laying a maze out as a drawing."""

from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.marks import REACH, mark_size, marks
from mazesmith.export.drawing.model import Drawing, Layer
from mazesmith.export.drawing.options import LookOptions
from mazesmith.export.drawing.route import route
from mazesmith.export.strokes import is_rectilinear, wall_strokes

_INK, _PAPER, _SOLUTION = "#000000", "#ffffff", "#d62839"


def draw(
    maze: Maze, scale: Scale, wall_width: float, look: LookOptions, solution: Solution | None
) -> Drawing:
    """The page is the same with and without marks and solution, so that the two overlay."""
    layout, cell = maze.layout, min(scale)
    # No layout has an opening under a quarter of a cell, so thin walls need no measuring.
    narrowest = layout.narrowest(scale) if wall_width > cell / 8 else cell / 2
    if wall_width >= narrowest - 1e-9:
        raise OptionError(
            f"--wall-width {wall_width:g} would close the passages, which are {narrowest:.3g} mm "
            f"wide at this cell size. Give thinner walls or a larger --cell-size."
        )
    margin = (REACH + 0.2) * mark_size(maze, scale) + wall_width / 2
    low, high = layout.bounds * scale
    shift = margin - low

    layers = []
    if solution is not None and solution.moves is not None:
        line = route(maze, solution).placed(scale, shift)
        width = min(0.2 * cell, 0.5 * (narrowest - wall_width))
        layers.append(Layer("solution", line, _SOLUTION, width))
    walls = wall_strokes(maze).placed(scale, shift)
    layers.append(Layer("walls", walls, _INK, wall_width, is_rectilinear(layout)))
    if look.marks != "none":
        layers.append(Layer("marks", marks(maze, scale, wall_width).placed((1, 1), shift), _INK))
    width, height = high - low + 2 * margin
    return Drawing(float(width), float(height), _PAPER, tuple(layers))
