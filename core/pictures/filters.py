"""General filters and measures of pictures: distances, morphology and connected components.

An area is a (rows, columns) array of booleans, and a field is one of numbers. A point is [x, y],
with whole numbers at the middles of pixels. SciPy is slow to import, so each function that needs
it imports it.
"""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazesmith.core.arrays import Flags, Floats, Ints

Field = NDArray[np.floating[Any]]
Box = tuple[slice, ...]  # rows, then columns

# Pixels. A depth this near the greatest beside it is on the middle line of a stroke. It is under 1,
# which is the step in depth from one pixel to the next across the stroke.
_RIDGE_SLACK = 0.65
# A stroke's weight is its depth to this power. At 0, a few wide strokes lose to many slivers.
_WIDTH_WEIGHT = 0.9
# Pixels. Twice the depth overstates an odd width by 1 and an even width by 0; this lies between.
_DEPTH_EXCESS = 0.7
# Rows. Runs are measured on about so many, for speed.
_RUN_ROWS = 400
# The percentile of lengths that gives a short run. Rarer ones are taken for noise.
_SHORT_RUN = 12
# Of a short run's length. Runs within this are the same width, rounded another way.
_RUN_SLACK = 0.15


def depth(area: Flags) -> Field:
    """Return each pixel's distance to the nearest one outside the area (the distance transform)."""
    from scipy import ndimage

    return np.asarray(ndimage.distance_transform_edt(area), np.float32)


def grown(area: Flags, reach: float) -> Flags:
    """Dilate an area by `reach` pixels. It grows by a square, which is quicker than a disc."""
    from scipy import ndimage

    return np.asarray(ndimage.maximum_filter(area, 2 * round(reach) + 1))


def without_specks(area: Flags, least: float, by_corners: bool = True) -> Flags:
    """Remove the pieces of fewer than `least` pixels (an area opening)."""
    pieces = Pieces(area, by_corners)
    return pieces.only(pieces.sizes >= least)


def without_pinholes(area: Flags, least: float) -> Flags:
    """Fill the holes of fewer than `least` pixels (an area closing)."""
    return ~without_specks(~area, least, by_corners=False)


def sealed(area: Flags) -> Flags:
    """Fill in where two pixels meet only at a corner, so that no path slips between them."""
    area = area.copy()
    top_left, top_right = area[:-1, :-1], area[:-1, 1:]
    bottom_left, bottom_right = area[1:, :-1], area[1:, 1:]
    is_chequered = (top_left == bottom_right) & (bottom_left == top_right)
    is_chequered &= top_left != bottom_left
    area[:-1, :-1] |= is_chequered
    area[:-1, 1:] |= is_chequered
    return area


def thickness(area: Flags) -> float:
    """Return the diameter of the largest disc that fits in an area."""
    return 2 * float(depth(np.pad(area, 1)).max()) - 1


def usual_width(area: Flags, within: Box = np.s_[:, :]) -> float:
    """Return the usual width of an area's strokes: a weighted median along their middle lines."""
    from scipy import ndimage

    # An area that is most of the picture is its background, and runs on beyond the box.
    is_background = area.mean() > 0.5
    depths = depth(np.pad(area[within], 1, "edge" if is_background else "constant"))
    is_middle = (depths > 0) & (depths > ndimage.maximum_filter(depths, 3) - _RIDGE_SLACK)
    if area[within].all() or not is_middle.any():
        return 1.0
    middles = np.sort(depths[is_middle])
    weights = np.cumsum(middles.astype(np.float64) ** _WIDTH_WEIGHT)
    median = float(middles[np.searchsorted(weights, weights[-1] / 2)])
    return 2 * median - _DEPTH_EXCESS


def usual_run(area: Flags) -> float:
    """Return the shortest common length of the runs of an area's pixels along its rows."""
    rows = area[:: max(1, len(area) // _RUN_ROWS)]
    flat = np.pad(rows, ((0, 0), (1, 1))).ravel()
    changes = np.flatnonzero(flat[1:] != flat[:-1])
    lengths = np.diff(changes)[::2]  # every other one is a gap
    if not len(lengths):
        return 1.0
    short = float(np.percentile(lengths, _SHORT_RUN, method="lower"))
    slack = _RUN_SLACK * short
    if short > 2:  # a pixel more or less is then only rounding
        slack = max(1, slack)
    return float(lengths[np.abs(lengths - short) <= slack].mean())


def band_means(field: Floats | Flags, middles: Floats, height: float) -> Floats:
    """Average the band of rows about each middle, and return (bands, columns)."""
    tops = np.clip(np.floor(middles - height / 2 + 0.5), 0, len(field) - 1).astype(np.int64)
    bottoms = np.clip(np.floor(middles + height / 2 + 0.5), tops + 1, len(field)).astype(np.int64)
    sums = np.pad(field.cumsum(axis=0, dtype=np.float32), ((1, 0), (0, 0)))
    return np.asarray((sums[bottoms] - sums[tops]) / (bottoms - tops)[:, None])


def points_of(area: Flags) -> Ints:
    """Return the (n, 2) points of an area's pixels, in reading order."""
    return np.argwhere(area)[:, ::-1]


def sampled(field: NDArray[Any], points: Floats | Ints) -> NDArray[Any]:
    """Return a field's value at the pixel nearest to each of (..., 2) points."""
    x, y = np.moveaxis(np.rint(points).astype(np.intp), -1, 0)
    return np.asarray(field[y.clip(0, len(field) - 1), x.clip(0, field.shape[1] - 1)])


def subsampled(field: NDArray[Any], side: int) -> NDArray[Any]:
    """Take evenly spaced rows and columns of a field, at most `side` of each."""
    rows, columns = field.shape[:2]
    return field[:: 1 + rows // side, :: 1 + columns // side]


def shrunk(picture: Image.Image, most_pixels: int) -> Image.Image:
    """Scale a picture down, if need be, to about so many pixels."""
    zoom = min(1, math.sqrt(most_pixels / math.prod(picture.size)))
    size = max(1, round(picture.width * zoom)), max(1, round(picture.height * zoom))
    return picture.resize(size, Image.Resampling.BILINEAR, reducing_gap=2)


def grey_picture(levels: NDArray[Any]) -> Image.Image:
    """Make an RGB picture of grey levels, which are clipped to between 0 and 255."""
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8)).convert("RGB")


def pixel_graph(lines: Flags) -> tuple[Ints, Ints]:
    """Return the (n, 2) points of lines one pixel wide, and the (m, 2) pairs of them that touch."""
    points = points_of(lines)
    # Pixels are numbered in reading order, with a margin so that no step wraps round a row.
    down = lines.shape[1] + 2
    keys = (points[:, 1] + 1) * down + points[:, 0] + 1

    def look(step: int) -> tuple[Ints, Flags]:
        """Return the point that lies a step from each point, and whether there is one."""
        others = np.searchsorted(keys, keys + step).clip(max=len(keys) - 1)
        return others, keys[others] == keys + step

    pairs = []
    for step in (1, down, down - 1, down + 1):
        others, touches = look(step)
        is_diagonal = step not in (1, down)
        if is_diagonal:  # a corner that is turned in two straight steps needs no third
            _, has_below = look(down)
            _, has_beside = look(step - down)
            touches &= ~has_below & ~has_beside
        pairs.append(np.column_stack((np.flatnonzero(touches), others[touches])))
    return points, np.vstack(pairs)


class Pieces:
    """The connected components of an area, numbered from 1.

    Each table has an entry for every piece, after one for 0, which is the background. With
    `by_corners`, pixels that meet only at a corner are connected.
    """

    def __init__(self, area: Flags, by_corners: bool = True) -> None:
        from scipy import ndimage

        self.area = area
        neighbours = np.ones((3, 3), np.bool_) if by_corners else None
        self.labels, self.count = ndimage.label(area, neighbours)

    def counts(self, where: Flags) -> Ints:
        """Count each piece's pixels that lie in another area."""
        counts = np.bincount(self.labels[where], minlength=self.count + 1)
        counts[0] = 0
        return counts

    def only(self, chosen: Flags) -> Flags:
        """Return the area of the chosen pieces, given a flag for each."""
        return np.asarray(chosen[self.labels] & self.area)

    @cached_property
    def sizes(self) -> Ints:
        """The number of pixels in each piece."""
        return self.counts(self.area)

    @cached_property
    def perimeters(self) -> Ints:
        """The number of pixels on each piece's edge."""
        from scipy import ndimage

        return self.counts(self.area & ~ndimage.minimum_filter(self.area, 3))

    @cached_property
    def boxes(self) -> list[Box]:
        """Each piece's bounding box."""
        from scipy import ndimage

        return [np.s_[:0, :0], *ndimage.find_objects(self.labels)]

    @cached_property
    def corners(self) -> Ints:
        """The top left pixel of each box, and the one beyond its bottom right: (pieces, 2, 2)."""
        return np.array([((x.start or 0, y.start or 0), (x.stop, y.stop)) for y, x in self.boxes])

    @cached_property
    def spans(self) -> Ints:
        """The longer side of each box."""
        return np.asarray(np.ptp(self.corners, axis=1).max(axis=1))

    def cut_out(self, piece: int) -> Flags:
        """Return one piece, as an area the size of its box."""
        return np.asarray(self.labels[self.boxes[piece]] == piece)

    def points(self, piece: int) -> Ints:
        """Return the (n, 2) points of one piece's pixels."""
        return np.asarray(points_of(self.cut_out(piece)) + self.corners[piece, 0])

    def extents(self, piece: int) -> Floats:
        """Return a piece's length and breadth, along its principal axes."""
        points = self.points(piece)
        offsets = points - points.mean(axis=0)
        _, axes = np.linalg.eigh(offsets.T @ offsets)  # the shorter comes first
        return np.asarray(np.ptp(offsets @ axes, axis=0)[::-1] + 1)
