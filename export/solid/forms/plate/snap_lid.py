"""A printed lid that snaps over a plate, one way only. In mm, with y up and the floor at z = 0.

Its skirt goes round the plate's side. Slits through the whole lid free lengths of the skirt as
springs, each with a catch near its tip. They lie along the layers, and so bend the way that a print
is strong. A key on the plate, or its loop, passes through a gap in the skirt.

     ____________   ___________________    ___
    |  skirt     | |  v    spring          |key|     from above
    |____________| |_______________________|   |
                 |______________ slit
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import shapely
from manifold3d import Manifold
from shapely.ops import substring

from mazesmith.core.arrays import Floats
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.geometry.arcs import norms
from mazesmith.export.geometry.polygons import CLEANING, filled, grown
from mazesmith.export.solid.forms.plate.options import DENT, LID_PLAY, LID_RIM, PlateOptions
from mazesmith.export.solid.forms.springs import spring_length
from mazesmith.export.solid.mesh import relief

THICKNESS = 1.4  # of its roof
HEADROOM = 0.05  # over the walls

_LONGEST_SKIRT = 5.5
_SLIT = 0.6
_DENT_PLAY = 0.12
_GRIP = DENT - _DENT_PLAY  # how far a catch reaches into the plate's side, and so a spring bends
_CATCH_ROOT = 0.5  # how far it reaches into the spring
_CATCH_HALF_LENGTH = 1.0  # of its tip
_CATCH_FROM_THE_TIP = 2.6
_CATCH_HEIGHT = 1.6  # above the skirt's edge
_SLOPE = 1.05  # of its faces, which print without support and ride over the plate's edge
_KEY = 2.0  # half its width
_KEY_PLAY = 0.3
_BETWEEN_SPRINGS = 2.5  # of skirt, at the least
_SPRINGS_APART = 55.0
_FEWEST_SPRINGS, _USUAL_SPRINGS = 2, 4
_PLACES_APART = 0.5  # that are tried
_INTO_THE_SPRING = 0.02  # so that a slit leaves no skin

_STRAIGHT = 0.96
_STRAIGHT_ENOUGH = (0.98, 0.9, 0.75, 0.0)  # for a whole spring, at each try
_UNEVEN = 0.14  # of the edge, by which a gap between catches may be more than even


@dataclass(frozen=True)
class SnapLid:
    plate: PlateOptions
    outline: shapely.Geometry  # of the plate
    loop: shapely.Geometry  # by which it hangs. It may be empty.

    def lid(self, windows: shapely.Geometry) -> Manifold:
        """Build the lid in its place on the plate."""
        top = self._roof + THICKNESS
        hollow = relief.raised(self._seat, self._edge - 1, self._roof)
        gap = relief.raised(
            grown(self._key, _KEY_PLAY, sharp=True), self._edge - 1, self._roof - 0.01
        )
        lid = relief.raised(self.plan(windows), self._edge, top) - relief.union([hollow, gap])
        return lid + self._catches(_GRIP)

    def plan(self, windows: shapely.Geometry) -> shapely.Geometry:
        """Return the area of the lid's roof."""
        clear_of_the_loop = grown(self.loop.difference(self._seat), _KEY_PLAY)
        openings = shapely.union_all([windows, *self._slits, filled(clear_of_the_loop)])
        pieces = shapely.get_parts(grown(self._seat, LID_RIM).difference(openings))
        return shapely.simplify(pieces[shapely.area(pieces).argmax()], CLEANING)  # with no crumbs

    def fitted(self, plate: Manifold) -> Manifold:
        """Give the plate the dents for the catches, and a key unless its loop serves as one."""
        dented = plate - self._catches(DENT)
        if not self.loop.is_empty:
            return dented
        tab = self._key.intersection(grown(self._seat, LID_RIM))
        return dented + relief.raised(tab, -self.plate.base, self.plate.height - _KEY_PLAY)

    @property
    def _roof(self) -> float:
        return self.plate.height + HEADROOM

    @property
    def _edge(self) -> float:
        """The level of the skirt's edge."""
        return self._roof - min(self.plate.height + self.plate.base - 1, _LONGEST_SKIRT)

    @cached_property
    def _seat(self) -> shapely.Geometry:
        return grown(self.outline, LID_PLAY)

    @cached_property
    def _line(self) -> shapely.LineString:
        """The plate's edge, anticlockwise from the key or the loop and back to it."""
        ring = shapely.orient_polygons(self.outline).exterior
        _, bottom, _, _ = ring.bounds
        front = shapely.Point(self.outline.centroid.x, bottom)
        first = ring.project(front if self.loop.is_empty else self.loop.centroid)
        halves = (substring(ring, first, ring.length), substring(ring, 0, first))
        return shapely.LineString(np.vstack([shapely.get_coordinates(half) for half in halves]))

    def _at(self, along: Floats | float) -> tuple[Floats, Floats]:
        """Return points of the plate's edge, and the way outward at each."""
        line = self._line
        before, at, after = (
            shapely.get_coordinates(
                shapely.line_interpolate_point(line, np.add(along, step) % line.length)
            )
            for step in (-_CATCH_HALF_LENGTH, 0, _CATCH_HALF_LENGTH)
        )
        outward = (after - before)[:, ::-1] * (1, -1)
        return at, outward / norms(outward)[:, None]

    def _across(self, along: float, inward: float, half_width: float) -> shapely.Geometry:
        """Return a strip from within the plate's edge, out through the skirt."""
        (at,), (outward,) = self._at(along)
        ends = [at - inward * outward, at + (LID_PLAY + 2 * LID_RIM) * outward]
        return shapely.LineString(ends).buffer(half_width, cap_style="flat")

    @cached_property
    def _key(self) -> shapely.Geometry:
        if not self.loop.is_empty:
            return shapely.Polygon()
        return self._across(0.0, DENT, _KEY)

    @property
    def _spring(self) -> float:
        """The length of a spring, from its root to its tip."""
        return spring_length(LID_RIM, _GRIP) + _CATCH_FROM_THE_TIP

    @cached_property
    def _tips(self) -> Floats:
        """Spread the springs round the edge, where it bends least. Return how far along each is."""
        taken = _KEY if self.loop.is_empty else float(np.ptp(self.loop.bounds[::2])) / 2
        clear, length = taken + _BETWEEN_SPRINGS, self._line.length
        places = np.arange(clear, length - clear - self._spring, _PLACES_APART)
        at_the_catch = self._straightness(places - _SLIT, 2 * _CATCH_FROM_THE_TIP)
        all_along = self._straightness(places, self._spring)

        wanted = max(_USUAL_SPRINGS, round(length / _SPRINGS_APART))
        for counts in ((wanted, _USUAL_SPRINGS - 1), (_FEWEST_SPRINGS,)):
            for least, count in product(_STRAIGHT_ENOUGH, counts):
                tips = self._spread(
                    places[(all_along >= least) & (at_the_catch > _STRAIGHT)], count
                )
                if tips is not None:
                    return tips
        cures = [Cure("grid", None), Cure("rings", None), Cure("printed_lid", None)]
        raise UnfitError.because("The plate is too small for the springs of a lid.", cures)

    def _straightness(self, starts: Floats, length: float) -> Floats:
        """Measure stretches of the edge, from 1 if they are straight to 0 if they turn back."""
        along = starts[:, None] + np.linspace(0, length, 9)
        _, outward = self._at(along.ravel())
        return norms(outward.reshape(*along.shape, 2).mean(axis=1))

    def _spread(self, places: Floats, count: int) -> Floats | None:
        """Choose so many places at about even steps, if that can be done with no side left bare."""
        length, tips = self._line.length, []
        for even in (np.arange(count) + 0.5) * length / count - _CATCH_FROM_THE_TIP:
            if not len(places):
                return None
            tips.append(places[np.abs(places - even).argmin()])
            places = places[np.abs(places - tips[-1]) > self._spring + _BETWEEN_SPRINGS]
        gaps = np.diff(np.sort(tips), append=min(tips) + length)
        return np.sort(tips) if gaps.max() < length * (1 / count + _UNEVEN) else None

    @property
    def _slits(self) -> list[shapely.Geometry]:
        """Return for each spring the slit along it, and across the skirt at its tip."""
        middle = shapely.orient_polygons(grown(self._seat, -_SLIT / 2)).exterior
        slits = []
        for tip in self._tips.tolist():
            at, outward = self._at(tip + np.arange(0, self._spring, _PLACES_APART / 2))
            along = shapely.get_coordinates(shapely.shortest_line(middle, shapely.points(at)))[::2]
            out = along[0] + (_SLIT + 2 * LID_RIM) * outward[0]
            line = shapely.simplify(shapely.LineString([out, *along]), CLEANING)
            slits.append(grown(line, _SLIT / 2 + _INTO_THE_SPRING))
        return slits

    def _catches(self, depth: float) -> Manifold:
        """Build ridges that reach so far into the plate's side."""
        half = _SLOPE * (depth + LID_PLAY + _CATCH_ROOT)
        length = _CATCH_HALF_LENGTH + depth - _GRIP
        back = LID_PLAY + _CATCH_ROOT
        corners = [(-depth, side * length, 0.0) for side in (-1, 1)]
        corners += [(back, side * (length + 0.4), z) for side in (-1, 1) for z in (-half, half)]
        catch = Manifold.hull_points(corners)
        places = zip(*self._at(self._tips + _CATCH_FROM_THE_TIP), strict=True)
        return relief.union(
            catch.transform(
                [[x, -y, 0, at[0]], [y, x, 0, at[1]], [0, 0, 1, self._edge + _CATCH_HEIGHT]]
            )
            for at, (x, y) in places
        )
