"""Finding the way through a maze."""

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.solid.model import Solid
from mazesmith.solvers.bfs import bfs


def solve(maze: Maze | Solid) -> Solution:
    """The shortest way from the start to the nearest goal."""
    maze = maze_of(maze)
    return bfs(maze.graph, maze.start, maze.goals)


def maze_of(item: Maze | Solid) -> Maze:
    if not isinstance(item, Maze | Solid):
        raise OptionError(f"Give a maze or a solid, not {type(item).__name__}.")
    return item.maze if isinstance(item, Solid) else item
