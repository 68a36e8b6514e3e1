"""Cutting a region into fragments along a layout's walls, and grouping them into cells.

A fragment that is large enough heads a cell. The rest are scraps, which join their neighbours. A
grouping is an array of `heads`: for each fragment, the fragment that heads its cell, or SCRAP.
"""

import heapq
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import OUTSIDE, Layout

SCRAP = -1

# In cell sizes.
_CIRCLE_TOLERANCE = 0.004  # to which a cell's largest circle is found
_SIMPLIFYING = 0.002  # by which the region's edge may move, to save vertices
_NECK = 0.16  # a gap that walls of the usual width close, or nearly
_OVERSHOOT = 1e-6  # so that a line is sure to cross the one that it ends on
_SHIFT = (3.1e-4, 1.7e-4)  # too slight to see, but keeps straight edges of the region off the walls

# Shares of the area of an uncut cell.
UNCUT = 0.999  # all of it, but for rounding
_LEAST_ALONE = 0.5  # for a fragment to be a cell. No cell can so give rise to two.
_LEAST_PAIRED = 0.6  # for two scraps to be a cell together

Polygons = NDArray[Any]


class Fragments(NamedTuple):
    """The pieces into which walls cut a region, and the straight edges about them."""

    shapes: Polygons  # (fragments,)
    parents: Ints  # (fragments,): the cell of the uncut layout that each lies in, or OUTSIDE
    shares: Floats  # (fragments,): of their parent's area, or 0
    vertices: Floats  # (vertices, 2)
    edges: Ints  # (edges, 2): clockwise about the first of their sides
    sides: Ints  # (edges, 2): a fragment, and another or OUTSIDE


class _Border(NamedTuple):
    """An edge between two fragments, as one of them sees it."""

    length: float
    fragment: int
    neighbour: int


def cut_into_fragments(whole: Layout, region: Geometry) -> Fragments:
    """Cut the region along the walls of the layout, which are taken to be straight."""
    region = shapely.transform(region.simplify(_SIMPLIFYING), lambda points: points + _SHIFT)
    walls = shapely.linestrings(whole.vertices[whole.walls])
    necks = _necks(whole, walls, region)
    lines = shapely.multilinestrings([*walls, *necks, *shapely.get_parts(region.boundary)])
    shapes = shapely.get_parts(shapely.polygonize(shapely.get_parts(shapely.node(lines))))

    # Keep those within the region, in an order that does not depend on the library.
    spots = shapely.get_coordinates(shapely.point_on_surface(shapes))
    order = np.lexsort(np.round(spots, 6).T)
    order = order[shapely.contains_xy(region, *spots[order].T)]
    shapes = shapely.orient_polygons(shapes[order])

    parents, parent_areas = _cells_at(whole, walls, spots[order])
    shares = np.where(parents == OUTSIDE, 0.0, shapely.area(shapes) / parent_areas)
    vertices, edges, sides = _edges_of(shapes)
    return Fragments(shapes, parents, shares, vertices, edges, sides)


def _necks(whole: Layout, walls: NDArray[Any], region: Geometry) -> NDArray[Any]:
    """Return a line across each gap between the walls and the edge that the ink would close.

    What lies beyond such a gap is then a fragment of its own, and can join another cell.
    """
    edge = region.boundary
    shapely.prepare([region, edge])
    features = np.concatenate((shapely.points(whole.vertices), walls))
    features = features[shapely.dwithin(edge, features, _NECK)]
    features = features[shapely.contains_properly(region, features)]
    to_the_edge = shapely.shortest_line(features, edge)
    # A wall that leaves the region may also pass close by one of its corners.
    corners = shapely.points(shapely.get_coordinates(edge.simplify(_NECK)))
    corner, wall = shapely.STRtree(walls).query(corners, "dwithin", _NECK)
    to_a_corner = shapely.shortest_line(walls[wall], corners[corner])
    is_inside = shapely.contains(region, shapely.centroid(to_a_corner))
    to_a_corner = to_a_corner[is_inside & shapely.intersects(edge, walls[wall])]

    ends = shapely.get_coordinates(np.concatenate((to_the_edge, to_a_corner))).reshape(-1, 2, 2)
    ends = np.unique(ends, axis=0)  # a wall may be nearest at its vertex
    ends = ends[norms(ends[:, 1] - ends[:, 0]) > _OVERSHOOT]
    steps = ends[:, 1] - ends[:, 0]
    overshoot = _OVERSHOOT * steps / norms(steps)[:, None]
    # A line that went on past a vertex could miss it by a rounding error.
    vertices = np.vstack((whole.vertices, shapely.get_coordinates(edge)))
    is_at_a_vertex = np.isin(ends @ (1, 1j), vertices @ (1, 1j))
    overshot = ends + np.stack((-overshoot, overshoot), axis=1)
    ends = np.where(is_at_a_vertex[..., None], ends, overshot)
    return np.asarray(shapely.linestrings(ends))


def _cells_at(whole: Layout, walls: NDArray[Any], points: Floats) -> tuple[Ints, Floats]:
    """Return the cell that each point lies in, or OUTSIDE, and that cell's area."""
    polygons = shapely.get_parts(shapely.polygonize(walls))
    tree = shapely.STRtree(polygons)
    # The polygons come in no order, so each is known by the centre within it.
    cell_of_polygon = np.full(len(polygons), OUTSIDE)
    cell, polygon = tree.query(shapely.points(whole.centres), "within")
    cell_of_polygon[polygon] = cell

    cells = np.full(len(points), OUTSIDE)
    areas = np.full(len(points), np.inf)
    point, polygon = tree.query(shapely.points(points), "within")
    cells[point] = cell_of_polygon[polygon]
    areas[point] = shapely.area(polygons)[polygon]
    return cells, areas


def _edges_of(shapes: Polygons) -> tuple[Floats, Ints, Ints]:
    """Return the vertices of polygons that fit together, each edge once, and its two sides."""
    rings, shape_of_ring = shapely.get_rings(shapes, return_index=True)
    points, ring_of_point = shapely.get_coordinates(rings, return_index=True)
    vertices, vertex_of_point = distinct_points(points)
    in_one_ring = np.diff(ring_of_point) == 0
    edges = np.column_stack((vertex_of_point[:-1], vertex_of_point[1:]))[in_one_ring]
    owners = shape_of_ring[ring_of_point[1:][in_one_ring]]

    # A neighbour has the same edge the other way round.
    owner_of = dict(zip(map(tuple, edges.tolist()), owners.tolist(), strict=True))
    neighbours = [owner_of.get((head, tail), OUTSIDE) for tail, head in edges.tolist()]
    sides = np.column_stack((owners, neighbours))
    is_first = sides[:, 0] > sides[:, 1]
    return vertices, edges[is_first], sides[is_first]


def distinct_points(points: Floats) -> tuple[Floats, Ints]:
    """Return the distinct ones of the (..., 2) points, and the number of each point among them."""
    distinct, numbers = np.unique(points @ (1, 1j), return_inverse=True)  # faster than by rows
    return np.column_stack((distinct.real, distinct.imag)), numbers


def largest_circles(shapes: Polygons) -> tuple[Floats, Floats]:
    """Return the centre and the radius of the largest circle in each polygon."""
    radii = shapely.maximum_inscribed_circle(shapes, _CIRCLE_TOLERANCE)  # lines from the centres
    return shapely.get_coordinates(radii)[::2], shapely.length(radii)


def found_cells(fragments: Fragments, least_room: float) -> Ints:
    """Make a cell of each fragment, or pair of scraps, that holds a circle of this radius."""
    shares, parents = fragments.shares, fragments.parents
    is_head = shares > UNCUT
    is_in_doubt = ~is_head & (shares > _LEAST_ALONE)
    is_head[is_in_doubt] = largest_circles(fragments.shapes[is_in_doubt])[1] > least_room
    heads = np.where(is_head, np.arange(len(is_head)), SCRAP)

    # A cell takes the row and column of its head's parent, so no two heads may have the same one.
    taken = {OUTSIDE, *parents[is_head].tolist()}
    for length, scrap, neighbour in _borders(fragments):
        if length < 2 * _NECK:
            break
        are_free = heads[scrap] == heads[neighbour] == SCRAP and parents[scrap] not in taken
        if not are_free or shares[scrap] + shares[neighbour] <= _LEAST_PAIRED:
            continue
        _, radii = largest_circles(
            shapely.union(fragments.shapes[[scrap]], fragments.shapes[neighbour])
        )
        if radii[0] > least_room:
            heads[[scrap, neighbour]] = scrap
            taken.add(parents[scrap])
    return heads


def give_away_scraps(fragments: Fragments, heads: Ints) -> Ints:
    """Give each scrap to a cell that it borders. Return the new heads.

    As in Prim's algorithm, the longest border between a cell and a scrap always goes next. So no
    scrap hangs by a neck that the width of the walls would close.
    """
    heads = heads.copy()
    borders_of = defaultdict(list)  # by fragment, its borders with scraps
    for length, fragment, neighbour in _borders(fragments):
        if heads[neighbour] == SCRAP:
            borders_of[fragment].append((-length, neighbour, fragment))
    offers = [
        offer
        for fragment in borders_of
        if heads[fragment] != SCRAP
        for offer in borders_of[fragment]
    ]
    heapq.heapify(offers)
    while offers:
        _, scrap, taker = heapq.heappop(offers)
        if heads[scrap] == SCRAP:
            heads[scrap] = heads[taker]
            for offer in borders_of[scrap]:
                heapq.heappush(offers, offer)
    return heads


def _borders(fragments: Fragments) -> list[_Border]:
    """List the edges between fragments, from both sides, the longest first."""
    is_inner = fragments.sides[:, 1] != OUTSIDE
    tails, heads = fragments.vertices[fragments.edges[is_inner].T]
    lengths = np.round(norms(heads - tails), 6).tolist()
    borders = []
    for length, (first, second) in zip(lengths, fragments.sides[is_inner].tolist(), strict=True):
        borders += [_Border(length, first, second), _Border(length, second, first)]
    return sorted(borders, reverse=True)
