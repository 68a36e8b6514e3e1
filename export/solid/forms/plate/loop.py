"""The loop by which a pendant or a keyring hangs. Lengths are in mm, and y points up."""

from typing import NamedTuple

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.export.geometry.polygons import CLEANING, filled, grown
from mazesmith.export.solid.forms.plate.flat import FlatMaze
from mazesmith.export.solid.forms.plate.options import LID_PLAY, LID_RIM, PlateOptions
from mazesmith.export.solid.mesh import relief

_RIM_IN_WALLS = 1.7  # the least width of its ring, in the process's thinnest walls
_RIM_TO_HOLE = 0.45  # that width, beside a larger hole
_TALLEST = 3  # above the floor, so that a jump ring fits over it
_OVERLAP = 0.15  # into the plate


class _Ring(NamedTuple):
    centre: shapely.Point
    radius: float  # of its hole
    rim: float


def _ring_above(plate: PlateOptions, hole: float, edge: shapely.Geometry) -> _Ring:
    """Place the ring above the centre of gravity of `edge`."""
    rim = max(_RIM_IN_WALLS * plate.usual.wall, _RIM_TO_HOLE * hole)
    x = edge.centroid.x
    _, bottom, _, top = edge.bounds
    plumb_line = shapely.LineString([(x, bottom), (x, top + 2 * hole + 2)])
    beyond = LID_PLAY + LID_RIM if plate.printed_lid else 0.0  # so that its hole is clear of that
    _, _, _, y = grown(edge, hole / 2 + max(0.4 * rim, beyond)).intersection(plumb_line).bounds
    return _Ring(shapely.Point(x, y), hole / 2, rim)


def loop_area(flat: FlatMaze, edge: shapely.Geometry) -> shapely.Geometry:
    """Return the area that the loop covers. It is empty if the plate has none."""
    if not flat.plate.hole:
        return shapely.Polygon()
    return _joined_to(edge, *_ring_above(flat.plate, flat.plate.hole, edge))


def loop(flat: FlatMaze, edge: shapely.Geometry) -> list[Manifold]:
    """Build the loop on a plate of this outline, if it is to have one."""
    plate = flat.plate
    if not plate.hole:
        return []
    centre, radius, rim = _ring_above(plate, plate.hole, edge)
    height = min(plate.height, _TALLEST)
    lower = _joined_to(edge, centre, radius, rim)
    if plate.relief != "raised" or plate.has_lid:
        return [relief.raised(lower, -plate.base, height)]

    # Over the skirt it reaches the outer wall, but leaves any door there open.
    outer_wall = grown(flat.plan, plate.wall / 2 - 0.05)
    upper = _joined_to(outer_wall, centre, radius, rim).intersection(shapely.union(lower, edge))
    doors = np.array([door for door in flat.maze.doors if door is not None], np.int32)
    gates = shapely.multipoints(flat.points(flat.maze.layout.midpoints(doors)))
    upper = upper.difference(grown(gates, flat.clear / 2 + plate.wall / 2))
    on_the_ring = [
        piece for piece in shapely.get_parts(upper) if piece.distance(centre) < radius + 0.1
    ]
    return [
        relief.raised(lower, -plate.base, 0),
        relief.raised(shapely.union_all(on_the_ring), -plate.base / 2, height),
    ]


def _joined_to(
    body: shapely.Geometry, centre: shapely.Point, radius: float, rim: float
) -> shapely.Geometry:
    """Return a ring round a hole of this radius, with fillets where it meets the body."""
    both = shapely.union(body, grown(centre, radius + rim))
    if centre.distance(body) > radius + rim / 2:  # it stands off, on a neck
        both = both.union(grown(shapely.shortest_line(centre, body), radius + rim / 2))
    closed = grown(grown(both, rim), -rim)  # a morphological closing fills each inner corner
    fillets = shapely.get_parts(closed.difference(both))
    fillets = fillets[shapely.distance(fillets, centre) < radius + rim + 0.05]
    whole = filled(shapely.union_all([both, *grown(fillets, 0.02)]))
    ring = whole.difference(grown(body, -_OVERLAP)).intersection(grown(centre, radius + 3 * rim))
    return shapely.simplify(ring.difference(grown(centre, radius + 0.02)), CLEANING)
