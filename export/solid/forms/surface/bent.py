"""One maze over a whole torus, Möbius strip, cube or sphere.

Each is made of flat reliefs, bent and sewn together along every seam.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.cube import NET
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.meshes.triangles import unstuck
from mazesmith.export.solid.forms.surface.options import BANDS, BentSurface
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import footprint, repeated, studs, trail, upright
from mazesmith.export.solid.mesh.soundness import checked, first_sound
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.printability import Relief, gap_between, process_notes

# Turns a patch's ground, with y up, into its flat solid.
Lift = Callable[[shapely.Geometry, shapely.Geometry], Manifold]
# Covers the surface with the whole maze's ground, using a Lift on each patch.
Cover = Callable[[shapely.Geometry, Lift], Manifold]

_ERROR = 0.03  # mm. A surface curves both ways, so a finer one costs many more faces.
_BOTTOM = -0.5  # of the flat base, which is dropped: the inside is solid
_MARGIN = 0.3  # mm round a patch, within which walls are built before it is trimmed


def bent_solid(surface: BentSurface, maze: Maze) -> Solid:
    """Build the surface, with its seams wherever the mesh first comes out sound."""
    scale = surface.scale_for(maze.layout)
    clear = surface.panel().clear_width(maze.layout, scale)
    walls = footprint(maze, scale, surface.wall, fill_rims=surface.shape == "mobius")
    marks = studs(maze, scale, surface.wall, surface.limits.groove)
    round_marks = gap_between(walls, marks)
    ground = shapely.union(walls, marks)
    if surface.shape not in BANDS:
        # A post on every vertex, so that two faces agree along their edge.
        corners, half = maze.layout.vertices * scale, surface.wall / 2
        posts = shapely.box(*(corners - half).T, *(corners + half).T)
        ground = shapely.simplify(shapely.union_all([ground, *posts]), 1e-6)

    def part_by(cover: Cover) -> Part:
        return _Covered(surface, maze, scale, clear, cover).part(ground)

    part = first_sound(part_by, _covers(surface, ground, sum(maze.layout.rims) / 2 * scale[1]))
    finest = Relief(
        surface.wall * surface.squeeze, clear, surface.height, surface.height, round_marks
    )
    notes = (*maze.notes, *process_notes(surface.limits, [part], finest))
    dimensions = {"diameter": surface.across, "cell_size": min(scale)}
    return Solid(maze, (part,), scale, surface.wall, dimensions, notes)


def _covers(surface: BentSurface, ground: shapely.Geometry, middle: float) -> list[Cover]:
    """List the ways to cover the surface, which differ in where the maze is cut."""
    panel = surface.panel()
    x, y = shapely.get_coordinates(ground).T
    if surface.shape == "torus":
        xs, ys = relief.quiet_seams(x, panel.width), relief.quiet_seams(y, panel.height)
        return [partial(_on_torus, surface, seam) for seam in zip(xs, ys, strict=False)]
    if surface.shape == "mobius":
        xs = relief.quiet_seams(x, panel.width / 2)
        return [partial(_on_strip, surface, (seam, middle)) for seam in xs]
    return [partial(_on_faces, surface)]


class _Covered(NamedTuple):
    """A surface with its seams chosen."""

    surface: BentSurface
    maze: Maze
    scale: Scale
    clear: float  # the width of the narrowest passage
    cover: Cover

    def part(self, ground: shapely.Geometry) -> Part:
        genus = 1 if self.surface.shape in BANDS else 0
        mesh = relief.finished(self._on_base(ground, 0), genus)
        up = (0, 0, -float(mesh.vertices[:, 2].min()))
        mesh = checked(unstuck(mesh._replace(vertices=mesh.vertices + up)), genus)
        return Part(self.surface.shape, mesh, partial(self._core, up), partial(self._inlay, up))

    def _on_base(self, ground: shapely.Geometry, top: float) -> Manifold:
        """Cover the surface with these walls, on a base whose top is at this level."""

        def lift(walls: shapely.Geometry, patch: shapely.Geometry) -> Manifold:
            standing = relief.raised(walls, -0.2, self.surface.height)
            return relief.union([relief.raised(patch, -9, top), standing])

        return self.cover(ground, lift)

    def _core(self, up: tuple[float, ...]) -> Manifold:
        return self._on_base(shapely.Polygon(), relief.COLOUR_LEVEL).translate(up)

    def _inlay(self, up: tuple[float, ...], solution: Solution) -> Manifold:
        depths = (-0.6 * relief.INLAY_DEPTH, 0.7 * relief.COLOUR_LEVEL)
        strip = trail(self.maze, solution, self.scale, self.clear)
        return self.cover(strip, lambda way, patch: relief.raised(way, *depths)).translate(up)


def _patch(ground: shapely.Geometry, lift: Lift, low: Floats, high: Floats) -> Manifold:
    """Build the part of the flat solid that lies between two corners."""
    window = shapely.box(*(low[:2] - _MARGIN), *(high[:2] + _MARGIN))
    return lift(shapely.intersection(ground, window), window.buffer(0.1)) ^ relief.block(low, high)


def _sides(width: float, height: float) -> list[relief.Plane]:
    """Return the planes of a patch whose faces are dropped, to be sewn or left open."""
    return [(0, 0), (0, width), (1, 0), (1, height), (2, _BOTTOM)]


def _on_torus(
    surface: BentSurface, seam: tuple[float, float], ground: shapely.Geometry, lift: Lift
) -> Manifold:
    """Build a torus: one period of the maze is bent into a tube, and that into a ring."""
    width, height = surface.panel().width, surface.panel().height
    ground = repeated(ground, [(turn * width, 0) for turn in (-1, 0, 1)])
    ground = repeated(ground, [(0, turn * height) for turn in (-1, 0, 1)])
    ground = upright(ground, (seam[0], seam[1] + height))

    def onto(points: Floats) -> Floats:
        x, y, z = points.T
        tube = (height / math.tau + z) * np.exp(1j * math.tau * (y / height - 0.5))
        around = (surface.radius + tube.real) * np.exp(1j * math.tau * x / width)
        return np.column_stack((around.real, around.imag, tube.imag))

    flat = _patch(ground, lift, np.array([0, 0, _BOTTOM]), np.array([width, height, 99]))
    steps = [
        width / relief.facets_for(surface.across / 2, _ERROR),
        height / relief.facets_for(surface.band / 2, _ERROR),
    ]
    return relief.sewn(relief.bent(flat, steps, onto, _sides(width, height)))


def _on_strip(
    surface: BentSurface, origin: tuple[float, float], ground: shapely.Geometry, lift: Lift
) -> Manifold:
    """Build a Möbius strip: half of the maze goes on each face of a band, which is twisted."""
    length, half = surface.panel().width / 2, surface.base / 2
    # A core for two colours must reach beyond the rims; the walls end just short of their own edge.
    reach = surface.band / 2 + (0.2 if ground.is_empty else -0.02)
    ground = repeated(ground, [(turn * 2 * length, 0) for turn in (-1, 0, 1)])
    low, high = np.array([0, -reach, -1.5 * half]), np.array([length, reach, 99])
    front, back = (
        _patch(upright(ground, (origin[0] + x, origin[1])), lift, low, high).translate((0, 0, half))
        for x in (0, length)
    )

    def onto(points: Floats) -> Floats:
        x, y, z = points.T
        across = (y + 1j * z) * np.exp(1j * math.pi * x / length)
        around = (surface.radius + across.real) * np.exp(-1j * math.tau * x / length)
        return np.column_stack((around.real, around.imag, across.imag))

    steps = [length / relief.facets_for(surface.across / 2, _ERROR / 2), reach / 2.5]
    flat = relief.union([front, back.scale((1, -1, -1))])
    return relief.sewn(relief.bent(flat, steps, onto, [(0, 0), (0, length)]))


def _on_faces(surface: BentSurface, ground: shapely.Geometry, lift: Lift) -> Manifold:
    """Build a cube or a sphere, from the six faces of its net."""
    side = surface.panel().width
    if surface.shape == "sphere":
        onto = partial(_onto_sphere, surface)
        steps = [side / (relief.facets_for(surface.across / 2, _ERROR) // 4)] * 2
    else:
        onto = partial(_onto_cube, surface)
        steps = []
    patches = []
    for (column, row), axes in NET.items():
        local = upright(ground, (column * side, (row + 1) * side))
        flat = _patch(local, lift, np.array([0, 0, _BOTTOM]), np.array([side, side, 99]))
        if not flat.is_empty():
            mesh = relief.bent(flat, steps, onto, _sides(side, side))
            patches.append(mesh._replace(vertices=mesh.vertices @ np.array(axes)))
    return relief.sewn(*patches)


def _onto_cube(surface: BentSurface, points: Floats) -> Floats:
    """Map onto a cube's face. Walls on an edge lean out, to meet those of the next face."""
    across, up = points[:, :2] - surface.radius, points[:, 2:]
    on_edge = np.abs(across) > surface.radius - 1e-6
    return np.hstack((across + on_edge * np.sign(across) * up, surface.radius + up))


def _onto_sphere(surface: BentSurface, points: Floats) -> Floats:
    """Map a face onto the sphere by equal angles, which keeps the cells near one size."""
    slopes = np.tan(points[:, :2] / surface.radius - math.pi / 4)
    rays = np.column_stack((slopes, np.ones(len(points))))
    stretch = (surface.radius + points[:, 2]) / np.linalg.norm(rays, axis=1)
    return np.asarray(rays * stretch[:, None])
