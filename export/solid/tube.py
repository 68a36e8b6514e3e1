"""A tube with a maze round its outside: what rings and cylinders both are."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout, Scale
from mazesmith.core.maze import Maze
from mazesmith.export.solid.mesh import Mesh, checked
from mazesmith.export.solid.model import Solid

NARROWEST_GROOVE = 0.2  # mm: below this no process keeps two walls apart
EASY_GROOVE = 0.4  # mm: what cells of automatic size leave open
THINNEST = 0.1  # mm
THINNEST_FOR_FDM = 0.8  # mm: two lines of a 0.4 mm nozzle

# Keeps the bore from falling under size when its corners are rounded and cleaned.
_BORE_MARGIN = 0.002


@dataclass(frozen=True)
class Tube:
    bore_radius: float
    height: float
    base_thickness: float
    wall_width: float
    wall_height: float
    cell_size: float | None  # as asked for
    corridor: float  # the clear width to aim for when no cell size is asked for
    height_flag: str

    def __post_init__(self) -> None:
        for name in ("base_thickness", "wall_width", "wall_height"):
            if getattr(self, name) < THINNEST:
                raise OptionError(
                    f"--{name.replace('_', '-')} {getattr(self, name):g} is too thin to be made. "
                    f"Give at least {THINNEST} mm."
                )
        if self.height < (least := 2 * self.wall_width + NARROWEST_GROOVE):
            raise OptionError(
                f"{self.height_flag} {self.height:g} leaves no room between the rims. "
                f"Give at least {least:g}, or a thinner --wall-width."
            )

    @property
    def floor_radius(self) -> float:
        return self.bore_radius + self.base_thickness

    @property
    def outer_radius(self) -> float:
        return self.floor_radius + self.wall_height

    @property
    def panel(self) -> tuple[float, float]:
        """The maze's size in mm at the foot of its walls, from rim wall to rim wall."""
        return math.tau * self.floor_radius, self.height - self.wall_width

    def scale_for(self, layout: Layout) -> Scale:
        return self.panel[0] / layout.period, self.panel[1] / (layout.rims[1] - layout.rims[0])

    def build(self, maze: Maze) -> Solid:
        if len(maze.tunnels):
            raise OptionError("A solid can't carry the tunnels of a woven maze. Leave out --weave.")
        scale = self.scale_for(maze.layout)
        narrowest = maze.layout.narrowest(scale)
        if narrowest - self.wall_width < NARROWEST_GROOVE:
            thinner = math.floor((narrowest - NARROWEST_GROOVE) * 100) / 100
            also = f", or a --wall-width of at most {thinner:g}" if thinner >= THINNEST else ""
            raise OptionError(
                f"Walls of {self.wall_width:g} mm would close the passages, which are "
                f"{narrowest:.2f} mm wide from wall centre to wall centre. "
                f"Give larger cells (--grid, --cell-size) or more {self.height_flag}{also}."
            )
        dimensions = {
            "inner_diameter": 2 * self.bore_radius,
            "diameter": 2 * self.outer_radius,
            "height": self.height,
            "cell_size": min(scale),
        }
        mesh = checked(self._mesh(maze, scale), genus=1)
        notes = (*maze.notes, *self._notes(maze, narrowest - self.wall_width))
        return Solid(maze, mesh, scale, self.wall_width, dimensions, notes)

    def _mesh(self, maze: Maze, scale: Scale) -> Mesh:
        import shapely

        from mazesmith.export.solid import relief
        from mazesmith.export.solid.footprint import footprint

        period = self.panel[0]
        ground = footprint(maze, scale, self.wall_width)
        seam = relief.quiet_seam(ground, period)
        bottom = maze.layout.rims[1] * scale[1] + self.wall_width / 2
        ground = shapely.transform(ground, lambda xy: (xy - (seam, bottom)) * (1, -1))
        facets = relief.facets_for(self.outer_radius)
        # The bore's facets lie outside its circle, so their corners lie further out still.
        bore_corners = (self.bore_radius + _BORE_MARGIN) / math.cos(math.pi / facets)
        flat = relief.flat_period(
            ground, period, self.height, self.floor_radius - bore_corners, self.wall_height
        )
        return relief.to_mesh(relief.rolled(flat, period, self.floor_radius, facets))

    def _notes(self, maze: Maze, groove: float) -> Iterator[str]:
        if min(self.wall_width, self.base_thickness) < THINNEST_FOR_FDM:
            yield f"A wall or base under {THINNEST_FOR_FDM} mm is too thin for a 0.4 mm nozzle."
        if groove < EASY_GROOVE - 0.05:
            yield f"The narrowest passage is {groove:.2f} mm wide, and may close up in printing."
        for end, cell, door in zip(
            ("start", "goal"), (maze.start, *maze.goals), maze.doors, strict=False
        ):
            if door is None and cell != maze.layout.hub:
                yield f"The {end} has no door, so only the drawing (-o x.svg) shows where it is."
