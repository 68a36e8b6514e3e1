"""A plate: a flat maze on a base, to trace or to roll a ball through."""

import math
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Message
from mazesmith.core.options import kinds, needs, option, shared
from mazesmith.export.drawing.model import CUT, HAIRLINE, Drawing, Layer, Point
from mazesmith.export.geometry import balls
from mazesmith.export.geometry.balls import least_wall_height
from mazesmith.export.geometry.polygons import (
    CLEANING,
    filled,
    floor_plan,
    grown,
    outlines,
    wall_ground,
)
from mazesmith.export.geometry.walls import wall_strokes
from mazesmith.export.options import BALL, LID, WIDTH
from mazesmith.export.solid.forms import form
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import studs, trail, upright
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.printability import Relief, gap_between, process_notes
from mazesmith.export.solid.process import rounded_up
from mazesmith.export.solid.proofs import prove_plate

# In diameters of the ball.
CUP_DEPTH, POCKET_DEPTH = 0.3, 0.08

SKIRT, LID_RIM, LID_PLAY = 0.6, 1.6, 0.2  # mm

_CELL_SIZE = 6.0
_MARK_HEIGHT = 0.6
_DISH = 0.55  # the radius of a pocket or a cup, in diameters of the ball


@dataclass(frozen=True)
class PlateOptions(form.Form):
    heading = "Plate"
    summary = "Make a flat maze as a solid, or a ball maze."
    examples = (
        "--layout polar --rings 5 --ball 6 --lid --verify -o plate.stl",
        "--maze maze.json --multi-material black,gold --solution -o plate.3mf",
    )
    main_options = ("layout", "grid", "rings", "outline", "text", "mask", "ball", "lid")
    wraps = False
    usually: ClassVar = {
        "base_thickness": "1.6, and the depth of the goal's cup",
        "wall_width": "1.2, or more for a large ball",
        "wall_height": "3, or to suit the ball",
    }

    width: float | None = shared(None, WIDTH)
    ball: float | None = shared(None, BALL)
    lid: bool = shared(False, LID)
    lid_thickness: float | None = option(
        None, kinds.LENGTH, "Of that sheet.", needs("lid"), usual="2"
    )
    wall_height: float | None = shared(None, form.WALL_HEIGHT)
    verify: bool = shared(False, form.VERIFY)

    def __post_init__(self) -> None:
        self.limits.check_wall("wall_width", self.wall)
        self.limits.check_wall("base_thickness", self.base, taken=CUP_DEPTH * (self.ball or 0))
        self.limits.check_relief(self.height)
        if self.ball and self.height < (least := least_wall_height(self.ball, self.lid)) - 1e-9:
            why = "the lid would press on it" if self.lid else "it would hop over them"
            raise OptionError.about(
                f"--wall-height={self.height:g} is too low for this ball: {why}. Give "
                f"{rounded_up(least):g} or more."
            )

    @property
    def ball_room(self) -> form.BallRoom | None:
        if not (self.ball and self.width):
            return None
        return form.BallRoom(self.width - self.edge, self.wall, self.ball)

    @property
    def edge(self) -> float:
        """How much wider the plate is than its layout."""
        return self.wall + 2 * SKIRT + 2 * (LID_PLAY + LID_RIM) * self.lid

    @property
    def wall(self) -> float:
        return self.wall_width or max(1.2, round(0.12 * (self.ball or 0), 1))

    @property
    def base(self) -> float:
        return self.base_thickness or round(1.6 + CUP_DEPTH * (self.ball or 0), 1)

    @property
    def height(self) -> float:
        if self.wall_height or not self.ball:
            return self.wall_height or 3.0
        return round(self.ball + 0.6 if self.lid else max(0.8 * self.ball, 1), 1)


def plate_solid(plate: PlateOptions, maze: Maze, solution: Solution) -> Solid:
    if len(maze.layout.seams):
        raise OptionError("A plate can't carry a maze that wraps. Use `mazesmith cylinder`.")
    maze = balls.shut_in(maze) if plate.ball or plate.lid else maze
    cell = _cell_size(plate, maze)
    scale, sharp = (cell, cell), maze.layout.is_rectilinear
    clear = maze.layout.narrowest(scale) - plate.wall
    origin = tuple((maze.layout.bounds.mean(axis=0) * scale).tolist())
    ground = upright(wall_ground(maze, wall_strokes(maze), scale, plate.wall, sharp), origin)
    plan = upright(floor_plan(maze.layout, scale), origin)

    cutouts = {}
    if plate.lid:
        sheet = shapely.simplify(grown(plan.convex_hull, plate.wall / 2 + SKIRT, sharp), CLEANING)
        seat, cutouts["lid"] = grown(sheet, LID_PLAY, True), _cutout(sheet)
        base = _tray(plate, seat)
        ground = shapely.union(ground, grown(seat, LID_RIM / 3).difference(plan))
    else:
        outline = filled(grown(plan, plate.wall / 2 + SKIRT, sharp))
        base = relief.raised(shapely.simplify(outline, CLEANING), -plate.base, 0)
    rests, marks = [], shapely.Polygon()
    if plate.ball:
        centres = (maze.layout.centres[[maze.start, *maze.goals]] * scale - origin) * (1, -1)
        rests = balls.rests(balls.rolling_room(plate.ball, ground, plan), centres).tolist()
        base -= relief.union(_dish(plate.ball, at, bool(index)) for index, at in enumerate(rests))
    else:
        marks = upright(studs(maze, scale, plate.wall), origin)
        top = min(_MARK_HEIGHT, plate.height / 2)
        base = relief.union([base, relief.raised(marks, -plate.base / 3, top)])
    whole = base + relief.raised(ground, -plate.base + min(0.3, plate.base / 2), plate.height)
    mesh = relief.finished(whole.translate((0, 0, plate.base)), genus=0)

    reach = float(mesh.size.max())
    core = partial(
        relief.block, (-reach, -reach, -1), (reach, reach, plate.base + relief.COLOUR_LEVEL)
    )
    proofs: tuple[str, ...] = ()
    if plate.verify and plate.ball:
        walls = (_along_walls(maze) * scale - origin) * (1, -1)
        proofs = prove_plate(mesh, plate.ball, plate.base, np.array(rests), walls)
    dimensions = {"cell_size": cell, "passage_width": clear}
    part = Part("plate", mesh, core, partial(_inlay, plate, maze, scale, origin, clear))
    finest = Relief(min(plate.wall, plate.base), clear, plate.height, 0, gap_between(ground, marks))
    notes = (*maze.notes, *process_notes(plate.limits, [part], finest))
    return Solid(maze, (part,), scale, plate.wall, dimensions, notes, {}, proofs, cutouts)


def _inlay(
    plate: PlateOptions, maze: Maze, scale: Scale, origin: Point, clear: float, solution: Solution
) -> Manifold:
    strip = upright(trail(maze, solution, scale, clear), origin)
    low = plate.base - min(relief.INLAY_DEPTH, plate.base / 3)
    return relief.raised(strip, low, plate.base + relief.COLOUR_LEVEL / 2)


def _tray(plate: PlateOptions, seat: shapely.Geometry) -> Manifold:
    """The base, with a rim that stands round the lid."""
    top = plate.height + (plate.lid_thickness or 2.0)
    return relief.raised(grown(seat, LID_RIM), -plate.base, top) - relief.raised(seat, 0, 2 * top)


def _along_walls(maze: Maze) -> Floats:
    """(walls, 3, 2): the start, middle and end of each standing wall."""
    ends = maze.layout.vertices[maze.layout.walls[maze.standing]]
    middles = maze.layout.midpoints(np.flatnonzero(maze.standing))
    return np.stack((ends[:, 0], middles, ends[:, 1]), axis=1)


def _cell_size(plate: PlateOptions, maze: Maze) -> float:
    """The given cell size, checked; or else a default, or the least that the ball needs."""
    span, edge = float(np.ptp(maze.layout.bounds[:, 0])), plate.edge
    given = (plate.width - edge) / span if plate.width else plate.cell_size
    if plate.ball:
        least = balls.least_cell(maze, plate.wall, plate.ball, given or 0)
    else:
        least = (plate.wall + plate.limits.groove) / maze.layout.narrowest((1, 1))
    if given is None:
        return least if plate.ball else max(_CELL_SIZE, least + 1)
    if given < least - 1e-9:
        what = "that ball" if plate.ball else plate.limits.name
        cure = Message(f"--cell-size={rounded_up(least):g}")
        cure = Message(f"--width={math.ceil(least * span + edge)}") if plate.width else cure
        raise OptionError.about(
            "The passages would be too narrow for {}. Give {} or more.", what, cure
        )
    return given


def _dish(ball: float, at: tuple[float, float], is_goal: bool) -> Manifold:
    radius, depth = _DISH * ball, (CUP_DEPTH if is_goal else POCKET_DEPTH) * ball
    sphere = Manifold.sphere(radius, relief.facets_for(radius, 2 * relief.CHORD_ERROR))
    return sphere.translate((*at, radius - depth)).trim_by_plane((0, 0, -1), -0.01)


def _cutout(sheet: shapely.Geometry) -> Drawing:
    left, bottom, right, top = sheet.bounds
    edge = outlines(upright(sheet, (left - 2, top + 2)))
    return Drawing(right - left + 4, top - bottom + 4, None, (Layer("cut", edge, CUT, HAIRLINE),))
