"""A layout whose cells lie on a model."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import OUTSIDE, Layout, Scale
from mazesmith.core.meshes.surface import Surface
from mazesmith.core.meshes.topology import unit
from mazesmith.core.meshes.triangles import Mesh

CURVE_POINTS = 9
_FEWEST_GRAINS = 300


def grain_of(model: Mesh, cell_size: float) -> float:
    """The scale at which a model is measured: a cell's, unless its cells are very few."""
    return min(cell_size, math.sqrt(model.area / _FEWEST_GRAINS))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Draped(Layout):
    """Its vertices and centres have three coordinates, with z up. Left and right are as seen from
    outside, and OUTSIDE is where the model stays plain. Rows are rings about the highest cell.
    """

    model: Mesh  # closed, in mm, and standing on z = 0
    cell_size: float  # mm
    curves: Floats  # (walls, CURVE_POINTS, 3): along each wall, in cell sizes
    facing: Floats  # (cells, 3): outward at each centre
    in_view: Ints  # the cells that are fit for a mark, and are seen while the model stands
    is_smooth: bool  # walls flow into each other, and don't keep to the model's edges
    stands: bool  # on a plain foot, under which no wall may reach

    def __getstate__(self) -> dict[str, Any]:
        return {name: it for name, it in vars(self).items() if name != "surface"}

    @cached_property
    def surface(self) -> Surface:
        return Surface(self.model, grain_of(self.model, self.cell_size))

    @cached_property
    def is_rectilinear(self) -> bool:
        return False

    @property
    def level_gap(self) -> int:
        return 1

    @cached_property
    def bounds(self) -> Floats:
        return np.array([self.vertices.min(axis=0), self.vertices.max(axis=0)])

    def midpoints(self, walls: Ints) -> Floats:
        return np.asarray(self.curves[walls, CURVE_POINTS // 2])

    def bearings(self, walls: Ints, cells: Ints | int) -> Floats:
        right, up = tangents(self.facing[cells])
        offsets = self.midpoints(walls) - self.centres[cells]
        return np.asarray(np.arctan2((offsets * up).sum(axis=-1), (offsets * right).sum(axis=-1)))

    def narrowest(self, scale: Scale) -> float:
        return float(norms(self.chords(self.edge_walls)).min(initial=1)) * min(scale)

    def clearances(self) -> Floats:
        walls, side = np.nonzero(self.sides != OUTSIDE)
        cells, diameters = self.sides[walls, side], np.full(self.cells, np.inf)
        apart = norms(self.curves[walls] - self.centres[cells, None]).min(axis=1)
        np.minimum.at(diameters, cells, 2 * apart)
        return diameters


def tangents(facing: Floats) -> tuple[Floats, Floats]:
    """Right and up, for one who looks at the surface from outside."""
    right = unit(np.cross((0, 1e-3, 1), facing))
    return right, np.cross(facing, right)
