"""The lines of a maze on a model: its walls and its passages, in mm."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.maze import Maze
from mazesmith.core.meshes.drape import Drape, tangents
from mazesmith.core.meshes.surface import tree_of
from mazesmith.core.meshes.topology import sums

_ROUNDS = 14  # of smoothing, which takes a corner off by about a tenth of a cell
_CLEAR = 0.22  # of a cell, from the middle of a passage to that of a wall
_MARK = 0.41  # of the room in a cell


class Mark(NamedTuple):
    centre: Floats
    facing: Floats
    radius: float
    points: int  # of a star; a dot has none

    def reach(self, angles: Floats) -> Floats:
        """How far its edge is from its centre, at these angles from the upright."""
        if not self.points:
            return np.full(angles.shape, 0.75 * self.radius)
        half = np.pi / self.points
        off_a_tip, inner = np.abs((angles + half) % (2 * half) - half), 0.5 * self.radius
        spans = self.radius * np.sin(off_a_tip) + inner * np.sin(half - off_a_tip)
        return np.asarray(self.radius * inner * np.sin(half) / spans)

    def outline(self) -> Floats:
        angles, (right, up) = np.linspace(0, 2 * np.pi, 61)[:, None], tangents(self.facing)
        return self.centre + self.reach(angles) * (np.sin(angles) * right + np.cos(angles) * up)


def marks_of(maze: Maze, drape: Drape, wall_width: float) -> list[Mark]:
    """A dot at the start, a star at each goal, and one of three points at each stop."""
    rooms = np.minimum(maze.layout.clearances(), 1.1) * drape.cell_size - wall_width
    kinds = {**dict.fromkeys(maze.via, 3), **dict.fromkeys(maze.goals, 5), maze.start: 0}
    return [
        Mark(
            maze.layout.centres[cell] * drape.cell_size, drape.facing[cell], _MARK * rooms[cell], it
        )
        for cell, it in kinds.items()
    ]


def wall_lines(maze: Maze, drape: Drape) -> Floats:
    """(walls, points, 3) along each standing wall. Where just two meet, they may flow together."""
    lines = drape.curves[maze.standing] * drape.cell_size
    if not drape.is_smooth:
        return lines
    flowing = _flowing(drape, lines, maze.layout.walls[maze.standing])
    # Hold back what would crowd a passage.
    ways = tree_of(passage_lines(maze, drape, slice(None), flow=False).reshape(-1, 3))
    before, after = (ways.query(it)[0] - _CLEAR * drape.cell_size for it in (lines, flowing))
    is_held = after < np.minimum(before, 0)
    shares = (before / norms(flowing - lines).clip(1e-9)).clip(0, 1)[..., None]
    flowing[is_held] = drape.surface.nearest((lines + shares * (flowing - lines))[is_held])[0]
    return flowing


def passage_lines(maze: Maze, drape: Drape, passages: Ints | slice, flow: bool) -> Floats:
    """(n, points, 3): through each of these passages, from centre to centre."""
    cells, gates = maze.passages[passages], maze.layout.midpoints(maze.passage_walls[passages, 0])
    corners = np.stack(
        (maze.layout.centres[cells[:, 0]], gates, maze.layout.centres[cells[:, 1]]), axis=1
    )
    lines = drape.surface.between(corners * drape.cell_size, 3)
    return _flowing(drape, lines, cells) if flow and drape.is_smooth else lines


def _flowing(drape: Drape, lines: Floats, ends: Ints) -> Floats:
    lines, ends = lines.copy(), ends.ravel()
    facing = drape.surface.nearest(lines[:, [lines.shape[1] // 2]])[1]
    is_bend = (np.bincount(ends)[ends] == 2).reshape(-1, 2, 1)
    for _ in range(_ROUNDS):
        pulls = sums(ends, lines[:, [1, -2]].reshape(-1, 3))[ends].reshape(-1, 2, 3)
        moved = np.where(is_bend, pulls / 4 + lines[:, [0, -1]] / 2, lines[:, [0, -1]])
        lines[:, 1:-1] = (lines[:, :-2] + 2 * lines[:, 1:-1] + lines[:, 2:]) / 4
        lines[:, [0, -1]] = moved
    return drape.surface.nearest_facing(lines, facing)[0]
