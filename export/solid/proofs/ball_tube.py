"""Rolling a ball between a core and its sleeve, on their finished meshes.

Each is unrolled into a map of its surface's distance from the axis. The ball's centre is free
wherever no pixel of the core reaches into the ball, and can go wherever free pixels join up.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import counted
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import pieces
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.geometry.raster import rasterise
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.proofs.basics import TOUCH, overlap, require
from mazesmith.export.solid.proofs.nubs import facing
from mazesmith.export.solid.proofs.shaking import shaken_off

_PIXELS_ACROSS_THE_BALL = 30
_MOST_PIXELS = 2400  # each way
_ABOVE_THE_FLOOR = 0.05  # mm
_WIDEST_SLOT = 0.92  # diameters of the ball: the rest is a margin for a sleeve that gives
_SETTLING = 0.04  # diameters by which the ball must sink at an end, to rest there
_TURNS_TRIED = range(30, 360, 30)  # degrees


class Course(NamedTuple):
    """A maze as the ball runs it. Points are in mm on the unrolled floor."""

    ball: float
    floor: float  # its radius
    gap: float  # by which the sleeve may shift
    rests: Floats  # (n, 2): the start, and then the goals
    walls: Floats  # (n, 2, 2): the ends of each that stands


def prove_ball_tube(core: Mesh, sleeve: Mesh, course: Course) -> tuple[str, ...]:
    """Prove that the ball reaches the goal, crosses no wall and can't get out."""
    ball, radius = course.ball, course.ball / 2
    fixed, shut = relief.to_manifold(core), relief.to_manifold(sleeve)
    require(overlap(fixed, shut) < TOUCH, "the sleeve does not fit")
    misfits = (overlap(fixed, shut.rotate((0, 0, turn))) for turn in _TURNS_TRIED)
    require(min(misfits) > 1, "the sleeve fits in several ways")
    search = shaken_off(facing(core, is_outward=True), facing(sleeve, is_outward=False))
    require(search.cheat is None, "the sleeve comes off")

    grid = _Grid.for_course(course, float(core.vertices[:, 2].max()))
    outside = grid.surface(core, is_outward=True)
    inside = grid.surface(sleeve, is_outward=False)
    rows, _ = grid.pixels(course.walls.reshape(-1, 2))
    over_the_maze = inside[rows.min() : rows.max()]
    bore = float(over_the_maze.min())

    rolling = course.floor + _ABOVE_THE_FLOOR + radius
    require(bore - course.gap > rolling + radius, "the sleeve presses on the ball")
    sure = grid.regions(grid.free(outside, rolling, radius))
    start, *goals = sure[grid.pixels(course.rests)]
    require(start >= 0 and start in goals, "the ball can't reach the goal")
    sunk = rolling - _ABOVE_THE_FLOOR - _SETTLING * ball
    require(
        grid.free(outside, sunk, radius)[grid.pixels(course.rests)].all(),
        "the ball does not settle at an end",
    )

    slot = grid.widest(np.isinf(over_the_maze), bore)
    require(slot < _WIDEST_SLOT * ball, "the ball can get out of a slot")
    # It is furthest out when the sleeve is pushed aside, and it leans into a slot.
    furthest = bore + course.gap - math.sqrt(radius**2 - (slot / 2) ** 2)
    possible = grid.regions(grid.free(outside, furthest, radius))
    reach = possible == possible[grid.pixels(course.rests[:1])]
    require(not reach[[0, -1]].any(), "the ball can get out at an end")
    longest = norms(np.diff(course.walls, axis=1)).max()
    steps = math.ceil(2 * longest / grid.size)
    along_walls = np.linspace(course.walls[:, 0], course.walls[:, 1], steps)
    require(not reach[grid.pixels(along_walls.reshape(-1, 2))].any(), "the ball can pass a wall")
    return (
        f"A ball of {ball:g} mm rolls from its pocket to the cup.",
        f"It passes none of the {counted(len(course.walls), 'wall')}, and the widest slot "
        f"passes only {slot:.1f} mm.",
        search.in_words("the sleeve", "did not come off"),
    )


class _Grid(NamedTuple):
    """Pixels on the unrolled floor. Rows go up, and the last column is beside the first."""

    rows: int
    columns: int
    floor: float

    @classmethod
    def for_course(cls, course: Course, height: float) -> "_Grid":
        girth = math.tau * course.floor
        size = max(course.ball / _PIXELS_ACROSS_THE_BALL, max(girth, height) / _MOST_PIXELS)
        columns = math.ceil(girth / size)
        return cls(math.floor(height * columns / girth), columns, course.floor)

    @property
    def size(self) -> float:
        return math.tau * self.floor / self.columns

    def pixels(self, points: Floats) -> tuple[Ints, Ints]:
        columns, rows = np.floor(points / self.size).astype(np.int64).T
        return rows.clip(0, self.rows - 1), columns % self.columns

    def surface(self, mesh: Mesh, is_outward: bool) -> Floats:
        """Map how far a mesh's outside or inside is from the axis. A hole is infinitely deep."""
        sign = 1 if is_outward else -1
        corners = mesh.corners.transpose(1, 0, 2).astype(np.float64)
        faces_that_way = sign * (mesh.unit_normals * corners.mean(axis=1))[:, :2].sum(axis=1) > 1e-6
        x, y, z = corners[faces_that_way][:, ::sign].transpose(2, 0, 1)
        around = np.unwrap(np.arctan2(y, x) % math.tau) * self.floor
        unrolled = np.dstack((around / self.size, z / self.size, sign * np.hypot(x, y)))
        # A face that crosses the seam is drawn on both sides of it.
        beyond = [(unrolled[..., 0] > self.columns).any(axis=1), (unrolled[..., 0] < 0).any(axis=1)]
        shift = (self.columns, 0, 0)
        points = np.vstack((unrolled, unrolled[beyond[0]] - shift, unrolled[beyond[1]] + shift))
        soup = Mesh(points.reshape(-1, 3), np.arange(3 * len(points)).reshape(-1, 3))
        faces, depths = rasterise(soup, max(self.rows, self.columns))
        return np.asarray(sign * np.where(faces < 0, -np.inf, depths)[: self.rows, : self.columns])

    def free(self, surface: Floats, distance: float, radius: float) -> Flags:
        """Find where a ball's centre can be, at this distance from the axis."""
        reach = math.ceil(radius / self.size)
        padded = np.pad(np.pad(surface, ((0, 0), (reach, reach)), "wrap"), ((reach, reach), (0, 0)))
        padded = padded.astype(np.float32)
        is_blocked = np.zeros(surface.shape, np.bool_)
        for row, column in np.ndindex(2 * reach + 1, 2 * reach + 1):
            angle = (column - reach) * self.size / self.floor
            off_the_ray = math.hypot((row - reach) * self.size, distance * math.sin(angle))
            if off_the_ray < radius:
                near_side = distance * math.cos(angle) - math.sqrt(radius**2 - off_the_ray**2)
                is_blocked |= (
                    padded[row : row + self.rows, column : column + self.columns] > near_side
                )
        return ~is_blocked

    def regions(self, is_free: Flags) -> Ints:
        """Number the regions of free pixels, joined across the seam. Other pixels are -1."""
        labels, count = ndimage.label(is_free)
        across = labels[:, [0, -1]]
        joined = pieces(count + 1, across[across.all(axis=1)])
        return np.where(is_free, joined[labels], -1)

    def widest(self, is_open: Flags, distance: float) -> float:
        """Return the diameter of the largest circle in the openings of a tube of this radius."""
        wrapped = np.pad(is_open, ((0, 0), (self.columns // 4,) * 2), "wrap")
        sampling = (self.size, self.size * distance / self.floor)
        return 2 * float(ndimage.distance_transform_edt(np.pad(wrapped, 1), sampling).max())
