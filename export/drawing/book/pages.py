"""The layout of a book's pages, and the pages of puzzles and answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazesmith.export.drawing.model import INK, QUIET, Drawing, Label, Layer, Point
from mazesmith.export.drawing.sheet import fitted
from mazesmith.export.geometry.strokes import Strokes

COLUMNS_AND_ROWS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4)}
SMALL, _FOOT, _GAP = 3.0, 9.0, 7.0  # mm; the small print is 8.5 pt
RULE = 0.3


class Entry(NamedTuple):
    """A puzzle or its answer, drawn to fit a slot."""

    number: int
    drawing: Drawing
    level: str | None = None


@dataclass(frozen=True)
class Pages:
    """A book's page layout. Page 1 is a right-hand page, so its inner margin is on its left."""

    paper: Point
    margin: float
    inner_margin: float
    background: str | None
    ink: str = INK
    font: Path | None = None
    heading: tuple[str, str] | None = None  # a worksheet's title and instruction

    def for_chapter(self, title: str | None, font: Path | None) -> "Pages":
        if title is None:
            return self
        return replace(self, font=font, heading=self.heading and (title, self.heading[1]))

    @property
    def text_width(self) -> float:
        return self.paper[0] - self.margin - self.inner_margin

    def room(self, per_page: int) -> Point:
        """The space for one maze, below its caption."""
        width, height = self._slot(per_page)
        return width, height - 2 * self._caption_size(per_page)

    def key_room(self, per_page: int) -> Point:
        """The space for one answer. Answer pages have no heading."""
        return replace(self, heading=None).room(per_page)

    def maze_page(self, page: int, entries: Sequence[Entry], per_page: int, foot: str) -> Drawing:
        sheet, (width, height) = self.blank_page(), self._slot(per_page)
        size, room = self._caption_size(per_page), self.room(per_page)
        for index, entry in enumerate(entries):
            row, column = divmod(index, self._grid(per_page)[0])
            left = self._left(page) + column * (width + _GAP)
            top = self.margin + self._head + row * (height + _GAP)
            corner = (
                left + (width - entry.drawing.width) / 2,
                top + 2 * size + (room[1] - entry.drawing.height) / 2,
            )
            sheet = sheet.holding(entry.drawing, corner)
            sheet = sheet.holding(self._caption(entry, width, size), (left, top))
        return sheet.labelled(*self._headed(page) or self._footed(page, foot))

    def _headed(self, page: int) -> list[Label]:
        if self.heading is None:
            return []
        (title, instruction), size = self.heading, 0.42 * self._head
        return [
            self.centred(page, title, self.margin + size, size, bold=True),
            self.centred(page, instruction, self.margin + 1.8 * size, 0.45 * size),
        ]

    def _footed(self, page: int, foot: str) -> list[Label]:
        outer = self._left(page) + self.text_width * (page % 2)
        y = self.paper[1] - self.margin - 0.3 * SMALL
        number = Label("page", str(page), (outer, y), SMALL, page % 2, self.ink)
        running = Label("foot", foot, (self.middle(page), y), SMALL, 0.5, self._quiet, self.font)
        running = running.or_built_in()
        return [number, *[running] * (running.width < self.text_width - 24)]

    def _caption(self, entry: Entry, width: float, size: float) -> Drawing:
        labels = [
            Label("number", f"Maze {entry.number}", (0, 0.8 * size), size, 0, self.ink, bold=True)
        ]
        small = max(SMALL, 0.62 * size)
        if self.heading:
            at = (labels[0].width + 0.12 * width, 0.8 * size)
            labels.append(Label("name", "Name:", at, small, 0, self.ink))
        elif entry.level:
            at = (width, 0.8 * size)
            labels.append(Label("level", entry.level.capitalize(), at, small, 1, self._quiet))
        rule = Strokes.straight([np.array([[0, 1.25 * size], [width, 1.25 * size]])])
        return Drawing(0, 0, None, (Layer("rule", rule, self.ink, RULE, "butt"),)).labelled(*labels)

    def blank_page(self) -> Drawing:
        return Drawing(*self.paper, self.background)

    @property
    def _head(self) -> float:
        return max(min(self.paper) / 8, 12) if self.heading else 0.0

    @property
    def _quiet(self) -> str:
        return QUIET if self.ink == INK else self.ink

    def _grid(self, per_page: int) -> tuple[int, int]:
        columns, rows = COLUMNS_AND_ROWS[per_page]
        return (rows, columns) if self.paper[0] > self.paper[1] else (columns, rows)

    def _slot(self, per_page: int) -> Point:
        columns, rows = self._grid(per_page)
        height = self.paper[1] - 2 * self.margin - (self._head or _FOOT)
        return (self.text_width + _GAP) / columns - _GAP, (height + _GAP) / rows - _GAP

    def _caption_size(self, per_page: int) -> float:
        return min(max(min(self._slot(per_page)) / 26, SMALL), 7)

    def _left(self, page: int) -> float:
        return self.inner_margin if page % 2 else self.margin

    def middle(self, page: int) -> float:
        return self._left(page) + self.text_width / 2

    def centred(self, page: int, text: str, y: float, size: float, bold: bool = False) -> Label:
        at = (self.middle(page), y)
        label = Label("words", text, at, max(size, SMALL), 0.5, self.ink, self.font, bold)
        return fitted(label.or_built_in(), 0.97 * self.text_width)
