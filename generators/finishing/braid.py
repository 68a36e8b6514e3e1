"""Braiding: opening dead ends, which makes loops."""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import helper, kernel
from mazesmith.core.randomness import Rng, below, shuffled
from mazesmith.generators.steps import NOWHERE


@kernel
def braid(graph: Graph, degrees: Ints, closed: Flags, wanted: int, rng: Rng) -> tuple[Ints, int]:
    """Choose `closed` edges to open, so as to remove `wanted` dead ends.

    Return the edges, and how many of the wanted dead ends were not removed. `degrees` is the number
    of passages at each cell.
    """
    degrees = degrees.copy()
    opened = np.empty(wanted, np.int32)
    count = 0
    for cell in shuffled(graph.cells, rng):
        if wanted == 0 or degrees[cell] != 1:
            continue
        slot, removed = _choose_wall(graph, degrees, closed, cell, wanted, rng)
        if slot != NOWHERE:
            degrees[cell] += 1
            degrees[graph.neighbours[slot]] += 1
            opened[count] = graph.edge_ids[slot]
            count += 1
            wanted -= removed
    return opened[:count], wanted


@helper
def _choose_wall(
    graph: Graph, degrees: Ints, closed: Flags, cell: int, wanted: int, rng: Rng
) -> tuple[int, int]:
    """Choose a slot to open from a dead end, or NOWHERE. Also return the dead ends it removes.

    Joining two dead ends removes both with one loop, so that is preferred if two are wanted.
    """
    chosen = NOWHERE
    most_removed = 0
    ties = 0
    for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
        removed = 2 if degrees[graph.neighbours[slot]] == 1 else 1
        if not closed[graph.edge_ids[slot]] or not most_removed <= removed <= wanted:
            continue
        if removed > most_removed:
            most_removed = removed
            ties = 0
        ties += 1
        if below(ties, rng) == 0:  # reservoir sampling among the best
            chosen = slot
    return chosen, most_removed
