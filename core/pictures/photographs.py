"""Telling a photograph of a scene from a drawing, or from a thing on a plain ground."""

import numpy as np
from PIL import Image

from mazesmith.core.messages import Message
from mazesmith.core.pictures.bitmaps import border_pixels, on_white

_SIDE = 128  # pixels, at which it is judged
_SAME_GROUND = 20  # of 255, from the border's median colour
_PLAIN_BORDER = 0.5  # of the border: with so much of one colour, there is a ground
_COLOUR_STEP = 6  # of 255: colours within it count as one
_FEW_COLOURS = 8
_FLAT_SHARE = 0.75  # of a drawing, at least, is in so few colours. Photographs had 0.09 to 0.66.


def photograph_notes(picture: Image.Image, name: str) -> tuple[str, ...]:
    """Return a note if an evenly lit picture has no shape to take, but tones from edge to edge."""
    small = on_white(picture.resize((_SIDE, _SIDE), Image.Resampling.NEAREST))
    colours = np.asarray(small, np.int16)
    border = border_pixels(colours)
    is_ground = np.abs(border - np.median(border, axis=0)).max(axis=1) < _SAME_GROUND
    if is_ground.mean() >= _PLAIN_BORDER:
        return ()
    _, counts = np.unique(colours.reshape(-1, 3) // _COLOUR_STEP, axis=0, return_counts=True)
    if np.sort(counts)[-_FEW_COLOURS:].sum() >= _FLAT_SHARE * counts.sum():
        return ()
    return (Message("{} looks like a photograph, which suits --shade.", name),)
