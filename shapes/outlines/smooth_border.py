"""A smooth border: the outer corners of a shaped layout are pulled onto the shape's edge."""

from dataclasses import replace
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
_REACH, _TIP_REACH = 1.7, 2.0  # a corner that is further from the edge is on a bridge, and stays
_LEAST_TIP, _LEAST_GAP = 0.3, 0.5
_SHORTEST_WALL, _WIDEST_DOOR = 0.1, 1.25  # a wider door would take away the side of an ear

# The least shares to keep of each passage's width, and of the gap from a cell's centre to a wall.
_KEPT, _CLEARANCE_KEPT = 0.6, 0.36
_TIE_BREAK = (1.3e-7, 2.9e-7)  # so that which point is nearest is never left to the library
_TRIMS, _BAND = 3, 8  # the band is so many cells deep
_BACKING_OFF = (0.85,) * 12


class _Band(NamedTuple):
    """The cells along the border."""

    layout: Layout
    border: Ints  # its walls that are outer ones of the whole
    opens: Flags  # for each wall, whether it may become a passage


class _Attempt(NamedTuple):
    layout: Layout
    shortfall: float  # how far its corners stayed from the edge
    is_squeezed: Flags  # the cells that held them back


def smoothed(layout: Layout, edge: Floats) -> Layout:
    """Pull the border onto `edge`, dense points along the shape. The layout stays in one piece."""
    attempts = [_pulled_to_edge(layout, edge)]
    while attempts[-1].shortfall and len(attempts) <= _TRIMS:
        layout = _trimmed(layout, attempts[-1].is_squeezed)
        attempts.append(_pulled_to_edge(layout, edge))
    layout = min(attempts, key=lambda it: it.shortfall).layout
    lengths = np.round(norms(layout.chords(layout.boundary)), 6)
    widest = max(_WIDEST_DOOR, float(np.median(lengths)))
    no_door = layout.boundary[(lengths < SHORTEST_OPENING) | (lengths > widest)]
    return replace(layout, sealed=np.union1d(layout.sealed, no_door))


def _pulled_to_edge(whole: Layout, edge: Floats) -> _Attempt:
    """Pull corners to the edge, easing those of squeezed cells back in steps, at last fully."""
    is_near = _near_border(whole)
    layout = keep_cells(whole, is_near)
    walls = np.flatnonzero(_beside(whole, is_near))
    vertices = np.unique(whole.walls[walls])
    # The band has an inner border too, which is none of the shape's.
    border = np.searchsorted(walls, whole.boundary)
    band = _Band(layout, border, np.isin(walls, whole.edge_walls, kind="table"))
    wanted = _pulls(layout, border, edge)
    pulls, shares = wanted.copy(), iter(_BACKING_OFF)
    at_first = is_squeezed = _squeezed(band, moved := _pulled(layout, pulls))
    while pulls[corners := layout.walls[_beside(layout, is_squeezed)]].any():
        pulls[np.unique(corners)] *= next(shares, 0.0)
        is_squeezed = _squeezed(band, moved := _pulled(layout, pulls))
    points, centres, held = np.round(whole.vertices, 9), whole.centres.copy(), is_near.copy()
    points[vertices], centres[is_near], held[is_near] = moved.vertices, moved.centres, at_first
    shortfall = round(float(((wanted - pulls) ** 2).sum()), 6)
    return _Attempt(replace(whole, vertices=points, centres=centres), shortfall, held)


def _beside(layout: Layout, cells: Flags) -> Flags:
    """The walls of these cells."""
    on_each_side = np.append(cells, False)[layout.sides]
    return np.asarray(on_each_side[:, 0] | on_each_side[:, 1])


def _near_border(layout: Layout) -> Flags:
    """The cells that a pull can touch. In a large maze they are few."""
    is_near = np.zeros(layout.cells + 1, np.bool_)
    is_near[layout.sides[layout.boundary, 0]] = True
    for _ in range(_BAND):
        is_near[layout.sides[_beside(layout, is_near[:-1])]] = True
    return is_near[:-1]


def _trimmed(layout: Layout, is_squeezed: Flags) -> Layout:
    """Drop the squeezed cells that stick out, or only dead ends if that cuts off too much."""
    is_outer = np.bincount(layout.sides[layout.boundary, 0], minlength=layout.cells) > 1
    for is_spare in (is_outer, is_outer & (np.diff(layout.graph.offsets) == 1)):
        kept = ~(is_squeezed & is_spare)
        if kept.mean() > 0.7 and np.array_equal(largest_piece(layout.graph, kept), kept):
            return keep_cells(layout, kept)
    return layout


def _pulls(layout: Layout, outer: Ints, edge: Floats) -> Floats:
    """For each vertex, the vector to its place on the edge."""
    walls, chords = layout.walls[outer], layout.chords(outer)
    corners, targets = np.unique(walls), layout.vertices.copy()
    # Each corner first leans towards those beside it, so that no two land on one spot.
    np.add.at(targets, walls[:, 0], chords / 4)
    np.subtract.at(targets, walls[:, 1], chords / 4)
    points = shapely.points(edge + _TIE_BREAK)
    targets[corners] = edge[shapely.STRtree(points).nearest(shapely.points(targets[corners]))]
    is_far = norms(targets - layout.vertices) > _REACH
    targets[is_far] = layout.vertices[is_far]

    # The tip of an ear is no corner's nearest point, so pull a corner out to it.
    border = shapely.STRtree(shapely.linestrings(targets[walls]))
    gaps = border.query_nearest(points, return_distance=True, all_matches=False)[1]
    tips = np.flatnonzero(gaps > _LEAST_TIP)
    owners = corners[shapely.STRtree(shapely.points(targets[corners])).nearest(points[tips])]
    taken: list[Floats] = []
    for tip, owner in sorted(zip(tips, owners, strict=True), key=lambda it: -gaps[it[0]]):
        is_new = not taken or norms(np.array(taken) - edge[tip]).min() > _TIP_REACH
        if is_new and norms(edge[tip] - layout.vertices[owner]) < _TIP_REACH:
            targets[owner] = edge[tip]
            taken.append(edge[tip])
    return targets - layout.vertices


def _pulled(layout: Layout, pulls: Floats) -> Layout:
    """Move the vertices by `pulls`, and each cell's centre as far as its centroid moves."""
    vertices = np.round(layout.vertices + pulls, 9)
    shifts = _centroids(layout, vertices) - _centroids(layout, layout.vertices)
    return replace(layout, vertices=vertices, centres=layout.centres + np.round(shifts, 6))


def _centroids(layout: Layout, vertices: Floats) -> Floats:
    first, second = vertices[layout.walls.T]
    areas = cross(first, second)[:, None]
    terms = np.hstack(((first + second) * areas, 3 * areas))
    sums = np.zeros((layout.cells + 1, 3))
    np.add.at(sums, layout.sides[:, 0], terms)
    np.subtract.at(sums, layout.sides[:, 1], terms)
    return sums[:-1, :2] / np.maximum(sums[:-1, 2:], 1e-9)


def _squeezed(band: _Band, moved: Layout) -> Flags:
    """For each cell, whether a wall is now too short, too near its centre, or across another."""
    layout, outer, opens = band
    walls = np.arange(len(layout.walls))
    before, after = norms(layout.chords(walls)), norms(moved.chords(walls))
    least = np.where(opens, np.maximum(_KEPT * before, SHORTEST_OPENING), _SHORTEST_WALL)
    is_faulty = after < np.minimum(least, before) - 1e-6
    border = shapely.linestrings(moved.vertices[layout.walls[outer]])
    for fault in ("crosses", "overlaps"):
        is_faulty[outer[shapely.STRtree(border).query(border, fault)[0]]] = True
    is_faulty[outer[_near_inner_corners(layout, outer, border)]] = True
    is_squeezed = np.zeros(layout.cells + 1, np.bool_)
    for side in (0, 1):
        least = _CLEARANCE_KEPT * _clearance(layout, walls, side)
        is_squeezed[layout.sides[is_faulty | (_clearance(moved, walls, side) < least), side]] = True
    return is_squeezed[:-1]


def _near_inner_corners(layout: Layout, outer: Ints, border: NDArray[Any]) -> Ints:
    """The lines of the moved border that come too near an inner corner, where a wall may end."""
    walls = layout.walls[outer]
    corners = shapely.points(np.delete(layout.vertices, walls, axis=0))
    corner, line = shapely.STRtree(border).query(corners, "dwithin", _LEAST_GAP)
    before = shapely.distance(corners[corner], shapely.linestrings(layout.vertices[walls[line]]))
    return np.asarray(line[shapely.distance(corners[corner], border[line]) < 0.8 * before])


def _clearance(layout: Layout, walls: Ints, side: int) -> Floats:
    """The distance from each wall's line to the cell centre on that side; negative if behind it."""
    chords, first = layout.chords(walls), layout.vertices[layout.walls[walls, 0]]
    inward = layout.centres[layout.sides[walls, side]] - first
    return np.asarray((1 - 2 * side) * cross(chords, inward) / np.maximum(norms(chords), 1e-9))
