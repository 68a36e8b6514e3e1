"""Step 5: choosing the start and the goal, by a list of rules. Where none holds, it refuses.

What the user gives comes first. Then, in order:

1. a green mark and a red one;
2. two doors that are signed as the way in and the way out;
3. any two coloured marks, a dot and a star, or a door that is signed as the way in and one mark;
4. up to two doors, made up to two ends by marks, by a door that is cut off, or by the middle;
5. the corners of a maze that is plainly shut.

Doors that stand side by side are entrances, and count as one if there is another.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import InputError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import pieces
from mazesmith.core.messages import Message, Named
from mazesmith.core.pictures.filters import points_of, sampled
from mazesmith.core.places import Place, place_text
from mazesmith.readers.pictures.clues import Clue, Clues, End, Hint
from mazesmith.readers.pictures.errors import ManyDoorsError, OneEndError, UnsureError
from mazesmith.readers.pictures.floors.floor import Floor

_MOST_DOORS = 6  # with more gaps, the outer wall is taken to be broken
_MOST_ENTRANCES = 4  # in all, for those side by side to count as one
_SIDE_BY_SIDE = 3.3  # cells between doors
_BOLD_MARK = 0.3  # passages, as the side of a square: less ink may be a chip of a wall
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
        try:
            shown, _ = self._shown_ends()
        except UnsureError:  # there are too many doors, unless the given end is all but one of them
            reach = _SIDE_BY_SIDE * (self.floor.passage + self.floor.scan.wall)
            shown = [door for door in self.clues.doors if door.distance_to(given) > reach]
            if len(shown) != 1:
                raise
        partners = self._apart_from(given, shown or self.clues.corners())
        partners = [end for end in partners if not self._may_be_a_chip(end)] or partners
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
        coloured = [mark for mark in self.clues.marks if mark.colour]
        green_and_red = [mark for mark in coloured if mark.hint.is_colour]
        signed = self._signed_doors()
        doors, notes = self._entrances()
        if _are_start_and_goal(green_and_red):
            ends, notes = green_and_red, ()
        elif signed and (len(doors) <= 2 or not self._are_too_near(*signed)):
            ends, notes = signed, ()
        elif marked := self._marked_ends(coloured):
            ends, notes = marked, ()
        elif len(doors) > 2:
            raise self._too_many(doors)
        else:
            ends = self._doors_and_marks(doors, coloured or self.clues.marks)
        return sorted(ends, key=_start_first), notes

    def _marked_ends(self, coloured: list[End]) -> list[End]:
        """Return two marks, or the way in and the only mark, whatever other doors there are."""
        bold = [mark for mark in self.clues.marks if not self._may_be_a_chip(mark)]
        if len(coloured) == 2:
            return coloured
        if _are_start_and_goal(bold):
            return bold
        marks = coloured or bold
        ways_in = [door for door in self.clues.doors if door.hint > Hint.NONE]
        goals = self._not_beside(self.clues.doors, marks)
        is_a_goal = len(goals) == 1 and (goals[0].colour or goals[0].hint < Hint.NONE)
        return ways_in + goals if len(ways_in) == 1 and is_a_goal else []

    def _may_be_a_chip(self, end: End) -> bool:
        """Tell whether an end is a mark so slight that it may be only a bit of a wall."""
        is_slight = end.size < (_BOLD_MARK * self.floor.passage) ** 2
        return end.clue is Clue.MARK and not end.colour and is_slight

    def _entrances(self) -> tuple[list[End], Notes]:
        """Return the doors, with only the first of those that stand side by side, and any note."""
        doors = sorted(self.clues.doors, key=_start_first)
        reach = _SIDE_BY_SIDE * (self.floor.passage + self.floor.scan.wall)
        if len(doors) <= 2:
            return doors, ()
        near = [
            (one, other)
            for one, other in combinations(range(len(doors)), 2)
            if doors[one].distance_to(doors[other]) < reach
        ]
        group_of = pieces(len(doors), np.array(near, np.int32).reshape(-1, 2))
        _, firsts = np.unique(group_of, return_index=True)
        if len(firsts) != 2 or len(doors) > _MOST_ENTRANCES:
            return doors, ()
        sizes = np.bincount(group_of)[group_of]
        kept = [
            doors[first]._replace(hint=doors[first].hint or Hint.ENTRANCE)
            if sizes[first] > sizes.min()
            else doors[first]
            for first in firsts
        ]
        others = ", ".join(
            self.floor.text(door.at) for number, door in enumerate(doors) if number not in firsts
        )
        return kept, (
            f"Doors that stand side by side are taken as one. The others are at {others}.",
        )

    def _too_many(self, doors: list[End]) -> InputError:
        where = ", ".join(self.floor.text(door.at) for door in doors[:_MOST_DOORS])
        kind = UnsureError if len(doors) > _MOST_DOORS else ManyDoorsError
        return kind.about(
            "The outer wall in {} has {} gaps, and nothing tells which are the ends: {}. Give "
            "--start and --goal as X,Ypx.",
            self.name,
            len(doors),
            where + (" and more" if len(doors) > _MOST_DOORS else ""),
        )

    def _signed_doors(self) -> list[End]:
        """Return the doors that are signed as the way in and the way out, if just two are."""
        doors = self.clues.doors + self.clues.cut_off_doors
        signed = [door for door in doors if door.hint is not Hint.NONE]
        return signed if _are_start_and_goal(signed) else []

    def _doors_and_marks(self, doors: list[End], marks: list[End]) -> list[End]:
        """Take the doors, of which there are at most two, and add what makes them up to two."""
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
        can_see = self.clues.lines.can_see
        kept = []
        for mark in marks:
            clearance = sampled(self.floor.clearance, mark.at)
            if not any(
                mark.distance_to(end) < _SAME_END * self.floor.passage
                or (mark.distance_to(end) < _SAME_ROOM * clearance and can_see(mark.at, end.at))
                for end in ends
            ):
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
