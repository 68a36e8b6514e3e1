"""What the colours, the numbers and the line of a finished search mean."""

import numpy as np

from mazesmith.core.geometry.strokes import Strokes
from mazesmith.export.drawing.lesson.overlays import visited_colour
from mazesmith.export.drawing.model import BASELINE_DROP, Drawing, Layer
from mazesmith.export.drawing.options import Look

# In sizes of its words.
_PITCH = 2.0
_SAMPLE = 1.4  # the side of a square
_TO_THE_WORDS = 2.2

_SQUARE = np.array([(0, -0.5), (1, -0.5), (1, 0.5), (0, 0.5), (0, -0.5)])


def legend(look: Look, size: float, has_numbers: bool) -> Drawing:
    """Draw a sample of each thing, with words of this size beside it."""
    ink = look.style.wall_colour
    colours = {"seen_early": visited_colour(0, 1), "seen_late": visited_colour(1, 1)}
    keys = [*colours, "way_found", *(["turn"] if has_numbers else [])]
    layers, labels = [], []
    for row, key in enumerate(keys):
        y = (row + 0.5) * _PITCH * size
        baseline = y + BASELINE_DROP * size
        if key in colours:
            square = Strokes.straight([_SQUARE * _SAMPLE * size + (0, y)])
            layers.append(Layer(f"legend-{row}", square, colours[key], filled=True))
        elif key == "way_found":
            line = Strokes.straight([np.array([(0, y), (_SAMPLE * size, y)])])
            layers.append(Layer("legend-way", line, look.style.solution_colour, size / 5, "butt"))
        else:
            labels.append(
                look.sheet.label("legend", "12", (_SAMPLE * size / 2, baseline), size, ink)
            )
        at = (_TO_THE_WORDS * size, baseline)
        labels.append(look.sheet.label("legend", look.sheet.say(key), at, size, ink, anchor=0))
    width = max(label.at[0] + label.width for label in labels)
    return Drawing(width, len(keys) * _PITCH * size, None, tuple(layers)).labelled(*labels)
