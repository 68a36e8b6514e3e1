"""The marks of stairs: a solid arrowhead leads down, to a hollow one with the same letter."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.levels import stair_letter

Outline = NDArray[Any]  # of complex numbers

# It points down, and fits in a circle one unit across.
POINTER = np.array([-0.41 - 0.29j, 0.41 - 0.29j, 0.41 + 0.02j, 0.5j, -0.41 + 0.02j])
LEGIBLE = 4.2  # mm: the least mark whose letter is as tall as one of 7 pt

# As shares of the mark's width.
_LINE = 0.06
_LETTER_BOX = (0.58, 0.4)
_SMALLER_IF_HOLLOW = 0.88


def stair_mark(number: int, leads_down: bool) -> tuple[Outline, ...]:
    """Return the outlines to fill for a stair's mark, one unit across and centred on 0."""
    return _mark(stair_letter(number), leads_down)


@cache
def _mark(letter: str, leads_down: bool) -> tuple[Outline, ...]:
    from manifold3d import CrossSection

    from mazesmith.core.fonts.glyphs import Font

    corners = POINTER if leads_down else -POINTER
    shape = CrossSection([np.column_stack((corners.real, corners.imag))])
    glyph = CrossSection.non_zero(Font.open().contours(letter))
    low, high = np.reshape(glyph.bounds(), (2, 2))
    scale = float(np.min(_LETTER_BOX / (high - low)))
    if not leads_down:
        scale *= _SMALLER_IF_HOLLOW
    glyph = glyph.translate(-(low + high) / 2).scale((scale, scale)).simplify(0.002)
    mark = shape - glyph if leads_down else shape - shape.offset(-_LINE) + glyph
    return tuple(polygon @ (1, 1j) for polygon in mark.to_polygons())
