"""What holds a maze together when it has no base."""

import numpy as np
import shapely

from mazesmith.core.graph import leader_of
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze
from mazesmith.export.geometry.polygons import grown
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.mesh.footprint import repeated

_LARGEST_WINDOW = 7  # cells
_OVERLAP = 0.03  # mm


def struts(
    maze: Maze, scale: Scale, tube: Tube, walls: shapely.Geometry
) -> tuple[shapely.Geometry, int]:
    """The supports that hold openwork together, and the number of windows that they leave.

    They are both rims, struts across some passages, and whatever lies outside the cells. All stop
    below the wall tops.
    """
    layout, period = maze.layout, tube.panel.width
    has_strut = _needs_strut(maze)
    closed = maze.passage_walls[has_strut, 0]
    closed = np.append(closed, [door for door in maze.doors if door is not None]).astype(np.int32)
    width = min(
        max(tube.process.wall / tube.panel.squeeze, 0.6 * tube.wall_width),
        tube.wall_width - _OVERLAP,
    )
    bars = grown(shapely.linestrings(layout.vertices[layout.walls[closed]] * scale), width / 2)

    half = tube.wall_width / 2
    top, bottom = layout.rims[0] * scale[1] - half, layout.rims[1] * scale[1] + half
    rim = tube.wall_width - _OVERLAP
    rims = shapely.box(-period, [top - 0.5, bottom - rim], 2 * period, [top + rim, bottom + 0.5])
    frame = shapely.union_all([*bars, *rims])

    shifts = np.array([(turn * period, 0) for turn in range(-2, 3)])
    everything = repeated(shapely.union(frame, walls), shifts.tolist())
    gaps = shapely.get_parts(shapely.box(-period, top, 2 * period, bottom).difference(everything))
    centres = shapely.points((layout.centres * scale + shifts[:, None]).reshape(-1, 2))
    is_window = np.zeros(len(gaps), np.bool_)
    is_window[shapely.STRtree(centres).query(gaps, "contains")[0]] = True
    middle = shapely.box(-0.1 * period, top - 1, 1.1 * period, bottom + 1)
    kept = shapely.union_all(
        [repeated(frame, shifts.tolist()), *grown(gaps[~is_window], 2 * _OVERLAP)]
    )
    windows = maze.cells - len(maze.passages) + int(has_strut.sum())
    return shapely.intersection(kept, middle), windows


def _needs_strut(maze: Maze) -> np.ndarray:
    """For each passage, whether it gets a strut. No window is then large, or goes round a wall."""
    leaders, sizes = np.arange(maze.cells, dtype=np.int32), np.ones(maze.cells, np.int32)
    # In few columns a window would reach most of the way round.
    largest = min(_LARGEST_WINDOW, max(1, int(maze.layout.period / 3)))
    is_closed = np.ones(len(maze.passages), np.bool_)
    for passage, cells in enumerate(maze.passages.tolist()):
        a, b = (leader_of(leaders, cell) for cell in cells)
        if a != b and sizes[a] + sizes[b] <= largest:
            leaders[b], sizes[a], is_closed[passage] = a, sizes[a] + sizes[b], False
    return is_closed
