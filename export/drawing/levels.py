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
from mazesmith.export.drawing.model import PEN_WIDTH, Drawing, Layer, Point, merged
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.stairs import stair_mark
from mazesmith.export.drawing.walls.styles import Pen

_LEGEND = ("stairs_down", "stairs_up")
_SMALLEST_TEXT, _LARGEST_TEXT = 2.5, 4.6  # mm; a press needs 7 pt
_LEAST_ROOM = 8.0  # mm
# In sizes of the text.
_CAPTION, _GAP, _LEGEND_LINE, _LEGEND_WIDTH, _MARK = 1.8, 2.0, 2.1, 42.0, 2.0


class Spread(NamedTuple):
    """How the levels share a figure."""

    columns: int = 1
    rows: int = 1
    text: float = 0.0  # the size of the captions, in mm
    legend_lines: int = 0
    has_words: bool = False

    @classmethod
    def within(cls, room: Point, count: int, look: Look, shape: Point = (1, 1)) -> "Spread":
        """The one that makes so many levels of this shape the largest."""
        text = float(np.clip(min(room) / 40, _SMALLEST_TEXT, _LARGEST_TEXT))
        spreads = [cls._of(count, it, text, room[0], look) for it in range(1, count + 1)]
        best = max(spreads, key=lambda it: round(min(np.divide(it.share(room), shape)), 6))
        if count > 1 and min(best.share(room)) < _LEAST_ROOM:
            raise OptionError.about(
                f"{count} levels leave no room on the page. Give fewer --levels, or "
                "--level-per-page."
            )
        return best

    @classmethod
    def unbounded(cls, size: Point, count: int, look: Look) -> "Spread":
        """For levels of this size, with no paper: in a row, or else about as wide as tall."""
        columns = round(math.sqrt(1.3 * count * size[1] / size[0]))
        columns = count if count <= 3 and size[0] < 1.6 * size[1] else min(max(columns, 1), count)
        columns = math.ceil(count / math.ceil(count / columns))
        width = size[0] * (1 if look.sheet.level_per_page else columns)
        text = max(min(size[0] / 22, width / _LEGEND_WIDTH), _SMALLEST_TEXT)
        return cls._of(count, columns, text, width, look)

    @classmethod
    def _of(cls, count: int, columns: int, text: float, width: float, look: Look) -> "Spread":
        if count == 1:
            return cls()
        grid = (1, 1) if look.sheet.level_per_page else (columns, math.ceil(count / columns))
        has_words = look.tool.machine in (None, "plotter")
        return cls(*grid, text, has_words * (1 + (width < _LEGEND_WIDTH * text - 1e-6)), has_words)

    @property
    def gap(self) -> float:
        return _GAP * self.text

    @property
    def caption(self) -> float:
        return _CAPTION * self.text * self.has_words

    @property
    def legend(self) -> float:
        return (_LEGEND_LINE * self.legend_lines + 0.6) * self.text * bool(self.legend_lines)

    def share(self, room: Point) -> Point:
        """The room for one level."""
        width = (room[0] + self.gap) / self.columns - self.gap
        return width, (room[1] - self.legend + self.gap) / self.rows - self.gap - self.caption


def planned(maze: Maze, look: Look, room: Point | None, pen: Pen | None) -> tuple[Pen, Spread]:
    """Choose how the levels lie, and unless it is given the pen that fills the room."""
    count = maze.layout.level_count
    if room:
        spread = Spread.within(room, count, look, proportions(maze, look) if count > 1 else (1, 1))
        return pen or pen_for(maze, look, spread.share(room)), spread
    pen = pen or pen_for(maze, look, None)
    width, height = np.ptp(maze.layout.bounds, axis=0) * pen.scale
    return pen, Spread.unbounded((width, height), count, look)


def drawn_figures(
    maze: Maze, pen: Pen, look: Look, findings: Findings, spread: Spread, room: Point | None
) -> list[Drawing]:
    levels = [draw(it, pen, look, findings.on(it)) for it in levels_of(maze)]
    return figures(levels, lambda it: framed(it, maze, pen, look, bool(room)), look, spread, room)


def figures(
    levels: Sequence[Drawing],
    frame: Callable[[Drawing], Drawing],
    look: Look,
    spread: Spread,
    room: Point | None,
) -> list[Drawing]:
    """Frame what was drawn of each level, and put those that share a page together."""
    panels = [frame(it) for it in levels]
    if len(panels) == 1:
        return panels
    if spread.has_words:
        panels = [_captioned(it, at, len(panels), look, spread) for at, it in enumerate(panels)]
    pages = [[it] for it in panels] if look.sheet.level_per_page else [panels]
    whole = (_side_by_side(it, spread) for it in pages)
    return [_explained(it, look, spread, room) if spread.legend_lines else it for it in whole]


def _captioned(panel: Drawing, level: int, count: int, look: Look, spread: Spread) -> Drawing:
    plain = look.sheet.say("level", number=level + 1)
    key = {0: "top_level", count - 1: "bottom_level"}.get(level)
    words = look.sheet.say(key, level=plain) if key and plain else plain
    at, ink = (panel.width / 2, 1.3 * spread.text), look.style.wall_colour
    label = look.sheet.label(f"level-{level + 1}", words, at, spread.text, ink, bold=True)
    label = replace(label, text=plain) if label.width > panel.width else label
    taller = Drawing(panel.width, panel.height + spread.caption, panel.background)
    return taller.holding(panel, (0, spread.caption)).labelled(label.within(panel.width))


def _side_by_side(panels: Sequence[Drawing], spread: Spread) -> Drawing:
    across, down = panels[0].width + spread.gap, panels[0].height + spread.gap
    size = (spread.columns * across - spread.gap, spread.rows * down - spread.gap)
    whole, anchors = Drawing(*size, panels[0].background), list[Point]()
    for index, panel in enumerate(panels):
        row, column = divmod(index, spread.columns)
        blanks = max((row + 1) * spread.columns - len(panels), 0)
        whole = whole.holding(panel, ((column + blanks / 2) * across, row * down))
        anchors += whole.anchors
    behind = tuple(it._replace(after=0) for it in whole.pictures)
    return replace(whole, layers=merged(whole.layers), pictures=behind, anchors=tuple(anchors))


def _explained(figure: Drawing, look: Look, spread: Spread, room: Point | None) -> Drawing:
    """Add the line that says what the marks mean."""
    ink, lines, size = look.style.wall_colour, spread.legend_lines, spread.text

    legend = [look.sheet.label("", look.sheet.say(it), (0, 0), 1, ink, 0) for it in _LEGEND]
    spans = [_MARK + 1.3 + it.width for it in legend]
    needed = max(spans) if lines > 1 else sum(spans) + 1
    size = min(size, room[0] / needed) if room else size
    width = max(figure.width, needed * size)
    whole = Drawing(width, figure.height + spread.legend, figure.background)
    whole, outlines = whole.holding(figure, ((width - figure.width) / 2, 0)), []
    for index, words in enumerate(legend):
        x = (width - (needed - 1) * size) / 2 + (spans[0] + 1) * size * index * (lines == 1)
        y = figure.height + (0.5 + _LEGEND_LINE * (0.5 + index * (lines > 1))) * size
        middle = complex(x + _MARK * size / 2, y)
        mark = stair_mark(0, leads_down=not index) if words.text else []
        outlines += [middle + _MARK * size * it for it in mark]
        at = (x + (_MARK + 0.3) * size, y + 0.35 * size)
        whole = whole.labelled(replace(words, name=f"legend-{index + 1}", at=at, size=size))
    marks = Layer("legend", closed(outlines), ink, filled=True)
    if look.tool.machine:
        marks = replace(marks, filled=False, width=PEN_WIDTH)
    return replace(whole, layers=(*whole.layers, marks))
