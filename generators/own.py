"""Running a generator that a user wrote, and checking what it returns."""

from collections.abc import Callable, Iterable

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.graph import Graph, pieces
from mazesmith.core.options.kinds import parse_pair
from mazesmith.core.own_code import extras
from mazesmith.core.randomness import Rng

OwnGenerator = Callable[..., Iterable[tuple[int, int]]]  # graph, rng, and perhaps centres


def carve_with(generator: OwnGenerator, graph: Graph, rng: Rng, centres: Floats) -> Ints:
    """Run a user's generator, and return the edges of its passages. They must join every cell."""
    edge_between = {frozenset(pair): edge for edge, pair in enumerate(graph.edges.tolist())}
    passages = generator(graph, rng, **extras(generator, centres=centres))
    if not isinstance(passages, Iterable):
        raise OptionError("Your generator must return or yield pairs of neighbouring cells.")
    opened: dict[int, None] = {}  # a set that keeps its order
    for passage in passages:
        pair = parse_pair(passage, ",") or ()
        edge = edge_between.get(frozenset(pair))
        if edge is None:
            raise OptionError(f"Your generator gave {passage!r}, not a pair of neighbouring cells.")
        if edge in opened:
            raise OptionError(f"Your generator gave the passage {passage!r} twice.")
        opened[edge] = None
    edges = np.array(list(opened), np.int32)
    count = int(pieces(graph.cells, graph.edges[edges]).max()) + 1
    if count > 1:
        raise OptionError(f"Your generator left the maze in {count} pieces. Join every cell.")
    return edges
