"""Measures of areas of pixels. A point is [x, y], with whole numbers at the middles of pixels."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazesmith.core.arrays import Flags, Floats, Ints

Field = NDArray[np.floating[Any]]
ALL_ROUND = np.ones((3, 3), np.bool_)


def depth(area: Flags) -> Field:
    """How far each pixel of an area is from the nearest one that is not of it."""
    return np.asarray(ndimage.distance_transform_edt(area), np.float32)


def grown(area: Flags, reach: float) -> Flags:
    """By a square, which is quick."""
    return np.asarray(ndimage.maximum_filter(area, 2 * round(reach) + 1))


def usual_width(area: Flags, within: tuple[slice, ...] = np.s_[:, :]) -> float:
    """The width of its strips. Wide ones count for more, so the cores of hollow walls don't win."""
    # Blank paper runs on beyond the box, and ink does not.
    depths = depth(np.pad(area[within], 1, "edge" if area.mean() > 0.5 else "constant"))
    middles = np.sort(depths[(depths > 0) & (depths > ndimage.maximum_filter(depths, 3) - 0.65)])
    weights = np.cumsum(middles.astype(np.float64) ** 0.9)
    if area[within].all() or not len(middles):
        return 1.0
    return 2 * float(middles[np.searchsorted(weights, weights[-1] / 2)]) - 0.7


def points_of(area: Flags) -> Ints:
    return np.argwhere(area)[:, ::-1]


def sampled(field: NDArray[Any], points: Floats | Ints) -> NDArray[Any]:
    """At the nearest pixel."""
    x, y = np.moveaxis(np.rint(points).astype(np.intp), -1, 0)
    return np.asarray(field[y.clip(0, len(field) - 1), x.clip(0, field.shape[1] - 1)])


class Pieces:
    """The connected pieces of an area, numbered from 1. Each table has an entry for 0, the rest."""

    def __init__(self, area: Flags, by_corners: bool = True) -> None:
        self.area = area
        self.labels, self.count = ndimage.label(area, ALL_ROUND if by_corners else None)

    def counts(self, where: Flags) -> Ints:
        counts = np.bincount(self.labels[where], minlength=self.count + 1)
        counts[0] = 0
        return counts

    def only(self, chosen: Flags) -> Flags:
        return np.asarray(chosen[self.labels] & self.area)

    @cached_property
    def sizes(self) -> Ints:
        return self.counts(self.area)

    @cached_property
    def outlines(self) -> Ints:
        """The length of each one's edge, by which walls outweigh any solid thing."""
        return self.counts(self.area & ~ndimage.minimum_filter(self.area, 3))

    @cached_property
    def boxes(self) -> list[tuple[slice, ...]]:
        return [np.s_[:0, :0], *ndimage.find_objects(self.labels)]

    @cached_property
    def corners(self) -> Ints:
        """(pieces, 2, 2): the top left pixel, and the one beyond the bottom right."""
        return np.array([((x.start or 0, y.start or 0), (x.stop, y.stop)) for y, x in self.boxes])

    @cached_property
    def spans(self) -> Ints:
        return np.asarray(np.ptp(self.corners, axis=1).max(axis=1))

    def cut_out(self, piece: int) -> Flags:
        return np.asarray(self.labels[self.boxes[piece]] == piece)

    def points(self, piece: int) -> Ints:
        return np.asarray(points_of(self.cut_out(piece)) + self.corners[piece, 0])

    def extents(self, piece: int) -> Floats:
        """Its length and its breadth, however it is turned."""
        offsets = (points := self.points(piece)) - points.mean(axis=0)
        axes = np.linalg.eigh(offsets.T @ offsets)[1]
        return np.asarray(np.ptp(offsets @ axes, axis=0)[::-1] + 1)


def without_specks(area: Flags, least: float, by_corners: bool = True) -> Flags:
    pieces = Pieces(area, by_corners)
    return pieces.only(pieces.sizes >= least)


def sealed(ink: Flags) -> Flags:
    """Fill in where two pixels meet only at a corner, so that no way slips between them."""
    ink = ink.copy()
    is_crossed = (ink[:-1, :-1] == ink[1:, 1:]) & (ink[1:, :-1] == ink[:-1, 1:])
    is_crossed &= ink[:-1, :-1] != ink[1:, :-1]
    ink[:-1, :-1] |= is_crossed
    ink[:-1, 1:] |= is_crossed
    return ink


def floor_merits(rooms: Pieces, walls: Flags, rim: Flags) -> tuple[Floats, Floats]:
    """How much each room is like the floor of a maze, and its mean width.

    The floor runs along every wall, and meets the outside only at its doors. The gaps between
    winding paths lie wide open, and the core of a hollow wall is narrow and shut.
    """
    sides = [np.roll(walls, step, axis) for step in (1, -1) for axis in (0, 1)]
    lengths = 0.85 * np.sum([rooms.counts(it) for it in sides], axis=0)
    widths, mouths = 2.2 * rooms.sizes / lengths.clip(1), rooms.counts(rim)
    shut = rooms.sizes * (mouths == 0)
    order = np.argsort(-widths)
    broad = widths[order[np.searchsorted(np.cumsum(shut[order]), 0.4 * shut.sum())]]
    is_core = (mouths == 0) & (widths < 0.6 * broad)
    if np.sum((shut > 4 * broad**2) & (widths > 0.8 * broad)) > 3:  # bridges cut up the floor
        is_core |= widths < 0.8 * broad
    merits = lengths * widths**0.35 * np.where((mouths == 0) | (mouths > 6 * widths), 0.6, 1)
    return np.where(is_core, 0.05, 1) * merits, widths
