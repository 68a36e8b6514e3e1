"""A layout whose cells lie on a model. It answers a layout's questions in three dimensions."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import OUTSIDE, Columns, Layout, Scale
from mazesmith.core.meshes.drape import CURVE_POINTS, Drape, tangents


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Draped(Layout):
    """A layout on a model.

    Its vertices and centres have three coordinates, with z up and the front towards -y. Left and
    right are as seen from outside, and OUTSIDE is where the model stays plain. Rows are rings about
    the highest cell.
    """

    drape: Drape = field()  # which takes away the default of None

    @property
    def takes_doors(self) -> bool:
        return False

    @property
    def cells_in_view(self) -> Ints:
        return self.drape.in_view

    @property
    def view_axes(self) -> Floats:
        return np.array([(1.0, 0.0, 0.0), (0.0, 0.0, -1.0)])

    @property
    def middle(self) -> Floats:
        """A point in front of the model, so that the nearest cell is one that faces it."""
        low, high = self.bounds
        return np.asarray((low + high) / 2 + (0, low[1] - high[1], 0))

    @cached_property
    def is_rectilinear(self) -> bool:
        return False

    @property
    def level_gap(self) -> int:
        return 1  # it has one level, so its third coordinate is not to be scaled

    @cached_property
    def bounds(self) -> Floats:
        return np.array([self.vertices.min(axis=0), self.vertices.max(axis=0)])

    def along_rows(self) -> Floats:
        first, second = self.centres[self.graph.edges].swapaxes(0, 1)
        steps = first - second
        steepness = (
            steps[:, 2] / norms(steps)
        ) ** 2  # rows are level, so a steep step crosses them
        return np.asarray(np.round(1 - steepness, 6))

    def columns(self) -> Columns:
        row, place = self.positions.T
        # Each row is shared among as many columns as the longest has cells, each one cell size.
        widths = np.bincount(row) / (int(place.max()) + 1)
        return Columns(place / widths[row], widths)

    def midpoints(self, walls: Ints) -> Floats:
        return np.asarray(self.drape.curves[walls, CURVE_POINTS // 2])

    def bearings(self, walls: Ints, cells: Ints | int) -> Floats:
        right, up = tangents(self.drape.facing[cells])
        offsets = self.midpoints(walls) - self.centres[cells]
        return np.asarray(np.arctan2((offsets * up).sum(axis=-1), (offsets * right).sum(axis=-1)))

    def narrowest(self, scale: Scale) -> float:
        return float(norms(self.chords(self.edge_walls)).min(initial=1)) * min(scale)

    def clearances(self) -> Floats:
        walls, side = np.nonzero(self.sides != OUTSIDE)
        cells = self.sides[walls, side]
        apart = norms(self.drape.curves[walls] - self.centres[cells, None]).min(axis=1)
        diameters = np.full(self.cells, np.inf)
        np.minimum.at(diameters, cells, 2 * apart)
        return diameters
