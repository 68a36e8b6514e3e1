"""Where a maze's drawing lies on the unrolled tube: all the way round it, or as labels.

Both are in mm. On the drawing y points down, and on the tube up.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
import shapely

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import Layout, Scale
from mazesmith.export.geometry.polygons import CLEANING
from mazesmith.export.solid.forms.tube.dimensions import Tube

BEYOND = 0.05  # that a rim wall is drawn out, to be trimmed
MARGIN = 0.7  # of the window round one period, within which walls are built

_ON_THE_RIM = 0.01
_LONGEST_STEP = 2.0  # of a label's lines, where the tube bends them


@dataclass(frozen=True)
class Placing:
    tube: Tube
    layout: Layout
    scale: Scale

    @property
    def shifts(self) -> list[float]:
        """How far round each copy of the maze is moved."""
        raise NotImplementedError

    @property
    def window(self) -> shapely.Geometry:
        return shapely.box(
            -MARGIN, -MARGIN, self.tube.panel.width + MARGIN, self.tube.height + MARGIN
        )

    def flat(self, points: Floats) -> Floats:
        """Convert (n, 2) points of the drawing to those of its first copy on the tube."""
        raise NotImplementedError

    def line(self, points: Floats) -> Floats:
        """Convert a polyline, with any more points that it needs to follow the tube."""
        return self.flat(points)

    def stretch(self, y: Floats) -> tuple[Floats, Floats]:
        """Return the factors by which a post is to be squeezed at each height: across, and up."""
        raise NotImplementedError

    def area(self, ground: shapely.Geometry) -> shapely.Geometry:
        """Convert an area of the drawing, with all its copies."""
        raise NotImplementedError


@dataclass(frozen=True)
class AllRound(Placing):
    """One period of a maze that wraps, with the copies on either side of it."""

    seam: float  # where the drawing is cut

    @property
    def shifts(self) -> list[float]:
        return [turn * self.tube.panel.width for turn in (-1, 0, 1)]

    def flat(self, points: Floats) -> Floats:
        tube = self.tube
        bottom = self.layout.rims[1] * self.scale[1] + tube.wall_width / 2 + tube.border
        x, along = ((points - (self.seam, bottom)) * (1, -1)).T
        return np.column_stack((x, tube.height_at(along) if tube.silhouette else along))

    def stretch(self, y: Floats) -> tuple[Floats, Floats]:
        if self.tube.silhouette:
            return self.tube.stretch(y)
        return np.ones(len(y)), np.ones(len(y))

    def area(self, ground: shapely.Geometry) -> shapely.Geometry:
        # It is simplified first, so that all copies have the same corners and the seam matches.
        once = _valid(shapely.transform(shapely.simplify(ground, CLEANING), self.flat))
        copies = [shapely.transform(once, partial(np.add, (shift, 0))) for shift in self.shifts]
        placed = shapely.union_all(shapely.intersection(copies, self.window))
        # This drops only the corners that the union leaves in the middle of straight edges.
        placed = shapely.simplify(placed, 1e-6)
        return _valid(shapely.transform(placed, self._past_the_rims))

    def _past_the_rims(self, points: Floats) -> Floats:
        """Draw out what lies on a rim, or on what polishing will take off it."""
        tube = self.tube
        y = points[:, 1]
        to_an_edge = np.minimum(y, tube.height - y)
        is_on_a_rim = (to_an_edge > -_ON_THE_RIM) & (to_an_edge < tube.polish + _ON_THE_RIM)
        y[is_on_a_rim] = np.where(y[is_on_a_rim] < tube.height / 2, -BEYOND, tube.height + BEYOND)
        return points


@dataclass(frozen=True)
class Labels(Placing):
    """Copies of a flat maze at even steps round the tube. Lengths are kept, round it and up it."""

    @property
    def shifts(self) -> list[float]:
        step = self.tube.panel.width / self.tube.copies
        return [copy * step for copy in range(self.tube.copies)]

    def flat(self, points: Floats) -> Floats:
        tube, fit = self.tube, self.tube.fit
        assert fit
        right, up = ((points - self.layout.bounds.mean(axis=0) * self.scale) * (1, -1)).T
        if fit.place.is_turned:
            right, up = -up, right
        y = tube.height_at(fit.place.middle + up)
        across, _ = self.stretch(y)
        return np.column_stack((tube.panel.width / tube.copies / 2 + right / across, y))

    def line(self, points: Floats) -> Floats:
        return self.flat(shapely.get_coordinates(self._in_steps(shapely.linestrings(points))))

    def stretch(self, y: Floats) -> tuple[Floats, Floats]:
        return self.tube.stretch(y, self.tube.wall_height / 2)

    def area(self, ground: shapely.Geometry) -> shapely.Geometry:
        once = _valid(
            shapely.transform(self._in_steps(shapely.simplify(ground, CLEANING)), self.flat)
        )
        return shapely.union_all(
            [shapely.transform(once, partial(np.add, (shift, 0))) for shift in self.shifts]
        )

    def _in_steps(self, shape: shapely.Geometry) -> shapely.Geometry:
        is_straight = not (self.tube.lean or self.tube.silhouette)
        return shape if is_straight else shapely.segmentize(shape, _LONGEST_STEP)


def _valid(area: shapely.Geometry) -> shapely.Geometry:
    if area.is_valid:
        return area
    return shapely.make_valid(area, method="structure")
