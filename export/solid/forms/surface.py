"""One maze over a whole torus, Möbius strip, cube or sphere.

Each is made of flat reliefs, bent and sewn together along every seam.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.cube import NET
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Message
from mazesmith.core.options import Kind, kinds, needs, option, shared
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import footprint, repeated, studs, trail, upright
from mazesmith.export.solid.mesh.soundness import checked, first_sound
from mazesmith.export.solid.mesh.triangles import unstuck
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.panel import HeightOption, Panel
from mazesmith.export.solid.printability import Relief, gap_between, process_notes
from mazesmith.export.solid.process import rounded_down

SHAPES = ("torus", "mobius", "cube", "sphere")

_SHAPE = Kind(
    "NAME",
    lambda it: kinds.parse_name(it, SHAPES, {"möbius": "mobius", "moebius": "mobius"}),
    SHAPES,
)
_DIAMETERS = {"torus": 90.0, "mobius": 90.0, "cube": 50.0, "sphere": 60.0}
_WIDEST_BAND = 0.36  # of the diameter
_LARGEST = 1000
_SPHERE_SQUEEZE = 0.7  # a sphere's cells are this much narrower at the middle of each seam

# Turns a patch's ground, with y up, into its flat solid.
Lift = Callable[[shapely.Geometry, shapely.Geometry], Manifold]
# Covers the surface with the whole maze's ground, using a Lift on each patch.
Cover = Callable[[shapely.Geometry, Lift], Manifold]

_ERROR = 0.03  # mm. A surface curves both ways, so a finer one costs many more faces.
_BOTTOM = -0.5  # of the flat base, which is dropped: the inside is solid


@dataclass(frozen=True)
class SurfaceOptions(form.Form):
    heading = "Surface"
    summary = "Make one maze over a whole torus, Möbius strip, cube or sphere."
    examples = (
        "cube --diameter 40 -o cube.stl -o net.svg",
        "mobius --layout hex --diameter 60 -o strip.glb",
    )
    main_options = ("shape", "diameter", "cell_size", "layout")
    argument = "shape"
    takes_no_shape, takes_a_maze = "a whole surface", False
    usually: ClassVar = {
        "diameter": "90, but 50 for a cube and 60 for a sphere",
        "band_width": "a quarter of the diameter",
        "base_thickness": "2, for a Möbius strip",
        "wall_width": "1.2",
        "wall_height": "1.2",
    }

    shape: str = option("torus", _SHAPE, "The surface. It may also be the first argument.")
    diameter: float | None = shared(None, form.DIAMETER)
    band_width: float | None = shared(None, form.BAND_WIDTH, needs("shape=torus", "shape=mobius"))
    wall_height: float | None = shared(None, form.WALL_HEIGHT)

    def __post_init__(self) -> None:
        if self.size > _LARGEST:
            raise OptionError.about(
                f"--diameter={self.size:g} is too large. Give {_LARGEST} or less."
            )
        self.limits.check_relief(self.height)
        self.limits.check_wall("base_thickness", self.base)
        if not self._suits(self.size, self.band):
            raise OptionError(self._size_refusal())
        self.limits.check_wall("wall_width", self.wall, self.squeeze)

    def _suits(self, size: float, band: float) -> bool:
        wall, height = self._wall(size, band), self.height
        is_band_right = 2 * height + 3 * wall - 1e-9 <= band <= _WIDEST_BAND * size + 1e-9
        return size >= 6 * height + 4 * wall - 1e-9 and (is_band_right or self.shape in SHAPES[2:])

    def _size_refusal(self) -> str:
        """Suggest sizes that work, found by trial because the default wall depends on both."""
        if self.band_width:
            bands = (rounded_down(_WIDEST_BAND * self.size * it / 200) for it in range(1, 201))
            if good := [band for band in bands if self._suits(self.size, band)]:
                return Message(
                    f"--band-width={self.band:g} does not suit --diameter={self.size:g}. Give from "
                    f"{good[0]:g} to {good[-1]:g}."
                )
        size = math.ceil(self.size)
        while not self._suits(size, size / 4):
            size += 1 + size // 50
        band = Message(", and leave out --band-width") if self.band_width else ""
        return Message("--diameter={:g} is too small. Give {} or more{}.", self.size, size, band)

    @property
    def has_doors(self) -> bool:
        return False

    @property
    def closure(self) -> form.Closure:
        return "band" if self.shape == "mobius" else "torus" if self.shape == "torus" else "cube"

    @property
    def size(self) -> float:
        return self.diameter or _DIAMETERS[self.shape]

    @property
    def band(self) -> float:
        return self.band_width or self.size / 4

    @property
    def base(self) -> float:
        return self.base_thickness or 2.0

    @property
    def wall(self) -> float:
        return self._wall(self.size, self.band)

    def _wall(self, size: float, band: float) -> float:
        least = self.usual.wall / self._squeeze(size, band)
        return self.wall_width or max(1.2, math.ceil(10 * least) / 10)

    @property
    def height(self) -> float:
        return self.wall_height or 1.2

    @property
    def radius(self) -> float:
        """The radius of a band's centre circle, or of the floor of a cube or a sphere."""
        return self._radius(self.size, self.band)

    def _radius(self, size: float, band: float) -> float:
        reach = {"torus": band / 2, "mobius": math.hypot(band / 2, self.base / 2 + self.height)}
        return size / 2 - reach.get(self.shape, self.height)

    @property
    def squeeze(self) -> float:
        """The factor by which widths shrink where the surface is tightest."""
        return self._squeeze(self.size, self.band)

    def _squeeze(self, size: float, band: float) -> float:
        if self.shape in SHAPES[:2]:
            return max(2 - size / 2 / max(self._radius(size, band), 1e-3), 0.01)
        return _SPHERE_SQUEEZE if self.shape == "sphere" else 1.0

    def panel(self) -> Panel:
        """The maze's area: one face of a cube or a sphere, or twice round a Möbius strip."""
        round_once = math.tau * self.radius
        width, height = {
            "torus": (round_once, math.pi * (self.band - 2 * self.height)),
            "mobius": (2 * round_once, self.band - self.wall),
            "cube": (2 * self.radius,) * 2,
            "sphere": (round_once / 4,) * 2,
        }[self.shape]
        corridor, groove = max(2.5 * self.wall, 1.5), self.limits.groove
        taller = HeightOption("diameter", self.size, 0.25)
        if self.band_width:
            taller = HeightOption("band_width", self.band_width)
        return Panel(width, height, self.wall, corridor, groove, taller, self.squeeze)

    def scale_for(self, maze: Maze) -> Scale:
        layout, panel = maze.layout, self.panel()
        if self.shape == "mobius":
            return panel.scale_for(layout)
        if self.shape == "torus":
            first, second = (layout.midpoints(it) for it in layout.seams.T)
            apart = np.abs(first - second).max(axis=0)
            return panel.width / apart[0], panel.height / apart[1]
        return (3 * panel.height / layout.bounds[1, 1],) * 2


def surface_solid(surface: SurfaceOptions, maze: Maze, solution: Solution) -> Solid:
    scale, panel = surface.scale_for(maze), surface.panel()
    clear = panel.clear_width(maze.layout, scale)
    ground = footprint(maze, scale, surface.wall, fill_rims=surface.shape == "mobius")
    marks = studs(maze, scale, surface.wall)
    round_marks, ground = gap_between(ground, marks), shapely.union(ground, marks)
    covers: list[Cover]
    if surface.shape in ("cube", "sphere"):
        # A post on every vertex, so that two faces agree along their edge.
        corners, half = maze.layout.vertices * scale, surface.wall / 2
        posts = shapely.box(*(corners - half).T, *(corners + half).T)
        ground = shapely.simplify(shapely.union_all([ground, *posts]), 1e-6)
        covers = [partial(_on_faces, surface)]
    elif surface.shape == "torus":
        x, y = shapely.get_coordinates(ground).T
        xs, ys = relief.quiet_seams(x, panel.width), relief.quiet_seams(y, panel.height)
        covers = [partial(_on_torus, surface, seam) for seam in zip(xs, ys, strict=False)]
    else:
        middle = sum(maze.layout.rims) / 2 * scale[1]
        xs = relief.quiet_seams(shapely.get_coordinates(ground)[:, 0], panel.width / 2)
        covers = [partial(_on_strip, surface, (seam, middle)) for seam in xs]
    part = first_sound(lambda it: _Covered(surface, maze, scale, clear, it).part(ground), covers)
    finest = Relief(
        surface.wall * surface.squeeze, clear, surface.height, surface.height, round_marks
    )
    notes = (*maze.notes, *process_notes(surface.limits, [part], finest))
    dimensions = {"diameter": surface.size, "cell_size": min(scale)}
    return Solid(maze, (part,), scale, surface.wall, dimensions, notes)


class _Covered(NamedTuple):
    surface: SurfaceOptions
    maze: Maze
    scale: Scale
    clear: float  # the width of the narrowest passage
    cover: Cover

    def part(self, ground: shapely.Geometry) -> Part:
        genus = int(self.surface.shape in ("torus", "mobius"))
        mesh = relief.finished(self._on_base(ground, 0), genus)
        up = (0, 0, -float(mesh.vertices[:, 2].min()))
        mesh = checked(unstuck(mesh._replace(vertices=mesh.vertices + up)), genus)
        return Part(self.surface.shape, mesh, partial(self._core, up), partial(self._inlay, up))

    def _on_base(self, ground: shapely.Geometry, top: float) -> Manifold:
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
    """The flat solid between two corners, and above the bottom."""
    window = shapely.box(*(low[:2] - 0.3), *(high[:2] + 0.3))
    return lift(shapely.intersection(ground, window), window.buffer(0.1)) ^ relief.block(low, high)


def _sides(width: float, height: float) -> list[relief.Plane]:
    return [(0, 0), (0, width), (1, 0), (1, height), (2, _BOTTOM)]


def _on_torus(
    surface: SurfaceOptions, seam: tuple[float, float], ground: shapely.Geometry, lift: Lift
) -> Manifold:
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
    facets = [relief.facets_for(it / 2, _ERROR) for it in (surface.size, surface.band)]
    steps = [width / facets[0], height / facets[1]]
    return relief.sewn(relief.bent(flat, steps, onto, _sides(width, height)))


def _on_strip(
    surface: SurfaceOptions, origin: tuple[float, float], ground: shapely.Geometry, lift: Lift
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

    steps = [length / relief.facets_for(surface.size / 2, _ERROR / 2), reach / 2.5]
    flat = relief.union([front, back.scale((1, -1, -1))])
    return relief.sewn(relief.bent(flat, steps, onto, [(0, 0), (0, length)]))


def _on_faces(surface: SurfaceOptions, ground: shapely.Geometry, lift: Lift) -> Manifold:
    side, patches = surface.panel().width, []
    steps = [side / (relief.facets_for(surface.size / 2, _ERROR) // 4)] * 2
    for (column, row), axes in NET.items():
        local = upright(ground, (column * side, (row + 1) * side))
        flat = _patch(local, lift, np.array([0, 0, _BOTTOM]), np.array([side, side, 99]))
        if not flat.is_empty():
            onto = partial(_onto_sphere if surface.shape == "sphere" else _onto_cube, surface)
            mesh = relief.bent(flat, steps * (surface.shape == "sphere"), onto, _sides(side, side))
            patches.append(mesh._replace(vertices=mesh.vertices @ np.array(axes)))
    return relief.sewn(*patches)


def _onto_cube(surface: SurfaceOptions, points: Floats) -> Floats:
    """Map onto a cube's face. Walls on an edge lean out, to meet those of the next face."""
    across, up = points[:, :2] - surface.radius, points[:, 2:]
    on_edge = np.abs(across) > surface.radius - 1e-6
    return np.hstack((across + on_edge * np.sign(across) * up, surface.radius + up))


def _onto_sphere(surface: SurfaceOptions, points: Floats) -> Floats:
    """Map a face onto the sphere by equal angles, which keeps the cells near one size."""
    slopes = np.tan(points[:, :2] / surface.radius - math.pi / 4)
    rays = np.column_stack((slopes, np.ones(len(points))))
    stretch = (surface.radius + points[:, 2]) / np.linalg.norm(rays, axis=1)
    return np.asarray(rays * stretch[:, None])
