"""The mesh of a signet ring: its body, with the maze cut into its face.

It is built with its face up, and then turned over, since the face is all that it can stand on.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.marks import room_in
from mazesmith.export.geometry.polygons import (
    CLEANING,
    cell_area,
    filled,
    floor_plan,
    grown,
    wall_ground,
)
from mazesmith.export.solid.forms.ring.options import RingOptions
from mazesmith.export.solid.forms.ring.signet import Signet
from mazesmith.export.solid.forms.ring.signet_body import body, face_height
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.forms.tube.inscription import Inscription, inscription_of
from mazesmith.export.solid.lettering import for_cutting, size_of
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import plaque_letters, trail, upright
from mazesmith.export.solid.model import Part, Solid, posed
from mazesmith.export.solid.printability import Relief, gap_between, process_notes

_VIEW = (43, -24)  # the elevation and turn, in degrees

# In mm.
_HOLLOW = 0.7  # the least radius of a hollow in the face's outline
_CUSHION = 0.3  # of the face's shorter side: the radius of its corners, about words
_LARGEST_MARK = 0.8  # its radius
_LETTER_FACET = 0.4
_FAR = 99.0


def signet_solid(ring: RingOptions, maze: Maze) -> Solid:
    signet = ring.signet_sizes()
    assert signet.fit
    seal = _Seal(signet, maze, (signet.fit.cell, signet.fit.cell))
    inscription = inscription_of(_inside(ring, signet))
    part = seal.part(inscription)

    land, slot = seal.clear, signet.wall_width
    if not signet.is_engraved:
        land, slot = slot, land
    round_marks = math.inf if seal.marks.is_empty else gap_between(seal.walls, seal.marks)
    finest = Relief(land + 0.01, slot, signet.depth, round_marks=round_marks)
    notes = [*maze.notes, *process_notes(signet.process, [part], finest)]
    if signet.process.needs_slopes:
        notes.append("It lies on its face, and the band overhangs. Print it with supports.")
    dimensions = {
        "inner_diameter": 2 * signet.bore_radius,
        "face_size": max(size_of(seal.outline)),
        "band_width": signet.band_width,
        "thickness": signet.back,
        "cell_size": signet.fit.cell,
    }
    solid = Solid(
        maze, (part,), seal.scale, signet.wall_width, dimensions, tuple(notes), view=_VIEW
    )
    return inscription.added_to(solid) if inscription else solid


def _inside(ring: RingOptions, signet: Signet) -> Tube:
    """Return the plain band whose bore is the signet's, for setting the inscription."""
    return Tube(
        "ring",
        signet.process,
        bore_radius=signet.bore_radius - signet.polish,
        height=max(signet.band_width, 2.5),
        base_thickness=signet.back + signet.polish,
        wall_width=signet.process.wall,
        wall_height=signet.depth,
        corridor=0,
        height_option="band_width",
        inscription=ring.inscription,
        font=ring.font,
        inscription_size=ring.inscription_size,
        polish=signet.polish,
    )


@dataclass(frozen=True)
class _Seal:
    """A maze on a signet. Areas are in mm about the middle of the face, with y up."""

    signet: Signet
    maze: Maze
    scale: Scale

    def part(self, inscription: Inscription | None) -> Part:
        signet = self.signet
        cut = shapely.union_all([self.walls, self.marks, self._letters])
        if not signet.is_engraved:
            cut = grown(self.outline, 1).difference(cut)
        elif self.maze.traits.is_lettering:
            cut = shapely.union(cut, self._background)
        whole = body(signet, self.outline) - relief.raised(cut, self._floor, _FAR)
        if inscription:
            whole -= self._words(inscription)
        mesh = relief.finished(self._face_down(whole), genus=1)
        part = Part("ring", mesh, self._core, self._inlay, pose=posed(True, (0, 0, 0)))
        if self.maze.layout.plaque and signet.is_engraved:
            return replace(part, filling=self._inlaid_letters, fills_like="base")
        return part

    @property
    def clear(self) -> float:
        """The width of the narrowest passage."""
        return self.maze.layout.narrowest(self.scale) - self.signet.wall_width

    @cached_property
    def walls(self) -> shapely.Geometry:
        maze, width = self.maze, self.signet.wall_width
        is_sharp = maze.layout.is_rectilinear
        return self._upright(wall_ground(maze, maze.wall_strokes(), self.scale, width, is_sharp))

    @cached_property
    def marks(self) -> shapely.Geometry:
        """A dot at each end that has no door, and at each stop. A star would be too fine."""
        maze, signet = self.maze, self.signet
        least = (signet.process.groove if signet.is_engraved else signet.process.wall) / 2
        beside = signet.usual.wall if signet.is_engraved else signet.usual.groove
        dots = []
        for cell in (*(cell for cell, door in maze.ends if door is None), *maze.via):
            room = (room_in(maze.layout, cell, self.scale) - signet.wall_width) / 2
            radius = float(np.clip(min(room - beside / 2, room / 2), least, _LARGEST_MARK))
            dots.append(shapely.Point(maze.layout.centres[cell] * self.scale).buffer(radius, 6))
        return self._upright(shapely.union_all(dots))

    @cached_property
    def outline(self) -> shapely.Geometry:
        """The edge of the face. It follows the maze's own, and words lie on a cushion."""
        plan = self._upright(floor_plan(self.maze.layout, self.scale))
        border = self.signet.border + self.signet.polish
        if self.maze.traits.is_lettering:
            corner = _CUSHION * min(size_of(plan))
            cushion = grown(grown(plan.envelope, -corner), corner)
            plan = shapely.union(plan, cushion).convex_hull
        return shapely.simplify(filled(grown(grown(plan, border + _HOLLOW), -_HOLLOW)), CLEANING)

    @property
    def _background(self) -> shapely.Geometry:
        """The face about a letter, which is sunk so that the letter stands out."""
        signet = self.signet
        letter = self._upright(cell_area(self.maze.layout, self.scale))
        around = grown(self.outline, 1).difference(grown(filled(letter), signet.border))
        around = grown(grown(around, -signet.usual.groove), signet.usual.groove)
        return shapely.union(around, filled(letter).difference(letter))

    @cached_property
    def _letters(self) -> shapely.Geometry:
        return self._upright(plaque_letters(self.maze.layout, self.scale))

    @property
    def _floor(self) -> float:
        """The level of the bottom of what is cut."""
        return face_height(self.signet) - self.signet.depth - self.signet.polish

    def _upright(self, area: shapely.Geometry) -> shapely.Geometry:
        return upright(area, tuple((self.maze.layout.bounds.mean(axis=0) * self.scale).tolist()))

    def _words(self, inscription: Inscription) -> Manifold:
        """Build what the inscription cuts from the bore, under the face."""
        tube = inscription.tube

        def onto(points: Floats) -> Floats:
            angle, radius = points[:, 0] / tube.bore_radius, tube.bore_radius + points[:, 2]
            return np.column_stack((radius * np.sin(angle), points[:, 1], radius * np.cos(angle)))

        # It is read from below, where y points down, as it does for the letters.
        flat = relief.raised(for_cutting(inscription.letters), -tube.engraving, tube.engraving)
        return relief.to_manifold(relief.bent(flat, [_LETTER_FACET], onto, []))

    def _face_down(self, solid: Manifold) -> Manifold:
        turned = solid.translate((0, 0, -face_height(self.signet))).rotate((180, 0, 0))
        return turned.scale([self.signet.enlargement] * 3)

    def _core(self) -> Manifold:
        top = self._floor + relief.COLOUR_LEVEL
        return self._face_down(relief.block((-_FAR, -_FAR, -_FAR), (_FAR, _FAR, top)))

    def _inlaid_letters(self) -> Manifold:
        return self._face_down(relief.raised(self._letters, self._floor, face_height(self.signet)))

    def _inlay(self, solution: Solution) -> Manifold:
        strip = self._upright(trail(self.maze, solution, self.scale, self.clear))
        floor = face_height(self.signet) if self.signet.is_engraved else self._floor
        low, high = floor - relief.INLAY_DEPTH, floor + relief.COLOUR_LEVEL / 2
        return self._face_down(relief.raised(strip, low, high))
