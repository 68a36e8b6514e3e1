"""Designing a puzzle as an author would: the way first, and then the false branches.

Each attempt is measured, and the first that is good enough is kept. The number of attempts
follows from the cells alone, so the result never depends on the clock.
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
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.core.randomness import Rng
from mazesmith.generators.finishing.ends import Ends
from mazesmith.generators.finishing.texture import braided
from mazesmith.generators.routes.branches import Branches
from mazesmith.generators.routes.brief import Brief
from mazesmith.generators.routes.ground import Ground, Passages, Way
from mazesmith.generators.routes.stops import Stops
from mazesmith.generators.routes.swaps import squeezed
from mazesmith.generators.routes.way import Router, toured
from mazesmith.generators.routes.winding import wound
from mazesmith.solvers.bfs import bfs
from mazesmith.solvers.figures import real_decisions, real_depth
from mazesmith.solvers.problem import Problem

_MOST_ATTEMPTS = 40
_MOST_BLOCKED = 6  # attempts that find no way, before the places are refused
_MOST_SQUEEZED = 400  # cells
_REACH = 0.96
_CLOSER = 0.8  # an extreme tour comes nearer to each cell, to be long enough for its decisions
_OFF_INK, _AT_THE_RIM = 4.0, 4.0  # tolls
_ON_INK = 0.02  # of the usual cost of a move
_CAUTIONS = (1, 6, 40)  # to try in turn, where one stretch of the way shuts another in
_FRAYING = 0.08  # cells of paper that the way takes in, for each of ink
_BUSHY = 0.22  # dead ends for each cell, beside which a region with none can be seen


class _Attempt(NamedTuple):
    maze: Maze
    passages: Passages
    decisions: int
    flaws: list[float]


def designed(carved: Maze, brief: Brief, rngs: Callable[[int], Rng]) -> Maze:
    """Rework a perfect maze, keeping what it can of its passages. `rngs` gives each attempt's."""
    designer, wanted = _Designer(Ground.of(carved), brief), brief.decisions
    most = min(max(round(360 / math.sqrt(carved.cells)), 2), _MOST_ATTEMPTS)
    best, spines = None, wanted.aim
    for number in range(max(most, _MOST_BLOCKED)):
        if attempt := designer.attempt(rngs(number), spines):
            # Pockets that the way shuts off bring deep branches, and braiding takes some away.
            spines = min(max(spines + wanted.aim - attempt.decisions, 0), wanted.aim * 4 // 3)
            best = min(best or attempt, attempt, key=lambda it: it.flaws)
        if number + 1 >= (most if best else _MOST_BLOCKED) or (best and not any(best.flaws)):
            break
    if best is None:
        raise designer.why_blocked(rngs(0))
    is_squeezable = carved.cells <= _MOST_SQUEEZED and brief.ink is None
    if brief.needs_decisions and best.decisions < wanted.least and is_squeezable:
        best = min(best, designer.squeeze(best, rngs(_MOST_ATTEMPTS)), key=lambda it: it.flaws)
    if brief.ink is not None and np.mean(np.diff(carved.graph.offsets) == 1) > _BUSHY:
        note = "Among so many dead ends the picture may show. --algorithm=backtracker hides it."
        return best.maze.changed(notes=(*best.maze.notes, Message(note)))
    return best.maze


@dataclass(frozen=True)
class _Designer:
    ground: Ground
    brief: Brief

    @cached_property
    def stops(self) -> Stops:
        return Stops(self.ground, self.brief)

    def _router(self, rng: Rng, caution: float = 1.0) -> Router:
        """The way keeps to the ink, or else off the outer wall."""
        ground, brief = self.ground, self.brief
        if brief.ink is not None:
            rates = np.where(brief.ink, _ON_INK, 1.0)
            return Router(
                ground, Router.costs(ground, rates, _OFF_INK * ~brief.ink, rng), 2, caution
            )
        tolls = _AT_THE_RIM * caution * np.maximum(1 - brief.inland / brief.radius, 0)
        costs = Router.costs(ground, np.ones(ground.cells), tolls, rng)
        return Router(ground, costs, 1.5 * brief.radius, caution)

    @property
    def deep(self) -> int:
        return real_depth(self.ground.cells)

    def attempt(self, rng: Rng, spines: int) -> _Attempt | None:
        ends = self.stops.ends(rng)
        if not (way := self._way(ends, rng)):
            return None
        if self.brief.route.route == "labyrinth":
            return self._judged(list(pairwise(way)), way, ends, rng)
        branches = Branches(self.ground, way, self.deep, rng)
        to_goal = self.brief.heights(way[-1])
        lures = {"easy": [(-to_goal, 1)], "medium": [(0 * to_goal, 1)]}
        branches.add_spines(
            spines, lures.get(self.brief.difficulty or "") or self.brief.walkers(way)
        )
        branches.fill()
        return self._judged(branches.passages, way, ends, rng)

    def squeeze(self, attempt: _Attempt, rng: Rng) -> _Attempt:
        maze, least = attempt.maze, self.brief.decisions.least
        stops = [maze.start, *maze.via, *maze.goals]
        passages, way = squeezed(self.ground, attempt.passages, stops, self.deep, least, rng)
        return self._judged(passages, way, Ends(maze.start, maze.goals, maze.doors), rng)

    def _way(self, ends: Ends, rng: Rng) -> Way:
        ground, brief, ink = self.ground, self.brief, self.brief.ink
        if ground.cells == 1:
            return [ends.start]
        router = self._router(rng)
        stops = [ends.start, *self.stops.via, *ends.goals]
        sights = [it for it in self.stops.sights if it not in stops and not self.stops.via]
        sights = self.stops.doubling_back(ends, rng) if brief.climbs else sights
        way = router.through([*stops[:-1], *sights, stops[-1]], []) if sights else []
        pinned = {*stops, *(sights if way and ink is None else ())}
        if not (way := way or self._through(stops, rng)):
            return []
        if brief.route.route == "tour":
            room = max(ground.cells - 1.15 * brief.decisions.aim * self.deep, ground.cells / 3)
            longest = int(min(ground.cells / 2, room))
            radius = max(brief.radius * _CLOSER, 2) if brief.difficulty == "extreme" else math.inf
            return toured(router, way, pinned, min(radius, brief.radius), _REACH, longest, rng)
        if brief.route.route == "labyrinth":
            in_lanes = not len(brief.layout.seams)  # round a band they would be mere stripes
            return wound(ground, way, np.ones(ground.cells, np.bool_), pinned, in_lanes, rng)
        if ink is not None:
            return wound(ground, way, self._frayed(ink, rng), pinned, False, rng)
        return way

    def _through(self, stops: Way, rng: Rng) -> Way:
        ways = (self._router(rng, caution).through(stops, []) for caution in _CAUTIONS)
        return next(filter(None, ways), [])

    def _frayed(self, ink: Flags, rng: Rng) -> Flags:
        """The ink with bumps along its edge, where one long wall would give the picture away."""
        edges = self.ground.graph.edges
        is_beside = ~ink & self.ground.flags(edges[ink[edges].any(axis=1)].ravel())
        pairs = edges[is_beside[edges].all(axis=1)]
        stroke = 2 * ink.sum() / max(is_beside.sum(), 1)  # thin letters would run together
        share = min(0.16, _FRAYING * ink.sum() / max(2 * len(pairs), 1), 0.05 * (stroke - 2.5))
        return ink | self.ground.flags(pairs[rng.random(len(pairs)) < share].ravel())

    def _judged(self, passages: Passages, way: Way, ends: Ends, rng: Rng) -> _Attempt:
        opened, tunnels = self.ground.passages(passages, [way[0], way[-1]])
        via = tuple(self.stops.via)
        maze = replace(
            self.ground.carved, opened=opened, tunnels=tunnels, via=via, **ends._asdict()
        )
        if len(tunnels) < len(self.ground.carved.tunnels):
            way = bfs(Problem.of(maze)).path.tolist()  # a tunnel may have come up
        if self.brief.braid:
            is_off = ~self.ground.flags(way)
            branches = pieces(maze.cells, maze.passages[is_off[maze.passages].all(axis=1)])
            maze = braided(maze, self.brief.braid, rng, branches)
        decisions = real_decisions(maze.graph, np.array(way), self.deep)
        flaws = self.brief.flaws(maze, way, decisions)
        maze = maze.changed(notes=(*maze.notes, *(it.note for it in flaws if it.note)))
        return _Attempt(maze, passages, decisions, [it.size for it in flaws])

    def why_blocked(self, rng: Rng) -> OptionError:
        """Name the first place that no way was found to take in."""
        ends, via = self.stops.ends(rng), self.stops.via
        for number, cell in enumerate(via):
            if not self._through([ends.start, cell, *ends.goals], rng):
                return self.stops.refusal(number, "the way could only leave there as it came")
        for number in range(1, len(via) - 1):
            if not self._through([ends.start, *via[: number + 1], *ends.goals], rng):
                break
        else:
            number = len(via) - 1
        reason = "no way was found from the places before it to the goal that does not cross itself"
        return self.stops.refusal(number, reason)
