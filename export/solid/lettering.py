"""Words and emblems as polygons, sized for the place where they are engraved. y points down."""

from pathlib import Path

import numpy as np
import shapely
from manifold3d import CrossSection

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import OptionError
from mazesmith.core.messages import Named
from mazesmith.export.drawing.model import INK, PAPER, Drawing, Layer
from mazesmith.export.geometry.polygons import CLEANING, outlines
from mazesmith.export.solid.mesh.relief import to_shapely
from mazesmith.export.solid.process import Process

LARGEST_EM = 12.0  # mm, on a flat face
_MARGIN = 3.0  # mm
_SHRINKING = 0.96
_OF_THE_STEMS = 0.75  # a font's mean stroke falls short of its stems by a quarter


def words(text: str, font: Path | None) -> shapely.Geometry:
    """In ems, centred on 0."""
    from mazesmith.core.fonts.glyphs import Font

    return _centred(to_shapely(CrossSection.non_zero(Font.open(font).contours(text))))


def traced(ink: Flags) -> shapely.Geometry:
    """The outline of a picture's ink, centred on 0, with a longer side of 1."""
    rows, edges = np.nonzero(np.diff(np.pad(ink, ((0, 0), (1, 1))), axis=1))
    runs = shapely.box(edges[::2], rows[::2], edges[1::2], rows[::2] + 1)
    # Rounding the steps of the pixels also parts those that touch only at a corner.
    smooth = shapely.union_all(runs).buffer(0.7, quad_segs=2).buffer(-0.7, quad_segs=2)
    return scaled(_centred(shapely.simplify(smooth, 0.9)), 1 / max(ink.shape))


def scaled(
    shape: shapely.Geometry, by: float, to: tuple[float, float] = (0, 0)
) -> shapely.Geometry:
    return shapely.transform(shape, lambda xy: xy * by + to)


def flipped(shape: shapely.Geometry) -> shapely.Geometry:
    """With y the other way."""
    return shapely.transform(shape, lambda xy: xy * (1, -1))


def size_of(shape: shapely.Geometry) -> tuple[float, float]:
    left, top, right, bottom = shape.bounds
    return right - left, bottom - top


def least_scale(shape: shapely.Geometry, process: Process) -> float:
    """The scale below which its strokes are too fine to engrave."""
    return float(_OF_THE_STEMS * process.groove * shape.length / (2 * shape.area))


def fitted(
    shape: shapely.Geometry, room: shapely.Geometry, most: float, process: Process, option: str
) -> shapely.Geometry:
    """The shape as large as lies within the room, up to a scale of `most`, and near its middle."""
    middles = [room.centroid, shapely.get_point(shapely.maximum_inscribed_circle(room), 0)]
    scale, hull = most, shape.convex_hull
    while not room.is_empty and scale >= least_scale(shape, process):
        for middle in middles:
            if room.covers(scaled(hull, scale, (middle.x, middle.y))):
                return for_cutting(scaled(shape, scale, (middle.x, middle.y)))
        scale *= _SHRINKING
    cure = "a bolder picture" if option == "emblem" else "fewer letters, more lines"
    raise OptionError.about(
        "To fit, {} would be too fine to engrave. Give {}, or more room.", Named(option), cure
    )


def for_cutting(shape: shapely.Geometry) -> shapely.Geometry:
    """Grown by a hair, so that letters which touch at a point join."""
    return shapely.simplify(shape.buffer(2 * CLEANING, join_style="mitre"), CLEANING)


def proof_sheet(outline: shapely.Geometry, letters: shapely.Geometry) -> Drawing:
    """The face that is engraved, at true size, to read before it is made."""
    face = Layer("band", outlines(outline), INK, 0.1)
    drawn = Drawing(0, 0, None, (face, Layer("inscription", outlines(letters), INK, filled=True)))
    (width, height), (left, top, _, _) = size_of(outline), outline.bounds
    sheet = Drawing(width + 2 * _MARGIN, height + 2 * _MARGIN, PAPER)
    return sheet.holding(drawn, (_MARGIN - left, _MARGIN - top))


def _centred(shape: shapely.Geometry) -> shapely.Geometry:
    middle = np.reshape(shape.bounds, (2, 2)).mean(axis=0)
    return shapely.transform(shape, lambda xy: xy - middle)
