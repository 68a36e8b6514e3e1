"""Single strokes, for a pen plotter or a router."""

import shapely

from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.segments import joined
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Message, Remark
from mazesmith.export.drawing.draw import end_marks, plaque_letters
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
from mazesmith.export.drawing.page.sheet import Parts
from mazesmith.export.drawing.walls import styles
from mazesmith.export.drawing.walls.styles import Pen
from mazesmith.export.drawing.walls.woven import woven_walls
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines
from mazesmith.export.geometry.polygons import as_lines, grown, outlines, widened

_WIDEST_PEN = 0.5  # of the narrowest passage
_FINEST_PEN = 0.5  # of an organic wall's width, for one stroke to stand for it
_MOUTH_REACH = 0.55  # of a path's width: just over a half, so as to take off its whole round end
_STAIR_RADIUS = 1 / 8  # cell sizes: a small hole, which stays within a groove
_TOO_FINE = (
    "A pen of {} mm is too fine for walls of {:.2g} mm, so each takes several strokes. "
    "With --wall-width={} it takes one."
)
_WIDEST_BIT = 1.7  # of the least distance from a path to a wall; 2 would leave nothing of the wall


def plotter(maze: Maze, pen: Pen, look: Look, solution: Solution | None) -> Parts:
    """Draw a maze in single strokes for a pen, in an order that keeps its travel short."""
    walls, wall_width = _plotted_walls(maze, pen, look)
    ends = end_marks(maze, pen, look)
    nib = look.tool.pen_width or PEN_WIDTH
    layers = [
        Layer("walls", in_short_order(walls), INK, look.tool.pen_width or wall_width),
        Layer("marks", ends.outlines, INK, nib),
    ]
    if letters := plaque_letters(maze, pen):
        layers.append(Layer("plaque", letters, INK, nib))
    if maze.layout.artwork:
        lines = [artwork_lines(maze, maze.layout.artwork, pen)]
        if ends.prize:
            lines.append(ends.prize[-1].strokes)
        layers.append(Layer("artwork", in_short_order(Strokes.together(lines)), INK, nib))
    layers += solution_layers(maze, pen, look, solution, ACCENT, nib)
    notes = []
    if _is_too_fine(pen, look) and not maze.layout.tone:
        notes.append(Message(_TOO_FINE, nib, pen.wall_width, nib))
    return {"": Drawing(0, 0, None, tuple(layers), labels=ends.words, notes=tuple(notes))}


def _plotted_walls(maze: Maze, pen: Pen, look: Look) -> tuple[Strokes, float]:
    """Return the strokes that draw the walls in the chosen style, and their width, in mm."""
    style = look.style.style
    styles.clear_width(maze, pen, style)  # refuses walls that leave no passage
    if (look.tool.pen_width or 0) > _WIDEST_PEN * maze.layout.narrowest(pen.scale):
        raise OptionError.about(
            "--pen-width={:g} would blot the passages. Give a finer pen, or larger cells.",
            look.tool.pen_width,
        )
    is_filled = maze.layout.tone or _is_too_fine(pen, look)
    if is_filled and (ribbons := styles.brushed_walls(maze, pen, style)):
        # A wall of varying width is filled by passes of the pen. In a shaded maze the tones set
        # the walls' width, so --wall-width is taken to be the pen's.
        width = look.tool.pen_width or look.size.wall_width or PEN_WIDTH
        return ribbons.passes(width / pen.cell).placed(pen.scale), width
    if style == "corridors":
        refuse_tunnels(maze, "plotter in this style")
        return _path_edges(maze, pen), PEN_WIDTH
    if maze.is_woven and style not in styles.CURVED:
        return woven_walls(maze)[1].placed(pen.scale), pen.wall_width
    lines, cap = styles.wall_lines(maze, style)
    lines = lines.placed(pen.scale)
    if style == "hollow":
        return outlines(widened(lines, pen.wall_width, sharp=cap == "square")), PEN_WIDTH
    return lines, pen.wall_width


def _is_too_fine(pen: Pen, look: Look) -> bool:
    """Tell whether organic walls are too wide for one stroke of the user's pen."""
    nib = look.tool.pen_width or pen.wall_width
    return look.style.style == "organic" and nib < _FINEST_PEN * pen.wall_width


def _path_edges(maze: Maze, pen: Pen) -> Strokes:
    """Return the outline of the winding paths, left open at the doors."""
    width = styles.path_width(maze, pen) - pen.wall_width
    paths = widened(styles.path_lines(maze).placed(pen.scale), width, sharp=False)
    mouths = shapely.linestrings(styles.mouths(maze, width / pen.cell) * pen.scale)
    beyond_doors = shapely.union_all(shapely.buffer(mouths, _MOUTH_REACH * width, cap_style="flat"))
    return as_strokes(shapely.difference(paths.boundary, beyond_doors))


def router(maze: Maze, pen: Pen, look: Look, solution: Solution | None) -> Parts:
    """Draw the middle of each passage, for a bit to follow, and a hole at each stair down."""
    refuse_tunnels(maze, "router")
    refuse_tones(maze, "router")
    if look.style.style == "lines":
        paths = joined(*centre_lines(maze.layout, all_openings(maze)))
    else:
        paths = styles.path_lines(maze)
    paths = paths.placed(pen.scale)
    layers = [Layer("passages", in_short_order(paths), INK, HAIRLINE)]
    if letters := plaque_letters(maze, pen):
        layers.append(Layer("plaque", letters, INK, HAIRLINE))

    stairs = [landing.cell for landing in maze.level.landings if landing.leads_down]
    if stairs:
        middles = shapely.multipoints(maze.layout.centres[stairs] * pen.scale)
        holes = grown(middles, _STAIR_RADIUS * pen.cell)
        layers.append(Layer("stairs", outlines(holes), CUT, HAIRLINE))
    layers += solution_layers(maze, pen, look, solution, ACCENT, HAIRLINE)
    note = f"A bit of up to {_widest_bit(maze, pen, paths):.2g} mm leaves every wall standing."
    return {"": Drawing(0, 0, None, tuple(layers), notes=(Remark(note),))}


def _widest_bit(maze: Maze, pen: Pen, paths: Strokes) -> float:
    """Return the diameter, in mm, of the largest bit that can follow the paths."""
    walls = shapely.STRtree(as_lines(maze.wall_strokes().placed(pen.scale)))
    _, distances = walls.query_nearest(as_lines(paths), return_distance=True)
    return float(_WIDEST_BIT * distances.min(initial=pen.cell))
