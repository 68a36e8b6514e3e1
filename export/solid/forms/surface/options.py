"""A surface's options, and the sizes that follow from them.

One command makes two things. A `BentSurface` is a flat layout bent round a simple shape. A
`DrapedSurface` is any model, with cells that are laid on its mesh.
"""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self, cast

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout, Scale
from mazesmith.core.messages import Message, Named
from mazesmith.core.options import Kind, Values, excludes, kinds, needs, option, shared
from mazesmith.core.options.common import OBJECT
from mazesmith.core.options.rules import refused
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.panel import HeightOption, Panel
from mazesmith.export.solid.process import rounded_up

BANDS = ("torus", "mobius")
BENT = (*BANDS, "cube", "sphere")  # which a flat layout can be bent round
SHAPES = (*BENT, "knot", "pyramid", "egg", "dodecahedron")
STANDING = ("pyramid", "egg")  # on a plain foot. The others are covered all over.
UPS = ("x", "y", "z", "-x", "-y", "-z")


def _parse_shape(name: object) -> str:
    if Path(str(name)).suffix:
        raise ValueError("give a file as the model, and not as a built-in shape: --model FILE.")
    return kinds.parse_name(name, SHAPES, {"möbius": "mobius", "moebius": "mobius"})


_SHAPE = Kind("NAME", _parse_shape, SHAPES)

# Sizes, in mm.
MODEL_SIZE = 100.0
_DIAMETERS = {"torus": 90.0, "mobius": 90.0, "cube": 50.0, "sphere": 60.0, "knot": 120.0}
_USUAL_DIAMETER = 80.0
_LARGEST = 1000
_LARGEST_CHOSEN = 210.0  # which fits a printer
_USUAL_WALL = 1.2
_USUAL_HEIGHT = 1.2
_USUAL_BASE = 2.0
_LEAST_CORRIDOR = 1.5

_WIDEST_BAND = 0.36  # of the diameter
_CORRIDOR = 2.5  # times the wall's width
_SPHERE_SQUEEZE = 0.7  # a sphere's cells are this much narrower at the middle of each seam

# Cells on a model.
_USUAL_CELLS = 800
_SMALLEST_USUAL_CELL = 6.0  # mm
_CELL_TO_WALL = 3.6  # the least, if only the wall is given
_TIGHTEST_OPENING = 0.5  # of a cell
_USUAL_HEIGHT_SHARE = 0.32  # of a cell
_USUAL_DEPTH_SHARE = 0.2
_TALLEST_TO_WIDTH = 1.6
_BESIDE_A_WEDGE = 0.6  # of a wall's height: the least passage that its wedge leaves open
_HIGHEST = 0.4  # of a cell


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
    takes_a_flat_maze = False
    takes_no_shape = "a whole surface"
    own_layouts = ("faces",)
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
    object: str | None = shared(None, OBJECT, needs("model"))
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

    @classmethod
    def of(cls, values: Values) -> Self:
        """Take the command's values as a bent or a draped surface, whichever they ask for."""
        if cls is not SurfaceOptions:
            return super().of(values)
        shape, layout = values.get("shape", cls.shape), values.get("layout")
        if "model" in values or "maze" in values or shape not in BENT:
            return cast(Self, DrapedSurface.of(values))
        if shape != "mobius" and layout in DrapedSurface.layouts:
            return cast(Self, DrapedSurface.of(values))
        if layout == "faces":
            raise OptionError.about("A Möbius strip has no faces. Give another --layout.")
        return cast(Self, BentSurface.of(values))

    def check(self) -> None:
        if self.across > _LARGEST:
            raise OptionError.about(f"{self._typed_size} is too large. The limit is {_LARGEST} mm.")
        self.limits.check_relief(self.height)
        if self.model:
            return
        self.limits.check_wall("base_thickness", self.base)
        if not self._suits(self.across, self.band):
            raise self._size_refusal()

    @property
    def across(self) -> float:
        """Its diameter or its longest side."""
        return self.size or self.diameter or _DIAMETERS.get(self.shape, _USUAL_DIAMETER)

    @property
    def band(self) -> float:
        return self.band_width or self.across / 4

    @property
    def base(self) -> float:
        return self.base_thickness or _USUAL_BASE

    @property
    def wall(self) -> float:
        return self._wall(self.across, self.band)

    @property
    def height(self) -> float:
        return self.wall_height or _USUAL_HEIGHT

    @property
    def room_options(self) -> dict[str, form.Room]:
        rooms = {self._size_option: form.Room(self.across, _LARGEST_CHOSEN)}
        if self.band_width:
            rooms["band_width"] = form.Room(self.band_width, _WIDEST_BAND * self.across)
        return rooms

    @property
    def settled(self) -> dict[str, float]:
        return {"base_thickness": self.base, "wall_height": self.height}

    # These take the size and the band as arguments, so that advice can try other values.

    def _wall(self, size: float, band: float) -> float:
        least = self.usual.wall / self._squeeze(size, band)
        return self.wall_width or max(_USUAL_WALL, math.ceil(10 * least) / 10)

    def _radius(self, size: float, band: float) -> float:
        if self.shape == "torus":
            return size / 2 - band / 2
        if self.shape == "mobius":
            return size / 2 - math.hypot(band / 2, self.base / 2 + self.height)
        return size / 2 - self.height

    def _squeeze(self, size: float, band: float) -> float:
        if self.shape in BANDS:
            return max(2 - size / 2 / max(self._radius(size, band), 1e-3), 0.01)
        return _SPHERE_SQUEEZE if self.shape == "sphere" else 1.0

    def _suits(self, size: float, band: float) -> bool:
        """Tell whether there is room for a passage between walls, and for a band's hole."""
        wall = self._wall(size, band)
        if size < 6 * self.height + 4 * wall - 1e-9:
            return False
        if self.shape in BANDS:
            return 2 * self.height + 3 * wall - 1e-9 <= band <= _WIDEST_BAND * size + 1e-9
        return True

    @property
    def _size_option(self) -> str:
        return "size" if self.size or self.model else "diameter"

    @property
    def _typed_size(self) -> str:
        return f"--{self._size_option}={self.across:g}"

    def _size_refusal(self) -> UnfitError:
        larger = Cure.at_least(self._size_option, self.across)
        if not self.band_width:
            return UnfitError.because(Message(f"{self._typed_size} is too small."), [larger])
        cause = Message(f"--band-width={self.band:g} does not suit {self._typed_size}.")
        widest = _WIDEST_BAND * self.across
        if self.band > widest:
            return UnfitError.because(cause, [Cure.at_most("band_width", widest), larger])
        return UnfitError.because(cause, [Cure.at_least("band_width", self.band)])


@dataclass(frozen=True)
class BentSurface(SurfaceOptions, form.BandForm):
    """A torus, a Möbius strip, a cube or a sphere, with a flat layout bent round it."""

    def check(self) -> None:
        super().check()
        if self.relief == "engraved":
            raise self._only_if_draped("relief")
        if self.verify:
            raise self._only_if_draped("verify")
        self.limits.check_wall("wall_width", self.wall, self.squeeze)

    def _only_if_draped(self, name: str) -> OptionError:
        cure = "a model or another shape" if self.shape == "mobius" else "--layout=voronoi"
        return OptionError.about(f"On a {self.shape}, {{}} needs {cure}.", Named(name))

    @property
    def ground(self) -> form.Ground:
        return form.Ground.BAND if self.shape == "mobius" else form.Ground.CLOSED

    @property
    def has_doors(self) -> bool:
        return False

    @property
    def radius(self) -> float:
        """The radius of a band's centre circle, or of the floor of a cube or a sphere."""
        return self._radius(self.across, self.band)

    @property
    def squeeze(self) -> float:
        """The factor by which widths shrink where the surface is tightest."""
        return self._squeeze(self.across, self.band)

    def panel(self) -> Panel:
        """Return the maze's area: a face of a cube or a sphere, or twice round a Möbius strip."""
        round_once = math.tau * self.radius
        width, height = {
            "torus": (round_once, math.pi * (self.band - 2 * self.height)),
            "mobius": (2 * round_once, self.band - self.wall),
            "cube": (2 * self.radius, 2 * self.radius),
            "sphere": (round_once / 4, round_once / 4),
        }[self.shape]
        corridor = max(_CORRIDOR * self.wall, _LEAST_CORRIDOR)
        if self.band_width:
            taller = HeightOption("band_width", self.band_width)
        else:
            taller = HeightOption("diameter", self.across)
        return Panel(width, height, self.wall, corridor, self.limits.groove, taller, self.squeeze)

    def scale_for(self, layout: Layout) -> Scale:
        """Return the mm to a cell size, across and down, at which the layout covers it."""
        panel = self.panel()
        if self.shape == "mobius":
            return panel.scale_for(layout)
        if self.shape == "torus":
            first, second = (layout.midpoints(walls) for walls in layout.seams.T)
            periods = np.abs(first - second).max(axis=0)
            return panel.width / periods[0], panel.height / periods[1]
        cell = 3 * panel.height / layout.bounds[1, 1]  # the net is three faces tall
        return cell, cell


@dataclass(frozen=True)
class DrapedSurface(SurfaceOptions):
    """A model from a file, or a built-in one, with cells that are laid on its mesh."""

    layouts: ClassVar = ("voronoi", "faces")

    @property
    def ground(self) -> form.Ground:
        return form.Ground.MODEL

    @property
    def name(self) -> str:
        """The name of its part in a mesh file."""
        return "model" if self.model or "shape" not in self.given else self.shape

    @property
    def stands(self) -> bool:
        """Whether it has a foot, which stays plain."""
        return bool(self.model) or self.shape in STANDING

    @property
    def rise(self) -> float:
        """How far the walls stand out. Engraved ones are negative."""
        return -self.height if self.relief == "engraved" else self.height

    @property
    def has_wedges(self) -> bool:
        return self.rise > 0 and self.limits.needs_slopes

    @property
    def least_passage(self) -> float:
        """The narrowest passage. Between engraved lines, that is a wall of material."""
        if self.rise < 0:
            return self.usual.wall
        return max(self.usual.groove, _BESIDE_A_WEDGE * self.height if self.has_wedges else 0)

    def smaller(self, size: Floats, bed: float) -> str:
        return Message("Give a smaller --size.") if self.model else super().smaller(size, bed)

    def for_cells(self, area: float, polygon: float | None = None, opening: float = 0.0) -> Self:
        """Fill in cells and walls that suit a model of this area, or polygons of this width.

        `opening` is the tightest in mm, if the cells are laid already.
        """
        usual = max(_SMALLEST_USUAL_CELL, round(math.sqrt(area / _USUAL_CELLS), 1))
        cell = polygon or self.cell_size or max(usual, _CELL_TO_WALL * (self.wall_width or 0))
        # About a fifth of a small cell, and a smaller share of a large one.
        in_proportion = round(min(0.21 * cell, 0.5 + 0.12 * cell), 1)
        wall = self.wall_width or max(in_proportion, self.usual.wall)
        usual_height = round(min(_USUAL_HEIGHT_SHARE * cell, _TALLEST_TO_WIDTH * wall), 1)
        if self.has_wedges:
            clear = (opening or _TIGHTEST_OPENING * cell - 0.11) - wall
            usual_height = min(usual_height, math.floor(10 * clear / _BESIDE_A_WEDGE) / 10)
        if self.relief == "engraved":
            usual_height = round(min(_USUAL_DEPTH_SHARE * cell, wall), 1)
        height = self.wall_height or max(usual_height, self.usual.relief)

        self._check_wall(wall)
        sized = replace(self, cell_size=cell, wall_width=wall, wall_height=height)
        least_cell = rounded_up((wall + sized.least_passage + 0.1) / _TIGHTEST_OPENING)
        if not polygon and cell < least_cell:
            cause = f"Cells of {cell:g} mm leave no room between walls of {wall:g} mm."
            raise UnfitError.because(cause, [Cure.at_least("cell_size", least_cell)])
        if height > _HIGHEST * cell:
            cause = f"Walls {height:g} mm high would meet where the model curves."
            raise UnfitError.because(cause, [Cure.at_most("wall_height", _HIGHEST * cell)])
        return sized

    def _check_wall(self, wall: float) -> None:
        if self.rise > 0:
            self.limits.check_wall("wall_width", wall)
        else:
            self.limits.check_groove(wall)
