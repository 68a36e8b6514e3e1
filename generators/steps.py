"""The steps that several algorithms share.

`weights` holds a whole number for each edge, from 1 to HEAVIEST: heavier edges are chosen more
often. It is empty when there is no bias.
"""

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import Graph, unite
from mazesmith.core.kernel import helper
from mazesmith.core.randomness import Rng, below

NOWHERE = -1
HEAVIEST = 5


@helper
def weight_of(weights: Ints, edge: int) -> int:
    return int(weights[edge]) if len(weights) else 1


@helper
def random_slot(
    graph: Graph, weights: Ints, cell: int, visited: Flags, wanted: bool, rng: Rng
) -> int:
    """A slot of the cell whose neighbour's `visited` is as wanted, or NOWHERE."""
    slots, total = range(graph.offsets[cell], graph.offsets[cell + 1]), 0
    for slot in slots:
        fits = bool(visited[graph.neighbours[slot]]) == wanted
        total += _weight_at(graph, weights, slot) if fits else 0
    if total:
        skip = below(total, rng)
        for slot in slots:
            fits = bool(visited[graph.neighbours[slot]]) == wanted
            skip -= _weight_at(graph, weights, slot) if fits else 0
            if skip < 0:
                return slot
    return NOWHERE


@helper
def _weight_at(graph: Graph, weights: Ints, slot: int) -> int:
    return int(weights[graph.edge_ids[slot]]) if len(weights) else 1


@helper
def any_slot(graph: Graph, weights: Ints, cell: int, rng: Rng) -> int:
    """One step of a random walk."""
    while True:
        slot = graph.offsets[cell] + below(graph.offsets[cell + 1] - graph.offsets[cell], rng)
        if passes(weights, graph.edge_ids[slot], rng):
            return int(slot)


@helper
def passes(weights: Ints, edge: int, rng: Rng) -> bool:
    """Whether an edge that was drawn evenly survives the bias."""
    return len(weights) == 0 or bool(below(HEAVIEST, rng) < weights[edge])


@helper
def wins_toss(weights: Ints, edge: int, other: int, rng: Rng) -> bool:
    """A toss between two edges."""
    weight = weight_of(weights, edge)
    return below(weight + weight_of(weights, other), rng) < weight


@helper
def join(graph: Graph, leaders: Ints, opened: Ints, count: int, edge: int) -> int:
    """Open the edge unless it would close a loop. Returns how many are open now."""
    if not unite(leaders, graph.edges[edge, 0], graph.edges[edge, 1]):
        return count
    opened[count] = edge
    return count + 1
