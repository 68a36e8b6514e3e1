"""A puzzle box: a container with the maze cut in it, and a sleeve whose nubs must travel that.

Unrolled, y runs up the container and z = 0 is its outside. The first move is a twist, over the
click:

    top rim     ───┤ ├────────────
                │     the maze    │
                ─────────┤ ├──────
    park            ●─^───┘
    grip        ▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Message
from mazesmith.core.options import idle_with, kinds, option, shared
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines
from mazesmith.export.geometry.segments import joined
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.soundness import checked, first_sound
from mazesmith.export.solid.mesh.triangles import Mesh
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.panel import HeightOption, Panel
from mazesmith.export.solid.printability import Relief, process_notes
from mazesmith.export.solid.proofs import prove_box

# A groove's half width at the surface and at its floor, and its depth. Its floor lies lower than
# its mouth, so that its ceiling is steep enough to print.
MOUTH, FLOOR, DEPTH = 1.9, 0.95, 1.6
DROP = 1.04 * DEPTH - (MOUTH - FLOOR)
CLICK = 0.2  # how far the ridge stands in the nub's way
END = 1.6  # the thickness of the bottom, and of the sleeve's top

_CLEARANCES = (0.15, 0.6)
_TIGHTER = 0.1  # than its process's usual clearance, at which a sleeve should still slide
_TRIAL_HEIGHT = 19.0
_TOP_BORDER = 0.8
_NUB_FROM_MOUTH = MOUTH + 0.8
_LEAST_COVERED = _NUB_FROM_MOUTH + MOUTH + _TOP_BORDER  # by the sleeve, with its nub in the top row
_GIVE = 0.2  # of the plastic, in mm
_GRIP_SHARE = 0.15  # of the height

_CLICK_FROM_PARK = 1.9

_SLEEVE = 1.6  # mm thick, under the flutes
_FLUTE_DEPTH, _FLUTE_WIDTH = 0.7, 6.0
_NUB_FACET = 0.7
_APART = 8.0


@dataclass(frozen=True)
class BoxOptions(form.Form):
    heading = "Box"
    summary = "Make a puzzle box, whose sleeve comes off only by way of the maze."
    examples = (
        "--inner-diameter 30 --inner-height 50 --difficulty hard -o box.stl",
        "--fit-test --clearance 0.3 --verify -o trial.stl",
    )
    main_options = ("inner_diameter", "inner_height", "nubs", "clearance", "assembled", "layout")
    is_solved_blind = True
    takes_no_shape = "a box, whose maze must go all the way round"
    usually: ClassVar = {"base_thickness": "1.2", "wall_width": "0.9 between grooves"}

    inner_diameter: float = option(30.0, kinds.LENGTH, "Of the space inside.")
    inner_height: float = option(
        50.0,
        kinds.LENGTH,
        "Of the space inside.",
        idle_with("fit_test", because="that has one height"),
    )
    nubs: int = option(2, kinds.whole(1, 3), "The maze goes round this many times.")
    clearance: float | None = option(
        None, kinds.LENGTH, "The gap between the parts.", usual="0.4, or 0.3 in resin"
    )
    assembled: bool = option(
        False, kinds.SWITCH, "Shut the box, instead of laying it out to print."
    )
    fit_test: bool = option(False, kinds.SWITCH, "Make a short open piece, to try the clearance.")
    verify: bool = shared(False, form.VERIFY)

    def __post_init__(self) -> None:
        self.limits.check_wall("base_thickness", self.base)
        self.limits.check_wall("wall_width", self.land)
        if not _CLEARANCES[0] <= self.gap <= _CLEARANCES[1]:
            raise OptionError.about(
                f"With --clearance={self.gap:g} the sleeve would bind or its nubs slip. "
                f"Give from {_CLEARANCES[0]} to {_CLEARANCES[1]}."
            )
        if (short := 2 * self.pitch - self._maze_height) > 0:
            raise OptionError.about(
                f"--inner-height={self.inner_height:g} leaves no room for a maze. Give "
                f"{math.ceil(self.inner_height + short) + 1} or more."
            )
        if (short := 4 * self.pitch * self.nubs / math.tau - self.radius) > 0:
            raise OptionError.about(
                f"--inner-diameter={self.inner_diameter:g} leaves no room for a maze. Give "
                f"{math.ceil(self.inner_diameter + 2 * short)} or more, or fewer --nubs."
            )

    @property
    def base(self) -> float:
        return self.base_thickness or 1.2

    @property
    def land(self) -> float:
        return self.wall_width or 0.9

    @property
    def gap(self) -> float:
        return self.clearance or self.usual.clearance

    @property
    def sway(self) -> float:
        """How far the sleeve can shift to draw all its nubs back at once."""
        return self.gap if self.nubs == 1 else 0.0

    @property
    def skirt(self) -> float:
        """How much further the sleeve reaches down, so that it can't tip off about a single nub.

        A sleeve that covers less than sqrt(2 * diameter * play) has room to turn over.
        """
        covered = 1.2 * math.sqrt(2 * 2 * self.radius * (2 * self.gap + _GIVE)) + 1
        return round(max(covered - _LEAST_COVERED, 0), 1) if self.nubs == 1 else 0.0

    @property
    def pitch(self) -> float:
        return 2 * MOUTH + self.land

    @property
    def radius(self) -> float:
        """The container's outer radius."""
        return self.inner_diameter / 2 + self.base + DEPTH

    @property
    def height(self) -> float:
        """The container's height."""
        return self.skirt + self._plain_height

    @property
    def _plain_height(self) -> float:
        return _TRIAL_HEIGHT + 2 * self.land if self.fit_test else END + self.inner_height

    @property
    def grip_height(self) -> float:
        return 2.5 if self.fit_test else min(max(_GRIP_SHARE * self._plain_height, 5), 12)

    @property
    def park_height(self) -> float:
        return self.grip_height + self.gap + self.skirt + _NUB_FROM_MOUTH

    @property
    def maze_bottom(self) -> float:
        return self.park_height + self.pitch / 2

    @property
    def _maze_height(self) -> float:
        return round(self.height - _TOP_BORDER - self.maze_bottom, 9)

    def panel(self) -> Panel:
        width, groove = math.tau * self.radius / self.nubs, 2 * MOUTH
        taller = HeightOption("inner_height", self.inner_height, 1 - _GRIP_SHARE)
        return Panel(width, self._maze_height, self.land, groove, groove, taller)


@dataclass(frozen=True)
class Grooves:
    """One period of the grooves, unrolled and cut at the seam."""

    box: BoxOptions
    maze: Maze
    solution: Solution
    scale: Scale
    seam: float

    def flat(self, points: Floats) -> Floats:
        """Convert layout coordinates to mm on the unrolled container."""
        origin = (self.seam, self.maze.layout.rims[1] * self.scale[1] + self.box.maze_bottom)
        return np.asarray(np.round((points * self.scale - origin) * (1, -1), 9))

    @cached_property
    def _approaches(self) -> tuple[Floats, Floats]:
        """The grooves from the park to the start's door, and from the goal's to above the rim."""
        box = self.box
        start, goal = self.flat(self.maze.layout.midpoints(np.array(self.maze.doors)))
        way_in = [(start[0] - box.pitch, box.park_height), (start[0], box.park_height), start]
        return np.array(way_in), np.array([goal, (goal[0], box.height + box.park_height)])

    @property
    def park(self) -> Floats:
        return np.asarray(self._approaches[0][0])

    @property
    def click_at(self) -> Floats:
        return np.add(self.park, (_CLICK_FROM_PARK, 0), dtype=np.float64)

    @cached_property
    def lines(self) -> Floats:
        """(n, 2, 2): the straight runs of the grooves in one period."""
        strokes = joined(*centre_lines(self.maze.layout, all_openings(self.maze)))
        runs = [*np.split(self.flat(strokes.points), strokes.offsets[1:-1]), *self._approaches]
        return np.array([pair for run in runs for pair in pairwise(run)])

    def cutter(self, play: float, low: float = -DEPTH, high: float = 0.3) -> Floats:
        """The corners of the tapered tool that cuts the grooves; with play, those of a nub."""
        sides = 4 if self.maze.layout.is_rectilinear else 12
        unit = np.exp(1j * (np.arange(sides) + 0.5) * math.tau / sides) / math.cos(math.pi / sides)
        rings = []
        for z in (low, high):
            ring = unit * (MOUTH + (MOUTH - FLOOR) * z / DEPTH - play) + 1j * DROP * z / DEPTH
            rings.append(np.column_stack((ring.real, ring.imag, np.full(sides, z))))
        return np.round(np.vstack(rings), 9)

    @property
    def girth(self) -> float:
        return math.tau * self.box.radius

    def way(self, solution: Solution) -> Floats:
        """The nub's path on the unrolled container, unwrapped across the seam."""
        layout = self.maze.layout
        gates = layout.midpoints(self.maze.passage_walls[solution.edges, 0])
        steps = np.insert(layout.centres[solution.path], np.arange(1, len(solution.path)), gates, 0)
        way = np.vstack((self._approaches[0], self.flat(steps), self._approaches[1]))
        way[:, 0] = np.unwrap(way[:, 0], period=self.girth / self.box.nubs)
        return way


def box_solid(box: BoxOptions, maze: Maze, solution: Solution) -> Solid:
    scale = box.panel().scale_for(maze.layout)
    _check_maze(box, maze, solution, scale)
    first = _Box(box, maze, solution, scale, 0.0)
    corners = (first.lines[:, :, None, 0] + first.cutter(0)[:, 0]).ravel()
    seams = relief.quiet_seams(np.append(corners, first.click_at[0]), box.panel().width)
    return first_sound(lambda seam: replace(first, seam=seam).solid(), seams)


def _check_maze(box: BoxOptions, maze: Maze, solution: Solution, scale: Scale) -> None:
    if solution.moves is None:
        raise OptionError("That maze has no way through, so the box would never open.")
    layout = maze.layout
    if box.fit_test and layout.narrowest(scale) < box.pitch - 0.01:
        raise OptionError.about(
            "A --fit-test is too short for these cells. Make it with --layout=square and cells "
            "of the default size: the fit is the same."
        )
    box.panel().clear_width(layout, scale)
    for door, rim in zip(maze.doors, layout.rims[::-1], strict=False):
        ys = None if door is None else layout.vertices[layout.walls[door], 1]
        if ys is None or abs(ys.mean() - rim) > 0.4 or len(maze.goals) > 1:
            raise OptionError.about(
                "A box's maze runs from a door in the bottom rim to one in the top rim. Give "
                "--start=bottom --goal=top."
            )


@dataclass(frozen=True)
class _Box(Grooves):
    def solid(self) -> Solid:
        box = self.box
        genus = int(box.fit_test)
        container = relief.finished(self._container(), genus)
        shut = relief.finished(self._sleeve(), genus)
        proofs = self._proofs(container, shut) if box.verify else ()
        top = float(shut.vertices[:, 2].max())
        across = 2 * (self._sleeve_radius + _FLUTE_DEPTH)
        turned = shut.vertices * (1, -1, -1) + (across + _APART, 0, top)
        sleeve = shut if box.assembled else checked(Mesh(turned, shut.faces), genus)
        dimensions = {
            "inner_diameter": box.inner_diameter,
            "inner_height": box.height if box.fit_test else box.inner_height,
            "diameter": across,
            "shut_height": top,
            "clearance": box.gap,
            "cell_size": min(self.scale),
        }
        parts = (Part("container", container, self._core, self._inlay), Part("sleeve", sleeve))
        finest = Relief(min(box.base, box.land), 2 * FLOOR, DEPTH)
        notes = (*self.maze.notes, *process_notes(box.limits, parts, finest))
        if box.gap < (usual := box.limits.clearance) - _TIGHTER - 1e-9 and not box.fit_test:
            advice = "The sleeve may bind, as {:g} mm is usual. Try this clearance with --fit-test."
            notes += (Message(advice, usual),)
        return Solid(self.maze, parts, self.scale, box.land, dimensions, notes, proofs=proofs)

    @cached_property
    def _facets(self) -> int:
        return relief.facets_for(self.box.radius, multiple=12)

    @property
    def _sleeve_radius(self) -> float:
        return self.box.radius + self.box.gap + _SLEEVE

    def _copies(self, xs: Floats) -> Iterator[Floats]:
        """The shifts that repeat something round the container, with a margin past the seam."""
        period = self.girth / self.box.nubs
        for turn in range(-2, self.box.nubs + 2):
            if xs.max() + turn * period > -4 and xs.min() + turn * period < self.girth + 4:
                yield np.array([turn * period, 0, 0])

    def _rolled(self, flat: Manifold) -> Manifold:
        return relief.rolled(flat, self.girth, self._facets, lambda it: self.box.radius + it[:, 2])

    def _container(self) -> Manifold:
        box, cutter = self.box, self.cutter(0)
        sweeps = np.pad(self.lines, ((0, 0), (0, 0), (0, 1)))[:, :, None] + cutter
        grooves = relief.union(
            Manifold.hull_points(sweep.reshape(-1, 3) + shift)
            for sweep in sweeps
            for shift in self._copies(sweep[..., 0])
        )
        # With the groove's floor, this ridge makes a triangle whose flanks the nub can ride.
        rise = box.gap + box.sway + CLICK
        flanks = [(-rise - 0.2, -DEPTH - 0.2), (rise + 0.2, -DEPTH - 0.2), (0, rise - DEPTH)]
        ridge = np.array([(x, y, z) for x, z in flanks for y in (-2.2, 2.2)]) + (*self.click_at, 0)
        grooves -= relief.union(
            Manifold.hull_points(ridge + it) for it in self._copies(ridge[:, 0])
        )

        bore = relief.bore_corners(box.inner_diameter / 2, self._facets)
        wall = relief.block(
            (0, 0 if box.fit_test else 1, bore - box.radius), (self.girth, box.height, 0)
        )
        grip = self._fluted().extrude(box.grip_height) + self._pointers(box.grip_height / 2)
        # The grip's hollow ends inside the wall, so that only the wall makes the bore.
        hollow = Manifold.cylinder(box.height, bore + box.base / 2, quality=self._facets)
        grip -= hollow.translate((0, 0, END))
        if box.skirt and not box.fit_test:  # the floor rises with the maze
            grip += Manifold.cylinder(END + box.skirt, bore + 0.7 * box.base, quality=self._facets)
        if box.fit_test:
            grip -= Manifold.cylinder(4 * END, bore + box.base / 3, center=True)
        return self._rolled(wall - grooves) + grip

    def _sleeve(self) -> Manifold:
        """The sleeve, placed as when the box is shut."""
        box = self.box
        mouth, roof = box.grip_height + box.gap, box.height + box.gap
        top = roof if box.fit_test else roof + END
        bore = relief.bore_corners(box.radius + box.gap, self._facets)
        shell = self._fluted().extrude(top - mouth).translate((0, 0, mouth))
        shell += self._pointers(box.park_height + 1)
        hollow = Manifold.cylinder(roof + box.fit_test, bore, quality=self._facets)
        return shell - hollow + self._at_each_nub(self._nub())

    def _nub(self) -> Manifold:
        """A nub, curved like the grooves. A flat one would bind, and lift off a slim sleeve."""
        box = self.box

        def onto(points: Floats) -> Floats:
            x, y, z = (points + np.append(self.park, 0)).T
            around = (box.radius + z) * np.exp(1j * x / box.radius)
            return np.column_stack((around.real, around.imag, y))

        flat = Manifold.hull_points(self.cutter(0.8 * box.gap, box.gap - DEPTH, box.gap + 0.4))
        return relief.to_manifold(relief.bent(flat, [_NUB_FACET], onto, []))

    def _at_each_nub(self, solid: Manifold) -> Manifold:
        turns = np.arange(self.box.nubs) * 360 / self.box.nubs
        return relief.union(solid.rotate((0, 0, turn)) for turn in turns)

    def _fluted(self) -> CrossSection:
        """The outline of both parts, with a valley at each nub."""
        flutes = 6 * max(2, round(math.tau * self._sleeve_radius / _FLUTE_WIDTH / 6))
        phase = np.arange(6 * flutes) / 6
        radii = self._sleeve_radius + _FLUTE_DEPTH * (1 - np.sin(((phase + 0.5) % 1) * math.pi))
        points = radii * np.exp(1j * (phase * math.tau / flutes + self.park[0] / self.box.radius))
        return CrossSection([np.column_stack((points.real, points.imag))])

    def _pointers(self, height: float) -> Manifold:
        """Raised diamonds in line with the nubs when the box is shut. Their faces are steep."""
        half, inner = min(3.2, 0.48 * self.box.grip_height), self._sleeve_radius - 0.2
        corners = [(inner, y, height + z) for y, z in ((-2, 0), (2, 0), (0, -half), (0, half))]
        tip = (inner + min(0.2 + _FLUTE_DEPTH, 0.8 * half), 0, height)
        diamond = Manifold.hull_points([*corners, tip])
        turn = math.degrees(self.park[0] / self.box.radius)
        return self._at_each_nub(diamond.rotate((0, 0, turn)))

    def _core(self) -> Manifold:
        box, radius = self.box, self.box.radius - DEPTH + relief.COLOUR_LEVEL
        stem = Manifold.cylinder(3 * box.height, radius, quality=self._facets, center=True)
        reach = 2 * self._sleeve_radius
        return stem + relief.block((-reach, -reach, -1), (reach, reach, box.grip_height + 0.1))

    def _inlay(self, solution: Solution) -> Manifold:
        way = self.way(solution)[1:] - (0, DROP)
        period = self.girth / self.box.nubs
        turns = math.ceil(np.abs(way[:, 0]).max() / period) + self.box.nubs + 1
        copies = [way + (turn * period, 0) for turn in range(-turns, turns)]
        lines = shapely.linestrings(copies)
        strip = shapely.union_all(shapely.buffer(lines, 0.7 * FLOOR, quad_segs=3))
        low, high = -DEPTH - self.box.base / 3, -DEPTH + relief.COLOUR_LEVEL / 2
        window = relief.block((0, 0, -9), (self.girth, 2 * self.box.height, 9))
        return self._rolled(relief.raised(strip, low, high) ^ window)

    def _proofs(self, container: Mesh, shut: Mesh) -> tuple[str, ...]:
        def move(sleeve: Manifold, at: Floats, is_swayed: bool) -> Manifold:
            along, up = at - self.park
            shift = 0.98 * self.box.sway * is_swayed * np.exp(1j * at[0] / self.box.radius)
            turned = sleeve.rotate((0, 0, math.degrees(along / self.box.radius)))
            return turned.translate((shift.real, shift.imag, up))

        layout = self.maze.layout
        standing = np.setdiff1d(np.flatnonzero(self.maze.standing), layout.sealed)
        walls = self.flat(layout.midpoints(standing))
        # The sleeve is loosest with its nubs highest, and nowhere near the way out.
        places, way, period = (
            self.flat(layout.centres),
            self.way(self.solution),
            self.box.panel().width,
        )
        from_exit = np.abs((places[:, 0] - way[-1, 0] + period / 2) % period - period / 2)
        is_away = from_exit >= min(self.box.pitch, from_exit.max())
        loosest = places[np.lexsort((from_exit, places[:, 1].round(3), is_away))[-1]]
        angles = loosest[0] / self.box.radius + np.arange(self.box.nubs) * math.tau / self.box.nubs
        around = (self.box.radius - DEPTH / 3) * np.exp(1j * angles)
        nubs = np.column_stack((around.real, around.imag, np.full(len(around), loosest[1])))
        return prove_box(container, shut, move, way, walls, (loosest, nubs))
