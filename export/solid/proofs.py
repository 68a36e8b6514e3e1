"""Playing a puzzle on its finished mesh. Each proof returns what it found, or raises ProofError."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import ProofError, counted
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.meshes.triangles import Mesh, together
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.tilting import tips_off

TOUCH = 1e-3  # mm³ that count as no overlap
_STOP = 0.2  # mm³ of overlap that a hand can't force
_STEP, _FLANGE = 0.5, 0.4  # mm
_ROCKING = (0, 45, 90)  # degrees from the first nub


class CrampedError(ProofError):
    """The maze on a model does not come out at these spots."""

    spots: Floats

    @classmethod
    def at(cls, spots: Floats, fault: str) -> "CrampedError":
        error = cls.about(
            "Nothing was written: {} near {:.0f}, {:.0f}, {:.0f}, where the model is tight. Give a "
            "smaller --wall-height or --wall-width, a larger --size, or another --seed.",
            *(fault, *spots[0]),
        )
        error.spots = spots
        return error


def require(holds: object, failure: str) -> None:
    if not holds:
        raise ProofError(f"The proof failed, so nothing was written: {failure}.")


def prove_plate(
    mesh: Mesh, ball: float, floor: float, rests: Floats, walls: Floats
) -> tuple[str, ...]:
    """Prove that the ball reaches a goal, passes no wall and stays on the plate.

    `rests` are the start and the goals; `walls` is (n, points, 2), along each standing wall.
    """
    solid, radius = relief.to_manifold(mesh), ball / 2
    low, high = mesh.vertices.min(axis=0)[:2] - 2 * ball, mesh.vertices.max(axis=0)[:2] + 2 * ball

    def room(obstacles: shapely.Geometry) -> shapely.Geometry:
        """The region in which the ball's centre can move from the start."""
        free = shapely.get_parts(shapely.box(*low, *high).difference(obstacles).buffer(-radius))
        return shapely.union_all(free[shapely.intersects_xy(free, *rests[0])])

    # Anything above the floor may stop the ball. Only what reaches past its middle is sure to.
    least = room(relief.to_shapely(solid.trim_by_plane((0, 0, 1), floor + 0.02).project()))
    most = room(relief.to_shapely(solid.slice(floor + 1.1 * radius)))
    require(shapely.intersects_xy(least, *rests[1:].T).any(), "the ball can't reach the goal")
    require(relief.to_shapely(solid.slice(0.1)).covers(most), "the ball can leave the plate")
    require(
        not shapely.intersects(most, shapely.linestrings(walls)).any(), "the ball can pass a wall"
    )
    for x, y in rests.tolist():
        sunk = Manifold.sphere(radius, 32).translate((x, y, floor + radius - 0.04 * ball))
        require((solid ^ sunk).volume() < TOUCH, "the ball does not settle at an end")
    return (
        f"A ball of {ball:g} mm rolls from the start to the goal.",
        f"It passes none of the {counted(len(walls), 'wall')}, and can't roll off.",
    )


def prove_lid(plate: Mesh, lid: Mesh, ball: float, floor: float) -> tuple[str, ...]:
    """Prove that a printed lid fits, holds on, and keeps the ball in without touching it."""
    fixed, shut = relief.to_manifold(plate), relief.to_manifold(lid)
    require((fixed ^ shut).volume() < TOUCH, "the lid does not fit")
    require((fixed ^ shut.translate((0, 0, 0.8))).volume() > 10 * TOUCH, "the lid falls off")
    roof = relief.to_shapely(shut.slice(float(lid.vertices[:, 2].max()) - 0.1))
    openings = shapely.polygons(shapely.get_rings(shapely.get_parts(roof))[1:])
    require(shapely.is_empty(shapely.buffer(openings, -0.46 * ball)).all(), "the ball can get out")
    under = relief.to_shapely(shut.slice(floor + ball + 0.1))
    require(not shapely.intersects(under, openings).any(), "the lid presses on the ball")
    return (f"The lid snaps on, and the ball passes none of its {counted(len(openings), 'slot')}.",)


def prove_relief(
    mesh: Mesh, walls: Floats, passages: Floats, is_raised: bool, counts: tuple[int, int]
) -> tuple[str, ...]:
    """Prove that the walls stand and the passages are open, by points all along them.

    The points lie a little way into the relief, and closer together than a wall is wide.
    """
    solid = relief.to_manifold(mesh)
    at_walls, in_passages = (np.array(solid.winding_number(it)) > 0 for it in (walls, passages))
    spots = np.vstack((walls[at_walls != is_raised], passages[in_passages == is_raised]))
    if len(spots):
        fault = "a passage is blocked" if (at_walls == is_raised).all() else "a wall has a gap"
        raise CrampedError.at(spots, fault)
    return (
        f"All {counted(counts[0], 'wall')} are unbroken, at {len(walls):,} points along them.",
        f"All {counted(counts[1], 'passage')} are open, at {len(passages):,} points along them.",
    )


def _small_steps(way: Floats) -> tuple[Floats, Floats, Floats]:
    """How far along the way each of its corners is, how far each step is, and the steps."""
    distances = np.append(0, np.cumsum(norms(np.diff(way, axis=0))))
    along = np.union1d(np.arange(0, distances[-1], _STEP), distances)
    return distances, along, np.column_stack([np.interp(along, distances, it) for it in way.T])


def prove_spinner(
    ring: Mesh, band: Mesh, move: Callable[[Floats, bool], Manifold], way: Floats, walls: Floats
) -> tuple[str, ...]:
    """Prove that the band travels the maze, passes no wall and stays on. See `prove_box`."""
    fixed, steps = relief.to_manifold(ring), _small_steps(way)[2]
    require(all((fixed ^ move(at, False)).volume() < TOUCH for at in steps), "the band jams")
    require(
        all((fixed ^ move(at, True)).volume() > _STOP for at in walls),
        "the band can be pushed over a wall",
    )
    # However it is tilted, a hoop can't pass over a disc that is wider than its bore.
    (_, _, low), (_, _, high) = ring.vertices.min(axis=0), ring.vertices.max(axis=0)
    centre, hoop = shapely.Point(0, 0), relief.to_shapely(relief.to_manifold(band).project())
    bore = shapely.hausdorff_distance(centre, hoop.interiors[0])
    for height in (low + _FLANGE, high - _FLANGE):
        edge = relief.to_shapely(fixed.slice(height)).exterior
        require(shapely.distance(centre, edge) > bore + _FLANGE, "the band can come off")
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

    Each side is a part, and then any that are shut within it. `ridge` is the click's height.
    `move` takes the shut sleeve to where its nub is at a point of the unrolled maze.
    If asked, it also shifts the sleeve sideways, as someone would who wanted to cheat.

    `way` leads from the shut position, over the click to its second point, and off. `walls` has a
    point in each standing wall. `loosest` is a point of the top row, and where the nubs then are.
    """
    fixed, shut = relief.to_manifold(together(with_maze)), relief.to_manifold(together(with_nubs))

    def overlap(at: Floats, is_swayed: bool = False) -> float:
        return float((fixed ^ move(shut, at, is_swayed)).volume())

    distances, along, steps = _small_steps(way)
    overlaps = np.array([overlap(at) for at in steps])
    at_click = (along > 0) & (along < distances[1])
    require(overlaps[~at_click].max() < TOUCH, "the sleeve jams on its way")
    click = max(overlap(at, True) for at in steps[at_click])
    require(
        click < max(2, 50 * ridge**2) and (click > 0) == (ridge != 0),
        "the click is missing, or jams",
    )
    require(overlap(way[0] + (0, 2), True) > _STOP, "the sleeve pulls straight off")
    require(
        all(overlap(at, True) > _STOP for at in walls), "the sleeve can be pushed through a wall"
    )
    fixed, nubs = relief.to_manifold(with_maze[0]), loosest[1]
    lifted = move(relief.to_manifold(with_nubs[0]), loosest[0], False)
    headings = math.atan2(nubs[0, 1], nubs[0, 0]) + np.radians(_ROCKING)
    require(
        not any(tips_off(fixed, lifted, nubs, it) for it in headings),
        "the sleeve can be tipped off from the top row",
    )
    touched = "only the click" if ridge else "nothing"
    return (
        f"The sleeve comes off in {len(steps):,} small steps, touching {touched}.",
        f"Pulled straight, or pushed into any of the {counted(len(walls), 'wall')}, it is stopped.",
        f"Rocked in {len(headings)} directions in the top row, it does not tip off.",
    )
