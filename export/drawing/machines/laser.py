"""Pieces for a laser to cut from a sheet.

The walls are cut out, in several layers if they are to guide a ball, and glued to a base on which
their places are scored. A ball maze may have a lid, and dowels through its rim to line it all up.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from mazesmith.core.errors import OptionError, counted
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.maze import ELSEWHERE, Level, Maze, Solution
from mazesmith.core.messages import Message, Remark
from mazesmith.export.drawing.draw import plaque_letters
from mazesmith.export.drawing.frame import FRAGILE_WALL, TITLE_TAB
from mazesmith.export.drawing.machines.options import MachineOptions
from mazesmith.export.drawing.machines.paths import (
    artwork_lines,
    as_strokes,
    refuse_tones,
    refuse_tunnels,
    solution_layers,
)
from mazesmith.export.drawing.marks import marks
from mazesmith.export.drawing.model import CUT, HAIRLINE, INK, SCORE, Drawing, Label, Layer
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.page.sheet import Parts
from mazesmith.export.drawing.walls import styles
from mazesmith.export.drawing.walls.styles import Pen
from mazesmith.export.geometry import balls
from mazesmith.export.geometry.polygons import floor_plan, grown, outlines, wall_ground, whole_plan

_SOLUTION_COLOUR = "#00a000"  # neither the cuts' nor the scores', so that it can be set apart
_USUAL_SHEET = 3.0  # mm thick, as plywood and acrylic for lasers commonly are
_ON_THE_EDGE = 0.05  # mm: a score that is so near to a cut would be burnt twice

_GOAL_HOLE = 0.7  # diameters of the ball, which sinks into it by a seventh of one
_SIGHT_HOLE = 0.7  # of a passage's width, for a stair with no ball: it keeps clear of the walls

_DOWELS_APART = 170.0  # mm along the rim, at most: closer holds better, but takes more dowels
_ROUND_A_PIN = 2  # mm of rim that must be left on each side of its hole
_KEYING = 0.15  # of the dowels' spacing: one is out of step, so the layers stack in one way only
_BOLT_PLAY = 0.1  # mm all round, since a bolt must slide where a dowel must grip
_NUT_ROOM = 1.2  # diameters by which a bolt is longer than the stack
_BOLT_STEP = 5  # mm between the lengths in which bolts are sold

_ROOMY_CELL = 0.9  # cell sizes of clearance, at which a cell is as good as any for a number
_NUMBER_SIZE = 0.8  # of the room in its cell
_NUMBER_DROP = 0.28  # of that room, from the cell's middle to the baseline, to centre a digit

_TITLE_WIDTH = 0.75  # of the base's width, at most, so that its tab is narrower than the base
_TITLE_DROP = 1.3  # ems from the base's edge to the title's baseline
_TAB_MARGIN = 0.7  # ems of tab beside and below the title


class _Pins(NamedTuple):
    """The holes that go through every layer, along the middle of the rim. Either may be empty."""

    dowels: shapely.Geometry
    bolts: shapely.Geometry  # between the dowels, to hold a lid


def laser(maze: Maze, pen: Pen, look: Look, solution: Solution | None) -> Parts:
    """Draw one level's pieces: its walls, a base to glue them to, and on the top level any lid.

    The beam runs half a kerf outside each piece, so that the piece comes out true to size.
    """
    refuse_tunnels(maze, "laser")
    refuse_tones(maze, "laser")
    level = maze.level
    is_stacked = level.whole is not maze
    if look.tool.ball:
        balls.check_ends(level.whole)
        maze = balls.shut_in(maze)
        if is_stacked:
            look = look.changed(lid=True)  # a stack is turned over in play
    tool = look.tool
    _check_kerf(maze, pen, tool)

    lines, cap = styles.wall_lines(maze, look.style.style)
    is_sharp = cap == "square"
    walls = wall_ground(maze, lines, pen.scale, pen.wall_width, is_sharp)
    plan = floor_plan(maze.layout, pen.scale)
    blank = grown(plan, pen.wall_width / 2 + look.rim, is_sharp and not look.rim)
    if look.rim:
        walls = shapely.union(walls, blank.difference(plan))

    base_layers = [_score_layer(maze, pen, look, walls, blank)]
    base_layers += solution_layers(maze, pen, look, solution, _SOLUTION_COLOUR, HAIRLINE)
    if letters := plaque_letters(maze, pen):
        base_layers.append(Layer("plaque", letters, INK, filled=True))
    base = blank
    if maze.layout.artwork:
        base = base.union(grown(whole_plan(maze.layout, pen.scale), pen.wall_width))
        artwork = artwork_lines(maze, maze.layout.artwork, pen)
        base_layers.append(Layer("artwork", artwork, SCORE, HAIRLINE))
    if look.sheet.title and level.is_lowest:
        base, title = _add_title_tab(base, look)
        base_layers.append(replace(title.outlines(), name="engrave"))

    base, lid = _with_holes(base, blank, maze, pen, tool.ball, walls, plan)
    pins = _place_pins(plan, pen, look)

    def cut_layer(piece: shapely.Geometry) -> Layer:
        drilled = piece.difference(shapely.union(pins.dowels, pins.bolts))
        beam_path = grown(drilled, (tool.kerf or 0) / 2, is_sharp)
        return Layer("cut", outlines(beam_path), CUT, HAIRLINE)

    notes = (
        *_wall_notes(walls, pen, tool, level),
        *_pin_notes(pins, tool, level),
    )
    parts = {
        "": Drawing(0, 0, None, (cut_layer(walls),), notes=notes),
        "base": Drawing(0, 0, None, (*base_layers, cut_layer(base))),
    }
    if tool.lid and level.index == 0:
        parts["lid"] = Drawing(0, 0, None, (cut_layer(lid),))
    return parts


def _check_kerf(maze: Maze, pen: Pen, tool: MachineOptions) -> None:
    """Refuse walls that leave no passage, and a beam that is wider than the passages."""
    clear = styles.clear_width(maze, pen, "lines")
    if tool.kerf and tool.kerf >= maze.layout.narrowest(pen.scale) - pen.wall_width:
        raise OptionError.about(
            f"--kerf={tool.kerf:g} is wider than the passages. Give under {clear:.2g}."
        )


# Holes


def _with_holes(
    base: shapely.Geometry,
    lid: shapely.Geometry,
    maze: Maze,
    pen: Pen,
    ball: float | None,
    walls: shapely.Geometry,
    plan: shapely.Geometry,
) -> tuple[shapely.Geometry, shapely.Geometry]:
    """Cut the holes for any stairs, and for a ball's way in and its goal."""
    whole = maze.level.whole
    if whole.layout.level_count > 1:
        # Without a ball the goal has its door or its mark, and needs no hole.
        falls = balls.falls(maze if ball else maze.changed(goals=()))
        base = base.difference(_through_holes(maze, falls, pen, ball))
        lid = lid.difference(_through_holes(maze, [whole.start], pen, ball))
    elif ball:
        base = base.difference(_goal_holes(maze, pen, ball, walls, plan))
    return base, lid


def _through_holes(maze: Maze, cells: list[int], pen: Pen, ball: float | None) -> shapely.Geometry:
    """Return a hole in each cell, for the ball to fall through or, with none, to see through."""
    clear_widths = maze.layout.clearances()[cells] * pen.cell - pen.wall_width
    middles = shapely.points(maze.layout.centres[cells] * pen.scale)
    holes = []
    for middle, clear in zip(middles, clear_widths, strict=True):
        width = ball + balls.play(ball) if ball else _SIGHT_HOLE * min(clear, pen.cell)
        holes.append(grown(middle, width / 2))
    return _union(holes)


def _goal_holes(
    maze: Maze, pen: Pen, ball: float, walls: shapely.Geometry, plan: shapely.Geometry
) -> shapely.Geometry:
    """Return a hole at each goal, in which the ball settles without falling through."""
    room = balls.rolling_room(ball, walls, plan)
    rests = balls.rests(room, maze.layout.centres[list(maze.goals)] * pen.scale)
    return grown(shapely.multipoints(rests), _GOAL_HOLE * ball / 2)


def _place_pins(plan: shapely.Geometry, pen: Pen, look: Look) -> _Pins:
    """Space an even number of dowels round the rim, at least four, if it is wide enough."""
    diameter = look.tool.pin
    no_holes = shapely.Polygon()
    if not diameter or diameter + 2 * _ROUND_A_PIN > pen.wall_width + look.rim:
        return _Pins(no_holes, no_holes)
    rim_line = grown(plan, look.rim / 2).exterior
    dowel_count = 2 * max(2, math.ceil(rim_line.length / _DOWELS_APART / 2))
    shares = np.arange(2 * dowel_count) / 2 / dowel_count  # a dowel, a bolt, a dowel ...
    shares[0] += _KEYING / dowel_count
    places = shapely.line_interpolate_point(rim_line, shares, normalized=True)
    dowels = shapely.union_all(grown(places[::2], diameter / 2))
    if not look.tool.lid:
        return _Pins(dowels, no_holes)
    return _Pins(dowels, _union(grown(places[1::2], diameter / 2 + _BOLT_PLAY)))


def _union(holes: Iterable[shapely.Geometry]) -> shapely.Geometry:
    """Unite holes. With none, the result is still a polygon."""
    return shapely.union_all([shapely.Polygon(), *holes])


# What is drawn on the base


def _score_layer(
    maze: Maze, pen: Pen, look: Look, walls: shapely.Geometry, base: shapely.Geometry
) -> Layer:
    """Return what is scored on the base: the places of the walls, the level's number, and marks."""
    # Where a wall stands on the edge, the cut shows its place.
    lines = [as_strokes(walls.boundary.difference(base.boundary.buffer(_ON_THE_EDGE)))]

    marked = maze
    if look.tool.ball:  # a goal is a hole, and needs no mark
        marked = maze.changed(goals=(), doors=(None,))
    if level := marked.part_of:
        lines.append(_level_number(marked, maze.goals, pen))
        # A stair down is a hole too.
        upward = tuple(landing for landing in level.landings if not landing.leads_down)
        marked = replace(marked, part_of=replace(level, landings=upward))
    if look.style.marks != "none":
        look = look.changed(marks="dots")  # an arrow would lie off the base
    lines.append(marks(marked, pen.scale, pen.wall_width, look).outlines)
    return Layer("score", Strokes.together(lines), SCORE, HAIRLINE)


def _level_number(maze: Maze, goals: tuple[int, ...], pen: Pen) -> Strokes:
    """Outline the level's number, in the first of the roomy cells that have no mark and no hole."""
    level = maze.level
    stairs = [landing.cell for landing in level.landings]
    taken = {maze.start, *goals, *maze.via, *stairs} - {ELSEWHERE}
    clearances = np.minimum(maze.layout.clearances(), _ROOMY_CELL)
    clearances[list(taken)] /= 4  # a last resort, with a small number
    cell = int(np.argmax(clearances))

    room = clearances[cell] * pen.cell - pen.wall_width
    size = _NUMBER_SIZE * abs(room)
    x, y = maze.layout.centres[cell] * pen.scale
    number = Label("", str(level.index + 1), (x, y + _NUMBER_DROP * room), size, bold=True)
    return number.within(size).outlines().strokes


def _add_title_tab(base: shapely.Geometry, look: Look) -> tuple[shapely.Geometry, Label]:
    """Add a tab below the maze, and return the new base and the title to engrave on the tab."""
    left, top, right, bottom = base.bounds
    middle = (left + right) / 2
    em = (right - left - 2 * look.rim) * TITLE_TAB / 2
    baseline = bottom + _TITLE_DROP * em
    text = look.sheet.title or ""
    title = Label("title", text, (middle, baseline), em, font=look.sheet.font, bold=True)
    title = title.within(_TITLE_WIDTH * (right - left))

    tab_left = middle - title.width / 2
    tab_right = middle + title.width / 2
    # The tab reaches up to the base's middle, or under an arch as far as it must to meet it.
    above_tab = shapely.intersection(base, shapely.box(tab_left, top, tab_right, bottom))
    _, _, _, lowest_above_tab = above_tab.bounds
    tab_top = min((top + bottom) / 2, lowest_above_tab)
    tab = shapely.box(tab_left, tab_top, tab_right, baseline)
    return shapely.union(base, grown(tab, _TAB_MARGIN * em)), title


# Notes


def _sheet_thickness(tool: MachineOptions) -> float:
    return tool.sheet_thickness or _USUAL_SHEET


def _count_wall_layers(tool: MachineOptions) -> int:
    """Return how many layers of sheet make the walls high enough for the ball."""
    height = balls.least_wall_height(tool.ball or 0, tool.lid)
    return math.ceil(height / _sheet_thickness(tool) - 1e-9)


def _wall_notes(
    walls: shapely.Geometry, pen: Pen, tool: MachineOptions, level: Level
) -> Iterator[str]:
    """Yield how many pieces the walls come to, whether they may snap, and how many to cut."""
    is_stacked = level.whole.layout.level_count > 1
    pieces = len(shapely.get_parts(walls))
    if pieces > 1:
        whose = f"The walls of level {level.index + 1}" if is_stacked else "The walls"
        yield Remark(f"{whose} come to {pieces:,} loose pieces.")
    if pen.wall_width < FRAGILE_WALL:
        yield Message(f"Walls under {FRAGILE_WALL} mm may snap. Give a larger --wall-width.")
    if tool.ball:
        sheet = _sheet_thickness(tool)
        layers = _count_wall_layers(tool)
        for_each = " for each level" if is_stacked else ""
        yield Remark(
            f"For a ball of {tool.ball:g} mm, cut {counted(layers, 'layer')} of walls from "
            f"{sheet:g} mm sheet{for_each}. They stand {layers * sheet:g} mm high on the base."
        )


def _pin_notes(pins: _Pins, tool: MachineOptions, level: Level) -> Iterator[str]:
    """Yield which dowels and bolts to buy, or that there is no room for them."""
    if not tool.pin:
        return
    if pins.dowels.is_empty:
        yield Message("There is no room for a rim with dowels. Give a larger --margin.")
        return
    sheets_per_level = _count_wall_layers(tool) + 1  # with its base
    sheets = sheets_per_level * level.whole.layout.level_count
    if tool.lid:
        sheets += 1
    height = sheets * _sheet_thickness(tool)
    dowels = len(shapely.get_parts(pins.dowels))
    yield Remark(f"Line the layers up with {dowels} dowels of {tool.pin:g} by {height:g} mm.")
    if tool.lid:
        bolts = len(shapely.get_parts(pins.bolts))
        length = _BOLT_STEP * math.ceil((height + _NUT_ROOM * tool.pin) / _BOLT_STEP)
        yield Remark(f"The lid takes {bolts} bolts of M{tool.pin:g} by {length} mm, with nuts.")
