"""The outline of a lid, and the seat for a clear sheet that keeps a ball in.

Lengths are in mm, and y points up.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.arcs import cross, norms
from mazesmith.export.drawing.model import CUT, HAIRLINE, Drawing, Layer
from mazesmith.export.geometry.polygons import filled, grown, outlines
from mazesmith.export.solid.forms.plate.options import LID_RIM, PlateOptions
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import upright

_USUAL_SHEET = 2.0
_CUTOUT_MARGIN = 2

# An outline is stepped if this share of its corners turn inward by about 45 degrees or more.
_STEPPED_SHARE = 0.12
_SHARP_TURN = 0.7  # a sine
# The depth of the hollows that are filled, in cells: a step, or else only a slight dent.
_STEP_DEPTH = 1.5
_DENT_DEPTH = 0.1


def following(plan: shapely.Geometry, cell: float) -> shapely.Geometry:
    """Smooth the steps of the cells out of a maze's outline, but keep its true bays."""
    points = np.array(shapely.orient_polygons(plan).exterior.coords)[:-1]
    points = np.roll(points, -np.lexsort(points.T)[0], axis=0)  # to begin on its hull
    sides = np.roll(points, -1, axis=0) - points
    turns = cross(sides, np.roll(sides, -1, axis=0)) / norms(sides) / np.roll(norms(sides), -1)
    is_stepped = np.mean(turns < -_SHARP_TURN) > _STEPPED_SHARE
    depth = (_STEP_DEPTH if is_stepped else _DENT_DEPTH) * cell
    hollows = _shallow_hollows(np.vstack((points, points[:1])), depth)
    whole = shapely.union_all([plan, *(grown(hollow, 0.002, True) for hollow in hollows)])
    return shapely.simplify(filled(whole), 0.02)


def _shallow_hollows(chain: Floats, depth: float) -> Iterator[shapely.Geometry]:
    """Yield the hollows between a line and its convex hull that are under this depth.

    A deep hollow is split where it is deepest, and its sides are searched in turn.
    """
    for first, last in pairwise(_on_the_hull(chain)):
        hollow = chain[first : last + 1]
        depths = shapely.distance(shapely.points(hollow), shapely.LineString(hollow[[0, -1]]))
        deepest = depths.max()
        one, other = np.flatnonzero(depths > deepest - 1e-3)[[0, -1]]
        # A narrow notch with a flat bottom, such as a heart's, is part of the shape.
        width = math.dist(hollow[0], hollow[-1])
        is_cleft = other > one and deepest > max(0.65 * depth, 0.33 * width)
        if deepest >= depth or is_cleft:
            for side in (hollow[: one + 1], hollow[one : other + 1], hollow[other:]):
                if len(side) > 2:
                    yield from _shallow_hollows(side, depth)
        elif len(hollow) > 2:
            yield shapely.make_valid(shapely.Polygon(hollow))


def _on_the_hull(chain: Floats) -> list[int]:
    """Return the points that are left when each right turn is cut off, as in a Graham scan."""
    kept = [0]
    for index in range(1, len(chain)):
        while len(kept) > 1:
            before, at = chain[kept[-2]], chain[kept[-1]]
            if cross(at - before, chain[index] - at) >= -1e-6:
                break
            kept.pop()
        kept.append(index)
    return kept


def tray(plate: PlateOptions, seat: shapely.Geometry) -> Manifold:
    """Build the base, with a rim that stands round a clear sheet."""
    top = plate.height + (plate.lid_thickness or _USUAL_SHEET)
    return relief.raised(grown(seat, LID_RIM), -plate.base, top) - relief.raised(seat, 0, 2 * top)


def cutout(sheet: shapely.Geometry) -> Drawing:
    """Draw the clear sheet, to be cut out."""
    left, bottom, right, top = sheet.bounds
    edge = outlines(upright(sheet, (left - _CUTOUT_MARGIN, top + _CUTOUT_MARGIN)))
    width = right - left + 2 * _CUTOUT_MARGIN
    height = top - bottom + 2 * _CUTOUT_MARGIN
    return Drawing(width, height, None, (Layer("cut", edge, CUT, HAIRLINE),))
