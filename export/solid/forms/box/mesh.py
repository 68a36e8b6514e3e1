"""The parts of a box: built on their closed ends, shut together, and laid out to print."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.messages import Message
from mazesmith.export.solid.forms.box.grooves import Grooves, facets_of
from mazesmith.export.solid.forms.box.options import END, BoxOptions, Stage
from mazesmith.export.solid.forms.box.outside import (
    FLUTE_DEPTH,
    TOP_CHAMFER,
    Outside,
    outline,
    prism,
)
from mazesmith.export.solid.forms.box.steps import HOW, steps
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.soundness import checked, first_sound
from mazesmith.export.solid.model import Guide, Instructions, Part, Solid, posed
from mazesmith.export.solid.printability import Relief, lettering_notes, process_notes
from mazesmith.export.solid.process import BED

_TIGHTER = 0.1  # mm under its process's usual clearance, at which a sleeve should still slide
_APART = 8.0  # mm between parts on the bed
_TO_THE_READER = -112  # degrees that turn the x axis to the camera
_VIEW_WHEN_SHUT = (26, 68)  # the elevation and turn that show a pointer


def box_solid(
    box: BoxOptions, maze: Maze, solution: Solution, *further: tuple[Maze, Solution]
) -> Solid:
    """Build a box. `further` are the mazes of its other stages, outwards."""
    tries_of_each_stage = []
    for index, (stage_maze, way) in enumerate([(maze, solution), *further]):
        grooves = Grooves(Stage(box, index), stage_maze, way)
        tries_of_each_stage.append([replace(grooves, seam=seam) for seam in grooves.seams])
    tries = zip(*tries_of_each_stage, strict=False)
    solid, prove = first_sound(lambda stages: _Box(box, stages).solid(), tries)
    return replace(solid, proofs=tuple(prove())) if box.verify else solid


@dataclass(frozen=True)
class _Box:
    """A box with its seams chosen. Parts are numbered from 0, the container, outwards."""

    box: BoxOptions
    stages: tuple[Grooves, ...]

    def solid(self) -> tuple[Solid, Callable[[], Iterator[str]]]:
        """Build the box. Also return its proof, whose failure no other seam would mend."""
        box, first = self.box, self.stages[0]
        standing = [relief.finished(self._part(part), self._genus) for part in range(box.parts)]
        parts = tuple(self._finished(part, mesh) for part, mesh in enumerate(standing))
        guides = self._guides([part.name for part in parts])
        finest = Relief(min(box.base, box.land), 2 * box.groove.floor, box.groove.depth)
        notes = [
            *self._notes(),
            *process_notes(box.limits, [Part("", mesh) for mesh in standing], finest),
        ]
        solid = Solid(
            first.maze,
            parts,
            first.scale,
            box.land,
            self._dimensions(),
            tuple(dict.fromkeys(notes)),
            view=_VIEW_WHEN_SHUT if box.assembled else None,
            arrangements={} if box.assembled or box.fit_test else {"shut": self._shutting()},
            guides=guides,
            instructions=Instructions("How to open the box", HOW),
            is_one_print=box.assembled,
        )
        return solid, partial(self._proofs, standing)

    @property
    def _genus(self) -> int:
        return 1 if self.box.fit_test else 0  # whose parts are open rings

    def _is_last(self, part: int) -> bool:
        return part == self.box.parts - 1

    def _dimensions(self) -> dict[str, float]:
        box = self.box
        inner_height, shut_height = box.inner_height, box.cups[-1].whole
        if box.fit_test:
            inner_height, shut_height = box.cups[0].length, shut_height - END
        return {
            "inner_diameter": box.inner_diameter,
            "inner_height": inner_height,
            "diameter": self._across,
            "shut_height": shut_height,
            "clearance": box.gap,
            "groove_depth": box.groove.depth,
            "cell_size": min(self.stages[0].scale),
        }

    def _guides(self, names: list[str]) -> tuple[Guide, ...]:
        """Describe each stage, in the order of opening."""
        guides = [
            Guide(
                name=names[index],
                heading=f"Take {_in_words(names[index + 1])} off {_in_words(names[index])}",
                maze=grooves.maze,
                solution=grooves.solution,
                scale=grooves.scale,
                steps=steps(grooves),
            )
            for index, grooves in enumerate(self.stages)
        ]
        return tuple(reversed(guides))

    def _shutting(self) -> list[Floats]:
        """Return the move of each part from its place on the bed to the shut box."""
        facing = posed(False, (0, 0, 0), -90)
        return [
            facing @ self._shut(part) @ np.linalg.inv(self._place(part))
            for part in range(self.box.parts)
        ]

    def _notes(self) -> Iterator[str]:
        box = self.box
        for grooves in self.stages:
            yield from grooves.maze.notes
        usual = box.limits.clearance
        if box.gap < usual - _TIGHTER - 1e-9 and not box.fit_test:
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
        """Return the stage whose maze is on this part."""
        return self.stages[part - 1 if self.box.inside else part]

    def _part(self, part: int) -> Manifold:
        """Build a part, standing on its closed end."""
        body = self._with_maze(part) if self.box.has_maze(part) else self._plain(part)
        for grooves in self.stages:
            if grooves.stage.nub_part == part:
                body += grooves.nubs().transform(self._seen_from(part, grooves.stage.maze_part)[:3])
        if self._is_last(part):
            body -= self._outside.engraving()
        return body

    def _shell(self, part: int) -> Manifold:
        """Build what is seen of a part when it is shut, before it is hollowed."""
        box, cup = self.box, self.box.cups[part]
        if self._is_last(part) and box.fit_test:  # with no end, it stops where the end would begin
            return self._outside.shell(cup.length - END).translate((0, 0, END))
        if self._is_last(part):
            return self._outside.shell(cup.length)
        if self._is_last(part + 1):
            return self._outside.grip(cup.grip)
        # The nubs of the part after next must pass over this grip.
        slim = cup.radius + box.gap + box.base - FLUTE_DEPTH - 0.1
        return prism(outline("fluted", slim), cup.grip, TOP_CHAMFER)

    def _hollow(self, part: int, radius: float, floor: float) -> Manifold:
        cup = self.box.cups[part]
        low = -1 if self.box.fit_test else floor
        hollow = Manifold.cylinder(2 * cup.whole, radius, quality=facets_of(cup.radius))
        return hollow.translate((0, 0, low))

    def _plain(self, part: int) -> Manifold:
        """Build a part that has no maze, without its nubs."""
        cup = self.box.cups[part]
        facets = facets_of(cup.radius)
        pieces = [self._shell(part)]
        if not self._is_last(part):
            tube = Manifold.cylinder(cup.length - 1, cup.radius, quality=facets)
            pieces.append(tube.translate((0, 0, 1)))
        bore = relief.bore_corners(cup.bore, facets)
        return relief.union(pieces) - self._hollow(part, bore, cup.floor)

    def _with_maze(self, part: int) -> Manifold:
        """Build a part that has a maze, without its nubs."""
        box, cup = self.box, self.box.cups[part]
        facets = facets_of(cup.radius)
        bore = relief.bore_corners(cup.bore, facets)
        # The shell's hollow ends within the wall, so that only the wall makes the bore.
        within = bore + (box.groove.depth + box.base / 3 if box.inside else box.base / 2)
        if box.inside and self._is_last(part):  # the shell is its outside
            thickness = box.groove.depth + 0.7 * box.base
        else:
            thickness = cup.radius - bore
        pieces = [
            self._shell(part) - self._hollow(part, within, END),
            self._grooves(part).wall(thickness),
        ]
        if cup.floor > END and not box.fit_test:
            floor = Manifold.cylinder(cup.floor - 1, bore + 0.7 * box.base, quality=facets)
            pieces.append(floor.translate((0, 0, 1)))
        return relief.union(pieces)

    def _shut(self, part: int) -> Floats:
        """Return the (4, 4) move from a part on its closed end to its place in the shut box."""
        box = self.box
        ends_below = (box.parts - 1) // 2 - part // 2
        height = (box.gap + END) * ends_below
        is_upside_down = part % 2 == 1
        if is_upside_down:
            height += box.cups[part].whole
        return posed(is_upside_down, (0, 0, height))

    def _seen_from(self, part: int, other: int) -> Floats:
        """Return the move to where `other` is in the shut box, if `part` stands on its end."""
        return np.asarray(np.linalg.inv(self._shut(part)) @ self._shut(other))

    def _place(self, part: int) -> Floats:
        """Return the move from a part on its closed end to its place in the file."""
        if self.box.assembled:
            return self._shut(part)
        pitch = self._across + _APART
        in_a_row = max(2, math.floor((BED + _APART) / pitch))
        row, column = divmod(part, in_a_row)
        lift = -END if self.box.fit_test and part == 1 else 0
        return posed(False, (column * pitch, row * pitch, lift))

    def _name(self, part: int) -> str:
        if self._is_last(part):
            return "sleeve"
        return f"part-{part + 1}" if part else "container"

    def _finished(self, part: int, standing: Mesh) -> Part:
        """Move a part to its place, and say how it splits into colours."""
        box, place = self.box, self._place(part)
        done = Part(self._name(part), checked(standing.moved(place), self._genus))
        if box.has_maze(part):
            done = replace(done, core=partial(self._core, part), inlay=partial(self._inlay, part))
        if self._is_last(part) and (box.inscription or box.side_text or box.emblem):
            # A picture turns it over, so that its words can be read.
            upright = posed(True, place[:3, 3] + (0, 0, box.cups[part].length), _TO_THE_READER)
            pose = None if box.assembled else upright @ np.linalg.inv(place)
            done = replace(done, filling=self._filling, pose=pose)
        return done

    def _filling(self) -> Manifold:
        part = self.box.parts - 1
        filling = self._outside.shell(self.box.cups[part].length) ^ self._outside.engraving()
        return filling.transform(self._place(part)[:3])

    def _core(self, part: int) -> Manifold:
        """Build what holds the grip and the floors of the grooves, and not the walls between."""
        box, stage = self.box, self._grooves(part).stage
        radius = stage.radius - stage.outward * (box.groove.depth - relief.COLOUR_LEVEL)
        stem = Manifold.cylinder(3 * stage.height, radius, quality=facets_of(radius), center=True)
        reach = 0.55 * self._across
        if box.inside:
            stem = relief.block((-reach, -reach, 0), (reach, reach, stage.height + 1)) - stem
        foot_height = END if box.inside else box.cups[part].grip
        foot = relief.block((-reach, -reach, -1), (reach, reach, foot_height + 0.1))
        return (foot + stem).transform(self._place(part)[:3])

    def _inlay(self, part: int, solution: Solution) -> Manifold:
        """Build the strip along a stage's way. The given solution is of the first stage's maze."""
        grooves = self._grooves(part)
        way = grooves.solution if grooves.stage.index else solution
        return grooves.inlay(way).transform(self._place(part)[:3])

    def _proofs(self, standing: list[Mesh]) -> Iterator[str]:
        for number, grooves in enumerate(reversed(self.stages), start=1):
            stage = grooves.stage
            shut = [
                mesh.moved(self._seen_from(stage.maze_part, part))
                for part, mesh in enumerate(standing)
            ]
            inner = list(reversed(shut[: stage.index + 1]))
            outer = [shut[stage.index + 1]]
            fixed, moving = (outer, inner) if self.box.inside else (inner, outer)
            for proof in grooves.proofs(fixed, moving):
                yield f"Stage {number}: {proof}" if self.box.parts > 2 else proof


def _in_words(name: str) -> str:
    """Turn a part's name into words: "part 2", or "the sleeve"."""
    return name.replace("-", " ") if "-" in name else f"the {name}"
