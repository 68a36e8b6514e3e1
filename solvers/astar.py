"""A*: Dijkstra, drawn towards the goal by an estimate that is never too high."""

import math

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.maze import Solution
from mazesmith.solvers.dijkstra import best_first, no_estimates
from mazesmith.solvers.problem import Problem


def astar(problem: Problem) -> Solution:
    """Find a shortest way by A*."""
    return best_first(problem, estimates(problem))


def estimates(problem: Problem) -> Floats:
    """Estimate the length still to go from each cell. A bare graph has no places, and gets 0."""
    if problem.maze is None or not len(problem.graph.edges):
        return no_estimates(problem)
    if problem.lengths is not None and not problem.lengths.all():  # free steps bound nothing
        return no_estimates(problem)
    layout = problem.maze.layout

    def span(offsets: Floats) -> Floats:
        x, y, *depth = np.abs(offsets).T
        if problem.lengths is not None:  # there may be diagonal steps
            return np.asarray(np.maximum(x, y) + (math.sqrt(2) - 1) * np.minimum(x, y))
        across = x + y if layout.is_rectilinear else np.hypot(x, y)
        return np.asarray(across + depth[0] / layout.level_gap if depth else across)

    # Dividing by the most distance that a move covers per unit length keeps the estimate low.
    strides = span(problem.offsets(*problem.graph.edges.T))
    pace = np.max(strides if problem.lengths is None else strides / problem.lengths)
    return np.asarray(problem.goal_distances(span) / pace)
