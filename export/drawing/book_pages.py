"""The pages of a puzzle book."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.export.drawing.model import INK, QUIET, Drawing, Label, Layer, Point
from mazesmith.export.drawing.sheet import fitted
from mazesmith.export.strokes import Strokes

MOST_CONTENTS = 20  # chapters
KEYS_PER_PAGE = {1: 4, 2: 6, 4: 9, 6: 12}

_COLUMNS_AND_ROWS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4)}
_SMALL, _FOOT, _GAP = 3.0, 9.0, 7.0  # mm; the small print is 8.5 pt
_RULE = 0.3


class Entry(NamedTuple):
    """A puzzle or its answer, drawn to fit a slot."""

    number: int
    drawing: Drawing
    level: str | None = None


@dataclass(frozen=True)
class Pages:
    """Page 1 is a right-hand page, so its inner margin is on its left."""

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
        """For one maze, below its caption."""
        width, height = self._slot(per_page)
        return width, height - 2 * self._caption_size(per_page)

    def key_room(self, per_page: int) -> Point:
        """For the answer to a maze that is one of so many on its page."""
        return replace(self, heading=None).room(KEYS_PER_PAGE[per_page])

    def title_page(self, title: str, lines: tuple[str, str], ornament: Drawing) -> Drawing:
        """The lines are the subtitle and the author."""
        height = self.paper[1] - 2 * self.margin
        size = min(self.text_width / 9.5, height / 14)
        labels = self._paragraph(title, self.margin + 0.16 * height, size, bold=True)
        places = (labels[-1].at[1] + 1.05 * size, self.margin + 0.92 * height)
        for line, y in zip(lines, places, strict=True):
            labels += self._paragraph(line, y, 0.33 * size) if line else []
        middle = self.margin + 0.58 * height
        corner = (self._middle(1) - ornament.width / 2, middle - ornament.height / 2)
        return self.blank_page().holding(ornament, corner).labelled(*labels)

    @property
    def ornament_room(self) -> Point:
        return 0.72 * self.text_width, 0.48 * (self.paper[1] - 2 * self.margin)

    def notice_page(self, page: int, lines: Sequence[str]) -> Drawing:
        top = self.paper[1] - self.margin - 1.7 * _SMALL * len(lines)
        if top < self.margin:
            raise OptionError("The --notice has too many lines for the page. Give fewer.")
        labels = (
            self._centred(page, " ".join(line.split()), top + 1.7 * _SMALL * row, _SMALL)
            for row, line in enumerate(lines)
            if line.strip()
        )
        return self.blank_page().labelled(*labels)

    def contents_page(self, page: int, lines: Sequence[tuple[str, Path | None, int]]) -> Drawing:
        """Each line is a title, its font and its page."""
        size, top = min(self.paper) / 22, self.margin + 0.16 * (self.paper[1] - 2 * self.margin)
        pitch = min(1.25 * size, (self.paper[1] - self.margin - top) / (len(lines) + 2))
        small = max(_SMALL, 0.45 * pitch)
        left, right = (self._middle(page) + side * self.text_width for side in (-0.38, 0.38))
        labels = [replace(self._centred(page, "Contents", top, size, True), font=None)]
        for row, (title, font, number) in enumerate(lines, start=2):
            y = top + row * pitch
            words = Label("words", title, (left, y), small, 0, self.ink, font).or_built_in()
            labels.append(fitted(words, right - left - 3 * small))
            labels.append(Label("page", str(number), (right, y), small, 1, self.ink))
        return self.blank_page().labelled(*labels)

    def opener(self, page: int, title: str, numbers: range) -> Drawing:
        size, y, x = min(self.paper) / 15, 0.4 * self.paper[1], self._middle(page)
        first, last = numbers.start + 1, numbers.stop
        span = f"Mazes {first} to {last}" if last > first else f"Maze {first}"
        line = Strokes.straight(
            [np.array([[x - size, y + 0.7 * size], [x + size, y + 0.7 * size]])]
        )
        sheet = replace(self.blank_page(), layers=(Layer("rule", line, self.ink, _RULE),))
        below = replace(self._centred(page, span, y + 1.5 * size, 0.36 * size), font=None)
        return sheet.labelled(self._centred(page, title, y, size, True), below)

    def maze_page(self, page: int, entries: Sequence[Entry], per_page: int, foot: str) -> Drawing:
        sheet, (width, height) = self.blank_page(), self._slot(per_page)
        size, room = self._caption_size(per_page), self.room(per_page)
        for index, entry in enumerate(entries):
            row, column = divmod(index, self._grid(per_page)[0])
            left, top = (
                self._left(page) + column * (width + _GAP),
                self.margin + self._head + row * (height + _GAP),
            )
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
            self._centred(page, title, self.margin + size, size, bold=True),
            self._centred(page, instruction, self.margin + 1.8 * size, 0.45 * size),
        ]

    def _footed(self, page: int, foot: str) -> list[Label]:
        outer = self._left(page) + self.text_width * (page % 2)
        y = self.paper[1] - self.margin - 0.3 * _SMALL
        number = Label("page", str(page), (outer, y), _SMALL, page % 2, self.ink)
        running = Label("foot", foot, (self._middle(page), y), _SMALL, 0.5, self._quiet, self.font)
        running = running.or_built_in()
        return [number, *[running] * (running.width < self.text_width - 24)]

    def _caption(self, entry: Entry, width: float, size: float) -> Drawing:
        labels = [
            Label("number", f"Maze {entry.number}", (0, 0.8 * size), size, 0, self.ink, bold=True)
        ]
        small = max(_SMALL, 0.62 * size)
        if self.heading:
            at = (labels[0].width + 0.12 * width, 0.8 * size)
            labels.append(Label("name", "Name:", at, small, 0, self.ink))
        elif entry.level:
            at = (width, 0.8 * size)
            labels.append(Label("level", entry.level.capitalize(), at, small, 1, self._quiet))
        rule = Strokes.straight([np.array([[0, 1.25 * size], [width, 1.25 * size]])])
        return Drawing(0, 0, None, (Layer("rule", rule, self.ink, _RULE, "butt"),)).labelled(
            *labels
        )

    def blank_page(self) -> Drawing:
        return Drawing(*self.paper, self.background)

    @property
    def _head(self) -> float:
        return max(min(self.paper) / 8, 12) if self.heading else 0.0

    @property
    def _quiet(self) -> str:
        return QUIET if self.ink == INK else self.ink

    def _grid(self, per_page: int) -> tuple[int, int]:
        columns, rows = _COLUMNS_AND_ROWS[per_page]
        return (rows, columns) if self.paper[0] > self.paper[1] else (columns, rows)

    def _slot(self, per_page: int) -> Point:
        columns, rows = self._grid(per_page)
        height = self.paper[1] - 2 * self.margin - (self._head or _FOOT)
        return (self.text_width + _GAP) / columns - _GAP, (height + _GAP) / rows - _GAP

    def _caption_size(self, per_page: int) -> float:
        return min(max(min(self._slot(per_page)) / 26, _SMALL), 7)

    def _left(self, page: int) -> float:
        return self.inner_margin if page % 2 else self.margin

    def _middle(self, page: int) -> float:
        return self._left(page) + self.text_width / 2

    def _centred(self, page: int, text: str, y: float, size: float, bold: bool = False) -> Label:
        at = (self._middle(page), y)
        label = Label("words", text, at, max(size, _SMALL), 0.5, self.ink, self.font, bold)
        return fitted(label.or_built_in(), 0.97 * self.text_width)

    def _paragraph(self, text: str, y: float, size: float, bold: bool = False) -> list[Label]:
        """About `y` on the title page: on two lines of about the same length, if one is too few."""
        words, rows = text.split(), [text]
        whole = Label("words", text, (0, 0), max(size, _SMALL), font=self.font, bold=bold)
        if len(words) > 1 and whole.or_built_in().width > self.text_width:
            cut = min(
                range(1, len(words)), key=lambda n: abs(2 * len(" ".join(words[:n])) - len(text))
            )
            rows = [" ".join(words[:cut]), " ".join(words[cut:])]
        labels = [self._centred(1, row, y, size, bold) for row in rows]
        size = min(label.size for label in labels)
        return [
            replace(label, size=size, at=(label.at[0], y + 0.6 * size * (2 * row + 1 - len(rows))))
            for row, label in enumerate(labels)
        ]
