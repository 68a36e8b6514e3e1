"""An animated drawing as a GIF."""

import io
from dataclasses import replace

from PIL import Image

from mazesmith.core.pictures import rasterised
from mazesmith.export.drawing.model import ALWAYS, HOLD_SECONDS, STEP_SECONDS, Drawing
from mazesmith.export.drawing.svg import svg_bytes

_PIXELS_PER_MM = 3.5
_LONGEST_SIDE = (400, 900)  # pixels


def gif_bytes(drawing: Drawing) -> bytes:
    longest = max(drawing.width, drawing.height) * _PIXELS_PER_MM
    side = round(min(max(longest, _LONGEST_SIDE[0]), _LONGEST_SIDE[1]))

    def frame(step: int) -> Image.Image:
        layers = tuple(replace(it, shown=ALWAYS) for it in drawing.layers if it.shows_at(step))
        still = svg_bytes(replace(drawing, layers=layers, steps=0)).decode()
        return rasterised(still, "the animation", side).convert("RGB")

    # One palette for all frames, from two that hold every colour between them.
    last, middle = frame(drawing.steps), frame(drawing.steps // 2)
    both = Image.new("RGB", (last.width, 2 * last.height))
    both.paste(last)
    both.paste(middle, (0, last.height))
    palette = both.quantize(128, Image.Quantize.MAXCOVERAGE)
    frames = [
        frame(step).quantize(palette=palette, dither=Image.Dither.NONE)
        for step in range(drawing.steps + 1)
    ]
    durations = [1000 * STEP_SECONDS] * drawing.steps + [1000 * HOLD_SECONDS]
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
