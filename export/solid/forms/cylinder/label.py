"""The room for a flat maze on the side of a cylinder, and the walls that suit its cells."""

import math
from dataclasses import replace

import numpy as np

from mazesmith.export.solid.face import Face, Fit, Place
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.mesh.struts import LEAST_WALL_IN_WIRES
from mazesmith.export.solid.process import Process, rounded_down

# In radians, round the cylinder.
_WIDEST = math.radians(148)  # which is seen whole from one side
_USUAL = math.radians(126)  # beyond which a label's sides are seen edge on
_OF_ITS_TURN = 0.88  # the share that each of several copies takes

# The plain band at each rim: a share of the side, between two widths in mm.
_MARGIN_SHARE = 0.09
_LEAST_MARGIN, _MOST_MARGIN = 1.0, 12.0
_PLACES_ON_A_CURVE = 9  # ends that are tried, from the foot to the rim

# In mm.
_USUAL_PASSAGE = 2.0
_FINEST_PASSAGE = 0.5
_SHALLOWEST = 0.5

_WALL_SHARE = 0.36  # of the pitch
_DEPTH_SHARE = 0.8  # of a passage's width, so that its floor shows beside the wedge


def face_on(tube: Tube, usual: Process, has_given_walls: bool) -> Face:
    """Return the room on a tube whose walls are still the usual ones, or those that were given."""
    wall = tube.wall_width if has_given_walls else _finest_wall(tube, usual)
    spread = 2 * tube.taper * _least_depth(tube)
    is_engraved = tube.relief == "engraved"
    finest = wall + spread + (usual.wall if is_engraved else _FINEST_PASSAGE)
    if tube.relief == "openwork":  # whose windows must be seen through
        finest = wall + 2 * _FINEST_PASSAGE
    least = wall + spread + (tube.process.wall if is_engraved else tube.process.groove)
    widest = min(_WIDEST, _OF_ITS_TURN * math.tau / tube.copies)
    return Face(
        places=_places(tube, widest),
        usual_places=_places(tube, min(widest, _USUAL)),
        usual_pitch=max(tube.foot_width + _USUAL_PASSAGE, finest),
        finest_pitch=finest,
        least_pitch=least,
        turns_words=True,
    )


def with_label(tube: Tube, fit: Fit, usual: Process, has_given_walls: bool) -> Tube:
    """Thin a tube's walls to suit a label's cells, and raise its floor if they are fine."""
    wall = tube.wall_width
    if not has_given_walls:
        room = fit.opening - 2 * tube.taper * _least_depth(tube)
        land = usual.wall if tube.relief == "engraved" else _FINEST_PASSAGE
        wall = min(rounded_down(min(_WALL_SHARE * fit.opening, room - land)), wall)
        wall = max(wall, _finest_wall(tube, usual))
    tube = replace(tube, fit=fit, wall_width=wall)
    if tube.relief != "raised":
        return tube
    passage = fit.opening - wall
    depth = _DEPTH_SHARE * passage
    if tube.taper:
        depth = min(depth, (passage - _FINEST_PASSAGE) / (2 * tube.taper))
    plinth = rounded_down(tube.wall_height - max(depth, _least_depth(tube)))
    return replace(tube, plinth=plinth) if plinth > 0.1 else tube


def _finest_wall(tube: Tube, usual: Process) -> float:
    if tube.relief == "engraved":
        return max(usual.groove + 0.1, tube.wall_height / usual.slenderest)
    if tube.relief == "openwork":
        return LEAST_WALL_IN_WIRES * usual.wall
    return usual.wall


def _least_depth(tube: Tube) -> float:
    """Return the depth of the shallowest passages. Only raised walls have a floor that can rise."""
    if tube.relief != "raised":
        return tube.wall_height
    return min(_SHALLOWEST, tube.wall_height)


def _places(tube: Tube, widest: float) -> tuple[Place, ...]:
    """List the rectangles that keep within an angle: one, or on a curved side many."""
    wedge = tube.slope * tube.wall_height
    margin = float(np.clip(_MARGIN_SHARE * tube.side, _LEAST_MARGIN + wedge, _MOST_MARGIN))
    margin += tube.wall_width / 2
    is_straight = not (tube.lean or tube.silhouette)
    ends = np.linspace(margin, tube.side - margin, 2 if is_straight else _PLACES_ON_A_CURVE)
    places = []
    for index, low in enumerate(ends.tolist()):
        for high in ends[index + 1 :].tolist():
            swells = tube.swell(tube.height_at(np.linspace(low, high, 2 * _PLACES_ON_A_CURVE)))
            radius = tube.floor_radius + tube.wall_height / 2 + float(swells.min())
            width = widest * radius - tube.wall_width - 2 * tube.taper * tube.wall_height
            places.append(Place(max(width, 0.1), max(high - low, 0.1), (low + high) / 2))
    return tuple(sorted(places, key=lambda place: round(abs(place.middle - tube.side / 2), 6)))
