"""Several solvers' searches of one maze, side by side and at the same speed."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from mazesmith.core.errors import OptionError, counted
from mazesmith.core.geometry.segments import joined
from mazesmith.core.geometry.walls import standing_walls
from mazesmith.core.maze import Maze
from mazesmith.export.drawing.draw import Findings
from mazesmith.export.drawing.frame import pen_for
from mazesmith.export.drawing.lesson.legend import legend
from mazesmith.export.drawing.lesson.overlays import is_numbered
from mazesmith.export.drawing.lesson.waiting import Namer, with_waiting
from mazesmith.export.drawing.levels import drawn_figures, pen_and_spread
from mazesmith.export.drawing.machines.options import MachineOptions
from mazesmith.export.drawing.model import Drawing, Label, Layer
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.page.sheet import namer, on_sheet, room_on_paper
from mazesmith.export.drawing.walls.styles import Pen

# The options that are refused beside --compare.
NOT_IN_A_RACE = ("key", "heatmap", "level_per_page", *MachineOptions.declared())

_IN_A_ROW = 3
_WIDE = 2  # times its height, at which a panel takes the room of two

# The size of a panel's words is this share of one level's width, and a little more for several.
_TEXT_SHARE = 1 / 16
_LEVELS_EXPONENT = 0.8
# In sizes of those words.
_ABOVE = 1.5
_BELOW = 1.7
_TO_THE_COUNTS = 0.7
_COUNTS_SIZE = 0.8
_ROUND_LABELS = 0.4
_LEGEND_SIZE = 0.7

_RULED = "#b8b8b8"


def side_by_side(maze: Maze, look: Look, searches: Mapping[str, Findings]) -> Drawing:
    """Draw one panel for each solver, on a sheet."""
    if not maze.layout.is_flat:
        raise OptionError("Searches on a model can't be drawn side by side. Leave out -o.")
    pen, room = pen_for(maze, look, room=None), room_on_paper(look)
    sheet = _handout if room and not look.show.animate else _panels
    figure = sheet(maze, pen, look, searches)
    if room and not (look.size.cell_size or look.size.width):
        zoom = 0.99 * min(room[0] / figure.width, room[1] / figure.height)
        look = look.changed(cell_size=pen.cell * zoom)
        figure = sheet(maze, pen_for(maze, look, room=None), look, searches)
    return on_sheet(figure, look, "")


def _handout(maze: Maze, pen: Pen, look: Look, searches: Mapping[str, Findings]) -> Drawing:
    """Draw the searches, and under them a legend beside the maze left blank for the pupil."""
    panels = _panels(maze, pen, look, searches)
    _, spread = pen_and_spread(maze, look, room=None, pen=pen)
    blank = drawn_figures(maze, pen, look, Findings(), spread._replace(legend_lines=0), None)[0]
    if maze.layout.level_count == 1 and not maze.is_woven:
        blank = _with_cell_lines(blank, maze, pen)
    blank = _captioned(blank, look, look.sheet.say("your_turn"), "", spread.columns)
    pace = max(findings.pace for findings in searches.values())
    size = _LEGEND_SIZE * _TEXT_SHARE * blank.width / spread.columns**_LEVELS_EXPONENT
    key = legend(look, size, is_numbered(maze, pace))
    width = max(panels.width, blank.width + key.width)
    page = Drawing(width, panels.height + blank.height, panels.background)
    page = page.holding(panels, (0, 0)).holding(blank, (0, panels.height))
    return page.holding(key, (blank.width, panels.height + (blank.height - key.height) / 2))


def _with_cell_lines(figure: Drawing, maze: Maze, pen: Pen) -> Drawing:
    """Rule every cell faintly, so that a pupil can number them."""
    every_wall = joined(*standing_walls(maze.layout, np.ones(len(maze.layout.walls), np.bool_)))
    lines = Layer(
        "cells", every_wall.placed(pen.scale, figure.anchors[0]), _RULED, pen.wall_width / 3
    )
    return replace(figure, layers=(lines, *figure.layers))


def _panels(maze: Maze, pen: Pen, look: Look, searches: Mapping[str, Findings]) -> Drawing:
    _, spread = pen_and_spread(maze, look, room=None, pen=pen)
    moving = look.changed(animate="solve")  # a still picture is the last frame of the animation
    without_legend = spread._replace(legend_lines=0)

    def figure(findings: Findings) -> Drawing:
        return drawn_figures(maze, pen, moving, findings, without_legend, room=None)[0]

    return compared(figure, searches, namer(maze), look, spread.columns)


def compared(
    figure: Callable[[Findings], Drawing],
    searches: Mapping[str, Findings],
    name: Namer,
    look: Look,
    across: int = 1,
) -> Drawing:
    """Draw a figure for each search, and set them in rows under their solvers' names.

    `across` is the number of levels that lie side by side in each figure.
    """
    panels = []
    for solver, findings in searches.items():
        assert findings.solution and findings.film
        search = findings.solution
        moves = "no way" if search.moves is None else counted(search.moves, "move")
        outcome = f"{moves}, {len(search.visited):,} visited"
        panel = _captioned(figure(findings), look, solver, outcome, across)
        if look.show.animate:
            panel = with_waiting(panel, findings.film, name, look, room=None)
        layers = tuple(replace(layer, name=f"{solver}-{layer.name}") for layer in panel.layers)
        panels.append(replace(panel, layers=layers))
    width, height = panels[0].width, panels[0].height
    in_a_row = 2 if len(panels) == 4 else min(len(panels), _IN_A_ROW)
    room_of_each = max(across, 2) if width > _WIDE * height else across
    columns = max(in_a_row // room_of_each, 1)
    rows = math.ceil(len(panels) / columns)
    page = Drawing(columns * width, rows * height, panels[0].background)
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        page = page.holding(panel, (column * width, row * height))
    return page if look.show.animate else page.still()


def _captioned(figure: Drawing, look: Look, name: str, outcome: str, across: int) -> Drawing:
    """Add the solver's name above a panel, and below it counts that appear when it finishes."""
    size = _TEXT_SHARE * figure.width / across**_LEVELS_EXPONENT
    middle, ink = figure.width / 2, look.style.wall_colour
    top = (_ABOVE + _ROUND_LABELS if figure.labels else _ABOVE) * size
    bottom = top + figure.height

    words = []
    if name:
        above = look.sheet.label("name", name, (middle, _ABOVE * size), size, ink, bold=True)
        words.append(above.outlines())
    if outcome:
        foot = (middle, bottom + _TO_THE_COUNTS * size)
        below = Label("outcome", outcome, foot, _COUNTS_SIZE * size, colour=ink).outlines()
        words.append(replace(below, shown=(figure.steps, None)))
    panel = Drawing(figure.width, bottom + _BELOW * size, figure.background, tuple(words))
    panel = panel.holding(figure, (0, top))
    # As layers, the figure's labels get the solver's name too, which keeps their ids apart.
    layers = (*panel.layers, *(label.outlines() for label in panel.labels))
    return replace(panel, layers=layers, labels=())
