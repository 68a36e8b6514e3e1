"""What is asked of a design, and how far a maze falls short of that."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import counted
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.generators.routes.difficulty import Decisions, decisions_for
from mazesmith.generators.routes.ground import Way
from mazesmith.generators.routes.options import RouteOptions
from mazesmith.solvers import figures
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.wall_follower import wall_follower

_SMALL = 84  # cells. In fewer, the radius of `reach` would not take in a cell's neighbours.
_REACH_WANTED, _REACH_PROMISED = 0.91, 0.85
_LEAST_SIDE = 0.33  # of the false branches, on either hand of the way


class Flaw(NamedTuple):
    size: float
    note: str = ""  # if the user should be told


@dataclass(frozen=True, eq=False)
class Brief:
    layout: Layout
    route: RouteOptions
    ends: EndOptions
    level: str | None
    braid: float | None
    letters: Ints | None  # each cell's letter in reading order, or -1
    ink: Flags | None  # the cells of a picture to draw

    @cached_property
    def radius(self) -> float:
        """How near a tour should come to each cell."""
        layout = self.layout
        if layout.cells >= _SMALL:
            return figures.reach_radius(layout.cells)
        first, second = layout.centres[layout.graph.edges].swapaxes(0, 1)
        return round(1.05 * float(np.percentile(np.append(norms(first - second), 1), 80)), 3)

    @cached_property
    def decisions(self) -> Decisions:
        return decisions_for(self.level or "hard", self.layout.cells)

    @property
    def needs_decisions(self) -> bool:
        """Whether they count for more than the way's own purpose."""
        return bool(self.level) or (self.route.route == "tour" and self.layout.cells < _SMALL)

    def heights(self, end: int) -> Floats:
        """How far each cell seems from an end. Round a band, or blind in a box, only up counts."""
        layout = self.layout
        offsets = layout.centres - layout.centres[end]
        is_band = layout.period and len(layout.seams) and np.ptp(offsets[:, 1])
        return np.round(np.abs(offsets[:, 1]) if is_band else norms(offsets), 6)

    def flaws(self, maze: Maze, way: Way, decisions: int) -> list[Flaw]:
        """The gravest first. All are of size 0 if the maze is good enough."""
        route, wanted = self.route.route, self.decisions
        if route == "labyrinth":
            return [self._left_out(way)]
        flaws = [self._off_the_picture(way), self._letters_missed(way), self._unreached(maze, way)]
        if self.level or route:
            missed = max(wanted.least - decisions, decisions - wanted.most, 0)
            note = wanted.note(self.level, decisions) if missed and self.level else ""
            flaws.insert(1 if self.needs_decisions else len(flaws), Flaw(missed, note))
        if self.level in ("hard", "extreme") or (route and not self.level):
            flaws.append(Flaw(self._short_cuts(maze, way)))
        return flaws

    @cached_property
    def _is_tight(self) -> bool:
        """Cells with only three neighbours leave less room to turn."""
        return bool(np.median(np.diff(self.layout.graph.offsets)) < 4)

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
            f"The solution covers {covered:.0%} of the picture, and {1 - on_ink:.0%} of it lies "
            "outside. Give more cells or a bolder picture."
        )
        size = max((0.8 if self._is_tight else 0.95) - covered, 0.85 - on_ink, 0)
        return Flaw(size, note * bool(size))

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
        forth = figures.walk_downhill(maze, self.heights(way[-1]))
        back = figures.walk_downhill(backwards, self.heights(way[0]))
        on_right = len(wall_follower(Problem.of(maze)).visited) - len(way)
        side = 0.5 - abs(on_right / max(maze.cells - len(way), 1) - 0.5)
        gaps = (0.95 - forth / maze.cells, 1 - back / max(forth, 1), _LEAST_SIDE - side)
        return float(np.maximum(gaps, 0) @ (1, 3, 3))
