"""A surface's options, and the sizes that follow from them."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message, Named
from mazesmith.core.options import Kind, excludes, kinds, needs, option, shared
from mazesmith.core.options.rules import refused
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.panel import HeightOption, Panel
from mazesmith.export.solid.process import rounded_down, rounded_up

BENT = ("torus", "mobius", "cube", "sphere")  # which a flat layout can be bent round
SHAPES = (*BENT, "knot", "pyramid", "egg", "dodecahedron")
MESH_LAYOUTS = ("voronoi", "faces")
UPS = ("x", "y", "z", "-x", "-y", "-z")
MODEL_SIZE = 100.0

_SHAPE = Kind(
    "NAME",
    lambda it: kinds.parse_name(it, SHAPES, {"möbius": "mobius", "moebius": "mobius"}),
    SHAPES,
)
_DIAMETERS = {"torus": 90.0, "mobius": 90.0, "cube": 50.0, "sphere": 60.0, "knot": 120.0}
_USUAL_DIAMETER, _USUAL_CELLS, _USUAL_CELL = 80.0, 800, 5.0
_WIDEST_BAND = 0.36  # of the diameter
_LARGEST = 1000
_HIGHEST = 0.4  # of a cell
_SPHERE_SQUEEZE = 0.7  # a sphere's cells are this much narrower at the middle of each seam


@dataclass(frozen=True)
class SurfaceOptions(form.Form):
    heading = "Surface"
    summary = "Make one maze over a whole surface: a built-in shape, or any 3D model."
    examples = (
        "cube --diameter 40 -o cube.stl -o net.svg",
        "mobius --layout hex --diameter 60 -o strip.glb",
        "egg --relief engraved --key -o egg.stl -o egg.png",
    )
    main_options = ("shape", "model", "size", "up", "cell_size", "layout")
    argument = "shape"
    takes_no_shape, own_layouts = "a whole surface", ("faces",)
    usually: ClassVar = {
        "diameter": "from 50 for a cube to 120 for a knot",
        "band_width": "a quarter of the diameter",
        "base_thickness": "2, for a Möbius strip",
        "wall_width": "1.2; on a model, to suit its cells",
        "wall_height": "1.2; on a model, to suit its cells",
        "size": "a model's own if that is from 20 to 1,000, and else 100",
    }

    shape: str = option(
        "torus", _SHAPE, "The surface. It may also be the first argument.", label="Built-in shape"
    )
    model: Path | None = option(
        None,
        kinds.FILE,
        "Cover this STL, OBJ, PLY, 3MF or GLB, instead of a built-in shape.",
        excludes("shape", "diameter", "band_width", "base_thickness", "maze"),
        label="Your model",
    )
    size: float | None = option(
        None,
        kinds.LENGTH,
        "The longest side of a model.",
        excludes("diameter", "maze"),
        span=(30, 200),
    )
    up: str | None = option(
        None,
        kinds.choice(UPS),
        "The axis that points up in the model's file.",
        needs("model"),
        usual="z, or y in a GLB",
        label="Axis that points up",
    )
    diameter: float | None = shared(None, form.DIAMETER, excludes("maze"))
    band_width: float | None = shared(None, form.BAND_WIDTH, needs("shape=torus", "shape=mobius"))
    relief: str = shared(
        "raised", form.RELIEF, refused("A surface has no openwork.", when="openwork")
    )
    wall_height: float | None = shared(None, form.WALL_HEIGHT)
    verify: bool = shared(False, form.VERIFY._replace(rules=()))

    def __post_init__(self) -> None:
        if self.across > _LARGEST:
            raise OptionError.about(f"{self._typed_size} is too large. Give {_LARGEST} or less.")
        self.limits.check_relief(self.height)
        if self.model:
            return
        self.limits.check_wall("base_thickness", self.base)
        if not self._suits(self.across, self.band):
            raise OptionError(self._size_refusal())

    def check_bent(self) -> None:
        """Refuse what only a surface with cells laid on its mesh can have."""
        for name, is_asked in {"relief": self.rise < 0, "verify": self.verify}.items():
            if is_asked:
                cure = "a model or another shape" if self.shape == "mobius" else "--layout=voronoi"
                raise OptionError.about(f"On a {self.shape}, {{}} needs {cure}.", Named(name))
        self.limits.check_wall("wall_width", self.wall, self.squeeze)

    def for_cells(self, area: float, polygon: float | None = None) -> Self:
        """With the cells and walls that suit a model of this area, or polygons of this width."""
        usual = max(_USUAL_CELL, round(math.sqrt(area / _USUAL_CELLS), 1))
        cell = polygon or self.cell_size or max(usual, 3.6 * (self.wall_width or 0))
        wall = max(round(min(0.21 * cell, 0.5 + 0.12 * cell), 1), self.usual.wall)
        wall = self.wall_width or wall
        height = self.wall_height or max(round(min(0.2 * cell, wall), 1), self.usual.relief)
        if self.rise > 0:
            self.limits.check_wall("wall_width", wall)
        elif wall < self.limits.groove:
            raise OptionError.about(
                f"--wall-width={wall:g} is too narrow to engrave. "
                f"Give {self.limits.groove:g} or more."
            )
        if not polygon and cell < (least := rounded_up((wall + self.least_passage + 0.1) / 0.5)):
            raise OptionError.about(
                f"Cells of {cell:g} mm leave no room between walls of {wall:g} mm. Give "
                f"--cell-size={least:g} or more, or a smaller --wall-width."
            )
        if height > _HIGHEST * cell:
            raise OptionError.about(
                f"Walls {height:g} mm high would meet where the model curves. Give "
                f"--wall-height={rounded_down(_HIGHEST * cell):g} or less, or larger cells."
            )
        return replace(self, cell_size=cell, wall_width=wall, wall_height=height)

    @property
    def least_passage(self) -> float:
        """Between engraved lines, a passage is a wall of material."""
        return self.usual.wall if self.rise < 0 else self.usual.groove

    @property
    def name(self) -> str:
        return "model" if self.model or "shape" not in self.given else self.shape

    @property
    def rise(self) -> float:
        return -self.height if self.relief == "engraved" else self.height

    @property
    def _typed_size(self) -> str:
        return f"--{'size' if self.size else 'diameter'}={self.across:g}"

    def smaller(self, size: Floats, bed: float) -> str:
        return Message("Give a smaller --size.") if self.model else super().smaller(size, bed)

    def _suits(self, size: float, band: float) -> bool:
        wall, height = self._wall(size, band), self.height
        is_band_right = 2 * height + 3 * wall - 1e-9 <= band <= _WIDEST_BAND * size + 1e-9
        return size >= 6 * height + 4 * wall - 1e-9 and (is_band_right or self.shape in SHAPES[2:])

    def _size_refusal(self) -> str:
        """Suggest sizes that work, found by trial because the default wall depends on both."""
        if self.band_width:
            bands = (rounded_down(_WIDEST_BAND * self.across * it / 200) for it in range(1, 201))
            if good := [band for band in bands if self._suits(self.across, band)]:
                return Message(
                    f"--band-width={self.band:g} does not suit --diameter={self.across:g}. "
                    f"Give from {good[0]:g} to {good[-1]:g}."
                )
        size = math.ceil(self.across)
        while not self._suits(size, size / 4):
            size += 1 + size // 50
        band = Message(", and leave out --band-width") if self.band_width else ""
        return Message(f"{self._typed_size} is too small. Give {size} or more{{}}.", band)

    @property
    def has_doors(self) -> bool:
        return False

    @property
    def closure(self) -> form.Closure:
        return "band" if self.shape == "mobius" else "torus" if self.shape == "torus" else "cube"

    @property
    def across(self) -> float:
        return self.size or self.diameter or _DIAMETERS.get(self.shape, _USUAL_DIAMETER)

    @property
    def band(self) -> float:
        return self.band_width or self.across / 4

    @property
    def base(self) -> float:
        return self.base_thickness or 2.0

    @property
    def wall(self) -> float:
        return self._wall(self.across, self.band)

    def _wall(self, size: float, band: float) -> float:
        least = self.usual.wall / self._squeeze(size, band)
        return self.wall_width or max(1.2, math.ceil(10 * least) / 10)

    @property
    def settled(self) -> dict[str, float]:
        return {"base_thickness": self.base, "wall_height": self.height}

    @property
    def height(self) -> float:
        return self.wall_height or 1.2

    @property
    def radius(self) -> float:
        """The radius of a band's centre circle, or of the floor of a cube or a sphere."""
        return self._radius(self.across, self.band)

    def _radius(self, size: float, band: float) -> float:
        reach = {"torus": band / 2, "mobius": math.hypot(band / 2, self.base / 2 + self.height)}
        return size / 2 - reach.get(self.shape, self.height)

    @property
    def squeeze(self) -> float:
        """The factor by which widths shrink where the surface is tightest."""
        return self._squeeze(self.across, self.band)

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
        taller = HeightOption("diameter", self.across, 0.25)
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
