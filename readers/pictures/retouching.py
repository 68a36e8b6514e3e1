"""Other ways to see a picture, with dark walls, for when it can't be read as it is."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps
from scipy import ndimage

_SAMPLED = 1000  # pixels along a side, which are enough to measure a picture by


def is_ruled(picture: Image.Image) -> bool:
    """Whether evenly spaced lines run off both sides of it, as on a page of an exercise book."""
    grey = np.asarray(picture.convert("L"))
    width = max(2, min(grey.shape) // 80)

    def has_rules(strip: NDArray[Any]) -> bool:
        profile = strip.mean(axis=1)
        is_line = profile < 0.94 * ndimage.grey_closing(profile, max(3, len(profile) // 60))
        steps = np.diff(np.flatnonzero(is_line[1:] & ~is_line[:-1]))
        return len(steps) > 8 and bool(np.mean(np.abs(steps / np.median(steps) - 1) < 0.2) > 0.8)

    return any(has_rules(it[:, :width]) and has_rules(it[:, -width:]) for it in (grey, grey.T))


def all_alike(picture: Image.Image) -> Image.Image:
    """With lines of every colour dark; and black however pale, if the paper is flat."""
    darkest = np.asarray(picture).min(axis=2)
    paper = float(np.percentile(_sample(darkest), 75))
    is_flat = np.mean(np.abs(_sample(darkest) - paper) < 3) > 0.6
    return _shown(255 - 5 * (paper - darkest) if is_flat else darkest)


def without_hairlines(picture: Image.Image) -> Image.Image | None:
    """For blocks with lines between them. None unless much of it is dark."""
    small = (
        ImageOps.contain(picture, (_SAMPLED, _SAMPLED)) if max(picture.size) > _SAMPLED else picture
    )
    if not 0.2 < np.mean(np.asarray(small.convert("L")) < 110) < 0.8:
        return None
    evened = small.filter(ImageFilter.MedianFilter(max(5, min(small.size) // 90) | 1))
    return evened.resize(picture.size, Image.Resampling.BILINEAR)


def without_pale_lines(picture: Image.Image) -> Image.Image:
    """Broad areas of colour, such as marks, stay as they are."""
    colours = np.asarray(picture)
    darkest, lightest = colours.min(axis=2), colours.max(axis=2)
    coarse = ndimage.grey_closing(np.asarray(Image.fromarray(lightest).reduce(8)), 15)
    paper = np.asarray(Image.fromarray(coarse).resize(picture.size, Image.Resampling.BILINEAR))
    shares = colours.mean(axis=2, dtype=np.float32) / np.maximum(paper, 0.5 * paper.max() + 1)
    strengths = (1 - shares) / max(1 - float(np.percentile(_sample(shares), 0.4)), 0.05)
    is_mark = ndimage.grey_opening(lightest - darkest, max(5, min(picture.size) // 100)) > 90
    # Where coloured walls meet they are broad too, so a mark must have another colour than theirs.
    if len(pens := colours[(strengths > 0.7) & ~is_mark]):
        apart = colours[is_mark] - np.median(pens, axis=0)
        is_mark[is_mark] = np.ptp(apart, axis=1) > 60
    plain = np.asarray(_shown(255 * (0.8 - strengths) / 0.2))
    return Image.fromarray(np.where(is_mark[..., None], colours, plain))


def _sample(field: NDArray[Any]) -> NDArray[Any]:
    return field[:: 1 + len(field) // _SAMPLED, :: 1 + field.shape[1] // _SAMPLED]


def _shown(grey: NDArray[Any]) -> Image.Image:
    return Image.fromarray(grey.clip(0, 255).astype(np.uint8)).convert("RGB")
