"""Choosing the part of a drawing that the maze fills, and making it pale enough for walls."""

import numpy as np
from PIL import Image

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.pictures.artwork import lightness
from mazesmith.core.pictures.bitmaps import on_white
from mazesmith.shapes.artwork.flattening import Flat, as_hex, is_uniform

_THICK = 0.018  # of the picture's size: half the width of the least area that is no line
_GROUND_SHARE = 0.6  # of all such areas: the largest are taken until the maze has so much
_RIVAL = 0.4  # of the largest area. Any as large is taken too, so that a pair is treated alike.
# In lightness, from 0 to 1.
_OUTLINE = 0.2  # a darker area may be one
_DARKEST_GROUND = 0.68  # on which black walls still show well
_TINTED_GROUND = 0.85  # what a darker ground is made

_DARK_END = 10  # the percentile of an area's lightness by which it is judged


def ground_of(flat: Flat, may_hold: Flags) -> Flags:
    """Choose the pixels for the maze: the largest areas of one colour that reach into `may_hold`.

    Lines, and small areas such as a face, stay a picture.
    """
    from skimage.measure import label

    areas = label(flat.labels + 1, connectivity=1)  # 0 outside the silhouette
    is_deep = is_uniform(areas, 2 * round(_THICK * max(areas.shape)) + 1)
    room = np.bincount(areas[is_deep & may_hold], minlength=areas.max() + 1)
    room[0] = 0
    # A bold outline is no place for the maze, where the colours within it have more room.
    is_dark = np.zeros(len(room), np.bool_)
    is_dark[areas] = np.array([lightness(colour) < _OUTLINE for colour in flat.colours])[
        flat.labels
    ]
    if room[~is_dark].sum() > room[is_dark].sum():
        room[is_dark] = 0
    sizes = np.where(room > 0, np.bincount(areas.ravel()), 0)

    is_chosen = sizes >= _RIVAL * max(sizes.max(), 1)
    largest_first = np.argsort(-sizes, kind="stable")
    taken_before = np.cumsum(sizes[largest_first]) - sizes[largest_first]
    is_chosen[largest_first[taken_before < _GROUND_SHARE * sizes.sum()]] = True
    return np.asarray(is_chosen[areas])


def pale_enough(colour: str) -> str:
    """Tint a colour if it is too dark for black walls."""
    return _tint(colour, _share_to_keep(lightness(colour)))


def tints_under(flat: Flat, ground: Flags, picture: Image.Image) -> Floats:
    """Return the share of its darkness that each pixel may keep: 1, but for a dark ground."""
    greys = np.asarray(on_white(picture).convert("L")) / 255
    tints = np.ones(ground.shape)
    for number in np.flatnonzero(np.bincount(flat.labels[ground])):
        own = ground & (flat.labels == number)
        tints[own] = _share_to_keep(float(np.percentile(greys[own], _DARK_END)))
    return tints


def tinted(flat: Flat, tints: Floats) -> Flat:
    """Give the pixels that are tinted new colours. Their old ones stay the same elsewhere."""
    labels, colours = flat.labels.copy(), list(flat.colours)
    for number in np.flatnonzero(np.bincount(labels[tints < 1])).tolist():
        own = (tints < 1) & (flat.labels == number)
        labels[own] = len(colours)
        colours.append(_tint(colours[number], float(tints[own][0])))
    return flat._replace(labels=labels, colours=colours)


def _share_to_keep(light: float) -> float:
    return 1.0 if light >= _DARKEST_GROUND else (1 - _TINTED_GROUND) / (1 - light)


def _tint(colour: str, share: float) -> str:
    return as_hex(255 - (255 - np.array(list(bytes.fromhex(colour[1:])))) * share)
