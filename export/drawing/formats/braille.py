"""A drawing in braille characters, which give a terminal two by four dots each."""

import numpy as np

from mazesmith.core.arrays import Flags, spread
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.export.drawing.model import Drawing

_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]])
_BLANK = 0x2800
_RED = "\x1b[31m{}\x1b[0m"


def braille(drawing: Drawing, dots_per_mm: float, colour: bool) -> str:
    """Render as braille. Without colour the solution is dotted, to tell it from the walls."""
    shape = (int(drawing.height * dots_per_mm) // 4 + 1, int(drawing.width * dots_per_mm) // 2 + 1)
    lines, solution = np.zeros((2, 4 * shape[0], 2 * shape[1]), np.bool_)
    for layer in drawing.layers:
        strokes = layer.strokes.placed((dots_per_mm, dots_per_mm)).flattened(0.2)
        if layer.name == "solution":
            _plot(solution, strokes, 0.5 if colour else 2.5)
        elif layer.name in ("walls", "marks"):
            _plot(lines, strokes, 0.5)
    codes, on_way = (
        (dots.reshape(shape[0], 4, shape[1], 2) * _BITS[:, None]).sum(axis=(1, 3))
        for dots in (lines | solution, solution)
    )
    rows = []
    for row, tinted in zip(codes.tolist(), (on_way * colour).tolist(), strict=True):
        marks = zip((chr(_BLANK + code) if code else " " for code in row), tinted, strict=True)
        rows.append("".join(_RED.format(mark) if red else mark for mark, red in marks).rstrip())
    return "\n".join(rows).strip("\n") + "\n"


def _plot(dots: Flags, strokes: Strokes, spacing: float) -> None:
    chords = np.diff(strokes.points, axis=0, prepend=strokes.points[:1]) * ~strokes.begins[:, None]
    counts = np.ceil(norms(chords) / spacing).astype(np.int64) + strokes.begins
    segment, step = spread(counts)
    x, y = (strokes.points[segment] - chords[segment] * (step / counts[segment])[:, None]).T
    dots[y.astype(np.int64), x.astype(np.int64)] = True
