"""The files that stand in for the user's own, until one is chosen. Each has a token."""

import io
from functools import cache

import numpy as np
from PIL import Image, ImageFilter

PHOTOGRAPH = "sample:sample-maze.jpg"
CLASS = "sample:sample-names.txt"
SAMPLES = (PHOTOGRAPH, CLASS)
SAMPLE_NAMES = "Mia\nNoah\nZara\n"

# What makes a clean page look photographed, and still leaves it easy to read.
_TILT = 6  # degrees
_TABLE_COLOUR = "#b99a74"
_FAR_SIDE_LIGHT = 0.78  # of the light on the near side
_LAMP_COLOUR = (1, 0.98, 0.92)  # red, green and blue: a little warm
_BLACK_LEVEL = 25  # of 255
_CONTRAST = 0.9
_BLUR = 0.7  # pixels


@cache
def sample(token: str) -> bytes:
    """Return the file of the sample that has this token."""
    if token == CLASS:
        return SAMPLE_NAMES.encode()
    file = io.BytesIO()
    _photographed_maze().save(file, "JPEG")
    return file.getvalue()


def _photographed_maze() -> Image.Image:
    """Return a picture of a printed page, lying askew on a table, in light from one side."""
    import mazesmith

    maze = mazesmith.make(layout="polar", rings=7, route="tour", seed=7)
    png = mazesmith.render(maze, "png", dpi=140, marks="none", margin=14)
    page = Image.open(io.BytesIO(png)).convert("RGB")
    tilted = page.rotate(_TILT, Image.Resampling.BICUBIC, expand=True, fillcolor=_TABLE_COLOUR)
    light = np.linspace(1, _FAR_SIDE_LIGHT, tilted.width)[:, None] * _LAMP_COLOUR  # (width, 3)
    pixels = _BLACK_LEVEL + _CONTRAST * np.asarray(tilted) * light
    return Image.fromarray(pixels.astype(np.uint8)).filter(ImageFilter.GaussianBlur(_BLUR))
