"""A maze made solid."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze
from mazesmith.export.solid.mesh import Mesh


@dataclass(frozen=True, eq=False, repr=False)
class Solid:
    maze: Maze
    mesh: Mesh
    scale: Scale  # of the maze unrolled at the foot of its walls
    wall_width: float
    dimensions: Mapping[str, float] = field(default_factory=dict)  # in mm, by name
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Solid of {self.maze.cells} cells: {dict(self.dimensions)}>"
