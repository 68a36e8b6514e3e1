"""A user's picture, made ready to mark a start or a goal."""

import base64
import io
import math
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageChops

from mazesmith.core.errors import InputError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.overrides import setting
from mazesmith.core.pictures.bitmaps import on_white, open_bitmap
from mazesmith.core.pictures.opening import opened

if TYPE_CHECKING:
    from mazesmith.core.pictures.svg.document import Svg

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
    source, notes = opened(data, name, encoding)
    picture, detail = (source, 1.0) if isinstance(source, Image.Image) else _drawn(source, side)
    with setting(Image, "MAX_IMAGE_PIXELS", None):  # our own limit has been checked
        picture = picture.crop(_inked_box(picture, name))
    finest = detail * max(picture.size)
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    picture.info.clear()
    png = io.BytesIO()
    picture.save(png, "PNG")
    width, height = (count * min(1, finest / max(picture.size)) for count in picture.size)
    return png.getvalue(), (width, height), notes


def _drawn(svg: "Svg", side: int) -> tuple[Image.Image, float]:
    """Draw an SVG so that its ink is at least `side` pixels across.

    Also returns the pixels that its coarsest embedded picture has for each of these.
    """
    draw = partial(svg.whole, max(side + 4, _FIRST_LOOK))
    picture, detail = draw(), 1.0
    left, top, right, bottom = inked = _inked_box(picture, svg.name)
    if svg.box is not None and max(right - left, bottom - top) < side:
        draw = partial(svg.view, svg.box_of(inked, picture.size, pad=0), 2 * side)
        picture = draw()
    for image in svg.root.findall(".//{*}image")[:_MOST_EMBEDDED]:
        # Whatever places and scales it, it covers what changes when it is hidden.
        attributes, image.attrib = image.attrib, {**image.attrib, "opacity": "0", "style": ""}
        box = ImageChops.difference(picture, draw()).getbbox(alpha_only=False)
        image.attrib = attributes
        link = next((value for key, value in image.items() if key.endswith("href")), "")
        if box and (data := link.partition("base64,")[2]):
            own = open_bitmap(base64.b64decode(data.encode() + b"=="), svg.name)
            detail = min(detail, max(own.size) / max(box[2] - box[0], box[3] - box[1]))
    return picture, detail


def _inked_box(picture: Image.Image, name: str) -> tuple[int, int, int, int]:
    """Return the box round all that is not blank: not white, or if it has clear parts not clear."""
    is_opaque = picture.getchannel("A").getextrema()[0] == 255
    box = ImageChops.invert(on_white(picture)).getbbox() if is_opaque else picture.getbbox()
    if box is None:
        raise InputError(f"The picture {name} is blank.")
    return box
