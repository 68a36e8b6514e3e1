"""A paperback's cover, as one page: the back, the spine and the front, with a bleed all round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.pictures.artwork import lightness
from mazesmith.export.drawing.book.kdp import INCH, SMALLEST_TEXT
from mazesmith.export.drawing.model import PAPER, Drawing, Label, Layer, Point
from mazesmith.export.drawing.options import PageOptions
from mazesmith.export.drawing.paragraphs import wrapped
from mazesmith.export.drawing.styles import tint
from mazesmith.export.geometry.polygons import grown, outlines

BLEED, SAFE = 0.125 * INCH, 0.25 * INCH
BARCODE = (2 * INCH, 1.2 * INCH)
FEWEST_FOR_SPINE_TEXT = 80  # pages
_OFF_A_FOLD = 0.0625 * INCH
_SUNNY, _DARK = "#ffd23f", "#1b2140"


@dataclass(frozen=True)
class Cover:
    trim: Point
    spine: float
    ground: str
    voice: PageOptions
    is_playful: bool

    @property
    def size(self) -> Point:
        return 2 * (self.trim[0] + BLEED) + self.spine, self.trim[1] + 2 * BLEED

    @property
    def picture_room(self) -> Point:
        return 0.76 * self.trim[0], 0.48 * self.trim[1]

    @property
    def _unit(self) -> float:
        """The width, or what it would be if the book stood upright."""
        return min(self.trim[0], 0.8 * self.trim[1])

    @property
    def _ink(self) -> str:
        return PAPER if lightness(self.ground) < 0.62 else _DARK

    @property
    def _accent(self) -> str:
        return _SUNNY if self._ink == PAPER else _DARK

    def blank(self, walls: Strokes, width: float) -> Drawing:
        """With these walls, in mm, as a faint pattern all over it."""
        pattern = Layer("pattern", walls, tint(self._ink, self.ground, 0.09), width)
        return Drawing(*self.size, self.ground, (pattern,))

    def with_front(
        self, page: Drawing, title: str, subtitle: str, author: str, badge: str, picture: Drawing
    ) -> Drawing:
        (width, height), x = self.trim, self.size[0] - BLEED - self.trim[0] / 2
        room, top = width - 2 * SAFE - 0.08 * width, BLEED + SAFE + 0.025 * height
        lines = self._filling(title, (x, top), (room, 0.19 * height), 0.2 * width, True)
        page = replace(
            page, layers=(*page.layers, *(it for line in lines for it in self._lettered(line)))
        )
        y = top + 0.195 * height
        page = page.labelled(
            *self._filling(subtitle, (x, y), (room, 0.055 * height), 0.05 * width, True)
        )
        page = self._carded(page, picture, (x, BLEED + 0.62 * height), 0.03 * self._unit)
        at = (x, BLEED + height - SAFE - 0.06 * height)
        page = page.labelled(*self._filling(author, at, (room, 0.05 * height), 0.045 * width, True))
        if not badge:
            return page
        # It lies across the top of the card, where it hides only the card's edge.
        size = 0.032 * self._unit
        y = BLEED + 0.62 * height - picture.height / 2 - 1.25 * size
        words = self.voice.label(
            "badge", badge, (x, y + 0.36 * size), size, _DARK, bold=True
        ).within(0.6 * room)
        pill = shapely.LineString([(x - words.width / 2, y), (x + words.width / 2, y)]).buffer(size)
        layers = (*page.layers, Layer("badge", outlines(pill), _SUNNY, filled=True))
        return replace(page, layers=layers).labelled(words)

    def with_back(
        self, page: Drawing, title: str, blurb: str, samples: Sequence[Drawing]
    ) -> Drawing:
        (width, height), x = self.trim, BLEED + self.trim[0] / 2
        room, top = 0.76 * width, BLEED + SAFE + 0.05 * height
        heading = self._filling(title, (x, top), (room, 0.08 * height), 0.07 * width, True)
        page = page.labelled(*(replace(it, colour=self._accent) for it in heading))
        page = page.labelled(
            *self._filling(blurb, (x, top + 0.1 * height), (room, 0.25 * height), 0.04 * width)
        )
        barcode_top = BLEED + height - SAFE - BARCODE[1]
        top += 0.39 * height
        slot = (0.88 * width / len(samples), barcode_top - top - 0.06 * height)
        for place, sample in enumerate(samples):
            middle = (x + (place - (len(samples) - 1) / 2) * slot[0], top + slot[1] / 2)
            side = min(0.78 * slot[0], 0.9 * slot[1])
            page = self._carded(
                page, sample.fitted((side, side)), middle, 0.018 * width, (side, side)
            )
        right = BLEED + width - SAFE
        barcode = outlines(
            shapely.box(right - BARCODE[0], barcode_top, right, barcode_top + BARCODE[1])
        )
        return replace(page, layers=(*page.layers, Layer("barcode", barcode, PAPER, filled=True)))

    def with_spine(self, page: Drawing, title: str, author: str) -> Drawing:
        """Its words run from the top down."""
        size = min(0.72 * (self.spine - 2 * _OFF_A_FOLD), 7.0)
        words = self.voice.label(
            "spine",
            "   \N{MIDDLE DOT}   ".join(filter(None, (title, author))),
            (0, 0),
            size,
            self._ink,
            bold=True,
        )
        if not words.text:
            return page
        flat = words.within(self.trim[1] - 4 * SAFE).outlines()
        points = flat.strokes.points
        points = (points - (points.min(axis=0) + points.max(axis=0)) / 2)[:, ::-1] * (-1, 1)
        points *= min(1, (self.spine - 2 * _OFF_A_FOLD) / np.ptp(points[:, 0]))
        turned = replace(flat.strokes, points=points + np.divide(self.size, 2))
        notes = ("The spine is so narrow that its words are under 7 pt.",) * (size < SMALLEST_TEXT)
        return replace(page, layers=(*page.layers, replace(flat, strokes=turned)), notes=notes)

    def _filling(
        self, text: str, top: Point, room: Point, size: float, bold: bool = False
    ) -> list[Label]:
        """The largest lines that fit in the room under this point, in the middle of its height."""
        pitch = 1.15 if bold else 1.45
        while text.strip():
            lines = wrapped(
                self.voice.label("cover", text, top, size, self._ink, bold=bold), room[0], pitch
            )
            if (size := lines[0].size) < SMALLEST_TEXT:
                raise OptionError(
                    f"The words {text[:30]!r}... are too long for the cover. Shorten them."
                )
            if (spare := room[1] - size * (1 + pitch * (len(lines) - 1))) >= 0:
                return [
                    replace(it, at=(it.at[0], it.at[1] + 0.8 * size + spare / 2)) for it in lines
                ]
            size *= 0.95
        return []

    def _lettered(self, line: Label) -> list[Layer]:
        """For children, the title has plump, round letters with a dark edge."""
        letters = replace(line.outlines(), colour=self._accent)
        if not self.is_playful:
            return [letters]
        edge = _DARK if self._ink == PAPER else PAPER
        shadow = letters.placed((1, 1), (0, 0.04 * line.size))
        return [
            *(replace(it, colour=edge, width=0.15 * line.size) for it in (shadow, letters)),
            replace(letters, width=0.03 * line.size),
        ]

    def _carded(
        self, page: Drawing, picture: Drawing, middle: Point, edge: float, size: Point | None = None
    ) -> Drawing:
        """A maze lies on a white card. So does a picture, which may be partly clear."""
        half, own = (
            np.divide(size or (picture.width, picture.height), 2),
            (picture.width, picture.height),
        )
        card = outlines(grown(shapely.box(*(middle - half), *(middle + half)), edge))
        paper = Layer("card", card, picture.background or PAPER, filled=True)
        page = replace(page, layers=(*page.layers, paper))
        return page.holding(picture, (middle[0] - own[0] / 2, middle[1] - own[1] / 2))
