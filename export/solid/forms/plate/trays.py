"""A maze on levels as a ball puzzle: trays that stack on pins, under a cover, held by pegs.

A tray's underside is flat, and is the ceiling of the tray below. It stands on z = 0.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import cross, norms
from mazesmith.core.levels import levels_of, part_on
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.geometry import balls
from mazesmith.export.geometry.polygons import CLEANING, filled, grown
from mazesmith.export.solid import lettering
from mazesmith.export.solid.forms.plate import lids, pegs
from mazesmith.export.solid.forms.plate.flat import FlatMaze, cell_size
from mazesmith.export.solid.forms.plate.options import COVER, PIN, PlateOptions
from mazesmith.export.solid.forms.plate.steps import HOW, steps
from mazesmith.export.solid.forms.plate.windows import notches, peepholes
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.soundness import checked
from mazesmith.export.solid.model import Guide, Instructions, Part, Solid, posed
from mazesmith.export.solid.printability import Relief, lettering_notes, process_notes
from mazesmith.export.solid.process import BED

Shift = tuple[float, float, float]

# Lengths are in mm.
_LIFT = 0.02  # between stacked parts, so that a reader keeps them apart
_APART = 6.0  # between parts on the bed
_OVER_A_SOCKET = 0.8
_PIN_CHAMFER = 0.4
_NUMBER_DEPTH = 0.6
_SEAM = 0.5  # a groove shows each joint, and lets a nail part it
_PIN_PLACES = 40  # round the rim, among which pins are chosen
_UNLIKE = 0.8  # by which pins miss the wrong sockets
_TALLEST = 2.5  # diameters of the ball: walls are raised so far to make the stack a cube
_VIEW_ON_THE_BED = (60, -12)  # the elevation and turn, in degrees
_PEGS = 3
_SILL = 0.15  # diameters of the ball, from the floor to a notch in the rim
_ARROW = 1.7  # half its length
_HOLD_TOGETHER = (
    "Stack the trays with number 1 on top, under the cover, and push the pegs down until they "
    "click. To take it apart, push them out from below."
)


def trays_solid(plate: PlateOptions, maze: Maze, solution: Solution) -> Solid:
    """Build the cover, a tray for each level, and the pegs."""
    balls.check_ends(maze)
    maze = balls.shut_in(maze)
    solid = _Stack(plate, maze, cell_size(plate, maze)).solid()
    if solution.moves is None:
        return solid
    way = Guide("", "Roll the ball through", maze, solution, solid.scale, steps(maze, solution))
    return replace(solid, guides=(way,), instructions=Instructions("How to solve it", HOW))


@dataclass(frozen=True)
class _Stack:
    """Part 0 is the cover, and part n the tray of level n."""

    plate: PlateOptions
    maze: Maze
    cell: float

    def solid(self) -> Solid:
        plate = self.plate
        words = self._inscription()
        upright = [self._cover(words), *(self._tray(part) for part in self._parts[1:])]
        parts = tuple(self._part(part, mesh) for part, mesh in enumerate(upright))
        peg = relief.finished(self._peg.flat(), genus=0)
        parts += tuple(
            Part(f"peg-{index + 1}", checked(peg.moved(self._peg_place(index)), genus=0))
            for index in range(_PEGS)
        )
        proofs = self._proofs(upright, peg) if plate.verify else ()

        clear = self._levels[0].clear
        finest = Relief(min(plate.wall, plate.base), clear, self._depth - plate.base)
        notes = [*self.maze.notes, _HOLD_TOGETHER]
        notes += process_notes(plate.limits, [Part("", mesh) for mesh in upright], finest)
        proof_sheet = None
        if words:
            notes += lettering_notes(plate.limits, words, "Give fewer letters.")
            proof_sheet = lettering.proof_sheet(
                lettering.flipped(self._outline), lettering.flipped(words)
            )
        dimensions = {
            "cell_size": self.cell,
            "passage_width": clear,
            "stack_width": self._size[0],
            "stack_height": len(self._levels) * self._depth + COVER,
        }
        shutting = [
            posed(False, np.subtract(self._stacked(part), self._place(part)))
            for part in self._parts
        ]
        shutting += [
            pose @ np.linalg.inv(self._peg_place(index))
            for index, pose in enumerate(self._peg_poses)
        ]
        return Solid(
            self.maze,
            parts,
            (self.cell, self.cell),
            plate.wall,
            dimensions,
            tuple(notes),
            proofs=proofs,
            inscription=proof_sheet,
            is_one_print=plate.assembled,
            view=None if plate.assembled else _VIEW_ON_THE_BED,
            arrangements={} if plate.assembled else {"shut": shutting},
        )

    def _proofs(self, upright: list[Mesh], peg: Mesh) -> tuple[str, ...]:
        from mazesmith.export.solid.proofs.stack import prove_pegs, prove_stack

        plate = self.plate
        stacked = [_shifted(mesh, self._stacked(part)) for part, mesh in enumerate(upright)]
        held = prove_pegs(stacked, [peg.moved(pose) for pose in self._peg_poses])
        return held + prove_stack(
            stacked,
            [self._stacked(part)[2] for part in self._parts],
            plate.base,
            plate.ball or 0,
            plate.gap,
            [self._holes(part) for part in self._parts],
            [level.along_walls() for level in self._levels],
        )

    @property
    def _parts(self) -> range:
        return range(len(self._levels) + 1)

    @cached_property
    def _levels(self) -> list[FlatMaze]:
        return [FlatMaze(self.plate, level, self.cell) for level in levels_of(self.maze)]

    @cached_property
    def _inside(self) -> shapely.Geometry:
        """The area up to the middle of the outer wall, without the steps of its cells."""
        plan = self._levels[0].plan
        return plan if self.maze.traits.has_exact_border else lids.following(plan, self.cell)

    @cached_property
    def _outline(self) -> shapely.Geometry:
        beyond = self.plate.rim - self.plate.wall / 2
        sharp = self.maze.layout.is_rectilinear and len(self._inside.exterior.coords) == 5
        rounded = grown(grown(self._inside, beyond - PIN, sharp), PIN)
        return shapely.simplify(filled(rounded), CLEANING)

    @property
    def _size(self) -> tuple[float, float]:
        return lettering.size_of(self._outline)

    @cached_property
    def _depth(self) -> float:
        """The height of a tray, without its pins."""
        plate = self.plate
        usual = plate.base + plate.height
        cubic = round((min(self._size) - COVER) / len(self._levels), 2)
        is_cube = usual < cubic <= plate.base + _TALLEST * (plate.ball or 0)
        return cubic if is_cube and not plate.wall_height else usual

    @cached_property
    def _rim_line(self) -> Floats:
        """Points spaced evenly along the middle of the rim, from its front."""
        ring = filled(grown(self._inside, (self.plate.rim - self.plate.wall) / 2)).exterior
        front = ring.project(shapely.Point(0, ring.bounds[1]))
        along = (front + np.arange(_PIN_PLACES) * ring.length / _PIN_PLACES) % ring.length
        return np.asarray(shapely.get_coordinates(shapely.line_interpolate_point(ring, along)))

    @cached_property
    def _peg(self) -> pegs.Peg:
        return pegs.Peg(self._stacked(0)[2] + COVER)

    @cached_property
    def _peg_poses(self) -> list[Floats]:
        """Stand the pegs at even steps round the rim, each where that is straightest."""
        line = self._rim_line
        before, after = np.roll(line, 1, axis=0), np.roll(line, -1, axis=0)
        bends = np.round(norms(before + after - 2 * line), 1)
        poses = []
        for peg in range(_PEGS):
            near = round((peg + 0.5) * _PIN_PLACES / _PEGS) + np.array([0, -1, 1, -2, 2, -3, 3])
            place = near[bends[near].argmin()]
            along = after[place] - before[place]
            poses.append(pegs.stood(line[place], along / np.hypot(*along)))
        return poses

    @property
    def _peg_middles(self) -> Floats:
        return np.array([(pose @ (0, 0, pegs.THICKNESS / 2, 1))[:2] for pose in self._peg_poses])

    def _peg_place(self, index: int) -> Floats:
        """Return the move of a peg to its place in the file: in a row, behind the trays."""
        if self.plate.assembled:
            return self._peg_poses[index]
        left, _, _, back = self._outline.bounds
        across = left + self._peg.length + (self._peg.length + _APART) * (index % 2)
        return posed(
            False, (across, back + _APART + 2 * pegs.REACH * (0.2 + 1.2 * (index // 2)), 0), 90
        )

    def _peg_slots(self, part: int) -> Manifold:
        slots = relief.union(self._peg.slot().transform(pose[:3]) for pose in self._peg_poses)
        return slots.translate(np.negative(self._stacked(part)))

    @cached_property
    def _pins(self) -> list[Floats]:
        """For each tray, the three places of the pins on its rim.

        No two sides of such a triangle are alike, nor any two triangles. So a part fits only on
        its own neighbour, and neither turned nor flipped.
        """
        from_the_number = norms(self._rim_line - self._rim_line[0])
        from_a_peg = norms(self._rim_line[:, None] - self._peg_middles).min(axis=1)
        is_free = from_a_peg > pegs.REACH + PIN + self.plate.gap + _OVER_A_SOCKET
        places = self._rim_line[is_free & (from_the_number > 1.3 * self.plate.rim)]
        triangles = places[np.array(list(combinations(range(len(places)), 3)), int).reshape(-1, 3)]
        sides = triangles - np.roll(triangles, 1, axis=1)
        areas = np.round(np.abs(cross(sides[:, 0], sides[:, 1])), 3)
        lengths = np.sort(norms(sides))
        least = 2 * self.plate.gap + _UNLIKE
        is_fit = (np.diff(lengths) > least).all(axis=1) & (lengths[:, 0] > self.plate.rim)
        chosen = []
        for _ in self._levels:
            if not is_fit.any():
                raise OptionError.about(
                    "Trays so small can't each have pins of their own. Give more cells, or fewer "
                    "--levels."
                )
            best = np.argmax(np.where(is_fit, areas, 0))  # the steadiest
            is_fit &= (np.abs(lengths - lengths[best]) > least).any(axis=1)
            chosen.append(triangles[best])
        return chosen

    @property
    def _pin_length(self) -> float:
        return min(COVER, self._depth - _OVER_A_SOCKET - PIN - 2 * self.plate.gap)

    def _holes(self, part: int) -> Floats:
        """Return the middles of the holes that the ball falls through."""
        cells = balls.falls(self._levels[part - 1].maze) if part else [self.maze.start]
        return self._levels[0].points(self.maze.layout.centres[cells])

    def _openings(self, part: int) -> shapely.Geometry:
        ball = self.plate.ball or 0
        radius = (ball + balls.play(ball)) / 2
        return grown(shapely.multipoints(self._holes(part)), radius)

    def _cover(self, words: shapely.Geometry | None) -> Mesh:
        sockets = grown(shapely.multipoints(self._pins[0]), PIN + self.plate.gap)
        entrance = self._openings(0)
        windows = peepholes(
            self._levels[0], shapely.union(entrance, words.envelope if words else entrance)
        )
        pierced = self._outline.difference(shapely.union_all([sockets, entrance, windows]))
        # An arrow shows the front, for the guide in words.
        arrow = shapely.Polygon(self._rim_line[0] + _ARROW * np.array([(-1, 1), (1, 1), (0, -1)]))
        cover = relief.raised(pierced, 0, COVER) - self._peg_slots(0)
        cover -= relief.raised(arrow, COVER - _NUMBER_DEPTH, 2 * COVER)
        if words:
            cover -= relief.raised(words, COVER - self.plate.usual.engraving, 2 * COVER)
        holes = len(self._pins[0]) + 1 + _PEGS + shapely.get_num_geometries(windows)
        return relief.finished(cover, genus=holes)

    def _inscription(self) -> shapely.Geometry | None:
        plate = self.plate
        if not plate.inscription:
            return None
        words = lettering.flipped(lettering.words(plate.inscription, plate.font))
        room = self._inside.difference(grown(self._openings(0), 1))
        return lettering.fitted(words, room, lettering.LARGEST_EM, plate.usual, "inscription")

    def _tray(self, part: int) -> Mesh:
        level, top, base = self._levels[part - 1], self._depth, self.plate.base
        passages = level.plan.difference(level.walls)
        number = lettering.flipped(lettering.words(str(part), None))
        scale = (self.plate.rim - 2) / max(lettering.size_of(number))
        number = lettering.for_cutting(lettering.scaled(number, scale, self._rim_line[0]))
        windows = peepholes(level, self._openings(part))
        fittings = np.vstack((*self._pins[part - 1 : part + 1], self._rim_line[:1]))
        taken = grown(shapely.multipoints(fittings), PIN + self.plate.gap + 0.3)
        taken = taken.union(grown(shapely.multipoints(self._peg_middles), pegs.REACH))
        sill = base + _SILL * (self.plate.ball or 0)
        cuts = [
            self._peg_slots(part),
            relief.raised(notches(level, self._outline, taken), sill, 2 * top),
            relief.raised(windows, -1, base + 0.5),
            relief.raised(passages, base, 2 * top),
            relief.raised(self._openings(part), -1, base + 0.5),
            relief.raised(number, top - _NUMBER_DEPTH, 2 * top),
            *self._sockets(part),
        ]
        tray = relief.raised(self._outline, 0, top - _SEAM)
        tray += relief.raised(grown(self._outline, -_SEAM), top / 2, top)
        tray -= relief.union(cuts)
        tip = top + self._pin_length
        pin = _revolved([(PIN, top - 0.3), (PIN, tip - _PIN_CHAMFER), (PIN - _PIN_CHAMFER, tip)])
        pins = [pin.translate((x, y, 0)) for x, y in self._pins[part - 1].tolist()]
        holes = len(self._holes(part)) + _PEGS + shapely.get_num_geometries(windows)
        return relief.finished(relief.union([tray, *pins]), genus=holes)

    def _sockets(self, part: int) -> list[Manifold]:
        """Build the holes for the pins of the tray below. Their pointed roofs need no support."""
        if part == len(self._levels):
            return []
        radius = PIN + self.plate.gap
        depth = self._pin_length + self.plate.gap / 2
        socket = _revolved([(radius, -1), (radius, depth), (0, depth + 1.02 * radius)])
        return [socket.translate((x, y, 0)) for x, y in self._pins[part].tolist()]

    def _stacked(self, part: int) -> Shift:
        """Return a part's place in the stack."""
        return 0, 0, (len(self._levels) - part) * (self._depth + _LIFT)

    def _place(self, part: int) -> Shift:
        """Return a part's place in the file: in rows on the bed, with the cover last."""
        if self.plate.assembled:
            return self._stacked(part)
        across, down = np.add(self._size, _APART).tolist()
        count = len(self._parts)
        for_a_square = math.ceil(math.sqrt(count * down / across))
        columns = max(int(min(for_a_square, (BED + _APART) // across)), 2)
        row, column = divmod((part - 1) % count, columns)
        return column * across, -row * down, 0

    def _part(self, part: int, mesh: Mesh) -> Part:
        placed = checked(_shifted(mesh, self._place(part)), genus=None)
        if part == 0:
            return Part("cover", placed)
        return Part(f"tray-{part}", placed, partial(self._core, part), partial(self._inlay, part))

    def _core(self, part: int) -> Manifold:
        floor = relief.raised(
            grown(self._outline, 1), -_LIFT / 2, self.plate.base + relief.COLOUR_LEVEL
        )
        return floor.translate(self._place(part))

    def _inlay(self, part: int, solution: Solution) -> Manifold:
        level, base = self._levels[part - 1], self.plate.base
        strip = level.strip(part_on(level.maze, solution))
        low, high = base - min(relief.INLAY_DEPTH, base / 3), base + relief.COLOUR_LEVEL / 2
        return relief.raised(strip, low, high).translate(self._place(part))


def _shifted(mesh: Mesh, by: Shift) -> Mesh:
    return Mesh(mesh.vertices + by, mesh.faces)


def _revolved(profile: list[tuple[float, float]]) -> Manifold:
    """Build a convex solid about the z axis, through these radii and heights."""
    facets = relief.facets_for(PIN)
    around = np.exp(1j * np.arange(facets) * math.tau / facets)
    return Manifold.hull_points(
        [(point.real, point.imag, z) for radius, z in profile for point in radius * around]
    )
