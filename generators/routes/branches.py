"""Hanging false branches on a way, until they hold every other cell.

1. Divide the way into stretches, one for each real decision that is wanted.
2. In each, carve a spine: a corridor just deep enough to make its fork a real decision. It starts
   where a wrong turn looks better than the right one, and leads where a solver wants to go.
3. Fill in the other cells by Prim's algorithm, with priorities that enlarge the deep branches and
   keep the others shallow.
"""

from collections import deque
from collections.abc import Sequence
from enum import IntEnum
from heapq import heappop, heappush
from itertools import pairwise

import numpy as np

from mazesmith.core.randomness import Rng
from mazesmith.generators.routes.brief import Direction, Walker
from mazesmith.generators.routes.ground import Ground, Way

_FREE = -1  # in place of the depth and the root of a cell that is not in the tree yet

# The choice of a fork, in cell sizes nearer to the walker's target.
# What it is worth that the algorithm carved the wrong turn, which keeps its texture.
_CARVED_FORK_BONUS = 0.5
# The most that chance adds, so that attempts differ but a clearly better fork still wins.
_FORK_NOISE = 0.5

# The cost of a spine's step. Chance adds from 0 to 1.
# Taken off every step. As it outweighs chance, the search goes deeper rather than wider.
_STEP_REWARD = 1.5
# To break through a wall: more than the reward, so a spine first backs up a little to avoid it.
_SPINE_WALL_COST = 2.5
# For each cell size further from the walker's target. More tempts better, and breaks more walls.
_DISTANCE_COST = 0.6
# Times that, for the first step, since the walker chooses by it alone.
_FIRST_STEP_WEIGHT = 8
# To run beside the way, where the spine would take the room of other forks.
_BESIDE_WAY_COST = 0.5

# The cost of a step in filling. Chance adds from 0 to 1.
# To break a wall where the design has cut a corridor short, so that it seems to go on.
_CUT_CORRIDOR_COST = 1
# To break any other wall, which spoils more of the texture.
_FILL_WALL_COST = 4
# Taken off for each walker whom the branch misleads, so that the best traps grow largest.
_MISLEADING_BONUS = 4

# Stubs are short branches that grow early, so that not every fork on the way is a real decision.
# The share of the way's cells that may have one.
_STUB_SHARE = 0.5
# A stub's depth, as a share of the real depth: this, plus _STUB_GROWTH times a draw that is below
# _STUB_SHARE. That comes to under 1, so a stub is never a real decision.
_LEAST_STUB_DEPTH = 0.3
_STUB_GROWTH = 1.1


class _Priority(IntEnum):
    """The kinds of step in filling. One is taken only when none of an earlier kind is on offer."""

    DEEP_BRANCH_BY_PASSAGE = 0
    STUB = 1
    DEEP_BRANCH_THROUGH_WALL = 2
    SHALLOW_BRANCH = 3
    NEW_DEEP_BRANCH = 4  # which adds a real decision that was not asked for


_Offer = tuple[_Priority, float, int, int]  # its kind, its cost, a free cell, a cell in the tree


class Branches:
    """A tree that grows from the way. A branch is known by its root: the way's cell it leaves."""

    def __init__(self, ground: Ground, way: Way, real_depth: int, rng: Rng) -> None:
        self.ground = ground
        self.way = way
        self.real_depth = real_depth  # the moves that a branch must lead, to be deep
        self.noise: list[float] = rng.random(ground.cells).tolist()
        self.is_beside_way: list[bool] = (ground.nearness(way, 2) > 0).tolist()

        self.passages = list(pairwise(way))
        self.depth = [_FREE] * ground.cells  # each cell's moves from the way
        self.root = [_FREE] * ground.cells
        for cell in way:
            self.depth[cell] = 0
            self.root[cell] = cell
        self.deep_roots: set[int] = set()
        self.misled_walkers = [0] * ground.cells  # by root: how many would try its spine first

    def add_spines(self, count: int, walkers: Sequence[Walker]) -> None:
        """Carve up to `count` spines, spread along the way, which tempt the walkers in turn."""
        # Plain lists are quicker than arrays to read one item at a time.
        lures = [(walker.distances.tolist(), walker.direction) for walker in walkers]

        # 1. Divide the way into stretches.
        inner_indices = np.arange(1, len(self.way) - 1)
        stretches: deque[tuple[deque[int], list[float]]] = deque()
        for number, indices in enumerate(np.array_split(inner_indices, max(count, 1))):
            distances, direction = lures[number % len(lures)]
            stretches.append((self._rank_forks(indices.tolist(), distances, direction), distances))

        # 2. Give each a spine. Where one has no room, the others get more turns.
        while stretches and len(self.deep_roots) < count:
            forks, distances = stretches.popleft()
            while forks:
                if self._add_spine(forks.popleft(), distances):
                    stretches.append((forks, distances))
                    break

        self._count_misled_walkers(walkers)

    def fill(self) -> None:
        """Take in every free cell, always by the best step that is on offer."""
        offers: list[_Offer] = []  # a heap
        for cell in range(self.ground.cells):
            if self.depth[cell] != _FREE:
                self._offer_steps(cell, offers)
        while offers:
            _, _, free_cell, parent = heappop(offers)
            if self.depth[free_cell] == _FREE:
                self._join(parent, free_cell)
                self._offer_steps(free_cell, offers)

    def _rank_forks(
        self, indices: list[int], distances: list[float], direction: Direction
    ) -> deque[int]:
        """Return the way's cells at these indices, first those where a wrong turn tempts most."""

        def drawback(index: int) -> float:
            cell = self.way[index]
            right_turn = distances[self.way[index + direction]]
            best_wrong_turn = np.inf
            for neighbour, is_carved in self._free_exits(cell):
                bonus = _CARVED_FORK_BONUS if is_carved else 0
                best_wrong_turn = min(best_wrong_turn, distances[neighbour] - bonus)
            return best_wrong_turn - right_turn + _FORK_NOISE * self.noise[cell]

        return deque(self.way[index] for index in sorted(indices, key=drawback))

    def _add_spine(self, root: int, distances: list[float]) -> bool:
        """Carve a deep corridor from `root`, found by best-first search. Say if there was room."""
        came_from: dict[int, int] = {}
        frontier = [(0.0, 0, root, root)]  # a heap of cost, depth, cell and the cell before it
        while frontier:
            cost, depth, cell, previous = heappop(frontier)
            if cell in came_from:
                continue
            came_from[cell] = previous
            if depth == self.real_depth:
                self._carve_spine(root, cell, came_from)
                return True

            distance_cost = _DISTANCE_COST
            if depth == 0:
                distance_cost *= _FIRST_STEP_WEIGHT
            for neighbour, is_carved in self._free_exits(cell):
                if neighbour in came_from:
                    continue
                wall = 0 if is_carved else _SPINE_WALL_COST
                crowding = _BESIDE_WAY_COST if self.is_beside_way[neighbour] else 0
                step = wall + self.noise[neighbour] - _STEP_REWARD
                step += distance_cost * (distances[neighbour] - distances[cell]) + crowding
                heappush(frontier, (cost + step, depth + 1, neighbour, cell))
        return False

    def _carve_spine(self, root: int, tip: int, came_from: dict[int, int]) -> None:
        spine = [tip]
        while spine[-1] != root:
            spine.append(came_from[spine[-1]])
        for parent, cell in pairwise(reversed(spine)):
            self._join(parent, cell)

    def _count_misled_walkers(self, walkers: Sequence[Walker]) -> None:
        """Count for each spine the walkers to whom its first step looks better than the way."""
        index_of = {cell: index for index, cell in enumerate(self.way)}
        spine_passages = self.passages[len(self.way) - 1 :]  # the way's own come first
        for parent, wrong_turn in spine_passages:
            if parent not in index_of:
                continue
            for distances, direction in walkers:
                right_turn = self.way[index_of[parent] + direction]
                if distances[wrong_turn] < distances[right_turn]:
                    self.misled_walkers[parent] += 1

    def _offer_steps(self, cell: int, offers: list[_Offer]) -> None:
        """Push onto the heap a step from this cell of the tree to each free neighbour."""
        free_exits = self._free_exits(cell)
        if not free_exits:
            return
        root = self.root[cell]
        depth = self.depth[cell] + 1  # of the neighbour
        is_in_deep_branch = root in self.deep_roots and depth > 1  # at 1 it begins a new one
        wall_cost = _CUT_CORRIDOR_COST if self._is_cut_short(cell, free_exits) else _FILL_WALL_COST

        for neighbour, is_carved in free_exits:
            wall = 0 if is_carved else wall_cost
            if is_in_deep_branch:
                if is_carved:
                    priority = _Priority.DEEP_BRANCH_BY_PASSAGE
                else:
                    priority = _Priority.DEEP_BRANCH_THROUGH_WALL
                cost = wall - _MISLEADING_BONUS * self.misled_walkers[root]
            elif is_carved and depth <= self._stub_depth(root):
                priority = _Priority.STUB
                cost = depth
            elif depth < self.real_depth:
                priority = _Priority.SHALLOW_BRANCH
                cost = wall * self.real_depth + depth  # by the wall first, and then by the depth
            else:
                priority = _Priority.NEW_DEEP_BRANCH
                cost = 0
            heappush(offers, (priority, cost + self.noise[neighbour], neighbour, cell))

    def _is_cut_short(self, cell: int, free_exits: list[tuple[int, bool]]) -> bool:
        """Say whether the algorithm's corridor went on from this cell of a branch, but can't."""
        if self.depth[cell] == 0 or any(is_carved for _, is_carved in free_exits):
            return False
        carved_exits = sum(is_carved for _, is_carved in self.ground.exits[cell])
        return carved_exits > 1  # or else it was a dead end all along

    def _stub_depth(self, root: int) -> float:
        """Return how many moves a stub may lead from this cell of the way: 0 if it has none."""
        draw = self.noise[root]
        if draw >= _STUB_SHARE:
            return 0
        return self.real_depth * (_LEAST_STUB_DEPTH + _STUB_GROWTH * draw)

    def _free_exits(self, cell: int) -> list[tuple[int, bool]]:
        """Return the exits of a cell that lead out of the tree."""
        return [
            (neighbour, is_carved)
            for neighbour, is_carved in self.ground.exits[cell]
            if self.depth[neighbour] == _FREE
        ]

    def _join(self, parent: int, cell: int) -> None:
        """Add a free cell to the tree, by a passage from `parent`."""
        self.passages.append((parent, cell))
        self.depth[cell] = self.depth[parent] + 1
        self.root[cell] = self.root[parent]
        if self.depth[cell] == self.real_depth:
            self.deep_roots.add(self.root[cell])
