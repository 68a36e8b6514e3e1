"""The mesh of a plate. The floor is z = 0 until it is stood on the bed."""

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
from mazesmith.export.solid.forms.plate.options import (
    CUP_DEPTH,
    LID_PLAY,
    LID_RIM,
    POCKET_DEPTH,
    PlateOptions,
)
from mazesmith.export.solid.forms.plate.trays import trays_solid
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import studs
from mazesmith.export.solid.mesh.soundness import checked
from mazesmith.export.solid.mesh.struts import LARGEST_WINDOW, WIRES_NOTE, strutted
from mazesmith.export.solid.model import Part, Solid, posed
from mazesmith.export.solid.printability import Relief, gap_between, lettering_notes, process_notes
from mazesmith.export.solid.proofs import prove_lid, prove_plate

_MARK_HEIGHT = 0.6
_DISH = 0.55  # the radius of a pocket or a cup, in diameters of the ball
_APART = 8.0


def plate_solid(plate: PlateOptions, maze: Maze, solution: Solution) -> Solid:
    if len(maze.layout.seams) and not maze.layout.repeats:
        raise OptionError("A plate can't carry a maze that wraps. Make a cylinder of it.")
    if maze.layout.artwork and (plate.has_lid or maze.layout.repeats or plate.relief == "openwork"):
        raise OptionError.about("--artwork needs a plain plate: no lid, --levels or openwork.")
    if maze.layout.repeats:
        if not plate.ball:
            raise OptionError.about("A plate of several levels is a ball puzzle. Give --ball.")
        if plate.has_lid or plate.hole:
            raise OptionError.about(
                "Trays have a cover. Leave out --lid, --printed-lid and --hole."
            )
        return trays_solid(replace(plate, levels=maze.layout.level_count), maze)
    if plate.assembled or plate.clearance:
        raise OptionError.about("--assembled and --clearance are for a maze of several levels.")
    maze = balls.shut_in(maze) if plate.ball or plate.lid else maze
    return _Plate(plate, maze, cell_size(plate, maze)).solid()


@dataclass(frozen=True)
class _Plate(FlatMaze):
    def solid(self) -> Solid:
        plate, maze = self.plate, self.maze
        whole, genus = self._openwork() if plate.relief == "openwork" else self._on_base()
        notes = [*maze.notes, *[WIRES_NOTE] * (plate.relief == "openwork")]
        sheet = None
        if plate.inscription:
            words = lettering.words(plate.inscription, plate.font)
            # Seen from behind, and with y down, it is the front turned half round.
            room = lettering.scaled(grown(self._outline, -1.2 - 0.04 * self._span), -1)
            words = lettering.fitted(words, room, lettering.LARGEST_EM, plate.usual, "inscription")
            deep = plate.usual.engraving - plate.base
            whole -= relief.raised(lettering.scaled(words, -1), -2 * plate.base, deep)
            notes += lettering_notes(plate.limits, words, "Give fewer letters, or more lines.")
            sheet = lettering.proof_sheet(lettering.scaled(self._outline, -1), words)
        lid = None
        if plate.printed_lid:
            cover, dents = lids.snap_lid(plate, self._outline, self._slots)
            whole, lid = whole - dents, relief.finished(cover.translate(self._up), genus=None)
        mesh = relief.finished(whole.translate(self._up), genus)
        inlay = None if plate.relief == "openwork" else self._inlay
        parts = [Part("plate", mesh, self._core, inlay), *([self._laid_out(lid)] if lid else [])]
        proofs: tuple[str, ...] = ()
        if plate.verify and plate.ball:
            walls = self.along_walls()
            proofs = prove_plate(mesh, plate.ball, plate.base, self._rests, walls)
            proofs += prove_lid(mesh, lid, plate.ball, plate.base) if lid else ()
        wall, groove = (plate.wall, self.clear)[:: -1 if plate.relief == "engraved" else 1]
        gap = gap_between(self.walls, self._marks)
        notes += process_notes(
            plate.limits, parts, Relief(min(wall, plate.base), groove, plate.height, 0, gap)
        )
        return Solid(
            maze,
            tuple(parts),
            (self.cell, self.cell),
            plate.wall,
            {"cell_size": self.cell, "passage_width": self.clear},
            tuple(notes),
            proofs=proofs,
            cutouts={"lid": lids.cutout(self._outline)} if plate.lid else {},
            inscription=sheet,
            view=(66, -8) if plate.hole else None,
            arrangements={"back": [posed(True, (0, 0, 0), 180)] * len(parts)} if sheet else {},
        )

    def _on_base(self) -> tuple[Manifold, int]:
        plate, walls = self.plate, self._with_artwork(self.walls)
        if plate.relief == "engraved":
            slab = relief.raised(self._outline, -plate.base, plate.height)
            cuts = relief.raised(shapely.union(walls, self._marks), 0, 2 * plate.height)
            return relief.union([slab, *self._loop(self._outline)]) - cuts, bool(plate.hole)
        edge = self._outline
        if plate.lid:
            seat = grown(edge, LID_PLAY, True)
            base, edge = lids.tray(plate, seat), grown(seat, LID_RIM)
            walls = shapely.union(walls, grown(seat, LID_RIM / 3).difference(self.plan))
        elif plate.printed_lid:
            base = relief.raised(edge, -plate.base, plate.height)
            base -= relief.raised(self.plan, 0, 2 * plate.height)
        else:
            base = relief.raised(edge, -plate.base, 0)
        if plate.ball:
            ends = enumerate(self._rests.tolist())
            base -= relief.union(_dish(plate.ball, at, bool(index)) for index, at in ends)
        foot = (
            -plate.base + min(0.3, plate.base / 2) + plate.usual.engraving * bool(plate.inscription)
        )
        marks = relief.raised(self._marks, -plate.base / 3, min(_MARK_HEIGHT, plate.height / 2))
        parts = [
            base,
            marks,
            relief.raised(walls, min(foot, -0.1), plate.height),
            *self._loop(edge),
        ]
        return relief.union(parts), bool(plate.hole)

    def _with_artwork(self, walls: shapely.Geometry) -> shapely.Geometry:
        """Its dark lines stand as walls do, thickened where they are too fine to print."""
        if not (artwork := self.maze.layout.artwork):
            return walls
        ink = self.upright(placed(ink_of(self.maze, artwork), self.cell))
        least = self.plate.limits.wall / 2
        fine = ink.difference(grown(grown(ink, -least), 1.5 * least))
        ink = ink.union(grown(fine, 0.6 * least)).difference(self.plan)
        whole = grown(grown(walls.union(ink), 0.05), -0.05)
        return shapely.simplify(whole, 5 * CLEANING)

    def _openwork(self) -> tuple[Manifold, int]:
        plate, layout = self.plate, self.maze.layout
        closed, floored, _ = strutted(self.maze, LARGEST_WINDOW)
        ends = layout.vertices[layout.walls[closed]]
        lines = np.stack((ends[:, 0], layout.midpoints(closed), ends[:, 1]), axis=1)
        width = min(plate.usual.wall, plate.wall - 0.05)
        wires = shapely.union_all(grown(shapely.linestrings(self.points(lines)), width / 2))
        frame = shapely.union(wires, self.walls)
        gaps = shapely.get_parts((edge := filled(frame)).difference(frame))
        ends = shapely.multipoints(self.points(layout.centres[floored]))
        is_floor = shapely.intersects(gaps, ends) | shapely.is_empty(grown(gaps, -0.1))
        low = shapely.union_all([wires, *grown(gaps[is_floor], width / 3)])
        top = min(plate.usual.wall, plate.base) - plate.base
        parts = [
            relief.raised(self.walls, -plate.base, plate.height),
            relief.raised(shapely.simplify(low, CLEANING), -plate.base, top),
            relief.raised(self._marks, top - plate.base / 3, top + _MARK_HEIGHT),
            *self._loop(edge),
        ]
        return relief.union(parts), int(np.sum(~is_floor)) + bool(plate.hole)

    def _loop(self, edge: shapely.Geometry) -> list[Manifold]:
        """A ring above the centre of gravity, as thick as the plate, and joined by fillets."""
        plate = self.plate
        if not plate.hole:
            return []
        rim, hole = max(1.7 * plate.usual.wall, 0.45 * plate.hole), plate.hole / 2
        x, (_, bottom, _, top) = edge.centroid.x, edge.bounds
        plumb = shapely.LineString([(x, bottom), (x, top + 2 * plate.hole + 2)])
        clear_of = grown(edge, hole + 0.4 * rim).intersection(plumb)
        centre = shapely.Point(x, clear_of.bounds[3])

        def joined_to(body: shapely.Geometry) -> shapely.Geometry:
            both = shapely.union(body, grown(centre, hole + rim))
            fillets = shapely.get_parts(grown(grown(both, rim), -rim).difference(both))
            fillets = fillets[shapely.distance(fillets, centre) < hole + rim + 0.05]
            whole = filled(shapely.union_all([both, *grown(fillets, 0.02)]))
            loop = whole.difference(grown(body, -0.15)).intersection(grown(centre, hole + 3 * rim))
            return shapely.simplify(loop.difference(grown(centre, hole + 0.02)), CLEANING)

        if plate.relief != "raised" or plate.lid:
            return [relief.raised(joined_to(edge), -plate.base, min(plate.height, 3))]
        # Over the skirt it reaches the outer wall, but leaves any door there open.
        doors = np.array([it for it in self.maze.doors if it is not None], np.int32)
        gates = shapely.multipoints(self.points(self.maze.layout.midpoints(doors)))
        lower, wall = joined_to(edge), grown(self.plan, plate.wall / 2 - 0.05)
        upper = joined_to(wall).intersection(shapely.union(lower, edge))
        upper = upper.difference(grown(gates, self.clear / 2 + plate.wall / 2))
        upper = shapely.union_all(
            [it for it in shapely.get_parts(upper) if it.distance(centre) < hole + 0.1]
        )
        return [
            relief.raised(lower, -plate.base, 0),
            relief.raised(upper, -plate.base / 2, min(plate.height, 3)),
        ]

    def _laid_out(self, lid: Mesh) -> Part:
        """Upside down, beside the plate."""
        right, _, top = lid.vertices.max(axis=0)
        turned = lid.vertices * (-1, 1, -1) + (2 * right + _APART, 0, top)
        return Part(
            "lid", checked(Mesh(turned, lid.faces), genus=len(shapely.get_parts(self._slots)))
        )

    @property
    def _up(self) -> tuple[float, float, float]:
        return 0, 0, self.plate.base

    @property
    def _span(self) -> float:
        return float(np.ptp(self.maze.layout.bounds, axis=0).min()) * self.cell

    @cached_property
    def _outline(self) -> shapely.Geometry:
        """Of the base, or of a lid's sheet. Words on a keyring stand on one sturdy tag."""
        plate, plan = self.plate, self.upright(whole_plan(self.maze.layout, (self.cell,) * 2))
        if plate.has_lid:
            plan = lids.following(plan, self.cell)
        elif plate.hole and self.maze.traits.is_lettering:
            corner = self._span / 4
            plan = shapely.union(plan, grown(grown(plan.envelope, -corner), corner)).convex_hull
        sharp = self.maze.layout.is_rectilinear and plan.area < 1.0001 * self.plan.area
        return shapely.simplify(filled(grown(plan, plate.wall / 2 + plate.skirt, sharp)), CLEANING)

    @cached_property
    def _slots(self) -> shapely.Geometry:
        return self.upright(lids.slots(self.maze, self.cell, self.plate.ball or 0))

    @cached_property
    def _marks(self) -> shapely.Geometry:
        if self.plate.ball:
            return shapely.Polygon()
        return self.upright(studs(self.maze, (self.cell, self.cell), self.plate.wall))

    @cached_property
    def _rests(self) -> Floats:
        maze, room = self.maze, balls.rolling_room(self.plate.ball or 0, self.walls, self.plan)
        return balls.rests(room, self.points(maze.layout.centres[[maze.start, *maze.goals]]))

    def _core(self) -> Manifold:
        reach = 2 * max(np.abs(self._outline.bounds)) + 4 * (self.plate.hole or 0)
        top = self.plate.base + relief.COLOUR_LEVEL
        return relief.block((-reach, -reach, -1), (reach, reach, top))

    def _inlay(self, solution: Solution) -> Manifold:
        plate = self.plate
        strip = self.strip(solution)
        floor = plate.base + plate.height * (plate.relief == "engraved")
        low = floor - min(relief.INLAY_DEPTH, plate.base / 3)
        return relief.raised(strip, low, floor + relief.COLOUR_LEVEL / 2)


def _dish(ball: float, at: tuple[float, float], is_goal: bool) -> Manifold:
    radius, depth = _DISH * ball, (CUP_DEPTH if is_goal else POCKET_DEPTH) * ball
    sphere = Manifold.sphere(radius, relief.facets_for(radius, 2 * relief.CHORD_ERROR))
    return sphere.translate((*at, radius - depth)).trim_by_plane((0, 0, -1), -0.01)
