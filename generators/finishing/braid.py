"""Braiding: opening dead ends, which makes loops."""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng, below, shuffled
from mazesmith.generators.steps import NOWHERE


@kernel
def braid(graph: Graph, degrees: Ints, closed: Flags, wanted: int, rng: Rng) -> tuple[Ints, int]:
    """Choose `closed` edges to open, so as to remove `wanted` dead ends.

    Returns the edges, and how many of the wanted dead ends were not removed. Joining two dead ends
    removes both with one loop, so that is preferred.
    """
    degrees = degrees.copy()
    opened = np.empty(wanted, np.int32)
    count = 0
    for cell in shuffled(graph.cells, rng):
        if wanted == 0 or degrees[cell] != 1:
            continue
        chosen, best, ties = NOWHERE, -1, 0
        for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
            removes = 1 + int(degrees[graph.neighbours[slot]] == 1)
            if closed[graph.edge_ids[slot]] and best <= removes <= wanted:
                ties = ties + 1 if removes == best else 1
                best = removes
                if below(ties, rng) == 0:
                    chosen = slot
        if chosen != NOWHERE:
            degrees[cell] += 1
            degrees[graph.neighbours[chosen]] += 1
            opened[count] = graph.edge_ids[chosen]
            count += 1
            wanted -= best
    return opened[:count], wanted
