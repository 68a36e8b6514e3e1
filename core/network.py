"""A graph with named nodes, such as an adjacency list gives. It can be solved, but not drawn."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from mazesmith.core.arrays import Floats
from mazesmith.core.graph import Graph


@dataclass(frozen=True, eq=False)
class Network:
    """Edges lead one way, and each has one slot, in the order in which they were listed."""

    graph: Graph
    labels: tuple[Hashable, ...]
    weights: Floats | None

    @property
    def one_way_edges(self) -> int:
        pairs = {(a, b) for a, b in self.graph.edges.tolist()}
        return sum((b, a) not in pairs for a, b in pairs)


@dataclass(frozen=True)
class GraphSolution:
    """Like a maze's Solution, with the graph's own nodes in place of cell numbers."""

    path: list[Any]
    visited: list[Any]
    length: float | None = None  # the sum of the weights on the path, if there are any

    @property
    def moves(self) -> int | None:
        return len(self.path) - 1 if self.path else None
