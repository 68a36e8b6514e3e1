"""Text as outlines. HarfBuzz shapes it, so joined scripts and kerning come out right."""

import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import uharfbuzz as harfbuzz

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.fonts import installed
from mazesmith.core.fonts.runs import clusters, reads_from_the_right, visual_runs
from mazesmith.core.geometry.heart import HEART, HEART_SIGNS

DEFAULT_FAMILY = "Bitstream Vera Sans"

LINE_PITCH = 1.1  # ems from baseline to baseline: tight, so that lines of words stay one shape
_CURVE_CHORDS = 8  # to each Bézier curve: more are smoother, and slow all that follows

# The heart that stands in where a font has none. In ems, y up, about as large as a capital.
_HEART_SCALE = 0.43
_HEART_CENTRE = (0.475, 0.41)
_HEART_ADVANCE = 0.95
_HEART_CONTOUR = np.vstack((HEART, HEART[:1])) * (_HEART_SCALE, -_HEART_SCALE) + _HEART_CENTRE
_FIRST_EMOJI = 0x2300
_MISSING_GLYPH = 0  # the number that every font gives to a character that it lacks


def default_font_file(bold: bool = True) -> Path:
    """Find the file of Vera, which reportlab ships, without the slow import of reportlab."""
    package = find_spec("reportlab")
    assert package is not None and package.origin is not None
    return Path(package.origin).parent / "fonts" / ("VeraBd.ttf" if bold else "Vera.ttf")


def is_emoji(letter: str) -> bool:
    return unicodedata.category(letter[0]) in ("So", "Sk", "Cn") and ord(letter[0]) >= _FIRST_EMOJI


class _Glyph(NamedTuple):
    """A glyph as HarfBuzz placed it, in font units."""

    shaper: Any
    number: int  # _MISSING_GLYPH stands for our own heart
    offset: tuple[float, float]
    advance: float


@dataclass(frozen=True)
class Font:
    """A typeface that turns text into outlines.

    A letter that it lacks comes from the built-in font, or else from one that is installed.
    """

    shaper: Any  # HarfBuzz's font
    name: str  # as it begins a message
    file: Path | None  # to embed, unless it is one of several in a collection
    bold: bool
    language: str
    borrowed: dict[str, Any] = field(default_factory=dict)  # shapers by their family's name

    @classmethod
    def open(cls, path: Path | None = None, bold: bool = True, language: str = "en") -> "Font":
        """Open a font file, the installed font of that name, or by default the built-in font."""
        file = path or default_font_file(bold)
        if file.suffix.lower() in installed.ENDINGS or file.exists():
            face = harfbuzz.Face(read_bytes(file))
            name = f"The font {path}" if path else "The built-in font"
        else:
            found = installed.find_by_name(file.name, bold)
            name = f"The font {file.name}"
            face = found.face
            file = found.file
        if not face.glyph_count:
            raise InputError(f"{path} is not a TrueType or OpenType font (.ttf, .otf or .ttc).")
        return cls(harfbuzz.Font(face), name, None if face.index else file, bold, language)

    def contours(self, text: str) -> list[Floats]:
        """Return the text's closed outlines in ems, y down, to be filled by the non-zero rule.

        Each line is centred on x = 0, and the first stands on y = 0.
        """
        return [contour for letter in self.letters(text) for contour in letter]

    def letters(self, text: str) -> list[list[Floats]]:
        """Return the contours of each glyph that has any, in the order in which they are read."""
        letters = []
        for number, line in enumerate(text.expandtabs(4).splitlines()):
            glyphs, width = self._set_line(line)
            if reads_from_the_right(line):
                glyphs.reverse()
            centring = np.array([-width / 2, 0])
            baseline = (0, number * LINE_PITCH)
            for glyph in glyphs:
                in_ems = [(contour + centring) * (1, -1) / self._em for contour in glyph]
                letters.append([contour + baseline for contour in in_ems])
        if not letters:
            raise OptionError.about(
                "{} has no outlines for {!r}. Give another --font.", self.name, text
            )
        return letters

    def outlines(self, text: str, tolerance: float = 0.0) -> list[Floats]:
        """Return the contours united, so that none cross. A cutter leaves an overlap unengraved."""
        from manifold3d import CrossSection

        united = CrossSection.non_zero(self.contours(text))
        if tolerance:
            united = united.simplify(tolerance)
        return [np.vstack((ring, ring[:1])) for ring in united.to_polygons()]

    def lacks(self, text: str) -> list[str]:
        """List the visible characters of a text for which this font has no glyph."""
        return [
            character
            for character in unicodedata.normalize("NFC", text)
            if character.isprintable()
            and character != " "
            and not self.shaper.get_nominal_glyph(ord(character))
        ]

    def width(self, line: str) -> float:
        """Measure the width of a line of text, in ems."""
        return float(sum(glyph.advance for glyph in self._shape_line(line)) / self._em)

    @property
    def _em(self) -> int:
        """The font units in an em."""
        return int(self.shaper.face.upem)

    def _set_line(self, line: str) -> tuple[list[list[Floats]], float]:
        """Return each glyph's contours from left to right, and the line's width, in font units."""
        placed = []
        x = 0.0
        for glyph in self._shape_line(line):
            if glyph.number == _MISSING_GLYPH:
                contours = [_HEART_CONTOUR * self._em]
            else:
                contours = _glyph_contours(glyph.shaper, glyph.number)
            if contours:
                origin = (x + glyph.offset[0], glyph.offset[1])
                placed.append([contour + origin for contour in contours])
            x += glyph.advance
        return placed, x

    def _shape_line(self, line: str) -> Iterator[_Glyph]:
        """Yield the glyphs of a line, from left to right."""
        for run, right_to_left in visual_runs(line):
            glyphs = self._shape_run(self.shaper, run, right_to_left)
            if glyphs is None:
                glyphs = self._shape_with_fallbacks(run, right_to_left)
            yield from glyphs

    def _shape_with_fallbacks(self, run: str, right_to_left: bool) -> list[_Glyph]:
        """Shape a run in pieces, each with a font that has its letters."""
        pieces = [
            self._shape_run(shaper, "".join(letters), right_to_left) or []
            for shaper, letters in groupby(clusters(run), self._shaper_for)
            if shaper
        ]
        if right_to_left:
            pieces.reverse()
        return [glyph for piece in pieces for glyph in piece]

    def _shape_run(self, shaper: Any, run: str, right_to_left: bool = False) -> list[_Glyph] | None:
        """Shape a run with one font. Return None if it lacks any glyph but a heart."""
        buffer = harfbuzz.Buffer()
        buffer.add_codepoints([ord(character) for character in run])
        buffer.cluster_level = harfbuzz.BufferClusterLevel.CHARACTERS
        buffer.language = self.language
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if right_to_left else "ltr"
        harfbuzz.shape(shaper, buffer)
        glyphs = []
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            number = info.codepoint  # after shaping, it is the glyph's number
            if number != _MISSING_GLYPH:
                offset = (position.x_offset, position.y_offset)
                glyphs.append(_Glyph(shaper, number, offset, position.x_advance))
            elif run[info.cluster] in HEART_SIGNS:
                glyphs.append(_Glyph(shaper, _MISSING_GLYPH, (0, 0), _HEART_ADVANCE * self._em))
            else:
                return None
        return glyphs

    def _shaper_for(self, letter: str) -> Any:
        """Find a font that has a letter. Those in use come first, so a word keeps to one font.

        Return None for an emoji that no font has in outline, which is left out.
        """
        for shaper in (self.shaper, *self.borrowed.values()):
            if self._shape_run(shaper, letter):
                return shaper
        for family, face in self._fallback_faces():
            shaper = harfbuzz.Font(face)
            shaper.scale = (self._em, self._em)
            if self._shape_run(shaper, letter):
                return self.borrowed.setdefault(family, shaper)
        if is_emoji(letter):
            return None
        raise OptionError.about(
            "No font on this computer has {!r}. Leave it out, or give a --font that has it.", letter
        )

    def left_out(self, text: str) -> list[str]:
        """List the emoji in a text that can't be drawn."""
        return [each for each in clusters(text) if is_emoji(each) and not self._shaper_for(each)]

    def _fallback_faces(self) -> Iterator[tuple[str, Any]]:
        """Yield the family and face of the built-in font, then of each one that is installed."""
        yield DEFAULT_FAMILY, harfbuzz.Face(read_bytes(default_font_file(self.bold)))
        for font in installed.fallbacks(self.bold, self.language):
            yield font.family, font.face


@lru_cache(maxsize=1024)
def _glyph_contours(shaper: Any, glyph: int) -> list[Floats]:
    """Return the contours of one glyph, in font units, y up."""
    pen = _Pen()
    shaper.draw_glyph_with_pen(glyph, pen)
    return [np.array(contour) for contour in pen.contours]


@cache
def _bernstein_weights(degree: int) -> Floats:
    """Return the weights of a Bézier curve's control points at each chord's end.

    The shape is (_CURVE_CHORDS, degree + 1).
    """
    shares = np.linspace(0, 1, _CURVE_CHORDS + 1)[1:, None]
    powers = np.arange(degree + 1)
    binomials = [math.comb(degree, power) for power in range(degree + 1)]
    return np.asarray(binomials * shares**powers * (1 - shares) ** powers[::-1])


class _Pen:
    """A pen, in fontTools' sense, that collects a glyph's contours with its curves as chords."""

    def __init__(self) -> None:
        self.contours: list[list[Any]] = []

    def moveTo(self, point: Any) -> None:
        self.contours.append([point])

    def lineTo(self, point: Any) -> None:
        self.contours[-1].append(point)

    def curveTo(self, *controls: Any) -> None:
        points = (self.contours[-1][-1], *controls)
        self.contours[-1].extend((_bernstein_weights(len(controls)) @ points).tolist())

    qCurveTo = curveTo

    def closePath(self) -> None:
        self.contours[-1].append(self.contours[-1][0])
