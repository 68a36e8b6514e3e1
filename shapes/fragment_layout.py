"""Making a layout of fragments that are grouped into cells: its walls, and its cells' centres."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import cross, norms, part_way
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.shapes.fragments import UNCUT, Fragments, distinct_points, largest_circles

# In cell sizes.
_DEEPEST_BEND = 0.26  # of an inner wall that is made straight
_ARC_TOLERANCE = 0.012  # between the region's edge and a wall. Less takes more walls.
_WIDEST_DOOR = 1.2  # a longer outer wall is divided, so that any part of it can be a door
_FLATTEST_ARC = 0.02  # curvature times chord squared, which is 8 times the bulge; less is straight

_LEAST_CHORD = 0.88  # of a line's length, for one arc to follow it. A quarter circle has 0.9.
_ARC_STEPS = 12  # straight steps in which an arc is compared with a line
# A cut cell keeps its old centre, which is in line with its neighbours', while that has this share
# of the room at the best point.
_ROOM_TO_STAY = 0.85


class _Walls(NamedTuple):
    ends: Floats  # (walls, 2, 2)
    sides: Ints  # (walls, 2)
    curvature: Floats  # (walls,)


class _Arc(NamedTuple):
    start: Floats
    end: Floats
    curvature: float


def layout_of(whole: Layout, fragments: Fragments, heads: Ints, least_room: float) -> Layout:
    """Build the layout with a cell for each of the `heads`, among which there is no scrap.

    Each centre has `least_room` about it.
    """
    head_of_cell, cell_of_fragment = np.unique(heads, return_inverse=True)
    cells_beside = np.append(cell_of_fragment, OUTSIDE)[fragments.sides]
    inner = _inner_walls(whole, fragments, cells_beside)
    outer = _outer_walls(fragments, cells_beside)
    vertices, walls = distinct_points(np.vstack((inner.ends, outer.ends)))
    parents = fragments.parents[head_of_cell]
    positions = whole.positions[parents]
    is_hub = (parents == whole.hub) & (fragments.shares[head_of_cell] > UNCUT)
    keeps_its_rings = whole.ringed and bool(is_hub.any())
    return Layout(
        vertices=vertices,
        walls=walls.reshape(-1, 2),
        sides=np.vstack((inner.sides, outer.sides)),
        curvature=np.append(inner.curvature, outer.curvature),
        centres=_centres(whole, fragments, head_of_cell, cell_of_fragment, least_room),
        positions=positions if keeps_its_rings else positions - positions.min(axis=0),
        hub=int(is_hub.argmax()) if keeps_its_rings else None,
        ringed=keeps_its_rings,
        whirled=whole.whirled,
    )


def _centres(
    whole: Layout,
    fragments: Fragments,
    head_of_cell: Ints,
    cell_of_fragment: Ints,
    least_room: float,
) -> Floats:
    """Return the uncut cells' centres, or for a cramped one the middle of the largest circle."""
    centres = whole.centres[fragments.parents[head_of_cell]]
    has_grown = np.bincount(cell_of_fragment) > 1
    is_cut = fragments.shares[head_of_cell] < UNCUT
    changed = np.flatnonzero(has_grown | is_cut)
    shapes = np.array(
        [shapely.union_all(fragments.shapes[cell_of_fragment == cell]) for cell in changed]
    )
    middles, radii = largest_circles(shapes)
    old_centres = shapely.points(centres[changed])
    room = shapely.distance(shapely.boundary(shapes), old_centres)
    stays = shapely.contains(shapes, old_centres) & (
        room > np.maximum(_ROOM_TO_STAY * radii, least_room)
    )
    centres[changed[~stays]] = np.round(middles[~stays], 4)
    return centres


def _inner_walls(whole: Layout, fragments: Fragments, cells_beside: Ints) -> _Walls:
    """Make walls of the edges between cells, each as curved as the uncut wall that it lies on."""
    is_inner = (cells_beside[:, 1] != OUTSIDE) & (cells_beside[:, 0] != cells_beside[:, 1])
    edges, sides = _straightened(fragments, fragments.edges[is_inner], cells_beside[is_inner])
    ends = fragments.vertices[edges]
    if not whole.curvature.any():
        return _Walls(ends, sides, np.zeros(len(ends)))
    uncut_walls = shapely.STRtree(shapely.linestrings(whole.vertices[whole.walls]))
    nearest = uncut_walls.nearest(shapely.points(ends.mean(axis=1)))
    # A wall that runs the other way curves the other way.
    directions = np.sign((whole.chords(nearest) * (ends[:, 1] - ends[:, 0])).sum(axis=1))
    return _Walls(ends, sides, whole.curvature[nearest] * directions)


def _straightened(fragments: Fragments, edges: Ints, sides: Ints) -> tuple[Ints, Ints]:
    """Join edges that run on between the same two cells, or a passage would leave a stub.

    Return the edges that are left, and their sides.
    """
    # With the higher cell on their right, such edges lie head to tail.
    is_turned = (sides[:, 0] < sides[:, 1])[:, None]
    edges = np.where(is_turned, edges[:, ::-1], edges)
    sides = np.where(is_turned, sides[:, ::-1], sides)
    is_bend = np.bincount(edges.ravel(), minlength=len(fragments.vertices)) == 2
    is_bend[fragments.edges[fragments.sides[:, 1] == OUTSIDE]] = False
    edge_from = {tail: edge for edge, tail in enumerate(edges[:, 0].tolist())}

    is_kept = np.ones(len(edges), np.bool_)
    for edge in np.flatnonzero(is_bend[edges[:, 1]]).tolist():
        while is_kept[edge] and is_bend[edges[edge, 1]]:
            onward = edge_from[edges[edge, 1]]
            start, bend = fragments.vertices[edges[edge]]
            end = fragments.vertices[edges[onward, 1]]
            if abs(cross(bend - start, end - start)) >= _DEEPEST_BEND * norms(end - start):
                break
            edges[edge, 1] = edges[onward, 1]
            is_kept[onward] = False
    return edges[is_kept], sides[is_kept]


def _outer_walls(fragments: Fragments, cells_beside: Ints) -> _Walls:
    """Follow the many short edges along the region's border with a few arcs."""
    ends, sides, curvature = [], [], []
    for chain, cell in _outer_chains(fragments.edges, cells_beside):
        for arc in _arcs_along(fragments.vertices[chain].tobytes()):
            ends.append((arc.start, arc.end))
            sides.append((cell, OUTSIDE))
            curvature.append(arc.curvature)
    return _Walls(np.array(ends), np.array(sides), np.array(curvature))


def _outer_chains(edges: Ints, cells_beside: Ints) -> Iterator[tuple[list[int], int]]:
    """Yield the vertices along the border from one inner wall to the next, with their cell."""
    is_outer = cells_beside[:, 1] == OUTSIDE
    is_inner = ~is_outer & (cells_beside[:, 0] != cells_beside[:, 1])
    junctions = set(edges[is_inner].ravel().tolist())
    outer_edges = zip(edges[is_outer].tolist(), cells_beside[is_outer, 0].tolist(), strict=True)
    onward = defaultdict(list)  # by vertex and cell, the heads of the edges not yet walked
    for (tail, head), cell in sorted(outer_edges):
        onward[tail, cell].append(head)

    # Chains start at junctions. What is then left is a loop, round a hole within one cell.
    for first, cell in sorted(onward, key=lambda start: start[0] not in junctions):
        while onward[first, cell]:
            chain = [first, onward[first, cell].pop()]
            while chain[-1] not in junctions and onward.get((chain[-1], cell)):
                chain.append(onward[chain[-1], cell].pop())
            yield chain, cell


@lru_cache(maxsize=4096)  # a layout is made again and again, with most of its border unchanged
def _arcs_along(points: bytes) -> tuple[_Arc, ...]:
    return tuple(_fit_arcs(np.frombuffer(points).reshape(-1, 2)))


def _fit_arcs(points: Floats) -> Iterator[_Arc]:
    """Follow a line with as few arcs as will do, none of them wider than a door.

    This is the Douglas-Peucker algorithm with arcs: a line that no arc fits is split at the point
    that is furthest from its chord.
    """
    first, last = points[0], points[-1]
    curvature = _curvature_that_fits(points)
    if curvature is None:
        chord = shapely.LineString([first, last])
        distances = shapely.distance(shapely.points(points[1:-1]), chord)
        furthest = 1 + int(np.round(distances, 6).argmax())
        yield from _fit_arcs(points[: furthest + 1])
        yield from _fit_arcs(points[furthest:])
    else:
        parts = int(float(norms(last - first)) // _WIDEST_DOOR) + 1
        corners = _points_on_arc(first, last, curvature, parts) if parts > 1 else (first, last)
        for start, end in pairwise(corners):
            yield _Arc(start, end, curvature)


def _curvature_that_fits(points: Floats) -> float | None:
    """Return the curvature of the arc through a line's ends and middle, if it follows the line."""
    if len(points) == 2:
        return 0.0
    line = shapely.LineString(points)
    first, last = points[0], points[-1]
    chord = float(norms(last - first))
    if chord <= _LEAST_CHORD * line.length:
        return None
    # Menger curvature: four times a triangle's area, over the product of its sides.
    middle = shapely.get_coordinates(line.interpolate(0.5, normalized=True))[0]
    other_sides = float(norms(middle - first) * norms(last - middle))
    curvature = 2 * float(cross(middle - first, last - middle)) / other_sides / chord
    if abs(curvature) * chord**2 <= _FLATTEST_ARC:
        curvature = math.copysign(0.0, curvature)
    arc = shapely.LineString(_points_on_arc(first, last, curvature, _ARC_STEPS))
    return curvature if shapely.hausdorff_distance(arc, line) < _ARC_TOLERANCE else None


def _points_on_arc(first: Floats, last: Floats, curvature: float, steps: int) -> Floats:
    """Return `steps + 1` evenly spaced points, of which the ends are exactly those given."""
    count = steps + 1
    points = part_way(
        np.tile(first, (count, 1)),
        np.tile(last, (count, 1)),
        np.full(count, curvature),
        np.linspace(0, 1, count),
    )
    points[[0, -1]] = first, last
    return points
