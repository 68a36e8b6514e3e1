"""The line that follows a solution through the corridors."""

import math

import numpy as np

from mazesmith.core import arcs
from mazesmith.core.arrays import Floats, Ints, offsets_of
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.strokes import Strokes


def route(maze: Maze, solution: Solution) -> Strokes:
    """In each cell the line runs from the gate in, by the middle, to the gate out.

    At a seam one gate is not where the next is, so a new stroke begins there.
    """
    layout, cells = maze.layout, solution.path
    walls = layout.edge_walls[maze.opened[solution.edges]]
    twins = layout.twins[walls]
    backwards = layout.sides[walls, 0] != cells[:-1]
    first_door, last_door = maze.doors[0], maze.doors[1 + maze.goals.index(cells[-1])]
    gates_in = np.vstack(
        (_gate(layout, first_door, cells[0]), layout.midpoints(np.where(backwards, walls, twins)))
    )
    gates_out = np.vstack(
        (layout.midpoints(np.where(backwards, twins, walls)), _gate(layout, last_door, cells[-1]))
    )
    turns, bends = _turns(layout, cells, gates_in, gates_out)
    points = np.stack((gates_in, *turns, gates_out), axis=1)
    curvature = np.zeros(points.shape[:2])
    curvature[:, 2:4] = bends[:, None]

    breaks = np.concatenate(([0], np.flatnonzero(walls != twins) + 1, [len(cells)]))
    line = Strokes(points.reshape(-1, 2), curvature.ravel(), offsets_of(np.diff(breaks) * 5))
    moves_on = arcs.norms(np.diff(line.points, axis=0, prepend=line.points[:1])) > 1e-9
    return line.only(line.begins | moves_on).simplified()


def _gate(layout: Layout, door: int | None, cell: int) -> Floats:
    return layout.centres[[cell]] if door is None else layout.midpoints(np.array([door]))


def _turns(
    layout: Layout, cells: Ints, gates_in: Floats, gates_out: Floats
) -> tuple[tuple[Floats, Floats, Floats], Floats]:
    """Three points in each cell, and the curvature between them."""
    centres = layout.centres[cells]
    if layout.curvature.any():
        return _along_rings(centres, gates_in, gates_out)
    # A row of triangles is a straight corridor, though their centres zigzag.
    corners = np.bincount(layout.sides.ravel() + 1)[cells + 1]
    cuts_across = (corners == 3) & (gates_in != centres).any(axis=1)
    cuts_across &= (gates_out != centres).any(axis=1)
    middles = np.where(cuts_across[:, None], gates_in, centres)
    return (middles, middles, middles), np.zeros(len(cells))


def _along_rings(
    centres: Floats, gates_in: Floats, gates_out: Floats
) -> tuple[tuple[Floats, Floats, Floats], Floats]:
    """Straight to the ring's middle line, round it, and straight out."""
    radii = arcs.norms(centres)
    first, last = (np.arctan2(gates[:, 1], gates[:, 0]) for gates in (gates_in, gates_out))
    sweep = (last - first + math.pi) % math.tau - math.pi

    def at(share: float) -> Floats:
        angle = first + share * sweep
        return np.column_stack((radii * np.cos(angle), radii * np.sin(angle)))

    bends = np.divide(np.sign(sweep), radii, out=np.zeros(len(radii)), where=radii > 0)
    return (at(0), at(0.5), at(1)), bends
