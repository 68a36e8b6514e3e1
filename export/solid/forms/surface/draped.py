"""The mesh of a model with a maze on it."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from manifold3d import Manifold

from mazesmith.core.arrays import Floats, spread
from mazesmith.core.errors import MeshError, OptionError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.kernel import report_progress
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.meshes.drape import Drape
from mazesmith.core.meshes.surface import tree_of
from mazesmith.core.meshes.triangles import Mesh, as_read, together, unstuck
from mazesmith.core.messages import Remark
from mazesmith.export.geometry.draped_lines import Mark, marks_of, passage_lines, wall_lines
from mazesmith.export.solid.forms.surface.lines import Line, dense, wall_field
from mazesmith.export.solid.forms.surface.options import DrapedSurface
from mazesmith.export.solid.forms.surface.wedges import Wedges
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.crossings import crossing_faces
from mazesmith.export.solid.mesh.embossing import Field, Hide
from mazesmith.export.solid.mesh.soundness import faults, first_sound
from mazesmith.export.solid.mesh.untangling import with_few_untangled
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.printability import Relief, process_notes
from mazesmith.export.solid.proofs.model import CrampedError, prove_relief

# The regions of the model's faces.
_FLOOR = 0
_WALL = 1
_WAY = 2
_TOP = 3  # of a wall that has a wedge, while its height is worked out

_ERRORS = (0.02, 0.012, 0.006, 0.003, 0.001)  # mm by which faces may be merged, at each try
_INLAY_DEPTHS = relief.INLAY_DEPTH * np.array([1, 0.5, 0.2, 0.06])  # at each try
_LIP = 0.03  # mm: the thickness of a wedge's very foot, where it is a body of its own colour
_HANGING = -0.87  # the z of a normal: 60 degrees from upright
_SPECK = 15.0  # mm²
_OFF_A_WALL = 0.08  # mm, by which an inlay keeps clear

# As shares of the walls' height.
_MARK_HEIGHT = 0.7
_LOWERING = 0.7  # where walls would cut each other
_PROBE = 0.25  # where a proof tests for material
_PROBE_BY_A_WEDGE = 2 / 3  # the narrowest passage under a wall is a notch, about half as deep

_DOWN_A_WEDGE = np.linspace(0, 0.4, 11)  # shares of its length, at which a passage is probed


def draped_solid(options: DrapedSurface, maze: Maze) -> Solid:
    """Emboss the maze on its model."""
    drape = maze.layout.drape
    assert drape
    wall = options.wall
    scale = (drape.cell_size, drape.cell_size)
    clear = maze.layout.narrowest(scale) - wall
    if clear < options.limits.groove - 0.1:
        raise OptionError.about(f"--wall-width={wall:g} would close the passages. Give less.")
    marks = marks_of(maze, drape, wall)
    walls = dense(drape, wall_lines(maze, drape), wall / 4)
    report_progress(0.4)

    line = Line.along(drape, walls)
    wedges = Wedges(drape, line, marks, wall, options.height) if options.has_wedges else None
    hide, field, heights = _cut_out(drape, line, options, marks, wedges)
    for mark in marks:
        heights[norms(hide.points - mark.centre) < 1.12 * mark.radius] *= _MARK_HEIGHT
    report_progress(0.6)

    shaped, mesh = _Relief(options, maze, drape, field, hide, heights, clear, wedges).made_sound()
    report_progress(0.9)
    # Proved whether or not that is asked for, since a failure has the maze laid anew.
    proofs = shaped.proven(mesh, walls, marks)

    lowest = float(mesh.vertices[:, 2].min())
    up = (0, 0, -lowest)
    if lowest:
        mesh = as_read(unstuck(Mesh(mesh.vertices + up, mesh.faces)))
    part = Part(options.name, mesh, partial(shaped.floors, up), colours=partial(shaped.bodies, up))
    material, groove = (wall, clear) if options.rise > 0 else (clear, wall)
    finest = Relief(material, groove, options.height, 0 if wedges else options.height)
    notes = [*maze.notes, *process_notes(options.limits, [part], finest)]
    if wedges and _overhangs(drape.model) and not any("supports" in note for note in notes):
        notes.append(Remark("The model itself overhangs. Print it with supports."))
    if shaped.heights is not heights and "wall_height" in options.given:
        notes.append(
            "In the tightest places the walls are lower than you asked, or they would meet."
        )
    return Solid(
        maze,
        (part,),
        scale,
        wall,
        {"cell_size": drape.cell_size, "wall_width": wall, "narrowest_passage": clear},
        tuple(notes),
        proofs=proofs if options.verify else (),
        view=_view(maze, drape),
    )


def _cut_out(
    drape: Drape, line: Line, options: DrapedSurface, marks: list[Mark], wedges: Wedges | None
) -> tuple[Hide, Field, Floats]:
    """Cut the model's faces along the walls. Also return their field, and each vertex's height."""
    surface, wall = drape.surface, options.wall
    vertices, faces = surface.mesh
    hide = Hide(vertices, surface.outward, faces, np.full(len(faces), _FLOOR))
    longest = partial(_longest_edges, 0.9 * wall, marks)
    top = partial(wall_field, line, wall, marks)
    if wedges is None:
        hide = hide.cut(top, longest, _WALL)
        return hide, top, np.full(len(hide.points), options.rise)

    hide = hide.cut(wedges.foot, longest, _WALL).cut(top, longest, _TOP)
    shares = np.zeros(len(hide.points))
    shares[hide.faces[hide.regions == _TOP]] = 1
    on_a_flank = np.ones(len(hide.points), np.bool_)
    on_a_flank[hide.faces[hide.regions != _WALL]] = False
    shares[on_a_flank] = wedges.flank_shares(hide.points[on_a_flank], hide.outward[on_a_flank])
    heights = shares * wedges.heights(hide.outward)
    return hide._replace(regions=np.minimum(hide.regions, _WALL)), wedges.foot, heights


def _overhangs(model: Mesh) -> bool:
    """Tell whether more than a speck of a model faces nearly down, above the bed."""
    hangs = (model.unit_normals[:, 2] < _HANGING) & (model.corners[..., 2].max(axis=0) > 0.3)
    return bool(norms(model.normals[hangs]).sum() / 2 > _SPECK)


def _view(maze: Maze, drape: Drape) -> tuple[float, float]:
    """Choose an elevation a little above, and the turn to a corner that looks at the start."""
    x, y, _ = drape.facing[maze.start] + 0.6 * drape.facing[maze.goals[0]]
    turn = math.degrees(math.atan2(x, -y)) // 90 * 90 + 40
    width, depth, height = drape.model.size
    is_low = height < 0.5 * max(width, depth)
    return (50, turn) if is_low else (22, turn)


def _longest_edges(usual: float, marks: list[Mark], points: Floats) -> Floats:
    """Return the longest edge that may lie at each point. A mark's tips need finer ones."""
    longest = np.full(len(points), usual)
    for mark in marks:
        reach = 1.4 * mark.radius
        near = np.flatnonzero(np.abs(points[:, 0] - mark.centre[0]) < reach)
        near = near[norms(points[near] - mark.centre) < reach]
        longest[near] = min(mark.radius / 7, usual)
    return longest


@dataclass(frozen=True, eq=False)
class _Relief:
    """A model whose faces are cut along the edges of the walls."""

    options: DrapedSurface
    maze: Maze
    drape: Drape
    field: Field  # of the walls and the marks
    hide: Hide
    heights: Floats  # for each vertex
    clear: float
    wedges: Wedges | None

    def made_sound(self) -> tuple["_Relief", Mesh]:
        """Emboss the walls, and return the mesh with the relief that gave it.

        Where walls cut each other or the model, they are lowered and creases ironed out, once.
        """
        shaped = self
        genus = self.drape.surface.solid.genus()
        for error in _ERRORS:
            whole = Mesh(shaped._at(shaped.heights), shaped.hide.faces)
            if not self.wedges:  # whose flanks are their sides
                whole = shaped.hide.embossed(self.hide.regions == _WALL, whole.vertices)
            with suppress(MeshError):
                return shaped, _sound(whole, genus, error)
            spots = whole.vertices[whole.faces[crossing_faces(whole)]].mean(axis=1)
            if not len(spots):  # it was the merging of faces that spoilt it
                continue
            if shaped is not self:
                raise CrampedError.at(spots, "the walls would cut each other")
            shaped = self._eased_near(spots)
        return shaped, _sound(whole, genus, 0)

    def _eased_near(self, spots: Floats) -> "_Relief":
        """Smooth the model and lower the walls, less and less with distance from these spots."""
        distances, _ = tree_of(spots).query(self.hide.points, workers=-1)
        in_heights = distances / self.options.height
        hide = self.hide.ironed(np.interp(in_heights, (1, 1.6), (1, 0)), 3)
        heights = self.heights * np.interp(in_heights, (1.2, 3), (_LOWERING, 1))
        return replace(self, hide=hide, heights=heights)

    def _at(self, heights: Floats | float, hide: Hide | None = None) -> Floats:
        """Move each vertex outward by so much, but not below the foot of a model that stands."""
        hide = hide or self.hide
        points = hide.points + np.reshape(heights, (-1, 1)) * hide.outward
        if self.drape.stands:
            points[:, 2] = points[:, 2].clip(np.minimum(hide.points[:, 2], 0.05))
        return np.asarray(points)

    def proven(self, mesh: Mesh, walls: Floats, marks: list[Mark]) -> tuple[str, ...]:
        """Prove on the mesh that each wall stands and each passage is open."""
        drape, options = self.drape, self.options
        lines = passage_lines(self.maze, drape, slice(None), flow=False)
        passages = dense(drape, lines, options.wall / 2)
        for mark in marks:
            passages = passages[norms(passages - mark.centre) > 1.2 * mark.radius]

        in_a_passage = [partial(self._probes, _PROBE)]
        if self.wedges:  # under a wall, a passage is deepest at the toe of the wedge
            in_a_passage = [
                partial(self._probes, _PROBE_BY_A_WEDGE, down=share) for share in _DOWN_A_WEDGE
            ]
        on_walls = self._probes(_PROBE, walls)
        counts = int(self.maze.standing.sum()), len(lines)
        return prove_relief(mesh, on_walls, passages, in_a_passage, options.rise > 0, counts)

    def _probes(self, share: float, points: Floats, down: float = 0) -> Floats:
        """Move points of the surface this share of the way into the relief.

        They first go `down` the surface, by that share of a wedge's length.
        """
        nearest = self.drape.surface.nearest
        _, outward = nearest(points)
        if self.wedges is None:
            return np.asarray(points + share * self.options.rise * outward)
        if down:
            points, outward = nearest(points + down * self.wedges.drops(outward))
        return np.asarray(points + share * self.wedges.heights(outward)[:, None] * outward)

    def floors(self, up: tuple[float, ...]) -> Manifold:
        """Build what lies just over the lower level of the relief, for a picture to darken."""
        over, is_wall = relief.COLOUR_LEVEL, self.hide.regions == _WALL
        if self.options.rise > 0:
            return relief.to_manifold(Mesh(self._at(over) + up, self.hide.faces))
        slab = self.hide.slab(is_wall, self._at(self.heights - over), self._at(self.heights + over))
        return relief.to_manifold(slab).translate(up)

    def bodies(self, up: tuple[float, ...], solution: Solution | None) -> list[Mesh]:
        """Split it into the base, the walls and any inlay. Engraved, the base is the floors."""
        hide = self._with_way(solution) if solution else self.hide
        # Under a sharp edge a deep inlay would cut itself.
        return first_sound(partial(self._bodies, up, hide), _INLAY_DEPTHS)

    def _bodies(self, up: tuple[float, ...], hide: Hide, depth: float) -> list[Mesh]:
        is_wall, is_way = hide.regions == _WALL, hide.regions == _WAY
        # The way's cut added vertices. Each takes the height of the nearest one of a wall.
        of_walls = np.unique(self.hide.faces[self.hide.regions == _WALL])
        _, nearest = tree_of(self.hide.points[of_walls]).query(hide.points)
        heights = self.heights[of_walls][nearest]
        if self.wedges:
            heights = heights.clip(min=_LIP)
        is_inlaid = np.bincount(hide.faces[is_way].ravel(), minlength=len(heights)) > 0
        tops = self._at(heights, hide)
        sunk = self._at(np.where(is_inlaid, 0, heights) - depth, hide)
        if self.options.rise > 0:
            bodies = [hide.embossed(is_way, sunk), hide.slab(is_wall, hide.points, tops)]
        else:
            bodies = [hide.slab(is_wall, sunk, tops), hide.embossed(is_wall | is_way, sunk)]
        if is_way.any():
            bodies.append(hide.slab(is_way, sunk, hide.points))
        moved = [Mesh(body.vertices + up, body.faces) for body in bodies]
        return first_sound(partial(_fitting, moved), (_ERRORS, _ERRORS[-2:]))

    def _with_way(self, solution: Solution) -> Hide:
        """Cut the faces along the edges of a strip that follows the way."""
        drape, hide = self.drape, self.hide
        width = min(0.3 * (drape.cell_size - self.options.wall), 0.8 * self.clear + 0.2)
        lines = passage_lines(self.maze, drape, solution.edges, flow=True)
        way = Line.along(drape, dense(drape, lines, width / 4))

        def field(points: Floats, outward: Floats) -> Floats:
            values = way.field(width, points, outward)
            near = np.flatnonzero(values < width)
            from_walls = self.field(points[near], outward[near])
            values[near] = np.maximum(values[near], _OFF_A_WALL - from_walls)
            return values

        return hide.cut(field, lambda points: np.full(len(points), 0.8 * width), _WAY)


def _fitting(bodies: list[Mesh], errors: tuple[float, ...]) -> list[Mesh]:
    """Simplify each body, and check that this pushed none of them into the next."""
    sound = [first_sound(partial(_sound, body, None), errors) for body in bodies]
    body_of_face, _ = spread(np.array([len(body.faces) for body in sound]))
    if len(crossing_faces(together(sound), body_of_face)):
        raise MeshError.about("The colours cut each other. Give another --seed, or one colour.")
    return sound


def _sound(mesh: Mesh, genus: int | None, error: float) -> Mesh:
    """Merge faces within this error in mm, mend slight cuts, and check the result."""
    merged = as_read(unstuck(relief.to_mesh(relief.to_manifold(mesh).simplify(error))))
    mended = with_few_untangled(merged)
    if mended is None or faults(mended, genus):
        raise MeshError.about(
            "The mesh cuts itself. Give a smaller --wall-height, or another --seed."
        )
    return as_read(mended)
