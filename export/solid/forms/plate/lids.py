"""What keeps a ball in: a seat for a clear sheet, or a printed lid that snaps on.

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
from mazesmith.core.geometry.segments import joined
from mazesmith.core.maze import Maze
from mazesmith.export.drawing.model import CUT, HAIRLINE, Drawing, Layer
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines
from mazesmith.export.geometry.polygons import CLEANING, filled, grown, outlines, widened
from mazesmith.export.solid.forms.plate.options import LID_PLAY, LID_RIM, PlateOptions
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import upright
from mazesmith.export.solid.mesh.struts import needs_strut

_USUAL_SHEET = 2.0
_CUTOUT_MARGIN = 2

# An outline is stepped if this share of its corners turn inward by about 45 degrees or more.
_STEPPED_SHARE = 0.12
_SHARP_TURN = 0.7  # a sine
# The depth of the hollows that are filled, in cells: a step, or else only a slight dent.
_STEP_DEPTH = 1.5
_DENT_DEPTH = 0.1

# The printed lid.
_THICKNESS = 1.4
_LONGEST_SKIRT = 5.5
_SLOT = 0.56  # in diameters of the ball. It is still held where four slots meet.
_WIDEST_OPENING = 0.84  # likewise
_TIE = 0.8
_LONGEST_SLOT = 7  # cells, between two ties
_SMALLEST_SLOT = 0.3  # mm²
_GRIP = 0.3  # how far a catch reaches into the plate's side
_CATCH_ROOT = 0.6  # and how far into the lid's
_CATCH_HEIGHT = 1.5  # above the skirt's edge
_CATCH_HALF_LENGTH = 1.5
_DENT_PLAY = 0.12
_CATCHES_APART = 45.0
_FEWEST_CATCHES = 4
_PLACES_TRIED = 9  # for each catch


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


def slots(maze: Maze, cell: float, ball: float) -> shapely.Geometry:
    """Return slots over every passage, with thin ties that stiffen the lid. Here y points down."""
    lines = joined(*centre_lines(maze.layout, all_openings(maze))).placed((cell, cell))
    tied = maze.passage_walls[needs_strut(maze, _LONGEST_SLOT, _LONGEST_SLOT, []), 0]
    middles = maze.layout.midpoints(tied) * cell
    chords = maze.layout.chords(tied)
    across = 0.5 * ball * chords / np.linalg.norm(chords, axis=1, keepdims=True)
    ties = grown(shapely.linestrings(np.stack((middles - across, middles + across), 1)), _TIE / 2)
    open_area = widened(lines, _SLOT * ball, False).difference(shapely.union_all(ties))

    # Where many slots meet, the ball could get out.
    too_wide = shapely.get_parts(grown(open_area, -_WIDEST_OPENING / 2 * ball))
    bars = [_bar_across(open_area, spot.centroid, ball) for spot in too_wide if not spot.is_empty]
    pieces = shapely.get_parts(open_area.difference(shapely.union_all(bars)))
    pieces = pieces[shapely.area(pieces) > _SMALLEST_SLOT]
    return shapely.simplify(shapely.union_all(pieces), CLEANING)


def _bar_across(area: shapely.Geometry, middle: shapely.Point, reach: float) -> shapely.Geometry:
    """Return a bar through this point of the area, by way of its nearest edge."""
    at, edge = shapely.get_coordinates(shapely.shortest_line(middle, area.boundary))
    half = (edge - at) * reach / np.linalg.norm(edge - at)
    return grown(shapely.LineString([at - half, at + half]), _TIE / 2)


def snap_lid(
    plate: PlateOptions, outline: shapely.Geometry, windows: shapely.Geometry
) -> tuple[Manifold, Manifold]:
    """Build the lid in its place over a plate whose floor is z = 0, and its catches' dents."""
    skirt = min(plate.height + plate.base - 1, _LONGEST_SKIRT)
    seat = grown(outline, LID_PLAY)
    roof = plate.height + 0.05
    hollow = relief.raised(seat, roof - 2 * skirt, roof)
    lid = relief.raised(grown(seat, LID_RIM), roof - skirt, roof + _THICKNESS)
    lid -= hollow + relief.raised(windows, 0, 2 * roof + _THICKNESS)

    height = roof - skirt + _CATCH_HEIGHT
    places = list(zip(*_places_of_catches(outline), strict=True))
    tip = LID_PLAY + _GRIP
    catches = relief.union(_catch(at, outward, height, tip) for at, outward in places)
    dents = relief.union(_catch(at, outward, height, tip + _DENT_PLAY) for at, outward in places)
    return lid + catches, dents


def _places_of_catches(outline: shapely.Geometry) -> tuple[Floats, Floats]:
    """Spread points round the outline, where it bends least. Also return the way outward."""
    ring = shapely.orient_polygons(outline).exterior
    count = max(_FEWEST_CATCHES, round(ring.length / _CATCHES_APART))
    shares = np.arange(count)[:, None] + np.linspace(0.25, 0.75, _PLACES_TRIED)
    along = (shares * ring.length / count).ravel()

    def points_at(offset: float) -> Floats:
        points = shapely.line_interpolate_point(ring, (along + offset) % ring.length)
        return np.asarray(shapely.get_coordinates(points))

    before, at, after = points_at(-_CATCH_HALF_LENGTH), points_at(0), points_at(_CATCH_HALF_LENGTH)
    bends = np.round(np.linalg.norm(before + after - 2 * at, axis=1), 2).reshape(count, -1)
    off_middle = np.abs(np.arange(_PLACES_TRIED) - _PLACES_TRIED // 2)  # which settles a tie
    best = np.arange(count) * _PLACES_TRIED + (bends + 1e-3 * off_middle).argmin(axis=1)
    outward = (after - before)[best, ::-1] * (1, -1)
    return at[best], outward / np.linalg.norm(outward, axis=1, keepdims=True)


def _catch(at: Floats, outward: Floats, height: float, depth: float) -> Manifold:
    """Build a pyramid that points in from the lid's side. Its steep faces ride over an edge."""
    middle = np.append(at, height)
    out = np.append(outward, 0)
    along = np.array([-outward[1], outward[0], 0])
    back = middle + (LID_PLAY + _CATCH_ROOT) * out
    half = 1.1 * (depth + _CATCH_ROOT)
    offsets = (2 * half * along, -2 * half * along, (0, 0, half), (0, 0, -half))
    tip = middle + (LID_PLAY - depth) * out
    return Manifold.hull_points([*(back + offset for offset in offsets), tip])
