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
    edge_between = {frozenset(pair): edge for edge, pair in enumerate(graph.edges.tolist())}
    passages = generator(graph, rng, **extras(generator, centres=centres))
    if not isinstance(passages, Iterable):
        raise OptionError("Your generator must return or yield pairs of neighbouring cells.")
    opened: dict[int, None] = {}
    for passage in passages:
        edge = edge_between.get(frozenset(parse_pair(passage, ",") or ()))
        if edge is None:
            raise OptionError(f"Your generator gave {passage!r}, not a pair of neighbouring cells.")
        if edge in opened:
            raise OptionError(f"Your generator gave the passage {passage!r} twice.")
        opened[edge] = None
    edges = np.array(list(opened), np.int32)
    if apart := int(pieces(graph.cells, graph.edges[edges]).max()):
        raise OptionError(f"Your generator left the maze in {apart + 1} pieces. Join every cell.")
    return edges
