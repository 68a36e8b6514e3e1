"""Tracing pixels as polygons."""

import numpy as np
import shapely
from scipy import ndimage

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.pictures.artwork import Patch, lightness
from mazesmith.core.pictures.filters import grown
from mazesmith.shapes.artwork.flattening import Flat
from mazesmith.shapes.masks.ink import ink_box

# In pixels.
_UNDERLAP = 2  # by which a patch reaches under later ones
_BLUR = 1.1  # the standard deviation that smooths the steps out of an outline
_PADDING = 5  # more than the blur reaches, so that every outline is closed
_SIMPLIFYING = 0.25  # by which an outline may move, to save points
_OUTLINE_LEVEL = 0.47  # of the blurred ink: a little under a half, which spares thin lines
_FEWEST_POINTS = 10  # in an outline. One with fewer is round a speck.


def patches_of(flat: Flat) -> tuple[Patch, ...]:
    """Trace each colour as a patch, in the order of painting: from light to dark.

    Each reaches a little under the later ones, so that no crack shows.
    """
    darkest_first = np.argsort([lightness(colour) for colour in flat.colours], kind="stable")
    patches = []
    is_darker = np.zeros(flat.labels.shape, np.bool_)
    for number in darkest_first:
        own = flat.labels == number
        area = traced(own | (is_darker & grown(own, _UNDERLAP)))
        if not area.is_empty:
            patches.append(Patch(flat.colours[number], area))
        is_darker |= own
    return tuple(reversed(patches))


def traced(pixels: Flags, shift: Floats | float = 0.0) -> shapely.Geometry:
    """Trace the pixels as polygons by marching squares, smoothed by about a pixel."""
    from skimage.measure import find_contours

    if not pixels.any():
        return shapely.Polygon()
    left, top, right, bottom = ink_box(pixels)
    padded = np.pad(pixels[top:bottom, left:right], _PADDING)
    blurred = ndimage.gaussian_filter(padded.astype(np.float32), _BLUR)
    # A contour is in rows and columns, with whole numbers at the middles of pixels.
    origin = np.array([left, top]) - _PADDING + 0.5 + shift
    outlines = [
        shapely.LineString(contour[:, ::-1] + origin)
        for contour in find_contours(blurred, _OUTLINE_LEVEL)
        if len(contour) >= _FEWEST_POINTS
    ]
    if not outlines:
        return shapely.Polygon()
    return shapely.build_area(shapely.multilinestrings(outlines)).simplify(_SIMPLIFYING)
