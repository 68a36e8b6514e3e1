"""Keeping a picture as it is, for the page: without its paper, and pale under the maze."""

import io

import numpy as np
from PIL import Image, ImageFilter

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.pictures.artwork import Painting
from mazesmith.core.pictures.bitmaps import border_pixels, on_white

_FAINTEST = 8  # of 255 from the paper's colour. Less is the noise of a scan or a JPEG.
_MOST_BYTES = 6_000_000  # in base 64 it must fit in an SVG's attribute
_SMALLER = 0.75  # each time that it doesn't


def painting_of(picture: Image.Image, silhouette: Flags, tints: Floats) -> Painting:
    """Prepare an RGBA picture. The arrays cover it at the scale that the result is placed in.

    `tints` is the share of its darkness that each pixel keeps.
    """

    def enlarged(levels: np.ndarray) -> Image.Image:
        mask = Image.fromarray((255 * levels).astype(np.uint8))
        return mask.resize(picture.size, Image.Resampling.BILINEAR)

    flat = on_white(picture)
    within = enlarged(silhouette).point(lambda level: 255 * (level == 255))
    is_opaque = np.median(border_pixels(np.asarray(picture.getchannel("A")))) == 255
    result = _without_paper(flat) if is_opaque else picture.copy()
    result.paste(flat, mask=within.filter(ImageFilter.MinFilter(3)))
    result.paste("white", mask=enlarged(1 - tints))

    box = result.getbbox() or (0, 0, *picture.size)
    result = result.crop(box)
    result.info.clear()
    while len(png := _png(result)) > _MOST_BYTES:
        result = result.resize([round(_SMALLER * side) for side in result.size])
    return Painting(png, np.reshape(box, (2, 2)) * silhouette.shape[::-1] / picture.size)


def _without_paper(picture: Image.Image) -> Image.Image:
    """Make the paper clear, and what is on it as clear as it can be and look the same on white."""
    colours = np.asarray(picture)
    rim = border_pixels(colours)
    lightness = rim.sum(axis=1)
    paper = np.median(rim[lightness >= np.percentile(lightness, 50)], axis=0).astype(np.float32)
    is_marked = (colours < paper - _FAINTEST).any(axis=2)
    absorbed = (1 - colours[is_marked] / np.maximum(paper, 1)).clip(0)
    opacity = absorbed.max(axis=1, keepdims=True)
    result = np.full((*is_marked.shape, 4), (255, 255, 255, 0), np.uint8)
    result[is_marked] = np.rint(255 * np.hstack((1 - absorbed / opacity, opacity)))
    return Image.fromarray(result)


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=4)
    return file.getvalue()
