"""The options of a surface: one maze over a whole torus, Möbius strip, cube or sphere."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.core.options import Kind, kinds, needs, option, shared
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.panel import HeightOption, Panel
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
    def closure(self) -> form.Closure:
        return "band" if self.shape == "mobius" else "torus" if self.shape == "torus" else "cube"

    @property
    def has_doors(self) -> bool:
        return False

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
            apart = np.abs(np.subtract(*(layout.midpoints(it) for it in layout.seams.T))).max(
                axis=0
            )
            return panel.width / apart[0], panel.height / apart[1]
        return (3 * panel.height / layout.bounds[1, 1],) * 2
