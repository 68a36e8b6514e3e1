"""Laying a maze out as a drawing."""

from mazesmith.core.errors import OptionError
from mazesmith.core.layout import SHORTEST_OPENING, Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.marks import REACH, mark_size, marks
from mazesmith.export.drawing.model import ACCENT, INK, PAPER, Drawing, Layer
from mazesmith.export.drawing.options import LookOptions
from mazesmith.export.drawing.route import route
from mazesmith.export.drawing.woven import THICKNESS, woven_walls
from mazesmith.export.strokes import wall_strokes

_WALL_BODY = "#d9d9d9"


def draw(
    maze: Maze, scale: Scale, wall_width: float, look: LookOptions, solution: Solution | None
) -> Drawing:
    """The page is the same with and without marks and solution, so that the two overlay."""
    layout, cell = maze.layout, min(scale)
    body = THICKNESS * cell if len(maze.tunnels) else 0.0
    # Thin walls close no opening, so the layout need not be measured for them.
    is_thin = wall_width <= cell / 8 and not body
    clear = (SHORTEST_OPENING * cell if is_thin else layout.narrowest(scale)) - body
    if wall_width >= clear - 1e-9:
        raise OptionError(
            f"--wall-width {wall_width:g} would close the passages, which are {clear:.3g} mm "
            f"wide at this cell size. Give thinner walls or a larger --cell-size."
        )
    margin = (REACH + 0.2) * mark_size(maze, scale) + wall_width / 2
    low, high = layout.bounds * scale
    shift = margin - low

    layers = []
    if solution is not None:
        line = route(maze, solution).placed(scale, shift)
        layers.append(Layer("solution", line, ACCENT, min(0.2 * cell, 0.55 * (clear - wall_width))))
    if body:
        bodies, walls = woven_walls(maze)
        layers.append(Layer("wall-bodies", bodies.placed(scale, shift), _WALL_BODY, body, True))
    else:
        walls = wall_strokes(maze)
    layers.append(
        Layer("walls", walls.placed(scale, shift), INK, wall_width, layout.is_rectilinear)
    )
    if look.marks != "none":
        outlines = marks(maze, scale, wall_width + body)
        layers.append(Layer("marks", outlines.placed((1, 1), shift), INK))
    width, height = high - low + 2 * margin
    return Drawing(float(width), float(height), PAPER, tuple(layers))
