"""Choosing the cells that a designed way passes.

Its stops must be passed: the start, the user's places and the goal. Its waypoints are passed if
they can be: a cell in each letter or piece of ink, or stairs on which to double back.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import nearest, norms
from mazesmith.core.graph import Graph, pieces
from mazesmith.core.messages import Named
from mazesmith.core.paths import taut_distances
from mazesmith.core.places import Place, place_text
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.finishing.ends import DistancesFrom, Ends, end_candidates, farthest_pair
from mazesmith.generators.finishing.places import NO_DOOR, Candidates, Places, find_place
from mazesmith.generators.routes.brief import Brief
from mazesmith.generators.routes.ground import Ground, edges_within
from mazesmith.solvers.bfs import distances

# Cells of ink. A smaller piece is not worth a journey across blank paper.
_LEAST_PIECE = 6
# The share of attempts that double back only once, which even small levels have room for.
_DOUBLE_BACK_ONCE = 0.3
# Stairs between two levels, for the way to double back: down, up and down again.
_LEAST_STAIRS = 3
# Nearness to the user's places, from 0 to 1. An end may be this much nearer than the farthest
# candidate, which leaves a choice of ends.
_NEARNESS_SLACK = 0.25
# Nearness. If every candidate is as near as this, the slack would reach the places themselves.
_CROWDED_NEARNESS = 1 - _NEARNESS_SLACK
# Cell sizes by which an end may be further from a picture than the nearest candidate is.
_PICTURE_SLACK = 1
_CLEAR_OF_A_LETTER = 5  # cells between it and a door above or below, whose line would be a stroke
# Ends this many times as far apart across as down run from left to right; others, downwards.
_SIDEWAYS = 1.2
# The share of the most room in a region that counts as deep in it. Less favours its middle.
_DEEP_INSIDE = 0.9


class BlockedError(OptionError):
    """No way passes the user's places."""

    movable: int | None = None  # the cell of a named place, which another cell could stand for


@dataclass(frozen=True)
class Stops:
    """The cells that the way of one design passes."""

    ground: Ground
    brief: Brief
    unfit: frozenset[int] = frozenset()  # cells that a named place has been moved off

    @cached_property
    def via(self) -> list[int]:
        """The cells of the user's places, in order."""
        places = self.brief.route.via or ()
        # Places that are given as cells can't move, so the named ones keep off them.
        fixed = {
            index: int(find_place(self._places, "via", place).cells[0])
            for index, place in enumerate(places)
            if not isinstance(place, str)
        }
        taken = {*self.unfit, *fixed.values()}
        cells = []
        for index, place in enumerate(places):
            cells.append(fixed[index] if index in fixed else self._named_cell(place, taken))
            taken.add(cells[-1])
        return cells

    def choose_ends(self, rng: Rng) -> Ends:
        """Choose the ends that were asked for; or else doors as far apart as the shape allows."""
        layout = self.brief.layout
        if self._any_doors_will_do and layout.cells > 1:
            every_cell = self._places.find("farthest")
            starts = goals = every_cell.only(np.flatnonzero(every_cell.doors != NO_DOOR))
        else:
            starts, goals = end_candidates(self._places, self.brief.ends)
        starts = self._suitable(starts, is_goal=False)
        goals = self._suitable(goals, is_goal=True)
        ends = farthest_pair(layout, self._distances_from, starts, goals, rng)
        self._check_via(ends)

        start, goal = ends.start, ends.goals[0]
        if self._any_doors_will_do and not self._landmarks and self._is_backwards(start, goal):
            return Ends(goal, (start,), ends.doors[::-1])
        return ends

    def ends_beside_the_words(self) -> Ends:
        """Choose the ends nearest to the first and last letter, by default at their feet."""
        centres, letters = self.brief.layout.centres, self.brief.spelling
        first, last = centres[letters[0][0]], centres[letters[-1][-1]]
        ends_right = last[0] >= centres[letters[-1][0], 0]
        options = self.brief.ends
        if not options.values():
            options = options.changed(start="left", goal="right" if ends_right else "left")
        starts, goals = end_candidates(self._places, options)
        start = nearest(centres[starts.cells], first + (-_CLEAR_OF_A_LETTER, 1))
        aside = _CLEAR_OF_A_LETTER if ends_right else -_CLEAR_OF_A_LETTER
        goal = nearest(centres[goals.cells], last + (aside, 1))
        doors = (starts.door(start), goals.door(goal))
        return Ends(int(starts.cells[start]), (int(goals.cells[goal]),), doors)

    def waypoints(self, ends: Ends, rng: Rng) -> list[int]:
        """Choose the cells to pass if possible, in order, between the last place and the goal."""
        if self.brief.climbs:
            return self._stairs_back(ends, rng)
        if self.via:
            return []  # the user's places replace the order of the letters
        return [cell for cell in self._landmarks if cell not in (ends.start, *ends.goals)]

    def refusal(self, index: int, reason: str) -> "BlockedError":
        """Return the error that says why one of the user's places can't be met."""
        places = self.brief.route.via or ()
        option = Named("via", place_text(places[index]))
        error = BlockedError.about("{} can't be met: {}.", option, reason)
        # It may be an earlier place that is in the way.
        named = [at for at in range(index + 1) if isinstance(places[at], str)]
        error.movable = self.via[named[-1]] if named else None
        return error

    @cached_property
    def _places(self) -> Places:
        return Places(self.brief.layout)

    @cached_property
    def _distances_from(self) -> DistancesFrom:
        return taut_distances(self.ground.graph, self.brief.layout.points)

    @property
    def _any_doors_will_do(self) -> bool:
        """Whether neither the user nor the layout says where the ends belong."""
        layout = self.brief.layout
        if self.brief.ends.values() or not layout.takes_doors:
            return False
        return layout.hub is None and not len(layout.seams) and not layout.repeats

    def _suitable(self, candidates: Candidates, is_goal: bool) -> Candidates:
        """Keep the candidates for an end that are clear of the user's places, and by its landmark.

        If none is both, all are kept.
        """
        clearance = math.sqrt(self.ground.cells) / 2  # half the maze's width, in moves
        nearness = self.ground.nearness(self.via, clearance)[candidates.cells]
        most_nearness = nearness.min()
        if most_nearness < _CROWDED_NEARNESS:
            most_nearness += _NEARNESS_SLACK
        suits = nearness <= most_nearness

        if self._landmarks:
            landmark = self._landmarks[-1] if is_goal else self._landmarks[0]
            letters, centres = self.brief.letters, self.brief.layout.centres
            if letters is not None:
                suits &= letters[candidates.cells] == letters[landmark]
            else:
                # Aim at the picture's side, so that the two doors differ even if it is one piece.
                ink_x = centres[self.brief.ink, 0]
                aim = (ink_x.max() if is_goal else ink_x.min(), centres[landmark, 1])
                from_aim = np.round(norms(centres[candidates.cells] - aim), 6)
                from_aim[~suits] = np.inf
                suits &= from_aim <= from_aim.min() + _PICTURE_SLACK
        return candidates.only(np.flatnonzero(suits)) if suits.any() else candidates

    def _check_via(self, ends: Ends) -> None:
        """Refuse a place that is one of the ends, or is given twice."""
        taken = {ends.start: "the start", ends.goals[0]: "the goal"}
        for index, cell in enumerate(self.via):
            if cell in taken:
                raise self.refusal(index, f"that is {taken[cell]}, and the way passes a cell once")
            taken[cell] = "an earlier place too"

    def _is_backwards(self, start: int, goal: int) -> bool:
        """Say whether the ends should change places.

        The start should be the one that suits the order of the user's places. Where that makes no
        difference, the way should run as a page is read.
        """
        if self.via:
            from_first = distances(self.ground.graph, self.via[0])
            from_last = distances(self.ground.graph, self.via[-1])
            as_given = from_first[start] + from_last[goal]
            if_swapped = from_first[goal] + from_last[start]
            if as_given != if_swapped:
                return bool(if_swapped < as_given)
        centres = self.brief.layout.centres
        across, down = np.round(centres[goal] - centres[start], 6)
        if abs(across) > _SIDEWAYS * abs(down):
            return bool(across < 0)
        return bool(down < 0)

    def _named_cell(self, place: Place, taken: set[int]) -> int:
        """Find the free cell nearest to a named place that has a way in and another way out."""
        layout = self.brief.layout
        named = find_place(self._places, "via", place).cells
        is_passable = _two_core(self.ground.graph)
        is_passable[layout.stairs] = False
        is_passable[list(taken)] = False
        passable = np.flatnonzero(is_passable) if is_passable.any() else named
        points = layout.points
        middle = named[nearest(points[named], points[named].mean(axis=0))]
        return int(passable[nearest(points[passable], points[middle])])

    def _stairs_back(self, ends: Ends, rng: Rng) -> list[int]:
        """Choose stairs that the way takes away from the goal's level. Return their cells."""
        layout = self.brief.layout
        origin = self.via[-1] if self.via else ends.start
        origin_level = int(layout.levels[origin])
        goal_level = int(layout.levels[ends.goals[0]])

        # A stair is known by the upper of its two levels.
        if origin_level == goal_level:
            upper_levels = [max(goal_level - 1, 0)]
        else:
            upper_levels = list(range(min(origin_level, goal_level), max(origin_level, goal_level)))
        is_sparing = self.brief.difficulty == "easy" or self.brief.grade.stairs_mislead
        if is_sparing or rng.random() < _DOUBLE_BACK_ONCE:
            upper_levels = [upper_levels[below(len(upper_levels), rng)]]

        is_free = ~np.isin(layout.stairs, [ends.start, *self.via, *ends.goals]).any(axis=1)
        cells: list[int] = []
        for level in reversed(upper_levels):
            stairs = layout.stairs[is_free & (layout.levels[layout.stairs[:, 0]] == level)]
            if len(stairs) >= _LEAST_STAIRS:
                cells += stairs[below(len(stairs), rng)].tolist()
        cells = list(dict.fromkeys(cells))  # two stairs may share a cell

        # That order suits a way that climbs: the lowest stair first, and each taken downwards.
        if origin_level <= goal_level:
            cells.reverse()
        return cells

    @cached_property
    def _landmarks(self) -> list[int]:
        """A cell within each piece of ink, or within each letter in reading order."""
        ink, letters = self.brief.ink, self.brief.letters
        if ink is not None:
            return self._ink_landmarks(ink)
        if letters is None:
            return []
        return [self._innermost(letters == letter) for letter in np.unique(letters[letters >= 0])]

    def _ink_landmarks(self, ink: Flags) -> list[int]:
        """Return a cell in each piece of ink, as a nearest-neighbour tour from the leftmost."""
        graph, centres = self.ground.graph, self.brief.layout.centres
        piece_of = pieces(graph.cells, edges_within(graph.edges, ink))
        large_pieces = np.flatnonzero(np.bincount(piece_of) >= _LEAST_PIECE)
        unvisited = [self._innermost(piece_of == piece) for piece in large_pieces]
        if not unvisited:
            return []
        unvisited.sort(key=lambda cell: centres[cell, 0])
        tour = [unvisited.pop(0)]
        while unvisited:
            index = nearest(centres[unvisited], centres[tour[-1]])
            tour.append(unvisited.pop(index))
        return tour

    def _innermost(self, is_inside: Flags) -> int:
        """Return the cell nearest to a region's middle, of those that lie deep inside it."""
        graph, centres = self.ground.graph, self.brief.layout.centres
        cells = np.flatnonzero(is_inside)
        edges = edges_within(graph.edges, is_inside)
        degrees = np.bincount(edges.ravel(), minlength=graph.cells)
        # The room round a cell is the sum of its neighbours' degrees within the region.
        far_degrees = degrees[edges[:, ::-1]]
        room = np.bincount(edges.ravel(), weights=far_degrees.ravel(), minlength=graph.cells)[cells]
        deep = cells[room >= _DEEP_INSIDE * room.max()]
        return int(deep[nearest(centres[deep], centres[cells].mean(axis=0))])


def _two_core(graph: Graph) -> Flags:
    """Flag the cells of the graph's 2-core: those left once all dead ends are peeled away."""
    in_core: Flags = np.diff(graph.offsets) > 1
    while True:
        degrees = np.bincount(edges_within(graph.edges, in_core).ravel(), minlength=graph.cells)
        is_dead_end = in_core & (degrees < 2)
        if not is_dead_end.any():
            return in_core
        in_core &= ~is_dead_end
