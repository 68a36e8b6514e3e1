"""Sizing a maze, and framing what was drawn of it."""

from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.export.drawing.draw import end_marks
from mazesmith.export.drawing.marks import mark_size, reach
from mazesmith.export.drawing.model import Drawing, Point
from mazesmith.export.drawing.options import CELL_SIZE, SHADED_CELL, Look
from mazesmith.export.drawing.page.paper import larger_papers
from mazesmith.export.drawing.walls.styles import Pen, wall_share
from mazesmith.export.drawing.walls.woven import THICKNESS
from mazesmith.export.options import smaller_ball

_NO_CELL = 1e-3  # mm
TITLE_TAB = 1 / 8  # the depth of the tab that carries a laser's title, as a share of the width
FRAGILE_WALL = 1.5  # mm: a thinner one that a laser cuts may snap
_AROUND_A_CUT = 2.0  # mm
_AROUND_MARKS = 0.2  # mark sizes
_MOUTH = 0.42  # cell sizes that a winding path runs on beyond its door


def pen_for(maze: Maze, look: Look, room: Point | None) -> Pen:
    """Choose the cell size and wall width. With no size given, the maze and marks fill `room`."""
    # A wall is either so many mm wide, or a share of a cell.
    given_wall = look.wall_width or 0.0
    share = 0.0 if given_wall else wall_share(look, maze)
    if look.size.width:
        cell = (look.size.width - given_wall) / (_cells_across(maze) + share)
    elif look.size.cell_size:
        cell = look.size.cell_size
    elif room:
        cell = _cell_to_fill(maze, look, room, given_wall, share)
    else:
        cell = _usual_cell(maze, look)
    if cell <= 0:
        raise OptionError.about(
            f"--wall-width={given_wall:g} leaves no room for the maze. Give less."
        )
    if look.tool.machine == "laser" and not given_wall and share * cell < FRAGILE_WALL:
        has_room = cell * maze.layout.narrowest((1, 1)) >= 2 * FRAGILE_WALL
        if has_room:
            return pen_for(maze, look.changed(wall_width=FRAGILE_WALL), room)
    if look.tool.ball and not maze.is_woven:
        is_free = not (look.size.width or look.size.cell_size or room)
        cell = _cell_for_ball(maze, look, look.tool.ball, None if is_free else cell)
    return Pen((cell, cell), given_wall or share * cell)


def _usual_cell(maze: Maze, look: Look) -> float:
    """Return the cell size that the maze was planned for, or else the usual one."""
    if maze.cell_size and not (look.age and maze.cell_size < look.age.finest_cell):
        return maze.cell_size
    if look.age:
        return look.age.cell
    return SHADED_CELL if maze.layout.tone else CELL_SIZE


def _cells_across(maze: Maze) -> float:
    return float(np.ptp(maze.layout.bounds[:, 0]))


def _cell_to_fill(maze: Maze, look: Look, room: Point, given_wall: float, share: float) -> float:
    """Return the largest cell size at which all that is drawn fits the room."""
    spare = np.array(room) - given_wall - 2 * (look.tool.kerf or 0)
    cell = float(np.min(spare / np.ptp(_box(maze, Pen((1, 1), share), look), axis=0)))
    # Words and prizes find their own places, which change a little with the size.
    while cell > 0 and _has_extras(maze, look):
        box = _box(maze, Pen((cell, cell), given_wall or share * cell), look)
        excess = float(np.max(np.ptp(box, axis=0) / room))
        if excess <= 1 + 1e-9:
            break
        cell = cell / excess - 1e-3
    return cell


def proportions(maze: Maze, look: Look) -> Point:
    """Return the width and height of one level with its marks, in cell sizes."""
    pen = Pen((1, 1), wall_share(look, maze))
    width, height = np.ptp(_box(maze, pen, look.changed(ball=None)), axis=0).tolist()
    return width, height


def _cell_for_ball(maze: Maze, look: Look, ball: float, given: float | None) -> float:
    """Return the least cell size that lets the ball through, or check one that is `given`."""
    from mazesmith.export.geometry.balls import least_cell, shut_in

    wall = look.wall_width or 0.0
    rims = 2 * look.rim if look.size.width else 0.0  # which lie within a width that is given
    if given:
        given = max(given - rims / _cells_across(maze), _NO_CELL)
    least = least_cell(shut_in(maze), wall, ball, given or 0)
    if given and given < least - 1e-9:
        cures = [Cure.at_least("width", least * _cells_across(maze) + wall + rims)]
        if look.size.cell_size:
            cures = [Cure.at_least("cell_size", least)]
        elif look.sheet.paper and not look.size.width:
            cures = [Cure("paper", paper) for paper in larger_papers(look.sheet.paper)]
        cures.append(smaller_ball(ball))
        if rims:
            cures.append(Cure("dowel", 0))
        raise UnfitError.because("The passages would be too narrow for that ball.", cures)
    return given or least


def framed(drawn: Drawing, maze: Maze, pen: Pen, look: Look, tight: bool) -> Drawing:
    """Give a drawing its bounds. Unless `tight` they ignore marks, so that drawings overlay."""
    if tight:
        kerf = look.tool.kerf or 0
        low, high = _box(maze, pen, look)
        low, high = low - kerf, high + kerf
    else:
        low, high = _roomy_box(maze, pen, look)
    width, height = (high - low).tolist()
    drawn = replace(drawn, anchors=((0, 0), pen.scale))
    return Drawing(width, height, drawn.background).holding(drawn, tuple((-low).tolist()))


def border_of(look: Look, mark: float, wall_width: float) -> float:
    """Return the width in mm that is left round a maze with no paper, for marks of this size."""
    blank = _AROUND_A_CUT
    if look.tool.machine != "laser":
        blank = (reach(look.style) + _AROUND_MARKS) * mark
    return blank + wall_width / 2 + (look.tool.kerf or 0) + look.rim


def _roomy_box(maze: Maze, pen: Pen, look: Look) -> tuple[Floats, Floats]:
    """Return the corners of a box with room for marks on every side."""
    low, high = maze.layout.bounds * pen.scale
    size = mark_size(float(np.max(high - low)), pen.cell)
    edge = border_of(look, size, pen.wall_width)
    low, high = low - edge, high + edge
    high[1] += _title_tab(maze, pen, look)
    if _has_extras(maze, look):
        box = _box(maze, pen, look)
        low = np.minimum(low, box[0] - _AROUND_MARKS * size)
        high = np.maximum(high, box[1] + _AROUND_MARKS * size)
    return low, high


def _box(maze: Maze, pen: Pen, look: Look) -> Floats:
    """Return the corners of the smallest box, centred on the maze, that holds all that is drawn."""
    bounds = maze.layout.bounds * pen.scale
    middle = bounds.mean(axis=0)
    half = bounds[1] - middle + _beyond_the_walls(maze, pen, look)
    if look.tool.machine in (None, "plotter"):
        corners = end_marks(maze, pen, look).corners
        if _has_extras(maze, look):  # centring would waste as much room on the other side
            corners = np.vstack((corners, middle - half, middle + half))
            return np.array([corners.min(axis=0), corners.max(axis=0)])
        half = np.maximum(half, np.abs(corners - middle).max(axis=0, initial=0))
    return np.array([middle - half, middle + half + (0, _title_tab(maze, pen, look))])


def _beyond_the_walls(maze: Maze, pen: Pen, look: Look) -> float:
    """Return how far the ink reaches past the middle of the outer wall, in mm."""
    beyond = pen.wall_width / 2
    if look.style.style == "corridors":
        beyond += _MOUTH * pen.cell
    elif maze.is_woven:
        beyond += THICKNESS / 2 * pen.cell
    if not look.sheet.paper:  # on paper, the rim lies in the margin
        beyond += look.rim
    if maze.layout.artwork:
        beyond += pen.wall_width / 2
    return beyond


def _has_extras(maze: Maze, look: Look) -> bool:
    """Tell whether words or a prize stand beside the maze."""
    return bool(maze.layout.artwork or look.style.marks == "words")


def _title_tab(maze: Maze, pen: Pen, look: Look) -> float:
    """Return the depth of the tab that carries a laser's title, in mm."""
    if look.tool.machine != "laser" or not look.sheet.title:
        return 0.0
    return TITLE_TAB * (_cells_across(maze) * pen.scale[0] + pen.wall_width)
