"""Step 2: lifting dots, stars, rings and letters out of the ink, so that they bar no passage.

The ink is thresholded at several levels of darkness, since a mark that is blurred into a wall still
stands apart from it in its darkest part. Each connected component is then judged by its shape.
"""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.pictures.filters import Pieces, grown, sealed, thickness
from mazesmith.readers.pictures.scanning.scan import Scan

_THRESHOLDS = (0.0, 0.55, 0.75, 0.9)  # darkness: from all the ink to only its cores
_FRINGE = 2  # pixels round a mark, in which paler ink is only its blur
_DARK = 0.7  # darkness: separates firm ink from a smudge
_DARK_SHARE = 0.3  # of a piece: a mark has more firm ink than this
_RING_FILLED = 1.4  # of its own area: a ring has more when it is filled
_SMALLEST = 0.2  # passages, in length and in breadth: anything smaller is dirt
_LARGEST = 7  # passages: a mark may fill a room, but is no larger
_LARGEST_SHARE = 0.35  # of the longest piece: anything larger may be the maze itself
_LONGEST = 1.5  # breadths: anything longer is a stroke
_SMALL_LENGTH = 0.9  # passages: a loose piece that is shorter is no side of a cell
_SMALL_BREADTH = 1.6  # walls: a loose piece that is broader is no post
_ROUND = 0.72  # of its length: a dot or a ring, once filled, holds a disc this wide
_UNHOLED = 0.9  # of its thickness when filled: a star has this without being filled
_STAR_COVER = 0.28  # of its box: a star covers more, and a corner of wall less
_FAT_WALLS = 1.8  # walls: a mark is thicker, and a crossing of walls is not
_FAT_SLACK = 0.5  # pixels that are added to that, for rounding


class Mark(NamedTuple):
    """A mark in the maze, or an arrow beside it."""

    at: Floats  # its centroid
    points: Ints  # (n, 2): its pixels
    colour: Floats | None = None  # red, green and blue from 0 to 1; None if it has the walls' own

    @classmethod
    def of(cls, points: Ints, colour: Floats | None = None) -> "Mark":
        return cls(points.mean(axis=0), points, colour)


def lift_marks(scan: Scan, ink: Flags) -> tuple[Flags, list[Mark]]:
    """Return the ink without the marks that are in the walls' own colour, and those marks."""
    marks = []
    largest = min(_LARGEST * scan.passage, _LARGEST_SHARE * Pieces(ink).spans.max())
    for threshold in _THRESHOLDS:
        pieces = Pieces(ink & (scan.darkness > threshold))
        is_mark = (pieces.spans > _SMALLEST * scan.passage) & (pieces.spans < largest)
        is_firm = pieces.counts(scan.darkness > _DARK) > _DARK_SHARE * pieces.sizes
        if threshold:  # a thin ring is blurred paler than the dot within it
            for piece in np.flatnonzero(is_mark & ~is_firm).tolist():
                is_firm[piece] = _is_ring(pieces.cut_out(piece))
        is_mark &= is_firm
        for piece in np.flatnonzero(is_mark).tolist():
            if _is_mark_shaped(scan, pieces, piece, is_loose=threshold == 0):
                marks.append(Mark.of(pieces.points(piece)))
            else:
                is_mark[piece] = False
        lifted = pieces.only(is_mark)
        fringe = grown(lifted, _FRINGE) & (scan.darkness <= threshold)
        ink = ink & ~lifted & ~fringe
    return sealed(ink), marks


def _is_ring(shape: Flags) -> bool:
    return bool(ndimage.binary_fill_holes(shape).sum() > _RING_FILLED * shape.sum())


def _is_mark_shaped(scan: Scan, pieces: Pieces, piece: int, is_loose: bool) -> bool:
    """Tell a mark from a short wall. `is_loose` says that the piece touches no other ink."""
    length, breadth = pieces.extents(piece)
    is_squat = length < _LONGEST * breadth and breadth > _SMALLEST * scan.passage
    if not is_squat:
        return False
    if is_loose and length < _SMALL_LENGTH * scan.passage and breadth > _SMALL_BREADTH * scan.wall:
        return True
    shape = pieces.cut_out(piece)
    filled_thickness = thickness(ndimage.binary_fill_holes(shape))
    is_fat = filled_thickness > _FAT_WALLS * scan.wall + _FAT_SLACK
    is_round = filled_thickness > _ROUND * length
    is_star = thickness(shape) > _UNHOLED * filled_thickness and shape.mean() > _STAR_COVER
    return bool(is_fat and (is_round or is_star))
