"""The meshes of a puzzle box. In the flat, z = 0 is the container's outside."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.solid.forms.box.grooves import Grooves
from mazesmith.export.solid.forms.box.options import CLICK, DEPTH, DROP, END, FLOOR, BoxOptions
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.soundness import checked, first_sound
from mazesmith.export.solid.mesh.triangles import Mesh
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.panel import too_fine_notes
from mazesmith.export.solid.proofs import prove_box

_SLEEVE = 1.6  # mm thick, under the flutes
_FLUTE_DEPTH, _FLUTE_WIDTH = 0.7, 6.0
_NUB_FACET = 0.7
_APART = 8.0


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
        notes = self.maze.notes + too_fine_notes(box.limits, min(box.base, box.land))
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
        radius = self.box.radius
        onto = relief.round_the_axis(self.girth, self._facets, lambda points: radius + points[:, 2])
        ends = [(0, 0.0), (0, self.girth)]
        return relief.sewn(relief.bent(flat, [self.girth / self._facets], onto, ends))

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
        return self._at_each_nub(
            diamond.rotate((0, 0, math.degrees(self.park[0] / self.box.radius)))
        )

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
        strip = shapely.union_all(
            shapely.buffer(shapely.linestrings(copies), 0.7 * FLOOR, quad_segs=3)
        )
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
        walls = self.flat(
            layout.midpoints(np.setdiff1d(np.flatnonzero(self.maze.standing), layout.sealed))
        )
        return prove_box(container, shut, move, self.way(self.solution), walls)
