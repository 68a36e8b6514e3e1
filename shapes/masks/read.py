"""Reading a mask file, whose format is detected from its content."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import InputError, counted
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.files.text import decode
from mazesmith.core.files.text_size import check_text_size
from mazesmith.core.messages import Message, Remark
from mazesmith.core.pictures.names import PICTURE_ENDINGS, PICTURE_KINDS
from mazesmith.shapes.masks.grid import grid_ink
from mazesmith.shapes.masks.ink import Ink, cropped, without_dust
from mazesmith.shapes.masks.line_art import filled, is_line_art
from mazesmith.shapes.masks.own import OwnMask

Notes = tuple[str, ...]

_IN_MEMORY = "(your own)"
_MARKUP = re.compile(r"<(\w+:)?svg[\s>]|<\?xml|<!DOCTYPE|<html", re.IGNORECASE)
_MOST_GRID_LETTERS = 3  # different letters and digits, in a grid that is named as a picture


class _Reading(NamedTuple):
    """A mask as it was read, before any inverting or cleaning."""

    pixels: Flags
    notes: Notes = ()
    is_grid: bool = False  # whether each pixel is one cell


def read_mask(
    source: Path | OwnMask, invert: bool, encoding: str | None, fill: bool | None = None
) -> Ink:
    """Read a mask, and clean and crop its ink.

    `fill` is None where the user has no such option to be told of.
    """
    if isinstance(source, Path):
        return _file_ink(read_bytes(source), source, invert, encoding, fill)
    return _cleaned(_from_memory(source, invert), _IN_MEMORY, invert, fill)


@lru_cache(maxsize=2)  # a planner tries the same mask on many grids
def _file_ink(
    data: bytes, path: Path, invert: bool, encoding: str | None, fill: bool | None
) -> Ink:
    return _cleaned(_from_file(data, path, invert, encoding), str(path), invert, fill)


def _cleaned(reading: _Reading, name: str, invert: bool, fill: bool | None) -> Ink:
    pixels, notes, is_grid = reading
    if invert:
        pixels = ~pixels
    if not pixels.any():
        raise _no_ink(name, invert, is_grid)

    if not is_grid:
        pixels, specks = without_dust(pixels)
        if specks:
            notes += (Remark(f"Dropped {counted(specks, 'speck')} from the picture."),)
        if pixels.all():
            notes += (f"All of the mask {name} is one tone, so the maze is a plain rectangle.",)
    pixels = cropped(pixels)

    if fill:
        lines = pixels
        pixels = filled(lines)
        if np.array_equal(pixels, lines):
            notes += (f"The lines of the mask {name} enclose nothing to fill.",)
    elif fill is not None and not is_grid and is_line_art(pixels):
        note = "{} looks like line art. --fill takes the area inside it; --artwork also draws it."
        notes += (Message(note, name),)
    return Ink(pixels, name, given_scale=1.0 if is_grid else None, notes=notes)


def _no_ink(name: str, invert: bool, is_grid: bool) -> InputError:
    if invert:
        cure = "Leave out --invert."
    elif is_grid:
        cure = "In a text grid, '.' is a cell and 'X' is not; in an array, True is a cell."
    else:
        cure = "Draw the shape dark on light, or use --invert."
    return InputError.about(f"The mask {{}} is empty: it has no ink for a maze. {cure}", name)


def _from_file(data: bytes, path: Path, invert: bool, encoding: str | None) -> _Reading:
    """Read a picture, an SVG or a text grid."""
    from mazesmith.core.pictures.opening import is_picture

    name = str(path)
    if not data.strip():
        raise InputError(f"The mask {name} is empty. Give a picture or a text grid with ink in it.")
    if is_picture(data):
        return _from_picture(data, name, invert, encoding)

    text, decoding_notes = decode(data, name, encoding)
    if text is None:
        raise InputError(f"The mask {name} is neither text nor a picture: {PICTURE_KINDS}.")
    if _MARKUP.search(text):
        return _from_picture(data, name, invert, encoding)
    if path.suffix.lower() in PICTURE_ENDINGS and _is_words(text):
        raise InputError(f"The mask {name} is no picture, and no grid: it holds only words.")
    check_text_size(text, name)
    pixels, notes = grid_ink(text, name)
    return _Reading(pixels, decoding_notes + notes, is_grid=True)


def _from_picture(data: bytes, name: str, invert: bool, encoding: str | None) -> _Reading:
    from mazesmith.core.pictures.opening import opened
    from mazesmith.shapes.masks.picture import mask_ink

    picture, notes = opened(data, name, encoding)
    pixels, more_notes = mask_ink(picture, invert)
    return _Reading(pixels, notes + more_notes)


def _from_memory(mask: OwnMask, invert: bool) -> _Reading:
    if isinstance(mask.content, np.ndarray):
        return _Reading(mask.content, is_grid=mask.is_grid)
    from mazesmith.core.pictures.bitmaps import upright
    from mazesmith.shapes.masks.picture import mask_ink

    pixels, notes = mask_ink(upright(mask.content), invert)
    return _Reading(pixels, notes)


def _is_words(text: str) -> bool:
    """Return whether text has too many different letters for a grid. JSON gets its own advice."""
    letters = {char for char in text if char.isalnum()}
    return len(letters) > _MOST_GRID_LETTERS and not text.lstrip().startswith("{")
