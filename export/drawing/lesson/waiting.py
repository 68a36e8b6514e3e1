"""The queue or the stack of an animation, in a column beside its figure."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.steps import Film, Step
from mazesmith.export.drawing.lesson.overlays import BACKING, WAITING
from mazesmith.export.drawing.model import INK, Drawing, Layer, Point
from mazesmith.export.drawing.options import Look

_SHARE = 0.34  # of the figure's width
_MOST_ROWS = 10
_COARSE = 0.012  # ems: there are so many words that finer outlines would swell the file
# In sizes of the text.
_WIDTH, _MARGIN, _ROW, _HEAD = 10.0, 0.6, 1.65, 2.6

Namer = Callable[[int], str]


def room_beside(room: Point | None) -> Point | None:
    """What the column leaves for the figure."""
    return room and (room[0] / (1 + _SHARE), room[1])


def with_waiting(
    figure: Drawing, film: Film, name: Namer, look: Look, room: Point | None
) -> Drawing:
    """The one that is next to be taken stands at the top."""
    width = _SHARE * max(figure.width, 0.7 * figure.height)
    width = min(width, room[0] - figure.width) if room else width
    size = min(width / _WIDTH, figure.height / (_HEAD + 6 * _ROW))
    rows = min(_MOST_ROWS, int((figure.height / size - _HEAD) / _ROW) - 2)
    top = (figure.height - size * (_HEAD + (rows + 2) * _ROW)) / 2
    column = _Column(film, name, look, rows, width / size - 2 * _MARGIN)
    layers = (
        it.placed((size, size), (figure.width + _MARGIN * size, top)) for it in column.layers()
    )
    sized = tuple(replace(it, width=it.width and it.width * size) for it in layers)
    return replace(figure, width=figure.width + width, layers=figure.layers + sized)


class _Column:
    """Drawn with text of size 1."""

    def __init__(self, film: Film, name: Namer, look: Look, rows: int, width: float) -> None:
        self.film, self.name, self.look, self.rows, self.width = film, name, look, rows, width
        self.outlines = cache(self._outlines)

    def layers(self) -> Iterator[Layer]:
        if not (holder := self.film.holder):
            return
        sheet, ink, frames = self.look.sheet, self.look.style.wall_colour, self.film.frames
        yield Layer(holder, self.line(sheet.say(holder), -1.2, bold=True), ink, filled=True)
        for frame, step in enumerate(frames):
            shown = (frame, frame + 1 if frame + 1 < len(frames) else None)
            names = self._names(step)
            bars = [
                [(0.7, y), (self.width - 0.7, y)]
                for y in _HEAD + _ROW * (np.arange(len(names)) + 0.5)
            ]
            yield Layer(
                f"slots-{frame}", Strokes.straight(list(np.array(bars))), WAITING, 1.4, shown=shown
            )
            words = Strokes.together([self.line(it, row) for row, it in enumerate(names)])
            yield Layer(f"entries-{frame}", words, INK, filled=True, shown=shown)
            if (more := len(step.waiting) - len(names)) > 0:
                rest = self.line(f"+ {more:,}", self.rows)
                yield Layer(f"more-{frame}", rest, ink, filled=True, shown=shown)
            if step.backing_up:
                words = self.line(sheet.say("backing_up"), self.rows + 1, bold=True)
                yield Layer(
                    f"backing-{frame}", words, BACKING, filled=True, shown=(frame, frame + 1)
                )

    def _names(self, step: Step) -> list[str]:
        first = step.waiting[:: -1 if self.film.holder == "stack" else 1][: self.rows]
        costs = [f" ({it:.4g})" for it in (step.costs or ())[: self.rows]] or [""] * len(first)
        return [self.name(cell) + cost for cell, cost in zip(first, costs, strict=True)]

    def line(self, text: str, row: float, bold: bool = False) -> Strokes:
        return self.outlines(text, bold).placed((1, 1), (0, _HEAD + _ROW * (row + 0.5) + 0.35))

    def _outlines(self, text: str, bold: bool) -> Strokes:
        if not text.strip():
            return Strokes.straight([])
        label = self.look.sheet.label("", text, (self.width / 2, 0), 1, INK, bold=bold)
        return label.within(self.width - 0.6).outlines(_COARSE).strokes
