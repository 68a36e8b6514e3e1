"""Making artwork of a user's picture or SVG.

Its pixels are traced to find where the maze may go. What is drawn is not that tracing, but an
SVG's own shapes, and a painting of whatever plain shapes can't show.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import shapely
from PIL import Image

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import InputError
from mazesmith.core.pictures.artwork import Artwork, Patch
from mazesmith.core.pictures.bitmaps import border_pixels, on_white
from mazesmith.core.pictures.lighting import evenly_lit
from mazesmith.core.pictures.opening import opened
from mazesmith.core.pictures.photographs import photograph_notes
from mazesmith.shapes.artwork import flattening, ground, own_shapes, tracing
from mazesmith.shapes.artwork.painting import painting_of
from mazesmith.shapes.masks.ink import cropped, ink_box, without_dust
from mazesmith.shapes.masks.line_art import filled, is_line_art
from mazesmith.shapes.masks.picture import picture_ink

if TYPE_CHECKING:
    from mazesmith.core.pictures.svg.document import Svg

# In pixels along the longest side.
_SIDE = 1100  # at which a drawing is traced. More would be finer, and slower.
_PAINTED_SIDE = 3000  # the most that a painting has: 300 dpi on a page of A4 or Letter
_MARGIN = 0.012  # of paper that is left about a drawing, by which the paper's colour is known
_SOFT_MARGIN = 0.08  # about the ink, within which a glow or a shadow is kept
_FAINTEST = 10  # of 255: what still counts as such

_PALEST_INK = 26  # of 255 from the paper's colour: less than for a mask, as pale colours are drawn
_DUST = 1e-5  # of the largest piece. A dot that is meant is larger.
_WHITE = "#ffffff"


class Brought(NamedTuple):
    """Artwork, in pixels of its silhouette."""

    artwork: Artwork
    pixels: Flags  # the silhouette
    ground: shapely.Geometry  # the area for the maze
    notes: tuple[str, ...]


class _Traced(NamedTuple):
    """What is found in the pixels of a drawing and its margin."""

    picture: Image.Image
    silhouette: Flags
    flat: flattening.Flat
    ground: Flags


def artwork_in(data: bytes, name: str, encoding: str | None) -> Brought:
    """Read a picture or an SVG as artwork."""
    source, notes = opened(data, name, encoding)
    if isinstance(source, Image.Image):
        source.thumbnail((2 * _PAINTED_SIDE, 2 * _PAINTED_SIDE))
        picture = evenly_lit(source)
        notes += photograph_notes(picture, name)
        traced, artwork = _from_pixels(picture, name)
    elif source.box is None:
        traced, artwork = _from_pixels(source.whole(_PAINTED_SIDE), name)
    else:
        traced, artwork = _from_svg(source)

    pixels = cropped(traced.silhouette)
    shift = -np.array(ink_box(traced.silhouette)[:2], np.float64)
    region = tracing.traced(traced.ground, shift)
    return Brought(artwork.placed(1, shift), pixels, region, notes)


def _from_pixels(picture: Image.Image, name: str) -> tuple[_Traced, Artwork]:
    glance = picture.copy()
    glance.thumbnail((2 * _SIDE, 2 * _SIDE))
    zoom = picture.width / glance.width
    left, top, right, bottom = (round(zoom * edge) for edge in _drawing_in(glance, name))
    picture = picture.crop((left, top, min(right, picture.width), min(bottom, picture.height)))

    traced = _trace(_resized(picture, _SIDE), name)
    kept = _resized(picture, int(np.clip(max(picture.size), _SIDE, _PAINTED_SIDE)))
    return traced, _painted(traced, kept)


def _from_svg(svg: "Svg") -> tuple[_Traced, Artwork]:
    from mazesmith.core.pictures.svg.shapes import patches_in

    whole = svg.whole()
    box = svg.box_of(_drawing_in(whole, svg.name), whole.size, pad=0)
    traced = _trace(svg.view(box, _SIDE), svg.name)
    patches = patches_in(svg.framed(box, _SIDE)) if svg.has_shapes else []
    shown, is_all = own_shapes.true_parts(patches, traced.picture) if patches else ([], False)

    region = tracing.traced(traced.ground)
    silhouette = tracing.traced(traced.silhouette)
    frame = shapely.box(0, 0, *traced.picture.size)
    under: list[Patch] = []
    outside: list[Patch] = []
    for piece in own_shapes.pieces_of(_on_the_page(shown, frame, silhouette, traced)):
        is_under = piece.area.intersection(region).area > piece.area.area / 2
        (under if is_under else outside).append(piece)

    if not is_all:
        artwork = _painted(traced, svg.view(box, _PAINTED_SIDE))
        assert artwork.painting
        painting = artwork.painting._replace(details=own_shapes.in_painting_order(outside))
        return traced, replace(artwork, painting=painting)

    paler = [Patch(ground.pale_enough(colour), area) for colour, area in under]
    exact = own_shapes.in_painting_order([*paler, *outside])
    drawn = shapely.union_all([patch.area for patch in exact])
    enclosed = silhouette.buffer(-1).difference(drawn.buffer(-1))
    colour = max(paler, key=lambda patch: patch.area.area).colour if paler else _WHITE
    return traced, Artwork(silhouette.union(drawn), (Patch(_WHITE, enclosed), *exact), colour)


def _on_the_page(
    shown: list[Patch], frame: shapely.Geometry, silhouette: shapely.Geometry, traced: _Traced
) -> list[Patch]:
    """Cut the shapes to the frame, and leave out a background where it is only paper."""
    is_paper = ~border_pixels(traced.silhouette)
    rim = border_pixels(np.asarray(traced.picture))[is_paper]
    papers = {"#" + bytes(colour[:3]).hex() for colour in np.unique(rim[rim[:, 3] == 255], axis=0)}
    return [
        Patch(colour, area.intersection(silhouette.buffer(-1) if colour in papers else frame))
        for colour, area in shown
    ]


def _painted(traced: _Traced, picture: Image.Image) -> Artwork:
    """Make artwork that shows this picture, with the tracing for machines."""
    tints = ground.tints_under(traced.flat, traced.ground, traced.picture)
    flat = ground.tinted(traced.flat, tints)
    return Artwork(
        tracing.traced(traced.silhouette),
        tracing.patches_of(flat),
        flat.colours[np.bincount(flat.labels[traced.ground]).argmax()],
        painting=painting_of(picture, traced.silhouette, tints),
    )


def _drawing_in(picture: Image.Image, name: str) -> tuple[int, int, int, int]:
    """Return the box round a drawing and any glow or shadow, with a margin of paper."""

    def widened(box: np.ndarray, share: float) -> np.ndarray:
        margin = 2 + round(share * np.ptp(box, axis=0).max())
        return np.asarray((box + np.array([[-margin], [margin]])).clip(0, picture.size))

    ink = _find_ink(picture, name)
    (left, top), (right, bottom) = near = widened(np.reshape(ink_box(ink), (2, 2)), _SOFT_MARGIN)
    colours = np.asarray(on_white(picture.crop(tuple(near.ravel()))), np.int16)
    is_faint = np.abs(colours - np.median(border_pixels(colours), axis=0)).max(axis=2) > _FAINTEST
    is_drawn, _ = without_dust(is_faint | ink[top:bottom, left:right], _DUST)
    box = widened(np.reshape(ink_box(is_drawn), (2, 2)) + near[0], _MARGIN)
    left, top, right, bottom = box.ravel().tolist()
    return left, top, right, bottom


def _resized(picture: Image.Image, side: int) -> Image.Image:
    zoom = side / max(picture.size)
    size = (max(1, round(picture.width * zoom)), max(1, round(picture.height * zoom)))
    return picture.resize(size, Image.Resampling.BICUBIC)


def _find_ink(picture: Image.Image, name: str) -> Flags:
    """Find all that is not paper, apart from specks."""
    pixels, _ = picture_ink(picture, invert=True, palest=_PALEST_INK)
    if not pixels.any():
        raise InputError(f"The picture {name} is blank.")
    pixels, _ = without_dust(pixels, _DUST)
    return pixels


def _trace(picture: Image.Image, name: str) -> _Traced:
    """Reduce a drawing to flat colours, and choose the ground that the maze will fill."""
    ink = _find_ink(picture, name)
    silhouette = filled(ink)
    flat = flattening.flattened(picture, silhouette)

    # Line art has its maze between the lines. But the paper that a solid shape encloses is a detail
    # of it, such as a logo's letter.
    may_hold_maze = silhouette & ~ink if is_line_art(cropped(ink)) else ink
    chosen = ground.ground_of(flat, may_hold_maze)
    if not chosen.any():
        raise InputError.about(
            "{} has no area that is wide enough for a maze. Close the gaps in its outline, or "
            "give it as --mask.",
            name,
        )
    return _Traced(picture, silhouette, flat, chosen)
