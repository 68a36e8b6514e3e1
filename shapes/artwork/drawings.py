"""Reading a drawing as artwork, and laying a layout into it."""

from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message
from mazesmith.core.pictures import built_in
from mazesmith.core.pictures.artwork import Artwork, Patch
from mazesmith.core.pictures.names import refuse_a_wrong_name
from mazesmith.core.pictures.svg import picture_in
from mazesmith.shapes.masks.ink import Ink, cropped, ink_box, without_dust
from mazesmith.shapes.masks.line_art import filled, is_line_art
from mazesmith.shapes.masks.picture import picture_ink

# In pixels. Larger pictures are traced more finely, and more slowly.
_SIDE = 1100  # the longest side at which a drawing is traced
_MARGIN = 12  # of paper that is left about a drawing, by which the paper's colour is known

_USUAL_CELLS = 320  # in the maze, where no size is given
_PALEST_INK = 26  # of 255 from the paper's colour: less than for a mask, as pale colours are drawn

# The depths of a door to try, for ever thicker outlines, as shares of the artwork's longest side.
_RIM_SHARES = (0.028, 0.05, 0.08, 0.11, 0.14)
# Before a door there must be a strip of blank paper. In cell sizes, it begins so far beyond the
# outline, reaches at least so far from the door, and is twice so wide.
_APPROACH_GAP = 0.1
_APPROACH_REACH = 2
_APPROACH_HALF_WIDTH = 0.3
_APPROACH_RIMS = 5  # it also reaches so many times the depth of a door
_FROM_A_DETAIL = 0.45
_BULGE = 0.06  # of an outer wall beyond its chord
_PLAIN_OUTLINE = 0.6  # of the depth of a door
# A depth will do if the doors that it allows are more than so many, or than one wall in so many.
_FEW_DOORS = 3
_WALLS_PER_DOOR = 8
_UP_OR_DOWN = 0.45  # the least y of a door's unit normal, for it to face the top or the bottom


class Drawn(NamedTuple):
    """A traced drawing, in pixels of the ink. The ink's region is the part for the maze."""

    ink: Ink
    artwork: Artwork


def read_artwork(source: str | Path, encoding: str | None) -> Drawn:
    """Read a built-in picture, which is given by name, or trace a picture or SVG."""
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
    from mazesmith.shapes.artwork import tracing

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

    is_clear = takes_door & _are_clear_of_details(layout, walls, artwork)
    if is_clear.sum() >= 2:
        takes_door = is_clear

    # A door in its side would need room on the page that a tall picture doesn't leave.
    downward = layout.normals(walls)[:, 1]
    on_top = takes_door & (downward < -_UP_OR_DOWN)
    on_bottom = takes_door & (downward > _UP_OR_DOWN)
    if on_top.any() and on_bottom.any():
        takes_door = on_top | on_bottom
    return replace(layout, artwork=artwork, sealed=np.union1d(layout.sealed, walls[~takes_door]))


def _are_clear_of_details(layout: Layout, walls: Ints, artwork: Artwork) -> Flags:
    """Tell for each wall whether only a plain outline lies beyond it, and no tail or spike."""
    rim = shapely.multilinestrings(
        shapely.linestrings(layout.vertices[layout.walls[layout.boundary]])
    )
    maze = shapely.build_area(shapely.node(rim))
    details = artwork.silhouette.difference(maze.buffer(_PLAIN_OUTLINE * artwork.rim + _BULGE))
    ends = layout.vertices[layout.walls[walls]]
    beyond = ends + layout.normals(walls)[:, None] * artwork.rim
    gaps = shapely.convex_hull(shapely.multipoints(np.hstack((ends, beyond))))
    return np.asarray(~shapely.dwithin(details, gaps, _FROM_A_DETAIL))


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
