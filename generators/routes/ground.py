"""What a designer works on: every passage that could be, and those that the algorithm chose."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.graph import Graph, graph_of
from mazesmith.core.maze import Maze, passages_of, tunnel_cells
from mazesmith.core.paths import costs_from

Way = list[int]  # cells, from the start to the goal
Passages = list[tuple[int, int]]


@dataclass(frozen=True, eq=False)
class Ground:
    """The edges of `graph` are links: one for each pair of cells that a passage could join."""

    carved: Maze  # a perfect maze, whose texture the design follows
    graph: Graph
    sources: Ints  # of each link: an edge of the layout, or after those a tunnel
    is_carved: Flags  # for each link

    @classmethod
    def of(cls, carved: Maze) -> "Ground":
        whole, tunnels = carved.layout.graph, carved.tunnels
        others = np.setdiff1d(np.arange(len(whole.edges)), np.append(carved.opened, tunnels))
        sources = np.concatenate(
            (carved.opened, len(whole.edges) + np.arange(len(tunnels)), others)
        )
        pairs = passages_of(whole, np.arange(len(whole.edges)), tunnels)[sources]
        _, first = np.unique(np.sort(pairs).astype(np.int64) @ (whole.cells, 1), return_index=True)
        graph = graph_of(whole.cells, pairs[first])
        return cls(carved, graph, sources[first], first < len(carved.passages))

    @property
    def cells(self) -> int:
        return self.graph.cells

    @cached_property
    def around(self) -> list[list[tuple[int, bool]]]:
        """For each cell, its neighbours, each with whether the algorithm joined the two."""
        is_carved = self.is_carved[self.graph.edge_ids]
        slots = list(zip(self.graph.neighbours.tolist(), is_carved.tolist(), strict=True))
        return [slots[first:beyond] for first, beyond in pairwise(self.graph.offsets.tolist())]

    def nearness(self, cells: Ints | Way, within: float) -> Floats:
        """1 at these cells, falling to 0 so many moves away."""
        if not len(cells):
            return np.zeros(self.cells)
        steps = np.ones(len(self.graph.neighbours))
        moves = costs_from(self.graph, steps, np.asarray(cells), within)[0]
        return np.asarray(1 - np.minimum(moves, within) / within)

    def flags(self, cells: Ints | Way) -> Flags:
        flags = np.zeros(self.cells, np.bool_)
        flags[cells] = True
        return flags

    def passages(self, pairs: Passages, kept: Way) -> tuple[Ints, Ints]:
        """The opened edges and the tunnels that join these pairs of cells.

        A bridge can't be a dead end. Unless that cell is one of `kept`, the tunnel comes up to
        cross it on the level instead.
        """
        whole, tunnels = self.carved.layout.graph, self.carved.tunnels
        keys = np.sort(self.graph.edges).astype(np.int64) @ (self.cells, 1)
        wanted = np.sort(np.array(pairs, np.int64).reshape(-1, 2)) @ (self.cells, 1)
        sources = self.sources[np.searchsorted(keys, wanted)]
        opened = sources[sources < len(whole.edges)]
        tunnels = tunnels[sources[sources >= len(whole.edges)] - len(whole.edges)]
        while len(tunnels):
            bridges = tunnel_cells(whole, tunnels)[:, 1]
            openings = np.bincount(whole.edges[opened].ravel(), minlength=self.cells)
            broken = np.flatnonzero((openings[bridges] == 1) & ~np.isin(bridges, kept))
            if not len(broken):
                break
            stays = ~np.isin(whole.edges[opened], bridges[broken]).any(axis=1)
            opened = np.append(opened[stays], tunnels[broken])
            tunnels = np.delete(tunnels, broken, axis=0)
        return opened, tunnels
