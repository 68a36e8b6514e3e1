"""Opening any picture that a user brings: pixels, a page of a PDF, or an SVG."""

import gzip
import io
import zlib
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from mazesmith.core import limits
from mazesmith.core.errors import InputError
from mazesmith.core.files.text import decode
from mazesmith.core.pictures.bitmaps import is_bitmap, open_bitmap
from mazesmith.core.pictures.names import PICTURE_KINDS
from mazesmith.core.pictures.pdf import is_pdf, pdf_page

if TYPE_CHECKING:
    from mazesmith.core.pictures.svg.document import Svg

Notes = tuple[str, ...]

_GZIP = b"\x1f\x8b\x08"
_OWN_SIDES = (300, 4000)  # pixels: the limits on a drawing that is read at its own size


def is_picture(data: bytes) -> bool:
    """Tell whether the bytes begin as a picture does. An SVG that is not packed is text."""
    return is_bitmap(data) or is_pdf(data) or data.startswith(_GZIP)


def opened(
    data: bytes, name: str, encoding: str | None, page: int | None = None
) -> tuple["Image.Image | Svg", Notes]:
    """Open a picture as RGBA pixels, unless it is an SVG. `page` is of a PDF, from 1."""
    if is_bitmap(data):
        return open_bitmap(data, name), ()
    if is_pdf(data):
        return pdf_page(data, name, page)
    from mazesmith.core.pictures.svg.document import Svg

    is_packed = data.startswith(_GZIP)
    text, notes = decode(_unpacked(data, name) if is_packed else data, name, encoding)
    if not text or ("<svg" not in text and ":svg" not in text):
        if is_packed:
            raise InputError(f"{name} is packed with gzip, and is no SVG. Unpack it.")
        raise InputError(f"{name} is not a picture: {PICTURE_KINDS}.")
    svg = Svg(text, name)
    return svg, notes + svg.notes


def picture_in(
    data: bytes, name: str, encoding: str | None, side: int | None, page: int | None = None
) -> tuple[Image.Image, Notes]:
    """Open any picture as pixels. An SVG is drawn `side` pixels long, or else at its own size."""
    picture, notes = opened(data, name, encoding, page)
    if isinstance(picture, Image.Image):
        return picture, notes
    from mazesmith.core.pictures.svg.document import USUAL_SIDE

    if side is None:
        box = picture.box
        own_side = USUAL_SIDE if box is None else round(np.ptp(box, axis=0).max())
        side = int(np.clip(own_side, *_OWN_SIDES))
        if box is None or side != own_side:
            notes += (f"{name} is read as a picture {side} pixels long.",)
    return picture.whole(side), notes


def _unpacked(data: bytes, name: str) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.UNPACKED_SVG_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{name} is damaged or cut short. Save it again.") from None
    if len(unpacked) > limits.UNPACKED_SVG_BYTES:
        raise InputError(f"{name} unpacks to more than {limits.UNPACKED_SVG_BYTES:,} bytes.")
    return unpacked
