"""The line that follows a solution through the corridors."""

import math

import numpy as np

from mazesmith.core import arcs
from mazesmith.core.arrays import Floats, Ints, offsets_of
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.strokes import Strokes

Turns = tuple[Floats, Floats, Floats]  # three points in each cell of the way

_NO_WALL = -1


def route(maze: Maze, solution: Solution) -> Strokes:
    """In each cell the line runs from the gate in, by the middle, to the gate out.

    At a seam or a tunnel one gate is not where the next is, so a new stroke begins there.
    """
    layout, cells = maze.layout, solution.path
    if maze.blocks is not None:
        return _through_centres(maze, cells)
    walls, twins = maze.passage_walls[solution.edges].T
    backwards = maze.passages[solution.edges, 0] != cells[:-1]
    first_door, last_door = maze.doors[0], maze.doors[1 + maze.goals.index(cells[-1])]
    walls_in = np.append(_or_none(first_door), np.where(backwards, walls, twins))
    walls_out = np.append(np.where(backwards, twins, walls), _or_none(last_door))
    gates_in, gates_out = (_gates(layout, cells, ways) for ways in (walls_in, walls_out))
    bends: Floats = np.zeros(len(cells))
    if layout.curvature.any():
        turns, bends = _along_arcs(layout.centres[cells], gates_in, gates_out)
    elif layout.ringed:
        turns = _along_sides(layout, cells, walls_in, walls_out)
    else:
        turns = (_middles(layout, cells, walls_in, walls_out),) * 3
    points = np.stack((gates_in, *turns, gates_out), axis=1)
    curvature = np.zeros(points.shape[:2])
    curvature[:, 2:4] = bends[:, None]

    breaks = np.concatenate(([0], np.flatnonzero(walls != twins) + 1, [len(cells)]))
    line = Strokes(points.reshape(-1, 2), curvature.ravel(), offsets_of(np.diff(breaks) * 5))
    return _without_repeats(line).simplified()


def _through_centres(maze: Maze, cells: Ints) -> Strokes:
    """For blocks, between which a step may be diagonal."""
    doors = (maze.doors[0], maze.doors[1 + maze.goals.index(cells[-1])])
    first, last = _gates(maze.layout, cells[[0, -1]], np.array([_or_none(door) for door in doors]))
    line = Strokes.straight([np.vstack((first, maze.layout.centres[cells], last))])
    return _without_repeats(line).simplified()


def _without_repeats(line: Strokes) -> Strokes:
    moves_on = arcs.norms(np.diff(line.points, axis=0, prepend=line.points[:1])) > 1e-9
    return line.only(line.begins | moves_on)


def _or_none(door: int | None) -> int:
    return _NO_WALL if door is None else door


def _gates(layout: Layout, cells: Ints, walls: Ints) -> Floats:
    return np.where(walls[:, None] == _NO_WALL, layout.centres[cells], layout.midpoints(walls))


def _middles(layout: Layout, cells: Ints, walls_in: Ints, walls_out: Ints) -> Floats:
    """Centres, but not of triangles: a row of them is straight, though their centres zigzag."""
    is_triangle = np.bincount(layout.sides.ravel() + 1)[cells + 1] == 3
    cuts_across = is_triangle & (walls_out != _NO_WALL)
    return _gates(layout, cells, np.where(cuts_across, walls_in, _NO_WALL))


def _along_sides(layout: Layout, cells: Ints, walls_in: Ints, walls_out: Ints) -> Turns:
    """Square to the ring's middle line, along it and round any corner, and square out."""
    centres = layout.centres[cells]

    def on_middle_line(walls: Ints) -> Floats:
        rings = layout.positions[layout.sides[walls], 0]
        gates, normals = _gates(layout, cells, walls), layout.normals(walls)
        is_along = (rings[:, 0] != rings[:, 1]) | (layout.sides[walls, 1] == OUTSIDE)
        depth = ((centres - gates) * normals).sum(axis=1, keepdims=True)
        steps_in = is_along[:, None] & (np.abs(np.abs(depth) - 0.5) < 1e-6)
        return np.asarray(gates + normals * depth * steps_in)

    first, last = on_middle_line(walls_in), on_middle_line(walls_out)
    is_detour = (np.abs(arcs.cross(first - centres, last - centres)) < 1e-6) & (cells != layout.hub)
    return first, np.where(is_detour[:, None], first, centres), last


def _along_arcs(centres: Floats, gates_in: Floats, gates_out: Floats) -> tuple[Turns, Floats]:
    """Straight to the ring's middle line, round it, and straight out."""
    radii = arcs.norms(centres)
    first, last = (np.arctan2(gates[:, 1], gates[:, 0]) for gates in (gates_in, gates_out))
    sweep = (last - first + math.pi) % math.tau - math.pi

    def at(share: float) -> Floats:
        angle = first + share * sweep
        return np.column_stack((radii * np.cos(angle), radii * np.sin(angle)))

    bends = np.divide(np.sign(sweep), radii, out=np.zeros(len(radii)), where=radii > 0)
    return (at(0), at(0.5), at(1)), bends
