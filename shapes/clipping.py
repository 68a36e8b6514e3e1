"""Cutting a layout to an exact region: cells are clipped, and the scraps join their neighbours."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, count, pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry import arcs
from mazesmith.core.graph import pieces, unite
from mazesmith.core.layout import OUTSIDE, SHORTEST_OPENING, Layout

# In cell sizes.
_HAIRLINE, _LINK = 0.12, 0.55  # half widths
_LEAST_ROOM = 0.25  # about a centre
_CLEAR, _BARELY_CLEAR, _BARELY_WIDE = 0.19, 0.1, 0.4  # about the way through a wall, and that wall
_DOORS, _FIT = (0.55, 1.2), 0.012
_STRAIGHT = 0.26  # the most by which a bend is cut off
_OPEN = 4.0  # before a door
_MOST_GIVEN_UP, _MOST_WIDENINGS = 3, 12  # cells beyond a tight neck; rounds
_SCRAP = -1


def in_one_region(region: shapely.Geometry) -> tuple[shapely.Geometry, shapely.Geometry]:
    """Leave out slivers, and link the pieces that could hold a cell. Also returns the links."""
    opened = region.buffer(-_HAIRLINE, join_style="mitre").buffer(_HAIRLINE, join_style="mitre")
    parts = shapely.get_parts(opened.intersection(region))
    cores = shapely.buffer(parts, -_LEAST_ROOM - 0.05)
    is_kept = ~shapely.is_empty(cores) & (shapely.area(parts) > 1)
    parts, cores, links = parts[is_kept], cores[is_kept], []
    deeper = shapely.buffer(parts, -_LINK)
    cores = np.where(shapely.is_empty(deeper), cores, deeper)
    leaders = np.arange(len(parts), dtype=np.int32)
    pairs = combinations(range(len(parts)), 2)
    for a, b in sorted(pairs, key=lambda it: round(cores[it[0]].distance(cores[it[1]]), 6)):
        if unite(leaders, a, b):
            links.append(shapely.shortest_line(cores[a], cores[b]).buffer(_LINK))
    return shapely.union_all([*parts, *links]), shapely.union_all([shapely.Polygon(), *links])


class _Fragments(NamedTuple):
    """The pieces into which walls cut the region, and the straight edges about them."""

    shapes: NDArray[Any]
    parents: Ints  # cells of the whole layout, or OUTSIDE
    shares: Floats  # of their parent's area
    vertices: Floats
    edges: Ints  # clockwise about the first of their sides
    sides: Ints


def clipped(whole: Layout, region: shapely.Geometry) -> tuple[Layout, shapely.Geometry] | None:
    """Also returns the links that widen its necks. None if it holds fewer than two cells."""
    links = shapely.Polygon()
    for widenings in count():
        fragments = _fragments(whole, widened := region.union(links))
        is_roomy = fragments.shares > 0.999
        is_roomy[~is_roomy] = _circles(fragments.shapes[~is_roomy])[1] > _LEAST_ROOM
        cell_of = _paired(fragments, is_roomy & (fragments.shares > 0.5))
        while len(np.unique(cell_of[cell_of != _SCRAP])) > 1:
            cell_of = _with_scraps_taken(fragments, cell_of)
            layout = _sealed(_assembled(whole, fragments, cell_of))
            piece = pieces(layout.cells, layout.graph.edges)
            if not piece.any():
                return _with_doors_in_the_open(layout, widened), links
            sizes = np.bincount(piece)
            if np.sort(sizes)[-2] > _MOST_GIVEN_UP and widenings < _MOST_WIDENINGS:
                links = links.union(_links_to_the_largest(layout, piece))
                break
            is_cut_off = (piece != sizes.argmax())[np.unique(cell_of, return_inverse=True)[1]]
            cell_of = np.where(is_cut_off, _SCRAP, cell_of)
        else:
            break
    return None


def _links_to_the_largest(layout: Layout, piece: Ints) -> shapely.Geometry:
    """From each piece that is too large to give up, to the nearest larger one."""
    sizes, links = np.bincount(piece), []
    rank = np.argsort(np.argsort(-sizes, kind="stable"))[piece]
    for own in range(1, np.count_nonzero(sizes > _MOST_GIVEN_UP)):
        ends = (shapely.multipoints(layout.centres[it]) for it in (rank == own, rank < own))
        links.append(shapely.shortest_line(*ends).buffer(_LINK))
    return shapely.union_all(links)


def _with_doors_in_the_open(layout: Layout, region: shapely.Geometry) -> Layout:
    """A door into a slit would have no room for its arrow."""
    walls = np.setdiff1d(layout.boundary, layout.sealed)
    rays = (
        layout.midpoints(walls)[:, None]
        + np.array([[0.4], [_OPEN]]) * layout.normals(walls)[:, None]
    )
    shapely.prepare(region)
    is_shut = shapely.dwithin(region, shapely.linestrings(rays), 0.3)
    return replace(layout, sealed=np.union1d(layout.sealed, walls[is_shut & ~is_shut.all()]))


def _circles(shapes: NDArray[Any]) -> tuple[Floats, Floats]:
    """The centre and the radius of the largest circle in each."""
    radii = shapely.maximum_inscribed_circle(shapes, 0.004)
    return shapely.get_coordinates(radii)[::2], shapely.length(radii)


def _fragments(whole: Layout, region: shapely.Geometry) -> _Fragments:
    # A slight shift keeps straight edges of the region off the walls.
    region = shapely.transform(region.simplify(0.002), lambda it: it + (3.1e-4, 1.7e-4))
    lines = shapely.linestrings(whole.vertices[whole.walls])
    cells = shapely.get_parts(shapely.polygonize(lines))
    owners = np.full(len(cells) + 1, OUTSIDE)
    inner, polygon = shapely.STRtree(cells).query(shapely.points(whole.centres), "within")
    owners[polygon] = inner
    noded = shapely.node(shapely.multilinestrings([*lines, *shapely.get_parts(region.boundary)]))
    shapes = shapely.get_parts(shapely.polygonize(shapely.get_parts(noded)))
    spots = shapely.get_coordinates(shapely.point_on_surface(shapes))
    order = np.lexsort(np.round(spots, 6).T)  # so that no order is left to the library
    order = order[shapely.contains_xy(region, *spots[order].T)]
    shapes, polygon = shapely.orient_polygons(shapes[order]), np.full(len(order), OUTSIDE)
    inner, outer = shapely.STRtree(cells).query(shapely.points(spots[order]), "within")
    polygon[inner] = outer
    shares = shapely.area(shapes) / np.append(shapely.area(cells), np.inf)[polygon]

    rings, shape = shapely.get_rings(shapes, return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    corners, number = np.unique(points @ (1, 1j), return_inverse=True)
    is_step = np.diff(ring) == 0
    edges, own = np.column_stack((number[:-1], number[1:]))[is_step], shape[ring[1:][is_step]]
    owner = dict(zip(map(tuple, edges.tolist()), own.tolist(), strict=True))
    sides = np.column_stack((own, [owner.get((b, a), OUTSIDE) for a, b in edges.tolist()]))
    once = sides[:, 0] > sides[:, 1]
    vertices = np.column_stack((corners.real, corners.imag))
    return _Fragments(
        shapes, owners[polygon], shares * (owners[polygon] >= 0), vertices, edges[once], sides[once]
    )


def _borders(fragments: _Fragments) -> list[tuple[float, int, int]]:
    """Each way round, the longest first."""
    is_inner = fragments.sides[:, 1] != OUTSIDE
    first, second = fragments.vertices[fragments.edges[is_inner].T]
    lengths, pairs = np.round(arcs.norms(second - first), 6), fragments.sides[is_inner].tolist()
    both = zip(lengths.tolist(), pairs, strict=True)
    return sorted(((it, *pair[::way]) for it, pair in both for way in (1, -1)), reverse=True)


def _paired(fragments: _Fragments, is_cell: Flags) -> Ints:
    """For each fragment, the one that heads its cell. Two scraps may make a cell together."""
    cell_of, shares = np.where(is_cell, np.arange(len(is_cell)), _SCRAP), fragments.shares
    taken = {OUTSIDE, *fragments.parents[is_cell].tolist()}
    for _, a, b in _borders(fragments):
        is_free = cell_of[a] == cell_of[b] == _SCRAP and fragments.parents[a] not in taken
        if is_free and shares[a] + shares[b] > 0.6:
            both = shapely.union(fragments.shapes[[a]], fragments.shapes[b])
            if _circles(both)[1][0] > _LEAST_ROOM:
                cell_of[[a, b]] = a
                taken.add(fragments.parents[a])
    return cell_of


def _with_scraps_taken(fragments: _Fragments, cell_of: Ints) -> Ints:
    """Each goes to the cell with which it has the longest border, the nearest scraps first."""
    cell_of, borders = cell_of.copy(), _borders(fragments)
    while borders := [it for it in borders if cell_of[it[1]] == _SCRAP]:
        offers = {a: cell_of[b] for _, a, b in borders[::-1] if cell_of[b] != _SCRAP}
        cell_of[list(offers)] = list(offers.values())
    return cell_of


def _assembled(whole: Layout, fragments: _Fragments, cell_of: Ints) -> Layout:
    heads, number = np.unique(cell_of, return_inverse=True)
    sides, vertices = np.append(number, OUTSIDE)[fragments.sides], fragments.vertices
    is_outer = sides[:, 1] == OUTSIDE
    is_inner = ~is_outer & (sides[:, 0] != sides[:, 1])
    edges, between = _straightened(fragments, is_inner, sides)
    inner = vertices[edges]
    bends = np.zeros(len(inner))
    if whole.curvature.any():
        lines = shapely.STRtree(shapely.linestrings(whole.vertices[whole.walls]))
        wall = lines.nearest(shapely.points(inner.mean(axis=1)))
        ways = np.sign((whole.chords(wall) * (inner[:, 1] - inner[:, 0])).sum(axis=1))
        bends = whole.curvature[wall] * ways
    chains = _chains(fragments.edges[is_outer], sides[is_outer, 0], fragments.edges[is_inner])
    rim = [(*arc, cell) for chain, cell in chains for arc in _arcs(vertices[chain])]
    ends = np.vstack((inner, [it[:2] for it in rim]))
    corners, walls = np.unique(ends @ (1, 1j), return_inverse=True)

    parents = fragments.parents[heads]
    centres, positions = whole.centres[parents], whole.positions[parents]
    changed = np.flatnonzero((np.bincount(number) > 1) | (fragments.shares[heads] < 0.999))
    # The middle of the cell's own square is kept where it has nearly as much room as any point.
    shapes = np.array([shapely.union_all(fragments.shapes[number == it]) for it in changed])
    middles, radii = _circles(shapes)
    usual = shapely.points(centres[changed])
    stays = shapely.contains(shapes, usual)
    stays &= shapely.distance(shapely.boundary(shapes), usual) > 0.85 * radii
    centres[changed[~stays]] = np.round(middles[~stays], 4)
    return Layout(
        vertices=np.column_stack((corners.real, corners.imag)),
        walls=walls.reshape(-1, 2),
        sides=np.vstack((between, [(it[3], OUTSIDE) for it in rim])),
        curvature=np.append(bends, [it[2] for it in rim]),
        centres=centres,
        positions=positions - positions.min(axis=0),
    )


def _straightened(fragments: _Fragments, is_inner: Flags, sides: Ints) -> tuple[Ints, Ints]:
    """Make one of two edges that run on between the same cells, or a passage would leave a stub."""
    edges, sides, at = fragments.edges[is_inner], sides[is_inner], fragments.vertices
    turned = sides[:, 0] < sides[:, 1]
    edges[turned], sides[turned] = edges[turned, ::-1], sides[turned, ::-1]
    is_bend = np.bincount(edges.ravel(), minlength=len(at)) == 2
    is_bend[fragments.edges[fragments.sides[:, 1] == OUTSIDE]] = False
    leaving, is_kept = dict(zip(edges[:, 0].tolist(), count())), np.ones(len(edges), np.bool_)
    for edge in np.flatnonzero(is_bend[edges[:, 1]]).tolist():
        while is_kept[edge] and is_bend[edges[edge, 1]]:
            onward = leaving[edges[edge, 1]]
            a, b, c = at[[*edges[edge], edges[onward, 1]]]
            if abs(arcs.cross(b - a, c - a)) >= _STRAIGHT * arcs.norms(c - a):
                break
            edges[edge, 1], is_kept[onward] = edges[onward, 1], False
    return edges[is_kept], sides[is_kept]


def _chains(edges: Ints, cells: Ints, inner: Ints) -> Iterator[tuple[list[int], int]]:
    """The outer edges end to end, from one inner wall to the next, with their cell."""
    leaving, junctions = defaultdict(list), set(inner.ravel().tolist())
    for (tail, head), cell in sorted(zip(edges.tolist(), cells.tolist(), strict=True)):
        leaving[tail, cell].append(head)
    for first, cell in sorted(leaving, key=lambda it: it[0] not in junctions):
        while leaving[first, cell]:
            chain = [first, leaving[first, cell].pop()]
            while chain[-1] not in junctions and leaving.get((chain[-1], cell)):
                chain.append(leaving[chain[-1], cell].pop())
            yield chain, cell


def _arcs(points: Floats) -> Iterator[tuple[Floats, Floats, float]]:
    """Follow a line with as few arcs as will do, none of them wider than a door."""
    line, (first, last) = shapely.LineString(points), points[[0, -1]]
    middle = shapely.get_coordinates(line.interpolate(0.5, normalized=True))[0]
    chord = float(arcs.norms(last - first))
    if chord > 0.88 * line.length:
        sides = float(arcs.norms(middle - first) * arcs.norms(last - middle))
        bend = 2 * float(arcs.cross(middle - first, last - middle)) / sides / chord
        bend *= abs(bend) * chord**2 > 0.02 and len(points) > 2
        arc = shapely.LineString(_along(first, last, bend, 12))
        if shapely.hausdorff_distance(arc, line) < _FIT:
            cuts = _along(first, last, bend, int(chord // _DOORS[1]) + 1)
            yield from ((a, b, bend) for a, b in pairwise(cuts))
            return
    off = shapely.distance(shapely.points(points[1:-1]), shapely.LineString([first, last]))
    corner = 1 + int(np.round(off, 6).argmax())
    yield from _arcs(points[: corner + 1])
    yield from _arcs(points[corner:])


def _along(first: Floats, last: Floats, bend: float, steps: int) -> Floats:
    firsts, lasts = (np.tile(it, (steps + 1, 1)) for it in (first, last))
    points = arcs.part_way(firsts, lasts, np.full(steps + 1, bend), np.linspace(0, 1, steps + 1))
    points[[0, -1]] = first, last
    return points


def _sealed(layout: Layout) -> Layout:
    """Seal the walls that the way can't pass cleanly, unless nothing else joins their cells."""
    walls = np.arange(len(layout.walls))
    ends, middles = layout.vertices[layout.walls], layout.midpoints(walls)
    lengths, is_outer = arcs.norms(layout.chords(walls)), layout.sides[:, 1] == OUTSIDE
    first, second = layout.centres[layout.sides.T]
    second = np.where(is_outer[:, None], middles, second)
    ways = shapely.linestrings(np.stack((first, middles, second), axis=1))
    lines = shapely.linestrings(np.stack((ends[:, 0], middles, ends[:, 1]), axis=1))
    way, other = shapely.STRtree(lines).query(ways, "dwithin", _CLEAR)
    way, other = way[way != other], other[way != other]
    clear = np.full(len(walls), _CLEAR)
    np.minimum.at(clear, way, np.round(shapely.distance(ways[way], lines[other]), 6))
    is_open = (clear >= _CLEAR) & (lengths >= np.where(is_outer, _DOORS[0], SHORTEST_OPENING))

    leaders, joined = np.arange(layout.cells, dtype=np.int32), set()
    is_possible = ~is_outer & (clear > _BARELY_CLEAR) & (lengths > _BARELY_WIDE)
    order = np.lexsort((-np.round(lengths, 6), -clear, ~is_open))
    for wall in order[is_possible[order]].tolist():
        pair = frozenset(layout.sides[wall].tolist())
        is_open[wall] = unite(leaders, *pair) or (is_open[wall] and pair not in joined)
        joined.add(pair)
    return replace(layout, sealed=np.flatnonzero(~is_open))
