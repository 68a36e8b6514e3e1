"""Telling where a pictured maze starts and ends, from its marks, doors, arrows and rooms."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.errors import InputError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.messages import Message, Named
from mazesmith.core.pictures.filters import depth, grown, points_of, sampled
from mazesmith.core.places import CORNERS, SIDES, Place, place_text
from mazesmith.readers.pictures.floor import Blot, Floor, UnsureError
from mazesmith.readers.pictures.middle_lines import MiddleLines

DOOR, CORNER, CENTRE = "a door", "a corner", "the centre"
_COLOURS = {
    "red": (1, 0, 0), "orange": (1, 0.55, 0), "yellow": (1, 1, 0), "green": (0, 1, 0),
    "cyan": (0, 1, 1), "blue": (0, 0, 1), "purple": (0.8, 0, 1),
}  # fmt: skip
_MOST_DOORS = 4


class OneEndError(UnsureError):
    """The maze is plain to see, but for one of its ends."""


class End(NamedTuple):
    at: Floats
    what: str | None  # how it was told; None if the user gave it
    sense: float = 0.0  # above 0 if it looks like a start, and below if like a goal


@dataclass(frozen=True, eq=False)
class EndFinder:
    lines: MiddleLines
    name: str

    @property
    def floor(self) -> Floor:
        return self.lines.floor

    def ends(self, start: Place | None, goal: Place | None) -> tuple[End, End, tuple[str, ...]]:
        """Also returns notes."""
        given = [self._given(*it) for it in (("start", start), ("goal", goal))]
        if given[0] and given[1]:
            return given[0], given[1], ()
        if one := given[0] or given[1]:
            others = self._clues()[0] or (self._corners() if self._is_plainly_shut else [])
            if not (others := self._far_from(one, others) or self._far_from(one, self._middle())):
                raise self._untold
            other = others[-1 if given[0] else 0]
            if "farthest" in (start, goal):
                one = self._farthest(other)
            return (one, other, ()) if given[0] else (other, one, ())
        found, notes = self._clues()
        if len(found) == 1:
            raise OneEndError.about(
                "{} has {} at {}, and no other end that can be made out. Give --start and --goal "
                "as X,Ypx.",
                *(self.name, found[0].what, self.floor.text(found[0].at)),
            )
        if not found and not self._is_plainly_shut:
            raise self._untold
        first, second = found or self._corners()
        if first.what in (DOOR, "a mark") and self._are_near(first, second):
            raise self._untold
        return first, second, notes

    @property
    def _untold(self) -> InputError:
        advice = "Give --start and --goal as X,Ypx."
        return UnsureError.about(
            "Can't tell where a maze in {} begins or ends. " + advice, self.name
        )

    def _clues(self) -> tuple[list[End], tuple[str, ...]]:
        """Up to two ends, the start first."""
        doors, marks, notes = self._doors, self._marks, tuple[str, ...]()
        coloured = [it for it in marks if it.what != "a mark"]
        usual = [it for it in coloured if abs(it.sense) == 3]
        others = np.flatnonzero(self.on_floor & ~self._joined).tolist()
        beyond = [
            End(at, DOOR, self._sense(at)) for it in others for at in self.floor.doors(it, 1.7)
        ]
        pointed = [it for it in doors + beyond if it.sense]
        pointed *= len(pointed) == 2 and pointed[0].sense * pointed[1].sense < 0
        if len(usual) == 2 and usual[0].sense != usual[1].sense:
            found = usual
        elif len(coloured) == 2 and len(pointed) < 2:
            found = coloured
        elif len(doors) > 2:
            if not pointed and any(it.sense for it in beyond):
                raise self._untold
            is_walk = pointed and not self._are_near(*pointed)
            found = pointed if is_walk else self._longest_pair(doors)
            notes = (f"{self.name} has {len(doors)} doors.",)
        else:
            far = [it for it in coloured or marks if not any(self._beside(it, at) for at in doors)]
            found = doors + (far if len(doors) + len(far) <= 2 else [])
            if len(found) < 2 and not far[len(found) :]:
                knots = [
                    it for it in self._knots() if not any(self._beside(it, at) for at in found)
                ]
                found += knots * (len(found) + len(knots) == 2)
            if len(found) == 1 and doors:
                found += beyond if len(beyond) == 1 else self._middle()
        # Reading order, unless they say otherwise.
        found.sort(key=lambda it: (-it.sense, it.at[1] + it.at[0] / 2))
        return found, notes

    def _are_near(self, one: End, other: End) -> bool:
        """Whether the way between them is too short to be this maze's."""
        way = self.lines.way(self.lines.node_at(one.at), self.lines.node_at(other.at))
        straight = np.hypot(*one.at - other.at) * self.floor.scan.is_photograph
        return bool(0 < len(way) < max(0.25 * np.sqrt(self.floor.inside.sum()), 1.15 * straight))

    def _far_from(self, one: End, others: list[End]) -> list[End]:
        return [it for it in others if np.hypot(*it.at - one.at) > 2 * self.floor.passage]

    def _beside(self, one: End, other: End) -> bool:
        room = sampled(self.floor.clearance, one.at)
        return bool(np.hypot(*one.at - other.at) < max(2 * self.floor.passage, 3 * room))

    @cached_property
    def _joined(self) -> Flags:
        """The largest hall, and the rooms that bridges join to it."""
        floor, lines = self.floor, self.lines
        return np.asarray(lines.groups == lines.groups[floor.halls[0]])

    @cached_property
    def on_floor(self) -> Flags:
        """With the other large halls."""
        is_floor, halls, sizes = self._joined.copy(), self.floor.halls, self.floor.rooms.sizes
        is_floor[halls[sizes[halls] > 0.02 * sizes[halls[0]]]] = True
        return is_floor

    @cached_property
    def _doors(self) -> list[End]:
        halls = np.flatnonzero(self._joined).tolist()
        gaps = [it for hall in halls for it in self._distinct(self.floor.doors(hall))]
        return [End(it, DOOR, self._sense(it)) for it in gaps]

    def _distinct(self, gaps: list[Floats]) -> list[Floats]:
        """Two gaps that are a short walk apart lead to the same door."""
        lines, doors = self.lines, list[Floats]()
        nodes, is_taken = [lines.node_at(it) for it in gaps[:30]], np.zeros(len(lines.points), bool)
        for gap, node in zip(gaps, nodes, strict=False):
            if not is_taken[node]:
                doors.append(gap)
                is_taken |= lines.reached(node)[0] < 2.6 * self.floor.passage
        return doors

    def _sense(self, door: Floats) -> float:
        """What an arrow or a mark beside it says."""
        floor = self.floor
        for blot in sorted(floor.blots, key=lambda it: norms(it.points - door).min()):
            if norms(blot.points - door).min() > 1.6 * floor.passage:
                break
            if blot.colour is not None and abs(sense := _as_end(blot).sense) == 3:
                return sense * (sum(_as_end(it).sense == sense for it in floor.blots) == 1)
            if sampled(floor.inside, blot.at):
                return _as_end(blot).sense
            outward = (blot.at - door) / max(np.hypot(*blot.at - door), 1e-9)
            along, aside = (blot.points @ it for it in (outward, outward[::-1] * (1, -1)))
            if np.ptp(along) > 1.1 * np.ptp(aside):  # an arrow's weight lies toward its head
                widths = np.abs(aside - aside.mean()) ** 2 + 1e-9
                return (
                    2.0
                    if np.average(along, weights=widths) < np.ptp(along) / 2 + along.min()
                    else -2.0
                )
        return 0.0

    @cached_property
    def _marks(self) -> list[End]:
        floor, marks = self.floor, list[End]()
        for blot in sorted(floor.blots, key=lambda it: -len(it.points)):
            end = _as_end(blot)
            room = sampled(floor.rooms.labels, blot.at)
            if not self.on_floor[room]:  # it may be the dot in a ring
                is_ringed = 0 < floor.rooms.sizes[room] < 4 * floor.passage**2
                is_ringed = is_ringed and not floor.doors(int(room))
                if not is_ringed or (near := self._floor_near(blot.at)) is None:
                    continue
                end = End(near, end.what, -1.5)
            if not any(np.hypot(*it.at - end.at) < 0.8 * floor.passage for it in marks):
                marks.append(end)
        return marks

    def _knots(self) -> list[End]:
        return [
            End(it, "a mark") for it in map(self._floor_near, self.floor.knots()) if it is not None
        ]

    def _floor_near(self, point: Floats) -> Floats | None:
        spots = points_of(self.floor.rooms.only(self._joined) & (self.floor.clearance > 2))
        apart = norms(spots - point)
        is_near = apart.min(initial=np.inf) < 1.5 * self.floor.passage
        return np.asarray(spots[apart.argmin()], np.float64) if is_near else None

    def _longest_pair(self, doors: list[End]) -> list[End]:
        if len(doors) > _MOST_DOORS:
            raise UnsureError.about(
                "The outer wall in {} has {} gaps, so its doors can't be told. Give --start and "
                "--goal as X,Ypx.",
                *(self.name, len(doors)),
            )
        nodes = [self.lines.node_at(it.at) for it in doors]
        pairs = combinations(range(len(doors)), 2)
        best = max(pairs, key=lambda it: len(self.lines.way(nodes[it[0]], nodes[it[1]])))
        return [doors[it] for it in best]

    @cached_property
    def _nodes(self) -> Floats:
        """The points of the middle lines that have room to be an end."""
        lines = self.lines
        is_shut = self.on_floor & (self.floor.rooms.counts(self.floor.rim) == 0)
        is_own = (self._joined | is_shut)[lines.halls]
        is_roomy = lines.clearance >= min(0.8 * float(np.median(lines.clearance[is_own])), 0.5)
        return np.asarray(lines.points[is_own & is_roomy], np.float64)

    def _middle(self) -> list[End]:
        """A room that stands out, or else the centre of a round maze."""
        floor, nodes = self.floor, self._nodes
        room = sampled(floor.clearance, nodes)
        is_deep = sampled(depth(floor.inside), nodes) > room + 0.5 * floor.passage
        widest = nodes[np.argmax(room * is_deep)]
        rest = room[norms(nodes - widest) > 3 * room.max()]
        lead = np.max(room * is_deep) / np.max(rest, initial=1)
        outline = shapely.multipoints(points_of(floor.inside & ~grown(~floor.inside, 1))[::9])
        hull = outline.convex_hull
        is_round = floor.inside.sum() > 0.95 * hull.area > 0.6 * hull.oriented_envelope.area
        is_round &= hull.area < 0.85 * hull.oriented_envelope.area
        centre = np.array(ndimage.center_of_mass(floor.inside))[::-1]
        if lead > 1.5 or (lead > 1.05 and np.hypot(*widest - centre) < floor.passage):
            return [End(widest, "the room", -1)]
        is_open = self._joined[sampled(floor.rooms.labels, centre)]
        is_open &= sampled(floor.clearance, centre) > 0.35 * floor.passage
        is_sure = is_round and is_open and not self._has_stray_sign
        return [End(centre.round(), CENTRE, -1)] if is_sure else []

    @property
    def _has_stray_sign(self) -> bool:
        """An arrow or a mark that may belong to a door which was not seen."""
        floor, doors = self.floor, np.array([it.at for it in self._doors]).reshape(-1, 2)
        near = grown(floor.inside, floor.passage)
        is_far = (
            norms(doors - it.at).min(initial=np.inf) > 4 * floor.passage
            for it in floor.blots
            if sampled(near, it.at)
        )
        return bool(self._marks) or any(is_far)

    @property
    def _is_plainly_shut(self) -> bool:
        """A door can be blurred shut, so only a sharp drawing is taken to have none."""
        floor = self.floor
        is_sharp = floor.scan.strength > 0.6 and not floor.scan.is_photograph
        has_gap = floor.rooms.counts(floor.rim)[self._joined].any()
        # Only an upright rectangle runs from corner to corner by custom.
        has_corners = floor.inside.sum() > 0.8 * np.ptp(points_of(floor.inside), axis=0).prod()
        return bool(is_sharp and has_corners and not has_gap and not self._has_stray_sign)

    def _corners(self) -> list[End]:
        return [End(self._named(it), CORNER) for it in ("top-left", "bottom-right")]

    def _farthest(self, other: End) -> End:
        costs = self.lines.reached(self.lines.node_at(other.at))[0]
        is_fit = np.isfinite(costs) & (self.lines.clearance > 0.3)
        return End(self.lines.points[np.where(is_fit, costs, 0).argmax()].astype(np.float64), None)

    def _named(self, place: str) -> Floats:
        nodes = self._nodes
        if place in SIDES:
            side = np.array(SIDES[place])
            reach = (nodes @ side).max() - 2 * self.floor.passage
            doors = [it.at for it in self._doors if it.at @ side > reach]
            return doors[0] if doors else np.asarray(nodes[(nodes @ side).argmax()])
        if place in CORNERS:
            return np.asarray(nodes[(nodes @ np.subtract(CORNERS[place], 0.5)).argmax()])
        middle = np.array(ndimage.center_of_mass(self.floor.inside))[::-1]
        return np.asarray(nodes[norms(nodes - middle).argmin()])

    def _given(self, end: str, place: Place | None) -> End | None:
        if place is None or isinstance(place, str):
            return End(self._named(place), None) if place else None
        floor, named = self.floor, Named(end, place_text(place))
        point = floor.from_picture(np.array(place, np.float64))
        hall = int(sampled(floor.rooms.labels, point))
        is_shut_off = sampled(floor.clearance, point) > 0.25 * floor.passage and not floor.doors(
            hall
        )
        if hall and (self.on_floor[hall] or is_shut_off):
            return End(point.round(), None)
        # On an arrow, or on the edge of a wall.
        is_outside = not sampled(floor.inside, point) or bool(hall)
        spots = (
            np.array([it.at for it in self._doors]).reshape(-1, 2)
            if is_outside
            else points_of(floor.rooms.only(self.on_floor))
        )
        apart = norms(spots - point)
        if not (apart < (3 if is_outside else 0.5) * floor.passage).any():
            where = "outside the maze, and at no door" if is_outside else "inside a wall"
            raise UnsureError(
                Message("{} is {}. X counts from the left and Y from the top.", named, where)
            )
        is_moved = apart.min() > 0.6 * floor.passage
        return End(np.asarray(spots[apart.argmin()], np.float64), DOOR if is_moved else None)


def _as_end(blot: Blot) -> End:
    """Green starts and red ends. In the walls' own ink, a plain dot starts."""
    if blot.colour is None:
        radius = norms(blot.points - blot.at).max() + 0.5
        return End(blot.at.round(), "a mark", 1.5 if len(blot.points) > 2.4 * radius**2 else -1.5)
    pure = (blot.colour - blot.colour.min()) / max(np.ptp(blot.colour), 1e-9)
    name = min(_COLOURS, key=lambda it: np.square(pure - _COLOURS[it]).sum())
    name = name if np.ptp(blot.colour) > 0.15 else "grey"
    return End(blot.at.round(), f"the {name} mark", {"green": 3, "red": -3}.get(name, 0))
