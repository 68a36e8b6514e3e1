"""The way through, drawn on the picture that the maze was read from."""

import io

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.pictures.source import Source, projected
from mazesmith.export.drawing.model import Drawing, Layer, Picture

_MM = 25.4 / 96  # to a pixel
_WIDTH = 0.3  # of a passage
_MOST_EMBEDDED = 2400  # pixels


def way_in_picture(maze: Maze, solution: Solution, is_smooth: bool = False) -> Floats:
    if not (source := maze.source):
        raise OptionError.about("--overlay draws on a picture, and this maze was read from none.")
    is_own = solution.visited is solution.path
    if source.way is not None and source.way_ends == (maze.start, maze.goals[0]) and not is_own:
        return source.way
    if solution.moves is None:
        return np.zeros((0, 2))
    points = maze.layout.centres[solution.path]
    if maze.blocks is None:
        gates = maze.gates()[solution.edges].mean(axis=1)
        points = np.insert(points, np.arange(1, len(points)), gates, axis=0)
        doors = (
            dict(maze.ends[:1]).get(solution.path[0]),
            dict(maze.ends[1:]).get(solution.path[-1]),
        )
        first, last = (
            maze.layout.midpoints(np.array([it] * (it is not None), int)) for it in doors
        )
        points = np.vstack((first, points, last))
    if is_smooth and source.passage > 3 and maze.layout.is_rectilinear and solution.moves:
        step = min(0.2, 0.3 * source.passage / source.matrix[0, 0])
        points = Strokes.straight([points]).densified(step).smoothed(3).points
    return projected(source.matrix, points)


def overlay_drawing(source: Source, way: Floats, colour: str) -> Drawing:
    picture, png = source.picture.copy(), io.BytesIO()
    picture.thumbnail((_MOST_EMBEDDED,) * 2)
    picture.save(png, "PNG")
    size = source.picture.width * _MM, source.picture.height * _MM
    under = Picture(png.getvalue(), picture.size, "the picture", (0, 0), size)
    return Drawing(*size, None, (_line(source, way, colour, _MM),), pictures=(under,))


def overlay_png(source: Source, way: Floats, colour: str) -> bytes:
    """It has the picture's own size, and differs from it only under the line."""
    from mazesmith.core.pictures.bitmaps import rasterised
    from mazesmith.export.drawing.formats.svg import svg_bytes

    picture, file = source.picture.copy(), io.BytesIO()
    alone = Drawing(*picture.size, None, (_line(source, way, colour, 1),))
    line = rasterised(svg_bytes(alone, picture.size).decode(), "the way")
    picture.paste(line, mask=line)
    picture.save(file, "PNG", compress_level=1 if picture.width * picture.height > 2e6 else 6)
    return file.getvalue()


def _line(source: Source, way: Floats, colour: str, scale: float) -> Layer:
    strokes = Strokes.straight([way * scale] * (len(way) > 1))
    return Layer("solution", strokes, colour, max(_WIDTH * source.passage, 1) * scale)
