"""What is asked of a design, and the imagined solvers that it should mislead."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.generators.routes.difficulty import Decisions, decisions_for
from mazesmith.generators.routes.ground import Way
from mazesmith.generators.routes.options import RouteOptions
from mazesmith.solvers import figures
from mazesmith.solvers.bfs import distances

# Cells. In fewer, the radius of the `reach` figure would hardly take in a cell's neighbours.
_SMALL_MAZE = 84
# A small maze's radius is this percentile of the distances between neighbours, so most are in it.
_NEIGHBOUR_PERCENTILE = 80
# Times that distance, so that neighbours at just that distance are safely inside.
_NEIGHBOUR_MARGIN = 1.05


class Direction(IntEnum):
    """Which way someone walks the solution. The value is a step of the index into it."""

    FORWARDS = 1
    BACKWARDS = -1


class Walker(NamedTuple):
    """An imagined solver, who at each fork first tries the turn that nears a target most."""

    distances: Floats  # (cells,): how far each cell seems from the target
    direction: Direction


@dataclass(frozen=True, eq=False)
class Brief:
    """All that the user asked of a designed maze."""

    layout: Layout
    route: RouteOptions
    ends: EndOptions
    difficulty: str | None
    braid: float | None
    letters: Ints | None  # (cells,): each cell's letter in reading order, or -1
    ink: Flags | None  # (cells,): those of a picture that the solution should draw
    climbs: bool = False  # whether the way should go both up and down
    given: frozenset[str] = frozenset()  # the options that the user gave, and so could change

    @property
    def is_tour(self) -> bool:
        return self.route.route == "tour"

    @property
    def is_labyrinth(self) -> bool:
        return self.route.route == "labyrinth"

    @property
    def is_small(self) -> bool:
        """Whether there are too few cells for the `reach` figure to mean much."""
        return self.layout.cells < _SMALL_MAZE

    @cached_property
    def is_band(self) -> bool:
        """Whether the maze is one level that wraps round, as on a ring or a box."""
        layout = self.layout
        wraps = layout.period and len(layout.seams)
        has_height = np.ptp(layout.centres[:, 1]) > 0
        return bool(wraps and has_height and not layout.repeats)

    @cached_property
    def is_tight(self) -> bool:
        """Whether most cells have three neighbours or fewer, which leaves little room to turn."""
        degrees = np.diff(self.layout.graph.offsets)
        return bool(np.median(degrees) < 4)

    @cached_property
    def radius(self) -> float:
        """How near a tour should come to each cell, in cell sizes."""
        if not self.is_small:
            return figures.reach_radius(self.layout.cells)
        plan = self.layout.plan
        first, second = plan.centres[plan.graph.edges].swapaxes(0, 1)
        spacings = np.append(norms(first - second), 1)  # a single cell has no neighbours
        return round(_NEIGHBOUR_MARGIN * float(np.percentile(spacings, _NEIGHBOUR_PERCENTILE)), 3)

    @cached_property
    def decisions(self) -> Decisions:
        """The real decisions that are wanted. With no difficulty, those of a hard maze."""
        return decisions_for(self.difficulty or "hard", self.layout.cells)

    @property
    def decisions_come_first(self) -> bool:
        """Whether real decisions matter more than touring the shape or passing every letter."""
        return bool(self.difficulty) or (self.is_tour and self.is_small)

    @cached_property
    def rim_distances(self) -> Floats:
        """The moves from each cell to the outer wall; infinity if there is no such wall."""
        layout = self.layout
        rim = np.unique(layout.sides[layout.boundary, 0])
        if not len(rim):
            return np.full(layout.cells, np.inf)
        return distances(layout.graph, rim).astype(np.float64)

    def apparent_distances(self, target: int) -> Floats:
        """Return how far each cell seems from `target`: in a straight line, whatever the walls.

        On a band only the height counts, since a solver can't see round it, or into a box.
        """
        offsets = self.layout.points - self.layout.points[target]
        lengths = np.abs(offsets[:, 1]) if self.is_band else norms(offsets)
        return np.round(lengths, 6)  # so that a tie falls the same way on every processor

    def walkers(self, way: Way) -> list[Walker]:
        """Return the solvers whom a hard maze should mislead. The first heads for the goal."""
        to_goal = Walker(self.apparent_distances(way[-1]), Direction.FORWARDS)
        to_start = Walker(self.apparent_distances(way[0]), Direction.BACKWARDS)
        if self.is_band:
            return [to_goal, to_start, to_goal]  # pulling at a box is likeliest, so it counts twice
        if not len(self.layout.boundary):
            return [to_goal, to_start]
        to_rim = Walker(self.rim_distances, Direction.FORWARDS)
        return [to_goal, to_start, to_rim]
