"""A maze on levels as a ball puzzle: trays that stack on pins, under a cover.

A tray's underside is flat, and is the ceiling of the tray below. It stands on z = 0.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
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
from mazesmith.export.solid.forms.plate import lids
from mazesmith.export.solid.forms.plate.flat import FlatMaze, cell_size
from mazesmith.export.solid.forms.plate.options import COVER, PIN, PlateOptions
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.soundness import checked
from mazesmith.export.solid.model import Part, Solid, posed
from mazesmith.export.solid.printability import BED, Relief, lettering_notes, process_notes
from mazesmith.export.solid.stack_proof import prove_stack

_LIFT = 0.02  # mm between stacked parts, so that a reader keeps them apart
_APART, _OVER_A_SOCKET, _NUMBER_DEPTH = 6.0, 0.8, 0.6
_SEAM = 0.5  # mm: a groove shows each joint, and lets a nail part it
_PIN_PLACES = 40
_UNLIKE = 0.8  # mm by which pins miss the wrong sockets
_TALLEST = 2.5  # diameters of the ball: walls are raised so far to make the stack a cube
_HOLD_TOGETHER = (
    "Stack the trays with number 1 on top, under the cover. The pins only line them up: hold the "
    "stack with glue or a band."
)


def trays_solid(plate: PlateOptions, maze: Maze) -> Solid:
    balls.check_ends(maze)
    maze = balls.shut_in(maze)
    return _Stack(plate, maze, cell_size(plate, maze)).solid()


@dataclass(frozen=True)
class _Stack:
    """Part 0 is the cover, and part n the tray of level n."""

    plate: PlateOptions
    maze: Maze
    cell: float

    def solid(self) -> Solid:
        plate, count = self.plate, len(self._levels)
        words = self._inscription()
        upright = [self._cover(words), *(self._tray(it) for it in range(1, count + 1))]
        parts = [self._part(*it) for it in enumerate(upright)]
        clear, proofs = self._levels[0].clear, tuple[str, ...]()
        if plate.verify:
            proofs = prove_stack(
                [self._moved(it, self._stacked(at)) for at, it in enumerate(upright)],
                [self._stacked(it)[2] for it in range(count + 1)],
                *(plate.base, plate.ball or 0, plate.gap),
                [self._holes(it) for it in range(count + 1)],
                [it.along_walls() for it in self._levels],
            )
        notes = [*self.maze.notes, _HOLD_TOGETHER]
        finest = Relief(min(plate.wall, plate.base), clear, self._depth - plate.base)
        notes += process_notes(plate.limits, [Part("", it) for it in upright], finest)
        notes += lettering_notes(plate.limits, words, "Give fewer letters.") if words else ()
        sizes = {"cell_size": self.cell, "passage_width": clear}
        sizes |= {"stack_width": self._size[0], "stack_height": count * self._depth + COVER}
        outline = lettering.flipped(self._outline)
        shutting = [
            posed(False, np.subtract(self._stacked(it), self._place(it))) for it in range(count + 1)
        ]
        return Solid(
            *(self.maze, tuple(parts), (self.cell, self.cell), plate.wall, sizes, tuple(notes)),
            proofs=proofs,
            inscription=lettering.proof_sheet(outline, lettering.flipped(words)) if words else None,
            view=None if plate.assembled else (60, -12),
            arrangements={} if plate.assembled else {"shut": shutting},
        )

    @cached_property
    def _levels(self) -> list[FlatMaze]:
        return [FlatMaze(self.plate, it, self.cell) for it in levels_of(self.maze)]

    @cached_property
    def _inside(self) -> shapely.Geometry:
        """Up to the middle of the outer wall, with the steps of its cells smoothed away."""
        return lids.following(self._levels[0].plan, self.cell)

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
        plate, usual = self.plate, self.plate.base + self.plate.height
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
    def _pins(self) -> list[Floats]:
        """For each tray, the three places of the pins on its rim.

        No two sides of such a triangle are alike, nor any two triangles. So a part fits only on
        its own neighbour, and neither turned nor flipped.
        """
        places = self._rim_line[norms(self._rim_line - self._rim_line[0]) > 1.3 * self.plate.rim]
        triangles = places[np.array(list(combinations(range(len(places)), 3)))]
        sides = triangles - np.roll(triangles, 1, axis=1)
        areas = np.round(np.abs(cross(sides[:, 0], sides[:, 1])), 3)
        lengths, least = np.sort(norms(sides)), 2 * self.plate.gap + _UNLIKE
        is_fit = (np.diff(lengths) > least).all(axis=1) & (lengths[:, 0] > self.plate.rim)
        chosen = []
        for _ in self._levels:
            if not is_fit.any():
                raise OptionError.about(
                    "Trays so small can't each have pins of their own. Give more cells, or fewer "
                    "--levels."
                )
            best = np.argmax(areas * is_fit)
            is_fit &= (np.abs(lengths - lengths[best]) > least).any(axis=1)
            chosen.append(triangles[best])
        return chosen

    @property
    def _pin_length(self) -> float:
        return min(COVER, self._depth - _OVER_A_SOCKET - PIN - 2 * self.plate.gap)

    def _holes(self, part: int) -> Floats:
        """The middles of the holes that the ball falls through."""
        cells = balls.falls(self._levels[part - 1].maze) if part else [self.maze.start]
        return self._levels[0].points(self.maze.layout.centres[cells])

    def _openings(self, part: int) -> shapely.Geometry:
        radius = ((ball := self.plate.ball or 0) + balls.play(ball)) / 2
        return grown(shapely.multipoints(self._holes(part)), radius)

    def _cover(self, words: shapely.Geometry | None) -> Mesh:
        sockets = grown(shapely.multipoints(self._pins[0]), PIN + self.plate.gap)
        pierced = self._outline.difference(shapely.union(sockets, self._openings(0)))
        cover = relief.raised(pierced, 0, COVER)
        if words:
            cover -= relief.raised(words, COVER - self.plate.usual.engraving, 2 * COVER)
        return relief.finished(cover, genus=len(self._pins[0]) + 1)

    def _inscription(self) -> shapely.Geometry | None:
        if not (plate := self.plate).inscription:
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
        cuts = [
            relief.raised(passages, base, 2 * top),
            relief.raised(self._openings(part), -1, base + 0.5),
            relief.raised(number, top - _NUMBER_DEPTH, 2 * top),
            *self._sockets(part),
        ]
        tray = relief.raised(self._outline, 0, top - _SEAM)
        tray += relief.raised(grown(self._outline, -_SEAM), top / 2, top)
        tray -= relief.union(cuts)
        tip, shaft = top + self._pin_length, top + self._pin_length - 0.4
        pin = _turned([(PIN, top - 0.3), (PIN, shaft), (PIN - 0.4, tip)])
        pins = (pin.translate((*it, 0)) for it in self._pins[part - 1].tolist())
        return relief.finished(relief.union([tray, *pins]), genus=len(self._holes(part)))

    def _sockets(self, part: int) -> Iterator[Manifold]:
        """Each has a pointed roof, which prints without support."""
        radius, depth = PIN + self.plate.gap, self._pin_length + self.plate.gap / 2
        socket = _turned([(radius, -1), (radius, depth), (0, depth + 1.02 * radius)])
        places = self._pins[part].tolist() if part < len(self._levels) else []
        return (socket.translate((*it, 0)) for it in places)

    def _stacked(self, part: int) -> tuple[float, float, float]:
        return 0, 0, (len(self._levels) - part) * (self._depth + _LIFT)

    def _place(self, part: int) -> tuple[float, float, float]:
        if self.plate.assembled:
            return self._stacked(part)
        (across, down), count = np.add(self._size, _APART).tolist(), len(self._levels) + 1
        columns = min(math.ceil(math.sqrt(count * down / across)), (BED + _APART) // across)
        row, column = divmod((part - 1) % count, max(int(columns), 2))
        return column * across, -row * down, 0

    @staticmethod
    def _moved(mesh: Mesh, by: tuple[float, float, float]) -> Mesh:
        return Mesh(mesh.vertices + by, mesh.faces)

    def _part(self, part: int, mesh: Mesh) -> Part:
        placed = checked(self._moved(mesh, self._place(part)), genus=None)
        if not part:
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


def _turned(profile: list[tuple[float, float]]) -> Manifold:
    """A convex solid about the z axis, through these radii and heights."""
    facets = relief.facets_for(PIN)
    around = np.exp(1j * np.arange(facets) * math.tau / facets)
    return Manifold.hull_points(
        [(it.real, it.imag, z) for radius, z in profile for it in radius * around]
    )
