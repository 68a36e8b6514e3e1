"""Finding the ink in a picture: dark on light, or opaque on transparent."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.files.pictures import on_white
from mazesmith.core.messages import Message

_LONGEST_SIDE = 2400
_LEAST_CONTRAST = 24  # of 255: below this a picture is one flat tone
_ALWAYS_INK = 80  # this far from the paper's colour is ink, even beside darker ink


def picture_ink(picture: Image, invert: bool) -> tuple[Flags, tuple[str, ...]]:
    """The ink of an RGBA picture, before any inverting, and notes for the user."""
    if max(picture.size) > _LONGEST_SIDE:
        picture = picture.reduce(-(-max(picture.size) // _LONGEST_SIDE))
    alpha = np.asarray(picture.getchannel("A"))
    colours = np.asarray(on_white(picture))
    opaque = alpha > alpha.max() // 2
    if not opaque.any():
        return opaque, ()
    if not opaque.all() and not _is_card(opaque, colours):
        return opaque, ()
    ink = _off_paper(colours, opaque)
    if not invert and _border(ink).all() and not ink.all():
        return ink, (
            Message(
                "The picture is dark all round its edge. If the shape is the light part, add "
                "--invert."
            ),
        )
    return ink, ()


def _is_card(opaque: Flags, colours: Floats) -> bool:
    """Whether the opaque part is only a sheet of light paper with a drawing on it."""
    box = np.ix_(opaque.any(axis=1), opaque.any(axis=0))
    if opaque[box].mean() < 0.95:
        return False
    darkest = colours[box].min(axis=2)
    return bool(np.median(_border(darkest)) > 200 and darkest.min() < 255 - 2 * _ALWAYS_INK)


def _off_paper(colours: Floats, opaque: Flags) -> Flags:
    grey = colours @ np.array([0.3, 0.59, 0.11], np.float32)
    if np.ptp(colours.reshape(-1, 3), axis=0).max() < _LEAST_CONTRAST:
        return opaque & (grey < 200)
    light = grey >= (grey.min() + grey.max()) / 2
    samples = _border(colours)[_border(light)] if _border(light).any() else colours[light]
    distance = np.abs(colours - np.median(samples, axis=0).astype(np.int16)).max(axis=2)
    return np.asarray(distance > min(distance.max() / 2, _ALWAYS_INK))


def _border(pixels: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]))
