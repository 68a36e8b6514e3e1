"""What a design works on: every possible passage, and which of them the algorithm carved."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.graph import Graph, graph_of
from mazesmith.core.maze import Maze, passages_of, tunnel_cells
from mazesmith.core.paths import costs_from

Way = list[int]  # cells, from the start to the goal
Passages = list[tuple[int, int]]  # pairs of cells


@dataclass(frozen=True, eq=False)
class Ground:
    """A carved maze, with a graph of every passage that a design could give it."""

    carved: Maze  # a perfect maze, whose texture the design follows
    graph: Graph  # one edge for each pair of cells that could be joined, sorted by `_pair_keys`
    sources: Ints  # (edges,): the layout's edge, or a tunnel, numbered on from the last edge
    is_carved: Flags  # (edges,)

    @classmethod
    def of(cls, carved: Maze) -> "Ground":
        """List the possible passages of a maze: the edges of its layout, and its tunnels."""
        layout_graph = carved.layout.graph
        edges = np.arange(len(layout_graph.edges))
        tunnel_numbers = len(edges) + np.arange(len(carved.tunnels))
        unused_edges = np.setdiff1d(edges, np.append(carved.opened, carved.tunnels))
        # Two cells may be joined in several ways, of which the first is kept. So the carved lead.
        sources = np.concatenate((carved.opened, tunnel_numbers, unused_edges))
        pairs = passages_of(layout_graph, edges, carved.tunnels)[sources]
        _, kept = np.unique(_pair_keys(pairs, carved.cells), return_index=True)
        graph = graph_of(carved.cells, pairs[kept])
        return cls(carved, graph, sources[kept], is_carved=kept < len(carved.passages))

    @property
    def cells(self) -> int:
        return self.graph.cells

    @cached_property
    def is_link(self) -> Flags:
        """Whether each edge is a stair or a tunnel."""
        is_tunnel = self.sources >= len(self.carved.layout.graph.edges)
        return np.asarray(is_tunnel | self.is_stair)

    @cached_property
    def is_stair(self) -> Flags:
        levels = self.carved.layout.levels[self.graph.edges]
        return np.asarray(levels[:, 0] != levels[:, 1])

    def edges_between(self, pairs: Ints) -> Ints:
        """Return the edge that joins each of (n, 2) pairs of cells."""
        all_keys = _pair_keys(self.graph.edges, self.cells)
        return np.searchsorted(all_keys, _pair_keys(pairs, self.cells))

    @cached_property
    def exits(self) -> list[list[tuple[int, bool]]]:
        """The neighbours of each cell, each with whether the algorithm carved a passage to it."""
        is_carved = self.is_carved[self.graph.edge_ids]
        slots = list(zip(self.graph.neighbours.tolist(), is_carved.tolist(), strict=True))
        return [slots[first:beyond] for first, beyond in pairwise(self.graph.offsets.tolist())]

    def moves_from(self, cells: Ints | list[int], limit: float = np.inf) -> Floats:
        """Count the moves to each cell from the nearest of these. Beyond `limit` it is infinity."""
        unit_costs = np.ones(len(self.graph.neighbours))
        moves, _ = costs_from(self.graph, unit_costs, np.asarray(cells), limit)
        return moves

    def nearness(self, cells: Ints | list[int], radius: float) -> Floats:
        """Return a value for every cell: 1 at these cells, falling to 0 at `radius` moves away."""
        if not len(cells):
            return np.zeros(self.cells)
        moves = self.moves_from(cells, limit=radius)
        return np.asarray(1 - np.minimum(moves, radius) / radius)

    def mask(self, cells: Ints | list[int]) -> Flags:
        """Return a flag for every cell, which is set for these."""
        mask = np.zeros(self.cells, np.bool_)
        mask[cells] = True
        return mask

    def edges_and_tunnels(self, passages: Passages, ends: list[int]) -> tuple[Ints, Ints]:
        """Convert passages to what a Maze holds: the layout's opened edges, and the tunnels."""
        layout_graph = self.carved.layout.graph
        edge_count = len(layout_graph.edges)
        sources = self.sources[self.edges_between(np.array(passages, np.int64).reshape(-1, 2))]
        is_tunnel = sources >= edge_count
        opened = sources[~is_tunnel]
        tunnels = self.carved.tunnels[sources[is_tunnel] - edge_count]
        return _remove_dead_end_bridges(layout_graph, opened, tunnels, ends)


def edges_within(edges: Ints, is_inside: Flags) -> Ints:
    """Return those of the (n, 2) edges that have both their cells inside a region."""
    return np.asarray(edges[is_inside[edges].all(axis=1)])


def _pair_keys(pairs: Ints, cells: int) -> Ints:
    """Return one number for each of (n, 2) pairs of cells, the same whichever cell is first."""
    return np.asarray(np.sort(pairs).astype(np.int64) @ (cells, 1))


def _remove_dead_end_bridges(
    graph: Graph, opened: Ints, tunnels: Ints, ends: list[int]
) -> tuple[Ints, Ints]:
    """Turn each tunnel under a dead end into a plain corridor through that cell.

    A bridge must lead somewhere, unless it is one of the maze's `ends`. The dead end loses its own
    passage, so the maze stays perfect. That can leave another bridge a dead end, hence the loop.
    """
    while len(tunnels):
        bridges = tunnel_cells(graph, tunnels)[:, 1]
        degrees = np.bincount(graph.edges[opened].ravel(), minlength=graph.cells)
        dead_ends = np.flatnonzero((degrees[bridges] == 1) & ~np.isin(bridges, ends))
        if not len(dead_ends):
            break
        stays_open = ~np.isin(graph.edges[opened], bridges[dead_ends]).any(axis=1)
        opened = np.append(opened[stays_open], tunnels[dead_ends])
        tunnels = np.delete(tunnels, dead_ends, axis=0)
    return opened, tunnels
