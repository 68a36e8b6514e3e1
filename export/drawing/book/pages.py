"""The layout of a book's pages, and the pages of puzzles and answers.

A page holds a grid of equal slots, between its margins and above its footer:

    Maze 7          Hard     the number, and the difficulty or a line for a name
    --------------------
       any caption
    +------------------+
    |     the room     |     in which the maze is centred
    +------------------+

Lengths are in mm. An em is the size of the type that is being placed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazesmith.core.geometry.strokes import Strokes
from mazesmith.export.drawing.model import INK, QUIET, Drawing, Label, Layer, Point
from mazesmith.export.drawing.page.options import PageOptions
from mazesmith.export.drawing.page.sheet import fitted

# On an upright page, by the number of its slots.
COLUMNS_AND_ROWS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4)}

# The anchors of a label.
LEFT = 0
RIGHT = 1

SMALL_PRINT = 3.0  # mm: 8.5 pt, safely above the least that a press takes
RULE_WIDTH = 0.3  # mm: just above the thinnest line that a press takes

# The rest are matters of typographic taste, which trade white space against room for the maze.
_GAP = 7.0  # mm between slots
_FOOTER_HEIGHT = 9.0  # mm
_PAGE_NUMBER_ROOM = 12  # mm at each end of the footer, which its title must leave free
_LONGEST_LINE = 0.97  # of the width between the margins

_NUMBERS_TO_A_SLOT = 26  # the shorter side of a slot, in ems of its number
_LARGEST_NUMBER = 7  # mm
_NUMBER_ROW_HEIGHT = 2  # ems of the number, as are the next four
_CAPTION_ROW_HEIGHT = 1.7
_NUMBER_BASELINE = 0.8
_RULE_DEPTH = 1.25
_CAPTION_BASELINE = 2.75
_ASIDE_SIZE = 0.62  # of the number's, for the difficulty or the line for a name
_GAP_BEFORE_NAME = 0.12  # of the slot's width

_HEADINGS_TO_A_PAGE = 8  # the shorter side of the paper, in heights of a worksheet's heading
_LOWEST_HEADING = 12  # mm
_TITLE_SIZE = 0.42  # of the heading's height


class _InstructionType(NamedTuple):
    """How a worksheet's instruction is set, in ems of its title."""

    size: float
    first_baseline: float
    pitch: float = 0.46


_ONE_LINE = _InstructionType(size=0.45, first_baseline=1.8)
_SEVERAL_LINES = _InstructionType(size=0.34, first_baseline=1.62)


class Entry(NamedTuple):
    """A puzzle or its answer, drawn to fit a slot."""

    number: int  # as it is printed
    drawing: Drawing
    difficulty: str | None = None
    caption: str = ""
    name: str = ""  # of a pupil, which stands beside the number


class Heading(NamedTuple):
    """The words at the top of a worksheet."""

    title: str
    instruction: str  # of one line or more


@dataclass(frozen=True)
class Pages:
    """A book's page layout. Page 1 is a right-hand page, so its inner margin is on its left."""

    paper: Point
    margin: float
    inner_margin: float
    background: str | None
    ink: str = INK
    voice: PageOptions = PageOptions()  # its font, language and words
    heading: Heading | None = None  # only a worksheet has one, and then no footer
    has_captions: bool = False

    @property
    def text_width(self) -> float:
        """The width between the margins."""
        return self.paper[0] - self.margin - self.inner_margin

    @property
    def text_height(self) -> float:
        """The height between the margins."""
        return self.paper[1] - 2 * self.margin

    def for_chapter(self, title: str | None, font: Path | None) -> "Pages":
        """Return the layout for a chapter. One with a title has its own font and heading."""
        if title is None:
            return self
        voice = replace(self.voice, font=font or self.voice.font)
        heading = self.heading._replace(title=title) if self.heading else None
        return replace(self, voice=voice, heading=heading)

    def room(self, per_page: int) -> Point:
        """Return the space for one maze, below its number and any caption."""
        width, height = self._slot_size(per_page)
        ems_above: float = _NUMBER_ROW_HEIGHT
        if self.has_captions:
            ems_above += _CAPTION_ROW_HEIGHT
        return width, height - ems_above * self._number_size(per_page)

    def answer_room(self, per_page: int) -> Point:
        """Return the space for one answer. Answer pages have no heading and no captions."""
        return replace(self, heading=None, has_captions=False).room(per_page)

    def middle(self, page: int) -> float:
        """Return the x that lies halfway between the margins of the page of this number."""
        return self._left(page) + self.text_width / 2

    def centred(self, page: int, text: str, y: float, size: float, bold: bool = False) -> Label:
        """Return a line of words, centred between the margins and shrunk to fit them."""
        at = (self.middle(page), y)
        label = self.voice.label("words", text, at, max(size, SMALL_PRINT), self.ink, bold=bold)
        return fitted(label, _LONGEST_LINE * self.text_width)

    def blank_page(self) -> Drawing:
        width, height = self.paper
        return Drawing(width, height, self.background)

    def maze_page(self, page: int, entries: Sequence[Entry], per_page: int, footer: str) -> Drawing:
        """Draw the page of this number, with an entry in each slot, in reading order."""
        columns, _ = self._columns_and_rows(per_page)
        slot_width, slot_height = self._slot_size(per_page)
        _, room_height = self.room(per_page)
        sheet = self.blank_page()
        for index, entry in enumerate(entries):
            row, column = divmod(index, columns)
            left = self._left(page) + column * (slot_width + _GAP)
            top = self.margin + self._heading_height + row * (slot_height + _GAP)
            maze_left = left + (slot_width - entry.drawing.width) / 2
            maze_top = top + slot_height - (room_height + entry.drawing.height) / 2
            sheet = sheet.holding(entry.drawing, (maze_left, maze_top))
            slot_head = self._slot_head(entry, slot_width, self._number_size(per_page))
            sheet = sheet.holding(slot_head, (left, top))
        if self.heading:
            return sheet.labelled(*self._heading_labels(page, self.heading))
        return sheet.labelled(*self._footer_labels(page, footer))

    def _heading_labels(self, page: int, heading: Heading) -> list[Label]:
        em = _TITLE_SIZE * self._heading_height
        labels = [self.centred(page, heading.title, self.margin + em, em, bold=True)]
        lines = heading.instruction.split("\n")
        setting = _ONE_LINE if len(lines) == 1 else _SEVERAL_LINES
        for row, line in enumerate(lines):
            y = self.margin + (setting.first_baseline + setting.pitch * row) * em
            labels.append(self.centred(page, line, y, setting.size * em))
        return labels

    def _footer_labels(self, page: int, title: str) -> list[Label]:
        """Set the page's number at its outer edge, and the title in the middle if it fits."""
        x = self._left(page)
        anchor = LEFT
        if _is_right_hand(page):
            x += self.text_width
            anchor = RIGHT
        y = self.paper[1] - self.margin - 0.3 * SMALL_PRINT  # descenders stay inside the margin
        number = self.voice.label("page", str(page), (x, y), SMALL_PRINT, self.ink, anchor)
        middle = (self.middle(page), y)
        running_title = self.voice.label("foot", title, middle, SMALL_PRINT, self._quiet_ink)
        if running_title.width < self.text_width - 2 * _PAGE_NUMBER_ROOM:
            return [number, running_title]
        return [number]

    def _slot_head(self, entry: Entry, width: float, em: float) -> Drawing:
        """Draw all that stands above the maze in a slot, from the slot's top left corner."""
        voice = self.voice
        y = _NUMBER_BASELINE * em
        words = voice.say("maze", number=entry.number)
        if entry.name:
            words = f"{entry.number}. {entry.name}"
        number = fitted(voice.label("number", words, (0, y), em, self.ink, LEFT, bold=True), width)
        labels = [number]

        aside_size = max(SMALL_PRINT, _ASIDE_SIZE * em)
        if self.heading:
            at = (number.width + _GAP_BEFORE_NAME * width, y)
            labels.append(voice.label("name", voice.say("name"), at, aside_size, self.ink, LEFT))
        elif entry.difficulty:
            word = voice.say(entry.difficulty)
            word = word[:1].upper() + word[1:]
            difficulty = voice.label("level", word, (width, y), aside_size, self._quiet_ink, RIGHT)
            if number.width + difficulty.width < width:
                labels.append(difficulty)

        at = (width / 2, _CAPTION_BASELINE * em)
        labels.append(fitted(voice.label("caption", entry.caption, at, em, self.ink), width))
        rule = horizontal_line(0, width, _RULE_DEPTH * em)
        layers = (Layer("rule", rule, self.ink, RULE_WIDTH, "butt"),)
        return Drawing(0, 0, None, layers).labelled(*labels)

    @property
    def _heading_height(self) -> float:
        if not self.heading:
            return 0.0
        return max(min(self.paper) / _HEADINGS_TO_A_PAGE, _LOWEST_HEADING)

    @property
    def _quiet_ink(self) -> str:
        """The colour of minor words: grey beside black, and otherwise the ink itself."""
        return QUIET if self.ink == INK else self.ink

    def _columns_and_rows(self, per_page: int) -> tuple[int, int]:
        columns, rows = COLUMNS_AND_ROWS[per_page]
        is_landscape = self.paper[0] > self.paper[1]
        return (rows, columns) if is_landscape else (columns, rows)

    def _slot_size(self, per_page: int) -> Point:
        columns, rows = self._columns_and_rows(per_page)
        height = self.text_height - (self._heading_height if self.heading else _FOOTER_HEIGHT)
        return (self.text_width + _GAP) / columns - _GAP, (height + _GAP) / rows - _GAP

    def _number_size(self, per_page: int) -> float:
        size = min(self._slot_size(per_page)) / _NUMBERS_TO_A_SLOT
        return min(max(size, SMALL_PRINT), _LARGEST_NUMBER)

    def _left(self, page: int) -> float:
        return self.inner_margin if _is_right_hand(page) else self.margin


def horizontal_line(left: float, right: float, y: float) -> Strokes:
    return Strokes.straight([np.array([[left, y], [right, y]])])


def _is_right_hand(page: int) -> bool:
    return page % 2 == 1
