"""A user's picture, made ready to mark a start or a goal."""

import base64
import io
import math
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops

from mazesmith.core.errors import InputError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.files.text import decode
from mazesmith.core.overrides import setting
from mazesmith.core.pictures.bitmaps import is_picture, on_white, open_picture

_DPI = 300
_USUAL_SIDE = 600  # pixels, which give that resolution up to 5 cm
_LONGEST_SIDE = 3600
_FIRST_LOOK = 1400  # pixels across an SVG's page, on which its ink is found
_MOST_EMBEDDED = 8  # each takes a drawing of its own to measure

Sticker = tuple[bytes, tuple[float, float], tuple[str, ...]]


def sticker(file: Path, encoding: str | None, mm: float) -> Sticker:
    """Load a picture to print so many mm across, and crop its blank margins.

    Returns a PNG, the pixels of detail that it holds each way, and any notes.
    """
    side = _USUAL_SIDE * math.ceil(mm / 25.4 * _DPI / _USUAL_SIDE)
    return _prepared(read_bytes(file), str(file), encoding, min(side, _LONGEST_SIDE))


@lru_cache(maxsize=4)
def _prepared(data: bytes, name: str, encoding: str | None, side: int) -> Sticker:
    notes: tuple[str, ...] = ()
    if is_picture(data):
        picture, detail = open_picture(data, name), 1.0
    else:
        text, notes = decode(data, name, encoding)
        if not text or "<svg" not in text:
            raise InputError(f"{name} is not a PNG, JPEG, WebP, GIF or SVG picture.")
        picture, detail, more_notes = _drawn(text, name, side)
        notes += more_notes
    with setting(Image, "MAX_IMAGE_PIXELS", None):  # our own limit has been checked
        picture = picture.crop(_inked_box(picture, name))
    finest = detail * max(picture.size)
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    picture.info.clear()
    png = io.BytesIO()
    picture.save(png, "PNG")
    width, height = (count * min(1, finest / max(picture.size)) for count in picture.size)
    return png.getvalue(), (width, height), notes


def _drawn(text: str, name: str, side: int) -> tuple[Image.Image, float, tuple[str, ...]]:
    """Draw an SVG so that its ink is at least `side` pixels across.

    Also returns the pixels that its coarsest embedded picture has for each of these, and notes.
    """
    from mazesmith.core.pictures.svg import page_size, parsed, view, whole_page

    root, notes = parsed(text, name)
    draw = partial(whole_page, root, name, max(side + 4, _FIRST_LOOK))
    page, picture, detail = page_size(root), draw(), 1.0
    low, high = np.reshape(_inked_box(picture, name), (2, 2))
    if page is not None and (high - low).max() < side:
        low, high = np.array([low, high]) * page / picture.size
        draw = partial(view, root, low, high - low, name, 2 * side)
        picture = draw()
    for image in root.findall(".//{*}image")[:_MOST_EMBEDDED]:
        # Whatever places and scales it, it covers what changes when it is hidden.
        attributes, image.attrib = image.attrib, {**image.attrib, "opacity": "0", "style": ""}
        box = ImageChops.difference(picture, draw()).getbbox(alpha_only=False)
        image.attrib = attributes
        link = next((value for key, value in image.items() if key.endswith("href")), "")
        if box and (data := link.partition("base64,")[2]):
            own = open_picture(base64.b64decode(data.encode() + b"=="), name)
            detail = min(detail, max(own.size) / max(box[2] - box[0], box[3] - box[1]))
    return picture, detail, notes


def _inked_box(picture: Image.Image, name: str) -> tuple[int, int, int, int]:
    """Return the box round all that is not blank: not white, or if it has clear parts not clear."""
    is_opaque = picture.getchannel("A").getextrema()[0] == 255
    box = ImageChops.invert(on_white(picture)).getbbox() if is_opaque else picture.getbbox()
    if box is None:
        raise InputError(f"The picture {name} is blank.")
    return box
