"""The mesh of a surface, which is either bent from flat patches or embossed on a model."""

from mazesmith.core.maze import Maze, Solution
from mazesmith.export.solid.forms.surface.bent import bent_solid
from mazesmith.export.solid.forms.surface.draped import draped_solid
from mazesmith.export.solid.forms.surface.options import BentSurface, DrapedSurface
from mazesmith.export.solid.model import Solid


def surface_solid(surface: BentSurface | DrapedSurface, maze: Maze, solution: Solution) -> Solid:
    """Build the solid of either kind of surface."""
    if isinstance(surface, BentSurface):
        return bent_solid(surface, maze)
    return draped_solid(surface, maze)
