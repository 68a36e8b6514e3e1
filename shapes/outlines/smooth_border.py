"""A smooth border: the outer corners of a shaped layout are pulled onto the shape's edge.

1. Each outer corner is pulled to the nearest point of the edge, or out to a tip.
2. Where that squeezes a cell, its corners are eased back until it has room again.
3. If any had to be, the squeezed cells that stick out are dropped, and it is tried again. The
   attempt that comes nearest to the edge is kept.
"""

from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.arcs import cross, norms
from mazesmith.core.layout import SHORTEST_OPENING, Layout
from mazesmith.shapes.masks.islands import largest_piece
from mazesmith.shapes.regroup import keep_cells

# In cell sizes.
_REACH = 1.7  # a corner that is further from the edge is on a bridge, and stays where it is
_LEAST_TIP = 0.3  # a part of the edge that the pulled border misses by more is a tip
_TIP_REACH = 2.0  # the furthest that a corner is pulled to a tip, and the least between two tips
_LEAST_GAP = 0.5  # between the border and an inner corner, where the way may have to pass
_SHORTEST_WALL = 0.1  # so that no two corners meet
_WIDEST_DOOR = 1.25  # a wider door would take away the side of an ear
_TIE_BREAK = (1.3e-7, 2.9e-7)  # so that which point is nearest is never left to the library

# The least shares that a pull must leave. Lower ones give a truer border, and tighter cells.
_OPENING_KEPT = 0.6  # of the width of a passage
_CLEARANCE_KEPT = 0.36  # of the distance from a cell's centre to each of its walls
_GAP_KEPT = 0.8  # of a gap that is under `_LEAST_GAP`

_EASING = 0.85  # the share of its pull that a corner keeps at each step back
_MOST_EASINGS = 12  # steps. A seventh of the pull is left by then, and it is given up.
_MOST_TRIMS = 3  # further attempts, each of which takes cells from the shape
_CELLS_KEPT = 0.7  # the least share of the cells that one trim must leave
_BAND_DEPTH = 8  # cells from the border: well beyond the reach of any pull


class _Band(NamedTuple):
    """The cells along the border, as a layout of their own. In a large maze they are few."""

    layout: Layout
    cells: Flags  # which cells of the whole layout it has
    vertices: Ints  # the number of each of its vertices in the whole layout
    border: Ints  # its walls that are outer ones of the whole layout, and not just of the band
    may_open: Flags  # for each of its walls, whether it may become a passage


class _Attempt(NamedTuple):
    layout: Layout
    shortfall: float  # the sum of the squared distances by which its corners were eased back
    is_squeezed: Flags  # the cells that held them back


def smoothed(layout: Layout, edge: Floats) -> Layout:
    """Pull the border onto `edge`, dense points along the shape. The layout stays in one piece."""
    attempts = [_pull_to_edge(layout, edge)]
    for _ in range(_MOST_TRIMS):
        if attempts[-1].shortfall == 0:
            break
        layout = _trimmed(layout, attempts[-1].is_squeezed)
        attempts.append(_pull_to_edge(layout, edge))
    best = min(attempts, key=lambda attempt: attempt.shortfall)
    return _seal_unfit_doors(best.layout)


def _seal_unfit_doors(layout: Layout) -> Layout:
    """Seal the outer walls that are too short or too long for a door."""
    lengths = np.round(norms(layout.chords(layout.boundary)), 6)
    widest = max(_WIDEST_DOOR, float(np.median(lengths)))
    unfit = layout.boundary[(lengths < SHORTEST_OPENING) | (lengths > widest)]
    return replace(layout, sealed=np.union1d(layout.sealed, unfit))


def _pull_to_edge(whole: Layout, edge: Floats) -> _Attempt:
    """Pull the corners to the edge, and ease those of squeezed cells back in steps."""
    band = _border_band(whole)
    wanted = _wanted_pulls(band, edge)
    pulls = wanted.copy()
    moved = _moved(band.layout, pulls)
    squeezed_at_first = _squeezed_cells(band, moved)

    is_squeezed = squeezed_at_first
    for step in count():
        corners = np.unique(band.layout.walls[_walls_of(band.layout, is_squeezed)])
        if not pulls[corners].any():
            break
        pulls[corners] *= _EASING if step < _MOST_EASINGS else 0.0
        moved = _moved(band.layout, pulls)
        is_squeezed = _squeezed_cells(band, moved)

    # Put the band back into the whole.
    vertices = np.round(whole.vertices, 9)
    vertices[band.vertices] = moved.vertices
    centres = whole.centres.copy()
    centres[band.cells] = moved.centres
    held_back = np.zeros(whole.cells, np.bool_)
    held_back[band.cells] = squeezed_at_first
    shortfall = round(float(((wanted - pulls) ** 2).sum()), 6)
    return _Attempt(replace(whole, vertices=vertices, centres=centres), shortfall, held_back)


def _border_band(whole: Layout) -> _Band:
    is_near = np.zeros(whole.cells + 1, np.bool_)  # the last entry is for OUTSIDE
    is_near[whole.sides[whole.boundary, 0]] = True
    for _ in range(_BAND_DEPTH):
        is_near[whole.sides[_walls_of(whole, is_near[:-1])]] = True
    cells = is_near[:-1]
    # `keep_cells` keeps the walls and the vertices in their order.
    walls = np.flatnonzero(_walls_of(whole, cells))
    return _Band(
        layout=keep_cells(whole, cells),
        cells=cells,
        vertices=np.unique(whole.walls[walls]),
        border=np.searchsorted(walls, whole.boundary),
        may_open=np.isin(walls, whole.edge_walls, kind="table"),
    )


def _walls_of(layout: Layout, cells: Flags) -> Flags:
    """Return, for each wall, whether one of these cells is beside it."""
    on_each_side = np.append(cells, False)[layout.sides]
    return np.asarray(on_each_side[:, 0] | on_each_side[:, 1])


def _trimmed(layout: Layout, is_squeezed: Flags) -> Layout:
    """Drop the squeezed cells that stick out, or only dead ends if that cuts off too much."""
    outer_walls = np.bincount(layout.sides[layout.boundary, 0], minlength=layout.cells)
    sticks_out = outer_walls > 1
    is_dead_end = sticks_out & (np.diff(layout.graph.offsets) == 1)
    for is_spare in (sticks_out, is_dead_end):
        kept = ~(is_squeezed & is_spare)
        if kept.mean() > _CELLS_KEPT and np.array_equal(largest_piece(layout.graph, kept), kept):
            return keep_cells(layout, kept)
    return layout


def _wanted_pulls(band: _Band, edge: Floats) -> Floats:
    """Return, for each vertex of the band, the vector to its place on the edge, or zeros."""
    vertices = band.layout.vertices
    walls = band.layout.walls[band.border]
    corners = np.unique(walls)
    edge_points = shapely.points(edge + _TIE_BREAK)

    # Each corner first leans towards those beside it, so that no two land on one spot.
    targets = vertices.copy()
    chords = band.layout.chords(band.border)
    np.add.at(targets, walls[:, 0], chords / 4)
    np.subtract.at(targets, walls[:, 1], chords / 4)
    targets[corners] = edge[shapely.STRtree(edge_points).nearest(shapely.points(targets[corners]))]
    is_far = norms(targets - vertices) > _REACH
    targets[is_far] = vertices[is_far]

    # The tip of an ear is no corner's nearest point, so pull a corner out to it.
    tips = _missed_points(edge_points, targets[walls])
    nearest = shapely.STRtree(shapely.points(targets[corners])).nearest(edge_points[tips])
    reached: list[Floats] = []
    for tip, corner in zip(edge[tips], corners[nearest], strict=True):
        is_new = not reached or norms(np.array(reached) - tip).min() > _TIP_REACH
        if is_new and norms(tip - vertices[corner]) < _TIP_REACH:
            targets[corner] = tip
            reached.append(tip)
    return targets - vertices


def _missed_points(edge_points: NDArray[Any], border: Floats) -> Ints:
    """Find the points of the edge that the (walls, 2, 2) border misses, the furthest first."""
    lines = shapely.STRtree(shapely.linestrings(border))
    _, gaps = lines.query_nearest(edge_points, return_distance=True, all_matches=False)
    missed = np.flatnonzero(gaps > _LEAST_TIP)
    return missed[np.argsort(-gaps[missed], kind="stable")]


def _moved(layout: Layout, pulls: Floats) -> Layout:
    """Move the vertices by `pulls`, and each cell's centre as far as its centroid moves."""
    vertices = np.round(layout.vertices + pulls, 9)
    shifts = _centroids(layout, vertices) - _centroids(layout, layout.vertices)
    return replace(layout, vertices=vertices, centres=layout.centres + np.round(shifts, 6))


def _centroids(layout: Layout, vertices: Floats) -> Floats:
    """Return the centroids that the cells have with these vertices, by the shoelace formula."""
    tails, heads = vertices[layout.walls.T]
    double_areas = cross(tails, heads)[:, None]
    terms = np.hstack(((tails + heads) * double_areas, 3 * double_areas))
    sums = np.zeros((layout.cells + 1, 3))  # the last row is for OUTSIDE
    np.add.at(sums, layout.sides[:, 0], terms)
    np.subtract.at(sums, layout.sides[:, 1], terms)
    moments, weights = sums[:-1, :2], sums[:-1, 2:]
    return moments / np.maximum(weights, 1e-9)


def _squeezed_cells(band: _Band, moved: Layout) -> Flags:
    """Return, for each cell, whether the move left it a faulty wall, or one too near its centre."""
    layout = band.layout
    is_faulty = _too_short_walls(band, moved)
    border = shapely.linestrings(moved.vertices[layout.walls[band.border]])
    for fault in ("crosses", "overlaps"):
        tangled, _ = shapely.STRtree(border).query(border, fault)
        is_faulty[band.border[tangled]] = True
    is_faulty[band.border[_near_inner_corners(band, border)]] = True

    is_squeezed = np.zeros(layout.cells + 1, np.bool_)  # the last entry is for OUTSIDE
    for side in (0, 1):
        is_near_centre = _clearances(moved, side) < _CLEARANCE_KEPT * _clearances(layout, side)
        is_squeezed[layout.sides[is_faulty | is_near_centre, side]] = True
    return is_squeezed[:-1]


def _too_short_walls(band: _Band, moved: Layout) -> Flags:
    """Return, for each wall, whether the move made it too short. One that was so may stay so."""
    walls = np.arange(len(moved.walls))
    before = norms(band.layout.chords(walls))
    after = norms(moved.chords(walls))
    least_opening = np.maximum(_OPENING_KEPT * before, SHORTEST_OPENING)
    least = np.where(band.may_open, least_opening, _SHORTEST_WALL)
    return np.asarray(after < np.minimum(least, before) - 1e-6)


def _near_inner_corners(band: _Band, moved_border: NDArray[Any]) -> Ints:
    """Find the lines of the moved border that come too near the end of an inner wall."""
    vertices = band.layout.vertices
    walls = band.layout.walls[band.border]
    corners = shapely.points(np.delete(vertices, walls, axis=0))
    corner, line = shapely.STRtree(moved_border).query(corners, "dwithin", _LEAST_GAP)
    before = shapely.distance(corners[corner], shapely.linestrings(vertices[walls[line]]))
    after = shapely.distance(corners[corner], moved_border[line])
    return np.asarray(line[after < _GAP_KEPT * before])


def _clearances(layout: Layout, side: int) -> Floats:
    """Return the distance from each wall's line to the centre on that side, negative if behind."""
    chords = layout.chords(np.arange(len(layout.walls)))
    to_centres = layout.centres[layout.sides[:, side]] - layout.vertices[layout.walls[:, 0]]
    to_the_right = cross(chords, to_centres) / np.maximum(norms(chords), 1e-9)
    return np.asarray(to_the_right if side == 0 else -to_the_right)
