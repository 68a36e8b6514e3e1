"""The line that follows a solution through the corridors."""

import numpy as np

from mazesmith.core.maze import Maze, Solution
from mazesmith.export.geometry.centre_lines import centre_lines, openings_on
from mazesmith.export.geometry.joining import Segments, joined
from mazesmith.export.geometry.rounding import rounded
from mazesmith.export.geometry.strokes import Strokes


def route(maze: Maze, solution: Solution, rounding: float, cut_across: bool = True) -> Strokes:
    """The solution's line. It begins to turn `rounding` cell sizes before each corner."""
    if maze.blocks is None:
        line = centre_lines(maze.layout, openings_on(maze, solution), cut_across)
    else:
        line = _through_centres(maze, solution)
    return joined(*(rounded(line, rounding) if rounding else line))


def _through_centres(maze: Maze, solution: Solution) -> Segments:
    """A line through the solution's cell centres: for blocks, where a step may be diagonal."""
    doors = (maze.doors[0], maze.doors[1 + maze.goals.index(solution.path[-1])])
    first, last = (
        maze.layout.midpoints(np.array([] if door is None else [door], np.int32)) for door in doors
    )
    points = np.vstack((first, maze.layout.centres[solution.path], last))
    steps = np.arange(len(points) - 1, dtype=np.int32)
    return Segments(points, np.column_stack((steps, steps + 1)), np.zeros(len(steps)))
