"""The layout of a book's pages, and the pages of puzzles and answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazesmith.core.geometry.strokes import Strokes
from mazesmith.export.drawing.model import INK, QUIET, Drawing, Label, Layer, Point
from mazesmith.export.drawing.options import PageOptions
from mazesmith.export.drawing.sheet import fitted

COLUMNS_AND_ROWS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4)}
SMALL, _FOOT, _GAP = 3.0, 9.0, 7.0  # mm; the small print is 8.5 pt
RULE = 0.3


class Entry(NamedTuple):
    """A puzzle or its answer, drawn to fit a slot."""

    number: int
    drawing: Drawing
    level: str | None = None
    caption: str = ""


@dataclass(frozen=True)
class Pages:
    """A book's page layout. Page 1 is a right-hand page, so its inner margin is on its left."""

    paper: Point
    margin: float
    inner_margin: float
    background: str | None
    ink: str = INK
    voice: PageOptions = PageOptions()  # its font, language and words
    heading: tuple[str, str] | None = None  # a worksheet's title and instruction
    has_captions: bool = False

    def for_chapter(self, title: str | None, font: Path | None) -> "Pages":
        if title is None:
            return self
        voice = replace(self.voice, font=font or self.voice.font)
        return replace(self, voice=voice, heading=self.heading and (title, self.heading[1]))

    @property
    def text_width(self) -> float:
        return self.paper[0] - self.margin - self.inner_margin

    def room(self, per_page: int) -> Point:
        """The space for one maze, below its number and any caption."""
        width, height = self._slot(per_page)
        return width, height - (2 + 1.7 * self.has_captions) * self._caption_size(per_page)

    def key_room(self, per_page: int) -> Point:
        """The space for one answer. Answer pages have no heading."""
        return replace(self, heading=None, has_captions=False).room(per_page)

    def maze_page(self, page: int, entries: Sequence[Entry], per_page: int, foot: str) -> Drawing:
        sheet, (width, height) = self.blank_page(), self._slot(per_page)
        size, room = self._caption_size(per_page), self.room(per_page)
        for index, entry in enumerate(entries):
            row, column = divmod(index, self._grid(per_page)[0])
            left = self._left(page) + column * (width + _GAP)
            top = self.margin + self._head + row * (height + _GAP)
            corner = (
                left + (width - entry.drawing.width) / 2,
                top + height - (room[1] + entry.drawing.height) / 2,
            )
            sheet = sheet.holding(entry.drawing, corner)
            sheet = sheet.holding(self._caption(entry, width, size), (left, top))
        return sheet.labelled(*self._headed(page) or self._footed(page, foot))

    def _headed(self, page: int) -> list[Label]:
        if self.heading is None:
            return []
        (title, instruction), size = self.heading, 0.42 * self._head
        lines = instruction.split("\n")
        small, first = (0.45, 1.8) if len(lines) == 1 else (0.34, 1.62)
        return [
            self.centred(page, title, self.margin + size, size, bold=True),
            *(
                self.centred(page, line, self.margin + (first + 0.46 * row) * size, small * size)
                for row, line in enumerate(lines)
            ),
        ]

    def _footed(self, page: int, foot: str) -> list[Label]:
        outer = self._left(page) + self.text_width * (page % 2)
        y = self.paper[1] - self.margin - 0.3 * SMALL
        number = self.voice.label("page", str(page), (outer, y), SMALL, self.ink, page % 2)
        running = self.voice.label("foot", foot, (self.middle(page), y), SMALL, self._quiet)
        return [number, *[running] * (running.width < self.text_width - 24)]

    def _caption(self, entry: Entry, width: float, size: float) -> Drawing:
        say, label, y = self.voice.say, self.voice.label, 0.8 * size
        number = say("maze", number=entry.number)
        labels = [fitted(label("number", number, (0, y), size, self.ink, 0, bold=True), width)]
        small, taken = max(SMALL, 0.62 * size), labels[0].width
        if self.heading:
            labels.append(label("name", say("name"), (taken + 0.12 * width, y), small, self.ink, 0))
        elif entry.level:
            word = say(entry.level)
            level = label("level", word[:1].upper() + word[1:], (width, y), small, self._quiet, 1)
            labels += [level] * (taken + level.width < width)
        at = (width / 2, 2.75 * size)
        labels.append(fitted(label("caption", entry.caption, at, size, self.ink), width))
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
        label = self.voice.label("words", text, at, max(size, SMALL), self.ink, bold=bold)
        return fitted(label, 0.97 * self.text_width)
