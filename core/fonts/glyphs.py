"""Text as outlines. HarfBuzz shapes it, so joined scripts and kerning come out right."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import accumulate, chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import uharfbuzz as harfbuzz

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.fonts import installed
from mazesmith.core.geometry.heart import HEART, HEART_SIGNS

DEFAULT_FAMILY = "Bitstream Vera Sans"

_LINE_PITCH = 1.1  # ems
_FROM_THE_RIGHT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
_CURVE_STEPS = np.linspace(0, 1, 9)[1:, None]
_HEART = np.vstack((HEART, HEART[:1])) * (0.43, -0.43) + (0.475, 0.41)  # in ems, y up


def default_font_file(bold: bool = True) -> Path:
    """The path of Vera, which reportlab ships, found without the slow import of reportlab."""
    package = find_spec("reportlab")
    assert package is not None and package.origin is not None
    return Path(package.origin).parent / "fonts" / ("VeraBd.ttf" if bold else "Vera.ttf")


class _Glyph(NamedTuple):
    shaper: Any
    number: int  # 0 is our own heart
    offset: tuple[float, float]
    advance: float


@dataclass(frozen=True)
class Font:
    """A letter that it lacks comes from the built-in font, or else from one that is installed."""

    shaper: Any
    name: str
    file: Path | None  # to embed, unless it is one of several in a collection
    bold: bool
    language: str
    borrowed: dict[str, Any] = field(default_factory=dict)  # shapers by their family's name

    @classmethod
    def open(cls, path: Path | None = None, bold: bool = True, language: str = "en") -> "Font":
        """Where there is no such file, its name is that of an installed font."""
        file = path or default_font_file(bold)
        if file.suffix.lower() in installed.ENDINGS or file.exists():
            face, name = harfbuzz.Face(read_bytes(file)), f"The font {path}"
        else:
            (file, face), name = installed.named(file.name, bold)[:2], f"The font {file.name}"
        if not face.glyph_count:
            raise InputError(f"{path} is not a TrueType or OpenType font (.ttf, .otf or .ttc).")
        name = name if path else "The built-in font"
        return cls(harfbuzz.Font(face), name, None if face.index else file, bold, language)

    def contours(self, text: str) -> list[Floats]:
        """Closed outlines in ems, y down, to be filled by the non-zero rule.

        Each line is centred on x = 0, and the first stands on y = 0.
        """
        return [contour for letter in self.letters(text) for contour in letter]

    def letters(self, text: str) -> list[list[Floats]]:
        """The contours of each glyph that has any, in the order in which the eye passes them."""
        letters = []
        for number, line in enumerate(text.expandtabs(4).splitlines()):
            glyphs, width = self._line(line)
            shift, drop = np.array([-width / 2, 0]), (0, number * _LINE_PITCH)
            for glyph in glyphs[:: -1 if min(_levels(line), default=0) % 2 else 1]:
                letters.append(
                    [(it + shift) * (1, -1) / self.shaper.face.upem + drop for it in glyph]
                )
        if not letters:
            raise OptionError.about(
                "{} has no outlines for {!r}. Give another --font.", self.name, text
            )
        return letters

    def outlines(self, text: str, tolerance: float = 0.0) -> list[Floats]:
        """The contours united, so that none cross. A cutter leaves any overlap unengraved."""
        from manifold3d import CrossSection

        united = CrossSection.non_zero(self.contours(text))
        united = united.simplify(tolerance) if tolerance else united
        return [np.vstack((it, it[:1])) for it in united.to_polygons()]

    def lacks(self, text: str) -> list[str]:
        """The visible characters that it has no glyph for."""
        visible = (
            it for it in unicodedata.normalize("NFC", text) if it.isprintable() and it != " "
        )
        return [it for it in visible if not self.shaper.get_nominal_glyph(ord(it))]

    def width(self, line: str) -> float:
        """The width of a line of text, in ems."""
        return float(sum(it.advance for it in self._shaped(line)) / self.shaper.face.upem)

    def _line(self, line: str) -> tuple[list[list[Floats]], float]:
        shapes, x = [], 0.0
        for shaper, glyph, offset, advance in self._shaped(line):
            contours = _contours(shaper, glyph) if glyph else [_HEART * self.shaper.face.upem]
            if contours:
                shapes.append([it + (x + offset[0], offset[1]) for it in contours])
            x += advance
        return shapes, x

    def _shaped(self, line: str) -> Iterator[_Glyph]:
        """From left to right."""
        for run, right_to_left in _runs(line):
            if (glyphs := self._glyphs(self.shaper, run, right_to_left)) is not None:
                yield from glyphs
                continue
            pieces = groupby(_with_their_marks(run), self._shaper_for)
            shaped = [self._glyphs(it, "".join(own), right_to_left) or [] for it, own in pieces]
            yield from chain(*shaped[:: -1 if right_to_left else 1])

    def _glyphs(self, shaper: Any, run: str, right_to_left: bool = False) -> list[_Glyph] | None:
        """None if this shaper lacks any."""
        buffer = harfbuzz.Buffer()
        buffer.add_codepoints([ord(character) for character in run])
        buffer.cluster_level = harfbuzz.BufferClusterLevel.CHARACTERS
        buffer.language = self.language
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if right_to_left else "ltr"
        harfbuzz.shape(shaper, buffer)
        glyphs = []
        for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if glyph.codepoint:
                glyphs.append(
                    _Glyph(shaper, glyph.codepoint, (at.x_offset, at.y_offset), at.x_advance)
                )
            elif run[glyph.cluster] in HEART_SIGNS:
                glyphs.append(_Glyph(shaper, 0, (0, 0), 0.95 * self.shaper.face.upem))
            else:
                return None
        return glyphs

    def _shaper_for(self, letter: str) -> Any:
        """One that is in use already comes first, so that a word keeps to one font."""
        for shaper in (self.shaper, *self.borrowed.values()):
            if self._glyphs(shaper, letter):
                return shaper
        for family, face in self._others():
            shaper = harfbuzz.Font(face)
            shaper.scale = (self.shaper.face.upem,) * 2
            if self._glyphs(shaper, letter):
                return self.borrowed.setdefault(family, shaper)
        label = f"U+{ord(letter[0]):04X} {unicodedata.name(letter[0], '')}".strip()
        raise OptionError.about(
            "{} has no glyph for {!r} ({}), nor has any that is installed. Give a --font that "
            "has it.",
            *(self.name, letter, label),
        )

    def _others(self) -> Iterator[tuple[str, Any]]:
        yield DEFAULT_FAMILY, harfbuzz.Face(read_bytes(default_font_file(self.bold)))
        yield from ((it.family, it.face) for it in installed.stand_ins(self.bold, self.language))


@lru_cache(maxsize=1024)
def _contours(shaper: Any, glyph: int) -> list[Floats]:
    shaper.draw_glyph_with_pen(glyph, pen := _Pen())
    return [np.array(it) for it in pen.contours]


def _with_their_marks(run: str) -> list[str]:
    """Its characters, each with the accents and joiners that follow it."""
    numbers = accumulate(unicodedata.category(it) not in ("Mn", "Mc", "Me", "Cf") for it in run)
    clusters = groupby(zip(numbers, run, strict=True), lambda it: it[0])
    return ["".join(it for _, it in own) for _, own in clusters]


def _runs(line: str) -> list[tuple[str, bool]]:
    """Split a line into runs of one direction and script, from left to right on the page.

    Each run is in reading order, and comes with whether it is read from the right.
    """
    sorts = zip(line, _levels(line), _scripts(line), strict=True)
    runs = [
        ("".join(it[0] for it in run), level)
        for (level, _), run in groupby(sorts, lambda it: it[1:])
    ]
    # Unicode's rule L2: from the deepest level up, reverse each stretch that is at least so deep.
    for depth in range(max((level for _, level in runs), default=0), 0, -1):
        stretches = groupby(runs, lambda it, depth=depth: it[1] >= depth)  # type: ignore[misc]
        runs = [run for is_deep, it in stretches for run in list(it)[:: -1 if is_deep else 1]]
    return [(text, level % 2 == 1) for text, level in runs]


def _levels(line: str) -> list[int]:
    """Each character's depth by Unicode's bidirectional algorithm. Odd ones read from the right."""
    if _FROM_THE_RIGHT.isdisjoint(map(unicodedata.bidirectional, line)):
        return [0] * len(line)
    import bidi

    report = str(bidi.get_display(line, debug=True)).rpartition("levels: [")[2]
    of_bytes = re.findall(r"\d+", report.partition("]")[0])
    firsts = accumulate((len(it.encode()) for it in line[:-1]), initial=0)
    return [int(of_bytes[it]) for it in firsts]


def _scripts(line: str) -> list[str]:
    """Each character's script. Digits, spaces and marks take that of the letter before."""
    scripts = []
    for character in line:
        buffer = harfbuzz.Buffer()
        buffer.add_codepoints([ord(character)])
        buffer.guess_segment_properties()
        # Japanese mixes three scripts in one run.
        scripts.append("Hani" if buffer.script in ("Hira", "Kana") else buffer.script or "")
    first = next(filter(None, scripts), "")
    return list(accumulate(scripts, lambda before, own: own or before, initial=first))[1:]


@cache
def _bernstein(degree: int) -> Floats:
    """The weight of each control point of a Bézier curve, at each step along it."""
    powers, counts = np.arange(degree + 1), [math.comb(degree, it) for it in range(degree + 1)]
    return np.asarray(counts * _CURVE_STEPS**powers * (1 - _CURVE_STEPS) ** powers[::-1])


class _Pen:
    """Collects a glyph's contours, with its curves as short chords."""

    def __init__(self) -> None:
        self.contours: list[list[Any]] = []

    def moveTo(self, point: Any) -> None:
        self.contours.append([point])

    def lineTo(self, point: Any) -> None:
        self.contours[-1].append(point)

    def curveTo(self, *controls: Any) -> None:
        points = (self.contours[-1][-1], *controls)
        self.contours[-1].extend((_bernstein(len(controls)) @ points).tolist())

    qCurveTo = curveTo

    def closePath(self) -> None:
        self.contours[-1].append(self.contours[-1][0])
