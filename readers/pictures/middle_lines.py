"""The lines down the middles of a floor's passages, as a graph that any solver can search."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from skimage.measure import approximate_polygon
from skimage.morphology import skeletonize

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import pieces
from mazesmith.core.pictures.filters import points_of, sampled
from mazesmith.readers.pictures.bridges import crossings
from mazesmith.readers.pictures.floor import Floor

_TIGHT = 0.2  # of a passage's width, to either side: a narrower gap may be a break in a wall


def neighbouring(lines: Flags) -> tuple[Ints, Ints]:
    """The points of lines one pixel wide, and the pairs of them that touch."""
    points, width = points_of(lines), lines.shape[1] + 2
    keys, pairs = (points[:, 1] + 1) * width + points[:, 0] + 1, []

    def found(step: int) -> tuple[Ints, Flags]:
        at = np.searchsorted(keys, keys + step).clip(max=len(keys) - 1)
        return at, keys[at] == keys + step

    for step in (1, width, width - 1, width + 1):
        at, is_there = found(step)
        if step not in (1, width):  # a corner that is turned in two steps needs no third
            is_there &= ~found(width)[1] & ~found(step - width)[1]
        pairs.append(np.column_stack((np.flatnonzero(is_there), at[is_there])))
    return points, np.vstack(pairs)


@dataclass(frozen=True, eq=False)
class MiddleLines:
    floor: Floor
    points: Ints
    edges: Ints
    bridges: int  # the last of the edges, each of which passes under one

    @classmethod
    def of(cls, floor: Floor) -> "MiddleLines":
        points, edges = neighbouring(skeletonize(floor.rooms.area))
        tunnels = crossings(floor, points, edges)
        return cls(floor, points, np.vstack((edges, tunnels)), len(tunnels))

    @cached_property
    def halls(self) -> Ints:
        return sampled(self.floor.rooms.labels, self.points)

    @property
    def tunnels(self) -> Ints:
        return self.edges[len(self.edges) - self.bridges :]

    @cached_property
    def groups(self) -> Ints:
        """For each room, a number that it shares with those to which bridges join it."""
        return pieces(self.floor.rooms.count + 1, self.halls[self.tunnels])

    @cached_property
    def clearance(self) -> Floats:
        """In widths of a passage."""
        return np.asarray(sampled(self.floor.clearance, self.points) / self.floor.passage)

    @cached_property
    def costs(self) -> Floats:
        """A step's length, and much more where it is tight or lies on a faint line."""
        floor = self.floor
        faint = sampled(floor.darkness, self.points).clip(0.25) - 0.25
        tolls = 1 + 3e4 * (_TIGHT - self.clearance).clip(0) ** 2 + 30 * faint
        lengths = norms(np.subtract(*self.points[self.edges.T]).astype(np.float64))
        return np.asarray(lengths * tolls[self.edges].mean(axis=1), np.float64)

    def reached(self, node: int) -> tuple[Floats, Ints]:
        """The cost of the way to each point, and the point before it."""
        matrix = csr_array((self.costs, self.edges.T), (len(self.points),) * 2)
        costs, before = dijkstra(matrix, False, node, return_predecessors=True)
        return costs, before

    def way(self, start: int, goal: int) -> Ints:
        """Empty if there is none."""
        costs, before = self.reached(goal)
        nodes = [start] if np.isfinite(costs[start]) else []
        while nodes and nodes[-1] != goal:
            nodes.append(before[nodes[-1]])
        return np.array(nodes, np.int32)

    def node_at(self, point: Floats) -> int:
        """The nearest point of the lines that can be seen from this point of the floor."""
        own = np.flatnonzero(self.halls == sampled(self.floor.rooms.labels, point))
        nearest = own[np.argsort(norms(self.points[own] - point), kind="stable")[:400]]
        seen = (it for it in nearest.tolist() if self.is_clear(np.array([point, self.points[it]])))
        return int(next(seen, nearest[0]))

    def is_clear(self, line: Floats) -> bool:
        steps = np.linspace(0, 1, int(2 * norms(np.diff(line, axis=0)).max(initial=0)) + 2)
        between = line[:-1, None] + steps[:, None] * np.diff(line, axis=0)[:, None]
        return not sampled(self.floor.walls, between).any()

    def smooth_line(self, start: Floats, nodes: Ints, goal: Floats) -> Floats:
        """From end to end. No point moves more than half way to a wall."""
        floor, line = self.floor, np.vstack((start, self.points[nodes], goal), dtype=np.float64)
        # The lines may overshoot an end, which would leave a hook.
        for _ in range(2):
            near = np.flatnonzero(norms(line - line[0]) < 0.6 * floor.passage)
            last = near[(near == np.arange(len(near))) & (near < len(line) - 1)].max(initial=1)
            is_cut = last > 1 and self.is_clear(line[[0, last]])
            line = np.delete(line, np.s_[1 : last if is_cut else 1], axis=0)[::-1]
        along = np.append(0, np.cumsum(norms(np.diff(line, axis=0))))
        steps = np.linspace(0, along[-1], round(along[-1]) + 2)
        line = np.column_stack([np.interp(steps, along, it) for it in line.T])
        moves = ndimage.gaussian_filter1d(line, 0.3 * floor.passage, 0, mode="nearest") - line
        room = (0.5 * (sampled(floor.clearance, line) - 1)).clip(0)
        moves *= np.minimum(1, room / norms(moves).clip(1e-9))[:, None]
        moves[[0, -1]] = 0
        return np.asarray(approximate_polygon(line + moves, 0.3))
