"""The grooves of a puzzle box, unrolled. z = 0 is the container's outside."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines
from mazesmith.export.geometry.joining import joined
from mazesmith.export.solid.forms.box.options import DEPTH, DROP, FLOOR, MOUTH, BoxOptions

_CLICK_FROM_PARK = 1.9


@dataclass(frozen=True)
class Grooves:
    """One period of the grooves, unrolled and cut at the seam."""

    box: BoxOptions
    maze: Maze
    solution: Solution
    scale: Scale
    seam: float

    def flat(self, points: Floats) -> Floats:
        """Convert layout coordinates to mm on the unrolled container."""
        origin = (self.seam, self.maze.layout.rims[1] * self.scale[1] + self.box.maze_bottom)
        return np.asarray(np.round((points * self.scale - origin) * (1, -1), 9))

    @cached_property
    def _approaches(self) -> tuple[Floats, Floats]:
        """The grooves from the park to the start's door, and from the goal's to above the rim."""
        box = self.box
        start, goal = self.flat(self.maze.layout.midpoints(np.array(self.maze.doors)))
        way_in = [(start[0] - box.pitch, box.park_height), (start[0], box.park_height), start]
        return np.array(way_in), np.array([goal, (goal[0], box.height + box.park_height)])

    @property
    def park(self) -> Floats:
        return np.asarray(self._approaches[0][0])

    @property
    def click_at(self) -> Floats:
        return np.add(self.park, (_CLICK_FROM_PARK, 0), dtype=np.float64)

    @cached_property
    def lines(self) -> Floats:
        """(n, 2, 2): the straight runs of the grooves in one period."""
        strokes = joined(*centre_lines(self.maze.layout, all_openings(self.maze)))
        runs = [*np.split(self.flat(strokes.points), strokes.offsets[1:-1]), *self._approaches]
        return np.array([pair for run in runs for pair in pairwise(run)])

    def cutter(self, play: float, low: float = -DEPTH, high: float = 0.3) -> Floats:
        """The corners of the tapered tool that cuts the grooves; with play, those of a nub."""
        sides = 4 if self.maze.layout.is_rectilinear else 12
        unit = np.exp(1j * (np.arange(sides) + 0.5) * math.tau / sides) / math.cos(math.pi / sides)
        rings = []
        for z in (low, high):
            ring = unit * (MOUTH + (MOUTH - FLOOR) * z / DEPTH - play) + 1j * DROP * z / DEPTH
            rings.append(np.column_stack((ring.real, ring.imag, np.full(sides, z))))
        return np.round(np.vstack(rings), 9)

    @property
    def girth(self) -> float:
        return math.tau * self.box.radius

    def way(self, solution: Solution) -> Floats:
        """The nub's path on the unrolled container, unwrapped across the seam."""
        layout = self.maze.layout
        gates = layout.midpoints(self.maze.passage_walls[solution.edges, 0])
        steps = np.insert(layout.centres[solution.path], np.arange(1, len(solution.path)), gates, 0)
        way = np.vstack((self._approaches[0], self.flat(steps), self._approaches[1]))
        way[:, 0] = np.unwrap(way[:, 0], period=self.girth / self.box.nubs)
        return way
