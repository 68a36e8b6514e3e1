"""What keeps a ball in: a seat for a clear sheet, or a printed lid that snaps on. y points up."""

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
from mazesmith.export.solid.mesh.struts import LARGEST_WINDOW, needs_strut

TOP = 1.4  # mm, the thickness of a printed lid
_SLOT = 0.56  # in diameters of the ball. It is still held where four slots meet.
_TIE = 0.8
_GRIP = 0.3  # mm that a catch reaches into the plate's side
_CATCHES_APART = 45.0


def following(plan: shapely.Geometry, cell: float) -> shapely.Geometry:
    """The maze's outline with the steps of its cells smoothed away, but not its true bays."""
    points = np.array(shapely.orient_polygons(plan).exterior.coords)[:-1]
    points = np.roll(points, -np.lexsort(points.T)[0], axis=0)  # to begin on its hull
    sides = np.roll(points, -1, axis=0) - points
    turns = cross(sides, np.roll(sides, -1, axis=0)) / norms(sides) / np.roll(norms(sides), -1)
    is_stepped = np.mean(turns < -0.7) > 0.12
    fills = _shallows(np.vstack((points, points[:1])), (1.5 if is_stepped else 0.1) * cell)
    whole = shapely.union_all([plan, *(grown(it, 0.002, True) for it in fills)])
    return shapely.simplify(filled(whole), 0.02)


def _shallows(chain: Floats, depth: float) -> Iterator[shapely.Geometry]:
    """The hollows of a line that are under this depth. A deep one is split where it is deepest."""
    points, outer = shapely.points(chain), [0]
    for index in range(1, len(chain)):
        while len(outer) > 1 and cross(*np.diff(chain[[*outer[-2:], index]], axis=0)) < -1e-6:
            outer.pop()
        outer.append(index)
    for first, last in pairwise(outer):
        hollow = chain[first : last + 1]
        depths = shapely.distance(points[first : last + 1], shapely.LineString(hollow[[0, -1]]))
        one, other = np.flatnonzero(depths > depths.max() - 1e-3)[[0, -1]]
        width = math.dist(hollow[0], hollow[-1])
        is_cleft = other > one and depths.max() > max(0.65 * depth, 0.33 * width)
        if depths.max() >= depth or is_cleft:
            for part in (hollow[: one + 1], hollow[one : other + 1], hollow[other:]):
                yield from _shallows(part, depth) if len(part) > 2 else ()
        elif len(hollow) > 2:
            yield shapely.make_valid(shapely.Polygon(hollow))


def tray(plate: PlateOptions, seat: shapely.Geometry) -> Manifold:
    """The base, with a rim that stands round a sheet."""
    top = plate.height + (plate.lid_thickness or 2.0)
    return relief.raised(grown(seat, LID_RIM), -plate.base, top) - relief.raised(seat, 0, 2 * top)


def cutout(sheet: shapely.Geometry) -> Drawing:
    left, bottom, right, top = sheet.bounds
    edge = outlines(upright(sheet, (left - 2, top + 2)))
    return Drawing(right - left + 4, top - bottom + 4, None, (Layer("cut", edge, CUT, HAIRLINE),))


def slots(maze: Maze, cell: float, ball: float) -> shapely.Geometry:
    """Over every passage, with a thin tie here and there to stiffen the lid. y points down."""
    lines = joined(*centre_lines(maze.layout, all_openings(maze))).placed((cell, cell))
    tied = maze.passage_walls[needs_strut(maze, LARGEST_WINDOW, []), 0]
    middles, chords = maze.layout.midpoints(tied) * cell, maze.layout.chords(tied)
    across = 0.5 * ball * chords / np.linalg.norm(chords, axis=1, keepdims=True)
    ties = grown(shapely.linestrings(np.stack((middles - across, middles + across), 1)), _TIE / 2)
    open_area = widened(lines, _SLOT * ball, False).difference(shapely.union_all(ties))
    # Where many slots meet, the ball could get out.
    roomy = grown(open_area, -0.42 * ball)
    bars = [
        _bar_across(open_area, it.centroid, ball)
        for it in shapely.get_parts(roomy)
        if not it.is_empty
    ]
    pieces = shapely.get_parts(open_area.difference(shapely.union_all(bars)))
    return shapely.simplify(shapely.union_all(pieces[shapely.area(pieces) > 0.3]), CLEANING)


def _bar_across(area: shapely.Geometry, middle: shapely.Point, reach: float) -> shapely.Geometry:
    """Through this point of the area, by way of its nearest edge."""
    at, edge = shapely.get_coordinates(shapely.shortest_line(middle, area.boundary))
    half = (edge - at) * reach / np.linalg.norm(edge - at)
    return grown(shapely.LineString([at - half, at + half]), _TIE / 2)


def snap_lid(
    plate: PlateOptions, outline: shapely.Geometry, windows: shapely.Geometry
) -> tuple[Manifold, Manifold]:
    """The lid in its place over a plate whose floor is z = 0, and the dents for its catches."""
    reach = min(plate.height + plate.base - 1, 5.5)
    seat, roof = grown(outline, LID_PLAY), plate.height + 0.05
    lid = relief.raised(grown(seat, LID_RIM), roof - reach, roof + TOP)
    lid -= relief.raised(seat, roof - 2 * reach, roof) + relief.raised(windows, 0, 2 * roof + TOP)
    places = [(*it, roof - reach + 1.5) for it in _catches(outline)]
    tip = LID_PLAY + _GRIP
    catches = relief.union(_diamond(it, tip, 0.6) for it in places)
    dents = relief.union(_diamond(it, tip + 0.12, 0.6) for it in places)
    return lid + catches, dents


def _catches(outline: shapely.Geometry) -> Floats:
    """(n, 4): places spread round the outline where it bends least, with the way outward."""
    ring = shapely.orient_polygons(outline).exterior
    count = max(4, round(ring.length / _CATCHES_APART))
    along = (np.arange(count)[:, None] + np.linspace(0.25, 0.75, 9)) * ring.length / count
    before, at, after = (
        shapely.get_coordinates(
            shapely.line_interpolate_point(ring, (along.ravel() + it) % ring.length)
        )
        for it in (-1.5, 0, 1.5)
    )
    bends = np.round(np.linalg.norm(before + after - 2 * at, axis=1), 2).reshape(count, -1)
    best = np.arange(count) * 9 + (bends + 1e-3 * np.abs(np.arange(9) - 4)).argmin(axis=1)
    outward = (after - before)[best, ::-1] * (1, -1)
    return np.hstack((at[best], outward / np.linalg.norm(outward, axis=1, keepdims=True)))


def _diamond(place: tuple[float, ...], depth: float, root: float) -> Manifold:
    """A pyramid that points in from the lid's side. Its faces are steep, and ride over an edge."""
    x, y, out_x, out_y, z = place
    middle, out, along = (
        np.array([x, y, z]),
        np.array([out_x, out_y, 0]),
        np.array([-out_y, out_x, 0]),
    )
    back, half = middle + (LID_PLAY + root) * out, 1.1 * (depth + root)
    corners = [
        back + it for it in (2 * half * along, -2 * half * along, (0, 0, half), (0, 0, -half))
    ]
    return Manifold.hull_points([*corners, middle + (LID_PLAY - depth) * out])
