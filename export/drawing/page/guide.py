"""The sheet that goes with a puzzle box: each maze with its way, and the solution in words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mazesmith.export.drawing.model import QUIET, Drawing, Label, Point
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.page.paper import paper_size

Section = tuple[str, Drawing, Sequence[str]]  # a heading, a solved maze and its steps

_MARGIN, _TEXT, _LINE, _HEADING = 15.0, 3.0, 4.5, 4.4
_FIGURE = (0.4, 0.34)  # the most of the page's width, and of its height
_HOW = (
    "Hold the grip. Turns are of the other part, as seen when you look at its closed end.",
    "Pull draws the two apart, and Push brings them together. To shut it, undo them, last first.",
)


def guide_pages(sections: Sequence[Section], look: Look) -> list[Drawing]:
    width, height = paper_size(look.sheet.paper or "a4", look.sheet.landscape)
    ink, room = look.style.wall_colour, width - 2 * _MARGIN
    blank = Drawing(width, height, look.style.paper_colour, title=look.sheet.title)

    def label(text: str, at: Point, size: float = _TEXT, within: float = room) -> Label:
        return Label("step", text, at, size, 0, ink, bold=size > _TEXT).within(within)

    title = label(look.sheet.title or "How to open the box", (_MARGIN, _MARGIN + 7), 8)
    how = (
        replace(label(it, (_MARGIN, _MARGIN + 15 + _LINE * at)), colour=QUIET)
        for at, it in enumerate(_HOW)
    )
    pages, y = (
        [blank.labelled(replace(title, font=look.sheet.font).within(room), *how)],
        _MARGIN + 27,
    )
    for heading, figure, steps in sections:
        shrink = min(_FIGURE[0] * width / figure.width, _FIGURE[1] * height / figure.height, 1.5)
        left, waiting = _MARGIN + shrink * figure.width + 6, list(enumerate(steps, start=1))
        lines = [f"{number}. {step}" for number, step in waiting]
        widest = max(label(it, (0, 0)).width for it in lines) + 4
        columns = max(1, math.floor((width - _MARGIN - left) / widest))
        needed = max(shrink * figure.height, _LINE * math.ceil(len(lines) / columns))
        if y + 6 + needed > height - _MARGIN and y > _MARGIN + 27:
            pages, y = [*pages, blank], _MARGIN
        page = pages.pop().holding(_scaled(figure, shrink), (_MARGIN, y + 7))
        pages.append(page.labelled(label(heading, (_MARGIN, y + _HEADING), _HEADING)))
        y, bottom = y + 7, y + 7 + shrink * figure.height
        for number, chunk in enumerate(_chunks(lines, columns, (height - _MARGIN - y) // _LINE)):
            if number:
                pages, y, bottom = [*pages, blank], _MARGIN, 0.0
            rows, span = math.ceil(len(chunk) / columns), (width - _MARGIN - left) / columns
            places = (
                (left + at // rows * span, y + _LINE * (at % rows + 1)) for at in range(len(chunk))
            )
            pages[-1] = pages[-1].labelled(
                *(label(it, at, _TEXT, span) for it, at in zip(chunk, places, strict=True))
            )
            bottom = max(bottom, y + _LINE * rows)
        y = bottom + 8
    return pages


def _chunks(lines: list[str], columns: int, rows: float) -> Iterator[list[str]]:
    count = columns * max(int(rows), 1)
    return (lines[first : first + count] for first in range(0, len(lines), count))


def _scaled(figure: Drawing, by: float) -> Drawing:
    layers = (
        replace(it.placed((by, by)), width=it.width and it.width * by) for it in figure.layers
    )
    return Drawing(figure.width * by, figure.height * by, None, tuple(layers))
