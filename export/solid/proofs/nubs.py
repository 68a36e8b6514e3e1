"""Proofs of a part whose nub travels a maze round a tube: a box's sleeve, or a spinner's band.

The tube stands about the z axis. Unrolled, x runs anticlockwise round it, and y up.
"""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import counted
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.proofs.basics import TOUCH, overlap, require, slice_at
from mazesmith.export.solid.proofs.shaking import NEVER, Body, Shaken, Verdicts, shaken

_STEP = 0.8  # mm from one tried position on the way to the next: less than any nub is wide
_FLANGE = 0.4  # mm by which a spinner's rim must be wider than the bore, so far from its end
_AWAY = 0.7  # the cosine beyond which a face looks away from the other part

_SHAKES_FOR_A_CELL = 12
_FEWEST_SHAKES = 1500

_STRAIGHT_PULL = 2  # mm: pulled so far from shut, a sleeve must have met a wall
_STOP = 0.2  # mm³ of overlap that a hand can't force
# A click may overlap the nub by the greater of these. More is a jam.
_SMALL_CLICK = 2  # mm³
_CLICK_PER_RIDGE = 50  # mm³ for each mm² of the ridge's height squared, as its section grows


@dataclass(frozen=True)
class Track:
    """A maze as a nub travels it. Points are in mm on the unrolled tube."""

    radius: float  # at which it is unrolled
    period: float  # after which the maze repeats
    rest: Floats  # where the nub is while the parts are as they are given
    bearing: float  # of the nub from the x axis then, in radians
    way: Floats  # (n, 2): the corners of the solution, carried on across the seam
    cells: Floats  # (n, 2): their centres
    walls: Floats  # (n, 2, 2): the ends of each that stands
    is_inside: bool = False  # whether the maze faces the axis
    top: float = math.inf  # above which the nub has left the maze

    @property
    def copies(self) -> int:
        """How often the maze goes round, once for each nub."""
        return round(math.tau * self.radius / self.period)

    def poses(self, points: Floats) -> Floats:
        """Return the (n, 3, 4) moves that take the nub to these points, with no play taken up."""
        along, up = (points - self.rest).T
        cos, sin = np.cos(along / self.radius), np.sin(along / self.radius)
        zero, one = np.zeros(len(points)), np.ones(len(points))
        rows = [[cos, -sin, zero, zero], [sin, cos, zero, zero], [zero, zero, one, up]]
        return np.transpose(rows, (2, 0, 1))

    def shaken(self, with_maze: Mesh, with_nubs: Mesh) -> Shaken:
        """Search for a way over a wall, from every cell."""
        bearings = self.bearing + np.arange(self.copies) * math.tau / self.copies
        around = self.radius * np.exp(1j * bearings)
        nubs = np.column_stack((around.real, around.imag, np.full(self.copies, self.rest[1])))
        fixed, moving = facing(with_maze, not self.is_inside), facing(with_nubs, self.is_inside)
        shakes = max(_FEWEST_SHAKES, _SHAKES_FOR_A_CELL * len(self.cells))
        return shaken(fixed, moving, self.poses(self.cells), nubs, self._judge(), shakes)

    def _judge(self) -> "_Crossings":
        shifts = [(turn * self.period, 0) for turn in range(-2 * self.copies, 3 * self.copies)]
        lines = shapely.linestrings(np.vstack([self.walls + shift for shift in shifts]))
        return _Crossings(self, shapely.STRtree(lines))


@dataclass(frozen=True)
class _Crossings:
    """Finds the step at which each track of a nub first crosses the middle line of a wall."""

    track: Track
    walls: shapely.STRtree

    def __call__(self, tracks: Floats) -> Verdicts:
        track, first_nub = self.track, tracks[:, :, 0]
        angles = np.unwrap(np.arctan2(first_nub[..., 1], first_nub[..., 0]) - track.bearing)
        flat = np.stack((track.rest[0] + angles * track.radius, first_nub[..., 2]), axis=2)
        cheated = np.full(len(tracks), NEVER)
        suspects, _ = self.walls.query(shapely.linestrings(flat), "intersects")
        for shake in np.unique(suspects):
            steps = shapely.linestrings(np.stack((flat[shake, :-1], flat[shake, 1:]), axis=1))
            cheated[shake] = self.walls.query(steps, "intersects")[0].min() + 1
        # The nubs are alike, so another that got out by a cheat shows no more than the first can.
        is_out = tracks[..., 2].max(axis=2) > track.top
        return Verdicts(cheated, np.where(is_out.any(axis=1), is_out.argmax(axis=1), NEVER))


def facing(mesh: Mesh, is_outward: bool) -> Body:
    """Leave out the side of a tube that the other part can't reach."""
    middles = mesh.corners.mean(axis=0)[:, :2]
    outward = (mesh.unit_normals[:, :2] * middles).sum(axis=1) / norms(middles).clip(1e-6)
    return Body(mesh, (outward if is_outward else -outward) > -_AWAY)


def prove_spinner(ring: Mesh, band: Mesh, track: Track) -> tuple[str, ...]:
    """Prove that the band travels the maze, passes no wall and stays on."""
    fixed, moving = relief.to_manifold(ring), relief.to_manifold(band)
    steps, _ = _small_steps(track.way)
    for pose in track.poses(steps):
        require(overlap(fixed, moving.transform(pose)) < TOUCH, "the band jams")
    search = track.shaken(ring, band)
    require(search.cheat is None, "the band can be worked over a wall")

    # However it is tilted, a hoop can't pass over a disc that is wider than its bore.
    axis = shapely.Point(0, 0)
    bore_radius = shapely.hausdorff_distance(axis, relief.to_shapely(moving.project()).interiors[0])
    heights = ring.vertices[:, 2]
    for height in (heights.min() + _FLANGE, heights.max() - _FLANGE):
        rim_radius = shapely.distance(axis, slice_at(fixed, height).exterior)
        require(rim_radius > bore_radius + _FLANGE, "the band can come off")
    return (
        f"The band reaches the goal in {len(steps):,} small steps, touching nothing.",
        search.in_words("its nub", f"crossed none of the {counted(len(track.walls), 'wall')}"),
        "Both rims are wider than its bore, so it stays on at any tilt.",
    )


def prove_box(
    with_maze: list[Mesh], with_nubs: list[Mesh], track: Track, ridge: float, sway: float
) -> tuple[str, ...]:
    """Prove that the sleeve comes off by way of the maze, and in no other way.

    Args:
        with_maze: The part that has the maze, and then any that are shut within it.
        with_nubs: The same for the part that has the nubs, which is called the sleeve.
        track: Its way leads from the shut position, over the click to its second point, and off.
        ridge: The click's height in mm, or 0 if there is none.
        sway: How far the sleeve can shift along x, to draw all its nubs back.
    """
    fixed, shut = (
        relief.union(map(relief.to_manifold, meshes)) for meshes in (with_maze, with_nubs)
    )
    swayed = shut.translate((sway, 0, 0))

    def overlaps(sleeve: Manifold, points: Floats) -> Floats:
        return np.array([overlap(fixed, sleeve.transform(pose)) for pose in track.poses(points)])

    steps, corners = _small_steps(track.way)
    is_at_click = np.zeros(len(steps), np.bool_)
    is_at_click[1 : corners[1]] = True
    require(overlaps(shut, steps[~is_at_click]).max() < TOUCH, "the sleeve jams on its way")

    click = overlaps(swayed, steps[is_at_click]).max()
    is_felt = click > 0
    is_wanted = ridge != 0
    jams = click >= max(_SMALL_CLICK, _CLICK_PER_RIDGE * ridge**2)
    require(is_felt == is_wanted and not jams, "the click is missing, or jams")
    pulled = track.way[:1] + (0, _STRAIGHT_PULL)
    require(overlaps(swayed, pulled)[0] > _STOP, "the sleeve pulls straight off")

    search = track.shaken(with_maze[0], with_nubs[0])
    require(search.cheat is None, "the sleeve can be worked over a wall, or tipped off")
    touched = "only the click" if ridge else "nothing"
    return (
        f"The sleeve comes off in {len(steps):,} small steps, touching {touched}.",
        search.in_words("its nubs", f"crossed none of the {counted(len(track.walls), 'wall')}"),
    )


def _small_steps(way: Floats) -> tuple[Floats, Ints]:
    """Return close points along a polyline, and the index among them of each of its corners."""
    corner_distances = np.append(0, np.cumsum(norms(np.diff(way, axis=0))))
    distances = np.union1d(np.arange(0, corner_distances[-1], _STEP), corner_distances)
    points = np.column_stack([np.interp(distances, corner_distances, axis) for axis in way.T])
    return points, np.searchsorted(distances, corner_distances)
