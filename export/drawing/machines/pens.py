"""Single strokes, for a pen plotter or a router."""

import shapely

from mazesmith.core.geometry.segments import joined
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing import styles
from mazesmith.export.drawing.draw import end_marks
from mazesmith.export.drawing.machines.paths import (
    artwork_lines,
    as_strokes,
    refuse_tones,
    refuse_tunnels,
    solution_layers,
)
from mazesmith.export.drawing.machines.travel import in_short_order
from mazesmith.export.drawing.model import ACCENT, CUT, HAIRLINE, INK, PEN_WIDTH, Drawing, Layer
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.sheet import Parts
from mazesmith.export.drawing.styles import Pen
from mazesmith.export.drawing.woven import woven_walls
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines
from mazesmith.export.geometry.polygons import as_lines, grown, outlines, widened


def plotter(maze: Maze, pen: Pen, look: Look, solution: Solution | None) -> Parts:
    """Single strokes for a pen."""
    style, width = look.style.style, pen.wall_width
    styles.clear_width(maze, pen, style)
    if ribbons := styles.brushed_walls(maze, pen, style):
        width = pen.wall_width if maze.layout.tone and look.size.wall_width else PEN_WIDTH
        walls = ribbons.passes(width / pen.cell).placed(pen.scale)
    elif style == "corridors":
        refuse_tunnels(maze, "plotter in this style")
        walls, width = _path_edges(maze, pen), PEN_WIDTH
    elif maze.is_woven and style not in styles.CURVED:
        walls = woven_walls(maze)[1].placed(pen.scale)
    else:
        walls, cap = styles.wall_lines(maze, style)
        walls = walls.placed(pen.scale)
        if style == "hollow":
            walls, width = outlines(widened(walls, width, cap == "square")), PEN_WIDTH
    layers = [Layer("walls", in_short_order(walls), INK, width)]
    ends = end_marks(maze, pen, look)
    layers.append(Layer("marks", ends.outlines, INK, PEN_WIDTH))
    if maze.layout.artwork:
        prize = (it.strokes for it in ends.prize[-1:])
        lines = Strokes.together([artwork_lines(maze, maze.layout.artwork, pen), *prize])
        layers.append(Layer("artwork", in_short_order(lines), INK, PEN_WIDTH))
    layers += solution_layers(maze, pen, look, solution, ACCENT, PEN_WIDTH)
    return {"": Drawing(0, 0, None, tuple(layers), labels=ends.words)}


def _path_edges(maze: Maze, pen: Pen) -> Strokes:
    """The outline of the winding paths, left open at the doors."""
    width = styles.path_width(maze, pen) - pen.wall_width
    paths = widened(styles.path_lines(maze).placed(pen.scale), width, sharp=False)
    mouths = shapely.linestrings(styles.mouths(maze, width / pen.cell) * pen.scale)
    beyond = shapely.union_all(shapely.buffer(mouths, 0.55 * width, cap_style="flat"))
    return as_strokes(shapely.difference(paths.boundary, beyond))


def router(maze: Maze, pen: Pen, look: Look, solution: Solution | None) -> Parts:
    """The middle of each passage, for a bit to follow."""
    refuse_tunnels(maze, "router")
    refuse_tones(maze, "router")
    if look.style.style == "lines":
        paths = joined(*centre_lines(maze.layout, all_openings(maze)))
    else:
        paths = styles.path_lines(maze)
    paths = paths.placed(pen.scale)
    layers = [Layer("passages", in_short_order(paths), INK, HAIRLINE)]
    if stairs := [it.cell for it in maze.level.landings if it.leads_down]:
        holes = grown(shapely.multipoints(maze.layout.centres[stairs] * pen.scale), pen.cell / 8)
        layers.append(Layer("stairs", outlines(holes), CUT, HAIRLINE))
    layers += solution_layers(maze, pen, look, solution, ACCENT, HAIRLINE)
    walls = shapely.STRtree(as_lines(maze.wall_strokes().placed(pen.scale)))
    gaps = walls.query_nearest(as_lines(paths), return_distance=True)[1]
    note = f"A bit of up to {1.7 * gaps.min(initial=pen.cell):.2g} mm leaves every wall standing."
    return {"": Drawing(0, 0, None, tuple(layers), notes=(note,))}
