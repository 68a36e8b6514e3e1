"""Laying a maze out as a drawing."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from mazesmith.core.arrays import Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import SHORTEST_OPENING, Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.cells import block_outlines
from mazesmith.export.drawing.marks import REACH, mark_size, marks
from mazesmith.export.drawing.model import ACCENT, INK, PAPER, Drawing, Layer
from mazesmith.export.drawing.options import LookOptions
from mazesmith.export.drawing.overlays import carving_layers, heat_layers, search_layers
from mazesmith.export.drawing.route import route
from mazesmith.export.drawing.woven import THICKNESS, woven_walls
from mazesmith.export.strokes import wall_strokes

_WALL_BODY = "#d9d9d9"


class Findings(NamedTuple):
    """What solvers found, as far as the look needs it."""

    solution: Solution | None = None
    distances: Ints | None = None


def draw(
    maze: Maze, scale: Scale, wall_width: float, look: LookOptions, findings: Findings
) -> Drawing:
    """The page is the same with and without marks and solution, so that the two overlay."""
    cell, solution = min(scale), findings.solution
    body = THICKNESS * cell if len(maze.tunnels) else 0.0
    clear = _clear_width(maze, scale, wall_width, body)

    layers = [] if findings.distances is None else heat_layers(maze, findings.distances)
    moving, steps = _animation(maze, wall_width, look, solution)
    layers += moving
    if solution is not None and solution.moves is not None:
        width = min(0.2 * cell, 0.55 * clear)
        layers.append(Layer("solution", route(maze, solution), ACCENT, width, shown=(steps, None)))
    layers += _wall_layers(maze, wall_width, body)

    margin = (REACH + 0.2) * mark_size(maze, scale) + wall_width / 2
    low, high = maze.layout.bounds * scale
    layers = [replace(it, strokes=it.strokes.placed(scale, margin - low)) for it in layers]
    if look.marks != "none":
        outlines = marks(maze, scale, wall_width + body).placed((1, 1), margin - low)
        layers.append(Layer("marks", outlines, INK, filled=True))
    page_width, page_height = high - low + 2 * margin
    return Drawing(float(page_width), float(page_height), PAPER, tuple(layers), steps)


def _clear_width(maze: Maze, scale: Scale, wall_width: float, body: float) -> float:
    """What the walls leave open, at least."""
    # Thin walls close no opening, so the layout need not be measured for them.
    is_thin = wall_width <= min(scale) / 8 and not body
    opening = (SHORTEST_OPENING * min(scale) if is_thin else maze.layout.narrowest(scale)) - body
    if wall_width >= opening - 1e-9:
        raise OptionError(
            f"--wall-width {wall_width:g} would close the passages, which are {opening:.3g} mm "
            f"wide at this cell size. Give thinner walls or a larger --cell-size."
        )
    if body and wall_width > body / 2:
        raise OptionError(
            f"--wall-width {wall_width:g} would hide the crossings of a woven maze. "
            f"Give at most {body / 2:.3g}, or a larger --cell-size."
        )
    return opening - wall_width


def _animation(
    maze: Maze, wall_width: float, look: LookOptions, solution: Solution | None
) -> tuple[list[Layer], int]:
    if look.animate == "carve":
        if not maze.recipe:
            raise OptionError(
                "This maze was read, not carved, so only --animate solve can show it."
            )
        return carving_layers(maze, wall_width)
    return search_layers(maze, solution.visited) if look.animate and solution else ([], 0)


def _wall_layers(maze: Maze, wall_width: float, body: float) -> Iterator[Layer]:
    if maze.blocks is not None:
        yield Layer("blocks", block_outlines(maze.blocks), INK, filled=True)
    if body:
        bodies, walls = woven_walls(maze)
        yield Layer("wall-bodies", bodies, _WALL_BODY, body, sharp=True)
    else:
        walls = wall_strokes(maze)
    yield Layer("walls", walls, INK, wall_width, maze.layout.is_rectilinear)
