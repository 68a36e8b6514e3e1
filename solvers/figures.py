"""Statistics of a maze: dead ends, loops, false branches and the effort to solve it."""

import math
from dataclasses import dataclass

import numpy as np

from mazesmith.core.arrays import Flags, Ints, spread
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import Graph, graph_of, pieces, sorted_slots
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.network import Network
from mazesmith.solvers.bfs import bfs, distances
from mazesmith.solvers.dfs import dive
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.traps import sight_in, wrong_moves

FEWEST_CHOICES = 3  # on the way through a puzzle


@dataclass(frozen=True)
class Stats:
    """A maze's statistics. Those from `solution_moves` on are None if it has no solution."""

    cells: int
    dead_ends: int
    junctions: int
    loops: int
    solution_moves: int | None = None
    decisions: int | None = None
    false_branches: int | None = None
    deepest_false_branch: int | None = None
    mean_false_branch: float | None = None
    effort: int | None = None
    reach: float | None = None
    real_decisions: int | None = None
    traps: int | None = None
    wrong_moves: int | None = None


def measure(subject: Maze | Network) -> Stats:
    """Work out every figure. A graph lacks those that need places, such as effort."""
    maze, graph = None, subject.graph
    if isinstance(subject, Maze):
        maze = subject
    elif subject.one_way_edges:
        raise OptionError("A graph can be measured only if its edges lead both ways.")
    else:
        graph = graph_of(graph.cells, np.unique(np.sort(graph.edges), axis=0))
    openings = np.diff(graph.offsets)
    cells = graph.cells
    if maze and maze.blocks is not None:
        cells -= int(maze.blocks.sum())
    loops = len(graph.edges) - graph.cells + int(pieces(graph.cells, graph.edges).max()) + 1
    counts = (cells, int(np.sum(openings == 1)), int(np.sum(openings > 2)), loops)
    path = bfs(Problem(subject.graph, subject.start, subject.goals)).path
    if not len(path):
        return Stats(*counts)

    depths = _false_branches(graph, path)[1]
    depths = depths[depths > 0]
    sight = sight_in(cells, is_blind=bool(maze and maze.traits.is_blind))
    return Stats(
        *counts,
        solution_moves=len(path) - 1,
        decisions=choices(graph, path),
        false_branches=len(depths),
        deepest_false_branch=int(depths.max(initial=0)),
        mean_false_branch=round(float(depths.mean()), 1) if len(depths) else 0.0,
        effort=effort(maze) if maze else None,
        reach=round(reach(maze, path, reach_radius(cells)), 3) if maze else None,
        real_decisions=real_decisions(graph, path, real_depth(cells)),
        traps=trap_count(graph, path, sight),
        wrong_moves=wrong_moves(maze, path, cells) if maze else None,
    )


def choices(graph: Graph, path: Ints) -> int:
    """Count the cells of the path from which more than one passage leads on."""
    ways_on = np.diff(graph.offsets)[path[:-1]]
    ways_on[1:] -= 1  # the way in is no choice
    return int(np.sum(ways_on > 1))


def reach_radius(cells: int) -> float:
    """Return how near the way a cell must be to count as reached, in cell sizes."""
    return 0.12 * math.sqrt(cells)


def real_depth(cells: int) -> int:
    """Return the least depth of a false branch that can't be seen through at a glance."""
    return max(3, math.ceil(math.sqrt(cells) / 4))


def reach(maze: Maze, path: Ints, radius: float) -> float:
    """Return the share of the cells that lie within `radius` cell sizes of the path."""
    is_near = within(maze.layout, path, radius)
    return float(np.mean(is_near if maze.blocks is None else is_near[~maze.blocks.ravel()]))


def within(layout: Layout, path: Ints, radius: float) -> Flags:
    """Tell which cells lie within `radius` of the path, the short way round a wrap."""
    from scipy.spatial import KDTree

    shifts = (-layout.period, 0, layout.period) if layout.period and len(layout.seams) else (0,)
    across = np.eye(layout.points.shape[1])[0]
    tree = KDTree(np.vstack([layout.points[path] + shift * across for shift in shifts]))
    return np.asarray(np.isfinite(tree.query(layout.points, distance_upper_bound=radius + 1e-6)[0]))


def real_decisions(graph: Graph, path: Ints, depth: int) -> int:
    """Count the cells of the path from which a false branch leads at least `depth` moves."""
    branch, depths = _false_branches(graph, path)
    is_deep = depths[branch] >= depth
    beside = graph.edges[is_deep[graph.edges[:, ::-1]]]
    return int(np.isin(path, beside).sum())


def trap_count(graph: Graph, path: Ints, sight: int) -> int:
    """Count the false branches that lead further than a walker sees."""
    return int(np.sum(_false_branches(graph, path)[1] > sight))


def _false_branches(graph: Graph, path: Ints) -> tuple[Ints, Ints]:
    """Number the regions that hang off the path. Returns each cell's, and the depth of each."""
    depth = distances(graph, path)
    branch = pieces(graph.cells, graph.edges[(depth[graph.edges] > 0).all(axis=1)])
    deepest = np.zeros(graph.cells, np.int32)
    np.maximum.at(deepest, branch, depth)
    return branch, deepest


def effort(maze: Maze) -> int:
    """Count the moves of a greedy depth-first walk to the goal, backtracking included.

    The walker always tries first the opening that points most directly at the goal.
    """
    problem, graph = Problem.of(maze), maze.graph
    height = problem.goal_distances(norms)
    cells = spread(np.diff(graph.offsets))[0]
    strides = np.maximum(norms(problem.offsets(cells, graph.neighbours)), 1e-9)
    # Rounded, so that a tie falls the same way on every processor.
    slopes = np.round((height[graph.neighbours] - height[cells]) / strides, 6)
    return int(dive(sorted_slots(graph, slopes), maze.start, problem.is_goal)[2])
