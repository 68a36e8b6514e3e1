"""One maze over the whole of a torus, a Möbius strip, a cube or a sphere. Their dimensions."""

import math
from dataclasses import dataclass

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import Kind, flag, option
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.panel import HeightOption, Panel, too_fine_notes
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


@dataclass(frozen=True)
class SurfaceOptions(form.Form):
    heading = "Surface"

    shape: str = option("torus", _SHAPE, "Also the first word after `surface`.")
    diameter: float | None = option(
        None, kinds.LENGTH, "Over the wall tops; a cube's side. Default: 90, 90, 50 or 60."
    )
    band_width: float | None = option(
        None, kinds.LENGTH, "Across a torus's tube or a Möbius strip. Default: a quarter of that."
    )
    base_thickness: float | None = form.base_thickness("2, for a Möbius strip")
    wall_width: float | None = form.wall_width("1.2")
    wall_height: float | None = form.wall_height("1.2")

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, takers in (("band_width", SHAPES[:2]), ("base_thickness", ("mobius",))):
            if getattr(self, name) and self.shape not in takers:
                raise OptionError(f"{flag(name)} goes with {' or '.join(takers)}.")
        if self.size > _LARGEST:
            raise OptionError(f"--diameter {self.size:g} is too large. Give {_LARGEST} or less.")
        self.limits.check_relief(self.height)
        self.limits.check_wall("--base-thickness", self.base)
        if not self._suits(self.size, self.band):
            raise OptionError(self._size_refusal())
        self.limits.check_wall("--wall-width", self.wall, self.squeeze)

    def _suits(self, size: float, band: float) -> bool:
        wall, height = self._wall(size, band), self.height
        is_band_right = 2 * height + 3 * wall - 1e-9 <= band <= _WIDEST_BAND * size + 1e-9
        return size >= 6 * height + 4 * wall - 1e-9 and (is_band_right or self.shape in SHAPES[2:])

    def _size_refusal(self) -> str:
        """The default wall depends on both sizes, so those that would work are found by trial."""
        if self.band_width:
            bands = (rounded_down(_WIDEST_BAND * self.size * it / 200) for it in range(1, 201))
            if good := [band for band in bands if self._suits(self.size, band)]:
                return (
                    f"--band-width {self.band:g} does not suit --diameter {self.size:g}. "
                    f"Give from {good[0]:g} to {good[-1]:g}."
                )
        size = math.ceil(self.size)
        while not self._suits(size, size / 4):
            size += 1 + size // 50
        band = ", and leave out --band-width" if self.band_width else ""
        return f"--diameter {self.size:g} is too small. Give {size} or more{band}."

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
        """Of the circle that a band goes round; or else of the floor."""
        return self._radius(self.size, self.band)

    def _radius(self, size: float, band: float) -> float:
        reach = {"torus": band / 2, "mobius": math.hypot(band / 2, self.base / 2 + self.height)}
        return size / 2 - reach.get(self.shape, self.height)

    @property
    def squeeze(self) -> float:
        """What is left of a width where the surface is tightest."""
        return self._squeeze(self.size, self.band)

    def _squeeze(self, size: float, band: float) -> float:
        if self.shape in SHAPES[:2]:
            return max(2 - size / 2 / max(self._radius(size, band), 1e-3), 0.01)
        return _SPHERE_SQUEEZE if self.shape == "sphere" else 1.0

    def panel(self) -> Panel:
        """For a cube or a sphere, one face. A Möbius strip's one side goes round twice."""
        round_once = math.tau * self.radius
        width, height = {
            "torus": (round_once, math.pi * (self.band - 2 * self.height)),
            "mobius": (2 * round_once, self.band - self.wall),
            "cube": (2 * self.radius,) * 2,
            "sphere": (round_once / 4,) * 2,
        }[self.shape]
        corridor, groove = max(2.5 * self.wall, 1.5), self.limits.groove
        taller = HeightOption("--diameter", self.size, 0.25)
        if self.band_width:
            taller = HeightOption("--band-width", self.band_width)
        return Panel(width, height, self.wall, corridor, groove, taller, self.squeeze)

    def _scale(self, maze: Maze) -> Scale:
        layout, panel = maze.layout, self.panel()
        if self.shape == "mobius":
            return panel.scale_for(layout)
        if self.shape == "torus":
            apart = np.abs(np.subtract(*(layout.midpoints(it) for it in layout.seams.T))).max(
                axis=0
            )
            return panel.width / apart[0], panel.height / apart[1]
        return (3 * panel.height / layout.bounds[1, 1],) * 2

    def build(self, maze: Maze, solution: Solution) -> Solid:
        from mazesmith.export.solid.forms.surface.mesh import surface_part

        form.refuse_tunnels(maze)
        scale = self._scale(maze)
        clear = self.panel().clear_width(maze.layout, scale)
        part = surface_part(self, maze, scale, clear)
        notes = maze.notes + too_fine_notes(self.limits, self.wall * self.squeeze, clear)
        dimensions = {"diameter": self.size, "cell_size": min(scale)}
        return Solid(maze, (part,), scale, self.wall, dimensions, notes)
