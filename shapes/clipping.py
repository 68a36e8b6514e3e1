"""Cutting a layout to an exact region, so that its border follows a drawing or bold letters.

1. `fragments.py` cuts the region along the layout's walls, and groups the fragments into cells.
2. `fragment_layout.py` makes a layout of those cells.
3. Walls that the way can't pass cleanly are sealed, which may leave the layout in pieces.
4. A small piece is given up to its neighbours. The neck before a larger one is widened by a link,
   which is a strip that is added to the region, and then all begins again.
"""

from dataclasses import replace
from itertools import combinations, count

import numpy as np
import shapely
from shapely import Geometry

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import pieces, unite
from mazesmith.core.layout import OUTSIDE, SHORTEST_OPENING, Layout
from mazesmith.shapes.fragment_layout import layout_of
from mazesmith.shapes.fragments import (
    LEAST_ROOM,
    SCRAP,
    Fragments,
    cut_into_fragments,
    found_cells,
    give_away_scraps,
)

# In cell sizes.
_SLIVER = 0.12  # half the width of the thinnest part of a region that is kept
_SPARE_ROOM = 0.05  # that an island must have beyond the least room for a cell
_LINK = 0.55  # half the width of a link, which is a little wider than a cell
_CLEARANCE = 0.19  # between the way through a wall and any other wall
_NARROWEST_DOOR = 0.55
# A wall that alone can join two parts of the maze is opened on these easier terms.
_LEAST_CLEARANCE = 0.1
_LEAST_OPENING = 0.4
# A door's arrow needs a free strip: from and to these distances before it, and so far to each side.
_ARROW_FROM = 0.4
_ARROW_TO = 4.0
_ARROW_HALF_WIDTH = 0.3

_MOST_GIVEN_UP = 3  # cells beyond a tight neck. To save more, it is worth changing the shape.
_MOST_WIDENINGS = 12  # rounds, after which pieces of any size are given up


def in_one_region(region: Geometry) -> tuple[Geometry, Geometry]:
    """Leave out slivers, and link the islands that could hold a cell. Also return the links."""
    # A morphological opening.
    opened = region.buffer(-_SLIVER, join_style="mitre").buffer(_SLIVER, join_style="mitre")
    islands = shapely.get_parts(opened.intersection(region))
    cores = shapely.buffer(islands, -LEAST_ROOM - _SPARE_ROOM)
    holds_a_cell = ~shapely.is_empty(cores) & (shapely.area(islands) > 1)
    islands = islands[holds_a_cell]
    cores = cores[holds_a_cell]
    # A link ends as deep in an island as it is wide, where it can, so that no neck is left.
    deeper_cores = shapely.buffer(islands, -_LINK)
    cores = np.where(shapely.is_empty(deeper_cores), cores, deeper_cores)

    def gap(pair: tuple[int, int]) -> float:
        return float(round(cores[pair[0]].distance(cores[pair[1]]), 6))

    # The shortest links that join all the islands, by Kruskal's algorithm.
    links = []
    leaders = np.arange(len(islands), dtype=np.int32)
    for a, b in sorted(combinations(range(len(islands)), 2), key=gap):
        if unite(leaders, a, b):
            links.append(_link(cores[a], cores[b]))
    return shapely.union_all([*islands, *links]), shapely.union_all([shapely.Polygon(), *links])


def clipped(whole: Layout, region: Geometry) -> tuple[Layout, Geometry] | None:
    """Cut the layout to a region that is in one piece. Also return the links that widen its necks.

    Return None if the region holds fewer than two cells.
    """
    links = shapely.Polygon()
    for widenings in count():
        widened = region.union(links)
        fragments = cut_into_fragments(whole, widened)
        layout = _without_small_pieces(whole, fragments, may_widen=widenings < _MOST_WIDENINGS)
        if layout is None:
            break
        piece = pieces(layout.cells, layout.graph.edges)
        if not piece.any():
            return _seal_cramped_doors(layout, widened), links
        links = links.union(_links_between_pieces(layout, piece))
    return None


def _without_small_pieces(whole: Layout, fragments: Fragments, may_widen: bool) -> Layout | None:
    """Make cells of the fragments, and give up those that are cut off from the largest piece.

    If `may_widen`, a layout with a second piece that is worth saving is returned as it is.
    """
    heads = found_cells(fragments)
    while len(np.unique(heads[heads != SCRAP])) > 1:
        heads = give_away_scraps(fragments, heads)
        layout = _seal_tight_walls(layout_of(whole, fragments, heads))
        piece = pieces(layout.cells, layout.graph.edges)
        sizes = np.bincount(piece)
        worth_saving = np.count_nonzero(sizes > _MOST_GIVEN_UP)
        if len(sizes) == 1 or (may_widen and worth_saving > 1):
            return layout
        _, cell = np.unique(heads, return_inverse=True)
        heads = np.where(piece[cell] == sizes.argmax(), heads, SCRAP)
    return None


def _links_between_pieces(layout: Layout, piece: Ints) -> Geometry:
    """Link each piece that is too large to give up to the nearest larger one."""
    sizes = np.bincount(piece)
    largest_first = np.argsort(-sizes, kind="stable")
    rank_of_cell = np.argsort(largest_first)[piece]
    links = []
    for rank in range(1, np.count_nonzero(sizes > _MOST_GIVEN_UP)):
        own = shapely.multipoints(layout.centres[rank_of_cell == rank])
        larger = shapely.multipoints(layout.centres[rank_of_cell < rank])
        links.append(_link(own, larger))
    return shapely.union_all(links)


def _link(first: Geometry, second: Geometry) -> Geometry:
    return shapely.shortest_line(first, second).buffer(_LINK)


def _seal_tight_walls(layout: Layout) -> Layout:
    """Seal the walls that the way can't pass cleanly, unless nothing else joins their cells.

    Where two cells share several walls, only the best may be opened.
    """
    lengths = norms(layout.chords(np.arange(len(layout.walls))))
    clearances = _way_clearances(layout)
    is_outer = layout.sides[:, 1] == OUTSIDE
    is_long = lengths >= np.where(is_outer, _NARROWEST_DOOR, SHORTEST_OPENING)
    is_good = is_long & (clearances >= _CLEARANCE)
    is_passable = ~is_outer & (clearances > _LEAST_CLEARANCE) & (lengths > _LEAST_OPENING)

    # As in Kruskal's algorithm: good walls first, then the clearest, then the longest.
    best_first = np.lexsort((-np.round(lengths, 6), -clearances, ~is_good))
    may_open = is_good.copy()
    leaders = np.arange(layout.cells, dtype=np.int32)
    seen_pairs = set()
    for wall in best_first[is_passable[best_first]].tolist():
        pair = frozenset(layout.sides[wall].tolist())
        is_needed = unite(leaders, *pair)
        may_open[wall] = is_needed or (is_good[wall] and pair not in seen_pairs)
        seen_pairs.add(pair)
    return replace(layout, sealed=np.flatnonzero(~may_open))


def _way_clearances(layout: Layout) -> Floats:
    """Return how far the way through each wall keeps from other walls, up to `_CLEARANCE`.

    The way runs from one centre through the wall's middle to the other, or ends in an outer wall.
    """
    middles = layout.midpoints(np.arange(len(layout.walls)))
    is_outer = layout.sides[:, 1] == OUTSIDE
    near_centres, far_centres = layout.centres[layout.sides.T]
    far_ends = np.where(is_outer[:, None], middles, far_centres)
    ways = shapely.linestrings(np.stack((near_centres, middles, far_ends), axis=1))
    tails, heads = layout.vertices[layout.walls.T]
    lines = shapely.linestrings(np.stack((tails, middles, heads), axis=1))

    near_pairs = shapely.STRtree(lines).query(ways, "dwithin", _CLEARANCE)
    way, other_wall = near_pairs[:, near_pairs[0] != near_pairs[1]]
    clearances = np.full(len(layout.walls), _CLEARANCE)
    np.minimum.at(clearances, way, np.round(shapely.distance(ways[way], lines[other_wall]), 6))
    return clearances


def _seal_cramped_doors(layout: Layout, region: Geometry) -> Layout:
    """Seal the outer walls where a door would have no room for its arrow, unless that is all."""
    walls = np.setdiff1d(layout.boundary, layout.sealed)
    distances = np.array([[_ARROW_FROM], [_ARROW_TO]])
    arrows = layout.midpoints(walls)[:, None] + distances * layout.normals(walls)[:, None]
    shapely.prepare(region)
    is_cramped = shapely.dwithin(region, shapely.linestrings(arrows), _ARROW_HALF_WIDTH)
    if is_cramped.all():
        return layout
    return replace(layout, sealed=np.union1d(layout.sealed, walls[is_cramped]))
