"""Rolling a ball on a plate, and under its lid."""

import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import counted
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.proofs.basics import TOUCH, overlap, require, slice_at

_SKIN = 0.1  # mm by which a slice keeps off a flat face, where it could fall on either side

_ABOVE_THE_FLOOR = 0.02  # mm: whatever is higher is an obstacle to the ball
_PAST_THE_MIDDLE = 1.1  # radii above the floor: a wall that is so high meets the ball at its widest
_SETTLING = 0.04  # diameters by which the ball must sink at an end, to rest there
_WIDEST_SLOT = 0.92  # diameters of the ball: the rest is a margin for a lid that gives
_LID_LIFT = 0.8  # mm: raised so far, a lid must have caught on the plate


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
    lifted = shut.translate((0, 0, _LID_LIFT))
    require(overlap(fixed, lifted) > 10 * TOUCH, "the lid falls off")

    roof = slice_at(shut, float(lid.vertices[:, 2].max()) - _SKIN)
    slots = shapely.polygons(shapely.get_rings(shapely.get_parts(roof))[1:])  # all but its outline
    # An opening over a place that is walled off from the ball, such as a plaque, may be any size.
    spaces = shapely.get_parts(roof.envelope.difference(slice_at(fixed, floor + ball / 2)))
    slots = slots[shapely.intersects(slots, spaces[shapely.contains_xy(spaces, *start)][0])]
    room_in_slots = shapely.buffer(slots, -_WIDEST_SLOT / 2 * ball)
    require(shapely.is_empty(room_in_slots).all(), "the ball can get out")
    over_the_ball = slice_at(shut, floor + ball + _SKIN)
    require(not shapely.intersects(over_the_ball, slots).any(), "the lid presses on the ball")
    return (f"The lid snaps on, and the ball passes none of its {counted(len(slots), 'slot')}.",)
