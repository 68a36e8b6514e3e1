"""Step 1: finding a sheet of paper that lies on something darker.

A morphological closing wipes out the ink, and Otsu's threshold parts paper from table. The sheet is
the convex hull of the largest bright piece.
"""

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage.filters import threshold_otsu
from skimage.morphology import convex_hull_image

from mazesmith.core.pictures.filters import Pieces, depth

# Pixels along the thumbnail that is searched. The lengths below are in its pixels.
_SIDE = 400
# Pixels. Lines that are thinner than this are ink on the paper.
_WIDEST_INK = 9
# Pixels that are cut from the sheet's edge, where it blurs into the table.
_EDGE = 5
# Grey levels. With less between the brightest and the darkest ground, there is no table.
_LEAST_CONTRAST = 40
# The percentile of brightness that stands for well-lit paper, below any glare.
_LIT_PERCENTILE = 95
# Of well-lit paper's brightness. Anything brighter is paper in shade, whatever Otsu's method says.
_SHADED_PAPER = 0.55
# Of the picture. A smaller bright piece is no page, and a larger one needs no mask.
_SMALLEST_PAGE = 0.1
_LARGEST_PAGE = 0.99
# Of the paper's brightness. It separates blank paper from ink.
_BLANK = 0.85
# Of the margin. So much must be blank, or the bright piece may be the floor of the maze itself.
_BLANK_MARGIN = 0.9


def find_page(picture: Image.Image) -> Image.Image | None:
    """Return a small mask of the sheet, or None if there is no sheet with a blank margin."""
    thumbnail = picture.convert("L")
    thumbnail.thumbnail((_SIDE, _SIDE))
    grey = np.asarray(thumbnail, np.float32)
    paper = ndimage.grey_closing(grey, _WIDEST_INK)
    if min(grey.shape) < _SIDE / 3 or np.ptp(paper) < _LEAST_CONTRAST:
        return None

    threshold = min(threshold_otsu(paper), _SHADED_PAPER * np.percentile(paper, _LIT_PERCENTILE))
    bright = Pieces(paper > threshold)
    sheet = convex_hull_image(bright.labels == bright.sizes.argmax())
    inset = depth(sheet)
    if not _SMALLEST_PAGE < np.mean(inset > 0) < _LARGEST_PAGE:
        return None

    margin = (inset > _EDGE) & (inset < 2 * _EDGE)
    is_blank = bright.area & (grey > _BLANK * paper)
    if margin.any() and is_blank[margin].mean() > _BLANK_MARGIN:
        return Image.fromarray(inset > _EDGE)
    return None
