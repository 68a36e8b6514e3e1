"""Designing a puzzle as an author would: the way first, and then the false branches.

1. Choose the ends, and the cells that the way must pass (stops.py).
2. Lay a way through them (way.py).
3. Lengthen it: by detours for a tour (way.py), or by winding for a labyrinth or a hidden picture
   (winding.py). Words in the font of cells are spelt instead, in one step (spelling.py).
4. Hang false branches on it until they hold every other cell, and shape traps (branches.py).
5. Measure the maze against the brief (flaws.py). Unless it is good enough, repeat from 1.
6. Keep the best attempt.

The number of attempts follows from the cells alone, so the result never depends on the clock.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import OptionError
from mazesmith.core.graph import pieces
from mazesmith.core.kernel import repeated
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.core.randomness import Rng
from mazesmith.generators.finishing.ends import Ends
from mazesmith.generators.finishing.texture import braided
from mazesmith.generators.routes.branches import hung_on
from mazesmith.generators.routes.brief import Brief
from mazesmith.generators.routes.flaws import find_flaws
from mazesmith.generators.routes.ground import Ground, Passages, Way, edges_within
from mazesmith.generators.routes.spelling import spelt
from mazesmith.generators.routes.stops import BlockedError, Stops
from mazesmith.generators.routes.way import Router, add_detours, router_for
from mazesmith.generators.routes.winding import wind
from mazesmith.solvers.bfs import bfs, distances
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.traps import sight_in

# Attempts times the maze's width in cells: 12 attempts at 30x30. More are better, and slower.
_ATTEMPT_BUDGET = 360
_LEAST_ATTEMPTS = 2
_MOST_ATTEMPTS = 40
_MOST_EASY_ATTEMPTS = 5  # as those need no traps, which are what more attempts bring
_TINY = 24  # cells: fewer can't be a puzzle, so they are not worth many attempts
# Attempts that find no way at all, before the user's places are refused.
_MOST_BLOCKED_ATTEMPTS = 6
# Times that named places move on to another cell, before they are refused.
_MOST_MOVES = 30
# The router's caution, tried in turn where one leg of the way shuts another in.
_CAUTIONS = (1, 6, 40)

# The spans of depth within which a braid's loops are opened in turn, in multiples of sight.
_LOOP_SPANS = (0.25, 0.5, 1)

# Fraying hides a picture's edge in the puzzle, but blurs it in the solution. So it has three caps.
# The chance of a bump at any one place on the edge.
_MOST_BUMP_CHANCE = 0.16
# Cells of bumps for each cell of ink.
_MOST_BUMPS_PER_INK = 0.08
# The chance for each cell by which strokes are wider than _THIN_STROKE.
_BUMP_CHANCE_PER_WIDTH = 0.05
# Cells. Strokes this thin get no bumps, since their letters would run together.
_THIN_STROKE = 2.5
# Dead ends for each cell. Among more, the picture can be seen as the region that has none.
_MANY_DEAD_ENDS = 0.22


class _Attempt(NamedTuple):
    """A finished design, and how good it is."""

    maze: Maze
    flaws: list[float]  # their sizes, the gravest kind first, so that the lesser list is better


def designed(carved: Maze, brief: Brief, rngs: Callable[[int], Rng]) -> Maze:
    """Rework a perfect maze to suit the brief, keeping what it can of its passages.

    `rngs` gives the random stream for each numbered attempt.
    """
    best = _past_the_places(_Designer(Ground.of(carved), brief), rngs)
    if brief.ink is not None and _dead_end_share(carved) > _MANY_DEAD_ENDS:
        note = "Among so many dead ends the picture may show. --algorithm=backtracker hides it."
        return best.maze.changed(notes=(*best.maze.notes, Message(note)))
    return best.maze


def _past_the_places(designer: "_Designer", rngs: Callable[[int], Rng]) -> _Attempt:
    """Design a maze. A named place that can't be met moves on to the nearest cell that can."""
    for _ in range(_MOST_MOVES):
        try:
            return _best_attempt(designer, rngs)
        except BlockedError as error:
            if error.movable is None:
                raise
            designer = replace(designer, unfit=designer.unfit | designer.cul_de_sac(error.movable))
    return _best_attempt(designer, rngs)


def _best_attempt(designer: "_Designer", rngs: Callable[[int], Rng]) -> _Attempt:
    """Return the first attempt that has no flaw, or else the least flawed."""
    attempts = round(_ATTEMPT_BUDGET / math.sqrt(designer.ground.cells))
    attempts = min(max(attempts, _LEAST_ATTEMPTS), _MOST_ATTEMPTS)
    if designer.brief.difficulty == "easy":
        attempts = min(attempts, _MOST_EASY_ATTEMPTS)
    if designer.ground.cells < _TINY and not designer.brief.is_labyrinth:
        attempts = _LEAST_ATTEMPTS
    best: _Attempt | None = None
    made = 0
    while best is None or (any(best.flaws) and made < attempts):
        if best is None and made == _MOST_BLOCKED_ATTEMPTS:
            raise designer.explain_blockage(rngs(0))
        with repeated(2 * made**2):  # the more attempts have failed, the more are to come
            attempt = designer.attempt(rngs(made))
        made += 1
        if attempt and (best is None or attempt.flaws < best.flaws):
            best = attempt
    return best


def _dead_end_share(maze: Maze) -> float:
    return float(np.mean(np.diff(maze.graph.offsets) == 1))


@dataclass(frozen=True)
class _Designer:
    """The steps of a design, with what all of its attempts share."""

    ground: Ground
    brief: Brief
    unfit: frozenset[int] = frozenset()  # cells that named places have been moved off

    @cached_property
    def stops(self) -> Stops:
        return Stops(self.ground, self.brief, self.unfit)

    def attempt(self, rng: Rng) -> _Attempt | None:
        """Design one maze. Return None if no way is found."""
        ends, way = self._spell(rng) or self._find_a_way(rng)
        if not way:
            return None
        if self.brief.is_labyrinth:
            passages = list(pairwise(way))
        else:  # 4. Hang the false branches.
            passages = hung_on(way, self.ground, self.brief, rng)
        return self._finish(passages, way, ends, rng)  # 5. Measure.

    def _find_a_way(self, rng: Rng) -> tuple[Ends, Way]:
        ends = self.stops.choose_ends(rng)  # 1. Choose the ends.
        return ends, self._lay_way(ends, rng)  # 2 and 3. Lay the way, and lengthen it.

    def _spell(self, rng: Rng) -> tuple[Ends, Way] | None:
        """Lay the way exactly through any letters of cells, unless the user's places forbid it."""
        if not self.brief.spelling or self.brief.route.via:
            return None
        ends = self.stops.ends_beside_the_words()
        way = spelt(self.ground, self.brief.spelling, ends.start, ends.goals[0], rng)
        return (ends, way) if way else None

    def cul_de_sac(self, cell: int) -> set[int]:
        """Return a cell, with all others that lie beyond the same neck of one cell, if any do."""
        import networkx

        graph = networkx.Graph(self.ground.graph.edges.tolist())
        main_part = max(networkx.biconnected_components(graph), key=len)
        if cell in main_part:
            return {cell}
        blocks = (block for block in networkx.biconnected_components(graph) if cell in block)
        return set(max(blocks, key=len)) - set(main_part)

    def explain_blockage(self, rng: Rng) -> OptionError:
        """Return an error that names the first of the user's places that no way takes in."""
        ends = self.stops.choose_ends(rng)
        via = self.stops.via

        def can_pass(cells: list[int]) -> bool:
            return bool(self._route_cautiously([ends.start, *cells, *ends.goals], rng))

        for index, cell in enumerate(via):
            if not can_pass([cell]):
                return self.stops.refusal(index, "the way could only leave there as it came")
        reason = "no way was found from the places before it to the goal that does not cross itself"
        for index in range(1, len(via) - 1):
            if not can_pass(via[: index + 1]):
                return self.stops.refusal(index, reason)
        return self.stops.refusal(len(via) - 1, reason)

    def _lay_way(self, ends: Ends, rng: Rng) -> Way:
        """Lay the whole way between the ends. It is empty if the user's places can't be met."""
        if self.ground.cells == 1:
            return [ends.start]
        router = router_for(self.ground, self.brief, rng)
        stops = [ends.start, *self.stops.via, *ends.goals]
        pinned = set(stops)  # cells that stay on the way as it is lengthened

        way: Way = []
        if waypoints := self.stops.waypoints(ends, rng):
            way = router.route([*stops[:-1], *waypoints, stops[-1]])
            if way and self.brief.ink is None:
                pinned.update(waypoints)
        if not way:
            way = self._route_cautiously(stops, rng)
        if not way:
            return []
        return self._lengthen(way, pinned, router, rng)

    def _route_cautiously(self, stops: list[int], rng: Rng) -> Way:
        """Route through the stops, keeping the legs further apart after each failure."""
        for caution in _CAUTIONS:
            if way := router_for(self.ground, self.brief, rng, caution).route(stops):
                return way
        return []

    def _lengthen(self, way: Way, pinned: set[int], router: Router, rng: Rng) -> Way:
        """Make a direct way into the tour, the labyrinth or the picture that was asked for."""
        ground, brief = self.ground, self.brief
        if brief.is_tour:
            return add_detours(router, way, pinned, brief, rng)
        if brief.is_labyrinth:
            everywhere = np.ones(ground.cells, np.bool_)
            in_lanes = not len(brief.layout.seams)  # round a band they would be mere stripes
            return wind(ground, way, everywhere, pinned, rng, in_lanes=in_lanes)
        if brief.ink is not None:
            frayed_ink = _fray_edge(ground, brief.ink, rng)
            return wind(ground, way, frayed_ink, pinned, rng, in_lanes=False)
        return way

    def _finish(self, passages: Passages, way: Way, ends: Ends, rng: Rng) -> _Attempt:
        """Make a maze of these passages, braid it if asked to, and measure it."""
        carved = self.ground.carved
        opened, tunnels = self.ground.edges_and_tunnels(passages, ends=[way[0], way[-1]])
        via = tuple(self.stops.via)
        maze = replace(carved, opened=opened, tunnels=tunnels, via=via, **ends._asdict())
        if len(tunnels) < len(carved.tunnels):
            # A tunnel on the way may have become a corridor, which has one more cell.
            way = bfs(Problem.of(maze)).path.tolist()
        if self.brief.braid:
            maze = _braided_within_branches(maze, way, self.brief.braid, rng)

        flaws = find_flaws(self.brief, maze, way)
        notes = [flaw.note for flaw in flaws if flaw.note]
        maze = maze.changed(notes=(*maze.notes, *notes))
        return _Attempt(maze, [flaw.size for flaw in flaws])


def _braided_within_branches(maze: Maze, way: Way, share: float, rng: Rng) -> Maze:
    """Open loops that stay within one false branch, so that the way is still the only one.

    Those come first that join cells of about the same depth, since others make a trap shallower.
    """
    depths = distances(maze.graph, np.array(way))
    branches = pieces(maze.cells, edges_within(maze.passages, depths > 0)).astype(np.int64)
    stretch = max(sight_in(maze.cells), 1)
    regions = [branches * maze.cells + depths // (stretch * each) for each in _LOOP_SPANS]
    return braided(maze, share, rng, [*regions, branches])


def _fray_edge(ground: Ground, ink: Flags, rng: Rng) -> Flags:
    """Return the ink with random bumps on its edge, where one long wall would give it away.

    A bump is two neighbouring cells, so that the way can enter by one and leave by the other.
    """
    edges = ground.graph.edges
    touches_ink = ink[edges].any(axis=1)
    is_beside_ink = ground.mask(edges[touches_ink].ravel()) & ~ink
    bumps = edges_within(edges, is_beside_ink)  # (n, 2)
    stroke_width = 2 * ink.sum() / max(is_beside_ink.sum(), 1)  # the area over half the perimeter
    chance = min(
        _MOST_BUMP_CHANCE,
        _MOST_BUMPS_PER_INK * ink.sum() / max(bumps.size, 1),
        _BUMP_CHANCE_PER_WIDTH * (stroke_width - _THIN_STROKE),
    )
    chosen = bumps[rng.random(len(bumps)) < chance]
    return ink | ground.mask(chosen.ravel())
