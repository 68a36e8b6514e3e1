"""Drawings for machines: only the paths to cut, score or plot, each once."""

from collections.abc import Callable
from dataclasses import replace

import shapely

from mazesmith.core.errors import OptionError, counted
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.centre_lines import all_openings, centre_lines
from mazesmith.export.drawing import styles
from mazesmith.export.drawing.draw import end_marks, solution_line
from mazesmith.export.drawing.frame import PLAQUE
from mazesmith.export.drawing.marks import marks
from mazesmith.export.drawing.model import ACCENT, INK, Drawing, Label, Layer
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.styles import Pen
from mazesmith.export.drawing.travel import in_short_order
from mazesmith.export.drawing.woven import woven_walls
from mazesmith.export.ground import floor_plan, wall_ground
from mazesmith.export.strokes import Strokes, joined, wall_strokes
from mazesmith.export.widen import as_lines, grown, outlines, widened

# Laser programs tell their operations apart by colour.
CUT, SCORE, HAIRLINE = "#ff0000", "#0000ff", 0.1
_FRAGILE_WALL = 1.5
_PEN_WIDTH = 0.35

Parts = dict[str, Drawing]


def laser(maze: Maze, pen: Pen, look: Look, solution: Solution | None) -> Parts:
    """The beam runs half a kerf outside each piece, so that the piece comes out true."""
    _refuse_tunnels(maze, "laser")
    half_kerf, clear = (look.tool.kerf or 0) / 2, styles.clear_width(maze, pen, "lines")
    if half_kerf and 2 * half_kerf >= maze.layout.narrowest(pen.scale) - pen.wall_width:
        raise OptionError(
            f"--kerf {2 * half_kerf:g} is wider than the passages. Give under {clear:.2g}."
        )
    lines, cap = styles.wall_lines(maze, look.style.style)
    sharp = cap == "square"
    walls = wall_ground(maze, lines, pen.scale, pen.wall_width, sharp)
    base = grown(floor_plan(maze.layout, pen.scale), pen.wall_width / 2, sharp)

    in_cells = replace(look.style, marks="none" if look.style.marks == "none" else "dots")
    # Where a wall stands on the edge, the cut shows its place, and would be burnt twice.
    inner_edges = _as_strokes(walls.boundary.difference(base.boundary.buffer(0.05)))
    scored = [inner_edges, marks(maze, pen.scale, pen.wall_width, in_cells).outlines]
    layers = [Layer("score", Strokes.together(scored), SCORE, HAIRLINE)]
    layers += _solution(maze, pen, look, solution, "#00a000", HAIRLINE)
    if look.sheet.title:
        base, title = _with_plaque(base, look)
        layers.append(replace(title.outlines(), name="engrave"))
    layers.append(Layer("cut", outlines(grown(base, half_kerf, sharp)), CUT, HAIRLINE))
    cut = Layer("cut", outlines(grown(walls, half_kerf, sharp)), CUT, HAIRLINE)

    notes = [f"The walls come to {counted(len(shapely.get_parts(walls)), 'loose piece')}."]
    if pen.wall_width < _FRAGILE_WALL:
        notes.append(f"Walls under {_FRAGILE_WALL} mm may snap. Give a larger --wall-width.")
    return {
        "": Drawing(0, 0, None, (cut,), notes=tuple(notes)),
        "base": Drawing(0, 0, None, tuple(layers)),
    }


def _with_plaque(base: shapely.Geometry, look: Look) -> tuple[shapely.Geometry, Label]:
    """A tab below the maze carries the title."""
    left, top, right, bottom = base.bounds
    size, middle = (right - left) * PLAQUE / 2, (left + right) / 2
    at = (middle, bottom + 1.3 * size)
    title = Label("title", look.sheet.title or "", at, size, font=look.sheet.font, bold=True)
    title = title.within(0.75 * (right - left))
    half = title.width / 2
    above = shapely.intersection(base, shapely.box(middle - half, top, middle + half, bottom))
    joint = min((top + bottom) / 2, above.bounds[3])  # higher under an arch
    tab = shapely.box(middle - half, joint, middle + half, at[1])
    return shapely.union(base, grown(tab, 0.7 * size)), title


def plotter(maze: Maze, pen: Pen, look: Look, solution: Solution | None) -> Parts:
    style, width = look.style.style, pen.wall_width
    styles.clear_width(maze, pen, style)
    if style == "corridors":
        _refuse_tunnels(maze, "plotter in this style")
        walls, width = _path_edges(maze, pen), _PEN_WIDTH
    elif len(maze.tunnels) and style != "rounded":
        walls = woven_walls(maze)[1].placed(pen.scale)
    else:
        walls, cap = styles.wall_lines(maze, style)
        walls = walls.placed(pen.scale)
        if style == "hollow":
            walls, width = outlines(widened(walls, width, cap == "square")), _PEN_WIDTH
    layers = [Layer("walls", in_short_order(walls), INK, width)]
    layers.append(Layer("marks", end_marks(maze, pen, look).outlines, INK, _PEN_WIDTH))
    layers += _solution(maze, pen, look, solution, ACCENT, _PEN_WIDTH)
    return {"": Drawing(0, 0, None, tuple(layers))}


def _path_edges(maze: Maze, pen: Pen) -> Strokes:
    """The outline of the winding paths, left open at the doors."""
    width = styles.path_width(maze, pen) - pen.wall_width
    paths = widened(styles.path_lines(maze).placed(pen.scale), width, sharp=False)
    mouths = shapely.linestrings(styles.mouths(maze, width / pen.cell) * pen.scale)
    beyond = shapely.union_all(shapely.buffer(mouths, 0.55 * width, cap_style="flat"))
    return _as_strokes(shapely.difference(paths.boundary, beyond))


def _as_strokes(lines: shapely.Geometry) -> Strokes:
    parts = shapely.get_parts(shapely.line_merge(lines))
    return Strokes.straight([shapely.get_coordinates(part) for part in parts])


def router(maze: Maze, pen: Pen, look: Look, solution: Solution | None) -> Parts:
    _refuse_tunnels(maze, "router")
    if look.style.style == "lines":
        paths = joined(*centre_lines(maze.layout, all_openings(maze)))
    else:
        paths = styles.path_lines(maze)
    paths = paths.placed(pen.scale)
    layers = [Layer("passages", in_short_order(paths), INK, HAIRLINE)]
    layers += _solution(maze, pen, look, solution, ACCENT, HAIRLINE)
    walls = shapely.STRtree(as_lines(wall_strokes(maze).placed(pen.scale)))
    gaps = walls.query_nearest(as_lines(paths), return_distance=True)[1]
    note = f"A bit of up to {1.7 * gaps.min(initial=pen.cell):.2g} mm leaves every wall standing."
    return {"": Drawing(0, 0, None, tuple(layers), notes=(note,))}


def _solution(
    maze: Maze, pen: Pen, look: Look, solution: Solution | None, colour: str, width: float
) -> list[Layer]:
    lines = [solution_line(maze, solution, look).placed(pen.scale)] if solution else []
    return [Layer("solution", line, colour, width) for line in lines]


def _refuse_tunnels(maze: Maze, machine: str) -> None:
    if len(maze.tunnels):
        raise OptionError(f"A {machine} can't make the tunnels of a woven maze. Leave out --weave.")


def with_words_as_paths(sheet: Drawing) -> Drawing:
    words = (replace(it.outlines(), filled=False, width=_PEN_WIDTH) for it in sheet.labels)
    return replace(sheet, layers=(*sheet.layers, *words), labels=())


MACHINES: dict[str, Callable[[Maze, Pen, Look, Solution | None], Parts]] = {
    "laser": laser,
    "plotter": plotter,
    "router": router,
}
