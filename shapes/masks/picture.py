"""Finding the ink in a picture or an SVG: dark on light, or opaque on transparent."""

import math
from typing import TYPE_CHECKING

import numpy as np
from PIL.Image import Image

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.messages import Message
from mazesmith.core.pictures.bitmaps import border_pixels, on_white
from mazesmith.core.pictures.lighting import evenly_lit
from mazesmith.core.pictures.photographs import photograph_notes
from mazesmith.shapes.masks.ink import ink_box

if TYPE_CHECKING:
    from mazesmith.core.pictures.svg.document import Svg

_LONGEST_SIDE = 2400  # pixels. A larger picture is reduced, as cells can't show its detail.

# Of 255.
_LEAST_CONTRAST = 24  # below this a picture is one flat tone
_ALWAYS_INK = 80  # this far from the paper's colour is ink, even beside darker ink
_LIGHT = 200  # a tone that is lighter can be paper
_DARK = 95  # a card has a drawing if some of it is darker

_LUMA = np.array([0.3, 0.59, 0.11], np.float32)  # how light red, green and blue look
_RECTANGULAR = 0.95  # the share of its box that a card fills, which allows for rounded corners
_CLOSE_UP_MARGIN = 2  # pixels about a small drawing, for faint edges that did not count as ink


def picture_ink(
    picture: Image, invert: bool, palest: int = _ALWAYS_INK
) -> tuple[Flags, tuple[str, ...]]:
    """Return the ink of an RGBA picture, before any inverting, and notes for the user.

    What differs from the paper by more than `palest`, of 255, is always ink.
    """
    picture = _reduced(picture)
    alpha = np.asarray(picture.getchannel("A"))
    colours = np.asarray(on_white(picture))
    opaque = alpha > alpha.max() // 2
    if not opaque.any():
        return opaque, ()
    is_cut_out = not opaque.all() and not _is_card(opaque, colours)
    if is_cut_out:
        return opaque, ()
    ink = _differs_from_paper(colours, opaque, palest)
    if not invert and border_pixels(ink).all() and not ink.all():
        advice = "If the shape is the light part, add --invert."
        return ink, (Message(f"The picture is dark all round its edge. {advice}"),)
    return ink, ()


def _is_card(opaque: Flags, colours: Floats) -> bool:
    """Return whether the opaque part is only a sheet of light paper with a drawing on it."""
    box = np.ix_(opaque.any(axis=1), opaque.any(axis=0))
    if opaque[box].mean() < _RECTANGULAR:
        return False
    darkest_channel = colours[box].min(axis=2)
    has_light_border = np.median(border_pixels(darkest_channel)) > _LIGHT
    return bool(has_light_border and darkest_channel.min() < _DARK)


def _differs_from_paper(colours: Floats, opaque: Flags, palest: int) -> Flags:
    """Find the pixels whose colour is far from the paper's."""
    grey = colours @ _LUMA
    if np.ptp(colours.reshape(-1, 3), axis=0).max() < _LEAST_CONTRAST:
        return opaque & (grey < _LIGHT)
    # The paper is the light part of the border, or of the whole if the border is dark.
    is_light = grey >= (grey.min() + grey.max()) / 2
    samples = border_pixels(colours)[border_pixels(is_light)]
    if not len(samples):
        samples = colours[is_light]
    paper = np.median(samples, axis=0).astype(np.int16)
    distance = np.abs(colours - paper).max(axis=2)
    return np.asarray(distance > min(distance.max() / 2, palest))


def mask_ink(picture: "Image | Svg", invert: bool) -> tuple[Flags, tuple[str, ...]]:
    """Return the ink of a photograph, a picture or an SVG, and notes, as `picture_ink` does."""
    if isinstance(picture, Image):
        picture = evenly_lit(_reduced(picture), may_crop=not invert)
        pixels, notes = picture_ink(picture, invert)
        return pixels, photograph_notes(picture, "The mask") or notes
    whole = picture.whole()
    pixels, notes = picture_ink(whole, invert)
    if picture.box is not None and pixels.any() and not invert:
        # A small drawing on a big page is drawn again, close up.
        box = picture.box_of(ink_box(pixels), whole.size, _CLOSE_UP_MARGIN)
        if np.ptp(box, axis=0).max() < np.ptp(picture.box, axis=0).max() / 2:
            return picture_ink(picture.view(box), invert)
    return pixels, notes


def _reduced(picture: Image) -> Image:
    return picture.reduce(math.ceil(max(picture.size) / _LONGEST_SIDE))
