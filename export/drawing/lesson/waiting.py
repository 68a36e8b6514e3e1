"""The queue or the stack of an animation, in a column beside its figure."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.steps import Film, Step
from mazesmith.export.drawing.lesson.overlays import BACKING, WAITING
from mazesmith.export.drawing.model import BASELINE_DROP, INK, Drawing, Layer, Point
from mazesmith.export.drawing.options import Look

_SHARE = 0.34  # of the figure's width
_MOST_ROWS = 10
_COARSE = 0.012  # ems: there are so many words that finer outlines would swell the file

# In sizes of the text.
_WIDTH = 10.0
_MARGIN = 0.6
_ROW = 1.65
_HEAD = 2.6
_SLOT = 1.4  # the height of the bar behind an entry

Namer = Callable[[int], str]


def room_beside(room: Point | None) -> Point | None:
    """Return what the column leaves of the room for the figure."""
    return room and (room[0] / (1 + _SHARE), room[1])


def with_waiting(
    figure: Drawing, film: Film, name: Namer, look: Look, room: Point | None
) -> Drawing:
    """Add a column of what waits. The one that is next to be taken stands at the top."""
    width = _SHARE * max(figure.width, 0.7 * figure.height)
    if room:
        width = min(width, room[0] - figure.width)
    size = min(width / _WIDTH, figure.height / (_HEAD + 6 * _ROW))
    rows = min(_MOST_ROWS, int((figure.height / size - _HEAD) / _ROW) - 2)
    top = (figure.height - size * (_HEAD + (rows + 2) * _ROW)) / 2
    column = _Column(film, name, look, rows, width / size - 2 * _MARGIN)
    corner = (figure.width + _MARGIN * size, top)
    layers = tuple(layer.scaled(size, corner) for layer in column.layers())
    return replace(figure, width=figure.width + width, layers=figure.layers + layers)


class _Column:
    """The column, drawn with text of size 1."""

    def __init__(self, film: Film, name: Namer, look: Look, rows: int, width: float) -> None:
        self.film, self.name, self.look, self.rows, self.width = film, name, look, rows, width
        self.outlines = cache(self._outlines)

    def layers(self) -> Iterator[Layer]:
        """Draw the heading, and the entries of each frame."""
        holder, frames = self.film.holder, self.film.frames
        if not holder:
            return
        sheet, ink = self.look.sheet, self.look.style.wall_colour
        yield Layer(holder, self._line(sheet.say(holder), -1.2, bold=True), ink, filled=True)
        for frame, step in enumerate(frames):
            is_last = frame == len(frames) - 1
            shown = (frame, None if is_last else frame + 1)
            names = self._names(step)
            yield Layer(f"slots-{frame}", self._bars(len(names)), WAITING, _SLOT, shown=shown)
            entries = Strokes.together([self._line(name, row) for row, name in enumerate(names)])
            yield Layer(f"entries-{frame}", entries, INK, filled=True, shown=shown)
            if (more := len(step.waiting) - len(names)) > 0:
                rest = self._line(f"+ {more:,}", self.rows)
                yield Layer(f"more-{frame}", rest, ink, filled=True, shown=shown)
            if step.backing_up:
                words = self._line(sheet.say("backing_up"), self.rows + 1, bold=True)
                briefly = (frame, frame + 1)
                yield Layer(f"backing-{frame}", words, BACKING, filled=True, shown=briefly)

    def _bars(self, count: int) -> Strokes:
        left, right = _SLOT / 2, self.width - _SLOT / 2
        middles = _HEAD + _ROW * (np.arange(count) + 0.5)
        return Strokes.straight([np.array([(left, y), (right, y)]) for y in middles])

    def _names(self, step: Step) -> list[str]:
        """Name as many of those that wait as there are rows, each with any cost."""
        waiting = step.waiting[::-1] if self.film.holder == "stack" else step.waiting
        names = [self.name(cell) for cell in waiting[: self.rows]]
        if not step.costs:
            return names
        return [f"{name} ({cost:.4g})" for name, cost in zip(names, step.costs, strict=False)]

    def _line(self, text: str, row: float, bold: bool = False) -> Strokes:
        baseline = _HEAD + _ROW * (row + 0.5) + BASELINE_DROP
        return self.outlines(text, bold).placed((1, 1), (0, baseline))

    def _outlines(self, text: str, bold: bool) -> Strokes:
        if not text.strip():
            return Strokes.straight([])
        label = self.look.sheet.label("", text, (self.width / 2, 0), 1, INK, bold=bold)
        return label.within(self.width - 0.6).outlines(_COARSE).strokes
