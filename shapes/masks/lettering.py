"""Words as a mask."""

from pathlib import Path

import numpy as np

from mazesmith.core.files.pictures import rasterised
from mazesmith.core.geometry.glyphs import Font
from mazesmith.shapes.masks.ink import Ink, cropped

_PIXELS = 2_000_000
_BORDER = 0.15  # in ems, around words that are left blank


def text_ink(text: str, font: Path | None, invert: bool) -> Ink:
    glyphs = Font.open(font).letters(text)
    contours = [it for glyph in glyphs for it in glyph]
    points = np.concatenate(contours)
    low, size = points.min(axis=0) - _BORDER, np.ptp(points, axis=0) + 2 * _BORDER
    width, height = np.ceil(size * np.sqrt(_PIXELS / size.prod()))
    data = "".join(
        "M" + " ".join(map("{:.4f}".format, (it - low).ravel())) + "z" for it in contours
    )
    picture = rasterised(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {size[0]} {size[1]}"><path d="{data}"/></svg>',
        "the text",
    )
    pixels = np.asarray(picture.getchannel("A")) > 127
    corner = [pixels.any(axis=axis).argmax() for axis in (0, 1)]
    placed = tuple([(it - low) * (width, height) / size - corner for it in each] for each in glyphs)
    letters = Ink(cropped(pixels), repr(text), is_lettering=True, letters=placed)
    # Blank letters need as many cells to be read as solid ones.
    return Ink(~pixels, letters.name, letters.natural_scale) if invert else letters
