"""Before step 1: retouching a picture with dark walls, for when it can't be read as it is.

Each retouch is a plain filter: a stretch of contrast, a median filter, or a soft threshold.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps
from scipy import ndimage

from mazesmith.core.arrays import Flags
from mazesmith.core.pictures.filters import grey_picture, subsampled

_SAMPLE_SIDE = 1000  # pixels, which are enough to measure a picture by
_LEAST_WINDOW = 5  # pixels: a smaller filter would leave a hairline standing

# Finding ruled paper.
_STRIPS = 80  # to the shorter side: the outermost ones are taken to be clear of the maze
_RULE_WINDOWS = 60  # to a strip's length: a rule is thinner than one
_RULE_BRIGHTNESS = 0.94  # of the paper's: even a pale rule is darker
_FEWEST_SPACES = 9  # between rules: fewer may be evenly spaced by chance
_SPACING_SLACK = 0.2  # of the median space, which allows for a camera's slant
_EVEN_SHARE = 0.8  # of the spaces: a few may be spoilt by a missed rule or a hole

# Darkening all lines.
_PAPER_PERCENTILE = 75  # of brightness: most of a line drawing is paper
_FLAT_SLACK = 3  # grey levels: what is this near to the paper is the same colour
_FLAT_SHARE = 0.6  # of the picture: with more of one colour, there is no shade to be made black
_CONTRAST_GAIN = 5  # makes black of a line that is a fifth of the way there

# Removing hairlines.
_DARK = 110  # grey level: separates blocks of wall from floor
_BLOCKS_SHARE = (0.2, 0.8)  # of the picture that is dark: with less or more, it is not blocks
_MEDIAN_WINDOWS = 90  # to the shorter side: one is wider than a hairline, and narrower than a block

# Removing pale lines.
_PAPER_STEP = 8  # pixels to one of the coarse grid on which the paper is estimated
_PAPER_WINDOW = 15  # of those: ink that is narrower is closed over
_DEEPEST_SHADOW = 0.5  # of the brightest paper: anything darker is ink, however broad
_PEN_PERCENTILE = 0.4  # of brightness: so low that it lies in the pen's lines, even if they are few
_LEAST_PEN = 0.05  # absorption: keeps the grain of a blank page from being taken for the pen
_PALE = 0.8  # darkness: what is darker becomes black
_PALE_RAMP = 0.2  # darkness: below that, lines fade to white over this range
_PEN = 0.7  # darkness: the pen's colour is taken from what is darker
_MARK_WINDOWS = 100  # to the shorter side: a mark is broader than one, and a rule is not
_MARK_CHROMA = 90  # grey levels between a pixel's channels: separates marks from tinted paper
_MARK_OFF_PEN = 60  # grey levels, likewise, after the pen's colour is taken away


def is_ruled(picture: Image.Image) -> bool:
    """Tell whether evenly spaced lines run off two opposite sides, as in an exercise book."""
    grey = np.asarray(picture.convert("L"))
    width = max(2, min(grey.shape) // _STRIPS)
    return any(
        _has_rules(turned[:, :width]) and _has_rules(turned[:, -width:])
        for turned in (grey, grey.T)
    )


def _has_rules(strip: NDArray[Any]) -> bool:
    """Tell whether evenly spaced lines cross an upright strip of grey levels."""
    profile = strip.mean(axis=1)
    paper = ndimage.grey_closing(profile, max(3, len(profile) // _RULE_WINDOWS))
    is_rule = profile < _RULE_BRIGHTNESS * paper
    spaces = np.diff(np.flatnonzero(is_rule[1:] & ~is_rule[:-1]))
    if len(spaces) < _FEWEST_SPACES:
        return False
    is_even = np.abs(spaces / np.median(spaces) - 1) < _SPACING_SLACK
    return bool(is_even.mean() > _EVEN_SHARE)


def darken_all_lines(picture: Image.Image) -> Image.Image:
    """Make lines of every colour dark. If the paper is flat, make even pale ones black."""
    darkest = np.asarray(picture).min(axis=2)
    sample = subsampled(darkest, _SAMPLE_SIDE)
    paper = float(np.percentile(sample, _PAPER_PERCENTILE))
    is_flat = np.mean(np.abs(sample - paper) < _FLAT_SLACK) > _FLAT_SHARE
    if is_flat:
        return grey_picture(255 - _CONTRAST_GAIN * (paper - darkest))
    return grey_picture(darkest)


def remove_hairlines(picture: Image.Image) -> Image.Image | None:
    """Remove the lines between blocks. Return None if the picture does not look like blocks."""
    small = picture
    if max(picture.size) > _SAMPLE_SIDE:
        small = ImageOps.contain(picture, (_SAMPLE_SIDE, _SAMPLE_SIDE))
    least, most = _BLOCKS_SHARE
    if not least < np.mean(np.asarray(small.convert("L")) < _DARK) < most:
        return None
    window = max(_LEAST_WINDOW, min(small.size) // _MEDIAN_WINDOWS) | 1  # it must be odd
    filtered = small.filter(ImageFilter.MedianFilter(window))
    return filtered.resize(picture.size, Image.Resampling.BILINEAR)


def remove_pale_lines(picture: Image.Image) -> Image.Image:
    """Keep only the darkest pen's lines, in black on white, and the marks in their own colours."""
    colours = np.asarray(picture)
    coarse = np.asarray(Image.fromarray(colours.max(axis=2)).reduce(_PAPER_STEP))
    coarse_paper = Image.fromarray(ndimage.grey_closing(coarse, _PAPER_WINDOW))
    paper = np.asarray(coarse_paper.resize(picture.size, Image.Resampling.BILINEAR))
    paper = np.maximum(paper, _DEEPEST_SHADOW * paper.max() + 1)
    brightness = colours.mean(axis=2, dtype=np.float32) / paper
    pen_brightness = float(np.percentile(subsampled(brightness, _SAMPLE_SIDE), _PEN_PERCENTILE))
    darkness = (1 - brightness) / max(1 - pen_brightness, _LEAST_PEN)
    plain = np.asarray(grey_picture(255 * (_PALE - darkness) / _PALE_RAMP))
    is_mark = _broad_colours(colours, is_pen=darkness > _PEN)
    return Image.fromarray(np.where(is_mark[..., None], colours, plain))


def _broad_colours(colours: NDArray[Any], is_pen: Flags) -> Flags:
    """Find the marks in (rows, columns, 3) colours, by a morphological opening of their chroma."""
    window = max(_LEAST_WINDOW, min(is_pen.shape) // _MARK_WINDOWS)
    is_mark: Flags = ndimage.grey_opening(np.ptp(colours, axis=2), window) > _MARK_CHROMA
    # Where coloured walls meet they are broad too, so a mark must have another colour than theirs.
    pen_colours = colours[is_pen & ~is_mark]
    if len(pen_colours):
        off_pen = colours[is_mark] - np.median(pen_colours, axis=0)
        is_mark[is_mark] = np.ptp(off_pen, axis=1) > _MARK_OFF_PEN
    return is_mark
