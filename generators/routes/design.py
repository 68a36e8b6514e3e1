"""Designing a puzzle as an author would: the way first, and then the false branches.

Each attempt is measured, and the first that is good enough is kept. The number of attempts
follows from the cells alone, so the result never depends on the clock.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import OptionError, counted
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import pieces
from mazesmith.core.maze import Maze
from mazesmith.core.randomness import Rng
from mazesmith.generators.finishing.ends import EndOptions, Ends
from mazesmith.generators.finishing.texture import braided
from mazesmith.generators.routes.branches import Branches
from mazesmith.generators.routes.difficulty import Decisions, decisions_for
from mazesmith.generators.routes.ground import Ground, Way
from mazesmith.generators.routes.options import RouteOptions
from mazesmith.generators.routes.stops import Stops
from mazesmith.generators.routes.way import Router, toured
from mazesmith.generators.routes.winding import wound
from mazesmith.solvers import figures
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.wall_follower import wall_follower

_CELLS_TO_TRY, _FEWEST_ATTEMPTS, _MOST_ATTEMPTS = 16_000, 3, 150
_LEAST_RADIUS = 1.1  # a smaller maze is toured if the way passes beside each cell
_REACH_AIMED, _REACH_WANTED, _REACH_PROMISED = 0.96, 0.91, 0.85
_OFF_INK = 100.0  # the toll on blank paper
_LEAST_SIDE = 0.33  # of the false branches, on either hand of the way


class Brief(NamedTuple):
    """What is asked of the designer."""

    route: RouteOptions
    ends: EndOptions
    level: str | None
    braid: float | None
    letters: Ints | None = None  # each cell's letter in reading order, or -1
    ink: Flags | None = None  # the cells of a picture to draw


class _Attempt(NamedTuple):
    maze: Maze
    flaws: tuple[float, ...]  # the gravest first. All are 0 if it is good enough.
    extra: int = 0  # real decisions that were not asked for


def designed(carved: Maze, brief: Brief, rngs: Callable[[int], Rng]) -> Maze:
    """Rework a perfect maze, keeping what it can of its passages. `rngs` gives each attempt's."""
    designer = _Designer(Ground.of(carved), brief)
    most = min(max(_FEWEST_ATTEMPTS, _CELLS_TO_TRY // carved.cells), _MOST_ATTEMPTS)
    best, extra, blocked = None, 0, 0
    for number in range(most):
        if attempt := designer.attempt(rngs(number), extra):
            extra = attempt.extra
            best = min(best or attempt, attempt, key=lambda it: it.flaws)
            if not any(best.flaws):
                break
        elif not best and (blocked := blocked + 1) == 12:
            break
    if best is None:
        raise designer.why_blocked(rngs(0))
    return best.maze


@dataclass(frozen=True)
class _Designer:
    ground: Ground
    brief: Brief

    @cached_property
    def stops(self) -> Stops:
        brief = self.brief
        return Stops(self.ground, brief.ends, brief.route.via or (), brief.letters, brief.ink)

    @cached_property
    def radius(self) -> float:
        return max(figures.reach_radius(self.ground.cells), _LEAST_RADIUS)

    @cached_property
    def decisions(self) -> Decisions:
        return decisions_for(self.brief.level or "hard", self.ground.cells)

    @cached_property
    def tolls(self) -> Floats:
        """The way keeps to the ink, or else off the outer wall."""
        if self.brief.ink is not None:
            return _OFF_INK * ~self.brief.ink
        layout = self.ground.carved.layout
        return 4 * self.ground.nearness(np.unique(layout.sides[layout.boundary, 0]), self.radius)

    def attempt(self, rng: Rng, extra: int) -> _Attempt | None:
        ends = self.stops.ends(rng)
        self.stops.check_via(ends)
        if not (way := self._way(ends, rng)):
            return None
        if self.brief.route.route == "labyrinth":
            maze = self._maze(list(pairwise(way)), ends)
            flaw, notes = self._way_flaw(maze, way)
            return _Attempt(maze.changed(notes=maze.notes + notes), (flaw,))
        maze, planned = self._with_branches(way, ends, extra, rng)
        count = figures.real_decisions(maze.graph, np.array(way), figures.real_depth(maze.cells))
        (flaw, notes), level = self._way_flaw(maze, way), self.brief.level
        missed = max(self.decisions.least - count, count - self.decisions.most, 0)
        if missed and level:
            notes += (self.decisions.note(level, count),)
        is_hard = level in ("hard", "extreme") or (not level and self.brief.route.route)
        ease = self._short_cuts(maze, way) if is_hard else 0
        flaws = (missed, flaw, ease) if level else (flaw, missed * bool(is_hard), ease)
        return _Attempt(maze.changed(notes=maze.notes + notes), flaws, max(count - planned, 0))

    def _way(self, ends: Ends, rng: Rng) -> Way:
        ground, ink, route = self.ground, self.brief.ink, self.brief.route.route
        if ground.cells == 1:
            return [ends.start]
        router = Router.of(ground, self.tolls, 1.5 * self.radius if ink is None else 2, rng)
        stops = [ends.start, *self.stops.via, *ends.goals]
        sights = [it for it in self.stops.sights if it not in stops and not self.stops.via]
        way = router.through([stops[0], *sights, stops[-1]], []) if sights else []
        pinned = {*stops, *(sights if way and ink is None else ())}
        if not (way := way or router.through(stops, [])):
            return []
        if route == "tour":
            room = ground.cells - 1.15 * self.decisions.aim * figures.real_depth(ground.cells)
            longest = int(min(ground.cells / 2, room))
            return toured(router, way, pinned, self.radius, _REACH_AIMED, longest, rng)
        if route == "labyrinth" or ink is not None:
            wanted = np.ones(ground.cells, np.bool_) if ink is None else ink
            return wound(ground, way, wanted, pinned, rng)
        return way

    def _with_branches(self, way: Way, ends: Ends, extra: int, rng: Rng) -> tuple[Maze, int]:
        """Returns the maze, and how many deep branches were laid on purpose."""
        branches = Branches(self.ground, way, figures.real_depth(self.ground.cells), rng)
        to_goal, to_start = self._heights(way[-1]), self._heights(way[0])
        lures = {"easy": [(-to_goal, 1)], "medium": [(0 * to_goal, 1)]}.get(
            self.brief.level or "", [(to_goal, 1), (to_start, -1)]
        )
        branches.add_spines(max(self.decisions.aim - extra, 0), lures)
        planned = len(branches.deep_roots)
        branches.fill()
        maze = self._maze(branches.passages, ends)
        is_off = ~self.ground.flags(way)
        regions = pieces(maze.cells, maze.passages[is_off[maze.passages].all(axis=1)])
        return braided(maze, self.brief.braid, rng, regions), planned

    def _maze(self, pairs: list[tuple[int, int]], ends: Ends) -> Maze:
        opened, tunnels = self.ground.passages(pairs, [ends.start, *ends.goals])
        via = tuple(self.stops.via)
        return replace(
            self.ground.carved, opened=opened, tunnels=tunnels, via=via, **ends._asdict()
        )

    def _heights(self, end: int) -> Floats:
        """How far each cell seems from an end. Round a band, and blind in a box, only up counts."""
        layout = self.ground.carved.layout
        offsets = layout.centres - layout.centres[end]
        is_band = layout.period and len(layout.seams) and np.ptp(offsets[:, 1])
        return np.round(np.abs(offsets[:, 1]) if is_band else norms(offsets), 6)

    def _short_cuts(self, maze: Maze, way: Way) -> float:
        """What is saved by heading for the goal, by starting there, or by keeping to a wall."""
        backwards = maze.changed(start=way[-1], goals=(way[0],), doors=maze.doors[::-1])
        forth = figures.walk_downhill(maze, self._heights(way[-1]))
        back = figures.walk_downhill(backwards, self._heights(way[0]))
        on_right = len(wall_follower(Problem.of(maze)).visited) - len(way)
        side = 0.5 - abs(on_right / max(maze.cells - len(way), 1) - 0.5)
        gaps = (1 - forth / maze.cells, 0.95 - back / max(forth, 1), 2 * (_LEAST_SIDE - side))
        return sum(max(gap, 0) for gap in gaps)

    def _way_flaw(self, maze: Maze, way: Way) -> tuple[float, tuple[str, ...]]:
        """How far the way falls short of its purpose, and a note if the user should know."""
        ink, route = self.brief.ink, self.brief.route.route
        # Cells with only three neighbours leave less room to turn.
        is_tight = np.median(np.diff(self.ground.graph.offsets)) < 4
        if ink is not None:
            covered, on_ink = ink[way].sum() / ink.sum(), ink[way].mean()
            flaw = max((0.8 if is_tight else 0.95) - covered, 0.85 - on_ink, 0)
            note = (
                f"The solution covers {covered:.0%} of the picture, and {1 - on_ink:.0%} of it "
                "lies outside. Give more cells, or a bolder picture."
            )
            return flaw, (note,) * bool(flaw)
        if route == "labyrinth":
            flaw = max((0.8 if is_tight else 0.9) - len(way) / maze.cells, 0)
            note = (
                f"The path takes in only {len(way) / maze.cells:.0%} of the cells: the rest leave "
                "it no room to turn. Give more cells, or a fuller shape."
            )
            return flaw, (note,) * bool(flaw)
        if not route:
            return 0, ()
        if (letters := self.brief.letters) is not None and not self.stops.via:
            passed = [it for it in dict.fromkeys(letters[way].tolist()) if it >= 0]
            if missed := len(self.stops.sights) - len(passed):
                return missed, (f"From these ends the way misses {counted(missed, 'letter')}.",)
        reach = figures.reach(maze, np.array(way), self.radius)
        note = f"The tour comes near only {reach:.0%} of the cells. Give more, or a fuller shape."
        is_said = reach < _REACH_PROMISED and self.radius > _LEAST_RADIUS
        return max(_REACH_WANTED - reach, 0), (note,) * is_said

    def why_blocked(self, rng: Rng) -> OptionError:
        """Name the first place that no way was found to take in."""
        ends, via = self.stops.ends(rng), self.stops.via
        router = Router.of(self.ground, self.tolls, self.radius, rng)
        for number, cell in enumerate(via):
            if not router.through([ends.start, cell, *ends.goals], []):
                return self.stops.refusal(number, "the way could only leave there as it came")
        for number in range(1, len(via) - 1):
            if not router.through([ends.start, *via[: number + 1], *ends.goals], []):
                break
        else:
            number = len(via) - 1
        reason = "no way was found from the places before it to the goal that does not cross itself"
        return self.stops.refusal(number, reason)
