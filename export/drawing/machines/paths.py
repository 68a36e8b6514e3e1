"""What the drawings for all machines share."""

import numpy as np
import shapely

from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.segments import joined
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.pictures.artwork import Artwork
from mazesmith.export.drawing.artwork import opened
from mazesmith.export.drawing.draw import solution_line
from mazesmith.export.drawing.model import Layer
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.styles import Pen
from mazesmith.export.geometry.polygons import as_lines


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


def refuse_tones(maze: Maze, machine: str) -> None:
    if maze.layout.tone:
        raise OptionError.about(f"A {machine} can't make the tones of --shade. Leave it out.")


def artwork_lines(maze: Maze, artwork: Artwork, pen: Pen) -> Strokes:
    """The edges of its colours, each once, and none along the maze's outer wall."""
    layout, close = maze.layout, 0.0025 * float(np.ptp(artwork.bounds, axis=0).max())
    rim = joined(layout.vertices, layout.walls[layout.boundary], layout.curvature[layout.boundary])
    taken, lines = shapely.multilinestrings(as_lines(rim)).buffer(2 * close), []
    hidden = shapely.Polygon()
    for patch in opened(maze, artwork)[:0:-1]:
        edges = shapely.line_merge(patch.area.boundary.difference(taken.union(hidden)))
        lines += [it for it in shapely.get_parts(edges) if it.length > 4 * close]
        hidden = hidden.union(patch.area.buffer(close))
    return as_strokes(shapely.MultiLineString(lines)).placed(pen.scale)
