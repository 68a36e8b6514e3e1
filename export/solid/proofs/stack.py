"""Rolling a ball through a stack of trays, on their finished meshes.

The stack is cut into slabs: the cover, and for each tray the space between its walls and then its
floor. The ball's centre has regions in each slab, and passes between those that overlap.

    slab 0   ====  ========   the cover, with the entrance
    slab 1   |    |    |  |   the first tray's walls
    slab 2   ==========  ==   its floor, with a hole for each stair down
    slab 3   |  |      |  |   the second tray's walls, and so on
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import counted
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.proofs.basics import TOUCH, overlap, require

_SKIN = 0.04  # mm by which a slab keeps off the faces above and below it
_PULL = 0.2  # mm: pulled so far apart, the stack must have met its pegs
_PUSH = 0.3  # mm beyond the pins' play: pushed so far sideways, a tray must have met them

# Of a list with an entry for each slab:
_FLOORS = slice(0, None, 2)  # the cover is the first
_ROOMS = slice(1, None, 2)


def prove_stack(
    parts: Sequence[Mesh],
    undersides: Sequence[float],
    floor: float,
    ball: float,
    gap: float,
    holes: Sequence[Floats],
    walls: Sequence[Floats],
) -> tuple[str, ...]:
    """Prove that the parts fit, and that the ball gets through them only as the maze leads.

    Args:
        parts: The cover and then the trays, from the top down, each in its place in the stack.
        undersides: The height of each part's underside.
        floor: The thickness of a tray's floor.
        ball: The ball's diameter.
        gap: The play of a pin in its socket.
        holes: For each part, the (n, 2) middles of the holes that it should have.
        walls: For each tray, (n, points, 2) along each standing wall.
    """
    solids = [relief.to_manifold(part) for part in parts]
    for upper, lower in pairwise(solids):
        require(overlap(upper, lower) < TOUCH, "a tray does not fit its neighbour")
        pushed = upper.translate((gap + _PUSH, 0, 0))
        require(overlap(pushed, lower) > TOUCH, "a tray slides on its neighbour")

    left, near, _, right, far, top = solids[0].bounding_box()
    heights = [top, undersides[0]]
    for underside in undersides[1:]:
        heights += [underside + floor, underside]
    slabs = list(pairwise(heights))
    require(all(high - low > ball for high, low in slabs[_ROOMS]), "a ceiling presses on the ball")

    surroundings = shapely.box(left - 2 * ball, near - 2 * ball, right + 2 * ball, far + 2 * ball)

    def free_regions(obstacles: shapely.Geometry) -> shapely.Geometry:
        """Return where the ball's centre can be, within the stack."""
        free = shapely.get_parts(surroundings.difference(obstacles).buffer(-ball / 2))
        is_outside = shapely.intersects_xy(free, left - ball, near - ball)
        return shapely.multipolygons(free[~is_outside & ~shapely.is_empty(free)])

    # Anything in a slab may stop the ball. Only what fills its whole height is sure to.
    stack = relief.union(solids)
    spans = [(low + _SKIN, high - _SKIN) for high, low in slabs]
    surely_free = [free_regions(_shadow(stack, low, high)) for low, high in spans]
    possibly_free = [free_regions(_solid_throughout(stack, low, high)) for low, high in spans]
    entrance = holes[0][0]
    sure_reach = _reach_from(entrance, surely_free)
    require(not sure_reach[-1].is_empty, "the ball can't get from the entrance to the exit")
    _require_no_leaks(_reach_from(entrance, possibly_free), holes, walls)

    wall_count = sum(len(tray_walls) for tray_walls in walls)
    return (
        f"The {len(walls)} trays and the cover stack without touching a pin, and don't slide.",
        f"A ball of {ball:g} mm gets from the entrance to the exit.",
        f"It passes none of the {counted(wall_count, 'wall')}, and changes level only at the "
        "maze's stairs.",
    )


def prove_pegs(parts: Sequence[Mesh], pegs: Sequence[Mesh]) -> tuple[str, ...]:
    """Prove that each peg fits the stack, and holds both the cover and the lowest tray."""
    solids = [relief.to_manifold(part) for part in parts]
    lifted_cover = solids[0].translate((0, 0, _PULL))
    lowered_tray = solids[-1].translate((0, 0, -_PULL))
    for peg in map(relief.to_manifold, pegs):
        require(max(overlap(peg, solid) for solid in solids) < TOUCH, "a peg does not fit")
        is_held = min(overlap(peg, lifted_cover), overlap(peg, lowered_tray)) > TOUCH
        require(is_held, "a peg does not hold")
    return (
        f"Each of the {counted(len(pegs), 'peg')} fits, and holds the cover to the lowest tray.",
    )


def _require_no_leaks(
    reach: Sequence[shapely.Geometry], holes: Sequence[Floats], walls: Sequence[Floats]
) -> None:
    """Raise ProofError unless the ball's reach in each slab has just the maze's holes and walls."""
    for in_floor, wanted in zip(reach[_FLOORS], holes, strict=True):
        found = shapely.get_parts(in_floor)
        wanted_in_each = shapely.intersects_xy(found[:, None], *wanted.T).sum(axis=1)
        do_match = len(found) == len(wanted) and (wanted_in_each == 1).all()
        require(do_match, "a hole is missing or astray")
    for tray, room in enumerate(reach[_ROOMS]):
        ways_in_and_out = np.vstack((holes[tray], holes[tray + 1]))
        require(shapely.intersects_xy(room, *ways_in_and_out.T).all(), "a tray leaks")
        is_passed = shapely.intersects(room, shapely.linestrings(walls[tray]))
        require(not is_passed.any(), "a wall leaks")


def _shadow(solid: Manifold, low: float, high: float) -> shapely.Geometry:
    """Return the area that is solid at any height between these two."""
    slab = solid.trim_by_plane((0, 0, 1), low).trim_by_plane((0, 0, -1), -high)
    return relief.to_shapely(slab.project())


def _solid_throughout(solid: Manifold, low: float, high: float) -> shapely.Geometry:
    """Return the area that is solid at both these heights, and halfway between them."""
    slices = [relief.to_shapely(solid.slice(z)) for z in (low, (low + high) / 2, high)]
    return shapely.intersection_all(slices)


def _reach_from(entrance: Floats, free: Sequence[shapely.Geometry]) -> list[shapely.Geometry]:
    """Return what the ball can reach of each slab's free regions, by a flood fill."""
    regions = [shapely.get_parts(in_slab) for in_slab in free]
    is_reached = [np.zeros(len(in_slab), np.bool_) for in_slab in regions]
    is_reached[0] = shapely.intersects_xy(regions[0], *entrance)
    waiting = [(0, region) for region in regions[0][is_reached[0]]]
    while waiting:
        slab, region = waiting.pop()
        for other in (slab - 1, slab + 1):
            if 0 <= other < len(regions):
                is_new = shapely.intersects(regions[other], region) & ~is_reached[other]
                is_reached[other] |= is_new
                waiting += [(other, met) for met in regions[other][is_new]]
    return [
        shapely.MultiPolygon(list(in_slab[flags]))
        for in_slab, flags in zip(regions, is_reached, strict=True)
    ]
