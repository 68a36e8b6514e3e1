"""Words for the inside of a ring."""

import math

import numpy as np
import shapely

from mazesmith.core.errors import OptionError
from mazesmith.core.messages import Message
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.lettering import (
    for_cutting,
    least_scale,
    proof_sheet,
    scaled,
    size_of,
    words,
)
from mazesmith.export.solid.process import rounded_down, rounded_up

_LARGEST_EM = 5.0  # mm
_OF_THE_BAND, _MOST_OF_THE_BAND, _OF_THE_BORE = 0.6, 0.8, 0.9


def lettering(tube: Tube, period: float) -> shapely.Geometry:
    """The inscription centred on the flat band, and mirrored, since it is read from inside."""
    stretch = np.array([period / (math.tau * tube.bore_radius), 1])
    middle = np.array([period, tube.height]) / 2
    shape = shapely.transform(letters(tube), lambda xy: middle - xy * stretch)
    return for_cutting(shape)


def unrolled(tube: Tube) -> Drawing:
    """The inside of the band at true size, to read before it is made."""
    across, up = math.pi * tube.bore_radius, tube.height / 2
    return proof_sheet(shapely.box(-across, -up, across, up), letters(tube))


def letters(tube: Tube) -> shapely.Geometry:
    """The inscription's polygons, unmirrored, at true size and centred on 0. y points down."""
    text = tube.inscription or ""
    size = np.array(size_of(shape := words(text, tube.font)))
    share = _MOST_OF_THE_BAND if tube.inscription_size else _OF_THE_BAND
    room = np.array([_OF_THE_BORE * math.tau * tube.bore_radius, share * tube.height])
    em, least = min(room / size), least_scale(shape, tube.process)
    if tube.inscription_size and least <= em:
        if not least <= tube.inscription_size / size[1] <= em:
            low, high = rounded_up(least * size[1]), rounded_down(em * size[1])
            raise OptionError.about(
                f"At --inscription-size={tube.inscription_size:g} these words would not fit, or be "
                f"too fine to engrave. Give from {low:g} to {high:g}."
            )
        return scaled(shape, tube.inscription_size / size[1])
    if least > min(em, _LARGEST_EM):
        needed, cures = size * least, []
        if needed[1] > room[1]:
            cures.append(f"--band-width={math.ceil(needed[1] / share * 10) / 10:g}")
        if needed[0] > room[0]:
            cures.append(f"at most about {int(len(text) * room[0] / needed[0])} characters")
        cure = "a bolder --font" if least > _LARGEST_EM else " and ".join(cures)
        raise OptionError.about(
            f"The inscription's strokes would be too fine to engrave. Give {cure}."
        )
    return scaled(shape, min(em, _LARGEST_EM))


def how_to_enlarge(tube: Tube, shape: shapely.Geometry) -> str:
    """Advice, by what holds these letters to their size."""
    left, top, right, bottom = shape.bounds
    if tube.inscription_size:
        return Message("Give a larger --inscription-size.")
    if right - left > 0.999 * _OF_THE_BORE * math.tau * tube.bore_radius:
        return "Give fewer letters."
    is_held = bottom - top > 0.999 * _OF_THE_BAND * tube.height
    return Message("Give a larger --band-width." if is_held else "Give a more open --font.")
