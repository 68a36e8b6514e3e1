"""Marks for the start and the goals: arrows at doors, and else a dot and a star."""

import math

import numpy as np

from mazesmith.core.arcs import norms
from mazesmith.core.arrays import Floats
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze
from mazesmith.export.strokes import Strokes

# An arrow one unit long that points along x, as complex numbers so that a product turns it.
_ARROW = np.array([0.07j, 0.52 + 0.07j, 0.52 + 0.28j, 1, 0.52 - 0.28j, 0.52 - 0.07j, -0.07j])
_STAR = np.tile([1, 0.44], 5) * np.exp(1j * (np.arange(10) * math.tau / 10 - math.pi / 2))
_DOT = 0.7 * np.exp(1j * np.arange(32) * math.tau / 32)

_ARROW_LENGTH = 0.85
_ARROW_GAP = 0.2
REACH = _ARROW_LENGTH + _ARROW_GAP  # how far marks stand out from the maze, in mark sizes


def mark_size(maze: Maze, scale: Scale) -> float:
    """A cell, but more in a large maze, where the arrows would be hard to find."""
    span = float(np.max((maze.layout.bounds[1] - maze.layout.bounds[0]) * scale))
    return max(min(scale), min(span / 40, 2 * min(scale)))


def marks(maze: Maze, scale: Scale, wall_width: float) -> Strokes:
    layout, size = maze.layout, mark_size(maze, scale)
    outlines = []
    for index, (cell, door) in enumerate(zip((maze.start, *maze.goals), maze.doors, strict=True)):
        if door is None:
            own_walls = np.flatnonzero((layout.sides == cell).any(axis=1))
            gaps = norms((layout.midpoints(own_walls) - layout.centres[cell]) * scale)
            room = 2 * min(float(gaps.min()), 1.5 * size) - wall_width
            outline = _as_complex(layout.centres[cell] * scale) + 0.38 * room * (
                _STAR if index else _DOT
            )
        else:
            wall = np.array([door])
            outward = -1j * _as_complex(layout.chords(wall)[0] * scale)
            arrow = _ARROW_GAP + _ARROW_LENGTH * (_ARROW if index else 1 - _ARROW)
            gate = _as_complex(layout.midpoints(wall)[0] * scale)
            outline = gate + arrow * size * outward / abs(outward)
        closed = np.append(outline, outline[0])
        outlines.append(np.column_stack((closed.real, closed.imag)))
    return Strokes.straight(outlines)


def _as_complex(point: Floats) -> complex:
    return complex(point[0], point[1])
