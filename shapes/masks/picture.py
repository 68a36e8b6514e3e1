"""Finding the ink in a picture or an SVG: dark on light, or opaque on transparent."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.messages import Message
from mazesmith.core.pictures.bitmaps import on_white

_LONGEST_SIDE = 2400
_LEAST_CONTRAST = 24  # of 255: below this a picture is one flat tone
_ALWAYS_INK = 80  # this far from the paper's colour is ink, even beside darker ink


def picture_ink(
    picture: Image, invert: bool, palest: int = _ALWAYS_INK
) -> tuple[Flags, tuple[str, ...]]:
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
    ink = _differs_from_paper(colours, opaque, palest)
    if not invert and border_pixels(ink).all() and not ink.all():
        advice = "If the shape is the light part, add --invert."
        return ink, (Message(f"The picture is dark all round its edge. {advice}"),)
    return ink, ()


def _is_card(opaque: Flags, colours: Floats) -> bool:
    """Whether the opaque part is only a sheet of light paper with a drawing on it."""
    box = np.ix_(opaque.any(axis=1), opaque.any(axis=0))
    if opaque[box].mean() < 0.95:
        return False
    darkest = colours[box].min(axis=2)
    return bool(np.median(border_pixels(darkest)) > 200 and darkest.min() < 255 - 2 * _ALWAYS_INK)


def _differs_from_paper(colours: Floats, opaque: Flags, palest: int) -> Flags:
    grey = colours @ np.array([0.3, 0.59, 0.11], np.float32)
    if np.ptp(colours.reshape(-1, 3), axis=0).max() < _LEAST_CONTRAST:
        return opaque & (grey < 200)
    light = grey >= (grey.min() + grey.max()) / 2
    samples = (
        border_pixels(colours)[border_pixels(light)]
        if border_pixels(light).any()
        else colours[light]
    )
    distance = np.abs(colours - np.median(samples, axis=0).astype(np.int16)).max(axis=2)
    return np.asarray(distance > min(distance.max() / 2, palest))


def border_pixels(pixels: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]))


def svg_ink(text: str, name: str, invert: bool) -> tuple[Flags, tuple[str, ...]]:
    from mazesmith.core.pictures.svg import page_size, parsed, view, whole_page

    root, notes = parsed(text, name)
    page = page_size(root)
    pixels, more_notes = picture_ink(whole_page(root, name), invert)
    if page is not None and pixels.any() and not invert:
        # A small drawing on a big page is drawn again, close up.
        inked = [np.flatnonzero(pixels.any(axis=axis))[[0, -1]] for axis in (0, 1)]
        low, high = (np.array(inked).T + np.array([[-2], [3]])) * page / pixels.shape[::-1]
        if (high - low).max() < page.max() / 2:
            low, high = np.maximum(low, 0), np.minimum(high, page)
            pixels, more_notes = picture_ink(view(root, low, high - low, name), invert)
    return pixels, notes + more_notes
