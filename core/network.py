"""A graph with named nodes, such as an edge list gives. It has no walls."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.graph import Graph
from mazesmith.core.messages import Named

if TYPE_CHECKING:
    from networkx import Graph as NetworkxGraph


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """A graph that was read. Each edge leads one way, and they keep their listed order."""

    graph: Graph
    nodes: tuple[Any, ...]
    weights: Floats | None
    start: int = 0
    goals: tuple[int, ...] = ()
    points: Floats | None = None  # where to draw the nodes, if the graph says
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Network of {len(self.nodes)} nodes>"

    @property
    def one_way_edges(self) -> int:
        pairs = {(a, b) for a, b in self.graph.edges.tolist()}
        return sum((b, a) not in pairs for a, b in pairs)

    def neighbours(self, node: Hashable) -> list[Any]:
        """List the nodes that are one move from this one."""
        return self.names(self.graph.neighbours_of(self.number_of(node, "node")))

    def to_networkx(self) -> "NetworkxGraph":
        """Return it as a networkx graph, directed if any edge differs from the way back."""
        import networkx

        edges = self.graph.edges.tolist()
        weights = [None] * len(edges) if self.weights is None else self.weights.tolist()
        arcs = [
            (self.nodes[first], self.nodes[second], weight)
            for (first, second), weight in zip(edges, weights, strict=True)
        ]
        is_symmetric = set(arcs) == {(second, first, weight) for first, second, weight in arcs}
        graph = networkx.Graph() if is_symmetric else networkx.DiGraph()
        graph.add_nodes_from(self.nodes)
        for first, second, weight in arcs:
            attributes = {} if weight is None else {"weight": weight}
            graph.add_edge(first, second, **attributes)
        return graph

    def names(self, cells: Ints | list[int]) -> list[Any]:
        """Return the nodes that have these numbers."""
        return [self.nodes[cell] for cell in cells]

    def with_ends(self, start: Hashable, goal: Hashable) -> "Network":
        """Move the start and the goal to these nodes. None leaves an end where it is."""
        return replace(
            self,
            start=self.start if start is None else self.number_of(start, "start"),
            goals=self.goals if goal is None else (self.number_of(goal, "goal"),),
        )

    def number_of(self, wanted: Hashable, option: str) -> int:
        """Find a node by itself, or by its name as typed on a command line."""
        if wanted in self.nodes:
            return self.nodes.index(wanted)
        names = [str(node) for node in self.nodes]
        for index, name in enumerate(names):
            if _bare(name) == _bare(str(wanted)):
                return index
        alike = [name for name in names if name.lower() == str(wanted).lower()]
        close = f"Did you mean {alike[0]}?" if alike else suggest(str(wanted), names)
        raise OptionError.about(
            "{}: the graph has no such node.{}", Named(option, str(wanted)), f" {close}".rstrip()
        )


def _bare(name: str) -> str:
    """Drop brackets and spaces, so that 1,2 names the node (1, 2)."""
    return "".join(name.strip("()").split())


@dataclass(frozen=True)
class GraphSolution:
    """Like a maze's Solution, with the graph's own nodes in place of cell numbers."""

    path: list[Any]
    visited: list[Any]
    length: float | None = None  # the sum of the weights on the path, if there are any
    paths: list[list[Any]] | None = None  # every route, if they were asked for

    @property
    def moves(self) -> int | None:
        return len(self.path) - 1 if self.path else None
