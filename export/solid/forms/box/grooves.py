"""One stage's maze as grooves, and the nubs that run in them.

Unrolled, y runs up from the closed end and z = 0 is the surface. The first move is a twist, over
the click:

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
from mazesmith.export.solid.forms.box.options import DEPTH, FLOOR, MOUTH, Stage
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.posts import post
from mazesmith.export.solid.proofs import prove_box

# A groove's floor lies lower than its mouth, so that its ceiling is steep enough to print.
_DROP = 1.04 * DEPTH - (MOUTH - FLOOR)
_CLICK_FROM_PARK = 1.9
_NUB_FACET = 0.7


@dataclass(frozen=True)
class Grooves:
    """Cut at the seam to be rolled, and then turned so that a parked nub is on the x axis."""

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
        for door, rim in zip(self.maze.doors, layout.rims[::-1], strict=False):
            ys = None if door is None else layout.vertices[layout.walls[door], 1]
            if ys is None or abs(ys.mean() - rim) > 0.4 or len(self.maze.goals) > 1:
                raise OptionError.about(
                    "A box's maze runs from a door in the bottom rim to one in the top rim. Give "
                    "--start=bottom --goal=top."
                )

    @cached_property
    def scale(self) -> Scale:
        return self.stage.panel.scale_for(self.maze.layout)

    @property
    def seams(self) -> list[float]:
        corners = (self.lines[:, :, None, 0] + self._cutter(0)[:, 0]).ravel()
        return relief.quiet_seams(np.append(corners, self._click_at[0]), self.stage.panel.width)

    def flat(self, points: Floats) -> Floats:
        """Convert layout coordinates to mm on the unrolled surface."""
        origin = (self.seam, self.maze.layout.rims[1] * self.scale[1] + self.stage.maze_bottom)
        return np.asarray(np.round((points * self.scale - origin) * (1, -1), 9))

    @cached_property
    def _approaches(self) -> tuple[Floats, Floats]:
        """The grooves from the park to the start's door, and from the goal's to above the rim."""
        park, whole = self.stage.park_height, self.stage.box.cups[self.stage.maze_part].whole
        start, goal = self.flat(self.maze.layout.midpoints(np.array(self.maze.doors)))
        way_in = [(start[0] - self.stage.box.pitch, park), (start[0], park), start]
        return np.array(way_in), np.array([goal, (goal[0], whole + park)])

    @property
    def _park(self) -> Floats:
        return np.asarray(self._approaches[0][0])

    @property
    def _click_at(self) -> Floats:
        return np.add(self._park, (_CLICK_FROM_PARK, 0), dtype=np.float64)

    @cached_property
    def lines(self) -> Floats:
        """(n, 2, 2): the straight runs of the grooves in one period."""
        strokes = joined(*centre_lines(self.maze.layout, all_openings(self.maze)))
        runs = [*np.split(self.flat(strokes.points), strokes.offsets[1:-1]), *self._approaches]
        return np.array([pair for run in runs for pair in pairwise(run)])

    def way(self, solution: Solution) -> Floats:
        """A nub's path on the unrolled surface, unwrapped across the seam."""
        layout = self.maze.layout
        gates = layout.midpoints(self.maze.passage_walls[solution.edges, 0])
        steps = np.insert(layout.centres[solution.path], np.arange(1, len(solution.path)), gates, 0)
        way = np.vstack((self._approaches[0], self.flat(steps), self._approaches[1]))
        way[:, 0] = np.unwrap(way[:, 0], period=self.stage.panel.width)
        return way

    def wall(self, thickness: float) -> Manifold:
        """The tube in which the grooves are cut."""
        box, cutter = self.stage.box, self._cutter(0)
        sweeps = np.pad(self.lines, ((0, 0), (0, 0), (0, 1)))[:, :, None] + cutter
        grooves = relief.union(
            Manifold.hull_points(sweep.reshape(-1, 3) + shift)
            for sweep in sweeps
            for shift in self._copies(sweep[..., 0])
        )
        if box.ridge:
            # With the groove's floor, this makes a triangle whose flanks the nub can ride.
            rise = box.gap + box.sway + box.ridge
            flanks = [(-rise - 0.2, -DEPTH - 0.2), (rise + 0.2, -DEPTH - 0.2), (0, rise - DEPTH)]
            ridge = np.array([(x, y, z) for x, z in flanks for y in (-2.2, 2.2)])
            ridge += (*self._click_at, 0)
            grooves -= relief.union(
                Manifold.hull_points(ridge + it) for it in self._copies(ridge[:, 0])
            )
        low = (0, 0 if box.fit_test else 1, -thickness)
        return self._rolled(relief.block(low, (self._girth, self.stage.height, 0)) - grooves)

    def nubs(self) -> Manifold:
        """Curved like the grooves. A flat nub would bind, and lift off a slim part."""
        stage, gap = self.stage, self.stage.box.gap

        def onto(points: Floats) -> Floats:
            around = (stage.radius + points[:, 2]) * np.exp(1j * points[:, 0] / stage.radius)
            return np.column_stack((around.real, around.imag, points[:, 1] + stage.park_height))

        flat = Manifold.hull_points(self._cutter(0.8 * gap, gap - DEPTH, gap + 0.4))
        nub = relief.to_manifold(relief.bent(self._facing(flat), [_NUB_FACET], onto, []))
        turns = np.arange(stage.box.nubs) * 360 / stage.box.nubs
        return relief.union(nub.rotate((0, 0, turn)) for turn in turns)

    def inlay(self, solution: Solution) -> Manifold:
        way, period = self.way(solution)[1:] - (0, _DROP), self.stage.panel.width
        turns = math.ceil(np.abs(way[:, 0]).max() / period) + self.stage.box.nubs + 1
        lines = shapely.linestrings([way + (turn * period, 0) for turn in range(-turns, turns)])
        strip = shapely.union_all(shapely.buffer(lines, 0.7 * FLOOR, quad_segs=3))
        low, high = -DEPTH - self.stage.box.base / 3, -DEPTH + relief.COLOUR_LEVEL / 2
        window = relief.block((0, 0, -9), (self._girth, 2 * self.stage.height, 9))
        return self._rolled(relief.raised(strip, low, high) ^ window)

    def proofs(self, fixed: list[Mesh], moving: list[Mesh]) -> tuple[str, ...]:
        """The part that has the maze and the one that has the nubs, each with those within it."""
        stage, box, layout = self.stage, self.stage.box, self.maze.layout

        def move(shut: Manifold, at: Floats, is_swayed: bool) -> Manifold:
            along, up = at - self._park
            swayed = shut.translate((0.98 * box.sway * is_swayed * stage.outward, 0, up))
            return swayed.rotate((0, 0, math.degrees(along / stage.radius)))

        standing = np.setdiff1d(np.flatnonzero(self.maze.standing), layout.sealed)
        walls = self.flat(layout.midpoints(standing))
        # It is loosest with its nubs highest, and nowhere near the way out.
        places, way, period = self.flat(layout.centres), self.way(self.solution), stage.panel.width
        from_exit = np.abs((places[:, 0] - way[-1, 0] + period / 2) % period - period / 2)
        is_away = from_exit >= min(box.pitch, from_exit.max())
        top = places[np.lexsort((from_exit, places[:, 1].round(3), is_away))[-1]]
        turns = (top[0] - self._park[0]) / stage.radius + np.arange(box.nubs) * math.tau / box.nubs
        around = (stage.radius - stage.outward * DEPTH / 3) * np.exp(1j * turns)
        nubs = np.column_stack((around.real, around.imag, np.full(box.nubs, top[1])))
        return prove_box(fixed, moving, move, way, walls, (top, nubs), box.ridge)

    def _cutter(self, play: float, low: float = -DEPTH, high: float = 0.3) -> Floats:
        """The corners of the tapered tool that cuts the grooves; with play, those of a nub."""
        sides = 4 if self.maze.layout.is_rectilinear else 12
        levels = [(MOUTH + (MOUTH - FLOOR) * z / DEPTH - play, z) for z in (low, high)]
        corners = post(sides, levels)
        corners[:, 1] += _DROP * corners[:, 2] / DEPTH
        return np.round(corners, 9)

    @property
    def _girth(self) -> float:
        return math.tau * self.stage.radius

    def _copies(self, xs: Floats) -> Iterator[Floats]:
        """The shifts that repeat something all the way round, with a margin past the seam."""
        period = self.stage.panel.width
        for turn in range(-2, self.stage.box.nubs + 2):
            if xs.max() + turn * period > -4 and xs.min() + turn * period < self._girth + 4:
                yield np.array([turn * period, 0, 0])

    def _facing(self, flat: Manifold) -> Manifold:
        return flat.mirror((0, 0, 1)) if self.stage.box.inside else flat

    def _rolled(self, flat: Manifold) -> Manifold:
        radius, facets = self.stage.radius, facets_of(self.stage.radius)
        corners = relief.bore_corners(radius, facets) if self.stage.box.inside else radius
        tube = relief.rolled(self._facing(flat), self._girth, facets, lambda it: corners + it[:, 2])
        return tube.rotate((0, 0, -math.degrees(self._park[0] / radius)))


def facets_of(radius: float) -> int:
    return relief.facets_for(radius, multiple=12)
