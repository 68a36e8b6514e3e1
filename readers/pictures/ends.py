"""Step 5: choosing the start and the goal, by a list of rules. Where none holds, it refuses.

What the user gives comes first. Then, in order:

1. a green mark and a red one;
2. any two coloured marks, unless two doors are signed as the way in and the way out;
3. of three or four doors, the two that are signed, or else the two that are farthest apart;
4. up to two doors, made up to two ends by marks, by a door that is cut off, or by the middle;
5. the corners of a maze that is plainly shut.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import InputError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.messages import Message, Named
from mazesmith.core.pictures.filters import points_of, sampled
from mazesmith.core.places import Place, place_text
from mazesmith.readers.pictures.clues import Clue, Clues, End, Hint
from mazesmith.readers.pictures.errors import OneEndError, UnsureError
from mazesmith.readers.pictures.floor import Floor

_MOST_DOORS = 4  # with more gaps, the outer wall is taken to be broken
_SAME_END = 2  # passages: places that are nearer are the same end
_SAME_ROOM = 3  # clearances at a mark: a door that is nearer opens on the mark's own room
_SHORTEST_WAY = 0.25  # of the maze's side: a shorter way is likelier to be misread than meant
_STRAIGHTEST_WAY = 1.15  # straight lines: in a photograph, a shorter way may be the page's margin
_FARTHEST_CLEARANCE = 0.3  # passages: "farthest" is no tighter spot, such as the tip of a corner

# A pixel that the user gives.
_OPEN_CLEARANCE = 0.25  # passages: with more, a shut room is floor, and no core of a hollow wall
_DOOR_REACH = 3  # passages: from outside, as on an arrow, it moves so far to a door
_FLOOR_REACH = 0.5  # passages: from the edge of a wall, it moves so far to the floor
_NOTED_MOVE = 0.6  # passages: a longer move brings a note

Notes = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class EndChooser:
    """The rules that choose a maze's ends from its clues. `name` is the picture's, for messages."""

    clues: Clues
    name: str

    @property
    def floor(self) -> Floor:
        return self.clues.floor

    def choose(self, start: Place | None, goal: Place | None) -> tuple[End, End, Notes]:
        """Return the start, the goal and any notes, given whatever places the user named."""
        first = self._given("start", start)
        last = self._given("goal", goal)
        if first and last:
            return first, last, ()
        if first:
            last = self._partners_of(first)[-1]
            if start == "farthest":
                first = self._farthest_from(last)
            return first, last, ()
        if last:
            first = self._partners_of(last)[0]
            if goal == "farthest":
                last = self._farthest_from(first)
            return first, last, ()
        return self._both_from_clues()

    def _both_from_clues(self) -> tuple[End, End, Notes]:
        """Choose both ends, where the user gave neither."""
        ends, notes = self._shown_ends()
        if len(ends) == 1:
            raise OneEndError.about(
                "{} has {} at {}, and no other end that can be made out. Give --start and --goal "
                "as X,Ypx.",
                self.name,
                ends[0].what,
                self.floor.text(ends[0].at),
            )
        ends = ends or self.clues.corners()
        if not ends:
            raise self._cannot_tell()
        start, goal = ends
        may_be_misread = start.clue in (Clue.DOOR, Clue.MARK) and not start.colour
        if may_be_misread and self._are_too_near(start, goal):
            raise self._cannot_tell()
        return start, goal, notes

    def _partners_of(self, given: End) -> list[End]:
        """Return the one or two ends that could go with a given one, the likelier start first."""
        shown, _ = self._shown_ends()
        partners = self._apart_from(given, shown or self.clues.corners())
        if not partners:
            partners = self._apart_from(given, self.clues.middle())
        if not partners:
            raise self._cannot_tell()
        return partners

    def _cannot_tell(self) -> InputError:
        return UnsureError.about(
            "Can't tell where a maze in {} begins or ends. Give --start and --goal as X,Ypx.",
            self.name,
        )

    def _shown_ends(self) -> tuple[list[End], Notes]:
        """Return up to two ends that the picture shows, the start first, and any notes."""
        doors = self.clues.doors
        coloured = [mark for mark in self.clues.marks if mark.colour]
        green_and_red = [mark for mark in coloured if mark.hint.is_colour]
        signed = self._signed_doors()
        notes: Notes = ()
        if _are_start_and_goal(green_and_red):
            ends = green_and_red
        elif len(coloured) == 2 and not signed:
            ends = coloured
        elif len(doors) > 2:
            ends = self._two_of_many_doors(signed)
            notes = (f"{self.name} has {len(doors)} doors.",)
        else:
            ends = self._doors_and_marks(coloured or self.clues.marks)
        return sorted(ends, key=_start_first), notes

    def _signed_doors(self) -> list[End]:
        """Return the doors that are signed as the way in and the way out, if just two are."""
        doors = self.clues.doors + self.clues.cut_off_doors
        signed = [door for door in doors if door.hint is not Hint.NONE]
        return signed if _are_start_and_goal(signed) else []

    def _two_of_many_doors(self, signed: list[End]) -> list[End]:
        """Choose the signed pair of doors, or else the pair with the longest way between them."""
        if signed:
            if not self._are_too_near(*signed):
                return signed
        elif any(door.hint is not Hint.NONE for door in self.clues.cut_off_doors):
            raise self._cannot_tell()  # a true door is cut off, so the floor is misread
        doors = self.clues.doors
        if len(doors) > _MOST_DOORS:
            raise UnsureError.about(
                "The outer wall in {} has {} gaps, so its doors can't be told. Give --start and "
                "--goal as X,Ypx.",
                self.name,
                len(doors),
            )

        def way_length(pair: tuple[End, End]) -> int:
            return len(self.clues.lines.way(pair[0].at, pair[1].at))

        return list(max(combinations(doors, 2), key=way_length))

    def _doors_and_marks(self, marks: list[End]) -> list[End]:
        """Take the doors, of which there are at most two, and add what makes them up to two."""
        doors = self.clues.doors
        ends = list(doors)
        marks = self._not_beside(doors, marks)
        if len(ends) + len(marks) <= 2:
            ends += marks
        # Where there were too many marks to choose from, knots would be no surer.
        if len(ends) < 2 and len(marks) <= len(ends):
            knots = self._not_beside(ends, self.clues.knots())
            if len(ends) + len(knots) == 2:
                ends += knots
        if len(ends) == 1 and doors:
            cut_off = self.clues.cut_off_doors
            ends += cut_off if len(cut_off) == 1 else self.clues.middle()
        return ends

    def _not_beside(self, ends: list[End], marks: list[End]) -> list[End]:
        """Return the marks that stand for none of these ends."""
        kept = []
        for mark in marks:
            clearance = sampled(self.floor.clearance, mark.at)
            reach = max(_SAME_END * self.floor.passage, _SAME_ROOM * clearance)
            if not any(mark.distance_to(end) < reach for end in ends):
                kept.append(mark)
        return kept

    def _apart_from(self, given: End, ends: list[End]) -> list[End]:
        """Return the ends that are not the same place as a given one."""
        return [end for end in ends if end.distance_to(given) > _SAME_END * self.floor.passage]

    def _are_too_near(self, one: End, other: End) -> bool:
        """Tell whether there is a way between two ends that is too short to be this maze's."""
        shortest = _SHORTEST_WAY * np.sqrt(self.floor.inside.sum())
        if self.floor.scan.is_photograph:
            shortest = max(shortest, _STRAIGHTEST_WAY * one.distance_to(other))
        return bool(0 < len(self.clues.lines.way(one.at, other.at)) < shortest)

    def _farthest_from(self, end: End) -> End:
        """Return the place with the longest way from an end."""
        lines = self.clues.lines
        costs, _ = lines.search(lines.node_at(end.at))
        is_eligible = np.isfinite(costs) & (lines.clearance > _FARTHEST_CLEARANCE)
        farthest = np.where(is_eligible, costs, 0).argmax()
        return End(lines.points[farthest].astype(np.float64), Clue.GIVEN)

    def _given(self, option: str, place: Place | None) -> End | None:
        """Return the end at a name or a pixel that the user gave for an option, if any."""
        if not place:
            return None
        if isinstance(place, str):
            return End(self.clues.named(place), Clue.GIVEN)
        floor = self.floor
        point = floor.from_picture(np.array(place, np.float64))
        if self._is_on_floor(point):
            return End(point.round(), Clue.GIVEN)

        is_in_wall = sampled(floor.inside, point) and not floor.room_at(point)
        if is_in_wall:
            spots: Floats = points_of(floor.rooms.only(self.clues.on_floor)).astype(np.float64)
            reach = _FLOOR_REACH
            where = "inside a wall"
        else:
            spots = self.clues.door_points
            reach = _DOOR_REACH
            where = "outside the maze, and at no door"
        distances = norms(spots - point)
        if distances.min(initial=np.inf) >= reach * floor.passage:
            named = Named(option, place_text(place))
            raise UnsureError(
                Message("{} is {}. X counts from the left and Y from the top.", named, where)
            )
        is_moved = distances.min() > _NOTED_MOVE * floor.passage
        return End(spots[distances.argmin()], Clue.DOOR if is_moved else Clue.GIVEN)

    def _is_on_floor(self, point: Floats) -> bool:
        """Tell whether a point is on the floor, or well within a room that is shut off from it."""
        floor = self.floor
        room = floor.room_at(point)
        if not room:
            return False
        if self.clues.on_floor[room]:
            return True
        is_open = sampled(floor.clearance, point) > _OPEN_CLEARANCE * floor.passage
        return bool(is_open) and not floor.doors(room)


def _are_start_and_goal(ends: list[End]) -> bool:
    """Tell whether these are just two ends, with a hint of a start and a hint of a goal."""
    hints = sorted(end.hint for end in ends)
    return len(hints) == 2 and hints[0] < Hint.NONE < hints[1]


def _start_first(end: End) -> tuple[int, float]:
    """Return a key that sorts ends by their hints, and then from the top left."""
    x, y = end.at
    return -end.hint, y + x / 2
