"""What the forms with a nub that travels the maze have in common."""

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.maze import Maze, Solution


def way_through_gates(maze: Maze, solution: Solution) -> Floats:
    """Return the centre of each cell on the way, and between them the middle of each opening."""
    centres = maze.layout.centres[solution.path]
    gates = maze.layout.midpoints(maze.passage_walls[solution.edges, 0])
    return np.insert(centres, np.arange(1, len(centres)), gates, axis=0)
