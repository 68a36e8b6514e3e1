"""The mesh of a ring or a cylinder."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.forms.tube.inscription import lettering
from mazesmith.export.solid.forms.tube.openwork import struts
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import footprint, repeated, studs, trail, upright
from mazesmith.export.solid.mesh.soundness import first_sound
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.printability import gap_between, process_notes

_BANDS = 8  # of a dome, or a comfort fit
_BEYOND = 0.05  # mm that a rim wall is drawn out, to be trimmed


def tube_solid(tube: Tube, maze: Maze) -> Solid:
    scale = tube.panel.scale_for(maze.layout)
    clear = tube.panel.clear_width(maze.layout, scale)
    ground = footprint(maze, scale, tube.wall_width, fill_rims=tube.relief != "engraved")
    marks = shapely.Polygon() if tube.relief == "openwork" else studs(maze, scale, tube.wall_width)
    finest = tube.finest(clear)._replace(round_marks=gap_between(ground, marks))
    ground = ground if tube.relief == "openwork" else shapely.union(ground, marks)
    seams = relief.quiet_seams(shapely.get_coordinates(ground)[:, 0], tube.panel.width)
    part = first_sound(lambda seam: _Roll(tube, maze, scale, clear, seam).part(ground), seams)
    dimensions = {
        "inner_diameter": 2 * tube.bore_radius,
        "diameter": 2 * tube.outer_radius,
        "height": tube.height,
        "cell_size": min(scale),
    }
    notes = (*maze.notes, *tube.notes(maze), *process_notes(tube.process, [part], finest))
    return Solid(maze, (part,), scale, tube.wall_width, dimensions, notes)


@dataclass(frozen=True)
class _Roll:
    """One period of the maze, cut at the seam."""

    tube: Tube
    maze: Maze
    scale: Scale
    clear: float  # the width of the narrowest passage
    seam: float

    def part(self, ground: shapely.Geometry) -> Part:
        tube = self.tube
        flat, holes = self._flat(ground)
        flat ^= relief.bar(self._profile(), self._period)
        if tube.inscription:
            letters = lettering(tube, self._period)
            flat -= relief.raised(letters, -2 * self._depth, tube.process.engraving - self._depth)
        solid = self._rolled(flat)
        if tube.floor:
            thickness = tube.wall_width - 0.05 if holes else max(tube.base_thickness, 1.2)
            solid += self._revolved(
                -self._depth / 2, np.array([0, min(thickness, tube.height / 2)])
            )
        mesh = relief.finished(solid, genus=holes + (not tube.floor))
        return Part(tube.name, mesh, self._core, None if holes else self._inlay)

    def _core(self) -> Manifold:
        heights = np.linspace(0, self.tube.height, _BANDS + 1)
        return self._revolved(relief.COLOUR_LEVEL, np.array([-1, *heights, self.tube.height + 1]))

    def _flat(self, ground: shapely.Geometry) -> tuple[Manifold, int]:
        """The flat relief, oversize so that the profile can trim it, and its number of holes."""
        tube, low = self.tube, -self._depth - 1
        walls = self._placed(ground)
        if tube.relief == "openwork":
            supports, holes = struts(self.maze, self.scale, tube, ground)
            lower = relief.raised(self._placed(supports), low - 1, 0)
            return relief.raised(walls, low, tube.wall_height + 1) + lower, holes
        if tube.relief == "engraved":
            walls = shapely.difference(self._window.buffer(-0.1, join_style="mitre"), walls)
        slab = relief.block((-1, -1, low), (self._period + 1, tube.height + 1, 0))
        standing = relief.with_slopes(walls, -self._depth / 2, tube.wall_height, tube.slope)
        return relief.union([slab, standing]), 0

    @cached_property
    def _period(self) -> float:
        return self.tube.panel.width

    @cached_property
    def _facets(self) -> int:
        return relief.facets_for(self.tube.outer_radius)

    @cached_property
    def _depth(self) -> float:
        """The distance from the floor to the corners of the faceted bore."""
        widest = self.tube.bore_radius + max(self.tube.lean, 0) * self.tube.height
        thickness = self.tube.floor_radius - self.tube.bore_radius
        return thickness - (relief.bore_corners(widest, self._facets) - widest)

    @cached_property
    def _window(self) -> shapely.Geometry:
        return shapely.box(-0.7, -0.7, self._period + 0.7, self.tube.height + 0.7)

    def _placed(self, ground: shapely.Geometry) -> shapely.Geometry:
        tube = self.tube
        bottom = self.maze.layout.rims[1] * self.scale[1] + tube.wall_width / 2 + tube.border
        copies = repeated(ground, [(turn * self._period, 0) for turn in (-1, 0, 1)])

        def past_the_rims(points: Floats) -> Floats:
            points[np.abs(points[:, 1]) < 0.01, 1] = -_BEYOND
            points[np.abs(points[:, 1] - tube.height) < 0.01, 1] = tube.height + _BEYOND
            return points

        placed = shapely.intersection(upright(copies, (self.seam, bottom)), self._window)
        return shapely.make_valid(shapely.transform(placed, past_the_rims), method="structure")

    def _profile(self) -> shapely.Geometry:
        tube = self.tube
        along = np.linspace(-1, 1, _BANDS + 1 if tube.flare else 2)
        bore = np.column_stack(((along + 1) * tube.height / 2, tube.flare * along**2 - self._depth))
        profile = shapely.Polygon([*bore, (tube.height, tube.wall_height), (0, tube.wall_height)])
        if not tube.softening:
            return profile
        soft = profile.buffer(-tube.softening).buffer(tube.softening, quad_segs=3)
        return shapely.transform(soft, lambda points: np.round(points, 9))

    def _radius(self, points: Floats) -> Floats:
        tube, (_, y, z) = self.tube, points.T
        along = np.linspace(-1, 1, _BANDS + 1)
        bulge = tube.dome * np.interp(2 * y / tube.height - 1, along, 1 - along**2)
        share = (z + self._depth) / (self._depth + tube.wall_height)  # none at the bore
        return np.asarray(tube.floor_radius + tube.lean * y + z + bulge * share)

    def _rolled(self, flat: Manifold) -> Manifold:
        y_steps = [self.tube.height / _BANDS] if self.tube.dome else []
        return relief.rolled(flat, self._period, self._facets, self._radius, y_steps)

    def _revolved(self, level: float, heights: Floats) -> Manifold:
        """The solid of revolution between the axis and this level of the relief."""
        radii = self._radius(np.column_stack((0 * heights, heights, 0 * heights + level)))
        outline = np.vstack(((0, heights[0]), np.column_stack((radii, heights)), (0, heights[-1])))
        return CrossSection([outline]).revolve(self._facets)

    def _inlay(self, solution: Solution) -> Manifold:
        tube = self.tube
        strip = self._placed(trail(self.maze, solution, self.scale, self.clear))
        floor = tube.wall_height if tube.relief == "engraved" else 0.0
        depth = min(relief.INLAY_DEPTH, tube.base_thickness / 3)
        flat = relief.raised(strip, floor - depth, floor + relief.COLOUR_LEVEL / 2)
        return self._rolled(flat ^ relief.block((0, -9, -9), (self._period, tube.height + 9, 99)))
