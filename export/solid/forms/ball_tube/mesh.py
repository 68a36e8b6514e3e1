"""The core and the sleeve of a ball maze. Both print upright, and are built in their places.

The sleeve slides down over the core. A key at the foot lets it go home one way only, and springs
cut from its top then click into the core.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold
from shapely.affinity import translate

from mazesmith.core.arrays import Floats
from mazesmith.core.maze import Maze
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.forms.ball_tube.sizes import (
    COLLAR,
    CUP_DEPTH,
    FOOT,
    POCKET_DEPTH,
    SLOPE,
    BallTube,
)
from mazesmith.export.solid.forms.ball_tube.slots import columns, slots
from mazesmith.export.solid.forms.springs import spring_length
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.forms.tube.mesh import Roll, built
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.posts import post
from mazesmith.export.solid.mesh.soundness import checked
from mazesmith.export.solid.model import Part, Solid, posed

# In mm.
_APART = 8.0  # on the bed
_OVER_THE_FOOT = 0.1  # to the sleeve
_PAST_A_WALL = 0.03  # by which a collar covers the rim's wall, so that no faces coincide
_KEY_HALF_WIDTH, _KEY_HEIGHT = 2.0, 1.6  # up to its pointed roof
_KEY_PLAY = 0.25
_SPRING_HALF_WIDTH = 3.0
_SLIT = 0.6
_GRIP = 0.6  # how far a catch reaches into the collar, and so its spring bends
_DENT_PLAY = 0.12
_CATCH_HALF_LENGTH = 1.5
_BAR = 1.6  # times the process's thinnest wall, between two slots

_SPRINGS = (60, 180, 300)  # degrees from the key
_HOW = "Lay the ball in its pocket near the foot, and slide the sleeve on until it clicks."


def ball_tube_solid(toy: BallTube, tube: Tube, maze: Maze, assembled: bool, verify: bool) -> Solid:
    """Build the toy round a tube that has the core's sizes."""
    maze = maze.changed(doors=(None,) * len(maze.doors))
    solid, roll = built(tube, maze)
    (bare,) = solid.parts
    parts = _Parts(toy, roll)
    is_shut = tube.floor and not tube.floor_hole
    core = relief.finished(parts.core(relief.to_manifold(bare.mesh)), genus=0 if is_shut else 1)
    sleeve = relief.finished(parts.sleeve(), genus=1 + len(parts.slots))

    outer = parts.bore + toy.sleeve
    aside = np.array([2 * outer + _APART, 0, -FOOT - _OVER_THE_FOOT])
    placed = sleeve if assembled else checked(sleeve.moved(posed(False, aside)), genus=None)
    shut = [np.eye(4), posed(False, -aside)]
    dimensions = {**solid.dimensions, "diameter": 2 * outer, "passage_width": roll.clear}
    return replace(
        solid,
        parts=(replace(bare, name="core", mesh=core), Part("sleeve", placed)),
        dimensions={**dimensions, "clearance": toy.gap},
        notes=(*solid.notes, _HOW),
        proofs=parts.proofs(core, sleeve) if verify else (),
        arrangements={} if assembled else {"shut": shut},
        is_one_print=assembled,
    )


@dataclass(frozen=True)
class _Parts:
    toy: BallTube
    roll: Roll

    @property
    def bore(self) -> float:
        """The sleeve's radius."""
        return self._floor + self.toy.depth

    def core(self, with_walls: Manifold) -> Manifold:
        """Add the collars, the foot and the key, and sink the pocket, the cup and the dents."""
        toy, height = self.toy, self.roll.tube.height
        within, collar = self._floor - toy.base / 2, self.bore - toy.gap
        rim = toy.margin + self.roll.tube.wall_width + _PAST_A_WALL
        outer = self.bore + toy.sleeve
        bottom = [
            (within, 0),
            (outer, 0),
            (outer, FOOT),
            (collar, FOOT),
            (collar, rim),
            (within, rim),
        ]
        top = [
            (within, height - rim - SLOPE * (self._floor + toy.wall_height - within)),
            (collar, height - rim + toy.collars_rise),
            (collar, height),
            (within, height),
        ]
        rings = [CrossSection([np.array(ring)]).revolve(self._facets) for ring in (bottom, top)]
        key = self._radial(self._key(0), 0, collar - 1, outer - toy.gap)

        start, *goals = self._rests
        dishes = [self._dish(start, POCKET_DEPTH), *(self._dish(at, CUP_DEPTH) for at in goals)]
        whole = relief.union([with_walls, *rings, key])
        return whole - relief.union([*dishes, self._catches(_GRIP + _DENT_PLAY)])

    def sleeve(self) -> Manifold:
        toy, height = self.toy, self.roll.tube.height
        inner, outer = relief.bore_corners(self.bore, self._facets), self.bore + toy.sleeve
        profile = shapely.box(inner, FOOT + _OVER_THE_FOOT, outer, height)
        cuts = [self._through(shape) for shape in (*self.slots, *self._slits)]
        cuts.append(self._through(self._key(_KEY_PLAY)))
        tube = relief.section(profile).revolve(self._facets) - relief.union(cuts)
        return tube + self._catches(_GRIP)

    @cached_property
    def slots(self) -> list[shapely.Geometry]:
        toy, tube, layout = self.toy, self.roll.tube, self._maze.layout
        girth, bar = math.tau * self.bore, _BAR * tube.wire
        walls = self._walls * (self.bore / self._floor, 1)
        xs = columns(girth, max(1, round(layout.period)), walls[0, 0, 0], toy.ball, bar)
        width = girth / len(xs) - bar

        lines = shapely.linestrings(np.vstack([walls + (turn * girth, 0) for turn in (-1, 0, 1)]))
        pairs = zip(self._slits[::2], self._slits[1::2], strict=True)
        fittings = [shapely.union(*pair).envelope for pair in pairs]
        fittings += [translate(self._key(_KEY_PLAY).envelope, x) for x in (0, girth)]
        solid = shapely.union_all(
            [
                *shapely.buffer(lines, tube.wall_width / 2 + width / 8, quad_segs=2),
                *shapely.buffer(fittings, width / 2 + bar, join_style="mitre"),
            ]
        )
        rim = toy.margin + tube.wall_width
        return list(slots(xs, width, (rim, tube.height - rim), solid, toy.ball, bar))

    @cached_property
    def _walls(self) -> Floats:
        """The ends of each standing wall on the unrolled floor, as (walls, 2, 2)."""
        layout = self._maze.layout
        ends = layout.vertices[layout.walls[self._maze.standing]].reshape(-1, 2)
        return self.roll.flat(ends * self.roll.scale).reshape(-1, 2, 2)

    def proofs(self, core: Mesh, sleeve: Mesh) -> tuple[str, ...]:
        from mazesmith.export.solid.proofs.ball_tube import Course, prove_ball_tube

        course = Course(self.toy.ball, self._floor, self.toy.gap, self._rests, self._walls)
        return prove_ball_tube(core, sleeve, course)

    @property
    def _maze(self) -> Maze:
        return self.roll.walls.maze

    @property
    def _floor(self) -> float:
        return self.roll.tube.floor_radius

    @cached_property
    def _facets(self) -> int:
        return relief.facets_for(self.bore, multiple=12)

    @cached_property
    def _rests(self) -> Floats:
        """Where the ball lies at the start and then at each goal, clear of the wedges."""
        maze = self._maze
        centres = maze.layout.centres[[maze.start, *maze.goals]] * self.roll.scale
        return self.roll.flat(centres) - (0, self.toy.under_a_wedge / 2)

    def _dish(self, at: Floats, depth: float) -> Manifold:
        """Build a hollow in which the ball sinks by this share of itself. It slopes all round."""
        ball = self.toy.ball
        sunk, bottom = depth * ball, 0.23 * ball
        cone = post(16, [(bottom, -sunk), (bottom + 1.1 * (sunk + 0.05), 0.05)])
        x, y, z = cone.T
        dish = Manifold.hull_points(np.column_stack((self._floor + z, x, y + at[1])))
        return dish.rotate((0, 0, math.degrees(at[0] / self._floor)))

    def _key(self, play: float) -> shapely.Geometry:
        half, eaves = _KEY_HALF_WIDTH + play, FOOT + _KEY_HEIGHT + play
        low = FOOT - 0.5
        return shapely.Polygon(
            [(-half, low), (half, low), (half, eaves), (0, eaves + 1.1 * half), (-half, eaves)]
        )

    @property
    def _catch_height(self) -> float:
        return self.roll.tube.height - COLLAR / 2

    @cached_property
    def _slits(self) -> list[shapely.Geometry]:
        """The two slits beside each spring."""
        root = self._catch_height - spring_length(self.toy.sleeve, _GRIP)
        top = self.roll.tube.height + 1
        middles = np.radians(_SPRINGS) * self.bore
        xs = (middles[:, None] + np.array([-1, 1]) * (_SPRING_HALF_WIDTH + _SLIT / 2)).ravel()
        return [shapely.box(x - _SLIT / 2, root, x + _SLIT / 2, top) for x in xs]

    def _catches(self, depth: float) -> Manifold:
        """Build ridges on the springs, that reach so far into the top collar."""
        tip, back = self.bore - self.toy.gap - depth, self.bore + self.toy.sleeve / 3
        half, length = 1.05 * (back - tip), _CATCH_HALF_LENGTH + depth - _GRIP
        corners = [(tip, side * length, 0.0) for side in (-1, 1)]
        corners += [(back, side * length, z) for side in (-1, 1) for z in (-half, half)]
        catch = Manifold.hull_points(corners).translate((0, 0, self._catch_height))
        return relief.union(catch.rotate((0, 0, turn)) for turn in _SPRINGS)

    def _through(self, shape: shapely.Geometry) -> Manifold:
        """Build what cuts a shape on the unrolled sleeve straight through it."""
        left, _, right, _ = shape.bounds
        middle = (left + right) / 2
        centred = shapely.transform(shape, lambda points: points - (middle, 0))
        return self._radial(
            centred, middle / self.bore, self.bore / 2, self.bore + 2 * self.toy.sleeve
        )

    @staticmethod
    def _radial(shape: shapely.Geometry, bearing: float, near: float, far: float) -> Manifold:
        """Extrude a shape away from the axis, in a direction in radians."""
        prism = relief.bar(shape, far - near).translate((near, 0, 0))
        return prism.rotate((0, 0, math.degrees(bearing)))
