"""An animation as a GIF."""

import io

from PIL import Image

from mazesmith.core.files.pictures import on_white, rasterised
from mazesmith.export.drawing.formats.svg import svg_bytes
from mazesmith.export.drawing.model import HOLD_SECONDS, Drawing

_PIXELS_PER_MM = 5.0
_LONGEST_SIDE = (500, 900)  # pixels


def gif_bytes(drawing: Drawing) -> bytes:
    longest = max(drawing.width, drawing.height) * _PIXELS_PER_MM
    side = round(min(max(longest, _LONGEST_SIDE[0]), _LONGEST_SIDE[1]))

    def frame(step: int) -> Image.Image:
        still = svg_bytes(drawing.still(step)).decode()
        return on_white(rasterised(still, "the animation", side))

    # One palette for all frames, from two that hold every colour between them.
    last, middle = frame(drawing.steps), frame(drawing.steps // 2)
    both = Image.new("RGB", (last.width, 2 * last.height))
    both.paste(last)
    both.paste(middle, (0, last.height))
    palette = both.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    frames = [
        frame(step).quantize(palette=palette, dither=Image.Dither.NONE)
        for step in range(drawing.steps + 1)
    ]
    durations = [round(1000 * drawing.step_seconds)] * drawing.steps + [1000 * HOLD_SECONDS]
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
