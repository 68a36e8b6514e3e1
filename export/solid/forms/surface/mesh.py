"""The mesh of a surface, by the method that its layout calls for."""

from mazesmith.core.draped import Draped
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.solid.forms.surface.bent import bent_solid
from mazesmith.export.solid.forms.surface.draped import draped_solid
from mazesmith.export.solid.forms.surface.options import SurfaceOptions
from mazesmith.export.solid.model import Solid


def surface_solid(surface: SurfaceOptions, maze: Maze, solution: Solution) -> Solid:
    if isinstance(maze.layout, Draped):
        return draped_solid(surface, maze, maze.layout)
    return bent_solid(surface, maze)
