"""The plain body of a ring or a cylinder, and the rolling of it.

It is built flat, with x running round the tube, y up it, and z out from the floor of the passages.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold

from mazesmith.core.arrays import Floats
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.mesh import relief

_DEEPEST_ROOT = 0.6  # mm of a wall, in the base
_FAR = 999  # mm


@dataclass(frozen=True)
class Shell:
    tube: Tube

    @cached_property
    def period(self) -> float:
        return self.tube.panel.width

    @cached_property
    def facets(self) -> int:
        return relief.facets_for(self.tube.outer_radius)

    @cached_property
    def depth(self) -> float:
        """The distance from the floor to the corners of the faceted bore."""
        widest = self.tube.bore_radius + self.tube.most_swell
        thickness = self.tube.floor_radius - self.tube.bore_radius
        return thickness - (relief.bore_corners(widest, self.facets) - widest)

    @property
    def root(self) -> float:
        """The level in the base from which walls rise."""
        return -min(self.depth / 2, _DEEPEST_ROOT)

    @property
    def room(self) -> Manifold:
        """The space of exactly one period."""
        return relief.block((0, 0, -_FAR), (self.period, self.tube.height, _FAR))

    def band(self, top: float) -> Manifold:
        """Build the plain band, from the bore up to this level."""
        tube = self.tube
        along = np.linspace(-1, 1, tube.bands + 1 if tube.flare else 2)
        bore = np.column_stack(((along + 1) * tube.height / 2, tube.flare * along**2 - self.depth))
        profile = shapely.Polygon([*bore, (tube.height, top), (0, top)])
        return relief.bar(softened(profile, tube.softening), self.period)

    def rolled(self, flat: Manifold) -> Manifold:
        tube = self.tube
        is_curved = tube.dome or tube.silhouette or (tube.flare and tube.is_all_openwork)
        y_steps = [tube.height / tube.bands] if is_curved else []
        solid = relief.rolled(flat, self.period, self.facets, self._radius, y_steps)
        return solid.scale([tube.enlargement] * 3)

    def floor(self) -> Manifold:
        """Build the floor of a pot, which reaches into its side."""
        heights = np.array([0, self.tube.floor_thickness])
        return self._revolved(-self.depth / 2, heights, self.tube.floor_hole / 2)

    def core(self) -> Manifold:
        """Build the solid that holds the base, and not the walls."""
        heights = np.linspace(0, self.tube.height, self.tube.bands + 1)
        return self._revolved(relief.COLOUR_LEVEL, np.array([-1, *heights, self.tube.height + 1]))

    def _radius(self, points: Floats) -> Floats:
        """Return the distance from the axis at which each point of the flat tube comes to lie."""
        tube = self.tube
        _, y, z = points.T
        along = np.linspace(-1, 1, tube.bands + 1)
        to_a_rim = np.interp(2 * y / tube.height - 1, along, along**2)
        share = (z + self.depth) / (self.depth + tube.wall_height)  # none at the bore
        bulge = tube.dome * (1 - to_a_rim) * share
        if tube.is_all_openwork:  # it has no base to cut the flare from
            bulge += tube.flare * to_a_rim * (1 - share)
        z = np.where(z > 0, z * tube.relief_share(y), z)
        return np.asarray(tube.floor_radius + tube.swell(y) + z + bulge)

    def _revolved(self, level: float, heights: Floats, hole: float = 0.0) -> Manifold:
        """Build the solid of revolution from the axis, or a hole, out to this level of z."""
        radii = self._radius(np.array([(0, y, level) for y in heights]))
        if hole:
            hole = relief.bore_corners(hole, self.facets)
        side = np.column_stack((radii, heights))
        outline = np.vstack(((hole, heights[0]), side, (hole, heights[-1])))
        return CrossSection([outline * self.tube.enlargement]).revolve(self.facets)


def softened(profile: shapely.Geometry, radius: float) -> shapely.Geometry:
    """Round a profile's outer corners, by a morphological opening."""
    if not radius:
        return profile
    soft = profile.buffer(-radius).buffer(radius, quad_segs=3)
    return shapely.transform(soft, lambda points: np.round(points, 9))
