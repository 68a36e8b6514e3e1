"""Step 5: gathering the places that may be a maze's ends: doors, marks, a central room, corners.

Each comes with a hint of which end it is, from a colour, a shape or the way that an arrow points.
`ends.py` chooses among them.
"""

from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.pictures.filters import depth, grown, points_of, sampled
from mazesmith.core.places import CORNERS, SIDES
from mazesmith.readers.pictures.floors.floor import Floor
from mazesmith.readers.pictures.floors.middle_lines import MiddleLines
from mazesmith.readers.pictures.scanning.marks import Mark

_LARGE_HALL = 0.02  # of the main hall's area: a smaller hall that is cut off is a chink
_ROOMY = 0.8  # of the median clearance: a node with less is in a corner, and is no place for an end
_ALWAYS_ROOMY = 0.5  # passages of clearance, which is the middle of a usual passage

# Doors.
_MOST_GAPS = 30  # of one room that are looked at, since each takes a search
_SAME_DOOR = 2.6  # passages of walking: gaps that are nearer lead to the same door
_WIDEST_CUT_OFF_DOOR = 1.7  # passages: a wider gap in a hall that is cut off is a bay's mouth
_SIDE_DOOR = 2  # passages from the maze's farthest point on a side: a nearer door is on that side
_SIGN_REACH = 1.6  # passages: an arrow or a mark that is nearer to a door speaks of it
_ARROW_LENGTH = 1.1  # breadths: an arrow is longer, along the line to its door
_STRAY = 4  # passages from every door: a mark that is farther belongs to none of them

# Marks.
_SAME_MARK = 0.8  # passages: marks that are nearer are parts of one
_LARGEST_RING = 4  # square passages: a larger room round a mark is no ring
_MARK_REACH = 1.5  # passages from a mark that is off the floor, in which floor is sought
_LEAST_CLEARANCE = 2  # pixels: floor that is nearer to a wall may be only its blur
_DOT_COVER = 2.4  # squared radii: a disc covers pi of them, and a ring or a star far fewer
_LEAST_CHROMA = 0.15  # between a mark's channels, from 0 to 1: with less it is called grey
_COLOURS = {
    "red": (1, 0, 0),
    "orange": (1, 0.55, 0),
    "yellow": (1, 1, 0),
    "green": (0, 1, 0),
    "cyan": (0, 1, 1),
    "blue": (0, 0, 1),
    "purple": (0.8, 0, 1),
}

# A goal in the middle.
_ROOM_DEPTH = 0.5  # passages between a room's edge and the outside: with less it may be a bay
_ROOM_REACH = 3  # greatest clearances: nodes that are nearer to the widest spot are in its room
_CLEAR_LEAD = 1.5  # times the clearance anywhere else: such a room is the goal wherever it lies
_SLIGHT_LEAD = 1.05  # likewise, for a room at the very centre
_OPEN_CENTRE = 0.35  # passages of clearance: with less, the centre is on or beside a wall
_OUTLINE_STRIDE = 9  # pixels: one in so many gives the hull, for speed
_CONVEX = 0.97  # of its hull: a round maze fills more, and a star or a heart less
_ROUND = (0.6, 0.85)  # of the rectangle round it: a disc fills 0.79, and a triangle 0.5

# A maze without doors.
_SHARP = 0.6  # absorption: paler walls may be blurred, and a door blurred shut
_RECTANGULAR = 0.8  # of its bounding box: just over the 0.79 that a disc fills


class Clue(Enum):
    """What showed an end, with the words for it."""

    GIVEN = None  # by the user
    DOOR = "a door"
    MARK = "a mark"
    ROOM = "the room"
    CENTRE = "the centre"
    CORNER = "a corner"


class Hint(IntEnum):
    """What says which end a place is. Above 0 is a start, below is a goal; farther is surer."""

    GREEN = 4
    ARROW_IN = 3
    DOT = 2
    ENTRANCE = 1  # one of several side by side
    NONE = 0
    MIDDLE = -1
    RING_OR_STAR = -2
    ARROW_OUT = -3
    RED = -4

    @property
    def is_colour(self) -> bool:
        return self in (Hint.GREEN, Hint.RED)


class End(NamedTuple):
    """A place on the floor that is, or may be, the start or the goal."""

    at: Floats
    clue: Clue
    hint: Hint = Hint.NONE
    colour: str | None = None  # the name of a mark's colour, if it is not the walls' own
    size: int = 0  # a mark's pixels

    @property
    def what(self) -> str | None:
        """The words for it in a note, or None if the user gave it."""
        return f"the {self.colour} mark" if self.colour else self.clue.value

    def distance_to(self, other: "End") -> float:
        return float(np.hypot(*(self.at - other.at)))


@dataclass(frozen=True, eq=False)
class Clues:
    """All that a floor shows of where its ends may be."""

    lines: MiddleLines

    @property
    def floor(self) -> Floor:
        return self.lines.floor

    @cached_property
    def _is_main(self) -> Flags:
        """For each room, whether it is the main hall, or tunnels join it to that."""
        return self.lines.joined_to(self.floor.halls[:1])

    @cached_property
    def on_floor(self) -> Flags:
        """For each room, whether it is floor: joined to the main hall, or another large hall."""
        halls = self.floor.halls
        sizes = self.floor.rooms.sizes[halls]
        on_floor = self._is_main.copy()
        on_floor[halls[sizes > _LARGE_HALL * sizes[0]]] = True
        return on_floor

    @cached_property
    def doors(self) -> list[End]:
        """The doors that lead to the main hall."""
        doors: list[End] = []
        for room in np.flatnonzero(self._is_main).tolist():
            doors += map(self._door_at, self._distinct(self.floor.doors(room)))
        return doors

    @property
    def door_points(self) -> Floats:
        """The places of those doors: (doors, 2)."""
        return np.array([door.at for door in self.doors]).reshape(-1, 2)

    @cached_property
    def cut_off_doors(self) -> list[End]:
        """The doors of the halls that are cut off from the main one."""
        doors: list[End] = []
        for room in np.flatnonzero(self.on_floor & ~self._is_main).tolist():
            doors += map(self._door_at, self.floor.doors(room, _WIDEST_CUT_OFF_DOOR))
        return doors

    def _distinct(self, gaps: list[Floats]) -> list[Floats]:
        """Keep only the first of any gaps that are a short walk apart."""
        distinct = []
        is_taken = np.zeros(len(self.lines.points), np.bool_)
        for gap in gaps[:_MOST_GAPS]:
            node = self.lines.node_at(gap)
            if not is_taken[node]:
                distinct.append(gap)
                costs, _ = self.lines.search(node)
                is_taken |= costs < _SAME_DOOR * self.floor.passage
        return distinct

    def _door_at(self, point: Floats) -> End:
        return End(point, Clue.DOOR, self._hint_beside(point))

    def _hint_beside(self, door: Floats) -> Hint:
        """Return what the nearest arrow or mark says of a door."""
        floor = self.floor

        def distance(mark: Mark) -> float:
            return float(norms(mark.points - door).min())

        near = [mark for mark in floor.marks if distance(mark) <= _SIGN_REACH * floor.passage]
        for mark in sorted(near, key=distance):
            hint = _as_end(mark).hint
            if hint.is_colour:  # which means nothing if several marks have it
                alike = [other for other in floor.marks if _as_end(other).hint is hint]
                return hint if len(alike) == 1 else Hint.NONE
            if sampled(floor.inside, mark.at):
                return hint
            arrow = _arrow_hint(mark, door)
            if arrow is not Hint.NONE:
                return arrow
        return Hint.NONE

    @cached_property
    def marks(self) -> list[End]:
        """The marks on the floor, the largest first."""
        ends: list[End] = []
        reach = _SAME_MARK * self.floor.passage
        for mark in sorted(self.floor.marks, key=lambda mark: -len(mark.points)):
            end = self._on_the_floor(mark)
            if end and not any(end.distance_to(other) < reach for other in ends):
                ends.append(end)
        return ends

    def _on_the_floor(self, mark: Mark) -> End | None:
        """Return the end that a mark stands for, or None if it is off the floor."""
        floor = self.floor
        room = floor.room_at(mark.at)
        if self.on_floor[room]:
            return _as_end(mark)
        # A ring that was lifted may have left its dot behind.
        around = mark.points[self.on_floor[sampled(floor.rooms.labels, mark.points)]]
        if not room and sampled(floor.walls, mark.at) and len(around) == len(mark.points):
            clearest = around[sampled(floor.clearance, around).argmax()]
            return _as_end(mark)._replace(at=clearest.astype(np.float64))
        # The dot in a ring has a small room of its own, so the end is beside the ring.
        is_small = 0 < floor.rooms.sizes[room] < _LARGEST_RING * floor.passage**2
        if not is_small or floor.doors(room):
            return None
        beside = self._floor_near(mark.at)
        if beside is None:
            return None
        return _as_end(mark)._replace(at=beside, hint=Hint.RING_OR_STAR)

    def knots(self) -> list[End]:
        """Find the floor beside each mark that touches a wall."""
        spots = [self._floor_near(knot) for knot in self.floor.knots()]
        return [End(spot, Clue.MARK) for spot in spots if spot is not None]

    def _floor_near(self, point: Floats) -> Floats | None:
        """Return the nearest open spot of the floor, or None if that is far."""
        floor = self.floor
        spots = points_of(floor.rooms.only(self.on_floor) & (floor.clearance > _LEAST_CLEARANCE))
        distances = norms(spots - point)
        if distances.min(initial=np.inf) >= _MARK_REACH * floor.passage:
            return None
        return np.asarray(spots[distances.argmin()], np.float64)

    @cached_property
    def _roomy_points(self) -> Floats:
        """The points of the middle lines that have room to be an end: (n, 2)."""
        lines = self.lines
        is_shut_hall = self.on_floor & ~self.floor.is_open
        is_eligible = (self._is_main | is_shut_hall)[lines.rooms]
        least = min(_ROOMY * float(np.median(lines.clearance[is_eligible])), _ALWAYS_ROOMY)
        return np.asarray(lines.points[is_eligible & (lines.clearance >= least)], np.float64)

    @cached_property
    def _centre(self) -> Floats:
        """The maze's centroid."""
        row, column = ndimage.center_of_mass(self.floor.inside)
        return np.array([column, row])

    def middle(self) -> list[End]:
        """Find a goal within: a room that stands out, or the centre of a round maze, or none."""
        floor = self.floor
        widest, lead = self._widest_spot()
        is_central = np.hypot(*(widest - self._centre)) < floor.passage
        # A maze that marks its start marks its goal too, though that mark was missed.
        by_the_maze = grown(floor.inside, floor.passage / 4)
        is_marked = any(
            norms(self.door_points - mark.at).min(initial=np.inf) < _SIGN_REACH * floor.passage
            for mark in floor.marks
            if sampled(by_the_maze, mark.points).any()
        )
        if not is_marked and (lead > _CLEAR_LEAD or (lead > _SLIGHT_LEAD and is_central)):
            return [End(widest, Clue.ROOM, Hint.MIDDLE)]
        is_on_floor = self._is_main[floor.room_at(self._centre)]
        is_open = sampled(floor.clearance, self._centre) > _OPEN_CENTRE * floor.passage
        has_marks = is_marked or self._has_stray_mark() or floor.knots()
        if is_on_floor and is_open and _is_round(floor.inside) and not has_marks:
            return [End(self._centre.round(), Clue.CENTRE, Hint.MIDDLE)]
        return []

    def _widest_spot(self) -> tuple[Floats, float]:
        """Return the widest spot well inside, and its clearance over the greatest elsewhere."""
        floor = self.floor
        points = self._roomy_points
        clearance = sampled(floor.clearance, points)
        is_deep = sampled(depth(floor.inside), points) > clearance + _ROOM_DEPTH * floor.passage
        deep_clearance = np.where(is_deep, clearance, 0)
        widest = points[deep_clearance.argmax()]
        elsewhere = clearance[norms(points - widest) > _ROOM_REACH * clearance.max()]
        return widest, deep_clearance.max() / elsewhere.max(initial=1)

    def _has_stray_mark(self) -> bool:
        """Tell whether an arrow or a mark may belong to an end that was not seen."""
        floor = self.floor
        if self.marks:
            return True
        by_the_maze = grown(floor.inside, floor.passage)
        return any(
            norms(self.door_points - mark.at).min(initial=np.inf) > _STRAY * floor.passage
            for mark in floor.marks
            if sampled(by_the_maze, mark.at)
        )

    def corners(self) -> list[End]:
        """Return the top left and bottom right of a maze that plainly has no doors, or none.

        A door can be blurred shut, so only a sharp drawing is taken to have none. And only an
        upright rectangle runs from corner to corner by custom.
        """
        floor = self.floor
        is_sharp = floor.scan.strength > _SHARP and not floor.scan.is_photograph
        has_gap = floor.is_open[self._is_main].any()
        box_area = np.ptp(points_of(floor.inside), axis=0).prod()
        is_rectangle = floor.inside.sum() > _RECTANGULAR * box_area
        if not is_sharp or not is_rectangle or has_gap or self._has_stray_mark():
            return []
        return [End(self.named(corner), Clue.CORNER) for corner in ("top-left", "bottom-right")]

    def named(self, place: str) -> Floats:
        """Return the point for the name of a side or a corner. Any other name gives the centre."""
        points = self._roomy_points
        if place in SIDES:
            outward = np.array(SIDES[place])
            reaches = points @ outward
            for door in self.doors:
                if door.at @ outward > reaches.max() - _SIDE_DOOR * self.floor.passage:
                    return door.at
            return np.asarray(points[reaches.argmax()])
        if place in CORNERS:
            outward = np.subtract(CORNERS[place], 0.5)
            return np.asarray(points[(points @ outward).argmax()])
        return np.asarray(points[norms(points - self._centre).argmin()])


def _as_end(mark: Mark) -> End:
    """Read a mark as an end. Green starts and red ends; in the walls' own ink, a dot starts."""
    at = mark.at.round()
    if mark.colour is None:
        radius = norms(mark.points - mark.at).max() + 0.5
        is_dot = len(mark.points) > _DOT_COVER * radius**2
        return End(at, Clue.MARK, Hint.DOT if is_dot else Hint.RING_OR_STAR, size=len(mark.points))
    colour = _colour_name(mark.colour)
    hint = {"green": Hint.GREEN, "red": Hint.RED}.get(colour, Hint.NONE)
    return End(at, Clue.MARK, hint, colour, len(mark.points))


def _colour_name(colour: Floats) -> str:
    """Name the hue that is nearest to a red, green and blue from 0 to 1."""
    chroma = np.ptp(colour)
    if chroma <= _LEAST_CHROMA:
        return "grey"
    hue = (colour - colour.min()) / chroma
    return min(_COLOURS, key=lambda name: np.square(hue - _COLOURS[name]).sum())


def _arrow_hint(mark: Mark, door: Floats) -> Hint:
    """Tell whether a mark outside a door is an arrow that points in or out, or no arrow."""
    offset = mark.at - door
    outward = offset / max(np.hypot(*offset), 1e-9)
    along = mark.points @ outward
    aside = mark.points @ np.array([outward[1], -outward[0]])
    if np.ptp(along) <= _ARROW_LENGTH * np.ptp(aside):
        return Hint.NONE
    # The pixels that lie far from the shaft are those of the head.
    weights = (aside - aside.mean()) ** 2 + 1e-9
    head = np.average(along, weights=weights)
    middle = np.ptp(along) / 2 + along.min()
    return Hint.ARROW_IN if head < middle else Hint.ARROW_OUT


def _is_round(area: Flags) -> bool:
    """Tell whether an area is convex, and about as round as a disc or a hexagon."""
    outline = points_of(area & ~grown(~area, 1))
    hull = shapely.multipoints(outline[::_OUTLINE_STRIDE]).convex_hull
    rectangle = hull.oriented_envelope.area
    least, most = _ROUND
    is_convex = area.sum() > _CONVEX * hull.area
    return bool(
        is_convex and _CONVEX * hull.area > least * rectangle and hull.area < most * rectangle
    )
