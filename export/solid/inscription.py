"""Words for the inside of a ring."""

import math

import numpy as np
import shapely
from manifold3d import CrossSection

from mazesmith.core.errors import OptionError
from mazesmith.core.glyphs import Font
from mazesmith.export.ground import CLEANING
from mazesmith.export.solid.tube import Tube

_LARGEST_EM = 5.0  # mm
_OF_THE_BAND, _OF_THE_BORE = 0.6, 0.9


def lettering(tube: Tube, period: float) -> shapely.Geometry:
    """In the middle of the flat band, and mirrored, since it is read from the other side."""
    text = tube.inscription or ""
    letters = CrossSection.non_zero([-it for it in Font.open(tube.font).contours(text)])
    rings = [shapely.LinearRing(it) for it in letters.to_polygons()]
    shape = shapely.make_valid(shapely.build_area(shapely.multilinestrings(rings)))
    low, high = np.reshape(shape.bounds, (2, 2))
    room = np.array([_OF_THE_BORE * math.tau * tube.bore_radius, _OF_THE_BAND * tube.height])
    em = min(_LARGEST_EM, *(room / (high - low)))
    stroke = 2 * shape.area / shape.length
    if stroke * em < 0.75 * tube.process.groove:  # the mean falls short of the stems by a quarter
        least_em = 0.75 * tube.process.groove / stroke
        needed, cures = (high - low) * least_em, []
        if needed[1] > room[1]:
            cures.append(f"--band-width {math.ceil(needed[1] / _OF_THE_BAND * 10) / 10:g}")
        if needed[0] > room[0]:
            cures.append(f"at most about {int(len(text) * room[0] / needed[0])} characters")
        cure = "a bolder --font" if least_em > _LARGEST_EM else " and ".join(cures)
        raise OptionError(f"The inscription's strokes would be too fine to engrave. Give {cure}.")
    stretch = np.array([period / (math.tau * tube.bore_radius), 1])
    middle = np.array([period, tube.height]) / 2
    shape = shapely.transform(shape, lambda xy: (xy - (low + high) / 2) * em * stretch + middle)
    # Grown by a hair, so that letters which touch at a point join.
    return shapely.simplify(shape.buffer(2 * CLEANING, join_style="mitre"), CLEANING)
