"""The random steps that several algorithms take."""

from mazesmith.core.arrays import Flags
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import helper
from mazesmith.core.randomness import Rng, below

NOWHERE = -1


@helper
def random_slot(graph: Graph, cell: int, visited: Flags, wanted: bool, rng: Rng) -> int:
    """A slot of the cell whose neighbour's `visited` is as wanted, or NOWHERE."""
    count = 0
    for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
        count += visited[graph.neighbours[slot]] == wanted
    if count:
        skip = below(count, rng)
        for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
            skip -= visited[graph.neighbours[slot]] == wanted
            if skip < 0:
                return slot
    return NOWHERE


@helper
def any_slot(graph: Graph, cell: int, rng: Rng) -> int:
    """One step of a random walk."""
    return int(graph.offsets[cell] + below(graph.offsets[cell + 1] - graph.offsets[cell], rng))
