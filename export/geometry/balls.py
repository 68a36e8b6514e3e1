"""The room that a ball needs in a flat maze, whether that is printed or cut. In mm."""

import numpy as np
import shapely

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.levels import levels_of
from mazesmith.core.maze import ELSEWHERE, Maze
from mazesmith.export.geometry.polygons import floor_plan, grown, wall_ground

_LOWEST_WALL = 0.6  # diameters of the ball: it would hop over less
_HEADROOM = 0.3


def play(ball: float) -> float:
    """How much wider than the ball a passage is."""
    return max(0.6, 0.12 * ball)


def least_wall_height(ball: float, has_lid: bool) -> float:
    return ball + _HEADROOM if has_lid else _LOWEST_WALL * ball


def shut_in(maze: Maze) -> Maze:
    """Close the maze's doors, so that a ball can't roll out."""
    if len(maze.layout.seams):
        raise OptionError.about("A ball would roll out of a maze that wraps. Leave out --wrap.")
    return maze.changed(doors=(None,) * len(maze.doors))


def least_cell(maze: Maze, wall_width: float, ball: float, given: float = 0.0) -> float:
    """The least cell size at which the ball gets everywhere. At most `given`, if that fits."""
    least = (wall_width + ball + play(ball)) / maze.layout.narrowest((1, 1))
    if maze.layout.repeats:  # it falls through the middle of a cell
        holed = [*maze.stairs[:, 0], maze.start, *maze.goals]
        tightest = float(maze.layout.clearances()[holed].min())
        least = max(least, (wall_width + ball + play(ball)) / tightest)
    levels = levels_of(maze)
    while not all(_rolls_everywhere(it, wall_width, ball, max(least, given)) for it in levels):
        least = 1.04 * max(least, given)
    return least


def falls(level: Maze) -> list[int]:
    """The cells of one level where the floor has a hole: stairs down, and the way out."""
    storey = level.level
    exits = [it for it in level.goals if it != ELSEWHERE and storey.is_lowest]
    return [*(it.cell for it in storey.landings if it.leads_down), *dict.fromkeys(exits)]


def check_ends(maze: Maze) -> None:
    levels, last = maze.layout.levels, maze.layout.level_count - 1
    if levels[maze.start] or (levels[list(maze.goals)] != last).any():
        raise OptionError.about(
            "The ball goes in at the top and out at the bottom. Give a --start on level 1 and a "
            f"--goal on level {last + 1}."
        )


def rolling_room(ball: float, ground: shapely.Geometry, plan: shapely.Geometry) -> shapely.Geometry:
    """The region that the ball's centre can reach, with some play to spare."""
    return grown(plan.difference(ground), -(ball + play(ball) / 2) / 2)


def rests(room: shapely.Geometry, centres: Floats) -> Floats:
    """The ball's resting points: those of `room` that are nearest to the cell centres."""
    lines = shapely.shortest_line(room, shapely.points(centres))
    return np.asarray(shapely.get_coordinates(lines)[::2])


def _rolls_everywhere(maze: Maze, wall_width: float, ball: float, cell: float) -> bool:
    sharp = maze.layout.is_rectilinear
    ground = wall_ground(maze, maze.wall_strokes(), (cell, cell), wall_width, sharp)
    room = shapely.get_parts(rolling_room(ball, ground, floor_plan(maze.layout, (cell, cell))))
    gates = shapely.points(maze.layout.midpoints(maze.passage_walls[:, 0]) * cell)
    region, gate = shapely.STRtree(gates).query(room, "contains")  # it prepares each region
    if len(gate) < len(gates) or not len(room):
        return False
    # Every passage of a cell must lie in one region.
    of_cell = np.empty(maze.cells, np.int64)
    of_cell[maze.passages[gate]] = region[:, None]
    return bool((of_cell[maze.passages[gate]] == region[:, None]).all())
