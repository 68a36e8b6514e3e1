"""Tracing a picture as flat colours, and finding the part of it that a maze can fill."""

from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.pictures.artwork import Patch, lightness
from mazesmith.core.pictures.bitmaps import on_white
from mazesmith.core.pictures.filters import grown
from mazesmith.shapes.masks.ink import ink_box

_NO_COLOUR = -1

# Differences between colours, as the most in any channel, of 255.
_EDGE = 24  # from one pixel to the next, where two areas meet
_ALIKE = 22  # within which two colours of the palette are taken for one
_OFF_PALETTE = 12  # a pixel on an edge that is further from its nearest colour is a blend
_FAITHFUL = 9  # a larger mean error shows shading, as a photograph has

_CANDIDATE_COLOURS = 48  # that quantising finds, of which the commonest distinct ones are kept
_MOST_COLOURS = 14  # each is traced on its own, which takes time
_RAREST_COLOUR = 1e-4  # its share of the samples. A rarer one is noise.
_SAMPLE_STEP = 3  # one pixel in so many is sampled, for speed
# A blend takes its neighbours' colour only if this share of a window, so many pixels wide, is even.
_LEAST_EVEN = 0.1
_BLEND_WINDOW = 5

_THICK = 0.018  # of the picture's size: half the width of the least area that is no line
_GROUND_SHARE = 0.6  # of all such areas: the largest are taken until the maze has so much
_RIVAL = 0.4  # of the largest area. Any as large is taken too, so that a pair is treated alike.
# In lightness, from 0 to 1.
_DARKEST_GROUND = 0.68  # on which black walls still show well
_TINTED_GROUND = 0.85  # what a darker ground is made

# In pixels.
_UNDERLAP = 2  # by which a patch reaches under later ones
_BLUR = 1.1  # the standard deviation that smooths the steps out of an outline
_PADDING = 5  # more than the blur reaches, so that every outline is closed
_SIMPLIFYING = 0.25  # by which an outline may move, to save points
_OUTLINE_LEVEL = 0.47  # of the blurred ink: a little under a half, which spares thin lines
_FEWEST_POINTS = 10  # in an outline. One with fewer is round a speck.


class Flat(NamedTuple):
    """A picture in a few colours."""

    labels: Ints  # (height, width): each pixel's colour, or _NO_COLOUR outside the silhouette
    colours: list[str]  # as #rrggbb
    is_faithful: bool  # whether it is much like the picture that it was made of


def flattened(picture: Image.Image, silhouette: Flags) -> Flat:
    """Reduce what lies within the silhouette to a few flat colours."""
    pixels = np.asarray(on_white(picture), np.int16)
    from_above = _differences(pixels, np.roll(pixels, 1, axis=0))
    from_left = _differences(pixels, np.roll(pixels, 1, axis=1))
    is_edge = np.maximum(from_above, from_left) >= _EDGE

    # The palette comes from even areas, since the blends along edges are no colours of its own.
    samples = pixels.reshape(-1, 3)[np.flatnonzero(silhouette & ~is_edge)[::_SAMPLE_STEP]]
    if not len(samples):
        samples = pixels[silhouette]
    palette = _palette(samples.astype(np.uint8))

    # The nearest colour c to a pixel p has the greatest p . c - |c|^2 / 2.
    labels = (pixels @ palette.T - (palette**2).sum(axis=1) / 2).argmax(axis=2)
    errors = _differences(pixels, palette.take(labels, axis=0))
    is_blend = is_edge & (errors > _OFF_PALETTE) & ~_is_uniform(labels, 3)
    labels = _without_blends(labels, is_blend, silhouette)
    return Flat(
        labels=np.where(silhouette, labels, _NO_COLOUR),
        colours=[_as_hex(colour) for colour in palette],
        is_faithful=bool(errors[silhouette].mean() < _FAITHFUL),
    )


def _palette(samples: Ints) -> Floats:
    """Return the commonest distinct colours among (n, 3) samples, as (colours, 3)."""
    strip = Image.fromarray(samples[None])
    candidates = np.asarray(strip.quantize(_CANDIDATE_COLOURS, Image.Quantize.MAXCOVERAGE))[0]
    counts = np.bincount(candidates)
    palette: list[Floats] = []
    for candidate in np.argsort(-counts, kind="stable"):
        if counts[candidate] <= _RAREST_COLOUR * counts.sum() or len(palette) == _MOST_COLOURS:
            break
        colour = np.median(samples[candidates == candidate], axis=0)
        if all(np.abs(colour - other).max() > _ALIKE for other in palette):
            palette.append(colour)
    return np.array(palette, np.float32)


def _without_blends(labels: Ints, is_blend: Flags, silhouette: Flags) -> Ints:
    """Give each blend the colour of the nearest even pixel.

    A blend of two colours may be most like a third, which would draw a fringe along their edge.
    """
    rows, columns = ndimage.distance_transform_edt(
        is_blend | ~silhouette, return_distances=False, return_indices=True
    )
    even_share = ndimage.uniform_filter((~is_blend).astype(np.float64), _BLEND_WINDOW)
    return np.where(is_blend & (even_share > _LEAST_EVEN), labels[rows, columns], labels)


def _differences(colours: Ints | Floats, others: Ints | Floats) -> Floats:
    """Return the largest difference in any channel. `max` is slow along so short an axis."""
    red, green, blue = np.moveaxis(np.abs(colours - others), -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def _is_uniform(labels: Ints, window: int) -> Flags:
    """Find the pixels about which a square of this width has only one label."""
    lowest = ndimage.minimum_filter(labels, window)
    return np.asarray(lowest == ndimage.maximum_filter(labels, window))


def _as_hex(colour: Floats) -> str:
    return "#" + bytes(colour.astype(np.uint8)).hex()


def ground_of(flat: Flat, may_hold: Flags) -> Flags:
    """Choose the pixels for the maze: the largest areas of one colour that reach into `may_hold`.

    Lines, and small areas such as a face, stay a picture.
    """
    from skimage.measure import label

    areas = label(flat.labels + 1, connectivity=1)  # 0 outside the silhouette
    is_deep = _is_uniform(areas, 2 * round(_THICK * max(areas.shape)) + 1)
    has_room = np.bincount(areas[is_deep & may_hold], minlength=areas.max() + 1) > 0
    has_room[0] = False
    sizes = np.where(has_room, np.bincount(areas.ravel()), 0)

    is_chosen = sizes >= _RIVAL * max(sizes.max(), 1)
    largest_first = np.argsort(-sizes, kind="stable")
    taken_before = np.cumsum(sizes[largest_first]) - sizes[largest_first]
    is_chosen[largest_first[taken_before < _GROUND_SHARE * sizes.sum()]] = True
    return np.asarray(is_chosen[areas])


def paler_under(flat: Flat, ground: Flags) -> Flat:
    """Tint the ground where it is too dark for black walls. Its colours stay the same elsewhere."""
    labels = flat.labels.copy()
    colours = list(flat.colours)
    for number in np.flatnonzero(np.bincount(labels[ground])).tolist():
        light = lightness(colours[number])
        if light < _DARKEST_GROUND:
            channels = np.array(list(bytes.fromhex(colours[number].removeprefix("#"))))
            tint = 255 - (255 - channels) * (1 - _TINTED_GROUND) / (1 - light)
            labels[ground & (flat.labels == number)] = len(colours)
            colours.append(_as_hex(tint))
    return flat._replace(labels=labels, colours=colours)


def patches_of(flat: Flat) -> tuple[Patch, ...]:
    """Trace each colour as a patch, in the order of painting: from light to dark.

    Each reaches a little under the later ones, so that no crack shows.
    """
    darkest_first = np.argsort([lightness(colour) for colour in flat.colours], kind="stable")
    patches = []
    is_darker = np.zeros(flat.labels.shape, np.bool_)
    for number in darkest_first:
        own = flat.labels == number
        area = traced(own | (is_darker & grown(own, _UNDERLAP)))
        if not area.is_empty:
            patches.append(Patch(flat.colours[number], area))
        is_darker |= own
    return tuple(reversed(patches))


def traced(pixels: Flags) -> shapely.Geometry:
    """Trace the pixels as polygons by marching squares, smoothed by about a pixel."""
    from skimage.measure import find_contours

    if not pixels.any():
        return shapely.Polygon()
    left, top, right, bottom = ink_box(pixels)
    padded = np.pad(pixels[top:bottom, left:right], _PADDING)
    blurred = ndimage.gaussian_filter(padded.astype(np.float32), _BLUR)
    # A contour is in rows and columns, with whole numbers at the middles of pixels.
    origin = (left - _PADDING + 0.5, top - _PADDING + 0.5)
    outlines = [
        shapely.LineString(contour[:, ::-1] + origin)
        for contour in find_contours(blurred, _OUTLINE_LEVEL)
        if len(contour) >= _FEWEST_POINTS
    ]
    if not outlines:
        return shapely.Polygon()
    return shapely.build_area(shapely.multilinestrings(outlines)).simplify(_SIMPLIFYING)
