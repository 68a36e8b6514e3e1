"""A sheet of small mazes, each with a bar and a figure for how often it came up."""

import math
from collections.abc import Mapping

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.fonts.glyphs import Font
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.export.drawing.model import ACCENT, INK, PAPER, Drawing, Layer

_TILE, _GAP, _LABEL = 18.0, 6.0, 9.0  # mm
_MARGIN, _HEADING = 10.0, 25.0
_FAINT = "#c8c8c8"
_LEGEND = "Bar: how often it came up. Tick: its fair share. Grey: never."


def draw_tally(
    layout: Layout, counts: Mapping[tuple[int, ...], int], title: str, verdict: str
) -> Drawing:
    """Draw every possible maze, faint if never seen. `counts` is keyed by their open edges."""
    font = Font.open()
    low, high = layout.bounds
    scale = _TILE / float((high - low).max())
    pitch = np.array([_TILE + _GAP, (high - low)[1] * scale + _GAP + _LABEL])
    columns = min(len(counts), max(6, math.ceil(math.sqrt(1.4 * len(counts)))))
    expected = sum(counts.values()) / len(counts)
    full_bar = max(2 * expected, *counts.values())

    walls: dict[bool, list[Strokes]] = {True: [], False: []}
    bars, ticks, words = [], [], []
    for index, (edges, count) in enumerate(sorted(counts.items(), key=lambda item: -item[1])):
        corner = pitch * divmod(index, columns)[::-1] + (_MARGIN, _MARGIN + _HEADING)
        maze = Maze(layout, np.array(edges, np.int32), 0, (0,), (None, None))
        shift = corner - low * scale + ((_TILE - (high - low)[0] * scale) / 2, 0)
        walls[count > 0].append(maze.wall_strokes().placed((scale, scale), shift))
        foot = corner + np.array([0, pitch[1] - _GAP - _LABEL + 3])
        if count:
            bars.append(foot + np.array([[0, 0], [_TILE * count / full_bar, 0]]))
        ticks.append(foot + np.array([[_TILE * expected / full_bar, y] for y in (-1.3, 1.3)]))
        words += [it * 3.2 + foot + (_TILE / 2, 5) for it in font.contours(f"{count:,}")]

    heading = _flush_left(font.contours(title), 5, 4) + _flush_left(font.contours(verdict), 3.2, 11)
    heading += _flush_left(font.contours(_LEGEND), 2.6, 17)
    right = max(_MARGIN + columns * pitch[0] - _GAP, *(float(it[:, 0].max()) for it in heading))
    layers = (
        Layer("unseen", Strokes.together(walls[False]), _FAINT, 0.6),
        Layer("seen", Strokes.together(walls[True]), INK, 0.6),
        Layer("counts", Strokes.straight(bars), ACCENT, 1.2),
        Layer("fair-share", Strokes.straight(ticks), INK, 0.25),
        Layer("words", Strokes.straight(words + heading), INK, filled=True),
    )
    height = 2 * _MARGIN + _HEADING + math.ceil(len(counts) / columns) * pitch[1] - _GAP
    return Drawing(float(right + _MARGIN), float(height), PAPER, layers)


def _flush_left(contours: list[Floats], size: float, drop: float) -> list[Floats]:
    left = min(float(contour[:, 0].min()) for contour in contours)
    return [contour * size + (_MARGIN - left * size, _MARGIN + drop) for contour in contours]
