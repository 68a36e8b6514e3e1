"""Laying a finished front out as a folded card, with its answer on the back and words inside."""

from dataclasses import replace

import numpy as np

from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.messages import Remark
from mazesmith.export.drawing.model import Drawing, Layer, Point
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.page.paragraphs import wrapped

_ANSWER_SHARE = 0.4  # of the back's width and height
_WORDS_ACROSS = 0.76  # of a panel's width
_FULL_SIZE_LETTERS = 120  # a longer greeting is set smaller
# In sizes of the words inside.
_LINE_PITCH = 1.45
_SIZES_ACROSS = 16  # the shorter side
# In mm.
_TICK = 4.0
_TICK_INSET = 4.0  # as printers leave the very edge blank
_TICK_WIDTH = 0.15
_TICK_COLOUR = "#aaaaaa"
_BOTH_SIDES = Remark("Print the card on both sides, turning on the short edge.")


def folded(front: Drawing, answer: Drawing, inside: str | None, look: Look) -> dict[str, Drawing]:
    """Return the outside, and any inside. A wide card folds at its top, a tall one at its left."""
    width, height = front.width, front.height
    is_wide = width > height
    corner = (0.0, height) if is_wide else (width, 0.0)
    blank = Drawing(width + corner[0], height + corner[1], front.background, title=front.title)

    small = answer.fitted((_ANSWER_SHARE * width, _ANSWER_SHARE * height))
    if is_wide:
        small = _upside_down(small)
    outside = blank.holding(small, ((width - small.width) / 2, (height - small.height) / 2))
    outside = outside.holding(front, corner)
    outside = replace(outside, layers=(*outside.layers, _fold_marks(blank, is_wide)))
    if not inside:
        return {"": outside}
    greeting = _greeting(inside, (width, height), look)
    outside = replace(outside, notes=(*outside.notes, _BOTH_SIDES))
    return {"": outside, "inside": blank.holding(greeting, corner)}


def _upside_down(drawing: Drawing) -> Drawing:
    layers = []
    for layer in (*drawing.layers, *(label.outlines() for label in drawing.labels)):
        points = (drawing.width, drawing.height) - layer.strokes.points
        layers.append(replace(layer, strokes=replace(layer.strokes, points=points)))
    return Drawing(drawing.width, drawing.height, drawing.background, tuple(layers))


def _fold_marks(sheet: Drawing, is_wide: bool) -> Layer:
    length, middle = sorted((sheet.width, sheet.height))
    starts = (_TICK_INSET, length - _TICK_INSET - _TICK)
    ticks = np.array([[(start, middle / 2), (start + _TICK, middle / 2)] for start in starts])
    strokes = Strokes.straight(list(ticks if is_wide else ticks[..., ::-1]))
    return Layer("fold", strokes, _TICK_COLOUR, _TICK_WIDTH)


def _greeting(text: str, panel: Point, look: Look) -> Drawing:
    """Set the words in the middle of a panel, in as many lines as they need."""
    width, height = panel
    size = min(panel) / _SIZES_ACROSS * min(1, (_FULL_SIZE_LETTERS / len(text)) ** 0.5)
    label = look.sheet.label("caption", text, (width / 2, 0), size, look.style.wall_colour)
    lines = wrapped(label, _WORDS_ACROSS * width, _LINE_PITCH)
    top = (height - lines[-1].at[1]) / 2
    placed = (replace(line, at=(line.at[0], top + line.at[1])) for line in lines)
    return Drawing(width, height, None).labelled(*placed)
