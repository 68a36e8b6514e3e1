"""Reading a photograph, and laying its tones over a layout."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from mazesmith.core.files.disk import read_bytes
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message
from mazesmith.core.pictures.bitmaps import on_white
from mazesmith.core.pictures.opening import picture_in
from mazesmith.core.pictures.tone import Tone

_USUAL_CELLS = 10_000  # enough for a likeness
_LONGEST_SIDE = 1600  # pixels. A larger photograph is reduced, as walls can't show its detail.
_PIXELS_PER_CELL = 3  # across, so that the walls of one cell can differ in tone
_CLIPPED_TONES = 0.5  # per cent of the pixels at either end, so that a glint does not set the range
_MOSTLY_KEPT = 0.85  # of the photograph. Cropping it to less brings a note.


class Photograph(NamedTuple):
    """A photograph in greys, and the notes from reading it."""

    picture: Image.Image
    notes: tuple[str, ...]

    def natural_size(self, proportions: tuple[float, float] | None) -> tuple[float, float]:
        """Return a width and height, in cells, with these proportions or else with its own."""
        width, height = proportions or self.picture.size
        return (_USUAL_CELLS * width / height) ** 0.5, (_USUAL_CELLS * height / width) ** 0.5

    def laid_over(self, layout: Layout) -> tuple[Layout, tuple[str, ...]]:
        """Return the layout with this as its tone, and all the notes.

        It is cropped to cover the layout, and its tones are stretched to run from white to black.
        """
        size = np.ceil(np.ptp(layout.bounds, axis=0) * _PIXELS_PER_CELL)
        width, height = size.astype(int).tolist()
        fitted = ImageOps.fit(self.picture, (width, height), Image.Resampling.BICUBIC)
        darkness = 255 - np.asarray(ImageOps.autocontrast(fitted, cutoff=_CLIPPED_TONES))

        aspect_change = (width * self.picture.height) / (height * self.picture.width)
        kept = min(aspect_change, 1 / aspect_change)
        notes = self.notes
        if kept < _MOSTLY_KEPT:
            note = "The photograph is cropped to the maze, which keeps {:.0%} of it."
            notes += (Message(note, kept),)
        return replace(layout, tone=Tone(darkness.astype(np.uint8), layout.bounds)), notes


def photograph(file: str | Path, encoding: str | None) -> Photograph:
    """Read a picture or an SVG as a photograph. A string is the name of the sample."""
    if isinstance(file, str):
        import skimage.data

        # The face of a cat, photographed by Stéfan van der Walt and under CC0.
        return Photograph(Image.fromarray(skimage.data.cat()[:, 70:410]).convert("L"), ())
    return _decoded(read_bytes(file), str(file), encoding)


@lru_cache(maxsize=2)  # sizing and building both ask for it
def _decoded(data: bytes, name: str, encoding: str | None) -> Photograph:
    picture, notes = picture_in(data, name, encoding, _LONGEST_SIDE)
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return Photograph(on_white(picture).convert("L"), notes)
