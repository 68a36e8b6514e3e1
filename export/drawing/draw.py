"""Drawing a maze for screen or print, in mm about the layout's own origin."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.levels import part_on
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Message
from mazesmith.core.pictures.artwork import lightness
from mazesmith.core.steps import Film
from mazesmith.export.drawing.lesson.overlays import (
    WAY_AMONG_NUMBERS,
    carving_layers,
    filled_way,
    heat_layers,
    is_numbered,
    search_layers,
)
from mazesmith.export.drawing.marks import Marks, marks
from mazesmith.export.drawing.model import PAPER, Drawing, Layer, Picture, Span
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.walls.styles import (
    PATH_ROUNDING,
    Pen,
    clear_width,
    path_width,
    wall_layers,
)
from mazesmith.export.drawing.walls.woven import THICKNESS
from mazesmith.export.geometry.centre_lines import route

# The width of the solution's line.
_WAY_SHARE = 0.2  # of a cell
_WAY_SHARE_IN_A_PORTRAIT = 0.4  # the walls cover its edges
_MOST_OF_A_PASSAGE = 0.55

_LEAST_CONTRAST = 0.25  # in lightness, from 0 to 1
_FAINT_WALLS = Message("The walls hardly show on the artwork. Give a darker --wall-colour.")


class Findings(NamedTuple):
    """The solver results that a drawing shows."""

    solution: Solution | None = None
    distances: Ints | None = None
    pace: int = 0  # the visit count of a longer search, to animate this one at the same speed
    film: Film | None = None

    def on(self, level: Maze) -> "Findings":
        """Keep only this level's part of the way. Visits and distances stay those of the whole."""
        return self._replace(solution=self.solution and part_on(level, self.solution))


def draw(maze: Maze, pen: Pen, look: Look, findings: Findings) -> Drawing:
    """Draw the maze's layers. The drawing has no size until `framed` gives it one."""
    style = look.style
    maze_layers, steps = _maze_layers(maze, pen, look, findings)
    artwork, paintings = _artwork_parts(maze, pen, look)
    layers = [layer.placed(pen.scale) for layer in (*artwork, *maze_layers)]

    if letters := plaque_letters(maze, pen):
        layers.append(Layer("plaque", letters, style.wall_colour, filled=True))
    ends = end_marks(maze, pen, look)
    badge_colour = style.paper_colour
    if not badge_colour and maze.level.landings and style.wall_colour != PAPER:
        badge_colour = PAPER  # or the letters of the stairs couldn't be read
    if badge_colour:
        layers.append(Layer("stops", ends.badges, badge_colour, filled=True))
    layers += [*ends.prize, Layer("marks", ends.outlines, style.wall_colour, filled=True)]
    pictures = (*paintings, *(picture._replace(after=len(artwork)) for picture in ends.pictures))

    notes = ends.notes
    if maze.layout.artwork:
        contrast = abs(lightness(style.wall_colour) - lightness(maze.layout.artwork.ground))
        if contrast < _LEAST_CONTRAST:
            notes = (_FAINT_WALLS, *notes)
    return Drawing(
        0, 0, style.paper_colour, tuple(layers), steps, pictures, ends.words, notes=notes
    )


def _maze_layers(maze: Maze, pen: Pen, look: Look, findings: Findings) -> tuple[list[Layer], int]:
    """Return the coloured cells, the way and the walls, and the steps of any animation."""
    style, solution = look.style, findings.solution
    clear = clear_width(maze, pen, style.style)
    walls = list(wall_layers(maze, pen, style))

    areas = [] if findings.distances is None else heat_layers(maze, findings.distances)
    plain_wall = replace(walls[-1], width=walls[-1].width or pen.wall_width, filled=False)
    moving, steps = _animation(maze, plain_wall, look, findings)
    areas += moving

    way = []
    if solution is not None and solution.moves is not None:
        at_the_end: Span = (steps, None)
        width = min(_WAY_SHARE * pen.cell, _MOST_OF_A_PASSAGE * clear)
        if maze.layout.tone:
            width = _WAY_SHARE_IN_A_PORTRAIT * pen.cell
        if look.show.animate == "solve" and is_numbered(
            maze, max(findings.pace, len(solution.visited))
        ):
            width = min(width, WAY_AMONG_NUMBERS * pen.cell)
        line = solution_line(maze, solution, look)
        way = [Layer("solution", line, style.solution_colour, width, shown=at_the_end)]
        if maze.traits.hides_picture:
            picture = filled_way(maze, solution.path, style.solution_colour, at_the_end)
            if style.style != "corridors":  # whose floors are narrower than their cells
                areas, way = [*areas, picture], []
            else:
                way = [replace(way[0], width=clear)]

    if style.style == "organic":
        from mazesmith.export.geometry.flowing import flow_of

        areas = [replace(area, strokes=flow_of(maze).moved(area.strokes)) for area in areas]
    if style.style == "corridors":  # whose floors would hide the way
        return areas + walls + way, steps
    return areas + way + walls, steps


def _artwork_parts(maze: Maze, pen: Pen, look: Look) -> tuple[list[Layer], tuple[Picture, ...]]:
    if not maze.layout.artwork:
        return [], ()
    from mazesmith.export.drawing.artwork import artwork_parts

    return artwork_parts(maze, maze.layout.artwork, look.style, pen.scale[0])


def plaque_letters(maze: Maze, pen: Pen) -> Strokes | None:
    """Return the outlines of any plaque's letters, in mm."""
    if not maze.layout.plaque:
        return None
    from mazesmith.export.geometry.polygons import outlines

    return outlines(maze.layout.plaque.letters).placed(pen.scale)


def solution_line(maze: Maze, solution: Solution, look: Look) -> Strokes:
    """Return the way through in cell sizes, as curved as the walls' style asks."""
    style = look.style
    if style.style == "corridors":
        return route(maze, solution, 0.7 * PATH_ROUNDING, cut_across=False)
    if style.style == "organic":
        from mazesmith.export.geometry.flowing import flow_of

        line = flow_of(maze).moved(route(maze, solution, 0, cut_across=False))
        return line.smoothed(1).densified(0.1).smoothed(4)
    has_loose_arcs = maze.layout.whirled or (
        maze.layout.is_one_lane and maze.layout.curvature.any()
    )
    is_rounded = style.smooth or style.style == "rounded" or has_loose_arcs
    return route(maze, solution, 0.5 if is_rounded else 0)


def end_marks(maze: Maze, pen: Pen, look: Look) -> Marks:
    """Return the marks of the ends, stops and stairs, sized to fit between this style's walls."""
    wall_width = pen.wall_width
    if maze.is_woven or look.style.style == "corridors" or maze.layout.tone:
        wall_width += THICKNESS * pen.cell

    def in_a_path(middle: complex, room: float, is_at_door: bool) -> tuple[complex, float]:
        """Narrow a mark to the path, unless it has a clearing, as an end with no door does."""
        if is_at_door:
            room = min(room, path_width(maze, pen) - 2 * pen.wall_width)
        return middle, room

    def between_curves(middle: complex, room: float, _: bool) -> tuple[complex, float]:
        """Move a mark as the flow moves its cell, and shrink it to clear the nearest wall."""
        from mazesmith.export.geometry.flowing import flow_of

        flow = flow_of(maze)
        dot = Strokes.straight([np.array([[middle.real, middle.imag]] * 2) / pen.scale])
        moved = flow.moved(dot).points[0] * pen.scale
        to_wall = norms(flow.walls.densified(0.05).points * pen.scale - moved).min()
        return complex(*moved), min(room, max(2 * to_wall - 1.3 * wall_width, room / 3))

    fit = {"corridors": in_a_path, "organic": between_curves}.get(look.style.style)
    return marks(maze, pen.scale, wall_width, look, fit)


def _animation(maze: Maze, wall: Layer, look: Look, findings: Findings) -> tuple[list[Layer], int]:
    """Return the layers that come and go, and the number of steps."""
    film, solution = findings.film, findings.solution
    if film and look.show.animate == "carve":
        return carving_layers(maze, film, wall)
    if film and solution:
        return search_layers(maze, solution.visited, film, findings.pace)
    return [], 0
