"""The sheet that goes with a box or a stack of trays: each maze with its way, and that in words."""

import math
from collections.abc import Sequence
from dataclasses import replace

from mazesmith.export.drawing.model import QUIET, Drawing, Label, Point
from mazesmith.export.drawing.options import Look

Section = tuple[str, Drawing, Sequence[str]]  # a heading, a solved maze and its steps

# In mm.
_MARGIN = 15.0
_TITLE, _HEADING, _TEXT = 8.0, 4.4, 3.0  # sizes of type
_LINE = 4.5
_FIRST_SECTION = _MARGIN + 27  # from the top of the page
_UNDER_A_HEADING = 7.0
_BESIDE_A_FIGURE = 6.0
_BETWEEN_COLUMNS = 4.0
_BETWEEN_SECTIONS = 8.0

# The most that a maze takes.
_SHARE_OF_WIDTH, _SHARE_OF_HEIGHT, _LARGEST_ZOOM = 0.4, 0.34, 1.5
_TALLEST_WIDE = 0.45


def guide_pages(
    sections: Sequence[Section], look: Look, title: str, how: Sequence[str]
) -> list[Drawing]:
    """Lay out a title and the sections, on as many pages as they need."""
    guide = _Guide(look)
    guide.add_title(title, how)
    for heading, figure, steps in sections:
        guide.add_section(heading, figure, steps)
    return guide.pages


class _Guide:
    """Pages that are filled from the top down."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self.width, self.height = look.sheet.page_size
        self.room = self.width - 2 * _MARGIN
        self.pages: list[Drawing] = []
        self._turn_page()

    def add_title(self, usual: str, how: Sequence[str]) -> None:
        sheet = self.look.sheet
        title = self._label(sheet.title or usual, (_MARGIN, _MARGIN + 7), _TITLE)
        self._print(replace(title, font=sheet.font).within(self.room))
        for row, text in enumerate(how):
            line = self._label(text, (_MARGIN, _MARGIN + 15 + _LINE * row))
            self._print(replace(line, colour=QUIET))
        self.y = _FIRST_SECTION

    def add_section(self, heading: str, figure: Drawing, steps: Sequence[str]) -> None:
        """Put the maze on the left and its steps beside it, or below one that has levels."""
        is_wide = bool(figure.labels)
        if is_wide:
            zoom = min(self.room / figure.width, _TALLEST_WIDE * self.height / figure.height)
        else:
            across, down = _SHARE_OF_WIDTH * self.width, _SHARE_OF_HEIGHT * self.height
            zoom = min(across / figure.width, down / figure.height, _LARGEST_ZOOM)
        layers = tuple(layer.scaled(zoom) for layer in figure.layers)
        labels = tuple(
            replace(label, at=(label.at[0] * zoom, label.at[1] * zoom), size=label.size * zoom)
            for label in figure.labels
        )
        figure = Drawing(figure.width * zoom, figure.height * zoom, None, layers, labels=labels)
        left = _MARGIN if is_wide else _MARGIN + figure.width + _BESIDE_A_FIGURE
        lines = [f"{number}. {step}" for number, step in enumerate(steps, start=1)]
        widest = max(self._label(line, (0, 0)).width for line in lines) + _BETWEEN_COLUMNS
        columns = max(1, math.floor((self.width - _MARGIN - left) / widest))

        needed = max(figure.height, _LINE * math.ceil(len(lines) / columns))
        if self.y > _FIRST_SECTION and self.y + 6 + needed > self.height - _MARGIN:
            self._turn_page()
        self.pages[-1] = self.pages[-1].holding(figure, (_MARGIN, self.y + _UNDER_A_HEADING))
        self._print(self._label(heading, (_MARGIN, self.y + _HEADING), _HEADING))
        self.y += _UNDER_A_HEADING

        bottom = self.y + figure.height
        if is_wide:
            self.y = bottom + _BESIDE_A_FIGURE
        per_page = columns * max(int((self.height - _MARGIN - self.y) // _LINE), 1)
        for first in range(0, len(lines), per_page):
            if first:
                self._turn_page()
                bottom = 0.0
            depth = self._print_columns(lines[first : first + per_page], left, columns)
            bottom = max(bottom, self.y + depth)
        self.y = bottom + _BETWEEN_SECTIONS

    def _print_columns(self, lines: list[str], left: float, columns: int) -> float:
        """Print lines down one column after another, and return their depth."""
        rows = math.ceil(len(lines) / columns)
        span = (self.width - _MARGIN - left) / columns
        for index, line in enumerate(lines):
            column, row = divmod(index, rows)
            at = (left + column * span, self.y + _LINE * (row + 1))
            self._print(self._label(line, at).within(span))
        return _LINE * rows

    def _turn_page(self) -> None:
        paper, title = self.look.style.paper_colour, self.look.sheet.title
        self.pages.append(Drawing(self.width, self.height, paper, title=title))
        self.y = _MARGIN

    def _print(self, label: Label) -> None:
        self.pages[-1] = self.pages[-1].labelled(label)

    def _label(self, text: str, at: Point, size: float = _TEXT) -> Label:
        ink = self.look.style.wall_colour
        return Label("step", text, at, size, 0, ink, bold=size > _TEXT).within(self.room)
