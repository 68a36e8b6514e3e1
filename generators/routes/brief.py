"""What is asked of a design, and how far a maze falls short of that."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import counted
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import pieces
from mazesmith.core.layout import Layout
from mazesmith.core.levels import ONE_DIRECTION, goes_both_ways
from mazesmith.core.maze import Maze
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.generators.routes.difficulty import Decisions, decisions_for
from mazesmith.generators.routes.ground import Way
from mazesmith.generators.routes.options import RouteOptions
from mazesmith.solvers import figures
from mazesmith.solvers.bfs import distances
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.wall_follower import wall_follower

_SMALL = 84  # cells. In fewer, the radius of `reach` would not take in a cell's neighbours.
_REACH_WANTED, _REACH_PROMISED = 0.91, 0.85
_SPECK = 4  # cells of ink in one patch, which a picture can do without
_LEAST_SIDE = 0.33  # of the false branches, on either hand of the way


class Flaw(NamedTuple):
    size: float
    note: str = ""  # if the user should be told


@dataclass(frozen=True, eq=False)
class Brief:
    layout: Layout
    route: RouteOptions
    ends: EndOptions
    difficulty: str | None
    braid: float | None
    letters: Ints | None  # each cell's letter in reading order, or -1
    ink: Flags | None  # the cells of a picture to draw
    climbs: bool = False  # whether the way should go both up and down

    @cached_property
    def radius(self) -> float:
        """How near a tour should come to each cell."""
        layout = self.layout
        if layout.cells >= _SMALL:
            return figures.reach_radius(layout.cells)
        first, second = layout.plan.centres[layout.plan.graph.edges].swapaxes(0, 1)
        return round(1.05 * float(np.percentile(np.append(norms(first - second), 1), 80)), 3)

    @cached_property
    def decisions(self) -> Decisions:
        return decisions_for(self.difficulty or "hard", self.layout.cells)

    @property
    def needs_decisions(self) -> bool:
        """Whether they count for more than the way's own purpose."""
        return bool(self.difficulty) or (self.route.route == "tour" and self.layout.cells < _SMALL)

    @cached_property
    def inland(self) -> Floats:
        """The moves from each cell to the outer wall, if there is one."""
        layout = self.layout
        rim = np.unique(layout.sides[layout.boundary, 0])
        return distances(layout.graph, rim) * 1.0 if len(rim) else np.full(layout.cells, np.inf)

    @cached_property
    def _is_band(self) -> bool:
        layout = self.layout
        wraps = layout.period and len(layout.seams)
        return bool(wraps and np.ptp(layout.centres[:, 1]) and not layout.repeats)

    def heights(self, end: int) -> Floats:
        """How far each cell seems from an end. Round a band, or blind in a box, only up counts."""
        offsets = self.layout.points - self.layout.points[end]
        return np.round(np.abs(offsets[:, 1]) if self._is_band else norms(offsets), 6)

    def walkers(self, way: Way) -> list[tuple[Floats, int]]:
        """Those to be misled: each goes down a height, forwards (1) or from the goal back (-1)."""
        walkers = [(self.heights(way[-1]), 1), (self.heights(way[0]), -1)]
        if self._is_band:
            return [*walkers, walkers[0]]
        return [*walkers, (self.inland, 1)] if len(self.layout.boundary) else walkers

    def flaws(self, maze: Maze, way: Way, decisions: int) -> list[Flaw]:
        """The gravest first. All are of size 0 if the maze is good enough."""
        route, wanted = self.route.route, self.decisions
        if route == "labyrinth":
            return [self._left_out(way), self._unclimbed(way)]
        flaws = [self._off_the_picture(way), self._letters_missed(way), self._unreached(maze, way)]
        if self.difficulty or route:
            missed = max(wanted.least - decisions, decisions - wanted.most, 0)
            note = (
                wanted.note(self.difficulty, decisions, bool(self.route.via) and not route)
                if missed and self.difficulty
                else ""
            )
            flaws.insert(1 if self.needs_decisions else len(flaws), Flaw(missed, note))
        flaws.insert(1, self._unclimbed(way))
        if self.difficulty in ("hard", "extreme") or (route and not self.difficulty):
            flaws.append(Flaw(self._short_cuts(maze, way)))
        return flaws

    @cached_property
    def _is_tight(self) -> bool:
        """Cells with only three neighbours leave less room to turn."""
        return bool(np.median(np.diff(self.layout.graph.offsets)) < 4)

    def _unclimbed(self, way: Way) -> Flaw:
        is_flawed = self.climbs and not goes_both_ways(self.layout, way)
        return Flaw(1, ONE_DIRECTION) if is_flawed else Flaw(0)

    def _left_out(self, way: Way) -> Flaw:
        share = len(way) / self.layout.cells
        note = (
            f"The path takes in only {share:.0%} of the cells: the rest leave it no room to turn. "
            "Give more cells or a fuller shape."
        )
        size = max((0.8 if self._is_tight else 0.9) - share, 0)
        return Flaw(size, note * bool(size))

    def _off_the_picture(self, way: Way) -> Flaw:
        if self.ink is None:
            return Flaw(0)
        covered, on_ink = self.ink[way].sum() / self.ink.sum(), self.ink[way].mean()
        note = (
            f"The solution covers {covered:.1%} of the picture, and {1 - on_ink:.1%} of it lies "
            "outside. Give more cells or a bolder picture."
        )
        if size := max((0.8 if self._is_tight else 0.95) - covered, 0.85 - on_ink, 0):
            return Flaw(1 + size, note)
        is_bare, edges = self.ink.copy(), self.layout.graph.edges
        is_bare[way] = False
        patch = np.bincount(pieces(len(is_bare), edges[is_bare[edges].all(axis=1)])).max()
        if patch <= max(_SPECK * (1 + 2 * self._is_tight), 0.006 * self.ink.sum()):
            return Flaw(0)
        note = (
            f"The solution leaves out a stroke of {patch} cells. Give more cells, or fewer letters."
        )
        return Flaw(patch / self.ink.sum(), note)

    def _letters_missed(self, way: Way) -> Flaw:
        if self.letters is None:
            return Flaw(0)
        missed = len(np.setdiff1d(self.letters[self.letters >= 0], self.letters[way]))
        note = f"Between these ends the way misses {counted(missed, 'letter')}."
        return Flaw(missed, note * bool(missed))

    def _unreached(self, maze: Maze, way: Way) -> Flaw:
        if not self.route.route:
            return Flaw(0)
        reach = figures.reach(maze, np.array(way), self.radius)
        note = f"The tour comes near only {reach:.0%} of the cells. Give more, or a fuller shape."
        is_said = reach < _REACH_PROMISED and maze.cells >= _SMALL
        return Flaw(max(_REACH_WANTED - reach, 0), note * is_said)

    def _short_cuts(self, maze: Maze, way: Way) -> float:
        """What is saved by heading for the goal, by starting there, or by keeping to a wall."""
        backwards = maze.changed(start=way[-1], goals=(way[0],), doors=maze.doors[::-1])
        forth, *others = (
            figures.walk_downhill(maze if heading > 0 else backwards, height)
            for height, heading in self.walkers(way)
        )
        if self._is_band:  # what matters most is that pulling fails
            return max((1.25 if self.difficulty == "extreme" else 1) - forth / maze.cells, 0)
        on_right = len(wall_follower(Problem.of(maze)).visited) - len(way)
        side = 0.5 - abs(on_right / max(maze.cells - len(way), 1) - 0.5)
        gaps = [(0.95 - forth / maze.cells) / 3, _LEAST_SIDE - side]
        return sum(max(gap, 0) for gap in (*gaps, *(0.98 - it / max(forth, 1) for it in others)))
