"""Laying a way: through given stops, and then by detours to wherever it has not been.

A way may not meet itself. So its legs, each from one stop to the next, are laid by negotiated
congestion, the method that routes the wires of a chip:

1. Lay each leg as the cheapest path. It may share cells with other legs, at a price.
2. If no cell is shared, stop.
3. Raise the price of sharing any cell, and add a lasting toll to each cell that is shared.
4. Rip up the legs that share a cell, and lay them again. Repeat from 2.

As prices rise, the leg that has the cheaper alternative gives way.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout
from mazesmith.core.paths import cheapest_path
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.routes.brief import Brief
from mazesmith.generators.routes.ground import Ground, Way
from mazesmith.solvers.figures import within

# Costs, in moves along the algorithm's own passages.
# To break through a wall. More keeps more of the algorithm's texture; less gives a straighter way.
_WALL_COST = 20.0
# To be right beside another leg. Keeping apart leaves room for false branches between the legs.
_CROWDING_COST = 4.0
# To be at the outer wall, along which a way would be easy to follow.
_RIM_COST = 4.0
# To take a stair, where most should be left to lead astray.
_STAIR_COST = 400.0
# To be off the ink of a hidden picture.
_OFF_INK_COST = 4.0
# The share of its usual cost that a move on ink has: so little that the way goes far to stay on.
_ON_INK_RATE = 0.02
# To share a cell with one other leg in the first round: as much as to break a wall.
_SHARING_COST = 20
# The lasting toll on a cell that was shared in the first round. It stops legs from swapping to and
# fro between the same cells.
_HISTORY_COST = 10
# Both of those grow so many times in each round. Faster ends sooner, with less care for the rest.
_CONGESTION_GROWTH = 2
# Rounds of negotiation before giving up on the user's stops.
_ROUNDS = 24
# The same for a detour, which is given up sooner because another will do.
_DETOUR_ROUNDS = 6

# How far apart the legs like to keep, in radii of a tour: under 2, so that what lies between is
# near one of them.
_LEG_SPACING = 1.5
# The same in moves, for a hidden picture, which is to be filled anyway.
_INK_LEG_SPACING = 2

_LONGEST_TOUR = 0.5  # of the cells
# Detours in a row that bring nothing, before a tour is left as it is.
_MOST_FAILED_DETOURS = 8
# The most of the way that a detour replaces on either side, in radii. More lets it bend gently.
_MOST_SLACK = 3
# Far cells that are sampled, to judge where they lie thickest. Counting all would be slow.
_SAMPLE_SIZE = 40
# Those of the sample that may be the next detour's target. Few, so that it varies after a failure.
_TARGET_CHOICES = 5


@dataclass(frozen=True)
class Router:
    """A finder of ways that keep to the algorithm's passages, and so look like other corridors."""

    ground: Ground
    slot_costs: Floats  # (slots,): the cost of each move in the ground's graph
    spacing: float  # the moves that it likes to keep between one leg and another
    caution: float  # a factor on the costs that keep legs apart, so that none shuts another in

    def route(self, stops: list[int], blocked: Sequence[int] = (), rounds: int = _ROUNDS) -> Way:
        """Find a way through the stops in order, that meets neither itself nor a `blocked` cell.

        It is empty if none is found in so many rounds.
        """
        legs: list[Way] = [[] for _ in stops[1:]]  # the cells between each stop and the next
        obstacles = [*stops, *blocked]
        occupancy = np.zeros(self.ground.cells)  # how many legs use each cell
        history = np.zeros(self.ground.cells)  # the lasting toll on each cell
        for round_number in range(rounds):
            pressure = _CONGESTION_GROWTH**round_number
            sharing_cost = _SHARING_COST * pressure * self.caution**3
            for index, (source, target) in enumerate(pairwise(stops)):
                is_shared = (occupancy[legs[index]] > 1).any()
                if round_number > 0 and not is_shared:
                    continue
                occupancy[legs[index]] -= 1  # 1 and 4. Rip the leg up, and lay it.
                congestion = history + occupancy * sharing_cost
                tolls = self._crowding_tolls(occupancy, obstacles) + congestion
                path = self._cheapest_leg(source, target, tolls, obstacles)
                if not path:
                    return []
                legs[index] = path[1:-1]
                occupancy[legs[index]] += 1
            if occupancy.max() <= 1:  # 2. No cell is shared.
                return _join_legs(stops, legs)
            history[occupancy > 1] += _HISTORY_COST * pressure  # 3. Raise the prices.
        return []

    def detour(self, way: Way, target: int, pinned: set[int], slack: int) -> Way:
        """Return the way, rerouted to pass `target`. It is empty if that can't be done.

        What is replaced is the way's nearest cell to the target, and up to `slack` cells on either
        side of that, but no `pinned` cell. The way's two ends must be pinned.
        """
        closest = int(np.argmin(self.ground.moves_from([target])[way]))
        first = last = closest  # indices at which the detour leaves the way, and rejoins it
        if way[closest] in pinned:
            # It goes on one side of a pinned cell. The slack is random, so it serves as a coin.
            is_start, is_goal = closest == 0, closest == len(way) - 1
            if is_start or (not is_goal and slack % 2 == 1):
                last += 1
            else:
                first -= 1
        for _ in range(slack):
            if way[first] not in pinned:
                first -= 1
            if way[last] not in pinned:
                last += 1

        before, after = way[:first], way[last + 1 :]
        detour = self.route([way[first], target, way[last]], before + after, _DETOUR_ROUNDS)
        if not detour:
            return []
        return before + detour + after

    def _crowding_tolls(self, occupancy: Floats, obstacles: list[int]) -> Floats:
        """Return each cell's toll for being near another leg or an obstacle."""
        taken = np.concatenate((np.flatnonzero(occupancy), obstacles)).astype(np.int32)
        return _CROWDING_COST * self.caution * self.ground.nearness(taken, self.spacing)

    def _cheapest_leg(self, source: int, target: int, tolls: Floats, obstacles: list[int]) -> Way:
        """Find the cheapest path that enters no obstacle but its target. `tolls` is overwritten."""
        graph = self.ground.graph
        tolls[obstacles] = np.inf
        tolls[target] = 0
        costs = self.slot_costs + tolls[graph.neighbours]
        return cheapest_path(graph, costs, np.array([source]), np.array([target]))


def router_for(ground: Ground, brief: Brief, rng: Rng, caution: float = 1.0) -> Router:
    """Return a router that keeps to the brief's ink, or else away from the outer wall."""
    # Each cell multiplies the cost of entering it by a rate, and adds a toll.
    if brief.ink is not None:
        rates = np.where(brief.ink, _ON_INK_RATE, 1.0)
        tolls = np.where(brief.ink, 0.0, _OFF_INK_COST)
        spacing: float = _INK_LEG_SPACING
    else:
        rates = np.ones(ground.cells)
        rim_nearness = np.maximum(1 - brief.rim_distances / brief.radius, 0)
        tolls = _RIM_COST * caution * rim_nearness
        spacing = _LEG_SPACING * brief.radius

    graph = ground.graph
    noise = rng.random(len(graph.edges))  # so that no tie is left for SciPy to break
    edge_costs = np.where(ground.is_carved, 1, _WALL_COST) + noise
    if brief.grade.stairs_mislead:
        edge_costs += _STAIR_COST * ground.is_stair
    slot_costs = edge_costs[graph.edge_ids] * rates[graph.neighbours] + tolls[graph.neighbours]
    return Router(ground, slot_costs, spacing, caution)


def add_detours(router: Router, way: Way, pinned: set[int], brief: Brief, rng: Rng) -> Way:
    """Make a way into a tour, by adding detours until most cells are near it.

    It keeps its `pinned` cells, and leaves the room that the difficulty's traps need.
    """
    radius, grade = brief.radius, brief.grade
    layout = router.ground.carved.layout
    is_far = ~within(layout, np.array(way), radius)
    failures = 0
    while is_far.mean() > 1 - grade.reach and failures < _MOST_FAILED_DETOURS:
        target = _choose_target(layout.points, np.flatnonzero(is_far), radius, rng)
        slack = 1 + below(round(_MOST_SLACK * radius), rng)
        longer_way = router.detour(way, target, pinned, slack)
        # Room for traps gives way to the reach that is promised.
        share = grade.longest_way if is_far.mean() < 1 - grade.least_reach else _LONGEST_TOUR
        takes_more_stairs = _stairs_on(longer_way, layout) > _stairs_on(way, layout)
        is_allowed = not (grade.stairs_mislead and takes_more_stairs)
        if is_allowed and 0 < len(longer_way) <= share * layout.cells:
            is_still_far = ~within(layout, np.array(longer_way), radius)
            if is_still_far.sum() < is_far.sum():
                way = longer_way
                is_far = is_still_far
                failures = 0
                continue
        failures += 1
    return way


def _stairs_on(way: Way, layout: Layout) -> int:
    return int(np.count_nonzero(np.diff(layout.levels[way])))


def _choose_target(points: Floats, far_cells: Ints, radius: float, rng: Rng) -> int:
    """Choose one of the far cells that has many others within `radius`, judging by a sample."""
    sample = far_cells[(rng.random(_SAMPLE_SIZE) * len(far_cells)).astype(np.int32)]
    choices = sample[:_TARGET_CHOICES]
    distances = np.round(norms(points[choices, None] - points[sample]), 6)  # (choices, sample)
    company = (distances <= radius).sum(axis=1)
    return int(choices[np.argmax(company)])


def _join_legs(stops: list[int], legs: list[Way]) -> Way:
    way = [stops[0]]
    for leg, stop in zip(legs, stops[1:], strict=True):
        way += [*leg, stop]
    return way
