"""What a layout carries when its cells lie on a 3D model."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mazesmith.core.arrays import Floats, Ints, read_only, restore_read_only
from mazesmith.core.meshes.surface import Surface
from mazesmith.core.meshes.topology import unit
from mazesmith.core.meshes.triangles import Mesh

CURVE_POINTS = 9  # along each wall. Saved files depend on it.
_FEWEST_GRAINS = 300  # on a model, so that one with a dozen cells still keeps its corners
_NEARLY_UP = (0, 1e-3, 1)  # tilted, so that a level top has a right and an up too


@dataclass(frozen=True, eq=False, repr=False)
class Drape:
    """A model, and how a layout's cells and walls lie on it."""

    model: Mesh  # closed, in mm, and standing on z = 0
    cell_size: float  # mm
    curves: Floats  # (walls, CURVE_POINTS, 3): along each wall, in cell sizes
    facing: Floats  # (cells, 3): outward at each centre
    in_view: Ints  # the cells that are fit for a mark, and are seen while the model stands
    is_smooth: bool  # walls flow into each other, and don't keep to the model's edges
    stands: bool  # on a plain foot, under which no wall may reach

    def __post_init__(self) -> None:
        for name, dtype in (("curves", np.float64), ("facing", np.float64), ("in_view", np.int32)):
            array = np.ascontiguousarray(getattr(self, name), dtype)
            object.__setattr__(self, name, read_only(array))

    def __getstate__(self) -> dict[str, Any]:
        """Leave the surface out of a pickle, since it holds a manifold."""
        return {name: value for name, value in vars(self).items() if name != "surface"}

    __setstate__ = restore_read_only

    @cached_property
    def surface(self) -> Surface:
        """The model's surface, measured at the scale of these cells."""
        return Surface(self.model, grain_of(self.model, self.cell_size))


def grain_of(model: Mesh, cell_size: float) -> float:
    """Return the scale at which a model is measured: a cell's, unless its cells are very few."""
    return min(cell_size, math.sqrt(model.area / _FEWEST_GRAINS))


def tangents(facing: Floats) -> tuple[Floats, Floats]:
    """Return the directions right and up, for one who looks at the surface from outside."""
    right = unit(np.cross(_NEARLY_UP, facing))
    return right, np.cross(facing, right)
