"""The room that a ball needs in a flat maze, whether that is printed or cut. In mm."""

import numpy as np
import shapely

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.levels import levels_of
from mazesmith.core.maze import ELSEWHERE, Maze
from mazesmith.export.geometry.polygons import floor_plan, grown, wall_ground

# The lowest wall, in diameters of the ball: above its middle, or it would hop over.
_LOWEST_WALL = 0.6
# mm between the ball and a lid.
_HEADROOM = 0.3
# The play in a passage. More lets a ball roll freely on a rough print; less fits more cells.
_LEAST_PLAY = 0.6  # mm
_PLAY_SHARE = 0.12  # of the ball's diameter
# The factor by which cells grow while the ball is stuck. Less overshoots less, in more tries.
_CELL_GROWTH = 1.04


def play(ball: float) -> float:
    """Return how much wider a passage is than a ball of this diameter."""
    return max(_LEAST_PLAY, _PLAY_SHARE * ball)


def least_wall_height(ball: float, has_lid: bool) -> float:
    """Return the height at which walls hold the ball in, or hold a lid clear of it."""
    return ball + _HEADROOM if has_lid else _LOWEST_WALL * ball


def shut_in(maze: Maze) -> Maze:
    """Close the maze's doors, so that a ball can't roll out."""
    if len(maze.layout.seams):
        raise OptionError.about("A ball would roll out of a maze that wraps. Leave out --wrap.")
    return maze.changed(doors=(None,) * len(maze.doors))


def least_cell(maze: Maze, wall_width: float, ball: float, given: float = 0.0) -> float:
    """Find the least cell size at which the ball gets everywhere.

    If it does so at the `given` size, the result is no more than that.
    """
    needed = wall_width + ball + play(ball)  # from wall centre to wall centre
    least = needed / maze.layout.narrowest((1, 1))
    if maze.layout.repeats:  # the ball must also fall through the middle of some cells
        cells_with_holes = [*maze.stairs[:, 0], maze.start, *maze.goals]
        tightest = float(maze.layout.clearances()[cells_with_holes].min())
        least = max(least, needed / tightest)

    # That allows for each opening alone. Corners may still catch the ball, so try it.
    levels = levels_of(maze)
    while True:
        cell = max(least, given)
        if all(_rolls_everywhere(level, wall_width, ball, cell) for level in levels):
            return least
        least = _CELL_GROWTH * cell


def falls(level: Maze) -> list[int]:
    """Return the cells of one level whose floor has a hole: stairs down, and the way out."""
    cells = [landing.cell for landing in level.level.landings if landing.leads_down]
    if level.level.is_lowest:
        cells += [goal for goal in dict.fromkeys(level.goals) if goal != ELSEWHERE]
    return cells


def check_ends(maze: Maze) -> None:
    """Refuse a maze whose start is not on the top level, or whose goal is not on the lowest."""
    levels = maze.layout.levels
    lowest = maze.layout.level_count - 1
    if levels[maze.start] != 0 or (levels[list(maze.goals)] != lowest).any():
        raise OptionError.about(
            "The ball goes in at the top and out at the bottom. Give a --start on level 1 and a "
            f"--goal on level {lowest + 1}."
        )


def rolling_room(ball: float, ground: shapely.Geometry, plan: shapely.Geometry) -> shapely.Geometry:
    """Return the region that the ball's centre can reach, with half of the play to spare.

    `ground` is the area that the walls cover, within the floor `plan`.
    """
    radius = (ball + play(ball) / 2) / 2
    return grown(plan.difference(ground), -radius)


def rests(room: shapely.Geometry, centres: Floats) -> Floats:
    """Return where the ball rests in each cell: the point of `room` nearest to its centre."""
    lines = shapely.shortest_line(room, shapely.points(centres))
    return np.asarray(shapely.get_coordinates(lines)[::2])  # the first end of each line


def _rolls_everywhere(maze: Maze, wall_width: float, ball: float, cell: float) -> bool:
    """Say whether the ball can pass every passage of one level, and cross every cell."""
    scale = (cell, cell)
    ground = wall_ground(maze, maze.wall_strokes(), scale, wall_width, maze.layout.is_rectilinear)
    regions = shapely.get_parts(rolling_room(ball, ground, floor_plan(maze.layout, scale)))
    gates = shapely.points(maze.layout.midpoints(maze.passage_walls[:, 0]) * cell)
    # The tree is of the gates, since shapely prepares what it is queried with.
    gate_regions, open_gates = shapely.STRtree(gates).query(regions, "contains")
    if len(open_gates) < len(gates) or not len(regions):
        return False

    # All the gates of a cell must lie in one region. Note any one's, and compare the others.
    gate_cells = maze.passages[open_gates]  # (gates, 2)
    cell_regions = np.empty(maze.cells, np.int64)
    cell_regions[gate_cells] = gate_regions[:, None]
    return bool((cell_regions[gate_cells] == gate_regions[:, None]).all())
