"""Reading a mask file, whose format is detected from its content."""

import re
from pathlib import Path

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import InputError, counted
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.files.text import decode
from mazesmith.core.files.text_size import check_text_size
from mazesmith.core.messages import Message
from mazesmith.shapes.masks.grid import grid_ink
from mazesmith.shapes.masks.ink import Ink, cropped, without_dust
from mazesmith.shapes.masks.line_art import filled, is_line_art
from mazesmith.shapes.masks.own import OwnMask

Notes = tuple[str, ...]

_IN_MEMORY = "(your own)"
_PICTURE_ENDINGS = (
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".webp",
    ".bmp",
    ".tif",
    ".tiff",
    ".svg",
    ".pdf",
)


def _from_file(path: Path, invert: bool, encoding: str | None) -> tuple[Flags, bool, Notes]:
    """The ink before any inverting, whether each pixel is a cell, and notes."""
    from mazesmith.core.pictures.bitmaps import is_picture, open_picture
    from mazesmith.shapes.masks.picture import picture_ink, svg_ink

    data, name = read_bytes(path), str(path)
    if not data.strip():
        raise InputError(f"The mask {name} is empty. Give a picture or a text grid with ink in it.")
    is_grid = False
    text, reading = (None, ()) if is_picture(data) else decode(data, name, encoding)
    if is_picture(data):
        pixels, notes = picture_ink(open_picture(data, name), invert)
    elif text is None:
        raise InputError(f"The mask {name} is neither text nor a PNG, JPEG, WebP or GIF picture.")
    elif re.search(r"<(\w+:)?svg[\s>]|<\?xml|<!DOCTYPE|<html", text, re.IGNORECASE):
        pixels, notes = svg_ink(text, name, invert)
    elif path.suffix.lower() in _PICTURE_ENDINGS and _is_words(text):
        raise InputError(f"The mask {name} is no picture, and no grid: it holds only words.")
    else:
        is_grid = True
        check_text_size(text, name)
        pixels, notes = grid_ink(text, name)
    return pixels, is_grid, reading + notes


def _from_memory(mask: OwnMask, invert: bool) -> tuple[Flags, bool, Notes]:
    if isinstance(mask.content, np.ndarray):
        return mask.content, mask.is_grid, ()
    from mazesmith.core.pictures.bitmaps import upright
    from mazesmith.shapes.masks.picture import picture_ink

    pixels, notes = picture_ink(upright(mask.content), invert)
    return pixels, False, notes


def read_mask(
    source: Path | OwnMask, invert: bool, encoding: str | None, fill: bool | None = None
) -> Ink:
    """`fill` is None where the user has no such option to be told of."""
    if isinstance(source, Path):
        name, (pixels, is_grid, notes) = str(source), _from_file(source, invert, encoding)
    else:
        name, (pixels, is_grid, notes) = _IN_MEMORY, _from_memory(source, invert)
    if invert:
        pixels = ~pixels
    if not pixels.any():
        cure = "Leave out --invert." if invert else "Draw the shape dark on light, or use --invert."
        if is_grid and not invert:
            cure = "In a text grid, '.' is a cell and 'X' is not; in an array, True is a cell."
        raise InputError.about(f"The mask {{}} is empty: it has no ink for a maze. {cure}", name)
    if not is_grid:
        pixels, specks = without_dust(pixels)
        if specks:
            notes += (f"Dropped {counted(specks, 'speck')} from the picture.",)
        if pixels.all():
            notes += (f"All of the mask {name} is one tone, so the maze is a plain rectangle.",)
    pixels = cropped(pixels)
    if fill:
        before, pixels = pixels.sum(), filled(pixels)
        notes += (f"The lines of the mask {name} enclose nothing to fill.",) * bool(
            pixels.sum() == before
        )
    elif fill is not None and not is_grid and is_line_art(pixels):
        note = "{} looks like line art. --fill takes the area inside it; --artwork also draws it."
        notes += (Message(note, name),)
    return Ink(pixels, name, 1.0 if is_grid else None, notes)


def _is_words(text: str) -> bool:
    """A grid has few different letters. JSON gets advice of its own."""
    return len(set(filter(str.isalnum, text))) > 3 and not text.lstrip().startswith("{")
