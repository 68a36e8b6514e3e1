"""A paperback's cover, as one page: the back, the spine and the front, with a bleed all round.

Lengths are in mm. The cover is laid out in proportion to its trim, the size of a finished page. The
proportions are matters of typographic taste; one that places a single thing stands on the line that
names that thing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.pictures.artwork import lightness
from mazesmith.export.drawing.book.kdp import (
    BARCODE,
    BLEED,
    FOLD_MARGIN,
    SAFE_MARGIN,
    SMALLEST_TEXT,
)
from mazesmith.export.drawing.book.titles import holding_centred
from mazesmith.export.drawing.model import PAPER, Drawing, Label, Layer, Point
from mazesmith.export.drawing.page.options import PageOptions
from mazesmith.export.drawing.page.paragraphs import wrapped
from mazesmith.export.drawing.walls.styles import tint
from mazesmith.export.geometry.polygons import grown, outlines

_YELLOW = "#ffd23f"
_NAVY = "#1b2140"
_LIGHT_GROUND = 0.62  # the lightness, from 0 to 1, from which words are navy instead of white
_PATTERN_STRENGTH = 0.09  # the share of ink in the pattern: faint, so that words read over it

_PICTURE_WIDTH = 0.76  # of the trim's width
_PICTURE_HEIGHT = 0.48  # of the trim's height, between the subtitle and the author
_PICTURE_MIDDLE = 0.62  # of the trim's height, from the top

_BOLD_PITCH = 1.15  # ems from line to line of a heading
_PLAIN_PITCH = 1.45  # ems from line to line of the blurb
_ASCENT = 0.8  # ems from the top of a line to its baseline
_SHRINK_STEP = 0.95  # of the size of words that don't fit: nearer 1 fills better, in more tries

_SPINE_FILL = 0.72  # of the width between the folds' margins, for the size of the spine's words
_LARGEST_SPINE_TEXT = 7.0  # mm


@dataclass(frozen=True)
class Cover:
    """A cover's layout. Begin with `blank`, and pass that page through each `with_` method."""

    trim: Point
    spine: float  # its width
    ground: str  # the colour behind all else
    voice: PageOptions  # its font and language
    is_playful: bool  # for children

    @property
    def size(self) -> Point:
        """The size of the whole page, with its bleed."""
        width, height = self.trim
        return 2 * (width + BLEED) + self.spine, height + 2 * BLEED

    @property
    def picture_room(self) -> Point:
        """The space for the picture on the front."""
        width, height = self.trim
        return _PICTURE_WIDTH * width, _PICTURE_HEIGHT * height

    def blank(self, walls: Strokes, wall_width: float) -> Drawing:
        """Return the bare cover, with these walls as a faint pattern all over it."""
        colour = tint(self._ink, self.ground, _PATTERN_STRENGTH)
        width, height = self.size
        return Drawing(width, height, self.ground, (Layer("pattern", walls, colour, wall_width),))

    def with_front(
        self, page: Drawing, title: str, subtitle: str, author: str, badge: str, picture: Drawing
    ) -> Drawing:
        """Add the title, the subtitle, the picture with any badge, and the author, top down."""
        width, height = self.trim
        x = self.size[0] - BLEED - width / 2
        text_width = width - 2 * SAFE_MARGIN - 0.08 * width

        title_top = BLEED + SAFE_MARGIN + 0.025 * height
        title_room = (text_width, 0.19 * height)
        for line in self._fit_text(title, (x, title_top), title_room, size=0.2 * width):
            page = _with_layers(page, *self._title_layers(line))

        subtitle_top = title_top + 0.195 * height
        subtitle_room = (text_width, 0.055 * height)
        lines = self._fit_text(subtitle, (x, subtitle_top), subtitle_room, size=0.05 * width)
        page = page.labelled(*lines)

        picture_y = BLEED + _PICTURE_MIDDLE * height
        card_size = (picture.width, picture.height)
        border = 0.03 * self._upright_width
        page = _with_card(page, picture, (x, picture_y), card_size, border)

        author_top = BLEED + height - SAFE_MARGIN - 0.06 * height
        author_room = (text_width, 0.05 * height)
        lines = self._fit_text(author, (x, author_top), author_room, size=0.045 * width)
        page = page.labelled(*lines)

        if badge:
            picture_top = (x, picture_y - picture.height / 2)
            page = self._with_badge(page, badge, picture_top, widest=0.6 * text_width)
        return page

    def with_back(
        self, page: Drawing, title: str, blurb: str, samples: Sequence[Drawing]
    ) -> Drawing:
        """Add the title, the blurb, a row of sample puzzles, and a white box for the barcode."""
        width, height = self.trim
        x = BLEED + width / 2
        text_width = 0.76 * width

        title_top = BLEED + SAFE_MARGIN + 0.05 * height
        title_room = (text_width, 0.08 * height)
        for line in self._fit_text(title, (x, title_top), title_room, size=0.07 * width):
            page = page.labelled(replace(line, colour=self._accent))

        blurb_top = title_top + 0.1 * height
        blurb_room = (text_width, 0.25 * height)
        lines = self._fit_text(blurb, (x, blurb_top), blurb_room, size=0.04 * width, bold=False)
        page = page.labelled(*lines)

        barcode_width, barcode_height = BARCODE
        barcode_top = BLEED + height - SAFE_MARGIN - barcode_height
        samples_top = title_top + 0.39 * height
        samples_room = (0.88 * width, barcode_top - samples_top - 0.06 * height)
        page = self._with_samples(page, samples, (x, samples_top), samples_room)

        right = BLEED + width - SAFE_MARGIN
        box = shapely.box(right - barcode_width, barcode_top, right, barcode_top + barcode_height)
        return _with_layers(page, Layer("barcode", outlines(box), PAPER, filled=True))

    def with_spine(self, page: Drawing, title: str, author: str) -> Drawing:
        """Add the title and the author to the spine, to be read from the top down."""
        text = "   \N{MIDDLE DOT}   ".join(words for words in (title, author) if words)
        if not text:
            return page
        clear_width = self.spine - 2 * FOLD_MARGIN
        longest = self.trim[1] - 4 * SAFE_MARGIN
        size = min(_SPINE_FILL * clear_width, _LARGEST_SPINE_TEXT)
        label = self.voice.label("spine", text, (0, 0), size, self._ink, bold=True)
        letters = label.within(longest).outlines()

        points = letters.strokes.points  # (n, 2)
        centred = points - (points.min(axis=0) + points.max(axis=0)) / 2
        turned = np.column_stack([-centred[:, 1], centred[:, 0]])  # a quarter turn clockwise
        turned *= min(1, clear_width / np.ptp(turned[:, 0]))  # accents may reach beyond the em
        strokes = replace(letters.strokes, points=turned + np.divide(self.size, 2))
        page = _with_layers(page, replace(letters, strokes=strokes))

        if size < SMALLEST_TEXT:
            return replace(page, notes=("The spine is so narrow that its words are under 7 pt.",))
        return replace(page, notes=())

    @property
    def _upright_width(self) -> float:
        """The trim's width, or for a wide book, that of an upright one of the same height."""
        width, height = self.trim
        return min(width, 0.8 * height)

    @property
    def _is_dark(self) -> bool:
        return lightness(self.ground) < _LIGHT_GROUND

    @property
    def _ink(self) -> str:
        return PAPER if self._is_dark else _NAVY

    @property
    def _accent(self) -> str:
        """The colour of the title."""
        return _YELLOW if self._is_dark else _NAVY

    def _with_badge(self, page: Drawing, text: str, picture_top: Point, widest: float) -> Drawing:
        """Add words on a pill across the top of the card, where it hides only the card's border."""
        em = 0.032 * self._upright_width  # also the pill's radius
        x = picture_top[0]
        y = picture_top[1] - 1.25 * em
        baseline = y + 0.36 * em
        words = self.voice.label("badge", text, (x, baseline), em, _NAVY, bold=True).within(widest)
        pill = shapely.LineString([(x - words.width / 2, y), (x + words.width / 2, y)]).buffer(em)
        page = _with_layers(page, Layer("badge", outlines(pill), _YELLOW, filled=True))
        return page.labelled(words)

    def _with_samples(
        self, page: Drawing, samples: Sequence[Drawing], top: Point, room: Point
    ) -> Drawing:
        """Add a row of puzzles on square cards. `top` is the middle of the room's top edge."""
        pitch = room[0] / len(samples)
        side = min(0.78 * pitch, 0.9 * room[1])
        border = 0.018 * self.trim[0]
        y = top[1] + room[1] / 2
        for place, sample in enumerate(samples):
            x = top[0] + (place - (len(samples) - 1) / 2) * pitch
            page = _with_card(page, sample.fitted((side, side)), (x, y), (side, side), border)
        return page

    def _fit_text(
        self, text: str, top: Point, room: Point, size: float, bold: bool = True
    ) -> list[Label]:
        """Break text into the largest lines, up to `size`, that fit a room, and centre them in it.

        `top` is the middle of the room's top edge.
        """
        if not text.strip():
            return []
        room_width, room_height = room
        pitch = _BOLD_PITCH if bold else _PLAIN_PITCH
        while True:
            unbroken = self.voice.label("cover", text, top, size, self._ink, bold=bold)
            lines = wrapped(unbroken, room_width, pitch)
            size = lines[0].size  # a long word has shrunk them all
            if size < SMALLEST_TEXT:
                raise OptionError(
                    f"The words {text[:30]!r}... are too long for the cover. Shorten them."
                )
            spare_height = room_height - size * (1 + pitch * (len(lines) - 1))
            if spare_height >= 0:
                break
            size *= _SHRINK_STEP
        return [
            replace(line, at=(line.at[0], line.at[1] + _ASCENT * size + spare_height / 2))
            for line in lines
        ]

    def _title_layers(self, line: Label) -> list[Layer]:
        """Draw a line of the title as shapes: for children plump, with an edge and a shadow."""
        letters = replace(line.outlines(), colour=self._accent)
        if not self.is_playful:
            return [letters]
        edge_colour = _NAVY if self._is_dark else PAPER
        edge = replace(letters, colour=edge_colour, width=0.15 * line.size)
        shadow = edge.placed((1, 1), shift=(0, 0.04 * line.size))
        plump_letters = replace(letters, width=0.03 * line.size)
        return [shadow, edge, plump_letters]


def _with_layers(page: Drawing, *layers: Layer) -> Drawing:
    return replace(page, layers=page.layers + layers)


def _with_card(
    page: Drawing, picture: Drawing, middle: Point, size: Point, border: float
) -> Drawing:
    """Lay a picture on a card of this size plus a rounded border, since it may be partly clear."""
    x, y = middle
    width, height = size
    box = shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    card = Layer("card", outlines(grown(box, border)), picture.background or PAPER, filled=True)
    return holding_centred(_with_layers(page, card), picture, middle)
