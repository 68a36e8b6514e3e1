"""Rolling a ball on a plate, and under its lid."""

import numpy as np
import shapely
from manifold3d import Manifold
from shapely.affinity import rotate

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.errors import counted
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.geometry.polygons import filled
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.proofs.basics import TOUCH, overlap, require, slice_at
from mazesmith.export.solid.proofs.shaking import Body, shaken_off

_SKIN = 0.1  # mm by which a slice keeps off a flat face, where it could fall on either side

_ABOVE_THE_FLOOR = 0.02  # mm: whatever is higher is an obstacle to the ball
_PAST_THE_MIDDLE = 1.1  # radii above the floor: a wall that is so high meets the ball at its widest
_SETTLING = 0.04  # diameters by which the ball must sink at an end, to rest there
_WIDEST_SLOT = 0.92  # diameters of the ball: the rest is a margin for a lid that gives
_WHERE_THEY_MEET = 3.0  # mm within a plate's edge
_GRAZING = 0.3  # mm² by which a skirt may overlap the plate, and still go down


def prove_plate(
    mesh: Mesh, ball: float, floor: float, rests: Floats, walls: Floats
) -> tuple[str, ...]:
    """Prove that the ball reaches a goal, passes no wall and stays on the plate.

    `ball` is its diameter, and `floor` the height at which it rolls. `rests` are the start and then
    the goals, (n, 2). `walls` is (n, points, 2), along each standing wall.
    """
    solid = relief.to_manifold(mesh)
    radius = ball / 2
    start, goals = rests[0], rests[1:]
    low = mesh.vertices.min(axis=0)[:2] - 2 * ball
    high = mesh.vertices.max(axis=0)[:2] + 2 * ball
    surroundings = shapely.box(*low, *high)

    def reach(obstacles: shapely.Geometry) -> shapely.Geometry:
        """Return the region in which the ball's centre can move from the start."""
        free = shapely.get_parts(surroundings.difference(obstacles).buffer(-radius))
        return shapely.union_all(free[shapely.intersects_xy(free, *start)])

    # Anything above the floor may stop the ball. Only what reaches past its middle is sure to.
    above_floor = solid.trim_by_plane((0, 0, 1), floor + _ABOVE_THE_FLOOR)
    sure_reach = reach(relief.to_shapely(above_floor.project()))
    possible_reach = reach(slice_at(solid, floor + _PAST_THE_MIDDLE * radius))

    require(shapely.intersects_xy(sure_reach, *goals.T).any(), "the ball can't reach the goal")
    require(slice_at(solid, _SKIN).covers(possible_reach), "the ball can leave the plate")
    is_passed = shapely.intersects(possible_reach, shapely.linestrings(walls))
    require(not is_passed.any(), "the ball can pass a wall")
    for x, y in rests.tolist():
        sunk_ball = Manifold.sphere(radius, 32).translate((x, y, floor + radius - _SETTLING * ball))
        require(overlap(solid, sunk_ball) < TOUCH, "the ball does not settle at an end")
    return (
        f"A ball of {ball:g} mm rolls from the start to the goal.",
        f"It passes none of the {counted(len(walls), 'wall')}, and can't roll off.",
    )


def prove_lid(plate: Mesh, lid: Mesh, ball: float, floor: float, start: Floats) -> tuple[str, ...]:
    """Prove that a printed lid fits, holds on, and keeps the ball in without touching it.

    The lid is given in its place on the plate, and the ball lies at `start`.
    """
    fixed = relief.to_manifold(plate)
    shut = relief.to_manifold(lid)
    require(overlap(fixed, shut) < TOUCH, "the lid does not fit")
    search = shaken_off(*(Body(part, _near_the_edge(fixed, part)) for part in (plate, lid)))
    require(search.cheat is None, "the lid falls off")
    ways = _ways_to_seat(fixed, shut)
    require(ways == 1, f"the lid fits in {ways} ways")

    roof = slice_at(shut, float(lid.vertices[:, 2].max()) - _SKIN)
    slots = shapely.polygons(shapely.get_rings(shapely.get_parts(roof))[1:])  # all but its outline
    # An opening over a place that is walled off from the ball, such as a plaque, may be any size.
    spaces = shapely.get_parts(roof.envelope.difference(slice_at(fixed, floor + ball / 2)))
    slots = slots[shapely.intersects(slots, spaces[shapely.contains_xy(spaces, *start)][0])]
    room_in_slots = shapely.buffer(slots, -_WIDEST_SLOT / 2 * ball)
    require(shapely.is_empty(room_in_slots).all(), "the ball can get out")
    over_the_ball = slice_at(shut, floor + ball + _SKIN)
    require(not shapely.intersects(over_the_ball, slots).any(), "the lid presses on the ball")
    return (
        f"The lid fits one way, and the ball passes none of its {counted(len(slots), 'slot')}.",
        search.in_words("the lid", "did not come off"),
    )


def _near_the_edge(plate: Manifold, part: Mesh) -> Flags:
    """Find the faces of a plate or its lid that are near the plate's edge, where the two meet."""
    within = filled(slice_at(plate, _SKIN)).buffer(-_WHERE_THEY_MEET)
    shapely.prepare(within)
    x, y, _ = part.corners.transpose(2, 0, 1)
    is_on_the_bed = part.corners[..., 2].max(axis=0) < _SKIN
    return np.asarray(~shapely.contains_xy(within, x, y).all(axis=0) & ~is_on_the_bed)


def _ways_to_seat(plate: Manifold, lid: Manifold) -> int:
    """Count the turns at which the lid goes down on the plate, with only its catches in the way."""
    x, y = filled(slice_at(plate, _SKIN)).buffer(-_WHERE_THEY_MEET).centroid.coords[0]
    _, _, edge, _, _, _ = lid.bounding_box()
    side, skirt = (filled(slice_at(plate, edge + _SKIN)), slice_at(lid, edge + _SKIN))
    turned = [rotate(skirt, turn, (x, y)) for turn in range(360)]
    fits = shapely.area(shapely.intersection(turned, side)) < _GRAZING
    return int(np.count_nonzero(fits & ~np.roll(fits, 1))) if not fits.all() else len(fits)
