"""What is asked of a design."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.generators.routes.difficulty import (
    DIFFICULTIES,
    USUAL,
    USUAL_TOUR,
    Challenge,
    Difficulty,
    challenge_for,
)
from mazesmith.generators.routes.options import RouteOptions
from mazesmith.solvers import figures
from mazesmith.solvers.bfs import distances

# Cells. In fewer, the radius of the `reach` figure would hardly take in a cell's neighbours.
_SMALL_MAZE = 84
# A small maze's radius is this percentile of the distances between neighbours, so most are in it.
_NEIGHBOUR_PERCENTILE = 80
# Times that distance, so that neighbours at just that distance are safely inside.
_NEIGHBOUR_MARGIN = 1.05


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
    is_blind: bool = False  # whether its solver will see none of it
    given: frozenset[str] = frozenset()  # the options that the user gave, and so could change
    spelling: tuple[
        Ints, ...
    ] = ()  # the cells of each letter of the ink, if the way is to spell it

    @property
    def is_tour(self) -> bool:
        """Whether the way should visit the whole shape, as it does for a difficulty alone."""
        return self.route.route == "tour" or not self.route.is_designed

    @property
    def is_labyrinth(self) -> bool:
        return self.route.is_one_path

    @property
    def is_small(self) -> bool:
        """Whether there are too few cells for the `reach` figure to mean much."""
        return self.layout.cells < _SMALL_MAZE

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

    @property
    def grade(self) -> Difficulty:
        """What the difficulty asks of the way."""
        return DIFFICULTIES[self.difficulty] if self.difficulty else USUAL_TOUR

    @cached_property
    def challenge(self) -> Challenge:
        """What the difficulty asks of the false branches."""
        return challenge_for(self.difficulty or USUAL, self.layout.cells, self.is_blind)

    @property
    def traps_come_first(self) -> bool:
        """Whether the traps matter more than touring the shape or passing every letter."""
        return self.is_small and self.letters is None

    @cached_property
    def rim_distances(self) -> Floats:
        """The moves from each cell to the outer wall; infinity if there is no such wall."""
        layout = self.layout
        rim = np.unique(layout.sides[layout.boundary, 0])
        if not len(rim):
            return np.full(layout.cells, np.inf)
        return distances(layout.graph, rim).astype(np.float64)
