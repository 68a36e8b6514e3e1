"""The little of uharfbuzz that mazesmith uses, for systems that have no wheel of it.

Letters stand side by side, with no kerning. Text that would be wrong without shaping is refused.
"""

import io
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from fontTools.pens.basePen import BasePen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from mazesmith.core.errors import OptionError

Blob = SimpleNamespace(from_file_path=Path)
BufferClusterLevel = SimpleNamespace(CHARACTERS=None)
StyleTag = SimpleNamespace(ITALIC="italic", WIDTH="width", WEIGHT="weight")


class Face:
    """It has no glyphs if the file is no font."""

    def __init__(self, source: bytes | Path, index: int = 0) -> None:
        self.source, self.index, self.glyph_count, self.table_tags = source, index, 0, []
        self.count, self.has_color_png = 0, False
        with suppress(Exception):  # fontTools raises errors of many types on damaged files
            self.tables = self._opened(lazy=True)
            self.upem, self.glyph_count = (
                self.tables["head"].unitsPerEm,
                self.tables["maxp"].numGlyphs,
            )
            self.table_tags = list(self.tables.keys())
            self.count = getattr(self.tables.reader, "numFonts", 1)
            self.names = {it: self.tables["name"].getDebugName(it) for it in (1, 4, 16)}
            self.style = self.tables.get("OS/2")
            self.tables.close()  # or a thousand installed fonts would each hold a file open

    def _opened(self, lazy: bool | None = None) -> Any:
        file = io.BytesIO(self.source) if isinstance(self.source, bytes) else self.source
        return TTFont(file, fontNumber=self.index, lazy=lazy)

    def get_name(self, number: int) -> str | None:
        return self.names[number] if self.count else None


class Font:
    def __init__(self, face: Face) -> None:
        self.face, self.scale = face, (face.upem, face.upem)

    @cached_property
    def _tables(self) -> Any:
        return self.face._opened()

    def get_style_value(self, tag: str) -> float:
        if not (style := self.face.style):
            return 0
        width = 20 * style.usWidthClass  # the normal one is 5
        return float(
            {"italic": style.fsSelection & 1, "width": width}.get(tag, style.usWeightClass)
        )

    def get_nominal_glyph(self, codepoint: int) -> int:
        name = (self._tables.getBestCmap() or {}).get(codepoint)
        return int(self._tables.getGlyphID(name)) if name else 0

    def advance(self, glyph: int) -> float:
        width = self._tables["hmtx"][self._tables.getGlyphName(glyph)][0]
        return float(width * self.scale[0] / self.face.upem)

    def draw_glyph_with_pen(self, glyph: int, pen: Any) -> None:
        glyphs, share = self._tables.getGlyphSet(), self.scale[0] / self.face.upem
        simple = BasePen(glyphs)  # it takes composite glyphs and runs of curves apart
        simple._moveTo, simple._lineTo, simple._closePath = pen.moveTo, pen.lineTo, pen.closePath
        simple._curveToOne = simple._qCurveToOne = pen.curveTo
        glyphs[self._tables.getGlyphName(glyph)].draw(
            TransformPen(simple, (share, 0, 0, share, 0, 0))
        )


class Buffer:
    script = None

    def add_codepoints(self, codepoints: Iterable[int]) -> None:
        self.text = "".join(map(chr, codepoints))

    def guess_segment_properties(self) -> None:
        pass


def shape(font: Font, buffer: Any) -> None:
    buffer.glyph_infos, buffer.glyph_positions = [], []
    for letter in unicodedata.normalize("NFC", buffer.text):
        if needs_shaping(letter):
            raise OptionError.about(
                "{!r} can't be set right without uharfbuzz, which is not installed.", buffer.text
            )
        glyph, cluster = font.get_nominal_glyph(ord(letter)), max(buffer.text.find(letter), 0)
        if letter != "\N{VARIATION SELECTOR-16}":
            buffer.glyph_infos.append(SimpleNamespace(codepoint=glyph, cluster=cluster))
            buffer.glyph_positions.append(
                SimpleNamespace(x_offset=0, y_offset=0, x_advance=font.advance(glyph))
            )


def needs_shaping(letter: str) -> bool:
    is_mark = unicodedata.category(letter)[0] == "M" and letter != "\N{VARIATION SELECTOR-16}"
    return is_mark or unicodedata.bidirectional(letter) in ("R", "AL")
