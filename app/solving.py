"""Finding the way through a maze."""

from mazesmith.core.maze import Maze, Solution
from mazesmith.solvers.bfs import bfs


def solve(maze: Maze) -> Solution:
    """The shortest way from the start to the nearest goal."""
    return bfs(maze.graph, maze.start, maze.goals)
