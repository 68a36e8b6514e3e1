"""Opening pictures as people have them, within limits, and drawing SVG to pixels."""

import io
import re
import warnings

import numpy as np
from PIL import Image, ImageOps

from mazesmith.core import limits
from mazesmith.core.errors import InputError

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*", re.DOTALL
)


def is_picture(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


def open_picture(data: bytes, name: str) -> Image.Image:
    """The first frame, upright, as 8-bit RGBA."""
    too_large = InputError(f"{name} has more than {limits.PICTURE_PIXELS:,} pixels. Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height > limits.PICTURE_PIXELS:
                raise too_large
            return _as_rgba(ImageOps.exif_transpose(picture))
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:  # Pillow's decoders raise errors of many types on damaged files.
        raise InputError(f"The picture {name} is damaged or cut short. Save it again.") from None


def rasterised(svg: str, name: str, longest_side: int | None = None) -> Image.Image:
    """An SVG that links to nothing, as RGBA. Its text is set in the built-in font."""
    import resvg_py

    from mazesmith.core.geometry.glyphs import DEFAULT_FAMILY, default_font_file

    try:
        png = resvg_py.svg_to_bytes(
            svg_string=svg,
            width=longest_side,
            height=longest_side,
            dpi=96,
            skip_system_fonts=True,
            font_files=[str(default_font_file())],
            font_family=DEFAULT_FAMILY,
            serif_family=DEFAULT_FAMILY,
        )
    except ValueError as error:
        raise InputError(f"Can't draw {name}: {error}.") from None
    return Image.open(io.BytesIO(png)).convert("RGBA")


def on_white(picture: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def _as_rgba(picture: Image.Image) -> Image.Image:
    if not picture.mode.startswith("I"):
        return picture.convert("RGBA")
    # Pillow's own conversion clips 16-bit greys instead of scaling them.
    deep = np.asarray(picture)
    grey = Image.fromarray((deep >> 8).astype(np.uint8)).convert("RGBA")
    if "transparency" in picture.info:
        grey.putalpha(Image.fromarray(deep != picture.info["transparency"]).convert("L"))
    return grey
