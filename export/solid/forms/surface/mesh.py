"""The mesh of a surface, by the method that its layout calls for."""

from mazesmith.core.maze import Maze, Solution
from mazesmith.export.solid.forms.surface.bent import bent_solid
from mazesmith.export.solid.forms.surface.draped import draped_solid
from mazesmith.export.solid.forms.surface.options import SurfaceOptions
from mazesmith.export.solid.model import Solid


def surface_solid(surface: SurfaceOptions, maze: Maze, solution: Solution) -> Solid:
    if maze.layout.drape:
        return draped_solid(surface, maze, maze.layout.drape)
    return bent_solid(surface, maze)
