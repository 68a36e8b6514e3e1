"""Words and emblems as polygons, sized for the place where they are engraved. y points down."""

from pathlib import Path

import numpy as np
import shapely
from manifold3d import CrossSection

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import OptionError
from mazesmith.core.fonts.spacing import shifts_apart
from mazesmith.core.messages import Named
from mazesmith.export.drawing.model import INK, PAPER, Drawing, Layer
from mazesmith.export.geometry.polygons import CLEANING, outlines
from mazesmith.export.solid.mesh.relief import to_shapely
from mazesmith.export.solid.process import Process

LARGEST_EM = 12.0  # mm, on a flat face: short words would otherwise fill it
_LETTER_GAP = 0.07  # ems: a ridge of 0.3 mm at the small size of 4.3 mm
_SHEET_MARGIN = 3.0  # mm round the face on a proof sheet
_SHEET_LINE = 0.1  # mm: the width of that face's outline
_SHRINKING = 0.96  # from one tried scale to the next: nearer to 1 fits closer, in more tries
_OF_THE_STEMS = 0.75  # a font's mean stroke falls short of its stems by a quarter
_PIXEL_ROUNDING = 0.7  # pixels: over half of one, so that it closes the gap at a shared corner
_PIXEL_ERROR = 0.9  # pixels that a traced outline may stray, which straightens their steps


def words(text: str, font: Path | None) -> shapely.Geometry:
    """Return the outline of some text, in ems, centred on 0. With no font, use the default.

    Letters that all but touch, as r and t do, are moved apart.
    """
    from mazesmith.core.fonts.glyphs import LINE_PITCH, Font

    opened = Font.open(font)
    lines = [(row, line) for row, line in enumerate(text.splitlines()) if line.strip()]
    placed = []
    for row, line in lines or [(0, text)]:
        letters = np.array([to_shapely(CrossSection.non_zero(it)) for it in opened.letters(line)])
        shifts = shifts_apart(letters, _LETTER_GAP)
        for letter, shift in zip(letters, shifts - shifts.max() / 2, strict=True):
            placed.append(scaled(letter, 1, (shift, row * LINE_PITCH)))
    return centred(shapely.union_all(placed))


def traced(ink: Flags) -> shapely.Geometry:
    """Return the outline of a picture's ink, centred on 0. The picture's longer side becomes 1."""
    # Along each row, the changes alternate between the start of a run of ink and its end.
    rows, changes = np.nonzero(np.diff(np.pad(ink, ((0, 0), (1, 1))), axis=1))
    runs = shapely.box(changes[::2], rows[::2], changes[1::2], rows[::2] + 1)
    # A morphological closing rounds the pixels' steps, and joins those that meet at a corner.
    grown = shapely.union_all(runs).buffer(_PIXEL_ROUNDING, quad_segs=2)
    closed = grown.buffer(-_PIXEL_ROUNDING, quad_segs=2)
    outline = shapely.simplify(closed, _PIXEL_ERROR)
    return scaled(centred(outline), 1 / max(ink.shape))


def scaled(
    shape: shapely.Geometry, by: float, to: tuple[float, float] = (0, 0)
) -> shapely.Geometry:
    """Scale a shape about 0, and then move 0 to the point `to`."""
    return shapely.transform(shape, lambda xy: xy * by + to)


def flipped(shape: shapely.Geometry) -> shapely.Geometry:
    """Mirror a shape, so that y points the other way."""
    return shapely.transform(shape, lambda xy: xy * (1, -1))


def size_of(shape: shapely.Geometry) -> tuple[float, float]:
    """Return a shape's width and height."""
    left, top, right, bottom = shape.bounds
    return right - left, bottom - top


def least_scale(shape: shapely.Geometry, process: Process) -> float:
    """Return the scale below which a shape's strokes are too fine to engrave.

    The mean width of its strokes is taken as twice its area over the length of its outline.
    """
    return float(_OF_THE_STEMS * process.groove * shape.length / (2 * shape.area))


def fitted(
    shape: shapely.Geometry, room: shapely.Geometry, most: float, process: Process, option: str
) -> shapely.Geometry:
    """Place a shape near the middle of a room, as large as fits, up to a scale of `most`.

    If it would be too fine to engrave, raise an error that names the `option` that it came from.
    """
    # The centroid looks best, but in a crescent or a ring it may have no room round it.
    roomiest_point = shapely.get_point(shapely.maximum_inscribed_circle(room), 0)
    middles = [room.centroid, roomiest_point]
    hull = shape.convex_hull
    scale = most
    while not room.is_empty and scale >= least_scale(shape, process):
        for middle in middles:
            place = (middle.x, middle.y)
            if room.covers(scaled(hull, scale, place)):
                return for_cutting(scaled(shape, scale, place))
        scale *= _SHRINKING
    cure = "a bolder picture" if option == "emblem" else "fewer letters, more lines"
    raise OptionError.about(
        "To fit, {} would be too fine to engrave. Give {}, or more room.", Named(option), cure
    )


def for_cutting(shape: shapely.Geometry) -> shapely.Geometry:
    """Grow a shape by a hair, so that letters which touch at a point join and pinch no mesh."""
    return shapely.simplify(shape.buffer(2 * CLEANING, join_style="mitre"), CLEANING)


def proof_sheet(outline: shapely.Geometry, letters: shapely.Geometry) -> Drawing:
    """Draw the face that is engraved, at true size, to proofread before it is made."""
    face = Layer("band", outlines(outline), INK, _SHEET_LINE)
    inscription = Layer("inscription", outlines(letters), INK, filled=True)
    drawn = Drawing(0, 0, None, (face, inscription))
    width, height = size_of(outline)
    left, top, _, _ = outline.bounds
    sheet = Drawing(width + 2 * _SHEET_MARGIN, height + 2 * _SHEET_MARGIN, PAPER)
    return sheet.holding(drawn, (_SHEET_MARGIN - left, _SHEET_MARGIN - top))


def centred(shape: shapely.Geometry) -> shapely.Geometry:
    """Move the middle of a shape's bounding box to 0."""
    middle = np.reshape(shape.bounds, (2, 2)).mean(axis=0)
    return shapely.transform(shape, lambda xy: xy - middle)
