"""The cells that a designed way must pass: its ends, the user's places, letters and ink."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import nearest, norms
from mazesmith.core.graph import pieces
from mazesmith.core.messages import Named
from mazesmith.core.paths import taut_distances
from mazesmith.core.places import Place, place_text
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.finishing.ends import Apart, Ends, end_candidates, farthest_pair
from mazesmith.generators.finishing.places import NO_DOOR, Candidates, Places, find_place
from mazesmith.generators.routes.brief import Brief
from mazesmith.generators.routes.ground import Ground, Way
from mazesmith.solvers.bfs import distances

_LEAST_PIECE = 6  # cells of ink. A smaller piece is not worth a journey across blank paper.
_SELDOM = 0.3  # of the attempts double back only once, which small levels have room for


@dataclass(frozen=True)
class Stops:
    ground: Ground
    brief: Brief

    @cached_property
    def _places(self) -> Places:
        return Places(self.brief.layout)

    @cached_property
    def via(self) -> Way:
        return [self._via_cell(place) for place in self.brief.route.via or ()]

    @cached_property
    def sights(self) -> Way:
        """A cell within each letter in reading order, or within each piece of ink."""
        if self.brief.ink is not None:
            return self._ink_cells(self.brief.ink)
        if self.brief.letters is None:
            return []
        numbers = np.unique(self.brief.letters[self.brief.letters >= 0])
        return [self._innermost(self.brief.letters == number) for number in numbers]

    def ends(self, rng: Rng) -> Ends:
        """The ends that were asked for; or else doors as far apart as the shape allows."""
        layout, places = self.brief.layout, self._places
        is_open = not self.brief.ends.values() and layout.hub is None and not len(layout.seams)
        is_open = is_open and not layout.repeats and layout.takes_doors
        if is_open and layout.cells > 1:
            every = places.find("farthest")
            starts = goals = every.only(np.flatnonzero(every.doors != NO_DOOR))
        else:
            starts, goals = end_candidates(places, self.brief.ends)
        starts, goals = self._beside(starts, 0), self._beside(goals, -1)
        ends = farthest_pair(layout, self._remoteness, starts, goals, rng)
        self._check_via(ends)
        pair = [ends.start, *ends.goals]
        if is_open and not self.sights and self._is_backwards(*pair):
            return Ends(pair[1], (pair[0],), ends.doors[::-1])
        return ends

    def doubling_back(self, ends: Ends, rng: Rng) -> Way:
        """The cells of stairs to take away from the goal's level, after the user's places."""
        layout = self.brief.layout
        first, last = layout.levels[[(self.via or [ends.start])[-1], *ends.goals]].tolist()
        uppers = list(range(min(first, last), max(first, last))) or [max(last - 1, 0)]
        if self.brief.difficulty == "easy" or rng.random() < _SELDOM:
            uppers = [uppers[below(len(uppers), rng)]]
        is_free = ~np.isin(layout.stairs, [ends.start, *self.via, *ends.goals]).any(axis=1)
        cells: Way = []
        for upper in uppers[::-1]:
            stairs = layout.stairs[is_free & (layout.levels[layout.stairs[:, 0]] == upper)]
            cells += stairs[below(len(stairs), rng)].tolist() if len(stairs) > 2 else []
        cells = list(dict.fromkeys(cells))
        return cells if first > last else cells[::-1]

    @cached_property
    def _remoteness(self) -> Apart:
        return taut_distances(self.ground.graph, self.brief.layout.points)

    def _beside(self, candidates: Candidates, end: int) -> Candidates:
        """Those that suit the first or last sight, and keep away from the user's places."""
        clear = math.sqrt(self.ground.cells) / 2
        nearness = self.ground.nearness(self.via, clear)[candidates.cells]
        suits = nearness <= nearness.min() + 0.25 * (nearness.min() < 0.75)
        if self.sights and self.brief.letters is not None:
            suits &= self.brief.letters[candidates.cells] == self.brief.letters[self.sights[end]]
        elif self.brief.ink is not None and self.sights:
            centres = self.brief.layout.centres
            # Beyond the picture's end, so that the two doors differ even if it is one piece.
            aim = centres[self.sights[end]].copy()
            aim[0] = centres[self.brief.ink, 0].max() if end else centres[self.brief.ink, 0].min()
            apart = np.where(suits, np.round(norms(centres[candidates.cells] - aim), 6), np.inf)
            suits &= apart <= apart.min() + 1
        return candidates.only(np.flatnonzero(suits)) if suits.any() else candidates

    def _is_backwards(self, start: int, goal: int) -> bool:
        """The way should run as a page is read, unless the places lie the other way."""
        centres = self.brief.layout.centres
        if self.via:
            first, last = (distances(self.ground.graph, self.via[end]) for end in (0, -1))
            if shorter := first[start] + last[goal] - first[goal] - last[start]:
                return bool(shorter > 0)
        across, down = np.round(centres[goal] - centres[start], 6)
        return bool((across if abs(across) > 1.2 * abs(down) else down) < 0)

    def _via_cell(self, place: Place) -> int:
        """A name means the nearest cell that has room for a way in and another out."""
        cells = find_place(self._places, "via", place).cells
        if not isinstance(place, str):
            return int(cells[0])
        centres, graph = self.brief.layout.points, self.ground.graph
        is_roomy = np.diff(graph.offsets) > 1
        for _ in range(graph.cells):  # peel off the corridors that lead nowhere
            ways = np.bincount(
                graph.edges[is_roomy[graph.edges].all(axis=1)].ravel(), None, graph.cells
            )
            if not (is_roomy & (ways < 2)).any():
                break
            is_roomy = ways > 1
        is_roomy[self.brief.layout.stairs] = False
        roomy = np.flatnonzero(is_roomy) if is_roomy.any() else cells
        middle = cells[nearest(centres[cells], centres[cells].mean(axis=0))]
        return int(roomy[nearest(centres[roomy], centres[middle])])

    def _innermost(self, is_own: Flags) -> int:
        """Of the cells that lie deepest in a region, the nearest to its middle."""
        graph, centres = self.ground.graph, self.brief.layout.centres
        cells = np.flatnonzero(is_own)
        inner = graph.edges[is_own[graph.edges].all(axis=1)]
        ways = np.bincount(inner.ravel(), minlength=graph.cells)
        room = np.bincount(inner.ravel(), ways[inner[:, ::-1]].ravel(), graph.cells)[cells]
        best = cells[room >= 0.9 * room.max()]
        return int(best[nearest(centres[best], centres[cells].mean(axis=0))])

    def _ink_cells(self, ink: Flags) -> Way:
        """From the leftmost piece, each time to the nearest."""
        graph, centres = self.ground.graph, self.brief.layout.centres
        piece = pieces(graph.cells, graph.edges[ink[graph.edges].all(axis=1)])
        large = np.flatnonzero(np.bincount(piece) >= _LEAST_PIECE)
        left = sorted((self._innermost(piece == it) for it in large), key=lambda it: centres[it, 0])
        cells = [left.pop(0)] if left else []
        while left:
            cells.append(left.pop(nearest(centres[left], centres[cells[-1]])))
        return cells

    def _check_via(self, ends: Ends) -> None:
        taken = {ends.start: "the start", ends.goals[0]: "the goal"}
        for number, cell in enumerate(self.via):
            if cell in taken:
                raise self.refusal(number, f"that is {taken[cell]}, and the way passes a cell once")
            taken[cell] = "an earlier place too"

    def refusal(self, number: int, reason: str) -> OptionError:
        place = (self.brief.route.via or ())[number]
        return OptionError.about("{} can't be met: {}.", Named("via", place_text(place)), reason)
