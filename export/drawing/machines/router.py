"""The middle of each passage, for a bit to follow."""

import shapely

from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing import styles
from mazesmith.export.drawing.machines.paths import HAIRLINE, refuse_tunnels, solution_layers
from mazesmith.export.drawing.machines.travel import in_short_order
from mazesmith.export.drawing.model import ACCENT, INK, Drawing, Layer
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.sheet import Parts
from mazesmith.export.drawing.styles import Pen
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines
from mazesmith.export.geometry.joining import joined
from mazesmith.export.geometry.walls import wall_strokes
from mazesmith.export.geometry.widen import as_lines


def router(maze: Maze, pen: Pen, look: Look, solution: Solution | None) -> Parts:
    refuse_tunnels(maze, "router")
    if look.style.style == "lines":
        paths = joined(*centre_lines(maze.layout, all_openings(maze)))
    else:
        paths = styles.path_lines(maze)
    paths = paths.placed(pen.scale)
    layers = [Layer("passages", in_short_order(paths), INK, HAIRLINE)]
    layers += solution_layers(maze, pen, look, solution, ACCENT, HAIRLINE)
    walls = shapely.STRtree(as_lines(wall_strokes(maze).placed(pen.scale)))
    gaps = walls.query_nearest(as_lines(paths), return_distance=True)[1]
    note = f"A bit of up to {1.7 * gaps.min(initial=pen.cell):.2g} mm leaves every wall standing."
    return {"": Drawing(0, 0, None, tuple(layers), notes=(note,))}
