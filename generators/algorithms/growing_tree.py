"""Growing tree: keep a list of active cells, and grow from its newest, its oldest or any.

Always the newest is the backtracker; always a random one is much like Prim.
"""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import helper, kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.steps import NOWHERE, random_slot

_DONE = -1


@kernel
def growing_tree(graph: Graph, rng: Rng, weights: Ints, mix: tuple[float, float, float]) -> Ints:
    newest_share, oldest_share, _ = mix
    opened = np.empty(graph.cells - 1, np.int32)
    visited = np.zeros(graph.cells, np.bool_)
    # The list is active[oldest : newest + 1]. Cells that are done leave gaps for a while.
    active = np.empty(graph.cells, np.int32)
    active[0] = below(graph.cells, rng)
    visited[active[0]] = True
    oldest = newest = gaps = count = 0
    while count < len(opened):
        draw = rng.random()
        place = newest if draw < newest_share else oldest
        if draw >= newest_share + oldest_share:
            place = oldest + below(newest + 1 - oldest, rng)
            while active[place] == _DONE:
                place = oldest + below(newest + 1 - oldest, rng)
        slot = random_slot(graph, weights, active[place], visited, False, rng)
        if slot != NOWHERE:
            opened[count] = graph.edge_ids[slot]
            count += 1
            newest += 1
            active[newest] = graph.neighbours[slot]
            visited[active[newest]] = True
            continue
        active[place] = _DONE
        gaps += 1
        if 2 * gaps > newest - oldest:
            newest, gaps = _close_gaps(active, oldest, newest), 0
        while active[newest] == _DONE:
            newest, gaps = newest - 1, gaps - 1
        while active[oldest] == _DONE:
            oldest, gaps = oldest + 1, gaps - 1
    return opened


@helper
def _close_gaps(active: Ints, oldest: int, newest: int) -> int:
    end = oldest
    for place in range(oldest, newest + 1):
        if active[place] != _DONE:
            active[end] = active[place]
            end += 1
    return end - 1
