"""Reading a photograph, and laying its tones over a layout."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from mazesmith.core.files.disk import read_bytes
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message
from mazesmith.core.pictures.bitmaps import on_white
from mazesmith.core.pictures.svg import picture_in
from mazesmith.core.pictures.tone import Tone

USUAL_CELLS = 10_000
_SIDE, _PIXELS_PER_CELL = 1600, 3
_MOSTLY_KEPT = 0.85


def photograph(file: Path, encoding: str | None) -> tuple[Image.Image, tuple[str, ...]]:
    return _grey(read_bytes(file), str(file), encoding)


@lru_cache(maxsize=2)
def _grey(data: bytes, name: str, encoding: str | None) -> tuple[Image.Image, tuple[str, ...]]:
    picture, notes = picture_in(data, name, encoding, _SIDE)
    picture.thumbnail((_SIDE, _SIDE))
    return on_white(picture).convert("L"), notes


def natural_size(proportions: tuple[float, float]) -> tuple[float, float]:
    """In cells: enough for a likeness."""
    width, height = proportions
    return (USUAL_CELLS * width / height) ** 0.5, (USUAL_CELLS * height / width) ** 0.5


def with_tone(layout: Layout, photo: Image.Image) -> tuple[Layout, tuple[str, ...]]:
    """The photograph covers the layout, and its tones are stretched to run from white to black."""
    width, height = np.ceil(np.ptp(layout.bounds, axis=0) * _PIXELS_PER_CELL).astype(int).tolist()
    fitted = ImageOps.fit(photo, (width, height), Image.Resampling.BICUBIC)
    darkness = 255 - np.asarray(ImageOps.autocontrast(fitted, cutoff=0.5))
    kept, notes = (width * photo.height) / (height * photo.width), tuple[str, ...]()
    if min(kept, 1 / kept) < _MOSTLY_KEPT:
        note = "The photograph is cropped to the maze, which keeps {:.0%} of it."
        notes = (Message(note, min(kept, 1 / kept)),)
    return replace(layout, tone=Tone(darkness.astype(np.uint8), layout.bounds)), notes
