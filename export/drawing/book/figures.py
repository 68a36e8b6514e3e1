"""A puzzle or its answer, drawn to fill a slot of a book's page."""

from contextlib import suppress
from dataclasses import replace

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.book.kdp import SMALLEST_TEXT, THINNEST_LINE, has_thin_lines
from mazesmith.export.drawing.draw import Findings
from mazesmith.export.drawing.frame import pen_for
from mazesmith.export.drawing.levels import drawn_figures, pen_and_spread
from mazesmith.export.drawing.model import Drawing, Point
from mazesmith.export.drawing.options import Look, SizeOptions
from mazesmith.export.drawing.page.sheet import check_room, pencil_notes
from mazesmith.export.drawing.walls.styles import HOLLOW_CORE, Pen, clear_width, tint

# An answer is small, so its solution is as bold as these allow. Each
# leaves some paper showing between the line and the walls.
_SOLUTION_OF_A_CELL = 0.34
_SOLUTION_OF_THE_NARROWEST_PASSAGE = 0.6
_SOLUTION_OF_A_CORRIDOR = 0.7

_WALL_LAYERS = ("walls", "clearing-walls", "openings")
_FADED = 0.4  # of the ink, in an answer's walls, so that the way stands out among small cells


def book_figures(
    maze: Maze, look: Look, room: Point, solution: Solution | None = None
) -> list[Drawing]:
    """Draw a maze to fill `room`, or each level to fill it, with lines thick enough for a press.

    They are thinner only if that was asked for, or there is no room.
    """
    pen, spread = pen_and_spread(maze, look, room, None)
    if not look.size.wall_width and pen.wall_width < THINNEST_LINE:
        bolder_look = look.changed(wall_width=THINNEST_LINE)
        with suppress(OptionError):  # raised if such walls would close the passages
            bolder_pen = pen_for(maze, bolder_look, spread.share(room))
            clear_width(maze, bolder_pen, look.style.style)
            look = bolder_look
            pen = bolder_pen
    if solution:
        spread = spread._replace(legend_lines=0)

    figures = []
    for figure in drawn_figures(maze, pen, look, Findings(solution), spread, room):
        check_room(figure, room, look)
        notes = () if solution else _puzzle_notes(figure, maze, pen)
        figures.append(replace(_for_the_press(figure, maze, pen), notes=notes))
    return figures


def answer_figures(maze: Maze, look: Look, room: Point, solution: Solution) -> list[Drawing]:
    """Draw an answer in its puzzle's style, or in a plain one if that is too fine at this size."""
    marks = "arrows" if look.style.marks == "words" else look.style.marks
    look = replace(look, size=SizeOptions()).changed(marks=marks)
    with suppress(OptionError):  # raised if the style's walls would close the passages
        figures = book_figures(maze, look, room, solution)
        if not any(has_thin_lines(figure) for figure in figures):
            return [with_faded_walls(figure, look) for figure in figures]
    plain_look = look.changed(style="hollow" if maze.is_woven else "lines")
    figures = book_figures(maze, plain_look, room, solution)
    return [with_faded_walls(figure, look) for figure in figures]


def with_faded_walls(figure: Drawing, look: Look) -> Drawing:
    faded = tint(look.style.wall_colour, look.style.paper_colour or "#ffffff", _FADED)
    layers = (
        replace(layer, colour=faded) if layer.name in _WALL_LAYERS else layer
        for layer in figure.layers
    )
    return replace(figure, layers=tuple(layers))


def _puzzle_notes(figure: Drawing, maze: Maze, pen: Pen) -> tuple[str, ...]:
    if maze.layout.tone:  # a portrait's cells are meant to be fine
        return figure.notes
    return figure.notes + pencil_notes(pen, maze)


def _for_the_press(figure: Drawing, maze: Maze, pen: Pen) -> Drawing:
    """Thicken a figure's solution and hollow walls, and enlarge its words, so that they print."""
    widths = {"solution": _solution_width(figure, maze, pen), "wall-cores": _core_width(pen)}
    layers = [replace(layer, width=widths.get(layer.name, layer.width)) for layer in figure.layers]
    labels = []
    for label in figure.labels:
        if label.name in ("start", "goal"):
            label = replace(label, size=max(label.size, SMALLEST_TEXT))
        labels.append(label)
    return replace(figure, layers=tuple(layers), labels=tuple(labels))


def _solution_width(figure: Drawing, maze: Maze, pen: Pen) -> float:
    if maze.traits.hides_picture:
        return THINNEST_LINE
    narrowest_passage = maze.layout.narrowest(pen.scale) - pen.wall_width
    width = min(
        _SOLUTION_OF_A_CELL * pen.cell, _SOLUTION_OF_THE_NARROWEST_PASSAGE * narrowest_passage
    )
    for layer in figure.layers:
        if layer.name == "paths":
            width = min(width, _SOLUTION_OF_A_CORRIDOR * (layer.width or 0))
    return max(width, THINNEST_LINE)


def _core_width(pen: Pen) -> float:
    """Return the width of a hollow wall's core, whose two lines are the strips left beside it."""
    # The core keeps a third of the wall even where that leaves the lines too thin.
    widest = max(pen.wall_width - 2 * THINNEST_LINE, pen.wall_width / 3)
    return min(widest, HOLLOW_CORE * pen.wall_width)
