"""The ink of an SVG mask."""

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.core.files.svg import page_size, parsed, view, whole_page
from mazesmith.shapes.masks.picture import picture_ink


def svg_ink(text: str, name: str, invert: bool) -> tuple[Flags, tuple[str, ...]]:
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
