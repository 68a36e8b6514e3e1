"""A drawing in braille characters, which give a terminal two by four dots each."""

import numpy as np

from mazesmith.core.arrays import Flags, spread
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.export.drawing.model import Drawing

_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]])
_BLANK = 0x2800
_RED = "\x1b[31m{}\x1b[0m"
_SOLID, _DOTTED = 0.5, 2.5  # the spacing along a line, in dots


def braille(drawing: Drawing, dots_per_mm: float, colour: bool) -> str:
    """Render as braille. Without colour the solution is dotted, to tell it from the walls."""
    rows = int(drawing.height * dots_per_mm) // 4 + 1
    columns = int(drawing.width * dots_per_mm) // 2 + 1
    walls, way = np.zeros((2, 4 * rows, 2 * columns), np.bool_)
    for layer in drawing.layers:
        strokes = layer.strokes.placed((dots_per_mm, dots_per_mm)).flattened(0.2)
        if layer.name == "solution":
            _plot(way, strokes, _SOLID if colour else _DOTTED)
        elif layer.name in ("walls", "marks", "plaque"):
            _plot(walls, strokes, _SOLID)

    lines = []
    for codes, way_codes in zip(_codes(walls | way), _codes(way), strict=True):
        line = ""
        for code, is_on_way in zip(codes, way_codes, strict=True):
            character = chr(_BLANK + code) if code else " "
            line += _RED.format(character) if colour and is_on_way else character
        lines.append(line.rstrip())
    return "\n".join(lines).strip("\n") + "\n"


def _codes(dots: Flags) -> list[list[int]]:
    """Return the bits of each character, row by row."""
    blocks = dots.reshape(len(dots) // 4, 4, -1, 2)
    return list((blocks * _BITS[:, None]).sum(axis=(1, 3)).tolist())


def _plot(dots: Flags, strokes: Strokes, spacing: float) -> None:
    """Set a dot at every so many along the strokes."""
    chords = np.diff(strokes.points, axis=0, prepend=strokes.points[:1])
    chords[strokes.begins] = 0
    counts = np.ceil(norms(chords) / spacing).astype(np.int64)
    counts[strokes.begins] = 1
    segment, step = spread(counts)
    x, y = (strokes.points[segment] - chords[segment] * (step / counts[segment])[:, None]).T
    dots[y.astype(np.int64), x.astype(np.int64)] = True
