"""Adjacency lists: each node with a list of its neighbours, or with their weights."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from mazesmith.core.arrays import offsets_of
from mazesmith.core.errors import InputError
from mazesmith.core.graph import Graph
from mazesmith.core.network import Network
from mazesmith.core.options.kinds import parse_number


def network_of(adjacency: Mapping[Any, Any], name: str) -> Network:
    if not adjacency:
        raise InputError(f"{name} has no nodes.")
    number = {node: index for index, node in enumerate(adjacency)}
    edges, weights = [], []
    for node, listed in adjacency.items():
        for neighbour, weight in _neighbours(node, listed, number, name):
            edges.append((number[node], number.setdefault(neighbour, len(number))))
            weights.append(weight)
    if None in weights and any(weight is not None for weight in weights):
        raise InputError(f"Some edges of {name} have weights and some have none. Give all or none.")
    pairs = np.array(edges, np.int32).reshape(-1, 2)
    offsets = offsets_of(np.bincount(pairs[:, 0], minlength=len(number))).astype(np.int32)
    graph = Graph(
        len(number), pairs, offsets, pairs[:, 1].copy(), np.arange(len(pairs), dtype=np.int32)
    )
    has_weights = bool(weights) and None not in weights
    return Network(graph, tuple(number), np.array(weights, np.float64) if has_weights else None)


def _neighbours(
    node: Hashable, listed: object, known: Mapping[Any, int], name: str
) -> Iterable[tuple[Hashable, float | None]]:
    if listed is None:
        return
    if isinstance(listed, str | bytes) or not isinstance(listed, Iterable):
        raise InputError(
            f"In {name}, {node!r} needs a list of neighbours, or one of their weights."
        )
    if isinstance(listed, set | frozenset):
        listed = sorted(listed, key=repr)  # a set's own order changes from run to run
    for entry in listed.items() if isinstance(listed, Mapping) else listed:
        weight = None
        if isinstance(listed, Mapping) or _is_weighted_pair(entry, node):
            entry, weight = entry
            if isinstance(weight, Mapping):  # as networkx has them
                weight = weight.get("weight")
            if weight is not None or not isinstance(listed, Mapping):
                weight = _weight(weight, f"In {name}, the weight from {node!r} to {entry!r}")
        try:
            hash(entry)
        except TypeError:
            raise InputError(f"In {name}, {entry!r} beside {node!r} is not a node.") from None
        # JSON turns the key 1 into "1", but leaves the neighbour 1 as it is.
        yield (str(entry) if entry not in known and isinstance(node, str) else entry), weight


def _is_weighted_pair(entry: object, node: Hashable) -> bool:
    """Whether an entry is (neighbour, weight). If nodes are tuples, its first item must be one."""
    if not isinstance(entry, list | tuple) or len(entry) != 2:
        return False
    return isinstance(entry[0], tuple) == isinstance(node, tuple)


def _weight(value: object, which: str) -> float:
    number = None if isinstance(value, str) else parse_number(value)
    if number is None or not 0 <= number < 1e300:
        raise InputError(f"{which} is {value!r}. Give a finite number, 0 or more.")
    return number
