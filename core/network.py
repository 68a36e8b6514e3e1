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
        """The nodes that are one move from this one."""
        return self.names(self.graph.neighbours_of(self.number_of(node, "node")))

    def to_networkx(self) -> "NetworkxGraph":
        """With any `weight` on its edges; directed if one of them differs from the way back."""
        import networkx

        weights = [None] * len(self.graph.edges) if self.weights is None else self.weights.tolist()
        arcs = [(*self.names(it), weights[at]) for at, it in enumerate(self.graph.edges.tolist())]
        is_even = set(arcs) == {(b, a, weight) for a, b, weight in arcs}
        graph = networkx.Graph() if is_even else networkx.DiGraph()
        graph.add_nodes_from(self.nodes)
        graph.add_edges_from((a, b, {} if it is None else {"weight": it}) for a, b, it in arcs)
        return graph

    def names(self, cells: Ints | list[int]) -> list[Any]:
        return [self.nodes[it] for it in cells]

    def with_ends(self, start: Hashable, goal: Hashable) -> "Network":
        """None leaves an end where it is."""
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
            if "".join(name.strip("()").split()) == "".join(str(wanted).strip("()").split()):
                return index
        alike = [name for name in names if name.lower() == str(wanted).lower()]
        close = f"Did you mean {alike[0]}?" if alike else suggest(str(wanted), names)
        raise OptionError.about(
            "{}: the graph has no such node.{}", Named(option, str(wanted)), f" {close}".rstrip()
        )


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
