"""The mesh of a plate."""

import math

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.machines import CUT, HAIRLINE
from mazesmith.export.drawing.model import Drawing, Layer
from mazesmith.export.ground import CLEANING, floor_plan, wall_ground
from mazesmith.export.solid import relief
from mazesmith.export.solid.footprint import studs, trail, upright
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.panel import too_fine_notes
from mazesmith.export.solid.plate import CUP_DEPTH, POCKET_DEPTH, PlateOptions
from mazesmith.export.solid.process import rounded_up
from mazesmith.export.solid.proofs import prove_plate
from mazesmith.export.strokes import wall_strokes
from mazesmith.export.widen import filled, grown, outlines

_CELL_SIZE = 6.0
_SKIRT, _LID_RIM, _LID_PLAY = 0.6, 1.6, 0.2
_MARK_HEIGHT = 0.6
_DISH = 0.55  # the radius of a pocket or a cup, in diameters of the ball


def plate_solid(plate: PlateOptions, maze: Maze) -> Solid:
    cell = _cell_size(plate, maze)
    scale, sharp = (cell, cell), maze.layout.is_rectilinear
    clear = maze.layout.narrowest(scale) - plate.wall
    origin = tuple((maze.layout.bounds.mean(axis=0) * scale).tolist())
    ground, plan = (upright(it, origin) for it in _ground_and_plan(plate, maze, scale))

    dimensions, cutouts = {"cell_size": cell, "corridor_width": clear}, {}
    if plate.lid:
        sheet = shapely.simplify(grown(plan.convex_hull, plate.wall / 2 + _SKIRT, sharp), CLEANING)
        seat, top = grown(sheet, _LID_PLAY, True), plate.height + (plate.lid_thickness or 2.0)
        base = relief.raised(grown(seat, _LID_RIM), -plate.base, top) - relief.raised(
            seat, 0, 2 * top
        )
        ground = shapely.union(ground, grown(seat, _LID_RIM / 3).difference(plan))
        cutouts["lid"] = _cutout(sheet)
    else:
        outline = filled(grown(plan, plate.wall / 2 + _SKIRT, sharp))
        base = relief.raised(shapely.simplify(outline, CLEANING), -plate.base, 0)
    rests = []
    if plate.ball:
        rests = _rests(maze, scale, origin, _rolling_room(plate, ground, plan))
        base -= relief.union(_dish(plate.ball, at, bool(index)) for index, at in enumerate(rests))
    else:
        marks = upright(studs(maze, scale, plate.wall), origin)
        base = relief.union(
            [base, relief.raised(marks, -plate.base / 3, min(_MARK_HEIGHT, plate.height / 2))]
        )
    whole = base + relief.raised(ground, -plate.base + min(0.3, plate.base / 2), plate.height)
    mesh = relief.finished(whole.translate((0, 0, plate.base)), genus=0)

    def inlay(solution: Solution) -> Manifold:
        strip = upright(trail(maze, solution, scale, clear), origin)
        low = plate.base - min(relief.INLAY_DEPTH, plate.base / 3)
        return relief.raised(strip, low, plate.base + relief.COLOUR_LEVEL / 2)

    reach = float(mesh.size.max())
    core = relief.block((-reach, -reach, -1), (reach, reach, plate.base + relief.COLOUR_LEVEL))
    proofs: tuple[str, ...] = ()
    if plate.verify and plate.ball:
        ends = (maze.layout.vertices[maze.layout.walls[maze.standing]] * scale - origin) * (1, -1)
        middles = (maze.layout.midpoints(np.flatnonzero(maze.standing)) * scale - origin) * (1, -1)
        walls = np.stack((ends[:, 0], middles, ends[:, 1]), axis=1)
        proofs = prove_plate(mesh, plate.ball, plate.base, np.array(rests), walls)
    notes = maze.notes + too_fine_notes(plate.limits, min(plate.wall, plate.base), clear)
    part = Part("plate", mesh, lambda: core, inlay)
    return Solid(maze, (part,), scale, plate.wall, dimensions, notes, {}, proofs, cutouts)


def _ground_and_plan(
    plate: PlateOptions, maze: Maze, scale: Scale
) -> tuple[shapely.Geometry, shapely.Geometry]:
    ground = wall_ground(maze, wall_strokes(maze), scale, plate.wall, maze.layout.is_rectilinear)
    return ground, floor_plan(maze.layout, scale)


def _play(ball: float) -> float:
    """How much wider than the ball a corridor is."""
    return max(0.6, 0.12 * ball)


def _cell_size(plate: PlateOptions, maze: Maze) -> float:
    """As given; or else the least at which the ball gets everywhere."""
    span, edge = float(np.ptp(maze.layout.bounds[:, 0])), plate.wall + 2 * _SKIRT
    edge += 2 * (_LID_PLAY + _LID_RIM) * plate.lid
    given = (plate.width - edge) / span if plate.width else plate.cell_size
    clear = plate.ball + _play(plate.ball) if plate.ball else plate.limits.groove
    least = (plate.wall + clear) / maze.layout.narrowest((1, 1))
    while plate.ball and not _rolls_everywhere(plate, maze, max(least, given or 0)):
        least = 1.04 * max(least, given or 0)
    if given is None:
        return least if plate.ball else max(_CELL_SIZE, least + 1)
    if given < least - 1e-9:
        what = "that ball" if plate.ball else plate.limits.name
        cure = f"--cell-size {rounded_up(least):g}"
        cure = f"--width {math.ceil(least * span + edge)}" if plate.width else cure
        raise OptionError(f"The passages would be too narrow for {what}. Give {cure} or more.")
    return given


def _rolling_room(
    plate: PlateOptions, ground: shapely.Geometry, plan: shapely.Geometry
) -> shapely.Geometry:
    """Where the ball's centre can be, with some play to spare."""
    ball = plate.ball or 0
    return grown(plan.difference(ground), -(ball + _play(ball) / 2) / 2)


def _rolls_everywhere(plate: PlateOptions, maze: Maze, cell: float) -> bool:
    room = shapely.get_parts(_rolling_room(plate, *_ground_and_plan(plate, maze, (cell, cell))))
    gates = shapely.points(maze.layout.midpoints(maze.passage_walls[:, 0]) * cell)
    gate, region = shapely.STRtree(room).query(gates, "within")
    if len(gate) < len(gates) or not len(room):
        return False
    # Every passage of a cell must lie in one region.
    of_cell = np.empty(maze.cells, np.int64)
    of_cell[maze.passages[gate]] = region[:, None]
    return bool((of_cell[maze.passages[gate]] == region[:, None]).all())


def _rests(
    maze: Maze, scale: Scale, origin: tuple[float, ...], room: shapely.Geometry
) -> list[tuple[float, float]]:
    """Where the ball lies at the start, and at each goal."""
    centres = (maze.layout.centres[[maze.start, *maze.goals]] * scale - origin) * (1, -1)
    lines = shapely.shortest_line(room, shapely.points(centres))
    return [(x, y) for x, y in shapely.get_coordinates(lines)[::2].tolist()]


def _dish(ball: float, at: tuple[float, float], is_goal: bool) -> Manifold:
    radius, depth = _DISH * ball, (CUP_DEPTH if is_goal else POCKET_DEPTH) * ball
    sphere = Manifold.sphere(radius, relief.facets_for(radius, 2 * relief.CHORD_ERROR))
    return sphere.translate((*at, radius - depth)).trim_by_plane((0, 0, -1), -0.01)


def _cutout(sheet: shapely.Geometry) -> Drawing:
    left, bottom, right, top = sheet.bounds
    edge = outlines(upright(sheet, (left - 2, top + 2)))
    return Drawing(right - left + 4, top - bottom + 4, None, (Layer("cut", edge, CUT, HAIRLINE),))
