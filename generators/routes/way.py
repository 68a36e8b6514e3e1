"""Laying a way: through given stops, and then out to wherever it has not been."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.paths import cheapest_path, costs_from
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.routes.ground import Ground, Way
from mazesmith.solvers.figures import within

# In moves along the algorithm's own passages.
_BREAKING_THROUGH, _CROWDING = 20.0, 4.0
_ROUNDS, _DETOUR_ROUNDS = 24, 6
_PATIENCE = 8  # detours in a row that bring nothing
_SAMPLE = 40  # cells, among which the next detour's target is chosen


@dataclass(frozen=True)
class Router:
    """Finds ways that keep to the algorithm's passages, and so look like any other corridor."""

    ground: Ground
    slot_costs: Floats
    spacing: float  # the moves that it likes to keep between one stretch and another
    caution: float = 1.0  # how dearly it keeps them, so that no stretch shuts another in

    @staticmethod
    def costs(ground: Ground, rates: Floats, tolls: Floats, rng: Rng) -> Floats:
        """Each cell multiplies the cost of entering it, and adds a toll. Chance breaks the ties."""
        graph = ground.graph
        costs = np.where(ground.is_carved, 1, _BREAKING_THROUGH) + rng.random(len(graph.edges))
        return np.asarray(costs[graph.edge_ids] * rates[graph.neighbours] + tolls[graph.neighbours])

    def through(self, stops: Way, rest: Way, rounds: int = _ROUNDS) -> Way:
        """A way through the stops in order that meets neither itself nor `rest`; or none.

        Each leg is laid as if alone. Those that then share a cell are laid again, and such cells
        cost more each time, until one leg gives way.
        """
        ground, graph = self.ground, self.ground.graph
        legs: list[Way] = [[] for _ in stops[1:]]
        uses, disputed = np.zeros(ground.cells), np.zeros(ground.cells)
        for round in range(rounds):
            for index, (first, last) in enumerate(pairwise(stops)):
                if round and uses[legs[index]].max(initial=0) < 2:
                    continue
                uses[legs[index]] -= 1
                taken = np.concatenate((np.flatnonzero(uses), stops, rest)).astype(np.int32)
                tolls = _CROWDING * self.caution * ground.nearness(taken, self.spacing)
                tolls += disputed + uses * 20 * 2**round * self.caution**3
                tolls[stops + rest] = np.inf
                tolls[last] = 0
                costs = self.slot_costs + tolls[graph.neighbours]
                if not (leg := cheapest_path(graph, costs, np.array([first]), np.array([last]))):
                    return []
                legs[index] = leg[1:-1]
                uses[legs[index]] += 1
            if uses.max() < 2:
                return stops[:1] + [
                    it for leg, end in zip(legs, stops[1:], strict=True) for it in (*leg, end)
                ]
            disputed += (uses > 1) * 10 * 2**round
        return []

    def detour(self, way: Way, target: int, pinned: set[int], slack: int) -> Way:
        """Let go of up to `slack` cells on each side of the nearest, and go by way of `target`."""
        ground = self.ground
        steps = np.ones(len(ground.graph.neighbours))
        moves = costs_from(ground.graph, steps, np.array([target]))[0]
        first = last = int(np.argmin(moves[way]))
        if way[first] in pinned:
            is_ahead = first == 0 or (last < len(way) - 1 and slack % 2)
            first, last = (first, last + 1) if is_ahead else (first - 1, last)
        for _ in range(slack):
            first -= way[first] not in pinned
            last += way[last] not in pinned
        rest = way[:first] + way[last + 1 :]
        new = self.through([way[first], target, way[last]], rest, _DETOUR_ROUNDS)
        return new and way[:first] + new + way[last + 1 :]


def toured(
    router: Router, way: Way, pinned: set[int], radius: float, reach: float, longest: int, rng: Rng
) -> Way:
    """Add detours until this share of the cells is within `radius`, or the way is long enough."""
    layout = router.ground.carved.layout
    is_far = ~within(layout, np.array(way), radius)
    failures = 0
    while is_far.mean() > 1 - reach and failures < _PATIENCE:
        target = _amid(layout.points, np.flatnonzero(is_far), radius, rng)
        longer = router.detour(way, target, pinned, slack=1 + below(round(3 * radius), rng))
        failures += 1
        if 0 < len(longer) <= longest:
            still_far = ~within(layout, np.array(longer), radius)
            if still_far.sum() < is_far.sum():
                way, is_far, failures = longer, still_far, 0
    return way


def _amid(centres: Floats, cells: Ints, radius: float, rng: Rng) -> int:
    """One of the cells that has many of the others about it."""
    sample = cells[(rng.random(_SAMPLE) * len(cells)).astype(np.int32)]
    apart = np.round(norms(centres[sample[: _SAMPLE // 8], None] - centres[sample]), 6)
    return int(sample[np.argmax((apart <= radius).sum(axis=1))])
