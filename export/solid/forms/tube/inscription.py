"""Words for the inside of a ring."""

import math

import numpy as np
import shapely

from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.messages import Message, Named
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

_LARGEST_EM = 5.0  # mm
# The shares that the words may take.
_OF_THE_BAND = 0.6
_MOST_OF_THE_BAND = 0.8  # if their size is given
_OF_THE_BORE = 0.9


def lettering(tube: Tube, period: float) -> shapely.Geometry:
    """Centre the inscription on the flat band, mirrored, since it is read from inside."""
    stretch = np.array([period / (math.tau * tube.bore_radius), 1])
    middle = np.array([period, tube.height]) / 2
    shape = shapely.transform(letters(tube), lambda xy: middle - xy * stretch)
    return for_cutting(shape)


def unrolled(tube: Tube) -> Drawing:
    """Draw the inside of the band at true size, to read before it is made."""
    across, up = math.pi * tube.bore_radius, tube.height / 2
    return proof_sheet(shapely.box(-across, -up, across, up), letters(tube))


def letters(tube: Tube) -> shapely.Geometry:
    """Return the inscription, unmirrored, at true size and centred on 0. y points down."""
    text = tube.inscription or ""
    shape = words(text, tube.font)
    size = np.array(size_of(shape))  # in ems
    share = _MOST_OF_THE_BAND if tube.inscription_size else _OF_THE_BAND
    room = np.array([_OF_THE_BORE * math.tau * tube.bore_radius, share * tube.height])
    largest = min(room / size)
    least = least_scale(shape, tube.process)

    if tube.inscription_size and least <= largest:
        em = tube.inscription_size / size[1]
        if not least <= em <= largest:
            option = Named("inscription_size", f"{tube.inscription_size:g}")
            if em < least:
                cause = Message("At {} these words would be too fine to engrave.", option)
                cure = Cure.at_least("inscription_size", least * size[1])
            else:
                cause = Message("At {} these words would not fit.", option)
                cure = Cure.at_most("inscription_size", largest * size[1])
            raise UnfitError.because(cause, [cure])
        return scaled(shape, em)

    em = min(largest, _LARGEST_EM)
    if least <= em:
        return scaled(shape, em)
    too_fine = "The inscription's strokes would be too fine to engrave."
    length, height = size * least
    if least > _LARGEST_EM:
        raise OptionError.about(f"{too_fine} Give a bolder --font.")
    if length > room[0]:
        most = int(len(text) * room[0] / length)
        raise OptionError(f"{too_fine} Give at most about {most} characters.")
    raise UnfitError.because(too_fine, [Cure.at_least("band_width", height / share)])


def how_to_enlarge(tube: Tube, shape: shapely.Geometry) -> str:
    """Advise on these letters, by what holds them to their size."""
    left, top, right, bottom = shape.bounds
    if tube.inscription_size:
        return Message("Give a larger --inscription-size.")
    if right - left > 0.999 * _OF_THE_BORE * math.tau * tube.bore_radius:
        return "Give fewer letters."
    is_held = bottom - top > 0.999 * _OF_THE_BAND * tube.height
    return Message("Give a larger --band-width." if is_held else "Give a more open --font.")
