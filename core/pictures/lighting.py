"""Evening out the light in a photograph of a drawing or a shape on paper.

A maze's reader finds the paper between thin walls. A shape may be solid, so here the paper is
followed round it instead: light changes slowly, and ink begins at an edge.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.pictures.bitmaps import border_pixels

_SIDE = 240  # pixels, at which the paper is found
_COARSE = 5  # times fewer, at which its colour is carried under the ink
_EVEN = 6  # of 255: paper whose tones lie within this is evenly lit
_LIGHT = 0.6  # of the lightest tone
_EDGE = 0.09  # the change in log lightness over three pixels, at which ink begins
_DARK_NOISE = 12  # of 255. It is added before the logarithm, so that noise in the dark is no edge.
_LEAST_PAPER = 0.02  # of the picture
_PALEST_SHADOW = 0.8  # an area this near to the paper about it is paper too
_WHOLE_SHEET = 0.95  # the share of its convex hull that a sheet fills


def evenly_lit(picture: Image.Image, may_crop: bool = True) -> Image.Image:
    """Make the paper white in an RGBA photograph. Any other picture is returned as it is.

    With `may_crop`, a table that lies round the sheet is made white too.
    """
    if np.min(picture.getchannel("A").getextrema()) < 255 or min(picture.size) < _SIDE / 4:
        return picture
    small = picture.convert("RGB").reduce(max(1, round(max(picture.size) / _SIDE)))
    colours = np.asarray(small, np.float32)
    grey = colours.mean(axis=2)
    rim = border_pixels(grey)
    is_light_rim = rim > _LIGHT * grey.max()
    if min(grey.shape) < 2 * _COARSE or (is_light_rim.mean() > 0.5 and _is_even(rim[is_light_rim])):
        return picture

    found = _paper_of(grey, colours)
    if found is None:
        return picture
    is_paper, sheet = found
    if sheet is not None and not may_crop:
        return picture
    light = _scaled(_light_on(colours, is_paper), picture.size)
    even = np.asarray(picture.convert("RGB"), np.float32) * 255 / np.maximum(light, 1)
    if sheet is not None:
        even[~np.asarray(Image.fromarray(sheet).resize(picture.size))] = 255
    return Image.fromarray(even.clip(0, 255).astype(np.uint8)).convert("RGBA")


def _is_even(tones: Floats) -> bool:
    low, high = np.percentile(tones, (10, 90))
    return bool(high - low < _EVEN)


def _paper_of(grey: Floats, colours: Floats) -> tuple[Flags, Flags | None] | None:
    """Find unevenly lit paper, and the sheet if it lies on something darker."""
    from scipy import ndimage
    from skimage.morphology import convex_hull_image

    from mazesmith.core.pictures.filters import Pieces

    steps = ndimage.morphological_gradient(np.log(colours + _DARK_NOISE), (3, 3, 1)).max(axis=2)
    areas = Pieces(steps < _EDGE, by_corners=False)
    is_large = areas.sizes > _LEAST_PAPER * grey.size
    if not is_large.any():
        return None
    tones = np.bincount(areas.labels.ravel(), grey.ravel()) / np.maximum(areas.sizes, 1)
    is_light = is_large & (tones > _LIGHT * tones[is_large].max())
    on_rim = np.bincount(border_pixels(areas.labels), minlength=areas.count + 1) * is_light
    # The paper is the light area on the rim, or else the widest one, as it lies round the rest.
    is_paper = areas.labels == (on_rim if on_rim.any() else areas.spans * is_light).argmax()
    if _is_even(grey[is_paper]):
        return None

    sheet = None
    enclosed = ndimage.binary_fill_holes(is_paper)
    hull = convex_hull_image(is_paper)
    has_drawing = (enclosed & ~is_paper).mean() > _LEAST_PAPER / 2
    if has_drawing and not hull.all() and enclosed.sum() > _WHOLE_SHEET * hull.sum():
        sheet = ndimage.binary_erosion(enclosed, border_value=True)
    elif not on_rim.any():
        return None

    # Lines part the paper inside a drawing from the paper round it.
    light = _scaled(_light_on(colours, is_paper), grey.shape[::-1])
    is_pale = np.asarray((colours > _PALEST_SHADOW * light).all(axis=2))
    is_more_paper = is_large & (areas.counts(is_pale) > areas.sizes / 2)
    return is_paper | (areas.only(is_more_paper) & _is_neutral(colours, light)), sheet


def _is_neutral(colours: Floats, light: NDArray[np.uint8]) -> Flags:
    """Find the pixels that have the hue of the paper, so that a pale colour is not bleached."""
    return np.asarray(np.ptp(colours / np.maximum(light, 1), axis=2) < _EDGE / 2)


def _light_on(colours: Floats, is_paper: Flags) -> Floats:
    """Return the colour that the paper has, or would have under the ink."""
    from skimage.restoration import inpaint_biharmonic
    from skimage.transform import downscale_local_mean

    shares = downscale_local_mean(is_paper.astype(np.float32), _COARSE)
    sums = downscale_local_mean(colours * is_paper[..., None], (_COARSE, _COARSE, 1))
    known = sums / np.maximum(shares, 1e-6)[..., None]
    coarse = inpaint_biharmonic(known, shares == 0, channel_axis=2)
    rows, columns = is_paper.shape
    carried = _scaled(coarse, (_COARSE * coarse.shape[1], _COARSE * coarse.shape[0]))
    return np.where(is_paper[..., None], colours, carried[:rows, :columns])


def _scaled(colours: Floats, size: tuple[int, ...]) -> NDArray[np.uint8]:
    picture = Image.fromarray(colours.clip(0, 255).astype(np.uint8))
    return np.asarray(picture.resize((size[0], size[1]), Image.Resampling.BILINEAR))
