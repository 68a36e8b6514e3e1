"""Small words in a light face, for the inside of a ring. In mm, with y down.

At that size a font's strokes and gaps are finer than a process can make. So the strokes are
thickened to its narrowest groove, and the letters and their dots are moved as far apart.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from manifold3d import CrossSection
from numpy.typing import NDArray

from mazesmith.core.fonts.spacing import shifts_apart
from mazesmith.export.solid.lettering import centred, scaled, size_of
from mazesmith.export.solid.mesh.relief import to_shapely
from mazesmith.export.solid.process import Process

CAPITALS = 0.73  # their height, in ems

_BOLDEST = 0.2  # ems across a stroke, at which it fills the hole of an e
_SPARE = 1.04  # times the narrowest groove, for a gap
_OF_A_GROOVE = 0.97  # for the mean stroke, which measures less than the strokes do
_LINE_GAP = 0.3  # ems
_STRAYING = 0.006  # mm, of an outline that is simplified
_MOST_GOES = 12
_HALVINGS = 9  # of the range in which a size is sought


@dataclass(frozen=True)
class LightWords:
    """Words that can be set at any size, for one process."""

    text: str
    font: Path | None
    process: Process

    @property
    def least_em(self) -> float:
        """The size under which the thickened letters would be blots."""
        return self.process.groove / _BOLDEST

    def at(self, em: float) -> shapely.Geometry:
        """Return the words at a size, centred on 0."""
        thickening = max(_OF_A_GROOVE * self.process.groove / em - self._stroke, 0) / 2
        groove = _SPARE * self.process.groove / em
        top, lines = 0.0, []
        for letters in self._lines:
            line = centred(_spaced(letters, thickening, groove))
            height = size_of(line)[1]
            lines.append(scaled(line, 1, (0, top + height / 2)))
            top += height + max(_LINE_GAP, groove)
        return shapely.simplify(scaled(centred(shapely.union_all(lines)), em), _STRAYING)

    def largest_em(self, room: tuple[float, float], most: float) -> float:
        """Return the largest size up to `most` at which they fit, or 0 if even the least can't."""

        def fits(em: float) -> bool:
            return bool(np.all(np.less_equal(size_of(self.at(em)), room)))

        low, high = self.least_em, max(most, self.least_em)
        if fits(high):
            return high
        if not fits(low):
            return 0.0
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            low, high = (middle, high) if fits(middle) else (low, middle)
        return low

    def em_for(self, height: float) -> float:
        """Return the size at which they are so high."""
        em = height
        for _ in range(4):  # the thickening depends on the size, a little
            em *= height / size_of(self.at(em))[1]
        return em

    @cached_property
    def _lines(self) -> list[list[shapely.Geometry]]:
        """The letters of each line, in ems."""
        from mazesmith.core.fonts.glyphs import Font

        font = Font.open(self.font, bold=False)
        lines = [line for line in self.text.splitlines() if line.strip()] or [self.text]
        return [
            [to_shapely(CrossSection.non_zero(contours)) for contours in font.letters(line)]
            for line in lines
        ]

    @cached_property
    def _stroke(self) -> float:
        """The mean width of the strokes, in ems: twice their area over their outline's length."""
        letters = [letter for line in self._lines for letter in line]
        return float(np.median(2 * shapely.area(letters) / shapely.length(letters)))


def _spaced(letters: list[shapely.Geometry], thickening: float, gap: float) -> shapely.Geometry:
    """Thicken the letters of a line, with so much left between them."""
    before_thickening = gap + 2 * thickening
    clear = np.array([_with_dots_clear(letter, before_thickening) for letter in letters])
    bold = shapely.buffer(
        _apart(clear, before_thickening), thickening, join_style="mitre", mitre_limit=1.5
    )
    return shapely.union_all(_apart(bold, gap))  # again, as sharp corners grow more than sides


def _apart(letters: NDArray[Any], gap: float) -> NDArray[Any]:
    """Space letters out, in several goes: one that overhangs the next gains less than it moves."""
    for _ in range(_MOST_GOES):
        shifts = shifts_apart(letters, gap)
        if shifts.max() < gap / 100:
            break
        moved = zip(letters, shifts, strict=True)
        letters = np.array([scaled(letter, 1, (shift, 0)) for letter, shift in moved])
    return letters


def _with_dots_clear(letter: shapely.Geometry, gap: float) -> shapely.Geometry:
    """Move a letter's dots and accents up or down from its body, and apart, to leave a gap."""
    body, *dots = sorted(shapely.get_parts(letter), key=lambda part: -part.area)
    if not dots:
        return letter
    shifts = shifts_apart(np.array(dots), gap)
    moved = [body]
    for dot, shift in zip(dots, shifts - shifts.max() / 2, strict=True):
        away = np.sign(dot.centroid.y - body.centroid.y) * max(gap - dot.distance(body), 0)
        moved.append(scaled(dot, 1, (shift, away)))
    return shapely.union_all(moved)
