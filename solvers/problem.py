"""A solver's input: a graph, a start and goals, and optionally edge lengths and the maze."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints, no_ints, offsets_of, spread
from mazesmith.core.errors import OptionError
from mazesmith.core.graph import Graph, graph_of, sorted_slots
from mazesmith.core.kernel import kernel
from mazesmith.core.layout import NO_WALL
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.network import Network

_COMPASS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


@dataclass(frozen=True, eq=False)
class Problem:
    """What a solver is asked."""

    graph: Graph
    start: int
    goals: tuple[int, ...]  # with none, a search visits all that it can reach
    lengths: Floats | None = None  # of each edge, where they differ
    maze: Maze | None = None  # for the solvers that need to know where things are

    @classmethod
    def of(cls, maze: Maze, diagonal: bool = False, order: str | None = None) -> "Problem":
        """Pose a maze, with any diagonal steps or an order in which to try neighbours."""
        problem = cls(maze.graph, maze.start, maze.goals, maze=maze)
        if order and (diagonal or not maze.layout.is_rectilinear):
            raise OptionError.about("--order needs square cells, and no --diagonal.")
        if order:
            problem = replace(problem, graph=_in_order(maze, order))
        if diagonal:
            problem = _with_diagonals(problem, maze)
        return problem if maze.costs is None else _with_costs(problem, maze.costs)

    @classmethod
    def on(cls, network: Network) -> "Problem":
        """Pose a graph."""
        return cls(network.graph, network.start, network.goals, network.weights)

    def with_edges(self, is_kept: Flags) -> "Problem":
        """Return the problem with only the flagged edges to move along."""
        return self.with_slots(is_kept[self.graph.edge_ids])

    def with_slots(self, is_kept: Flags) -> "Problem":
        """Return the problem with only the flagged slots of its graph. Edges keep their ids."""
        graph = self.graph._replace(
            offsets=offsets_of(is_kept)[self.graph.offsets].astype(np.int32),
            neighbours=self.graph.neighbours[is_kept],
            edge_ids=self.graph.edge_ids[is_kept],
        )
        return replace(self, graph=graph)

    def onward(self, cell: int) -> list[int]:
        """List the neighbours that a search may go on to, which are none at a goal."""
        return [] if cell in self.goals else self.graph.neighbours_of(cell)

    def edge(self, cell: int, neighbour: int) -> int | None:
        """Return the shortest edge from one to the other, or None."""
        slots = slice(*self.graph.offsets[cell : cell + 2])
        edges = self.graph.edge_ids[slots][self.graph.neighbours[slots] == neighbour]
        if not len(edges):
            return None
        return int(edges[0 if self.lengths is None else self.lengths[edges].argmin()])

    def length(self, cell: int, neighbour: int) -> float:
        return 1.0 if self.lengths is None else float(self.lengths[self.edge(cell, neighbour)])

    def along(self, path: list[int]) -> Solution:
        """Make a solution of a known way. Each of its steps must follow an edge."""
        edges = np.array([self.edge(*step) for step in pairwise(path)], np.int32)
        length = None if self.lengths is None else math.fsum(self.lengths[edges].tolist())
        cells = np.array(path, np.int32)
        return Solution(cells, edges, cells, length)

    @property
    def is_goal(self) -> Flags:
        is_goal = np.zeros(self.graph.cells, np.bool_)
        is_goal[list(self.goals)] = True
        return is_goal

    def solution(self, visited: Ints, came_by: Ints) -> Solution:
        """Trace the path back along `came_by`. It is empty unless the last visit was a goal."""
        if visited[-1] not in self.goals:
            return Solution(no_ints(), no_ints(), visited)
        path, edges = _trace_back(self.graph, came_by, self.start, int(visited[-1]))
        length = None if self.lengths is None else math.fsum(self.lengths[edges].tolist())
        return Solution(path, edges, visited, length)

    def offsets(self, cells: Ints | slice, target: Ints | int) -> Floats:
        """Return the vectors from the cells to the target, the short way round a wrap."""
        assert self.maze is not None
        layout = self.maze.layout
        offsets = layout.points[target] - layout.points[cells]
        if len(layout.seams) and layout.period:
            offsets[:, 0] -= layout.period * np.round(offsets[:, 0] / layout.period)
        return np.asarray(offsets)

    def goal_distances(self, metric: Callable[[Floats], Floats]) -> Floats:
        """Return the distance from each cell to the nearest goal, ignoring walls."""
        apart = np.full(self.graph.cells, np.inf)
        for goal in self.goals:
            np.minimum(apart, metric(self.offsets(slice(None), goal)), out=apart)
        return apart


def _in_order(maze: Maze, order: str) -> Graph:
    """Sort each cell's neighbours by a compass order, such as NESW.

    Stairs come last.
    """
    graph, layout = maze.graph, maze.layout
    cells = spread(np.diff(graph.offsets))[0]
    is_second_end = graph.edges[graph.edge_ids, 0] != cells
    walls = maze.passage_walls[graph.edge_ids, is_second_end.astype(np.int32)]
    outward = layout.normals(walls) * np.where(layout.sides[walls, :1] == cells[:, None], 1, -1)
    ranks = np.argmax(outward @ np.array([_COMPASS[letter] for letter in order]).T, axis=1)
    return sorted_slots(graph, np.where(walls == NO_WALL, len(order), ranks).astype(np.float64))


def _with_diagonals(problem: Problem, maze: Maze) -> Problem:
    """Add diagonal steps across each 2x2 square of open blocks, so that none cuts a corner."""
    if maze.blocks is None:
        raise OptionError.about("--diagonal needs a grid of blocks, and this maze has thin walls.")
    free = ~maze.blocks
    cell = np.arange(maze.cells, dtype=np.int32).reshape(free.shape)
    corner = cell[:-1, :-1][free[:-1, :-1] & free[:-1, 1:] & free[1:, :-1] & free[1:, 1:]]
    below = corner + free.shape[1]
    edges = np.vstack(
        (maze.passages, np.column_stack((corner, below + 1)), np.column_stack((corner + 1, below)))
    )
    lengths = np.where(np.arange(len(edges)) < len(maze.passages), 1, math.sqrt(2))
    return replace(problem, graph=graph_of(maze.cells, edges), lengths=lengths)


def _with_costs(problem: Problem, costs: Floats) -> Problem:
    """Give each edge a twin for the way back, since a step costs as the cell it enters."""
    graph = problem.graph
    is_back = graph.edges[graph.edge_ids, 1] != graph.neighbours
    both_ways = graph._replace(
        edges=np.vstack((graph.edges, graph.edges[:, ::-1])),
        edge_ids=(graph.edge_ids + len(graph.edges) * is_back).astype(np.int32),
    )
    lengths = costs[both_ways.edges[:, 1]]
    if problem.lengths is not None:
        lengths = lengths * np.tile(problem.lengths, 2)
    return replace(problem, graph=both_ways, lengths=lengths)


@kernel
def _trace_back(graph: Graph, came_by: Ints, start: int, goal: int) -> tuple[Ints, Ints]:
    path = np.empty(graph.cells, np.int32)
    path[0], moves = goal, 0
    while path[moves] != start:
        edge = came_by[path[moves]]
        path[moves + 1] = graph.edges[edge, 0] + graph.edges[edge, 1] - path[moves]
        moves += 1
    return path[: moves + 1][::-1].copy(), came_by[path[:moves][::-1]]
