"""The marks of stairs: a solid arrowhead leads down, to a hollow one with the same letter."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.levels import stair_letter

Outline = NDArray[np.complex128]

# It points down, and fits in a circle one unit across.
POINTER = np.array([-0.41 - 0.29j, 0.41 - 0.29j, 0.41 + 0.02j, 0.5j, -0.41 + 0.02j])
LEGIBLE = 4.2  # mm: the least mark whose letter is as tall as one of 7 pt
_LINE, _LETTER, _WIDEST = 0.06, 0.4, 0.58


def stair_mark(number: int, leads_down: bool) -> tuple[Outline, ...]:
    """The outlines to fill, about 0."""
    return _mark(stair_letter(number), leads_down)


@cache
def _mark(letter: str, leads_down: bool) -> tuple[Outline, ...]:
    from manifold3d import CrossSection

    from mazesmith.core.fonts.glyphs import Font

    corners = POINTER if leads_down else -POINTER
    shape = CrossSection([np.column_stack((corners.real, corners.imag))])
    glyph = CrossSection.non_zero(Font.open().contours(letter))
    low, high = np.reshape(glyph.bounds(), (2, 2))
    scale = float(np.min((_WIDEST, _LETTER) / (high - low))) * (1 if leads_down else 0.88)
    glyph = glyph.translate(-(low + high) / 2).scale((scale, scale)).simplify(0.002)
    mark = shape - glyph if leads_down else shape - shape.offset(-_LINE) + glyph
    return tuple(it @ (1, 1j) for it in mark.to_polygons())
