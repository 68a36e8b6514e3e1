"""Drawing what was understood of a picture, for a user whose picture is refused."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from mazesmith.core.arrays import Flags, Floats
from mazesmith.readers.pictures.floors.floor import Floor

_WALL, _FLOOR, _PLACE = (20, 70, 220), (255, 220, 40), (220, 0, 120)
_WALL_OPACITY, _FLOOR_OPACITY = 200, 90  # of 255
_SMALLEST_WORDS = 11  # pixels
_WORDS = 1 / 40  # of the picture's longer side


def understood(
    picture: Image.Image, floor: Floor, on_floor: Flags, places: Sequence[Floats]
) -> Image.Image:
    """Paint the walls blue and the floor yellow, and mark each place that may be an end."""
    result = picture.convert("RGB")
    left, top = floor.from_picture(np.full(2, -0.5)) + 0.5
    right, bottom = floor.from_picture(np.subtract(picture.size, 0.5)) + 0.5
    for area, colour, opacity in (
        (floor.rooms.only(on_floor), _FLOOR, _FLOOR_OPACITY),
        (floor.walls, _WALL, _WALL_OPACITY),
    ):
        mask = Image.fromarray(area.astype(np.uint8) * opacity)
        box = (left, top, right, bottom)
        result.paste(colour, mask=mask.transform(picture.size, Image.Transform.EXTENT, box))

    pen = ImageDraw.Draw(result)
    size = max(_SMALLEST_WORDS, round(_WORDS * max(picture.size)))
    for place in places:
        x, y = floor.to_picture(place).tolist()
        pen.circle((x, y), size / 2, outline=_PLACE, width=max(2, size // 6))
        anchor = ("l" if x < picture.width / 2 else "r") + ("t" if y < picture.height / 2 else "b")
        at = (x, y + (size if y < picture.height / 2 else -size) * 0.7)
        outline = {"stroke_width": max(2, size // 5), "stroke_fill": "white"}
        pen.text(at, floor.text(place), "black", anchor=anchor, font_size=size, **outline)  # type: ignore[arg-type]
    return result
