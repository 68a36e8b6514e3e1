"""Reading a drawing as artwork."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely

from mazesmith.core.files.disk import read_bytes
from mazesmith.core.pictures import built_in
from mazesmith.core.pictures.artwork import Artwork
from mazesmith.core.pictures.names import refuse_a_wrong_name
from mazesmith.shapes.masks.ink import Ink

_USUAL_CELLS = 320  # in the maze, where no size is given


class Drawn(NamedTuple):
    """A drawing, in pixels of the ink. The ink's region is the part for the maze."""

    ink: Ink
    artwork: Artwork


def read_artwork(source: str | Path, encoding: str | None) -> Drawn:
    """Read a built-in picture, which is given by name, or a user's picture or SVG."""
    if isinstance(source, str):
        return _built_in(source)
    refuse_a_wrong_name(source)
    return _from_file(read_bytes(source), str(source), encoding)


@cache
def _built_in(name: str) -> Drawn:
    artwork = built_in.subject(name)
    ground = built_in.ground_of(artwork)
    width, height = np.ceil(artwork.bounds[1]).astype(int)
    pixels = shapely.contains_xy(
        artwork.silhouette, np.arange(width) + 0.5, np.arange(height)[:, None] + 0.5
    )
    scale = float(np.sqrt(_USUAL_CELLS / ground.area))
    return Drawn(Ink(pixels, f"the {name}", scale, region=ground), artwork)


@lru_cache(maxsize=32)
def _from_file(data: bytes, name: str, encoding: str | None) -> Drawn:
    from mazesmith.shapes.artwork.brought import artwork_in

    artwork, pixels, ground, notes = artwork_in(data, name, encoding)
    scale = float(np.sqrt(_USUAL_CELLS / ground.area))
    return Drawn(Ink(pixels, name, scale, notes, region=ground), artwork)
