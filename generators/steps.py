"""The steps that several algorithms share: choosing a neighbour or an edge, and opening it.

`weights` is the bias: a whole number for each edge, from 1 to HEAVIEST, and heavier edges are
chosen more often. It is empty when there is no bias.
"""

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import Graph, unite
from mazesmith.core.kernel import helper
from mazesmith.core.randomness import Rng, below

NOWHERE = -1  # in place of a cell or an edge
# The odds of an edge that follows the bias, to one across it. More gives a plainer grain.
HEAVIEST = 5

Step = tuple[int, int]  # a neighbour, and the edge that leads to it


@helper
def unvisited_neighbour(graph: Graph, weights: Ints, cell: int, visited: Flags, rng: Rng) -> Step:
    """Choose a random unvisited neighbour and the edge to it, both NOWHERE if there is none."""
    return _draw_step(graph, weights, cell, visited, rng, mark=False)


@helper
def visited_neighbour(graph: Graph, weights: Ints, cell: int, visited: Flags, rng: Rng) -> Step:
    """Choose a random visited neighbour and the edge to it, both NOWHERE if there is none."""
    return _draw_step(graph, weights, cell, visited, rng, mark=True)


@helper
def _draw_step(graph: Graph, weights: Ints, cell: int, marks: Flags, rng: Rng, mark: bool) -> Step:
    """Draw one of the neighbours that have this mark, in proportion to their edges' weights."""
    neighbours, edges = graph.neighbours, graph.edge_ids
    slots = range(graph.offsets[cell], graph.offsets[cell + 1])
    biased = len(weights) > 0
    total = 0
    for slot in slots:
        if bool(marks[neighbours[slot]]) == mark:
            total += int(weights[edges[slot]]) if biased else 1
    if total:
        skip = below(total, rng)  # roulette-wheel selection
        for slot in slots:
            if bool(marks[neighbours[slot]]) == mark:
                skip -= int(weights[edges[slot]]) if biased else 1
            if skip < 0:
                return neighbours[slot], edges[slot]
    return NOWHERE, NOWHERE


@helper
def random_exit(graph: Graph, weights: Ints, cell: int, rng: Rng) -> int:
    """Choose a random way out of the cell, as a slot: an index into `neighbours` and `edge_ids`."""
    while True:
        slot = graph.offsets[cell] + below(graph.offsets[cell + 1] - graph.offsets[cell], rng)
        if bias_accepts(weights, graph.edge_ids[slot], rng):
            return int(slot)


@helper
def bias_accepts(weights: Ints, edge: int, rng: Rng) -> bool:
    """Accept an edge with a chance in proportion to its weight, or always if there is no bias."""
    return len(weights) == 0 or bool(below(HEAVIEST, rng) < weights[edge])


@helper
def wins_toss(weights: Ints, edge: int, other: int, rng: Rng) -> bool:
    """Toss a coin between two edges, and say whether the first wins. A bias loads the coin."""
    if len(weights) == 0:
        return below(2, rng) == 0
    weight, rival = int(weights[edge]), int(weights[other])
    return below(weight + rival, rng) < weight


@helper
def join(graph: Graph, leaders: Ints, opened: Ints, count: int, edge: int) -> int:
    """Open the edge unless it would close a loop. Return the new count of open edges.

    `opened[:count]` holds those, and `leaders` is the union-find forest of the cells they join.
    """
    if not unite(leaders, graph.edges[edge, 0], graph.edges[edge, 1]):
        return count
    opened[count] = edge
    return count + 1
