"""A puzzle or its answer, drawn to fill a slot of a book's page."""

from contextlib import suppress
from dataclasses import replace

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.book.kdp import THINNEST_LINE
from mazesmith.export.drawing.draw import Findings, draw
from mazesmith.export.drawing.frame import framed, pen_for
from mazesmith.export.drawing.model import Drawing, Point
from mazesmith.export.drawing.options import Look, StyleOptions
from mazesmith.export.drawing.sheet import check_room, pencil_notes
from mazesmith.export.drawing.styles import HOLLOW_CORE, clear_width


def figure(maze: Maze, look: Look, room: Point, solution: Solution | None = None) -> Drawing:
    """Draw a maze to fill `room`, with lines thick enough for a press.

    They are thinner only if that was asked for, or there is no room.
    """
    pen = pen_for(maze, look, room)
    if not look.size.wall_width and pen.wall_width < THINNEST_LINE:
        bolder = look.changed(wall_width=THINNEST_LINE)
        with suppress(OptionError):
            clear_width(maze, wider := pen_for(maze, bolder, room), look.style.style)
            look, pen = bolder, wider
    drawn = framed(draw(maze, pen, look, Findings(solution)), maze, pen, look, tight=True)
    check_room(drawn, room)
    # An answer is small, and may be printed in grey.
    bold = min(0.34 * pen.cell, 0.6 * (maze.layout.narrowest(pen.scale) - pen.wall_width))
    # A hollow wall's two lines are the strips left on each side of its core.
    core = max(pen.wall_width - 2 * THINNEST_LINE, pen.wall_width / 3)
    widths = {
        "solution": THINNEST_LINE if maze.hides_picture else max(bold, THINNEST_LINE),
        "wall-cores": min(core, HOLLOW_CORE * pen.wall_width),
    }
    layers = tuple(replace(it, width=widths.get(it.name, it.width)) for it in drawn.layers)
    return replace(drawn, layers=layers, notes=() if solution else drawn.notes + pencil_notes(pen))


def answer_look(style: StyleOptions, is_woven: bool) -> Look:
    """The look of an answer: plain lines and no pictures, because it is small."""
    walls = "hollow" if is_woven else "lines"  # grey walls would hide a grey line
    marks = "none" if style.marks == "none" else "arrows"
    plain = replace(style, style=walls, marks=marks, start_picture=None, goal_picture=None)
    return Look(style=plain)
