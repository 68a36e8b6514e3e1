"""Line art, such as a colouring page, and the area inside its lines."""

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.shapes.masks.ink import stroke_width

# Shares of the picture's longest side.
_WIDEST_GAP = 0.012  # a line that is broken for less still encloses
_THICKEST_LINE = 0.09  # thicker strokes are a shape in themselves, as a letter's are

_MOST_INK = 0.5  # of the area that line art covers once it is filled


def filled(ink: Flags) -> Flags:
    """Return the ink, and all that it encloses."""
    from mazesmith.core.pictures.filters import Pieces, grown

    # A morphological closing shuts the gaps, with the outside found between its two steps.
    reach = max(1, round(_WIDEST_GAP * max(ink.shape) / 2))
    margin = reach + 1
    blanks = Pieces(~grown(np.pad(ink, margin), reach), by_corners=False).labels
    outside = grown(blanks == blanks[0, 0], reach)[margin:-margin, margin:-margin]

    # The closing also fills notches in the outline. Those lie all near the outside, and stay blank.
    added = Pieces(~outside & ~ink, by_corners=False)
    is_enclosed = added.counts(~grown(outside, margin)) > 0
    return np.asarray(ink | added.only(is_enclosed))


def is_line_art(ink: Flags) -> bool:
    """Return whether the ink is thin lines round an area that is mostly blank."""
    is_thin = stroke_width(ink) < _THICKEST_LINE * max(ink.shape)
    # The second test follows from the third, but saves filling.
    return bool(is_thin and ink.mean() < _MOST_INK and ink.sum() < _MOST_INK * filled(ink).sum())
