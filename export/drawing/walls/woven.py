"""Walls for a woven maze. They are drawn thick and outlined, so that bridges can be told from them.

A square post stands on each vertex, and walls run between posts. The two sides of a bridge are
single lines from post to post, and the tunnel runs in under them.
"""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.geometry.segments import joined
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.maze import Maze, tunnel_cells

THICKNESS = 0.3  # cell sizes

# Clockwise from the top left. Face n of a post runs from corner n to n + 1.
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * THICKNESS / 2


def woven_walls(maze: Maze) -> tuple[Strokes, Strokes]:
    """Return the centre lines of the thick walls, and their outlines with the bridges."""
    layout = maze.layout
    passed_under = layout.edge_walls[maze.tunnels].ravel()
    standing = maze.standing.copy()
    standing[passed_under] = False
    solid = np.flatnonzero(standing)

    def faces(walls: Ints) -> Ints:
        """Tell which way each wall leaves its first post: 0 to 3 for up, right, down and left."""
        x, y = np.rint(layout.chords(walls)).astype(np.int32).T
        return np.asarray(np.where(x, 2 - x, 1 + y))

    def flank(walls: Ints, on_right: Ints | int) -> Ints:
        """Return the two corners of posts between which one side of each wall runs."""
        corners = faces(walls)[:, None] + np.array([[0, 3], [1, 2]])[on_right]
        return np.asarray(4 * layout.walls[walls] + corners % 4)

    bare = np.zeros((len(layout.vertices), 4), np.bool_)
    bare[layout.walls[solid]] = bare[layout.walls[passed_under]] = True
    bare[layout.walls[solid, 0], faces(solid)] = False
    bare[layout.walls[solid, 1], (faces(solid) + 2) % 4] = False
    post, face = np.nonzero(bare)
    bridges = tunnel_cells(layout.graph, maze.tunnels)[:, 1].repeat(2)
    segments = np.concatenate(
        (
            flank(solid, 0),
            flank(solid, 1),
            np.column_stack((4 * post + face, 4 * post + (face + 1) % 4)),
            flank(passed_under, (layout.sides[passed_under, 0] == bridges).astype(np.int32)),
        )
    )
    corners = (layout.vertices[:, None] + _CORNERS).reshape(-1, 2)
    outlines = joined(corners, segments, np.zeros(len(segments)))

    # A post with no wall gets a stroke just long enough to carry its square ends.
    lone = np.flatnonzero(bare.all(axis=1))
    vertices = np.vstack((layout.vertices, layout.vertices[lone] + (0.002, 0)))
    stubs = np.column_stack((lone, len(layout.vertices) + np.arange(len(lone))))
    bodies = np.vstack((layout.walls[solid], stubs))
    return joined(vertices, bodies, np.zeros(len(bodies))), outlines
