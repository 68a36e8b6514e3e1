"""Finding the maze among all else on a page: its walls, its floor, and the doors between."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage
from skimage.morphology import skeletonize

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import InputError
from mazesmith.core.pictures.filters import (
    Field,
    Pieces,
    depth,
    floor_merits,
    grown,
    points_of,
    sampled,
    sealed,
    without_specks,
)
from mazesmith.readers.pictures.scan import Scan

# In widths of a passage.
_HALF_DOOR, _MARGIN, _CRACK = 1.3, 4.0, 0.26


class UnsureError(InputError):
    """This reading can't be trusted, though another may."""


class Blot(NamedTuple):
    """A mark in the maze, or an arrow beside it."""

    at: Floats
    points: Ints
    colour: Floats | None  # None if it has that of the walls


@dataclass(frozen=True, eq=False)
class Floor:
    """The part of a scan about the maze."""

    scan: Scan
    origin: Ints  # in the scan
    walls: Flags
    inside: Flags  # within the outer wall, with its doors shut
    blots: list[Blot]
    cracks: int  # that were closed

    @cached_property
    def passage(self) -> float:
        merits, widths = self._merits
        return float(np.clip(widths[merits.argmax()], 0.4 * self.scan.passage, self.scan.passage))

    @cached_property
    def _merits(self) -> tuple[Floats, Floats]:
        merits, widths = floor_merits(self.rooms, self.walls, self.rim)
        merits[[sampled(self.rooms.labels, it.at) for it in self.blots]] *= 2
        return merits, widths

    @cached_property
    def clearance(self) -> Field:
        return depth(~self.walls)

    @cached_property
    def rooms(self) -> Pieces:
        """The floor, and also the cores of hollow walls and the bays of the outline."""
        return Pieces(self.inside & ~self.walls, by_corners=False)

    @cached_property
    def rim(self) -> Flags:
        return self.rooms.area & grown(~self.inside & ~self.walls, 1)

    @cached_property
    def halls(self) -> Ints:
        """The rooms that are passages of the maze, the largest first."""
        rooms, roomy = self.rooms, self.clearance > 0.2 * self.passage
        sizes = rooms.counts(roomy)
        is_bay = rooms.counts(roomy & ~grown(self.rim, 1.5 * self.passage)) < 0.25 * sizes
        merits = self._merits[0]
        is_hall = (sizes > 0.15 * rooms.sizes) & ~is_bay
        is_hall[merits.argmax()] = merits.any()
        return np.flatnonzero(is_hall)[np.argsort(-merits[is_hall], kind="stable")]

    def knots(self) -> list[Floats]:
        """Up to two spots where the ink is thickest by far: marks that touch walls."""
        specks = ~without_specks(~self.walls, 0.25 * self.passage**2, by_corners=False)
        thickness = ndimage.gaussian_filter(
            1.0 * specks * self.darkness.clip(0, 1), 0.2 * self.passage
        )
        is_peak = (thickness == ndimage.maximum_filter(thickness, round(2 * self.passage))) & specks
        firsts = np.unique(Pieces(grown(is_peak, 2)).labels[is_peak], return_index=True)[1]
        peaks = points_of(is_peak)[firsts]
        peaks = peaks[np.argsort(-sampled(thickness, peaks), kind="stable")]
        heights = np.append(sampled(thickness, peaks), [1, 1, 1])
        count = next((it for it in (2, 1) if heights[it - 1] > 1.25 * heights[it]), 0)
        return list(peaks[:count].astype(np.float64))

    @cached_property
    def darkness(self) -> Field:
        y, x = (
            np.arange(low, low + size).clip(0, most - 1)
            for low, size, most in zip(
                self.origin[::-1], self.walls.shape, self.scan.darkness.shape, strict=True
            )
        )
        return np.asarray(self.scan.darkness[np.ix_(y, x)])

    def doors(self, hall: int, widest: float = 5.0) -> list[Floats]:
        """Where it meets the outside, the widest first."""
        gaps = Pieces(self.rim & (self.rooms.labels == hall))
        doors = []
        for gap in range(1, gaps.count + 1):
            room = sampled(self.clearance, points := gaps.points(gap))
            if 0.3 < gaps.spans[gap] / self.passage < widest:
                best = points[room > room.max() - 0.5]
                doors.append((-gaps.spans[gap], gap, best[len(best) // 2].astype(np.float64)))
        return [it[-1] for it in sorted(doors)]

    @cached_property
    def even_walls(self) -> Flags:
        """Without the blur along their edges, unless a faint wall would go with it."""
        core = self.walls & (self.darkness > 0.5)
        return self.walls if (self.walls & ~grown(core, 0.3 * self.passage)).any() else core

    def all_but(self, rooms: Flags) -> Flags:
        """The box about the walls, less these rooms and their doorways."""
        solid, own = np.zeros_like(self.walls), self.rooms.only(rooms)
        solid[ndimage.find_objects(self.walls.view(np.uint8))[0]] = True
        doorways = grown(own & self.rim, 0.5 * self.passage) & ~self.inside
        return np.asarray(solid & ~own & ~doorways)

    def to_picture(self, points: Floats) -> Floats:
        return np.asarray((points + self.origin + 0.5) / self.scan.scale - 0.5)

    def from_picture(self, points: Floats) -> Floats:
        return np.asarray((points + 0.5) * self.scan.scale - 0.5 - self.origin)

    def text(self, point: Floats) -> str:
        """As the user would give it."""
        size = np.divide(self.scan.picture.size, self.scan.scale)
        return "{:.0f},{:.0f}px".format(*self.to_picture(point).clip(0, size - 1))


def find_floor(scan: Scan, ink: Flags, name: str, near: Floats | None) -> Floor:
    """`near` is a point of the scan that picks one of several mazes."""
    ink, blots = _without_marks(scan, ink)
    ink, cracks = _mended(scan, ink)
    passage, pieces = scan.passage, Pieces(ink)
    is_wall = _outer_walls(pieces, scan, name, near)
    # Any photograph has a few lines that might pass for a small maze.
    if pieces.outlines[is_wall].sum() <= 0.15 * pieces.outlines.sum() * (near is None):
        raise UnsureError(f"Can't find the walls of a maze in {name}.")
    margin = round(_MARGIN * passage)
    low = pieces.corners[is_wall, 0].min(axis=0) - margin
    high = pieces.corners[is_wall, 1].max(axis=0) + margin

    def cut(area: Flags) -> Flags:
        padded = np.pad(area, margin)
        return padded[low[1] + margin : high[1] + margin, low[0] + margin : high[0] + margin]

    walls = cut(pieces.only(is_wall))
    blank = Pieces(depth(~walls) > _HALF_DOOR * passage)
    inside = depth(blank.labels != blank.labels[0, 0]) > _HALF_DOOR * passage + 0.01
    loose = Pieces(cut(pieces.only(~is_wall)))
    is_within = loose.counts(inside) > 0.9 * loose.sizes
    walls = walls | loose.only(is_within)
    blots = [Blot(it.at - low, it.points - low, None) for it in blots]
    for piece in np.flatnonzero(~is_within & (loose.spans > 0.3 * passage)).tolist():
        blots.append(Blot((points := loose.points(piece)).mean(axis=0), points, None))
    tints = Pieces(cut(scan.blots))
    for piece in np.flatnonzero((tints.spans < 3 * passage) & (tints.sizes > 0)).tolist():
        points = tints.points(piece)
        blots.append(Blot(points.mean(axis=0), points, scan.colour_at(points + low)))
    return Floor(scan, low, walls, inside | walls, blots, cracks)


def _without_marks(scan: Scan, ink: Flags) -> tuple[Flags, list[Blot]]:
    """A mark that is blurred into a wall still stands apart from it in its darkest part."""
    blots, largest = [], min(7 * scan.passage, 0.35 * Pieces(ink).spans.max())
    for level in (0.0, 0.55, 0.75, 0.9):
        pieces = Pieces(ink & (scan.darkness > level))
        is_mark = (pieces.spans > 0.2 * scan.passage) & (pieces.spans < largest)
        is_mark &= pieces.counts(scan.darkness > 0.7) > 0.3 * pieces.sizes
        for piece in np.flatnonzero(is_mark).tolist():
            is_mark[piece] = _is_mark(pieces, piece, scan, is_alone=not level)
            if is_mark[piece]:
                blots.append(Blot((points := pieces.points(piece)).mean(axis=0), points, None))
        marks = pieces.only(is_mark)
        ink = ink & ~(grown(marks, 2) & (marks | (scan.darkness <= level)))
    return sealed(ink), blots


def _mended(scan: Scan, ink: Flags) -> tuple[Flags, int]:
    """Join the strokes of a pen where many of them don't quite meet, and count the joins."""
    if scan.wall > _CRACK * scan.passage / 2:
        return ink, 0
    pieces = Pieces(ink)
    is_stroke = (pieces.spans > 0.6 * scan.passage) & (pieces.sizes > 0)
    strokes = pieces.only(is_stroke)
    near = Pieces(depth(~strokes) < _CRACK * scan.passage / 2)
    if (joins := int(is_stroke.sum()) - near.count) < 3:
        return ink, 0
    return sealed(ink | grown(skeletonize(near.area) & ~strokes, 1)), joins


def _outer_walls(pieces: Pieces, scan: Scan, name: str, near: Floats | None) -> Flags:
    """The long pieces of ink that stand together, and have the most line among them."""
    passage = scan.passage
    is_long = (pieces.spans > 1.9 * passage) & ~scan.decoys(pieces)
    if not is_long.any():
        raise UnsureError(f"Can't find the walls of a maze in {name}.")
    weights = pieces.outlines * is_long
    for piece in np.flatnonzero(
        is_long & (weights < 0.25 * weights.max()) & (weights > 0)
    ).tolist():
        length, breadth = pieces.extents(piece)
        is_long[piece] = (
            breadth > 0.5 * passage or length < pieces.spans[weights.argmax()]
        )  # a rule
    groups = Pieces(grown(long := pieces.only(is_long), 0.9 * passage))
    group_of = np.zeros(pieces.count + 1, np.intp)
    group_of[pieces.labels[long]] = groups.labels[long]
    totals = np.bincount(group_of, weights * is_long)
    rivals = np.flatnonzero(totals > 0.6 * totals.max())
    rivals = rivals[np.ptp(groups.corners[rivals], axis=1).min(axis=1) > 6 * passage]
    # The islands of a maze with many loops lie within its outer wall.
    low, high = groups.corners[rivals].swapaxes(0, 1)
    rivals = rivals[~((low[:, None] > low) & (high[:, None] < high)).all(axis=2).any(axis=1)]
    if near is not None:
        low, high = groups.corners[rivals].swapaxes(0, 1)
        rivals = rivals[((low <= near) & (near <= high)).all(axis=1)][:1]
    if len(rivals) > 1:
        raise InputError.about(
            "{} shows {} mazes. Crop it to one, or give --start as X,Ypx.", name, len(rivals)
        )
    is_long &= group_of == (rivals[0] if len(rivals) else totals.argmax())
    return _without_ornaments(pieces, is_long, scan)


def _without_ornaments(pieces: Pieces, is_long: Flags, scan: Scan) -> Flags:
    """Words, arrows and drawings beside the maze. A short part of its wall is a plain stroke."""
    is_large = is_long & (pieces.spans > 0.45 * pieces.spans[is_long].max(initial=0))
    hull = shapely.multipoints(points_of(pieces.only(is_large))[::7]).convex_hull
    is_long = is_long.copy()
    for piece in np.flatnonzero(is_long & ~is_large).tolist():
        if shapely.contains_xy(hull, *pieces.points(piece)[::5].T).mean() < 0.8:
            is_plain = _thickness(pieces.cut_out(piece)) < 1.8 * scan.wall + 1
            is_long[piece] = is_plain and pieces.sizes[piece] < 0.3 * np.prod(pieces.extents(piece))
    return is_long


def _thickness(area: Flags) -> float:
    return 2 * float(depth(np.pad(area, 1)).max()) - 1


def _is_mark(pieces: Pieces, piece: int, scan: Scan, is_alone: bool) -> bool:
    """A dot, a star, a ring or a letter, and not a short wall that stands alone."""
    length, breadth = pieces.extents(piece)
    own = pieces.cut_out(piece)
    is_short = length < 0.9 * scan.passage
    filled = _thickness(ndimage.binary_fill_holes(own))
    is_round = filled > 0.72 * length or (_thickness(own) > 0.9 * filled and own.mean() > 0.28)
    is_fat = is_round and filled > 1.8 * scan.wall + 0.5
    is_small = is_alone and is_short and breadth > 1.6 * scan.wall
    is_squat = length < 1.5 * breadth and breadth > 0.2 * scan.passage
    return bool(is_squat and (is_small or is_fat))
