"""The pixels of each of an animation's layers and pictures, drawn by resvg many at a time.

An animation has hundreds of small layers, and a call of resvg for each is slow. So they are packed
side by side on a few pages, as in a texture atlas, and cut out again once those are drawn.
All lengths here are in pixels.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.pictures.bitmaps import rasterised
from mazesmith.export.drawing.formats.svg import svg_bytes
from mazesmith.export.drawing.model import INK, Drawing, Layer, Picture, merged

_PAGE_SIDE = 1024  # pixels: a page holds a whole frame, and little memory
_APART = 64  # pixels between strokes that get separate tiles: more tiles, but less blank to draw


class Sprite(NamedTuple):
    """The pixels of the canvas that one layer or picture paints."""

    pixels: Ints  # (n,): counted row by row
    colours: Floats  # (n, 3), or (3,) if all have the same
    alpha: Floats  # (n, 1): from 0 to 1
    box: Ints  # (2, 2): the top left and bottom right corners of a box round them


class _Tile(NamedTuple):
    """A picture, or some of a layer's strokes, with the box of the canvas that holds it."""

    owner: int  # the index of the part that it is cut from
    part: Layer | Picture
    left: int
    top: int
    width: int
    height: int


_Page = list[tuple[_Tile, int, int]]  # each tile, with the x and y at which it lies


def sprites_of(parts: Sequence[Layer | Picture], size: tuple[int, int]) -> list[Sprite]:
    """Rasterise each part by itself, on a canvas of this size. No layer may be empty."""
    tiles = [
        _tile(owner, piece) for owner, part in enumerate(parts) for piece in _split_at_gaps(part)
    ]
    cuttings: list[list[Sprite]] = [[] for _ in parts]
    for page in _packed(tiles):
        drawn = _draw_page(page)
        for tile, x, y in page:
            rgba = drawn[y : y + tile.height, x : x + tile.width]
            cuttings[tile.owner].append(_cut_out(tile, rgba, size))
    return [_joined(pieces) for pieces in cuttings]


def _split_at_gaps(part: Layer | Picture) -> list[Layer | Picture]:
    """Split a layer between strokes that lie far apart, such as the cells of a search's frontier.

    Only a layer with a line is split. One without may have holes, which need their outlines.
    """
    if isinstance(part, Picture) or part.width is None:
        return [part]
    strokes = part.strokes
    starts = strokes.points[strokes.offsets[:-1]]
    gaps = np.flatnonzero(norms(np.diff(starts, axis=0)) > _APART) + 1
    cuts = [0, *gaps.tolist(), len(strokes)]
    return [replace(part, strokes=strokes.between(*run)) for run in pairwise(cuts)]


def _tile(owner: int, part: Layer | Picture) -> _Tile:
    """Find the box round a part, with a pixel to spare for its antialiased edge."""
    if isinstance(part, Picture):
        low, high = np.array(part.corner), np.add(part.corner, part.size)
    else:
        strokes = part.strokes.flattened(0.25) if part.strokes.curvature.any() else part.strokes
        # A mitre may reach two widths from its corner.
        reach = (part.width or 0) * (2 if part.cap == "square" else 0.5)
        low = strokes.points.min(axis=0) - reach
        high = strokes.points.max(axis=0) + reach
    left, top = (math.floor(edge) - 1 for edge in low)
    right, bottom = (math.ceil(edge) + 1 for edge in high)
    return _Tile(owner, part, left, top, right - left, bottom - top)


def _packed(tiles: list[_Tile]) -> Iterator[_Page]:
    """Lay the tiles on pages by shelf packing: in rows, from the tallest to the shortest."""
    page: _Page = []
    x = shelf_top = shelf_bottom = 0
    for tile in sorted(tiles, key=lambda tile: -tile.height):
        if x + tile.width > _PAGE_SIDE:
            x = 0
            shelf_top = shelf_bottom
        if page and shelf_top + tile.height > _PAGE_SIDE:
            yield page
            page = []
            x = shelf_top = shelf_bottom = 0
        page.append((tile, x, shelf_top))
        x += tile.width
        shelf_bottom = max(shelf_bottom, shelf_top + tile.height)
    if page:
        yield page


def _draw_page(page: _Page) -> NDArray[np.uint8]:
    """Rasterise a page to (height, width, 4) RGBA.

    Only a layer's alpha is wanted. So all are black, and those with one kind of line are one path.
    """
    layers, pictures = [], []
    for tile, x, y in page:
        part = tile.part
        shift = (x - tile.left, y - tile.top)
        if isinstance(part, Picture):
            corner = (part.corner[0] + shift[0], part.corner[1] + shift[1])
            pictures.append(part._replace(corner=corner))
        else:
            kind = f"{part.cap}-{part.width}-{part.filled}"
            strokes = part.strokes.placed((1, 1), shift)
            layers.append(Layer(kind, strokes, INK, part.width, part.cap, part.filled))
    width = max(x + tile.width for tile, x, _ in page)
    height = max(y + tile.height for tile, _, y in page)
    drawing = Drawing(width, height, None, merged(layers), pictures=tuple(pictures))
    svg = svg_bytes(drawing, (width, height)).decode()
    return np.asarray(rasterised(svg, "the animation"))


def _cut_out(tile: _Tile, rgba: NDArray[np.uint8], size: tuple[int, int]) -> Sprite:
    """Make a sprite of those of a tile's pixels that are painted, and lie on the canvas."""
    left, top = max(tile.left, 0), max(tile.top, 0)
    right = max(min(tile.left + tile.width, size[0]), left)
    bottom = max(min(tile.top + tile.height, size[1]), top)
    rgba = rgba[top - tile.top : bottom - tile.top, left - tile.left : right - tile.left]
    y, x = np.nonzero(rgba[..., 3])
    if isinstance(tile.part, Picture):
        colours = rgba[y, x, :3].astype(np.float32)
    else:
        colours = np.array(ImageColor.getrgb(tile.part.colour), np.float32)
    pixels = ((y + top) * size[0] + x + left).astype(np.int32)
    alpha = rgba[y, x, 3:] / np.float32(255)
    return Sprite(pixels, colours, alpha, np.array([(left, top), (right, bottom)]))


def _joined(pieces: list[Sprite]) -> Sprite:
    """Join the pieces of one part. Where they share a pixel alphas add, which leaves no seam."""
    if len(pieces) == 1:
        return pieces[0]
    all_pixels = np.concatenate([piece.pixels for piece in pieces])
    all_alphas = np.concatenate([piece.alpha[:, 0] for piece in pieces])
    pixels, which = np.unique(all_pixels, return_inverse=True)
    alpha = np.bincount(which, all_alphas).clip(max=1).astype(np.float32)
    corners = np.vstack([piece.box for piece in pieces])
    box = np.array([corners.min(axis=0), corners.max(axis=0)])
    return Sprite(pixels, pieces[0].colours, alpha[:, None], box)
