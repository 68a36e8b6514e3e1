"""Hanging false branches on a way: so many deep ones, and shallow ones where they come."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.randomness import Rng
from mazesmith.generators.routes.ground import Ground, Way

_FREE = -1
_BREAKING_THROUGH = 2.5  # a spine would rather go back this many cells than break a wall
_PULL = 0.6  # what one cell size towards the lure is worth, in cells of depth


class Branches:
    """A tree that grows from the way until it holds every cell."""

    def __init__(self, ground: Ground, way: Way, deep: int, rng: Rng) -> None:
        self.ground, self.way, self.deep = ground, way, deep
        self.chance: list[float] = rng.random(ground.cells).tolist()
        self.passages = list(pairwise(way))
        self.depth = [_FREE] * ground.cells
        self.root = [_FREE] * ground.cells  # the cell of the way from which each cell hangs
        self.deep_roots: set[int] = set()
        self.misleads = [0] * ground.cells  # by root: the walkers who would try its branch first
        for cell in way:
            self.depth[cell], self.root[cell] = 0, cell
        self.is_beside = (ground.nearness(way, 2) > 0).tolist()

    def add_spines(self, count: int, lures: Sequence[tuple[Floats, int]]) -> None:
        """Start `count` deep branches, spread along the way.

        They take the lures in turn. A lure is a height for each cell, which a spine would go down,
        and the direction in which the one who is to be misled walks the way: 1 or -1.
        """
        heights = [(height.tolist(), heading) for height, heading in lures]
        places = np.arange(1, len(self.way) - 1)
        stretches = [it.tolist() for it in np.array_split(places, max(count, 1))]
        waiting = [
            self._by_temptation(stretch, *heights[number % len(heights)])
            for number, stretch in enumerate(stretches)
        ]
        while waiting and len(self.deep_roots) < count:
            waiting = [
                junctions
                for junctions in waiting
                if len(self.deep_roots) < count and any(self._add_spine(*it) for it in junctions)
            ]
        place = {cell: number for number, cell in enumerate(self.way)}
        for root, first in self.passages[len(self.way) - 1 :]:
            if root in place:
                self.misleads[root] = sum(
                    height[first] < height[self.way[place[root] + heading]]
                    for height, heading in heights
                )

    def _by_temptation(
        self, stretch: list[int], height: list[float], heading: int
    ) -> Iterator[tuple[int, list[float]]]:
        """The cells of a stretch, first those where a wrong turn looks better than the right."""

        def drawback(place: int) -> float:
            cell, onward = self.way[place], self.way[place + heading]
            wrong = (
                height[it] - 0.5 * is_carved
                for it, is_carved in self.ground.around[cell]
                if self.depth[it] == _FREE
            )
            return min(wrong, default=np.inf) - height[onward] + 0.5 * self.chance[cell]

        return ((self.way[place], height) for place in sorted(stretch, key=drawback))

    def _add_spine(self, junction: int, height: list[float]) -> bool:
        """Search best first for a corridor that is deep enough, and carve it if there is one."""
        came_from: dict[int, int] = {}
        waiting = [(0.0, 0, junction, junction)]
        while waiting:
            cost, depth, cell, before = heappop(waiting)
            if cell in came_from:
                continue
            came_from[cell] = before
            if depth == self.deep:
                spine = [cell]
                while spine[-1] != junction:
                    spine.append(came_from[spine[-1]])
                for pair in pairwise(spine[::-1]):
                    self._join(*pair)
                return True
            pull = _PULL * (8 if depth == 0 else 1)
            for onward, is_carved in self.ground.around[cell]:
                if self.depth[onward] == _FREE and onward not in came_from:
                    step = _BREAKING_THROUGH * (not is_carved) + self.chance[onward] - 1.5
                    step += pull * (height[onward] - height[cell]) + 0.5 * self.is_beside[onward]
                    heappush(waiting, (cost + step, depth + 1, onward, cell))
        return False

    def fill(self) -> None:
        """Take in all other cells by the algorithm's own passages, as far as those make no more
        deep branches; then by any. The branches that mislead most have first choice."""
        waiting: list[tuple[int, float, int, int]] = []

        def offer(cell: int) -> None:
            root, depth, around = self.root[cell], self.depth[cell] + 1, self.ground.around[cell]
            free = [it for it in around if self.depth[it[0]] == _FREE]
            # A wall is best broken where the design has cut a corridor short.
            is_cut = depth > 1 and not any(it for _, it in free) and sum(it for _, it in around) > 1
            stub = self.deep * (0.3 + 1.1 * self.chance[root]) * (self.chance[root] < 0.5)
            for onward, is_carved in free:
                wall = 0 if is_carved else 1 if is_cut else 4
                if root in self.deep_roots and depth > 1:
                    rank = 2 * bool(wall), wall - 4 * self.misleads[root]
                elif is_carved and depth <= stub:
                    rank = 1, depth
                else:
                    rank = (3, wall * self.deep + depth) if depth < self.deep else (4, 0)
                heappush(waiting, (rank[0], rank[1] + self.chance[onward], onward, cell))

        for cell in range(self.ground.cells):
            if self.depth[cell] != _FREE:
                offer(cell)
        while waiting:
            *_, onward, cell = heappop(waiting)
            if self.depth[onward] == _FREE:
                self._join(cell, onward)
                offer(onward)

    def _join(self, cell: int, onward: int) -> None:
        self.passages.append((cell, onward))
        self.depth[onward], self.root[onward] = self.depth[cell] + 1, self.root[cell]
        if self.depth[onward] == self.deep:
            self.deep_roots.add(self.root[cell])
