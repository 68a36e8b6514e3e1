"""The lines down the middle of passages: for solutions, winding paths, routers and balls.

An opening is a cell and one of its open walls. From the gate, in the middle of that wall, a line
runs to a foot in the cell. In most cells every foot is the centre. In a ring the feet lie on its
middle line, and are joined along it:

    ┌──── gate ────┐        ────── gate ────────────────
    │      │       │                │
    │     foot ── gate             foot ───── foot
    │              │                           │
    └──────────────┘        ───────────────── gate ─────
"""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry import arcs
from mazesmith.core.geometry.segments import Segments, joined, rounded
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.core.maze import ELSEWHERE, Maze, Solution

End = tuple[int, int | None]  # a cell at which a line ends, and its door if it goes out by one

# Points are merged on a grid with so many squares to a cell size: far coarser than rounding noise.
_MERGING_GRID = 1e5
# Squares by which that grid is shifted, so that round coordinates don't fall on its lines.
_MERGING_SHIFT = 0.318
# Cell sizes. Lengths that differ by less differ only by rounding.
_EPSILON = 1e-6


class Openings(NamedTuple):
    """The openings through which lines run, and the cells in which lines end."""

    cells: Ints  # (openings,)
    walls: Ints  # (openings,)
    stops: Ints  # cells in which the line must reach the centre


def all_openings(maze: Maze) -> Openings:
    """Return the openings of every passage and door. Lines stop at stairs and at inner ends."""
    landings = [(landing.cell, None) for landing in maze.level.landings]
    return _openings(maze.passages, maze.passage_walls, [*maze.ends, *landings])


def route(maze: Maze, solution: Solution, rounding: float, cut_across: bool = True) -> Strokes:
    """Return the solution's line. It begins to turn `rounding` cell sizes before each corner."""
    if maze.blocks is None:
        line = centre_lines(maze.layout, _solution_openings(maze, solution), cut_across)
    else:
        line = _through_centres(maze, solution)
    if rounding:
        line = rounded(line, rounding)
    return joined(*line)


def centre_lines(layout: Layout, openings: Openings, cut_across: bool = False) -> Segments:
    """Return segments down the middle of the passages through these openings.

    At a seam or a tunnel the two gates are apart, so the line breaks there.
    `cut_across` leaves out the centres of triangles, which zigzag along a straight row.
    """
    gates = layout.midpoints(openings.walls)
    if layout.ringed:
        feet = _feet_in_rings(layout, openings, gates)
    elif cut_across:
        feet = _feet_across_triangles(layout, openings, gates)
    else:
        feet = layout.centres[openings.cells]
    pairs = np.stack((gates, feet), axis=1)
    curvature = np.zeros(len(pairs))
    if layout.ringed:
        ring_pairs, ring_curvature = _join_feet(layout, openings, gates, feet)
        pairs = np.vstack((pairs, ring_pairs))
        curvature = np.append(curvature, ring_curvature)
    return _segments_of(pairs, curvature)


def _solution_openings(maze: Maze, solution: Solution) -> Openings:
    """Return the openings that a solution passes through."""
    path, edges = solution.path, solution.edges
    ends = _solution_ends(maze, solution)

    # A user's own way may double back. Its line then ends in each cell at which it turns.
    distinct_edges = np.unique(edges)
    if len(distinct_edges) < len(edges):
        edges = distinct_edges
        turns_back = path[:-2] == path[2:]
        ends += [(cell, None) for cell in path[1:-1][turns_back].tolist()]

    # It also ends wherever the way leaves this level, or comes back to it.
    moves = np.column_stack((path[:-1], path[1:]))
    stair_moves = moves[(moves == ELSEWHERE).any(axis=1)]
    landings = stair_moves.max(axis=1)  # since ELSEWHERE is less than any cell
    ends += [(cell, None) for cell in landings.tolist()]
    return _openings(maze.passages[edges], maze.passage_walls[edges], ends)


def _solution_ends(maze: Maze, solution: Solution) -> list[End]:
    """Return the solution's first and last cell, each with its door if it is at one."""
    first, last = solution.path[[0, -1]].tolist()
    # If one cell is both the start and a goal, the way goes in by one door and out by the other.
    entrances = dict(reversed(maze.ends))
    exits = dict(maze.ends)
    return [(first, entrances.get(first)), (last, exits.get(last))]


def _openings(cells: Ints, walls: Ints, ends: list[End]) -> Openings:
    """Gather the openings of passages, given as (n, 2) cells and walls, and those of the ends."""
    ends = [(cell, door) for cell, door in ends if cell != ELSEWHERE]
    door_cells = np.array([cell for cell, door in ends if door is not None], np.int32)
    door_walls = np.array([door for _, door in ends if door is not None], np.int32)
    stops = np.array([cell for cell, door in ends if door is None], np.int32)
    return Openings(np.append(door_cells, cells), np.append(door_walls, walls), stops)


def _feet_across_triangles(layout: Layout, openings: Openings, gates: Floats) -> Floats:
    """Return each opening's foot: the centre, or between the two gates of a crossed triangle."""
    cells = openings.cells
    wall_counts = np.bincount(layout.sides.ravel() + 1)[cells + 1]  # shifted, as OUTSIDE is -1
    gate_counts = np.bincount(cells)[cells]
    is_crossed = (wall_counts == 3) & (gate_counts == 2) & ~np.isin(cells, openings.stops)
    halfway = np.column_stack([np.bincount(cells, weights=axis)[cells] / 2 for axis in gates.T])
    return np.where(is_crossed[:, None], halfway, layout.centres[cells])


def _feet_in_rings(layout: Layout, openings: Openings, gates: Floats) -> Floats:
    """Return each opening's foot: the point of its ring's middle line that faces its gate."""
    centres = layout.centres[openings.cells]
    if layout.curvature.any():
        feet: Floats = gates * (arcs.norms(centres) / arcs.norms(gates))[:, None]
    else:
        feet = _feet_in_polygons(layout, openings, gates)
    is_hub = openings.cells == layout.hub
    return np.where(is_hub[:, None], centres, feet)


def _feet_in_polygons(layout: Layout, openings: Openings, gates: Floats) -> Floats:
    """Return each opening's foot, in rings that have straight sides."""
    cells, walls, _ = openings
    ring_of = layout.positions[:, 0]
    centres = layout.centres[cells]
    normals = layout.normals(walls)

    # A wall between two rings is half a cell from the middle line. One across a ring meets it.
    first_side, second_side = layout.sides[walls].T
    is_between_rings = (ring_of[first_side] != ring_of[second_side]) | (second_side == OUTSIDE)
    depths = ((centres - gates) * normals).sum(axis=1)
    is_half_deep = np.abs(np.abs(depths) - 0.5) < _EPSILON
    feet = gates + normals * (depths * (is_between_rings & is_half_deep))[:, None]

    # Beside a corner the outer wall is longer than the middle line, so a foot may overshoot.
    corner_radii = np.zeros(ring_of.max() + 1)
    np.maximum.at(corner_radii, ring_of, arcs.norms(layout.centres))
    overshoots = is_between_rings & (arcs.norms(feet) > corner_radii[ring_of[cells]])
    return np.where(overshoots[:, None], centres, feet)


def _join_feet(
    layout: Layout, openings: Openings, gates: Floats, feet: Floats
) -> tuple[Floats, Floats]:
    """Join the feet and the centre of each cell of a ring, in clockwise order.

    Return the (n, 2, 2) pairs of points that follow each other, and the curvature between each.
    """
    entered = np.unique(openings.cells)
    cells = np.append(openings.cells, entered)
    points = np.vstack((feet, layout.centres[entered]))

    # Sort by cell, and then by the angle round the ring from the cell's centre.
    centres = layout.centres[cells]
    angles = np.arctan2(arcs.cross(centres, points), (centres * points).sum(axis=1))
    order = np.lexsort((np.round(angles, 9), cells))
    cells, points = cells[order], points[order]
    is_centre = order >= len(feet)

    # A centre that lies beyond every foot is a detour, unless the line ends in that cell.
    is_first = np.diff(cells, prepend=-1) != 0
    is_last = np.diff(cells, append=-1) != 0
    is_detour = is_centre & (is_first | is_last)
    is_dead_end = np.bincount(openings.cells)[openings.cells] == 1
    foot_is_gate = arcs.norms(feet - gates) < _EPSILON  # so no line would enter the cell at all
    needs_centre = np.append(openings.stops, openings.cells[is_dead_end & foot_is_gate])
    is_kept = ~is_detour | np.isin(cells, needs_centre)
    cells, points = cells[is_kept], points[is_kept]

    firsts = np.flatnonzero(cells[1:] == cells[:-1])
    pairs = np.stack((points[firsts], points[firsts + 1]), axis=1)
    if not layout.curvature.any():
        return pairs, np.zeros(len(pairs))
    radii = np.maximum(arcs.norms(points[firsts]), 1e-9)  # the hub's centre has none
    return pairs, 1 / radii


def _segments_of(pairs: Floats, curvature: Floats) -> Segments:
    """Build segments from (n, 2, 2) pairs of points, merging equal points. None has length 0."""
    points = pairs.reshape(-1, 2)
    squares = np.floor(points * _MERGING_GRID + _MERGING_SHIFT) @ (1, 1j)  # one number for each
    _, distinct, ends = np.unique(squares, return_index=True, return_inverse=True)
    ends = ends.reshape(-1, 2).astype(np.int32)
    has_length = ends[:, 0] != ends[:, 1]
    return Segments(points[distinct], ends[has_length], curvature[has_length])


def _through_centres(maze: Maze, solution: Solution) -> Segments:
    """Return a line through the solution's cell centres: for blocks, whose moves may slant."""
    layout = maze.layout
    (_, first_door), (_, last_door) = _solution_ends(maze, solution)
    points = layout.centres[solution.path]
    if first_door is not None:
        points = np.vstack((layout.midpoints(np.array([first_door])), points))
    if last_door is not None:
        points = np.vstack((points, layout.midpoints(np.array([last_door]))))
    firsts = np.arange(len(points) - 1, dtype=np.int32)
    return Segments(points, np.column_stack((firsts, firsts + 1)), np.zeros(len(firsts)))
