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

# In mm.
_TILE = 18.0  # the side of the square for one maze
_GAP = 6.0
_LABEL = 9.0  # the room for its bar and its figure
_MARGIN = 10.0
_HEADING = 25.0
_FIGURE_SIZE = 3.2
_HALF_A_TICK = 1.3

_FAINT = "#c8c8c8"
_LEGEND = "Bar: how often it came up. Tick: its fair share. Grey: never."


def draw_tally(
    layout: Layout, counts: Mapping[tuple[int, ...], int], title: str, verdict: str
) -> Drawing:
    """Draw every possible maze, faint if never seen. `counts` is keyed by their open edges."""
    font = Font.open()
    low, high = layout.bounds
    scale = _TILE / float((high - low).max())
    width, height = (high - low) * scale
    pitch = np.array([_TILE + _GAP, height + _GAP + _LABEL])
    columns = min(len(counts), max(6, math.ceil(math.sqrt(1.4 * len(counts)))))
    expected = sum(counts.values()) / len(counts)
    full_bar = max(2 * expected, *counts.values())
    tick_at = _TILE * expected / full_bar

    seen, unseen, bars, ticks, words = [], [], [], [], []
    commonest_first = sorted(counts.items(), key=lambda item: -item[1])
    for index, (edges, count) in enumerate(commonest_first):
        row, column = divmod(index, columns)
        corner = pitch * (column, row) + (_MARGIN, _MARGIN + _HEADING)
        maze = Maze(layout, np.array(edges, np.int32), 0, (0,), (None, None))
        shift = corner - low * scale + ((_TILE - width) / 2, 0)
        walls = maze.wall_strokes().placed((scale, scale), shift)
        foot = corner + np.array([0, height + 3])
        if count:
            seen.append(walls)
            bars.append(foot + np.array([[0, 0], [_TILE * count / full_bar, 0]]))
        else:
            unseen.append(walls)
        ticks.append(foot + np.array([[tick_at, -_HALF_A_TICK], [tick_at, _HALF_A_TICK]]))
        for contour in font.contours(f"{count:,}"):
            words.append(contour * _FIGURE_SIZE + foot + (_TILE / 2, 5))

    heading = _flush_left(font.contours(title), size=5, drop=4)
    heading += _flush_left(font.contours(verdict), size=3.2, drop=11)
    heading += _flush_left(font.contours(_LEGEND), size=2.6, drop=17)
    layers = (
        Layer("unseen", Strokes.together(unseen), _FAINT, 0.6),
        Layer("seen", Strokes.together(seen), INK, 0.6),
        Layer("counts", Strokes.straight(bars), ACCENT, 1.2),
        Layer("fair-share", Strokes.straight(ticks), INK, 0.25),
        Layer("words", Strokes.straight(words + heading), INK, filled=True),
    )
    right = max(_MARGIN + columns * pitch[0] - _GAP, np.vstack(heading)[:, 0].max())
    bottom = _MARGIN + _HEADING + math.ceil(len(counts) / columns) * pitch[1] - _GAP
    return Drawing(float(right + _MARGIN), float(bottom + _MARGIN), PAPER, layers)


def _flush_left(contours: list[Floats], size: float, drop: float) -> list[Floats]:
    """Set a line of words against the left margin, with its baseline so far below the top one."""
    left = min(float(contour[:, 0].min()) for contour in contours)
    return [contour * size + (_MARGIN - left * size, _MARGIN + drop) for contour in contours]
