"""Finding a sheet of paper that lies on something darker."""

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage.filters import threshold_otsu
from skimage.morphology import convex_hull_image

from mazesmith.core.pictures.filters import Pieces, depth

_SIDE, _EDGE = 400, 5  # pixels


def page_in(picture: Image.Image) -> Image.Image | None:
    """A mask of it, a little inside its edge. None unless it has a blank margin."""
    small = picture.convert("L")
    small.thumbnail((_SIDE, _SIDE))
    grey = np.asarray(small, np.float32)
    paper = ndimage.grey_closing(grey, 9)
    if min(grey.shape) < _SIDE / 3 or np.ptp(paper) < 40:
        return None
    bright = Pieces(paper > min(threshold_otsu(paper), 0.55 * np.percentile(paper, 95)))
    inset = depth(convex_hull_image(bright.labels == bright.sizes.argmax()))
    if not 0.1 < np.mean(inset > 0) < 0.99:
        return None
    margin = (inset > _EDGE) & (inset < 2 * _EDGE)
    is_blank = bright.area & (grey > 0.85 * paper)
    return (
        Image.fromarray(inset > _EDGE) if margin.any() and is_blank[margin].mean() > 0.9 else None
    )
