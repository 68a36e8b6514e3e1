"""Reading a drawing as artwork, and laying a layout into it."""

import xml.etree.ElementTree as ET
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import InputError, OptionError, suggest
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message
from mazesmith.core.pictures.artwork import Artwork, Patch, placed
from mazesmith.core.pictures.bitmaps import rasterised
from mazesmith.core.pictures.svg import picture_in
from mazesmith.shapes.artwork import tracing
from mazesmith.shapes.artwork.names import ANIMALS, FOLDER
from mazesmith.shapes.masks.ink import Ink, without_dust
from mazesmith.shapes.masks.line_art import filled, is_line_art
from mazesmith.shapes.masks.picture import picture_ink

_SIDE, _PRIZE_SIDE = 1100, 420  # pixels
_USUAL_CELLS = 320
_RIMS = (0.028, 0.05, 0.08, 0.11, 0.14)  # the depths of a door to try, for ever thicker outlines
_PALEST_INK = 26  # of 255 from the paper's colour


class Drawn(NamedTuple):
    """In pixels of the ink, whose region is the part for the maze."""

    ink: Ink
    artwork: Artwork


def read_artwork(source: str | Path, encoding: str | None) -> Drawn:
    if isinstance(source, str):
        return _built_in(source)
    if not source.suffix and not source.exists():
        raise InputError(
            f"There is no file or animal called {source.name!r}. {suggest(source.name, ANIMALS)}"
            f"The animals are {', '.join(sorted(ANIMALS))}."
        )
    return _from_file(read_bytes(source), str(source), encoding)


@lru_cache(maxsize=len(ANIMALS))
def _built_in(name: str) -> Drawn:
    """Its file has two groups: the animal, and what it is to find."""

    def drawn(group: str, side: int) -> Image.Image:
        root = ET.parse(FOLDER / f"{name}.svg").getroot()
        root[:] = [it for it in root if it.get("id") == group]
        if group == "prize":
            root.set("viewBox", "200 0 60 60")
        else:
            root.set("viewBox", "0 0 200 220")
        return rasterised(ET.tostring(root, "unicode"), name, side, has_text=False)

    ink, artwork = _traced(drawn("animal", _SIDE), f"the {name}")
    picture = drawn("prize", _PRIZE_SIDE)
    opaque = np.asarray(picture.getchannel("A")) > 127
    low, high = np.reshape(picture.getbbox() or (), (2, 2))
    scale = 1 / max(high - low)
    prize = tuple(
        Patch(colour, placed(area, scale, -scale * (low + high) / 2))
        for colour, area in tracing.patches_of(tracing.flattened(picture, opaque))
    )
    return Drawn(ink, replace(artwork, prize=prize, story=name))


@lru_cache(maxsize=32)
def _from_file(data: bytes, name: str, encoding: str | None) -> Drawn:
    picture, notes = picture_in(data, name, encoding, 2 * _SIDE)
    picture.thumbnail((2 * _SIDE, 2 * _SIDE))
    picture = picture.crop(_box(_ink(picture, name)))
    scale = _SIDE / max(picture.size)
    size = (max(1, round(picture.width * scale)), max(1, round(picture.height * scale)))
    ink, artwork = _traced(picture.resize(size, Image.Resampling.BICUBIC), name)
    return Drawn(replace(ink, notes=notes + ink.notes), artwork)


def _ink(picture: Image.Image, name: str) -> Flags:
    pixels = picture_ink(picture, True, _PALEST_INK)[0]
    if not pixels.any():
        raise InputError(f"The picture {name} is blank.")
    return without_dust(pixels)[0]


def _box(pixels: Flags, margin: int = 12) -> tuple[int, int, int, int]:
    columns, rows = (np.flatnonzero(pixels.any(axis=it)) for it in (0, 1))
    low = np.maximum(np.array([columns[0], rows[0]]) - margin, 0)
    high = np.minimum(np.array([columns[-1], rows[-1]]) + 1 + margin, pixels.shape[::-1])
    return (*low.tolist(), *high.tolist())


def _traced(picture: Image.Image, name: str) -> Drawn:
    left, top, right, bottom = box = _box(ink := _ink(picture, name), 0)
    ink, picture = ink[top:bottom, left:right], picture.crop(box)
    silhouette = filled(ink)
    flat = tracing.flattened(picture, silhouette)
    # The paper that a solid shape encloses is a detail of it, such as a logo's letter.
    ground = tracing.ground_of(flat, silhouette & ~ink if is_line_art(ink) else ink)
    if not ground.any():
        raise InputError.about(
            "{} has no area that is wide enough for a maze. Close the gaps in its outline, or "
            "give it as --mask.",
            name,
        )
    flat = tracing.paler_under(flat, ground)
    colour = flat.colours[np.bincount(flat.labels[ground]).argmax()]
    note = Message(
        "{} is drawn in {} flat colours. A photograph suits --shade.", name, len(flat.colours)
    )
    scale = float(np.sqrt(_USUAL_CELLS / ground.sum()))
    return Drawn(
        Ink(
            silhouette, name, scale, (note,) * (not flat.is_faithful), region=tracing.traced(ground)
        ),
        Artwork(tracing.traced(silhouette), tracing.patches_of(flat), colour),
    )


def with_artwork(layout: Layout, artwork: Artwork, links: shapely.Geometry) -> Layout:
    """Clear the links through its lines, and leave room for doors only where they lead outside."""
    patches = (Patch(it.colour, it.area.difference(links)) for it in artwork.patches)
    artwork = replace(
        artwork,
        patches=(Patch(artwork.ground, links), *patches) if links.area else artwork.patches,
        silhouette=artwork.silhouette.union(links),
    )
    walls = np.setdiff1d(layout.boundary, layout.sealed)
    for share in _RIMS:
        artwork = replace(artwork, rim_share=share)
        depths = np.array([[artwork.rim + 0.1], [max(2, 5 * artwork.rim)]])
        rays = layout.midpoints(walls)[:, None] + depths * layout.normals(walls)[:, None]
        paths = shapely.buffer(shapely.linestrings(rays), 0.3, cap_style="flat")
        is_shut = shapely.intersects(paths, artwork.silhouette)
        if np.sum(~is_shut) > min(3, len(walls) // 8):
            break
    else:
        raise OptionError.about(
            "The maze would lie deep within the artwork, with no way in. Give it as --mask."
        )
    # A door in its side would need room on the page that a tall picture doesn't leave.
    is_upright = ~is_shut & (np.abs(layout.normals(walls)[:, 1]) > 0.45)
    if len(np.unique(np.sign(layout.normals(walls[is_upright])[:, 1]))) > 1:
        is_shut = ~is_upright
    return replace(layout, artwork=artwork, sealed=np.union1d(layout.sealed, walls[is_shut]))
