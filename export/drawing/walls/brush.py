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

# In cell sizes. They were set by eye.
_STEP = 0.34  # between the points at which a width is chosen
_TAPER = 0.7  # the length over which a free end thins
_WIDEST = 0.74  # for a photograph's black
_LEAST_OPEN = 0.26  # of a passage
_SWELL_WAVELENGTHS = (1.8, 4.5)

# As shares of the usual width.
_SWELL = 0.2
_TIP = 0.4
_EVENING_OUT = (0.7, 1.4)

_FAR_AWAY = [(1e9, 1e9)]  # so that a search among no points still finds one


def brushed(maze: Maze, lines: Strokes, width: float, is_organic: bool) -> Ribbons:
    """Give walls a width at each point, in cell sizes, that leaves every passage open.

    `width` is the usual one of a brush, or that of a photograph's white.
    """
    lines = lines.densified(_STEP)
    if tone := maze.layout.tone:
        widths = _toned(tone, lines, width)
    else:
        swell = ripples(lines.points, maze.cells, _SWELL_WAVELENGTHS)[0].clip(-1.5, 1.5)
        widths = width * (1 + _SWELL * swell) * _tapering(lines)
    if is_organic:
        ways = flow_of(maze).ways
    else:
        ways = joined(*centre_lines(maze.layout, all_openings(maze))).densified(0.15).points
    room = 2 * tree_of(np.vstack((ways, _FAR_AWAY))).query(lines.points)[0]
    return Ribbons(lines, np.minimum(widths, np.maximum(room - _LEAST_OPEN, room / 3)))


def _tapering(lines: Strokes) -> Floats:
    """Return each point's share of the full width, which falls towards a free end."""
    ends = lines.points[np.append(lines.offsets[:-1], lines.offsets[1:] - 1)]
    to_next_point = tree_of(lines.points).query(ends, 2)[0][:, 1]
    tips = ends[to_next_point > 1e-9]
    to_tip = tree_of(np.vstack((tips, _FAR_AWAY))).query(lines.points)[0]
    return np.asarray(_TIP + (1 - _TIP) * np.sin((to_tip / _TAPER).clip(0, 1) * np.pi / 2))


def _toned(tone: Tone, lines: Strokes, thinnest: float) -> Floats:
    """Return widths that follow a photograph's darkness.

    Where walls happen to be few they are wider, so that the maze adds no tone of its own.
    """
    from scipy.ndimage import gaussian_filter

    steps = norms(np.diff(lines.points, axis=0, prepend=lines.points[:1]))
    steps[lines.begins] = 0
    lengths = (steps + np.roll(steps, -1)) / 2
    extent = tone.bounds.T[::-1] + (-1e-6, 1e-6)
    laid, _ = np.histogramdd(
        lines.points[:, ::-1], tone.darkness.shape, extent.tolist(), weights=lengths
    )
    density = tone.at(lines.points, gaussian_filter(laid, 0.7 * tone.pixels_per_cell))
    evening_out = (np.median(density) / density.clip(1e-9)).clip(*_EVENING_OUT)
    return np.asarray((thinnest + (_WIDEST - thinnest) * tone.at(lines.points)) * evening_out)
