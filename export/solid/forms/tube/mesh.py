"""The mesh of a ring or a cylinder: its walls are built flat, and then rolled up."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.solid.forms.tube import openwork
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.forms.tube.inscription import Inscription, inscription_of
from mazesmith.export.solid.forms.tube.placing import AllRound, Labels, Placing
from mazesmith.export.solid.forms.tube.shell import Shell
from mazesmith.export.solid.forms.tube.walls import Walls
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import trail
from mazesmith.export.solid.mesh.soundness import first_sound
from mazesmith.export.solid.mesh.struts import wire_notes
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.printability import process_notes

# In degrees.
_VIEW_OF_A_SIDE = 14  # the elevation from which words or a label are seen
_USUAL_VIEW = (26, -22)  # the elevation and the turn
_VIEW_OF_THE_BORE = (34, 90)
_TO_THE_SEAM = 90


def built(tube: Tube, maze: Maze) -> tuple[Solid, "Roll"]:
    """Build the tube, with its seam wherever the mesh first comes out sound."""
    part, roll = first_sound(lambda tried: (tried.part(), tried), _rolls(tube, maze))
    dimensions = {
        "inner_diameter": 2 * (tube.bore_radius + tube.least_swell),
        "diameter": 2 * tube.outer_radius,
        "height": tube.height,
        "cell_size": min(roll.scale),
    }
    notes = list(maze.notes)
    if tube.relief == "openwork":
        notes += wire_notes(tube.strut_width, tube.wall_width)
    finest = tube.finest(roll.clear)._replace(round_marks=roll.walls.gap_round_marks)
    notes += process_notes(tube.process, [part], finest)
    solid = Solid(maze, (part,), roll.scale, tube.wall_width, dimensions, tuple(notes))
    if roll.inscription:
        solid = roll.inscription.added_to(solid)
    return replace(solid, view=roll.view), roll


def _rolls(tube: Tube, maze: Maze) -> list["Roll"]:
    """List the ways to lay the maze on the tube, all of which give the same shape."""
    shell, layout, inscription = Shell(tube), maze.layout, inscription_of(tube)
    if tube.fit:
        labels = Labels(tube, layout, (tube.fit.cell, tube.fit.cell))
        return [Roll(Walls(maze, shell, labels), tube.fit.opening - tube.foot_width, inscription)]
    scale = tube.panel.scale_for(layout)
    clear = tube.clear_width(layout, scale)
    uncut = Walls(maze, shell, AllRound(tube, layout, scale, seam=0.0))
    return [
        Roll(uncut.moved(AllRound(tube, layout, scale, seam)), clear, inscription)
        for seam in relief.quiet_seams(uncut.corners, shell.period)
    ]


@dataclass(frozen=True)
class Roll:
    """A maze as it is laid on the tube, and the solids that are made of it."""

    walls: Walls
    clear: float  # the width of the narrowest passage
    inscription: Inscription | None

    @property
    def tube(self) -> Tube:
        return self.walls.tube

    @property
    def scale(self) -> Scale:
        return self._placing.scale

    @property
    def _placing(self) -> Placing:
        return self.walls.placing

    @property
    def _shell(self) -> Shell:
        return self.walls.shell

    def flat(self, points: Floats) -> Floats:
        """Convert mm on the maze's drawing to mm on the unrolled tube."""
        return self._placing.flat(points)

    def part(self) -> Part:
        tube, shell = self.tube, self._shell
        flat, windows = self._flat_with_windows()
        if self.inscription and not tube.floor:
            letters = self.inscription.on_the_band(shell.period)
            flat -= relief.raised(letters, -2 * shell.depth, tube.engraving - shell.depth)
        solid = shell.rolled(flat)
        if tube.floor:
            solid += shell.floor()
            if self.inscription:
                solid -= relief.raised(self.inscription.on_the_floor(), -1, tube.engraving)
        is_shut = tube.floor and not tube.floor_hole
        mesh = relief.finished(solid, genus=windows if is_shut else windows + 1)
        part = Part(tube.name, mesh, self._core, None if windows else self._inlay)
        if self.walls.maze.layout.plaque and tube.relief == "engraved":
            return replace(part, filling=self._inlaid_letters, fills_like="base")
        return part

    def _flat_with_windows(self) -> tuple[Manifold, int]:
        """Build the unrolled tube, and count the holes through it."""
        if self.tube.is_all_openwork:
            return openwork.without_a_base(self.walls)
        if self.tube.relief == "openwork":
            return openwork.pierced(self.walls)
        return self.walls.on_base(), 0

    @cached_property
    def view(self) -> tuple[float, float]:
        """The elevation and turn from which any label or words are read, in degrees."""
        if self.tube.fit:
            bounds = self.walls.maze.layout.bounds * self.scale
        elif not self.walls.letters.is_empty:
            bounds = np.reshape(self.walls.letters.bounds, (2, 2))
        else:
            return _VIEW_OF_THE_BORE if self.inscription and not self.tube.floor else _USUAL_VIEW
        around = float(self.flat(bounds.mean(axis=0, keepdims=True))[0, 0])
        return _VIEW_OF_A_SIDE, _TO_THE_SEAM + 360 * around / self._shell.period

    def _core(self) -> Manifold:
        tube, shell = self.tube, self._shell
        if not tube.plinth:
            return shell.core()
        top = tube.plinth + relief.COLOUR_LEVEL
        plinths = relief.raised(self._placing.area(self.walls.plan), shell.root, top)
        return shell.core() + shell.rolled(plinths)

    def _inlaid_letters(self) -> Manifold:
        letters = relief.raised(self._placing.area(self.walls.letters), 0, self.tube.wall_height)
        return self._shell.rolled(letters ^ self._shell.room)

    def _inlay(self, solution: Solution) -> Manifold:
        tube, period = self.tube, self._shell.period
        strip = self._placing.area(trail(self.walls.maze, solution, self.scale, self.clear))
        floor = tube.wall_height if tube.relief == "engraved" else tube.plinth
        depth = min(relief.INLAY_DEPTH, tube.base_thickness / 3)
        flat = relief.raised(strip, floor - depth, floor + relief.COLOUR_LEVEL / 2)
        return self._shell.rolled(flat ^ relief.block((0, -9, -9), (period, tube.height + 9, 99)))
