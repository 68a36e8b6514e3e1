"""Sizing a maze, and framing what was drawn of it."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.export.drawing.draw import end_marks
from mazesmith.export.drawing.marks import mark_size, reach
from mazesmith.export.drawing.model import Drawing, Point
from mazesmith.export.drawing.options import CELL_SIZE, SHADED_CELL, Look
from mazesmith.export.drawing.walls.styles import Pen, wall_share
from mazesmith.export.drawing.walls.woven import THICKNESS

PLAQUE = 1 / 8  # of the width
_AROUND_A_CUT = 2.0  # mm
_MOUTH = 0.42  # cell sizes that a winding path runs on beyond its door


def pen_for(maze: Maze, look: Look, room: Point | None) -> Pen:
    """Choose the cell size and wall width. With no size given, the maze and marks fill `room`."""
    size, share = look.size, wall_share(look, maze)
    given_wall, share = (look.wall_width, 0.0) if look.wall_width else (0.0, share)
    cell = size.cell_size or (
        look.age.cell if look.age else SHADED_CELL if maze.layout.tone else CELL_SIZE
    )
    if size.width:
        cell = (size.width - given_wall) / (float(np.ptp(maze.layout.bounds[:, 0])) + share)
    elif room and not size.cell_size:
        spare = np.array(room) - given_wall - 2 * (look.tool.kerf or 0)
        cell = float(np.min(spare / np.ptp(_box(maze, Pen((1, 1), share), look), axis=0)))
        # Words and prizes find their own places, which change a little with the size.
        while cell > 0 and _has_extras(maze, look):
            box = _box(maze, Pen((cell, cell), given_wall or share * cell), look)
            if (excess := float(np.max(np.ptp(box, axis=0) / room))) <= 1 + 1e-9:
                break
            cell = cell / excess - 1e-3
    if cell <= 0:
        raise OptionError.about(
            f"--wall-width={given_wall:g} leaves no room for the maze. Give less."
        )
    if look.tool.ball and not maze.is_woven:
        span = float(np.ptp(maze.layout.bounds[:, 0]))
        if size.width and look.rim and (within := cell - 2 * look.rim / span) > 0:
            with suppress(OptionError):  # the rim then goes outside the width, with a note
                return Pen(
                    (_cell_for_ball(maze, look, look.tool.ball, given_wall, within),) * 2,
                    given_wall,
                )
        is_given = size.width or size.cell_size or room
        cell = _cell_for_ball(maze, look, look.tool.ball, given_wall, cell if is_given else None)
    return Pen((cell, cell), given_wall or share * cell)


def proportions(maze: Maze, look: Look) -> Point:
    """The width and height of one level with its marks, in cell sizes."""
    pen = Pen((1, 1), wall_share(look, maze))
    width, height = np.ptp(_box(maze, pen, look.changed(ball=None)), axis=0).tolist()
    return width, height


def _cell_for_ball(maze: Maze, look: Look, ball: float, wall: float, given: float | None) -> float:
    from mazesmith.export.geometry.balls import least_cell, shut_in

    least = least_cell(shut_in(maze), wall, ball, given or 0)
    if given and given < least - 1e-9:
        width = least * float(np.ptp(maze.layout.bounds[:, 0])) + wall
        cure = f"--width={math.ceil(width)}"
        cure = f"--cell-size={math.ceil(10 * least) / 10:g}" if look.size.cell_size else cure
        raise OptionError.about(
            f"The passages would be too narrow for that ball. Give {cure} or more, "
            "fewer cells, or a smaller --wall-width."
        )
    return given or least


def framed(drawn: Drawing, maze: Maze, pen: Pen, look: Look, tight: bool) -> Drawing:
    """Give a drawing its bounds. Unless `tight` they ignore marks, so that drawings overlay."""
    if tight:
        low, high = _box(maze, pen, look) + np.array([[-1], [1]]) * (look.tool.kerf or 0)
    else:
        low, high = maze.layout.bounds * pen.scale
        size = mark_size(float(np.max(high - low)), pen.cell)
        edge = _AROUND_A_CUT if look.tool.machine == "laser" else (reach(look.style) + 0.2) * size
        edge += pen.wall_width / 2 + (look.tool.kerf or 0) + look.rim
        low, high = low - edge, high + edge
        high[1] += _plaque(maze, pen, look)
        if _has_extras(maze, look):
            box = _box(maze, pen, look)
            low, high = np.minimum(low, box[0] - 0.2 * size), np.maximum(high, box[1] + 0.2 * size)
    width, height = (high - low).tolist()
    drawn = replace(drawn, anchors=((0, 0), pen.scale))
    return Drawing(width, height, drawn.background).holding(drawn, tuple((-low).tolist()))


def _box(maze: Maze, pen: Pen, look: Look) -> Floats:
    """The corners of the smallest box, centred on the maze, that holds all that is drawn."""
    bounds = maze.layout.bounds * pen.scale
    beyond = _MOUTH if look.style.style == "corridors" else THICKNESS / 2 * maze.is_woven
    middle = bounds.mean(axis=0)
    half = bounds[1] - middle + beyond * pen.cell + pen.wall_width / 2
    half += look.rim * (not look.sheet.paper) + pen.wall_width / 2 * bool(maze.layout.artwork)
    if look.tool.machine in (None, "plotter"):
        corners = end_marks(maze, pen, look).corners
        if _has_extras(maze, look):  # centring would waste as much room on the other side
            corners = np.vstack((corners, middle - half, middle + half))
            return np.array([corners.min(axis=0), corners.max(axis=0)])
        half = np.maximum(half, np.abs(corners - middle).max(axis=0, initial=0))
    return np.array([middle - half, middle + half + (0, _plaque(maze, pen, look))])


def _has_extras(maze: Maze, look: Look) -> bool:
    return bool(maze.layout.artwork or look.style.marks == "words")


def _plaque(maze: Maze, pen: Pen, look: Look) -> float:
    """The depth of the tab that carries a laser's title."""
    width = float(np.ptp(maze.layout.bounds[:, 0])) * pen.scale[0] + pen.wall_width
    return PLAQUE * width if look.tool.machine == "laser" and look.sheet.title else 0.0
