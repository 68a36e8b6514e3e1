"""Step 3: picking the maze's walls out of all the ink on a page.

Long pieces of ink that stand close together are clustered, by dilating them until they meet. The
cluster with the most line is the maze, less any words and drawings outside its convex hull.
"""

import numpy as np
import shapely

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import InputError
from mazesmith.core.pictures.filters import Pieces, grown, points_of, thickness
from mazesmith.readers.pictures.errors import UnsureError
from mazesmith.readers.pictures.scanning.scan import Scan

_LONG = 1.9  # passages: shorter pieces may be letters, so they can't be what bounds the maze
_LEAST_SHARE = 0.15  # of all the line: any photograph has a few lines that look like a small maze
_RULE_WEIGHT = 0.25  # of the heaviest piece's perimeter: a ruled line has less
_RULE_BREADTH = 0.5  # passages: a wall that turns a corner is broader, and a ruled line is not
_CLUSTER_REACH = 0.9  # passages of dilation: it joins walls across a passage, but not a margin
_RIVAL_WEIGHT = 0.6  # of the heaviest cluster's perimeter: one with more may be another maze
_RIVAL_SIDE = 6  # passages: a maze's shorter side is longer, and a line of words' is not
_LARGE_SPAN = 0.45  # of the longest piece's span: longer pieces are surely walls, and give the hull
_HULL_STRIDE = 7  # pixels: one in so many gives the hull, for speed
_PIECE_STRIDE = 5  # pixels: one in so many is tested against it
_WITHIN_HULL = 0.8  # of a piece: with less in the hull, it must look like a wall to be one
_STROKE_WALLS = 1.8  # walls: a plain stroke is thinner, even at a corner; an arrowhead is not
_STROKE_COVER = 0.3  # of its length times its breadth: words and drawings cover more


def find_walls(scan: Scan, pieces: Pieces, name: str, near: Floats | None) -> Flags:
    """Flag the long pieces of ink that are the maze's walls.

    `near` is a point of the scan that picks one of several mazes.
    """
    no_walls = UnsureError(f"Can't find the walls of a maze in {name}.")
    is_long = (pieces.spans > _LONG * scan.passage) & ~scan.decoys(pieces)
    if not is_long.any():
        raise no_walls
    is_long &= ~_are_rules(pieces, is_long, scan.passage)
    is_wall = _main_cluster(pieces, is_long, scan.passage, name, near)
    is_wall &= ~_are_ornaments(pieces, is_wall, scan.wall)
    # A maze that the user points at may be any small part of the page.
    least = _LEAST_SHARE * pieces.perimeters.sum() if near is None else 0
    if pieces.perimeters[is_wall].sum() <= least:
        raise no_walls
    return is_wall


def _are_rules(pieces: Pieces, is_long: Flags, passage: float) -> Flags:
    """Flag the straight lines that are at least as long as the maze, such as one under a title."""
    weights = np.where(is_long, pieces.perimeters, 0)
    maze_span = pieces.spans[weights.argmax()]
    is_light = (weights > 0) & (weights < _RULE_WEIGHT * weights.max())
    is_rule = np.zeros_like(is_long)
    for piece in np.flatnonzero(is_light).tolist():
        length, breadth = pieces.extents(piece)
        is_rule[piece] = breadth <= _RULE_BREADTH * passage and length >= maze_span
    return is_rule


def _main_cluster(
    pieces: Pieces, is_long: Flags, passage: float, name: str, near: Floats | None
) -> Flags:
    """Flag the long pieces of the cluster that is the maze, and refuse a page of several mazes."""
    long_ink = pieces.only(is_long)
    clusters = Pieces(grown(long_ink, _CLUSTER_REACH * passage))
    cluster_of = np.zeros(pieces.count + 1, np.intp)
    cluster_of[pieces.labels[long_ink]] = clusters.labels[long_ink]
    weights = np.bincount(cluster_of, np.where(is_long, pieces.perimeters, 0))

    heavy = np.flatnonzero(weights > _RIVAL_WEIGHT * weights.max())
    mazes = _separate_mazes(clusters, heavy, passage)
    if near is not None:
        low, high = clusters.corners[mazes].swapaxes(0, 1)
        holds_point = ((low <= near) & (near <= high)).all(axis=1)
        mazes = mazes[holds_point][:1]
    if len(mazes) > 1:
        raise InputError.about(
            "{} shows {} mazes. Crop it to one, or give --start as X,Ypx.", name, len(mazes)
        )
    chosen = mazes[0] if len(mazes) else weights.argmax()
    return np.asarray(is_long & (cluster_of == chosen))


def _separate_mazes(clusters: Pieces, candidates: Ints, passage: float) -> Ints:
    """Return those of some clusters that are broad enough for a maze, and lie within no other."""
    shorter_sides = np.ptp(clusters.corners[candidates], axis=1).min(axis=1)
    broad = candidates[shorter_sides > _RIVAL_SIDE * passage]
    # The islands of a maze with many loops lie within its outer wall.
    low, high = clusters.corners[broad].swapaxes(0, 1)
    lies_within = ((low[:, None] > low) & (high[:, None] < high)).all(axis=2)
    return np.asarray(broad[~lies_within.any(axis=1)])


def _are_ornaments(pieces: Pieces, in_cluster: Flags, wall: float) -> Flags:
    """Flag the words, arrows and drawings beside the maze, which are no plain strokes."""
    longest = pieces.spans[in_cluster].max(initial=0)
    is_large = in_cluster & (pieces.spans > _LARGE_SPAN * longest)
    hull = shapely.multipoints(points_of(pieces.only(is_large))[::_HULL_STRIDE]).convex_hull
    is_ornament = np.zeros_like(in_cluster)
    for piece in np.flatnonzero(in_cluster & ~is_large).tolist():
        x, y = pieces.points(piece)[::_PIECE_STRIDE].T
        if shapely.contains_xy(hull, x, y).mean() < _WITHIN_HULL:
            is_thin = thickness(pieces.cut_out(piece)) < _STROKE_WALLS * wall + 1
            is_sparse = pieces.sizes[piece] < _STROKE_COVER * np.prod(pieces.extents(piece))
            is_ornament[piece] = not (is_thin and is_sparse)
    return is_ornament
