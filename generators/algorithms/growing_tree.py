"""Growing tree: keep a list of active cells, and grow the maze from one of them at a time.

1. Put a random cell in the list.
2. Choose a cell from the list: the newest, the oldest or a random one, as often as `mix` says.
3. If it has unvisited neighbours, open the wall to a random one and add that to the list.
4. If not, remove the cell from the list. Repeat from 2 until every cell is visited.

Always choosing the newest is the backtracker; always a random one is much like Prim.
"""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import helper, kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.steps import NOWHERE, unvisited_neighbour

Mix = tuple[float, float, float]  # how often to choose the newest, the oldest and a random cell

_GAP = -1  # in the list, in place of a cell that was removed


@kernel
def growing_tree(graph: Graph, rng: Rng, weights: Ints, mix: Mix) -> Ints:
    """Carve by growing from a list of active cells. Return the opened edges."""
    opened = np.empty(graph.cells - 1, np.int32)
    visited = np.zeros(graph.cells, np.bool_)
    active = np.empty(graph.cells, np.int32)  # the list is active[oldest : newest + 1]
    active[0] = below(graph.cells, rng)  # 1. Start.
    visited[active[0]] = True
    oldest = newest = 0
    gaps = 0
    count = 0
    while count < len(opened):
        place = _choose_place(active, oldest, newest, mix, rng)  # 2. Choose a cell.
        neighbour, edge = unvisited_neighbour(graph, weights, active[place], visited, rng)
        if neighbour != NOWHERE:  # 3. Grow from it.
            opened[count] = edge
            count += 1
            visited[neighbour] = True
            newest += 1
            active[newest] = neighbour
        else:  # 4. Remove it.
            oldest, newest, gaps = _remove(active, place, oldest, newest, gaps)
    return opened


@helper
def _choose_place(active: Ints, oldest: int, newest: int, mix: Mix, rng: Rng) -> int:
    """Choose the place in the list of its newest cell, its oldest or a random one."""
    newest_share, oldest_share, _ = mix
    draw = rng.random()
    if draw < newest_share:
        return newest
    if draw < newest_share + oldest_share:
        return oldest
    while True:
        place = oldest + below(newest + 1 - oldest, rng)
        if active[place] != _GAP:
            return place


@helper
def _remove(active: Ints, place: int, oldest: int, newest: int, gaps: int) -> tuple[int, int, int]:
    """Remove a cell from the list. Return the new `oldest`, `newest` and `gaps`.

    Shifting the rest each time would be slow, so it leaves a gap until half of the list is gaps.
    """
    active[place] = _GAP
    gaps += 1
    if 2 * gaps > newest - oldest:
        newest = _close_gaps(active, oldest, newest)
        gaps = 0
    while active[newest] == _GAP:
        newest -= 1
        gaps -= 1
    while active[oldest] == _GAP:
        oldest += 1
        gaps -= 1
    return oldest, newest, gaps


@helper
def _close_gaps(active: Ints, oldest: int, newest: int) -> int:
    """Shift the list's cells together, in order. Return the new `newest`."""
    end = oldest
    for place in range(oldest, newest + 1):
        if active[place] != _GAP:
            active[end] = active[place]
            end += 1
    return end - 1
