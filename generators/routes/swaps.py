"""Giving a small maze more real decisions, by a local search over its spanning trees.

1. Open a random wall, which makes one loop.
2. Close a random passage on that loop, which leaves the maze perfect again.
3. Keep this swap if the maze scores as well as before, or by chance if it scores a little worse.
   Otherwise undo it.
4. Repeat from 1 until the maze is good enough or the tries are used up. Keep the best that was met.

Each swap is scored on the whole maze, so this is only for those of few cells.
"""

from mazesmith.core.randomness import Rng, below
from mazesmith.generators.routes.ground import Ground, Passages, Way

Adjacency = list[list[int]]  # for each cell, the cells that a passage joins it to

_NO_PARENT = -1

# Tries times the maze's cells, which is what the time depends on.
_WORK_BUDGET = 4_000_000
# Tries for each pair of cells. A tiny maze has too few different swaps to need the whole budget.
_TRIES_PER_PAIR = 30
# A swap may lose as much score as a random share raised to this power: up to one decision, to get
# out of a local optimum, but nearly always next to nothing.
_TOLERANCE_POWER = 40
# A branch scores its share of the real depth to this power, so only a nearly deep one counts much.
_DEPTH_POWER = 3
# The score for each cell of the way, in decisions: little, so that length gives way to them.
_LENGTH_SCORE = 0.02
# Cells by which the way may fall short of the longest that there is room for, and still do.
_LENGTH_SLACK = 3


def add_decisions(
    ground: Ground, passages: Passages, stops: list[int], real_depth: int, wanted: int, rng: Rng
) -> tuple[Passages, Way]:
    """Swap passages until `wanted` branches lead `real_depth` moves. The way keeps to its stops.

    Return the passages and the way of the best maze that was met.
    """
    cells = ground.cells
    adjacency: Adjacency = [[] for _ in range(cells)]
    for a, b in passages:
        _open(adjacency, a, b)
    tree = best = _Tree(adjacency, stops, real_depth)

    edges = ground.graph.edges.tolist()
    wanted = min(wanted, cells // (real_depth + 1))  # each takes a fork and its branch
    has_wall_to_open = len(edges) >= cells
    if not wanted or not has_wall_to_open:
        return tree.passages(), tree.way
    long_enough = min(cells // 2, cells - wanted * real_depth) - _LENGTH_SLACK

    def merit(candidate: _Tree) -> tuple[int, int]:
        return min(candidate.decisions, wanted), len(candidate.way)

    for _ in range(min(_WORK_BUDGET // cells, _TRIES_PER_PAIR * cells**2)):
        if merit(best) >= (wanted, long_enough):
            break
        a, b = edges[below(len(edges), rng)]  # 1. Open a wall.
        if b in adjacency[a]:
            continue
        _open(adjacency, a, b)

        loop = tree.cells_under_loop(a, b)  # 2. Close a passage.
        child = loop[below(len(loop), rng)]
        parent = tree.parents[child]
        _close(adjacency, child, parent)

        swapped = _Tree(adjacency, stops, real_depth)  # 3. Keep the swap, or undo it.
        tolerance = rng.random() ** _TOLERANCE_POWER
        if swapped.score >= tree.score - tolerance:
            tree = swapped
            best = max(best, tree, key=merit)
        else:
            _close(adjacency, a, b)
            _open(adjacency, child, parent)
    return best.passages(), best.way


def _open(adjacency: Adjacency, a: int, b: int) -> None:
    adjacency[a].append(b)
    adjacency[b].append(a)


def _close(adjacency: Adjacency, a: int, b: int) -> None:
    adjacency[a].remove(b)
    adjacency[b].remove(a)


class _Tree:
    """A perfect maze as a tree rooted at its start, with its way and its score.

    One whose way misses a stop, or takes over half of the cells, scores less than any other.
    """

    def __init__(self, adjacency: Adjacency, stops: list[int], real_depth: int) -> None:
        self.order, self.parents = _breadth_first(adjacency, stops[0])
        self.way = self._path_to_root(stops[-1])[::-1]

        passes_stops = [cell for cell in self.way if cell in stops] == stops
        is_too_long = 2 * len(self.way) > len(adjacency) + 1
        if not passes_stops or is_too_long:
            self.decisions = -1
            self.score = -1.0
            return
        depths = self._branch_depths()
        self.decisions = sum(depth >= real_depth for depth in depths)
        self.score = sum(
            min(depth / real_depth, 1) ** _DEPTH_POWER + _LENGTH_SCORE for depth in depths
        )

    def passages(self) -> Passages:
        return [(self.parents[cell], cell) for cell in self.order[1:]]

    def cells_under_loop(self, a: int, b: int) -> list[int]:
        """Return the cells whose passage to their parent is on the path between `a` and `b`."""
        return sorted(set(self._path_to_root(a)) ^ set(self._path_to_root(b)))

    def _path_to_root(self, cell: int) -> list[int]:
        path = [cell]
        while self.parents[path[-1]] != _NO_PARENT:
            path.append(self.parents[path[-1]])
        return path

    def _branch_depths(self) -> list[int]:
        """Return for each cell of the way how many moves its deepest false branch leads."""
        parents = self.parents
        on_way = set(self.way)
        depths = [0] * len(parents)
        for cell in reversed(self.order):  # children before their parents
            if cell not in on_way and depths[cell] >= depths[parents[cell]]:
                depths[parents[cell]] = depths[cell] + 1
        return [depths[cell] for cell in self.way]


def _breadth_first(adjacency: Adjacency, root: int) -> tuple[list[int], list[int]]:
    """Return a tree's cells in breadth-first order from `root`, and the parent of each cell."""
    parents = [_NO_PARENT] * len(adjacency)
    order = [root]
    for cell in order:  # the list is the queue
        for neighbour in adjacency[cell]:
            if neighbour != parents[cell]:
                parents[neighbour] = cell
                order.append(neighbour)
    return order, parents
