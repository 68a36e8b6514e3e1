"""A puzzle or its answer, drawn to fill a slot of a book's page."""

from contextlib import suppress
from dataclasses import replace

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.book.kdp import SMALLEST_TEXT, THINNEST_LINE
from mazesmith.export.drawing.draw import Findings
from mazesmith.export.drawing.frame import pen_for
from mazesmith.export.drawing.levels import drawn_figures, planned
from mazesmith.export.drawing.model import Drawing, Point
from mazesmith.export.drawing.options import Look, SizeOptions
from mazesmith.export.drawing.sheet import check_room, pencil_notes
from mazesmith.export.drawing.styles import HOLLOW_CORE, Pen, clear_width


def book_figures(
    maze: Maze, look: Look, room: Point, solution: Solution | None = None
) -> list[Drawing]:
    """Draw a maze to fill `room`, or each level to fill it, with lines thick enough for a press.

    They are thinner only if that was asked for, or there is no room.
    """
    pen, spread = planned(maze, look, room, None)
    if not look.size.wall_width and pen.wall_width < THINNEST_LINE:
        bolder = look.changed(wall_width=THINNEST_LINE)
        with suppress(OptionError):
            clear_width(maze, wider := pen_for(maze, bolder, spread.share(room)), look.style.style)
            look, pen = bolder, wider
    spread = spread._replace(legend_lines=0) if solution else spread
    figures = drawn_figures(maze, pen, look, Findings(solution), spread, room)
    return [_for_a_press(it, maze, pen, room, bool(solution)) for it in figures]


def _for_a_press(drawn: Drawing, maze: Maze, pen: Pen, room: Point, is_answer: bool) -> Drawing:
    check_room(drawn, room)
    # An answer is small, and may be printed in grey.
    bold = min(0.34 * pen.cell, 0.6 * (maze.layout.narrowest(pen.scale) - pen.wall_width))
    bold = min([bold, *(0.7 * (it.width or 0) for it in drawn.layers if it.name == "paths")])
    # A hollow wall's two lines are the strips left on each side of its core.
    core = max(pen.wall_width - 2 * THINNEST_LINE, pen.wall_width / 3)
    widths = {
        "solution": THINNEST_LINE if maze.traits.hides_picture else max(bold, THINNEST_LINE),
        "wall-cores": min(core, HOLLOW_CORE * pen.wall_width),
    }
    layers = tuple(replace(it, width=widths.get(it.name, it.width)) for it in drawn.layers)
    words = tuple(
        replace(it, size=max(it.size, SMALLEST_TEXT)) if it.name in ("start", "goal") else it
        for it in drawn.labels
    )
    notes = () if is_answer else drawn.notes + pencil_notes(pen) * (not maze.layout.tone)
    return replace(drawn, layers=layers, labels=words, notes=notes)


def answer_figures(maze: Maze, look: Look, room: Point, solution: Solution) -> list[Drawing]:
    """In the puzzle's own style, unless that would be too fine to print at this size."""
    marks = "arrows" if look.style.marks == "words" else look.style.marks
    look = replace(look, size=SizeOptions()).changed(marks=marks)
    with suppress(OptionError):
        figures = book_figures(maze, look, room, solution)
        if all((it.width or 1) >= THINNEST_LINE - 1e-9 for own in figures for it in own.layers):
            return figures
    plain = look.changed(style="hollow" if maze.is_woven else "lines")
    return book_figures(maze, plain, room, solution)
