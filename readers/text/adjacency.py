"""Adjacency lists: each node with a list of its neighbours, or with their weights."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from mazesmith.core.arrays import offsets_of
from mazesmith.core.errors import InputError
from mazesmith.core.graph import Graph
from mazesmith.core.network import Network
from mazesmith.core.options.kinds import parse_number

_HEAVIEST = 1e300  # so that a sum of weights stays finite


def network_of(adjacency: Mapping[Any, Any], name: str) -> Network:
    """Build a network whose edges lead from each node to the neighbours that it lists."""
    if not adjacency:
        raise InputError(f"{name} has no nodes.")
    numbers = {node: number for number, node in enumerate(adjacency)}
    edges = []
    weights = []
    for node, listed in adjacency.items():
        for neighbour, weight in _neighbours(node, listed, name):
            # JSON turns the key 1 into "1", but leaves the neighbour 1 as it is.
            if isinstance(node, str) and neighbour not in numbers:
                neighbour = str(neighbour)
            numbers.setdefault(neighbour, len(numbers))
            edges.append((numbers[node], numbers[neighbour]))
            weights.append(weight)
    has_weights = any(weight is not None for weight in weights)
    if has_weights and None in weights:
        raise InputError(f"Some edges of {name} have weights and some have none. Give all or none.")
    graph = _directed_graph(len(numbers), edges)
    return Network(graph, tuple(numbers), np.array(weights, np.float64) if has_weights else None)


def _directed_graph(nodes: int, edges: list[tuple[int, int]]) -> Graph:
    """Build a graph with one slot for each edge. The edges are in order of their first node."""
    pairs = np.array(edges, np.int32).reshape(-1, 2)
    offsets = offsets_of(np.bincount(pairs[:, 0], minlength=nodes)).astype(np.int32)
    return Graph(nodes, pairs, offsets, pairs[:, 1].copy(), np.arange(len(pairs), dtype=np.int32))


def _neighbours(node: Hashable, listed: object, name: str) -> Iterator[tuple[Any, float | None]]:
    """Yield each neighbour with its weight or None, from a list, a list of pairs, or a dict."""
    if listed is None:
        return
    if isinstance(listed, str | bytes) or not isinstance(listed, Iterable):
        raise InputError(
            f"In {name}, {node!r} needs a list of neighbours, or one of their weights."
        )
    if isinstance(listed, Mapping):
        for neighbour, value in listed.items():
            if _bare_weight(value) is None:
                yield neighbour, None
            else:
                yield neighbour, _parse_weight(value, node, neighbour, name)
        return
    if isinstance(listed, set | frozenset):
        listed = sorted(listed, key=repr)  # a set's own order changes from run to run
    for entry in listed:
        if _is_weighted_pair(entry, node):
            neighbour, value = entry
            weight = _parse_weight(value, node, neighbour, name)
        else:
            neighbour = entry
            weight = None
        try:
            hash(neighbour)
        except TypeError:
            raise InputError(f"In {name}, {neighbour!r} beside {node!r} is not a node.") from None
        yield neighbour, weight


def _is_weighted_pair(entry: object, node: Hashable) -> bool:
    """Tell whether an entry is (neighbour, weight). If nodes are tuples, its first item is one."""
    if not isinstance(entry, list | tuple) or len(entry) != 2:
        return False
    return isinstance(entry[0], tuple) == isinstance(node, tuple)


def _bare_weight(value: object) -> object:
    """Take a weight out of an edge's attributes, if it is written as networkx writes it."""
    return value.get("weight") if isinstance(value, Mapping) else value


def _parse_weight(value: object, node: Hashable, neighbour: object, name: str) -> float:
    value = _bare_weight(value)
    number = None if isinstance(value, str) else parse_number(value)
    if number is None or not 0 <= number < _HEAVIEST:
        raise InputError(
            f"In {name}, the weight from {node!r} to {neighbour!r} is {value!r}. "
            "Give a finite number, 0 or more."
        )
    return number
