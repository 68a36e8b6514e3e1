"""A maze as figures to lay on pages: one, with its levels side by side, or one for each level."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.core.levels import levels_of
from mazesmith.core.maze import Maze
from mazesmith.export.drawing.draw import Findings, draw
from mazesmith.export.drawing.frame import framed, pen_for, proportions
from mazesmith.export.drawing.marks import closed
from mazesmith.export.drawing.model import BASELINE_DROP, PEN_WIDTH, Drawing, Layer, Point, merged
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.stairs import stair_mark
from mazesmith.export.drawing.walls.styles import Pen

_LEGEND = {"stairs_down": True, "stairs_up": False}  # each one's words, and if it leads down

# In mm.
_SMALLEST_TEXT = 2.5  # a press needs 7 pt
_LARGEST_TEXT = 4.6
_LEAST_ROOM = 8.0  # for one level

# In sizes of the text.
_CAPTION = 1.8
_GAP = 2.0  # between levels
_LEGEND_LINE = 2.1
_LEGEND_WIDTH = 42.0  # on one line
_MARK = 2.0
_AFTER_A_MARK = 0.3
_AFTER_AN_ENTRY = 1.0


class Spread(NamedTuple):
    """How the levels share a figure."""

    columns: int = 1
    rows: int = 1
    text: float = 0.0  # the size of the captions, in mm
    legend_lines: int = 0
    has_words: bool = False

    @classmethod
    def within(cls, room: Point, count: int, look: Look, shape: Point = (1, 1)) -> "Spread":
        """Choose the spread that makes so many levels of this shape the largest."""
        text = float(np.clip(min(room) / 40, _SMALLEST_TEXT, _LARGEST_TEXT))
        spreads = [cls._of(count, columns, text, room[0], look) for columns in range(1, count + 1)]
        best = max(spreads, key=lambda spread: round(min(np.divide(spread.share(room), shape)), 6))
        if count > 1 and min(best.share(room)) < _LEAST_ROOM:
            raise OptionError.about(
                f"{count} levels leave no room on the page. Give fewer --levels, or "
                "--level-per-page."
            )
        return best

    @classmethod
    def unbounded(cls, size: Point, count: int, look: Look) -> "Spread":
        """Spread levels of this size with no paper: in a row, or else about as wide as tall."""
        width, height = size
        if count <= 3 and width < 1.6 * height:
            columns = count
        else:
            columns = min(max(round(math.sqrt(1.3 * count * height / width)), 1), count)
        rows = math.ceil(count / columns)
        columns = math.ceil(count / rows)  # which leaves the last row as full as can be
        whole_width = width if look.sheet.level_per_page else width * columns
        text = max(min(width / 22, whole_width / _LEGEND_WIDTH), _SMALLEST_TEXT)
        return cls._of(count, columns, text, whole_width, look)

    @classmethod
    def _of(cls, count: int, columns: int, text: float, width: float, look: Look) -> "Spread":
        if count == 1:
            return cls()
        rows = math.ceil(count / columns)
        if look.sheet.level_per_page:
            columns = rows = 1
        if look.tool.machine not in (None, "plotter"):
            return cls(columns, rows, text)
        legend_lines = 2 if width < _LEGEND_WIDTH * text - 1e-6 else 1
        return cls(columns, rows, text, legend_lines, has_words=True)

    @property
    def gap(self) -> float:
        return _GAP * self.text

    @property
    def caption(self) -> float:
        """The height of the words over each level."""
        return _CAPTION * self.text if self.has_words else 0.0

    @property
    def legend(self) -> float:
        """The height of the words under the whole."""
        return (_LEGEND_LINE * self.legend_lines + 0.6) * self.text if self.legend_lines else 0.0

    def whole(self, level: Point) -> Point:
        """Return the size of the figure, if each level has this size."""
        width = self.columns * (level[0] + self.gap) - self.gap
        return width, self.rows * (level[1] + self.caption + self.gap) - self.gap + self.legend

    def share(self, room: Point) -> Point:
        """Return one level's share of the room."""
        width = (room[0] + self.gap) / self.columns - self.gap
        height = (room[1] - self.legend + self.gap) / self.rows - self.gap - self.caption
        return width, height


def pen_and_spread(
    maze: Maze, look: Look, room: Point | None, pen: Pen | None
) -> tuple[Pen, Spread]:
    """Choose how the levels lie, and unless it is given the pen that fills the room."""
    count = maze.layout.level_count
    if room:
        shape = proportions(maze, look) if count > 1 else (1, 1)
        spread = Spread.within(room, count, look, shape)
        return pen or pen_for(maze, look, spread.share(room)), spread
    pen = pen or pen_for(maze, look, None)
    width, height = np.ptp(maze.layout.bounds, axis=0) * pen.scale
    return pen, Spread.unbounded((width, height), count, look)


def drawn_figures(
    maze: Maze, pen: Pen, look: Look, findings: Findings, spread: Spread, room: Point | None
) -> list[Drawing]:
    """Draw every level, and return the figure for each page."""

    def frame(drawn: Drawing) -> Drawing:
        return framed(drawn, maze, pen, look, tight=bool(room))

    levels = [draw(level, pen, look, findings.on(level)) for level in levels_of(maze)]
    return figures(levels, frame, look, spread, room)


def figures(
    levels: Sequence[Drawing],
    frame: Callable[[Drawing], Drawing],
    look: Look,
    spread: Spread,
    room: Point | None,
) -> list[Drawing]:
    """Frame what was drawn of each level, and put those that share a page together."""
    panels = [frame(level) for level in levels]
    if len(panels) == 1:
        return panels
    if spread.has_words:
        count = len(panels)
        panels = [_captioned(panels[index], index, count, look, spread) for index in range(count)]
    pages = [[panel] for panel in panels] if look.sheet.level_per_page else [panels]
    wholes = [_side_by_side(page, spread) for page in pages]
    if spread.legend_lines:
        return [_with_legend(whole, look, spread, room) for whole in wholes]
    return wholes


def _captioned(panel: Drawing, level: int, count: int, look: Look, spread: Spread) -> Drawing:
    """Name a level above its panel, and say if it is the top or the bottom where that fits."""
    plain = look.sheet.say("level", number=level + 1)
    key = {0: "top_level", count - 1: "bottom_level"}.get(level)
    words = look.sheet.say(key, level=plain) if key and plain else plain
    at, ink = (panel.width / 2, 1.3 * spread.text), look.style.wall_colour
    label = look.sheet.label(f"level-{level + 1}", words, at, spread.text, ink, bold=True)
    if label.width > panel.width:
        label = replace(label, text=plain)
    taller = Drawing(panel.width, panel.height + spread.caption, panel.background)
    return taller.holding(panel, (0, spread.caption)).labelled(label.within(panel.width))


def _side_by_side(panels: Sequence[Drawing], spread: Spread) -> Drawing:
    """Lay panels in rows. A short last row is centred."""
    across, down = panels[0].width + spread.gap, panels[0].height + spread.gap
    width, height = spread.columns * across - spread.gap, spread.rows * down - spread.gap
    whole = Drawing(width, height, panels[0].background)
    anchors: list[Point] = []
    for index, panel in enumerate(panels):
        row, column = divmod(index, spread.columns)
        blanks = max((row + 1) * spread.columns - len(panels), 0)
        whole = whole.holding(panel, ((column + blanks / 2) * across, row * down))
        anchors += whole.anchors
    behind = tuple(picture._replace(after=0) for picture in whole.pictures)
    return replace(whole, layers=merged(whole.layers), pictures=behind, anchors=tuple(anchors))


def _with_legend(figure: Drawing, look: Look, spread: Spread, room: Point | None) -> Drawing:
    """Add the line or two that say what the marks of stairs mean."""
    ink, is_one_line = look.style.wall_colour, spread.legend_lines == 1
    entries = [look.sheet.label("", look.sheet.say(key), (0, 0), 1, ink, 0) for key in _LEGEND]
    spans = [_MARK + _AFTER_A_MARK + _AFTER_AN_ENTRY + entry.width for entry in entries]
    needed = sum(spans) + 1 if is_one_line else max(spans)  # in sizes of the text
    size = min(spread.text, room[0] / needed) if room else spread.text

    width = max(figure.width, needed * size)
    whole = Drawing(width, figure.height + spread.legend, figure.background)
    whole = whole.holding(figure, ((width - figure.width) / 2, 0))
    x = (width - (needed - _AFTER_AN_ENTRY) * size) / 2
    y = figure.height + (0.5 + _LEGEND_LINE / 2) * size
    outlines = []
    for number, (entry, leads_down) in enumerate(zip(entries, _LEGEND.values(), strict=True), 1):
        if entry.text:
            middle = complex(x + _MARK * size / 2, y)
            outlines += [middle + _MARK * size * part for part in stair_mark(0, leads_down)]
        at = (x + (_MARK + _AFTER_A_MARK) * size, y + BASELINE_DROP * size)
        whole = whole.labelled(replace(entry, name=f"legend-{number}", at=at, size=size))
        if is_one_line:
            x += (spans[0] + 1) * size
        else:
            y += _LEGEND_LINE * size

    marks = Layer("legend", closed(outlines), ink, filled=True)
    if look.tool.machine:
        marks = replace(marks, filled=False, width=PEN_WIDTH)
    return replace(whole, layers=(*whole.layers, marks))
