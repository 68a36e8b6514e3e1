"""The mesh of a plate. Lengths are in mm, and the floor is z = 0 until it is stood on the bed."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.pictures.artwork import placed
from mazesmith.export.drawing.artwork import ink_of
from mazesmith.export.geometry import balls
from mazesmith.export.geometry.polygons import CLEANING, filled, grown, whole_plan
from mazesmith.export.solid import lettering
from mazesmith.export.solid.forms.plate import lids
from mazesmith.export.solid.forms.plate.flat import FlatMaze, cell_size
from mazesmith.export.solid.forms.plate.loop import loop, loop_area
from mazesmith.export.solid.forms.plate.options import (
    CUP_DEPTH,
    LID_PLAY,
    LID_RIM,
    POCKET_DEPTH,
    PlateOptions,
)
from mazesmith.export.solid.forms.plate.slots import slots
from mazesmith.export.solid.forms.plate.snap_lid import SnapLid
from mazesmith.export.solid.forms.plate.trays import trays_solid
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import studs
from mazesmith.export.solid.mesh.soundness import checked
from mazesmith.export.solid.mesh.struts import strutted, wire_lines, wire_notes
from mazesmith.export.solid.model import Part, Solid, posed
from mazesmith.export.solid.printability import Relief, gap_between, lettering_notes, process_notes

_NOTCH = 7.0  # mm: the radius of the tightest hollow that a lid follows
_MARK_HEIGHT = 0.6
_DISH = 0.55  # the radius of a pocket or a cup, in diameters of the ball
_APART = 8.0  # between the plate and its lid, on the bed
_VIEW_OF_A_PENDANT = (66, -8)  # the elevation and turn, in degrees
# The plain border round an inscription: so many mm, and this share of the plate's size.
_BORDER = 1.2
_BORDER_SHARE = 0.04


def plate_solid(plate: PlateOptions, maze: Maze, solution: Solution) -> Solid:
    """Build a plate, or a stack of trays if the maze has several levels."""
    layout = maze.layout
    if len(layout.seams) and not layout.repeats:
        raise OptionError("A plate can't carry a maze that wraps. Make a cylinder of it.")
    if layout.artwork and (plate.has_lid or layout.repeats or plate.relief == "openwork"):
        raise OptionError.about("--artwork needs a plain plate: no lid, --levels or openwork.")
    if layout.repeats:
        if not plate.ball:
            raise OptionError.about("A plate of several levels is a ball puzzle. Give --ball.")
        if plate.has_lid or plate.hole:
            raise OptionError.about(
                "Trays have a cover. Leave out --lid, --printed-lid and --hole."
            )
        if layout.plaque:
            raise OptionError.about(
                "The cover of the trays would hide a --plaque. Give the words as --inscription."
            )
        return trays_solid(replace(plate, levels=layout.level_count), maze, solution)
    if plate.clearance:
        raise OptionError.about("--clearance is for a maze of several levels.")
    if plate.assembled and not plate.printed_lid:
        raise OptionError.about("--assembled is for a maze of several levels, or a --printed-lid.")
    if plate.ball or plate.lid:
        maze = balls.shut_in(maze)
    return _Plate(plate, maze, cell_size(plate, maze)).solid()


@dataclass(frozen=True)
class _Plate(FlatMaze):
    def solid(self) -> Solid:
        plate = self.plate
        is_openwork = plate.relief == "openwork"
        whole, plan = self._openwork() if is_openwork else (self._on_base(), self._outline)
        if plate.inscription:
            depth = plate.usual.engraving - plate.base
            whole -= relief.raised(lettering.scaled(self._words, -1), -2 * plate.base, depth)
        lid = None
        if plate.printed_lid:
            whole = self._snap_lid.fitted(whole)
            lid = relief.finished(self._snap_lid.lid(self._slots).translate(self._up), genus=None)
        mesh = relief.finished(whole.translate(self._up), self._count_holes(plan))

        parts = [Part("plate", mesh, self._core, None if is_openwork else self._inlay)]
        if self.maze.layout.plaque and plate.relief == "engraved":
            parts = [replace(parts[0], filling=self._inlaid_letters, fills_like="base")]
        if lid:
            parts.append(Part("lid", lid) if plate.assembled else self._laid_out(lid))
        solid = Solid(
            self.maze,
            tuple(parts),
            (self.cell, self.cell),
            plate.wall,
            {"cell_size": self.cell, "passage_width": self.clear},
            proofs=self._proofs(mesh, lid),
            notes=self._notes(parts),
            cutouts={"lid": lids.cutout(self._outline)} if plate.lid else {},
            is_one_print=plate.assembled,
            view=_VIEW_OF_A_PENDANT if plate.hole else None,
        )
        if not plate.inscription:
            return solid
        return replace(
            solid,
            inscription=lettering.proof_sheet(lettering.scaled(self._outline, -1), self._words),
            arrangements={"back": [posed(True, (0, 0, 0), 180)] * len(parts)},
        )

    def _count_holes(self, plan: shapely.Geometry) -> int:
        """Count the holes through a plate that covers this area, with those that its loop makes."""
        with_loop = shapely.union(plan, loop_area(self, filled(plan)))
        return int(shapely.get_num_interior_rings(shapely.get_parts(with_loop)).sum())

    def _inlaid_letters(self) -> Manifold:
        return relief.raised(self.letters, 0, self.plate.height).translate(self._up)

    def _proofs(self, mesh: Mesh, lid: Mesh | None) -> tuple[str, ...]:
        plate = self.plate
        if not (plate.verify and plate.ball):
            return ()
        from mazesmith.export.solid.proofs.plate import prove_lid, prove_plate

        proofs = prove_plate(mesh, plate.ball, plate.base, self._rests, self.along_walls())
        if lid:
            proofs += prove_lid(mesh, lid, plate.ball, plate.base, self._rests[0])
        return proofs

    def _notes(self, parts: list[Part]) -> tuple[str, ...]:
        plate = self.plate
        notes = list(self.maze.notes)
        if plate.assembled:
            parts = parts[:1]  # the lid is not as it would print
        if plate.relief == "openwork":
            notes += wire_notes(self._wire, plate.wall)
        if plate.inscription:
            cure = "Give fewer letters, or more lines."
            notes += lettering_notes(plate.limits, self._words, cure)
        material, groove = plate.wall, self.clear
        if plate.relief == "engraved":
            material, groove = groove, material
        round_marks = gap_between(self.walls, self._marks)
        finest = Relief(min(material, plate.base), groove, plate.height, 0, round_marks)
        return (*notes, *process_notes(plate.limits, parts, finest))

    @cached_property
    def _words(self) -> shapely.Geometry:
        """The inscription, as seen from behind and with y down: the front turned half round."""
        plate = self.plate
        words = lettering.words(plate.inscription or "", plate.font)
        room = lettering.scaled(grown(self._outline, -_BORDER - _BORDER_SHARE * self._span), -1)
        return lettering.fitted(words, room, lettering.LARGEST_EM, plate.usual, "inscription")

    def _on_base(self) -> Manifold:
        """Build the base with its walls, raised or engraved."""
        plate, edge = self.plate, self._outline
        walls = shapely.union(self._with_artwork(self.walls), self.letters)
        if plate.relief == "engraved":
            slab = relief.raised(edge, -plate.base, plate.height)
            cuts = relief.raised(shapely.union(walls, self._marks), 0, 2 * plate.height)
            return relief.union([slab, *loop(self, edge)]) - cuts

        if plate.lid:
            seat = grown(edge, LID_PLAY, True)
            base = lids.tray(plate, seat)
            edge = grown(seat, LID_RIM)
            walls = shapely.union(walls, grown(seat, LID_RIM / 3).difference(self.plan))
        elif plate.printed_lid:
            base = relief.raised(edge, -plate.base, plate.height)
            base -= relief.raised(self.plan, 0, 2 * plate.height)
        else:
            base = relief.raised(edge, -plate.base, 0)
        if plate.ball:
            start, *goals = self._rests.tolist()
            pocket = _dish(plate.ball, start, POCKET_DEPTH)
            base -= relief.union([pocket, *(_dish(plate.ball, at, CUP_DEPTH) for at in goals)])

        # The walls are rooted in the base, and stop short of its underside and of any words there.
        root = -plate.base + min(0.3, plate.base / 2)
        if plate.inscription:
            root += plate.usual.engraving
        marks = relief.raised(self._marks, -plate.base / 3, min(_MARK_HEIGHT, plate.height / 2))
        standing = relief.raised(walls, min(root, -0.1), plate.height)
        return relief.union([base, marks, standing, *loop(self, edge)])

    def _with_artwork(self, walls: shapely.Geometry) -> shapely.Geometry:
        """Add any artwork's dark lines to the walls, thickened where they are too fine to print."""
        artwork = self.maze.layout.artwork
        if not artwork:
            return walls
        ink = self.upright(placed(ink_of(self.maze, artwork), self.cell))
        least = self.plate.limits.wall / 2
        too_fine = ink.difference(grown(grown(ink, -least), 1.5 * least))
        ink = ink.union(grown(too_fine, 0.6 * least)).difference(self.plan)
        without_cracks = grown(grown(walls.union(ink), 0.05), -0.05)
        return shapely.simplify(without_cracks, 5 * CLEANING)

    def _openwork(self) -> tuple[Manifold, shapely.Geometry]:
        """Build walls that low wires hold together. Also return the area that they cover."""
        plate, layout = self.plate, self.maze.layout
        closed, floored, _ = strutted(self.maze)
        lines, width = wire_lines(layout, closed), self._wire
        wires = shapely.union_all(grown(shapely.linestrings(self.points(lines)), width / 2))
        frame = shapely.union(wires, self.walls)
        edge = filled(frame)

        # A gap gets a floor if it holds a mark or words, or is too small to be a window.
        gaps = shapely.get_parts(edge.difference(frame))
        marked = shapely.multipoints(self.points(layout.centres[floored]))
        is_floor = shapely.intersects(gaps, marked) | shapely.is_empty(grown(gaps, -0.1))
        is_floor |= shapely.intersects(gaps, self.letters)
        low = shapely.simplify(
            shapely.union_all([wires, *grown(gaps[is_floor], width / 3)]), CLEANING
        )
        top = min(plate.usual.wall, plate.base) - plate.base
        parts = [
            relief.raised(self.walls, -plate.base, plate.height),
            relief.raised(low, -plate.base, top),
            relief.raised(self.letters, top - plate.base / 3, plate.height),
            relief.raised(self._marks, top - plate.base / 3, top + _MARK_HEIGHT),
            *loop(self, edge),
        ]
        return relief.union(parts), shapely.union(self.walls, low)

    def _laid_out(self, lid: Mesh) -> Part:
        """Turn the lid upside down, beside the plate."""
        right, _, top = lid.vertices.max(axis=0)
        turned = lid.vertices * (-1, 1, -1) + (2 * right + _APART, 0, top)
        holes = len(shapely.get_parts(self._slots))
        return Part("lid", checked(Mesh(turned, lid.faces), genus=holes))

    @property
    def _wire(self) -> float:
        return min(self.plate.usual.wall, self.plate.wall - 0.05)

    @property
    def _up(self) -> tuple[float, float, float]:
        """The shift that stands it on the bed."""
        return 0, 0, self.plate.base

    @property
    def _span(self) -> float:
        """The maze's shorter side."""
        return float(np.ptp(self.maze.layout.bounds, axis=0).min()) * self.cell

    @cached_property
    def _outline(self) -> shapely.Geometry:
        """The outline of the base, or of a lid's sheet."""
        plate = self.plate
        plan = self.upright(whole_plan(self.maze.layout, (self.cell, self.cell)))
        if plate.has_lid and not self.maze.traits.has_exact_border:
            plan = lids.following(plan, self.cell)
        elif plate.hole and self.maze.traits.is_lettering:
            # Words on a keyring stand on one sturdy tag.
            corner = self._span / 4
            tag = grown(grown(plan.envelope, -corner), corner)
            plan = shapely.union(plan, tag).convex_hull
        is_sharp = self.maze.layout.is_rectilinear and plan.area < 1.0001 * self.plan.area
        outline = filled(grown(plan, plate.wall / 2 + plate.skirt, is_sharp))
        if plate.printed_lid:  # whose skirt and springs have no room in a narrow notch
            outline = filled(outline.union(grown(grown(outline, _NOTCH), -_NOTCH)))
        return shapely.simplify(outline, CLEANING)

    @cached_property
    def _snap_lid(self) -> SnapLid:
        return SnapLid(self.plate, self._outline, loop_area(self, self._outline))

    @cached_property
    def _slots(self) -> shapely.Geometry:
        """The openings in a printed lid: over the passages, and over any plaque's words."""
        plate = self.plate
        over_passages = self.upright(slots(self.maze, self.cell, plate.ball or 0, plate.usual.wall))
        if not self.maze.layout.plaque:
            return over_passages
        return over_passages.union(
            self.letters.envelope.buffer(self.plate.wall / 2, join_style="mitre")
        )

    @cached_property
    def _marks(self) -> shapely.Geometry:
        """The marks of the ends. A ball has dishes instead."""
        if self.plate.ball:
            return shapely.Polygon()
        scale, gap = (self.cell, self.cell), self.plate.limits.groove
        return self.upright(studs(self.maze, scale, self.plate.wall, gap))

    @cached_property
    def _rests(self) -> Floats:
        """Where the ball lies at the start, and then at each goal."""
        maze = self.maze
        room = balls.rolling_room(self.plate.ball or 0, self.walls, self.plan)
        return balls.rests(room, self.points(maze.layout.centres[[maze.start, *maze.goals]]))

    def _core(self) -> Manifold:
        reach = 2 * max(np.abs(self._outline.bounds)) + 4 * (self.plate.hole or 0)
        top = self.plate.base + relief.COLOUR_LEVEL
        return relief.block((-reach, -reach, -1), (reach, reach, top))

    def _inlay(self, solution: Solution) -> Manifold:
        plate = self.plate
        floor = plate.base + plate.height if plate.relief == "engraved" else plate.base
        low = floor - min(relief.INLAY_DEPTH, plate.base / 3)
        return relief.raised(self.strip(solution), low, floor + relief.COLOUR_LEVEL / 2)


def _dish(ball: float, at: tuple[float, float], depth: float) -> Manifold:
    """Build the hollow in which a ball rests. Its depth is in diameters of the ball."""
    radius = _DISH * ball
    sphere = Manifold.sphere(radius, relief.facets_for(radius, 2 * relief.CHORD_ERROR))
    return sphere.translate((*at, radius - depth * ball)).trim_by_plane((0, 0, -1), -0.01)
