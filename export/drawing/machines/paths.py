"""What the drawings for all machines share."""

import shapely

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.draw import solution_line
from mazesmith.export.drawing.model import Layer
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.styles import Pen
from mazesmith.export.geometry.strokes import Strokes


def as_strokes(lines: shapely.Geometry) -> Strokes:
    parts = shapely.get_parts(shapely.line_merge(lines))
    return Strokes.straight([shapely.get_coordinates(part) for part in parts])


def solution_layers(
    maze: Maze, pen: Pen, look: Look, solution: Solution | None, colour: str, width: float
) -> list[Layer]:
    lines = [solution_line(maze, solution, look).placed(pen.scale)] if solution else []
    return [Layer("solution", line, colour, width) for line in lines]


def refuse_tunnels(maze: Maze, machine: str) -> None:
    if maze.is_woven:
        raise OptionError.about(
            f"A {machine} can't make the tunnels of a woven maze. Leave out --weave."
        )
