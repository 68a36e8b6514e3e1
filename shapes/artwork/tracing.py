"""Tracing a picture as flat colours, and finding the part of it that a maze can fill."""

from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.pictures.artwork import Patch, lightness
from mazesmith.core.pictures.bitmaps import on_white

_MOST_COLOURS, _ALIKE = 14, 22  # of 255
_DARKEST_GROUND, _TINTED = 0.68, 0.85  # in lightness, for black walls to show
_THICK = 0.018  # of the picture's size: half the width of the least area that is no line
_COVERED, _RIVAL = 0.6, 0.4  # of all the areas, and of the largest


class Flat(NamedTuple):
    """A picture in a few colours."""

    labels: Ints  # -1 outside the silhouette
    colours: list[str]
    is_faithful: bool


def flattened(picture: Image.Image, silhouette: Flags) -> Flat:
    """The palette comes from even areas, since the blends along edges are no colours of its own."""
    white = on_white(picture)
    pixels = np.asarray(white, np.int16)
    is_edge = np.maximum(*(_apart(pixels, np.roll(pixels, 1, axis)) for axis in (0, 1))) >= 24
    samples = pixels.reshape(-1, 3)[np.flatnonzero(silhouette & ~is_edge)[::3]].astype(np.uint8)
    samples = samples if len(samples) else pixels[silhouette].astype(np.uint8)
    found = np.asarray(Image.fromarray(samples[None]).quantize(48, Image.Quantize.MAXCOVERAGE))[0]
    kept: list[Floats] = []
    for number in np.argsort(-(counts := np.bincount(found)), kind="stable"):
        if counts[number] > 1e-4 * counts.sum() and len(kept) < _MOST_COLOURS:
            colour = np.median(samples[found == number], axis=0)
            kept += [colour] * all(np.abs(colour - it).max() > _ALIKE for it in kept)
    palette = np.array(kept, np.float32)
    labels = (pixels @ palette.T - (palette**2).sum(axis=1) / 2).argmax(axis=2)
    errors = _apart(pixels, palette.take(labels, axis=0))
    # A blend between two colours may be nearest to a third. It takes the nearest even colour.
    is_blend = is_edge & (errors > 12)
    is_blend &= ndimage.minimum_filter(labels, 3) != ndimage.maximum_filter(labels, 3)
    near = ndimage.distance_transform_edt(
        is_blend | ~silhouette, return_distances=False, return_indices=True
    )
    is_stray = ndimage.uniform_filter(1.0 * ~is_blend, 5) > 0.1
    labels = np.where(is_blend & is_stray, labels[tuple(near)], labels)
    colours = ["#" + bytes(it.astype(np.uint8)).hex() for it in palette]
    return Flat(np.where(silhouette, labels, -1), colours, bool(errors[silhouette].mean() < 9))


def _apart(colours: Ints | Floats, others: Ints | Floats) -> Floats:
    """The largest difference in any channel. `max` is slow along so short an axis."""
    red, green, blue = np.moveaxis(np.abs(colours - others), -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def ground_of(flat: Flat, may_hold: Flags) -> Flags:
    """The largest areas of one colour. Lines, and small areas such as a face, stay a picture."""
    from skimage.measure import label

    areas = label(flat.labels + 1, connectivity=1)
    reach = 2 * round(_THICK * max(areas.shape)) + 1
    is_deep = ndimage.minimum_filter(areas, reach) == ndimage.maximum_filter(areas, reach)
    has_room = np.bincount(areas[is_deep & may_hold], minlength=areas.max() + 1) > 0
    sizes = np.bincount(areas.ravel()) * has_room
    sizes[0], order = 0, np.argsort(-sizes[1:], kind="stable") + 1
    is_chosen = sizes >= _RIVAL * max(sizes.max(), 1)
    is_chosen[order[np.cumsum(sizes[order]) - sizes[order] < _COVERED * sizes.sum()]] = True
    return np.asarray(is_chosen[areas])


def paler_under(flat: Flat, ground: Flags) -> Flat:
    labels, colours = flat.labels.copy(), list(flat.colours)
    for number in np.flatnonzero(np.bincount(labels[ground])).tolist():
        if (light := lightness(colours[number])) < _DARKEST_GROUND:
            own = np.array(list(bytes.fromhex(colours[number][1:])))
            pale = 255 - (255 - own) * (1 - _TINTED) / (1 - light)
            labels[ground & (flat.labels == number)] = len(colours)
            colours.append("#" + bytes(pale.astype(np.uint8)).hex())
    return flat._replace(labels=labels, colours=colours)


def patches_of(flat: Flat) -> tuple[Patch, ...]:
    """From light to dark. Each reaches a little under the later ones, so that no crack shows."""
    patches, later = [], np.zeros(flat.labels.shape, np.bool_)
    for number in np.argsort([lightness(it) for it in flat.colours], kind="stable"):
        own = flat.labels == number
        area = traced(own | (later & ndimage.maximum_filter(own, 5)))
        patches += [Patch(flat.colours[number], area)] * (not area.is_empty)
        later |= own
    return tuple(patches[::-1])


def traced(pixels: Flags) -> shapely.Geometry:
    """The outlines, smoothed by about a pixel."""
    from skimage.measure import find_contours

    if not pixels.any():
        return shapely.Polygon()
    rows, columns = (
        slice(it[0], it[-1] + 1)
        for it in (np.flatnonzero(pixels.any(axis=1)), np.flatnonzero(pixels.any(axis=0)))
    )
    shares = ndimage.gaussian_filter(np.pad(pixels[rows, columns], 5).astype(np.float32), 1.1)
    rings = find_contours(shares, 0.47)
    corner = (columns.start - 4.5, rows.start - 4.5)
    lines = [shapely.LineString(it[:, ::-1] + corner) for it in rings if len(it) > 9]
    area = shapely.build_area(shapely.multilinestrings(lines)) if lines else shapely.Polygon()
    return area.simplify(0.25)
