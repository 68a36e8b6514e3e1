"""Rolling a ball through a stack of trays, on their finished meshes.

The stack is cut into slabs: the cover, and for each tray the space between its walls and then its
floor. The ball's centre has regions in each slab, and passes between those that overlap.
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
from mazesmith.export.solid.proofs import TOUCH, require

_SKIN = 0.04  # mm by which a slab keeps off the faces above and below it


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

    The cover is first. `undersides` are the parts' heights and `holes` the middles of the holes
    that each should have. `walls` is, for each tray, (n, points, 2) along each standing wall.
    """
    solids = [relief.to_manifold(it) for it in parts]
    for upper, lower in pairwise(solids):
        require((upper ^ lower).volume() < TOUCH, "a tray does not fit its neighbour")
        pushed = upper.translate((gap + 0.3, 0, 0))
        require((pushed ^ lower).volume() > TOUCH, "a tray slides on its neighbour")
    whole, (left, near, _, right, far, top) = relief.union(solids), solids[0].bounding_box()
    around = shapely.box(left - 2 * ball, near - 2 * ball, right + 2 * ball, far + 2 * ball)

    def regions(obstacles: shapely.Geometry) -> shapely.Geometry:
        """Where the ball's centre can be, within the stack."""
        free = shapely.get_parts(around.difference(obstacles).buffer(-ball / 2))
        is_outside = shapely.intersects_xy(free, left - ball, near - ball)
        return shapely.multipolygons(free[~is_outside & ~shapely.is_empty(free)])

    levels = (it for under in undersides[1:] for it in (under + floor, under))
    slabs = list(pairwise([top, undersides[0], *levels]))
    require(all(high - low > ball for high, low in slabs[1::2]), "a ceiling presses on the ball")
    # Anything in a slab may stop the ball. Only what fills its whole height is sure to.
    least = [regions(_shadow(whole, low + _SKIN, high - _SKIN)) for high, low in slabs]
    most = [regions(_throughout(whole, low + _SKIN, high - _SKIN)) for high, low in slabs]
    least, most = _reached(least, holes[0]), _reached(most, holes[0])
    require(not least[-1].is_empty, "the ball can't get from the entrance to the exit")
    for openings, wanted in zip(most[::2], holes, strict=True):
        found = shapely.get_parts(openings)
        is_wanted = shapely.intersects_xy(found[:, None], *wanted.T).sum(axis=1) == 1
        require(is_wanted.all() and len(found) == len(wanted), "a hole is missing or astray")
    for room, lines, above, below in zip(most[1::2], walls, holes, holes[1:], strict=False):
        require(shapely.intersects_xy(room, *np.vstack((above, below)).T).all(), "a tray leaks")
        require(not shapely.intersects(room, shapely.linestrings(lines)).any(), "a wall leaks")
    count = counted(sum(map(len, walls)), "wall")
    return (
        f"The {len(walls)} trays and the cover stack without touching a pin, and don't slide.",
        f"A ball of {ball:g} mm gets from the entrance to the exit.",
        f"It passes none of the {count}, and changes level only at the maze's stairs.",
    )


def _shadow(solid: Manifold, low: float, high: float) -> shapely.Geometry:
    slab = solid.trim_by_plane((0, 0, 1), low).trim_by_plane((0, 0, -1), -high)
    return relief.to_shapely(slab.project())


def _throughout(solid: Manifold, low: float, high: float) -> shapely.Geometry:
    slices = [relief.to_shapely(solid.slice(it)) for it in (low, (low + high) / 2, high)]
    return shapely.intersection_all(slices)


def _reached(slabs: Sequence[shapely.Geometry], entrance: Floats) -> list[shapely.Geometry]:
    """What is joined to the entrance, of each slab."""
    regions = [shapely.get_parts(it) for it in slabs]
    reached = [
        (0, int(it)) for it in np.flatnonzero(shapely.intersects_xy(regions[0], *entrance[0]))
    ]
    for slab, index in reached:
        for other in {slab - 1, slab + 1} & set(range(len(slabs))):
            met = np.flatnonzero(shapely.intersects(regions[other], regions[slab][index]))
            reached += [(other, it) for it in met.tolist() if (other, it) not in reached]
    return [
        shapely.MultiPolygon([it[index] for slab, index in reached if slab == at])
        for at, it in enumerate(regions)
    ]
