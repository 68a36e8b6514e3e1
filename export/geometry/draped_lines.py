"""The lines of a maze on a model: its walls and its passages, in mm."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.maze import Maze
from mazesmith.core.meshes.drape import Drape, tangents
from mazesmith.core.meshes.surface import tree_of
from mazesmith.core.meshes.topology import sums

# Rounds of smoothing, which take a corner off by about a tenth of a cell.
_SMOOTHING_ROUNDS = 14
# Cell sizes that smoothing leaves between the middle of a wall and the middle of a passage.
_PASSAGE_CLEARANCE = 0.22
# Times that each half of a passage is halved, so that its line follows the surface.
_PASSAGE_HALVINGS = 3

# A mark's radius, as a share of its cell's clear width: under a half, so it touches no wall.
_MARK_RADIUS = 0.41
# Cell sizes. The mark in a wider cell is no larger, so that all look alike.
_MOST_MARK_ROOM = 1.1
# Shares of a mark's radius. A dot is smaller than a star, as it is solid to its edge.
_DOT_RADIUS = 0.75
_STAR_INNER_RADIUS = 0.5
# Steps round a mark: a multiple of twice the points of each star, so that every corner is met.
_OUTLINE_STEPS = 60

# The points of each mark's star.
_START_POINTS = 0
_VIA_POINTS = 3
_GOAL_POINTS = 5


class Mark(NamedTuple):
    """A dot or a star on the model."""

    centre: Floats
    facing: Floats  # the outward direction there
    radius: float
    points: int  # of a star; a dot has none

    def reach(self, angles: Floats) -> Floats:
        """Return how far its edge is from its centre, at these angles from the upright."""
        if not self.points:
            return np.full(angles.shape, _DOT_RADIUS * self.radius)
        outer, inner = self.radius, _STAR_INNER_RADIUS * self.radius
        tip_to_notch = np.pi / self.points
        from_tip = np.abs((angles + tip_to_notch) % (2 * tip_to_notch) - tip_to_notch)
        # The polar equation of the straight edge from a tip to a notch.
        divisors = outer * np.sin(from_tip) + inner * np.sin(tip_to_notch - from_tip)
        return np.asarray(outer * inner * np.sin(tip_to_notch) / divisors)

    def outline(self) -> Floats:
        """Return (points, 3) once round its edge, in the plane that touches the model there."""
        angles = np.linspace(0, 2 * np.pi, _OUTLINE_STEPS + 1)[:, None]
        right, up = tangents(self.facing)
        return self.centre + self.reach(angles) * (np.sin(angles) * right + np.cos(angles) * up)


def marks_of(maze: Maze, drape: Drape, wall_width: float) -> list[Mark]:
    """Return the marks: a star at each goal and each place to pass, and a dot at the start."""
    rooms = np.minimum(maze.layout.clearances(), _MOST_MARK_ROOM) * drape.cell_size - wall_width
    points_at = dict.fromkeys(maze.via, _VIA_POINTS) | dict.fromkeys(maze.goals, _GOAL_POINTS)
    points_at[maze.start] = _START_POINTS
    marks = []
    for cell, points in points_at.items():
        centre = maze.layout.centres[cell] * drape.cell_size
        marks.append(Mark(centre, drape.facing[cell], _MARK_RADIUS * rooms[cell], points))
    return marks


def wall_lines(maze: Maze, drape: Drape) -> Floats:
    """Return (walls, points, 3) along each standing wall.

    On a smooth model they flow together where just two meet.
    """
    lines = drape.curves[maze.standing] * drape.cell_size
    if not drape.is_smooth:
        return lines
    smooth = _smooth_on_surface(drape, lines, maze.layout.walls[maze.standing])

    # A point that would crowd a passage moves only as far as it had room to.
    passages = tree_of(passage_lines(maze, drape, slice(None), flow=False).reshape(-1, 3))
    clearance = _PASSAGE_CLEARANCE * drape.cell_size
    room_before = passages.query(lines)[0] - clearance
    room_after = passages.query(smooth)[0] - clearance
    is_crowding = room_after < np.minimum(room_before, 0)
    moves = smooth - lines
    allowed_shares = (room_before / norms(moves).clip(1e-9)).clip(0, 1)
    held_back = lines + allowed_shares[..., None] * moves
    smooth[is_crowding] = drape.surface.nearest(held_back[is_crowding])[0]
    return smooth


def passage_lines(maze: Maze, drape: Drape, passages: Ints | slice, flow: bool) -> Floats:
    """Return (n, points, 3) through each of these passages, from centre to centre.

    With `flow`, on a smooth model, their corners are rounded as the walls' are.
    """
    layout = maze.layout
    cells = maze.passages[passages]
    gates = layout.midpoints(maze.passage_walls[passages, 0])
    corners = np.stack((layout.centres[cells[:, 0]], gates, layout.centres[cells[:, 1]]), axis=1)
    lines = drape.surface.between(corners * drape.cell_size, _PASSAGE_HALVINGS)
    if flow and drape.is_smooth:
        return _smooth_on_surface(drape, lines, cells)
    return lines


def _smooth_on_surface(drape: Drape, lines: Floats, joints: Ints) -> Floats:
    """Round the corners of (n, points, 3) lines by Laplacian smoothing, and lay them back down.

    `joints` is (n, 2), and numbers the joint at each end of each line. A joint moves only if just
    two lines meet there.
    """
    lines = lines.copy()
    joints = joints.ravel()
    _, facing = drape.surface.nearest(lines[:, [lines.shape[1] // 2]])
    is_bend = (np.bincount(joints)[joints] == 2).reshape(-1, 2, 1)
    for _ in range(_SMOOTHING_ROUNDS):
        # Each point moves halfway to the mean of its two neighbours.
        ends = lines[:, [0, -1]]
        beside_ends = lines[:, [1, -2]]
        neighbour_sums = sums(joints, beside_ends.reshape(-1, 3))[joints].reshape(-1, 2, 3)
        lines[:, 1:-1] = (lines[:, :-2] + 2 * lines[:, 1:-1] + lines[:, 2:]) / 4
        lines[:, [0, -1]] = np.where(is_bend, neighbour_sums / 4 + ends / 2, ends)
    return drape.surface.nearest_facing(lines, facing)[0]
