"""One stage's maze as grooves, and the nubs that run in them.

Unrolled, y runs up from the closed end and z = 0 is the surface. The nubs rest at the park while
the box is shut. The first move is a twist, over a ridge that clicks:

    rim         ───┤ ├────────────
                │     the maze    │
                ─────────┤ ├──────
    park            ●─^───┘
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.segments import joined
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines
from mazesmith.export.solid.forms.box.options import Groove, Stage
from mazesmith.export.solid.forms.moving import way_through_gates
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.posts import post

# Lengths are in mm.
_BESIDE_A_PARKED_NUB = 0.95
_PAST_A_GROOVE = 0.3  # by which the ridge that clicks is longer, at each end
_SWAY_SHARE = 0.98  # of the clearance: at all of it the parts would touch
_NUB_FACET = 0.7
_NUB_PLAY = 0.8  # of the clearance, on each flank
_INLAY_SHARE = 0.7  # of a groove's floor
_OFF_A_RIM = 0.4  # cell sizes, by which a slanting door's middle may lie within its rim


@dataclass(frozen=True)
class Grooves:
    """A stage's maze, cut at the seam to be rolled, and turned to put the park on the x axis."""

    stage: Stage
    maze: Maze
    solution: Solution
    seam: float = 0.0

    def __post_init__(self) -> None:
        box, layout = self.stage.box, self.maze.layout
        if self.solution.moves is None:
            raise OptionError("That maze has no way through, so the box would never open.")
        if box.fit_test and layout.narrowest(self.scale) < box.pitch - 0.01:
            raise OptionError.about(
                "A --fit-test is too short for these cells. Make it with --layout=square and cells "
                "of the default size: the fit is the same."
            )
        self.stage.panel.clear_width(layout, self.scale)
        if not self._runs_from_rim_to_rim():
            raise OptionError.about(
                "A box's maze runs from a door in the bottom rim to one in the top rim. Give "
                "--start=bottom --goal=top."
            )

    def _runs_from_rim_to_rim(self) -> bool:
        layout = self.maze.layout

        def is_in(door: int | None, rim: float) -> bool:
            if door is None:
                return False
            return bool(abs(layout.vertices[layout.walls[door], 1].mean() - rim) <= _OFF_A_RIM)

        if len(self.maze.goals) > 1:
            return False
        top, bottom = layout.rims
        way_in, way_out = self.maze.doors
        return is_in(way_in, bottom) and is_in(way_out, top)

    @property
    def _groove(self) -> Groove:
        return self.stage.box.groove

    @cached_property
    def scale(self) -> Scale:
        return self.stage.panel.scale_for(self.maze.layout)

    @property
    def seams(self) -> list[float]:
        """The places at which it may be cut, with no corner of a groove near."""
        corners = (self.lines[:, :, None, 0] + self._cutter(0)[:, 0]).ravel()
        return relief.quiet_seams(np.append(corners, self._click_at[0]), self.stage.panel.width)

    def flat(self, points: Floats) -> Floats:
        """Convert layout coordinates to mm on the unrolled surface."""
        origin = (self.seam, self.maze.layout.rims[1] * self.scale[1] + self.stage.maze_bottom)
        return np.asarray(np.round((points * self.scale - origin) * (1, -1), 9))

    @cached_property
    def _approaches(self) -> tuple[Floats, Floats]:
        """The grooves from the park to the start's door, and from the goal's to above the rim."""
        box, park = self.stage.box, self.stage.park_height
        start, goal = self.flat(self.maze.layout.midpoints(np.array(self.maze.doors)))
        way_in = [(start[0] - box.pitch, park), (start[0], park), start]
        way_out = [goal, (goal[0], box.cups[self.stage.maze_part].whole + park)]
        return np.array(way_in), np.array(way_out)

    @property
    def _park(self) -> Floats:
        way_in, _ = self._approaches
        return np.asarray(way_in[0])

    @property
    def _click_at(self) -> Floats:
        return np.add(self._park, (self._click_from_park, 0), dtype=np.float64)

    @property
    def _click_from_park(self) -> float:
        """The distance at which the ridge is just clear of a parked nub."""
        return self._groove.floor + _BESIDE_A_PARKED_NUB

    @cached_property
    def lines(self) -> Floats:
        """(n, 2, 2): the straight runs of the grooves in one period."""
        strokes = joined(*centre_lines(self.maze.layout, all_openings(self.maze)))
        runs = [*np.split(self.flat(strokes.points), strokes.offsets[1:-1]), *self._approaches]
        return np.array([pair for run in runs for pair in pairwise(run)])

    def way(self, solution: Solution) -> Floats:
        """Return a nub's path on the unrolled surface, carried on across the seam."""
        way_in, way_out = self._approaches
        way = np.vstack((way_in, self.flat(way_through_gates(self.maze, solution)), way_out))
        way[:, 0] = np.unwrap(way[:, 0], period=self.stage.panel.width)
        return way

    def wall(self, thickness: float) -> Manifold:
        """Build the tube in which the grooves are cut."""
        runs = np.pad(self.lines, ((0, 0), (0, 0), (0, 1)))  # with z = 0
        sweeps = runs[:, :, None] + self._cutter(0)
        grooves = relief.union(
            Manifold.hull_points(sweep.reshape(-1, 3) + shift)
            for sweep in sweeps
            for shift in self._copies(sweep[..., 0])
        )
        if self.stage.box.ridge:
            grooves -= self._ridges()
        foot = 0 if self.stage.box.fit_test else 1  # within the closed end, if there is one
        blank = relief.block((0, foot, -thickness), (self._girth, self.stage.height, 0))
        return self._rolled(blank - grooves)

    def _ridges(self) -> Manifold:
        """Build the ridges that click: triangles on the groove's floor, which a nub rides over."""
        box = self.stage.box
        rise, depth = box.gap + box.sway + box.ridge, box.groove.depth
        section = [(-rise - 0.2, -depth - 0.2), (rise + 0.2, -depth - 0.2), (0, rise - depth)]
        ends = np.multiply((-1, 1), box.groove.mouth + _PAST_A_GROOVE)
        ridge = np.array([(x, y, z) for x, z in section for y in ends])
        ridge += (*self._click_at, 0)
        return relief.union(
            Manifold.hull_points(ridge + shift) for shift in self._copies(ridge[:, 0])
        )

    def nubs(self) -> Manifold:
        """Build the nubs, curved like the grooves. A flat one would bind, or lift off its part."""
        stage, gap = self.stage, self.stage.box.gap

        def onto(points: Floats) -> Floats:
            around = (stage.radius + points[:, 2]) * np.exp(1j * points[:, 0] / stage.radius)
            return np.column_stack((around.real, around.imag, points[:, 1] + stage.park_height))

        flat = Manifold.hull_points(self._cutter(_NUB_PLAY * gap, gap, gap + 0.4))
        nub = relief.to_manifold(relief.bent(self._facing(flat), [_NUB_FACET], onto, []))
        turns = np.arange(stage.box.nubs) * 360 / stage.box.nubs
        return relief.union(nub.rotate((0, 0, turn)) for turn in turns)

    def inlay(self, solution: Solution) -> Manifold:
        """Build a strip under the floor of the grooves, along the way."""
        period = self.stage.panel.width
        way = self.way(solution)[1:] - (0, self._groove.drop)
        turns = math.ceil(np.abs(way[:, 0]).max() / period) + self.stage.box.nubs + 1
        lines = shapely.linestrings([way + (turn * period, 0) for turn in range(-turns, turns)])
        strip = shapely.union_all(
            shapely.buffer(lines, _INLAY_SHARE * self._groove.floor, quad_segs=3)
        )
        low = -self._groove.depth - self.stage.box.base / 3
        high = -self._groove.depth + relief.COLOUR_LEVEL / 2
        once_round = relief.block((0, 0, -99), (self._girth, 2 * self.stage.height, 9))
        return self._rolled(relief.raised(strip, low, high) ^ once_round)

    def proofs(self, fixed: list[Mesh], moving: list[Mesh]) -> tuple[str, ...]:
        """Prove that the stage opens by its solution alone.

        `fixed` is the part that has the maze and `moving` the one that has the nubs, each with any
        parts within it.
        """
        from mazesmith.export.solid.proofs.nubs import Track, prove_box

        stage, box, layout = self.stage, self.stage.box, self.maze.layout
        track = Track(
            stage.radius,
            stage.panel.width,
            rest=self._park,
            bearing=0.0,
            way=self.way(self.solution),
            cells=self.flat(layout.centres),
            walls=self.flat(layout.vertices[layout.walls[self.maze.standing]]),
            is_inside=box.inside,
            top=stage.height,
        )
        return prove_box(fixed, moving, track, box.ridge, _SWAY_SHARE * box.sway * stage.outward)

    def _cutter(self, play: float, short: float = 0.0, high: float = 0.3) -> Floats:
        """Return the corners of the tapered tool that cuts the grooves.

        With some play, and so much short of their floor, it is a nub.
        """
        sides = 4 if self.maze.layout.is_rectilinear else 12
        groove = self._groove
        taper = (groove.mouth - groove.floor) / groove.depth
        profile = [(groove.mouth + taper * z - play, z) for z in (short - groove.depth, high)]
        corners = post(sides, profile)
        corners[:, 1] += groove.drop * corners[:, 2] / groove.depth
        return np.round(corners, 9)

    @property
    def _girth(self) -> float:
        return math.tau * self.stage.radius

    def _copies(self, xs: Floats) -> Iterator[Floats]:
        """Yield the shifts that repeat something at these xs all the way round."""
        for turn in range(-2, self.stage.box.nubs + 2):
            shift = turn * self.stage.panel.width
            left, right = xs.min() + shift, xs.max() + shift
            if right > -1 and left < self._girth + 1:
                yield np.array([shift, 0, 0])

    def _facing(self, flat: Manifold) -> Manifold:
        """Turn a flat relief to face the axis, if the maze is inside."""
        return flat.mirror((0, 0, 1)) if self.stage.box.inside else flat

    def _rolled(self, flat: Manifold) -> Manifold:
        radius = self.stage.radius
        facets = facets_of(radius)
        surface = relief.bore_corners(radius, facets) if self.stage.box.inside else radius
        tube = relief.rolled(
            self._facing(flat), self._girth, facets, lambda points: surface + points[:, 2]
        )
        return tube.rotate((0, 0, -math.degrees(self._park[0] / radius)))


def facets_of(radius: float) -> int:
    """Return a number of facets that one, two or three nubs divide evenly."""
    return relief.facets_for(radius, multiple=12)
