"""Squeezing more real decisions into a small maze, one swap at a time.

Opening a wall makes a loop, and closing any passage on that loop leaves the maze perfect. Each
swap is scored on the whole maze, so this is only for those of few cells.
"""

from mazesmith.core.randomness import Rng, below
from mazesmith.generators.routes.ground import Ground, Passages, Way

_WORK = 4_000_000  # cells scored in all
_CAUTION = 40  # a swap may lose up to one decision, to get out of a rut, but seldom does


def squeezed(
    ground: Ground, passages: Passages, stops: Way, deep: int, wanted: int, rng: Rng
) -> tuple[Passages, Way]:
    """Swap until there are `wanted` branches of this depth. The way keeps to its stops."""
    joined: list[list[int]] = [[] for _ in range(ground.cells)]
    _change(joined, [], passages)
    tree = best = _Tree(joined, stops, deep)
    links = ground.graph.edges.tolist()
    wanted = min(wanted, ground.cells // (deep + 1)) if len(links) >= ground.cells else 0
    longest = min(ground.cells // 2, ground.cells - wanted * deep) - 3

    def merit(it: _Tree) -> tuple[int, int]:
        return min(it.decisions, wanted), len(it.way)

    for _ in range(min(_WORK // ground.cells, 30 * ground.cells**2)):
        if not wanted or merit(best) >= (wanted, longest):
            break
        a, b = links[below(len(links), rng)]
        if b in joined[a]:
            continue
        loop = sorted(set(tree.back_from(a)) ^ set(tree.back_from(b)))
        cut = loop[below(len(loop), rng)]
        closed, opened = [(cut, tree.before[cut])], [(a, b)]
        _change(joined, closed, opened)
        if (new := _Tree(joined, stops, deep)).score >= tree.score - rng.random() ** _CAUTION:
            tree = new
            best = max(best, tree, key=merit)
        else:
            _change(joined, opened, closed)
    return [(best.before[cell], cell) for cell in best.order[1:]], best.way


def _change(joined: list[list[int]], closed: Passages, opened: Passages) -> None:
    for a, b in closed:
        joined[a].remove(b)
        joined[b].remove(a)
    for a, b in opened:
        joined[a].append(b)
        joined[b].append(a)


class _Tree:
    """A maze as seen from its start."""

    def __init__(self, joined: list[list[int]], stops: Way, deep: int) -> None:
        self.before = before = [-1] * len(joined)
        self.order = order = stops[:1]
        for cell in order:
            for onward in joined[cell]:
                if onward != before[cell]:
                    before[onward] = cell
                    order.append(onward)
        self.way = self.back_from(stops[-1])[::-1]
        on_way, depths = set(self.way), [0] * len(joined)
        for cell in reversed(order):
            if cell not in on_way and depths[cell] >= depths[before[cell]]:
                depths[before[cell]] = depths[cell] + 1
        self.decisions = sum(depths[cell] >= deep for cell in self.way)
        # A branch that is nearly deep enough counts for a little, and a longer way for less.
        self.score = sum(min(depths[cell] / deep, 1) ** 3 + 0.02 for cell in self.way)
        if [it for it in self.way if it in stops] != stops or 2 * len(self.way) > len(joined) + 1:
            self.score = self.decisions = -1

    def back_from(self, cell: int) -> Way:
        cells = [cell]
        while self.before[cells[-1]] >= 0:
            cells.append(self.before[cells[-1]])
        return cells
