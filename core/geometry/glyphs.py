"""Text as outlines. HarfBuzz shapes it, so joined scripts and kerning come out right."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import uharfbuzz

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.geometry.heart import HEART, HEART_SIGNS

DEFAULT_FAMILY = "Bitstream Vera Sans"

_LINE_PITCH = 1.1  # ems
_CURVE_STEPS = np.linspace(0, 1, 9)[1:, None]
_HEART = np.vstack((HEART, HEART[:1])) * (0.43, -0.43) + (0.475, 0.41)  # in ems, y up


def default_font_file(bold: bool = True) -> Path:
    """The path of Vera, which reportlab ships, found without the slow import of reportlab."""
    package = find_spec("reportlab")
    assert package is not None and package.origin is not None
    return Path(package.origin).parent / "fonts" / ("VeraBd.ttf" if bold else "Vera.ttf")


@dataclass(frozen=True)
class Font:
    shaper: Any
    name: str

    @classmethod
    def open(cls, path: Path | None = None, bold: bool = True) -> "Font":
        face = uharfbuzz.Face(read_bytes(path or default_font_file(bold)))
        if not face.glyph_count:
            raise InputError(f"{path} is not a TrueType or OpenType font (.ttf, .otf or .ttc).")
        return cls(uharfbuzz.Font(face), f"The font {path}" if path else "The built-in font")

    def contours(self, text: str) -> list[Floats]:
        """Closed outlines in ems, y down, to be filled by the non-zero rule.

        Each line is centred on x = 0, and the first stands on y = 0.
        """
        contours = []
        for number, line in enumerate(text.expandtabs(4).splitlines()):
            shapes, width = self._line(line)
            shift = np.array([-width / 2, 0])
            for shape in shapes:
                contours.append((shape + shift) * (1, -1) / self.shaper.face.upem)
                contours[-1][:, 1] += number * _LINE_PITCH
        if not contours:
            raise OptionError.about(
                "{} has no outlines for {!r}. Give another --font.", self.name, text
            )
        return contours

    def width(self, line: str) -> float:
        """The width of a line of text, in ems."""
        return float(sum(advance for _, _, advance in self._shaped(line)) / self.shaper.face.upem)

    def _line(self, line: str) -> tuple[list[Floats], float]:
        shapes, x = [], 0.0
        for glyph, offset, advance in self._shaped(line):
            pen = _Pen()
            if glyph:
                self.shaper.draw_glyph_with_pen(glyph, pen)
            else:
                pen.contours.append(list(_HEART * self.shaper.face.upem))
            origin = np.array([x + offset[0], offset[1]])
            shapes += [np.array(contour) + origin for contour in pen.contours]
            x += advance
        return shapes, x

    def _shaped(self, line: str) -> Iterator[tuple[int, tuple[float, float], float]]:
        """Yield each glyph's id, offset and advance, left to right. Id 0 is our own heart."""
        for run, right_to_left in _runs(line):
            buffer = uharfbuzz.Buffer()
            buffer.add_codepoints([ord(character) for character in run])
            buffer.cluster_level = uharfbuzz.BufferClusterLevel.CHARACTERS
            buffer.guess_segment_properties()
            buffer.direction = "rtl" if right_to_left else "ltr"
            uharfbuzz.shape(self.shaper, buffer)
            for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                if glyph.codepoint:
                    yield glyph.codepoint, (place.x_offset, place.y_offset), place.x_advance
                elif run[glyph.cluster] in HEART_SIGNS:
                    yield 0, (0, 0), 0.95 * self.shaper.face.upem
                else:
                    raise self._missing(run[glyph.cluster])

    def _missing(self, character: str) -> OptionError:
        label = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        return OptionError.about(
            "{} has no glyph for {!r} ({}). Give a --font that has it.", self.name, character, label
        )


def _runs(line: str) -> list[tuple[str, bool]]:
    """Split a line into runs of one direction, as (text, is right to left), in display order."""
    classes = [unicodedata.bidirectional(character) for character in line]
    strong = [
        {"R": True, "AL": True, "L": False, "EN": False, "AN": False}.get(it) for it in classes
    ]
    base = next((it != "L" for it in classes if it in ("L", "R", "AL")), False)
    directions: list[bool] = []
    for index, own in enumerate(strong):
        before = directions[-1] if directions else base
        after = next((it for it in strong[index:] if it is not None), base)
        neutral = before if before == after or classes[index] == "NSM" else base
        directions.append(neutral if own is None else own)
    grouped = groupby(zip(line, directions, strict=True), key=lambda pair: pair[1])
    runs = [("".join(character for character, _ in run), key) for key, run in grouped]
    return runs[::-1] if base else runs


class _Pen:
    """Collects a glyph's contours, with its curves as short chords."""

    def __init__(self) -> None:
        self.contours: list[list[Any]] = []

    def moveTo(self, point: Any) -> None:
        self.contours.append([point])

    def lineTo(self, point: Any) -> None:
        self.contours[-1].append(point)

    def curveTo(self, *controls: Any) -> None:
        points = np.array([self.contours[-1][-1], *controls])[:, None]
        while len(points) > 1:  # de Casteljau
            points = points[:-1] * (1 - _CURVE_STEPS) + points[1:] * _CURVE_STEPS
        self.contours[-1].extend(points[0])

    qCurveTo = curveTo

    def closePath(self) -> None:
        self.contours[-1].append(self.contours[-1][0])
