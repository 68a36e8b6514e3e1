"""Reading the built-in pictures, as the exact shapes that their files draw.

Each file in `subjects/` has two groups: the `subject`, and the `prize` that it is to find. Lines
are black, and the colour that shows most is the ground for a maze.
"""

import math
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from mazesmith.core.arrays import Floats
from mazesmith.core.pictures.artwork import BLACK, Artwork, Patch, shown_parts, unit_sized
from mazesmith.core.pictures.svg.shapes import lines_of

_FOLDER = Path(__file__).parent / "subjects"
# In the units of the files, whose pictures are about 200 across.
_STEP = 2.0  # along a curve
_SIMPLIFYING = 0.02
_THINNEST_LIMB = 3.0  # half the width of what an outline keeps
_NARROWEST_GAP = 1.0

_LEAST_GROUND = 0.1  # of the largest piece of the ground


@cache
def subject(name: str) -> Artwork:
    """Read a picture, with its top left corner at the origin."""
    import svgelements

    document = svgelements.SVG.parse(str(_FOLDER / f"{name}.svg"))
    patches, prize = (_patches_of(document.get_element_by_id(id_)) for id_ in ("subject", "prize"))
    silhouette = shapely.union_all([patch.area for patch in patches])
    ground = max(shown_parts(patches), key=lambda patch: patch.area.area).colour
    artwork = Artwork(silhouette, patches, ground, unit_sized(prize), story=name)
    return artwork.placed(1, -artwork.bounds[0])


def ground_of(artwork: Artwork) -> shapely.Geometry:
    """Return the area for the maze: all of the ground's colour, but for any small detail."""
    areas = [area for colour, area in shown_parts(artwork.patches) if colour == artwork.ground]
    pieces = shapely.get_parts(shapely.union_all(areas))
    return shapely.union_all(
        pieces[shapely.area(pieces) > _LEAST_GROUND * shapely.area(pieces).max()]
    )


@cache
def outline(name: str) -> Floats:
    """Return the corners of a picture's outline about the origin, without its thinnest parts."""
    closed = subject(name).silhouette.buffer(_NARROWEST_GAP)
    core = closed.buffer(-_NARROWEST_GAP - _THINNEST_LIMB)
    body = max(shapely.get_parts(core.buffer(_THINNEST_LIMB)), key=lambda part: part.area)
    ring = shapely.orient_polygons(body.simplify(10 * _SIMPLIFYING)).exterior
    corners = shapely.get_coordinates(ring)[:-1]
    return np.asarray(corners - (corners.min(axis=0) + corners.max(axis=0)) / 2)


def _patches_of(group: Any) -> tuple[Patch, ...]:
    """Return a group's fills from the back to the front, and last all the black that shows."""
    import svgelements

    fills = []
    black = shapely.Polygon()
    for shape in group:
        lines = [line.round(3) for line in lines_of(abs(svgelements.Path(shape)), _steps_along)]
        if shape.fill.value is not None:
            area = shapely.union_all([shapely.Polygon(line).buffer(0) for line in lines])
            if shape.fill.hex == BLACK:
                black = black.union(area)
            else:
                black = black.difference(area)
                fills.append(Patch(shape.fill.hex, area.simplify(_SIMPLIFYING)))
        if shape.stroke.value is not None:
            black = black.union(shapely.MultiLineString(lines).buffer(shape.stroke_width / 2, 4))
    return (*fills, Patch(BLACK, black.simplify(_SIMPLIFYING)))


def _steps_along(length: float, is_straight: bool) -> int:
    return max(6, math.ceil(length / _STEP))
