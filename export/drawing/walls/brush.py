"""Walls of changing width: as a brush leaves them, or by the tones of a photograph."""

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.geometry.segments import joined
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.maze import Maze
from mazesmith.core.meshes.surface import tree_of
from mazesmith.core.pictures.tone import Tone
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines
from mazesmith.export.geometry.flowing import flow_of, ripples
from mazesmith.export.geometry.ribbons import Ribbons

# In cell sizes.
_STEP, _TAPER = 0.34, 0.7
_WIDEST, _LEAST_OPEN = 0.74, 0.26


def brushed(maze: Maze, lines: Strokes, width: float, is_organic: bool) -> Ribbons:
    """In cell sizes. `width` is the usual one of a brush, or that of a photograph's white."""
    lines = lines.densified(_STEP)
    if tone := maze.layout.tone:
        widths = _toned(tone, lines, width)
    else:
        swell = ripples(lines.points, maze.cells, (1.8, 4.5))[0].clip(-1.5, 1.5)
        widths = width * (1 + 0.2 * swell) * _tapering(lines)
    if is_organic:
        ways = flow_of(maze).ways
    else:
        ways = joined(*centre_lines(maze.layout, all_openings(maze))).densified(0.15).points
    room = 2 * tree_of(np.vstack((ways, [(1e9, 1e9)]))).query(lines.points)[0]
    return Ribbons(lines, np.minimum(widths, np.maximum(room - _LEAST_OPEN, room / 3)))


def _tapering(lines: Strokes) -> Floats:
    """Thinner towards each free end."""
    ends = lines.points[np.append(lines.offsets[:-1], lines.offsets[1:] - 1)]
    tips = ends[tree_of(lines.points).query(ends, 2)[0][:, 1] > 1e-9]
    apart = tree_of(np.vstack((tips, [(1e9, 1e9)]))).query(lines.points)[0]
    return np.asarray(0.4 + 0.6 * np.sin((apart / _TAPER).clip(0, 1) * np.pi / 2))


def _toned(tone: Tone, lines: Strokes, thinnest: float) -> Floats:
    """Where walls happen to be few, they are wider, so that the maze adds no tone of its own."""
    from scipy.ndimage import gaussian_filter

    steps = norms(np.diff(lines.points, axis=0, prepend=lines.points[:1])) * ~lines.begins
    extent, lengths = tone.bounds.T[::-1] + (-1e-6, 1e-6), (steps + np.roll(steps, -1)) / 2
    laid = np.histogramdd(
        lines.points[:, ::-1], tone.darkness.shape, extent.tolist(), weights=lengths
    )[0]
    density = tone.at(lines.points, gaussian_filter(laid, 0.7 * tone.pixels_per_cell))
    evenness = (np.median(density) / density.clip(1e-9)).clip(0.7, 1.4)
    return np.asarray((thinnest + (_WIDEST - thinnest) * tone.at(lines.points)) * evenness)
