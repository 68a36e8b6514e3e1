"""Opening pictures as people have them, within limits, and drawing SVG to pixels."""

import io
import re
import warnings
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, PngImagePlugin

from mazesmith.core import limits
from mazesmith.core.errors import InputError, MazeError
from mazesmith.core.memory import check_memory

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_BYTES_TO_READ = 12  # of memory, allowed for each pixel
# Two TIFF tags, each with the value of it that matters here.
_PHOTOMETRIC = 262
_WHITE_IS_ZERO = 0
_SAMPLE_FORMAT = 339
_UNSIGNED = (1,)
# Percentiles that give the range of deep greys. A hot pixel, or a mark for missing data, lies
# outside them.
_RANGE_PERCENTILES = (0.1, 99.9)
# Greys of 16 bits that reach this are taken to use all 16. Lower ones may be of 10 to 14 bits.
_FULL_RANGE_FROM = 1 << 14
_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*|....ftypavi[fs]",
    re.DOTALL,
)
_HEIF = re.compile(rb"....ftyp(he[iv][cxms]|m[is]f1)", re.DOTALL)


def is_bitmap(data: bytes) -> bool:
    """Tell whether the bytes begin as a file of a format that can be opened."""
    return bool(_SIGNATURE.match(data) or _HEIF.match(data))


def open_bitmap(data: bytes, name: str) -> Image.Image:
    """Open a picture's first frame, upright, as 8-bit RGBA."""
    too_large = InputError(f"{name} has more than {limits.PICTURE_PIXELS:,} pixels. Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = _header_of(data)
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


def _header_of(data: bytes) -> Image.Image:
    """Open a picture, but don't decode it yet."""
    if _HEIF.match(data) and b"avif" not in data[: int.from_bytes(data[:4])]:
        from pi_heif import HeifImageFile

        return cast(Image.Image, HeifImageFile(io.BytesIO(data)))
    return Image.open(io.BytesIO(data), formats=_FORMATS)


def upright(picture: Image.Image) -> Image.Image:
    """Turn a picture as its EXIF orientation says, and convert it to 8-bit RGBA."""
    tags = dict(getattr(picture, "tag_v2", {}))
    return _as_rgba(ImageOps.exif_transpose(picture), tags)


def rasterised(
    svg: str, name: str, longest_side: int | None = None, fonts: Mapping[str, Any] | None = None
) -> Image.Image:
    """Draw an SVG that links to nothing, as RGBA. `fonts` are resvg's keywords for any text."""
    import resvg_py

    try:
        png = resvg_py.svg_to_bytes(
            svg_string=svg,
            width=longest_side,
            height=longest_side,
            dpi=96,
            skip_system_fonts=True,
            **(fonts or {}),
        )
    except ValueError as error:
        raise InputError(f"Can't draw {name}: {error}.") from None
    # Not through Image.open, which warns of large pictures, though this one is our own.
    return PngImagePlugin.PngImageFile(io.BytesIO(png)).convert("RGBA")


def border_pixels(pixels: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]))


def on_white(picture: Image.Image) -> Image.Image:
    """Lay an RGBA picture on white, and return it as RGB."""
    return on_colour(picture, "white")


def on_colour(picture: Image.Image, colour: str) -> Image.Image:
    """Lay an RGBA picture on a plain colour, and return it as RGB."""
    return Image.alpha_composite(Image.new("RGBA", picture.size, colour), picture).convert("RGB")


def _as_rgba(picture: Image.Image, tiff_tags: Mapping[int, Any]) -> Image.Image:
    """Convert to 8-bit RGBA. Deeper greys are scaled, where Pillow would clip them."""
    if not picture.mode.startswith(("I", "F")):  # the modes of deep integers and of floats
        return picture.convert("RGBA")
    deep = np.asarray(picture)
    if deep.dtype == np.int32 and tiff_tags.get(_SAMPLE_FORMAT, _UNSIGNED) == _UNSIGNED:
        deep = deep.view(np.uint32)  # Pillow reads them as signed
    levels = _eight_bit_levels(deep)
    if tiff_tags.get(_PHOTOMETRIC) == _WHITE_IS_ZERO:
        levels = 255 - levels
    is_clear = ~np.isfinite(deep) | (deep == picture.info.get("transparency"))
    grey = Image.fromarray(levels).convert("RGBA")
    grey.putalpha(Image.fromarray(~is_clear).convert("L"))
    return grey


def _eight_bit_levels(deep: NDArray[Any]) -> NDArray[np.uint8]:
    """Scale deep greys to 8 bits. Nothing says which value is white, so their range is taken."""
    values = np.where(np.isfinite(deep), deep, 0).astype(np.float32)
    low, high = np.percentile(values, _RANGE_PERCENTILES).tolist()
    if low == high:
        low, high = float(values.min()), float(values.max())
    if deep.itemsize == 2 and high >= _FULL_RANGE_FROM:
        low, high = 0, 1 << 16
    shares = (values - low) / (high - low) if high > low else values > 0
    return np.asarray(np.clip(shares * 256, 0, 255), np.uint8)
