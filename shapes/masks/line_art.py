"""Line art, such as a colouring page, and the area inside its lines."""

import numpy as np

from mazesmith.core.arrays import Flags

_GAP = 0.012  # of its size: a line that is broken for less still encloses
_MOST_INK, _THICKEST = 0.5, 0.09  # of what it encloses, and of its size


def filled(ink: Flags) -> Flags:
    """The ink, and all that it encloses."""
    from scipy import ndimage

    reach = max(1, round(_GAP * max(ink.shape) / 2))
    grown = ndimage.maximum_filter(np.pad(ink, reach + 1), 2 * reach + 1)
    blank = ndimage.label(~grown)[0]
    outside = ndimage.maximum_filter(blank == blank[0, 0], 2 * reach + 1)
    whole = ~outside[reach + 1 : -reach - 1, reach + 1 : -reach - 1]
    # Only what was enclosed is added, so that notches in the outline stay sharp.
    added, count = ndimage.label(whole & ~ink)
    is_inner = np.bincount(added[ndimage.minimum_filter(whole, 2 * reach + 3)], None, count + 1) > 0
    is_inner[0] = False
    return np.asarray(ink | is_inner[added])


def is_line_art(ink: Flags) -> bool:
    perimeter = sum(np.count_nonzero(np.diff(np.pad(ink, 1), axis=axis)) for axis in (0, 1))
    is_thin = 2 * ink.sum() / perimeter < _THICKEST * max(ink.shape)
    return bool(is_thin and ink.mean() < _MOST_INK and ink.sum() < _MOST_INK * filled(ink).sum())
