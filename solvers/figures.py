"""Statistics of a maze: dead ends, loops, false branches and the effort to solve it."""

from dataclasses import dataclass

import numpy as np

from mazesmith.core.arrays import spread
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import pieces, sorted_slots
from mazesmith.core.maze import Maze
from mazesmith.solvers.bfs import bfs, distances
from mazesmith.solvers.dfs import dive
from mazesmith.solvers.problem import Problem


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


def measure(maze: Maze) -> Stats:
    graph = maze.graph
    openings = np.diff(graph.offsets)
    cells = maze.cells - (0 if maze.blocks is None else int(maze.blocks.sum()))
    loops = len(graph.edges) - graph.cells + int(pieces(graph.cells, graph.edges).max()) + 1
    counts = (cells, int(np.sum(openings == 1)), int(np.sum(openings > 2)), loops)
    path = bfs(Problem.of(maze)).path
    if not len(path):
        return Stats(*counts)

    # A false branch is a region that hangs off the solution.
    depth = distances(graph, path)
    branch = pieces(graph.cells, graph.edges[(depth[graph.edges] > 0).all(axis=1)])
    deepest = np.zeros(graph.cells, np.int32)
    np.maximum.at(deepest, branch, depth)
    depths = deepest[deepest > 0]
    ways_on = openings[path[:-1]] - (np.arange(len(path) - 1) > 0)
    return Stats(
        *counts,
        solution_moves=len(path) - 1,
        decisions=int(np.sum(ways_on > 1)),
        false_branches=len(depths),
        deepest_false_branch=int(depths.max(initial=0)),
        mean_false_branch=round(float(depths.mean()), 1) if len(depths) else 0.0,
        effort=effort(maze),
    )


def effort(maze: Maze) -> int:
    """Count the moves of a greedy depth-first walk to the goal, backtracking included.

    The walker always tries first the opening that points most directly at the goal.
    """
    problem, graph = Problem.of(maze), maze.graph
    cells, apart = spread(np.diff(graph.offsets))[0], problem.goal_distances(norms)
    strides = np.maximum(norms(problem.offsets(cells, graph.neighbours)), 1e-9)
    # Rounded, so that a tie falls the same way on every processor.
    away = np.round((apart[graph.neighbours] - apart[cells]) / strides, 6)
    return int(dive(sorted_slots(graph, away), maze.start, problem.is_goal)[2])
