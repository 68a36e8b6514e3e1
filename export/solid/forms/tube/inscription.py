"""Words for the inside of a ring or a bangle, or the underside of a pot."""

import math
from dataclasses import dataclass, replace

import numpy as np
import shapely

from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.messages import Message, Named
from mazesmith.export.solid import lettering
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.lettering import for_cutting, proof_sheet, scaled, size_of
from mazesmith.export.solid.light_lettering import CAPITALS, LightWords
from mazesmith.export.solid.model import Solid, posed
from mazesmith.export.solid.printability import lettering_notes

# The usual height of capitals: a share of the bore's diameter, between two sizes in mm.
_USUAL_SHARE = 0.05
_SMALLEST_USUAL = 2.0
_LARGEST_USUAL = 6.0
_ENLARGEMENTS = 1.04 ** np.arange(15)  # which are tried, until the process can make the words

# The shares that the words may take.
_OF_THE_BAND = 0.76
_MOST_OF_THE_BAND = 0.8  # if their size is given
_OF_THE_BORE = 0.9
_OF_THE_FLOOR = 0.85

_BELOW_THE_RIM = 4.0  # mm to the words in a tall tube, which are read from above
_BESIDE_A_HOLE = 1.5  # mm


@dataclass(frozen=True)
class Inscription:
    """Words at their true size, unmirrored and with y down."""

    tube: Tube
    letters: shapely.Geometry  # centred on 0, or on a floor where they lie about its middle
    cure: str  # a sentence that says how to get larger letters

    def on_the_band(self, period: float) -> shapely.Geometry:
        """Place the words on the unrolled band, mirrored, since they are read from inside."""
        tube = self.tube
        y = max(tube.height / 2, tube.height - _BELOW_THE_RIM - size_of(self.letters)[1] / 2)
        if tube.flare or tube.name == "ring":  # whose middle is thickest
            y = tube.height / 2
        radius = tube.bore_radius + float(tube.swell(np.array([y]))[0])
        stretch = np.array([period / (math.tau * radius), 1])
        return for_cutting(
            shapely.transform(self.letters, lambda xy: (period / 2, y) - xy * stretch)
        )

    def on_the_floor(self) -> shapely.Geometry:
        """Place the words under the floor, to be read when the pot is turned over sideways."""
        return scaled(self.letters, -1)

    def added_to(self, solid: Solid) -> Solid:
        """Give a solid the words' height, their notes, and a sheet on which to proofread them."""
        tube = self.tube
        arrangements = solid.arrangements
        if tube.floor:
            outline = _floor_of(tube, 1.0)
            arrangements = {"back": [posed(True, (0, 0, 0), 180)]}
        else:
            across, up = math.pi * tube.bore_radius, tube.height / 2
            outline = shapely.box(-across, -up, across, up)
        return replace(
            solid,
            dimensions={**solid.dimensions, "inscription_height": size_of(self.letters)[1]},
            notes=(*solid.notes, *lettering_notes(tube.process, self.letters, self.cure)),
            inscription=proof_sheet(outline, self.letters),
            arrangements=arrangements,
        )


def inscription_of(tube: Tube) -> Inscription | None:
    """Set a tube's words, if it has any, or refuse those that don't fit."""
    if not tube.inscription:
        return None
    if tube.floor:
        return _under_the_floor(tube, tube.inscription)
    words = LightWords(tube.inscription, tube.font, tube.process)
    if tube.inscription_size:
        return _at_the_given_size(tube, words, tube.inscription_size)
    return _as_small_as_can_be_made(tube, words)


def _room(tube: Tube, share: float) -> tuple[float, float]:
    return _OF_THE_BORE * math.tau * (tube.bore_radius + tube.least_swell), share * tube.height


def _as_small_as_can_be_made(tube: Tube, words: LightWords) -> Inscription:
    """Begin at the usual size, and enlarge the words while they fit, until nothing is too fine."""
    capitals = np.clip(_USUAL_SHARE * 2 * tube.bore_radius, _SMALLEST_USUAL, _LARGEST_USUAL)
    sizes = float(capitals) / CAPITALS * _ENLARGEMENTS
    room = _room(tube, _OF_THE_BAND)
    largest = words.largest_em(room, sizes[-1])
    if not largest:
        raise _too_long(tube, words, room)
    for em in (*sizes[sizes < largest], largest):
        letters = words.at(em)
        if not any(lettering_notes(tube.process, letters, "")):
            return Inscription(tube, letters, "")

    # The largest have the fewest flaws.
    length, height = np.divide(size_of(letters), room)
    cure = Message("Give a larger --inscription-size, or a more open --font.")
    if largest < sizes[-1]:
        wider = Message("Give a larger {}.", Named(tube.height_option))
        cure = Message("Give fewer letters.") if length > height else wider
    return Inscription(tube, letters, cure)


def _at_the_given_size(tube: Tube, words: LightWords, height: float) -> Inscription:
    room = _room(tube, _MOST_OF_THE_BAND)
    em = words.em_for(height)
    largest = words.largest_em(room, em)
    if not largest:
        raise _too_long(tube, words, room)
    option = Named("inscription_size", f"{height:g}")
    if em < words.least_em:
        cause = Message("At {} these words would be too fine to engrave.", option)
        least = size_of(words.at(words.least_em))[1]
        raise UnfitError.because(cause, [Cure.at_least("inscription_size", least)])
    if em > largest:
        raise _too_large(option, size_of(words.at(largest))[1])
    return Inscription(tube, words.at(em), Message("Give a larger --inscription-size."))


def _too_large(option: Named, most: float) -> UnfitError:
    cause = Message("At {} these words would not fit.", option)
    return UnfitError.because(cause, [Cure.at_most("inscription_size", most)])


def _too_long(tube: Tube, words: LightWords, room: tuple[float, float]) -> OptionError:
    """Return the refusal of words that don't fit at the least size that can be engraved."""
    too_fine = "The inscription's strokes would be too fine to engrave."
    length, height = size_of(words.at(words.least_em))
    if length > room[0]:
        most = int(len(words.text) * room[0] / length)
        return OptionError(f"{too_fine} Give at most about {most} characters.")
    taller = Cure.at_least(tube.height_option, tube.height * height / room[1])
    return UnfitError.because(too_fine, [taller])


def _floor_of(tube: Tube, share: float) -> shapely.Geometry:
    """Return the underside, or such a share of its diameter, without any hole."""
    disc = shapely.Point(0, 0).buffer(share * tube.floor_radius, quad_segs=32)
    if not tube.floor_hole:
        return disc
    hole = tube.floor_hole / 2 + (_BESIDE_A_HOLE if share < 1 else 0)
    return disc.difference(shapely.Point(0, 0).buffer(hole))


def _under_the_floor(tube: Tube, text: str) -> Inscription:
    """Set the words in bold, as large as fit or as was asked. A nozzle draws them on the bed."""
    words = lettering.words(text, tube.font)
    room = _floor_of(tube, _OF_THE_FLOOR)
    if tube.floor_hole:  # they stand below it
        _, _, reach, _ = room.bounds
        room = shapely.clip_by_rect(
            room, -reach, tube.floor_hole / 2 + _BESIDE_A_HOLE, reach, reach
        )
    height = tube.inscription_size
    em = height / size_of(words)[1] if height else lettering.LARGEST_EM
    if height and em < (least := lettering.least_scale(words, tube.process)):
        cause = Message("At --inscription-size={:g} these words would be too fine.", height)
        raise UnfitError.because(cause, [Cure.at_least("inscription_size", height * least / em)])
    try:
        letters = lettering.fitted(words, room, em, tube.process, "inscription")
    except OptionError:
        if not tube.floor_hole:
            raise
        cause = Message("--floor-hole={:g} leaves no room for those words.", tube.floor_hole)
        raise UnfitError.because(cause, [Cure.at_most("floor_hole", tube.floor_hole, 1)]) from None
    if height and size_of(letters)[1] < height:
        raise _too_large(Named("inscription_size", f"{height:g}"), size_of(letters)[1])
    cure = "Give a larger --inscription-size." if height else "Give fewer letters, or more lines."
    if tube.floor_hole and not height:
        cure = "Give a smaller --floor-hole, or fewer letters."
    return Inscription(tube, letters, Message(cure))
