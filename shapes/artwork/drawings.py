"""Reading a drawing as artwork, and laying a layout into it."""

import xml.etree.ElementTree as ET
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.errors import InputError, OptionError, suggest
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message
from mazesmith.core.pictures.artwork import Artwork, Patch, placed
from mazesmith.core.pictures.bitmaps import rasterised
from mazesmith.core.pictures.svg import picture_in
from mazesmith.shapes.artwork import tracing
from mazesmith.shapes.artwork.names import ANIMALS, FOLDER
from mazesmith.shapes.masks.ink import Ink, cropped, ink_box, without_dust
from mazesmith.shapes.masks.line_art import filled, is_line_art
from mazesmith.shapes.masks.picture import picture_ink

# In pixels. Larger pictures are traced more finely, and more slowly.
_SIDE = 1100  # the longest side at which a drawing is traced
_PRIZE_SIDE = 420
_MARGIN = 12  # of paper that is left about a drawing, by which the paper's colour is known

_USUAL_CELLS = 320  # in the maze, where no size is given
_PALEST_INK = 26  # of 255 from the paper's colour: less than for a mask, as pale colours are drawn

# Where the two groups of a built-in animal's file lie on its page.
_VIEW_BOXES = {"animal": "0 0 200 220", "prize": "200 0 60 60"}

# The depths of a door to try, for ever thicker outlines, as shares of the artwork's longest side.
_RIM_SHARES = (0.028, 0.05, 0.08, 0.11, 0.14)
# Before a door there must be a strip of blank paper. In cell sizes, it begins so far beyond the
# outline, reaches at least so far from the door, and is twice so wide.
_APPROACH_GAP = 0.1
_APPROACH_REACH = 2
_APPROACH_HALF_WIDTH = 0.3
_APPROACH_RIMS = 5  # it also reaches so many times the depth of a door
# A depth will do if the doors that it allows are more than so many, or than one wall in so many.
_FEW_DOORS = 3
_WALLS_PER_DOOR = 8
_UP_OR_DOWN = 0.45  # the least y of a door's unit normal, for it to face the top or the bottom


class Drawn(NamedTuple):
    """A traced drawing, in pixels of the ink. The ink's region is the part for the maze."""

    ink: Ink
    artwork: Artwork


def read_artwork(source: str | Path, encoding: str | None) -> Drawn:
    """Trace a built-in animal, which is given by name, or a picture or SVG."""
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
    """Trace an animal, and the prize that it is to find."""
    ink, artwork = _trace(_draw_group(name, "animal", _SIDE), f"the {name}")
    prize = _trace_prize(_draw_group(name, "prize", _PRIZE_SIDE))
    return Drawn(ink, replace(artwork, prize=prize, story=name))


def _draw_group(name: str, group: str, side: int) -> Image.Image:
    """Rasterise one group of a built-in animal's file."""
    root = ET.parse(FOLDER / f"{name}.svg").getroot()
    root[:] = [element for element in root if element.get("id") == group]
    root.set("viewBox", _VIEW_BOXES[group])
    return rasterised(ET.tostring(root, "unicode"), name, side, has_text=False)


def _trace_prize(picture: Image.Image) -> tuple[Patch, ...]:
    """Trace the opaque part of a picture, centred on the origin and with a longest side of 1."""
    opaque = np.asarray(picture.getchannel("A")) > 127
    low, high = np.reshape(picture.getbbox() or (), (2, 2))
    scale = 1 / max(high - low)
    shift = -scale * (low + high) / 2
    patches = tracing.patches_of(tracing.flattened(picture, opaque))
    return tuple(Patch(colour, placed(area, scale, shift)) for colour, area in patches)


@lru_cache(maxsize=32)
def _from_file(data: bytes, name: str, encoding: str | None) -> Drawn:
    """Crop a picture to its drawing, bring that to the usual size, and trace it."""
    picture, notes = picture_in(data, name, encoding, 2 * _SIDE)
    picture.thumbnail((2 * _SIDE, 2 * _SIDE))
    left, top, right, bottom = ink_box(_find_ink(picture, name))
    picture = picture.crop(
        (
            max(left - _MARGIN, 0),
            max(top - _MARGIN, 0),
            min(right + _MARGIN, picture.width),
            min(bottom + _MARGIN, picture.height),
        )
    )
    scale = _SIDE / max(picture.size)
    size = (max(1, round(picture.width * scale)), max(1, round(picture.height * scale)))
    ink, artwork = _trace(picture.resize(size, Image.Resampling.BICUBIC), name)
    return Drawn(replace(ink, notes=notes + ink.notes), artwork)


def _find_ink(picture: Image.Image, name: str) -> Flags:
    """Find all that is not paper, apart from specks."""
    pixels, _ = picture_ink(picture, invert=True, palest=_PALEST_INK)
    if not pixels.any():
        raise InputError(f"The picture {name} is blank.")
    pixels, _ = without_dust(pixels)
    return pixels


def _trace(picture: Image.Image, name: str) -> Drawn:
    """Trace a drawing as patches of flat colour, and choose the ground that the maze will fill."""
    ink = _find_ink(picture, name)
    picture = picture.crop(ink_box(ink))
    ink = cropped(ink)
    silhouette = filled(ink)
    flat = tracing.flattened(picture, silhouette)

    # Line art has its maze between the lines. But the paper that a solid shape encloses is a detail
    # of it, such as a logo's letter.
    may_hold_maze = silhouette & ~ink if is_line_art(ink) else ink
    ground = tracing.ground_of(flat, may_hold_maze)
    if not ground.any():
        raise InputError.about(
            "{} has no area that is wide enough for a maze. Close the gaps in its outline, or "
            "give it as --mask.",
            name,
        )
    flat = tracing.paler_under(flat, ground)
    ground_colour = flat.colours[np.bincount(flat.labels[ground]).argmax()]

    notes: tuple[str, ...] = ()
    if not flat.is_faithful:
        note = "{} is drawn in {} flat colours. A photograph suits --shade."
        notes = (Message(note, name, len(flat.colours)),)
    scale = float(np.sqrt(_USUAL_CELLS / ground.sum()))
    return Drawn(
        Ink(silhouette, name, scale, notes, region=tracing.traced(ground)),
        Artwork(tracing.traced(silhouette), tracing.patches_of(flat), ground_colour),
    )


def with_artwork(layout: Layout, artwork: Artwork, links: shapely.Geometry) -> Layout:
    """Put artwork about a clipped layout, and seal the outer walls that are no place for a door.

    `links` are the strips by which the maze crosses the artwork's lines.
    """
    walls = np.setdiff1d(layout.boundary, layout.sealed)
    artwork, takes_door = _find_doors(layout, walls, _with_links_cleared(artwork, links))

    # A door in its side would need room on the page that a tall picture doesn't leave.
    downward = layout.normals(walls)[:, 1]
    on_top = takes_door & (downward < -_UP_OR_DOWN)
    on_bottom = takes_door & (downward > _UP_OR_DOWN)
    if on_top.any() and on_bottom.any():
        takes_door = on_top | on_bottom
    return replace(layout, artwork=artwork, sealed=np.union1d(layout.sealed, walls[~takes_door]))


def _with_links_cleared(artwork: Artwork, links: shapely.Geometry) -> Artwork:
    """Cut the links out of the patches, and paint them in the colour of the ground."""
    patches = artwork.patches
    if links.area:
        cleared = [Patch(colour, area.difference(links)) for colour, area in patches]
        patches = (Patch(artwork.ground, links), *cleared)
    return replace(artwork, patches=patches, silhouette=artwork.silhouette.union(links))


def _find_doors(layout: Layout, walls: Ints, artwork: Artwork) -> tuple[Artwork, Flags]:
    """Find the least depth of door at which enough of these walls lead out of the artwork.

    Return the artwork with that depth as its rim, and for each wall whether it does.
    """
    too_few = min(_FEW_DOORS, len(walls) // _WALLS_PER_DOOR)
    for share in _RIM_SHARES:
        artwork = replace(artwork, rim_share=share)
        start = artwork.rim + _APPROACH_GAP
        end = max(_APPROACH_REACH, _APPROACH_RIMS * artwork.rim)
        distances = np.array([[start], [end]])
        rays = layout.midpoints(walls)[:, None] + distances * layout.normals(walls)[:, None]
        strips = shapely.buffer(shapely.linestrings(rays), _APPROACH_HALF_WIDTH, cap_style="flat")
        leads_out = ~shapely.intersects(strips, artwork.silhouette)
        if leads_out.sum() > too_few:
            return artwork, leads_out
    raise OptionError.about(
        "The maze would lie deep within the artwork, with no way in. Give it as --mask."
    )
