"""A flat maze as it lies on a plate or in a tray: in mm about its middle, with y up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from mazesmith.core.arrays import Floats
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.geometry import balls
from mazesmith.export.geometry.polygons import floor_plan, wall_ground
from mazesmith.export.options import smaller_ball
from mazesmith.export.solid.forms.plate.options import PlateOptions
from mazesmith.export.solid.mesh.footprint import plaque_letters, trail, upright


@dataclass(frozen=True)
class FlatMaze:
    plate: PlateOptions
    maze: Maze
    cell: float  # mm

    @property
    def clear(self) -> float:
        """The width of the narrowest passage."""
        return self.maze.layout.narrowest((self.cell, self.cell)) - self.plate.wall

    def points(self, points: Floats) -> Floats:
        """Convert the layout's coordinates to mm on the plate."""
        return np.asarray((points - self.maze.layout.bounds.mean(axis=0)) * (self.cell, -self.cell))

    def upright(self, ground: shapely.Geometry) -> shapely.Geometry:
        """Convert an area in mm on the maze's drawing to one on the plate."""
        return upright(ground, tuple((self.maze.layout.bounds.mean(axis=0) * self.cell).tolist()))

    @cached_property
    def walls(self) -> shapely.Geometry:
        maze, scale = self.maze, (self.cell, self.cell)
        sharp = maze.layout.is_rectilinear
        return self.upright(wall_ground(maze, maze.wall_strokes(), scale, self.plate.wall, sharp))

    @cached_property
    def plan(self) -> shapely.Geometry:
        """The area of all the cells."""
        return self.upright(floor_plan(self.maze.layout, (self.cell, self.cell)))

    @cached_property
    def letters(self) -> shapely.Geometry:
        """The area of any plaque's letters."""
        return self.upright(plaque_letters(self.maze.layout, (self.cell, self.cell)))

    def strip(self, solution: Solution) -> shapely.Geometry:
        """Return the area of an inlay along the way."""
        return self.upright(trail(self.maze, solution, (self.cell, self.cell), self.clear))

    def along_walls(self) -> Floats:
        """Return the start, middle and end of each standing wall, as (walls, 3, 2)."""
        layout, standing = self.maze.layout, np.flatnonzero(self.maze.standing)
        ends = layout.vertices[layout.walls[standing]]
        return self.points(np.stack((ends[:, 0], layout.midpoints(standing), ends[:, 1]), axis=1))


def cell_size(plate: PlateOptions, maze: Maze) -> float:
    """Check the given cell size and return it; or else a default, or the least for the ball."""
    span, edge = float(np.ptp(maze.layout.bounds[:, 0])), plate.edge
    given = (plate.width - edge) / span if plate.width else plate.cell_size
    if plate.ball:
        least = balls.least_cell(maze, plate.wall, plate.ball + plate.slack, given or 0)
    else:
        least = (plate.wall + plate.least_passage) / maze.layout.narrowest((1, 1))
    if given is None:
        return least if plate.ball else plate.usual_cell(maze.layout)
    if given < least - 1e-9:
        cures = [Cure.at_least("cell_size", least)]
        if plate.width:
            cures = [Cure.at_least("width", least * span + edge)]
        if plate.ball:
            cures.append(smaller_ball(plate.ball))
        what = "that ball" if plate.ball else plate.limits.name
        raise UnfitError.because(f"The passages would be too narrow for {what}.", cures)
    return given
