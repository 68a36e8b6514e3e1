"""The slots in a printed lid, through which the ball is seen. In mm, with y down."""

import numpy as np
import shapely

from mazesmith.core.geometry.segments import joined
from mazesmith.core.maze import Maze
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines
from mazesmith.export.geometry.polygons import CLEANING, grown, widened
from mazesmith.export.solid.mesh.struts import needs_strut

# In diameters of the ball.
_SLOT = 0.56  # it is still held where four slots meet
_WIDEST_OPENING = 0.84

_ROUNDS = 3
_LONGEST_SLOT = 7  # cells, between two ties
_SPARE = 1.06  # times the thinnest strand, for one that is made so
_SMALLEST_SLOT = 0.25  # mm: half the width of one that is worth leaving open


def slots(maze: Maze, cell: float, ball: float, strand: float) -> shapely.Geometry:
    """Return slots over every passage, with ties that stiffen the lid. No `strand` is thinner."""
    lines = joined(*centre_lines(maze.layout, all_openings(maze))).placed((cell, cell))
    tied = maze.passage_walls[needs_strut(maze, _LONGEST_SLOT, _LONGEST_SLOT, []), 0]
    middles = maze.layout.midpoints(tied) * cell
    chords = maze.layout.chords(tied)
    across = 0.5 * ball * chords / np.linalg.norm(chords, axis=1, keepdims=True)
    half = _SPARE * strand / 2
    ties = grown(shapely.linestrings(np.stack((middles - across, middles + across), 1)), half)
    open_area = widened(lines, _SLOT * ball, False).difference(shapely.union_all(ties))

    for _ in range(_ROUNDS):  # as rounding off a thin tip may widen a slot again
        open_area = _without_thin_strands(_barred(open_area, ball, half), half)
        if grown(open_area, -_WIDEST_OPENING / 2 * ball).is_empty:
            break
    else:
        open_area = _barred(open_area, ball, half)
    return shapely.simplify(open_area, CLEANING)


def _barred(open_area: shapely.Geometry, ball: float, half: float) -> shapely.Geometry:
    """Put a bar across each place where so many slots meet that the ball could get out."""
    too_wide = shapely.get_parts(grown(open_area, -_WIDEST_OPENING / 2 * ball))
    bars = [_line_across(open_area, spot.centroid, ball) for spot in too_wide if not spot.is_empty]
    return open_area.difference(shapely.union_all([grown(bar, half) for bar in bars]))


def _line_across(area: shapely.Geometry, middle: shapely.Point, reach: float) -> shapely.Geometry:
    """Return a line through this point of the area, by way of its nearest edge."""
    at, edge = shapely.get_coordinates(shapely.shortest_line(middle, area.boundary))
    half = (edge - at) * reach / np.linalg.norm(edge - at)
    return shapely.LineString([at - half, at + half])


def _without_thin_strands(open_area: shapely.Geometry, half: float) -> shapely.Geometry:
    """Round off the thin tips between slots, thicken what is thin between two, and drop slivers."""
    closing = 0.98 * half
    thin = shapely.get_parts(grown(grown(open_area, closing), -closing).difference(open_area))
    thin = thin[shapely.area(thin) > CLEANING]
    pieces = shapely.STRtree(shapely.get_parts(open_area))
    touched, _ = pieces.query(thin, "dwithin", CLEANING)
    is_between_two = np.bincount(touched, minlength=len(thin)) > 1
    wider = shapely.union_all([open_area, *grown(thin[~is_between_two], CLEANING)])
    narrower = wider.difference(shapely.union_all(grown(thin[is_between_two], half)))
    return grown(grown(narrower, -_SMALLEST_SLOT), _SMALLEST_SLOT)
