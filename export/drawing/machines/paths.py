"""What the drawings for all machines share."""

import numpy as np
import shapely

from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.segments import joined
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.pictures.artwork import Artwork
from mazesmith.export.drawing.artwork import with_doors
from mazesmith.export.drawing.draw import solution_line
from mazesmith.export.drawing.model import Layer
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.walls.styles import Pen
from mazesmith.export.geometry.polygons import as_lines, cell_area

_SAME_EDGE = 0.0025  # of the artwork's size: edges that are closer would be drawn as one line


def as_strokes(lines: shapely.Geometry) -> Strokes:
    """Convert shapely lines to strokes, joining those that meet end to end."""
    parts = shapely.get_parts(shapely.line_merge(lines))
    return Strokes.straight([shapely.get_coordinates(part) for part in parts])


def solution_layers(
    maze: Maze, pen: Pen, look: Look, solution: Solution | None, colour: str, width: float
) -> list[Layer]:
    """Return the layer that draws the solution, in a list that is empty if none is to be drawn."""
    if not solution:
        return []
    line = solution_line(maze, solution, look).placed(pen.scale)
    return [Layer("solution", line, colour, width)]


def refuse_tunnels(maze: Maze, machine: str) -> None:
    """Raise OptionError if the maze is woven."""
    if maze.is_woven:
        raise OptionError.about(
            f"A {machine} can't make the tunnels of a woven maze. Leave out --weave."
        )


def refuse_tones(maze: Maze, machine: str) -> None:
    """Raise OptionError if the maze is shaded like a photograph."""
    if maze.layout.tone:
        raise OptionError.about(f"A {machine} can't make the tones of --shade. Leave it out.")


def artwork_lines(maze: Maze, artwork: Artwork, pen: Pen) -> Strokes:
    """Return the edges of the artwork's colours, each once, and none in or along the maze."""
    layout = maze.layout
    close = _SAME_EDGE * float(np.ptp(artwork.bounds, axis=0).max())
    rim = joined(layout.vertices, layout.walls[layout.boundary], layout.curvature[layout.boundary])
    near_rim = shapely.multilinestrings(as_lines(rim)).buffer(2 * close)
    near_rim = near_rim.union(cell_area(layout, (1, 1)))  # a line in there would be a wall

    # Work from the top patch down, since each hides the edges of those under it.
    _, *patches = with_doors(maze, artwork)  # the first is the ground, on which the others lie
    hidden = shapely.Polygon()
    lines = []
    for patch in reversed(patches):
        edges = shapely.line_merge(patch.area.boundary.difference(near_rim.union(hidden)))
        lines += [edge for edge in shapely.get_parts(edges) if edge.length > 4 * close]
        hidden = hidden.union(patch.area.buffer(close))
    return as_strokes(shapely.MultiLineString(lines)).placed(pen.scale)
