"""Reducing a picture to a few flat colours."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.graph import pieces
from mazesmith.core.pictures.bitmaps import on_white

_NO_COLOUR = -1

# Differences between colours, as the most in any channel, of 255.
_EDGE = 24  # from one pixel to the next, where two areas meet
_ALIKE = 22  # within which two colours of the palette are taken for one
_OFF_PALETTE = 12  # a pixel on an edge that is further from its nearest colour is a blend


_CANDIDATE_COLOURS = 48  # that quantising finds, of which the commonest distinct ones are kept
_MOST_COLOURS = 14  # each is traced on its own, which takes time
_RAREST_COLOUR = 1e-4  # its share of the samples. A rarer one is noise.
_SAMPLE_STEP = 3  # one pixel in so many is sampled, for speed
_BLEND_WINDOW = 5  # pixels, which is wider than a blend
_LEAST_EVEN = 0.1  # of what lies about a blend, for it to take its neighbours' colour

# A shading is areas of several colours with no edge between them.
_SOFT = 9  # of 255: the change within a window on their border
_LEAST_SHADING = 0.005  # of the silhouette. A smaller one gets no colour of its own.
# A thin line is darker by so much, of 255, than what a window of so many pixels closes it with.
_LINE_DEPTH = 45
_LINE_WINDOW = 6
_NEARLY = 0.8  # a line's own colour is at least this share as deep as its pixels are


class Flat(NamedTuple):
    """A picture in a few colours."""

    labels: Ints  # (height, width): each pixel's colour, or _NO_COLOUR outside the silhouette
    colours: list[str]  # as #rrggbb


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
    is_blend = is_edge & (errors > _OFF_PALETTE) & ~is_uniform(labels, 3)
    # So is any sliver that is neither darker nor lighter than both its sides, as JPEG leaves.
    grey = pixels.sum(axis=2, dtype=np.int16)
    is_line = ndimage.black_tophat(grey, _LINE_WINDOW) > 3 * _LINE_DEPTH
    is_glint = ndimage.white_tophat(grey, _LINE_WINDOW) > 3 * _LINE_DEPTH
    is_sliver = ~ndimage.maximum_filter(is_uniform(labels, _BLEND_WINDOW), _BLEND_WINDOW)
    labels = _without_blends(labels, is_blend | (is_sliver & ~is_line & ~is_glint), silhouette)
    labels = _with_thin_lines(labels, is_line, pixels, palette)
    flat = Flat(
        labels=np.where(silhouette, labels, _NO_COLOUR),
        colours=[as_hex(colour) for colour in palette],
    )
    return _with_shadings_joined(flat, pixels)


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
    even_share = ndimage.uniform_filter((~is_blend).astype(np.float64), 3 * _BLEND_WINDOW)
    return np.where(is_blend & (even_share > _LEAST_EVEN), labels[rows, columns], labels)


def _differences(colours: Ints | Floats, others: Ints | Floats) -> Floats:
    """Return the largest difference in any channel. `max` is slow along so short an axis."""
    red, green, blue = np.moveaxis(np.abs(colours - others), -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def is_uniform(labels: Ints, window: int) -> Flags:
    """Find the pixels about which a square of this width has only one label."""
    lowest = ndimage.minimum_filter(labels, window)
    return np.asarray(lowest == ndimage.maximum_filter(labels, window))


def as_hex(colour: Floats) -> str:
    return "#" + bytes(colour.astype(np.uint8)).hex()


def _with_thin_lines(labels: Ints, is_line: Flags, pixels: Ints, palette: Floats) -> Ints:
    """Give each thin line the colour of which its pixels are a paler form, to keep it whole."""
    around = ndimage.grey_closing(pixels, (_LINE_WINDOW, _LINE_WINDOW, 1))[is_line]
    steps = (pixels[is_line] - around).astype(np.float32)[:, None]
    to_colours = palette - around[:, None]
    lengths = np.linalg.norm(to_colours, axis=2)
    along = (steps * to_colours).sum(axis=2) / np.maximum(lengths, 1)
    along[lengths < _NEARLY * np.linalg.norm(steps, axis=2)] = 0
    labels = labels.copy()
    labels[is_line] = np.where(along.max(axis=1) > 0, along.argmax(axis=1), labels[is_line])
    return labels


def _with_shadings_joined(flat: Flat, pixels: Ints) -> Flat:
    """Make one area of the bands into which the palette has cut a gradient, in its mean colour."""
    from skimage.measure import label

    areas = label(flat.labels + 1, connectivity=1)
    count = int(areas.max()) + 1
    changes = ndimage.morphological_gradient(pixels, (_BLEND_WINDOW, _BLEND_WINDOW, 1))
    change = _differences(changes, np.zeros(3, np.int16))
    keys, is_soft = [], []
    for own, beside in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        low, high = np.minimum(areas[own], areas[beside]), np.maximum(areas[own], areas[beside])
        on_border = (low != high) & (low > 0)
        keys.append(low[on_border].astype(np.int64) * count + high[on_border])
        is_soft.append(change[own][on_border] < _SOFT)
    borders, border_of = np.unique(np.concatenate(keys), return_inverse=True)
    soft = borders[np.bincount(border_of, np.concatenate(is_soft)) > np.bincount(border_of) / 2]

    shading_of = pieces(count, np.column_stack(np.divmod(soft, count)))
    shadings = shading_of[areas]
    is_large = np.bincount(shadings.ravel()) > _LEAST_SHADING * np.count_nonzero(areas)
    labels, colours = flat.labels.copy(), list(flat.colours)
    for shading in np.flatnonzero(is_large & (np.bincount(shading_of) > 1)):
        own_pixels = shadings == shading
        labels[own_pixels] = len(colours)
        colours.append(as_hex(pixels[own_pixels].mean(axis=0)))
    return flat._replace(labels=labels, colours=colours)
