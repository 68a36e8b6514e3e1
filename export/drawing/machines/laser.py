"""Pieces for a laser to cut from a sheet."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from mazesmith.core.errors import OptionError, counted
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.maze import ELSEWHERE, Level, Maze, Solution
from mazesmith.core.messages import Message
from mazesmith.export.drawing import styles
from mazesmith.export.drawing.frame import PLAQUE
from mazesmith.export.drawing.machines.paths import (
    artwork_lines,
    as_strokes,
    refuse_tones,
    refuse_tunnels,
    solution_layers,
)
from mazesmith.export.drawing.marks import marks
from mazesmith.export.drawing.model import CUT, HAIRLINE, SCORE, Drawing, Label, Layer
from mazesmith.export.drawing.options import Look, MachineOptions
from mazesmith.export.drawing.sheet import Parts
from mazesmith.export.drawing.styles import Pen
from mazesmith.export.geometry import balls
from mazesmith.export.geometry.polygons import floor_plan, grown, outlines, wall_ground, whole_plan

_FRAGILE_WALL = 1.5
_THICKNESS = 3.0
_PINS_APART, _BOLT_PLAY = 170.0, 0.1  # mm
_HOLE = 0.7  # diameters of the ball, which sinks into it by a seventh of one


def laser(maze: Maze, pen: Pen, look: Look, solution: Solution | None) -> Parts:
    """Walls to cut from a sheet, a base to glue them to, and for a ball maze a lid.

    The beam runs half a kerf outside each piece, so that the piece comes out true to size.
    """
    refuse_tunnels(maze, "laser")
    refuse_tones(maze, "laser")
    storey = maze.level
    is_stacked = storey.whole is not maze
    look = look.changed(lid=True) if is_stacked and look.tool.ball else look  # it is turned over
    tool = look.tool
    if tool.ball:
        balls.check_ends(storey.whole)
        maze = balls.shut_in(maze)
    clear = styles.clear_width(maze, pen, "lines")
    if tool.kerf and tool.kerf >= maze.layout.narrowest(pen.scale) - pen.wall_width:
        raise OptionError.about(
            f"--kerf={tool.kerf:g} is wider than the passages. Give under {clear:.2g}."
        )
    lines, cap = styles.wall_lines(maze, look.style.style)
    sharp = cap == "square"
    walls = wall_ground(maze, lines, pen.scale, pen.wall_width, sharp)
    plan = floor_plan(maze.layout, pen.scale)
    lid = base = grown(plan, pen.wall_width / 2 + look.rim, sharp and not look.rim)
    dowels, bolts = _pins(plan, pen, look)
    if look.rim:
        walls = shapely.union(walls, base.difference(plan))

    layers = [_scored(maze, pen, look, walls, base)]
    layers += solution_layers(maze, pen, look, solution, "#00a000", HAIRLINE)
    if maze.layout.artwork:
        base = base.union(grown(whole_plan(maze.layout, pen.scale), pen.wall_width))
        lines = artwork_lines(maze, maze.layout.artwork, pen)
        layers.append(Layer("artwork", lines, SCORE, HAIRLINE))
    if look.sheet.title and storey.is_lowest:
        base, title = _with_plaque(base, look)
        layers.append(replace(title.outlines(), name="engrave"))
    if is_stacked:
        # Without a ball the goal has its door or its mark.
        falls = balls.falls(maze if tool.ball else maze.changed(goals=()))
        base = base.difference(_holes(maze, falls, pen, tool.ball))
        lid = lid.difference(_holes(maze, [storey.whole.start], pen, tool.ball))
    elif tool.ball:
        room = balls.rolling_room(tool.ball, walls, plan)
        goals = balls.rests(room, maze.layout.centres[list(maze.goals)] * pen.scale)
        holes = grown(shapely.multipoints(goals), _HOLE * tool.ball / 2)
        base = base.difference(holes)

    def cut(piece: shapely.Geometry) -> Layer:
        piece = piece.difference(shapely.union(dowels, bolts))
        return Layer("cut", outlines(grown(piece, (tool.kerf or 0) / 2, sharp)), CUT, HAIRLINE)

    parts = {
        "": Drawing(
            0,
            0,
            None,
            (cut(walls),),
            notes=(
                *_notes(walls, pen, tool, storey),
                *_pin_notes(dowels, bolts, lid, look, storey),
            ),
        ),
        "base": Drawing(0, 0, None, (*layers, cut(base))),
    }
    has_lid = tool.lid and not storey.index
    return parts | ({"lid": Drawing(0, 0, None, (cut(lid),))} if has_lid else {})


def _holes(level: Maze, cells: list[int], pen: Pen, ball: float | None) -> shapely.Geometry:
    """For a ball to fall through; or with none, to see the way through."""
    clear = level.layout.clearances()[cells] * pen.cell - pen.wall_width
    widths = [ball + balls.play(ball) if ball else 0.7 * min(it, pen.cell) for it in clear]
    middles = shapely.points(level.layout.centres[cells] * pen.scale)
    holes = (grown(at, width / 2) for at, width in zip(middles, widths, strict=True))
    return shapely.union_all([shapely.Polygon(), *holes])


def _pins(
    plan: shapely.Geometry, pen: Pen, look: Look
) -> tuple[shapely.Geometry, shapely.Geometry]:
    """Holes along the middle of the rim: for dowels, and between them for the bolts of a lid."""
    pin = look.tool.pin
    if pin + 4 > pen.wall_width + look.rim or not pin:
        return shapely.Polygon(), shapely.Polygon()
    middle = grown(plan, look.rim / 2).exterior
    count = 2 * max(2, math.ceil(middle.length / _PINS_APART / 2))
    shares = np.arange(2 * count) / 2 / count
    shares[0] += 0.15 / count  # out of step, so that the layers stack in one way only
    places = shapely.line_interpolate_point(middle, shares, normalized=True)
    bolts = grown(places[1::2], pin / 2 + _BOLT_PLAY) if look.tool.lid else []
    return shapely.union_all(grown(places[::2], pin / 2)), shapely.union_all(
        [shapely.Polygon(), *bolts]
    )


def _pin_notes(
    dowels: shapely.Geometry,
    bolts: shapely.Geometry,
    whole: shapely.Geometry,
    look: Look,
    storey: Level,
) -> Iterator[str]:
    tool = look.tool
    if tool.pin and dowels.is_empty:
        yield Message("There is no room for a rim with dowels. Give a larger --margin.")
    elif tool.pin:
        sheet = tool.sheet_thickness or _THICKNESS
        stack = ((_layers(tool) + 1) * storey.whole.layout.level_count + tool.lid) * sheet
        dowel_count, bolt_count = (len(shapely.get_parts(it)) for it in (dowels, bolts))
        yield f"Line the layers up with {dowel_count} dowels of {tool.pin:g} by {stack:g} mm."
        if tool.lid:
            length = 5 * math.ceil((stack + 1.2 * tool.pin) / 5)
            yield f"The lid takes {bolt_count} bolts of M{tool.pin:g} by {length} mm, with nuts."
    width = whole.bounds[2] - whole.bounds[0]
    if look.size.width and width > look.size.width + 0.1:
        yield Message(f"With its rim it is {width:.0f} mm wide. --dowel=0 leaves the rim off.")


def _layers(tool: MachineOptions) -> int:
    least = balls.least_wall_height(tool.ball or 0, tool.lid)
    return math.ceil(least / (tool.sheet_thickness or _THICKNESS) - 1e-9)


def _scored(
    maze: Maze, pen: Pen, look: Look, walls: shapely.Geometry, base: shapely.Geometry
) -> Layer:
    # Where a wall stands on the edge, the cut shows its place, and would be burnt twice.
    inner_edges = as_strokes(walls.boundary.difference(base.boundary.buffer(0.05)))
    in_cells = look.changed(marks="none" if look.style.marks == "none" else "dots")
    marked = maze.changed(goals=(), doors=(None,)) if look.tool.ball else maze
    lines = [inner_edges]
    if level := marked.part_of:
        lines.append(_level_number(marked, maze.goals, pen))
        # A stair down is a hole, and needs no mark.
        upward = tuple(landing for landing in level.landings if not landing.leads_down)
        marked = replace(marked, part_of=replace(level, landings=upward))
    lines.append(marks(marked, pen.scale, pen.wall_width, in_cells).outlines)
    return Layer("score", Strokes.together(lines), SCORE, HAIRLINE)


def _level_number(maze: Maze, goals: tuple[int, ...], pen: Pen) -> Strokes:
    """In the first of the roomy cells that have no mark and no hole."""
    rooms = np.minimum(maze.layout.clearances(), 0.9)
    taken = {maze.start, *goals, *maze.via, *(it.cell for it in maze.level.landings)} - {ELSEWHERE}
    rooms[list(taken)] /= 4
    cell = int(np.argmax(rooms))
    room, (x, y) = rooms[cell] * pen.cell - pen.wall_width, maze.layout.centres[cell] * pen.scale
    number = Label("", str(maze.level.index + 1), (x, y + 0.28 * room), 0.8 * abs(room), bold=True)
    return number.within(0.8 * abs(room)).outlines().strokes


def _notes(walls: shapely.Geometry, pen: Pen, tool: MachineOptions, storey: Level) -> Iterator[str]:
    pieces, is_stacked = len(shapely.get_parts(walls)), bool(storey.whole.layout.repeats)
    whose = f"The walls of level {storey.index + 1}" if is_stacked else "The walls"
    if pieces > 1:
        yield f"{whose} come to {pieces:,} loose pieces."
    elif not is_stacked:
        yield "The walls are one piece."
    if pen.wall_width < _FRAGILE_WALL:
        yield Message(f"Walls under {_FRAGILE_WALL} mm may snap. Give a larger --wall-width.")
    if tool.ball:
        sheet = tool.sheet_thickness or _THICKNESS
        count = _layers(tool)
        yield (
            f"For a ball of {tool.ball:g} mm, cut {counted(count, 'layer')} of walls from "
            f"{sheet:g} mm sheet{' for each level' * is_stacked}. "
            f"They stand {count * sheet:g} mm high on the base."
        )


def _with_plaque(base: shapely.Geometry, look: Look) -> tuple[shapely.Geometry, Label]:
    """Add a tab below the maze, and return the new base and the title to engrave on the tab."""
    left, top, right, bottom = base.bounds
    size, middle = (right - left - 2 * look.rim) * PLAQUE / 2, (left + right) / 2
    at = (middle, bottom + 1.3 * size)
    title = Label("title", look.sheet.title or "", at, size, font=look.sheet.font, bold=True)
    title = title.within(0.75 * (right - left))
    half = title.width / 2
    above = shapely.intersection(base, shapely.box(middle - half, top, middle + half, bottom))
    joint = min((top + bottom) / 2, above.bounds[3])  # higher under an arch
    tab = shapely.box(middle - half, joint, middle + half, at[1])
    return shapely.union(base, grown(tab, 0.7 * size)), title
