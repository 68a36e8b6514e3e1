"""The lines down the middle of passages: for solutions, winding paths, routers and balls.

An opening is a cell and one of its open walls. From the gate in that wall a line runs to a foot in
the cell. In most cells every foot is the centre. In a ring the feet lie on its middle line, and
are joined along it.
"""

import math
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry import arcs
from mazesmith.core.geometry.segments import Segments, joined, rounded
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.core.maze import ELSEWHERE, Maze, Solution


class Openings(NamedTuple):
    cells: Ints
    walls: Ints
    stops: Ints  # cells in which the line must reach the centre


def all_openings(maze: Maze) -> Openings:
    ends = [*maze.ends, *((it.cell, None) for it in maze.level.landings)]
    return _openings(maze.passages, maze.passage_walls, ends)


def _openings_on(maze: Maze, solution: Solution) -> Openings:
    path, ends, edges = solution.path, _ends_of(maze, solution), solution.edges
    if len(once := np.unique(edges)) < len(edges):  # a user's own way may double back
        edges = once
        ends += [(it, None) for it in path[1:-1][path[:-2] == path[2:]].tolist()]
    steps = np.column_stack((path[:-1], path[1:]))
    ends += [(cell, None) for cell in steps[(steps == ELSEWHERE).any(axis=1)].max(axis=1).tolist()]
    return _openings(maze.passages[edges], maze.passage_walls[edges], ends)


def _ends_of(maze: Maze, solution: Solution) -> list[tuple[int, int | None]]:
    """Each with its door, if it is at one."""
    first, last = solution.path[[0, -1]].tolist()
    return [(first, dict(maze.ends[::-1]).get(first)), (last, dict(maze.ends).get(last))]


def _openings(cells: Ints, walls: Ints, ends: list[tuple[int, int | None]]) -> Openings:
    ends = [it for it in ends if it[0] != ELSEWHERE]
    doors = np.array([end for end in ends if end[1] is not None], np.int32).reshape(-1, 2)
    stops = np.array([cell for cell, door in ends if door is None], np.int32)
    return Openings(np.append(doors[:, 0], cells), np.append(doors[:, 1], walls), stops)


def centre_lines(layout: Layout, openings: Openings, cut_across: bool = False) -> Segments:
    """Segments down the middle of the passages through these openings.

    At a seam or a tunnel the two gates are apart, so the line breaks there.
    `cut_across` leaves out the centres of triangles, which zigzag along a straight row.
    """
    cells, walls, _ = openings
    gates, feet = layout.midpoints(walls), layout.centres[cells]
    if layout.ringed:
        feet = _on_middle_line(layout, cells, walls)
        along, bends = _along_rings(layout, openings, feet)
        pairs = np.vstack((np.stack((gates, feet), axis=1), along))
        return _merged(pairs, np.append(np.zeros(len(gates)), bends))
    if cut_across:
        is_triangle = np.bincount(layout.sides.ravel() + 1)[cells + 1] == 3
        passes = is_triangle & (np.bincount(cells)[cells] == 2) & ~np.isin(cells, openings.stops)
        between = np.column_stack([np.bincount(cells, axis)[cells] / 2 for axis in gates.T])
        feet = np.where(passes[:, None], between, feet)
    return _merged(np.stack((gates, feet), axis=1), np.zeros(len(gates)))


def _on_middle_line(layout: Layout, cells: Ints, walls: Ints) -> Floats:
    gates, centres = layout.midpoints(walls), layout.centres[cells]
    if layout.curvature.any():
        feet = gates * (arcs.norms(centres) / arcs.norms(gates))[:, None]
    else:
        rings, normals = layout.positions[layout.sides[walls], 0], layout.normals(walls)
        is_along = (rings[:, 0] != rings[:, 1]) | (layout.sides[walls, 1] == OUTSIDE)
        depth = ((centres - gates) * normals).sum(axis=1)
        is_half_deep = np.abs(np.abs(depth) - 0.5) < 1e-6
        feet = gates + normals * (depth * (is_along & is_half_deep))[:, None]
        # Beside a corner the outer wall is longer than the middle line, so a foot may overshoot.
        corners = np.zeros(layout.positions[:, 0].max() + 1)
        np.maximum.at(corners, layout.positions[:, 0], arcs.norms(layout.centres))
        overshoots = is_along & (arcs.norms(feet) > corners[layout.positions[cells, 0]])
        feet = np.where(overshoots[:, None], centres, feet)
    return np.where((cells == layout.hub)[:, None], centres, feet)


def _along_rings(layout: Layout, openings: Openings, feet: Floats) -> tuple[Floats, Floats]:
    """(n, 2, 2) pairs of feet that follow each other clockwise in a cell, and their curvature."""
    entered = np.unique(openings.cells)
    cells, points = np.append(openings.cells, entered), np.vstack((feet, layout.centres[entered]))
    centres = layout.centres[cells]
    angles = np.arctan2(arcs.cross(centres, points), (centres * points).sum(axis=1))
    order = np.lexsort((np.round(angles % math.tau - math.tau * (angles < 0), 9), cells))
    cells, points, is_centre = cells[order], points[order], order >= len(feet)

    # A centre that lies beyond every foot is a detour, unless the line ends in that cell.
    is_outermost = (np.diff(cells, prepend=-1) != 0) | (np.diff(cells, append=-1) != 0)
    at_gate = arcs.norms(feet - layout.midpoints(openings.walls)) < 1e-6
    is_dead_end = np.bincount(openings.cells)[openings.cells] == 1
    needs_centre = np.isin(cells, np.append(openings.stops, openings.cells[is_dead_end & at_gate]))
    kept = ~(is_centre & is_outermost) | needs_centre
    cells, points = cells[kept], points[kept]

    first = np.flatnonzero(cells[1:] == cells[:-1])
    radii = np.maximum(arcs.norms(points[first]), 1e-9)
    return np.stack((points[first], points[first + 1]), axis=1), layout.curvature.any() / radii


def _merged(pairs: Floats, curvature: Floats) -> Segments:
    """Build segments from pairs of points, merging equal points and dropping zero lengths."""
    points = pairs.reshape(-1, 2)
    keys = np.floor(points * 1e5 + 0.318) @ (1, 1j)
    _, first, ends = np.unique(keys, return_index=True, return_inverse=True)
    ends = ends.reshape(-1, 2).astype(np.int32)
    has_length = ends[:, 0] != ends[:, 1]
    return Segments(points[first], ends[has_length], curvature[has_length])


def route(maze: Maze, solution: Solution, rounding: float, cut_across: bool = True) -> Strokes:
    """The solution's line. It begins to turn `rounding` cell sizes before each corner."""
    if maze.blocks is None:
        line = centre_lines(maze.layout, _openings_on(maze, solution), cut_across)
    else:
        line = _through_centres(maze, solution)
    return joined(*(rounded(line, rounding) if rounding else line))


def _through_centres(maze: Maze, solution: Solution) -> Segments:
    """A line through the solution's cell centres: for blocks, where a step may be diagonal."""
    doors = [door for _, door in _ends_of(maze, solution)]
    first, last = (
        maze.layout.midpoints(np.array([] if door is None else [door], np.int32)) for door in doors
    )
    points = np.vstack((first, maze.layout.centres[solution.path], last))
    steps = np.arange(len(points) - 1, dtype=np.int32)
    return Segments(points, np.column_stack((steps, steps + 1)), np.zeros(len(steps)))
