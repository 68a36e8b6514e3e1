"""The parts of a box: built on their closed ends, shut together, and laid out to print."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.messages import Message
from mazesmith.export.solid.forms.box.grooves import Grooves, facets_of
from mazesmith.export.solid.forms.box.options import DEPTH, END, FLOOR, BoxOptions, Stage
from mazesmith.export.solid.forms.box.outside import FLUTE_DEPTH, Outside, outline, prism
from mazesmith.export.solid.forms.box.steps import steps
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.soundness import checked, first_sound
from mazesmith.export.solid.model import Guide, Part, Solid, posed
from mazesmith.export.solid.printability import BED, Relief, lettering_notes, process_notes

_TIGHTER = 0.1  # than its process's usual clearance, at which a sleeve should still slide
_APART = 8.0
_TO_THE_READER = -112  # degrees that turn the x axis to the camera


def box_solid(
    box: BoxOptions, maze: Maze, solution: Solution, *more: tuple[Maze, Solution]
) -> Solid:
    """`more` are the mazes of the further stages, outwards."""
    stages = [Grooves(Stage(box, at), *it) for at, it in enumerate([(maze, solution), *more])]
    choices = zip(*([replace(it, seam=seam) for seam in it.seams] for it in stages), strict=False)
    return first_sound(lambda it: _Box(box, it).solid(), choices)


@dataclass(frozen=True)
class _Box:
    box: BoxOptions
    stages: tuple[Grooves, ...]

    def solid(self) -> Solid:
        box, first, genus = self.box, self.stages[0], int(self.box.fit_test)
        standing = [relief.finished(self._part(at), genus) for at in range(box.parts)]
        parts = tuple(self._finished(at, mesh) for at, mesh in enumerate(standing))
        dimensions = {
            "inner_diameter": box.inner_diameter,
            "inner_height": box.cups[0].length if box.fit_test else box.inner_height,
            "diameter": self._across,
            "shut_height": box.cups[-1].whole - END * box.fit_test,
            "clearance": box.gap,
            "cell_size": min(first.scale),
        }
        names = [it.name for it in parts]
        guides = (
            Guide(names[at + 1], names[at], it.maze, it.solution, it.scale, steps(it))
            for at, it in enumerate(self.stages)
        )
        finest = Relief(min(box.base, box.land), 2 * FLOOR, DEPTH)
        notes = (
            *self._notes(),
            *process_notes(box.limits, [Part("", it) for it in standing], finest),
        )
        return Solid(
            first.maze,
            parts,
            first.scale,
            box.land,
            dimensions,
            tuple(dict.fromkeys(notes)),
            proofs=tuple(self._proofs(standing)) if box.verify else (),
            view=(26, 90 - 22) if box.assembled else None,
            arrangements={} if box.assembled or box.fit_test else {"shut": self._shutting},
            guides=tuple(guides)[::-1],
        )

    @property
    def _shutting(self) -> list[Floats]:
        facing = posed(False, (0, 0, 0), -90)
        return [
            facing @ self._shut(it) @ np.linalg.inv(self._place(it)) for it in range(self.box.parts)
        ]

    def _notes(self) -> Iterator[str]:
        box = self.box
        yield from (note for it in self.stages for note in it.maze.notes)
        if box.gap < (usual := box.limits.clearance) - _TIGHTER - 1e-9 and not box.fit_test:
            advice = "The sleeve may bind, as {:g} mm is usual. Try this clearance with --fit-test."
            yield Message(advice, usual)
        if isinstance(box.outside, int) and box.outside % box.nubs:
            yield Message(
                f"With {box.outside} sides and --nubs={box.nubs}, it can be shut with its faces "
                "out of line."
            )
        if box.inscription and not box.emblem:
            cure = Message("Give a shorter --inscription, or more lines.")
            yield from lettering_notes(box.limits, self._outside.on_the_end, cure)
        if box.side_text:
            cure = Message("Give a shorter --side-text.")
            yield from lettering_notes(box.limits, self._outside.on_the_side, cure)

    @cached_property
    def _outside(self) -> Outside:
        return Outside(self.box)

    @property
    def _across(self) -> float:
        return 2 * float(np.abs(self._outside.points).max())

    def _grooves(self, part: int) -> Grooves:
        return self.stages[part - self.box.inside]

    def _part(self, part: int) -> Manifold:
        body = self._body(part)
        for it in self.stages:
            if it.stage.nub_part == part:
                body += it.nubs().transform(self._seen_from(part, it.stage.maze_part)[:3])
        return body - self._outside.engraving() if part == self.box.parts - 1 else body

    def _body(self, part: int) -> Manifold:
        """A part without its nubs."""
        box, cup = self.box, self.box.cups[part]
        facets, is_last = facets_of(cup.radius), part == box.parts - 1
        bore = relief.bore_corners(cup.bore, facets)
        if is_last and box.fit_test:  # with no end, it stops where the end would begin
            shell = self._outside.shell(cup.length - END).translate((0, 0, END))
        elif is_last:
            shell = self._outside.shell(cup.length)
        elif part == box.parts - 2:
            shell = self._outside.grip(cup.grip)
        else:  # the nubs of the part after next must pass over it
            slim = cup.radius + box.gap + box.base - FLUTE_DEPTH - 0.1
            shell = prism(outline("fluted", slim), cup.grip, 0.3)

        def hollow(radius: float, floor: float) -> Manifold:
            low = -1 if box.fit_test else floor
            return Manifold.cylinder(2 * cup.whole, radius, quality=facets).translate((0, 0, low))

        if not box.has_maze(part):
            tube = (
                [] if is_last else [Manifold.cylinder(cup.length - 1, cup.radius, quality=facets)]
            )
            whole = relief.union([shell, *(it.translate((0, 0, 1)) for it in tube)])
            return whole - hollow(bore, cup.floor)
        # The shell's hollow ends within the wall, so that only the wall makes the bore.
        within = bore + (DEPTH + box.base / 3 if box.inside else box.base / 2)
        thickness = cup.radius - bore if not (box.inside and is_last) else DEPTH + 0.7 * box.base
        pieces = [shell - hollow(within, END), self._grooves(part).wall(thickness)]
        if cup.floor > END and not box.fit_test:
            floor = Manifold.cylinder(cup.floor - 1, bore + 0.7 * box.base, quality=facets)
            pieces.append(floor.translate((0, 0, 1)))
        return relief.union(pieces)

    def _shut(self, part: int) -> Floats:
        """(4, 4): from a part on its closed end to its place in the shut box."""
        box = self.box
        below = (box.gap + END) * ((box.parts - 1) // 2 - part // 2)
        return posed(part % 2 == 1, (0, 0, below + box.cups[part].whole * (part % 2)))

    def _seen_from(self, part: int, other: int) -> Floats:
        """Where `other` is in the shut box, if `part` stands on its closed end."""
        return np.asarray(np.linalg.inv(self._shut(part)) @ self._shut(other))

    def _place(self, part: int) -> Floats:
        if self.box.assembled:
            return self._shut(part)
        pitch = self._across + _APART
        row, column = divmod(part, max(2, math.floor((BED + _APART) / pitch)))
        lift = -END * (self.box.fit_test and part == 1)
        return posed(False, (column * pitch, row * pitch, lift))

    def _finished(self, part: int, standing: Mesh) -> Part:
        box, place, is_last = self.box, self._place(part), part == self.box.parts - 1
        name = "sleeve" if is_last else f"part-{part + 1}" if part else "container"
        mesh = checked(standing.moved(place), int(box.fit_test))
        done = Part(name, mesh)
        if box.has_maze(part):
            done = replace(done, core=partial(self._core, part), inlay=partial(self._inlay, part))
        if is_last and (box.inscription or box.side_text or box.emblem):
            upright = posed(True, place[:3, 3] + (0, 0, box.cups[part].length), _TO_THE_READER)
            pose = None if box.assembled else upright @ np.linalg.inv(place)
            done = replace(done, filling=self._filling, pose=pose)
        return done

    def _filling(self) -> Manifold:
        part = self.box.parts - 1
        filling = self._outside.shell(self.box.cups[part].length) ^ self._outside.engraving()
        return filling.transform(self._place(part)[:3])

    def _core(self, part: int) -> Manifold:
        box, stage = self.box, self._grooves(part).stage
        radius = stage.radius - stage.outward * (DEPTH - relief.COLOUR_LEVEL)
        stem = Manifold.cylinder(3 * stage.height, radius, quality=facets_of(radius), center=True)
        reach, foot = 0.55 * self._across, END if box.inside else box.cups[part].grip
        core = relief.block((-reach, -reach, -1), (reach, reach, foot + 0.1))
        if box.inside:
            stem = relief.block((-reach, -reach, 0), (reach, reach, stage.height + 1)) - stem
        return (core + stem).transform(self._place(part)[:3])

    def _inlay(self, part: int, solution: Solution) -> Manifold:
        grooves = self._grooves(part)
        way = grooves.solution if grooves.stage.index else solution
        return grooves.inlay(way).transform(self._place(part)[:3])

    def _proofs(self, standing: list[Mesh]) -> Iterator[str]:
        for number, grooves in enumerate(self.stages[::-1], start=1):
            stage = grooves.stage
            seen = [
                it.moved(self._seen_from(stage.maze_part, at)) for at, it in enumerate(standing)
            ]
            inner, outer = seen[stage.index :: -1], [seen[stage.index + 1]]
            found = grooves.proofs(*((outer, inner) if self.box.inside else (inner, outer)))
            yield from (f"Stage {number}: {it}" if self.box.parts > 2 else it for it in found)
