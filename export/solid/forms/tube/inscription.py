"""Words for the inside of a ring."""

import math

import numpy as np
import shapely
from manifold3d import CrossSection

from mazesmith.core.errors import OptionError
from mazesmith.core.messages import Message
from mazesmith.export.drawing.model import INK, PAPER, Drawing, Layer
from mazesmith.export.geometry.polygons import CLEANING, outlines
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.mesh.relief import to_shapely

_LARGEST_EM, _MARGIN = 5.0, 3.0  # mm
_OF_THE_BAND, _OF_THE_BORE = 0.6, 0.9


def lettering(tube: Tube, period: float) -> shapely.Geometry:
    """The inscription centred on the flat band, and mirrored, since it is read from inside."""
    stretch = np.array([period / (math.tau * tube.bore_radius), 1])
    middle = np.array([period, tube.height]) / 2
    shape = shapely.transform(letters(tube), lambda xy: middle - xy * stretch)
    # Grown by a hair, so that letters which touch at a point join.
    return shapely.simplify(shape.buffer(2 * CLEANING, join_style="mitre"), CLEANING)


def unrolled(tube: Tube) -> Drawing:
    """The inside of the band at true size, to read before it is made."""
    size = np.array([math.tau * tube.bore_radius, tube.height])
    band = Layer("band", outlines(shapely.box(0, 0, *size)), INK, 0.1)
    words = Layer("inscription", outlines(letters(tube)), INK, filled=True)
    drawn = Drawing(0, 0, None, (band, words.placed((1, 1), tuple(size / 2))))
    width, height = (size + 2 * _MARGIN).tolist()
    return Drawing(width, height, PAPER).holding(drawn, (_MARGIN, _MARGIN))


def letters(tube: Tube) -> shapely.Geometry:
    """The inscription's polygons, unmirrored, at true size and centred on 0. y points down."""
    from mazesmith.core.geometry.glyphs import Font

    text = tube.inscription or ""
    shape = to_shapely(CrossSection.non_zero(Font.open(tube.font).contours(text)))
    low, high = np.reshape(shape.bounds, (2, 2))
    room = np.array([_OF_THE_BORE * math.tau * tube.bore_radius, _OF_THE_BAND * tube.height])
    em = min(_LARGEST_EM, *(room / (high - low)))
    stroke = 2 * shape.area / shape.length
    if stroke * em < 0.75 * tube.process.groove:  # the mean falls short of the stems by a quarter
        least_em = 0.75 * tube.process.groove / stroke
        needed, cures = (high - low) * least_em, []
        if needed[1] > room[1]:
            cures.append(f"--band-width={math.ceil(needed[1] / _OF_THE_BAND * 10) / 10:g}")
        if needed[0] > room[0]:
            cures.append(f"at most about {int(len(text) * room[0] / needed[0])} characters")
        cure = "a bolder --font" if least_em > _LARGEST_EM else " and ".join(cures)
        raise OptionError.about(
            f"The inscription's strokes would be too fine to engrave. Give {cure}."
        )
    return shapely.transform(shape, lambda xy: (xy - (low + high) / 2) * em)


def how_to_enlarge(tube: Tube, words: shapely.Geometry) -> str:
    """Advice, by what holds these letters to their size."""
    left, top, right, bottom = words.bounds
    if right - left > 0.999 * _OF_THE_BORE * math.tau * tube.bore_radius:
        return "Give fewer letters."
    is_held = bottom - top > 0.999 * _OF_THE_BAND * tube.height
    return Message("Give a larger --band-width." if is_held else "Give a more open --font.")
