"""Opening pictures as people have them, within limits, and drawing SVG to pixels."""

import io
import re
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from PIL import Image, ImageOps, PngImagePlugin

from mazesmith.core import limits
from mazesmith.core.errors import InputError, MazeError
from mazesmith.core.memory import check_memory

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_BYTES_TO_READ = 12  # for each pixel
_PHOTOMETRIC, _SAMPLE_FORMAT = 262, 339  # TIFF tags: 0 if 0 is white, and 1 if unsigned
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
            check_memory(_BYTES_TO_READ * picture.width * picture.height, "Scale the picture down.")
            return upright(picture)
    except (MazeError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:  # Pillow's decoders raise errors of many types on damaged files.
        raise InputError(f"The picture {name} is damaged or cut short. Save it again.") from None


def upright(picture: Image.Image) -> Image.Image:
    """Turned as its camera says, and as 8-bit RGBA."""
    tags = dict(getattr(picture, "tag_v2", {}))
    return _as_rgba(ImageOps.exif_transpose(picture), tags)


def rasterised(
    svg: str, name: str, longest_side: int | None = None, has_text: bool = True
) -> Image.Image:
    """An SVG that links to nothing, as RGBA. Its text is set in the built-in font."""
    import resvg_py

    from mazesmith.core.fonts.glyphs import DEFAULT_FAMILY, default_font_file

    try:
        png = resvg_py.svg_to_bytes(
            svg_string=svg,
            width=longest_side,
            height=longest_side,
            dpi=96,
            skip_system_fonts=True,
            font_files=[str(default_font_file())] if has_text else [],
            font_family=DEFAULT_FAMILY,
            serif_family=DEFAULT_FAMILY,
        )
    except ValueError as error:
        raise InputError(f"Can't draw {name}: {error}.") from None
    # Not through Image.open, which warns of large pictures, though this one is our own.
    return PngImagePlugin.PngImageFile(io.BytesIO(png)).convert("RGBA")


def on_white(picture: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def _as_rgba(picture: Image.Image, tiff_tags: Mapping[int, Any]) -> Image.Image:
    """Pillow's own conversion clips greys of more than 8 bits, instead of scaling them."""
    if picture.mode[0] not in "IF":
        return picture.convert("RGBA")
    deep = np.asarray(picture)
    if deep.dtype == np.int32 and tiff_tags.get(_SAMPLE_FORMAT, (1,)) == (1,):
        deep = deep.view(np.uint32)  # Pillow reads them as signed
    is_clear = ~np.isfinite(deep) | (deep == picture.info.get("transparency"))
    values = np.where(np.isfinite(deep), deep, 0).astype(np.float32)
    # A hot pixel, or a mark for missing data, must not set the range.
    low, high = np.percentile(values, (0.1, 99.9)).tolist()
    if low == high:
        low, high = float(values.min()), float(values.max())
    if deep.itemsize == 2 and high >= 1 << 14:
        low, high = 0, 1 << 16
    # Nothing says which value is white in the others, so their own range is taken.
    shares = (values - low) / (high - low) if high > low else values > 0
    levels = np.clip(shares * 256, 0, 255).astype(np.uint8)
    grey = Image.fromarray(~levels if tiff_tags.get(_PHOTOMETRIC) == 0 else levels).convert("RGBA")
    grey.putalpha(Image.fromarray(~is_clear).convert("L"))
    return grey
