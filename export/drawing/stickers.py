"""A user's picture, made ready to mark a start or a goal."""

import io
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageChops

from mazesmith.core.errors import InputError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.files.pictures import is_picture, on_white, open_picture
from mazesmith.core.files.text import decode

_LONGEST_SIDE = 600  # pixels: 300 dpi up to 5 cm


Sticker = tuple[bytes, tuple[int, int], tuple[str, ...]]


def sticker(file: Path, encoding: str | None) -> Sticker:
    """Load a picture and crop its blank margins. Returns a PNG, its pixel size and any notes."""
    return _prepared(read_bytes(file), str(file), encoding)


@lru_cache(maxsize=2)
def _prepared(data: bytes, name: str, encoding: str | None) -> Sticker:
    text, notes = (None, ()) if is_picture(data) else decode(data, name, encoding)
    if is_picture(data):
        picture = open_picture(data, name)
    elif text and "<svg" in text:
        from mazesmith.core.files.svg import parsed, whole_page

        picture = whole_page(parsed(text, name)[0], name)
    else:
        raise InputError(f"{name} is not a PNG, JPEG, WebP, GIF or SVG picture.")
    is_opaque = picture.getchannel("A").getextrema()[0] == 255
    box = ImageChops.invert(on_white(picture)).getbbox() if is_opaque else picture.getbbox()
    if box is None:
        raise InputError(f"The picture {name} is blank.")
    picture = picture.crop(box)
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
    picture.info.clear()
    png = io.BytesIO()
    picture.save(png, "PNG")
    return png.getvalue(), picture.size, notes
