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
    carving_layers,
    filled_way,
    heat_layers,
    search_layers,
)
from mazesmith.export.drawing.marks import Marks, marks
from mazesmith.export.drawing.model import PAPER, Drawing, Layer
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


class Findings(NamedTuple):
    """The solver results that a drawing shows."""

    solution: Solution | None = None
    distances: Ints | None = None
    pace: int = 0  # the visit count of a longer search, to animate this one at the same speed
    film: Film | None = None

    def on(self, level: Maze) -> "Findings":
        """With only this level's part of the way. Visits and distances stay those of the whole."""
        return self._replace(solution=self.solution and part_on(level, self.solution))


def draw(maze: Maze, pen: Pen, look: Look, findings: Findings) -> Drawing:
    """Draw the maze's layers. The drawing has no size until `framed` gives it one."""
    style, solution = look.style, findings.solution
    clear = clear_width(maze, pen, style.style)
    walls = list(wall_layers(maze, pen, style))
    layers = [] if findings.distances is None else heat_layers(maze, findings.distances)
    plain = replace(walls[-1], width=walls[-1].width or pen.wall_width, filled=False)
    moving, steps = _animation(maze, plain, look, findings)
    way = []
    if solution is not None and solution.moves is not None:
        line, width = solution_line(maze, solution, look), min(0.2 * pen.cell, 0.55 * clear)
        width = 0.4 * pen.cell if maze.layout.tone else width  # the walls cover its edges
        way = [Layer("solution", line, style.solution_colour, width, shown=(steps, None))]
        if maze.traits.hides_picture:
            way.insert(0, filled_way(maze, solution.path, style.solution_colour, (steps, None)))
    if style.style == "organic":
        from mazesmith.export.geometry.flowing import flow_of

        areas = [*layers, *moving, *way[: maze.traits.hides_picture]]
        layers = [replace(it, strokes=flow_of(maze).moved(it.strokes)) for it in areas]
        moving, way = [], way[maze.traits.hides_picture :]
    layers += moving + (walls + way if style.style == "corridors" else way + walls)
    notes: tuple[str, ...] = ()
    if maze.layout.artwork:
        from mazesmith.export.drawing.artwork import opened, patch_layers

        if abs(lightness(style.wall_colour) - lightness(maze.layout.artwork.ground)) < 0.25:
            notes = (Message("The walls hardly show on the artwork. Give a darker --wall-colour."),)
        layers = patch_layers("artwork", opened(maze, maze.layout.artwork)) + layers
    layers = [layer.placed(pen.scale) for layer in layers]
    ends = end_marks(maze, pen, look)
    has_letters = maze.level.landings and style.wall_colour != PAPER
    if blank := style.paper_colour or (PAPER if has_letters else None):
        layers.append(Layer("stops", ends.badges, blank, filled=True))
    over = sum(it.name.startswith("artwork") for it in layers)
    pictures = tuple(it._replace(after=over) for it in ends.pictures)
    layers += [*ends.prize, Layer("marks", ends.outlines, style.wall_colour, filled=True)]
    return Drawing(
        0,
        0,
        style.paper_colour,
        tuple(layers),
        steps,
        pictures,
        ends.words,
        notes=notes + ends.notes,
    )


def solution_line(maze: Maze, solution: Solution, look: Look) -> Strokes:
    if look.style.style == "corridors":
        return route(maze, solution, 0.7 * PATH_ROUNDING, cut_across=False)
    if look.style.style == "organic":
        from mazesmith.export.geometry.flowing import flow_of

        line = flow_of(maze).moved(route(maze, solution, 0, cut_across=False))
        return line.smoothed(1).densified(0.1).smoothed(4)
    return route(maze, solution, 0.5 if look.style.smooth or look.style.style == "rounded" else 0)


def end_marks(maze: Maze, pen: Pen, look: Look) -> Marks:
    is_narrowed = maze.is_woven or look.style.style == "corridors" or maze.layout.tone
    wall_width = pen.wall_width + THICKNESS * pen.cell * bool(is_narrowed)

    def in_a_path(middle: complex, room: float, is_at_door: bool) -> tuple[complex, float]:
        """Only an end with no door has a clearing."""
        clear = path_width(maze, pen) - 2 * pen.wall_width
        return middle, min(room, clear) if is_at_door else room

    def between_curves(middle: complex, room: float, _: bool) -> tuple[complex, float]:
        from mazesmith.export.geometry.flowing import flow_of

        flow, at = flow_of(maze), np.array([[middle.real, middle.imag]] * 2) / pen.scale
        at = flow.moved(Strokes.straight([at])).points[0] * pen.scale
        apart = norms(flow.walls.densified(0.05).points * pen.scale - at).min()
        return complex(*at), min(room, max(2 * apart - 1.3 * wall_width, room / 3))

    fit = {"corridors": in_a_path, "organic": between_curves}.get(look.style.style)
    return marks(maze, pen.scale, wall_width, look, fit)


def _animation(maze: Maze, wall: Layer, look: Look, findings: Findings) -> tuple[list[Layer], int]:
    solution, _, pace, film = findings
    if film and look.show.animate == "carve":
        return carving_layers(maze, film, wall)
    if film and solution:
        return search_layers(maze, solution.visited, film, pace)
    return [], 0
