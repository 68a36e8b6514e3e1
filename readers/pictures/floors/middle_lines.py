"""Step 4: thinning the floor to the lines down the middles of its passages.

The floor's skeleton is a graph with a node for each pixel, which Dijkstra's algorithm searches.
"""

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
from mazesmith.core.pictures.filters import pixel_graph, sampled
from mazesmith.readers.pictures.floors.bridges import find_tunnels
from mazesmith.readers.pictures.floors.floor import Floor

# Costs. A pixel of open floor costs 1.
_TIGHT = 0.2  # passages of clearance: a tighter gap may be a break in a wall
_TIGHT_TOLL = 3e4  # to the squared shortfall: so high that a long detour is better than a squeeze
_FAINT = 0.25  # darkness: floor that is darker may be a wall that was missed
_FAINT_TOLL = 30  # to each unit of darkness beyond that

_MOST_SIGHTINGS = 400  # nodes that are tried for a clear line from a point, for speed

# Smoothing.
_HOOK = 0.6  # passages from an end, within which the way may be cut straight
_SMOOTHING = 0.3  # passages: a blur that takes out the steps of pixels, and keeps the bends
_TOLERANCE = 0.3  # pixels by which the simplified line may stray, too few to be seen


@dataclass(frozen=True, eq=False)
class MiddleLines:
    """The skeleton of every room, as a graph."""

    floor: Floor
    points: Ints  # (nodes, 2)
    edges: Ints  # (edges, 2), with the tunnels last
    bridges: int  # how many there are, each with a tunnel under it

    @classmethod
    def of(cls, floor: Floor) -> "MiddleLines":
        points, edges = pixel_graph(skeletonize(floor.rooms.area))
        tunnels = find_tunnels(floor, points)
        return cls(floor, points, np.vstack((edges, tunnels)), len(tunnels))

    @cached_property
    def rooms(self) -> Ints:
        """The room of each node."""
        return sampled(self.floor.rooms.labels, self.points)

    @property
    def tunnels(self) -> Ints:
        """The edges that pass under bridges: (bridges, 2)."""
        return self.edges[len(self.edges) - self.bridges :]

    @cached_property
    def _groups(self) -> Ints:
        """For each room, a number that it shares with those to which tunnels join it."""
        return pieces(self.floor.rooms.count + 1, self.rooms[self.tunnels])

    def joined_to(self, rooms: Ints) -> Flags:
        """Flag these rooms, and all to which tunnels join them."""
        return np.isin(self._groups, self._groups[rooms])

    @cached_property
    def is_between_bridges(self) -> Flags:
        """For each node, whether it is in the glimpse of a tunnel that shows between two."""
        rooms = self.floor.rooms
        tunnels = np.bincount(self.rooms[self.tunnels].ravel(), minlength=rooms.count + 1)
        return np.asarray(((tunnels == 2) & (rooms.sizes < self.floor.passage**2))[self.rooms])

    @cached_property
    def clearance(self) -> Floats:
        """Each node's distance from the nearest wall, in passages. In a tunnel it is the usual."""
        clearance = sampled(self.floor.clearance, self.points) / self.floor.passage
        return np.where(self.is_between_bridges, 0.5, clearance)

    @cached_property
    def costs(self) -> Floats:
        """Each edge's cost: its length, and much more where it is tight or on a faint line."""
        tightness = (_TIGHT - self.clearance).clip(0)
        darkness = sampled(self.floor.darkness, self.points).clip(_FAINT) - _FAINT
        tolls = 1 + _TIGHT_TOLL * tightness**2 + _FAINT_TOLL * darkness
        first, second = self.points[self.edges.T]
        lengths = norms((first - second).astype(np.float64))
        return np.asarray(lengths * tolls[self.edges].mean(axis=1), np.float64)

    def search(self, node: int) -> tuple[Floats, Ints]:
        """Return the cost of the way from one node to each, and each node's predecessor on it."""
        count = len(self.points)
        matrix = csr_array((self.costs, self.edges.T), shape=(count, count))
        costs, before = dijkstra(matrix, directed=False, indices=node, return_predecessors=True)
        return costs, before

    def way(self, start: Floats, goal: Floats) -> Ints:
        """Return the nodes of the cheapest way between two points of the floor, or none."""
        first, last = self.node_at(start), self.node_at(goal)
        costs, toward_goal = self.search(last)
        if not np.isfinite(costs[first]):
            return np.empty(0, np.int32)
        nodes = [first]
        while nodes[-1] != last:
            nodes.append(toward_goal[nodes[-1]])
        return np.array(nodes, np.int32)

    def node_at(self, point: Floats) -> int:
        """Return the nearest node that a point can see, or else the nearest in its room."""
        in_room = np.flatnonzero(self.rooms == self.floor.room_at(point))
        nearest = in_room[np.argsort(norms(self.points[in_room] - point), kind="stable")]
        for node in nearest[:_MOST_SIGHTINGS]:
            if self.can_see(point, self.points[node]):
                return int(node)
        return int(nearest[0])

    def can_see(self, point: Floats, other: Floats) -> bool:
        """Tell whether no wall lies between two points, by a look at every half pixel."""
        offset = other - point
        shares = np.linspace(0, 1, int(2 * norms(offset)) + 2)
        return not sampled(self.floor.walls, point + shares[:, None] * offset).any()

    def smooth_line(self, start: Floats, nodes: Ints, goal: Floats) -> Floats:
        """Return a smooth line along a way, (n, 2). No point moves over half way to a wall."""
        line: Floats = np.vstack((start, self.points[nodes], goal), dtype=np.float64)
        line = self._without_hook(line)
        line = self._without_hook(line[::-1])[::-1]
        line = _resampled(line)
        blur = _SMOOTHING * self.floor.passage
        moves = ndimage.gaussian_filter1d(line, blur, axis=0, mode="nearest") - line
        longest_moves = ((sampled(self.floor.clearance, line) - 1) / 2).clip(0)
        moves *= np.minimum(1, longest_moves / norms(moves).clip(1e-9))[:, None]
        moves[[0, -1]] = 0
        return np.asarray(approximate_polygon(line + moves, _TOLERANCE))

    def _without_hook(self, line: Floats) -> Floats:
        """Cut straight across the start of a line, where the skeleton may overshoot its end."""
        is_near = norms(line - line[0]) < _HOOK * self.floor.passage
        last = 0
        while last + 1 < len(line) - 1 and is_near[last + 1]:
            last += 1
        if last > 1 and self.can_see(line[0], line[last]):
            return np.delete(line, np.s_[1:last], axis=0)
        return line


def _resampled(line: Floats) -> Floats:
    """Return evenly spaced points along a line, about a pixel apart."""
    along = np.append(0, np.cumsum(norms(np.diff(line, axis=0))))
    stops = np.linspace(0, along[-1], round(along[-1]) + 2)
    return np.column_stack([np.interp(stops, along, coordinates) for coordinates in line.T])
