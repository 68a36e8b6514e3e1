"""Playing a puzzle on its finished mesh, for --verify.

Each proof returns sentences that say what it found, or raises ProofError. Two parts collide where
their intersection has a volume. A ball can go wherever its centre keeps a radius from all
obstacles.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import ProofError, counted
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.meshes.triangles import Mesh, together
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.tilting import tips_off

TOUCH = 1e-3  # mm³ of overlap that count as none, since meshes are rounded
_STOP = 0.2  # mm³ of overlap that a hand can't force
_STEP = 0.5  # mm from one tried position to the next: less than any wall is thick
_SKIN = 0.1  # mm by which a slice keeps off a flat face, where it could fall on either side

_ABOVE_THE_FLOOR = 0.02  # mm: whatever is higher is an obstacle to the ball
_PAST_THE_MIDDLE = 1.1  # radii above the floor: a wall that is so high meets the ball at its widest
_SETTLING = 0.04  # diameters by which the ball must sink at an end, to rest there
_WIDEST_SLOT = 0.92  # diameters of the ball: the rest is a margin for a lid that gives
_LID_LIFT = 0.8  # mm: raised so far, a lid must have caught on the plate

_FLANGE = 0.4  # mm by which a spinner's rim must be wider than the bore, so far from its end

_STRAIGHT_PULL = 2  # mm: pulled so far from shut, a sleeve must have met a wall
# A click may overlap the nub by the greater of these. More is a jam.
_SMALL_CLICK = 2  # mm³
_CLICK_PER_RIDGE = 50  # mm³ for each mm² of the ridge's height squared, as its section grows
_ROCKING = (0, 45, 90)  # degrees from the first nub: along it, across it and between


class CrampedError(ProofError):
    """The failure of a maze on a model to come out, at spots where the model is tight."""

    spots: Floats  # (n, 3)

    @classmethod
    def at(cls, spots: Floats, fault: str) -> "CrampedError":
        """Return the error for these spots. Its message names the fault, and the first of them."""
        error = cls.about(
            "Nothing was written: {} near {:.0f}, {:.0f}, {:.0f}, where the model is tight. Give a "
            "smaller --wall-height or --wall-width, a larger --size, or another --seed.",
            fault,
            *spots[0],
        )
        error.spots = spots
        return error


def require(holds: object, failure: str) -> None:
    """Raise ProofError, with the clause `failure`, unless the condition holds."""
    if not holds:
        raise ProofError(f"The proof failed, so nothing was written: {failure}.")


def overlap(one: Manifold, other: Manifold) -> float:
    """Return the volume that two solids share, in mm³."""
    return float((one ^ other).volume())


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
    possible_reach = reach(_slice_at(solid, floor + _PAST_THE_MIDDLE * radius))

    require(shapely.intersects_xy(sure_reach, *goals.T).any(), "the ball can't reach the goal")
    require(_slice_at(solid, _SKIN).covers(possible_reach), "the ball can leave the plate")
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

    roof = _slice_at(shut, float(lid.vertices[:, 2].max()) - _SKIN)
    slots = shapely.polygons(shapely.get_rings(shapely.get_parts(roof))[1:])  # all but its outline
    # An opening over a place that is walled off from the ball, such as a plaque, may be any size.
    spaces = shapely.get_parts(roof.envelope.difference(_slice_at(fixed, floor + ball / 2)))
    slots = slots[shapely.intersects(slots, spaces[shapely.contains_xy(spaces, *start)][0])]
    room_in_slots = shapely.buffer(slots, -_WIDEST_SLOT / 2 * ball)
    require(shapely.is_empty(room_in_slots).all(), "the ball can get out")
    over_the_ball = _slice_at(shut, floor + ball + _SKIN)
    require(not shapely.intersects(over_the_ball, slots).any(), "the lid presses on the ball")
    return (f"The lid snaps on, and the ball passes none of its {counted(len(slots), 'slot')}.",)


def prove_relief(
    mesh: Mesh, walls: Floats, passages: Floats, is_raised: bool, counts: tuple[int, int]
) -> tuple[str, ...]:
    """Prove that the walls on a model stand and its passages are open, or raise CrampedError.

    `walls` and `passages` are (n, 3) points all along them, which lie a little way into the relief
    and closer together than a wall is wide. `counts` is how many walls and passages there are.
    """
    solid = relief.to_manifold(mesh)

    def is_solid_at(points: Floats) -> Flags:
        return np.asarray(np.array(solid.winding_number(points)) > 0)

    # Raised walls are solid, with air between them. Engraved, it is the other way about.
    gaps = walls[is_solid_at(walls) != is_raised]
    blockages = passages[is_solid_at(passages) == is_raised]
    if len(gaps) or len(blockages):
        fault = "a wall has a gap" if len(gaps) else "a passage is blocked"
        raise CrampedError.at(np.vstack((gaps, blockages)), fault)
    wall_count, passage_count = counts
    return (
        f"All {counted(wall_count, 'wall')} are unbroken, at {len(walls):,} points along them.",
        f"All {counted(passage_count, 'passage')} are open, at {len(passages):,} points along "
        "them.",
    )


def prove_spinner(
    ring: Mesh, band: Mesh, move: Callable[[Floats, bool], Manifold], way: Floats, walls: Floats
) -> tuple[str, ...]:
    """Prove that the band travels the maze, passes no wall and stays on.

    `move` gives the band with its nub at a point of the unrolled maze, and if asked also sways it
    sideways. `way` is the (n, 2) corners of the solution, and `walls` has a point in each wall.
    """
    fixed = relief.to_manifold(ring)
    steps, _ = _small_steps(way)
    for point in steps:
        require(overlap(fixed, move(point, False)) < TOUCH, "the band jams")
    for point in walls:
        require(overlap(fixed, move(point, True)) > _STOP, "the band can be pushed over a wall")

    # However it is tilted, a hoop can't pass over a disc that is wider than its bore.
    axis = shapely.Point(0, 0)
    hoop = relief.to_shapely(relief.to_manifold(band).project())
    bore_radius = shapely.hausdorff_distance(axis, hoop.interiors[0])
    heights = ring.vertices[:, 2]
    for height in (heights.min() + _FLANGE, heights.max() - _FLANGE):
        rim_radius = shapely.distance(axis, _slice_at(fixed, height).exterior)
        require(rim_radius > bore_radius + _FLANGE, "the band can come off")
    return (
        f"The band reaches the goal in {len(steps):,} small steps, touching nothing.",
        f"Pushed into any of the {counted(len(walls), 'wall')}, it is stopped.",
        "Both rims are wider than its bore, so it stays on at any tilt.",
    )


def prove_box(
    with_maze: Sequence[Mesh],
    with_nubs: Sequence[Mesh],
    move: Callable[[Manifold, Floats, bool], Manifold],
    way: Floats,
    walls: Floats,
    loosest: tuple[Floats, Floats],
    ridge: float,
) -> tuple[str, ...]:
    """Prove that the sleeve comes off by way of the maze, and in no other way.

    Args:
        with_maze: The part that has the maze, and then any that are shut within it.
        with_nubs: The same for the part that has the nubs, which is called the sleeve.
        move: Takes the shut sleeve to where its nub is at a point of the unrolled maze. If asked,
            it also sways the sleeve sideways, as someone would who wanted to cheat.
        way: (n, 2). It leads from the shut position, over the click to its second point, and off.
        walls: (n, 2), with a point in each standing wall.
        loosest: A point of the top row, and the (n, 3) places where the nubs then are.
        ridge: The click's height in mm, or 0 if there is none.
    """
    fixed = relief.to_manifold(together(with_maze))
    shut = relief.to_manifold(together(with_nubs))

    def overlap_at(point: Floats, is_swayed: bool) -> float:
        return overlap(fixed, move(shut, point, is_swayed))

    steps, corners = _small_steps(way)
    is_at_click = np.zeros(len(steps), np.bool_)
    is_at_click[1 : corners[1]] = True
    for point in steps[~is_at_click]:
        require(overlap_at(point, is_swayed=False) < TOUCH, "the sleeve jams on its way")

    click = max(overlap_at(point, is_swayed=True) for point in steps[is_at_click])
    is_felt = click > 0
    is_wanted = ridge != 0
    jams = click >= max(_SMALL_CLICK, _CLICK_PER_RIDGE * ridge**2)
    require(is_felt == is_wanted and not jams, "the click is missing, or jams")

    pulled = way[0] + (0, _STRAIGHT_PULL)
    require(overlap_at(pulled, is_swayed=True) > _STOP, "the sleeve pulls straight off")
    for point in walls:
        is_stopped = overlap_at(point, is_swayed=True) > _STOP
        require(is_stopped, "the sleeve can be pushed through a wall")

    top, nubs = loosest
    lifted_sleeve = move(relief.to_manifold(with_nubs[0]), top, False)
    _require_no_tipping(relief.to_manifold(with_maze[0]), lifted_sleeve, nubs)

    touched = "only the click" if ridge else "nothing"
    return (
        f"The sleeve comes off in {len(steps):,} small steps, touching {touched}.",
        f"Pulled straight, or pushed into any of the {counted(len(walls), 'wall')}, it is stopped.",
        f"Rocked in {len(_ROCKING)} directions in the top row, it does not tip off.",
    )


def _require_no_tipping(container: Manifold, sleeve: Manifold, nubs: Floats) -> None:
    """Raise ProofError if the sleeve can be rocked off, in any of a few directions."""
    first_nub_heading = math.atan2(nubs[0, 1], nubs[0, 0])
    for heading in first_nub_heading + np.radians(_ROCKING):
        does_tip = tips_off(container, sleeve, nubs, heading)
        require(not does_tip, "the sleeve can be tipped off from the top row")


def _slice_at(solid: Manifold, height: float) -> shapely.Geometry:
    return relief.to_shapely(solid.slice(height))


def _small_steps(way: Floats) -> tuple[Floats, Ints]:
    """Return close points along a polyline, and the index among them of each of its corners."""
    corner_distances = np.append(0, np.cumsum(norms(np.diff(way, axis=0))))
    distances = np.union1d(np.arange(0, corner_distances[-1], _STEP), corner_distances)
    points = np.column_stack([np.interp(distances, corner_distances, axis) for axis in way.T])
    return points, np.searchsorted(distances, corner_distances)
