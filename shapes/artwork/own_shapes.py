"""A vector drawing's own shapes, checked against a picture of it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage

from mazesmith.core.arrays import Flags
from mazesmith.core.pictures.artwork import Patch, lightness, shown_parts
from mazesmith.core.pictures.bitmaps import on_white, rasterised

# Of 255, in any channel: by how much two renders of the same shapes may differ.
_WITHIN_A_SHAPE = 3
_AT_AN_EDGE = 90
_STRAY_PIXELS = 12  # that may differ by more, as at a sharp mitre

# In pixels.
_UNDERLAP = 1.0  # by which a colour reaches under darker ones, so that no crack shows
_SIMPLIFYING = 0.03
_SLIVER = 0.05  # the area of a piece that is only rounding


def true_parts(patches: Sequence[Patch], picture: Image.Image) -> tuple[list[Patch], bool]:
    """Return the shown parts of the patches that look as they do in the picture.

    Also tell whether the patches are all there is to it.
    """
    own = np.asarray(on_white(_drawn(patches, picture.size, "geometricPrecision")), np.int16)
    errors = np.abs(own - np.asarray(on_white(picture))).max(axis=2)

    # Each patch is drawn again with its number as its colour, to find the pixels that are its own.
    numbered = [Patch(f"#{at:06x}", patch.area) for at, patch in enumerate(patches, start=1)]
    channels = np.asarray(_drawn(numbered, picture.size, "crispEdges"), np.int32)
    numbers = channels[..., :3] @ (1 << 16, 1 << 8, 1)
    is_inner = ndimage.minimum_filter(numbers, 3) == ndimage.maximum_filter(numbers, 3)
    is_inner &= ndimage.morphological_gradient(own.sum(axis=2), 3) == 0
    is_wrong = errors > np.where(is_inner, _WITHIN_A_SHAPE, _AT_AN_EDGE)

    shown = shown_parts(patches)
    if is_wrong.sum() <= _STRAY_PIXELS:
        return shown, True

    def has_any(pixels: Flags) -> Flags:
        return np.bincount(numbers[pixels], minlength=len(patches) + 1)[1:] > 0

    is_true = has_any(is_inner) & ~has_any(is_wrong)
    return [shown[number] for number in np.flatnonzero(is_true)], False


def pieces_of(shown: Sequence[Patch]) -> list[Patch]:
    """Join the parts that have the same colour, and return each connected piece."""
    return [
        Patch(colour, piece)
        for colour, area in _by_colour(shown)
        for piece in shapely.get_parts(area)
        if piece.area > _SLIVER
    ]


def in_painting_order(pieces: Sequence[Patch]) -> tuple[Patch, ...]:
    """Make one patch of each colour, from light to dark, as tracing does."""
    tree = shapely.STRtree([piece.area for piece in pieces])
    ranks = np.array([lightness(piece.colour) for piece in pieces])
    grown = []
    for (colour, area), rank in zip(pieces, ranks, strict=True):
        near = tree.query(area, "dwithin", _UNDERLAP)
        darker = tree.geometries[near[ranks[near] < rank]]
        if len(darker):
            reach = area.simplify(_UNDERLAP / 4).buffer(_UNDERLAP, 1)
            area = shapely.union_all([area, *shapely.intersection(darker, reach)])
        grown.append(Patch(colour, area))
    patches = [Patch(colour, area.simplify(_SIMPLIFYING)) for colour, area in _by_colour(grown)]
    return tuple(sorted(patches, key=lambda patch: -lightness(patch.colour)))


def _by_colour(patches: Sequence[Patch]) -> list[Patch]:
    areas = defaultdict(list)
    for colour, area in patches:
        areas[colour].append(area)
    # The two buffers close the cracks that rounding leaves where parts were cut along one edge.
    return [
        Patch(colour, shapely.union_all(shapely.buffer(own, 1e-6, quad_segs=1)).buffer(-1e-6, 1))
        for colour, own in areas.items()
    ]


def _drawn(patches: Sequence[Patch], size: tuple[int, int], rendering: str) -> Image.Image:
    paths = []
    for colour, area in patches:
        rings = shapely.get_rings(shapely.get_parts(area))
        numbers = (shapely.get_coordinates(ring).round(2).ravel().tolist() for ring in rings)
        data = "".join(f"M{' '.join(map(str, own))}Z" for own in numbers)
        paths.append(f'<path fill="{colour}" d="{data}"/>')
    frame = f'width="{size[0]}" height="{size[1]}" shape-rendering="{rendering}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {frame} fill-rule="evenodd">'
    return rasterised(svg + "".join(paths) + "</svg>", "the artwork")
