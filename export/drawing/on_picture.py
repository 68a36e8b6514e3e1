"""The way through, drawn on the picture that the maze was read from."""

import io

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.pictures.source import Source, projected
from mazesmith.export.drawing.model import Drawing, Layer, Picture

_MM_PER_PIXEL = 25.4 / 96
_LINE_SHARE = 0.3  # of a passage
_MOST_EMBEDDED = 2400  # pixels along a side
_NARROWEST_TO_SMOOTH = 3  # pixels across a passage
_MOST_TO_PACK_TIGHTLY = 2e6  # pixels: a larger PNG is compressed less, which is much quicker


def way_in_picture(maze: Maze, solution: Solution, is_smooth: bool = False) -> Floats:
    """Return the points of the way as x and y in the picture's pixels."""
    source = maze.source
    if not source:
        raise OptionError.about("--overlay draws on a picture, and this maze was read from none.")
    is_users_own = solution.visited is solution.path
    has_traced_ends = source.way_ends == (maze.start, maze.goals[0])
    if source.way is not None and has_traced_ends and not is_users_own:
        return source.way
    if solution.moves is None:
        return np.zeros((0, 2))

    points = maze.layout.centres[solution.path]
    if maze.blocks is None:
        points = _through_the_gates(maze, solution, points)
    can_smooth = source.passage > _NARROWEST_TO_SMOOTH and maze.layout.is_rectilinear
    if is_smooth and can_smooth and solution.moves:
        step = min(0.2, 0.3 * source.passage / source.matrix[0, 0])
        points = Strokes.straight([points]).densified(step).smoothed(3).points
    return projected(source.matrix, points)


def _through_the_gates(maze: Maze, solution: Solution, centres: Floats) -> Floats:
    """Add the middle of each opening to the centres of the way's cells, and of any doors."""

    def door_point(door: int | None) -> Floats:
        if door is None:
            return np.zeros((0, 2))
        return maze.layout.midpoints(np.array([door]))

    gates = maze.gates()[solution.edges].mean(axis=1)
    points = np.insert(centres, np.arange(1, len(centres)), gates, axis=0)
    entrance = dict(maze.ends[:1]).get(solution.path[0])
    way_out = dict(maze.ends[1:]).get(solution.path[-1])
    return np.vstack((door_point(entrance), points, door_point(way_out)))


def overlay_drawing(source: Source, way: Floats, colour: str) -> Drawing:
    """Draw the way over a copy of the picture, which is shrunk if it is very large."""
    picture, png = source.picture.copy(), io.BytesIO()
    picture.thumbnail((_MOST_EMBEDDED, _MOST_EMBEDDED))
    picture.save(png, "PNG")
    size = source.picture.width * _MM_PER_PIXEL, source.picture.height * _MM_PER_PIXEL
    under = Picture(png.getvalue(), picture.size, "the picture", (0, 0), size)
    return Drawing(*size, None, (_line(source, way, colour, _MM_PER_PIXEL),), pictures=(under,))


def overlay_png(source: Source, way: Floats, colour: str) -> bytes:
    """Draw the way on the picture at its own size. It changes only under the line."""
    from mazesmith.core.pictures.bitmaps import rasterised
    from mazesmith.export.drawing.formats.svg import svg_bytes

    picture, file = source.picture.copy(), io.BytesIO()
    alone = Drawing(*picture.size, None, (_line(source, way, colour, 1),))
    line = rasterised(svg_bytes(alone, picture.size).decode(), "the way")
    picture.paste(line, mask=line)
    is_large = picture.width * picture.height > _MOST_TO_PACK_TIGHTLY
    picture.save(file, "PNG", compress_level=1 if is_large else 6)
    return file.getvalue()


def _line(source: Source, way: Floats, colour: str, scale: float) -> Layer:
    strokes = Strokes.straight([way * scale] if len(way) > 1 else [])
    return Layer("solution", strokes, colour, max(_LINE_SHARE * source.passage, 1) * scale)
