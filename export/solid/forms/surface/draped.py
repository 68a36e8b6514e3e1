"""The mesh of a model with a maze on it."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from manifold3d import Manifold

from mazesmith.core.arrays import Floats, spread
from mazesmith.core.errors import MeshError, OptionError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.kernel import report_progress
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.meshes.drape import Drape, tangents
from mazesmith.core.meshes.surface import tree_of
from mazesmith.core.meshes.triangles import Mesh, as_read, together, unstuck
from mazesmith.export.geometry.draped_lines import Mark, marks_of, passage_lines, wall_lines
from mazesmith.export.solid.forms.surface.options import DrapedSurface
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.crossings import crossing_faces
from mazesmith.export.solid.mesh.embossing import Field, Hide
from mazesmith.export.solid.mesh.soundness import faults, first_sound
from mazesmith.export.solid.mesh.untangling import with_few_untangled
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.printability import Relief, process_notes
from mazesmith.export.solid.proofs import CrampedError, prove_relief

_FLOOR, _WALL, _WAY = range(3)
_ERRORS = (0.02, 0.012, 0.006, 0.003, 0.001)  # mm by which faces may be merged, at each try
_LOWERING, _SHALLOWER = 0.7, np.array([1, 0.5, 0.2, 0.06])
_OPPOSED, _RIVALS = -0.6, 32  # a cosine, and the points among which to find one that is not
_MARK_HEIGHT, _PROBE = 0.7, 0.25  # of the walls' height


def draped_solid(options: DrapedSurface, maze: Maze) -> Solid:
    drape = maze.layout.drape
    assert drape
    surface, wall = drape.surface, options.wall
    clear = maze.layout.narrowest((drape.cell_size,) * 2) - wall
    if clear < options.limits.groove - 0.1:
        raise OptionError.about(f"--wall-width={wall:g} would close the passages. Give less.")
    marks, lines = marks_of(maze, drape, wall), _dense(drape, wall_lines(maze, drape), wall / 4)
    report_progress(0.4)
    hide = Hide(
        *(surface.mesh.vertices, surface.outward), surface.mesh.faces, 0 * surface.mesh.faces[:, 0]
    )
    field = partial(_wall_field, _Line.along(drape, lines), wall, marks)
    hide = hide.cut(field, partial(_longest, 0.9 * wall, marks), _WALL)
    heights = np.full(len(hide.points), options.rise)
    for mark in marks:
        heights[norms(hide.points - mark.centre) < 1.12 * mark.radius] *= _MARK_HEIGHT
    report_progress(0.6)
    shaped, mesh = _Relief(options, maze, drape, field, hide, heights, clear).made_sound()
    report_progress(0.9)
    proofs = shaped.proven(mesh, lines, marks) * options.verify
    up = (0, 0, -float(mesh.vertices[:, 2].min()))
    mesh = as_read(unstuck(Mesh(mesh.vertices + up, mesh.faces))) if up[2] else mesh
    part = Part(options.name, mesh, partial(shaped.floors, up), colours=partial(shaped.bodies, up))
    narrow = (wall, clear) if options.rise > 0 else (clear, wall)
    notes = [
        *maze.notes,
        *process_notes(options.limits, [part], Relief(*narrow, *[options.height] * 2)),
    ]
    if shaped.heights is not heights:
        notes.append("In the tightest places the walls are lower, so that they don't meet.")
    sizes = {"cell_size": drape.cell_size, "wall_width": wall, "narrowest_passage": clear}
    scale = (drape.cell_size, drape.cell_size)
    return Solid(
        maze, (part,), scale, wall, sizes, tuple(notes), proofs=proofs, view=_view(maze, drape)
    )


def _view(maze: Maze, drape: Drape) -> tuple[float, float]:
    """From a little above, and from a corner that looks at the start."""
    x, y, _ = drape.facing[maze.start] + 0.6 * drape.facing[maze.goals[0]]
    width, depth, height = drape.model.size
    turn = math.degrees(math.atan2(x, -y)) // 90 * 90 + 40
    return 50 if height < 0.5 * max(width, depth) else 22, turn


def _dense(drape: Drape, lines: Floats, spacing: float) -> Floats:
    """Points along the lines, about so far apart at most."""
    steps = np.stack((lines[:, :-1], lines[:, 1:]), axis=2).reshape(-1, 2, 3)
    points = [lines.reshape(-1, 3)]
    for _ in range(max(math.ceil(math.log2(drape.cell_size / spacing)), 1)):
        steps = drape.surface.between(steps[norms(steps[:, 1] - steps[:, 0]) > spacing], 1)
        points.append(steps[:, 1])
        steps = np.vstack((steps[:, :2], steps[:, 1:]))
    return np.vstack(points)


class _Line(NamedTuple):
    """Points along strokes on the surface."""

    tree: Any
    outward: Floats

    @classmethod
    def along(cls, drape: Drape, points: Floats) -> "_Line":
        return cls(tree_of(points), drape.surface.nearest(points)[1])

    def field(self, width: float, points: Floats, outward: Floats) -> Floats:
        """A stroke does not show through on the other side of a thin shell."""
        apart, near = self.tree.query(points, eps=0.01, workers=-1)
        behind = np.flatnonzero(
            ((self.outward[near] * outward).sum(axis=1) < _OPPOSED) & (apart < width)
        )
        others, near = self.tree.query(points[behind], min(_RIVALS, self.tree.n))
        is_own = np.einsum("nkj,nj->nk", self.outward[near], outward[behind]) >= _OPPOSED
        apart[behind] = others.min(axis=1, where=is_own, initial=width)
        return np.asarray(apart - width / 2)


def _wall_field(
    line: _Line, width: float, marks: list[Mark], points: Floats, outward: Floats
) -> Floats:
    values = line.field(width, points, outward)
    for mark in marks:
        near = np.flatnonzero(np.abs(points[:, 0] - mark.centre[0]) < 3 * mark.radius)
        near = near[outward[near] @ mark.facing > 0]
        offsets, (right, up) = points[near] - mark.centre, tangents(mark.facing)
        beyond = norms(offsets) - mark.reach(np.arctan2(offsets @ right, offsets @ up))
        values[near] = np.minimum(values[near], 0.6 * beyond)
    return values


def _longest(usual: float, marks: list[Mark], points: Floats) -> Floats:
    longest = np.full(len(points), usual)
    for mark in marks:
        longest[norms(points - mark.centre) < 1.4 * mark.radius] = min(mark.radius / 7, usual)
    return longest


@dataclass(frozen=True, eq=False)
class _Relief:
    options: DrapedSurface
    maze: Maze
    drape: Drape
    field: Field  # of the walls and the marks
    hide: Hide
    heights: Floats  # for each vertex
    clear: float

    def made_sound(self) -> tuple["_Relief", Mesh]:
        """Where walls cut each other or the model, lower them and iron out creases, once."""
        shaped, genus = self, self.drape.surface.solid.genus()
        for error in _ERRORS:
            whole = shaped.hide.embossed(self.hide.regions == _WALL, shaped._at(shaped.heights))
            with suppress(MeshError):
                return shaped, _sound(whole, genus, error)
            spots = whole.vertices[whole.faces[crossing_faces(whole)]].mean(axis=1)
            if len(spots) and shaped is not self:
                raise CrampedError.at(spots, "the walls would cut each other")
            if len(spots):
                apart = tree_of(spots).query(self.hide.points, workers=-1)[0] / self.options.height
                hide = self.hide.ironed(np.interp(apart, (1, 1.6), (1, 0)), 3)
                heights = self.heights * np.interp(apart, (1.2, 3), (_LOWERING, 1))
                shaped = replace(self, hide=hide, heights=heights)
        return shaped, _sound(whole, genus, 0)

    def _at(self, heights: Floats | float, hide: Hide | None = None) -> Floats:
        hide = hide or self.hide
        points = hide.points + np.reshape(heights, (-1, 1)) * hide.outward
        if self.drape.stands:
            points[:, 2] = points[:, 2].clip(np.minimum(hide.points[:, 2], 0.05))
        return np.asarray(points)

    def proven(self, mesh: Mesh, walls: Floats, marks: list[Mark]) -> tuple[str, ...]:
        drape, options = self.drape, self.options
        lines = passage_lines(self.maze, drape, slice(None), flow=False)
        passages = _dense(drape, lines, options.wall / 2)
        for mark in marks:
            passages = passages[norms(passages - mark.centre) > 1.2 * mark.radius]

        def probes(points: Floats) -> Floats:
            return points + _PROBE * options.rise * drape.surface.nearest(points)[1]

        counts = int(self.maze.standing.sum()), len(lines)
        return prove_relief(mesh, probes(walls), probes(passages), options.rise > 0, counts)

    def floors(self, up: tuple[float, ...]) -> Manifold:
        """What lies just over the lower level of the relief, for a picture to darken it."""
        over, is_wall = relief.COLOUR_LEVEL, self.hide.regions == _WALL
        if self.options.rise > 0:
            return relief.to_manifold(Mesh(self._at(over) + up, self.hide.faces))
        slab = self.hide.slab(is_wall, self._at(self.heights - over), self._at(self.heights + over))
        return relief.to_manifold(slab).translate(up)

    def bodies(self, up: tuple[float, ...], solution: Solution | None) -> list[Mesh]:
        """The base, the walls and any inlay. Engraved, the base is the floors of the grooves."""
        hide = self._with_way(solution) if solution else self.hide
        # Under a sharp edge a deep inlay would cut itself.
        return first_sound(partial(self._bodies, up, hide), relief.INLAY_DEPTH * _SHALLOWER)

    def _bodies(self, up: tuple[float, ...], hide: Hide, depth: float) -> list[Mesh]:
        is_wall, is_way = hide.regions == _WALL, hide.regions == _WAY
        is_old = (
            np.bincount(
                self.hide.faces[self.hide.regions == _WALL].ravel(), None, len(self.heights)
            )
            > 0
        )
        heights = self.heights[is_old][tree_of(self.hide.points[is_old]).query(hide.points)[1]]
        is_inlaid = np.bincount(hide.faces[is_way].ravel(), minlength=len(heights)) > 0
        tops, sunk = self._at(heights, hide), self._at(heights * ~is_inlaid - depth, hide)
        if self.options.rise > 0:
            bodies = [hide.embossed(is_way, sunk), hide.slab(is_wall, hide.points, tops)]
        else:
            bodies = [hide.slab(is_wall, sunk, tops), hide.embossed(is_wall | is_way, sunk)]
        bodies += [hide.slab(is_way, sunk, hide.points)] if is_way.any() else []
        moved = [Mesh(it.vertices + up, it.faces) for it in bodies]
        return first_sound(partial(_fitting, moved), (_ERRORS, _ERRORS[-2:]))

    def _with_way(self, solution: Solution) -> Hide:
        drape, hide = self.drape, self.hide
        width = min(0.3 * (drape.cell_size - self.options.wall), 0.8 * self.clear + 0.2)
        lines = passage_lines(self.maze, drape, solution.edges, flow=True)
        way = _Line.along(drape, _dense(drape, lines, width / 4))

        def field(points: Floats, outward: Floats) -> Floats:
            """It keeps off the walls and the marks."""
            values = way.field(width, points, outward)
            near = np.flatnonzero(values < width)
            values[near] = np.maximum(values[near], 0.08 - self.field(points[near], outward[near]))
            return values

        return hide.cut(field, lambda it: np.full(len(it), 0.8 * width), _WAY)


def _fitting(bodies: list[Mesh], errors: tuple[float, ...]) -> list[Mesh]:
    """Each is simplified by itself, which can push it into the next."""
    sound = [first_sound(partial(_sound, it, None), errors) for it in bodies]
    if len(crossing_faces(together(sound), spread(np.array([len(it.faces) for it in sound]))[0])):
        raise MeshError.about("The colours cut each other. Give another --seed, or one colour.")
    return sound


def _sound(mesh: Mesh, genus: int | None, error: float) -> Mesh:
    merged = as_read(unstuck(relief.to_mesh(relief.to_manifold(mesh).simplify(error))))
    if (mended := with_few_untangled(merged)) is None or faults(mended, genus):
        raise MeshError.about(
            "The mesh cuts itself. Give a smaller --wall-height, or another --seed."
        )
    return as_read(mended)
