"""Step 3: cutting the maze out of the page, as walls, rooms, doors and marks.

A morphological closing of the walls shuts the doors, and so parts the inside from the outside. The
rooms are the connected components of what is inside and no wall. A door is where a room meets the
outside.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.pictures.filters import (
    Field,
    Pieces,
    depth,
    grown,
    points_of,
    sampled,
    without_pinholes,
)
from mazesmith.readers.pictures.floors.bystanders import are_bystanders, touching_figures
from mazesmith.readers.pictures.floors.rooms import inside_of, rate_rooms
from mazesmith.readers.pictures.floors.walls import find_walls
from mazesmith.readers.pictures.scanning.ink import close_cracks
from mazesmith.readers.pictures.scanning.marks import Mark, lift_marks
from mazesmith.readers.pictures.scanning.scan import LARGEST_COLOURED_MARK, Scan

# Cutting out.
_MARGIN = 4.0  # passages that are kept round the walls, to hold the arrows
_MOSTLY_INSIDE = 0.9  # of a loose piece: with more inside it is a wall, and else a mark
_FAINTEST_MARK = 0.4  # absorption of any one colour: JPEG leaves paler ghosts beside coloured walls
_SMALLEST_ARROW = 0.3  # passages: smaller things outside are dirt

# Rooms.
_LEAST_PASSAGE = 0.4  # of the scan's passage: a floor's own measure may correct it only so far
_MARKED_MERIT = 2  # times its merit, for a room that holds a mark
_ROOMY = 0.2  # passages from any wall: the core of a hollow wall has little that is so far
_ROOMY_SHARE = 0.15  # of a room: a hall has more that is roomy
_BAY_DEPTH = 1.5  # passages from the outside: a bay of the outline has little that is deeper
_DEEP_SHARE = 0.25  # of a room's roomy part: a hall has more that is deeper

# Doors.
_NARROWEST_DOOR = 0.3  # passages: a narrower gap is a break in the wall
_WIDEST_DOOR = 5.0  # passages: a wider gap is an open side
_DOOR_SLACK = 0.5  # pixels: points this near to a gap's greatest clearance are its middle
_DOORWAY = 0.5  # passages outside a door that are kept open when a grid is fitted

# Knots: marks that touch walls.
_KNOT_HOLE = 0.25  # square passages: a smaller hole is part of a mark, such as a ring
_KNOT_BLUR = 0.2  # passages: about a mark's radius, so that its middle stays dark and walls fade
_KNOT_SPACING = 2  # passages: the window in which a knot is the densest spot
_KNOT_LEAD = 1.25  # times the density of the next spot: less may be a mere crossing of walls

# Sharp walls.
_WALL_CORE = 0.5  # darkness: at half, a blurred wall has its true width
_WIDEST_BLUR = 0.3  # passages: pale ink that is farther from any core is a faint wall


@dataclass(frozen=True, eq=False)
class Floor:
    """The part of a scan that holds the maze. Points count from its own top left pixel."""

    scan: Scan
    origin: Ints  # where that pixel is in the scan
    walls: Flags
    inside: Flags  # within the outer wall, with its doors shut
    marks: list[Mark]
    cracks: int  # how many were closed

    @cached_property
    def clearance(self) -> Field:
        """Each pixel's distance from the nearest wall."""
        return depth(~self.walls)

    @cached_property
    def darkness(self) -> Field:
        """The scan's darkness here. Beyond the scan, its edge is repeated."""
        left, top = self.origin
        height, width = self.walls.shape
        rows = np.arange(top, top + height).clip(0, self.scan.picture.height - 1)
        columns = np.arange(left, left + width).clip(0, self.scan.picture.width - 1)
        return np.asarray(self.scan.darkness[np.ix_(rows, columns)])

    @cached_property
    def rooms(self) -> Pieces:
        """The pieces of the floor, and also the cores of hollow walls and bays of the outline."""
        return Pieces(self.inside & ~self.walls, by_corners=False)

    @cached_property
    def rim(self) -> Flags:
        """The pixels of rooms that touch the outside."""
        return self.rooms.area & grown(~self.inside & ~self.walls, 1)

    @cached_property
    def is_open(self) -> Flags:
        """For each room, whether it touches the outside."""
        return self.rooms.counts(self.rim) > 0

    @cached_property
    def _ratings(self) -> tuple[Floats, Floats]:
        """Each room's merit as a floor, and its mean width."""
        merits, widths = rate_rooms(self.rooms, self.walls, self.rim)
        marked = [self.room_at(mark.at) for mark in self.marks]
        merits[marked] *= _MARKED_MERIT
        return merits, widths

    @cached_property
    def passage(self) -> float:
        """The width of a passage, as measured on the room that is most like a floor."""
        merits, widths = self._ratings
        rough = self.scan.passage
        return float(np.clip(widths[merits.argmax()], _LEAST_PASSAGE * rough, rough))

    @cached_property
    def halls(self) -> Ints:
        """The rooms that are passages of the maze, from the most like a floor to the least."""
        rooms = self.rooms
        roomy = self.clearance > _ROOMY * self.passage
        roomy_sizes = rooms.counts(roomy)
        deep_sizes = rooms.counts(roomy & ~grown(self.rim, _BAY_DEPTH * self.passage))
        is_bay = deep_sizes < _DEEP_SHARE * roomy_sizes
        is_hall = (roomy_sizes > _ROOMY_SHARE * rooms.sizes) & ~is_bay
        merits, _ = self._ratings
        if merits.any():
            is_hall[merits.argmax()] = True  # the best is a hall, whatever its shape
        return np.flatnonzero(is_hall)[np.argsort(-merits[is_hall], kind="stable")]

    def room_at(self, point: Floats) -> int:
        """Return the room that holds a point, or 0 in a wall or outside."""
        return int(sampled(self.rooms.labels, point))

    def gap_at(self, door: Floats) -> float:
        """Return the width of the gap that a door lies in, in passages."""
        gaps = Pieces(self.rim)
        return float(gaps.spans[sampled(gaps.labels, door)] / self.passage)

    def doors(self, room: int, widest: float = _WIDEST_DOOR) -> list[Floats]:
        """Return the middle of each of a room's doors, widest first. `widest` is in passages."""
        gaps = Pieces(self.rim & (self.rooms.labels == room))
        doors = []
        for gap in sorted(range(1, gaps.count + 1), key=lambda gap: -gaps.spans[gap]):
            if _NARROWEST_DOOR < gaps.spans[gap] / self.passage < widest:
                points = gaps.points(gap)
                clearance = sampled(self.clearance, points)
                clearest = points[clearance > clearance.max() - _DOOR_SLACK]
                doors.append(clearest[len(clearest) // 2].astype(np.float64))
        return doors

    def knots(self) -> list[Floats]:
        """Find up to two spots where the ink is densest by far. They are marks that touch walls."""
        ink = without_pinholes(self.walls, _KNOT_HOLE * self.passage**2)
        darkness = np.where(ink, self.darkness.clip(0, 1), 0).astype(np.float64)
        density = ndimage.gaussian_filter(darkness, _KNOT_BLUR * self.passage)
        greatest = ndimage.maximum_filter(density, round(_KNOT_SPACING * self.passage))
        is_peak = ink & (density == greatest)
        # A flat peak has many pixels, of which one will do.
        plateaus = Pieces(grown(is_peak, 2))
        _, firsts = np.unique(plateaus.labels[is_peak], return_index=True)
        peaks = points_of(is_peak)[firsts]
        peaks = peaks[np.argsort(-sampled(density, peaks), kind="stable")]
        # A knot must stand out from the next peak, so a missing one counts as solid ink.
        heights = np.append(sampled(density, peaks), [1, 1, 1])
        for count in (2, 1):
            if heights[count - 1] > _KNOT_LEAD * heights[count]:
                return list(peaks[:count].astype(np.float64))
        return []

    @cached_property
    def sharp_walls(self) -> Flags:
        """The walls without the blur along their edges, unless a faint wall would go with it."""
        cores = self.walls & (self.darkness > _WALL_CORE)
        faint_walls = self.walls & ~grown(cores, _WIDEST_BLUR * self.passage)
        return self.walls if faint_walls.any() else cores

    def solid_but_for(self, is_chosen: Flags) -> Flags:
        """Return the walls' bounding box as a solid area, less some rooms and their doorways."""
        box = np.zeros_like(self.walls)
        (bounding_slices,) = ndimage.find_objects(self.walls.astype(np.uint8))
        box[bounding_slices] = True
        rooms = self.rooms.only(is_chosen)
        doorways = grown(rooms & self.rim, _DOORWAY * self.passage) & ~self.inside
        return np.asarray(box & ~rooms & ~doorways)

    def to_picture(self, points: Floats) -> Floats:
        """Convert points of the floor to points of the user's picture."""
        return np.asarray((points + self.origin + 0.5) / self.scan.scale - 0.5)

    @property
    def to_source(self) -> Floats:
        """The (3, 3) matrix from points of the floor to those of a `Source`."""
        left, top = self.to_picture(np.zeros(2)) + 0.5
        across, down = 1 / self.scan.scale
        return np.array([[across, 0, left], [0, down, top], [0, 0, 1]])

    def from_picture(self, points: Floats) -> Floats:
        """Convert points of the user's picture to points of the floor."""
        return np.asarray((points + 0.5) * self.scan.scale - 0.5 - self.origin)

    def text(self, point: Floats) -> str:
        """Write a point of the floor as the user would give it, such as "40,12px"."""
        size = np.divide(self.scan.picture.size, self.scan.scale)
        x, y = self.to_picture(point).clip(0, size - 1)
        return f"{x:.0f},{y:.0f}px"


def find_floor(scan: Scan, ink: Flags, name: str, near: Floats | None) -> Floor:
    """Find the maze in a scan's ink. `near` is a point of the scan that picks one of several."""
    ink, lifted = lift_marks(scan, ink)
    ink, cracks = close_cracks(scan, ink)
    pieces = Pieces(ink)
    is_wall = find_walls(scan, pieces, name, near)
    is_wall &= ~are_bystanders(pieces, is_wall, scan.passage)

    margin = round(_MARGIN * scan.passage)
    left, top = pieces.corners[is_wall, 0].min(axis=0)
    right, bottom = pieces.corners[is_wall, 1].max(axis=0)
    origin = np.array([left, top]) - margin

    def cropped(area: Flags) -> Flags:
        # Padding moves all by a margin, so `top` and `left` are now a margin before the walls.
        return np.pad(area, margin)[top : bottom + 2 * margin, left : right + 2 * margin]

    walls = cropped(pieces.only(is_wall))
    inside = inside_of(walls, scan.passage)
    figures = touching_figures(walls, inside, cropped(scan.blots), scan.wall)
    if figures.any():
        walls &= ~figures
        inside = inside_of(walls, scan.passage)
    loose = Pieces(cropped(pieces.only(~is_wall)))
    is_inside = loose.counts(inside) > _MOSTLY_INSIDE * loose.sizes
    walls = walls | loose.only(is_inside)

    marks = [Mark(mark.at - origin, mark.points - origin) for mark in lifted]
    is_arrow = ~is_inside & (loose.spans > _SMALLEST_ARROW * scan.passage)
    marks += [Mark.of(loose.points(piece)) for piece in np.flatnonzero(is_arrow).tolist()]
    marks += _coloured_marks(scan, Pieces(cropped(scan.blots)), origin)
    return Floor(scan, origin, walls, inside | walls, marks, cracks)


def _coloured_marks(scan: Scan, blots: Pieces, origin: Ints) -> list[Mark]:
    """Return the blots that are small enough to be marks. They count from `origin` in the scan."""
    is_mark = (blots.spans < LARGEST_COLOURED_MARK * scan.passage) & (blots.sizes > 0)
    marks = []
    for blot in np.flatnonzero(is_mark).tolist():
        points = blots.points(blot)
        x, y = (points + origin).T
        is_faint = np.abs(scan.rgb_absorption[y, x]).max() < _FAINTEST_MARK
        if not (is_faint and scan.is_photograph):
            marks.append(Mark.of(points, scan.colour_at(points + origin)))
    return marks
