"""Cutting a layout to an exact region, so that its border is that of a shape or a drawing.

1. `fragments.py` cuts the region along the layout's walls, and groups the fragments into cells.
2. `fragment_layout.py` makes a layout of those cells.
3. Walls that the way can't pass cleanly are sealed, which may leave the layout in pieces.
4. A small piece is given up to its neighbours. The neck before a larger one is widened by a link,
   which is a strip that is added to the region, and then all begins again.
"""

from dataclasses import replace
from itertools import combinations, count
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Geometry

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.cures import TooFewCellsError
from mazesmith.core.geometry.arcs import cross, norms
from mazesmith.core.geometry.ways import least_way_clearance, way_clearances
from mazesmith.core.graph import pieces, unite
from mazesmith.core.layout import OUTSIDE, ROOM_KEPT, SHORTEST_OPENING, Layout
from mazesmith.shapes.fragment_layout import layout_of
from mazesmith.shapes.fragments import (
    SCRAP,
    Fragments,
    cut_into_fragments,
    found_cells,
    give_away_scraps,
)
from mazesmith.shapes.regroup import keep_cells

# In cell sizes.
_SLIVER = 0.12  # half the width of the thinnest part of a region that is kept
_SPARE_ROOM = 0.05  # that an island must have beyond the least room for a cell
_NARROWEST_DOOR = 0.55
_NEAR = 3.0  # to the centre of any cell that the region or a link could reach into
# A door's arrow needs a free strip: from and to these distances before it, and so far to each side.
_ARROW_FROM = 0.4
_ARROW_TO = 4.0
_ARROW_HALF_WIDTH = 0.3


# For an object.
_WIDE_LINK = 0.9  # cell sizes
_FEW_WIDENINGS = 3  # since each spoils the shape a little
_MOST_REGROUPINGS = 10  # after which each only cuts off the next few cells


class FallsApartError(TooFewCellsError):
    """A region is too thin for cut cells, which can't be joined into one maze."""


class Terms(NamedTuple):
    """The room that cut cells must have, in cell sizes. The defaults suit a pencil."""

    room: float = 0.25  # the radius of a circle that every cell holds
    opening: float = SHORTEST_OPENING
    clearance: float = 0.19  # between the way through a wall and any other wall
    # A wall that alone can join two parts of the maze is opened on these easier terms.
    least_opening: float = 0.4
    least_clearance: float = 0.1
    width: float = 0.0  # of a cell, square to a wall that opens
    link: float = 0.55  # half the width of a link, which is a little wider than a cell
    most_given_up: int = 3  # cells beyond a tight neck. To save more, the shape is changed.
    most_widenings: int = 12  # rounds, after which pieces of any size are given up

    @classmethod
    def for_an_object(cls, whole: Layout, most_given_up: int) -> "Terms":
        """Return terms on which no passage is much tighter than those of the uncut layout."""
        usual = cls()
        narrowest = whole.narrowest((1, 1))
        opening = min(max(ROOM_KEPT * narrowest, usual.opening), narrowest) - 1e-6
        clearance = ROOM_KEPT * least_way_clearance(whole)
        return cls(
            room=max(usual.room, opening / 2, clearance),
            opening=opening,
            clearance=clearance,
            least_opening=opening,
            least_clearance=clearance,
            width=opening if opening > usual.opening else 0.0,
            link=_WIDE_LINK,
            most_given_up=max(most_given_up, usual.most_given_up),
            most_widenings=_FEW_WIDENINGS,
        )


def cells_near(whole: Layout, region: Geometry) -> Layout:
    """Drop the cells that are far from a region. A word takes little of a round layout."""
    is_near = shapely.contains_xy(region.buffer(_NEAR, quad_segs=2), *whole.centres.T)
    return keep_cells(whole, is_near) if is_near.any() else whole


def in_one_region(region: Geometry, terms: Terms) -> tuple[Geometry, Geometry]:
    """Leave out slivers, and link the islands that could hold a cell. Also return the links."""
    # A morphological opening.
    opened = region.buffer(-_SLIVER, join_style="mitre").buffer(_SLIVER, join_style="mitre")
    islands = shapely.get_parts(opened.intersection(region))
    cores = shapely.buffer(islands, -Terms().room - _SPARE_ROOM)
    holds_a_cell = ~shapely.is_empty(cores) & (shapely.area(islands) > 1)
    islands = islands[holds_a_cell]
    cores = cores[holds_a_cell]
    # A link ends as deep in an island as it is wide, where it can, so that no neck is left.
    deeper_cores = shapely.buffer(islands, -terms.link)
    cores = np.where(shapely.is_empty(deeper_cores), cores, deeper_cores)

    def gap(pair: tuple[int, int]) -> float:
        return float(round(cores[pair[0]].distance(cores[pair[1]]), 6))

    # The shortest links that join all the islands, by Kruskal's algorithm.
    links = []
    leaders = np.arange(len(islands), dtype=np.int32)
    for a, b in sorted(combinations(range(len(islands)), 2), key=gap):
        if unite(leaders, a, b):
            links.append(_link(cores[a], cores[b], terms))
    return shapely.union_all([*islands, *links]), shapely.union_all([shapely.Polygon(), *links])


def clipped(whole: Layout, region: Geometry, terms: Terms) -> tuple[Layout, Geometry] | None:
    """Cut the layout to a region that is in one piece. Also return the links that widen its necks.

    Return None if the region holds fewer than two cells.
    """
    links = shapely.Polygon()
    for widenings in count():
        widened = region.union(links)
        fragments = cut_into_fragments(whole, widened)
        layout = _without_small_pieces(whole, fragments, terms, widenings < terms.most_widenings)
        if layout is None:
            break
        piece = pieces(layout.cells, layout.graph.edges)
        if not piece.any():
            return _seal_cramped_doors(layout, widened), links
        links = links.union(_links_between_pieces(layout, piece, terms))
    return None


def _without_small_pieces(
    whole: Layout, fragments: Fragments, terms: Terms, may_widen: bool
) -> Layout | None:
    """Make cells of the fragments, and give up those that are cut off from the largest piece.

    If `may_widen`, a layout with a second piece that is worth saving is returned as it is.
    """
    heads = found_cells(fragments, terms.room)
    for _ in range(_MOST_REGROUPINGS):
        if len(np.unique(heads[heads != SCRAP])) < 2:
            return None
        heads = give_away_scraps(fragments, heads)
        layout = _seal_tight_walls(layout_of(whole, fragments, heads, terms.room), terms)
        piece = pieces(layout.cells, layout.graph.edges)
        sizes = np.bincount(piece)
        worth_saving = np.count_nonzero(sizes > terms.most_given_up)
        if len(sizes) == 1 or (may_widen and worth_saving > 1):
            return layout
        _, cell = np.unique(heads, return_inverse=True)
        heads = np.where(piece[cell] == sizes.argmax(), heads, SCRAP)
    raise FallsApartError.about(
        "The cells are too few to follow the shape. Give more (--grid, --rings)."
    )


def _links_between_pieces(layout: Layout, piece: Ints, terms: Terms) -> Geometry:
    """Link each piece that is too large to give up to the nearest larger one."""
    sizes = np.bincount(piece)
    largest_first = np.argsort(-sizes, kind="stable")
    rank_of_cell = np.argsort(largest_first)[piece]
    links = []
    for rank in range(1, np.count_nonzero(sizes > terms.most_given_up)):
        own = shapely.multipoints(layout.centres[rank_of_cell == rank])
        larger = shapely.multipoints(layout.centres[rank_of_cell < rank])
        links.append(_link(own, larger, terms))
    return shapely.union_all(links)


def _link(first: Geometry, second: Geometry, terms: Terms) -> Geometry:
    return shapely.shortest_line(first, second).buffer(terms.link)


def _seal_tight_walls(layout: Layout, terms: Terms) -> Layout:
    """Seal the walls that the way can't pass cleanly, unless nothing else joins their cells.

    Where two cells share several walls, only the best may be opened.
    """
    lengths = norms(layout.chords(np.arange(len(layout.walls))))
    clearances = way_clearances(layout, terms.clearance)
    is_outer = layout.sides[:, 1] == OUTSIDE
    is_long = lengths >= np.where(is_outer, max(_NARROWEST_DOOR, terms.opening), terms.opening)
    is_wide = _widths(layout) >= terms.width
    is_good = is_long & is_wide & (clearances >= terms.clearance)
    is_passable = ~is_outer & is_wide & (clearances >= terms.least_clearance)
    is_passable &= lengths >= terms.least_opening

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


def _widths(layout: Layout) -> Floats:
    """Return twice the distance from each straight wall's line to the centre on its first side."""
    chords = layout.chords(np.arange(len(layout.walls)))
    inward = layout.centres[layout.sides[:, 0]] - layout.vertices[layout.walls[:, 0]]
    widths = 2 * np.abs(cross(chords, inward)) / norms(chords)
    return np.where(layout.curvature == 0, widths, np.inf)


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
