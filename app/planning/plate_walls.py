"""The walls and the base of a plate, in proportion to its width and its cells."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.export.solid.mesh.struts import LEAST_WALL_IN_WIRES
from mazesmith.export.solid.process import rounded_down

if TYPE_CHECKING:
    from mazesmith.export.solid.forms.plate.options import PlateOptions

_FINEST_PASSAGE = 0.7  # mm, of those that are chosen for the user
_FINEST_IN_WORDS = 0.5  # letters need many cells, and are to be read more than solved

# The proportions of a plate whose width is given.
_WALL_SHARE = 0.45  # of a cell
_WIDTH_TO_WALL_HEIGHT = 17
_WIDTH_TO_BASE = 30
_DEEPEST_SLOT = 2.5  # times its width
_MORE_BASE_FOR_A_LOOP = 0.4  # mm


def finest_pitch(plate: "PlateOptions", is_lettering: bool) -> float:
    """Return the least width of a wall and a passage together that is chosen, in mm."""
    wall = plate.wall_width or (_finest_wall(plate) if is_lettering else _bold_wall(plate))
    return wall + max(_FINEST_IN_WORDS if is_lettering else _FINEST_PASSAGE, _usual_passage(plate))


def roominess_at(
    plate: "PlateOptions", width: float, layout: Layout, is_lettering: bool = False
) -> float:
    """Return the room that a wall and a passage have at this width, over the room they need."""
    wall = plate.wall_width or _finest_wall(plate)
    return _tightest_opening(plate, width, layout, wall) / finest_pitch(plate, is_lettering)


def with_walls_to_suit(plate: "PlateOptions", layout: Layout) -> "PlateOptions":
    """Fill in the walls and the base of a plate that has a size. A ball's follow from the ball."""
    if plate.ball or not (plate.width or plate.cell_size):
        return plate
    span = float(np.ptp(layout.bounds[:, 0]))
    width = plate.width or (plate.cell_size or 0) * span + plate.edge
    process = plate.usual
    wall = plate.wall_width
    if not wall:
        opening = _tightest_opening(plate, width, layout, plate.wall)
        in_proportion = min(rounded_down(_WALL_SHARE * opening), plate.usual_wall)
        in_proportion = max(in_proportion, _bold_wall(plate))
        leaving_a_passage = rounded_down(opening - _usual_passage(plate))
        wall = max(min(in_proportion, leaving_a_passage), _finest_wall(plate))

    if plate.relief == "engraved":
        slot = wall
    else:
        slot = _tightest_opening(plate, width, layout, wall) - wall
    deepest = min(_DEEPEST_SLOT, process.slenderest) * slot
    height = min(plate.height, width / _WIDTH_TO_WALL_HEIGHT, deepest)

    thinnest_base = process.wall + 0.2
    thickest_base = plate.usual_base + _MORE_BASE_FOR_A_LOOP if plate.hole else plate.usual_base
    base = min(max(width / _WIDTH_TO_BASE, thinnest_base), thickest_base)
    return replace(
        plate,
        wall_width=wall,
        wall_height=plate.wall_height or max(rounded_down(height), process.relief),
        base_thickness=plate.base_thickness or round(base + plate.cut_from_base, 1),
    )


def _finest_wall(plate: "PlateOptions") -> float:
    """Return the thinnest wall to choose. An engraved one is a groove."""
    if plate.relief == "engraved":
        return plate.usual.groove + 0.1
    return plate.usual.wall


def _bold_wall(plate: "PlateOptions") -> float:
    """Return the thinnest wall that is not mistaken for a wire. Only openwork has those."""
    if plate.relief == "openwork":
        return LEAST_WALL_IN_WIRES * plate.usual.wall
    return _finest_wall(plate)


def _usual_passage(plate: "PlateOptions") -> float:
    """Return the process's narrowest passage. Between engraved lines, that is material."""
    return plate.usual.wall if plate.relief == "engraved" else plate.usual.groove


def _tightest_opening(plate: "PlateOptions", width: float, layout: Layout, wall: float) -> float:
    """Return the tightest opening at this width in mm, from wall centre to wall centre."""
    cell = plate.cell_size
    if not cell:
        cell = (width - (plate.edge - plate.wall + wall)) / float(np.ptp(layout.bounds[:, 0]))
    return cell * layout.narrowest((1, 1))
